// Four lanes, for Arm's NEON and WebAssembly's SIMD.
#ifndef HB_KERNELS_LANES_SIMD128_H
#define HB_KERNELS_LANES_SIMD128_H

#if defined(__aarch64__)
#include <arm_neon.h>
#else
#include <wasm_simd128.h>
#endif

#define LANES_SET simd128
#define HB_LANE_COUNT_simd128 4
#define HB_TARGET_simd128
#include "kernels/lanes_vector.inc"

LANES_INLINE lanes_i32 LANES(lanes_blend)(lanes_mask mask, lanes_i32 yes, lanes_i32 no)
{
    return (mask & yes) | (~mask & no);
}

// NEON's instructions for floats differ from C on NaN, and on zeros of two signs.
LANES_INLINE lanes_f32 LANES(lanes_min_f32)(lanes_f32 a, lanes_f32 b)
{
    return lanes_select(a < b, a, b);
}

LANES_INLINE lanes_f32 LANES(lanes_max_f32)(lanes_f32 a, lanes_f32 b)
{
    return lanes_select(a > b, a, b);
}

LANES_INLINE int32_t lanes_sum(lanes_i32 value)
{
    return value[0] + value[1] + value[2] + value[3];
}

LANES_INLINE float lanes_least(lanes_f32 value)
{
    return hb_real_min(hb_real_min(value[0], value[2]), hb_real_min(value[1], value[3]));
}

LANES_INLINE lanes_u32 lanes_shift_left(lanes_u32 value, lanes_u32 count)
{
#if defined(__aarch64__)
    return value << (count & 31) & (lanes_u32)(count < 32);
#else
    // WebAssembly has no such shift. Each byte of 1 << count is looked up, and is zero past these.
    const v128_t powers = wasm_i64x2_const(INT64_MIN | 0x40201008040201, 0);
    const lanes_u32 each_byte =
        (lanes_u32)wasm_u32x4_min((v128_t)count, wasm_i32x4_splat(32)) * 0x01010101;
    const v128_t bit = wasm_i8x16_sub((v128_t)each_byte, wasm_i32x4_splat(0x18100800));
    return value * (lanes_u32)wasm_i8x16_swizzle(powers, bit);
#endif
}

LANES_INLINE lanes_u32 lanes_shift_right(lanes_u32 value, lanes_u32 count)
{
    return value >> (count & 31) & (lanes_u32)(count < 32);
}

LANES_INLINE lanes_u32 lanes_gather(const uint32_t *words, lanes_i32 index)
{
    return (lanes_u32){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}

LANES_INLINE lanes_u32 lanes_gather_bytes(const uint8_t *bytes, lanes_i32 index)
{
    return (lanes_u32){
        lanes_gather_bytes_scalar(bytes, index[0]), lanes_gather_bytes_scalar(bytes, index[1]),
        lanes_gather_bytes_scalar(bytes, index[2]), lanes_gather_bytes_scalar(bytes, index[3])};
}

#if defined(__aarch64__)
LANES_INLINE lanes_i32 LANES(lanes_min_i32)(lanes_i32 a, lanes_i32 b)
{
    return (lanes_i32)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

LANES_INLINE lanes_i32 LANES(lanes_max_i32)(lanes_i32 a, lanes_i32 b)
{
    return (lanes_i32)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

LANES_INLINE lanes_u32 LANES(lanes_min_u32)(lanes_u32 a, lanes_u32 b)
{
    return (lanes_u32)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

LANES_INLINE lanes_u32 LANES(lanes_max_u32)(lanes_u32 a, lanes_u32 b)
{
    return (lanes_u32)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

LANES_INLINE uint32_t lanes_bits(lanes_i32 value)
{
    return vaddvq_u32((uint32x4_t)((value < 0) & (lanes_i32){1, 2, 4, 8}));
}

LANES_INLINE bool lanes_any(lanes_i32 value)
{
    return vmaxvq_u32((uint32x4_t)value) != 0;
}

LANES_INLINE lanes_f32 lanes_sqrt(lanes_f32 value)
{
    return (lanes_f32)vsqrtq_f32((float32x4_t)value);
}

LANES_INLINE lanes_i32 lanes_count_bits(lanes_u32 value)
{
    return (lanes_i32)vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)value)));
}

LANES_INLINE lanes_i32 lanes_truncate(lanes_f32 value)
{
    return (lanes_i32)vcvtq_s32_f32((float32x4_t)value);
}

LANES_INLINE lanes_i32 lanes_floor(lanes_f32 value)
{
    return (lanes_i32)vcvtmq_s32_f32((float32x4_t)value);
}
#else
LANES_INLINE lanes_i32 LANES(lanes_min_i32)(lanes_i32 a, lanes_i32 b)
{
    return (lanes_i32)wasm_i32x4_min((v128_t)a, (v128_t)b);
}

LANES_INLINE lanes_i32 LANES(lanes_max_i32)(lanes_i32 a, lanes_i32 b)
{
    return (lanes_i32)wasm_i32x4_max((v128_t)a, (v128_t)b);
}

LANES_INLINE lanes_u32 LANES(lanes_min_u32)(lanes_u32 a, lanes_u32 b)
{
    return (lanes_u32)wasm_u32x4_min((v128_t)a, (v128_t)b);
}

LANES_INLINE lanes_u32 LANES(lanes_max_u32)(lanes_u32 a, lanes_u32 b)
{
    return (lanes_u32)wasm_u32x4_max((v128_t)a, (v128_t)b);
}

LANES_INLINE uint32_t lanes_bits(lanes_i32 value)
{
    return (uint32_t)wasm_i32x4_bitmask(value);
}

// lanes_bits of four vectors. Leaving the vector unit is slow, and narrowing keeps the signs.
LANES_INLINE uint32_t LANES(lanes_16_bits)(const lanes_i32 *vectors)
{
    const v128_t low = wasm_i16x8_narrow_i32x4(vectors[0], vectors[1]);
    const v128_t high = wasm_i16x8_narrow_i32x4(vectors[2], vectors[3]);
    return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(low, high));
}

LANES_INLINE bool lanes_any(lanes_i32 value)
{
    return wasm_v128_any_true(value);
}

LANES_INLINE lanes_f32 lanes_sqrt(lanes_f32 value)
{
    return (lanes_f32)wasm_f32x4_sqrt((v128_t)value);
}

LANES_INLINE lanes_i32 lanes_count_bits(lanes_u32 value)
{
    return wasm_u32x4_extadd_pairwise_u16x8(
        wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt((v128_t)value)));
}

LANES_INLINE lanes_i32 lanes_truncate(lanes_f32 value)
{
    return wasm_i32x4_trunc_sat_f32x4((v128_t)value);
}

LANES_INLINE lanes_i32 lanes_floor(lanes_f32 value)
{
    return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_floor((v128_t)value));
}
#endif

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
    // For each set of lanes, the numbers of their bytes.
    enum { A = 0x03020100, B = 0x07060504, C = 0x0b0a0908, D = 0x0f0e0d0c };
    static const lanes_u32 bytes[16] = {
        {0}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
        {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
#if defined(__aarch64__)
    lanes_store(to, (lanes_u32)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)bytes[bits]));
#else
    lanes_store(to, (lanes_u32)wasm_i8x16_swizzle((v128_t)value, (v128_t)bytes[bits]));
#endif
    return (size_t)hb_count_bits(bits);
}

#undef LANES_SET
#endif
