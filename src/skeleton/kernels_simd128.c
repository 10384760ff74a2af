#include "skeleton/kernels.h"

#include "kernels/simd128.h"

#if HB_SIMD128
static inline hb_f32x4 if_less_simd128(hb_f32x4 a, hb_f32x4 b, hb_f32x4 yes, hb_f32x4 no)
{
    return (hb_f32x4)hb_select_x4(a < b, (hb_i32x4)yes, (hb_i32x4)no);
}

// The instructions for these differ from x86's on NaN and on zeros of two signs.
static inline hb_f32x4 min_simd128(hb_f32x4 a, hb_f32x4 b)
{
    return if_less_simd128(a, b, a, b);
}

static inline hb_f32x4 max_simd128(hb_f32x4 a, hb_f32x4 b)
{
    return if_less_simd128(b, a, a, b);
}

static inline hb_f32x4 splat_simd128(float value)
{
    return (hb_f32x4){value, value, value, value};
}

static inline float least_lane_simd128(hb_f32x4 values)
{
    return hb_real_min(hb_real_min(values[0], values[2]), hb_real_min(values[1], values[3]));
}

#define LANE_COUNT 4
#define LANES_NAME(name) name##_simd128
#define LANES_TARGET
#define lanes hb_f32x4
#define lanes_load(from) ((hb_f32x4)hb_load_x4(from))
#define lanes_store(to, value) hb_store_x4(to, (hb_i32x4)(value))
#define lanes_splat splat_simd128
#define lanes_min min_simd128
#define lanes_max max_simd128
#define lanes_sqrt hb_root_x4
#define lanes_at_most(a, b) ((uint64_t)hb_lane_bits_x4((a) <= (b)))
#define lanes_if_less if_less_simd128
#define lanes_least least_lane_simd128
#include "skeleton/kernels.inc"
#endif
