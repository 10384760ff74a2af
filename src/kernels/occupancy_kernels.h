// Which of a group of bullets are near a set square of a map's occupancy: see tiles/occupancy.h.
#ifndef HB_KERNELS_OCCUPANCY_KERNELS_H
#define HB_KERNELS_OCCUPANCY_KERNELS_H

#include "kernels/swarm_kernels.h"

// Four bytes hold this many bits from any place. A bullet that spans more squares is just marked.
enum { HB_OCCUPANCY_SPAN = 25 };

// On one axis, a bullet meets the squares from (its least position + before) * scale to (its
// greatest + after) * scale, each held between 0 and `last`.
typedef struct hb_occupancy_axis {
    const float *from, *to; // HB_BULLET_GROUP of each.
    float before, after, scale, last;
} hb_occupancy_axis;

typedef struct hb_occupancy_kernels {
    // A bit for each bullet. `bits` has rows of `columns` bits, and four bytes to spare.
    uint64_t (*mark)(const uint8_t *bits, int32_t columns, const hb_occupancy_axis *across,
                     const hb_occupancy_axis *down);
} hb_occupancy_kernels;

HB_DECLARE_KERNELS(hb_occupancy_kernels);

#endif
