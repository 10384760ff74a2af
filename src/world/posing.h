// What actors show: frames in poses, and the caches that serve them.
#ifndef HB_WORLD_POSING_H
#define HB_WORLD_POSING_H

#include "world/contact.h"
#include "world/frame_cache.h"

// A change of a slot's frame that has been prepared.
typedef struct hb_pose_change {
    uint32_t slot;
    bool only_turns; // The slot's own frame turns to `angle`.
    float angle;
    hb_posed_frame *made; // If neither, its own frame is rewritten, by the next of the plans.
} hb_pose_change;

// None of this is state: it changes the speed, and never an answer.
typedef struct hb_posing {
    hb_posed_frames frames;
    hb_pair_cache *pair_cache;
    HB_LIST(hb_pose_change) changes; // Both are empty between calls.
    HB_LIST(hb_frame_plan) plans;
    HB_LIST(uint64_t) changing; // A bit for each slot, for hb_actor_set_poses. Clear between calls.
} hb_posing;

// False if there is no memory. The world must be released either way.
bool hb_posing_init(hb_world *world);
void hb_posing_release(hb_world *world);

// Only masks have pair tables, so a table without any needs no room for them. Never zero, which a
// swarm would take for its default.
size_t hb_pair_cache_bytes(const hb_world *world, const hb_table *table);

// Changes what one live slot shows. Start `wanted` from hb_slot_frame_pose, so that it keeps its
// stretch, own parts and turn. Its descendants follow.
hb_status hb_slot_change_pose(hb_world *world, uint32_t number, hb_frame_pose wanted,
                              hb_error *error);

// To change several slots or none: prepare each, which changes no state, and then either commit or
// abandon them all. Of two changes to one slot, the later wins.
hb_status hb_slot_prepare_pose(hb_world *world, uint32_t number, hb_frame_pose wanted,
                               hb_error *error);
void hb_commit_poses(hb_world *world);
void hb_abandon_poses(hb_world *world);

// hb_commit_poses for a restore, which then resets the index and need not tell it of each slot.
void hb_commit_poses_quietly(hb_world *world);

// What a slot's frame would be under a new table, whose number for its kind is `kind`.
hb_status hb_posed_frame_for_table(hb_world *world, const hb_posed_frame *posed,
                                   const hb_table *table, int32_t kind, hb_posed_frame **out,
                                   hb_error *error);

#endif
