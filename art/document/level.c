#include "document/level.h"

#include "base/integer.h"
#include "support/buffer.h"

#include <string.h>

enum { MOST_PROPERTY_WARNINGS = 8 };

void *art_level_allocate(art_level *level, uint64_t count, size_t size, hb_status *status,
                         hb_error *error)
{
    *status = art_count_decoded(&level->store, count * size, error);
    void *memory = *status ? NULL : art_allocate(&level->store.arena, (size_t)count, size);
    if (!memory && !*status)
        *status = art_no_memory(error);
    return memory;
}

static const char *copy_name(art_arena *arena, const char *name)
{
    int length = (int)strnlen(name, HB_MAX_NAME);
    while (length && (name[length] & 0xc0) == 0x80) // Not within a character.
        length--;
    return art_format(arena, "%.*s", length, name);
}

hb_status art_name_label(art_level *level, hb_map_label *label, const char *name,
                         const char *class_name, hb_error *error)
{
    const bool has_class = class_name && *class_name;
    label->name = name && *name ? copy_name(&level->store.arena, name) : "";
    label->class_name = has_class ? copy_name(&level->store.arena, class_name) : NULL;
    return !label->name || (has_class && !label->class_name) ? art_no_memory(error) : HB_OK;
}

// The label keeps the key and the text.
static hb_status keep_property(art_level *level, hb_map_label *label, hb_property property,
                               hb_error *error)
{
    const int count = label->data.count;
    // The search below is the cost that a small file could multiply.
    hb_status status = art_count_decoded(&level->store, sizeof property + (size_t)count * 8, error);
    if (status || art_find_property(label, property.key))
        return status;
    if (count == HB_MAX_PROPERTIES || !*property.key || strlen(property.key) > HB_MAX_NAME ||
        (property.text && strnlen(property.text, HB_MAX_TEXT + 1) > HB_MAX_TEXT)) {
        if (level->dropped_properties++ < MOST_PROPERTY_WARNINGS)
            art_warn(level->options->context, level->path,
                     "the property \"%.64s\" of \"%.64s\" is left out; one thing holds %d, with "
                     "names of 1 to %d bytes and text of up to %d",
                     property.key, label->name, HB_MAX_PROPERTIES, HB_MAX_NAME, HB_MAX_TEXT);
        return HB_OK;
    }
    hb_property *added = ART_APPEND(&level->store.arena, label->data.properties, label->data.count);
    if (!added)
        return art_no_memory(error);
    *added = property;
    return HB_OK;
}

hb_status art_add_property(art_level *level, hb_map_label *label, hb_property property,
                           hb_error *error)
{
    const bool is_text = property.type == HB_PROPERTY_TEXT;
    const hb_status status =
        art_count_decoded(&level->store, is_text ? strlen(property.text) : 0, error);
    if (status)
        return status;
    property.key = art_format(&level->store.arena, "%s", property.key);
    property.text = is_text ? art_format(&level->store.arena, "%s", property.text) : NULL;
    if (!property.key || (is_text && !property.text))
        return art_no_memory(error);
    return keep_property(level, label, property, error);
}

hb_status art_inherit_properties(art_level *level, hb_map_label *label, const hb_map_label *from,
                                 hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < from->data.count; i++)
        status = keep_property(level, label, from->data.properties[i], error);
    return status;
}

hb_status art_add_level_layer(art_level *level, const art_level_layer *layer, hb_error *error)
{
    art_level_layer *added = ART_APPEND(&level->store.arena, level->layers, level->layer_count);
    if (!added)
        return art_no_memory(error);
    *added = *layer;
    return HB_OK;
}

hb_status art_check_layer_rules(const art_level *level, hb_error *error)
{
    int length;
    const char *name = art_unused_layer_rule(&level->rules, &level->rules_used, &length);
    if (!name)
        return HB_OK;
    art_buffer names = {0};
    for (int i = 0; i < level->layer_count; i++)
        if (level->layers[i].type != ART_LAYER_ART)
            art_print(&names, "%s\"%s\"", names.size ? ", " : "; the layers are ",
                      level->layers[i].label.name);
    hb_error_write(error, HB_ERR_ARGUMENT, "there is no layer \"%.*s\"%.300s", length, name,
                   names.data ? names.data : "");
    art_buffer_free(&names);
    return HB_ERR_ARGUMENT;
}

hb_status art_refuse_level_name(const art_level *level, int matches, hb_error *error)
{
    enum { ROOM = 240 };
    art_buffer names = {0};
    int listed = 0;
    while (listed < level->level_count && names.size < ROOM && !names.failed)
        art_print(&names, "%s\"%.64s\"", names.size ? ", " : "", level->level_names[listed++]);
    if (listed < level->level_count)
        art_print(&names, " and %d more, which `hitbox info` lists", level->level_count - listed);
    const char *wanted = level->rules.level, *list = names.data ? names.data : "";
    if (!wanted)
        hb_error_write(error, HB_ERR_ARGUMENT, "choose one of its %d levels with --level: %s",
                       level->level_count, list);
    else
        hb_error_write(error, HB_ERR_ARGUMENT, "there is %s level \"%.64s\"; the levels are %s",
                       matches ? "more than one" : "no", wanted, list);
    art_buffer_free(&names);
    return HB_ERR_ARGUMENT;
}

art_point art_painted_size(const art_tile *tile)
{
    return tile->set->fits_cell ? (art_point){tile->set->cell_width, tile->set->cell_height}
                                : (art_point){tile->width, tile->height};
}

art_matrix art_stand_tile(const art_tile *tile, hb_cell cell, int turn, art_point size)
{
    art_point scale = {size.x / hb_max(tile->width, 1), size.y / hb_max(tile->height, 1)};
    if (tile->set->keeps_aspect)
        scale.x = scale.y = fmin(scale.x, scale.y);
    art_matrix place = art_matrix_then(art_matrix_move(-tile->width / 2.0, -tile->height / 2.0),
                                       art_matrix_stretch(scale.x, scale.y));
    if (cell & HB_CELL_TRANSPOSE) {
        place = art_matrix_then(place, (art_matrix){{0, 1}, {1, 0}, {0, 0}});
        size = (art_point){size.y, size.x};
    }
    place = art_matrix_then(
        place, art_matrix_stretch(cell & HB_CELL_FLIP_X ? -1 : 1, cell & HB_CELL_FLIP_Y ? -1 : 1));
    if (turn)
        place = art_matrix_then(place, art_matrix_turn(turn));
    return art_matrix_then(place, art_matrix_move(tile->set->offset_x * scale.x + size.x / 2,
                                                  tile->set->offset_y * scale.y - size.y / 2));
}
