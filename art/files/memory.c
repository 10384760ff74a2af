// The file callbacks for a list in memory. A folder is whatever some file's path starts with.
#include "files/path.h"

#include <hitbox/art.h>

#include <string.h>

static hb_status read_memory(void *list, const char *path, const hb_sink *content, hb_error *error)
{
    art_plain_path wanted, own;
    const bool fits = art_simplify_path(path, wanted);
    for (const hb_memory_file *file = list; fits && file && file->path; file++) {
        if (art_simplify_path(file->path, own) && strcmp(own, wanted) == 0) {
            content->put(content->context, file->bytes, file->size);
            return HB_OK;
        }
    }
    return hb_fail(error, HB_ERR_IO, "cannot open: there is no such file in memory");
}

static hb_status list_memory(void *list, const char *path, const hb_sink *names, hb_error *error)
{
    art_plain_path folder, own;
    const bool fits = art_simplify_path(path, folder);
    const size_t length = fits ? strlen(folder) : 0;
    bool found = false;
    for (const hb_memory_file *file = list; fits && file && file->path; file++) {
        if (!art_simplify_path(file->path, own) || strncmp(own, folder, length) != 0 ||
            (length && own[length] != '/'))
            continue;
        const char *name = own + length + (own[length] == '/');
        found = true;
        if (!names->put(names->context, name, strcspn(name, "/")))
            break;
    }
    return found ? HB_OK : hb_fail(error, HB_ERR_IO, "cannot list: no file in memory lies there");
}

hb_files hb_memory_files(const hb_memory_file *list)
{
    return (hb_files){.read = read_memory, .list = list_memory, .context = (void *)list};
}
