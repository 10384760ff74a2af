// IntGrid layers.
#include "base/integer.h"
#include "import/ldtk/ldtk.h"

enum { MAX_VALUE = 65535 };

// Before LDtk 0.8 only the cells in use were listed, and values counted from zero.
static hb_status read_old_cells(const json_t *list, hb_cell *cells, int count, hb_error *error)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        int place, value;
        if (!art_json_is_int(json_object_get(item, "coordId"), 0, count - 1, &place) ||
            !art_json_is_int(json_object_get(item, "v"), 0, MAX_VALUE - 1, &value))
            return hb_fail(error, HB_ERR_FORMAT, "item %zu of \"intGrid\" is not a cell", i);
        cells[place] = (hb_cell)value + 1;
    }
    return HB_OK;
}

static hb_status read_cells(art_level *level, const ldtk_layer *layer, hb_cell **out,
                            hb_error *error)
{
    const uint64_t count = (uint64_t)layer->columns * (uint64_t)layer->rows;
    const json_t *old = json_object_get(layer->json, "intGrid");
    json_t *list;
    hb_status status = ldtk_list(layer->json, "intGridCsv", &list, error);
    if (!status && (list || !old) && json_array_size(list) != count)
        return hb_fail(error, HB_ERR_FORMAT, "\"intGridCsv\" has %zu values for %dx%d cells",
                       json_array_size(list), layer->columns, layer->rows);
    if (!status)
        *out = art_level_allocate(level, count, sizeof **out, &status, error);
    if (status || !list)
        return status ? status : read_old_cells(old, *out, (int)count, error);
    for (int i = 0; i < (int)count; i++) {
        int value;
        if (!art_json_is_int(json_array_get(list, (size_t)i), 0, MAX_VALUE, &value))
            return hb_fail(error, HB_ERR_FORMAT,
                           "cell (%d, %d): its value must be a whole number from 0 to %d",
                           i % layer->columns, i / layer->columns, MAX_VALUE);
        (*out)[i] = (hb_cell)value;
    }
    return HB_OK;
}

// Zero if it is out of range. Old definitions count by their order.
static int defined_value(const json_t *definitions, size_t index)
{
    const json_t *json = json_object_get(json_array_get(definitions, index), "value");
    int value = !json && index < MAX_VALUE ? (int)index + 1 : 0;
    art_json_is_int(json, 1, MAX_VALUE, &value);
    return value;
}

static hb_status give_square(art_level *level, const ldtk_layer *layer, art_tile *tile,
                             hb_error *error)
{
    if (tile->object_count)
        return HB_OK;
    hb_status status;
    tile->objects = art_level_allocate(level, 1, sizeof *tile->objects, &status, error);
    if (status)
        return status;
    tile->width = tile->height = layer->side;
    const art_layer_style style = layer->common.style;
    const char *role = tile->label.class_name && !style.fill ? tile->label.class_name : style.role;
    tile->objects[tile->object_count++] =
        (art_object){.label = {.id = tile->label.id, .name = "", .class_name = role},
                     .shape = ART_OBJECT_RECTANGLE,
                     .size = {layer->side, layer->side},
                     .place = art_matrix_move(0, 0)};
    return HB_OK;
}

// A tile for each value up to the highest.
static hb_status add_value_tiles(ldtk_project *project, const ldtk_layer *layer, int highest,
                                 art_tile **tiles, hb_error *error)
{
    art_level *level = project->level;
    const json_t *definitions = json_object_get(layer->definition, "intGridValues");
    for (size_t i = 0; i < json_array_size(definitions); i++)
        highest = hb_max(highest, defined_value(definitions, i));
    hb_status status = art_count_decoded(&level->store, 64 * json_array_size(definitions), error);
    art_tileset *set = status ? NULL : art_level_allocate(level, 1, sizeof *set, &status, error);
    if (status)
        return status;
    *set = (art_tileset){
        .name = layer->common.label.name, .cell_width = layer->side, .cell_height = layer->side};
    // With no size, a value that has no square is not filled in a solid layer's bank either.
    status = ldtk_add_tiles(project, highest, (art_tile){.label.id = 1, .set = set}, tiles, error);
    for (size_t i = 0; !status && i < json_array_size(definitions); i++) {
        const int value = defined_value(definitions, i);
        if (!value)
            continue;
        art_tile *tile = &(*tiles)[value - 1];
        status = art_name_label(level, &tile->label, NULL,
                                ldtk_text(json_array_get(definitions, i), "identifier"), error);
        if (!status && project->has_spare_roles)
            status = give_square(level, layer, tile, error);
    }
    return status;
}

hb_status ldtk_read_values(ldtk_project *project, ldtk_layer *layer, hb_error *error)
{
    art_level *level = project->level;
    art_level_layer *out = &layer->common;
    hb_cell *cells = NULL;
    hb_status status = read_cells(level, layer, &cells, error);
    if (status)
        return status;
    const int count = layer->columns * layer->rows;
    int highest = 0;
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        highest = hb_max(highest, (int)cells[i]);
        used += cells[i] != 0;
    }
    art_tile *tiles = NULL;
    status = add_value_tiles(project, layer, highest, &tiles, error);
    if (!status && layer->side == level->cell_width)
        out->blocks = art_level_allocate(level, 1, sizeof *out->blocks, &status, error);
    else if (!status)
        out->stamps = art_level_allocate(level, used, sizeof *out->stamps, &status, error);
    for (int i = 0; !status && i < count; i++) {
        if (!cells[i])
            continue;
        status = give_square(level, layer, &tiles[cells[i] - 1], error);
        cells[i] = (hb_cell)tiles[cells[i] - 1].number;
        if (out->stamps)
            out->stamps[out->stamp_count++] = (art_stamp){
                i % layer->columns * layer->side, i / layer->columns * layer->side, cells[i], 0};
    }
    if (out->blocks)
        out->blocks[out->block_count++] = (hb_cell_block){0, 0, layer->columns, layer->rows, cells};
    out->style = (art_layer_style){ART_SOLID_ROLE, ART_FILL_NONE}; // The squares have their roles.
    return status;
}
