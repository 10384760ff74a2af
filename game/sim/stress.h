// Stress mode: a ship that cannot die, among 100,000 bullets, under the game's own rules.
#ifndef GAME_SIM_STRESS_H
#define GAME_SIM_STRESS_H

#include "sim/bullets.h"

enum { STRESS_BULLETS = 100000, STRESS_ZOOM = 8 }; // The arena is this many screens each way.

// Seconds from any fixed moment. Times are only reported, and never change what happens.
typedef double game_clock(void);

typedef struct stress_times {
    double move, collide; // Seconds, in all.
    int ticks;
} stress_times;

typedef struct stress {
    float x[STRESS_BULLETS], y[STRESS_BULLETS], vx[STRESS_BULLETS], vy[STRESS_BULLETS];
    uint32_t tag[STRESS_BULLETS];
    uint8_t type[STRESS_BULLETS];
    int tick, hits, grazes;
    float twist; // From the seed.
    hb_vec2 ship_at;
    hb_actor ship;
    hb_world *world;
    stress_times times;
} stress;

// NULL on failure.
stress *stress_create(const tables *all, mode chosen, uint32_t seed, hb_error *error);
void stress_destroy(stress *test);
void stress_step(stress *test, buttons held, game_clock *clock, hb_error *error);
uint64_t stress_hash(const stress *test);

#endif
