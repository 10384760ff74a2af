// What the parts of the Tiled reader share. XML is first put in the form that Tiled's JSON has, so
// the rest is written once.
#ifndef ART_IMPORT_TILED_TILED_H
#define ART_IMPORT_TILED_TILED_H

#include "import/tiled/map.h"
#include "import/tiled/matrix.h"
#include "support/json.h"

typedef struct tiled_tileset {
    const char *path; // Of the file that holds it.
    const char *name;
    const json_t *json;
    json_t *tiles; // Those that it says more about, keyed by id.
    bool is_sheet; // One picture holds every tile.
    int id_count;  // One past the highest id.
    int tile_width, tile_height, margin, spacing, offset_x, offset_y;
    tiled_point anchor; // A tile object's position, as a fraction of its size.
    bool fits_grid, keeps_aspect;
    bool lacks_picture; // Drawing has warned of it.
    bool needs_masks;   // A layer that is solid by its pixels uses it.
} tiled_tileset;

typedef struct tiled_tile {
    tiled_tileset *set; // NULL: there is no such tile.
    const json_t *json; // May be NULL.
    int id, width, height;
} tiled_tile;

// A tileset as a map or template refers to it.
typedef struct tiled_range {
    int first_gid;
    tiled_tileset *set; // NULL if it could not be read.
    const hb_error *failure;
} tiled_range;

// What stands in for a tile that has no collision objects.
typedef enum tiled_fill { TILED_FILL_NONE, TILED_FILL_WHOLE, TILED_FILL_PIXELS } tiled_fill;

typedef struct tiled_style {
    const char *role; // For shapes with no class.
    tiled_fill fill;
} tiled_style;

// A tile object, for drawing.
typedef struct tiled_stamp {
    tiled_tile tile;
    tiled_matrix place;
} tiled_stamp;

// A tile layer or an object layer, with all that it takes from the groups above it.
typedef struct tiled_layer {
    const char *name;
    bool has_cells, is_left_out;
    tiled_point offset;
    double opacity; // Zero if hidden.
    tiled_style style;
    hb_cell_block *blocks;
    tiled_stamp *stamps;
    int block_count, stamp_count;
} tiled_layer;

typedef struct tiled_map {
    const char *path;
    const art_options *options;
    art_sprite store;  // Owns memory, masks and pictures.
    json_t *documents; // Everything that was parsed.
    json_t *files;     // Templates, tilesets and pictures that were read, keyed by path.
    int cell_width, cell_height;
    bool is_infinite;
    tiled_range *ranges;
    tiled_tileset **sets;
    tiled_tile *tiles; // By gid, up to and including `last_gid`.
    tiled_layer *layers;
    hb_map_object *objects;
    int range_count, set_count, last_gid, layer_count, object_count;
    const char *roles[HB_MAX_ROLES];
    int role_count;
    int part_count, polyline_count, flat_count;
    art_settings solid_rules, layer_rules;
    bool solid_rule_used[2 * ART_MAX_REPEATS], layer_rule_used[ART_MAX_REPEATS];
} tiled_map;

// Where parts go: among a tile's, or with `tile` NULL among the map's objects.
typedef struct tiled_target {
    tiled_map *map;
    art_frame *tile;
    const char *role;
} tiled_target;

// load.c. The caller gives `map` to tiled_free whatever happens. It has no layers for a compiled
// map.
hb_status tiled_load(const char *path, const art_options *options, tiled_map *map, hb_map **out,
                     hb_error *error);
void tiled_free(tiled_map *map);

// xml.c. The caller gives `*out` to json_decref.
hb_status tiled_parse_xml(const char *text, size_t size, json_t **out, hb_error *error);

// document.c. The same for either XML or JSON.
hb_status tiled_parse_text(const art_buffer *content, json_t **out, hb_error *error);
// `type` is "map", "tileset" or "template". The map keeps what these give.
hb_status tiled_parse(tiled_map *map, const art_buffer *content, const char *type, json_t **out,
                      hb_error *error);
hb_status tiled_open(tiled_map *map, const char *path, const char *type, json_t **out,
                     hb_error *error);
// The path of a file that another names. NULL without memory.
const char *tiled_path(tiled_map *map, const char *holder, const char *relative);
// NULL if the key is absent, empty or not a string.
const char *tiled_text(const json_t *object, const char *key);
// Two numbers, each zero if absent.
hb_status tiled_pair(const json_t *object, const char *x_key, const char *y_key, tiled_point *out,
                     hb_error *error);
// False unless the value is a whole number of 32 bits.
bool tiled_is_gid(const json_t *value, hb_cell *out);

// cells.c. Decodes a layer's data, or that of one of its chunks, into `count` gids.
hb_status tiled_decode_cells(const json_t *layer, const json_t *data, hb_cell *cells, size_t count,
                             hb_error *error);

// tilesets.c. A tileset that cannot be read fails where it is first used, so as to name the layer.
hb_status tiled_read_tilesets(tiled_map *map, const json_t *root, hb_error *error);
hb_status tiled_read_range(tiled_map *map, const char *holder, const json_t *json, tiled_range *out,
                           hb_error *error);
hb_status tiled_find_tile(const tiled_range *ranges, int count, hb_cell gid, tiled_tile *out,
                          hb_error *error);

// pictures.c
hb_status tiled_load_picture(tiled_map *map, const tiled_tileset *set, const json_t *owner,
                             art_image *out, hb_error *error);
hb_status tiled_tile_picture(tiled_map *map, const tiled_tile *tile, art_image *out,
                             hb_error *error);
// From a tile's own pixels to a picture of `size`, flipped as `gid` says, whose bottom-left is at
// the origin before the tileset's offset moves it.
tiled_matrix tiled_stand_tile(const tiled_tile *tile, hb_cell gid, tiled_point size);
// The size that a tile is drawn at in a tile layer.
tiled_point tiled_size_in_cell(const tiled_map *map, const tiled_tile *tile);
// The pixel that `inverse` takes a point to, or NULL outside the picture.
const uint8_t *tiled_sample(const art_image *image, const tiled_matrix *inverse, double x,
                            double y);

// shapes.c. Each adds the parts for a figure from (0, 0) to `size`, as `place` transforms it.
hb_status tiled_add_rectangle(tiled_target to, tiled_point size, tiled_matrix place,
                              hb_error *error);
hb_status tiled_add_ellipse(tiled_target to, tiled_point size, tiled_matrix place, hb_error *error);
hb_status tiled_add_capsule(tiled_target to, tiled_point size, tiled_matrix place, hb_error *error);
hb_status tiled_add_point(tiled_target to, tiled_point point, hb_error *error);
hb_status tiled_add_polygon(tiled_target to, const tiled_point *points, int count, hb_error *error);
hb_status tiled_add_pixels(tiled_target to, const art_image *image, tiled_matrix place,
                           hb_error *error);

// objects.c
hb_status tiled_add_tile(tiled_target to, const tiled_tile *tile, tiled_fill fill,
                         tiled_matrix place, hb_error *error);
hb_status tiled_read_objects(tiled_map *map, tiled_layer *layer, const json_t *json,
                             hb_error *error);

// layers.c
hb_status tiled_read_layers(tiled_map *map, const json_t *root, hb_error *error);

// compile.c. Renumbers the cells: a gid is then `(number - 1) % last_gid + 1`.
hb_status tiled_compile(tiled_map *map, hb_map **out, hb_error *error);

// inspect/map/draw.c. Draws the art with the shapes over it. A scale of zero suits the map's size.
// The caller gives `*out` to art_canvas_free.
hb_status art_draw_map(tiled_map *source, const hb_map *map, int scale, art_image *out,
                       hb_error *error);

#endif
