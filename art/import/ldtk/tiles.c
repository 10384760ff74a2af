// Tilesets, and the tiles that are painted from them by hand or by rules.
#include "base/integer.h"
#include "import/json_properties.h"
#include "import/ldtk/ldtk.h"
#include "import/level_files.h"

hb_status ldtk_add_tiles(ldtk_project *project, int64_t count, art_tile like, art_tile **out,
                         hb_error *error)
{
    art_level *level = project->level;
    if (level->tile_count + count > HB_MAX_TILES)
        return hb_fail(error, HB_ERR_LIMIT, "the level needs more than %d tiles", HB_MAX_TILES);
    hb_status status;
    *out = art_level_allocate(level, (uint64_t)count, sizeof like, &status, error);
    for (int i = project->tile_slots ? 0 : -1; !status && i < count; i++) {
        art_tile **slot = (art_tile **)art_append(&level->store.arena, (void *)&level->tiles,
                                                  &project->tile_slots, sizeof(art_tile *));
        if (!slot)
            return art_no_memory(error);
        if (i < 0) // No tile has the number zero.
            continue;
        like.number = ++level->tile_count;
        (*out)[i] = like;
        *slot = &(*out)[i];
        like.label.id++;
    }
    return status;
}

// A tile's tags are its properties, and the first is its class.
static hb_status tag_tiles(art_level *level, const json_t *definition, art_tile *tiles, int count,
                           hb_error *error)
{
    const json_t *tags = json_object_get(definition, "enumTags");
    const json_t *notes = json_object_get(definition, "customData");
    hb_status status = HB_OK;
    int id;
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *tag = ldtk_text(json_array_get(tags, i), "enumValueId");
        const json_t *ids = json_object_get(json_array_get(tags, i), "tileIds");
        for (size_t j = 0; !status && tag && j < json_array_size(ids); j++) {
            if (!art_json_is_int(json_array_get(ids, j), 0, count - 1, &id))
                continue;
            hb_map_label *label = &tiles[id].label;
            if (!label->class_name)
                status = art_name_label(level, label, NULL, tag, error);
            if (!status)
                status = art_add_json_property(level, label, tag, json_true(), error);
        }
    }
    for (size_t i = 0; !status && i < json_array_size(notes); i++) {
        const json_t *note = json_array_get(notes, i);
        if (art_json_is_int(json_object_get(note, "tileId"), 0, count - 1, &id))
            status = art_add_json_property(level, &tiles[id].label, "data",
                                           json_object_get(note, "data"), error);
    }
    return status;
}

static hb_status read_tileset(ldtk_project *project, const json_t *json, ldtk_tileset *set,
                              hb_error *error)
{
    art_level *level = project->level;
    int width = 0, height = 0;
    const struct {
        const char *key;
        int *out;
    } fields[] = {{"pxWid", &width},
                  {"pxHei", &height},
                  {"tileGridSize", &set->side},
                  {"padding", &set->padding},
                  {"spacing", &set->common.spacing}};
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < HB_COUNT_OF(fields); i++)
        status = art_json_int(json, fields[i].key, 0, HB_MAX_EXTENT, fields[i].out, error);
    if (!status && !set->side)
        status = hb_fail(error, HB_ERR_FORMAT, "\"tileGridSize\" must be at least 1");
    art_tile like = {.set = &set->common, .width = set->side, .height = set->side}, *tiles;
    if (!status && ldtk_text(json, "relPath"))
        status = art_name_level_picture(level, level->path, ldtk_text(json, "relPath"),
                                        &like.picture, error);
    if (status)
        return status;
    // Unlike Tiled, the editor counts a tile that the picture's edge cuts through.
    const int step = set->side + set->common.spacing;
    set->columns = hb_max((width - 2 * set->padding + step - 1) / step, 0);
    set->rows = hb_max((height - 2 * set->padding + step - 1) / step, 0);
    set->first = level->tile_count + 1;
    set->common.cell_width = set->common.cell_height = set->side;
    const int count = set->columns * set->rows;
    status = ldtk_add_tiles(project, count, like, &tiles, error);
    for (int id = 0; !status && id < count; id++) {
        tiles[id].x = set->padding + id % set->columns * step;
        tiles[id].y = set->padding + id / set->columns * step;
    }
    return status ? status : tag_tiles(level, json, tiles, count, error);
}

// A tileset is read when a layer first uses it.
static hb_status find_tileset(ldtk_project *project, const ldtk_layer *layer, ldtk_tileset **out,
                              hb_error *error)
{
    static const char mark[] = "<read as>";
    json_t *json = ldtk_definition(project, "tilesets", layer->json, "__tilesetDefUid");
    if (!json) // Old layers do not say.
        json = ldtk_definition(project, "tilesets", layer->definition, "tilesetDefUid");
    if (!json)
        json = ldtk_definition(project, "tilesets", layer->definition, "autoTilesetDefUid");
    if (!json_is_object(json))
        return hb_fail(error, HB_ERR_FORMAT, "it has tiles, but the project lacks its tileset");
    if (json_is_integer(json_object_get(json, mark))) { // The files' own numbers are all reals.
        *out = project->tilesets[json_integer_value(json_object_get(json, mark))];
        return HB_OK;
    }
    art_arena *arena = &project->level->store.arena;
    const char *name = ldtk_text(json, "identifier");
    name = art_format(arena, "%s", name ? name : "");
    *out = art_allocate(arena, 1, sizeof **out);
    ldtk_tileset **slot = (ldtk_tileset **)art_append(
        arena, (void *)&project->tilesets, &project->tileset_count, sizeof(ldtk_tileset *));
    if (!name || !*out || !slot ||
        json_object_set_new(json, mark, json_integer(project->tileset_count - 1)))
        return art_no_memory(error);
    *slot = *out;
    (*out)->common.name = name;
    const hb_status status = read_tileset(project, json, *out, error);
    if (status)
        hb_error_locate(error, "tileset \"%.64s\"", name);
    return status;
}

// A tile of another size than its cell is held to it by the layer's pivot.
static int pivot_shift(const ldtk_layer *layer, const ldtk_tileset *set, const char *key,
                       bool is_flipped)
{
    const double pivot =
        fmin(fmax(json_number_value(json_object_get(layer->definition, key)), 0), 1);
    return (int)floor((is_flipped ? 1 - pivot : pivot) * (layer->side - set->side));
}

static hb_status read_stamp(const ldtk_layer *layer, const ldtk_tileset *set, const json_t *json,
                            art_stamp *out, hb_error *error)
{
    int x = 0, y = 0, flips = 0;
    hb_status status = ldtk_pair(json, "px", &out->x, &out->y, error);
    if (!status)
        status = ldtk_pair(json, "src", &x, &y, error);
    if (!status)
        status = art_json_int(json, "f", 0, 3, &flips, error);
    if (status)
        return status;
    const int step = set->side + set->common.spacing;
    const int column = (x - set->padding) / step, row = (y - set->padding) / step;
    // The editor draws nothing for a tile that its picture has lost.
    if (x < set->padding || y < set->padding || column >= set->columns || row >= set->rows)
        return HB_OK;
    out->x += pivot_shift(layer, set, "tilePivotX", flips & 1);
    out->y += pivot_shift(layer, set, "tilePivotY", flips & 2);
    out->cell = (hb_cell)(set->first + row * set->columns + column) |
                (flips & 1 ? HB_CELL_FLIP_X : 0) | (flips & 2 ? HB_CELL_FLIP_Y : 0);
    return HB_OK;
}

hb_status ldtk_read_tiles(ldtk_project *project, ldtk_layer *layer, hb_error *error)
{
    art_level_layer *out = &layer->common;
    json_t *list;
    hb_status status = ldtk_list(layer->json, "gridTiles", &list, error);
    if (!status && !json_array_size(list))
        status = ldtk_list(layer->json, "autoLayerTiles", &list, error);
    if (status || !json_array_size(list))
        return status;
    ldtk_tileset *set = NULL;
    status = find_tileset(project, layer, &set, error);
    if (!status)
        out->stamps = art_level_allocate(project->level, json_array_size(list), sizeof *out->stamps,
                                         &status, error);
    int lost = 0;
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        art_stamp stamp = {0};
        status = read_stamp(layer, set, json_array_get(list, i), &stamp, error);
        if (status)
            hb_error_locate(error, "tile %zu", i);
        else if (stamp.cell)
            out->stamps[out->stamp_count++] = stamp;
        else
            lost++;
    }
    if (!status && lost)
        art_warn(project->level->options->context, project->level->path,
                 "layer \"%s\": tiles that lie outside the tileset \"%s\" are left out: %d of them",
                 out->label.name, set->common.name, lost);
    return status;
}
