#include "base/sine.h"

#include "base/compiler.h"
#include "base/wide.h"

enum { QUARTER_TURN = HB_FULL_TURN / 4 };

// The size of an angle, in steps, less enough whole turns to leave it below 2^50.
static inline uint64_t angle_steps(float degrees)
{
    float size = degrees > -degrees ? degrees : -degrees;
    // Floats this large are even whole numbers, so halving them is exact.
    int doublings = 0;
    for (; size >= 0x1p30F; doublings++)
        size /= 2;
    uint64_t steps = (uint64_t)(int64_t)(size * HB_DEGREE);
    for (; doublings > 0; doublings--)
        steps = steps * 2 % HB_FULL_TURN;
    return steps;
}

// Both numbers and the result have 62 fraction bits.
static uint64_t fraction_product(uint64_t a, uint64_t b)
{
    const hb_wide product = hb_wide_product(a, b);
    return product.high << 2 | product.low >> 62;
}

#define RADIANS_PER_STEP UINT64_C(76760392275) // pi / 180 * 2^42

// Taylor's series, for up to a quarter turn. Its first dropped term is under 2^-43.
HB_NO_INLINE static int32_t exact_quarter_sine(int32_t steps)
{
    const uint64_t one = UINT64_C(1) << 62;
    const uint64_t x = (uint64_t)steps * RADIANS_PER_STEP;
    const uint64_t square = fraction_product(x, x);
    uint64_t sum = one;
    for (uint64_t n = 16; n >= 2; n -= 2)
        sum = one - fraction_product(square, sum) / (n * (n + 1));
    const int drop = 62 - HB_SINE_SHIFT;
    return (int32_t)((fraction_product(x, sum) + (UINT64_C(1) << (drop - 1))) >> drop);
}

// The same series in doubles is several times as quick, and good to 2^-47 however a machine rounds.
// The result has 46 fraction bits.
static inline double rough_quarter_sine(double steps)
{
    // The powers of the step are folded into the terms, which shortens the wait for the answer.
    const double k = (double)RADIANS_PER_STEP * 0x1p-62, k2 = k * k, k4 = k2 * k2, k8 = k4 * k4;
    const double x2 = steps * steps, x4 = x2 * x2, x8 = x4 * x4, x = steps * (k * 0x1p46);
    const double low = (1 - x2 * (k2 / 6)) + x4 * (k4 / 120 - x2 * (k4 * k2 / 5040));
    const double high = (k8 / 362880 - x2 * (k8 * k2 / 39916800)) +
                        x4 * (k8 * k4 / 6227020800 - x2 * (k8 * k4 * k2 / 1307674368000));
    return x * low + x * x8 * (high + x8 * (k8 * k8 / 355687428096000));
}

// That settles the answer, unless it is almost exactly between two.
static inline int32_t rounded_sine(double rough, int32_t steps)
{
    enum { SPARE_BITS = 16, SPARE_MASK = (1 << SPARE_BITS) - 1 };
    const int64_t fine = (int64_t)rough + (1 << (SPARE_BITS - 1));
    if (HB_UNLIKELY(((fine + 4) & SPARE_MASK) < 8))
        return exact_quarter_sine(steps);
    return (int32_t)(fine >> SPARE_BITS);
}

HB_FORCE_INLINE hb_rotation rotation_by(uint64_t steps, bool backward)
{
    const int32_t rest = (int32_t)(steps % QUARTER_TURN);
    int32_t sine = 0, cosine = 1 << HB_SINE_SHIFT;
    if (rest) {
        const int32_t angles[] = {rest, QUARTER_TURN - rest};
        double rough[] = {angles[0], angles[1]};
        HB_ONE_VECTOR
        for (int i = 0; i < 2; i++)
            rough[i] = rough_quarter_sine(rough[i]);
        sine = rounded_sine(rough[0], angles[0]);
        cosine = rounded_sine(rough[1], angles[1]);
    }
    // Each actor is in a quarter of its own, so branches here would be mispredicted.
    const int32_t quarter = (int32_t)(steps / QUARTER_TURN % 4);
    const int32_t swap = (sine ^ cosine) & -(quarter & 1);
    const int32_t left = -((quarter + 1) >> 1 & 1), up = -((quarter >> 1) ^ backward);
    return (hb_rotation){((cosine ^ swap) ^ left) - left, ((sine ^ swap) ^ up) - up};
}

hb_rotation hb_rotation_of(float degrees)
{
    return rotation_by(angle_steps(degrees), degrees < 0);
}

int32_t hb_angle_of(float degrees)
{
    const int32_t size = (int32_t)(angle_steps(degrees) % HB_FULL_TURN);
    return degrees < 0 ? -size : size;
}

hb_rotation hb_rotation_at(int64_t angle)
{
    return rotation_by(angle < 0 ? 0 - (uint64_t)angle : (uint64_t)angle, angle < 0);
}

int32_t hb_shorter_turn(float from_degrees, float to_degrees)
{
    const int32_t turn = (hb_angle_of(to_degrees) - hb_angle_of(from_degrees)) % HB_FULL_TURN;
    return turn > HB_FULL_TURN / 2     ? turn - HB_FULL_TURN
           : turn <= -HB_FULL_TURN / 2 ? turn + HB_FULL_TURN
                                       : turn;
}
