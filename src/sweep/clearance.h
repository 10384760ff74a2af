// How far a form must slide along a line, left or right, before it is clear of a mask.
#ifndef HB_SWEEP_CLEARANCE_H
#define HB_SWEEP_CLEARANCE_H

#include "sweep/blocked.h"

// A search of many lines. Neighbouring lines are much alike, so it remembers what it learned on
// each for the next.
typedef struct hb_clearance {
    hb_push_lines lines;
    int32_t last_blocker[2]; // By direction: the row that last stopped it, from the mover's top.
    int32_t patience;        // How many more rows it may try before it turns to `blocked`.
    bool knows_blocked;
    hb_blocked_offsets blocked;
} hb_clearance;

// Both forms have area. A mover that is a mask has a `step` of a pixel.
void hb_clearance_begin(hb_clearance *search, const hb_form *mover, hb_ivec at, const hb_form *mask,
                        int32_t step);

// Says that the next line is not a whole number of pixels from any that came before.
void hb_clearance_start_afresh(hb_clearance *search);

// The least distance in the direction `sign` at which the mover, shifted down by `dy`, does not
// overlap the mask. -1 if the square of that is `limit_squared` or more. The limits keep to the
// rule of hb_blocked_distance.
int32_t hb_clearance_along(hb_clearance *search, int32_t dy, int32_t sign, int64_t limit_squared);

#endif
