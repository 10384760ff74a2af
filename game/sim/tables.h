// The baked hitboxes, and the cruder ones that the player can compare them with.
#ifndef GAME_SIM_TABLES_H
#define GAME_SIM_TABLES_H

#include "sim/common.h"

#include "baked_hitboxes.h"

typedef enum mode {
    MODE_SPRITE_BOXES,
    MODE_KIND_BOXES,
    MODE_PIXELS,
    MODE_COCKPIT,
    MODE_COUNT
} mode;

typedef struct tables {
    hb_table *baked; // Has every picture's pixels, as the role "body".
    hb_table *modes[MODE_COUNT];
} tables;

// A picture, placed.
typedef struct sprite {
    int kind, frame;
    hb_vec2 at;
    hb_pose pose;
} sprite;

// Free the tables also after a failure.
hb_status tables_load(tables *all, hb_error *error);
void tables_free(tables *all);

const char *kind_name(const tables *all, int kind);

// The frame that a kind's first clip shows at this age, or zero if it has none.
int animation_frame(const tables *all, int kind, int ticks);

// Whether two pictures, as drawn, share a pixel.
bool pixels_touch(const tables *all, sprite a, sprite b, hb_error *error);

#endif
