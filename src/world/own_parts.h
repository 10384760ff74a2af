// The parts that an actor has been given, in place of its frame's. A set never changes once made.
#ifndef HB_WORLD_OWN_PARTS_H
#define HB_WORLD_OWN_PARTS_H

#include "mask/mask.h"
#include "world/pool.h"

#include <hitbox/table.h>

// One block, from a pool, holds this and all that it points to but the roles' names.
typedef struct hb_own_parts {
    size_t users, bytes;
    hb_frame frame;
    hb_part *parts;
    uint8_t *part_roles;
    unsigned char *next_mask; // While it is being filled.
} hb_own_parts;

// Checks and copies parts, with the roles of this table. The result has one user.
hb_status hb_own_parts_create(hb_pool *pool, const hb_table *table, const hb_part *parts, int count,
                              hb_own_parts **out, hb_error *error);

// The room that a mask takes among own parts.
static inline size_t hb_own_mask_bytes(int32_t columns, int32_t rows)
{
    return (hb_mask_bytes_for(columns, rows) + 7) / 8 * 8;
}

// A set with one user, for the caller to fill. NULL if there is no memory.
hb_own_parts *hb_own_parts_allocate(hb_pool *pool, int count, uint64_t mask_bytes);

// Takes the room for the next mask.
hb_mask *hb_own_parts_add_mask(hb_own_parts *own, int32_t columns, int32_t rows);

// Drops a user. Accepts NULL.
void hb_own_parts_release(hb_pool *pool, hb_own_parts *own);

#endif
