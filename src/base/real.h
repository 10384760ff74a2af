// Floats without libm.
#ifndef HB_BASE_REAL_H
#define HB_BASE_REAL_H

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

static inline uint32_t hb_bits_of_real(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float hb_real_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Newton's method in doubles comes close enough that rounding to a float gives what hardware does.
static inline float hb_real_sqrt_portable(float value)
{
    if (!(value > 0) || value > 0x1.fffffep127F)
        return value;
    const double square = value;
    double root;
    uint64_t bits;
    memcpy(&bits, &square, sizeof bits);
    bits = (bits >> 1) + (UINT64_C(1023) << 51); // Halving the exponent is right to within 7%.
    memcpy(&root, &bits, sizeof root);
    for (int i = 0; i < 5; i++)
        root = (root + square / root) / 2;
    return (float)root;
}

// `value` is not negative. sqrtf would need libm.
static inline float hb_real_sqrt(float value)
{
#if defined(__wasm__)
    return __builtin_sqrtf(value);
#elif defined(__SSE2__) || defined(_M_X64)
    return _mm_cvtss_f32(_mm_sqrt_ss(_mm_set1_ps(value)));
#elif defined(__aarch64__) && defined(__GNUC__)
    __asm__("fsqrt %s0, %s0" : "+w"(value));
    return value;
#else
    return hb_real_sqrt_portable(value);
#endif
}

// These two give `b` on a tie or NaN, as x86's vector instructions do.
static inline float hb_real_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float hb_real_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float hb_real_abs(float value)
{
    return hb_real_of_bits(hb_bits_of_real(value) & 0x7fffffffU);
}

// To within `limit` of zero.
static inline float hb_real_clamp(float value, float limit)
{
    return hb_real_min(hb_real_max(value, -limit), limit);
}

#endif
