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

#endif
