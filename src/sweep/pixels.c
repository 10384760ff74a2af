// A convex form swept against a mask. A run of pixels is a box, and only runs on the way are tried.
#include "geometry/pixels.h"
#include "sweep/bands.h"
#include "sweep/touch.h"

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
    while (hb_bands_next(&bands)) {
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
