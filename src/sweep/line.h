// A line through a pair table: two masks swept.
#ifndef HB_SWEEP_LINE_H
#define HB_SWEEP_LINE_H

#include "kernels/line_kernels.h"
#include "sweep/time.h"

// hb_pair_line for any line, a row at a time.
hb_time hb_pair_line_scalar(const hb_pair *pair, hb_ivec from, hb_ivec to);

// When two masks first touch as b goes between two of hb_pair_overlap's offsets, which are within
// 2^23. HB_TIME_NEVER if they never share area.
static inline hb_time hb_pair_line(const hb_pair *pair, hb_ivec from, hb_ivec to)
{
    // With one lane it is slower than the plain walk.
    if (hb_isa_active() != HB_ISA_SCALAR && hb_line_suits_lanes(from, to))
        return HB_KERNELS(hb_line_kernels)->first_hit(pair, from, to);
    return hb_pair_line_scalar(pair, from, to);
}

#endif
