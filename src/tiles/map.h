// How a map is stored.
//
// A layer is a directory of chunks, 16 cells square. A cell is a code, its tile's number times 8
// plus its flips, in as few bytes as the map's tiles need. The cells that the map was made with
// never change: a chunk is copied at its first edit, which is how snapshots tell what is new.
#ifndef HB_TILES_MAP_H
#define HB_TILES_MAP_H

#include "base/bytes.h"
#include "geometry/form.h"
#include "tiles/block_grid.h"
#include "tiles/box_group.h"
#include "tiles/change_list.h"
#include "tiles/metadata.h"
#include "tiles/occupancy.h"
#include "tiles/patch.h"

#include <hitbox/tiles.h>

enum {
    HB_CHUNK_SHIFT = 4,
    HB_CHUNK_SIDE = 1 << HB_CHUNK_SHIFT,
    HB_CHUNK_CELLS = HB_CHUNK_SIDE * HB_CHUNK_SIDE,
    HB_CHUNK_PADDING = 3, // Codes are read four bytes at a time.
    HB_FLIP_BITS = 3,
};

// The kinds of a map's table. Frame n of the first is tile n, with its offset as the origin, and
// frame n + 1 of the second is object n. Frame 0 of each is empty.
enum { HB_TILES_KIND, HB_OBJECTS_KIND };

// A part as it stands in a cell, with offsets from the cell's top-left.
typedef struct hb_tile_form {
    hb_ibox reach; // Of a tile's part: hb_whole_pixels_around its bounds.
    int32_t role;
    hb_form form;
} hb_tile_form;

// A tile with one choice of flips. It is built when a cell first holds it.
typedef struct hb_variant {
    hb_ibox reach;  // Around its forms and the cell.
    uint32_t roles; // Of its forms that have area.
    int32_t count;
    bool overhangs; // Some form lies partly outside the cell.
    bool is_block;  // It does not overhang, and a box of the role "solid" fills the cell.
    hb_tile_form forms[];
} hb_variant;

typedef struct hb_chunk {
    int32_t x, y;
    const uint8_t *codes; // NULL in an unused slot.
    int32_t overhanging;  // How many of its cells hold a variant that overhangs.
    uint32_t edit;        // Its place in the map's `edits`, from 1. Zero if it has no copy.
} hb_chunk;

// The overhangs on one side of a layer's tiles, in classes by their highest bit.
typedef struct hb_overhang_census {
    uint32_t classes; // Those that have any.
    int32_t counts[24], largest[24];
} hb_overhang_census;

typedef struct hb_map_layer {
    hb_ivec origin;      // Of cell (0, 0), on the grid.
    hb_ibox cells;       // Around its blocks.
    hb_ibox chunks;      // Around those cells.
    hb_ibox reach;       // Around that of every variant that it holds,
    uint32_t roles;      // and their roles.
    int32_t overhanging; // As for a chunk.
    hb_occupancy occupancy;
    hb_block_grid blocks;

    // A slot for each of `chunks`, row by row; or in a sparse layer, a hash table of those in use.
    bool sparse;
    hb_chunk *slots;
    size_t slot_count, used_slots;

    char name[HB_MAX_NAME + 1];
    hb_map_label label;
    hb_ibox widest_reach; // Around that of every variant that it has ever held.
    int32_t role_counts[HB_MAX_ROLES];
    hb_overhang_census overhang_sides[4];
} hb_map_layer;

typedef struct hb_placed_object {
    hb_tile_form part;
    hb_ivec at;
} hb_placed_object;

struct hb_map {
    hb_allocator allocator;
    hb_table *table;
    hb_ivec cell_size; // On the grid.
    int32_t tile_count, layer_count, object_count;
    uint32_t code_bytes, code_mask;
    uint32_t solid_role, one_way_role; // As bits, or zero.
    uint64_t hash;                     // Of the map as it was made.

    hb_map_layer *layers;
    uint8_t *codes; // Of every chunk that it was made with.
    size_t code_block_bytes;
    hb_variant **variants;   // By code.
    hb_mask **flipped_masks; // By the number of a mask in the table, times 8, plus the flips.

    hb_change_list edits;          // Every hb_edited_chunk, in the order that they were made.
    hb_change_list changed_chunks; // Those edits that now differ,
    size_t settled_chunks;         // and how many more that no longer do.
    uint64_t edit_hash;            // A sum over every change, of any kind.

    hb_patches patches;
    hb_occupancy fill_occupancy; // It has no bits until the first fill.
    hb_mask *stencil;            // Room for the shape that is being carved or filled with.
    size_t stencil_bytes;

    hb_kept_metadata metadata;
    int32_t entity_count, off_count;
    uint64_t *entities_off; // A bit for each.

    // A binary tree of boxes over the objects. Node 1 is the root, and node n's children are 2n and
    // 2n + 1. The last `leaf_count` nodes are the objects named by `leaf_objects`.
    hb_placed_object *objects;
    hb_box_group *nodes;
    uint32_t *leaf_objects;
    size_t leaf_count;
    uint32_t object_roles;
    hb_occupancy object_occupancy; // Its cells are pixels.
};

extern const hb_envelope hb_map_envelope;
extern const hb_map_label hb_empty_map_label;
extern const uint8_t hb_empty_chunk[HB_CHUNK_CELLS * 3 + HB_CHUNK_PADDING];

// What two boxes share. If that is nothing, some side of it is zero or less.
static inline hb_ibox hb_ibox_common(hb_ibox a, hb_ibox b)
{
    return (hb_ibox){hb_max(a.x0, b.x0), hb_max(a.y0, b.y0), hb_min(a.x1, b.x1),
                     hb_min(a.y1, b.y1)};
}

// Searches go by this box, which still holds a part once carving has turned it into pixels.
static inline hb_ibox hb_whole_pixels_around(hb_ibox box)
{
    return (hb_ibox){box.x0 & -HB_GRID, box.y0 & -HB_GRID, (box.x1 + HB_GRID - 1) & -HB_GRID,
                     (box.y1 + HB_GRID - 1) & -HB_GRID};
}

static inline uint32_t hb_code_of_cell(hb_cell cell)
{
    const uint32_t tile = cell & HB_CELL_TILE;
    return tile ? tile << HB_FLIP_BITS | cell >> (32 - HB_FLIP_BITS) : 0;
}

static inline hb_cell hb_cell_of_code(uint32_t code)
{
    return code >> HB_FLIP_BITS | code << (32 - HB_FLIP_BITS);
}

static inline size_t hb_chunk_bytes(const hb_map *map)
{
    return (size_t)HB_CHUNK_CELLS * map->code_bytes;
}

// Where cell (x, y) of a layer is in its chunk.
static inline uint32_t hb_chunk_index(int32_t x, int32_t y)
{
    return (uint32_t)(y & (HB_CHUNK_SIDE - 1)) * HB_CHUNK_SIDE +
           (uint32_t)(x & (HB_CHUNK_SIDE - 1));
}

static inline uint32_t hb_chunk_code(const hb_map *map, const uint8_t *codes, uint32_t index)
{
    return hb_load_u32(codes + (size_t)index * map->code_bytes) & map->code_mask;
}

static inline void hb_chunk_store(const hb_map *map, uint8_t *codes, uint32_t index, uint32_t code)
{
    for (uint32_t i = 0; i < map->code_bytes; i++)
        codes[index * map->code_bytes + i] = (uint8_t)(code >> (8 * i));
}

// The slot that holds, or would hold, a chunk within `layer->chunks`.
static inline hb_chunk *hb_map_layer_slot(const hb_map_layer *layer, int32_t x, int32_t y)
{
    if (!layer->sparse)
        return &layer->slots[(size_t)(y - layer->chunks.y0) *
                                 (size_t)(layer->chunks.x1 - layer->chunks.x0) +
                             (size_t)(x - layer->chunks.x0)];
    for (size_t i = (size_t)hb_hash_step(hb_hash_step(1, (uint32_t)x), (uint32_t)y);; i++) {
        hb_chunk *slot = &layer->slots[i & (layer->slot_count - 1)];
        if (!slot->codes || (slot->x == x && slot->y == y))
            return slot;
    }
}

static inline bool hb_map_layer_has_cell(const hb_map_layer *layer, int32_t x, int32_t y)
{
    return x >= layer->cells.x0 && x < layer->cells.x1 && y >= layer->cells.y0 &&
           y < layer->cells.y1;
}

// The cell is within `layer->cells`.
static inline uint32_t hb_map_layer_code(const hb_map *map, const hb_map_layer *layer, int32_t x,
                                         int32_t y)
{
    const uint8_t *codes =
        hb_map_layer_slot(layer, x >> HB_CHUNK_SHIFT, y >> HB_CHUNK_SHIFT)->codes;
    return codes ? hb_chunk_code(map, codes, hb_chunk_index(x, y)) : 0;
}

static inline hb_ivec hb_cell_origin(const hb_map *map, const hb_map_layer *layer, int32_t x,
                                     int32_t y)
{
    return (hb_ivec){layer->origin.x + x * map->cell_size.x,
                     layer->origin.y + y * map->cell_size.y};
}

// A box that is larger by as much as tiles overhang their cells meets every cell that matters.
static inline hb_ibox hb_map_layer_grow(const hb_map *map, const hb_map_layer *layer, hb_ibox box)
{
    return (hb_ibox){box.x0 - (layer->reach.x1 - map->cell_size.x),
                     box.y0 - (layer->reach.y1 - map->cell_size.y), box.x1 - layer->reach.x0,
                     box.y1 - layer->reach.y0};
}

static inline size_t hb_map_switch_words(const hb_map *map)
{
    return ((size_t)map->entity_count + 63) / 64;
}

static inline uint32_t hb_map_object_owner(const hb_map *map, uint32_t object)
{
    return map->metadata.object_entities ? map->metadata.object_entities[object] : object;
}

static inline bool hb_map_entity_is_off(const hb_map *map, uint32_t entity)
{
    return map->entities_off[entity / 64] >> entity % 64 & 1;
}

// census.c: cell (x, y) of a layer, in `chunk`, gains or loses a code that has been admitted.
void hb_census_add(const hb_map *map, hb_map_layer *layer, hb_chunk *chunk, int32_t x, int32_t y,
                   uint32_t code);
void hb_census_remove(const hb_map *map, hb_map_layer *layer, hb_chunk *chunk, int32_t x, int32_t y,
                      uint32_t code);

// The same for every cell of a chunk that is new to the census.
void hb_census_add_chunk(const hb_map *map, hb_map_layer *layer, hb_chunk *chunk);

// Building a map, for hb_map_create and hb_map_load. After a failure, hb_map_destroy is safe.

// Refuses a list that is missing or too long. `what` is plural.
hb_status hb_check_map_list(const void *items, int count, int limit, const char *what,
                            hb_error *error);

// Makes a map with no cells around a table, which it then owns, even if it fails.
hb_status hb_map_begin(hb_table *table, int32_t cell_width, int32_t cell_height,
                       int32_t layer_count, hb_map **out, hb_error *error);

// Sets up a layer's directory, with room for this many chunks. `cells` may be all zero.
hb_status hb_map_layer_begin(hb_map *map, hb_map_layer *layer, const char *name, hb_ivec offset,
                             hb_ibox cells, size_t chunk_count, hb_error *error);

// Makes room for one more chunk in a sparse layer.
hb_status hb_map_layer_reserve(const hb_map *map, hb_map_layer *layer, hb_error *error);

// Checks a code, and builds its variant if need be. No answer changes.
hb_status hb_map_admit(hb_map *map, uint32_t code, hb_error *error);
void hb_map_free_variants(hb_map *map);

// Puts one object in its place; and once all are, builds their tree.
hb_status hb_map_place_object(hb_map *map, int32_t index, hb_vec2 at, hb_error *error);
hb_status hb_map_index_objects(hb_map *map, hb_error *error);

// Indexes the cells and objects, and hashes the map, once it is whole.
hb_status hb_map_finish(hb_map *map, hb_error *error);

#endif
