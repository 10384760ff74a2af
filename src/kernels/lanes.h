// Lanes: the one way to write a vector loop. A kernel is written once, in a file NAME.inc, and
// compiled for each instruction set. The scalar set has one lane, so it is the same code's twin.
//
//     // NAME.h: the family's table. Callers say HB_KERNELS(hb_sum_kernels)->sum(values, count).
//     typedef struct hb_sum_kernels {
//         int32_t (*sum)(const int32_t *values, size_t count);
//     } hb_sum_kernels;
//     HB_DECLARE_KERNELS(hb_sum_kernels);
//
//     // NAME.inc: includes nothing, and wraps each name that it defines in LANES().
//     LANES_KERNEL int32_t LANES(sum)(const int32_t *values, size_t count)
//     {
//         lanes_i32 sums = lanes_splat(0);
//         for (size_t i = 0; i < count; i += LANE_COUNT)
//             sums += lanes_load(values + i);
//         return lanes_sum(sums);
//     }
//     static const hb_sum_kernels LANES(hb_sum_kernels) = {LANES(sum)};
//
//     // NAME.c: includes NAME.h, defines HB_KERNEL_FILE as "kernels/NAME.inc", includes
//     // kernels/each_set.inc, and ends with:
//     HB_DEFINE_KERNELS(hb_sum_kernels);
//
// A loop that is measurably faster by hand goes in the same file, under `#if LANE_COUNT == 8`.
#ifndef HB_KERNELS_LANES_H
#define HB_KERNELS_LANES_H

#include "base/integer.h"
#include "base/real.h"
#include "kernels/isa.h"

#include <stdbool.h>
#include <string.h>

// Every name here stands for the one of the set in LANES_SET: scalar, avx2, avx512 or simd128.
#define LANES(name) LANES_JOIN(name, LANES_SET)
#define LANES_JOIN(name, set) LANES_PASTE(name, set)
#define LANES_PASTE(name, set) name##_##set

#define LANE_COUNT LANES(HB_LANE_COUNT) // 1, 4, 8 or 16: never above HB_WIDEST_LANES.
#define LANES_KERNEL LANES(HB_TARGET) static
#define LANES_INLINE LANES(HB_TARGET) HB_FORCE_INLINE

// These have C's arithmetic, bit and shift operators, and either operand may be a plain number.
// Casts go between the two integer types. As in C, only lanes_u32 may overflow, and a shift is by
// 0 to 31.
#define lanes_i32 LANES(lanes_i32)
#define lanes_u32 LANES(lanes_u32)
#define lanes_f32 LANES(lanes_f32)

// All ones in the lanes where something holds, and zero in the rest. Join them with &, | and ~.
#define lanes_mask lanes_i32
// The mask of one comparison, as in lanes_where(x < limit).
#define lanes_where(comparison) LANES(lanes_where)(comparison)

// These take any of the three types. No address needs aligning. Of floats that are equal or NaN,
// lanes_min and lanes_max give `b`.
#define lanes_load(from) LANES_FOR_NUMBER(*(from), lanes_load)(from)
#define lanes_store(to, value) LANES_FOR_NUMBER(*(to), lanes_store)(to, value)
#define lanes_splat(number) LANES_FOR_NUMBER(number, lanes_splat)(number)
#define lanes_select(mask, yes, no) LANES_FOR_VECTOR(no, lanes_select)(mask, yes, no)
#define lanes_min(a, b) LANES_FOR_VECTOR(b, lanes_min)(a, b)
#define lanes_max(a, b) LANES_FOR_VECTOR(b, lanes_max)(a, b)

#define lanes_numbers LANES(lanes_numbers) // (): 0, 1, 2 and so on.
#define lanes_bits LANES(lanes_bits)       // (i32): each lane's sign, as a bit. Lane 0 is lowest.
#define lanes_any LANES(lanes_any)         // (i32): whether any lane is not zero.
#define lanes_sum LANES(lanes_sum)         // (i32): the sum of the lanes.
#define lanes_least LANES(lanes_least)     // (f32): the least lane. None is NaN.
#define lanes_sqrt LANES(lanes_sqrt)       // (f32)
#define lanes_count_bits LANES(lanes_count_bits) // (u32): the set bits in each lane, as i32.

// (const i32 *): lanes_bits of 64 lanes, in as many vectors as they take.
#define lanes_64_bits LANES(lanes_64_bits)

// (uint32_t *to, u32 value, uint32_t bits): stores, side by side, the lanes whose bits are set, and
// returns their number. It may write a whole vector.
#define lanes_store_chosen LANES(lanes_store_chosen)

// (u32, u32): shifts each lane by its own count, where 32 or more gives zero.
#define lanes_shift_left LANES(lanes_shift_left)
#define lanes_shift_right LANES(lanes_shift_right)

// Wraps a plain count by which a loop shifts all lanes, as in `x >> lanes_by(shift)`. For
// WebAssembly, Clang would make a vector of it before the loop, and then shift lane by lane.
HB_FORCE_INLINE int32_t lanes_by(int32_t count)
{
#if defined(__wasm_simd128__)
    __asm__ volatile("" : "+r"(count));
#endif
    return count;
}

// (f32) to i32, rounding down or toward zero. NaN and floats out of range give some number.
#define lanes_floor LANES(lanes_floor)
#define lanes_truncate LANES(lanes_truncate)
#define lanes_to_float LANES(lanes_to_float)           // (i32): the nearest f32.
#define lanes_bits_of_float LANES(lanes_bits_of_float) // (f32): the same bits, as i32.
#define lanes_float_of_bits LANES(lanes_float_of_bits) // (i32): the same bits, as f32.

// (const uint32_t *words, i32 index): words[index], as u32.
#define lanes_gather LANES(lanes_gather)
// (const uint8_t *bytes, i32 index): four bytes from bytes[index] on, lowest first, as u32.
#define lanes_gather_bytes LANES(lanes_gather_bytes)

// clang-format off
#define LANES_FOR_NUMBER(number, name) \
    _Generic((number), int32_t: LANES(name##_i32), uint32_t: LANES(name##_u32), float: LANES(name##_f32))
#define LANES_FOR_VECTOR(vector, name) \
    _Generic((vector), lanes_i32: LANES(name##_i32), lanes_u32: LANES(name##_u32), lanes_f32: LANES(name##_f32))
// clang-format on

#include "kernels/lanes_scalar.h"
#if HB_X86
#include "kernels/x86.h"

#include "kernels/lanes_avx2.h"
#include "kernels/lanes_avx512.h"
#elif HB_SIMD128
#include "kernels/lanes_simd128.h"
#endif

#endif
