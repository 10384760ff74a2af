// Actors that are attached to others. A slot always holds an actor's place and pose in the world,
// so only the calls that set or get those need to know about families.
#ifndef HB_WORLD_FAMILY_H
#define HB_WORLD_FAMILY_H

#include "world/contact.h"

#define HB_NO_SLOT UINT32_MAX

// One member's place in its family. Its numbers are slots, or HB_NO_SLOT.
typedef struct hb_family_link {
    uint32_t root, parent;
    uint32_t first_child, next_sibling, previous_sibling;
    uint32_t depth;   // Zero for the root.
    uint32_t queued;  // Its place in `changes`, from 1, or zero.
    hb_ivec offset;   // These two are as the game set them,
    hb_pose pose;     // from the parent's.
    hb_ivec reach;    // The offset, in the parent's pose.
    hb_pose new_pose; // In the world, while a change is being prepared.
} hb_family_link;

typedef struct hb_family_change {
    uint32_t slot;
    hb_frame_pose wanted; // Its pose is from the parent's.
} hb_family_change;

// A fresh contact under a rule that remembers, with a family on either side.
typedef struct hb_family_contact {
    hb_contact of_roots; // The same, but with the key that it would have between the roots.
    bool recalls;        // It has used up a `once` of its own.
    size_t place;        // In the fresh list.
} hb_family_contact;

// Room for calls to work in.
typedef struct hb_family_scratch {
    HB_LIST(hb_family_change) changes;
    HB_LIST(hb_family_contact) contacts;
} hb_family_scratch;

// family.c: goes through the actor in slot `top` and its descendants, parents first.
uint32_t hb_next_in_family(const hb_world *world, uint32_t slot, uint32_t top);

// Takes an actor out of its family. Its children stay where they are, as roots.
void hb_leave_family(hb_world *world, uint32_t slot);

// family_pose.c
hb_status hb_check_offset(hb_vec2 offset, hb_error *error);

// An offset within HB_MAX_EXTENT, in a pose. It stays within twice HB_MAX_POSITION.
hb_ivec hb_pose_offset(const hb_transform *transform, hb_ivec offset);

// These three move a member of a family and its descendants. `at` is as the game gives it, which is
// an offset if there is a parent, and `to` is in the world. The third follows a change of poses.
void hb_family_set_position(hb_world *world, uint32_t slot, hb_ivec at);
void hb_family_move(hb_world *world, uint32_t slot, hb_ivec to);
void hb_family_follow_poses(hb_world *world, uint32_t top);

// Queues a change to a member, whose pose is the game's. A later change to the same slot replaces
// it.
hb_status hb_family_queue(hb_world *world, uint32_t slot, hb_frame_pose wanted, hb_error *error);

// If `status` is HB_OK, makes the queued changes together with any poses that have been prepared
// for other actors. Otherwise, or if that fails, it drops them all. Returns the outcome.
hb_status hb_finish_poses(hb_world *world, hb_status status, hb_error *error);

// Poses any actor and its descendants as if it were the child of `parent`.
hb_status hb_family_pose_under(hb_world *world, uint32_t slot, uint32_t parent, hb_error *error);

// family_once.c: the first makes room for the second, and says how many contacts that may add.
bool hb_reserve_family_once(hb_world *world, hb_ledger *ledger, bool of_swarm, size_t *added);
void hb_apply_family_once(hb_world *world, hb_ledger *ledger, bool of_swarm);

#endif
