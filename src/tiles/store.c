// A map as bytes. Inside the envelope, with every number a 32-bit integer unless it says otherwise:
//
//   map     cell width and height, the table's size (64 bits), the table as .hbx (see map.h), each
//           object's position (grid units), layer count, chunk count, the layers
//   layer   name, offset (pixels), the box around its cells, chunk count, its chunks
//   chunk   column, row, then its codes as they are in memory. Empty chunks are left out.
//
// Version 2 goes on with a byte that says whether metadata follows (see metadata_store.c), and then
// records of the changes that cells cannot hold (see edits.h). A map with neither is version 1.
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "table/table.h"
#include "tiles/edits.h"

const hb_envelope hb_map_envelope = {"HBXM", 2, "map"};

static bool map_needs_version_2(const hb_map *map)
{
    return map->metadata.block || hb_map_has_records(map);
}

static bool chunk_has_tiles(const hb_map *map, const hb_chunk *chunk)
{
    return chunk->codes && memcmp(chunk->codes, hb_empty_chunk, hb_chunk_bytes(map)) != 0;
}

static size_t count_chunks(const hb_map *map, const hb_map_layer *layer)
{
    size_t count = 0;
    for (size_t i = 0; i < layer->slot_count; i++)
        count += chunk_has_tiles(map, &layer->slots[i]);
    return count;
}

// Row, then column, of a chunk as it is written.
static uint64_t stored_chunk_key(const unsigned char *chunk)
{
    return hb_load_u64(chunk) ^ UINT64_C(0x8000000080000000);
}

static bool stored_chunk_precedes(const void *a, const void *b)
{
    return stored_chunk_key(a) < stored_chunk_key(b);
}

static void write_layer(hb_writer *writer, const hb_map *map, const hb_map_layer *layer)
{
    const size_t count = count_chunks(map, layer), size = 8 + hb_chunk_bytes(map);
    hb_write_text(writer, layer->name);
    hb_write_i32(writer, layer->origin.x / HB_GRID);
    hb_write_i32(writer, layer->origin.y / HB_GRID);
    hb_write_words(writer, &layer->cells, 4);
    hb_write_number(writer, count, 4);
    hb_writer chunks = {hb_write_room(writer, (uint64_t)count * size), count * size, 0};
    if (!chunks.data)
        return;
    for (size_t i = 0; i < layer->slot_count; i++) {
        if (!chunk_has_tiles(map, &layer->slots[i]))
            continue;
        hb_write_i32(&chunks, layer->slots[i].x);
        hb_write_i32(&chunks, layer->slots[i].y);
        hb_write_bytes(&chunks, layer->slots[i].codes, hb_chunk_bytes(map));
    }
    // A sparse layer's slots are in an order that depends on its past.
    if (layer->sparse)
        hb_heapsort(chunks.data, count, size, stored_chunk_precedes);
}

static void write_map(hb_writer *writer, const void *object)
{
    const hb_map *map = object;
    hb_write_i32(writer, map->cell_size.x / HB_GRID);
    hb_write_i32(writer, map->cell_size.y / HB_GRID);
    size_t size = 0, chunk_count = 0;
    hb_table_save(map->table, NULL, 0, &size, NULL);
    hb_write_number(writer, size, 8);
    hb_table_save(map->table, hb_write_room(writer, size), size, &size, NULL);
    for (int32_t i = 0; i < map->object_count; i++)
        hb_write_words(writer, &map->objects[i].at, 2);
    for (int32_t i = 0; i < map->layer_count; i++)
        chunk_count += count_chunks(map, &map->layers[i]);
    hb_write_i32(writer, map->layer_count);
    hb_write_number(writer, chunk_count, 4);
    for (int32_t i = 0; i < map->layer_count; i++)
        write_layer(writer, map, &map->layers[i]);
    if (!map_needs_version_2(map))
        return;
    hb_write_number(writer, map->metadata.block != NULL, 1);
    if (map->metadata.block)
        hb_write_metadata(writer, map);
    hb_write_map_records(map, writer);
}

hb_status hb_map_save(const hb_map *map, void *buffer, size_t capacity, size_t *size,
                      hb_error *error)
{
    hb_envelope envelope = hb_map_envelope;
    envelope.version = map && map_needs_version_2(map) ? 2 : 1;
    return hb_envelope_save(&envelope, write_map, map, buffer, capacity, size, error);
}

// `used` counts the bytes of `map->codes` that are taken.
static hb_status read_chunk(hb_reader *reader, hb_map *map, hb_map_layer *layer, size_t *used,
                            hb_error *error)
{
    const int32_t x = hb_read_i32(reader), y = hb_read_i32(reader);
    const unsigned char *stored = hb_read_bytes(reader, hb_chunk_bytes(map));
    if (!stored || map->code_block_bytes - *used < hb_chunk_bytes(map) || x < layer->chunks.x0 ||
        x >= layer->chunks.x1 || y < layer->chunks.y0 || y >= layer->chunks.y1 ||
        hb_map_layer_slot(layer, x, y)->codes)
        return hb_fail(error, HB_ERR_FORMAT, "a chunk is out of place");
    const uint8_t *codes = memcpy(map->codes + *used, stored, hb_chunk_bytes(map));
    *used += hb_chunk_bytes(map);
    *hb_map_layer_slot(layer, x, y) = (hb_chunk){x, y, .codes = codes};
    layer->used_slots++;

    hb_status status = HB_OK;
    for (int32_t i = 0; !status && i < HB_CHUNK_CELLS; i++) {
        const uint32_t code = hb_chunk_code(map, codes, (uint32_t)i);
        if (code && !hb_map_layer_has_cell(layer, x * HB_CHUNK_SIDE + i % HB_CHUNK_SIDE,
                                           y * HB_CHUNK_SIDE + i / HB_CHUNK_SIDE))
            return hb_fail(error, HB_ERR_FORMAT, "a cell is outside its layer");
        status = hb_map_admit(map, code, error);
    }
    return status;
}

static hb_status read_layers(hb_reader *reader, hb_map *map, hb_error *error)
{
    const size_t stored_size = 8 + hb_chunk_bytes(map);
    const size_t total = (size_t)hb_read_number(reader, 4);
    if (!hb_read_has(reader, total, stored_size))
        return hb_fail(error, HB_ERR_FORMAT, "a count of %zu does not fit", total);
    map->code_block_bytes = total * hb_chunk_bytes(map) + HB_CHUNK_PADDING;
    map->codes = hb_allocate_zeroed(&map->allocator, 1, map->code_block_bytes);
    if (!map->codes)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for %zu bytes of cells",
                       map->code_block_bytes);

    hb_status status = HB_OK;
    size_t used = 0;
    for (int32_t i = 0; !status && i < map->layer_count; i++) {
        const char *name = hb_read_text(reader);
        hb_ivec offset;
        hb_ibox cells;
        hb_read_words(reader, &offset, 2);
        hb_read_words(reader, &cells, 4);
        const size_t count = (size_t)hb_read_number(reader, 4);
        if (!hb_read_has(reader, count, stored_size))
            return hb_fail(error, HB_ERR_FORMAT, "a count of %zu does not fit", count);
        status = hb_map_layer_begin(map, &map->layers[i], name, offset, cells, count, error);
        for (size_t j = 0; !status && j < count; j++)
            status = read_chunk(reader, map, &map->layers[i], &used, error);
    }
    if (!status && (reader->overrun || used + HB_CHUNK_PADDING != map->code_block_bytes))
        return hb_fail(error, HB_ERR_FORMAT, "its contents do not match its counts");
    return status;
}

// What follows the layers, if anything. It finishes the map.
static hb_status read_map_additions(hb_reader *reader, hb_map *map, hb_error *error)
{
    const bool has_metadata = hb_envelope_version(reader) >= 2 && hb_read_number(reader, 1);
    hb_status status = has_metadata ? hb_read_metadata(reader, map, error)
                                    : hb_map_keep_metadata(map, NULL, error);
    if (!status)
        status = hb_map_finish(map, error);
    if (!status && hb_envelope_version(reader) >= 2) {
        hb_reader records = *reader;
        status = hb_prepare_map_records(map, reader, error);
        if (!status)
            hb_apply_map_records(map, &records);
    }
    if (!status && reader->at != reader->size)
        return hb_fail(error, HB_ERR_FORMAT, "its contents do not match its counts");
    return status;
}

static hb_status read_map(hb_reader *reader, const hb_allocator *allocator, hb_map **out,
                          hb_error *error)
{
    const int32_t width = hb_read_i32(reader), height = hb_read_i32(reader);
    const uint64_t size = hb_read_number(reader, 8);
    const unsigned char *stored = hb_read_bytes(reader, size);
    if (!stored || hb_min(width, height) < 1 || hb_max(width, height) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_FORMAT, "a size is out of range");
    hb_table *table;
    hb_status status = hb_table_load(stored, (size_t)size,
                                     &(hb_table_options){.allocator = *allocator}, &table, error);
    if (status)
        return status;

    const bool has_kinds = table->counts.kinds == 2;
    const int objects = has_kinds ? table->kinds[HB_OBJECTS_KIND].frame_count - 1 : 0;
    hb_reader positions = *reader;
    hb_read_bytes(reader, 8 * (uint64_t)objects);
    const uint64_t layer_count = hb_read_number(reader, 4);
    if (!has_kinds || table->kinds[HB_TILES_KIND].frame_count - 1 > HB_MAX_TILES ||
        objects > HB_MAX_MAP_OBJECTS || layer_count > HB_MAX_MAP_LAYERS) {
        hb_table_destroy(table);
        return hb_fail(error, HB_ERR_FORMAT, "a count is out of range");
    }
    status = hb_map_begin(table, width, height, (int32_t)layer_count, out, error);
    for (int32_t i = 0; !status && i < objects; i++) {
        hb_ivec at;
        hb_read_words(&positions, &at, 2);
        status = hb_map_place_object(*out, i, hb_unsnap(at), error);
    }
    if (!status)
        status = read_layers(reader, *out, error);
    return status ? status : read_map_additions(reader, *out, error);
}

hb_status hb_map_load(const void *data, size_t size, const hb_map_options *options, hb_map **out,
                      hb_error *error)
{
    static const hb_map_options defaults = {0};
    if (!options)
        options = &defaults;
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    *out = NULL;

    hb_reader reader;
    hb_status status = HB_CHECK_OPTIONS(options, error);
    if (!status && options->metadata)
        status = hb_fail(error, HB_ERR_ARGUMENT, "a stored map has its own metadata");
    if (!status)
        status = hb_envelope_open(&hb_map_envelope, data, size, &reader, error);
    if (status)
        return status;

    status = read_map(&reader, &options->allocator, out, error);
    if (!status)
        return HB_OK;
    hb_map_destroy(*out);
    *out = NULL;
    if (status == HB_ERR_MEMORY)
        return status;
    hb_error_locate(error, "the map is damaged");
    if (error)
        error->status = HB_ERR_FORMAT;
    return HB_ERR_FORMAT;
}
