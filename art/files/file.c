#include "files/file.h"

#include "base/integer.h"
#include "files/disk.h"
#include "files/path.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct loading {
    art_buffer *content;
    size_t most;
} loading;

typedef struct listing {
    art_arena *arena;
    const char **names;
    int count;
    bool failed;
} listing;

const hb_files *art_files_of(const art_context *context)
{
    return context && context->files.read ? &context->files : &art_disk_files;
}

static bool put_content(void *context, const void *bytes, size_t size)
{
    const loading *job = context;
    art_put(job->content, bytes, hb_min_size(size, job->most - job->content->size));
    return !job->content->failed && job->content->size < job->most;
}

static hb_status read_file(const char *path, const hb_files *files, size_t most, art_buffer *out,
                           hb_error *error)
{
    static const char pointer[] = "version https://git-lfs.";
    hb_file_info info = {0};
    if (files->examine && most > ART_MAX_FILE_BYTES)
        files->examine(files->context, path, &info);
    loading job = {out, hb_min_size(most, ART_MAX_FILE_BYTES + 1)};
    hb_error cause = {.message = "cannot read"};
    const hb_status status =
        info.size > ART_MAX_FILE_BYTES
            ? HB_OK
            : files->read(files->context, path, &(hb_sink){put_content, &job}, &cause);
    if (status)
        return hb_fail(error, status, "%s", cause.message);
    if (info.size > ART_MAX_FILE_BYTES || out->size > ART_MAX_FILE_BYTES)
        return hb_fail(error, HB_ERR_LIMIT, "the file is larger than the limit of %d MiB",
                       (int)(ART_MAX_FILE_BYTES >> 20));
    if (!art_extend(out, 0))
        return art_no_memory(error);
    if (strncmp(out->data, pointer, sizeof pointer - 1) == 0)
        return hb_fail(error, HB_ERR_FORMAT, "it is a Git LFS pointer; run `git lfs pull`");
    return HB_OK;
}

static hb_status keep_if(hb_status status, art_buffer *content)
{
    if (status)
        art_buffer_free(content);
    return status;
}

hb_status art_load_file(const char *path, const art_context *context, art_buffer *out,
                        hb_error *error)
{
    *out = (art_buffer){0};
    const hb_status status = read_file(path, art_files_of(context), SIZE_MAX, out, error);
    return keep_if(status ? status : art_note_use(context, path, ART_SOURCE, error), out);
}

hb_status art_peek_file(const char *path, const art_context *context, size_t most, art_buffer *out,
                        hb_error *error)
{
    *out = (art_buffer){0};
    const hb_files *files = art_files_of(context);
    if (files->examine && art_examine(path, context).type == HB_FILE_SPECIAL)
        return hb_fail(error, HB_ERR_IO, "it is a pipe or device, and not a file");
    return keep_if(read_file(path, files, most, out, error), out);
}

hb_status art_load_companion(const char *path, const art_context *context, art_buffer *out,
                             hb_error *error)
{
    const hb_status status = art_peek_file(path, context, SIZE_MAX, out, error);
    return keep_if(status ? status : art_note_use(context, path, ART_COMPANION, error), out);
}

static bool put_nothing(void *context, const void *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return false;
}

hb_file_info art_examine(const char *path, const art_context *context)
{
    const hb_files *files = art_files_of(context);
    const hb_sink nowhere = {put_nothing, NULL};
    hb_file_info info = {0};
    hb_error ignored;
    if (files->examine)
        files->examine(files->context, path, &info);
    else if (!files->read(files->context, path, &nowhere, &ignored))
        info.type = HB_FILE_REGULAR;
    else if (files->list && !files->list(files->context, path, &nowhere, &ignored))
        info.type = HB_FILE_FOLDER;

    art_plain_path plain;
    if (!info.type || info.id[0] || info.id[1] || !art_simplify_path(path, plain))
        return info;
    info.id[0] = strlen(plain);
    for (const char *at = plain; *at; at++)
        info.id[1] = hb_hash_step(info.id[1], (unsigned char)*at);
    if (!*info.name)
        snprintf(info.name, sizeof info.name, "%.255s", art_base_name(plain));
    return info;
}

bool art_is_file(const char *path, const hb_file_info *file, const art_context *context)
{
    return file->type == HB_FILE_REGULAR &&
           memcmp(art_examine(path, context).id, file->id, sizeof file->id) == 0;
}

void art_identify(const hb_file_info *file, art_identity out)
{
    snprintf(out, sizeof(art_identity), "%" PRIx64 " %" PRIx64, file->id[0], file->id[1]);
}

static bool put_name(void *context, const void *name, size_t size)
{
    listing *job = context;
    if (!size || *(const char *)name == '.')
        return true;
    const char *copy = art_format(job->arena, "%.*s", (int)size, (const char *)name);
    const char **added = copy ? ART_APPEND(job->arena, job->names, job->count) : NULL;
    if (added)
        *added = copy;
    job->failed |= !added;
    return !job->failed;
}

hb_status art_list_folder(art_arena *arena, const char *folder, const art_context *context,
                          const char ***names, int *count, hb_error *error)
{
    const hb_files *files = art_files_of(context);
    listing job = {.arena = arena};
    hb_error cause = {.message = "cannot list"};
    *names = NULL;
    *count = 0;
    const hb_status status =
        files->list ? files->list(files->context, folder, &(hb_sink){put_name, &job}, &cause)
                    : HB_ERR_IO;
    if (job.failed || status == HB_ERR_MEMORY)
        return art_no_memory(error);
    if (status)
        return hb_fail(error, status, "%s: %s", folder, cause.message);
    *names = job.names;
    *count = (int)art_sort_unique(job.names, (size_t)job.count);
    return HB_OK;
}
