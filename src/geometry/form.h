// A form is a shape that has been checked and put on the grid. The exact tests work on forms.
#ifndef HB_GEOMETRY_FORM_H
#define HB_GEOMETRY_FORM_H

#include "geometry/grid.h"

#include <hitbox/shape.h>

typedef enum hb_form_type {
    HB_FORM_EMPTY,   // No area.
    HB_FORM_BOX,     // Four points. A point is a box of one cell.
    HB_FORM_ROUND,   // One point or two different ones, and a radius above zero.
    HB_FORM_POLYGON, // Three points or more.
    HB_FORM_MASK,    // `bounds` is the mask's tight box, and points[0] its picture's top-left.
} hb_form_type;

// All but a mask are convex: everything within `radius` of the hull of `points`, which run
// clockwise on screen.
typedef struct hb_form {
    hb_form_type type;
    int32_t count;
    int32_t radius;
    hb_ibox bounds;
    const hb_mask *mask;
    hb_ivec points[HB_MAX_VERTICES];
} hb_form;

// False for a NULL or invalid shape, which leaves `form` empty.
bool hb_form_from_shape(const hb_shape *shape, hb_form *form);

// The shape that a form with area came from.
hb_shape hb_shape_from_form(const hb_form *form);

// `box` is not empty.
void hb_form_from_box(hb_ibox box, hb_form *form);

// Rebuilds a shape through its constructor, so that one filled in by hand keeps the rules too.
hb_status hb_shape_checked(const hb_shape *shape, hb_shape *out, hb_error *error);

// Where a form really stands: masks round down to whole pixels.
static inline hb_ivec hb_form_place(const hb_form *form, hb_ivec at)
{
    const int32_t keep = form->type == HB_FORM_MASK ? -HB_GRID : -1;
    return (hb_ivec){at.x & keep, at.y & keep};
}

// hb_overlap on the grid. It places both forms itself.
bool hb_forms_overlap(const hb_form *a, hb_ivec at_a, const hb_form *b, hb_ivec at_b);

// Two convex forms whose bounds overlap, with b's origin at `offset` from a's.
bool hb_convex_overlap(const hb_form *a, const hb_form *b, hb_ivec offset);

// Whether `point` is nearer than `distance` to the segment from `start` to `end`.
bool hb_near_segment(hb_ivec point, hb_ivec start, hb_ivec end, int32_t distance);

#endif
