// Posing shapes. Each shape here has come from hb_shape_checked, as those in a table have.
#ifndef HB_GEOMETRY_POSE_H
#define HB_GEOMETRY_POSE_H

#include "geometry/form.h"
#include "geometry/transform.h"

// The form of what hb_shape_pose would give. A mask becomes a view, so no pixel is touched and
// nothing is allocated. False, with `form` empty, if it would reach past HB_MAX_EXTENT.
bool hb_form_from_posed_shape(const hb_shape *shape, const hb_transform *transform, hb_form *form);

// A distance from the origin, in grid units, that a shape stays within at any angle and flip.
int32_t hb_shape_reach(const hb_shape *shape);

// hb_shape_pose. A new mask comes from `allocator`.
hb_status hb_transform_shape(const hb_transform *transform, const hb_shape *shape,
                             const hb_allocator *allocator, hb_shape *out, hb_mask **out_mask,
                             hb_error *error);

#endif
