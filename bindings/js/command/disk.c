// The art library's disk, through disk.js. Defining it here keeps the POSIX one from being linked.
#include "node.h"

#include <hitbox/art.h>

// These write the cause in `message` when they return false.
bool IMPORT(read_file)(const char *path, const hb_sink *content, char *message);
bool IMPORT(list_folder)(const char *path, const hb_sink *names, char *message);
bool IMPORT(write_file)(const char *path, const void *bytes, size_t size, char *message);

// Returns an hb_file_type.
int IMPORT(examine_file)(const char *path, uint64_t *size, uint64_t *id, char *name);

bool EXPORT(put)(const hb_sink *sink, const void *bytes, size_t size)
{
    return sink->put(sink->context, bytes, size);
}

static hb_status status_of(bool succeeded, hb_error *error)
{
    return succeeded ? HB_OK : (error->status = HB_ERR_IO);
}

static hb_status read_disk(void *context, const char *path, const hb_sink *content, hb_error *error)
{
    (void)context;
    return status_of(read_file(path, content, error->message), error);
}

static hb_status list_disk(void *context, const char *path, const hb_sink *names, hb_error *error)
{
    (void)context;
    return status_of(list_folder(path, names, error->message), error);
}

static void examine_disk(void *context, const char *path, hb_file_info *info)
{
    (void)context;
    info->type = (hb_file_type)examine_file(path, &info->size, info->id, info->name);
}

static hb_status write_disk(void *context, const char *path, const void *bytes, size_t size,
                            hb_error *error)
{
    (void)context;
    return status_of(write_file(path, bytes, size, error->message), error);
}

const hb_files art_disk_files = {read_disk, list_disk, examine_disk, write_disk, NULL};
