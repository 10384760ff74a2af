#include "tiles/raster.h"

#include "geometry/pixels.h"
#include "tiles/map.h"

// Whether a convex form covers any of pixels x0 up to x1 in a row.
static bool covers_any(const hb_form *form, hb_ivec at, int32_t y, int32_t x0, int32_t x1)
{
    hb_form stretch;
    hb_form_from_box((hb_ibox){0, 0, (x1 - x0) * HB_GRID, HB_GRID}, &stretch);
    return hb_forms_overlap(&stretch, (hb_ivec){x0 * HB_GRID, y * HB_GRID}, form, at);
}

// A convex form covers one run of each row. Its ends are found by halving, with the exact test.
static hb_run convex_run(const hb_form *form, hb_ivec at, int32_t y, hb_run within)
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

void hb_rasterise(const hb_form *form, hb_ivec at, hb_ibox window, uint32_t *words)
{
    const hb_ibox box = hb_ibox_pixels(hb_ibox_move(form->bounds, at));
    const hb_ibox both = hb_ibox_common(box, window);
    const size_t rows = (size_t)(window.y1 - window.y0);
    for (int32_t y = both.y0; y < both.y1 && both.x0 < both.x1; y++) {
        hb_run run = {both.x0, both.x1};
        if (form->type != HB_FORM_MASK)
            run = convex_run(form, at, y, run);
        for (int32_t x = run.start, count; x < run.end; x += count) {
            const int32_t column = x - window.x0, bit = column % HB_STRIP_WIDTH;
            count = hb_min(run.end - x, HB_STRIP_WIDTH - bit);
            const uint32_t pixels = form->type == HB_FORM_MASK
                                        ? hb_form_word(form, x - box.x0, y - box.y0, count)
                                        : UINT32_MAX >> (HB_STRIP_WIDTH - count);
            words[(size_t)(column / HB_STRIP_WIDTH) * rows + (size_t)(y - window.y0)] |= pixels
                                                                                         << bit;
        }
    }
}
