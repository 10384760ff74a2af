// Making shapes. Each is checked and rounded to the grid here, so its fields show what collides.
#include "base/error.h"
#include "geometry/form.h"

static hb_shape snapped_shape(hb_shape_type type, const hb_vec2 *points, int count, float radius)
{
    const hb_shape invalid = {.type = HB_SHAPE_INVALID};
    if (!hb_within(radius, HB_MAX_EXTENT) || radius < 0)
        return invalid;
    hb_shape shape = {.type = type, .count = count, .radius = hb_pixels_of(hb_units(radius))};
    for (int i = 0; i < count; i++) {
        if (!hb_within(points[i].x, HB_MAX_EXTENT) || !hb_within(points[i].y, HB_MAX_EXTENT))
            return invalid;
        shape.points[i] = hb_unsnap(hb_snap(points[i]));
    }
    return shape;
}

hb_shape hb_point(float x, float y)
{
    return snapped_shape(HB_SHAPE_POINT, &(hb_vec2){x, y}, 1, 0);
}

hb_shape hb_box(float x0, float y0, float x1, float y1)
{
    // Each number is used once, so a NaN is not lost.
    const hb_vec2 corners[] = {{x0 < x1 ? x0 : x1, y0 < y1 ? y0 : y1},
                               {x0 < x1 ? x1 : x0, y0 < y1 ? y1 : y0}};
    return snapped_shape(HB_SHAPE_BOX, corners, 2, 0);
}

hb_shape hb_box_inclusive(int x0, int y0, int x1, int y1)
{
    return hb_box((float)hb_min(x0, x1), (float)hb_min(y0, y1), (float)hb_max(x0, x1) + 1,
                  (float)hb_max(y0, y1) + 1);
}

hb_shape hb_circle(float x, float y, float radius)
{
    return snapped_shape(HB_SHAPE_CIRCLE, &(hb_vec2){x, y}, 1, radius);
}

hb_shape hb_capsule(float x0, float y0, float x1, float y1, float radius)
{
    const hb_vec2 ends[] = {{x0, y0}, {x1, y1}};
    return snapped_shape(HB_SHAPE_CAPSULE, ends, 2, radius);
}

hb_shape hb_pixels(const hb_mask *mask, int x, int y)
{
    hb_shape shape = snapped_shape(HB_SHAPE_MASK, &(hb_vec2){(float)x, (float)y}, 1, 0);
    if (!mask || shape.type == HB_SHAPE_INVALID)
        return (hb_shape){.type = HB_SHAPE_INVALID};
    shape.mask = mask;
    return shape;
}

// Rounding down moves a vertex by under 1.5 grid units against its neighbours.
static bool lies_on_outline(hb_ivec point, const hb_ivec *hull, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (hb_near_segment(point, hull[i], hull[(i + 1) % count], 2))
            return true;
    return false;
}

hb_shape hb_polygon(const hb_vec2 *vertices, int count)
{
    const hb_shape invalid = {.type = HB_SHAPE_INVALID};
    if (!vertices || count < 3 || count > HB_MAX_VERTICES)
        return invalid;
    const hb_shape given = snapped_shape(HB_SHAPE_POLYGON, vertices, count, 0);
    if (given.type == HB_SHAPE_INVALID)
        return invalid;

    hb_ivec hull[HB_MAX_VERTICES];
    for (int i = 0; i < count; i++)
        hull[i] = hb_snap(given.points[i]);
    const int32_t size = hb_convex_hull(hull, count);
    for (int i = 0; i < count; i++)
        if (!lies_on_outline(hb_snap(given.points[i]), hull, size))
            return invalid;

    // A flat polygon repeats its last vertex, so that every polygon has three.
    hb_shape shape = {.type = HB_SHAPE_POLYGON, .count = hb_max(size, 3)};
    for (int i = 0; i < shape.count; i++)
        shape.points[i] = hb_unsnap(hull[hb_min(i, size - 1)]);
    return shape;
}

static hb_shape rebuilt_shape(const hb_shape *shape)
{
    const hb_vec2 first = shape->points[0];
    switch (shape->type) {
    case HB_SHAPE_POINT:
        return hb_point(first.x, first.y);
    case HB_SHAPE_BOX:
        return hb_box(first.x, first.y, shape->points[1].x, shape->points[1].y);
    case HB_SHAPE_CIRCLE:
        return hb_circle(first.x, first.y, shape->radius);
    case HB_SHAPE_CAPSULE:
        return hb_capsule(first.x, first.y, shape->points[1].x, shape->points[1].y, shape->radius);
    case HB_SHAPE_POLYGON:
        return hb_polygon(shape->points, shape->count);
    case HB_SHAPE_MASK:
        if (hb_within(first.x, HB_MAX_EXTENT) && hb_within(first.y, HB_MAX_EXTENT))
            return hb_pixels(shape->mask, hb_floor(first.x), hb_floor(first.y));
        break;
    case HB_SHAPE_INVALID:
        break;
    }
    return (hb_shape){.type = HB_SHAPE_INVALID};
}

hb_status hb_shape_checked(const hb_shape *shape, hb_shape *out, hb_error *error)
{
    if (!shape)
        return hb_fail(error, HB_ERR_ARGUMENT, "a shape is required");
    const hb_shape rebuilt = rebuilt_shape(shape);
    if (rebuilt.type == HB_SHAPE_INVALID)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the shape is invalid: numbers must be within %d px, a radius not negative, "
                       "a mask not NULL, and a polygon convex with 3 to %d vertices",
                       HB_MAX_EXTENT, HB_MAX_VERTICES);
    *out = rebuilt;
    return HB_OK;
}
