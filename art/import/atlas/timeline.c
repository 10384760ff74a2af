// The tags and slices in Aseprite's JSON export.
#include "import/atlas/atlas.h"
#include "support/json.h"

#include <string.h>

static hb_status read_tag(const json_t *json, art_tag *tag, hb_error *error)
{
    static const char *const directions[ART_DIRECTION_COUNT] = {"forward", "reverse", "pingpong",
                                                                "pingpong_reverse"};
    const char *direction = directions[ART_FORWARD];
    *tag = (art_tag){.name = "", .from = -1, .to = -1};
    hb_status status = art_json_string(json, "name", &tag->name, error);
    if (!status)
        status = art_json_int(json, "from", 0, HB_MAX_TABLE_ITEMS, &tag->from, error);
    if (!status)
        status = art_json_int(json, "to", 0, HB_MAX_TABLE_ITEMS, &tag->to, error);
    if (!status)
        status = art_json_string(json, "direction", &direction, error);
    // The editor writes the count as a string.
    const char *repeat = json_string_value(json_object_get(json, "repeat"));
    if (!status && !(repeat && art_parse_int(repeat, 0, UINT16_MAX, &tag->passes)))
        status = art_json_int(json, "repeat", 0, UINT16_MAX, &tag->passes, error);
    if (status)
        return status;
    if (tag->from < 0 || tag->to < tag->from)
        return hb_fail(error, HB_ERR_FORMAT, "expected \"from\", and a \"to\" that is no less");
    for (; tag->direction < ART_DIRECTION_COUNT; tag->direction++)
        if (strcmp(direction, directions[tag->direction]) == 0)
            return HB_OK;
    return hb_fail(error, HB_ERR_FORMAT,
                   "\"direction\" must be forward, reverse, pingpong or pingpong_reverse");
}

static hb_status read_key(const json_t *json, art_slice_key *key, hb_error *error)
{
    int frame = 0, bounds[4] = {0}, pivot[2] = {0};
    hb_status status = art_json_int(json, "frame", 0, HB_MAX_TABLE_ITEMS, &frame, error);
    if (!status)
        status = atlas_read_numbers(json, "bounds", true, "xywh", -HB_MAX_EXTENT, bounds, error);
    if (!status)
        status = atlas_read_numbers(json, "pivot", false, "xy", -HB_MAX_EXTENT, pivot, error);
    *key = (art_slice_key){frame, bounds[0], bounds[1], bounds[2], bounds[3], pivot[0], pivot[1]};
    return status;
}

static hb_status read_slice(const json_t *json, art_arena *arena, art_slice *slice, hb_error *error)
{
    json_t *keys = NULL;
    hb_status status = art_json_string(json, "name", &slice->name, error);
    if (!status)
        status = art_json_get(json, "keys", JSON_ARRAY, &keys, error);
    if (!status && (!slice->name || !keys))
        return hb_fail(error, HB_ERR_FORMAT, "expected \"name\" and \"keys\"");
    for (size_t i = 0; !status && i < json_array_size(keys); i++) {
        art_slice_key *key = ART_APPEND(arena, slice->keys, slice->key_count);
        status = key ? read_key(json_array_get(keys, i), key, error) : art_no_memory(error);
        if (status)
            hb_error_locate(error, "key %zu", i);
    }
    return status;
}

hb_status atlas_read_timeline(const json_t *meta, art_arena *arena, art_timeline *out,
                              hb_error *error)
{
    *out = (art_timeline){0};
    json_t *tags = NULL, *slices = NULL;
    hb_status status = art_json_get(meta, "frameTags", JSON_ARRAY, &tags, error);
    if (!status)
        status = art_json_get(meta, "slices", JSON_ARRAY, &slices, error);
    for (size_t i = 0; !status && i < json_array_size(tags); i++) {
        art_tag *tag = ART_APPEND(arena, out->tags, out->tag_count);
        status = tag ? read_tag(json_array_get(tags, i), tag, error) : art_no_memory(error);
        if (status)
            hb_error_locate(error, "tag %zu", i);
    }
    for (size_t i = 0; !status && i < json_array_size(slices); i++) {
        art_slice *slice = ART_APPEND(arena, out->slices, out->slice_count);
        status = slice ? read_slice(json_array_get(slices, i), arena, slice, error)
                       : art_no_memory(error);
        if (status)
            hb_error_locate(error, "slice %zu", i);
    }
    return status;
}
