// A shape is cut into convex pieces, a mask into single pixels. For each two pieces, every vertex
// of one is taken from every vertex of the other, and the path is held against the hull of those.
#include "reference.h"

#include "base/integer.h"
#include "base/wide.h"

#include <math.h>

typedef struct piece {
    int count;
    int64_t radius;
    spot points[2 * HB_MAX_VERTICES];
} piece;

static spot minus(spot a, spot b)
{
    return (spot){a.x - b.x, a.y - b.y};
}

static int64_t cross(spot a, spot b)
{
    return a.x * b.y - a.y * b.x;
}

static int64_t dot(spot a, spot b)
{
    return a.x * b.x + a.y * b.y;
}

static uint64_t square(spot a)
{
    return (uint64_t)(a.x * a.x) + (uint64_t)(a.y * a.y);
}

static spot to_spot(hb_vec2 at)
{
    return (spot){(int64_t)floor((double)at.x * 256), (int64_t)floor((double)at.y * 256)};
}

static int piece_count(const hb_shape *shape)
{
    return shape->mask ? hb_mask_width(shape->mask) * hb_mask_height(shape->mask) : 1;
}

static bool box_piece(spot low, spot high, piece *out)
{
    out->count = 4;
    out->points[0] = low;
    out->points[1] = (spot){high.x, low.y};
    out->points[2] = high;
    out->points[3] = (spot){low.x, high.y};
    return low.x < high.x && low.y < high.y;
}

// False for a piece with no area.
static bool get_piece(const hb_shape *shape, int index, piece *out)
{
    const spot first = to_spot(shape->points[0]);
    out->radius = (int64_t)(shape->radius * 256);
    if (shape->mask) {
        const int x = index % hb_mask_width(shape->mask), y = index / hb_mask_width(shape->mask);
        const spot low = {first.x + 256 * x, first.y + 256 * y};
        return hb_mask_get(shape->mask, x, y) &&
               box_piece(low, (spot){low.x + 256, low.y + 256}, out);
    }
    if (shape->type == HB_SHAPE_POINT)
        return box_piece(first, (spot){first.x + 1, first.y + 1}, out);
    if (shape->type == HB_SHAPE_BOX)
        return box_piece(first, to_spot(shape->points[1]), out);
    int64_t area = 0;
    for (out->count = 0; out->count < shape->count; out->count++) {
        const spot next = to_spot(shape->points[(out->count + 1) % shape->count]);
        out->points[out->count] = to_spot(shape->points[out->count]);
        area += cross(out->points[out->count], next);
    }
    return area || out->radius;
}

// Gift wrapping, clockwise on screen.
static void wrap_difference(const piece *a, const piece *b, piece *hull)
{
    spot all[HB_MAX_VERTICES * HB_MAX_VERTICES], at = {INT64_MAX, INT64_MAX};
    const int count = a->count * b->count;
    for (int i = 0; i < count; i++) {
        all[i] = minus(b->points[i / a->count], a->points[i % a->count]);
        if (all[i].x < at.x || (all[i].x == at.x && all[i].y < at.y))
            at = all[i];
    }
    hull->count = 0;
    hull->radius = a->radius + b->radius;
    do {
        hull->points[hull->count++] = at;
        spot next = at;
        for (int i = 0; i < count; i++) {
            const int64_t turn = cross(minus(next, at), minus(all[i], at));
            if (turn < 0 || (!turn && square(minus(all[i], at)) > square(minus(next, at))))
                next = all[i];
        }
        at = next;
    } while (square(minus(at, hull->points[0])));
}

static bool nearer_than(spot point, spot start, spot end, int64_t radius)
{
    const spot way = minus(end, start);
    const uint64_t limit = (uint64_t)(radius * radius);
    if (dot(minus(point, start), way) <= 0)
        return square(minus(point, start)) < limit;
    if (dot(minus(point, end), way) >= 0)
        return square(minus(point, end)) < limit;
    const uint64_t across = (uint64_t)hb_abs64(cross(way, minus(point, start)));
    return hb_wide_less(hb_wide_product(across, across), hb_wide_product(limit, square(way)));
}

// The path is a segment: it misses the hull when an edge, or its own line, keeps them apart.
static bool path_meets_hull(const piece *hull, spot from, spot to)
{
    bool parted = false, on_left = !square(minus(to, from)), on_right = on_left;
    for (int i = 0; i < hull->count; i++) {
        const spot start = hull->points[i], end = hull->points[(i + 1) % hull->count];
        if (nearer_than(start, from, to, hull->radius) ||
            nearer_than(from, start, end, hull->radius) ||
            nearer_than(to, start, end, hull->radius))
            return true;
        parted |= cross(minus(end, start), minus(from, start)) <= 0 &&
                  cross(minus(end, start), minus(to, start)) <= 0;
        on_left |= cross(minus(to, from), minus(start, from)) < 0;
        on_right |= cross(minus(to, from), minus(start, from)) > 0;
    }
    return !parted && on_left && on_right;
}

bool reference_sweep(const hb_shape *a, spot from, spot to, const hb_shape *b)
{
    piece of_a, of_b, hull;
    for (int i = 0; i < piece_count(a); i++) {
        if (!get_piece(a, i, &of_a))
            continue;
        for (int j = 0; j < piece_count(b); j++) {
            if (!get_piece(b, j, &of_b))
                continue;
            wrap_difference(&of_a, &of_b, &hull);
            if (path_meets_hull(&hull, from, to))
                return true;
        }
    }
    return false;
}

static double hull_distance(const piece *hull, double x, double y)
{
    double least = INFINITY;
    bool inside = hull->count > 2;
    for (int i = 0; i < hull->count; i++) {
        const spot start = hull->points[i];
        const spot edge = minus(hull->points[(i + 1) % hull->count], start);
        const double u = x - (double)start.x, v = y - (double)start.y;
        const double edge_x = (double)edge.x, edge_y = (double)edge.y;
        const double share = (u * edge_x + v * edge_y) / fmax((double)square(edge), 1);
        const double along = fmin(fmax(share, 0), 1);
        least = fmin(least, hypot(u - along * edge_x, v - along * edge_y));
        inside &= edge_x * v - edge_y * u > 0;
    }
    return (inside ? -least : least) - (double)hull->radius;
}

static double piece_distance(const piece *a, double x, double y, const hb_shape *b)
{
    double least = INFINITY;
    piece of_b, hull;
    for (int j = 0; j < piece_count(b); j++) {
        if (get_piece(b, j, &of_b)) {
            wrap_difference(a, &of_b, &hull);
            least = fmin(least, hull_distance(&hull, x, y));
        }
    }
    return least;
}

double reference_distance(const hb_shape *a, double x, double y, const hb_shape *b)
{
    double least = INFINITY;
    piece of_a;
    for (int i = 0; i < piece_count(a); i++)
        if (get_piece(a, i, &of_a))
            least = fmin(least, piece_distance(&of_a, x, y, b));
    return least;
}

double reference_point_distance(double x, double y, const hb_shape *b)
{
    return piece_distance(&(piece){.count = 1}, x, y, b);
}
