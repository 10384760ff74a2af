// A platformer's level of whole tiles: a solid border, ledges and short walls.
#ifndef BENCH_LEVEL_H
#define BENCH_LEVEL_H

#include "experts/experts.h"

#include <hitbox/tiles.h>

typedef struct level {
    uint8_t solid[LEVEL_COLUMNS * LEVEL_ROWS];
    hb_map *map;
} level;

void level_create(level *made, const hb_map_options *options);

// Where a shape fits.
hb_vec2 level_free_place(const level *in, const hb_shape *shape, rng *random);

// A walker falls, turns at walls, and now and then jumps.
static inline hb_vec2 level_next_speed(hb_vec2 speed, const hb_moved *moved, rng *random)
{
    if (moved->on_floor || moved->on_ceiling)
        speed.y = moved->on_floor && rng_one_in(random, 21) ? -6 : 0;
    return (hb_vec2){moved->on_wall ? -speed.x : speed.x, speed.y < 7.625F ? speed.y + 0.375F : 8};
}

#endif
