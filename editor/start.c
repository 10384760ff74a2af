// Which recipe some paths stand for.
#include "session.h"

#include "base/integer.h"
#include "files/file.h"
#include "files/path.h"
#include "import/recipe/recipe.h"
#include "support/json.h"

#include <string.h>

// The folder that a path is, or lies in, with a slash at its end. It may be empty.
static const char *folder_of(art_arena *arena, const char *path, bool is_folder)
{
    const size_t length = strlen(path);
    if (is_folder)
        return art_format(arena, "%s%s", path, length && path[length - 1] == '/' ? "" : "/");
    return art_format(arena, "%.*s", (int)(art_base_name(path) - path), path);
}

static hb_status find_in_folder(editor_session *editor, const char *folder, hb_error *error)
{
    art_arena *arena = &editor->call.log.arena;
    const char **names = NULL, *found = NULL;
    int count = 0;
    const hb_status status =
        art_list_folder(arena, folder, &editor->call.context, &names, &count, error);
    for (int i = 0; !status && i < count; i++) {
        if (!art_has_recipe_name(names[i]))
            continue;
        if (found)
            return hb_fail(error, HB_ERR_USAGE, "%s holds both %s and %s; name the one to edit",
                           folder, found, names[i]);
        found = names[i];
    }
    if (found && !(editor->path = art_format(arena, "%s%s", folder, found)))
        return art_no_memory(error);
    return status;
}

// The way to `path` from a folder, by the text alone.
static hb_status path_from(art_arena *arena, const char *folder, const char *path, const char **out,
                           hb_error *error)
{
    art_plain_path from, to;
    if (!art_simplify_path(*folder ? folder : ".", from) || !art_simplify_path(path, to))
        return hb_fail(error, HB_ERR_LIMIT, "%s: the path is too long", path);
    const char *up = strcmp(from, ".") == 0 ? "" : from, *down = strcmp(to, ".") == 0 ? "" : to;
    const bool has_same_root = (*up == '/') == (*down == '/');
    for (size_t length; has_same_root && *up;) {
        length = strcspn(up, "/");
        if (strncmp(up, down, length) != 0 || (down[length] && down[length] != '/'))
            break;
        up += length + (up[length] == '/');
        down += length + (down[length] == '/');
    }
    if (*down != '/' && (!has_same_root || strncmp(up, "../", 3) == 0 || strcmp(up, "..") == 0))
        return hb_fail(error, HB_ERR_USAGE, "%s: give this path from the same folder as the first",
                       path);
    *out = down;
    for (; *out && *down != '/' && *up; up += strcspn(up, "/"), up += *up == '/')
        *out = art_format(arena, "../%s", *out);
    *out = *out ? art_format(arena, "%s", **out ? *out : ".") : NULL;
    return *out ? HB_OK : art_no_memory(error);
}

// A repeated option becomes a list.
static int add_option(json_t *options, const hb_setting *setting)
{
    json_t *earlier = json_object_get(options, setting->name);
    json_t *value = setting->value ? json_string(setting->value) : json_true();
    if (json_is_array(earlier))
        return json_array_append_new(earlier, value);
    return json_object_set_new(options, setting->name,
                               json_is_string(earlier) ? json_pack("[Oo]", earlier, value) : value);
}

// The command line's settings go into a new recipe, so that it bakes the same without them.
static hb_status start_recipe(editor_session *editor, const char *folder, const char *const *paths,
                              int count, json_t **out, hb_error *error)
{
    hb_asset_options *given = &editor->options.art;
    *out = json_pack("{s:f, s:{s:b}, s:[]}", "recipe", 1.0, "options", "data", 1, "art");
    hb_status status = *out ? HB_OK : art_no_memory(error);
    for (int i = 0; !status && i < given->setting_count; i++)
        if (art_is_recipe_option(given->settings[i].name) &&
            add_option(json_object_get(*out, "options"), &given->settings[i]))
            status = hb_fail(error, HB_ERR_USAGE, "--%s is not UTF-8", given->settings[i].name);
    for (int i = 0; !status && i < count; i++) {
        const char *path = NULL;
        status = path_from(&editor->call.log.arena, folder, paths[i], &path, error);
        if (!status && json_array_append_new(json_object_get(*out, "art"), json_string(path)))
            status = hb_fail(error, HB_ERR_USAGE, "%s: the path is not UTF-8", paths[i]);
    }
    return status;
}

static uint64_t identify(const editor_session *editor, const char *folder)
{
    const hb_file_info info = art_examine(*folder ? folder : ".", &editor->call.context);
    uint64_t hash = hb_hash_step(hb_hash_step(1, info.id[0]), info.id[1]);
    for (const char *letter = art_base_name(editor->path); *letter; letter++)
        hash = hb_hash_step(hash, (unsigned char)*letter);
    return hash;
}

static bool is_recipe_file(const editor_session *editor, const char *path)
{
    art_buffer text = {0};
    art_source source = {.input = &(art_input){.path = path}};
    if (!art_peek_file(path, &editor->call.context, SIZE_MAX, &text, NULL) &&
        art_looks_like_json(text.data, text.size))
        art_json_parse(text.data, text.size, &source.json, NULL);
    // One with a slip in its JSON must not be taken for art, and get a recipe of its own.
    const bool is_broken = !source.json && text.data && strstr(text.data, "\"recipe\"");
    const bool is_recipe =
        is_broken || art_has_recipe_name(path) || art_recipe_reader.recognises(&source);
    json_decref(source.json);
    art_buffer_free(&text);
    return is_recipe;
}

static hb_status check_paths(editor_session *editor, const char *const *paths, int count,
                             hb_error *error)
{
    for (int i = 0; i < count; i++) {
        const art_reader *format = NULL;
        const hb_file_type type = art_examine(paths[i], &editor->call.context).type;
        if (type == HB_FILE_MISSING || type == HB_FILE_SPECIAL)
            return hb_fail(error, HB_ERR_IO, "%s: there is no such file or folder", paths[i]);
        const hb_status status = art_sniff(paths[i], &editor->call.options, &format, error);
        if (status)
            return status;
        const bool is_recipe = type == HB_FILE_REGULAR && is_recipe_file(editor, paths[i]);
        if (is_recipe && count > 1)
            return hb_fail(error, HB_ERR_USAGE, "%s: a recipe names its own art, so give it alone",
                           paths[i]);
        if (format && !is_recipe)
            return hb_fail(error, HB_ERR_USAGE, "%s: only sprites are edited, and this is %s",
                           paths[i], format->summary);
        if (is_recipe && !(editor->path = art_format(&editor->call.log.arena, "%s", paths[i])))
            return art_no_memory(error);
    }
    return HB_OK;
}

hb_status editor_find_recipe(editor_session *editor, const char *const *paths, int count,
                             json_t **fresh, hb_error *error)
{
    art_arena *arena = &editor->call.log.arena;
    hb_status status = check_paths(editor, paths, count, error);
    if (status)
        return status;
    const hb_file_info first = art_examine(paths[0], &editor->call.context);
    const bool is_folder = first.type == HB_FILE_FOLDER;
    const char *folder = folder_of(arena, paths[0], is_folder), *base = art_base_name(paths[0]);
    if (!folder)
        return art_no_memory(error);
    if (is_folder)
        status = find_in_folder(editor, folder, error);
    if (!status && !editor->path) {
        editor->path = is_folder ? art_format(arena, "%s%s.recipe.json", folder,
                                              *first.name ? first.name : "art")
                                 : art_format(arena, "%s%.*s.recipe.json", folder,
                                              (int)(art_extension(base) - base), base);
        if (!editor->path)
            return art_no_memory(error);
        if (art_examine(editor->path, &editor->call.context).type == HB_FILE_MISSING)
            status = start_recipe(editor, folder, paths, count, fresh, error);
    }
    if (!status)
        editor->identity = identify(editor, folder);
    return status;
}
