// Posing a mask: a pixel is set when its centre falls on a set pixel of the source. Corners are the
// top-left of a picture, in pixels from the origin.
#ifndef HB_GEOMETRY_POSE_MASK_H
#define HB_GEOMETRY_POSE_MASK_H

#include "geometry/form.h"
#include "geometry/transform.h"

// Makes the form that views a posed mask. False, with nothing written, if the posed picture would
// be too large or too far out for a shape.
bool hb_form_from_posed_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec corner,
                             hb_form *form);

// Gives a view a transform under which it fits, and that differs from its last only by a turn of
// `degrees` from `before`. False if it then has no pixels, which leaves it to be made again.
bool hb_view_turn(hb_form *form, const hb_transform *transform, hb_rotation before, float degrees);

// The same for less work, with bounds that hold it at any angle. It is well within HB_MAX_EXTENT.
bool hb_view_turn_loosely(hb_form *form, const hb_transform *transform);

// Makes a posed copy of a mask, and moves `*corner` to that of the copy.
hb_status hb_transform_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec *corner,
                            const hb_allocator *allocator, hb_mask **out, hb_error *error);

#endif
