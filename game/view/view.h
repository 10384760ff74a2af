// Draws the game into a frame buffer. It only reads the game.
#ifndef GAME_VIEW_VIEW_H
#define GAME_VIEW_VIEW_H

#include "sim/game.h"
#include "view/canvas.h"

// Recent seconds a frame in stress mode.
typedef struct meter {
    double move, collide, draw;
    int frames;
    stress_times seen;
} meter;

// It starts as all zero.
typedef struct view {
    canvas canvas;
    meter meter;
    bool touch;        // The player has no keys, and a small screen.
    char caption[160]; // What the small print last said, for a page to show in large.
} view;

void view_draw(view *shown, const game *state);

// The parts of that, a file each.

// scene.c
void draw_backdrop(canvas *to, int scroll);
void draw_stage(canvas *to, const stage *run);
void draw_sprite(canvas *to, const tables *all, sprite look, colour tint, int tint_strength);

// effects.c
void draw_effects(canvas *to, const stage *run);

// hitboxes.c. `camera` is the place in the world of the screen's top-left.
void draw_hitboxes(canvas *to, const hb_world *world, hb_vec2 camera);
void draw_hurt_shape(canvas *to, const stage *run);
void draw_legend(canvas *to);

// magnifier.c. Returns how many pixels are in both hitboxes.
int draw_magnifier(canvas *to, const stage *run, const char *prompt);

// stress_view.c
void draw_stress(view *shown, const game *state);

#endif
