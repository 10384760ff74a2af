// The part of each vector set that the compiler's own vector types supply.

typedef int32_t lanes_i32 __attribute__((vector_size(4 * LANE_COUNT)));
typedef uint32_t lanes_u32 __attribute__((vector_size(4 * LANE_COUNT)));
typedef float lanes_f32 __attribute__((vector_size(4 * LANE_COUNT)));

// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `number` are types.
#define LANES_DEFINE_TYPE(suffix, type, number)                                                    \
    typedef type LANES(lanes_unaligned_##suffix) __attribute__((aligned(1), may_alias));           \
    LANES_INLINE type LANES(lanes_load_##suffix)(const number *from)                               \
    {                                                                                              \
        return *(const LANES(lanes_unaligned_##suffix) *)from;                                     \
    }                                                                                              \
    LANES_INLINE void LANES(lanes_store_##suffix)(number * to, type value)                         \
    {                                                                                              \
        *(LANES(lanes_unaligned_##suffix) *)to = value;                                            \
    }                                                                                              \
    LANES_INLINE type LANES(lanes_splat_##suffix)(number value)                                    \
    {                                                                                              \
        return value - (type){0};                                                                  \
    }                                                                                              \
    LANES_INLINE type LANES(lanes_select_##suffix)(lanes_mask mask, type yes, type no)             \
    {                                                                                              \
        return (type)LANES(lanes_blend)(mask, (lanes_i32)yes, (lanes_i32)no);                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

LANES_INLINE lanes_i32 LANES(lanes_blend)(lanes_mask mask, lanes_i32 yes, lanes_i32 no);
LANES_DEFINE_TYPE(i32, lanes_i32, int32_t)
LANES_DEFINE_TYPE(u32, lanes_u32, uint32_t)
LANES_DEFINE_TYPE(f32, lanes_f32, float)
#undef LANES_DEFINE_TYPE

LANES_INLINE lanes_mask LANES(lanes_where)(lanes_i32 comparison)
{
    return comparison;
}

LANES_INLINE lanes_i32 lanes_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return lanes_load(numbers);
}

LANES_INLINE lanes_i32 lanes_bits_of_float(lanes_f32 value)
{
    return (lanes_i32)value;
}

LANES_INLINE lanes_f32 lanes_float_of_bits(lanes_i32 bits)
{
    return (lanes_f32)bits;
}

LANES_INLINE lanes_f32 lanes_to_float(lanes_i32 value)
{
    return __builtin_convertvector(value, lanes_f32);
}
