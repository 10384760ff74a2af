// Tiled's maps, as XML or JSON.
#include "import/tiled/tiled.h"

#include "files/path.h"
#include "import/reader.h"
#include "support/xml.h"

static hb_status read_tiled(const art_buffer *content, art_level *level, hb_error *error)
{
    if (level->rules.level)
        return hb_fail(error, HB_ERR_ARGUMENT, "a Tiled map is one level; --level is for LDtk");
    tiled_map map = {.level = level,
                     .files = json_pack("{s{}s{}s{}s{}}", "map", "tileset", "template", "picture")};
    json_t *root = NULL;
    hb_status status = map.files ? tiled_parse(&map, level->path, content, "map", &root, error)
                                 : art_no_memory(error);
    if (!status)
        status = tiled_read_grid(&map, root, error);
    if (!status)
        status = art_name_label(level, &level->label, NULL, tiled_text(root, "class"), error);
    if (!status)
        status =
            tiled_read_properties(level, json_object_get(root, "properties"), &level->label, error);
    if (!status)
        status = tiled_read_ranges(&map, root, error);
    if (!status)
        status = tiled_read_layers(&map, root, error);
    if (!status)
        status = tiled_number_tiles(&map, error);
    json_decref(map.files);
    return status;
}

// Tiled also saves maps as .json and .xml.
static bool recognises_tiled(const art_source *source)
{
    if (source->json)
        return json_object_get(source->json, "tilewidth") &&
               json_object_get(source->json, "orientation");
    return art_has_extension(source->input->path, ".json .xml") &&
           art_xml_has_root(source->data, source->size, "map");
}

const art_reader art_tiled_reader = {
    .yields = ART_LEVEL,
    .name = "tiled",
    .summary = "a Tiled map",
    .extensions = ".tmx .tmj",
    .recognises = recognises_tiled,
    .json_hint = "tilewidth",
    .options = art_level_option_list,
    .read_level = read_tiled,
};
