#include "files/inputs.h"

#include "files/file.h"
#include "files/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The folders that a walk is inside, so that a link back to one of them is not followed.
typedef struct ancestor {
    const struct ancestor *parent;
    struct stat info;
    int depth;
} ancestor;

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

hb_status art_list_folder(art_arena *arena, const char *folder, const char ***names, int *count,
                          hb_error *error)
{
    *names = NULL;
    *count = 0;
    DIR *listing = opendir(folder);
    if (!listing && errno == ENOMEM)
        return art_no_memory(error);
    if (!listing)
        return hb_fail(error, HB_ERR_IO, "%s: cannot list: %s", folder, strerror(errno));
    hb_status status = HB_OK;
    for (const struct dirent *entry; !status && (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        const char **name = ART_APPEND(arena, *names, *count);
        if (name)
            *name = art_format(arena, "%s", entry->d_name);
        if (!name || !*name)
            status = art_no_memory(error);
    }
    closedir(listing);
    if (!status && *names)
        qsort(*names, (size_t)*count, sizeof **names, compare_strings);
    return status;
}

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

static bool is_inside_itself(const ancestor *folder)
{
    for (const ancestor *above = folder->parent; above; above = above->parent)
        if (above->info.st_dev == folder->info.st_dev && above->info.st_ino == folder->info.st_ino)
            return true;
    return false;
}

// `folder` ends with a slash. Names start `root_length` bytes into a path.
static hb_status add_folder(art_inputs *inputs, const char *folder, size_t root_length,
                            const ancestor *self, hb_error *error)
{
    if (self->depth > ART_MAX_NESTING)
        return hb_fail(error, HB_ERR_LIMIT, "folders are nested more than %d deep: %s",
                       ART_MAX_NESTING, folder);
    const char **listed = ART_APPEND(&inputs->arena, inputs->folders, inputs->folder_count);
    if (!listed)
        return art_no_memory(error);
    *listed = folder;
    const char **names;
    int count;
    hb_status status = art_list_folder(&inputs->arena, folder, &names, &count, error);
    for (int i = 0; !status && i < count; i++) {
        const char *path = art_format(&inputs->arena, "%s%s", folder, names[i]);
        if (!path)
            return art_no_memory(error);
        ancestor child = {.parent = self, .depth = self->depth + 1};
        if (stat(path, &child.info) != 0 || S_ISREG(child.info.st_mode)) {
            status = add_file(inputs, path, path + root_length, true, error);
        } else if (S_ISDIR(child.info.st_mode) && !is_inside_itself(&child)) {
            path = art_format(&inputs->arena, "%s/", path);
            status =
                path ? add_folder(inputs, path, root_length, &child, error) : art_no_memory(error);
        }
    }
    return status;
}

hb_status art_add_input(art_inputs *inputs, const char *path, hb_error *error)
{
    ancestor root = {0};
    const bool is_folder = stat(path, &root.info) == 0 && S_ISDIR(root.info.st_mode);
    path = art_format(&inputs->arena, "%s%s", path, is_folder && *art_base_name(path) ? "/" : "");
    if (!path)
        return art_no_memory(error);
    return is_folder ? add_folder(inputs, path, strlen(path), &root, error)
                     : add_file(inputs, path, art_base_name(path), false, error);
}
