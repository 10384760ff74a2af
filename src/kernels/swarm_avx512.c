#include "kernels/swarm_kernels.h"

#if HB_X86
#include <immintrin.h>

// The larger of two positions' sizes, as bits.
HB_AVX512 static inline __m512i size_bits_avx512(__m512 x, __m512 y)
{
    return _mm512_max_epi32(_mm512_castps_si512(_mm512_abs_ps(x)),
                            _mm512_castps_si512(_mm512_abs_ps(y)));
}

HB_AVX512 static inline __mmask16 valid_avx512(__m512i size_bits)
{
    return _mm512_cmple_epi32_mask(size_bits, _mm512_set1_epi32(HB_MAX_POSITION_BITS));
}

HB_AVX512 static inline __m512i floor_avx512(__m512 value)
{
    return _mm512_cvt_roundps_epi32(value, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

// Narrows `lanes` to those where the pixels from `low` to `high` overlap `start` up to `end`.
HB_AVX512 HB_FORCE_INLINE __mmask16 overlap_avx512(__mmask16 lanes, __m512i low, __m512i high,
                                                   int32_t start, int32_t end, bool swept)
{
    if (!swept)
        return _mm512_mask_cmplt_epu32_mask(lanes, _mm512_sub_epi32(low, _mm512_set1_epi32(start)),
                                            _mm512_set1_epi32(end - start));
    lanes = _mm512_mask_cmpge_epi32_mask(lanes, high, _mm512_set1_epi32(start));
    return _mm512_mask_cmplt_epi32_mask(lanes, low, _mm512_set1_epi32(end));
}

HB_AVX512 HB_FORCE_INLINE __mmask16 mark_axis_avx512(__mmask16 lanes, __m512 from, __m512 to,
                                                     int32_t start, int32_t end, bool swept)
{
    const __m512i low = floor_avx512(swept ? _mm512_min_ps(from, to) : to);
    const __m512i high = floor_avx512(swept ? _mm512_max_ps(from, to) : to);
    return overlap_avx512(lanes, low, high, start, end, swept);
}

HB_AVX512 HB_FORCE_INLINE bool mark_paths_avx512(hb_positions bullets, hb_ibox window,
                                                 uint64_t *marks, bool swept)
{
    __m512i largest = _mm512_setzero_si512();
    for (size_t first = 0; first < bullets.count; first += HB_BULLET_GROUP) {
        __mmask16 inside[4];
        __m512i sizes[4];
#pragma GCC unroll 4
        for (size_t quarter = 0; quarter < 4; quarter++) {
            const size_t i = first + 16 * quarter;
            const __m512 x = _mm512_loadu_ps(bullets.x + i), y = _mm512_loadu_ps(bullets.y + i);
            const __m512 from_x = swept ? _mm512_loadu_ps(bullets.previous_x + i) : x;
            const __m512 from_y = swept ? _mm512_loadu_ps(bullets.previous_y + i) : y;
            sizes[quarter] = size_bits_avx512(x, y);
            if (swept)
                sizes[quarter] = _mm512_max_epi32(sizes[quarter], size_bits_avx512(from_x, from_y));
            const __mmask16 in_x = mark_axis_avx512(0xffff, from_x, x, window.x0, window.x1, swept);
            inside[quarter] = mark_axis_avx512(in_x, from_y, y, window.y0, window.y1, swept);
        }
        largest = _mm512_max_epi32(largest, _mm512_max_epi32(_mm512_max_epi32(sizes[0], sizes[1]),
                                                             _mm512_max_epi32(sizes[2], sizes[3])));
        *marks++ = _cvtmask64_u64(_mm512_kunpackd(_mm512_kunpackw(inside[3], inside[2]),
                                                  _mm512_kunpackw(inside[1], inside[0])));
    }
    return valid_avx512(largest) == 0xffff;
}

typedef struct path_avx512 {
    __m512i to;        // On the grid.
    __m512i low, high; // In pixels.
} path_avx512;

HB_AVX512 HB_FORCE_INLINE path_avx512 path_of_avx512(__m512 from, __m512 to, bool swept)
{
    const __m512i cells = floor_avx512(_mm512_mul_ps(to, _mm512_set1_ps(HB_GRID)));
    const __m512i end = _mm512_srai_epi32(cells, HB_GRID_SHIFT);
    if (!swept)
        return (path_avx512){cells, end, end};
    const __m512i start = floor_avx512(from);
    return (path_avx512){cells, _mm512_min_epi32(start, end), _mm512_max_epi32(start, end)};
}

HB_AVX512 static inline __m512i cell_line_avx512(__m512i pixel, int32_t start, int32_t shift,
                                                 int32_t bits)
{
    const __m512i offset = _mm512_sub_epi32(pixel, _mm512_set1_epi32(start));
    return _mm512_and_si512(_mm512_srlv_epi32(offset, _mm512_set1_epi32(shift)),
                            _mm512_set1_epi32((1 << bits) - 1));
}

HB_AVX512 static inline __mmask16 longer_avx512(path_avx512 path, int32_t span)
{
    return _mm512_cmpgt_epi32_mask(_mm512_sub_epi32(path.high, path.low), _mm512_set1_epi32(span));
}

HB_AVX512 HB_FORCE_INLINE bool locate_paths_avx512(hb_positions bullets, hb_cell_map map,
                                                   uint32_t *cells, int32_t *xs, int32_t *ys,
                                                   bool swept)
{
    __m512i largest = _mm512_setzero_si512();
    for (size_t i = 0; i < bullets.count; i += 16) {
        hb_prefetch_bullets(&bullets, i, swept);
        const __m512 x = _mm512_loadu_ps(bullets.x + i), y = _mm512_loadu_ps(bullets.y + i);
        const __m512 from_x = swept ? _mm512_loadu_ps(bullets.previous_x + i) : x;
        const __m512 from_y = swept ? _mm512_loadu_ps(bullets.previous_y + i) : y;
        __m512i size = size_bits_avx512(x, y);
        if (swept)
            size = _mm512_max_epi32(size, size_bits_avx512(from_x, from_y));
        largest = _mm512_max_epi32(largest, size);

        const path_avx512 across = path_of_avx512(from_x, x, swept);
        const path_avx512 down = path_of_avx512(from_y, y, swept);
        __mmask16 inside = valid_avx512(size);
        inside =
            overlap_avx512(inside, across.low, across.high, map.window.x0, map.window.x1, swept);
        inside = overlap_avx512(inside, down.low, down.high, map.window.y0, map.window.y1, swept);

        const __m512i column =
            cell_line_avx512(across.low, map.window.x0, map.shift, map.column_bits);
        const __m512i row = cell_line_avx512(down.low, map.window.y0, map.shift, map.row_bits);
        __m512i cell = _mm512_maskz_add_epi32(
            inside, _mm512_sllv_epi32(row, _mm512_set1_epi32(map.column_bits)),
            _mm512_add_epi32(column, _mm512_set1_epi32(HB_CELL_FIRST)));
        if (swept) {
            const __mmask16 far =
                longer_avx512(across, map.span.x) | longer_avx512(down, map.span.y);
            cell = _mm512_mask_set1_epi32(cell, far & inside, HB_CELL_EVERYWHERE);
        }
        _mm512_storeu_si512(cells + i, cell);
        _mm512_storeu_si512(xs + i, across.to);
        _mm512_storeu_si512(ys + i, down.to);
    }
    return valid_avx512(largest) == 0xffff;
}

HB_AVX512 static bool mark_avx512(const hb_positions *bullets, hb_ibox window, uint64_t *marks)
{
    return bullets->previous_x ? mark_paths_avx512(*bullets, window, marks, true)
                               : mark_paths_avx512(*bullets, window, marks, false);
}

HB_AVX512 static bool locate_avx512(const hb_positions *bullets, const hb_cell_map *map,
                                    uint32_t *cells, int32_t *x, int32_t *y)
{
    return bullets->previous_x ? locate_paths_avx512(*bullets, *map, cells, x, y, true)
                               : locate_paths_avx512(*bullets, *map, cells, x, y, false);
}

const hb_swarm_kernels hb_swarm_kernels_avx512 = {mark_avx512, locate_avx512};
#endif
