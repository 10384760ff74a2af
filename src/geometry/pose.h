// Posing shapes. Each shape here has come from hb_shape_checked, as those in a table have.
#ifndef HB_GEOMETRY_POSE_H
#define HB_GEOMETRY_POSE_H

#include "base/real.h"
#include "geometry/ellipse.h"

// The form of what hb_shape_pose would give. A mask becomes a view, so no pixel is touched and
// nothing is allocated. False, with `form` empty, if it would reach past HB_MAX_EXTENT.
// The shape does not become an ellipse.
bool hb_form_from_posed_shape(const hb_shape *shape, const hb_transform *transform, hb_form *form);

// Any shape in any pose is one form, but for a stretched circle or capsule.
static inline int32_t hb_posed_form_count(const hb_shape *shape, const hb_transform *transform)
{
    return hb_becomes_ellipse(shape, transform) ? hb_ellipse_polygon_count(shape, transform) : 1;
}

static inline bool hb_nth_posed_form(const hb_shape *shape, const hb_transform *transform,
                                     int32_t index, hb_form *form)
{
    return hb_becomes_ellipse(shape, transform) ? hb_ellipse_polygon(shape, transform, index, form)
                                                : hb_form_from_posed_shape(shape, transform, form);
}

// A quick check that a shape stays well within HB_MAX_EXTENT, at this scale and any angle.
static inline bool hb_posed_shape_surely_fits(const hb_shape *shape, const hb_transform *transform)
{
    float reach = 0;
    for (int i = 0; i < shape->count; i++)
        reach = hb_real_max(
            reach, hb_real_max(hb_real_abs(shape->points[i].x), hb_real_abs(shape->points[i].y)));
    reach += shape->mask ? (float)hb_max(shape->mask->width, shape->mask->height) : shape->radius;
    return reach * (float)hb_max64(transform->scale_x, transform->scale_y) <
           0x1p24F * 0.49F * HB_MAX_EXTENT;
}

// The tight box of a mask shape, posed as a box would be. False if that is flat or too large.
bool hb_posed_mask_box(const hb_shape *shape, const hb_transform *transform, hb_form *box);

// A distance from the origin, in grid units, that a shape stays within at any angle and flip.
int32_t hb_shape_reach(const hb_shape *shape);

// hb_shape_pose, for a shape that does not become an ellipse. A new mask comes from `allocator`.
hb_status hb_transform_shape(const hb_transform *transform, const hb_shape *shape,
                             const hb_allocator *allocator, hb_shape *out, hb_mask **out_mask,
                             hb_error *error);

#endif
