// Floating point only guesses here. Each guess is then corrected in whole numbers, so no answer
// depends on how a machine rounds.
#include "geometry/root.h"

#include "base/compiler.h"

// The core has no libm. Elsewhere, Newton's method from a power of two within a factor of two.
static double guess_root(hb_wide square)
{
    const double value = (double)(int64_t)(square.high << 11 | square.low >> 53) * 0x1p53 +
                         (double)(int64_t)(square.low << 11 >> 11);
#if defined(__SSE2__)
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set1_pd(value)));
#else
    const int bits =
        square.high ? 64 + hb_highest_bit(square.high) : hb_highest_bit(square.low | 1);
    double root = (double)(INT64_C(1) << (bits + 1) / 2);
    for (int step = 0; step < 5; step++)
        root = (root + value / root) / 2;
    return root;
#endif
}

HB_FORCE_INLINE uint64_t root_up(hb_wide square)
{
    uint64_t root = (uint64_t)(int64_t)guess_root(square);
    root += hb_wide_below(hb_wide_product(root, root), square);
    while (HB_UNLIKELY(hb_wide_below(hb_wide_product(root, root), square)))
        root++;
    while (HB_UNLIKELY(root && !hb_wide_below(hb_wide_product(root - 1, root - 1), square)))
        root--;
    return root;
}

uint64_t hb_root_up(hb_wide square)
{
    return root_up(square);
}

hb_ivec hb_unit_of(int64_t x, int64_t y)
{
    if (!x | !y)
        return (hb_ivec){((x > 0) - (x < 0)) * HB_UNIT, ((y > 0) - (!x & (y <= 0))) * HB_UNIT};
    // Bring the longer side to 31 bits.
    uint64_t across = (uint64_t)hb_abs64(x), down = (uint64_t)hb_abs64(y);
    const int spare = 62 - hb_highest_bit(across | down);
    across = across << spare >> 32;
    down = down << spare >> 32;
    const uint64_t root = root_up((hb_wide){0, across * across + down * down});
    const uint64_t length = root ? root : 1;
    const int32_t unit_x = (int32_t)((across << HB_UNIT_SHIFT) / length);
    const int32_t unit_y = (int32_t)((down << HB_UNIT_SHIFT) / length);
    return (hb_ivec){x < 0 ? -unit_x : unit_x, y < 0 ? -unit_y : unit_y};
}
