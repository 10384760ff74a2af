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

// A scaled coordinate keeps this many bits below a grid unit, and carries them into the turn.
enum { HB_SCALED_SHIFT = 7 };

// `coordinate` is within 2^23 grid units, so the product is within 2^23 * 2^38.
static inline int64_t hb_scale_coordinate(int32_t coordinate, int64_t scale)
{
    return hb_round_off_bits(coordinate * scale, HB_SCALE_SHIFT - HB_SCALED_SHIFT);
}

// Both are within 2^31, so the sums are within 2 * 2^31 * 2^30 = 2^62.
static inline hb_ivec hb_turn_scaled(const hb_transform *transform, int64_t x, int64_t y)
{
    const int shift = HB_SINE_SHIFT + HB_SCALED_SHIFT;
    return (hb_ivec){
        (int32_t)hb_round_off_bits(x * transform->cosine - y * transform->sine, shift),
        (int32_t)hb_round_off_bits(x * transform->sine + y * transform->cosine, shift)};
}

// Moves a point within 2^23 grid units of the origin to the nearest grid point. False if it lands
// so far out that it is past every limit.
static inline bool hb_transform_point(const hb_transform *transform, hb_ivec point, hb_ivec *out)
{
    const int64_t x =
        hb_scale_coordinate(transform->flip_x ? -point.x : point.x, transform->scale_x);
    const int64_t y =
        hb_scale_coordinate(transform->flip_y ? -point.y : point.y, transform->scale_y);
    if (hb_max64(hb_abs64(x), hb_abs64(y)) > INT64_C(1) << 31)
        return false;
    *out = hb_turn_scaled(transform, x, y);
    return true;
}

#endif
