// Telling a map file from others, and reading one.
#include "files/file.h"
#include "files/path.h"
#include "import/reader.h"
#include "import/tiled/tiled.h"

#include <string.h>

enum { MAGIC_SIZE = 4 };

static bool is_compiled(const char *bytes, size_t size)
{
    return size >= MAGIC_SIZE && memcmp(bytes, "HBXM", MAGIC_SIZE) == 0;
}

static hb_status read_grid(tiled_map *map, const json_t *root, hb_error *error)
{
    const char *orientation = tiled_text(root, "orientation");
    if (orientation && strcmp(orientation, "orthogonal") != 0)
        return hb_fail(error, HB_ERR_FORMAT, "the map is %.32s; only orthogonal maps are read",
                       orientation);
    if (!art_json_is_int(json_object_get(root, "tilewidth"), 1, HB_MAX_EXTENT, &map->cell_width) ||
        !art_json_is_int(json_object_get(root, "tileheight"), 1, HB_MAX_EXTENT, &map->cell_height))
        return hb_fail(error, HB_ERR_FORMAT,
                       "\"tilewidth\" and \"tileheight\" must be whole numbers from 1 to %d",
                       HB_MAX_EXTENT);
    map->is_infinite = json_is_true(json_object_get(root, "infinite"));
    return HB_OK;
}

static hb_status read_tiled(tiled_map *map, const art_buffer *content, hb_map **out,
                            hb_error *error)
{
    map->documents = json_array();
    map->files = json_pack("{s{}s{}s{}}", "tileset", "template", "picture");
    if (!map->documents || !map->files)
        return art_no_memory(error);
    json_t *root = NULL;
    hb_status status = tiled_parse(map, content, "map", &root, error);
    if (!status)
        status = read_grid(map, root, error);
    if (!status)
        status = tiled_read_tilesets(map, root, error);
    if (!status)
        status = tiled_read_layers(map, root, error);
    for (int i = 0; !status && i < map->range_count; i++)
        if (map->ranges[i].failure)
            status = hb_fail(error, HB_ERR_FORMAT, "%s", map->ranges[i].failure->message);
    if (!status)
        status = tiled_compile(map, out, error);
    if (!status && map->polyline_count)
        art_warn(map->options->context, map->path,
                 "polylines have no area, and are left out; draw them as polygons");
    if (!status && map->flat_count)
        art_warn(map->options->context, map->path,
                 "shapes that are flat have no area, and are left out; give them a thickness");
    if (!status && !map->part_count)
        art_warn(map->options->context, map->path,
                 "nothing in the map collides; give tiles collision objects, or name a layer with "
                 "--solid");
    return status;
}

hb_status tiled_load(const char *path, const art_options *options, tiled_map *map, hb_map **out,
                     hb_error *error)
{
    static const art_options defaults = {0};
    *map = (tiled_map){.path = path, .options = options ? options : &defaults};
    *out = NULL;
    map->solid_rules = art_find_settings(map->options, "solid solid-pixels");
    map->layer_rules = art_find_settings(map->options, "layer");
    art_buffer content;
    hb_status status = art_load_file(path, map->options->context, &content, error);
    if (!status && !is_compiled(content.data, content.size))
        status = read_tiled(map, &content, out, error);
    else if (!status && (map->solid_rules.count || map->layer_rules.count))
        status = hb_fail(error, HB_ERR_ARGUMENT,
                         "the map is already compiled, so its layers cannot be changed");
    else if (!status)
        status = hb_map_load(content.data, content.size, NULL, out, error);
    if (status)
        hb_error_locate(error, "%s", path);
    art_buffer_free(&content);
    return status;
}

void tiled_free(tiled_map *map)
{
    json_decref(map->documents);
    json_decref(map->files);
    art_sprite_free(&map->store);
}

hb_status art_load_map(const char *path, const art_options *options, hb_map **out, hb_error *error)
{
    tiled_map map;
    const hb_status status = tiled_load(path, options, &map, out, error);
    tiled_free(&map);
    return status;
}

// Tiled also saves maps as .json and .xml.
static bool recognises_tiled(const art_source *source)
{
    const char *text = (const char *)source->data;
    json_t *root = json_incref(source->json);
    if (!root && art_has_extension(source->input->path, ".json .xml") && strstr(text, "tilewidth"))
        tiled_parse_xml(text, source->size, &root, NULL);
    const bool is_map = json_object_get(root, "tilewidth") && json_object_get(root, "orientation");
    json_decref(root);
    return is_map;
}

static const art_option options_of_tiled[] = {
    {"solid", "LAYER", .help = "Make a Tiled layer solid, by whole tiles"},
    {"solid-pixels", "LAYER", .help = "Make a Tiled layer solid, by its tiles' pixels"},
    {0},
};

const art_reader art_tiled_reader = {
    .yields = ART_LEVEL,
    .name = "tiled",
    .summary = "a Tiled map",
    .extensions = ".tmx .tmj",
    .recognises = recognises_tiled,
    .json_hint = "tilewidth",
    .options = options_of_tiled,
};

static bool recognises_hbm(const art_source *source)
{
    return is_compiled((const char *)source->data, source->size);
}

const art_reader art_hbm_reader = {
    .yields = ART_LEVEL,
    .name = "hbm",
    .summary = "a compiled map",
    .extensions = ".hbm",
    .recognises = recognises_hbm,
};
