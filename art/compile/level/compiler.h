// What the parts of the level compiler share. Each file calls only those listed before it.
#ifndef ART_COMPILE_LEVEL_COMPILER_H
#define ART_COMPILE_LEVEL_COMPILER_H

#include "compile/level/level.h"

typedef struct level_compiler {
    art_level *level;
    art_arena *arena;
    const art_level_options *options;

    // One tile may be a wall in a solid layer and scenery in another, so each style of layer has a
    // bank of all the level's tiles. Copies for stamps that lie off the grid come after the banks.
    art_layer_style *banks;
    hb_tile *tiles;
    hb_map_label *tile_labels;
    hb_tile_layer *layers;
    hb_map_label *layer_labels, *entity_layers;
    hb_map_object *objects;
    hb_map_entity *entities;
    int bank_count, tile_count, layer_count, entity_layer_count, object_count, entity_count;

    const char *roles[HB_MAX_ROLES];
    int role_count, part_count, empty_shape_count;
    bool has_painted_tiles, has_colliding_tiles, warned_of_class;
} level_compiler;

// Where parts go: among a tile's, or with `tile` NULL among the map's objects.
typedef struct part_target {
    level_compiler *job;
    art_frame *tile;
    const char *role; // Empty if they go nowhere.
} part_target;

// shapes.c. Each adds the parts for a shape from (0, 0) to `size`, as `place` transforms it.
hb_status level_add_rectangle(part_target to, art_point size, art_matrix place, hb_error *error);
hb_status level_add_ellipse(part_target to, art_point size, art_matrix place, hb_error *error);
hb_status level_add_capsule(part_target to, art_point size, art_matrix place, hb_error *error);
hb_status level_add_point(part_target to, art_point point, hb_error *error);
hb_status level_add_polygon(part_target to, const art_point *outline, int count, art_matrix place,
                            hb_error *error);
hb_status level_add_pixels(part_target to, const art_image *image, art_matrix place,
                           hb_error *error);

// objects.c. A tile's collision shapes, or what stands in for them.
hb_status level_add_tile_shapes(part_target to, art_tile *tile, art_tile_fill fill,
                                art_matrix place, hb_error *error);
hb_status level_add_entities(level_compiler *job, const art_level_layer *layer, hb_error *error);

// tiles.c. Adds one of the core's tiles, for a stamp that is `x` and `y` from the corner of its
// cell. Flips are left to the core unless the stamp is turned.
hb_status level_add_tile(level_compiler *job, art_layer_style style, art_stamp stamp,
                         hb_error *error);
// What a layer adds to its tiles' numbers. Makes its bank if it is the first of its style.
hb_status level_find_bank(level_compiler *job, art_layer_style style, hb_cell *base,
                          hb_error *error);
// Whether a painted tile is solid all over its cell, and so the same however it is flipped.
bool level_fills_footprint(const level_compiler *job, const art_tile *tile, art_layer_style style);

// stamps.c. Lays a layer's stamps on the grid, in the core's layer `number`. Those that share a
// cell go to further layers, which are added.
hb_status level_lay_stamps(level_compiler *job, const art_level_layer *layer, hb_cell base,
                           int number, hb_error *error);

// advice.c. Is told of each tile that a layer holds, and then warns of what was probably meant to
// collide, and does not.
void level_note_tile(level_compiler *job, const art_level_layer *layer, const art_tile *tile,
                     const hb_tile *compiled);
void level_advise(const level_compiler *job);

#endif
