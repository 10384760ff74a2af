// What every importer of maps yields: one level as its editor shows it, in pixels on the screen.
//
// A level owns everything that it points to. Its tiles and tilesets never move.
#ifndef ART_DOCUMENT_LEVEL_H
#define ART_DOCUMENT_LEVEL_H

#include "document/level_options.h"
#include "document/matrix.h"
#include "document/sprite.h"

#include <hitbox/entity.h>

// A picture file. Most bakes never look at one, so it is read at its first use.
typedef struct art_level_picture {
    const char *path;
    const char *key; // Its transparent colour as RRGGBB, or NULL.
    art_image image;
} art_level_picture;

typedef struct art_tileset {
    const char *name;
    int cell_width, cell_height; // A painted tile stands on the bottom-left of such a cell,
    int offset_x, offset_y;      // moved by this much.
    bool fits_cell, keeps_aspect;
    bool is_sheet; // Its tiles are found in one picture by their ids, row by row.
    int margin, spacing;
    bool needs_masks, lacks_picture; // Notes that compiling and drawing leave.
} art_tileset;

typedef enum art_object_shape {
    ART_OBJECT_ELLIPSE,
    ART_OBJECT_CAPSULE,
    ART_OBJECT_POLYGON,
    ART_OBJECT_POLYLINE,
    ART_OBJECT_POINT,
    ART_OBJECT_TEXT,
    ART_OBJECT_RECTANGLE,
    ART_OBJECT_TILE,
} art_object_shape;

// Something placed by hand: in a layer, or in a tile as one of its collision shapes.
typedef struct art_object {
    hb_map_label label; // Its id is -1 if it has none.
    art_object_shape shape;
    art_point size;   // The shape lies from (0, 0) to here, unless it has `points`.
    art_matrix place; // From there, or from its tile's pixels, to the level's or its owner's.
    art_point at;     // The point that the editor holds it by, and turns it about.
    double angle;
    art_point *points;
    int point_count;
    struct art_tile *tile;
    hb_cell flips;
    bool is_hidden, was_warned_of;
} art_object;

typedef struct art_tile {
    hb_map_label label; // Its id counts within the tileset.
    int number;         // In the level, or zero if only objects show it.
    art_tileset *set;
    art_level_picture *picture; // May be NULL.
    int x, y;                   // In the picture, unless the tileset is a sheet.
    int width, height;
    art_object *objects;
    int object_count;
    bool is_painted; // Compiling notes that some layer holds it.
} art_tile;

// A painted tile whose cell is not one of the level's own: it is a diamond or a hexagon, or of
// another size, or lies on top of another.
typedef struct art_stamp {
    int x, y; // The top-left of the box around its cell, from the layer's offset.
    hb_cell cell;
    int turn; // Degrees clockwise about its middle, after the flips.
} art_stamp;

typedef enum art_layer_type {
    ART_LAYER_TILES,
    ART_LAYER_VALUES, // Tiles with shapes and no pictures: a grid that was drawn to collide.
    ART_LAYER_ART,    // The pictures of such a grid. They are only drawn.
    ART_LAYER_OBJECTS,
} art_layer_type;

// Groups are flattened: a layer has all that it takes from those above it.
typedef struct art_level_layer {
    hb_map_label label;
    art_layer_type type;
    art_layer_style style;
    art_point offset;
    double opacity; // Zero if hidden.
    hb_cell_block *blocks;
    art_stamp *stamps;   // In place of blocks, in the order that they are drawn,
    hb_pixel_box extent; // with the area that could have been painted.
    art_object *objects;
    int block_count, stamp_count, object_count;
} art_level_layer;

typedef struct art_level {
    const char *path;
    const art_options *options;
    art_level_options rules;
    art_sprite store; // Owns memory, masks and pictures.
    hb_map_label label;
    int cell_width, cell_height;
    art_point footprint[8]; // The outline of a stamp's cell, if that is no rectangle.
    int footprint_count;
    art_tile **tiles;        // By number, from 1 to `tile_count`. Gaps are NULL.
    art_level_layer *layers; // From the bottom up.
    int tile_count, layer_count;
    // Of every level in the file. With several, and none chosen, the rest of the level is empty.
    const char **level_names;
    int level_count;
    bool is_unchosen;
    art_rules_used rules_used;
    int dropped_properties;
} art_level;

// Zeroed memory that counts towards the limit on what one file decodes to. NULL on failure, with
// the reason in `*status`.
void *art_level_allocate(art_level *level, uint64_t count, size_t size, hb_status *status,
                         hb_error *error);

// Copies the name and the class, which may be NULL, and cuts them to HB_MAX_NAME bytes. An empty
// class becomes NULL.
hb_status art_name_label(art_level *level, hb_map_label *label, const char *name,
                         const char *class_name, hb_error *error);

// Adds a copy, unless the label has that key. One that a map cannot hold gets a warning instead.
hb_status art_add_property(art_level *level, hb_map_label *label, hb_property property,
                           hb_error *error);

// Gives a label the properties of another that it lacks. Add its own first.
hb_status art_inherit_properties(art_level *level, hb_map_label *label, const hb_map_label *from,
                                 hb_error *error);

hb_status art_add_level_layer(art_level *level, const art_level_layer *layer, hb_error *error);

// Refuses an option that names a layer which the level does not have.
hb_status art_check_layer_rules(const art_level *level, hb_error *error);

// Says that `matches` levels, and not one, are what --level asks for, and lists them.
hb_status art_refuse_level_name(const art_level *level, int matches, hb_error *error);

// The size that a painted tile is drawn at.
art_point art_painted_size(const art_tile *tile);

// From a tile's own pixels to a picture of `size`, flipped as `cell` says and then turned, whose
// bottom-left is at the origin before the tileset's offset moves it.
art_matrix art_stand_tile(const art_tile *tile, hb_cell cell, int turn, art_point size);

// The pixel that `inverse` takes a point to, or NULL outside the picture.
static inline const uint8_t *art_sample(const art_image *image, const art_matrix *inverse, double x,
                                        double y)
{
    const art_point at = art_matrix_apply(*inverse, x, y);
    const bool is_inside = at.x >= 0 && at.y >= 0 && at.x < image->width && at.y < image->height;
    return is_inside ? art_pixel(image, (int)at.x, (int)at.y) : NULL;
}

#endif
