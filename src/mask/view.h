// A view shows a mask turned, scaled or flipped, with no copy: each pixel is traced back to the
// source when a test reads it. Coordinates are whole pixels from the posed shape's origin.
#ifndef HB_MASK_VIEW_H
#define HB_MASK_VIEW_H

#include "mask/mask.h"

// Pixel (x, y) shows column, or row, floor((start + x * per_x + y * per_y) * factor) - 1 of the
// source's tight box. The added 1 lets C's conversion, which rounds toward zero, do the flooring.
//
// This is exact on every machine. The sum is a whole number and a half, below 2^51, which a double
// holds. The factor is one over a whole number, so the true quotient is at least half of the factor
// from any whole number, and within the source, rounding moves it by under a quarter of that.
typedef struct hb_view_axis {
    double start, per_x, per_y, factor;
} hb_view_axis;

// It repeats what it needs of the source, so that turning or testing it misses the cache less.
typedef struct hb_view_source {
    const uint32_t *words;
    int32_t columns, rows;
    uint16_t corner_cuts[4];
} hb_view_source;

static inline hb_view_source hb_view_source_of(const hb_mask *mask)
{
    const uint16_t *cuts = mask->corner_cuts;
    return (hb_view_source){
        mask->words, mask->columns, mask->rows, {cuts[0], cuts[1], cuts[2], cuts[3]}};
}

typedef struct hb_mask_view {
    hb_view_source source;
    hb_view_axis axes[2]; // For the column, and the row.
} hb_mask_view;

// The view that shows a mask as it is, with its tight box's top-left at (x, y).
static inline hb_mask_view hb_view_upright(const hb_mask *mask, int32_t x, int32_t y)
{
    return (hb_mask_view){hb_view_source_of(mask), {{1.5 - x, 1, 0, 1}, {1.5 - y, 0, 1, 1}}};
}

static inline bool hb_view_axes_equal(const hb_view_axis a[2], const hb_view_axis b[2])
{
    bool equal = true;
    for (int i = 0; i < 2; i++)
        equal &= (a[i].start == b[i].start) & (a[i].per_x == b[i].per_x) &
                 (a[i].per_y == b[i].per_y) & (a[i].factor == b[i].factor);
    return equal;
}

#endif
