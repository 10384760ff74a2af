#include "geometry/pose.h"

#include "base/compiler.h"
#include "base/error.h"
#include "geometry/pose_mask.h"
#include "geometry/root.h"

static const hb_shape past_the_limit = {.type = HB_SHAPE_INVALID};

static bool move_points(const hb_transform *transform, const hb_ivec *from, int32_t count,
                        hb_ivec *to)
{
    for (int32_t i = 0; i < count; i++)
        if (!hb_transform_point(transform, from[i], &to[i]))
            return false;
    return true;
}

// A point is the grid square right of and below its coordinates. That square turns with the pose,
// so that a flipped missile's tip stays on the pixel that it was on.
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

static int32_t posed_radius(const hb_transform *transform, const hb_shape *shape)
{
    const hb_transform scale_only = {.scale_x = transform->scale_x, .cosine = 1 << HB_SINE_SHIFT};
    hb_ivec reach;
    return hb_transform_point(&scale_only, (hb_ivec){hb_units(shape->radius), 0}, &reach)
               ? reach.x
               : INT32_MAX;
}

static hb_shape posed_round(const hb_transform *transform, const hb_shape *shape,
                            const hb_ivec *points)
{
    hb_ivec moved[2];
    if (!move_points(transform, points, 2, moved))
        return past_the_limit;
    const hb_vec2 a = hb_unsnap(moved[0]), b = hb_unsnap(moved[1]);
    const float radius = hb_pixels_of(posed_radius(transform, shape));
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

static inline bool comes_first(hb_ivec a, hb_ivec b)
{
    return (a.x < b.x) | ((a.x == b.x) & (a.y < b.y));
}

// The quick way to pose a polygon, whose vertices nearly always stay in order and convex. False if
// rounding has dented it, or it is too large: posed_polygon then decides.
static bool turn_polygon(const hb_transform *transform, const hb_ivec *points, int32_t count,
                         hb_form *form)
{
    // Twice over, so that the outline can be read from any vertex. One flip reverses its order.
    hb_ivec ring[2 * HB_MAX_VERTICES];
    hb_ibox bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int32_t i = 0; i < count; i++) {
        hb_ivec point;
        if (!hb_transform_point(transform,
                                points[transform->flip_x != transform->flip_y ? count - 1 - i : i],
                                &point))
            return false;
        ring[i] = ring[count + i] = point;
        bounds = hb_ibox_union(bounds, (hb_ibox){point.x, point.y, point.x, point.y});
    }
    int32_t leftmost = 0, low_points = 0;
    bool convex = true;
    for (int32_t i = 0; i < count; i++) {
        const hb_ivec before = ring[i + count - 1], here = ring[i], after = ring[i + 1];
        const bool is_low = comes_first(here, before) & comes_first(here, after);
        convex &= hb_cross(hb_ivec_sub(here, before), hb_ivec_sub(after, here)) > 0;
        low_points += is_low;
        leftmost += is_low * i;
    }
    const int32_t reach = hb_max(hb_max(-bounds.x0, bounds.x1), hb_max(-bounds.y0, bounds.y1));
    if (!convex || low_points != 1 || reach > HB_MAX_EXTENT * HB_GRID)
        return false;
    hb_form_clear(form);
    form->type = HB_FORM_POLYGON;
    form->count = count;
    form->bounds = bounds;
    for (int32_t i = 0; i < count; i++)
        form->points[i] = ring[leftmost + i];
    return true;
}

// The same for a box, whose corners share their products, and which stays convex unless it is tiny.
static inline bool turn_box(const hb_transform *transform, hb_ivec min, hb_ivec max, hb_form *form)
{
    enum { LEAST_SIDE = 8 << HB_SCALED_SHIFT };
    const int64_t limit = (int64_t)HB_MAX_EXTENT * HB_GRID / 2 << HB_SCALED_SHIFT;
    const int64_t left =
        hb_scale_coordinate(transform->flip_x ? -max.x : min.x, transform->scale_x);
    const int64_t right =
        hb_scale_coordinate(transform->flip_x ? -min.x : max.x, transform->scale_x);
    const int64_t top = hb_scale_coordinate(transform->flip_y ? -max.y : min.y, transform->scale_y);
    const int64_t bottom =
        hb_scale_coordinate(transform->flip_y ? -min.y : max.y, transform->scale_y);
    if (hb_min64(right - left, bottom - top) < LEAST_SIDE || hb_min64(left, top) < -limit ||
        hb_max64(right, bottom) > limit)
        return false;
    const hb_ivec corners[] = {
        hb_turn_scaled(transform, left, top), hb_turn_scaled(transform, right, top),
        hb_turn_scaled(transform, right, bottom), hb_turn_scaled(transform, left, bottom)};
    // The leftmost corner, and of two the upper, has the least key.
    int64_t least = INT64_MAX;
    hb_ibox bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        const hb_ivec corner = corners[i];
        least = hb_min64(least, corner.x * (INT64_C(1) << 32) + corner.y * INT64_C(4) + i);
        bounds = hb_ibox_union(bounds, (hb_ibox){corner.x, corner.y, corner.x, corner.y});
    }
    hb_form_clear(form);
    form->type = HB_FORM_POLYGON;
    form->count = 4;
    form->bounds = bounds;
    for (int i = 0; i < 4; i++)
        form->points[(i - least) & 3] = corners[i];
    return true;
}

// A checked shape's numbers are on the grid already, so converting them is exact.
static inline hb_ivec checked_point(hb_vec2 point)
{
    return (hb_ivec){(int32_t)(point.x * HB_GRID), (int32_t)(point.y * HB_GRID)};
}

static bool turn_round(const hb_transform *transform, const hb_shape *shape, hb_form *form)
{
    const int32_t limit = HB_MAX_EXTENT * HB_GRID;
    const hb_ivec ends[] = {checked_point(shape->points[0]),
                            checked_point(shape->points[shape->count - 1])};
    const int32_t radius = posed_radius(transform, shape);
    hb_form_clear(form);
    if (radius > limit || !move_points(transform, ends, 2, form->points))
        return false;
    const hb_ivec a = form->points[0], b = form->points[1];
    const hb_ibox core = {hb_min(a.x, b.x), hb_min(a.y, b.y), hb_max(a.x, b.x), hb_max(a.y, b.y)};
    if (hb_max(hb_max(-core.x0, core.x1), hb_max(-core.y0, core.y1)) > limit)
        return false;
    form->type = radius ? HB_FORM_ROUND : HB_FORM_EMPTY;
    form->count = a.x == b.x && a.y == b.y ? 1 : 2;
    form->radius = radius;
    form->bounds =
        (hb_ibox){core.x0 - radius, core.y0 - radius, core.x1 + radius, core.y1 + radius};
    return true;
}

bool hb_form_from_posed_shape(const hb_shape *shape, const hb_transform *transform, hb_form *form)
{
    if (shape->type == HB_SHAPE_MASK) {
        const hb_ivec corner = {(int32_t)shape->points[0].x, (int32_t)shape->points[0].y};
        if (hb_form_from_posed_mask(transform, shape->mask, corner, form))
            return true;
        hb_form_clear(form);
        return false;
    }
    if (shape->type == HB_SHAPE_BOX && !hb_transform_is_quarter_turn(transform)) {
        if (turn_box(transform, checked_point(shape->points[0]), checked_point(shape->points[1]),
                     form))
            return true;
    } else if (shape->type == HB_SHAPE_POLYGON && shape->count >= 3) {
        hb_ivec points[HB_MAX_VERTICES];
        for (int i = 0; i < shape->count; i++)
            points[i] = checked_point(shape->points[i]);
        if (turn_polygon(transform, points, shape->count, form))
            return true;
    } else if (shape->type == HB_SHAPE_CIRCLE || shape->type == HB_SHAPE_CAPSULE) {
        return turn_round(transform, shape, form);
    }
    const hb_shape posed = posed_convex(transform, shape);
    return hb_form_from_shape(&posed, form);
}

bool hb_posed_mask_box(const hb_shape *shape, const hb_transform *transform, hb_form *box)
{
    hb_form_from_shape(shape, box);
    const hb_vec2 min = hb_unsnap((hb_ivec){box->bounds.x0, box->bounds.y0});
    const hb_vec2 max = hb_unsnap((hb_ivec){box->bounds.x1, box->bounds.y1});
    const hb_shape tight = {HB_SHAPE_BOX, 2, .points = {min, max}};
    return hb_form_from_posed_shape(&tight, transform, box) && box->type != HB_FORM_EMPTY;
}

int32_t hb_shape_reach(const hb_shape *shape)
{
    hb_form form;
    hb_form_from_shape(shape, &form);
    if (form.type == HB_FORM_MASK)
        hb_form_from_box(form.bounds, &form);
    int64_t furthest = 0;
    for (int32_t i = 0; i < form.count; i++)
        furthest = hb_max64(furthest, hb_dot(form.points[i], form.points[i]));
    // A turned mask's pixel reaches up to 0.71 px past its centre. Vertices only round.
    const int32_t slack = shape->type == HB_SHAPE_MASK ? HB_GRID : 4;
    return (int32_t)hb_root_up((hb_wide){0, (uint64_t)furthest}) + form.radius + slack;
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
