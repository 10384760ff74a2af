#include "geometry/sides.h"

#include "geometry/root.h"

void hb_sides_of(const hb_form *convex, hb_sides *sides)
{
    // The margin covers the rounding of doubles, and that of converting them.
    enum { LEAST_SIDE = 8 * HB_GRID, MARGIN = 2 };
    const hb_ibox bounds = convex->bounds;
    sides->x0 = bounds.x0;
    sides->x1 = bounds.x1;
    sides->left_count = sides->right_count = 0;
    if (hb_min(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0) < LEAST_SIDE)
        return;
    for (int32_t i = 0, previous = convex->count - 1; i < convex->count; previous = i++) {
        const hb_ivec from = convex->points[previous], edge = hb_ivec_sub(convex->points[i], from);
        if (!edge.x || !edge.y)
            continue;
        const double length =
            convex->radius ? (double)hb_root_up((hb_wide){0, (uint64_t)hb_dot(edge, edge)}) : 0;
        const double slope = (double)edge.x / edge.y;
        const double start = from.x - from.y * slope + convex->radius * length / edge.y;
        // Edges run clockwise, so those that go down are on the right.
        if (edge.y > 0)
            sides->right[sides->right_count++] =
                (hb_side_line){start + (slope > 0 ? slope * HB_GRID : 0) + MARGIN, slope};
        else
            sides->left[sides->left_count++] =
                (hb_side_line){start + (slope < 0 ? slope * HB_GRID : 0) - MARGIN, slope};
    }
}

static hb_side_line side_moved_out(hb_side_line line, int32_t by)
{
    return (hb_side_line){line.start + by * (1 + (line.slope < 0 ? -line.slope : line.slope)),
                          line.slope};
}

void hb_sides_grow(const hb_sides *sides, int32_t by, hb_sides *grown)
{
    grown->x0 = sides->x0 - by;
    grown->x1 = sides->x1 + by;
    grown->left_count = sides->left_count;
    grown->right_count = sides->right_count;
    for (int32_t i = 0; i < sides->left_count; i++)
        grown->left[i] = side_moved_out(sides->left[i], -by);
    for (int32_t i = 0; i < sides->right_count; i++)
        grown->right[i] = side_moved_out(sides->right[i], by);
}

void hb_sides_sweep(hb_sides *sides, hb_ivec by)
{
    sides->x0 += hb_min(by.x, 0);
    sides->x1 += hb_max(by.x, 0);
    for (int32_t i = 0; i < sides->left_count; i++) {
        const double shift = by.x - by.y * sides->left[i].slope;
        sides->left[i].start += shift < 0 ? shift : 0;
    }
    for (int32_t i = 0; i < sides->right_count; i++) {
        const double shift = by.x - by.y * sides->right[i].slope;
        sides->right[i].start += shift > 0 ? shift : 0;
    }
}
