#include "kernels/mask_kernels.h"

#if HB_X86
#include <immintrin.h>

HB_AVX512 static inline __m512i shared_rows_avx512(hb_tile_rows tile, int32_t y)
{
    const __m512i low =
        _mm512_srlv_epi32(_mm512_loadu_si512(tile.low + y), _mm512_set1_epi32(tile.shift));
    const __m512i high = _mm512_sllv_epi32(_mm512_loadu_si512(tile.high + y),
                                           _mm512_set1_epi32(HB_STRIP_WIDTH - tile.shift));
    return _mm512_and_si512(_mm512_loadu_si512(tile.aligned + y), _mm512_or_si512(low, high));
}

HB_AVX512 static inline bool tile_hits_avx512(hb_tile_rows tile)
{
    const __m512i upper = shared_rows_avx512(tile, 0), lower = shared_rows_avx512(tile, 16);
    const uint32_t rows = _cvtmask32_u32(_mm512_kunpackw(_mm512_test_epi32_mask(lower, lower),
                                                         _mm512_test_epi32_mask(upper, upper)));
    return _bzhi_u32(rows, (uint32_t)tile.rows) != 0;
}

// Counts bits as the AVX2 kernel does: not every AVX-512 CPU has an instruction for it.
HB_AVX512 static inline int32_t tile_area_avx512(hb_tile_rows tile)
{
    const __m512i counts =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m512i nibble = _mm512_set1_epi8(0x0f);
    __m512i bytes = _mm512_setzero_si512();
    for (int32_t y = 0; y < HB_TILE_ROWS; y += 16) {
        const __m512i shared = _mm512_and_si512(shared_rows_avx512(tile, y),
                                                _mm512_loadu_si512(hb_tile_filter(tile) + y));
        const __m512i low = _mm512_and_si512(shared, nibble);
        const __m512i high = _mm512_and_si512(_mm512_srli_epi32(shared, 4), nibble);
        bytes = _mm512_add_epi8(bytes, _mm512_shuffle_epi8(counts, low));
        bytes = _mm512_add_epi8(bytes, _mm512_shuffle_epi8(counts, high));
    }
    return (int32_t)_mm512_reduce_add_epi64(_mm512_sad_epu8(bytes, _mm512_setzero_si512()));
}

HB_AVX512 HB_NO_INLINE static bool
any_tile_hits_avx512(const hb_mask *shifted, const hb_mask *aligned, int64_t x, int64_t y)
{
    return hb_any_tile_hits(hb_window_at(shifted, aligned, x, y), tile_hits_avx512);
}

HB_AVX512 static bool mask_overlap_avx512(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return hb_one_tile_or(a, b, dx, dy, tile_hits_avx512, any_tile_hits_avx512);
}

HB_AVX512 static int64_t mask_overlap_area_avx512(const hb_mask *a, const hb_mask *b, int dx,
                                                  int dy)
{
    return hb_sum_tile_areas(a, b, dx, dy, tile_area_avx512);
}

const hb_mask_kernels hb_mask_kernels_avx512 = {mask_overlap_avx512, mask_overlap_area_avx512};
#endif
