// Keys and gamepads, as the game's buttons.
#ifndef GAME_DESKTOP_CONTROLS_H
#define GAME_DESKTOP_CONTROLS_H

#include "sim/common.h"

#include <SDL.h>

// Opens and closes gamepads as they come and go. Returns the button that the event presses, so
// that a tap shorter than a tick still counts.
buttons controls_handle(const SDL_Event *event);

buttons controls_held(void);

#endif
