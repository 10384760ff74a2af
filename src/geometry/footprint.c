#include "geometry/footprint.h"

#include "mask/mask.h"

static bool overlaps_cells(const hb_form *convex, hb_ibox cells)
{
    hb_form box;
    hb_form_from_box(cells, &box);
    return hb_forms_overlap(convex, (hb_ivec){0, 0}, &box, (hb_ivec){0, 0});
}

// Moving the form one way is moving the pixel the other.
static bool in_footprint(const hb_form *convex, hb_footprint_type type, int32_t x, int32_t y)
{
    const int32_t slack = HB_GRID - 1;
    const hb_ibox pixel = {x * HB_GRID, y * HB_GRID, (x + 1) * HB_GRID, (y + 1) * HB_GRID};
    if (type == HB_FOOTPRINT_MAYBE)
        return overlaps_cells(convex,
                              (hb_ibox){pixel.x0 - slack, pixel.y0 - slack, pixel.x1, pixel.y1});
    // The places from which it overlaps form a convex set, so the four furthest stand for all.
    for (int corner = 0; corner < 4; corner++)
        if (!overlaps_cells(convex, hb_ibox_move(pixel, (hb_ivec){corner & 1 ? -slack : 0,
                                                                  corner & 2 ? -slack : 0})))
            return false;
    return true;
}

hb_mask *hb_footprint_create(const hb_form *convex, hb_footprint_type type,
                             const hb_allocator *allocator)
{
    const hb_ibox box = hb_ibox_pixels(hb_form_reach(convex));
    hb_bitmap bitmap;
    if (hb_max(box.x1 - box.x0, box.y1 - box.y0) > HB_MAX_EXTENT ||
        hb_bitmap_create(&bitmap, box.x1 - box.x0, box.y1 - box.y0, allocator, NULL))
        return NULL;

    for (int32_t y = box.y0; y < box.y1; y++) {
        int32_t start = box.x0, end = box.x1;
        while (start < end && !in_footprint(convex, type, start, y))
            start++;
        while (start < end && !in_footprint(convex, type, end - 1, y))
            end--;
        hb_bitmap_fill(&bitmap, y - box.y0, start - box.x0, end - box.x0);
    }
    hb_mask *mask = NULL;
    hb_mask_from_bitmap(&bitmap, allocator, &mask, NULL);
    hb_bitmap_destroy(&bitmap, allocator);
    return mask;
}
