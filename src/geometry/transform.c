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
    const int64_t whole_scale = (int64_t)(scale * (1 << HB_SCALE_SHIFT));
    *out = (hb_transform){.scale_x = whole_scale,
                          .scale_y = whole_scale,
                          .cosine = rotation.cosine,
                          .sine = rotation.sine,
                          .flip_x = pose.flip_x,
                          .flip_y = pose.flip_y};
    return HB_OK;
}

hb_status hb_transform_stretch(hb_transform *transform, hb_vec2 stretch, hb_error *error)
{
    const double by_x = stretch.x == 0 ? 1 : stretch.x, by_y = stretch.y == 0 ? 1 : stretch.y;
    if (!(by_x > 0 && by_y > 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "the stretch is %g,%g; each must be above zero",
                       by_x, by_y);
    // Each factor has at most 24 significant bits, so the products are exact.
    const double x = (double)transform->scale_x * by_x, y = (double)transform->scale_y * by_y;
    const double one = 1 << HB_SCALE_SHIFT, least = one / HB_MAX_EXTENT, most = one * HB_MAX_EXTENT;
    if (x < least || y < least || x > most || y > most)
        return hb_fail(error, HB_ERR_LIMIT,
                       "the stretch is %g,%g; times the scale, each must be from 1/%d to %d", by_x,
                       by_y, HB_MAX_EXTENT, HB_MAX_EXTENT);
    transform->scale_x = (int64_t)x;
    transform->scale_y = (int64_t)y;
    return HB_OK;
}
