// The bodies that hb_world_separate pushes, sorted so that each meets only those close to it. None
// of this is state.
#ifndef HB_WORLD_CROWD_H
#define HB_WORLD_CROWD_H

#include "geometry/form.h"
#include "kernels/crowd_kernels.h"

#include <hitbox/crowd.h>

typedef struct hb_push_sum {
    int64_t x, y;
} hb_push_sum;

typedef struct hb_crowd_body {
    hb_ibox box;
    hb_push_sum push;
    const hb_form *form;
    uint32_t slot;
    int32_t radius; // Zero unless it is a circle.
} hb_crowd_body;

typedef struct hb_crowd {
    // The arrays share one block, with room for this many bodies.
    size_t room, block_bytes;
    hb_crowd_body *bodies; // By slot.
    uint32_t count;
    uint32_t *places, *starts; // For the sort.
    hb_body_columns columns;
    hb_nudge *nudges;
    hb_ivec *ends; // For each nudge.
} hb_crowd;

// Makes room for this many bodies. False if there is no memory.
bool hb_crowd_reserve(hb_crowd *crowd, size_t count, const hb_allocator *allocator);
void hb_crowd_release(hb_crowd *crowd, const hb_allocator *allocator);

// Calls `pairs->take` for all of the bodies whose boxes overlap. There is at least one body.
void hb_crowd_find_pairs(hb_crowd *crowd, hb_body_pairs *pairs);

#endif
