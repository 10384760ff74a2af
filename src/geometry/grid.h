// Checking and snapping positions in one step.
#ifndef HB_GEOMETRY_GRID_H
#define HB_GEOMETRY_GRID_H

#include "base/grid.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

// Checks two points against a limit in pixels, and snaps them. If it fails, `out` holds rubbish.
static inline bool hb_snap_two(hb_vec2 a, hb_vec2 b, int32_t limit, hb_ivec out[2])
{
#if defined(__SSE2__)
    const __m128 pixels =
        _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadu_si64(&a), _mm_loadu_si64(&b)));
    const __m128 cells = _mm_mul_ps(pixels, _mm_set1_ps(HB_GRID));
    const __m128i whole = _mm_cvttps_epi32(cells);
    const __m128 too_high = _mm_cmpgt_ps(_mm_cvtepi32_ps(whole), cells);
    _mm_storeu_si128((__m128i *)(void *)out, _mm_add_epi32(whole, _mm_castps_si128(too_high)));
    const __m128 size = _mm_and_ps(pixels, _mm_castsi128_ps(_mm_set1_epi32(INT32_MAX)));
    return _mm_movemask_ps(_mm_cmple_ps(size, _mm_set1_ps((float)limit))) == 15;
#else
    const bool valid = hb_within(a.x, limit) && hb_within(a.y, limit) && hb_within(b.x, limit) &&
                       hb_within(b.y, limit);
    out[0] = valid ? hb_snap(a) : (hb_ivec){0, 0};
    out[1] = valid ? hb_snap(b) : (hb_ivec){0, 0};
    return valid;
#endif
}

#endif
