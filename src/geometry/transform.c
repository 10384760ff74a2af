// Our own sine and cosine, in integers: libm's differ in the last bit from one machine to the next.
#include "geometry/transform.h"

#include "base/error.h"
#include "base/wide.h"

#include <float.h>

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

static void set_angle(hb_transform *transform, float degrees)
{
    const int32_t steps = angle_steps(degrees), rest = steps % QUARTER_TURN;
    int32_t sine = rest ? quarter_sine(rest) : 0;
    int32_t cosine = rest ? quarter_sine(QUARTER_TURN - rest) : 1 << HB_SINE_SHIFT;
    for (int32_t turns = steps / QUARTER_TURN; turns > 0; turns--) {
        const int32_t before = sine;
        sine = cosine;
        cosine = -before;
    }
    transform->sine = degrees < 0 ? -sine : sine;
    transform->cosine = cosine;
}

hb_status hb_transform_from_pose(hb_pose pose, hb_transform *out, hb_error *error)
{
    const float scale = pose.scale == 0 ? 1 : pose.scale;
    if (!(pose.angle >= -FLT_MAX && pose.angle <= FLT_MAX))
        return hb_fail(error, HB_ERR_ARGUMENT, "the angle is %g; it must be finite",
                       (double)pose.angle);
    if (!(scale > 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "the scale is %g; it must be above zero",
                       (double)scale);
    if (scale < 1.0F / HB_MAX_EXTENT || scale > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "the scale is %g; it must be from 1/%d to %d",
                       (double)scale, HB_MAX_EXTENT, HB_MAX_EXTENT);
    *out = (hb_transform){.scale = (int64_t)(scale * (1 << HB_SCALE_SHIFT)),
                          .flip_x = pose.flip_x,
                          .flip_y = pose.flip_y};
    set_angle(out, pose.angle);
    return HB_OK;
}

// Halves round away from zero, so that a flipped shape is the exact mirror of an unflipped one.
static int64_t round_off_bits(int64_t value, int bits)
{
    const int64_t size = (hb_abs64(value) + (INT64_C(1) << (bits - 1))) >> bits;
    return value < 0 ? -size : size;
}

bool hb_transform_point(const hb_transform *transform, hb_ivec point, hb_ivec *out)
{
    // Scaling gives <= 2^23 * 2^38. Spare bits then carry into the turn: 2 * 2^31 * 2^30 = 2^62.
    const int spare = 7;
    const int64_t x = round_off_bits((transform->flip_x ? -point.x : point.x) * transform->scale,
                                     HB_SCALE_SHIFT - spare);
    const int64_t y = round_off_bits((transform->flip_y ? -point.y : point.y) * transform->scale,
                                     HB_SCALE_SHIFT - spare);
    if (hb_max64(hb_abs64(x), hb_abs64(y)) > INT64_C(1) << 31)
        return false;
    out->x =
        (int32_t)round_off_bits(x * transform->cosine - y * transform->sine, HB_SINE_SHIFT + spare);
    out->y =
        (int32_t)round_off_bits(x * transform->sine + y * transform->cosine, HB_SINE_SHIFT + spare);
    return true;
}
