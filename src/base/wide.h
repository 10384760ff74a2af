// Products of two 64-bit numbers, for compilers with a 128-bit type and for those without.
#ifndef HB_BASE_WIDE_H
#define HB_BASE_WIDE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct hb_wide {
    uint64_t high, low;
} hb_wide;

static inline hb_wide hb_wide_product_portable(uint64_t a, uint64_t b)
{
    const uint64_t a_low = (uint32_t)a, a_high = a >> 32;
    const uint64_t b_low = (uint32_t)b, b_high = b >> 32;
    // Neither sum can carry: (2^32 - 1)^2 + (2^32 - 1) < 2^64.
    const uint64_t first = a_high * b_low + (a_low * b_low >> 32);
    const uint64_t second = a_low * b_high + (uint32_t)first;
    return (hb_wide){a_high * b_high + (first >> 32) + (second >> 32), a * b};
}

static inline hb_wide hb_wide_product(uint64_t a, uint64_t b)
{
#if defined(__SIZEOF_INT128__) && !defined(__wasm__) && !defined(HB_NO_INT128)
    const __uint128_t product = (__uint128_t)a * b;
    return (hb_wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    return hb_wide_product_portable(a, b);
#endif
}

static inline bool hb_wide_less(hb_wide a, hb_wide b)
{
    return a.high < b.high || (a.high == b.high && a.low < b.low);
}

#endif
