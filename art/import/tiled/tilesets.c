// Tilesets, and which tile a gid names.
#include "base/integer.h"
#include "files/file.h"
#include "import/tiled/tiled.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool text_is(const json_t *json, const char *key, const char *value)
{
    const char *text = tiled_text(json, key);
    return text && strcmp(text, value) == 0;
}

static tiled_point read_anchor(const json_t *json)
{
    const char *name = tiled_text(json, "objectalignment");
    if (!name || strcmp(name, "unspecified") == 0)
        name = "bottomleft";
    const double x = strstr(name, "left") ? 0 : strstr(name, "right") ? 1 : 0.5;
    const double y = strstr(name, "top") ? 0 : strstr(name, "bottom") ? 1 : 0.5;
    return (tiled_point){x, y};
}

static hb_status read_sizes(tiled_tileset *set, hb_error *error)
{
    const json_t *json = set->json, *offset = json_object_get(json, "tileoffset");
    const struct {
        const json_t *owner;
        const char *key;
        int low, *out;
    } fields[] = {
        {json, "tilewidth", 0, &set->tile_width},
        {json, "tileheight", 0, &set->tile_height},
        {json, "margin", 0, &set->margin},
        {json, "spacing", 0, &set->spacing},
        {offset, "x", -HB_MAX_EXTENT, &set->offset_x},
        {offset, "y", -HB_MAX_EXTENT, &set->offset_y},
    };
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < HB_COUNT_OF(fields); i++)
        status = art_json_int(fields[i].owner, fields[i].key, fields[i].low, HB_MAX_EXTENT,
                              fields[i].out, error);
    if (!status && set->is_sheet && (!set->tile_width || !set->tile_height))
        return hb_fail(error, HB_ERR_FORMAT, "\"tilewidth\" and \"tileheight\" are required");
    return status;
}

// A picture may never be opened, and is still not ours to replace.
static hb_status protect_picture(tiled_map *map, const tiled_tileset *set, const json_t *owner,
                                 hb_error *error)
{
    if (!tiled_text(owner, "image"))
        return HB_OK;
    const char *path = tiled_path(map, set->path, tiled_text(owner, "image"));
    return path ? art_note_use(map->options->context, path, ART_MENTIONED, error)
                : art_no_memory(error);
}

// The picture is opened only if the file does not give its size, as old ones do not.
static hb_status measure_picture(tiled_map *map, const tiled_tileset *set, const json_t *owner,
                                 art_image *out, hb_error *error)
{
    *out = (art_image){0};
    hb_status status = art_json_int(owner, "imagewidth", 0, INT16_MAX, &out->width, error);
    if (!status)
        status = art_json_int(owner, "imageheight", 0, INT16_MAX, &out->height, error);
    if (status || (out->width && out->height))
        return status;
    return tiled_load_picture(map, set, owner, out, error);
}

static hb_status count_sheet(tiled_map *map, tiled_tileset *set, hb_error *error)
{
    hb_status status = art_json_int(set->json, "tilecount", 0, HB_MAX_TILES, &set->id_count, error);
    if (status || set->id_count)
        return status;
    art_image sheet;
    status = measure_picture(map, set, set->json, &sheet, error);
    const int edge = set->spacing - set->margin;
    const int64_t count =
        (int64_t)hb_max((sheet.width + edge) / (set->tile_width + set->spacing), 0) *
        hb_max((sheet.height + edge) / (set->tile_height + set->spacing), 0);
    if (!status && count > HB_MAX_TILES)
        return hb_fail(error, HB_ERR_LIMIT, "it has more than %d tiles", HB_MAX_TILES);
    set->id_count = (int)count;
    return status;
}

// Gives a tile of an image collection the "width" and "height" that it may lack.
static hb_status measure_tile(tiled_map *map, const tiled_tileset *set, json_t *tile,
                              hb_error *error)
{
    art_image size = {0};
    hb_status status = art_json_int(tile, "width", 0, HB_MAX_EXTENT, &size.width, error);
    if (!status)
        status = art_json_int(tile, "height", 0, HB_MAX_EXTENT, &size.height, error);
    if (!status && (!size.width || !size.height) &&
        (tiled_text(tile, "image") || json_object_get(tile, "imagewidth")))
        status = measure_picture(map, set, tile, &size, error);
    if (!status && (json_object_set_new(tile, "width", json_real(size.width)) ||
                    json_object_set_new(tile, "height", json_real(size.height))))
        return art_no_memory(error);
    return status;
}

static hb_status index_tile(tiled_map *map, tiled_tileset *set, int id, json_t *tile,
                            hb_error *error)
{
    if (id < 0 || !json_is_object(tile))
        return hb_fail(error, HB_ERR_FORMAT, "a tile needs an \"id\" from 0 to %d",
                       HB_MAX_TILES - 1);
    char key[16];
    snprintf(key, sizeof key, "%d", id);
    if (json_object_set(set->tiles, key, tile))
        return art_no_memory(error);
    if (set->is_sheet)
        return HB_OK;
    set->id_count = hb_max(set->id_count, id + 1);
    hb_status status = protect_picture(map, set, tile, error);
    if (!status)
        status = measure_tile(map, set, tile, error);
    if (status)
        hb_error_locate(error, "tile %d", id);
    return status;
}

static hb_status index_tiles(tiled_map *map, tiled_tileset *set, hb_error *error)
{
    json_t *tiles = json_object_get(set->json, "tiles"), *tile;
    hb_status status = HB_OK;
    for (size_t i = 0; !status && (tile = json_array_get(tiles, i)); i++) {
        int id = -1;
        art_json_is_int(json_object_get(tile, "id"), 0, HB_MAX_TILES - 1, &id);
        status = index_tile(map, set, id, tile, error);
    }
    // Before Tiled 1.2 they were keyed by id.
    const char *key;
    json_object_foreach (tiles, key, tile) {
        int id;
        if (!status)
            status = index_tile(map, set, art_parse_int(key, 0, HB_MAX_TILES - 1, &id) ? id : -1,
                                tile, error);
    }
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
    tiled_tileset *set = art_allocate(&map->store.arena, 1, sizeof *set);
    json_t *tiles = json_object();
    if (json_array_append_new(map->documents, tiles) || !set)
        return art_no_memory(error);
    *set = (tiled_tileset){
        .path = path,
        .name = tiled_text(json, "name") ? tiled_text(json, "name") : "",
        .json = json,
        .tiles = tiles,
        .is_sheet = tiled_text(json, "image") || json_object_get(json, "imagewidth"),
        .anchor = read_anchor(json),
        .fits_grid = text_is(json, "tilerendersize", "grid"),
        .keeps_aspect = text_is(json, "fillmode", "preserve-aspect-fit"),
    };
    hb_status status = read_sizes(set, error);
    if (!status)
        status = protect_picture(map, set, json, error);
    if (!status && set->is_sheet)
        status = count_sheet(map, set, error);
    if (!status)
        status = index_tiles(map, set, error);
    if (status)
        return status;
    tiled_tileset **slot =
        art_append(&map->store.arena, (void *)&map->sets, &map->set_count, sizeof(tiled_tileset *));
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
    const char *path = source ? tiled_path(map, holder, source) : holder;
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

static tiled_tile tile_of(tiled_tileset *set, int id)
{
    char key[16];
    snprintf(key, sizeof key, "%d", id);
    const json_t *json = json_object_get(set->tiles, key);
    if (set->is_sheet ? id >= set->id_count : !json)
        return (tiled_tile){0};
    tiled_tile tile = {set, json, id, set->tile_width, set->tile_height};
    if (!set->is_sheet) {
        tile.width = (int)json_number_value(json_object_get(json, "width"));
        tile.height = (int)json_number_value(json_object_get(json, "height"));
    }
    return tile;
}

hb_status tiled_find_tile(const tiled_range *ranges, int count, hb_cell gid, tiled_tile *out,
                          hb_error *error)
{
    const int number = (int)(gid & HB_CELL_TILE);
    int after = 0; // Becomes the first range that starts past the gid.
    while (after < count) {
        const int middle = (after + count) / 2;
        if (ranges[middle].first_gid <= number)
            after = middle + 1;
        else
            count = middle;
    }
    *out = (tiled_tile){0};
    if (!after)
        return hb_fail(error, HB_ERR_FORMAT, "gid %d is in no tileset", number);
    const tiled_range *range = &ranges[after - 1];
    if (!range->set)
        return hb_fail(error, HB_ERR_FORMAT, "%s", range->failure->message);
    *out = tile_of(range->set, number - range->first_gid);
    if (!out->set)
        return hb_fail(error, HB_ERR_FORMAT, "gid %d: tileset \"%.64s\" has no tile %d", number,
                       range->set->name, number - range->first_gid);
    return HB_OK;
}

static int compare_ranges(const void *a, const void *b)
{
    return ((const tiled_range *)a)->first_gid - ((const tiled_range *)b)->first_gid;
}

static hb_status list_gids(tiled_map *map, hb_error *error)
{
    qsort(map->ranges, (size_t)map->range_count, sizeof *map->ranges, compare_ranges);
    for (int i = 0; i < map->range_count; i++) {
        const tiled_range *range = &map->ranges[i];
        if (i && range->first_gid == range[-1].first_gid)
            return hb_fail(error, HB_ERR_FORMAT, "two tilesets start at gid %d", range->first_gid);
        if (range->set)
            map->last_gid = range->first_gid + range->set->id_count - 1;
    }
    if (map->last_gid > HB_MAX_TILES)
        return hb_fail(error, HB_ERR_LIMIT, "the gids run to %d; the limit is %d", map->last_gid,
                       HB_MAX_TILES);
    map->tiles = art_allocate(&map->store.arena, (size_t)map->last_gid + 1, sizeof *map->tiles);
    if (!map->tiles)
        return art_no_memory(error);
    for (int gid = 1; gid <= map->last_gid; gid++)
        tiled_find_tile(map->ranges, map->range_count, (hb_cell)gid, &map->tiles[gid], NULL);
    return HB_OK;
}

hb_status tiled_read_tilesets(tiled_map *map, const json_t *root, hb_error *error)
{
    json_t *list = NULL;
    const hb_status status = art_json_get(root, "tilesets", JSON_ARRAY, &list, error);
    if (status)
        return status;
    map->ranges = art_allocate(&map->store.arena, json_array_size(list), sizeof *map->ranges);
    if (!map->ranges)
        return art_no_memory(error);
    for (size_t i = 0; i < json_array_size(list); i++) {
        tiled_range *range = &map->ranges[map->range_count];
        hb_error cause;
        if (tiled_read_range(map, map->path, json_array_get(list, i), range, &cause)) {
            hb_error *kept = art_allocate(&map->store.arena, 1, sizeof *kept);
            if (!kept || !range->first_gid || cause.status == HB_ERR_MEMORY)
                return kept ? hb_fail(error, cause.status, "%s", cause.message)
                            : art_no_memory(error);
            *kept = cause;
            range->failure = kept;
        }
        // An empty tileset shares its first gid with the next.
        map->range_count += range->failure || range->set->id_count;
    }
    return list_gids(map, error);
}
