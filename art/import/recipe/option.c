#include "import/recipe/option.h"

#include "import/reader.h"
#include "support/json.h"

#include <string.h>

// A JSON value as the command line would give it. NULL for a switch that is on.
static hb_status option_text(art_arena *arena, const art_option *option, const json_t *value,
                             const char **out, hb_error *error)
{
    *out = NULL;
    if (!option->value)
        return json_is_true(value)
                   ? HB_OK
                   : hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be true, or absent", option->name);
    float pair[2];
    if (json_string_length(value))
        *out = art_format(arena, "%s", json_string_value(value));
    else if (json_is_number(value))
        *out = art_format(arena, "%.15g", json_number_value(value));
    else if (art_json_is_floats(value, 2, HB_MAX_POSITION, pair))
        *out = art_format(arena, "%.9g%c%.9g", (double)pair[0],
                          strstr(option->value, "WxH") ? 'x' : ',', (double)pair[1]);
    else
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be a string or number that gives %s",
                       option->name, option->value);
    return *out ? HB_OK : art_no_memory(error);
}

static hb_status set_option(art_arena *arena, art_options *options, const art_option *option,
                            const json_t *value, hb_error *error)
{
    const char *text;
    hb_status status = option_text(arena, option, value, &text, error);
    if (!status && (status = art_set_option(arena, options, option, text, error)))
        hb_error_locate(error, "\"%s\" is \"%.80s\"", option->name, text ? text : "true");
    return status;
}

hb_status art_set_json_option(art_arena *arena, art_options *options, const char *key,
                              const json_t *value, hb_error *error)
{
    const art_option *option = art_find_option(key);
    if (!option)
        return hb_fail(
            error, HB_ERR_FORMAT,
            "unknown option \"%.64s\"; `hitbox audit --help` lists those for reading art", key);
    if (strcmp(option->name, "half-x") == 0)
        return hb_fail(error, HB_ERR_FORMAT,
                       "\"half-x\" changes what is written, so give it on the command line");
    if (!json_is_string(json_array_get(value, 0)))
        return set_option(arena, options, option, value, error);
    // A list of strings repeats the option.
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < json_array_size(value); i++)
        status = set_option(arena, options, option, json_array_get(value, i), error);
    return status;
}

bool art_is_recipe_option(const char *name)
{
    return art_find_option(name) && strcmp(name, "half-x") != 0;
}
