// Tiled's files as JSON trees, and the values in them.
#include "files/file.h"
#include "files/path.h"
#include "import/tiled/tiled.h"

#include <string.h>

hb_status tiled_parse_text(const art_buffer *content, json_t **out, hb_error *error)
{
    return art_looks_like_json(content->data, content->size)
               ? art_json_parse(content->data, content->size, out, error)
               : tiled_parse_xml(content->data, content->size, out, error);
}

hb_status tiled_parse(tiled_map *map, const art_buffer *content, const char *type, json_t **out,
                      hb_error *error)
{
    hb_status status = art_count_decoded(&map->store, content->size, error);
    if (!status)
        status = tiled_parse_text(content, out, error);
    if (status)
        return status;
    if (json_array_append_new(map->documents, *out))
        return art_no_memory(error);
    // Old JSON does not say what it is.
    const char *found = tiled_text(*out, "type");
    if (found ? strcmp(found, type) != 0 : !json_object_get(*out, "tilewidth"))
        return hb_fail(error, HB_ERR_FORMAT, "the content is not a Tiled %s", type);
    return HB_OK;
}

hb_status tiled_open(tiled_map *map, const char *path, const char *type, json_t **out,
                     hb_error *error)
{
    json_t *known = json_object_get(map->files, type);
    *out = json_object_get(known, path);
    if (*out)
        return HB_OK;
    art_buffer content;
    hb_status status = art_load_companion(path, map->options->context, &content, error);
    if (!status)
        status = tiled_parse(map, &content, type, out, error);
    if (!status && json_object_set_nocheck(known, path, *out))
        status = art_no_memory(error);
    art_buffer_free(&content);
    return status;
}

const char *tiled_path(tiled_map *map, const char *holder, const char *relative)
{
    char *path = art_path_beside(&map->store.arena, holder, relative);
    // Some exporters on Windows write backslashes.
    for (char *at = path ? path + strlen(path) - strlen(relative) : NULL; at && *at; at++)
        if (*at == '\\')
            *at = '/';
    return path;
}

const char *tiled_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : NULL;
}

static hb_status read_number(const json_t *object, const char *key, double *out, hb_error *error)
{
    float checked;
    *out = json_number_value(json_object_get(object, key));
    return art_json_float(object, key, -HB_MAX_POSITION, HB_MAX_POSITION, &checked, error);
}

hb_status tiled_pair(const json_t *object, const char *x_key, const char *y_key, tiled_point *out,
                     hb_error *error)
{
    *out = (tiled_point){0};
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
