// Finding a file whose name was written for a disk that ignores letter case.
#include "files/file.h"
#include "files/path.h"

#include <string.h>
#include <strings.h>

bool art_file_exists(const char *path, const art_context *context)
{
    return art_examine(path, context).type == HB_FILE_REGULAR;
}

// Corrects the last name in `path`, after those of its folders.
static hb_status correct_case(char *path, const art_context *context, int depth, art_arena *arena)
{
    char *base = path + (art_base_name(path) - path);
    if (!*base || depth == ART_MAX_NESTING || art_examine(path, context).type != HB_FILE_MISSING)
        return HB_OK;
    hb_status status = HB_OK;
    if (base > path + 1) {
        base[-1] = '\0';
        status = correct_case(path, context, depth + 1, arena);
        base[-1] = '/';
    }
    const char *folder = status ? NULL : art_path_beside(arena, path, "."), **names;
    int count = 0;
    if (!folder || art_list_folder(arena, folder, context, &names, &count, NULL) == HB_ERR_MEMORY)
        return HB_ERR_MEMORY;
    for (int i = 0; i < count; i++)
        if (strcasecmp(names[i], base) == 0 && art_examine(path, context).type == HB_FILE_MISSING)
            memcpy(base, names[i], strlen(names[i]) + 1);
    return HB_OK;
}

const char *art_find_any_case(art_arena *arena, const art_context *context, const char *path)
{
    art_arena listings = {0};
    char *copy = art_format(arena, "%s", path);
    const bool done = copy && !correct_case(copy, context, 0, &listings);
    art_arena_free(&listings);
    return !done ? NULL : strcmp(copy, path) != 0 && art_file_exists(copy, context) ? copy : path;
}
