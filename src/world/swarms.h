// A world's swarms: the game's bullet arrays, and the contacts that they have made.
#ifndef HB_WORLD_SWARMS_H
#define HB_WORLD_SWARMS_H

#include "world/contact.h"

// What a swarm takes from the table.
typedef struct hb_swarm_shapes {
    hb_posed_frame **frames;
    size_t count;
    uint32_t roles, upright_roles; // That any of them has: at some angle, and as it is.
    hb_swarm *scanner;             // Has, for each type, a shape that holds all of its parts.
    const hb_table *table;
    hb_posed_frame *turned; // Room for any type's frame, at one bullet's angle.
    size_t turned_bytes;
} hb_swarm_shapes;

typedef struct hb_world_swarm {
    hb_swarm_shapes shapes;
    int32_t team;
    uint64_t user;
    hb_bullets bullets;
    uint32_t *tags;
    uint32_t last_tag, pending_tag; // The highest given out before this step, and during it.
    hb_ledger ledger;
} hb_world_swarm;

// Room that the swarms share during a step.
typedef struct hb_swarm_scratch {
    HB_LIST(uint32_t) target_slots, bullets_on_map;
} hb_swarm_scratch;

// swarms.c
hb_status hb_swarm_shapes_create(hb_world *world, const hb_table *table,
                                 const hb_frame_pose *frame_poses, size_t count,
                                 hb_swarm_shapes *out, hb_error *error);
void hb_swarm_shapes_destroy(hb_world *world, hb_swarm_shapes *shapes);
void hb_swarms_release(hb_world *world);

// bullets.c
bool hb_find_bullet_contacts(hb_world *world, hb_world_swarm *swarm, size_t *skipped);
// A bullet that is skipped has no posed frame. That of one with an angle is written in `room`,
// which has the swarm's `turned_bytes`.
hb_mover hb_bullet_mover_in(const hb_world_swarm *swarm, size_t bullet, hb_posed_frame *room);

// For a step. The mover lasts until the next call for this swarm.
static inline hb_mover hb_bullet_mover(const hb_world_swarm *swarm, size_t bullet)
{
    return hb_bullet_mover_in(swarm, bullet, swarm->shapes.turned);
}

// tags.c: moves `found`, which is in order of bullet, to the fresh contacts, keyed by tag.
bool hb_tag_contacts(hb_world *world, hb_world_swarm *swarm, hb_contacts *found);
// Writes the new tags, and finds the bullets of past contacts again.
void hb_track_bullets(const hb_world *world, hb_world_swarm *swarm);

#endif
