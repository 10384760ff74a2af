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
