// A slow, plain account of sweeps that shares no geometry with the library. Numbers are in cells.
#ifndef TEST_SWEEP_REFERENCE_H
#define TEST_SWEEP_REFERENCE_H

#include <hitbox/shape.h>

typedef struct spot {
    int64_t x, y;
} spot;

// Whether a, with its origin going from `from` to `to`, ever shares area with b, whose origin is at
// zero. Exact.
bool reference_sweep(const hb_shape *a, spot from, spot to, const hb_shape *b);

// How far a, with its origin at (x, y), is from b. Below zero when they overlap, and then, for two
// convex shapes, the length of the shortest push.
double reference_distance(const hb_shape *a, double x, double y, const hb_shape *b);

// The same from b to a point of no size.
double reference_point_distance(double x, double y, const hb_shape *b);

#endif
