#include "kernels/swarm_kernels.h"

#if HB_X86
#include <immintrin.h>

// The larger of two positions' sizes, as bits.
HB_AVX2 static inline __m256i size_bits_avx2(__m256 x, __m256 y)
{
    const __m256i no_sign = _mm256_set1_epi32(INT32_MAX);
    return _mm256_max_epi32(_mm256_and_si256(_mm256_castps_si256(x), no_sign),
                            _mm256_and_si256(_mm256_castps_si256(y), no_sign));
}

HB_AVX2 static inline __m256i invalid_avx2(__m256i size_bits)
{
    return _mm256_cmpgt_epi32(size_bits, _mm256_set1_epi32(HB_MAX_POSITION_BITS));
}

HB_AVX2 HB_FORCE_INLINE __m256 mark_axis_avx2(__m256 from, __m256 to, float start, float end,
                                              bool swept)
{
    const __m256 low = swept ? _mm256_min_ps(from, to) : to;
    const __m256 high = swept ? _mm256_max_ps(from, to) : to;
    return _mm256_and_ps(_mm256_cmp_ps(high, _mm256_set1_ps(start), _CMP_GE_OQ),
                         _mm256_cmp_ps(low, _mm256_set1_ps(end), _CMP_LT_OQ));
}

HB_AVX2 HB_FORCE_INLINE bool mark_paths_avx2(hb_positions bullets, hb_ibox window, uint64_t *marks,
                                             bool swept)
{
    const float x0 = (float)window.x0, y0 = (float)window.y0;
    const float x1 = (float)window.x1, y1 = (float)window.y1;
    __m256i largest[2] = {_mm256_setzero_si256(), _mm256_setzero_si256()};
    uint8_t *mark_bytes = (uint8_t *)marks;
    for (size_t first = 0; first < bullets.count; first += 32) {
#pragma GCC unroll 4
        for (size_t quarter = 0; quarter < 4; quarter++) {
            const size_t i = first + 8 * quarter;
            const __m256 x = _mm256_loadu_ps(bullets.x + i), y = _mm256_loadu_ps(bullets.y + i);
            const __m256 from_x = swept ? _mm256_loadu_ps(bullets.previous_x + i) : x;
            const __m256 from_y = swept ? _mm256_loadu_ps(bullets.previous_y + i) : y;
            __m256i size = size_bits_avx2(x, y);
            if (swept)
                size = _mm256_max_epi32(size, size_bits_avx2(from_x, from_y));
            largest[quarter % 2] = _mm256_max_epi32(largest[quarter % 2], size);
            *mark_bytes++ = (uint8_t)_mm256_movemask_ps(
                _mm256_and_ps(mark_axis_avx2(from_x, x, x0, x1, swept),
                              mark_axis_avx2(from_y, y, y0, y1, swept)));
        }
    }
    return !_mm256_movemask_epi8(invalid_avx2(_mm256_max_epi32(largest[0], largest[1])));
}

typedef struct path_avx2 {
    __m256i to;        // On the grid.
    __m256i low, high; // In pixels from the window's start.
} path_avx2;

HB_AVX2 static inline __m256i floor_avx2(__m256 value)
{
    return _mm256_cvttps_epi32(_mm256_floor_ps(value));
}

HB_AVX2 HB_FORCE_INLINE path_avx2 path_of_avx2(__m256 from, __m256 to, int32_t window_start,
                                               bool swept)
{
    const __m256i origin = _mm256_set1_epi32(window_start);
    const __m256i cells = floor_avx2(_mm256_mul_ps(to, _mm256_set1_ps(HB_GRID)));
    const __m256i end = _mm256_sub_epi32(_mm256_srai_epi32(cells, HB_GRID_SHIFT), origin);
    if (!swept)
        return (path_avx2){cells, end, end};
    const __m256i start = _mm256_sub_epi32(floor_avx2(from), origin);
    return (path_avx2){cells, _mm256_min_epi32(start, end), _mm256_max_epi32(start, end)};
}

// Negative in the lanes whose path misses a window of this size.
HB_AVX2 static inline __m256i outside_avx2(path_avx2 path, int32_t size)
{
    return _mm256_or_si256(path.high, _mm256_sub_epi32(_mm256_set1_epi32(size - 1), path.low));
}

HB_AVX2 static inline __m256i cell_line_avx2(__m256i offset, int32_t shift, int32_t bits)
{
    return _mm256_and_si256(_mm256_srlv_epi32(offset, _mm256_set1_epi32(shift)),
                            _mm256_set1_epi32((1 << bits) - 1));
}

HB_AVX2 static inline __m256i longer_avx2(path_avx2 path, int32_t span)
{
    return _mm256_cmpgt_epi32(_mm256_sub_epi32(path.high, path.low), _mm256_set1_epi32(span));
}

HB_AVX2 HB_FORCE_INLINE bool locate_paths_avx2(hb_positions bullets, hb_cell_map map,
                                               uint32_t *cells, int32_t *xs, int32_t *ys,
                                               bool swept)
{
    __m256i any_invalid = _mm256_setzero_si256();
    for (size_t i = 0; i < bullets.count; i += 8) {
        hb_prefetch_bullets(&bullets, i, swept);
        const __m256 x = _mm256_loadu_ps(bullets.x + i), y = _mm256_loadu_ps(bullets.y + i);
        const __m256 from_x = swept ? _mm256_loadu_ps(bullets.previous_x + i) : x;
        const __m256 from_y = swept ? _mm256_loadu_ps(bullets.previous_y + i) : y;
        __m256i size = size_bits_avx2(x, y);
        if (swept)
            size = _mm256_max_epi32(size, size_bits_avx2(from_x, from_y));
        const __m256i invalid = invalid_avx2(size);
        any_invalid = _mm256_or_si256(any_invalid, invalid);

        const path_avx2 across = path_of_avx2(from_x, x, map.window.x0, swept);
        const path_avx2 down = path_of_avx2(from_y, y, map.window.y0, swept);
        const __m256i outside = _mm256_or_si256(outside_avx2(across, map.window.x1 - map.window.x0),
                                                outside_avx2(down, map.window.y1 - map.window.y0));
        const __m256i nowhere = _mm256_or_si256(invalid, _mm256_srai_epi32(outside, 31));

        const __m256i column = cell_line_avx2(across.low, map.shift, map.column_bits);
        const __m256i row = cell_line_avx2(down.low, map.shift, map.row_bits);
        __m256i cell = _mm256_add_epi32(_mm256_sllv_epi32(row, _mm256_set1_epi32(map.column_bits)),
                                        _mm256_add_epi32(column, _mm256_set1_epi32(HB_CELL_FIRST)));
        if (swept)
            cell = _mm256_blendv_epi8(
                cell, _mm256_set1_epi32(HB_CELL_EVERYWHERE),
                _mm256_or_si256(longer_avx2(across, map.span.x), longer_avx2(down, map.span.y)));
        _mm256_storeu_si256((__m256i *)(void *)(cells + i), _mm256_andnot_si256(nowhere, cell));
        _mm256_storeu_si256((__m256i *)(void *)(xs + i), across.to);
        _mm256_storeu_si256((__m256i *)(void *)(ys + i), down.to);
    }
    return !_mm256_movemask_epi8(any_invalid);
}

HB_AVX2 static bool mark_avx2(const hb_positions *bullets, hb_ibox window, uint64_t *marks)
{
    return bullets->previous_x ? mark_paths_avx2(*bullets, window, marks, true)
                               : mark_paths_avx2(*bullets, window, marks, false);
}

HB_AVX2 static bool locate_avx2(const hb_positions *bullets, const hb_cell_map *map,
                                uint32_t *cells, int32_t *x, int32_t *y)
{
    return bullets->previous_x ? locate_paths_avx2(*bullets, *map, cells, x, y, true)
                               : locate_paths_avx2(*bullets, *map, cells, x, y, false);
}

const hb_swarm_kernels hb_swarm_kernels_avx2 = {mark_avx2, locate_avx2};
#endif
