/// Tile maps: layers of cells that each name a tile, and shapes that stand free of the grid.
///
///     hb_part block = {"solid", hb_box(0, 0, 16, 16)};
///     hb_tile tiles[] = {{.parts = &block, .part_count = 1}};
///     hb_cell cells[] = {0, 0, 1,
///                        1, 1, 1};
///     hb_cell_block all = {.width = 3, .height = 2, .cells = cells};
///     hb_tile_layer layer = {.blocks = &all, .block_count = 1};
///     hb_map_create(&(hb_map_desc){.cell_width = 16, .cell_height = 16, .tiles = tiles,
///                                  .tile_count = 1, .layers = &layer, .layer_count = 1},
///                   NULL, &map, &error);
///
/// A query visits only the cells on its way, and gives the answers of hb_overlap and hb_sweep for
/// the parts there. Queries never allocate, and any number of threads may run them while no cell
/// is being set. They find nothing for a NULL map, an invalid shape, or a position that is NaN or
/// past HB_MAX_POSITION. Their `roles` has a bit for each role's number; zero means every role.
#ifndef HITBOX_TILES_H
#define HITBOX_TILES_H

#include "actor.h"
#include "move.h"
#include "swarm.h"
#include "sweep.h"
#include "table.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_MAX_TILES = 1 << 20,
    HB_MAX_MAP_LAYERS = 1024,
    HB_MAX_MAP_OBJECTS = 1 << 20,
    HB_MAX_MAP_CELLS = 1 << 29, ///< In all blocks, each rounded out to multiples of 16 cells.
};

/// A tile's number, from 1, with any of the flips below. Zero is an empty cell.
/// The bits are those of Tiled, whose fourth flag, 0x10000000, is dropped.
typedef uint32_t hb_cell;

#define HB_CELL_FLIP_X 0x80000000U
#define HB_CELL_FLIP_Y 0x40000000U
#define HB_CELL_TRANSPOSE 0x20000000U ///< Swaps x and y, before the other two.
#define HB_CELL_TILE 0x0fffffffU      ///< The bits of the tile's number.

typedef struct hb_map hb_map;
typedef struct hb_map_metadata hb_map_metadata; ///< See entity.h.

/// A tile's picture is flipped within itself, and then stands with its bottom-left on that of its
/// cell, moved by the offset. So a large tile reaches up and right.
typedef struct hb_tile {
    const hb_part *parts; ///< Offsets from the picture's top-left.
    int part_count;       ///< May be zero.
    int width, height;    ///< The picture's size. Zero: the cell's.
    int offset_x, offset_y;
    uint64_t reserved;
} hb_tile;

/// A rectangle of cells, row by row.
typedef struct hb_cell_block {
    int x, y; ///< Its top-left cell. Either may be negative.
    int width, height;
    const hb_cell *cells;
} hb_cell_block;

/// Cells outside the blocks are empty, and take no memory. Where blocks overlap, a later cell
/// replaces an earlier one unless it is empty.
typedef struct hb_tile_layer {
    const char *name;       ///< UTF-8 of up to HB_MAX_NAME bytes, or NULL. It need not be unique.
    int offset_x, offset_y; ///< The top-left of cell (0, 0), in pixels.
    const hb_cell_block *blocks;
    int block_count;
    uint64_t reserved;
} hb_tile_layer;

/// A shape that stands free of the grid, with its origin at `at`.
typedef struct hb_map_object {
    hb_part part;
    hb_vec2 at;
} hb_map_object;

typedef struct hb_map_desc {
    int cell_width, cell_height; ///< In pixels, from 1 to HB_MAX_EXTENT.
    const hb_tile *tiles;        ///< `tiles[0]` is tile 1.
    int tile_count;
    const hb_tile_layer *layers;
    int layer_count;
    const hb_map_object *objects;
    int object_count;
    uint64_t reserved[4];
} hb_map_desc;

typedef struct hb_map_options {
    hb_allocator allocator;
    uint64_t reserved[3];
    const hb_map_metadata *metadata; ///< Entities, names and properties. Not for hb_map_load.
} hb_map_options;

/// Which part of a map. Map order is by layer, row, column and part, and then the objects.
typedef struct hb_map_part {
    int layer;    ///< -1 for an object, and HB_FILL_LAYER for filled pixels (see carve.h).
    int x, y;     ///< The cell. Zero for an object.
    hb_cell cell; ///< What it holds.
    int part;     ///< The index among the tile's parts, or among the objects.
    int role;
} hb_map_part;

typedef struct hb_map_hit {
    hb_map_part part;
    hb_impact impact;
} hb_map_hit;

/// Something that a walker stands on, or has bumped. Where it touches several alike, this is the
/// one nearest to its middle. All zero for none.
typedef struct hb_surface {
    hb_actor actor; ///< In a world: an actor, or HB_MAP_ACTOR. Zero from hb_map_walk.
    uint64_t user;  ///< The actor's.
    /// The map's cell or object. For an actor, only `part` and the table's `role` are set.
    hb_map_part part;
} hb_surface;

typedef struct hb_walked {
    hb_moved moved;
    /// Each is set when `moved` says so. Of several walls or ceilings on the way, it is the last.
    hb_surface floor, wall, ceiling;
} hb_walked;

typedef struct hb_map_info {
    int cell_width, cell_height;
    int tile_count, layer_count, object_count, role_count;
    /// The pixels that hold every block, object and fill, and all that their tiles reach over.
    hb_pixel_box bounds;
} hb_map_info;

typedef struct hb_layer_info {
    int offset_x, offset_y;
    int x, y, width, height; ///< The smallest box of cells around its blocks.
} hb_layer_info;

/// Makes a map from a copy of `desc` and of all that it points to, masks included. Roles are
/// numbered in order of first appearance. Every cell lies within HB_MAX_POSITION. An error names
/// the tile, the object, or the layer and cell. The caller destroys `*out`, which is NULL on
/// failure.
HB_API hb_status hb_map_create(const hb_map_desc *desc, const hb_map_options *options, hb_map **out,
                               hb_error *error);

/// Makes a map from the bytes that hb_map_save wrote, which are checked in full and not kept.
/// The caller destroys `*out`, which is NULL on failure.
/// @return HB_ERR_FORMAT if the bytes are damaged, or come from a later version.
HB_API hb_status hb_map_load(const void *data, size_t size, const hb_map_options *options,
                             hb_map **out, hb_error *error);

/// Writes a map as it is now: the same bytes on every machine. `*size` becomes the size needed, and
/// a NULL `buffer` asks for only that. Never allocates. It is version 1 unless it needs more.
/// @return HB_ERR_LIMIT if `capacity` is too small. The buffer is then left alone.
HB_API hb_status hb_map_save(const hb_map *map, void *buffer, size_t capacity, size_t *size,
                             hb_error *error);

/// Frees a map, and everything that the calls below have returned from it. Accepts NULL.
HB_API void hb_map_destroy(hb_map *map);

/// A map's sizes. All zero for NULL.
HB_API hb_map_info hb_map_get_info(const hb_map *map);

/// A role's name, or a layer's, which may be "". NULL when the number is out of range.
HB_API const char *hb_map_role(const hb_map *map, int role);
HB_API const char *hb_map_layer_name(const hb_map *map, int layer);

/// The number of a role, or of the first layer with a name. -1 when there is none.
HB_API int hb_map_find_role(const hb_map *map, const char *name);
HB_API int hb_map_find_layer(const hb_map *map, const char *name);

/// Where a layer lies. False, with nothing written, if there is none of that number.
HB_API bool hb_map_get_layer(const hb_map *map, int layer, hb_layer_info *out);

/// What a cell holds. Zero outside the map.
HB_API hb_cell hb_map_get(const hb_map *map, int layer, int x, int y);

/// Changes a cell, which must lie in the smallest box around its layer's blocks. Its tile is whole,
/// whatever was carved there. Allocates only at the first change in a square of 16 by 16 cells, and
/// the first use of a tile with given flips.
HB_API hb_status hb_map_set(hb_map *map, int layer, int x, int y, hb_cell cell, hb_error *error);

/// Gives a part's shape, flipped as its cell says, and the position of its origin: for drawing it,
/// or for hb_penetrate. A mask in it belongs to the map. Only `layer`, `x`, `y` and `part` are
/// read. False, with nothing written, if the map has no such part now, or the part has no area.
HB_API bool hb_map_shape(const hb_map *map, const hb_map_part *part, hb_shape *shape, hb_vec2 *at);

/// Returns how many parts a shape overlaps, and writes the first `capacity` of them in map order.
/// With `parts` NULL it stops at the first, and so returns 0 or 1.
HB_API size_t hb_map_overlap(const hb_map *map, const hb_shape *shape, hb_vec2 at, uint32_t roles,
                             hb_map_part *parts, size_t capacity);

/// Returns how many parts a moving shape hits, and writes the first `capacity` of them in order of
/// time. At one time, a part that it starts in comes first, then a side, then a corner, so a seam
/// between tiles never gives the first normal. Map order breaks what ties are left.
HB_API size_t hb_map_sweep_all(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 to,
                               uint32_t roles, hb_map_hit *hits, size_t capacity);

/// The first of those hits, found without looking past it. With `hit` NULL, any hit will do.
HB_API bool hb_map_sweep(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 to,
                         uint32_t roles, hb_map_hit *hit);

/// hb_map_sweep for a ray, which is a swept hb_point(0, 0).
HB_API bool hb_map_ray(const hb_map *map, hb_vec2 from, hb_vec2 to, uint32_t roles,
                       hb_map_hit *hit);

/// hb_swarm_test with the map as the target, except that a bullet has at most one hit: its first,
/// as above. A hit's `target` is the part's role. `parts` is NULL, or has room for
/// `hits->capacity`, and is told which part each hit is on. The swarm is only read.
HB_API hb_status hb_map_test_bullets(const hb_map *map, const hb_swarm *swarm,
                                     const hb_bullets *bullets, uint32_t roles, hb_hits *hits,
                                     hb_map_part *parts, hb_error *error);

/// Moves a shape from (x, y) by (dx, dy), sliding along what it meets. On a floor it keeps its
/// speed across, does not slip, and follows slopes down unless the motion is upward. It is a query:
/// the game keeps the position, and the velocity. `walked` is required.
/// @return HB_ERR_ARGUMENT for an invalid shape, position or option, or if the motion is past
/// HB_MAX_EXTENT.
HB_API hb_status hb_map_walk(const hb_map *map, const hb_shape *shape, float x, float y, float dx,
                             float dy, const hb_move_options *options, hb_walked *walked,
                             hb_error *error);

/// hb_map_walk, without saying what was touched.
HB_API hb_status hb_map_move(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 motion,
                             const hb_move_options *options, hb_moved *moved, hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
