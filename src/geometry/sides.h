// The slanted sides of a convex form, as bounds on x. A long slanted form has wide bounds but is
// narrow in each row, and these let a search of a mask's rows skip what is beside it. They only
// cull: a span may be too wide, most of all at round ends, and is never too narrow.
#ifndef HB_GEOMETRY_SIDES_H
#define HB_GEOMETRY_SIDES_H

#include "geometry/form.h"

typedef struct hb_side_line {
    double start, slope; // The bound in the row of pixels whose top is at y: start + y * slope.
} hb_side_line;

typedef struct hb_sides {
    int32_t x0, x1; // The form's bounds.
    int32_t left_count, right_count;
    hb_side_line left[HB_MAX_VERTICES], right[HB_MAX_VERTICES];
} hb_sides;

// Whether a form is convex, and may have slanted sides.
static inline bool hb_has_sides(const hb_form *form)
{
    return form->type == HB_FORM_POLYGON || (form->type == HB_FORM_ROUND && form->count > 1);
}

// A form that is too small to gain by it gets only its bounds.
void hb_sides_of(const hb_form *convex, hb_sides *sides);

// Sides that also hold all that is within `by` of the form, on each axis.
void hb_sides_grow(const hb_sides *sides, int32_t by, hb_sides *grown);

// Widens the sides to hold the form all along a move. Each part of it is within 2^25.
void hb_sides_sweep(hb_sides *sides, hb_ivec by);

// Where the form may be in the row of pixels whose top is at `y`. All are grid units from its
// origin. The row overlaps its bounds.
static inline hb_run hb_sides_span(const hb_sides *sides, int32_t y)
{
    double left = sides->x0, right = sides->x1;
    for (int32_t i = 0; i < sides->left_count; i++) {
        const double x = sides->left[i].start + y * sides->left[i].slope;
        left = x > left ? x : left;
    }
    for (int32_t i = 0; i < sides->right_count; i++) {
        const double x = sides->right[i].start + y * sides->right[i].slope;
        right = x < right ? x : right;
    }
    return (hb_run){(int32_t)left, (int32_t)right};
}

#endif
