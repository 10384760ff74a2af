// Writing pictures as PNG.
#ifndef ART_EXPORT_PNG_H
#define ART_EXPORT_PNG_H

#include "document/pixels.h"
#include "files/save.h"

// Appends an image as a PNG, or writes one as art_save_file does.
hb_status art_encode_png(const art_image *image, art_buffer *out, hb_error *error);
hb_status art_save_png(const art_image *image, const char *path, const art_context *context,
                       hb_error *error);

#endif
