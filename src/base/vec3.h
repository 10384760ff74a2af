// Float arithmetic that gives the same bits everywhere: each +, -, *, / and square root is rounded
// once, in the order written.
#ifndef HB_BASE_VEC3_H
#define HB_BASE_VEC3_H

// Our build forbids fused multiply-adds with a flag. These do it for builds that have no flags.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include "base/real.h"

#include <hitbox/skeleton.h>

static inline hb_vec3 hb_vec3_add(hb_vec3 a, hb_vec3 b)
{
    return (hb_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline hb_vec3 hb_vec3_sub(hb_vec3 a, hb_vec3 b)
{
    return (hb_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline hb_vec3 hb_vec3_scale(hb_vec3 v, float factor)
{
    return (hb_vec3){v.x * factor, v.y * factor, v.z * factor};
}

// from + step * count
static inline hb_vec3 hb_vec3_step(hb_vec3 from, hb_vec3 step, float count)
{
    return hb_vec3_add(from, hb_vec3_scale(step, count));
}

static inline hb_vec3 hb_vec3_mix(hb_vec3 from, hb_vec3 to, float share)
{
    return hb_vec3_step(from, hb_vec3_sub(to, from), share);
}

static inline float hb_vec3_dot(hb_vec3 a, hb_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline hb_vec3 hb_vec3_cross(hb_vec3 a, hb_vec3 b)
{
    return (hb_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float hb_vec3_length(hb_vec3 v)
{
    return hb_real_sqrt(hb_vec3_dot(v, v));
}

// `fallback` is for a vector too short to have a direction.
static inline hb_vec3 hb_vec3_unit(hb_vec3 v, hb_vec3 fallback)
{
    const float length = hb_vec3_length(v);
    return length > 1e-18F ? hb_vec3_scale(v, 1 / length) : fallback;
}

// False for NaN.
static inline bool hb_vec3_within(hb_vec3 v, float limit)
{
    return hb_real_abs(v.x) <= limit && hb_real_abs(v.y) <= limit && hb_real_abs(v.z) <= limit;
}

// Two unit vectors at right angles to `unit` and to each other.
// Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
static inline void hb_vec3_basis(hb_vec3 unit, hb_vec3 *right, hb_vec3 *up)
{
    const float sign = hb_real_of_bits((hb_bits_of_real(unit.z) & 0x80000000U) | 0x3f800000U);
    const float scale = -1 / (sign + unit.z), skew = unit.x * unit.y * scale;
    *right = (hb_vec3){1 + sign * unit.x * unit.x * scale, sign * skew, -sign * unit.x};
    *up = (hb_vec3){skew, sign + unit.y * unit.y * scale, -unit.y};
}

// No rotation, if `q` is too short to give one.
static inline hb_quat hb_quat_unit(hb_quat q)
{
    const float length = hb_real_sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (length < 1e-18F)
        return (hb_quat){0, 0, 0, 1};
    return (hb_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

// Turns by `b`, then by `a`.
static inline hb_quat hb_quat_product(hb_quat a, hb_quat b)
{
    return (hb_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                     a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

// Where a unit quaternion sends x, y and z.
static inline void hb_quat_axes(hb_quat q, hb_vec3 axes[3])
{
    const float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    const float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    const float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    axes[0] = (hb_vec3){1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)};
    axes[1] = (hb_vec3){2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)};
    axes[2] = (hb_vec3){2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)};
}

#endif
