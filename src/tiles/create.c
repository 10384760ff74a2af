// A map from the caller's description.
#include "base/error.h"
#include "base/memory.h"
#include "table/table.h"
#include "tiles/map.h"
#include "tiles/roles.h"

hb_status hb_check_map_list(const void *items, int count, int limit, const char *what,
                            hb_error *error)
{
    if (count < 0 || (count && !items))
        return hb_fail(error, HB_ERR_ARGUMENT, "%d %s are missing", count, what);
    if (count > limit)
        return hb_fail(error, HB_ERR_LIMIT, "there are %d %s; the limit is %d", count, what, limit);
    return HB_OK;
}

// Roles are counted here, as the table's own error would name a frame and not a tile.
static hb_status check_map_part(const hb_part *part, hb_role_tally *roles, hb_error *error)
{
    hb_shape checked;
    hb_status status = hb_check_name(part->role, "role", error);
    if (!status)
        status = hb_tally_role(roles, part->role, error);
    return status ? status : hb_shape_checked(&part->shape, &checked, error);
}

static hb_status check_map_tile(const hb_tile *tile, hb_role_tally *roles, hb_error *error)
{
    if (hb_min(tile->width, tile->height) < 0 ||
        hb_max(tile->width, tile->height) > HB_MAX_EXTENT ||
        hb_max64(hb_abs64(tile->offset_x), hb_abs64(tile->offset_y)) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "its size, %dx%d, and offset, (%d, %d), must be within %d px", tile->width,
                       tile->height, tile->offset_x, tile->offset_y, HB_MAX_EXTENT);
    hb_status status = hb_check_reserved(&tile->reserved, 1, error);
    if (!status)
        status =
            hb_check_map_list(tile->parts, tile->part_count, HB_MAX_FRAME_PARTS, "parts", error);
    for (int i = 0; !status && i < tile->part_count; i++) {
        status = check_map_part(&tile->parts[i], roles, error);
        if (status)
            hb_error_locate(error, "part %d", i);
    }
    return status;
}

static hb_status check_map_plan(const hb_map_desc *desc, hb_error *error)
{
    if (hb_min(desc->cell_width, desc->cell_height) < 1 ||
        hb_max(desc->cell_width, desc->cell_height) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_ARGUMENT, "a cell is %dx%d; each side must be from 1 to %d",
                       desc->cell_width, desc->cell_height, HB_MAX_EXTENT);
    hb_status status = hb_check_reserved(desc->reserved, HB_COUNT_OF(desc->reserved), error);
    if (!status)
        status = hb_check_map_list(desc->tiles, desc->tile_count, HB_MAX_TILES, "tiles", error);
    if (!status)
        status =
            hb_check_map_list(desc->layers, desc->layer_count, HB_MAX_MAP_LAYERS, "layers", error);
    if (!status)
        status = hb_check_map_list(desc->objects, desc->object_count, HB_MAX_MAP_OBJECTS, "objects",
                                   error);
    hb_role_tally roles = {0};
    for (int i = 0; !status && i < desc->tile_count; i++) {
        status = check_map_tile(&desc->tiles[i], &roles, error);
        if (status)
            hb_error_locate(error, "tile %d", i + 1);
    }
    for (int i = 0; !status && i < desc->object_count; i++) {
        status = check_map_part(&desc->objects[i].part, &roles, error);
        if (status)
            hb_error_locate(error, "object %d", i);
    }
    return status;
}

static hb_status create_map_table(const hb_map_desc *desc, const hb_allocator *allocator,
                                  hb_table **out, hb_error *error)
{
    const size_t count = (size_t)desc->tile_count + (size_t)desc->object_count + 2;
    hb_frame *tiles = hb_allocate_zeroed(allocator, count, sizeof *tiles);
    if (!tiles)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a map");
    hb_frame *objects = tiles + desc->tile_count + 1;
    for (int i = 0; i < desc->tile_count; i++) {
        const hb_tile *tile = &desc->tiles[i];
        tiles[i + 1] = (hb_frame){.parts = tile->parts,
                                  .part_count = tile->part_count,
                                  .width = tile->width,
                                  .height = tile->height,
                                  .origin = {(float)tile->offset_x, (float)tile->offset_y}};
    }
    for (int i = 0; i < desc->object_count; i++)
        objects[i + 1] = (hb_frame){.parts = &desc->objects[i].part, .part_count = 1};
    const hb_kind kinds[] = {
        [HB_TILES_KIND] = {.name = "tiles", .frames = tiles, .frame_count = desc->tile_count + 1},
        [HB_OBJECTS_KIND] = {
            .name = "objects", .frames = objects, .frame_count = desc->object_count + 1}};
    const hb_status status =
        hb_table_create(kinds, 2, &(hb_table_options){.allocator = *allocator}, out, error);
    hb_release(allocator, tiles, count, sizeof *tiles);
    return status;
}

// The chunks that a block with any cells lies in.
static hb_ibox chunks_of_block(const hb_cell_block *block)
{
    return (hb_ibox){block->x >> HB_CHUNK_SHIFT, block->y >> HB_CHUNK_SHIFT,
                     ((block->x + block->width - 1) >> HB_CHUNK_SHIFT) + 1,
                     ((block->y + block->height - 1) >> HB_CHUNK_SHIFT) + 1};
}

// Finds the box around a layer's cells, and adds to a count of the chunks that blocks lie in.
static hb_status measure_blocks(const hb_tile_layer *layer, hb_ibox *cells, uint64_t *chunk_count,
                                hb_error *error)
{
    const int64_t furthest = 2 * HB_MAX_POSITION;
    *cells = (hb_ibox){0};
    for (int i = 0; i < layer->block_count; i++) {
        const hb_cell_block *block = &layer->blocks[i];
        if (block->width < 0 || block->height < 0 ||
            (block->width && block->height && !block->cells))
            return hb_fail(error, HB_ERR_ARGUMENT, "block %d: its %dx%d cells are missing", i,
                           block->width, block->height);
        if (!block->width || !block->height)
            continue;
        if (hb_max64(hb_abs64(block->x), hb_abs64(block->y)) > furthest ||
            hb_max(block->width, block->height) > furthest)
            return hb_fail(error, HB_ERR_LIMIT, "block %d lies past %d px", i, HB_MAX_POSITION);
        const hb_ibox box = {block->x, block->y, block->x + block->width, block->y + block->height};
        const hb_ibox chunks = chunks_of_block(block);
        *cells = cells->x0 < cells->x1 ? hb_ibox_union(*cells, box) : box;
        *chunk_count += (uint64_t)(chunks.x1 - chunks.x0) * (uint64_t)(chunks.y1 - chunks.y0);
        if (*chunk_count > HB_MAX_MAP_CELLS / HB_CHUNK_CELLS)
            return hb_fail(error, HB_ERR_LIMIT, "the map has more than %d cells", HB_MAX_MAP_CELLS);
    }
    return HB_OK;
}

// Gives each chunk that a block has a tile in a slot, with no codes of its own yet.
static hb_status claim_chunks(hb_map *map, hb_map_layer *layer, const hb_cell_block *block,
                              hb_error *error)
{
    hb_cell admitted = 0;
    for (int32_t row = 0; row < block->height; row++) {
        for (int32_t column = 0; column < block->width; column++) {
            const hb_cell cell = block->cells[(size_t)row * (size_t)block->width + (size_t)column];
            const int32_t x = block->x + column, y = block->y + row;
            if (!(cell & HB_CELL_TILE))
                continue;
            const hb_status status =
                cell == admitted ? HB_OK : hb_map_admit(map, hb_code_of_cell(cell), error);
            if (status) {
                hb_error_locate(error, "cell (%ld, %ld)", (long)x, (long)y);
                return status;
            }
            if (cell != admitted) // The map's bounds count it even if a later block replaces it.
                layer->widest_reach =
                    hb_ibox_union(layer->widest_reach, map->variants[hb_code_of_cell(cell)]->reach);
            admitted = cell;
            hb_chunk *slot = hb_map_layer_slot(layer, x >> HB_CHUNK_SHIFT, y >> HB_CHUNK_SHIFT);
            layer->used_slots += !slot->codes;
            *slot = (hb_chunk){x >> HB_CHUNK_SHIFT, y >> HB_CHUNK_SHIFT, .codes = hb_empty_chunk};
        }
    }
    return HB_OK;
}

static hb_status plan_layer(hb_map *map, hb_map_layer *layer, const hb_tile_layer *from,
                            uint64_t *chunk_count, hb_error *error)
{
    const uint64_t before = *chunk_count;
    hb_ibox cells;
    hb_status status = hb_check_reserved(&from->reserved, 1, error);
    if (!status)
        status = hb_check_map_list(from->blocks, from->block_count, INT32_MAX, "blocks", error);
    if (!status)
        status = measure_blocks(from, &cells, chunk_count, error);
    if (!status)
        status =
            hb_map_layer_begin(map, layer, from->name, (hb_ivec){from->offset_x, from->offset_y},
                               cells, (size_t)(*chunk_count - before), error);
    for (int i = 0; !status && i < from->block_count; i++)
        status = claim_chunks(map, layer, &from->blocks[i], error);
    return status;
}

static void copy_block(hb_map *map, const hb_map_layer *layer, const hb_cell_block *block)
{
    for (int32_t row = 0; row < block->height; row++) {
        for (int32_t column = 0; column < block->width; column++) {
            const uint32_t code =
                hb_code_of_cell(block->cells[(size_t)row * (size_t)block->width + (size_t)column]);
            const int32_t x = block->x + column, y = block->y + row;
            if (!code)
                continue;
            const hb_chunk *slot =
                hb_map_layer_slot(layer, x >> HB_CHUNK_SHIFT, y >> HB_CHUNK_SHIFT);
            hb_chunk_store(map, map->codes + (slot->codes - map->codes), hb_chunk_index(x, y),
                           code);
        }
    }
}

static hb_status copy_layers(hb_map *map, const hb_map_desc *desc, hb_error *error)
{
    uint64_t chunk_count = 0;
    size_t used = 0;
    for (int i = 0; i < desc->layer_count; i++) {
        hb_map_layer *layer = &map->layers[i];
        const hb_status status = plan_layer(map, layer, &desc->layers[i], &chunk_count, error);
        if (status && *layer->name)
            hb_error_locate(error, "layer \"%s\"", layer->name);
        else if (status)
            hb_error_locate(error, "layer %d", i);
        if (status)
            return status;
        used += layer->used_slots;
    }

    map->code_block_bytes = used * hb_chunk_bytes(map) + HB_CHUNK_PADDING;
    map->codes = hb_allocate_zeroed(&map->allocator, 1, map->code_block_bytes);
    if (!map->codes)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for %zu bytes of cells",
                       map->code_block_bytes);
    used = 0;
    for (int i = 0; i < desc->layer_count; i++) {
        hb_map_layer *layer = &map->layers[i];
        for (size_t slot = 0; slot < layer->slot_count; slot++)
            if (layer->slots[slot].codes)
                layer->slots[slot].codes = map->codes + used++ * hb_chunk_bytes(map);
        for (int j = 0; j < desc->layers[i].block_count; j++)
            copy_block(map, layer, &desc->layers[i].blocks[j]);
    }
    return HB_OK;
}

hb_status hb_map_create(const hb_map_desc *desc, const hb_map_options *options, hb_map **out,
                        hb_error *error)
{
    static const hb_map_options defaults = {0};
    if (!options)
        options = &defaults;
    if (out)
        *out = NULL;
    if (!desc || !out)
        return hb_fail(error, HB_ERR_ARGUMENT, "desc and out are required");

    hb_table *table = NULL;
    hb_map *map = NULL;
    hb_status status = HB_CHECK_OPTIONS(options, error);
    if (!status)
        status = check_map_plan(desc, error);
    if (!status)
        status = create_map_table(desc, &options->allocator, &table, error);
    if (!status)
        status = hb_map_begin(table, desc->cell_width, desc->cell_height, desc->layer_count, &map,
                              error);
    for (int i = 0; !status && i < desc->object_count; i++)
        status = hb_map_place_object(map, i, desc->objects[i].at, error);
    if (!status)
        status = copy_layers(map, desc, error);
    if (!status)
        status = hb_map_keep_metadata(map, options->metadata, error);
    if (!status)
        status = hb_map_finish(map, error);
    if (status) {
        hb_map_destroy(map);
        return status;
    }
    *out = map;
    return HB_OK;
}
