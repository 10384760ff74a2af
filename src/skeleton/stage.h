// How a stage is stored.
//
// The present keeps each body's capsules ready for rays. The history keeps only its bones, from
// which the same kernel makes the same capsules again, for just the bodies that a query comes near.
#ifndef HB_SKELETON_STAGE_H
#define HB_SKELETON_STAGE_H

#include "skeleton/clusters.h"
#include "skeleton/rig.h"

// What a query needs to know of a body, now or at a past tick.
typedef struct hb_body_state {
    const hb_rig *rig; // NULL in a free slot, and in the history when nothing could hit it.
    uint32_t generation;
    int team;
    uint32_t motion; // Changes at every break in its motion. Poses blend only if theirs are equal.
    uint32_t first_bone; // In the history: where its columns start among the tick's bones.
} hb_body_state;

typedef struct hb_body_slot {
    hb_body_state state;
    hb_capsule_block *capsules; // Aligned, in `memory`.
    float *bones;               // Columns, with the part count as their stride. In `memory`.
    void *memory;
    size_t memory_size;
    uint64_t mirrored; // Which parts' bones are.
    float bounds[HB_BOUND_COLUMNS];
    uint32_t next_free; // In a free slot: the next one's index plus 1, or 0.
    bool alive, posed;
    bool next_pose_jumps;
} hb_body_slot;

typedef struct hb_stage_tick {
    double time;
    size_t slot_count, bone_floats; // In use.
    hb_body_state *bodies;
    float *bounds; // Columns, with the history's slot capacity as their stride.
    float *bones;
} hb_stage_tick;

typedef struct hb_stage_ring {
    hb_stage_tick *ticks;
    size_t length, count, oldest;
    size_t slot_capacity, part_capacity; // Of each tick.
    unsigned char *memory;
    size_t tick_size;
} hb_stage_ring;

struct hb_stage {
    hb_allocator allocator;
    hb_body_slot *slots; // One block holds these, then `bounds` and the clusters.
    float *bounds; // Columns, with `slot_capacity` as their stride. Empty where nothing can be hit.
    hb_clusters clusters; // Kept up only while hb_stage_has_clusters.
    size_t slot_count, slot_capacity;
    size_t part_count;   // Of all bodies.
    uint32_t first_free; // As `next_free`.
    float teleport_distance;
    hb_stage_ring history;
};

// Finds the slot of a body that has not been destroyed.
hb_status hb_stage_find_slot(const hb_stage *stage, hb_body body, hb_body_slot **slot,
                             hb_error *error);

// Copies a slot's bounds to the stage's columns, or empties them if nothing can hit it.
void hb_stage_publish_bounds(hb_stage *stage, const hb_body_slot *slot);

// Makes room for recording this much, keeping what is recorded. False if there is no memory.
bool hb_stage_ring_reserve(hb_stage *stage, size_t slots, size_t parts);

// The last tick at or before `time`, and the next one if `time` falls between them, or else NULL.
hb_status hb_stage_ring_find(const hb_stage_ring *ring, double time, const hb_stage_tick **earlier,
                             const hb_stage_tick **later, hb_error *error);

static inline bool hb_stage_has_clusters(const hb_stage *stage)
{
    return stage->slot_capacity > HB_MOST_UNCLUSTERED;
}

// One of the two has a rig.
static inline bool hb_body_states_blend(const hb_body_state *earlier, const hb_body_state *later)
{
    return earlier->rig == later->rig && earlier->motion == later->motion;
}

static inline bool hb_body_slot_can_be_hit(const hb_body_slot *slot)
{
    return slot->state.rig && slot->alive && slot->posed;
}

#endif
