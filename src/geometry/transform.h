// A pose in whole numbers, so that every machine turns a shape the same way.
#ifndef HB_GEOMETRY_TRANSFORM_H
#define HB_GEOMETRY_TRANSFORM_H

#include "base/sine.h"
#include "geometry/grid.h"

#include <hitbox/mask.h>

enum { HB_SCALE_SHIFT = 24 }; // Fraction bits of a scale.

typedef struct hb_transform {
    int64_t scale_x, scale_y; // They differ only with a stretch.
    int32_t cosine, sine;
    bool flip_x, flip_y;
} hb_transform;

// Refuses NaN, infinity and a scale out of range.
hb_status hb_transform_from_pose(hb_pose pose, hb_transform *out, hb_error *error);

// Scales the axes of a transform from hb_transform_from_pose apart. Zero on an axis stands for 1.
// Refuses NaN, a negative stretch, and one that takes the scale out of range.
hb_status hb_transform_stretch(hb_transform *transform, hb_vec2 stretch, hb_error *error);

static inline bool hb_transform_is_quarter_turn(const hb_transform *transform)
{
    return transform->cosine == 0 || transform->sine == 0;
}

static inline bool hb_transform_is_unscaled(const hb_transform *transform)
{
    return transform->scale_x == 1 << HB_SCALE_SHIFT && transform->scale_y == 1 << HB_SCALE_SHIFT;
}

// Halves round away from zero, so that a flipped shape is the exact mirror of an unflipped one.
static inline int64_t hb_round_off_bits(int64_t value, int bits)
{
    return (value + (INT64_C(1) << (bits - 1)) + (value >> 63)) >> bits;
}

// Moves a point within 2^23 grid units of the origin to the nearest grid point. False if it lands
// so far out that it is past every limit.
static inline bool hb_transform_point(const hb_transform *transform, hb_ivec point, hb_ivec *out)
{
    // Scaling gives <= 2^23 * 2^39. Spare bits then carry into the turn: 2 * 2^31 * 2^30 = 2^62.
    const int spare = 7, turned = HB_SINE_SHIFT + spare;
    const int64_t x = hb_round_off_bits(
        (transform->flip_x ? -point.x : point.x) * transform->scale_x, HB_SCALE_SHIFT - spare);
    const int64_t y = hb_round_off_bits(
        (transform->flip_y ? -point.y : point.y) * transform->scale_y, HB_SCALE_SHIFT - spare);
    if (hb_max64(hb_abs64(x), hb_abs64(y)) > INT64_C(1) << 31)
        return false;
    out->x = (int32_t)hb_round_off_bits(x * transform->cosine - y * transform->sine, turned);
    out->y = (int32_t)hb_round_off_bits(x * transform->sine + y * transform->cosine, turned);
    return true;
}

#endif
