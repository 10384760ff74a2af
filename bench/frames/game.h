// A game whose collision work `frames` times. It is seeded, so every playing is the same.
#ifndef BENCH_FRAMES_GAME_H
#define BENCH_FRAMES_GAME_H

#include "bench.h"

#include <hitbox/hitbox.h>

typedef struct bench_game {
    const char *name;
    // All of the library's memory comes from `allocator`.
    void *(*create)(const bench_options *options, hb_allocator allocator);
    void (*move)(void *game, int frame); // The game's own work, which is not timed.
    // Every call that one frame makes to hitbox. Returns the contacts that it read.
    size_t (*collide)(void *game, int frame);
    void (*destroy)(void *game);
} bench_game;

extern const bench_game shooter_game, asteroids_game, platformer_game, horde_game;

static inline size_t game_step(hb_world *world)
{
    hb_events events;
    hb_error error;
    bench_check(hb_world_step(world, &events, &error), &error);
    size_t contacts = 0;
    for (size_t i = 0; i < events.count; i++)
        contacts += events.items[i].type != HB_END;
    return contacts;
}

#endif
