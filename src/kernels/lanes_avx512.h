// Sixteen lanes, for AVX-512.
#ifndef HB_KERNELS_LANES_AVX512_H
#define HB_KERNELS_LANES_AVX512_H

#define LANES_SET avx512
#define HB_LANE_COUNT_avx512 16
#define HB_TARGET_avx512 HB_AVX512
#include "kernels/lanes_vector.inc"

LANES_INLINE lanes_i32 LANES(lanes_blend)(lanes_mask mask, lanes_i32 yes, lanes_i32 no)
{
    return (mask & yes) | (~mask & no);
}

LANES_INLINE lanes_i32 LANES(lanes_min_i32)(lanes_i32 a, lanes_i32 b)
{
    return (lanes_i32)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_i32 LANES(lanes_max_i32)(lanes_i32 a, lanes_i32 b)
{
    return (lanes_i32)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_u32 LANES(lanes_min_u32)(lanes_u32 a, lanes_u32 b)
{
    return (lanes_u32)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_u32 LANES(lanes_max_u32)(lanes_u32 a, lanes_u32 b)
{
    return (lanes_u32)_mm512_max_epu32((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_f32 LANES(lanes_min_f32)(lanes_f32 a, lanes_f32 b)
{
    return _mm512_min_ps(a, b);
}

LANES_INLINE lanes_f32 LANES(lanes_max_f32)(lanes_f32 a, lanes_f32 b)
{
    return _mm512_max_ps(a, b);
}

LANES_INLINE uint32_t lanes_bits(lanes_i32 value)
{
    return _mm512_movepi32_mask((__m512i)value);
}

LANES_INLINE bool lanes_any(lanes_i32 value)
{
    return _mm512_test_epi32_mask((__m512i)value, (__m512i)value) != 0;
}

LANES_INLINE int32_t lanes_sum(lanes_i32 value)
{
    return _mm512_reduce_add_epi32((__m512i)value);
}

LANES_INLINE float lanes_least(lanes_f32 value)
{
    return _mm512_reduce_min_ps(value);
}

LANES_INLINE lanes_f32 lanes_sqrt(lanes_f32 value)
{
    return _mm512_sqrt_ps(value);
}

// As for AVX2: not every AVX-512 CPU has an instruction for it.
LANES_INLINE lanes_i32 lanes_count_bits(lanes_u32 value)
{
    const __m512i counts =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m512i bytes =
        _mm512_add_epi8(_mm512_shuffle_epi8(counts, (__m512i)(value & 0x0f0f0f0f)),
                        _mm512_shuffle_epi8(counts, (__m512i)(value >> 4 & 0x0f0f0f0f)));
    return (lanes_i32)_mm512_madd_epi16(_mm512_maddubs_epi16(bytes, _mm512_set1_epi8(1)),
                                        _mm512_set1_epi16(1));
}

LANES_INLINE lanes_u32 lanes_shift_left(lanes_u32 value, lanes_u32 count)
{
    return (lanes_u32)_mm512_sllv_epi32((__m512i)value, (__m512i)count);
}

LANES_INLINE lanes_u32 lanes_shift_right(lanes_u32 value, lanes_u32 count)
{
    return (lanes_u32)_mm512_srlv_epi32((__m512i)value, (__m512i)count);
}

LANES_INLINE lanes_i32 lanes_truncate(lanes_f32 value)
{
    return (lanes_i32)_mm512_cvttps_epi32(value);
}

// Without optimisation, GCC's own macros for these pass a mask as a signed number.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

LANES_INLINE lanes_i32 lanes_floor(lanes_f32 value)
{
    return (lanes_i32)_mm512_cvt_roundps_epi32(value, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

LANES_INLINE lanes_u32 lanes_gather(const uint32_t *words, lanes_i32 index)
{
    return (lanes_u32)_mm512_i32gather_epi32((__m512i)index, words, 4);
}

LANES_INLINE lanes_u32 lanes_gather_bytes(const uint8_t *bytes, lanes_i32 index)
{
    return (lanes_u32)_mm512_i32gather_epi32((__m512i)index, bytes, 1);
}

#pragma GCC diagnostic pop

LANES_INLINE uint64_t lanes_64_bits(const lanes_i32 *vectors)
{
    uint64_t bits = 0;
    HB_UNROLL_BY(16)
    for (int i = 0; i < 64 / LANE_COUNT; i++)
        bits |= (uint64_t)lanes_bits(vectors[i]) << i * LANE_COUNT;
    return bits;
}

LANES_INLINE size_t lanes_store_chosen(uint32_t *to, lanes_u32 value, uint32_t bits)
{
    lanes_store(to, (lanes_u32)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)value));
    return (size_t)__builtin_popcount(bits);
}

#undef LANES_SET
#endif
