// The tags, slices, layers and user data in an export's "meta".
#include "base/integer.h"
#include "import/aseprite/aseprite.h"
#include "import/aseprite/export.h"
#include "import/data.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LAYERS = 4096 };

// `prefix` is the key of the map that these are in.
static hb_status read_properties(const ase_export *sheet, json_t *properties, const char *prefix,
                                 hb_data *data)
{
    hb_status status = HB_OK;
    for (void *at = json_object_iter(properties); !status && at;
         at = json_object_iter_next(properties, at)) {
        json_t *value = json_object_iter_value(at);
        const char *key = art_format(&sheet->sprite->arena, "%.255s%s%.256s", prefix,
                                     *prefix ? "." : "", json_object_iter_key(at));
        hb_property property = {.key = key};
        if (!key)
            return art_no_memory(sheet->error);
        if (json_is_object(value))
            status = read_properties(sheet, value, key, data);
        else if (art_json_property(value, &property) &&
                 !(property.text && strcmp(property.text, "[unsupported type]") == 0))
            status = art_set_property(&sheet->sprite->arena, data, property, sheet->error);
    }
    return status;
}

static hb_status read_user_data(const ase_export *sheet, const json_t *owner, hb_data *out)
{
    if (!art_keeps_data(sheet->source->options))
        return HB_OK;
    hb_property text = {.key = ASE_TEXT_KEY};
    const hb_status status = art_json_property(json_object_get(owner, "data"), &text)
                                 ? art_set_property(&sheet->sprite->arena, out, text, sheet->error)
                                 : HB_OK;
    return status ? status : read_properties(sheet, json_object_get(owner, "properties"), "", out);
}

static hb_status read_direction(const json_t *json, art_tag *tag, hb_error *error)
{
    static const char *const directions[ART_DIRECTION_COUNT] = {"forward", "reverse", "pingpong",
                                                                "pingpong_reverse"};
    const char *direction = directions[ART_FORWARD];
    hb_status status = art_json_string(json, "direction", &direction, error);
    // The editor writes the count as a string.
    const char *repeat = json_string_value(json_object_get(json, "repeat"));
    if (!status && !(repeat && art_parse_int(repeat, 0, UINT16_MAX, &tag->passes)))
        status = art_json_int(json, "repeat", 0, UINT16_MAX, &tag->passes, error);
    for (; !status && tag->direction < ART_DIRECTION_COUNT; tag->direction++)
        if (strcmp(direction, directions[tag->direction]) == 0)
            return HB_OK;
    return status ? status
                  : hb_fail(error, HB_ERR_FORMAT,
                            "\"direction\" must be forward, reverse, pingpong or pingpong_reverse");
}

static hb_status read_tag(ase_export *sheet, const json_t *json)
{
    hb_error *error = sheet->error;
    art_tag tag = {.name = "", .from = -1, .to = -2};
    hb_status status = art_json_string(json, "name", &tag.name, error);
    if (!status)
        status = art_json_int(json, "from", 0, HB_MAX_TABLE_ITEMS, &tag.from, error);
    if (!status)
        status = art_json_int(json, "to", -1, HB_MAX_TABLE_ITEMS, &tag.to, error);
    if (!status && (tag.from < 0 || tag.to < tag.from - 1))
        status = hb_fail(error, HB_ERR_FORMAT, "expected \"from\", and a \"to\" that is no less");
    if (!status)
        status = read_direction(json, &tag, error);
    if (!status)
        status = read_user_data(sheet, json, &tag.data);
    if (status)
        return status;
    if (tag.to < tag.from) {
        export_warn(sheet, "tag \"%s\" is left out: all of its frames were empty, and were skipped",
                    tag.name);
        sheet->tags_count_samples = true;
        return HB_OK;
    }
    art_arena *arena = &sheet->sprite->arena;
    tag.name = art_format(arena, "%s", tag.name);
    art_tag *added = ART_APPEND(arena, sheet->timeline.tags, sheet->timeline.tag_count);
    if (!added || !tag.name)
        return art_no_memory(error);
    *added = tag;
    return HB_OK;
}

static hb_status read_key(const json_t *json, art_slice_key *key, hb_error *error)
{
    int frame = 0, bounds[4] = {0}, pivot[2] = {0};
    hb_status status = art_json_int(json, "frame", 0, HB_MAX_TABLE_ITEMS, &frame, error);
    if (!status)
        status = art_json_pixels(json, "bounds", true, "xywh", -HB_MAX_EXTENT, bounds, error);
    if (!status)
        status = art_json_pixels(json, "pivot", false, "xy", -HB_MAX_EXTENT, pivot, error);
    *key = (art_slice_key){frame,     bounds[0], bounds[1], bounds[2],
                           bounds[3], pivot[0],  pivot[1],  json_object_get(json, "pivot") != NULL};
    return status;
}

static hb_status read_slice(ase_export *sheet, const json_t *json)
{
    art_arena *arena = &sheet->sprite->arena;
    hb_error *error = sheet->error;
    const char *name = NULL;
    json_t *keys = NULL;
    hb_status status = art_json_string(json, "name", &name, error);
    if (!status)
        status = art_json_get(json, "keys", JSON_ARRAY, &keys, error);
    if (status || !name)
        return status ? status : hb_fail(error, HB_ERR_FORMAT, "expected \"name\" and \"keys\"");
    art_slice *slice = ART_APPEND(arena, sheet->timeline.slices, sheet->timeline.slice_count);
    if (!slice || !(slice->name = art_format(arena, "%s", name)))
        return art_no_memory(error);
    for (size_t i = 0; !status && i < json_array_size(keys); i++) {
        art_slice_key *key = ART_APPEND(arena, slice->keys, slice->key_count);
        status = key ? read_key(json_array_get(keys, i), key, error) : art_no_memory(error);
        if (status)
            hb_error_locate(error, "key %zu", i);
    }
    return status ? status : read_user_data(sheet, json, &slice->data);
}

// The pictures do not depend on the list of layers, so one that makes no sense is no error.
static hb_status read_layer(ase_export *sheet, const json_t *json)
{
    art_arena *arena = &sheet->sprite->arena;
    const char *name = json_string_value(json_object_get(json, "name"));
    if (!name || sheet->layer_count == MOST_LAYERS)
        return HB_OK;
    export_layer *layer = ART_APPEND(arena, sheet->layers, sheet->layer_count);
    if (!layer)
        return art_no_memory(sheet->error);
    *layer =
        (export_layer){.name = name, .group = json_string_value(json_object_get(json, "group"))};
    hb_status status = read_user_data(sheet, json, &layer->data);
    const json_t *cels = json_object_get(json, "cels");
    for (size_t i = 0; !status && i < json_array_size(cels); i++) {
        export_cel *cel = ART_APPEND(arena, layer->cels, layer->cel_count);
        if (!cel)
            return art_no_memory(sheet->error);
        const json_t *listed = json_array_get(cels, i);
        art_json_is_int(json_object_get(listed, "frame"), 0, HB_MAX_TABLE_ITEMS, &cel->frame);
        status = read_user_data(sheet, listed, &cel->data);
    }
    return status;
}

static hb_status read_each(ase_export *sheet, const json_t *list, const char *what,
                           hb_status (*read)(ase_export *sheet, const json_t *json))
{
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < json_array_size(list); i++)
        if ((status = read(sheet, json_array_get(list, i))))
            hb_error_locate(sheet->error, "%s %zu", what, i);
    return status;
}

// Releases 1.2.34 and 1.3-beta15 stopped doing so.
static bool renumbers_tags(const char *version)
{
    if (version && strncmp(version, "1.3-beta", 8) == 0)
        return strtol(version + 8, NULL, 10) < 15;
    return version && strncmp(version, "1.2.", 4) == 0 && strtol(version + 4, NULL, 10) < 34;
}

hb_status export_read_meta(ase_export *sheet)
{
    const json_t *meta = sheet->atlas->aseprite_meta;
    json_t *tags = NULL, *slices = NULL;
    sheet->tags_count_samples = renumbers_tags(json_string_value(json_object_get(meta, "version")));
    hb_status status = art_json_get(meta, "frameTags", JSON_ARRAY, &tags, sheet->error);
    if (!status)
        status = art_json_get(meta, "slices", JSON_ARRAY, &slices, sheet->error);
    if (!status)
        status = read_each(sheet, tags, "tag", read_tag);
    if (!status)
        status = read_each(sheet, slices, "slice", read_slice);
    return status ? status : read_each(sheet, json_object_get(meta, "layers"), "layer", read_layer);
}

int export_last_frame(const art_timeline *timeline)
{
    int last = -1;
    for (int i = 0; i < timeline->tag_count; i++)
        last = hb_max(last, timeline->tags[i].to);
    for (int i = 0; i < timeline->slice_count; i++)
        for (int key = 0; key < timeline->slices[i].key_count; key++)
            last = hb_max(last, (int)timeline->slices[i].keys[key].frame);
    return last;
}

const export_layer *export_find_layer(const ase_export *sheet, const char *name)
{
    for (int i = 0; name && i < sheet->layer_count; i++)
        if (strcmp(sheet->layers[i].name, name) == 0)
            return &sheet->layers[i];
    return NULL;
}
