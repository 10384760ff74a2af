// Square roots and directions in whole numbers.
#ifndef HB_GEOMETRY_ROOT_H
#define HB_GEOMETRY_ROOT_H

#include "base/wide.h"
#include "geometry/grid.h"

// A unit vector is an hb_ivec of this length.
enum { HB_UNIT_SHIFT = 30, HB_UNIT = 1 << HB_UNIT_SHIFT };

// The least number whose square is at least `square`, which is below 2^112.
uint64_t hb_root_up(hb_wide square);

// The direction of (x, y), which are within 2^62. Up, for (0, 0).
hb_ivec hb_unit_of(int64_t x, int64_t y);

// A unit vector times a length, to the nearest grid unit.
static inline hb_ivec hb_unit_times(hb_ivec unit, int64_t length)
{
    return (hb_ivec){(int32_t)((unit.x * length + HB_UNIT / 2) >> HB_UNIT_SHIFT),
                     (int32_t)((unit.y * length + HB_UNIT / 2) >> HB_UNIT_SHIFT)};
}

static inline hb_vec2 hb_unit_to_float(hb_ivec unit)
{
    return (hb_vec2){(float)unit.x * 0x1p-30F, (float)unit.y * 0x1p-30F};
}

static inline hb_wide hb_wide_square(int64_t value)
{
    const uint64_t size = (uint64_t)hb_abs64(value);
    return hb_wide_product(size, size);
}

// hb_wide_less with no branch, for numbers below 2^127.
static inline bool hb_wide_below(hb_wide a, hb_wide b)
{
    return a.high < b.high + (a.low < b.low);
}

// `a` is at least `b`.
static inline hb_wide hb_wide_minus(hb_wide a, hb_wide b)
{
    return (hb_wide){a.high - b.high - (a.low < b.low), a.low - b.low};
}

#endif
