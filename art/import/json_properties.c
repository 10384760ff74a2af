#include "import/json_properties.h"

#include <stdio.h>

// NOLINTNEXTLINE(misc-no-recursion): the parsers limit nesting.
hb_status art_add_json_property(art_level *level, hb_map_label *label, const char *key,
                                const json_t *value, hb_error *error)
{
    hb_property property = {.key = key, .text = json_string_value(value)};
    property.type = property.text            ? HB_PROPERTY_TEXT
                    : json_is_boolean(value) ? HB_PROPERTY_BOOL
                                             : HB_PROPERTY_NUMBER;
    property.number = json_is_true(value) ? 1 : json_number_value(value);
    if (property.type != HB_PROPERTY_NUMBER || json_is_number(value))
        return art_add_property(level, label, property, error);

    char inner[HB_MAX_NAME + 2]; // One that is cut short is still too long to be kept.
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < json_array_size(value); i++) {
        snprintf(inner, sizeof inner, "%s.%zu", key, i);
        status = art_add_json_property(level, label, inner, json_array_get(value, i), error);
    }
    const char *name;
    const json_t *member;
    json_object_foreach ((json_t *)value, name, member) {
        snprintf(inner, sizeof inner, "%s.%s", key, name);
        if (!status)
            status = art_add_json_property(level, label, inner, member, error);
    }
    return status;
}
