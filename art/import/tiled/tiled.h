// What the parts of the Tiled importer share. XML is first put in the form that Tiled's JSON has,
// so the rest is written once. Each file calls only those listed before it.
#ifndef ART_IMPORT_TILED_TILED_H
#define ART_IMPORT_TILED_TILED_H

#include "document/level.h"
#include "support/json.h"

typedef enum tiled_orientation {
    TILED_ORTHOGONAL,
    TILED_ISOMETRIC,
    TILED_STAGGERED,
    TILED_HEXAGONAL,
} tiled_orientation;

typedef struct tiled_grid {
    tiled_orientation orientation;
    int width, height;            // Of the box around a cell.
    int rows;                     // An isometric map's top corner is half a cell right for each.
    int column_width, row_height; // From one staggered or hexagonal cell to the next.
    bool staggers_columns, staggers_even;
} tiled_grid;

typedef struct tiled_tileset {
    art_tileset common;
    const char *path; // Of the file that holds it.
    const json_t *json;
    art_level_picture *sheet;
    art_tile **tiles; // By id. An image collection may have gaps.
    int id_count, tile_width, tile_height;
    art_point anchor; // A tile object's position, as a fraction of its size.
    tiled_grid grid;  // That its collision objects were drawn on.
} tiled_tileset;

// A tileset as a map or template refers to it.
typedef struct tiled_range {
    int first_gid;
    tiled_tileset *set; // NULL if it could not be read.
    const hb_error *failure;
} tiled_range;

typedef struct tiled_map {
    art_level *level;
    json_t *files; // Templates, tilesets and the numbers of pictures, keyed by path.
    tiled_grid grid;
    bool is_infinite;
    tiled_range *ranges;
    tiled_tileset **sets;
    art_level_picture **pictures;
    int range_count, set_count, picture_count, tile_total;
} tiled_map;

typedef struct tiled_object {
    const json_t *own, *base; // The second is its template's object, or NULL.
    const json_t *template_tileset;
    const char *template_path;
} tiled_object;

// xml.c. The caller gives `*out` to json_decref.
hb_status tiled_parse_xml(const char *text, size_t size, json_t **out, hb_error *error);

// document.c. Either XML or JSON. `type` is "map", "tileset" or "template". The map keeps what
// these give.
hb_status tiled_parse(tiled_map *map, const char *path, const art_buffer *content, const char *type,
                      json_t **out, hb_error *error);
hb_status tiled_open(tiled_map *map, const char *path, const char *type, json_t **out,
                     hb_error *error);
// NULL if the key is absent, empty or not a string.
const char *tiled_text(const json_t *object, const char *key);
bool tiled_text_is(const json_t *object, const char *key, const char *text);
// Two numbers, each zero if absent.
hb_status tiled_pair(const json_t *object, const char *x_key, const char *y_key, art_point *out,
                     hb_error *error);
// False unless the value is a whole number of 32 bits.
bool tiled_is_gid(const json_t *value, hb_cell *out);

// properties.c. `list` is in any of the forms that Tiled has written, or NULL.
hb_status tiled_read_properties(art_level *level, const json_t *list, hb_map_label *label,
                                hb_error *error);

// cells.c. Decodes a layer's data, or that of one of its chunks, into `count` gids.
hb_status tiled_decode_cells(const json_t *layer, const json_t *data, hb_cell *cells, size_t count,
                             hb_error *error);

// grid.c. Reads the map's grid, and gives the level a square one that its cells' corners lie on.
hb_status tiled_read_grid(tiled_map *map, const json_t *root, hb_error *error);
// From the units of objects' positions and shapes to pixels on the screen.
art_matrix tiled_projection(const tiled_grid *grid);
// A gid's tile, flips and turn. On hexagons two of its flags are turns.
art_stamp tiled_stamp_of(const tiled_grid *grid, hb_cell gid);
// Replaces a layer's blocks with stamps, unless the map is orthogonal.
hb_status tiled_project_cells(tiled_map *map, art_level_layer *layer, hb_error *error);

// objects.c. Reads all of an object but its tile, in the file at `holder`.
hb_status tiled_read_object(tiled_map *map, const char *holder, const tiled_grid *grid,
                            art_point offset, tiled_object *source, art_object *out,
                            hb_error *error);
// The object or its template's, whichever gives a key.
const json_t *tiled_owner_of(const tiled_object *object, const char *key);
const char *tiled_class_of(const json_t *json);
void tiled_locate_object(const json_t *json, size_t index, hb_error *error);

// tilesets.c. The tileset that `json` holds or names, in the file at `holder`.
hb_status tiled_read_range(tiled_map *map, const char *holder, const json_t *json, tiled_range *out,
                           hb_error *error);
// Counts a sheet's tiles again from its picture, if that can be read.
hb_status tiled_recount_sheet(tiled_map *map, tiled_tileset *set, hb_error *error);

// gids.c. A tileset that cannot be read fails where it is first used, so as to name the layer.
hb_status tiled_read_ranges(tiled_map *map, const json_t *root, hb_error *error);
hb_status tiled_find_tile(tiled_map *map, const tiled_range *ranges, int count, hb_cell gid,
                          art_tile **out, hb_error *error);
// Gives the level its tiles, once the layers have been read.
hb_status tiled_number_tiles(tiled_map *map, hb_error *error);

// layers.c
hb_status tiled_read_layers(tiled_map *map, const json_t *root, hb_error *error);

#endif
