// Bullets are plain arrays, which the library reads in place.
#ifndef GAME_SIM_BULLETS_H
#define GAME_SIM_BULLETS_H

#include "sim/tables.h"

enum { POOL_SIZE = 1024, NEEDLE_ANGLES = 32 };

// Enemy bullets. A needle has a type for each way that it can point.
enum { TYPE_PELLET, TYPE_ORB, TYPE_NEEDLE, TYPE_COUNT = TYPE_NEEDLE + NEEDLE_ANGLES };

typedef struct pool {
    float x[POOL_SIZE], y[POOL_SIZE], previous_x[POOL_SIZE], previous_y[POOL_SIZE];
    float vx[POOL_SIZE], vy[POOL_SIZE];
    uint32_t tag[POOL_SIZE]; // The world's, by which it knows a bullet again.
    uint8_t type[POOL_SIZE];
    bool spent[POOL_SIZE];
    size_t count;
} pool;

// The type of an enemy bullet of this kind that flies this way.
uint8_t bullet_type(int kind, float angle);
sprite bullet_sprite(int type, hb_vec2 at);

// Gives a world the swarm of enemy bullets.
hb_status add_enemy_swarm(hb_world *world, const tables *all, hb_error *error);

// The loop that collision is measured against.
void move_bullets(float *restrict x, float *restrict y, const float *restrict vx,
                  const float *restrict vy, size_t count);

// A full pool takes no more.
void pool_add(pool *bullets, uint8_t type, hb_vec2 at, hb_vec2 velocity);

// Drops the bullets that are spent or off a screen whose left edge is given, and moves the rest.
void pool_advance(pool *bullets, float left);

// Shows the pool to a world, for its next step or drawing.
void pool_show(pool *bullets, hb_world *world, int swarm, bool swept, hb_error *error);

#endif
