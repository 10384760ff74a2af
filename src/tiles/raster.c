#include "tiles/raster.h"

#include "geometry/footprint.h"
#include "geometry/pixels.h"
#include "tiles/map.h"

void hb_rasterise(const hb_form *form, hb_ivec at, hb_ibox window, uint32_t *words)
{
    const hb_ibox box = hb_ibox_pixels(hb_ibox_move(form->bounds, at));
    const hb_ibox both = hb_ibox_common(box, window);
    const size_t rows = (size_t)(window.y1 - window.y0);
    for (int32_t y = both.y0; y < both.y1 && both.x0 < both.x1; y++) {
        hb_run run = {both.x0, both.x1};
        if (form->type != HB_FORM_MASK)
            run = hb_covered_run(form, at, y, run);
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
