// What stands in a walker's way, from any source. No result depends on the order in which a source
// gives its obstacles.
#ifndef HB_SWEEP_OBSTACLES_H
#define HB_SWEEP_OBSTACLES_H

#include "sweep/sweep.h"

#include <hitbox/actor.h>
#include <hitbox/tiles.h>

#define HB_SOLID_ROLE "solid"
#define HB_ONE_WAY_ROLE "one_way"

enum { HB_OBSTACLE_OF_MAP = HB_MAX_ACTORS };

typedef struct hb_obstacle {
    const hb_form *form;
    hb_ivec at; // Already placed.
    bool one_way;
    uint32_t slot;    // An actor's, or HB_OBSTACLE_OF_MAP.
    hb_map_part part; // Of an actor's, only `part` and `role` are set.
} hb_obstacle;

// Asks for the obstacles that a box, `bounds` from an origin, meets between `from` and `to`.
typedef struct hb_obstacle_search {
    hb_ibox bounds;
    hb_ivec from, to;
    void (*meet)(struct hb_obstacle_search *search, const hb_obstacle *obstacle);
    hb_time until;       // `meet` may lower it. Obstacles met only after it may be left out.
    const hb_form *form; // NULL, or what has those bounds. Obstacles that it misses may be too.
} hb_obstacle_search;

// Calls `search->meet` for each of them. It may give others too.
typedef void hb_gather_obstacles(const void *source, hb_obstacle_search *search);

enum { HB_MOST_NEARBY = 24 };

// A source, with a copy of what lies in one box. A move makes many short searches, and nearly all
// of them stay close to its start.
typedef struct hb_obstacles {
    hb_gather_obstacles *gather;
    const void *source;
    hb_ibox kept_box;
    int32_t kept_count; // Past HB_MOST_NEARBY when there is no copy.
    hb_obstacle kept[HB_MOST_NEARBY];
} hb_obstacles;

// Starts with no copy.
static inline void hb_obstacles_init(hb_obstacles *obstacles, hb_gather_obstacles *gather,
                                     const void *source)
{
    obstacles->gather = gather;
    obstacles->source = source;
    obstacles->kept_count = HB_MOST_NEARBY + 1;
}

// Copies those in a box, if they are few enough.
void hb_obstacles_keep(hb_obstacles *obstacles, hb_ibox box);

void hb_obstacles_search(const hb_obstacles *obstacles, hb_obstacle_search *search);

// Whether a form at a place overlaps any obstacle that is not one-way.
bool hb_overlaps_solid(const hb_obstacles *obstacles, const hb_form *form, hb_ivec at);

static inline bool hb_map_part_precedes(const hb_map_part *a, const hb_map_part *b)
{
    if (a->layer != b->layer)
        return (unsigned)a->layer < (unsigned)b->layer;
    return a->y != b->y ? a->y < b->y : a->x != b->x ? a->x < b->x : a->part < b->part;
}

#endif
