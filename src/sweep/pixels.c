// A convex form swept against a mask. A run of pixels is a box, and only runs on the way are tried.
#include "geometry/pixels.h"
#include "geometry/sides.h"
#include "sweep/bands.h"
#include "sweep/touch.h"

// The sides of all that a long, slanted form passes over. False if its bounds are as good.
static bool find_swept_sides(const hb_form *form, const hb_path *path, hb_sides *sides)
{
    if (!hb_has_sides(form) || (hb_abs64(path->dx) | hb_abs64(path->dy)) >> 23)
        return false;
    hb_sides_of(form, sides);
    hb_sides_sweep(sides, (hb_ivec){(int32_t)path->dx, (int32_t)path->dy});
    return sides->left_count || sides->right_count;
}

// Whether a band has a set pixel between the sides. `origin` is theirs, from the mask's top-left.
static bool has_pixel_between(const hb_form *mask, const hb_bands *bands, const hb_sides *sides,
                              hb_ivec origin)
{
    const hb_run span = hb_sides_span(sides, bands->y * HB_GRID - origin.y);
    const int32_t x0 = hb_max((origin.x + span.start) >> HB_GRID_SHIFT, bands->x0);
    const int32_t x1 = hb_min((origin.x + span.end + HB_GRID - 1) >> HB_GRID_SHIFT, bands->x1);
    return x0 < x1 && hb_form_any_in_box(mask, (hb_ibox){x0, bands->y, x1, bands->y + 1});
}

bool hb_pixels_touch(const hb_form *a, const hb_form *mask, const hb_path *path, hb_touch *touch,
                     hb_ibox *run)
{
    hb_touch best = {.time = HB_TIME_NEVER}, next;
    if (!hb_boxes_touch(a->bounds, mask->bounds, path, &next))
        return false;

    const hb_ivec corner = {mask->bounds.x0, mask->bounds.y0};
    hb_bands bands = hb_bands_begin(hb_ibox_move(a->bounds, hb_ivec_sub(path->start, corner)),
                                    path->dx, path->dy, (hb_ivec){HB_GRID, HB_GRID},
                                    (hb_ibox){0, 0, hb_form_columns(mask), hb_form_rows(mask)});
    hb_sides sides;
    const bool has_sides = find_swept_sides(a, path, &sides);
    while (hb_bands_next(&bands)) {
        if (has_sides && !has_pixel_between(mask, &bands, &sides, hb_ivec_sub(path->start, corner)))
            continue;
        for (hb_run found = {bands.x0, bands.x0};
             hb_form_next_run(mask, bands.y, bands.x1, &found);) {
            const hb_ibox stretch = {found.start * HB_GRID, bands.y * HB_GRID, found.end * HB_GRID,
                                     (bands.y + 1) * HB_GRID};
            hb_form box;
            hb_form_from_box(hb_ibox_move(stretch, corner), &box);
            if (!hb_convex_touch(a, &box, path, &next) || !hb_touch_precedes(&next, &best))
                continue;
            best = next;
            best.on_pixel = true;
            best.ledge = box.bounds.y0;
            *run = box.bounds;
            if (best.type == HB_TOUCH_INSIDE) {
                *touch = best;
                return true;
            }
            hb_bands_stop_at(&bands, best.time);
        }
    }
    if (best.time != HB_TIME_NEVER)
        *touch = best;
    return best.time != HB_TIME_NEVER;
}
