// A convex form swept against a mask. A run of pixels is a box, and only runs on the way are tried.
#include "geometry/pixels.h"
#include "geometry/sides.h"
#include "sweep/bands.h"
#include "sweep/touch.h"

// False if the form's bounds are as good, as it is not long and slanted.
static bool find_sides(const hb_form *form, const hb_path *path, hb_sides *sides)
{
    if (!hb_has_sides(form) || (hb_abs64(path->dx) | hb_abs64(path->dy)) >> 23)
        return false;
    hb_sides_of(form, sides);
    return sides->left_count || sides->right_count;
}

// The sides of all that a form passes over by `time`, with the margin of hb_bands_stop_at.
static void sweep_sides(const hb_sides *still, const hb_path *path, hb_time time, hb_sides *swept)
{
    hb_sides_grow(still, 4, swept);
    hb_sides_sweep(swept, hb_ivec_sub(hb_path_at(path, time), path->start));
}

// Narrows a band's pixels to those between the sides, whose `origin` is from the mask's top-left.
// False if none of those is set.
static bool narrow_to_sides(const hb_form *mask, int32_t y, const hb_sides *sides, hb_ivec origin,
                            hb_run *pixels)
{
    const hb_run span = hb_sides_span(sides, y * HB_GRID - origin.y);
    *pixels = (hb_run){hb_max((origin.x + span.start) >> HB_GRID_SHIFT, pixels->start),
                       hb_min((origin.x + span.end + HB_GRID - 1) >> HB_GRID_SHIFT, pixels->end)};
    return pixels->start < pixels->end &&
           hb_form_any_in_box(mask, (hb_ibox){pixels->start, y, pixels->end, y + 1});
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
    hb_sides still, sides;
    const bool has_sides = find_sides(a, path, &still);
    if (has_sides)
        sweep_sides(&still, path, HB_TIME_END, &sides);
    while (hb_bands_next(&bands)) {
        hb_run within = {bands.x0, bands.x1};
        if (has_sides &&
            !narrow_to_sides(mask, bands.y, &sides, hb_ivec_sub(path->start, corner), &within))
            continue;
        // Runs are not cut at the sides, as a touch depends on its run's length.
        for (hb_run found = {bands.x0, bands.x0};
             found.end < within.end && hb_form_next_run(mask, bands.y, bands.x1, &found);) {
            if (found.end <= within.start || found.start >= within.end)
                continue;
            const hb_ibox stretch = {found.start * HB_GRID, bands.y * HB_GRID, found.end * HB_GRID,
                                     (bands.y + 1) * HB_GRID};
            hb_form box;
            hb_form_from_box(hb_ibox_move(stretch, corner), &box);
            if (!hb_convex_touch(a, &box, path, &next) || !hb_touch_precedes(&next, &best))
                continue;
            if (!touch)
                return true;
            best = next;
            best.on_pixel = true;
            best.ledge = box.bounds.y0;
            *run = box.bounds;
            if (best.type == HB_TOUCH_INSIDE) {
                *touch = best;
                return true;
            }
            hb_bands_stop_at(&bands, best.time);
            if (has_sides)
                sweep_sides(&still, path, best.time, &sides);
        }
    }
    if (touch && best.time != HB_TIME_NEVER)
        *touch = best;
    return best.time != HB_TIME_NEVER;
}
