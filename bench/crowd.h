// A crowd of actors that walk straight out and back, so that every run does the same steps.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "sprites.h"
#include "support/heap.h"

#include <hitbox/world.h>

typedef enum crowd_type {
    CROWD_PLAIN,    // Boxes of 8 to 32 px, one to each 64x64 px, all moving up to 4 px a step.
    CROWD_MIXED,    // One in 20 is up to 128 px, and one in 2000 up to 1024.
    CROWD_MASKS,    // The sprites that are up to 64 px.
    CROWD_SPARSE,   // In 16 towns, spread over the whole range of positions.
    CROWD_SLEEPING, // One in 100 moves.
    CROWD_HEAP,     // All in one place, with a role that no rule pairs with itself.
} crowd_type;

typedef struct crowd {
    crowd_type type;
    size_t count, moving;
    int places;   // How many steps each walks out, plus one.
    float *x, *y; // `count` for each place.
    hb_vec2 *sizes;
    hb_actor *actors;
    hb_table *table;
    hb_world *world;
    counting_heap heap;
} crowd;

// `made` must stay where it is.
void crowd_create(crowd *made, const bench_options *options, crowd_type type, size_t count,
                  hb_tasks tasks);
void crowd_destroy(crowd *gone);

static inline int crowd_steps(const crowd *of)
{
    return 2 * of->places - 2;
}

// Where step `step` of a run starts, in `x` and `y`.
static inline size_t crowd_place(const crowd *of, int step)
{
    return of->count * (size_t)(step < of->places ? step : crowd_steps(of) - step);
}

// Sets the positions, steps and reads the events, out and back. `context` is a crowd.
uint64_t crowd_run(void *context);

#endif
