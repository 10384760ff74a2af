// One level of an LDtk project, after the editor's docs/JSON_DOC.md.
#include "import/ldtk/ldtk.h"

#include "import/level_files.h"
#include "import/reader.h"

#include <string.h>

static bool has_type(const json_t *layer, const char *type)
{
    return ldtk_text(layer, "__type") && strcmp(ldtk_text(layer, "__type"), type) == 0;
}

static hb_status read_heading(ldtk_project *project, const json_t *json, ldtk_layer *out,
                              hb_error *error)
{
    art_level *level = project->level;
    *out = (ldtk_layer){.json = json,
                        .definition = ldtk_definition(project, "layers", json, "layerDefUid")};
    art_level_layer *common = &out->common;
    int x = 0, y = 0;
    if (!art_json_is_int(json_object_get(json, "__gridSize"), 1, HB_MAX_EXTENT, &out->side))
        return hb_fail(error, HB_ERR_FORMAT, "\"__gridSize\" must be a whole number from 1 to %d",
                       HB_MAX_EXTENT);
    const struct {
        const char *key;
        int low, high, *out;
    } fields[] = {{"__cWid", 0, HB_MAX_POSITION / out->side, &out->columns},
                  {"__cHei", 0, HB_MAX_POSITION / out->side, &out->rows},
                  {"__pxTotalOffsetX", -HB_MAX_POSITION, HB_MAX_POSITION, &x},
                  {"__pxTotalOffsetY", -HB_MAX_POSITION, HB_MAX_POSITION, &y},
                  {"layerDefUid", 0, INT32_MAX, &common->label.id}};
    hb_status status =
        art_name_label(level, &common->label, ldtk_text(json, "__identifier"), NULL, error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(fields); i++)
        status =
            art_json_int(json, fields[i].key, fields[i].low, fields[i].high, fields[i].out, error);
    if (status)
        return status;
    const json_t *opacity = json_object_get(json, "__opacity");
    common->opacity = json_is_false(json_object_get(json, "visible")) ? 0
                      : json_is_number(opacity) ? fmin(fmax(json_number_value(opacity), 0), 1)
                                                : 1;
    common->offset = (art_point){x, y};
    common->extent = (hb_pixel_box){0, 0, out->columns * out->side, out->rows * out->side};
    common->style = art_style_layer(&level->rules, (art_layer_style){.role = ART_SOLID_ROLE},
                                    &common->label, &level->rules_used);
    return HB_OK;
}

// Whether an IntGrid layer's values give way to the pixels of the tiles that its rules make.
static bool is_solid_by_art(const ldtk_layer *layer)
{
    return layer->common.style.fill == ART_FILL_PIXELS &&
           json_array_size(json_object_get(layer->json, "autoLayerTiles"));
}

static bool has_values(const ldtk_layer *layer)
{
    return *layer->common.style.role && has_type(layer->json, "IntGrid") && !is_solid_by_art(layer);
}

// The finest grid among the layers that most surely collide.
static int choose_cell_side(const ldtk_layer *layers, size_t count)
{
    int side = 16, best = -1;
    for (const ldtk_layer *layer = layers; layer < layers + count; layer++) {
        const int rank = has_values(layer)                   ? 3
                         : has_type(layer->json, "Entities") ? 0
                         : layer->common.style.fill          ? 2
                                                             : 1;
        if (rank > best || (rank == best && layer->side < side)) {
            side = layer->side;
            best = rank;
        }
    }
    return side;
}

// `values` is the layer as it was after its values were read, if it has any.
static hb_status add_layer(ldtk_project *project, ldtk_layer *layer, const ldtk_layer *values,
                           hb_error *error)
{
    art_level_layer *common = &layer->common;
    hb_status status;
    if (has_type(layer->json, "Entities")) {
        common->type = ART_LAYER_OBJECTS;
        status = ldtk_read_entities(project, layer, error);
    } else if (has_type(layer->json, "Tiles") || has_type(layer->json, "AutoLayer") ||
               has_type(layer->json, "IntGrid")) {
        common->type = has_values(layer) ? ART_LAYER_ART : ART_LAYER_TILES;
        status = ldtk_read_tiles(project, layer, error);
    } else {
        return hb_fail(error, HB_ERR_FORMAT,
                       "\"__type\" must be IntGrid, Entities, Tiles or AutoLayer");
    }
    if (!status && has_values(layer))
        status = art_add_level_layer(project->level, &values->common, error);
    return status ? status : art_add_level_layer(project->level, common, error);
}

// Values are read before any tileset, so that those of the lowest IntGrid layer keep their numbers.
enum { PASS_HEADINGS, PASS_VALUES, PASS_LAYERS, PASS_COUNT };

static hb_status read_layers(ldtk_project *project, const json_t *list, hb_error *error)
{
    art_level *level = project->level;
    const size_t count = json_array_size(list);
    if (count > HB_MAX_MAP_LAYERS)
        return hb_fail(error, HB_ERR_LIMIT, "there are %zu layers; the limit is %d", count,
                       HB_MAX_MAP_LAYERS);
    hb_status status;
    ldtk_layer *layers = art_level_allocate(level, 2 * count, sizeof *layers, &status, error);
    for (int pass = 0; !status && pass < PASS_COUNT; pass++) {
        if (pass == PASS_VALUES)
            level->cell_width = level->cell_height = choose_cell_side(layers, count);
        for (size_t i = count; !status && i-- > 0;) { // The file has the top one first.
            ldtk_layer *layer = &layers[i], *values = &layers[count + i];
            const json_t *json = json_array_get(list, i);
            if (pass == PASS_HEADINGS) {
                status = read_heading(project, json, layer, error);
            } else if (pass == PASS_VALUES && has_values(layer)) {
                *values = *layer;
                values->common.type = ART_LAYER_VALUES;
                status = ldtk_read_values(project, values, error);
            } else if (pass == PASS_LAYERS && *layer->common.style.role) {
                status = add_layer(project, layer, values, error);
            }
            if (status && ldtk_text(json, "__identifier"))
                hb_error_locate(error, "layer \"%.64s\"", ldtk_text(json, "__identifier"));
            else if (status)
                hb_error_locate(error, "layer %zu", i);
        }
    }
    return status;
}

static hb_status read_level(ldtk_project *project, const json_t *json, hb_error *error)
{
    art_level *level = project->level;
    json_t *layers;
    art_json_is_int(json_object_get(json, "uid"), 0, INT32_MAX, &level->label.id);
    hb_status status = ldtk_list(json, "layerInstances", &layers, error);
    if (!status && !layers)
        return hb_fail(error, HB_ERR_FORMAT, "\"layerInstances\" is missing");
    if (!status)
        status = art_name_label(level, &level->label, ldtk_text(json, "identifier"), NULL, error);
    if (!status)
        status = ldtk_number_entities(project, layers, error);
    if (!status)
        status = ldtk_read_fields(project, json, &level->label, error);
    return status ? status : read_layers(project, layers, error);
}

static hb_status read_level_file(ldtk_project *project, const char *relative, hb_error *error)
{
    art_level *level = project->level;
    const char *path = art_level_path(level, level->path, relative);
    if (!path)
        return art_no_memory(error);
    art_buffer content;
    json_t *json = NULL;
    hb_status status = art_load_level_file(level, path, &content, error);
    if (!status)
        status = art_json_parse(content.data, content.size, &json, error);
    art_buffer_free(&content);
    if (!status)
        status = read_level(project, json, error);
    if (status)
        hb_error_locate(error, "%s", path);
    json_decref(json);
    return status;
}

static hb_status read_project(ldtk_project *project, hb_error *error)
{
    if (!json_object_get(project->root, "defs"))
        return hb_fail(error, HB_ERR_FORMAT,
                       json_object_get(project->root, "layerInstances")
                           ? "this level's definitions are in its project; name the .ldtk file, "
                             "and choose the level with --level"
                           : "the content is not an LDtk project");
    const json_t *chosen = NULL;
    hb_status status = ldtk_index_definitions(project, error);
    if (!status)
        status = ldtk_choose_level(project, &chosen, error);
    if (status || !chosen)
        return status;
    const char *file = ldtk_text(chosen, "externalRelPath");
    status = file && !json_is_array(json_object_get(chosen, "layerInstances"))
                 ? read_level_file(project, file, error)
                 : read_level(project, chosen, error);
    if (status)
        hb_error_locate(error, "level \"%.64s\"", ldtk_text(chosen, "identifier"));
    return status;
}

static hb_status read_ldtk(const art_buffer *content, art_level *level, hb_error *error)
{
    json_t *root = NULL;
    hb_status status = art_json_parse(content->data, content->size, &root, error);
    ldtk_project project = {.level = level, .root = root, .index = json_object()};
    if (!status)
        status = project.index ? read_project(&project, error) : art_no_memory(error);
    json_decref(project.index);
    json_decref(root);
    return status;
}

// Projects may be saved as .json too.
static bool recognises_ldtk(const art_source *source)
{
    return json_object_get(source->json, "jsonVersion") && json_object_get(source->json, "defs");
}

const art_reader art_ldtk_reader = {
    .yields = ART_LEVEL,
    .name = "ldtk",
    .summary = "an LDtk project",
    .extensions = ".ldtk .ldtkl",
    .recognises = recognises_ldtk,
    .json_hint = "jsonVersion",
    .read_level = read_ldtk,
};
