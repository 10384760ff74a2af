// The shapes that need no search.
#include "fit/fitter.h"

static hb_status fit_mask(const hb_shape *pixels, const art_options *options, art_fit *out,
                          hb_error *error)
{
    (void)options, (void)error;
    out->shapes[out->count++] = *pixels;
    return HB_OK;
}

static hb_status fit_bounds(const hb_shape *pixels, const art_options *options, art_fit *out,
                            hb_error *error)
{
    (void)options, (void)error;
    hb_vec2 min, max;
    if (hb_shape_bounds(pixels, &min, &max))
        out->shapes[out->count++] = hb_box(min.x, min.y, max.x, max.y);
    return HB_OK;
}

const art_fitter art_mask_fitter = {"mask", "the pixels themselves", false, fit_mask};
const art_fitter art_bounds_fitter = {"bounds", "the smallest box around them", false, fit_bounds};
