// Setting cells, and keeping track of those that differ from the map as it was made.
//
// Changes are stored as the map's identity (64 bits), then a layer, x, y and cell (32 bits each)
// for each of them, and then a layer of -1.
#include "tiles/changes.h"

#include "base/error.h"
#include "base/memory.h"
#include "tiles/map.h"

typedef struct cell_change {
    int32_t layer, x, y;
    hb_cell cell;
} cell_change;

// The index of the edited chunk that holds a cell, or of the one that it would go before.
static size_t find_edit(const hb_map *map, const cell_change *change)
{
    const int32_t x = change->x >> HB_CHUNK_SHIFT, y = change->y >> HB_CHUNK_SHIFT;
    size_t low = 0, high = map->edit_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const hb_edited_chunk *edit = &map->edits[middle];
        if (edit->layer != change->layer ? edit->layer < change->layer
            : edit->y != y               ? edit->y < y
                                         : edit->x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static hb_status grow_edits(hb_map *map, hb_error *error)
{
    if (map->edit_count < map->edit_room)
        return HB_OK;
    const size_t room = 2 * map->edit_room + 16;
    hb_edited_chunk *edits = hb_allocate(&map->allocator, room, sizeof *edits);
    if (!edits)
        return hb_fail(error, HB_ERR_MEMORY, "no memory to change a cell");
    if (map->edit_count)
        memcpy(edits, map->edits, map->edit_count * sizeof *edits);
    hb_release(&map->allocator, map->edits, map->edit_room, sizeof *edits);
    map->edits = edits;
    map->edit_room = room;
    return HB_OK;
}

// Gives a cell's chunk a copy to change, unless it has one.
static hb_status open_chunk(hb_map *map, const cell_change *change, hb_error *error)
{
    hb_map_layer *layer = &map->layers[change->layer];
    const int32_t x = change->x >> HB_CHUNK_SHIFT, y = change->y >> HB_CHUNK_SHIFT;
    const size_t index = find_edit(map, change);
    const uint8_t *original = hb_map_layer_slot(layer, x, y)->codes;
    if (index < map->edit_count && map->edits[index].codes == original)
        return HB_OK;

    hb_status status = grow_edits(map, error);
    if (!status && !original)
        status = hb_map_layer_reserve(map, layer, error);
    if (status)
        return status;
    uint8_t *codes = hb_allocate(&map->allocator, 1, hb_chunk_bytes(map) + HB_CHUNK_PADDING);
    if (!codes)
        return hb_fail(error, HB_ERR_MEMORY, "no memory to change a cell");
    layer->used_slots += !original;
    original = original ? original : hb_empty_chunk;
    memcpy(codes, original, hb_chunk_bytes(map) + HB_CHUNK_PADDING);
    *hb_map_layer_slot(layer, x, y) = (hb_chunk){x, y, codes};

    hb_edited_chunk *edit = &map->edits[index];
    memmove(edit + 1, edit, (map->edit_count++ - index) * sizeof *edit);
    *edit = (hb_edited_chunk){change->layer, x, y, original, codes};
    return HB_OK;
}

static hb_status prepare_change(hb_map *map, const cell_change *change, hb_error *error)
{
    if (change->layer < 0 || change->layer >= map->layer_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no layer %ld; the map has %ld",
                       (long)change->layer, (long)map->layer_count);
    hb_map_layer *layer = &map->layers[change->layer];
    if (!hb_map_layer_has_cell(layer, change->x, change->y))
        return hb_fail(error, HB_ERR_ARGUMENT, "cell (%ld, %ld) is outside layer %ld",
                       (long)change->x, (long)change->y, (long)change->layer);
    const hb_status status = hb_map_layer_admit(map, layer, hb_code_of_cell(change->cell), error);
    return status ? status : open_chunk(map, change, error);
}

static uint64_t hash_change(const cell_change *change, uint32_t code)
{
    const uint64_t place = (uint64_t)(uint32_t)change->x << 32 | (uint32_t)change->y;
    return hb_hash_step(hb_hash_step(hb_hash_step(1, place), (uint32_t)change->layer), code);
}

static void apply_change(hb_map *map, const cell_change *change)
{
    uint8_t *codes = map->edits[find_edit(map, change)].codes;
    const uint32_t index = hb_chunk_index(change->x, change->y);
    const uint32_t code = hb_code_of_cell(change->cell);
    // The terms for whatever a cell held on the way cancel out.
    map->edit_hash +=
        hash_change(change, code) - hash_change(change, hb_chunk_code(map, codes, index));
    hb_chunk_store(map, codes, index, code);
    hb_map_layer_note(map, &map->layers[change->layer], change->x, change->y, code);
}

hb_status hb_map_set(hb_map *map, int layer, int x, int y, hb_cell cell, hb_error *error)
{
    if (!map)
        return hb_fail(error, HB_ERR_ARGUMENT, "a map is required");
    const cell_change change = {layer, x, y, cell};
    const hb_status status = prepare_change(map, &change, error);
    if (!status)
        apply_change(map, &change);
    return status;
}

uint64_t hb_map_identity(const hb_map *map)
{
    return map->hash;
}

uint64_t hb_map_changes_hash(const hb_map *map)
{
    return map->edit_hash;
}

void hb_map_write_changes(const hb_map *map, hb_writer *writer)
{
    hb_write_number(writer, map->hash, 8);
    for (size_t i = 0; i < map->edit_count; i++) {
        const hb_edited_chunk *edit = &map->edits[i];
        for (int32_t j = 0; j < HB_CHUNK_CELLS; j++) {
            const uint32_t code = hb_chunk_code(map, edit->codes, (uint32_t)j);
            if (code == hb_chunk_code(map, edit->original, (uint32_t)j))
                continue;
            const cell_change change = {edit->layer, edit->x * HB_CHUNK_SIDE + j % HB_CHUNK_SIDE,
                                        edit->y * HB_CHUNK_SIDE + j / HB_CHUNK_SIDE,
                                        hb_cell_of_code(code)};
            hb_write_words(writer, &change, 4);
        }
    }
    hb_write_i32(writer, -1);
}

static bool read_change(hb_reader *reader, cell_change *change)
{
    change->layer = hb_read_i32(reader);
    if (change->layer == -1)
        return false;
    change->x = hb_read_i32(reader);
    change->y = hb_read_i32(reader);
    change->cell = (hb_cell)hb_read_number(reader, 4);
    return !reader->overrun;
}

hb_status hb_map_prepare_changes(hb_map *map, hb_reader *reader, hb_error *error)
{
    if (hb_read_number(reader, 8) != map->hash)
        return hb_fail(error, HB_ERR_FORMAT, "the changed cells are those of another map");
    for (cell_change change; read_change(reader, &change);) {
        const hb_status status = prepare_change(map, &change, error);
        if (status)
            return status == HB_ERR_MEMORY
                       ? status
                       : hb_fail(error, HB_ERR_FORMAT, "a changed cell does not fit the map");
    }
    return reader->overrun ? hb_fail(error, HB_ERR_FORMAT, "the changed cells end early") : HB_OK;
}

void hb_map_apply_changes(hb_map *map, hb_reader *reader)
{
    for (size_t i = 0; i < map->edit_count; i++)
        memcpy(map->edits[i].codes, map->edits[i].original, hb_chunk_bytes(map));
    map->edit_hash = 0;
    hb_read_number(reader, 8);
    for (cell_change change; read_change(reader, &change);)
        apply_change(map, &change);
}
