#include "geometry/transform.h"

#include "base/error.h"

#include <float.h>

hb_status hb_transform_from_pose(hb_pose pose, hb_transform *out, hb_error *error)
{
    const float scale = pose.scale == 0 ? 1 : pose.scale;
    if (!(pose.angle >= -FLT_MAX && pose.angle <= FLT_MAX))
        return hb_fail(error, HB_ERR_ARGUMENT, "the angle is %g; it must be finite",
                       (double)pose.angle);
    if (!(scale > 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "the scale is %g; it must be above zero",
                       (double)scale);
    if (scale < 1.0F / HB_MAX_EXTENT || scale > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "the scale is %g; it must be from 1/%d to %d",
                       (double)scale, HB_MAX_EXTENT, HB_MAX_EXTENT);
    const hb_rotation rotation = hb_rotation_of(pose.angle);
    *out = (hb_transform){.scale = (int64_t)(scale * (1 << HB_SCALE_SHIFT)),
                          .cosine = rotation.cosine,
                          .sine = rotation.sine,
                          .flip_x = pose.flip_x,
                          .flip_y = pose.flip_y};
    return HB_OK;
}

// Halves round away from zero, so that a flipped shape is the exact mirror of an unflipped one.
static int64_t round_off_bits(int64_t value, int bits)
{
    const int64_t size = (hb_abs64(value) + (INT64_C(1) << (bits - 1))) >> bits;
    return value < 0 ? -size : size;
}

bool hb_transform_point(const hb_transform *transform, hb_ivec point, hb_ivec *out)
{
    // Scaling gives <= 2^23 * 2^38. Spare bits then carry into the turn: 2 * 2^31 * 2^30 = 2^62.
    const int spare = 7;
    const int64_t x = round_off_bits((transform->flip_x ? -point.x : point.x) * transform->scale,
                                     HB_SCALE_SHIFT - spare);
    const int64_t y = round_off_bits((transform->flip_y ? -point.y : point.y) * transform->scale,
                                     HB_SCALE_SHIFT - spare);
    if (hb_max64(hb_abs64(x), hb_abs64(y)) > INT64_C(1) << 31)
        return false;
    out->x =
        (int32_t)round_off_bits(x * transform->cosine - y * transform->sine, HB_SINE_SHIFT + spare);
    out->y =
        (int32_t)round_off_bits(x * transform->sine + y * transform->cosine, HB_SINE_SHIFT + spare);
    return true;
}
