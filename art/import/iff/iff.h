// IFF ILBM and PBM pictures, from Electronic Arts' standard: what the chunks say, and their pixels.
#ifndef ART_IMPORT_IFF_IFF_H
#define ART_IMPORT_IFF_IFF_H

#include "document/sprite.h"

typedef enum art_iff_masking {
    ART_IFF_OPAQUE,
    ART_IFF_MASK_PLANE,
    ART_IFF_CLEAR_COLOUR,
    ART_IFF_LASSO, // The clear colour, but only where it reaches the border.
} art_iff_masking;

enum { ART_IFF_MOST_INDEXED_PLANES = 8 };

typedef struct art_iff {
    int width, height, planes; // Planes: 1 to 8 of colour numbers, 24 of RGB or 32 of RGBA.
    bool chunky;               // PBM: a byte for each pixel.
    bool compressed;           // ByteRun1.
    bool hold_and_modify, half_bright;
    art_iff_masking masking;
    int clear_colour;
    const uint8_t *palette, *body;
    size_t palette_size, body_size; // In bytes.
} art_iff;

// Decodes the body into a new image of the sprite's. `path` is as for art_add_image.
hb_status art_decode_iff(const art_iff *iff, const char *path, art_sprite *sprite, art_image *out,
                         hb_error *error);

#endif
