// The tree of layers, and the options that name them.
#include "import/tiled/tiled.h"

#include <string.h>

static void apply_rules(tiled_map *map, tiled_layer *layer)
{
    for (int i = 0; i < map->solid_rules.count; i++) {
        if (strcmp(map->solid_rules.items[i]->text, layer->name) != 0)
            continue;
        map->solid_rule_used[i] = true;
        layer->style.fill = strcmp(map->solid_rules.items[i]->option->name, "solid") != 0
                                ? TILED_FILL_PIXELS
                                : TILED_FILL_WHOLE;
    }
    const size_t length = strlen(layer->name);
    for (int i = 0; i < map->layer_rules.count; i++) {
        const char *rule = map->layer_rules.items[i]->text;
        if (strncmp(rule, layer->name, length) != 0 || strrchr(rule, '=') != rule + length)
            continue;
        map->layer_rule_used[i] = true;
        layer->style.role = rule + length + 1;
        layer->is_left_out = !*layer->style.role;
    }
}

static hb_status check_gids(tiled_map *map, const tiled_layer *layer, const hb_cell_block *block,
                            hb_error *error)
{
    const hb_cell *cell = block->cells;
    for (int y = 0; y < block->height; y++) {
        for (int x = 0; x < block->width; x++) {
            const hb_cell gid = *cell++ & HB_CELL_TILE;
            tiled_tileset *set = gid <= (hb_cell)map->last_gid ? map->tiles[gid].set : NULL;
            if (set) {
                set->needs_masks |= layer->style.fill == TILED_FILL_PIXELS;
            } else if (gid) {
                tiled_tile none;
                tiled_find_tile(map->ranges, map->range_count, gid, &none, error);
                hb_error_locate(error, "cell (%d, %d)", block->x + x, block->y + y);
                return HB_ERR_FORMAT;
            }
        }
    }
    return HB_OK;
}

// `holder` is the layer itself, or one of its chunks.
static hb_status read_block(tiled_map *map, tiled_layer *layer, const json_t *json,
                            const json_t *holder, hb_error *error)
{
    hb_cell_block *block = ART_APPEND(&map->store.arena, layer->blocks, layer->block_count);
    if (!block)
        return art_no_memory(error);
    const int far = HB_MAX_POSITION;
    hb_status status = art_json_int(holder, "x", -far, far, &block->x, error);
    if (!status)
        status = art_json_int(holder, "y", -far, far, &block->y, error);
    if (!status)
        status = art_json_int(holder, "width", 0, far, &block->width, error);
    if (!status)
        status = art_json_int(holder, "height", 0, far, &block->height, error);
    const uint64_t count = (uint64_t)block->width * (uint64_t)block->height;
    if (!status)
        status = art_count_decoded(&map->store, count * sizeof(hb_cell), error);
    if (status)
        return status;
    hb_cell *cells = art_allocate(&map->store.arena, (size_t)count, sizeof *cells);
    if (!cells)
        return art_no_memory(error);
    block->cells = cells;
    status = tiled_decode_cells(json, json_object_get(holder, "data"), cells, (size_t)count, error);
    if (status && holder != json)
        hb_error_locate(error, "chunk at (%d, %d)", block->x, block->y);
    return status ? status : check_gids(map, layer, block, error);
}

static hb_status read_cells(tiled_map *map, tiled_layer *layer, const json_t *json, hb_error *error)
{
    layer->has_cells = true;
    json_t *chunks = NULL;
    hb_status status = art_json_get(json, "chunks", JSON_ARRAY, &chunks, error);
    for (size_t i = 0; !status && i < json_array_size(chunks); i++)
        status = read_block(map, layer, json, json_array_get(chunks, i), error);
    if (status || chunks)
        return status;
    // An empty layer of an infinite map has no chunks, and no data either.
    const json_t *data = json_object_get(json, "data");
    const char *text = json_is_string(data) ? json_string_value(data) : "";
    if (map->is_infinite && !json_array_size(data) && !text[strspn(text, " \t\r\n")])
        return HB_OK;
    return read_block(map, layer, json, json, error);
}

static hb_status read_layer(tiled_map *map, tiled_layer layer, const json_t *json, hb_error *error)
{
    const char *type = tiled_text(json, "type");
    if (!type)
        return hb_fail(error, HB_ERR_FORMAT, "\"type\" is missing");
    const bool has_cells = strcmp(type, "tilelayer") == 0;
    if (layer.is_left_out || strcmp(type, "imagelayer") == 0 || strcmp(type, "group") == 0)
        return HB_OK;
    if (!has_cells && strcmp(type, "objectgroup") != 0)
        return hb_fail(error, HB_ERR_FORMAT, "unknown type \"%.32s\"", type);
    const hb_status status = has_cells ? read_cells(map, &layer, json, error)
                                       : tiled_read_objects(map, &layer, json, error);
    if (status)
        return status;
    tiled_layer *slot = ART_APPEND(&map->store.arena, map->layers, map->layer_count);
    if (!slot)
        return art_no_memory(error);
    *slot = layer;
    return HB_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): the parsers limit nesting.
static hb_status read_group(tiled_map *map, const tiled_layer *group, const json_t *json,
                            hb_error *error)
{
    json_t *list = NULL;
    hb_status status = art_json_get(json, "layers", JSON_ARRAY, &list, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        const json_t *child = json_array_get(list, i);
        tiled_layer layer = *group;
        layer.name = tiled_text(child, "name") ? tiled_text(child, "name") : "";
        apply_rules(map, &layer);
        const json_t *opacity = json_object_get(child, "opacity");
        if (json_is_false(json_object_get(child, "visible")))
            layer.opacity = 0;
        else if (json_is_number(opacity))
            layer.opacity *= fmin(fmax(json_number_value(opacity), 0), 1);
        tiled_point offset;
        status = tiled_pair(child, "offsetx", "offsety", &offset, error);
        layer.offset = (tiled_point){group->offset.x + offset.x, group->offset.y + offset.y};
        if (!status)
            status = json_object_get(child, "layers") ? read_group(map, &layer, child, error)
                                                      : read_layer(map, layer, child, error);
        if (status && *layer.name)
            hb_error_locate(error, "layer \"%s\"", layer.name);
        else if (status)
            hb_error_locate(error, "layer %zu", i);
    }
    return status;
}

static hb_status no_such_layer(const tiled_map *map, const char *name, int length, hb_error *error)
{
    art_buffer names = {0};
    for (int i = 0; i < map->layer_count; i++)
        art_print(&names, "%s\"%s\"", i ? ", " : "; the layers are ", map->layers[i].name);
    hb_error_write(error, HB_ERR_ARGUMENT, "there is no layer \"%.*s\"%.300s", length, name,
                   names.data ? names.data : "");
    art_buffer_free(&names);
    return HB_ERR_ARGUMENT;
}

hb_status tiled_read_layers(tiled_map *map, const json_t *root, hb_error *error)
{
    const tiled_layer top = {.opacity = 1, .style.role = ART_SOLID_ROLE};
    const hb_status status = read_group(map, &top, root, error);
    if (status)
        return status;
    for (int i = 0; i < map->solid_rules.count; i++)
        if (!map->solid_rule_used[i])
            return no_such_layer(map, map->solid_rules.items[i]->text, HB_MAX_NAME, error);
    for (int i = 0; i < map->layer_rules.count; i++) {
        const char *rule = map->layer_rules.items[i]->text;
        if (!map->layer_rule_used[i])
            return no_such_layer(map, rule, (int)(strrchr(rule, '=') - rule), error);
    }
    return HB_OK;
}
