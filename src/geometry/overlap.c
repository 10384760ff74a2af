// Any shape against any shape. Boxes reject first; pixels and edges decide.
#include "geometry/form.h"
#include "mask/mask.h"

// The convex form's origin is at `offset` from the top-left of the mask's tight box.
static bool convex_hits_mask(const hb_mask *mask, const hb_form *convex, hb_ivec offset)
{
    const hb_ibox under = hb_ibox_pixels(hb_ibox_move(convex->bounds, offset));
    if (convex->type == HB_FORM_BOX)
        return hb_mask_any_in_box(mask, (hb_pixel_box){under.x0, under.y0, under.x1, under.y1});

    // A run of pixels is a box, and those under the form's bounds overlap its bounds.
    const int32_t x0 = hb_max(under.x0, 0), x1 = hb_min(under.x1, mask->columns);
    const int32_t y1 = hb_min(under.y1, mask->rows);
    for (int32_t y = hb_max(under.y0, 0); y < y1; y++) {
        for (hb_run run = {x0, x0}; hb_mask_next_run(mask, y, x1, &run);) {
            const hb_ibox cells = {run.start * HB_GRID, y * HB_GRID, run.end * HB_GRID,
                                   (y + 1) * HB_GRID};
            hb_form box;
            hb_form_from_box(cells, &box);
            if (hb_convex_overlap(&box, convex, offset))
                return true;
        }
    }
    return false;
}

bool hb_forms_overlap(const hb_form *a, hb_ivec at_a, const hb_form *b, hb_ivec at_b)
{
    if (a->type == HB_FORM_EMPTY || b->type == HB_FORM_EMPTY)
        return false;
    const hb_ivec offset = hb_ivec_sub(hb_form_place(b, at_b), hb_form_place(a, at_a));
    if (!hb_ibox_overlap(a->bounds, hb_ibox_move(b->bounds, offset)))
        return false;

    if (a->type == HB_FORM_MASK && b->type == HB_FORM_MASK) {
        const hb_ivec corner = hb_ivec_sub(hb_ivec_add(b->points[0], offset), a->points[0]);
        return hb_mask_overlap(a->mask, b->mask, corner.x / HB_GRID, corner.y / HB_GRID);
    }
    if (a->type == HB_FORM_MASK)
        return convex_hits_mask(a->mask, b,
                                (hb_ivec){offset.x - a->bounds.x0, offset.y - a->bounds.y0});
    if (b->type == HB_FORM_MASK)
        return convex_hits_mask(b->mask, a,
                                (hb_ivec){-offset.x - b->bounds.x0, -offset.y - b->bounds.y0});
    return hb_convex_overlap(a, b, offset);
}

bool hb_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b, hb_vec2 at_b)
{
    hb_form form_a, form_b;
    return hb_position_is_valid(at_a) && hb_position_is_valid(at_b) &&
           hb_form_from_shape(a, &form_a) && hb_form_from_shape(b, &form_b) &&
           hb_forms_overlap(&form_a, hb_snap(at_a), &form_b, hb_snap(at_b));
}
