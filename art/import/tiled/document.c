// Tiled's files as JSON trees, and the values in them.
#include "import/level_files.h"
#include "import/tiled/tiled.h"

#include <string.h>

hb_status tiled_parse(tiled_map *map, const char *path, const art_buffer *content, const char *type,
                      json_t **out, hb_error *error)
{
    hb_status status = art_count_decoded(&map->level->store, content->size, error);
    json_t *root = NULL;
    if (!status)
        status = art_looks_like_json(content->data, content->size)
                     ? art_json_parse(content->data, content->size, &root, error)
                     : tiled_parse_xml(content->data, content->size, &root, error);
    if (status)
        return status;
    // Old JSON does not say what it is.
    if (tiled_text(root, "type") ? !tiled_text_is(root, "type", type)
                                 : !json_object_get(root, "tilewidth")) {
        json_decref(root);
        return hb_fail(error, HB_ERR_FORMAT, "the content is not a Tiled %s", type);
    }
    if (json_object_set_new_nocheck(json_object_get(map->files, type), path, root))
        return art_no_memory(error);
    *out = root;
    return HB_OK;
}

hb_status tiled_open(tiled_map *map, const char *path, const char *type, json_t **out,
                     hb_error *error)
{
    *out = json_object_get(json_object_get(map->files, type), path);
    if (*out)
        return HB_OK;
    art_buffer content;
    hb_status status = art_load_level_file(map->level, path, &content, error);
    if (!status)
        status = tiled_parse(map, path, &content, type, out, error);
    art_buffer_free(&content);
    return status;
}

const char *tiled_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : NULL;
}

bool tiled_text_is(const json_t *object, const char *key, const char *text)
{
    return tiled_text(object, key) && strcmp(tiled_text(object, key), text) == 0;
}

static hb_status read_number(const json_t *object, const char *key, double *out, hb_error *error)
{
    float checked;
    *out = json_number_value(json_object_get(object, key));
    return art_json_float(object, key, -HB_MAX_POSITION, HB_MAX_POSITION, &checked, error);
}

hb_status tiled_pair(const json_t *object, const char *x_key, const char *y_key, art_point *out,
                     hb_error *error)
{
    *out = (art_point){0};
    const hb_status status = read_number(object, x_key, &out->x, error);
    return status ? status : read_number(object, y_key, &out->y, error);
}

bool tiled_is_gid(const json_t *value, hb_cell *out)
{
    // Some exporters write a flipped tile as a negative number.
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < INT32_MIN || number > UINT32_MAX ||
        number != floor(number))
        return false;
    *out = (hb_cell)(int64_t)number;
    return true;
}
