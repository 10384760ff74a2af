// What the details of a still overlap share. In here b's origin is at zero, and a's at `at`.
#ifndef HB_SWEEP_OVERLAP_H
#define HB_SWEEP_OVERLAP_H

#include "sweep/sweep.h"

// A convex piece of each of two forms: a run of pixels for a mask, and otherwise the whole form.
typedef struct hb_convex_pair {
    const hb_form *a, *b;
    hb_form a_run, b_run;
} hb_convex_pair;

// Finds two pieces that share area, from the middle of the overlap outward. False if none do.
bool hb_find_convex_pair(const hb_form *a, hb_ivec at, const hb_form *b, hb_convex_pair *pieces);

// The way from the nearest point of a segment to `point`, with `HB_NEAREST_SHIFT` fraction bits.
enum { HB_NEAREST_SHIFT = 5 };
hb_ivec hb_from_segment(hb_ivec point, hb_ivec start, hb_ivec end);

#endif
