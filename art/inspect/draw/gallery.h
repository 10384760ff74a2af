// One picture of many frames, each with its hitboxes drawn over it.
#ifndef ART_INSPECT_DRAW_GALLERY_H
#define ART_INSPECT_DRAW_GALLERY_H

#include "inspect/draw/canvas.h"
#include "inspect/draw/still.h"

// Draws the frames that `options` choose, all at one scale. `only_kind`, which may be NULL, is what
// the kinds were chosen by, for the error if nothing is left. The caller frees `*out` as a canvas.
hb_status art_draw_gallery(const art_baked *kinds, int count, const char *only_kind,
                           const hb_show_options *options, art_image *out, hb_error *error);

#endif
