// The time of a hit, as a whole number, so that hits come in the same order on every machine.
#ifndef HB_SWEEP_TIME_H
#define HB_SWEEP_TIME_H

#include "base/compiler.h"
#include "geometry/root.h"

// A share of a path, in units of 2^-31, and never later than the true time. A hit is always before
// HB_TIME_END, and HB_TIME_NEVER is after every hit, so the first of several is their minimum.
typedef uint32_t hb_time;

enum { HB_TIME_SHIFT = 31 };
#define HB_TIME_END (UINT32_C(1) << HB_TIME_SHIFT)
#define HB_TIME_NEVER UINT32_MAX

// Rounds to the nearest float. `time` is that of a hit.
static inline float hb_time_to_float(hb_time time)
{
    return (float)(int32_t)time * 0x1p-31F;
}

// How much of `distance`, which is within 2^31, is covered by `time`, to the nearest grid unit.
static inline int64_t hb_travel(int64_t distance, hb_time time)
{
    return (distance * time + HB_TIME_END / 2) >> HB_TIME_SHIFT;
}

// distance / speed, rounded down. `distance` is below `speed`.
static inline hb_time hb_time_of(uint64_t distance, uint64_t speed)
{
    if (speed >> 33 == 0)
        return (hb_time)((distance << HB_TIME_SHIFT) / speed);
    // The top bits give an answer that is at most one short.
    const int drop = hb_highest_bit(speed) - 32;
    const uint64_t time = (distance >> drop << HB_TIME_SHIFT) / ((speed >> drop) + 1);
    return (hb_time)(time + !hb_wide_below(hb_wide_product(distance, HB_TIME_END),
                                           hb_wide_product(time + 1, speed)));
}

// (distance - the square root of `square`) / speed, which is at least 0 and below 1.
hb_time hb_time_of_root(uint64_t distance, hb_wide square, uint64_t speed);

#endif
