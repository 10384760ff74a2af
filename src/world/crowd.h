// The bodies that hb_world_separate pushes, sorted so that each meets only those close to it. None
// of this is state.
#ifndef HB_WORLD_CROWD_H
#define HB_WORLD_CROWD_H

#include "kernels/crowd_kernels.h"

#include <hitbox/crowd.h>

typedef struct hb_push_sum {
    int64_t x, y;
} hb_push_sum;

// What stands for the radius of a body that is not a circle.
enum { HB_BODY_IS_BOX = 0, HB_BODY_IS_OTHER = -1 };

typedef struct hb_crowd_body {
    hb_ibox box;
    uint32_t slot;
    int32_t radius;
} hb_crowd_body;

typedef struct hb_slot_end {
    uint32_t slot;
    hb_ivec at;
} hb_slot_end;

typedef struct hb_crowd {
    // The arrays share one block, with room for this many bodies.
    size_t room, block_bytes;
    uint32_t count;
    // By slot.
    hb_crowd_body *bodies;
    uint32_t *places; // In the sorted arrays.
    hb_nudge *nudges;
    hb_slot_end *ends; // For each nudge.
    // Sorted, so that bodies which are close in the world are close in memory.
    hb_body_columns columns;
    int32_t *radii;
    uint32_t *slots;
    hb_push_sum *pushes;
    uint32_t *starts; // Of the buckets.
} hb_crowd;

// Makes room for this many bodies. False if there is no memory.
bool hb_crowd_reserve(hb_crowd *crowd, size_t count, const hb_allocator *allocator);
void hb_crowd_release(hb_crowd *crowd, const hb_allocator *allocator);

// Sorts the bodies, and calls `pairs->take` with the places of all whose boxes overlap. There is at
// least one body.
void hb_crowd_find_pairs(hb_crowd *crowd, hb_body_pairs *pairs);

#endif
