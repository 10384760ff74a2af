// Writing pictures as PNG.
#ifndef ART_EXPORT_PNG_H
#define ART_EXPORT_PNG_H

#include "document/pixels.h"
#include "files/save.h"

// Appends an image as a PNG, or writes one as art_save_file does.
hb_status art_encode_png(const art_image *image, art_buffer *out, hb_error *error);
hb_status art_save_png(const art_image *image, const char *path, const art_context *context,
                       hb_error *error);

// An image as a PNG in base 64, which the arena owns.
hb_status art_embed_picture(art_arena *arena, const art_image *image, const char **out,
                            hb_error *error);

#endif
