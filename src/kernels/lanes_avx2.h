// Eight lanes, for AVX2.
#ifndef HB_KERNELS_LANES_AVX2_H
#define HB_KERNELS_LANES_AVX2_H

#define LANES_SET avx2
#define HB_LANE_COUNT_avx2 8
#define HB_TARGET_avx2 HB_AVX2
#include "kernels/lanes_vector.inc"

LANES_INLINE lanes_i32 LANES(lanes_blend)(lanes_mask mask, lanes_i32 yes, lanes_i32 no)
{
    return (lanes_i32)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
}

LANES_INLINE lanes_i32 LANES(lanes_min_i32)(lanes_i32 a, lanes_i32 b)
{
    return (lanes_i32)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

LANES_INLINE lanes_i32 LANES(lanes_max_i32)(lanes_i32 a, lanes_i32 b)
{
    return (lanes_i32)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

LANES_INLINE lanes_u32 LANES(lanes_min_u32)(lanes_u32 a, lanes_u32 b)
{
    return (lanes_u32)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

LANES_INLINE lanes_u32 LANES(lanes_max_u32)(lanes_u32 a, lanes_u32 b)
{
    return (lanes_u32)_mm256_max_epu32((__m256i)a, (__m256i)b);
}

LANES_INLINE lanes_f32 LANES(lanes_min_f32)(lanes_f32 a, lanes_f32 b)
{
    return _mm256_min_ps(a, b);
}

LANES_INLINE lanes_f32 LANES(lanes_max_f32)(lanes_f32 a, lanes_f32 b)
{
    return _mm256_max_ps(a, b);
}

LANES_INLINE uint32_t lanes_bits(lanes_i32 value)
{
    return (uint32_t)_mm256_movemask_ps((__m256)value);
}

LANES_INLINE bool lanes_any(lanes_i32 value)
{
    return !_mm256_testz_si256((__m256i)value, (__m256i)value);
}

LANES_INLINE int32_t lanes_sum(lanes_i32 value)
{
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128((__m256i)value),
                                _mm256_extracti128_si256((__m256i)value, 1));
    sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_epi64(sum, 32)));
}

LANES_INLINE float lanes_least(lanes_f32 value)
{
    __m128 least = _mm_min_ps(_mm256_castps256_ps128(value), _mm256_extractf128_ps(value, 1));
    least = _mm_min_ps(least, _mm_movehl_ps(least, least));
    return _mm_cvtss_f32(_mm_min_ss(least, _mm_movehdup_ps(least)));
}

LANES_INLINE lanes_f32 lanes_sqrt(lanes_f32 value)
{
    return _mm256_sqrt_ps(value);
}

// Looks up each half byte (Mula, Kurz and Lemire, 2018).
LANES_INLINE lanes_i32 lanes_count_bits(lanes_u32 value)
{
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i bytes =
        _mm256_add_epi8(_mm256_shuffle_epi8(counts, (__m256i)(value & 0x0f0f0f0f)),
                        _mm256_shuffle_epi8(counts, (__m256i)(value >> 4 & 0x0f0f0f0f)));
    return (lanes_i32)_mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)),
                                        _mm256_set1_epi16(1));
}

LANES_INLINE lanes_u32 lanes_shift_left(lanes_u32 value, lanes_u32 count)
{
    return (lanes_u32)_mm256_sllv_epi32((__m256i)value, (__m256i)count);
}

LANES_INLINE lanes_u32 lanes_shift_right(lanes_u32 value, lanes_u32 count)
{
    return (lanes_u32)_mm256_srlv_epi32((__m256i)value, (__m256i)count);
}

LANES_INLINE lanes_i32 lanes_truncate(lanes_f32 value)
{
    return (lanes_i32)_mm256_cvttps_epi32(value);
}

LANES_INLINE lanes_i32 lanes_floor(lanes_f32 value)
{
    return lanes_truncate(_mm256_floor_ps(value));
}

// Plain loads beat the instruction, if the indices are read back from memory and not picked out.
LANES_INLINE lanes_u32 lanes_gather(const uint32_t *words, lanes_i32 index)
{
    int32_t stored[8];
    lanes_store(stored, index);
    const volatile int32_t *at = stored;
    __m256i pairs[4];
    HB_UNROLL_BY(4)
    for (size_t i = 0; i < 4; i++)
        pairs[i] = _mm256_blend_epi32(_mm256_set1_epi32((int32_t)words[at[2 * i]]),
                                      _mm256_set1_epi32((int32_t)words[at[2 * i + 1]]), 0xaa);
    return (lanes_u32)_mm256_blend_epi32(_mm256_blend_epi32(pairs[0], pairs[1], 0x0c),
                                         _mm256_blend_epi32(pairs[2], pairs[3], 0xc0), 0xf0);
}

LANES_INLINE lanes_u32 lanes_gather_bytes(const uint8_t *bytes, lanes_i32 index)
{
    return (lanes_u32)_mm256_i32gather_epi32((const void *)bytes, (__m256i)index, 1);
}

// Narrowing keeps the signs. It works on each half of a vector apart, which the shuffle undoes.
LANES_INLINE uint32_t LANES(lanes_32_bits)(const lanes_i32 *vectors)
{
    const __m256i bytes =
        _mm256_packs_epi16(_mm256_packs_epi32((__m256i)vectors[0], (__m256i)vectors[1]),
                           _mm256_packs_epi32((__m256i)vectors[2], (__m256i)vectors[3]));
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

LANES_INLINE uint64_t lanes_64_bits(const lanes_i32 *vectors)
{
    return LANES(lanes_32_bits)(vectors) | (uint64_t)LANES(lanes_32_bits)(vectors + 4) << 32;
}

// For each byte, the places of its set bits, a byte each and lowest first.
extern const uint64_t hb_bit_places[256];

LANES_INLINE size_t lanes_store_chosen(uint32_t *to, lanes_u32 value, uint32_t bits)
{
    const __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)hb_bit_places[bits]));
    lanes_store(to, (lanes_u32)_mm256_permutevar8x32_epi32((__m256i)value, order));
    return (size_t)__builtin_popcount(bits);
}

#undef LANES_SET
#endif
