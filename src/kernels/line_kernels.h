// A line through a pair table, several rows at a time. sweep/line.c says how the walk goes.
#ifndef HB_KERNELS_LINE_KERNELS_H
#define HB_KERNELS_LINE_KERNELS_H

#include "base/grid.h"
#include "kernels/isa.h"
#include "mask/pair.h"

// The line, mirrored and moved so that it runs from (0, 0) right and down to `way`.
typedef struct hb_line {
    hb_ivec from, sign, way;
    hb_ivec first, last; // The corners of the offsets that can hit and that it can reach.
} hb_line;

// Only the offsets that `table` answers for can hit.
HB_FORCE_INLINE hb_line hb_line_through(const hb_pair *table, hb_ivec from, hb_ivec to)
{
    const hb_ivec step = hb_ivec_sub(to, from), back = {step.x >> 31, step.y >> 31};
    const hb_ivec way = {(step.x ^ back.x) - back.x, (step.y ^ back.y) - back.y};
    const hb_ivec size = {(int32_t)table->width, (int32_t)table->height};
    // The last offsets before the table.
    const hb_ivec outside = {((from.x - table->x0) ^ ~back.x) - (size.x & back.x),
                             ((from.y - table->y0) ^ ~back.y) - (size.y & back.y)};
    return (hb_line){from,
                     {back.x | 1, back.y | 1},
                     way,
                     {hb_max(outside.x + 1, 0), hb_max(outside.y + 1, 0)},
                     {hb_min(outside.x + size.x, way.x), hb_min(outside.y + size.y, way.y)}};
}

// The first row in which the line comes near a column that can hit. It means nothing if `first.x`
// is past `last.x`.
static inline int32_t hb_line_top(const hb_line *line)
{
    const int64_t entry = (int64_t)(line->first.x - 1) * line->way.y;
    return hb_max(line->first.y, (int32_t)(entry / hb_max(line->way.x, 1)));
}

// Whether a line is short and steep enough for the kernel. Its products then stay below 2^21, and
// are exact as floats: with a half added, the error in dividing one is too small to cross a whole
// number. And a row's stretch is at most 25 bits, so it lies within four bytes.
static inline bool hb_line_suits_lanes(hb_ivec from, hb_ivec to)
{
    const int64_t run = hb_abs64((int64_t)to.x - from.x), rise = hb_abs64((int64_t)to.y - from.y);
    return (run | rise) < 1024 && run < 11 * rise;
}

typedef struct hb_line_kernels {
    // The share of the line, in units of 2^-31, before it comes near an offset that hits.
    // UINT32_MAX if it never does.
    uint32_t (*first_hit)(const hb_pair *pair, hb_ivec from, hb_ivec to);
} hb_line_kernels;

HB_DECLARE_KERNELS(hb_line_kernels);

#endif
