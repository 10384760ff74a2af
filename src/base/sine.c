#include "base/sine.h"

#include "base/wide.h"

enum {
    DEGREE = 1 << 20, // Steps to a degree.
    QUARTER_TURN = 90 * DEGREE,
};

// The size of an angle, in steps, less any whole turns.
static int32_t angle_steps(float degrees)
{
    float size = degrees < 0 ? -degrees : degrees;
    // Floats this large are even whole numbers, so halving them is exact.
    int doublings = 0;
    for (; size >= 0x1p30F; doublings++)
        size /= 2;
    int64_t steps = (int64_t)(size * DEGREE) % (4 * (int64_t)QUARTER_TURN);
    for (; doublings > 0; doublings--)
        steps = steps * 2 % (4 * (int64_t)QUARTER_TURN);
    return (int32_t)steps;
}

// Both numbers and the result have 62 fraction bits.
static uint64_t fraction_product(uint64_t a, uint64_t b)
{
    const hb_wide product = hb_wide_product(a, b);
    return product.high << 2 | product.low >> 62;
}

// Taylor's series, for up to a quarter turn. Its first dropped term is under 2^-43.
static int32_t quarter_sine(int32_t steps)
{
    const uint64_t one = UINT64_C(1) << 62;
    const uint64_t radians_per_step = UINT64_C(76760392275); // pi / 180 * 2^42
    const uint64_t x = (uint64_t)steps * radians_per_step;
    const uint64_t square = fraction_product(x, x);
    uint64_t sum = one;
    for (uint64_t n = 16; n >= 2; n -= 2)
        sum = one - fraction_product(square, sum) / (n * (n + 1));
    const int drop = 62 - HB_SINE_SHIFT;
    return (int32_t)((fraction_product(x, sum) + (UINT64_C(1) << (drop - 1))) >> drop);
}

hb_rotation hb_rotation_of(float degrees)
{
    const int32_t steps = angle_steps(degrees), rest = steps % QUARTER_TURN;
    int32_t sine = rest ? quarter_sine(rest) : 0;
    int32_t cosine = rest ? quarter_sine(QUARTER_TURN - rest) : 1 << HB_SINE_SHIFT;
    for (int32_t turns = steps / QUARTER_TURN; turns > 0; turns--) {
        const int32_t before = sine;
        sine = cosine;
        cosine = -before;
    }
    return (hb_rotation){cosine, degrees < 0 ? -sine : sine};
}
