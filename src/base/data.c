#include "base/data.h"

#include "base/error.h"
#include "base/names.h"

#include <float.h>

static const hb_property *find_property(const hb_property *properties, int count, const char *key)
{
    for (int i = 0; i < count; i++)
        if (properties[i].key && strcmp(properties[i].key, key) == 0)
            return &properties[i];
    return NULL;
}

static const hb_property *property_to_read(const hb_data *data, const char *key, bool is_text,
                                           const void *out, hb_error *error)
{
    if (!key || !out) {
        hb_error_write(error, HB_ERR_ARGUMENT, "key and out are required");
        return NULL;
    }
    const hb_property *found =
        data && data->properties ? find_property(data->properties, data->count, key) : NULL;
    if (!found)
        hb_error_write(error, HB_ERR_ARGUMENT, "there is no property \"%s\"", key);
    else if ((found->type == HB_PROPERTY_TEXT) == is_text)
        return found;
    else
        hb_error_write(error, HB_ERR_ARGUMENT, "the property \"%s\" is %s", key,
                       is_text ? "not text" : "text, not a number");
    return NULL;
}

hb_status hb_data_number(const hb_data *data, const char *key, double *out, hb_error *error)
{
    const hb_property *found = property_to_read(data, key, false, out, error);
    if (!found)
        return HB_ERR_ARGUMENT;
    *out = found->type == HB_PROPERTY_BOOL ? found->number != 0 : found->number;
    return HB_OK;
}

hb_status hb_data_text(const hb_data *data, const char *key, const char **out, hb_error *error)
{
    const hb_property *found = property_to_read(data, key, true, out, error);
    if (!found)
        return HB_ERR_ARGUMENT;
    *out = found->text;
    return HB_OK;
}

static hb_status count_data_text(const char *text, hb_data_size *total, hb_error *error)
{
    total->text_bytes += strlen(text) + 1;
    if (total->text_bytes + total->properties * HB_COUNTED_PROPERTY_BYTES > HB_MAX_DATA_BYTES)
        return hb_fail(error, HB_ERR_LIMIT, "there are more than %d bytes of names and data in all",
                       HB_MAX_DATA_BYTES);
    return HB_OK;
}

hb_status hb_data_check_name(const char *name, const char *what, hb_data_size *total,
                             hb_error *error)
{
    if (!name || !*name)
        return HB_OK;
    const hb_status status = hb_check_name(name, what, error);
    return status ? status : count_data_text(name, total, error);
}

static hb_status check_property_value(const hb_property *property, hb_data_size *total,
                                      hb_error *error)
{
    if (property->type == HB_PROPERTY_NUMBER || property->type == HB_PROPERTY_BOOL) {
        if (property->number >= -DBL_MAX && property->number <= DBL_MAX)
            return HB_OK;
        return hb_fail(error, HB_ERR_ARGUMENT, "the number is not finite");
    }
    if (property->type != HB_PROPERTY_TEXT)
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no type %d", (int)property->type);
    if (!property->text)
        return hb_fail(error, HB_ERR_ARGUMENT, "the text is NULL");
    const hb_status status = hb_check_text(property->text, HB_MAX_TEXT, "property", "text", error);
    return status ? status : count_data_text(property->text, total, error);
}

hb_status hb_data_check(const hb_data *data, hb_data_size *total, hb_error *error)
{
    if (!data)
        return HB_OK;
    if (data->count < 0 || (data->count && !data->properties))
        return hb_fail(error, HB_ERR_ARGUMENT, "there are %d properties, but no array of them",
                       data->count);
    if (data->count > HB_MAX_PROPERTIES)
        return hb_fail(error, HB_ERR_LIMIT, "there are %d properties; the limit is %d", data->count,
                       HB_MAX_PROPERTIES);
    for (int i = 0; i < data->count; i++) {
        const hb_property *property = &data->properties[i];
        total->properties++;
        hb_status status = hb_check_name(property->key, "property", error);
        if (!status)
            status = count_data_text(property->key, total, error);
        if (status)
            return status;
        if (find_property(data->properties, i, property->key))
            return hb_fail(error, HB_ERR_ARGUMENT, "two properties are named \"%s\"",
                           property->key);
        status = check_property_value(property, total, error);
        if (status) {
            hb_error_locate(error, "property \"%s\"", property->key);
            return status;
        }
    }
    return HB_OK;
}

const char *hb_data_copy_name(const char *name, hb_data_room *room)
{
    if (!name || !*name)
        return "";
    const size_t size = strlen(name) + 1;
    room->text += size;
    return memcpy(room->text - size, name, size);
}

hb_data hb_data_copy(const hb_data *data, hb_data_room *room)
{
    if (!data || !data->count)
        return (hb_data){0};
    const hb_data copy = {room->properties, data->count};
    for (const hb_property *from = data->properties; from < data->properties + copy.count; from++) {
        hb_property *to = room->properties++;
        *to = (hb_property){.key = hb_data_copy_name(from->key, room), .type = from->type};
        if (from->type == HB_PROPERTY_TEXT)
            to->text = hb_data_copy_name(from->text, room);
        else
            to->number = from->type == HB_PROPERTY_BOOL ? from->number != 0 : from->number;
    }
    return copy;
}

void hb_write_data(hb_writer *writer, const hb_data *data)
{
    hb_write_number(writer, data ? (uint64_t)data->count : 0, 2);
    for (int i = 0; data && i < data->count; i++) {
        const hb_property *property = &data->properties[i];
        hb_write_text(writer, property->key);
        hb_write_number(writer, (uint64_t)property->type, 1);
        uint64_t bits;
        memcpy(&bits, &property->number, sizeof bits);
        if (property->type == HB_PROPERTY_TEXT)
            hb_write_text(writer, property->text);
        else if (property->type == HB_PROPERTY_BOOL)
            hb_write_number(writer, property->number != 0, 1);
        else
            hb_write_number(writer, bits, 8);
    }
}

hb_data hb_read_data(hb_reader *reader, hb_property **spare, const hb_property *end)
{
    const hb_data data = {*spare, (int)hb_read_number(reader, 2)};
    if (!data.count || data.count > end - *spare) {
        reader->overrun |= data.count > 0;
        return (hb_data){0};
    }
    for (int i = 0; i < data.count; i++) {
        hb_property *property = (*spare)++;
        *property = (hb_property){.key = hb_read_text(reader)};
        property->type = (hb_property_type)hb_read_number(reader, 1);
        if (property->type == HB_PROPERTY_TEXT) {
            property->text = hb_read_text(reader);
        } else if (property->type == HB_PROPERTY_BOOL) {
            property->number = (double)hb_read_number(reader, 1);
        } else {
            const uint64_t bits = hb_read_number(reader, 8);
            memcpy(&property->number, &bits, sizeof bits);
        }
    }
    return data;
}
