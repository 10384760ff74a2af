// From shapes to forms. A shape is a public struct, so its numbers are checked again here.
#include "geometry/form.h"

#include "mask/mask.h"

void hb_form_from_box(hb_ibox box, hb_form *form)
{
    form->type = HB_FORM_BOX;
    form->count = 4;
    form->radius = 0;
    form->bounds = box;
    form->is_view = form->is_sampled = form->mirror_x = form->mirror_y = false;
    form->mask = NULL;
    form->points[0] = (hb_ivec){box.x0, box.y0};
    form->points[1] = (hb_ivec){box.x1, box.y0};
    form->points[2] = (hb_ivec){box.x1, box.y1};
    form->points[3] = (hb_ivec){box.x0, box.y1};
}

static inline bool load_points(const hb_shape *shape, int32_t count, hb_form *form)
{
    hb_ibox bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int32_t i = 0; i < count; i += 2) {
        hb_ivec *two = &form->points[i];
        if (!hb_snap_two(shape->points[i], shape->points[hb_min(i + 1, count - 1)], HB_MAX_EXTENT,
                         two))
            return false;
        bounds = hb_ibox_union(bounds, (hb_ibox){two[0].x, two[0].y, two[0].x, two[0].y});
        bounds = hb_ibox_union(bounds, (hb_ibox){two[1].x, two[1].y, two[1].x, two[1].y});
    }
    form->count = count;
    form->bounds = bounds;
    return true;
}

static bool load_box(const hb_shape *shape, hb_form *form)
{
    const int32_t is_point = shape->type == HB_SHAPE_POINT;
    if (!load_points(shape, is_point ? 1 : 2, form))
        return false;
    const hb_ibox box = {form->bounds.x0, form->bounds.y0, form->bounds.x1 + is_point,
                         form->bounds.y1 + is_point};
    if (box.x0 < box.x1 && box.y0 < box.y1)
        hb_form_from_box(box, form);
    return true;
}

static inline bool load_round(const hb_shape *shape, int32_t count, hb_form *form)
{
    if (!hb_within(shape->radius, HB_MAX_EXTENT) || shape->radius < 0 ||
        !load_points(shape, count, form))
        return false;
    const hb_ibox core = form->bounds;
    const int32_t radius = hb_units(shape->radius);
    if (core.x0 == core.x1 && core.y0 == core.y1)
        form->count = 1;
    form->type = radius ? HB_FORM_ROUND : HB_FORM_EMPTY;
    form->radius = radius;
    form->bounds =
        (hb_ibox){core.x0 - radius, core.y0 - radius, core.x1 + radius, core.y1 + radius};
    return true;
}

static bool load_polygon(const hb_shape *shape, hb_form *form)
{
    if (shape->count < 3 || shape->count > HB_MAX_VERTICES ||
        !load_points(shape, shape->count, form))
        return false;
    // hb_polygon leaves no three vertices in a line, unless the polygon is flat.
    const hb_ivec *points = form->points;
    if (hb_cross(hb_ivec_sub(points[1], points[0]), hb_ivec_sub(points[2], points[0])) > 0)
        form->type = HB_FORM_POLYGON;
    return true;
}

void hb_form_from_mask(const hb_mask *mask, hb_ivec corner, hb_form *form)
{
    const hb_ibox tight = {mask->left, mask->top, mask->left + mask->columns,
                           mask->top + mask->rows};
    hb_form_clear(form);
    form->type = mask->rows ? HB_FORM_MASK : HB_FORM_EMPTY;
    form->count = 1;
    form->bounds = hb_ibox_of_pixels(hb_ibox_move(tight, corner));
    form->mask = mask;
    form->corner = (hb_ivec){corner.x * HB_GRID, corner.y * HB_GRID};
}

static bool load_mask(const hb_shape *shape, hb_form *form)
{
    if (!shape->mask || !load_points(shape, 1, form))
        return false;
    const hb_ivec corner = form->points[0];
    hb_form_from_mask(shape->mask, (hb_ivec){corner.x >> HB_GRID_SHIFT, corner.y >> HB_GRID_SHIFT},
                      form);
    return true;
}

bool hb_form_from_shape(const hb_shape *shape, hb_form *form)
{
    hb_form_clear(form);
    switch (shape ? shape->type : HB_SHAPE_INVALID) {
    case HB_SHAPE_POINT:
    case HB_SHAPE_BOX:
        return load_box(shape, form);
    case HB_SHAPE_CIRCLE:
        return load_round(shape, 1, form);
    case HB_SHAPE_CAPSULE:
        return load_round(shape, 2, form);
    case HB_SHAPE_POLYGON:
        return load_polygon(shape, form);
    case HB_SHAPE_MASK:
        return load_mask(shape, form);
    case HB_SHAPE_INVALID:
        break;
    }
    return false;
}

hb_shape hb_shape_from_form(const hb_form *form)
{
    hb_shape shape = {
        .count = form->count, .radius = hb_pixels_of(form->radius), .mask = form->mask};
    for (int32_t i = 0; i < form->count; i++)
        shape.points[i] = hb_unsnap(form->points[i]);
    if (form->type == HB_FORM_BOX) {
        const hb_vec2 min = shape.points[0], max = shape.points[2];
        const bool is_point =
            form->bounds.x1 - form->bounds.x0 == 1 && form->bounds.y1 - form->bounds.y0 == 1;
        return is_point ? hb_point(min.x, min.y) : hb_box(min.x, min.y, max.x, max.y);
    }
    if (form->type == HB_FORM_ROUND)
        shape.type = form->count == 1 ? HB_SHAPE_CIRCLE : HB_SHAPE_CAPSULE;
    else
        shape.type = form->type == HB_FORM_MASK ? HB_SHAPE_MASK : HB_SHAPE_POLYGON;
    return shape;
}

bool hb_shape_bounds(const hb_shape *shape, hb_vec2 *min, hb_vec2 *max)
{
    hb_form form;
    if (!hb_form_from_shape(shape, &form) || form.type == HB_FORM_EMPTY)
        return false;
    if (min)
        *min = hb_unsnap((hb_ivec){form.bounds.x0, form.bounds.y0});
    if (max)
        *max = hb_unsnap((hb_ivec){form.bounds.x1, form.bounds.y1});
    return true;
}
