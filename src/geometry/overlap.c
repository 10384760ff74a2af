// Any shape against any shape. Boxes reject first; pixels and edges decide.
#include "geometry/pixels.h"
#include "geometry/sides.h"

// A convex form over one row of a mask. Its origin is at `offset` from the tight box's top-left.
typedef struct convex_row {
    const hb_form *convex;
    hb_ivec offset;
    int32_t y;
} convex_row;

// A stretch of pixels is a box. It lies under the form's bounds, so the two bounds overlap.
static bool covers_any_pixel(convex_row row, int32_t start, int32_t end)
{
    hb_form box;
    hb_form_from_box(
        (hb_ibox){start * HB_GRID, row.y * HB_GRID, end * HB_GRID, (row.y + 1) * HB_GRID}, &box);
    return hb_convex_overlap(&box, row.convex, row.offset);
}

// `end` if it covers none from `start` up to there.
static int32_t first_covered_pixel(convex_row row, int32_t start, int32_t end)
{
    if (!covers_any_pixel(row, start, end))
        return end;
    while (end - start > 1) {
        const int32_t middle = start + (end - start) / 2;
        if (covers_any_pixel(row, start, middle))
            end = middle;
        else
            start = middle;
    }
    return start;
}

// Most rows have a few runs, which are tested in turn. A speckled one takes a search instead: the
// form covers one unbroken stretch, so only the first run from that stretch's start can decide.
static bool convex_hits_row(const hb_form *mask, convex_row row, int32_t x0, int32_t x1)
{
    enum { FEW_RUNS = 4 };
    hb_run run = {x0, x0};
    for (int tested = 0; hb_form_next_run(mask, row.y, x1, &run); tested++) {
        if (covers_any_pixel(row, run.start, run.end))
            return true;
        if (tested == FEW_RUNS || run.end == x1)
            return false;
        if (tested == FEW_RUNS - 1)
            run.end = first_covered_pixel(row, run.end, x1);
    }
    return false;
}

// The convex form's origin is at `from_origin` from the mask's.
static bool convex_hits_mask(const hb_form *mask, const hb_form *convex, hb_ivec from_origin)
{
    const hb_ivec offset = hb_ivec_sub(from_origin, (hb_ivec){mask->bounds.x0, mask->bounds.y0});
    const hb_ibox under = hb_ibox_pixels(hb_ibox_move(convex->bounds, offset));
    if (convex->type == HB_FORM_BOX)
        return hb_form_any_in_box(mask, under);
    // A view's rows are slow to read one by one, so they are first looked at all together.
    if (mask->is_sampled && !hb_form_any_in_box(mask, under))
        return false;

    // From the middle outward, where a hit is likeliest.
    const hb_ibox box =
        hb_ibox_shared(under, (hb_ibox){0, 0, hb_form_columns(mask), hb_form_rows(mask)});
    const int32_t rows = box.y1 - box.y0, middle = box.y0 + rows / 2;
    hb_sides sides;
    hb_sides_of(convex, &sides);
    for (int32_t i = 0; i < rows; i++) {
        const int32_t y = i % 2 ? middle - (i + 1) / 2 : middle + i / 2;
        const hb_run span = hb_sides_span(&sides, y * HB_GRID - offset.y);
        const int32_t x0 = hb_max((span.start + offset.x) >> HB_GRID_SHIFT, box.x0);
        const int32_t x1 = hb_min((span.end + offset.x + HB_GRID - 1) >> HB_GRID_SHIFT, box.x1);
        if (x0 < x1 && convex_hits_row(mask, (convex_row){convex, offset, y}, x0, x1))
            return true;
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

    if (a->type == HB_FORM_MASK)
        return b->type == HB_FORM_MASK ? hb_mask_forms_overlap(a, b, offset)
                                       : convex_hits_mask(a, b, offset);
    if (b->type == HB_FORM_MASK)
        return convex_hits_mask(b, a, (hb_ivec){-offset.x, -offset.y});
    return hb_convex_overlap(a, b, offset);
}
