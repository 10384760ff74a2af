// The parts of a map's life that creating and loading share, and the questions about its sizes.
#include "tiles/map.h"

#include "base/error.h"
#include "base/memory.h"
#include "sweep/obstacles.h"
#include "table/table.h"
#include "tiles/edits.h"

const uint8_t hb_empty_chunk[HB_CHUNK_CELLS * 3 + HB_CHUNK_PADDING] = {0};

static uint32_t bit_of_role(const hb_table *table, const char *name)
{
    const int role = hb_table_find_role(table, name);
    return role < 0 ? 0 : UINT32_C(1) << role;
}

hb_status hb_map_begin(hb_table *table, int32_t cell_width, int32_t cell_height,
                       int32_t layer_count, hb_map **out, hb_error *error)
{
    const hb_allocator *allocator = &table->allocator;
    hb_map *map = *out = hb_allocate_zeroed(allocator, 1, sizeof *map);
    if (!map) {
        hb_table_destroy(table);
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a map");
    }
    map->allocator = *allocator;
    map->table = table;
    map->cell_size = (hb_ivec){cell_width * HB_GRID, cell_height * HB_GRID};
    map->tile_count = table->kinds[HB_TILES_KIND].frame_count - 1;
    map->object_count = table->kinds[HB_OBJECTS_KIND].frame_count - 1;
    map->layer_count = layer_count;
    map->solid_role = bit_of_role(table, HB_SOLID_ROLE);
    if (!map->solid_role && table->role_count < HB_MAX_ROLES)
        map->solid_role = UINT32_C(1) << table->role_count; // For fills.
    map->one_way_role = bit_of_role(table, HB_ONE_WAY_ROLE);

    const size_t codes = ((size_t)map->tile_count + 1) << HB_FLIP_BITS;
    map->code_bytes = (uint32_t)hb_highest_bit(codes - 1) / 8 + 1;
    map->code_mask = UINT32_MAX >> (32 - 8 * map->code_bytes);
    map->layers = hb_allocate_zeroed(allocator, (size_t)layer_count, sizeof *map->layers);
    map->variants = hb_allocate_zeroed(allocator, codes, sizeof(void *));
    map->flipped_masks =
        hb_allocate_zeroed(allocator, table->mask_count << HB_FLIP_BITS, sizeof(void *));
    map->objects = hb_allocate(allocator, (size_t)map->object_count, sizeof *map->objects);
    if (!map->layers || !map->variants || !map->flipped_masks || !map->objects)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a map");
    return HB_OK;
}

static bool lines_fit_the_world(int32_t first, int32_t end, int32_t size, int32_t offset)
{
    return first <= end && (int64_t)first * (size / HB_GRID) + offset >= -HB_MAX_POSITION &&
           (int64_t)end * (size / HB_GRID) + offset <= HB_MAX_POSITION;
}

static hb_status resize_directory(const hb_map *map, hb_map_layer *layer, size_t slot_count,
                                  hb_error *error)
{
    hb_chunk *const old = layer->slots;
    const size_t old_count = layer->slot_count;
    hb_chunk *slots = hb_allocate_zeroed(&map->allocator, slot_count, sizeof *slots);
    if (!slots)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a layer");
    layer->slots = slots;
    layer->slot_count = slot_count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].codes)
            *hb_map_layer_slot(layer, old[i].x, old[i].y) = old[i];
    hb_release(&map->allocator, old, old_count, sizeof *old);
    return HB_OK;
}

hb_status hb_map_layer_begin(hb_map *map, hb_map_layer *layer, const char *name, hb_ivec offset,
                             hb_ibox cells, size_t chunk_count, hb_error *error)
{
    if (name && *name) {
        const hb_status status = hb_check_name(name, "layer", error);
        if (status)
            return status;
        memcpy(layer->name, name, strlen(name));
    }
    if (hb_abs64(offset.x) > HB_MAX_POSITION || hb_abs64(offset.y) > HB_MAX_POSITION ||
        !lines_fit_the_world(cells.x0, cells.x1, map->cell_size.x, offset.x) ||
        !lines_fit_the_world(cells.y0, cells.y1, map->cell_size.y, offset.y))
        return hb_fail(error, HB_ERR_LIMIT, "its offset or its cells lie past %d px",
                       HB_MAX_POSITION);
    layer->origin = (hb_ivec){offset.x * HB_GRID, offset.y * HB_GRID};
    layer->cells = cells;
    layer->label = (hb_map_label){.name = layer->name, .class_name = ""};
    layer->reach = layer->widest_reach = (hb_ibox){0, 0, map->cell_size.x, map->cell_size.y};
    const hb_ibox chunks = {cells.x0 >> HB_CHUNK_SHIFT, cells.y0 >> HB_CHUNK_SHIFT,
                            (cells.x1 + HB_CHUNK_SIDE - 1) >> HB_CHUNK_SHIFT,
                            (cells.y1 + HB_CHUNK_SIDE - 1) >> HB_CHUNK_SHIFT};
    layer->chunks = chunks;

    const uint64_t area = (uint64_t)(chunks.x1 - chunks.x0) * (uint64_t)(chunks.y1 - chunks.y0);
    layer->sparse = area > 16 * (uint64_t)chunk_count + 64;
    const uint64_t hashed = UINT64_C(4) << hb_highest_bit(chunk_count | 1);
    return resize_directory(map, layer, (size_t)(layer->sparse ? hashed : area), error);
}

hb_status hb_map_layer_reserve(const hb_map *map, hb_map_layer *layer, hb_error *error)
{
    if (!layer->sparse || 2 * layer->used_slots < layer->slot_count)
        return HB_OK;
    return resize_directory(map, layer, 2 * layer->slot_count, error);
}

static uint64_t hash_layer(const hb_map *map, const hb_map_layer *layer)
{
    const int32_t numbers[] = {layer->origin.x, layer->origin.y, layer->cells.x0,
                               layer->cells.y0, layer->cells.x1, layer->cells.y1};
    uint64_t hash = 1;
    for (size_t i = 0; i < HB_COUNT_OF(numbers); i++)
        hash = hb_hash_step(hash, (uint32_t)numbers[i]);
    // A sum, as the order of the slots is not fixed.
    for (const hb_chunk *chunk = layer->slots; chunk < layer->slots + layer->slot_count; chunk++)
        if (chunk->codes)
            hash += hb_hash_step(hb_checksum(chunk->codes, hb_chunk_bytes(map)),
                                 (uint64_t)(uint32_t)chunk->x << 32 | (uint32_t)chunk->y);
    return hash;
}

static bool index_layer(const hb_map *map, hb_map_layer *layer)
{
    const hb_ivec origin = {layer->origin.x / HB_GRID, layer->origin.y / HB_GRID};
    const hb_ivec size = {map->cell_size.x / HB_GRID, map->cell_size.y / HB_GRID};
    const uint64_t most_bits = (uint64_t)layer->slot_count * HB_CHUNK_CELLS;
    if (!hb_occupancy_create(&layer->occupancy, layer->cells, origin, size, most_bits,
                             &map->allocator) ||
        !hb_block_grid_create(&layer->blocks, layer->cells, origin, size, most_bits,
                              &map->allocator))
        return false;
    for (hb_chunk *chunk = layer->slots; chunk < layer->slots + layer->slot_count; chunk++)
        if (chunk->codes)
            hb_census_add_chunk(map, layer, chunk);
    return true;
}

hb_status hb_map_finish(hb_map *map, hb_error *error)
{
    for (int32_t i = 0; i < map->layer_count; i++)
        if (!index_layer(map, &map->layers[i]))
            return hb_fail(error, HB_ERR_MEMORY, "no memory for a layer");

    size_t size = 0;
    hb_table_save(map->table, NULL, 0, &size, NULL);
    unsigned char *table = hb_allocate(&map->allocator, 1, size);
    if (!table)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a map");
    hb_table_save(map->table, table, size, &size, NULL);
    uint64_t hash = hb_checksum(table, size);
    hb_release(&map->allocator, table, 1, size);

    hash = hb_hash_step(hb_hash_step(hash, (uint32_t)map->cell_size.x), (uint32_t)map->cell_size.y);
    for (int32_t i = 0; i < map->layer_count; i++)
        hash = hb_hash_step(hash, hash_layer(map, &map->layers[i]));
    for (const hb_placed_object *it = map->objects; it < map->objects + map->object_count; it++)
        hash = hb_hash_step(hb_hash_step(hash, (uint32_t)it->at.x), (uint32_t)it->at.y);
    map->hash = hash;
    return hb_map_index_objects(map, error);
}

void hb_map_destroy(hb_map *map)
{
    if (!map)
        return;
    const hb_allocator allocator = map->allocator;
    hb_map_free_variants(map);
    for (int32_t i = 0; map->layers && i < map->layer_count; i++) {
        hb_release(&allocator, map->layers[i].slots, map->layers[i].slot_count, sizeof(hb_chunk));
        hb_occupancy_free(&map->layers[i].occupancy, &allocator);
        hb_block_grid_free(&map->layers[i].blocks, &allocator);
    }
    hb_occupancy_free(&map->object_occupancy, &allocator);
    hb_free_edited_chunks(map);
    hb_free_patches(map);
    hb_release(&allocator, map->stencil, 1, map->stencil_bytes);
    hb_release(&allocator, map->metadata.block, 1, map->metadata.block_bytes);
    hb_release(&allocator, map->entities_off, hb_map_switch_words(map), sizeof(uint64_t));
    hb_release(&allocator, map->layers, (size_t)map->layer_count, sizeof *map->layers);
    hb_release(&allocator, map->codes, 1, map->code_block_bytes);
    hb_release(&allocator, map->objects, (size_t)map->object_count, sizeof *map->objects);
    hb_release(&allocator, map->nodes, hb_groups_for(2 * map->leaf_count), sizeof *map->nodes);
    hb_release(&allocator, map->leaf_objects, map->leaf_count, sizeof *map->leaf_objects);
    hb_table_destroy(map->table);
    hb_release(&allocator, map, 1, sizeof *map);
}

static int count_map_roles(const hb_map *map)
{
    const int made_with = map->table->role_count;
    return made_with + (made_with < HB_MAX_ROLES && map->patches.fill_roles >> made_with);
}

hb_map_info hb_map_get_info(const hb_map *map)
{
    if (!map)
        return (hb_map_info){0};
    hb_ibox all = hb_grouped_box(map->nodes, 1);
    for (int32_t i = 0; i < map->layer_count; i++) {
        const hb_map_layer *layer = &map->layers[i];
        const hb_ibox cells = layer->cells;
        if (cells.x0 == cells.x1 || cells.y0 == cells.y1)
            continue;
        const hb_ivec first = hb_cell_origin(map, layer, cells.x0, cells.y0);
        const hb_ivec last = hb_cell_origin(map, layer, cells.x1 - 1, cells.y1 - 1);
        all = hb_ibox_union(all, hb_ibox_union(hb_ibox_move(layer->widest_reach, first),
                                               hb_ibox_move(layer->widest_reach, last)));
    }
    if (map->patches.fill_count) {
        const hb_ibox squares = map->patches.fill_squares;
        const int32_t side = HB_FILL_SIDE * HB_GRID;
        all = hb_ibox_union(all, (hb_ibox){squares.x0 * side, squares.y0 * side, squares.x1 * side,
                                           squares.y1 * side});
    }
    all = all.x0 < all.x1 ? hb_ibox_pixels(all) : (hb_ibox){0};
    return (hb_map_info){.cell_width = map->cell_size.x / HB_GRID,
                         .cell_height = map->cell_size.y / HB_GRID,
                         .tile_count = map->tile_count,
                         .layer_count = map->layer_count,
                         .object_count = map->object_count,
                         .role_count = count_map_roles(map),
                         .bounds = {all.x0, all.y0, all.x1, all.y1}};
}

const char *hb_map_role(const hb_map *map, int role)
{
    if (!map || role < 0 || role >= count_map_roles(map))
        return NULL;
    return role < map->table->role_count ? hb_table_role(map->table, role) : HB_SOLID_ROLE;
}

int hb_map_possible_role(const hb_map *map, const char *name)
{
    if (!map)
        return -1;
    const int role = hb_table_find_role(map->table, name);
    const bool is_solid = role < 0 && map->solid_role && name && strcmp(name, HB_SOLID_ROLE) == 0;
    return is_solid ? hb_lowest_bit(map->solid_role) : role;
}

int hb_map_find_role(const hb_map *map, const char *name)
{
    const int role = hb_map_possible_role(map, name);
    return role >= 0 && role < count_map_roles(map) ? role : -1;
}

const char *hb_map_layer_name(const hb_map *map, int layer)
{
    return map && layer >= 0 && layer < map->layer_count ? map->layers[layer].name : NULL;
}

int hb_map_find_layer(const hb_map *map, const char *name)
{
    for (int i = 0; map && name && i < map->layer_count; i++)
        if (strcmp(map->layers[i].name, name) == 0)
            return i;
    return -1;
}

bool hb_map_get_layer(const hb_map *map, int layer, hb_layer_info *out)
{
    if (!hb_map_layer_name(map, layer) || !out)
        return false;
    const hb_ivec origin = map->layers[layer].origin;
    const hb_ibox cells = map->layers[layer].cells;
    *out = (hb_layer_info){.offset_x = origin.x / HB_GRID,
                           .offset_y = origin.y / HB_GRID,
                           .x = cells.x0,
                           .y = cells.y0,
                           .width = cells.x1 - cells.x0,
                           .height = cells.y1 - cells.y0};
    return true;
}

hb_cell hb_map_get(const hb_map *map, int layer, int x, int y)
{
    if (!hb_map_layer_name(map, layer) || !hb_map_layer_has_cell(&map->layers[layer], x, y))
        return 0;
    return hb_cell_of_code(hb_map_layer_code(map, &map->layers[layer], x, y));
}
