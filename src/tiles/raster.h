// The pixels that a form shares area with.
#ifndef HB_TILES_RASTER_H
#define HB_TILES_RASTER_H

#include "geometry/form.h"

// Sets those within `window`, which is in pixels. `words` is laid out as a mask of the window's
// size is. The form, which is not empty, has been placed at `at`.
void hb_rasterise(const hb_form *form, hb_ivec at, hb_ibox window, uint32_t *words);

#endif
