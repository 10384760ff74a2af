// A simple player, for the title screen and for runs without a display.
#ifndef GAME_SIM_PILOT_H
#define GAME_SIM_PILOT_H

#include "sim/game.h"

// Dodges, lines up on the nearest enemy, and fires.
buttons pilot_fly(const stage *run);

// The same from any screen: it starts one run after another, or tours stress mode.
buttons pilot_play(const game *state, bool wants_stress);

#endif
