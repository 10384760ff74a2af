// Posing a shape.
#include "base/error.h"
#include "geometry/form.h"
#include "geometry/transform.h"
#include "mask/mask.h"

static const hb_shape past_the_limit = {.type = HB_SHAPE_INVALID};

static bool move_points(const hb_transform *transform, const hb_ivec *from, int32_t count,
                        hb_ivec *to)
{
    for (int32_t i = 0; i < count; i++)
        if (!hb_transform_point(transform, from[i], &to[i]))
            return false;
    return true;
}

// A point is the cell right of and below its coordinates. That cell turns with the pose, so that a
// flipped missile's tip stays on the pixel that it was on.
static hb_shape posed_point(const hb_transform *transform, hb_ivec point)
{
    hb_ivec corner;
    if (!hb_transform_point(transform, point, &corner))
        return past_the_limit;
    const int64_t right = transform->flip_x ? -1 : 1, down = transform->flip_y ? -1 : 1;
    corner.x -= right * transform->cosine - down * transform->sine < 0;
    corner.y -= right * transform->sine + down * transform->cosine < 0;
    return hb_point(hb_pixels_of(corner.x), hb_pixels_of(corner.y));
}

static hb_shape posed_polygon(const hb_transform *transform, const hb_ivec *points, int32_t count)
{
    hb_ivec hull[HB_MAX_VERTICES];
    if (count < 3 || !move_points(transform, points, count, hull))
        return past_the_limit;
    // Rounding can dent a polygon or flatten it.
    const int32_t size = hb_convex_hull(hull, count);
    hb_vec2 vertices[HB_MAX_VERTICES];
    for (int32_t i = 0; i < count; i++)
        vertices[i] = hb_unsnap(hull[hb_min(i, size - 1)]);
    return hb_polygon(vertices, count);
}

static hb_shape posed_box(const hb_transform *transform, const hb_ivec *points)
{
    if (!hb_transform_is_quarter_turn(transform)) {
        const hb_ivec corners[] = {
            points[0], {points[1].x, points[0].y}, points[1], {points[0].x, points[1].y}};
        return posed_polygon(transform, corners, 4);
    }
    hb_ivec moved[2];
    if (!move_points(transform, points, 2, moved))
        return past_the_limit;
    const hb_vec2 a = hb_unsnap(moved[0]), b = hb_unsnap(moved[1]);
    return hb_box(a.x, a.y, b.x, b.y);
}

static hb_shape posed_round(const hb_transform *transform, const hb_shape *shape,
                            const hb_ivec *points)
{
    const hb_transform scale_only = {.scale = transform->scale, .cosine = 1 << HB_SINE_SHIFT};
    hb_ivec moved[2], reach;
    if (!move_points(transform, points, 2, moved) ||
        !hb_transform_point(&scale_only, (hb_ivec){hb_cells(shape->radius), 0}, &reach))
        return past_the_limit;
    const hb_vec2 a = hb_unsnap(moved[0]), b = hb_unsnap(moved[1]);
    const float radius = hb_pixels_of(reach.x);
    return shape->type == HB_SHAPE_CIRCLE ? hb_circle(a.x, a.y, radius)
                                          : hb_capsule(a.x, a.y, b.x, b.y, radius);
}

static hb_shape posed_convex(const hb_transform *transform, const hb_shape *shape)
{
    hb_ivec points[HB_MAX_VERTICES] = {{0}};
    for (int i = 0; i < shape->count; i++)
        points[i] = hb_snap(shape->points[i]);
    switch (shape->type) {
    case HB_SHAPE_POINT:
        return posed_point(transform, points[0]);
    case HB_SHAPE_BOX:
        return posed_box(transform, points);
    case HB_SHAPE_POLYGON:
        return posed_polygon(transform, points, shape->count);
    default:
        return posed_round(transform, shape, points);
    }
}

hb_status hb_transform_shape(const hb_transform *transform, const hb_shape *shape,
                             const hb_allocator *allocator, hb_shape *out, hb_mask **out_mask,
                             hb_error *error)
{
    hb_mask *mask = NULL;
    hb_shape posed;
    if (shape->type == HB_SHAPE_MASK) {
        hb_ivec corner = {hb_floor(shape->points[0].x), hb_floor(shape->points[0].y)};
        const hb_status status =
            hb_transform_mask(transform, shape->mask, &corner, allocator, &mask, error);
        if (status)
            return status;
        posed = hb_pixels(mask, corner.x, corner.y);
    } else {
        posed = posed_convex(transform, shape);
    }
    if (posed.type == HB_SHAPE_INVALID) {
        hb_mask_destroy(mask);
        return hb_fail(error, HB_ERR_LIMIT, "the posed shape reaches past %d px", HB_MAX_EXTENT);
    }
    *out = posed;
    if (out_mask)
        *out_mask = mask;
    return HB_OK;
}

hb_status hb_shape_pose(const hb_shape *shape, hb_pose pose, hb_shape *out, hb_mask **out_mask,
                        hb_error *error)
{
    hb_shape checked;
    hb_transform transform;
    if (out_mask)
        *out_mask = NULL;
    hb_status status = hb_shape_checked(shape, &checked, error);
    if (!status)
        status = hb_transform_from_pose(pose, &transform, error);
    if (status)
        return status;
    if (!out || (checked.mask && !out_mask))
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required, and out_mask for a mask");
    return hb_transform_shape(&transform, &checked, checked.mask ? &checked.mask->allocator : NULL,
                              out, out_mask, error);
}
