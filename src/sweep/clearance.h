// How far a form must slide along a line, left or right, before it is clear of a mask.
#ifndef HB_SWEEP_CLEARANCE_H
#define HB_SWEEP_CLEARANCE_H

#include "geometry/form.h"

// For 32 rows of a mask, how many pixels in a row are set from one column outward.
typedef struct hb_run_lengths {
    int32_t first_row; // Below zero until they are measured.
    int32_t lengths[HB_TILE_ROWS];
} hb_run_lengths;

// A search of many lines, which all start at one x. Neighbouring lines are much alike, so it
// remembers what it learned on each for the next. Arrays are by direction: left, and then right.
typedef struct hb_clearance {
    const hb_form *mover, *mask; // The mask's origin is at zero.
    hb_ivec at;                  // Of the mover's origin. Whole pixels, if it is a mask too.
    int32_t step;                // What it moves by: a grid unit, or a pixel.
    hb_ivec anchor;              // A point of the mover, from the mask's top-left, if `has_anchor`.
    bool has_anchor;
    int32_t last_blocker[2];   // The row that last stopped it, from the mover's top.
    hb_run_lengths runs[2][2]; // From the anchor, for lines above the start and below it.
} hb_clearance;

// Both forms have area. A mover that is a mask has a `step` of a pixel.
void hb_clearance_begin(hb_clearance *search, const hb_form *mover, hb_ivec at, const hb_form *mask,
                        int32_t step);

// The least distance in the direction `sign` at which the mover, shifted down by `dy`, does not
// overlap the mask. -1 if the square of that is `limit_squared` or more.
int32_t hb_clearance_along(hb_clearance *search, int32_t dy, int32_t sign, int64_t limit_squared);

#endif
