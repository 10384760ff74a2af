// An Aseprite file, taken apart: parse.c fills this in, and draw.c draws it.
#ifndef ART_IMPORT_ASEPRITE_ASEPRITE_H
#define ART_IMPORT_ASEPRITE_ASEPRITE_H

#include "base/bytes.h"
#include "import/timeline.h"

#define ASE_EXTENSIONS ".ase .aseprite"
#define ASE_TEXT_KEY "text" // Of user data's text, beside its properties.

typedef struct ase_tileset {
    uint32_t id, count;
    int width, height;
    bool zero_is_empty;
    const uint8_t *pixels; // The tiles, one below another. NULL when they are in another file.
} ase_tileset;

typedef struct ase_layer {
    const char *name;
    int parent; // -1 at the top.
    bool visible, background, reference, group;
    uint8_t opacity;
    int tileset; // An index, or -1.
    hb_data data;

    // Worked out from the names, the options and the groups above.
    int target;  // ASE_HIDDEN, ASE_PICTURE, or 1 plus the number of its role.
    int blended; // The nearest group above it that is translucent, or -1.
} ase_layer;

enum { ASE_HIDDEN = -1, ASE_PICTURE = 0 };

typedef struct ase_cel {
    int layer, x, y, z;
    uint8_t opacity;
    int width, height;   // In tiles, on a tilemap layer.
    const uint8_t *data; // Pixels in the file's depth, or tiles.
    int tile_bytes;
    uint32_t id_bits, flip_x_bit, flip_y_bit, diagonal_bit;
    hb_data user_data;
} ase_cel;

typedef struct ase_palette {
    uint8_t rgba[256][4];
} ase_palette;

typedef struct ase_frame {
    ase_cel *cels; // In order of layer.
    int cel_count, ms;
    const ase_palette *palette;
} ase_frame;

typedef struct ase_file {
    int width, height, pixel_bytes, clear_index;
    ase_layer *layers;
    ase_tileset *tilesets;
    ase_frame *frames;
    int layer_count, tileset_count, frame_count;
    art_timeline timeline;
    hb_data data;
} ase_file;

// What `*out` points to belongs to the sprite and the source. Errors give the byte offset.
hb_status ase_parse(const art_source *source, art_sprite *sprite, ase_file *out, hb_error *error);

// The body of a user data chunk.
hb_status ase_parse_user_data(hb_reader *in, art_arena *arena, hb_data *out, hb_error *error);

// By --layer, or else by an @ before its name. NULL for a layer with no role of its own, and empty
// for one to leave out.
const char *ase_role_of(const char *layer, const art_options *options);

// Paints one pixel over another.
void ase_blend_pixel(uint8_t *under, const uint8_t *over, int opacity);

// The part of the canvas that a cel covers. It may be empty.
hb_pixel_box ase_cel_box(const ase_file *file, const ase_cel *cel);

// Draws the cels of one target over `canvas->image`, which holds all of their boxes. Roles are
// drawn without the opacity of layers and cels.
hb_status ase_draw(const ase_file *file, const ase_frame *frame, int target,
                   const art_layer *canvas, art_sprite *sprite, hb_error *error);

#endif
