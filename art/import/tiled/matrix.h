// Affine transforms. Unlike a pose, Tiled may stretch an object more one way than the other.
#ifndef ART_IMPORT_TILED_MATRIX_H
#define ART_IMPORT_TILED_MATRIX_H

#include "base/sine.h"

#include <math.h>
#include <stdbool.h>

typedef struct tiled_point {
    double x, y;
} tiled_point;

// Where the two unit vectors go, and the origin.
typedef struct tiled_matrix {
    tiled_point across, down, origin;
} tiled_matrix;

typedef struct tiled_bounds {
    tiled_point min, max;
} tiled_bounds;

static inline tiled_matrix tiled_move(double x, double y)
{
    return (tiled_matrix){{1, 0}, {0, 1}, {x, y}};
}

static inline tiled_matrix tiled_stretch(double x, double y)
{
    return (tiled_matrix){{x, 0}, {0, y}, {0, 0}};
}

// With the core's sine and cosine, so that every machine bakes the same bytes.
static inline tiled_matrix tiled_turn(double degrees)
{
    const hb_rotation turn = hb_rotation_of((float)degrees);
    const double cosine = ldexp(turn.cosine, -HB_SINE_SHIFT);
    const double sine = ldexp(turn.sine, -HB_SINE_SHIFT);
    return (tiled_matrix){{cosine, sine}, {-sine, cosine}, {0, 0}};
}

static inline tiled_point tiled_apply(tiled_matrix m, double x, double y)
{
    return (tiled_point){m.across.x * x + m.down.x * y + m.origin.x,
                         m.across.y * x + m.down.y * y + m.origin.y};
}

static inline tiled_matrix tiled_then(tiled_matrix first, tiled_matrix second)
{
    const tiled_matrix linear = {second.across, second.down, {0, 0}};
    return (tiled_matrix){tiled_apply(linear, first.across.x, first.across.y),
                          tiled_apply(linear, first.down.x, first.down.y),
                          tiled_apply(second, first.origin.x, first.origin.y)};
}

// False if the matrix leaves next to no area.
static inline bool tiled_invert(tiled_matrix m, tiled_matrix *out)
{
    const double area = m.across.x * m.down.y - m.across.y * m.down.x;
    if (fabs(area) < 1e-12)
        return false;
    const tiled_matrix linear = {
        {m.down.y / area, -m.across.y / area}, {-m.down.x / area, m.across.x / area}, {0, 0}};
    *out = tiled_then(tiled_move(-m.origin.x, -m.origin.y), linear);
    return true;
}

static inline tiled_bounds tiled_bounds_of(const tiled_point *points, int count)
{
    tiled_bounds box = {points[0], points[0]};
    for (int i = 1; i < count; i++)
        box = (tiled_bounds){{fmin(box.min.x, points[i].x), fmin(box.min.y, points[i].y)},
                             {fmax(box.max.x, points[i].x), fmax(box.max.y, points[i].y)}};
    return box;
}

// Around the rectangle from (0, 0) to (width, height), once it is transformed.
static inline tiled_bounds tiled_rectangle_bounds(tiled_matrix m, double width, double height)
{
    const tiled_point corners[] = {m.origin, tiled_apply(m, width, 0),
                                   tiled_apply(m, width, height), tiled_apply(m, 0, height)};
    return tiled_bounds_of(corners, 4);
}

#endif
