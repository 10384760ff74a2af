// Any form swept against any form, and the public calls.
#include "base/real.h"
#include "sweep/touch.h"

#include <float.h>

const hb_form hb_ray_form = {.type = HB_FORM_BOX,
                             .count = 4,
                             .bounds = {0, 0, 1, 1},
                             .points = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

static inline bool is_convex_form(const hb_form *form)
{
    return form->type != HB_FORM_EMPTY && form->type != HB_FORM_MASK;
}

bool hb_forms_touch(const hb_form *a, const hb_form *b, const hb_path *path, hb_touch *touch)
{
    if (a->type == HB_FORM_EMPTY || b->type == HB_FORM_EMPTY)
        return false;
    hb_ibox run;
    hb_ivec offset;
    if (a->type != HB_FORM_MASK)
        return b->type == HB_FORM_MASK ? hb_pixels_touch(a, b, path, touch, &run)
                                       : hb_convex_touch(a, b, path, touch);
    if (b->type == HB_FORM_MASK)
        return hb_masks_touch(a, b, path, touch, &offset);
    const hb_path mirrored = hb_path_mirrored(path);
    if (!hb_pixels_touch(b, a, &mirrored, touch, &run))
        return false;
    touch->normal = (hb_ivec){-touch->normal.x, -touch->normal.y};
    return true;
}

bool hb_forms_meet(const hb_form *a, const hb_form *b, const hb_path *path)
{
    const hb_path mirrored = hb_path_mirrored(path);
    hb_touch touch;
    if (is_convex_form(a) && b->type == HB_FORM_MASK)
        return hb_pixels_touch(a, b, path, NULL, NULL);
    if (is_convex_form(b) && a->type == HB_FORM_MASK)
        return hb_pixels_touch(b, a, &mirrored, NULL, NULL);
    return hb_forms_touch(a, b, path, &touch);
}

hb_time hb_forms_sweep(const hb_form *a, hb_ivec from_a, hb_ivec to_a, const hb_form *b,
                       hb_ivec from_b, hb_ivec to_b)
{
    const hb_path path = hb_path_of(a, from_a, to_a, b, from_b, to_b);
    hb_touch touch;
    return hb_forms_touch(a, b, &path, &touch) ? touch.time : HB_TIME_NEVER;
}

HB_FORCE_INLINE bool sweep_forms(const hb_form *a, hb_vec2 from_a, hb_vec2 to_a, const hb_shape *b,
                                 hb_vec2 from_b, hb_vec2 to_b, hb_impact *impact)
{
    hb_form form_b;
    hb_ivec of_a[2], of_b[2];
    if (!hb_snap_two(from_a, to_a, HB_MAX_POSITION, of_a) ||
        !hb_snap_two(from_b, to_b, HB_MAX_POSITION, of_b) || !hb_form_from_shape(b, &form_b))
        return false;
    if (!impact)
        return hb_forms_sweep(a, of_a[0], of_a[1], &form_b, of_b[0], of_b[1]) != HB_TIME_NEVER;
    hb_grid_impact found;
    hb_touch touch = {.type = HB_TOUCH_INSIDE};
    const hb_path path =
        hb_path_between(hb_ivec_sub(of_a[0], of_b[0]), hb_ivec_sub(of_a[1], of_b[1]));
    if (is_convex_form(a) && is_convex_form(&form_b) && !hb_convex_touch(a, &form_b, &path, &touch))
        return false;
    if (touch.type != HB_TOUCH_INSIDE) {
        // The usual hit, of two convex shapes, needs no placing and no search.
        const hb_path of_still = hb_path_between(of_b[0], of_b[1]);
        hb_convex_impact(a, &form_b, &path, &touch, &found);
        found.point = hb_ivec_add(found.point, hb_path_at(&of_still, touch.time));
    } else if (!hb_forms_impact(a, of_a[0], of_a[1], &form_b, of_b[0], of_b[1], &found)) {
        return false;
    }
    *impact = hb_impact_from_grid(&found);
    return true;
}

// Circles are the shape most often cast, so they skip the general loader. False with no area.
static inline bool load_circle(const hb_shape *shape, hb_form *form)
{
    if (!hb_snap_two(shape->points[0], (hb_vec2){shape->radius, 0}, HB_MAX_EXTENT, form->points))
        return false;
    const hb_ivec centre = form->points[0];
    const int32_t radius = form->points[1].x;
    hb_form_clear(form);
    form->type = HB_FORM_ROUND;
    form->count = 1;
    form->radius = radius;
    form->bounds =
        (hb_ibox){centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius};
    return radius > 0;
}

// Whether floats show that the line of a circle's path passes wide of a convex shape. Most casts
// miss, and this makes no forms. The slack is far above what the grid and rounding can change. An
// invalid number may give either answer, since it makes the sweep a miss anyway.
static inline bool line_passes_wide(const hb_shape *circle, const hb_vec2 ends[4],
                                    const hb_shape *b)
{
    const hb_vec2 start = {ends[0].x - ends[2].x, ends[0].y - ends[2].y};
    const hb_vec2 end = {ends[1].x - ends[3].x, ends[1].y - ends[3].y};
    const hb_vec2 way = {end.x - start.x, end.y - start.y};
    const hb_vec2 from = {start.x + circle->points[0].x, start.y + circle->points[0].y};
    // Each vertex's distance from the line, times the length of the way.
    float least = FLT_MAX, most = -FLT_MAX,
          size = hb_real_abs(circle->points[0].x) + hb_real_abs(circle->points[0].y);
    const int count = b->type == HB_SHAPE_POLYGON ? hb_min(b->count, HB_MAX_VERTICES)
                      : b->type == HB_SHAPE_BOX   ? 4
                                                  : 1 + (b->type == HB_SHAPE_CAPSULE);
    const int bits = b->type == HB_SHAPE_BOX ? 1 : HB_MAX_VERTICES - 1,
              y_shift = b->type == HB_SHAPE_BOX;
    for (int i = 0; i < count; i++) {
        const float beside =
            way.x * (b->points[i >> y_shift].y - from.y) - way.y * (b->points[i & bits].x - from.x);
        least = hb_real_min(least, beside);
        most = hb_real_max(most, beside);
    }
    const bool is_round = b->type == HB_SHAPE_CIRCLE || b->type == HB_SHAPE_CAPSULE;
    size += hb_real_abs(start.x) + hb_real_abs(start.y) + hb_real_abs(end.x) + hb_real_abs(end.y);
    const float reach = circle->radius + (is_round ? b->radius : 0) + 0.125F + size * 0x1p-18F;
    const float gap = hb_real_max(least, -most);
    return (gap > 0) & (gap * gap > reach * reach * (way.x * way.x + way.y * way.y) * 1.001F);
}

bool hb_sweep(const hb_shape *a, hb_vec2 from_a, hb_vec2 to_a, const hb_shape *b, hb_vec2 from_b,
              hb_vec2 to_b, hb_impact *impact)
{
    hb_form form_a;
    if (a && b && a->type == HB_SHAPE_CIRCLE && b->type != HB_SHAPE_MASK &&
        line_passes_wide(a, (hb_vec2[]){from_a, to_a, from_b, to_b}, b))
        return false;
    return (a && a->type == HB_SHAPE_CIRCLE ? load_circle(a, &form_a)
                                            : hb_form_from_shape(a, &form_a)) &&
           sweep_forms(&form_a, from_a, to_a, b, from_b, to_b, impact);
}

bool hb_ray(hb_vec2 from, hb_vec2 to, const hb_shape *shape, hb_vec2 at, hb_impact *impact)
{
    return sweep_forms(&hb_ray_form, from, to, shape, at, at, impact);
}
