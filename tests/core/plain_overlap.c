// Two convex shapes share area when zero is strictly inside their Minkowski difference: the hull of
// all differences of their points, grown by both radii. A mask is tried one pixel at a time.
#include "plain_overlap.h"

#include <math.h>

typedef __int128 big;

typedef struct point {
    big x, y;
} point;

typedef struct piece {
    point points[HB_MAX_VERTICES * HB_MAX_VERTICES];
    int count;
    big radius;
} piece;

static int64_t cells(float pixels)
{
    return (int64_t)floor((double)pixels * 256);
}

static big turn(point from, point a, point b)
{
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

static big distance_squared(point a, point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static void set_box(piece *box, big x0, big y0, big x1, big y1)
{
    box->count = 4;
    box->radius = 0;
    for (int i = 0; i < 4; i++)
        box->points[i] = (point){i & 1 ? x1 : x0, i & 2 ? y1 : y0};
}

static void set_convex(piece *made, const hb_shape *shape, int64_t x, int64_t y)
{
    made->count = shape->count;
    made->radius = cells(shape->radius);
    for (int i = 0; i < HB_MAX_VERTICES; i++)
        made->points[i] = (point){x + cells(shape->points[i].x), y + cells(shape->points[i].y)};
    const point first = made->points[0], second = made->points[1];
    if (shape->type == HB_SHAPE_POINT)
        set_box(made, first.x, first.y, first.x + 1, first.y + 1);
    if (shape->type == HB_SHAPE_BOX)
        set_box(made, first.x, first.y, second.x, second.y);
}

static bool has_area(const piece *shape)
{
    bool found = shape->radius > 0;
    for (int i = 1; i < shape->count; i++)
        for (int j = i + 1; j < shape->count; j++)
            found |= turn(shape->points[0], shape->points[i], shape->points[j]) != 0;
    return found;
}

static bool edge_is_near_zero(point from, point to, big radius)
{
    const point zero = {0, 0};
    const big length = distance_squared(from, to), height = turn(zero, from, to);
    const big near_end = distance_squared(zero, from), far_end = distance_squared(zero, to);
    // By the law of cosines, zero is beside the edge when neither end's angle is obtuse.
    const bool beside = near_end + length > far_end && far_end + length > near_end;
    return near_end < radius * radius || (beside && height * height < radius * radius * length);
}

// Wraps the hull edge by edge.
static bool holds_zero(const piece *cloud)
{
    point start = cloud->points[0];
    for (int i = 1; i < cloud->count; i++) {
        const point other = cloud->points[i];
        if (other.x < start.x || (other.x == start.x && other.y < start.y))
            start = other;
    }
    bool inside = true;
    point from = start;
    do {
        point to = from;
        for (int i = 0; i < cloud->count; i++) {
            const point other = cloud->points[i];
            const big side = turn(from, to, other);
            if (side < 0 ||
                (side == 0 && distance_squared(from, other) > distance_squared(from, to)))
                to = other;
        }
        if (edge_is_near_zero(from, to, cloud->radius))
            return true;
        inside &= turn(from, to, (point){0, 0}) > 0;
        from = to;
    } while (distance_squared(from, start) != 0);
    return inside;
}

static bool pieces_overlap(const piece *a, const piece *b)
{
    piece difference;
    difference.count = 0;
    difference.radius = a->radius + b->radius;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            difference.points[difference.count++] =
                (point){a->points[i].x - b->points[j].x, a->points[i].y - b->points[j].y};
    return difference.count > 0 && has_area(a) && has_area(b) && holds_zero(&difference);
}

static int corner_pixel(int64_t position, float offset)
{
    return (int)(floor((double)position / 256) + (double)offset);
}

bool plain_overlap(const hb_shape *a, int64_t ax, int64_t ay, const hb_shape *b, int64_t bx,
                   int64_t by)
{
    if (b->mask && !a->mask)
        return plain_overlap(b, bx, by, a, ax, ay);
    piece first, second;
    set_convex(&first, a, ax, ay);
    set_convex(&second, b, bx, by);
    if (!a->mask)
        return pieces_overlap(&first, &second);

    const int left = corner_pixel(ax, a->points[0].x), top = corner_pixel(ay, a->points[0].y);
    for (int y = top; y < top + hb_mask_height(a->mask); y++) {
        for (int x = left; x < left + hb_mask_width(a->mask); x++) {
            if (!hb_mask_get(a->mask, x - left, y - top))
                continue;
            set_box(&first, (big)x * 256, (big)y * 256, (big)x * 256 + 256, (big)y * 256 + 256);
            if (b->mask ? hb_mask_get(b->mask, x - corner_pixel(bx, b->points[0].x),
                                      y - corner_pixel(by, b->points[0].y))
                        : pieces_overlap(&first, &second))
                return true;
        }
    }
    return false;
}
