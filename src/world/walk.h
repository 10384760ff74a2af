// A world's solid actors and its map, as the obstacles of move and slide.
#ifndef HB_WORLD_WALK_H
#define HB_WORLD_WALK_H

#include "world/query.h"

#include <hitbox/walk.h>

// `solid` and `options` are as the caller gave them, and either may be NULL.
hb_status hb_choose_obstacles(hb_world *world, const hb_filter *solid,
                              const hb_move_options *options, hb_world_obstacles *obstacles,
                              hb_error *error);

// Whether the filter's team and `ignore` let an actor count.
static inline bool hb_obstacles_admit(const hb_world_obstacles *obstacles, uint32_t slot)
{
    const hb_resolved_filter filter = {.team = obstacles->team, .ignore = obstacles->ignore};
    return hb_filter_passes(&filter, obstacles->world, slot);
}

// Where a walk would end. It moves nothing.
hb_ivec hb_walk_among(const hb_world_obstacles *obstacles, const hb_form *form, hb_ivec start,
                      hb_ivec by, const hb_move_options *options);

// `source` is an hb_world_obstacles.
void hb_world_gather(const void *source, hb_obstacle_search *search);

// Has a search meet an actor's parts of one role, which it has, as if it stood at `at`.
void hb_gather_actor(const hb_world_obstacles *obstacles, uint32_t slot, int role, hb_ivec at,
                     hb_obstacle_search *search);

// The first piece of a role that the slot has.
static inline const hb_form *hb_slot_body(const hb_world *world, uint32_t slot, int role)
{
    const hb_posed_frame *posed = world->slots.items[slot].posed;
    return &posed->pieces[hb_posed_frame_group(posed, role)->first].form;
}

#endif
