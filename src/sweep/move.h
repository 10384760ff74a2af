// Move and slide, among obstacles from any source. The result does not depend on the order in which
// the source gives them.
#ifndef HB_SWEEP_MOVE_H
#define HB_SWEEP_MOVE_H

#include "sweep/sweep.h"

#include <hitbox/move.h>

typedef struct hb_obstacle {
    const hb_form *form;
    hb_ivec at;
    bool one_way;
} hb_obstacle;

// Asks for the obstacles that a box, `bounds` from an origin, meets between `from` and `to`.
typedef struct hb_obstacle_search {
    hb_ibox bounds;
    hb_ivec from, to;
    void (*meet)(struct hb_obstacle_search *search, const hb_obstacle *obstacle);
    hb_time until; // `meet` may lower it. Obstacles met only after it may be left out.
} hb_obstacle_search;

// Calls `search->meet` for each of them. It may give others too.
typedef void hb_gather_obstacles(const void *source, hb_obstacle_search *search);

// Checks everything that it is given, and moves. The roles in `options`, which may be NULL, are for
// `gather` to apply.
hb_status hb_move_among(hb_gather_obstacles *gather, const void *source, const hb_form *form,
                        hb_vec2 from, hb_vec2 motion, const hb_move_options *options,
                        hb_moved *moved, hb_error *error);

// The roles that an option stands for, given the number of its default role, or -1 for none.
static inline uint32_t hb_roles_or(uint32_t roles, int default_role)
{
    return roles || default_role < 0 ? roles : UINT32_C(1) << default_role;
}

#define HB_SOLID_ROLE "solid"
#define HB_ONE_WAY_ROLE "one_way"

#endif
