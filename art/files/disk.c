#include "files/disk.h"

#include "files/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static hb_status report(int cause, const char *action, hb_error *error)
{
    const hb_status status = cause == ENOMEM ? HB_ERR_MEMORY : HB_ERR_IO;
    return cause ? hb_fail(error, status, "cannot %s: %s", action, strerror(cause)) : HB_OK;
}

static hb_status read_disk(void *context, const char *path, const hb_sink *content, hb_error *error)
{
    (void)context;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return report(errno, "open", error);
    char chunk[1 << 14];
    ssize_t got;
    do
        got = read(file, chunk, sizeof chunk);
    while (got < 0 ? errno == EINTR : got && content->put(content->context, chunk, (size_t)got));
    const int cause = got < 0 ? errno : 0;
    close(file);
    return report(cause, "read", error);
}

static hb_status list_disk(void *context, const char *path, const hb_sink *names, hb_error *error)
{
    (void)context;
    DIR *folder = opendir(path);
    if (!folder)
        return report(errno, "list", error);
    const struct dirent *entry;
    do
        entry = readdir(folder);
    while (entry && names->put(names->context, entry->d_name, strlen(entry->d_name)));
    closedir(folder);
    return HB_OK;
}

static void examine_disk(void *context, const char *path, hb_file_info *info)
{
    (void)context;
    struct stat about;
    if (stat(path, &about) != 0)
        return;
    info->type = S_ISREG(about.st_mode)   ? HB_FILE_REGULAR
                 : S_ISDIR(about.st_mode) ? HB_FILE_FOLDER
                                          : HB_FILE_SPECIAL;
    info->size = info->type == HB_FILE_REGULAR ? (uint64_t)about.st_size : 0;
    info->id[0] = (uint64_t)about.st_dev;
    info->id[1] = (uint64_t)about.st_ino;
    char real[PATH_MAX];
    if (info->type == HB_FILE_FOLDER && realpath(path, real))
        snprintf(info->name, sizeof info->name, "%.255s", art_base_name(real));
}

static hb_status write_disk(void *context, const char *path, const void *bytes, size_t size,
                            hb_error *error)
{
    (void)context;
    return report(art_write_to_disk(path, bytes, size), "write", error);
}

const hb_files art_disk_files = {read_disk, list_disk, examine_disk, write_disk, NULL};
