// Which pixels a shape covers.
#ifndef ART_COMPILE_FIT_COVER_H
#define ART_COMPILE_FIT_COVER_H

#include "document/pixels.h"

// Everything within `radius` of the hull of `points`, on the grid. A polygon has no radius, and its
// points run clockwise on screen. A circle has one point, and a capsule two.
typedef struct art_convex {
    int32_t count, radius;
    hb_ivec points[HB_MAX_VERTICES];
} art_convex;

// Pixels of a row, from `start` up to `end`.
typedef struct art_span {
    int32_t start, end;
} art_span;

// `shape` has area, and is not a mask.
art_convex art_convex_of(const hb_shape *shape);
art_convex art_convex_box(hb_ibox box);

// The box around a shape, on the grid. False if it has no area.
bool art_grid_bounds(const hb_shape *shape, hb_ibox *out);

// The part of a pixel that a shape must share area with: these cells, on both axes.
typedef struct art_probe {
    int32_t from, to;
} art_probe;

#define ART_PIXEL_CENTRE ((art_probe){HB_GRID / 2, HB_GRID / 2 + 1})
#define ART_WHOLE_PIXEL ((art_probe){0, HB_GRID})

// The pixels of row `y` that a convex form covers.
art_span art_convex_row(const art_convex *form, int32_t y, art_probe probe);

// Draws shapes as one mask shape, which the arena owns: the pixels whose centres they hit. A shape
// that slips between all centres, as a point may, takes the pixel under its own middle. With no
// pixel set, the shape's type is HB_SHAPE_INVALID.
hb_status art_cover(art_arena *arena, const hb_shape *shapes, int count, hb_shape *out,
                    hb_error *error);

// Where a union of boxes starts.
#define ART_NO_BOX ((hb_ibox){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

#endif
