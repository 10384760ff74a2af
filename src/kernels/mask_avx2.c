#include "kernels/mask_kernels.h"

#if HB_X86
#include <immintrin.h>

HB_AVX2 static inline __m256i load_rows_avx2(const uint32_t *rows)
{
    return _mm256_loadu_si256((const __m256i *)(const void *)rows);
}

HB_AVX2 static inline __m256i shared_rows_avx2(hb_tile_rows tile, int32_t y)
{
    const __m256i low =
        _mm256_srlv_epi32(load_rows_avx2(tile.low + y), _mm256_set1_epi32(tile.shift));
    const __m256i high = _mm256_sllv_epi32(load_rows_avx2(tile.high + y),
                                           _mm256_set1_epi32(HB_STRIP_WIDTH - tile.shift));
    const __m256i aligned = _mm256_and_si256(load_rows_avx2(tile.aligned + y),
                                             load_rows_avx2(hb_tile_filter(tile) + y));
    return _mm256_and_si256(aligned, _mm256_or_si256(low, high));
}

HB_AVX2 static inline bool tile_hits_avx2(hb_tile_rows tile)
{
    const __m256i upper = _mm256_or_si256(shared_rows_avx2(tile, 0), shared_rows_avx2(tile, 8));
    const __m256i lower = _mm256_or_si256(shared_rows_avx2(tile, 16), shared_rows_avx2(tile, 24));
    const __m256i shared = _mm256_or_si256(upper, lower);
    return !_mm256_testz_si256(shared, shared);
}

// Counts bits by looking up each half byte (Mula, Kurz and Lemire, 2018).
HB_AVX2 static inline int32_t tile_area_avx2(hb_tile_rows tile)
{
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(0x0f);
    __m256i bytes = _mm256_setzero_si256();
    for (int32_t y = 0; y < HB_TILE_ROWS; y += 8) {
        const __m256i shared = shared_rows_avx2(tile, y);
        const __m256i low = _mm256_and_si256(shared, nibble);
        const __m256i high = _mm256_and_si256(_mm256_srli_epi32(shared, 4), nibble);
        bytes = _mm256_add_epi8(bytes, _mm256_shuffle_epi8(counts, low));
        bytes = _mm256_add_epi8(bytes, _mm256_shuffle_epi8(counts, high));
    }
    const __m256i four = _mm256_sad_epu8(bytes, _mm256_setzero_si256());
    const __m128i two =
        _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    return _mm_cvtsi128_si32(two) + _mm_extract_epi32(two, 2);
}

HB_AVX2 HB_NO_INLINE static bool any_tile_hits_avx2(const hb_mask *shifted, const hb_mask *aligned,
                                                    int64_t x, int64_t y)
{
    return hb_any_tile_hits(hb_window_at(shifted, aligned, x, y), tile_hits_avx2);
}

HB_AVX2 static bool mask_overlap_avx2(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return hb_one_tile_or(a, b, dx, dy, tile_hits_avx2, any_tile_hits_avx2);
}

HB_AVX2 static int64_t mask_overlap_area_avx2(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return hb_sum_tile_areas(a, b, dx, dy, tile_area_avx2);
}

const hb_mask_kernels hb_mask_kernels_avx2 = {mask_overlap_avx2, mask_overlap_area_avx2};
#endif
