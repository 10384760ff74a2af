// The sweep of shapes that turn while they move.
#ifndef HB_SWEEP_TURNING_H
#define HB_SWEEP_TURNING_H

#include "geometry/transform.h"
#include "sweep/sweep.h"

typedef struct hb_turning {
    const hb_form *form; // As it ends up. Not empty.
    hb_ivec from, to;
    int32_t turn; // In HB_DEGREE, at most half a turn either way. With none, the rest is not read.
    int32_t end_angle;
    const hb_shape *shape;
    const hb_transform *transform; // The pose that made `form`,
    int32_t index;                 // and which of the shape's forms that is.
} hb_turning;

// When two first touch, or HB_TIME_NEVER. No point of either is taken to be more than 1/4 px from
// where it really is, but two masks meet only at whole offsets. `impact` may be NULL. It is written
// only on a hit, and is HB_TOUCH_INSIDE only at the very start.
// A hit that is later than `until` may be taken for a miss.
hb_time hb_turning_sweep(const hb_turning *a, const hb_turning *b, hb_time until,
                         hb_grid_impact *impact);

// How far a point at this distance from the origin goes in a turn, rounded up.
static inline int64_t hb_arc_length(int64_t reach, int32_t turn)
{
    return reach * hb_abs64(turn) / (INT64_C(57) * HB_DEGREE) + 1;
}

// At least the distance from the origin to any point of a box.
static inline int32_t hb_ibox_reach(hb_ibox box)
{
    const hb_ivec corner = {hb_max(-box.x0, box.x1), hb_max(-box.y0, box.y1)};
    return (int32_t)hb_root_up((hb_wide){0, (uint64_t)hb_dot(corner, corner)});
}

#endif
