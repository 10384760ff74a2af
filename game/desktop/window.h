// The desktop's window, loudspeaker, keyboard and gamepads: all that uses SDL.
#ifndef GAME_DESKTOP_WINDOW_H
#define GAME_DESKTOP_WINDOW_H

#include "sim/game.h"

typedef struct window window;

// NULL, after a message, if there is no display. It carries on without sound or gamepads.
window *window_open(void);
void window_close(window *shown);

// Waits until the next tick is due, and reads the buttons. False once the player has quit.
bool window_read(window *shown, const game *state, buttons *held);

// Sounds the tick just made, and draws it unless the game is running late.
void window_show(window *shown, const game *state);

game_clock clock_seconds;

#endif
