// Small integer helpers.
#ifndef HB_BASE_INTEGER_H
#define HB_BASE_INTEGER_H

#include <stddef.h>
#include <stdint.h>

_Static_assert((-3 >> 1) == -2 && (INT64_C(-3) >> 1) == -2, "a right shift must round down");

static inline int32_t hb_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t hb_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t hb_clamp(int32_t value, int32_t low, int32_t high)
{
    return hb_min(hb_max(value, low), high);
}

static inline int64_t hb_min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t hb_max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t hb_abs64(int64_t value)
{
    return value < 0 ? -value : value;
}

static inline size_t hb_min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Rounds down, where C's division rounds toward zero. `divisor` is positive.
static inline int64_t hb_floor_divide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int hb_count_bits(uint64_t bits)
{
#if defined(__GNUC__) && (defined(__POPCNT__) || !defined(__x86_64__))
    return __builtin_popcountll(bits);
#else
    // Compilers turn this into one instruction inside kernels that may use it.
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56);
#endif
}

// `bits` is not zero.
static inline int hb_lowest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    return hb_count_bits(~bits & (bits - 1));
#endif
}

// `bits` is not zero.
static inline int hb_highest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return 63 - __builtin_clzll(bits);
#else
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return hb_count_bits(bits) - 1;
#endif
}

// Folds a value into a running hash. Not for secrets.
static inline uint64_t hb_hash_step(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

#endif
