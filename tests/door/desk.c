#include "desk.h"

#include "base/integer.h"

#include <stdio.h>

static void add_file(test_desk *desk, hb_memory_file file)
{
    hb_memory_file *slot = desk->files;
    while (slot->path)
        slot++;
    *slot = file;
}

void desk_copy(test_desk *desk, const char *name, const char *path)
{
    hb_memory_file file = {.path = name};
    file.bytes = read_whole_file(path, &file.size);
    add_file(desk, file);
}

void desk_text(test_desk *desk, const char *name, const char *text)
{
    add_file(desk, (hb_memory_file){name, text, strlen(text)});
}

static void add_line(char *text, size_t capacity, const char *line)
{
    snprintf(text + strlen(text), capacity - strlen(text), "%s\n", line);
}

static void note_warning(void *context, const char *line)
{
    test_desk *desk = context;
    add_line(desk->warnings, sizeof desk->warnings, line);
}

static hb_status note_bytes(void *context, const void *bytes, size_t size, hb_error *error)
{
    (void)error;
    test_desk *desk = context;
    for (const char *at = bytes; at < (const char *)bytes + size; at++, desk->size++) {
        desk->hash = hb_hash_step(desk->hash, (unsigned char)*at);
        if (desk->size + 1 < sizeof desk->printed)
            desk->printed[desk->size] = *at;
    }
    return HB_OK;
}

// The list of files comes first in a desk, so it serves as the context for both.
static hb_status note_file(void *context, const char *path, const void *bytes, size_t size,
                           hb_error *error)
{
    test_desk *desk = context;
    add_line(desk->written, sizeof desk->written, path);
    return note_bytes(desk, bytes, size, error);
}

hb_asset_options desk_options(test_desk *desk)
{
    memset(desk->warnings, 0, sizeof *desk - sizeof desk->files);
    hb_asset_options options = {.files = hb_memory_files(desk->files),
                                .warning = note_warning,
                                .print = note_bytes,
                                .context = desk};
    options.files.write = note_file;
    return options;
}

hb_asset *desk_open(const char *path, hb_asset_options options)
{
    hb_asset *asset;
    hb_error error;
    CHECK(hb_asset_open(&path, 1, &options, &asset, &error) == HB_OK, "%s", error.message);
    return asset;
}
