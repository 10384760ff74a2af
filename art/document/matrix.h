// Affine transforms. Unlike a pose, an editor may shear a shape.
#ifndef ART_DOCUMENT_MATRIX_H
#define ART_DOCUMENT_MATRIX_H

#include "base/sine.h"

#include <math.h>
#include <stdbool.h>

typedef struct art_point {
    double x, y;
} art_point;

// Where the two unit vectors go, and the origin.
typedef struct art_matrix {
    art_point across, down, origin;
} art_matrix;

typedef struct art_bounds {
    art_point min, max;
} art_bounds;

static inline art_matrix art_matrix_move(double x, double y)
{
    return (art_matrix){{1, 0}, {0, 1}, {x, y}};
}

static inline art_matrix art_matrix_stretch(double x, double y)
{
    return (art_matrix){{x, 0}, {0, y}, {0, 0}};
}

// With the core's sine and cosine, so that every machine bakes the same bytes.
static inline art_matrix art_matrix_turn(double degrees)
{
    const hb_rotation turn = hb_rotation_of((float)degrees);
    const double cosine = ldexp(turn.cosine, -HB_SINE_SHIFT);
    const double sine = ldexp(turn.sine, -HB_SINE_SHIFT);
    return (art_matrix){{cosine, sine}, {-sine, cosine}, {0, 0}};
}

static inline art_point art_matrix_apply(art_matrix m, double x, double y)
{
    return (art_point){m.across.x * x + m.down.x * y + m.origin.x,
                       m.across.y * x + m.down.y * y + m.origin.y};
}

static inline art_matrix art_matrix_then(art_matrix first, art_matrix second)
{
    const art_matrix linear = {second.across, second.down, {0, 0}};
    return (art_matrix){art_matrix_apply(linear, first.across.x, first.across.y),
                        art_matrix_apply(linear, first.down.x, first.down.y),
                        art_matrix_apply(second, first.origin.x, first.origin.y)};
}

// False if the matrix leaves next to no area.
static inline bool art_matrix_invert(art_matrix m, art_matrix *out)
{
    const double area = m.across.x * m.down.y - m.across.y * m.down.x;
    if (fabs(area) < 1e-12)
        return false;
    const art_matrix linear = {
        {m.down.y / area, -m.across.y / area}, {-m.down.x / area, m.across.x / area}, {0, 0}};
    *out = art_matrix_then(art_matrix_move(-m.origin.x, -m.origin.y), linear);
    return true;
}

static inline art_bounds art_bounds_of(const art_point *points, int count)
{
    art_bounds box = {points[0], points[0]};
    for (int i = 1; i < count; i++)
        box = (art_bounds){{fmin(box.min.x, points[i].x), fmin(box.min.y, points[i].y)},
                           {fmax(box.max.x, points[i].x), fmax(box.max.y, points[i].y)}};
    return box;
}

// Around the rectangle from (0, 0) to (width, height), once it is transformed.
static inline art_bounds art_rectangle_bounds(art_matrix m, double width, double height)
{
    const art_point corners[] = {m.origin, art_matrix_apply(m, width, 0),
                                 art_matrix_apply(m, width, height),
                                 art_matrix_apply(m, 0, height)};
    return art_bounds_of(corners, 4);
}

#endif
