#include "files/inputs.h"

#include "files/file.h"
#include "files/path.h"

#include <jansson.h>
#include <string.h>

typedef struct folder_walk {
    art_inputs *inputs;
    const art_context *context;
    size_t root_length; // Names start this many bytes into a path.
    json_t *visited;    // From a folder's identity to the path that it was first reached by.
} folder_walk;

static hb_status add_file(art_inputs *inputs, const char *path, const char *name, bool in_folder,
                          hb_error *error)
{
    const char *stem = art_format(&inputs->arena, "%.*s", (int)(art_extension(name) - name), name);
    art_input *input = stem ? ART_APPEND(&inputs->arena, inputs->items, inputs->count) : NULL;
    if (!input)
        return art_no_memory(error);
    *input = (art_input){.path = path, .name = stem, .in_folder = in_folder};
    return HB_OK;
}

// Links can lead to one folder by very many paths, so only the first counts.
static hb_status visit_once(const folder_walk *walk, const char *folder, const hb_file_info *info,
                            bool *is_new, hb_error *error)
{
    art_identity identity;
    art_identify(info, identity);
    const char *first = json_string_value(json_object_get(walk->visited, identity));
    *is_new = !first;
    if (first && strncmp(folder, first, strlen(first)) != 0)
        art_warn(walk->context, folder, "passed over: it is the same folder as %s", first);
    if (!first && json_object_set_new(walk->visited, identity, json_string_nocheck(folder)))
        return art_no_memory(error);
    // A folder changes when a file is added to it, or taken away.
    return first ? HB_OK : art_note_use(walk->context, folder, ART_SOURCE, error);
}

static hb_status add_folder(const folder_walk *walk, const char *path, const hb_file_info *info,
                            int depth, hb_error *error)
{
    art_arena *arena = &walk->inputs->arena;
    const char *folder = art_format(arena, "%s%s", path, *art_base_name(path) ? "/" : "");
    bool is_new = false;
    hb_status status =
        folder ? visit_once(walk, folder, info, &is_new, error) : art_no_memory(error);
    if (status || !is_new)
        return status;
    if (depth > ART_MAX_NESTING)
        return hb_fail(error, HB_ERR_LIMIT, "folders are nested more than %d deep: %s",
                       ART_MAX_NESTING, folder);
    const char **names;
    int count;
    status = art_list_folder(arena, folder, walk->context, &names, &count, error);
    for (int i = 0; !status && i < count; i++) {
        const char *child = art_format(arena, "%s%s", folder, names[i]);
        if (!child)
            return art_no_memory(error);
        const hb_file_info about = art_examine(child, walk->context);
        if (about.type == HB_FILE_FOLDER)
            status = add_folder(walk, child, &about, depth + 1, error);
        else if (about.type != HB_FILE_SPECIAL)
            status = add_file(walk->inputs, child, child + walk->root_length, true, error);
    }
    return status;
}

hb_status art_add_input(art_inputs *inputs, const char *path, const art_context *context,
                        hb_error *error)
{
    const hb_file_info info = art_examine(path, context);
    if (info.type != HB_FILE_FOLDER) {
        path = art_format(&inputs->arena, "%s", path);
        return path ? add_file(inputs, path, art_base_name(path), false, error)
                    : art_no_memory(error);
    }
    const folder_walk walk = {inputs, context, strlen(path) + (*art_base_name(path) != '\0'),
                              json_object()};
    const hb_status status =
        walk.visited ? add_folder(&walk, path, &info, 0, error) : art_no_memory(error);
    json_decref(walk.visited);
    return status;
}
