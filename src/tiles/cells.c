// Setting cells, and keeping track of those that differ from the map as it was made.
#include "base/error.h"
#include "base/memory.h"
#include "tiles/edits.h"

// A chunk's copy, made at its first edit. It lasts as long as the map, so that going back and
// forth between snapshots allocates nothing.
typedef struct hb_edited_chunk {
    int32_t layer, x, y;
    bool listed; // In the map's `changed_chunks`.
    int32_t differing_count;
    uint64_t differing[HB_CHUNK_CELLS / 64]; // A bit for each cell that is not as in `original`.
    const uint8_t *original;
    uint8_t codes[];
} hb_edited_chunk;

typedef struct cell_change {
    int32_t layer, x, y;
    hb_cell cell;
} cell_change;

static size_t edited_chunk_bytes(const hb_map *map)
{
    return sizeof(hb_edited_chunk) + hb_chunk_bytes(map) + HB_CHUNK_PADDING;
}

static hb_chunk *slot_of_change(const hb_map *map, const cell_change *change)
{
    return hb_map_layer_slot(&map->layers[change->layer], change->x >> HB_CHUNK_SHIFT,
                             change->y >> HB_CHUNK_SHIFT);
}

// Gives a cell's chunk a copy to change, unless it has one.
static hb_status open_chunk(hb_map *map, const cell_change *change, hb_error *error)
{
    hb_map_layer *layer = &map->layers[change->layer];
    const hb_chunk was = *slot_of_change(map, change);
    if (was.edit)
        return HB_OK;
    const hb_status status = was.codes ? HB_OK : hb_map_layer_reserve(map, layer, error);
    if (status)
        return status;
    hb_edited_chunk *edit = NULL;
    const size_t count = map->edits.count + 1;
    if (hb_change_list_reserve(&map->edits, count, &map->allocator) &&
        hb_change_list_reserve(&map->changed_chunks, count, &map->allocator))
        edit = hb_allocate(&map->allocator, 1, edited_chunk_bytes(map));
    if (!edit)
        return hb_fail(error, HB_ERR_MEMORY, "no memory to change a cell");

    *edit = (hb_edited_chunk){.layer = change->layer,
                              .x = change->x >> HB_CHUNK_SHIFT,
                              .y = change->y >> HB_CHUNK_SHIFT,
                              .original = was.codes ? was.codes : hb_empty_chunk};
    memcpy(edit->codes, edit->original, hb_chunk_bytes(map) + HB_CHUNK_PADDING);
    hb_change_list_insert(&map->edits, (hb_change_key){0, count}, edit);
    layer->used_slots += !was.codes;
    *slot_of_change(map, change) =
        (hb_chunk){edit->x, edit->y, edit->codes, was.overhanging, (uint32_t)count};
    return HB_OK;
}

static hb_status prepare_cell(hb_map *map, const cell_change *change, hb_error *error)
{
    if (change->layer < 0 || change->layer >= map->layer_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no layer %ld; the map has %ld",
                       (long)change->layer, (long)map->layer_count);
    hb_map_layer *layer = &map->layers[change->layer];
    if (!hb_map_layer_has_cell(layer, change->x, change->y))
        return hb_fail(error, HB_ERR_ARGUMENT, "cell (%ld, %ld) is outside layer %ld",
                       (long)change->x, (long)change->y, (long)change->layer);
    const hb_status status = hb_map_admit(map, hb_code_of_cell(change->cell), error);
    return status ? status : open_chunk(map, change, error);
}

static uint64_t hash_cell(const cell_change *change, uint32_t code)
{
    const uint64_t place = (uint64_t)(uint32_t)change->x << 32 | (uint32_t)change->y;
    return hb_hash_step(hb_hash_step(hb_hash_step(1, place), (uint32_t)change->layer), code);
}

// Chunks that no longer differ leave the list together, once they are half of it. A block that is
// switched on and off then does not shift the rest of a long list each time.
static void drop_settled_chunks(hb_map *map)
{
    hb_change_list *list = &map->changed_chunks;
    if (2 * map->settled_chunks <= list->count)
        return;
    hb_change_list_settle(list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        hb_edited_chunk *edit = list->items[i].item;
        edit->listed = edit->differing_count != 0;
        if (edit->listed)
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    map->settled_chunks = 0;
}

static void mark_differing(hb_map *map, hb_edited_chunk *edit, uint32_t index, bool differs)
{
    const uint64_t bit = UINT64_C(1) << index % 64;
    if (differs == !!(edit->differing[index / 64] & bit))
        return;
    edit->differing[index / 64] ^= bit;
    edit->differing_count += differs ? 1 : -1;
    if (!edit->listed)
        hb_change_list_add(&map->changed_chunks, hb_change_key_of(edit->layer, edit->x, edit->y, 0),
                           edit);
    else if (!edit->differing_count)
        map->settled_chunks++;
    else if (differs && edit->differing_count == 1)
        map->settled_chunks--;
    edit->listed = true;
}

static void apply_cell(hb_map *map, const cell_change *change)
{
    hb_map_layer *layer = &map->layers[change->layer];
    hb_chunk *chunk = slot_of_change(map, change);
    hb_edited_chunk *edit = map->edits.items[chunk->edit - 1].item;
    const uint32_t index = hb_chunk_index(change->x, change->y);
    const uint32_t code = hb_code_of_cell(change->cell);
    const uint32_t old = hb_chunk_code(map, edit->codes, index);
    hb_revert_cell_patches(map, change->layer, change->x, change->y);
    // The terms for whatever a cell held on the way cancel out.
    map->edit_hash += hash_cell(change, code) - hash_cell(change, old);
    hb_chunk_store(map, edit->codes, index, code);
    mark_differing(map, edit, index, code != hb_chunk_code(map, edit->original, index));
    hb_census_remove(map, layer, chunk, change->x, change->y, old);
    hb_census_add(map, layer, chunk, change->x, change->y, code);
}

hb_status hb_map_set(hb_map *map, int layer, int x, int y, hb_cell cell, hb_error *error)
{
    if (!map)
        return hb_fail(error, HB_ERR_ARGUMENT, "a map is required");
    const cell_change change = {layer, x, y, cell};
    const hb_status status = prepare_cell(map, &change, error);
    if (status)
        return status;
    apply_cell(map, &change);
    drop_settled_chunks(map);
    return HB_OK;
}

static cell_change cell_of_chunk(const hb_map *map, const hb_edited_chunk *edit,
                                 const uint8_t *codes, int32_t index)
{
    return (cell_change){edit->layer, edit->x * HB_CHUNK_SIDE + index % HB_CHUNK_SIDE,
                         edit->y * HB_CHUNK_SIDE + index / HB_CHUNK_SIDE,
                         hb_cell_of_code(hb_chunk_code(map, codes, (uint32_t)index))};
}

void hb_write_changed_cells(const hb_map *map, hb_writer *writer)
{
    hb_change_cursor cursor = {0};
    for (const hb_edited_chunk *edit;
         (edit = hb_change_list_next(&map->changed_chunks, &cursor));) {
        for (int32_t word = 0; word < HB_CHUNK_CELLS / 64; word++) {
            for (uint64_t bits = edit->differing[word]; bits; bits &= bits - 1) {
                const cell_change change =
                    cell_of_chunk(map, edit, edit->codes, 64 * word + hb_lowest_bit(bits));
                hb_write_words(writer, &change, 4);
            }
        }
    }
}

static cell_change read_cell(hb_reader *reader, int32_t layer)
{
    cell_change change = {.layer = layer};
    change.x = hb_read_i32(reader);
    change.y = hb_read_i32(reader);
    change.cell = (hb_cell)hb_read_number(reader, 4);
    return change;
}

hb_status hb_prepare_changed_cell(hb_map *map, hb_reader *reader, int32_t layer)
{
    const cell_change change = read_cell(reader, layer);
    return prepare_cell(map, &change, NULL);
}

void hb_apply_changed_cell(hb_map *map, hb_reader *reader, int32_t layer)
{
    const cell_change change = read_cell(reader, layer);
    apply_cell(map, &change);
}

void hb_revert_cells(hb_map *map)
{
    for (size_t i = 0; i < map->changed_chunks.count; i++) {
        const hb_edited_chunk *edit = map->changed_chunks.items[i].item;
        for (int32_t word = 0; word < HB_CHUNK_CELLS / 64; word++) {
            while (edit->differing[word]) {
                const int32_t index = 64 * word + hb_lowest_bit(edit->differing[word]);
                const cell_change change = cell_of_chunk(map, edit, edit->original, index);
                apply_cell(map, &change);
            }
        }
    }
    drop_settled_chunks(map);
}

void hb_free_edited_chunks(hb_map *map)
{
    for (size_t i = 0; i < map->edits.count; i++)
        hb_release(&map->allocator, map->edits.items[i].item, 1, edited_chunk_bytes(map));
    hb_change_list_free(&map->edits, &map->allocator);
    hb_change_list_free(&map->changed_chunks, &map->allocator);
}
