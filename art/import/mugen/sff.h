// MUGEN's sprite files, versions 1 and 2, after src/image.go in ikemen-engine/Ikemen-GO.
#ifndef ART_IMPORT_MUGEN_SFF_H
#define ART_IMPORT_MUGEN_SFF_H

#include "document/sprite.h"

// Numbered as in version 2, which has all but the last.
typedef enum sff_packing {
    SFF_RAW = 0,
    SFF_RLE8 = 2,
    SFF_RLE5 = 3,
    SFF_LZ5 = 4,
    SFF_PNG8 = 10,
    SFF_PNG24 = 11,
    SFF_PNG32 = 12,
    SFF_PCX = 256
} sff_packing;

typedef struct sff_sprite {
    int group, number, index;
    int axis_x, axis_y;
    int width, height, depth; // A PCX or a PNG has its own.
    sff_packing packing;
    size_t at, size;                 // Its data in the file. There is none if its link is broken.
    size_t palette_at, palette_size; // In bytes.
} sff_sprite;

// It borrows the file's bytes.
typedef struct sff_file {
    const uint8_t *data;
    size_t size;
    int colour_size; // 3 or 4 bytes.
    bool has_alpha;  // The fourth is alpha.
    sff_sprite *sprites;
    int sprite_count;
} sff_file;

bool sff_recognises(const uint8_t *data, size_t size);

// Lists the sprites, and decodes none. Errors here give the byte offset.
hb_status sff_open(const uint8_t *data, size_t size, art_arena *arena, sff_file *out,
                   hb_error *error);

// The first sprite with these numbers, or NULL.
const sff_sprite *sff_find(const sff_file *file, int group, int number);

// Decodes a sprite into a new image of `owner`'s. It may have no pixels, and then no image.
hb_status sff_decode(const sff_file *file, const sff_sprite *sprite, art_sprite *owner,
                     art_image *out, hb_error *error);

#endif
