#include "geometry/footprint.h"

#include "base/compiler.h"

static bool overlaps_box(const hb_form *convex, hb_ibox bounds)
{
    hb_form box;
    hb_form_from_box(bounds, &box);
    return hb_ibox_overlap(convex->bounds, bounds) &&
           hb_convex_overlap(convex, &box, (hb_ivec){0, 0});
}

// Moving the form one way is moving the pixel the other.
static bool may_cover_any(const hb_form *convex, int32_t y, int32_t start, int32_t end)
{
    const hb_ibox box = hb_ibox_of_pixels((hb_ibox){start, y, end, y + 1});
    return start < end && overlaps_box(convex, (hb_ibox){box.x0 - (HB_GRID - 1),
                                                         box.y0 - (HB_GRID - 1), box.x1, box.y1});
}

// The places from which it overlaps form a convex set, so the four furthest stand for all.
static bool surely_covers(const hb_form *convex, int32_t x, int32_t y)
{
    const hb_ibox pixel = hb_ibox_of_pixels((hb_ibox){x, y, x + 1, y + 1});
    for (int corner = 0; corner < 4; corner++)
        if (!overlaps_box(convex, hb_ibox_move(pixel, (hb_ivec){corner & 1 ? 1 - HB_GRID : 0,
                                                                corner & 2 ? 1 - HB_GRID : 0})))
            return false;
    return true;
}

void hb_footprint_spans(const hb_form *convex, int32_t y, hb_run spans[2])
{
    // Each end is walked to from where it was in the row before, so all rows cost the perimeter.
    const hb_ibox box = hb_ibox_pixels(hb_form_reach(convex));
    int32_t start = hb_clamp(spans[HB_FOOTPRINT_MAYBE].start, box.x0, box.x1);
    int32_t end = hb_clamp(spans[HB_FOOTPRINT_MAYBE].end, box.x0, box.x1);
    while (may_cover_any(convex, y, box.x0, start))
        start--;
    while (start < box.x1 && !may_cover_any(convex, y, start, start + 1))
        start++;
    while (may_cover_any(convex, y, end, box.x1))
        end++;
    while (end > start && !may_cover_any(convex, y, end - 1, end))
        end--;
    spans[HB_FOOTPRINT_MAYBE] = (hb_run){start, end};
    while (start < end && !surely_covers(convex, start, y))
        start++;
    while (start < end && !surely_covers(convex, end - 1, y))
        end--;
    spans[HB_FOOTPRINT_SURE] = (hb_run){start, end};
}

// Whether a convex form covers any of pixels x0 up to x1 in a row.
HB_FORCE_INLINE bool covers_any(const hb_form *form, hb_ivec at, int32_t y, int32_t x0, int32_t x1)
{
    if (form->count == 1)
        return hb_near_box(hb_ivec_add(form->points[0], at),
                           hb_ibox_of_pixels((hb_ibox){x0, y, x1, y + 1}), form->radius);
    hb_form stretch;
    hb_form_from_box((hb_ibox){0, 0, (x1 - x0) * HB_GRID, HB_GRID}, &stretch);
    return hb_forms_overlap(&stretch, (hb_ivec){x0 * HB_GRID, y * HB_GRID}, form, at);
}

// Its ends are found by halving, with the exact test.
hb_run hb_covered_run(const hb_form *form, hb_ivec at, int32_t y, hb_run within)
{
    if (form->type == HB_FORM_BOX)
        return within;
    if (!covers_any(form, at, y, within.start, within.end))
        return (hb_run){0, 0};
    hb_run run = within;
    for (int32_t high = within.end - 1; run.start < high;) {
        const int32_t middle = (run.start + high) >> 1;
        if (covers_any(form, at, y, run.start, middle + 1))
            high = middle;
        else
            run.start = middle + 1;
    }
    for (int32_t low = run.start + 1; low < run.end;) {
        const int32_t middle = (low + run.end) >> 1;
        if (covers_any(form, at, y, middle, run.end))
            low = middle + 1;
        else
            run.end = middle;
    }
    return run;
}
