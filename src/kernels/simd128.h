// Four lanes of 32 bits, as Arm's NEON and WebAssembly's SIMD both have. The compiler's vector
// operators do most of the work, so one kernel serves both. A comparison gives -1 or 0 in each
// lane.
#ifndef HB_KERNELS_SIMD128_H
#define HB_KERNELS_SIMD128_H

#include "kernels/isa.h"

#if HB_SIMD128
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__aarch64__)
#include <arm_neon.h>
#else
#include <wasm_simd128.h>
#endif

typedef int32_t hb_i32x4 __attribute__((vector_size(16)));
typedef uint32_t hb_u32x4 __attribute__((vector_size(16)));
typedef float hb_f32x4 __attribute__((vector_size(16)));

static inline hb_i32x4 hb_load_x4(const void *from)
{
    hb_i32x4 lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void hb_store_x4(void *to, hb_i32x4 lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

// `where` is the result of a comparison.
static inline hb_i32x4 hb_select_x4(hb_i32x4 where, hb_i32x4 yes, hb_i32x4 no)
{
    return (where & yes) | (~where & no);
}

#if defined(__aarch64__)
static inline hb_i32x4 hb_min_x4(hb_i32x4 a, hb_i32x4 b)
{
    return (hb_i32x4)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

static inline hb_i32x4 hb_max_x4(hb_i32x4 a, hb_i32x4 b)
{
    return (hb_i32x4)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

static inline hb_u32x4 hb_max_unsigned_x4(hb_u32x4 a, hb_u32x4 b)
{
    return (hb_u32x4)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

static inline bool hb_any_x4(hb_i32x4 lanes)
{
    return vmaxvq_u32((uint32x4_t)lanes) != 0;
}

// One bit from each lane of a comparison, lane 0 lowest.
static inline uint32_t hb_lane_bits_x4(hb_i32x4 lanes)
{
    return vaddvq_u32((uint32x4_t)(lanes & (hb_i32x4){1, 2, 4, 8}));
}

// The same for four comparisons.
static inline uint32_t hb_lane_bits_x16(const hb_i32x4 lanes[4])
{
    const hb_i32x4 bits = {1, 2, 4, 8};
    return vaddvq_u32((uint32x4_t)((lanes[0] & bits) | (lanes[1] & bits << 4) |
                                   (lanes[2] & bits << 8) | (lanes[3] & bits << 12)));
}

// Any float may be given; one out of range gives some number.
static inline hb_i32x4 hb_floor_x4(hb_f32x4 value)
{
    return (hb_i32x4)vcvtmq_s32_f32((float32x4_t)value);
}

// The set bits in each lane.
static inline hb_i32x4 hb_count_bits_x4(hb_i32x4 lanes)
{
    return (hb_i32x4)vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)lanes)));
}

static inline hb_f32x4 hb_root_x4(hb_f32x4 value)
{
    return (hb_f32x4)vsqrtq_f32((float32x4_t)value);
}
#else
static inline hb_i32x4 hb_min_x4(hb_i32x4 a, hb_i32x4 b)
{
    return wasm_i32x4_min(a, b);
}

static inline hb_i32x4 hb_max_x4(hb_i32x4 a, hb_i32x4 b)
{
    return wasm_i32x4_max(a, b);
}

static inline hb_u32x4 hb_max_unsigned_x4(hb_u32x4 a, hb_u32x4 b)
{
    return (hb_u32x4)wasm_u32x4_max((v128_t)a, (v128_t)b);
}

static inline bool hb_any_x4(hb_i32x4 lanes)
{
    return wasm_v128_any_true(lanes);
}

static inline uint32_t hb_lane_bits_x4(hb_i32x4 lanes)
{
    return (uint32_t)wasm_i32x4_bitmask(lanes);
}

static inline uint32_t hb_lane_bits_x16(const hb_i32x4 lanes[4])
{
    return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(
        wasm_i16x8_narrow_i32x4(lanes[0], lanes[1]), wasm_i16x8_narrow_i32x4(lanes[2], lanes[3])));
}

static inline hb_i32x4 hb_floor_x4(hb_f32x4 value)
{
    return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_floor((v128_t)value));
}

static inline hb_i32x4 hb_count_bits_x4(hb_i32x4 lanes)
{
    return wasm_u32x4_extadd_pairwise_u16x8(
        wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt(lanes)));
}

static inline hb_f32x4 hb_root_x4(hb_f32x4 value)
{
    return (hb_f32x4)wasm_f32x4_sqrt((v128_t)value);
}
#endif

#endif
#endif
