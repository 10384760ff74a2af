#include "files/depfile.h"

#include "files/file.h"

#include <stdlib.h>
#include <string.h>

static void pass_warning(void *context, const char *line)
{
    const art_log *next = ((art_depfile *)context)->next;
    if (next && next->warning)
        next->warning(next->context, line);
}

static void pass_progress(void *context, int done, int total)
{
    art_progress(((art_depfile *)context)->next, done, total);
}

static void note_file(void *context, const char *path)
{
    art_depfile *depfile = context;
    const char *copy = art_format(&depfile->arena, "%s", path);
    const char **added = copy ? ART_APPEND(&depfile->arena, depfile->paths, depfile->count) : NULL;
    if (added)
        *added = copy;
    depfile->failed |= !added;
}

art_log art_depfile_log(art_depfile *depfile, const art_log *next)
{
    depfile->next = next;
    return (art_log){pass_warning, pass_progress, note_file, depfile, next ? next->output : NULL};
}

static hb_status print_path(art_buffer *out, const char *path, hb_error *error)
{
    const char *unsafe = strpbrk(path, "\n\r\t\\;|=*?<>");
    if (unsafe)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "%s: a depfile cannot hold a name with the character 0x%02x", path, *unsafe);
    for (; *path; path++)
        art_print(out, "%s%c", strchr(" #:", *path) ? "\\" : *path == '$' ? "$" : "", *path);
    return HB_OK;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

hb_status art_save_depfile(art_depfile *depfile, const char *target, const char *path,
                           hb_error *error)
{
    const char **paths = depfile->paths;
    if (paths)
        qsort(paths, (size_t)depfile->count, sizeof *paths, compare_paths);
    art_buffer out = {.failed = depfile->failed};
    hb_status status = print_path(&out, target, error);
    art_print(&out, ":");
    // The second pass gives each file an empty rule, so that Make goes on when one is deleted.
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; !status && paths && i < depfile->count; i++) {
            if ((i && strcmp(paths[i], paths[i - 1]) == 0) || art_same_file(paths[i], target))
                continue;
            art_print(&out, "%s", pass ? "\n" : " \\\n  ");
            status = print_path(&out, paths[i], error);
            art_print(&out, "%s", pass ? ":" : "");
        }
        art_print(&out, "\n");
    }
    if (!status)
        status = art_save_file(path, &out, error);
    art_buffer_free(&out);
    return status;
}
