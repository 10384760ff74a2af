// Any form swept against any form, and the public calls.
#include "sweep/touch.h"

const hb_form hb_ray_form = {.type = HB_FORM_BOX,
                             .count = 4,
                             .bounds = {0, 0, 1, 1},
                             .points = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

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

hb_time hb_forms_sweep(const hb_form *a, hb_ivec from_a, hb_ivec to_a, const hb_form *b,
                       hb_ivec from_b, hb_ivec to_b)
{
    const hb_path path = hb_path_of(a, from_a, to_a, b, from_b, to_b);
    hb_touch touch;
    return hb_forms_touch(a, b, &path, &touch) ? touch.time : HB_TIME_NEVER;
}

static bool sweep_forms(const hb_form *a, hb_vec2 from_a, hb_vec2 to_a, const hb_shape *b,
                        hb_vec2 from_b, hb_vec2 to_b, hb_impact *impact)
{
    hb_form form_b;
    if (!hb_position_is_valid(from_a) || !hb_position_is_valid(to_a) ||
        !hb_position_is_valid(from_b) || !hb_position_is_valid(to_b) ||
        !hb_form_from_shape(b, &form_b))
        return false;
    if (!impact)
        return hb_forms_sweep(a, hb_snap(from_a), hb_snap(to_a), &form_b, hb_snap(from_b),
                              hb_snap(to_b)) != HB_TIME_NEVER;
    hb_grid_impact found;
    if (!hb_forms_impact(a, hb_snap(from_a), hb_snap(to_a), &form_b, hb_snap(from_b), hb_snap(to_b),
                         &found))
        return false;
    *impact = hb_impact_from_grid(&found);
    return true;
}

bool hb_sweep(const hb_shape *a, hb_vec2 from_a, hb_vec2 to_a, const hb_shape *b, hb_vec2 from_b,
              hb_vec2 to_b, hb_impact *impact)
{
    hb_form form_a;
    return hb_form_from_shape(a, &form_a) &&
           sweep_forms(&form_a, from_a, to_a, b, from_b, to_b, impact);
}

bool hb_ray(hb_vec2 from, hb_vec2 to, const hb_shape *shape, hb_vec2 at, hb_impact *impact)
{
    return sweep_forms(&hb_ray_form, from, to, shape, at, at, impact);
}
