// Checking and snapping positions in one step.
#ifndef HB_GEOMETRY_GRID_H
#define HB_GEOMETRY_GRID_H

#include "base/grid.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#if defined(__SSE2__)
static inline __m128 hb_join_points(hb_vec2 a, hb_vec2 b)
{
    return _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadu_si64(&a), _mm_loadu_si64(&b)));
}

static inline __m128 hb_sizes_of_four(__m128 numbers)
{
    return _mm_castsi128_ps(_mm_and_si128(_mm_castps_si128(numbers), _mm_set1_epi32(INT32_MAX)));
}

// All ones for each number that is within the limit, which NaN is not.
static inline __m128 hb_four_within(__m128 pixels, int32_t limit)
{
    return _mm_cmple_ps(hb_sizes_of_four(pixels), _mm_set1_ps((float)limit));
}

// A number out of range gives rubbish.
static inline __m128i hb_snap_four(__m128 pixels)
{
    const __m128 units = _mm_mul_ps(pixels, _mm_set1_ps(HB_GRID));
    const __m128i whole = _mm_cvttps_epi32(units);
    return _mm_add_epi32(whole, _mm_castps_si128(_mm_cmpgt_ps(_mm_cvtepi32_ps(whole), units)));
}
#endif

// Checks two points against a limit in pixels, and snaps them. If it fails, `out` holds rubbish.
static inline bool hb_snap_two(hb_vec2 a, hb_vec2 b, int32_t limit, hb_ivec out[2])
{
#if defined(__SSE2__)
    const __m128 pixels = hb_join_points(a, b);
    _mm_storeu_si128((__m128i *)(void *)out, hb_snap_four(pixels));
    return _mm_movemask_ps(hb_four_within(pixels, limit)) == 15;
#else
    const bool valid = hb_within(a.x, limit) && hb_within(a.y, limit) && hb_within(b.x, limit) &&
                       hb_within(b.y, limit);
#if defined(__wasm__) // hb_floor takes any number there.
    out[0] = hb_snap(a);
    out[1] = hb_snap(b);
#else
    out[0] = valid ? hb_snap(a) : (hb_ivec){0, 0};
    out[1] = valid ? hb_snap(b) : (hb_ivec){0, 0};
#endif
    return valid;
#endif
}

#endif
