// A line through a pair table, as line.c and its vector twins see it.
#ifndef HB_SWEEP_LINE_H
#define HB_SWEEP_LINE_H

#include "kernels/isa.h"
#include "mask/pair.h"
#include "sweep/time.h"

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

// hb_pair_line for any line.
hb_time hb_pair_line_scalar(const hb_pair *pair, hb_ivec from, hb_ivec to);

#if HB_X86
hb_time hb_pair_line_avx512(const hb_pair *pair, hb_ivec from, hb_ivec to);

// hb_pair_sweep, once its arguments are checked.
bool hb_pair_sweep_avx512(const hb_pair *pair, int dx0, int dy0, int dx1, int dy1, float *time);
#endif

// When two masks first touch as b goes between two of hb_pair_overlap's offsets, which are within
// 2^23. HB_TIME_NEVER if they never share area.
static inline hb_time hb_pair_line(const hb_pair *pair, hb_ivec from, hb_ivec to)
{
#if HB_X86
    if (hb_isa_active() == HB_ISA_AVX512)
        return hb_pair_line_avx512(pair, from, to);
#endif
    return hb_pair_line_scalar(pair, from, to);
}

#endif
