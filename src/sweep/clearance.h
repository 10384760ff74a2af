// How far a form must slide along a line, left or right, before it is clear of a mask.
#ifndef HB_SWEEP_CLEARANCE_H
#define HB_SWEEP_CLEARANCE_H

#include "geometry/sides.h"

// In a block of HB_TILE_ROWS rows, the shortest run of set pixels from one column outward.
typedef struct hb_shortest_run {
    int32_t first_row; // Below zero until it is measured.
    int32_t length;
} hb_shortest_run;

enum { HB_KNOWN_BLOCKS = 32 };

// A search of many lines, which all start at one x. Neighbouring lines are much alike, so it
// remembers what it learned on each for the next. Arrays are by direction: left, and then right.
typedef struct hb_clearance {
    const hb_form *mover, *mask; // The mask's origin is at zero.
    hb_ivec at;                  // Of the mover's origin. Whole pixels, if it is a mask too.
    int32_t step;                // What it moves by: a grid unit, or a pixel.
    hb_ivec anchor;              // A point of the mover, from the mask's top-left, if `has_anchor`.
    bool has_anchor;
    int32_t last_blocker[2];                  // The row that last stopped it, from the mover's top.
    hb_shortest_run runs[2][HB_KNOWN_BLOCKS]; // From the anchor.
    hb_sides sides;                           // Of a convex mover.
} hb_clearance;

// Both forms have area. A mover that is a mask has a `step` of a pixel.
void hb_clearance_begin(hb_clearance *search, const hb_form *mover, hb_ivec at, const hb_form *mask,
                        int32_t step);

// The least distance in the direction `sign` at which the mover, shifted down by `dy`, does not
// overlap the mask. -1 if the square of that is `limit_squared` or more.
int32_t hb_clearance_along(hb_clearance *search, int32_t dy, int32_t sign, int64_t limit_squared);

// How many lines, a pixel apart from `dy` on and away from the start, surely have no clear place
// within this distance of the start. At most `most`, and often zero. `dy` is not.
int32_t hb_clearance_blocked_lines(hb_clearance *search, int32_t dy, int32_t most,
                                   int64_t distance_squared);

#endif
