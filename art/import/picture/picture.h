// The one loader of pictures, and what makes their pixels count.
#ifndef ART_IMPORT_PICTURE_PICTURE_H
#define ART_IMPORT_PICTURE_PICTURE_H

#include "document/options.h"
#include "import/picture/codec.h"

// Decodes a PNG, WebP, BMP or TGA, or a GIF's first frame, into a new image of the sprite's. The
// error names `path`.
hb_status art_load_picture(const char *path, const art_options *options, art_sprite *sprite,
                           art_image *out, hb_error *error);

// The two halves of that, for a file in memory. NULL if no codec knows it.
const art_codec *art_find_codec(const char *path, const uint8_t *data, size_t size);
hb_status art_decode_picture(const art_codec *codec, art_decoding *picture,
                             const art_context *context, hb_error *error);

// Applies --alpha and --key to the images added since the last call, by zeroing alpha.
void art_key_images(art_sprite *sprite, const art_options *options);

// Replaces a frame's picture and layers with masks that `sprite` owns, so that their pixels can be
// freed. The frame's origin is whole.
hb_status art_reduce_to_masks(art_sprite *sprite, art_frame *frame, hb_error *error);

#endif
