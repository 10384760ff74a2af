// A filter, with its names looked up.
#ifndef HB_WORLD_QUERY_H
#define HB_WORLD_QUERY_H

#include "world/world.h"

#include <hitbox/query.h>

#include <string.h>

typedef struct hb_resolved_filter {
    uint32_t roles, map_roles;
    int32_t team;
    hb_actor ignore;
} hb_resolved_filter;

bool hb_filter_names_roles(const hb_filter *filter);

hb_status hb_resolve_filter(const hb_world *world, const hb_filter *filter,
                            hb_resolved_filter *resolved, hb_error *error);

// All but the roles, which the index sees to.
static inline bool hb_filter_passes(const hb_resolved_filter *resolved, const hb_world *world,
                                    uint32_t slot)
{
    return !hb_teammates(resolved->team, world->slots.items[slot].team) &&
           hb_slot_handle(world, slot) != resolved->ignore;
}

// Tests one role of an actor exactly, and returns when it is hit, or HB_TIME_NEVER.
typedef hb_time hb_first_visitor(void *context, uint32_t slot, int role);

// Visits every actor that a moving shape of one piece may hit first, and few others. Returns the
// map's roles that may be hit as early.
uint32_t hb_search_for_first(hb_world *world, const hb_resolved_filter *filter,
                             const hb_piece_set *shape, hb_first_visitor *visit, void *context);

#endif
