// One lane, in plain C. This is what each operation of lanes.h means.
#ifndef HB_KERNELS_LANES_SCALAR_H
#define HB_KERNELS_LANES_SCALAR_H

#define LANES_SET scalar
#define HB_LANE_COUNT_scalar 1
#define HB_TARGET_scalar

typedef int32_t lanes_i32;
typedef uint32_t lanes_u32;
typedef float lanes_f32;

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type.
#define LANES_DEFINE_TYPE(suffix, type)                                                            \
    LANES_INLINE type LANES(lanes_load_##suffix)(const type *from)                                 \
    {                                                                                              \
        return *from;                                                                              \
    }                                                                                              \
    LANES_INLINE void LANES(lanes_store_##suffix)(type * to, type value)                           \
    {                                                                                              \
        *to = value;                                                                               \
    }                                                                                              \
    LANES_INLINE type LANES(lanes_splat_##suffix)(type number)                                     \
    {                                                                                              \
        return number;                                                                             \
    }                                                                                              \
    LANES_INLINE type LANES(lanes_select_##suffix)(lanes_mask mask, type yes, type no)             \
    {                                                                                              \
        return mask ? yes : no;                                                                    \
    }                                                                                              \
    LANES_INLINE type LANES(lanes_min_##suffix)(type a, type b)                                    \
    {                                                                                              \
        return a < b ? a : b;                                                                      \
    }                                                                                              \
    LANES_INLINE type LANES(lanes_max_##suffix)(type a, type b)                                    \
    {                                                                                              \
        return a > b ? a : b;                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
LANES_DEFINE_TYPE(i32, int32_t)
LANES_DEFINE_TYPE(u32, uint32_t)
LANES_DEFINE_TYPE(f32, float)
#undef LANES_DEFINE_TYPE

LANES_INLINE lanes_mask LANES(lanes_where)(bool holds)
{
    return -(int32_t)holds;
}

LANES_INLINE lanes_i32 lanes_numbers(void)
{
    return 0;
}

LANES_INLINE uint32_t lanes_bits(lanes_i32 value)
{
    return (uint32_t)value >> 31;
}

LANES_INLINE bool lanes_any(lanes_i32 value)
{
    return value != 0;
}

LANES_INLINE int32_t lanes_sum(lanes_i32 value)
{
    return value;
}

LANES_INLINE float lanes_least(lanes_f32 value)
{
    return value;
}

LANES_INLINE lanes_f32 lanes_sqrt(lanes_f32 value)
{
    return hb_real_sqrt(value);
}

LANES_INLINE lanes_i32 lanes_count_bits(lanes_u32 value)
{
    return hb_count_bits(value);
}

LANES_INLINE lanes_u32 lanes_shift_left(lanes_u32 value, lanes_u32 count)
{
    return value << count % 32 & (0 - (uint32_t)(count < 32));
}

LANES_INLINE lanes_u32 lanes_shift_right(lanes_u32 value, lanes_u32 count)
{
    return value >> count % 32 & (0 - (uint32_t)(count < 32));
}

LANES_INLINE lanes_i32 lanes_bits_of_float(lanes_f32 value)
{
    return (int32_t)hb_bits_of_real(value);
}

LANES_INLINE lanes_f32 lanes_float_of_bits(lanes_i32 bits)
{
    return hb_real_of_bits((uint32_t)bits);
}

// Zero stands in for a float that C may not convert. There is no branch, so that compilers can
// use whatever vectors the machine has.
LANES_INLINE float LANES(convertible)(float value)
{
    const int32_t bits = lanes_bits_of_float(value);
    return lanes_float_of_bits(bits &
                               lanes_where((bits & INT32_MAX) < lanes_bits_of_float(0x1p31F)));
}

LANES_INLINE lanes_i32 lanes_truncate(lanes_f32 value)
{
    return (int32_t)LANES(convertible)(value);
}

LANES_INLINE lanes_i32 lanes_floor(lanes_f32 value)
{
    const int32_t whole = lanes_truncate(value);
    return whole - ((float)whole > value);
}

LANES_INLINE lanes_f32 lanes_to_float(lanes_i32 value)
{
    return (float)value;
}

LANES_INLINE lanes_u32 lanes_gather(const uint32_t *words, lanes_i32 index)
{
    return words[index];
}

LANES_INLINE lanes_u32 lanes_gather_bytes(const uint8_t *bytes, lanes_i32 index)
{
    const uint8_t *at = bytes + index;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// A table, so that compilers can use vectors that cannot shift each lane by its own count.
static const uint32_t hb_single_bits[32] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31};

LANES_INLINE uint64_t lanes_64_bits(const lanes_i32 *vectors)
{
    uint32_t low = 0, high = 0;
    for (int i = 0; i < 32; i++) {
        low |= (uint32_t)(vectors[i] >> 31) & hb_single_bits[i];
        high |= (uint32_t)(vectors[32 + i] >> 31) & hb_single_bits[i];
    }
    return low | (uint64_t)high << 32;
}

LANES_INLINE size_t lanes_store_chosen(uint32_t *to, lanes_u32 value, uint32_t bits)
{
    *to = value;
    return bits;
}

#undef LANES_SET
#endif
