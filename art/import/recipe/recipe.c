// A recipe's list of art, and its options.
#include "document/recipe.h"

#include "files/path.h"
#include "support/json.h"

#include <string.h>
#include <strings.h>

hb_status art_option_text(art_arena *arena, const art_option *option, const json_t *value,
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
    hb_status status = art_option_text(arena, option, value, &text, error);
    if (!status && (status = option->parse(options, text, error)))
        hb_error_locate(error, "\"%s\" is \"%.80s\"", option->name, text ? text : "true");
    return status;
}

hb_status art_set_json_option(art_arena *arena, art_options *options, const char *key,
                              const json_t *value, hb_error *error)
{
    const art_option *option = art_find_option(key);
    if (!option || option->group != ART_OPTION_READ)
        return hb_fail(
            error, HB_ERR_FORMAT,
            "unknown option \"%.64s\"; `hitbox audit --help` lists those for reading art", key);
    if (option->parse == art_parse_half_x)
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
    if (json_number_value(json_object_get(root, "recipe")) != 1)
        return hb_fail(error, HB_ERR_FORMAT, "\"recipe\" must be 1 for hitbox " HB_VERSION);
    json_t *shared = NULL, *list = NULL, *kinds = NULL;
    hb_status status = art_json_check_keys(root, "recipe note options art kinds", "art", error);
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

hb_status art_bake_recipe(art_baker *baker, art_recipe *recipe, const char *path,
                          const art_log *log, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < recipe->art_count; i++)
        status = art_bake_paths(baker, &recipe->art[i].path, 1, &recipe->art[i].options, error);
    // Art that was renamed must not lose its tuning in silence.
    for (int i = 0; !status && i < recipe->named_count; i++)
        if (!recipe->named[i].used)
            status = hb_fail(error, HB_ERR_ARGUMENT, "kind \"%.80s\" is not in the art",
                             recipe->named[i].name);
    for (int i = 0; !status && i < recipe->pattern_count; i++)
        if (!recipe->patterns[i].used)
            art_warn(log, path, "\"%.80s\" applies to no kind", recipe->patterns[i].name);
    if (status)
        hb_error_locate(error, "%s", path);
    return status;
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
