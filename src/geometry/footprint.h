// The pixels under a convex form whose origin may be anywhere within one pixel. Footprints let a
// pair table, which knows only whole offsets, answer for a circle or a box at nearly every offset.
#ifndef HB_GEOMETRY_FOOTPRINT_H
#define HB_GEOMETRY_FOOTPRINT_H

#include "geometry/form.h"

typedef enum hb_footprint_type {
    HB_FOOTPRINT_MAYBE, // The pixels that it overlaps from somewhere within the origin's pixel.
    HB_FOOTPRINT_SURE,  // Those that it overlaps from everywhere within it.
} hb_footprint_type;

// All that a form can cover, in grid units from the top-left of the pixel that its origin is in.
static inline hb_ibox hb_form_reach(const hb_form *form)
{
    const int32_t slack = form->type == HB_FORM_MASK ? 0 : HB_GRID - 1;
    return (hb_ibox){form->bounds.x0, form->bounds.y0, form->bounds.x1 + slack,
                     form->bounds.y1 + slack};
}

// The top-left of a form's picture, in pixels from its origin: its mask's, or its footprint's.
static inline hb_ivec hb_form_corner(const hb_form *form)
{
    const hb_ivec units =
        form->type == HB_FORM_MASK ? form->points[0] : (hb_ivec){form->bounds.x0, form->bounds.y0};
    return (hb_ivec){units.x >> HB_GRID_SHIFT, units.y >> HB_GRID_SHIFT};
}

// The pixels of each footprint in row `y`, from the origin, by hb_footprint_type. It is quickest
// when `spans` holds those of the row before.
void hb_footprint_spans(const hb_form *convex, int32_t y, hb_run spans[2]);

// The one run of pixels in row `y` that a convex form at `at` covers, of those `within`. They are
// under its bounds, and at least one. {0, 0} if it covers none.
hb_run hb_covered_run(const hb_form *form, hb_ivec at, int32_t y, hb_run within);

#endif
