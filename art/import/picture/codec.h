// From the bytes of a picture file to its pixels. Each codec wraps a library.
#ifndef ART_IMPORT_PICTURE_CODEC_H
#define ART_IMPORT_PICTURE_CODEC_H

#include "document/sprite.h"

typedef struct art_decoding {
    const uint8_t *data;
    size_t size;
    art_sprite *sprite; // Which gets the image.
    const char *path;   // As for art_add_image.

    // Optional, for an indexed PNG: 256 colours of 4 bytes, in place of its own.
    const uint8_t *palette;
    // Optional, for a GIF: sees each frame in `image`. Without it, only the first is decoded.
    hb_status (*on_frame)(void *user, const art_image *image, int ms, hb_error *error);
    void *user;

    art_image image;
    int passes;       // How many times a GIF plays. Zero is for ever.
    const char *flaw; // What is wrong with a file that could be read all the same, or NULL.
} art_decoding;

typedef struct art_codec {
    bool (*recognises)(const uint8_t *data, size_t size); // Damaged or not.
    hb_status (*decode)(art_decoding *picture, hb_error *error);
} art_codec;

extern const art_codec art_png_codec, art_gif_codec, art_webp_codec, art_bmp_codec, art_tga_codec;

// Tries to decode the joined IDAT chunks of an 8-bit RGBA PNG that is not interlaced. False if it
// is large, unusual or damaged.
bool art_inflate_rgba_png(const uint8_t *packed, size_t size, const art_image *image);

#endif
