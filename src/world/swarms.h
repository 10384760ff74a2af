// A world's swarms: the game's bullet arrays, and the contacts that they have made.
#ifndef HB_WORLD_SWARMS_H
#define HB_WORLD_SWARMS_H

#include "world/contact.h"

#include <string.h>

// What a swarm takes from the table.
typedef struct hb_swarm_shapes {
    hb_frame_pose *types; // With `count`, all that is left of a removed swarm's.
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
    hb_swarm_shapes revived; // While a restore prepares to bring it back.
    bool removed, meets_bullets;
    int32_t team;
    uint64_t user;
    hb_bullets bullets;
    uint32_t *tags;
    uint32_t last_tag, pending_tag; // The highest given out before this step, and during it.
    hb_ledger ledger;
    HB_LIST(uint64_t)
    tagged;               // The tag and index of each bullet that touches in this step, in order.
    uint32_t first_party; // For `stops`: that of the first of them.
} hb_world_swarm;

// Room that the swarms share during a step.
typedef struct hb_swarm_scratch {
    HB_LIST(uint32_t) target_slots, bullets_on_map;
} hb_swarm_scratch;

// The swarm of a side that is a bullet. `side` may be a copy of the event's.
static inline int hb_side_swarm(const hb_event *event, const hb_side *side)
{
    const bool is_b =
        side == &event->b || (side != &event->a && memcmp(side, &event->a, sizeof *side) != 0);
    return is_b && !event->a.actor ? event->swarm_b : event->swarm;
}

// swarms.c
hb_status hb_swarm_shapes_create(hb_world *world, const hb_table *table,
                                 const hb_frame_pose *frame_poses, size_t count,
                                 hb_swarm_shapes *out, hb_error *error);
void hb_swarm_shapes_destroy(hb_world *world, hb_swarm_shapes *shapes);
void hb_swarms_release(hb_world *world);
// Marks a swarm as removed, if it is not yet. Its contacts are left for a step to end.
void hb_retire_swarm(hb_world *world, hb_world_swarm *swarm);
void hb_release_swarm_lists(hb_world *world, hb_world_swarm *swarm);

// bullets.c
bool hb_find_bullet_contacts(hb_world *world, hb_world_swarm *swarm, size_t *skipped);
// The roles that some rule pairs with the swarm's, in a teammate or in anything else.
uint32_t hb_roles_met_by_swarm(const hb_world *world, const hb_world_swarm *swarm, bool teammate);
// Tests a bullet against an actor or another bullet, under the rule and sides of the contact's key.
bool hb_bullet_touches_mover(const hb_world *world, const hb_mover *bullet, const hb_mover *other,
                             hb_contact *contact);
// The view to give the swarm's scanner.
hb_bullets hb_bullets_to_scan(const hb_world_swarm *swarm, bool targets_move);
// A bullet that is skipped has no posed frame. That of one with an angle is written in `room`,
// which has the swarm's `turned_bytes`.
hb_mover hb_bullet_mover_in(const hb_world_swarm *swarm, size_t bullet, hb_posed_frame *room);

// For a step. The mover lasts until the next call for this swarm.
static inline hb_mover hb_bullet_mover(const hb_world_swarm *swarm, size_t bullet)
{
    return hb_bullet_mover_in(swarm, bullet, swarm->shapes.turned);
}

// tags.c: renumbers the tags of any swarm that could run out of them in this step. That changes no
// event, so it need not be undone if the step fails.
bool hb_keep_tags_from_wrapping(hb_world *world);
// Moves `found`, which is in order of bullet, to the fresh contacts, keyed by tag. Gives the
// swarm's sides of the fresh bullet pairs their tags and ranks too.
bool hb_tag_contacts(hb_world *world, hb_world_swarm *swarm, hb_contacts *found);
// Writes the new tags, and finds the bullets of past contacts and pairs again.
void hb_track_bullets(hb_world *world, hb_world_swarm *swarm);

#endif
