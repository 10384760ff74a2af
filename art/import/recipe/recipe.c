#include "import/recipe/recipe.h"

#include "files/path.h"
#include "support/json.h"

#include <string.h>

// `except` is a word list of the keys that are not options.
static hb_status set_options(art_arena *arena, art_options *options, const json_t *object,
                             const char *except, hb_error *error)
{
    const char *key;
    const json_t *value;
    hb_status status = HB_OK;
    json_object_foreach ((json_t *)object, key, value)
        if (!status && art_match_word(except, key, strlen(key), false) < 0)
            status = art_set_json_option(arena, options, key, value, error);
    return status;
}

static hb_status check_grid(const art_options *options, hb_error *error)
{
    if ((options->grid_margin || options->grid_spacing) && !options->grid_width)
        return hb_fail(error, HB_ERR_FORMAT, "\"margin\" and \"spacing\" need \"grid\"");
    return HB_OK;
}

const char *art_listed_path(const json_t *item)
{
    const json_t *path = json_is_object(item) ? json_object_get(item, "path") : item;
    return json_string_length(path) ? json_string_value(path) : NULL;
}

static hb_status read_file_options(const char *name, const json_t *object, art_arena *arena,
                                   art_recipe_art *art, hb_error *error)
{
    art_file_options *file = ART_APPEND(arena, art->files, art->file_count);
    if (!file || !(file->name = art_format(arena, "%s", name)))
        return art_no_memory(error);
    file->options = art->options;
    hb_status status = json_is_object(object)
                           ? set_options(arena, &file->options, object, NULL, error)
                           : hb_fail(error, HB_ERR_FORMAT, "expected an object of options");
    if (!status)
        status = check_grid(&file->options, error);
    if (status)
        hb_error_locate(error, "file \"%.80s\"", name);
    return status;
}

static hb_status read_art(const json_t *item, const char *recipe_path, art_arena *arena,
                          art_recipe_art *out, hb_error *error)
{
    const char *path = art_listed_path(item), *name;
    if (!path)
        return hb_fail(error, HB_ERR_FORMAT, "expected a path, or an object with a \"path\"");
    char *whole = art_path_beside(arena, recipe_path, path);
    if (!whole)
        return art_no_memory(error);
    // The recipe's own folder is "art", and not "art/.".
    if (strcmp(path, ".") == 0 && strlen(whole) > 2)
        whole[strlen(whole) - 2] = '\0';
    out->path = whole;
    json_t *files = NULL, *object;
    hb_status status = set_options(arena, &out->options, item, "path files", error);
    if (!status)
        status = check_grid(&out->options, error);
    if (!status && json_is_object(item))
        status = art_json_get(item, "files", JSON_OBJECT, &files, error);
    json_object_foreach (files, name, object)
        if (!status)
            status = read_file_options(name, object, arena, out, error);
    return status;
}

hb_status art_read_recipe_art(const json_t *root, const char *path, const art_options *options,
                              art_arena *arena, art_recipe *out, hb_error *error)
{
    json_t *shared = NULL, *list = NULL, *unread = NULL;
    hb_status status = art_json_check_version(root, "recipe", 1, error);
    if (!status)
        status =
            art_json_check_keys(root, "recipe note options art kinds pins", "recipe art", error);
    if (!status)
        status = art_json_get(root, "options", JSON_OBJECT, &shared, error);
    if (!status)
        status = art_json_get(root, "art", JSON_ARRAY, &list, error);
    if (!status)
        status = art_json_get(root, "kinds", JSON_OBJECT, &unread, error);
    if (!status)
        status = art_json_get(root, "pins", JSON_OBJECT, &unread, error);
    if (status)
        return status;

    art_options common = *options;
    common.reader = NULL;
    if ((status = set_options(arena, &common, shared, NULL, error)))
        hb_error_locate(error, "options");
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        art_recipe_art *art = ART_APPEND(arena, out->art, out->art_count);
        if (!art)
            return art_no_memory(error);
        art->options = common;
        if ((status = read_art(json_array_get(list, i), path, arena, art, error)))
            hb_error_locate(error, "art %zu", i);
    }
    return status;
}

static hb_status read_tunings(json_t *kinds, art_arena *arena, art_recipe *out, hb_error *error)
{
    json_t *models = json_object(), *entry;
    out->tunings = art_allocate(arena, json_object_size(kinds), sizeof *out->tunings);
    hb_status status = models && out->tunings ? HB_OK : art_no_memory(error);
    const char *key;
    json_object_foreach (kinds, key, entry) {
        const char *like = json_string_value(json_object_get(entry, "like"));
        if (!status && like && json_object_set_new(models, like, json_true()))
            status = art_no_memory(error);
    }
    json_object_foreach (kinds, key, entry) {
        art_tuning *tuning = status ? NULL : &out->tunings[out->tuning_count++];
        json_t *whole = NULL;
        if (tuning && !(status = art_resolve_entry(kinds, key, &whole, error)) &&
            !(status = art_read_tuning(key, whole, arena, tuning, error)))
            tuning->is_model = json_object_get(models, key) != NULL;
        json_decref(whole);
    }
    json_decref(models);
    return status;
}

hb_status art_read_recipe(const json_t *root, const char *path, const art_options *options,
                          art_arena *arena, art_recipe *out, hb_error *error)
{
    hb_status status = art_read_recipe_art(root, path, options, arena, out, error);
    if (!status)
        status = read_tunings(json_object_get(root, "kinds"), arena, out, error);
    if (status)
        return status;
    bool makes_kinds = out->art_count > 0;
    for (int i = 0; i < out->tuning_count; i++)
        makes_kinds |= out->tunings[i].blank_frames > 0;
    if (!makes_kinds)
        return hb_fail(error, HB_ERR_FORMAT, "\"art\" is empty");
    json_t *pins = json_object_get(root, "pins"), *object;
    if (!(out->pins = art_allocate(arena, json_object_size(pins), sizeof *out->pins)))
        return art_no_memory(error);
    const char *kind;
    json_object_foreach (pins, kind, object)
        if (!status)
            status = art_read_pins(kind, object, arena, &out->pins[out->pin_count++], error);
    return status;
}
