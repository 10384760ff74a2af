// A stretched circle or capsule is no shape of ours. It becomes convex polygons that lie inside its
// curve, and together come within 1/4 px of it.
#ifndef HB_GEOMETRY_ELLIPSE_H
#define HB_GEOMETRY_ELLIPSE_H

#include "geometry/form.h"
#include "geometry/transform.h"

static inline bool hb_becomes_ellipse(const hb_shape *shape, const hb_transform *transform)
{
    return transform->scale_x != transform->scale_y &&
           (shape->type == HB_SHAPE_CIRCLE || shape->type == HB_SHAPE_CAPSULE);
}

// How many polygons it takes: one up to a radius of 12 px, and never more than 66.
int32_t hb_ellipse_polygon_count(const hb_shape *shape, const hb_transform *transform);

// One of them. False, with `form` empty, if it would reach past HB_MAX_EXTENT.
bool hb_ellipse_polygon(const hb_shape *shape, const hb_transform *transform, int32_t index,
                        hb_form *form);

#endif
