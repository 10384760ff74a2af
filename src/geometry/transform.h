// A pose in whole numbers, so that every machine turns a shape the same way.
#ifndef HB_GEOMETRY_TRANSFORM_H
#define HB_GEOMETRY_TRANSFORM_H

#include "base/sine.h"
#include "geometry/grid.h"

#include <hitbox/shape.h>

enum { HB_SCALE_SHIFT = 24 }; // Fraction bits of a scale.

typedef struct hb_transform {
    int64_t scale;
    int32_t cosine, sine;
    bool flip_x, flip_y;
} hb_transform;

// Refuses NaN, infinity and a scale out of range.
hb_status hb_transform_from_pose(hb_pose pose, hb_transform *out, hb_error *error);

static inline bool hb_transform_is_quarter_turn(const hb_transform *transform)
{
    return transform->cosine == 0 || transform->sine == 0;
}

// Moves a point within 2^23 cells of the origin to the nearest cell. False if it lands so far out
// that it is past every limit.
bool hb_transform_point(const hb_transform *transform, hb_ivec point, hb_ivec *out);

// hb_shape_pose, for a shape from hb_shape_checked. A new mask comes from `allocator`.
hb_status hb_transform_shape(const hb_transform *transform, const hb_shape *shape,
                             const hb_allocator *allocator, hb_shape *out, hb_mask **out_mask,
                             hb_error *error);

// Poses a mask whose top-left is at `*corner`, in pixels, and moves that to the new top-left.
hb_status hb_transform_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec *corner,
                            const hb_allocator *allocator, hb_mask **out, hb_error *error);

#endif
