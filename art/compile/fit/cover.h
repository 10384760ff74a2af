// Which pixels a shape covers.
#ifndef ART_COMPILE_FIT_COVER_H
#define ART_COMPILE_FIT_COVER_H

#include "geometry/form.h"
#include "mask/mask.h"
#include "support/arena.h"

// The part of a pixel that a shape must share area with: these cells, on both axes.
typedef struct art_probe {
    int32_t from, to;
} art_probe;

#define ART_PIXEL_CENTRE ((art_probe){HB_GRID / 2, HB_GRID / 2 + 1})
#define ART_WHOLE_PIXEL ((art_probe){0, HB_GRID})

// The pixels of row `y` that a convex form covers. Reads only its points and radius.
hb_run art_form_row(const hb_form *form, int32_t y, art_probe probe);

// Draws shapes as one mask shape, which the arena owns: the pixels whose centres they hit. A shape
// that slips between all centres, as a point may, takes the pixel under its own middle. With no
// pixel set, the shape's type is HB_SHAPE_INVALID.
hb_status art_cover(art_arena *arena, const hb_shape *shapes, int count, hb_shape *out,
                    hb_error *error);

// The top-left of the box around a mask shape's set pixels, from the shape's origin.
static inline hb_ivec art_tight_corner(const hb_shape *pixels)
{
    return (hb_ivec){hb_floor(pixels->points[0].x) + pixels->mask->left,
                     hb_floor(pixels->points[0].y) + pixels->mask->top};
}

// That box, which is empty when no pixel is set.
static inline hb_ibox art_tight_box(const hb_shape *pixels)
{
    return hb_ibox_move((hb_ibox){0, 0, pixels->mask->columns, pixels->mask->rows},
                        art_tight_corner(pixels));
}

// Where a union of boxes starts.
#define ART_NO_BOX ((hb_ibox){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

#endif
