// Tilesets, and the tiles in them.
#include "base/integer.h"
#include "import/level_files.h"
#include "import/tiled/tiled.h"

#include <string.h>

static art_point read_anchor(const tiled_map *map, const json_t *json)
{
    const char *name = tiled_text(json, "objectalignment");
    if (!name || strcmp(name, "unspecified") == 0)
        name = map->grid.orientation == TILED_ISOMETRIC ? "bottom" : "bottomleft";
    const double x = strstr(name, "left") ? 0 : strstr(name, "right") ? 1 : 0.5;
    const double y = strstr(name, "top") ? 0 : strstr(name, "bottom") ? 1 : 0.5;
    return (art_point){x, y};
}

static hb_status read_sizes(tiled_tileset *set, hb_error *error)
{
    const json_t *json = set->json, *offset = json_object_get(json, "tileoffset");
    const json_t *grid = json_object_get(json, "grid");
    const bool is_isometric = tiled_text_is(grid, "orientation", "isometric");
    const struct {
        const json_t *owner;
        const char *key;
        int low, *out;
    } fields[] = {
        {json, "tilewidth", 0, &set->tile_width},
        {json, "tileheight", 0, &set->tile_height},
        {json, "margin", 0, &set->common.margin},
        {json, "spacing", 0, &set->common.spacing},
        {offset, "x", -HB_MAX_EXTENT, &set->common.offset_x},
        {offset, "y", -HB_MAX_EXTENT, &set->common.offset_y},
        {is_isometric ? grid : NULL, "width", 0, &set->grid.width},
        {is_isometric ? grid : NULL, "height", 0, &set->grid.height},
    };
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < HB_COUNT_OF(fields); i++)
        status = art_json_int(fields[i].owner, fields[i].key, fields[i].low, HB_MAX_EXTENT,
                              fields[i].out, error);
    if (set->grid.width && set->grid.height)
        set->grid = (tiled_grid){.orientation = TILED_ISOMETRIC,
                                 .width = set->grid.width,
                                 .height = set->grid.height,
                                 .rows = 1};
    if (!status && set->common.is_sheet && (!set->tile_width || !set->tile_height))
        return hb_fail(error, HB_ERR_FORMAT, "\"tilewidth\" and \"tileheight\" are required");
    return status;
}

// `owner` is a sheet's JSON, or that of a tile in an image collection. Many may name one picture.
static hb_status find_picture(tiled_map *map, const tiled_tileset *set, const json_t *owner,
                              art_level_picture **out, hb_error *error)
{
    const char *source = tiled_text(owner, "image"), *key = tiled_text(owner, "transparentcolor");
    if (!source)
        return HB_OK;
    art_arena *arena = &map->level->store.arena;
    const hb_status status = art_name_level_picture(map->level, set->path, source, out, error);
    if (status)
        return status;
    (*out)->key = key ? art_format(arena, "%s", key) : NULL;
    const char *name = art_format(arena, "%s %s", key ? key : "", (*out)->path);
    if (!name || (key && !(*out)->key))
        return art_no_memory(error);
    json_t *known = json_object_get(map->files, "picture");
    if (json_object_get(known, name)) {
        *out = map->pictures[json_integer_value(json_object_get(known, name))];
        return HB_OK;
    }
    art_level_picture **slot =
        art_append(arena, (void *)&map->pictures, &map->picture_count, sizeof(art_level_picture *));
    if (!slot || json_object_set_new_nocheck(known, name, json_integer(map->picture_count - 1)))
        return art_no_memory(error);
    *slot = *out;
    return HB_OK;
}

// The picture is opened only if the file does not give its size, as old ones do not.
static hb_status measure_picture(tiled_map *map, const json_t *owner, art_level_picture *picture,
                                 int *width, int *height, hb_error *error)
{
    *width = *height = 0;
    hb_status status = art_json_int(owner, "imagewidth", 0, INT16_MAX, width, error);
    if (!status)
        status = art_json_int(owner, "imageheight", 0, INT16_MAX, height, error);
    if (status || (*width && *height))
        return status;
    status = art_load_level_picture(map->level, picture, error);
    if (!status) {
        *width = picture->image.width;
        *height = picture->image.height;
    }
    return status;
}

static hb_status read_own_picture(tiled_map *map, const tiled_tileset *set, const json_t *json,
                                  art_tile *tile, hb_error *error)
{
    const struct {
        const char *key;
        int *out;
    } fields[] = {
        {"x", &tile->x}, {"y", &tile->y}, {"width", &tile->width}, {"height", &tile->height}};
    hb_status status = find_picture(map, set, json, &tile->picture, error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(fields); i++)
        status = art_json_int(json, fields[i].key, 0, HB_MAX_EXTENT, fields[i].out, error);
    if (status || (tile->width && tile->height) ||
        (!tile->picture && !json_object_get(json, "imagewidth")))
        return status;
    return measure_picture(map, json, tile->picture, &tile->width, &tile->height, error);
}

static hb_status read_collision_objects(tiled_map *map, const tiled_tileset *set,
                                        const json_t *json, art_tile *tile, hb_error *error)
{
    json_t *list = NULL;
    hb_status status =
        art_json_get(json_object_get(json, "objectgroup"), "objects", JSON_ARRAY, &list, error);
    if (status || !list)
        return status;
    // An isometric grid's one cell lies at the foot of the picture.
    const art_point offset = {0, set->grid.orientation ? tile->height - set->grid.height : 0};
    tile->object_count = 0;
    tile->objects = art_level_allocate(map->level, json_array_size(list), sizeof *tile->objects,
                                       &status, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        tiled_object source = {.own = json_array_get(list, i)};
        status = tiled_read_object(map, set->path, &set->grid, offset, &source,
                                   &tile->objects[tile->object_count++], error);
        if (status)
            tiled_locate_object(source.own, i, error);
    }
    return status;
}

static hb_status read_tile(tiled_map *map, tiled_tileset *set, int id, const json_t *json,
                           hb_error *error)
{
    art_level *level = map->level;
    hb_status status = HB_OK;
    if (!set->common.is_sheet) {
        set->tiles[id] = art_level_allocate(level, 1, sizeof(art_tile), &status, error);
        if (status)
            return status;
        *set->tiles[id] = (art_tile){.label.id = id, .set = &set->common};
        status = read_own_picture(map, set, json, set->tiles[id], error);
    }
    hb_map_label *label = &set->tiles[id]->label;
    if (!status)
        status = art_name_label(level, label, NULL, tiled_class_of(json), error);
    if (!status)
        status = tiled_read_properties(level, json_object_get(json, "properties"), label, error);
    if (!status)
        status = read_collision_objects(map, set, json, set->tiles[id], error);
    if (status)
        hb_error_locate(error, "tile %d", id);
    return status;
}

// Reads what the file says of the tiles from `first` on. With `first` -1 it only finds the last id.
static hb_status read_tiles(tiled_map *map, tiled_tileset *set, int first, int *last,
                            hb_error *error)
{
    // Before Tiled 1.2 they were keyed by id, and their properties were kept apart.
    json_t *tiles = json_object_get(set->json, "tiles");
    void *member = json_object_iter(tiles);
    hb_status status = HB_OK;
    for (size_t i = 0; !status && (member || i < json_array_size(tiles)); i++) {
        const json_t *tile = member ? json_object_iter_value(member) : json_array_get(tiles, i);
        int id;
        if (!json_is_object(tile) ||
            !(member ? art_parse_int(json_object_iter_key(member), 0, HB_MAX_TILES - 1, &id)
                     : art_json_is_int(json_object_get(tile, "id"), 0, HB_MAX_TILES - 1, &id)))
            return hb_fail(error, HB_ERR_FORMAT, "a tile needs an \"id\" from 0 to %d",
                           HB_MAX_TILES - 1);
        *last = hb_max(*last, id);
        if (first >= 0 && id >= first && id < set->id_count)
            status = read_tile(map, set, id, tile, error);
        member = json_object_iter_next(tiles, member);
    }
    const char *key;
    const json_t *properties;
    json_object_foreach (json_object_get(set->json, "tileproperties"), key, properties) {
        int id;
        if (!status && first >= 0 && art_parse_int(key, first, set->id_count - 1, &id) &&
            set->tiles[id])
            status = tiled_read_properties(map->level, properties, &set->tiles[id]->label, error);
    }
    return status;
}

// Those that it has stay where they are.
static hb_status grow_tileset(tiled_map *map, tiled_tileset *set, int64_t count, hb_error *error)
{
    const int first = set->id_count;
    if (count > HB_MAX_TILES)
        return hb_fail(error, HB_ERR_LIMIT, "it has more than %d tiles", HB_MAX_TILES);
    map->tile_total += (int)count - first;
    if (map->tile_total > 2 * HB_MAX_TILES)
        return hb_fail(error, HB_ERR_LIMIT, "the tilesets have more than %d tiles in all",
                       2 * HB_MAX_TILES);
    art_arena *arena = &map->level->store.arena;
    art_tile **tiles = (art_tile **)art_allocate(arena, (size_t)count, sizeof(art_tile *));
    art_tile *added =
        art_allocate(arena, set->common.is_sheet ? (size_t)(count - first) : 0, sizeof *added);
    if (!tiles || !added)
        return art_no_memory(error);
    for (int id = 0; set->common.is_sheet && id < count; id++) {
        tiles[id] = id < first ? set->tiles[id] : &added[id - first];
        if (id >= first)
            *tiles[id] = (art_tile){.label.id = id,
                                    .set = &set->common,
                                    .picture = set->sheet,
                                    .width = set->tile_width,
                                    .height = set->tile_height};
    }
    set->tiles = tiles;
    set->id_count = (int)count;
    return read_tiles(map, set, first, &(int){0}, error);
}

static int64_t count_in_sheet(const tiled_tileset *set, int width, int height)
{
    const int spacing = set->common.spacing, edge = spacing - set->common.margin;
    return (int64_t)hb_max((width + edge) / (set->tile_width + spacing), 0) *
           hb_max((height + edge) / (set->tile_height + spacing), 0);
}

hb_status tiled_recount_sheet(tiled_map *map, tiled_tileset *set, hb_error *error)
{
    const hb_status status = art_load_level_picture(map->level, set->sheet, NULL);
    if (status)
        return status == HB_ERR_MEMORY ? art_no_memory(error) : HB_OK;
    const int64_t count = count_in_sheet(set, set->sheet->image.width, set->sheet->image.height);
    return count > set->id_count ? grow_tileset(map, set, count, error) : HB_OK;
}

static hb_status count_tiles(tiled_map *map, tiled_tileset *set, int64_t *out, hb_error *error)
{
    int number = set->common.is_sheet ? 0 : -1, width, height;
    hb_status status = set->common.is_sheet
                           ? art_json_int(set->json, "tilecount", 0, HB_MAX_TILES, &number, error)
                           : read_tiles(map, set, -1, &number, error);
    *out = set->common.is_sheet ? number : number + 1;
    if (status || *out || !set->common.is_sheet)
        return status;
    status = measure_picture(map, set->json, set->sheet, &width, &height, error);
    *out = count_in_sheet(set, width, height);
    return status;
}

// A file's tileset is read once, however many templates name it.
static hb_status read_tileset(tiled_map *map, const char *path, json_t *json, tiled_tileset **out,
                              hb_error *error)
{
    static const char mark[] = "<read as>"; // No XML attribute has such a name.
    const json_t *number = json_object_get(json, mark);
    if (json_is_integer(number)) { // The files' own numbers are all reals.
        *out = map->sets[json_integer_value(number)];
        return HB_OK;
    }
    art_arena *arena = &map->level->store.arena;
    tiled_tileset *set = art_allocate(arena, 1, sizeof *set);
    const char *name =
        art_format(arena, "%s", tiled_text(json, "name") ? tiled_text(json, "name") : "");
    if (!set || !name)
        return art_no_memory(error);
    *set = (tiled_tileset){
        .common = {.name = name,
                   .cell_width = map->grid.width,
                   .cell_height = map->grid.height,
                   .fits_cell = tiled_text_is(json, "tilerendersize", "grid"),
                   .keeps_aspect = tiled_text_is(json, "fillmode", "preserve-aspect-fit"),
                   .is_sheet = tiled_text(json, "image") || json_object_get(json, "imagewidth")},
        .path = path,
        .json = json,
        .anchor = read_anchor(map, json),
    };
    int64_t count = 0;
    hb_status status = read_sizes(set, error);
    if (!status)
        status = find_picture(map, set, json, &set->sheet, error);
    if (!status)
        status = count_tiles(map, set, &count, error);
    if (!status)
        status = grow_tileset(map, set, count, error);
    if (status)
        return status;
    tiled_tileset **slot =
        art_append(arena, (void *)&map->sets, &map->set_count, sizeof(tiled_tileset *));
    if (!slot || json_object_set_new(json, mark, json_integer(map->set_count - 1)))
        return art_no_memory(error);
    *out = *slot = set;
    return HB_OK;
}

hb_status tiled_read_range(tiled_map *map, const char *holder, const json_t *json, tiled_range *out,
                           hb_error *error)
{
    *out = (tiled_range){0};
    if (!art_json_is_int(json_object_get(json, "firstgid"), 1, HB_MAX_TILES, &out->first_gid))
        return hb_fail(error, HB_ERR_FORMAT, "a tileset needs a \"firstgid\" from 1 to %d",
                       HB_MAX_TILES);
    const char *source = tiled_text(json, "source"), *name = tiled_text(json, "name");
    const char *path = source ? art_level_path(map->level, holder, source) : holder;
    if (!path)
        return art_no_memory(error);
    json_t *content = (json_t *)json;
    hb_status status = source ? tiled_open(map, path, "tileset", &content, error) : HB_OK;
    if (!status)
        status = read_tileset(map, path, content, &out->set, error);
    if (status && source)
        hb_error_locate(error, "tileset %s", path);
    else if (status)
        hb_error_locate(error, "tileset \"%s\"", name ? name : "");
    return status;
}
