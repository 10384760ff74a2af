// The tree of layers, with their cells and objects.
#include "import/tiled/tiled.h"

#include <string.h>

static hb_status check_gids(tiled_map *map, const hb_cell_block *block, hb_error *error)
{
    hb_cell checked = 0;
    for (int i = 0; i < block->width * block->height; i++) {
        const hb_cell gid = block->cells[i] & HB_CELL_TILE;
        if (!gid || gid == checked)
            continue;
        checked = gid;
        art_tile *tile;
        const hb_status status =
            tiled_find_tile(map, map->ranges, map->range_count, gid, &tile, error);
        if (status) {
            hb_error_locate(error, "cell (%d, %d)", block->x + i % block->width,
                            block->y + i / block->width);
            return status;
        }
    }
    return HB_OK;
}

// `holder` is the layer itself, or one of its chunks.
static hb_status read_block(tiled_map *map, art_level_layer *layer, const json_t *json,
                            const json_t *holder, hb_error *error)
{
    hb_cell_block *block = ART_APPEND(&map->level->store.arena, layer->blocks, layer->block_count);
    if (!block)
        return art_no_memory(error);
    const int limit = HB_MAX_POSITION;
    hb_status status = art_json_int(holder, "x", -limit, limit, &block->x, error);
    if (!status)
        status = art_json_int(holder, "y", -limit, limit, &block->y, error);
    if (!status)
        status = art_json_int(holder, "width", 0, limit, &block->width, error);
    if (!status)
        status = art_json_int(holder, "height", 0, limit, &block->height, error);
    if (status)
        return status;
    const uint64_t count = (uint64_t)block->width * (uint64_t)block->height;
    hb_cell *cells = art_level_allocate(map->level, count, sizeof *cells, &status, error);
    if (status)
        return status;
    block->cells = cells;
    status = tiled_decode_cells(json, json_object_get(holder, "data"), cells, (size_t)count, error);
    if (status && holder != json)
        hb_error_locate(error, "chunk at (%d, %d)", block->x, block->y);
    return status ? status : check_gids(map, block, error);
}

static hb_status read_cells(tiled_map *map, art_level_layer *layer, const json_t *json,
                            hb_error *error)
{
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

// A template's gid counts in the template's own tileset.
static hb_status find_object_tile(tiled_map *map, const tiled_object *source, hb_cell gid,
                                  art_tile **out, hb_error *error)
{
    if (tiled_owner_of(source, "gid") == source->own)
        return tiled_find_tile(map, map->ranges, map->range_count, gid, out, error);
    tiled_range range;
    hb_status status =
        tiled_read_range(map, source->template_path, source->template_tileset, &range, error);
    if (!status)
        status = tiled_find_tile(map, &range, 1, gid, out, error);
    if (status)
        hb_error_locate(error, "template %s", source->template_path);
    return status;
}

// A tile object stands upright, however the map is projected.
static hb_status read_object_tile(tiled_map *map, const tiled_object *source, art_object *object,
                                  hb_error *error)
{
    const json_t *value = json_object_get(tiled_owner_of(source, "gid"), "gid");
    hb_cell gid = 0;
    if (value && !tiled_is_gid(value, &gid))
        return hb_fail(error, HB_ERR_FORMAT, "\"gid\" must be a whole number of 32 bits");
    if (!(gid & HB_CELL_TILE))
        return HB_OK;
    const hb_status status = find_object_tile(map, source, gid, &object->tile, error);
    if (status)
        return status;
    const art_tile *tile = object->tile;
    const art_stamp stamp = tiled_stamp_of(&map->grid, gid);
    const art_point anchor = ((const tiled_tileset *)tile->set)->anchor;
    const art_point size = {object->size.x != 0 ? object->size.x : tile->width,
                            object->size.y != 0 ? object->size.y : tile->height};
    object->shape = ART_OBJECT_TILE;
    object->flips = stamp.cell & ~HB_CELL_TILE;
    object->size = size;
    object->place = art_matrix_then(
        art_matrix_then(art_stand_tile(tile, stamp.cell, stamp.turn, size),
                        art_matrix_move(-anchor.x * size.x, (1 - anchor.y) * size.y)),
        art_matrix_then(art_matrix_turn(object->angle),
                        art_matrix_move(object->at.x, object->at.y)));
    // The editor shows the tile's class and properties as the object's.
    if (!object->label.class_name)
        object->label.class_name = tile->label.class_name;
    return art_inherit_properties(map->level, &object->label, &tile->label, error);
}

static hb_status read_objects(tiled_map *map, art_level_layer *layer, const json_t *json,
                              hb_error *error)
{
    json_t *list = NULL;
    hb_status status = art_json_get(json, "objects", JSON_ARRAY, &list, error);
    if (!status)
        layer->objects = art_level_allocate(map->level, json_array_size(list),
                                            sizeof *layer->objects, &status, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        tiled_object source = {.own = json_array_get(list, i)};
        art_object *object = &layer->objects[layer->object_count++];
        status = tiled_read_object(map, map->level->path, &map->grid, layer->offset, &source,
                                   object, error);
        if (!status)
            status = read_object_tile(map, &source, object, error);
        if (status)
            tiled_locate_object(source.own, i, error);
    }
    return status;
}

static hb_status read_layer(tiled_map *map, art_level_layer *layer, const json_t *json,
                            hb_error *error)
{
    const char *type = tiled_text(json, "type");
    if (!type)
        return hb_fail(error, HB_ERR_FORMAT, "\"type\" is missing");
    if (!*layer->style.role || strcmp(type, "imagelayer") == 0 || strcmp(type, "group") == 0)
        return HB_OK;
    hb_status status;
    if (strcmp(type, "tilelayer") == 0) {
        status = read_cells(map, layer, json, error);
        if (!status)
            status = tiled_project_cells(map, layer, error);
    } else if (strcmp(type, "objectgroup") == 0) {
        layer->type = ART_LAYER_OBJECTS;
        status = read_objects(map, layer, json, error);
    } else {
        return hb_fail(error, HB_ERR_FORMAT, "unknown type \"%.32s\"", type);
    }
    return status ? status : art_add_level_layer(map->level, layer, error);
}

// What a layer or a group says of itself, over what it takes from the group that it is in.
static hb_status read_heading(art_level *level, const art_level_layer *group, const json_t *json,
                              art_level_layer *out, hb_error *error)
{
    art_point offset = {0};
    art_json_is_int(json_object_get(json, "id"), 0, INT32_MAX, &out->label.id);
    hb_status status = art_name_label(level, &out->label, tiled_text(json, "name"),
                                      tiled_text(json, "class"), error);
    if (!status)
        status =
            tiled_read_properties(level, json_object_get(json, "properties"), &out->label, error);
    if (!status)
        status = tiled_pair(json, "offsetx", "offsety", &offset, error);
    if (status)
        return status;
    out->style = art_style_layer(&level->rules, group->style, &out->label, &level->rules_used);
    out->offset = (art_point){group->offset.x + offset.x, group->offset.y + offset.y};
    const json_t *opacity = json_object_get(json, "opacity");
    out->opacity = json_is_false(json_object_get(json, "visible")) ? 0 : group->opacity;
    if (json_is_number(opacity))
        out->opacity *= fmin(fmax(json_number_value(opacity), 0), 1);
    return art_inherit_properties(level, &out->label, &group->label, error);
}

// NOLINTNEXTLINE(misc-no-recursion): the parsers limit nesting.
static hb_status read_group(tiled_map *map, const art_level_layer *group, const json_t *json,
                            hb_error *error)
{
    json_t *list = NULL;
    hb_status status = art_json_get(json, "layers", JSON_ARRAY, &list, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        const json_t *child = json_array_get(list, i);
        art_level_layer layer = {0};
        status = read_heading(map->level, group, child, &layer, error);
        if (!status)
            status = json_object_get(child, "layers") ? read_group(map, &layer, child, error)
                                                      : read_layer(map, &layer, child, error);
        if (status && tiled_text(child, "name"))
            hb_error_locate(error, "layer \"%s\"", tiled_text(child, "name"));
        else if (status)
            hb_error_locate(error, "layer %zu", i);
    }
    return status;
}

hb_status tiled_read_layers(tiled_map *map, const json_t *root, hb_error *error)
{
    const art_level_layer top = {.opacity = 1, .style.role = ART_SOLID_ROLE};
    return read_group(map, &top, root, error);
}
