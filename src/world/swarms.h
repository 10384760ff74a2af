// A world's swarms: the game's bullet arrays, and the contacts that they have made.
#ifndef HB_WORLD_SWARMS_H
#define HB_WORLD_SWARMS_H

#include "world/contact.h"

// What a swarm takes from the table.
typedef struct hb_swarm_shapes {
    hb_posed_frame **frames;
    size_t count;
    uint32_t roles;    // That any of them has.
    hb_swarm *scanner; // Has, for each type, a shape that holds all of its parts.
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
// A bullet that is skipped has no roles.
hb_mover hb_bullet_mover(const hb_world_swarm *swarm, size_t bullet);

// tags.c: moves `found`, which is in order of bullet, to the fresh contacts, keyed by tag.
bool hb_tag_contacts(hb_world *world, hb_world_swarm *swarm, hb_contacts *found);
// Writes the new tags, and finds the bullets of past contacts again.
void hb_track_bullets(const hb_world *world, hb_world_swarm *swarm);

#endif
