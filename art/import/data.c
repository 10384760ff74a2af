#include "import/data.h"

#include "base/data.h"
#include "support/json.h"

#include <string.h>

bool art_json_property(const json_t *value, hb_property *out)
{
    *out = (hb_property){.key = out->key,
                         .type = json_is_string(value)    ? HB_PROPERTY_TEXT
                                 : json_is_boolean(value) ? HB_PROPERTY_BOOL
                                                          : HB_PROPERTY_NUMBER,
                         .number = json_is_true(value) ? 1 : json_number_value(value),
                         .text = json_string_value(value)};
    return json_is_string(value) || json_is_boolean(value) || json_is_number(value);
}

static int find_key(const hb_property *properties, int count, const char *key)
{
    int at = 0;
    while (at < count && strcmp(properties[at].key, key) != 0)
        at++;
    return at;
}

static hb_status too_many(hb_error *error)
{
    return hb_fail(error, HB_ERR_LIMIT, "its data has more than the limit of %d properties",
                   HB_MAX_PROPERTIES);
}

hb_status art_set_property(art_arena *arena, hb_data *data, hb_property property, hb_error *error)
{
    const hb_status status = hb_data_check(&(hb_data){&property, 1}, &(hb_data_size){0}, error);
    if (status)
        return status;
    hb_property *properties = (hb_property *)data->properties;
    const int at = find_key(properties, data->count, property.key);
    if (at == HB_MAX_PROPERTIES)
        return too_many(error);
    const bool has_text = property.type == HB_PROPERTY_TEXT;
    property.key = art_format(arena, "%s", property.key);
    property.text = has_text ? art_format(arena, "%s", property.text) : NULL;
    hb_property *slot = at < data->count ? &properties[at] : NULL;
    if (!property.key || (has_text && !property.text) ||
        (!slot && !(slot = ART_APPEND(arena, properties, data->count))))
        return art_no_memory(error);
    *slot = property;
    data->properties = properties;
    return HB_OK;
}

hb_status art_read_data(const json_t *object, art_arena *arena, hb_data *out, hb_error *error)
{
    *out = (hb_data){0};
    if (object && !json_is_object(object))
        return hb_fail(error, HB_ERR_FORMAT, "\"data\" must be an object");
    hb_status status = HB_OK;
    for (void *at = json_object_iter((json_t *)object); !status && at;
         at = json_object_iter_next((json_t *)object, at)) {
        hb_property property = {.key = json_object_iter_key(at)};
        if (!art_json_property(json_object_iter_value(at), &property))
            return hb_fail(error, HB_ERR_FORMAT,
                           "\"data\": \"%.64s\" must be a number, a string, true or false",
                           property.key);
        status = art_set_property(arena, out, property, error);
    }
    return status;
}

hb_status art_read_label(const json_t *owner, art_arena *arena, hb_label *out, hb_error *error)
{
    const char *name = NULL;
    hb_status status = art_json_string(owner, "name", &name, error);
    if (!status)
        status = hb_data_check_name(name, "the", &(hb_data_size){0}, error);
    if (!status && name && !(out->name = art_format(arena, "%s", name)))
        status = art_no_memory(error);
    return status ? status
                  : art_read_data(json_object_get(owner, "data"), arena, &out->data, error);
}

hb_status art_merge_data(art_sprite *sprite, hb_data *data, hb_data more, hb_error *error)
{
    if (!data->count || !more.count) {
        *data = data->count ? *data : more;
        return HB_OK;
    }
    // Small files can ask for very many of these, so the comparisons count too.
    const size_t most = (size_t)data->count + (size_t)more.count;
    const hb_status status = art_count_decoded(
        sprite, most * sizeof(hb_property) + 8 * most * (size_t)more.count, error);
    hb_property *all = status ? NULL : art_allocate(&sprite->arena, most, sizeof *all);
    if (!all)
        return status ? status : art_no_memory(error);
    memcpy(all, data->properties, (size_t)data->count * sizeof *all);
    data->properties = all;
    for (int i = 0; i < more.count; i++) {
        const int at = find_key(all, data->count, more.properties[i].key);
        all[at] = more.properties[i];
        data->count += at == data->count;
    }
    return data->count > HB_MAX_PROPERTIES ? too_many(error) : HB_OK;
}
