// A recipe's list of art, and its options.
#include "import/recipe/recipe.h"

#include "files/path.h"
#include "support/json.h"

#include <string.h>
#include <strings.h>

hb_status art_json_option_text(art_arena *arena, const art_option *option, const json_t *value,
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
    hb_status status = art_json_option_text(arena, option, value, &text, error);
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

static hb_status set_options(art_arena *arena, art_options *options, const json_t *object,
                             const char *except, hb_error *error)
{
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        const hb_status status = except && strcmp(key, except) == 0
                                     ? HB_OK
                                     : art_set_json_option(arena, options, key, value, error);
        if (status)
            return status;
    }
    return HB_OK;
}

static hb_status read_art(const json_t *entry, const char *recipe_path, art_arena *arena,
                          art_recipe_art *out, hb_error *error)
{
    const json_t *path = json_is_object(entry) ? json_object_get(entry, "path") : entry;
    if (!json_string_length(path))
        return hb_fail(error, HB_ERR_FORMAT, "expected a path, or an object with a \"path\"");
    out->path = art_path_beside(arena, recipe_path, json_string_value(path));
    if (!out->path)
        return art_no_memory(error);
    const hb_status status = set_options(arena, &out->options, entry, "path", error);
    if (!status && (out->options.grid_margin || out->options.grid_spacing) &&
        !out->options.grid_width)
        return hb_fail(error, HB_ERR_FORMAT, "\"margin\" and \"spacing\" need \"grid\"");
    return status;
}

static hb_status read_recipe(const art_source *source, art_sprite *sprite, hb_error *error)
{
    const json_t *root = source->json;
    if (source->options->recipe)
        return hb_fail(error, HB_ERR_FORMAT, "one recipe cannot name another");
    json_t *shared = NULL, *list = NULL, *kinds = NULL;
    hb_status status = art_json_check_version(root, "recipe", 1, error);
    if (!status)
        status = art_json_check_keys(root, "recipe note options art kinds", "recipe art", error);
    if (!status)
        status = art_json_get(root, "options", JSON_OBJECT, &shared, error);
    if (!status)
        status = art_json_get(root, "art", JSON_ARRAY, &list, error);
    if (!status)
        status = art_json_get(root, "kinds", JSON_OBJECT, &kinds, error);
    if (status)
        return status;
    if (!json_array_size(list))
        return hb_fail(error, HB_ERR_FORMAT, "\"art\" is empty");

    art_arena *arena = &sprite->arena;
    art_recipe *recipe = sprite->recipe = art_allocate(arena, 1, sizeof *recipe);
    if (!recipe)
        return art_no_memory(error);
    art_options options = *source->options;
    options.recipe = recipe;
    options.reader = NULL;
    if ((status = set_options(arena, &options, shared, NULL, error)))
        hb_error_locate(error, "options");
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        art_recipe_art *art = ART_APPEND(arena, recipe->art, recipe->art_count);
        if (!art)
            return art_no_memory(error);
        art->options = options;
        if ((status = read_art(json_array_get(list, i), source->input->path, arena, art, error)))
            hb_error_locate(error, "art %zu", i);
    }
    return status ? status : art_read_tunings(kinds, sprite, recipe, error);
}

static bool recognises_recipe(const art_source *source)
{
    static const char ending[] = ".recipe.json";
    const char *path = source->input->path;
    const size_t length = strlen(path), tail = sizeof ending - 1;
    return json_object_get(source->json, "recipe") ||
           (json_is_object(source->json) && length >= tail &&
            strcasecmp(path + length - tail, ending) == 0);
}

const art_reader art_recipe_reader = {
    .name = "recipe",
    .summary = "a recipe: which art to bake, and how",
    .extensions = "",
    .named_only = true,
    .recognises = recognises_recipe,
    .read = read_recipe,
};
