// Reading a whole file.
#include "files/file.h"
#include "support/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static hb_status file_too_large(hb_error *error)
{
    return hb_fail(error, HB_ERR_LIMIT, "the file is larger than the limit of %d MiB",
                   (int)(ART_MAX_FILE_BYTES >> 20));
}

static hb_status read_all(int file, art_buffer *out, hb_error *error)
{
    struct stat info;
    if (fstat(file, &info) == 0 && S_ISREG(info.st_mode) &&
        (uint64_t)info.st_size > ART_MAX_FILE_BYTES)
        return file_too_large(error);
    for (;;) {
        char chunk[1 << 16];
        const ssize_t got = read(file, chunk, sizeof chunk);
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return hb_fail(error, HB_ERR_IO, "cannot read: %s", strerror(errno));
        if (out->size + (size_t)got > ART_MAX_FILE_BYTES)
            return file_too_large(error);
        art_put(out, chunk, (size_t)got);
        if (out->failed)
            return art_no_memory(error);
        if (got == 0)
            return HB_OK;
    }
}

hb_status art_load_file(const char *path, const art_log *log, art_buffer *out, hb_error *error)
{
    *out = (art_buffer){0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return hb_fail(error, HB_ERR_IO, "cannot open: %s", strerror(errno));
    hb_status status = read_all(file, out, error);
    close(file);
    static const char pointer[] = "version https://git-lfs.";
    if (!status && strncmp(out->data, pointer, sizeof pointer - 1) == 0)
        status = hb_fail(error, HB_ERR_FORMAT, "it is a Git LFS pointer; run `git lfs pull`");
    if (status)
        art_buffer_free(out);
    else if (log && log->file_read)
        log->file_read(log->context, path);
    return status;
}

hb_status art_load_companion(const char *path, const art_log *log, art_buffer *out, hb_error *error)
{
    *out = (art_buffer){0};
    if (log && art_same_file(log->output, path))
        return hb_fail(error, HB_ERR_ARGUMENT, "the output would replace this input");
    return art_load_file(path, log, out, error);
}

size_t art_bom_size(const void *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}
