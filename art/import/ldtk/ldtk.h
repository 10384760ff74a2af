// What the parts of the LDtk importer share. Each file calls only those listed before it.
#ifndef ART_IMPORT_LDTK_LDTK_H
#define ART_IMPORT_LDTK_LDTK_H

#include "document/level.h"
#include "support/json.h"

typedef struct ldtk_tileset {
    art_tileset common;
    int first, columns, rows, side, padding; // Its tiles are numbered from `first`, row by row.
} ldtk_tileset;

typedef struct ldtk_project {
    art_level *level;
    const json_t *root;
    json_t *index; // Definitions by uid, and levels' names and entities' ids by iid.
    ldtk_tileset **tilesets;
    int tileset_count, tile_slots;
    bool has_spare_roles; // There are enough for every IntGrid value, used or not.
} ldtk_project;

// A layer, while it is read.
typedef struct ldtk_layer {
    art_level_layer common;
    const json_t *json, *definition;
    int side, columns, rows;
} ldtk_layer;

// project.c. LDtk writes null for what is absent. The text is NULL then, and the list is empty.
const char *ldtk_text(const json_t *object, const char *key);
hb_status ldtk_list(const json_t *object, const char *key, json_t **out, hb_error *error);
// An array of two whole numbers, which is required.
hb_status ldtk_pair(const json_t *object, const char *key, int *x, int *y, hb_error *error);
hb_status ldtk_index_definitions(ldtk_project *project, hb_error *error);
// The definition whose uid is the value of `key`. `type` is "layers", "entities" or "tilesets".
json_t *ldtk_definition(const ldtk_project *project, const char *type, const json_t *object,
                        const char *key);
// Lists the levels, and finds the one that was asked for. `*out` is NULL if there is a choice.
hb_status ldtk_choose_level(ldtk_project *project, const json_t **out, hb_error *error);

// entities.c. Gives each entity of the level an id, for fields to refer to.
hb_status ldtk_number_entities(ldtk_project *project, const json_t *layers, hb_error *error);
hb_status ldtk_read_fields(ldtk_project *project, const json_t *owner, hb_map_label *label,
                           hb_error *error);
hb_status ldtk_read_entities(ldtk_project *project, ldtk_layer *layer, hb_error *error);

// tiles.c. Adds tiles that take the next numbers.
hb_status ldtk_add_tiles(ldtk_project *project, int64_t count, art_tile like, art_tile **out,
                         hb_error *error);
// The tiles of a tile layer, or those that rules have made.
hb_status ldtk_read_tiles(ldtk_project *project, ldtk_layer *layer, hb_error *error);

// values.c. An IntGrid layer's values, each as a tile that is a square with a role.
hb_status ldtk_read_values(ldtk_project *project, ldtk_layer *layer, hb_error *error);

#endif
