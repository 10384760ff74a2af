// Custom properties. XML has every value as text, beside its type.
#include "import/json_properties.h"
#include "import/tiled/tiled.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static hb_status add_text(art_level *level, hb_map_label *label, const char *key,
                          const json_t *item, const char *text, hb_error *error)
{
    hb_property property = {.key = key, .type = HB_PROPERTY_TEXT, .text = text};
    char *end;
    const double number = strtod(text, &end);
    if (tiled_text_is(item, "type", "bool"))
        property = (hb_property){key, HB_PROPERTY_BOOL, !strcmp(text, "true") || number != 0, NULL};
    else if (!*end && isfinite(number) &&
             (tiled_text_is(item, "type", "int") || tiled_text_is(item, "type", "float") ||
              tiled_text_is(item, "type", "object")))
        property = (hb_property){key, HB_PROPERTY_NUMBER, number, NULL};
    return art_add_property(level, label, property, error);
}

// NOLINTNEXTLINE(misc-no-recursion): the parsers limit nesting.
static hb_status add_items(art_level *level, hb_map_label *label, const char *outer,
                           const json_t *list, hb_error *error)
{
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i), *value = json_object_get(item, "value");
        const char *name = tiled_text(item, "name");
        char key[HB_MAX_NAME + 2]; // One that is cut short is still too long to be kept.
        if (name)
            snprintf(key, sizeof key, "%s%s%s", outer, *outer ? "." : "", name);
        else if (*outer)
            snprintf(key, sizeof key, "%s.%zu", outer, i);
        else
            continue;
        const bool nests =
            tiled_text_is(item, "type", "class") || tiled_text_is(item, "type", "list");
        if (nests && !json_is_object(value))
            status = add_items(level, label, key,
                               json_is_array(value) ? value : json_object_get(item, "properties"),
                               error);
        else if (json_is_string(value))
            status = add_text(level, label, key, item, json_string_value(value), error);
        else
            status = art_add_json_property(level, label, key, value, error);
    }
    return status;
}

hb_status tiled_read_properties(art_level *level, const json_t *list, hb_map_label *label,
                                hb_error *error)
{
    hb_status status = add_items(level, label, "", list, error);
    // Before Tiled 1.2 they were keyed by name.
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)list, key, value)
        if (!status)
            status = art_add_json_property(level, label, key, value, error);
    return status;
}
