// A filter, with its names looked up.
#ifndef HB_WORLD_QUERY_H
#define HB_WORLD_QUERY_H

#include "world/world.h"

#include <hitbox/query.h>

#include <string.h>

typedef struct hb_sieve {
    uint32_t roles, map_roles;
    int32_t team;
    hb_actor ignore;
} hb_sieve;

bool hb_filter_names_roles(const hb_filter *filter);

hb_status hb_sieve_from_filter(const hb_world *world, const hb_filter *filter, hb_sieve *sieve,
                               hb_error *error);

// All but the roles, which the index sees to.
static inline bool hb_sieve_passes(const hb_sieve *sieve, const hb_world *world, uint32_t slot)
{
    return !hb_teammates(sieve->team, world->slots.items[slot].team) &&
           hb_slot_handle(world, slot) != sieve->ignore;
}

#endif
