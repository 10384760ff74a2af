// Writing a file whole or not at all. The static functions return 0 or an errno value.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE

#include "files/disk.h"
#include "files/path.h"
#include "support/buffer.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_all(int file, const art_buffer *content)
{
    for (size_t done = 0; done < content->size;) {
        const ssize_t wrote = write(file, content->data + done, content->size - done);
        if (wrote < 0 && errno != EINTR)
            return errno;
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return 0;
}

static int write_in_place(const char *path, const art_buffer *content)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    const int cause = write_all(file, content);
    return close(file) != 0 && !cause ? errno : cause;
}

// Unlike realpath, this also follows a link to a file that is not there yet.
static int follow_links(art_arena *arena, const char **path)
{
    for (int depth = 0; depth < ART_MAX_NESTING; depth++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(*path, target, sizeof target - 1);
        if (length < 0)
            return 0;
        target[length] = '\0';
        *path = art_path_beside(arena, *path, target);
        if (!*path)
            return ENOMEM;
    }
    return ELOOP;
}

// The data reaches the disk before the name does, or a power cut could leave an empty file.
static int fill_draft(int file, const struct stat *old, const art_buffer *content)
{
    if (old) {
        // Only a privileged user may give a file away, and some file systems have no modes.
        (void)!fchown(file, old->st_uid, old->st_gid);
        (void)fchmod(file, old->st_mode & 0777);
    }
    const int cause = write_all(file, content);
    return !cause && fsync(file) != 0 && errno != EINVAL && errno != ENOTSUP ? errno : cause;
}

// A file with no name yet, so that being killed leaves nothing behind. -1 where there are none.
static int open_nameless(const char *folder, mode_t mode)
{
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0)
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
#endif
    (void)folder, (void)mode;
    return -1;
}

// Finds a free name beside `path`. It goes to `*file`, or to a new file if that is -1.
static int name_draft(art_arena *arena, const char *path, mode_t mode, int *file, const char **out)
{
    char name[64], handle[64];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", *file);
    for (int attempt = 0;; attempt++) {
        snprintf(name, sizeof name, ".hitbox-%ld-%d.tmp", (long)getpid(), attempt);
        const char *draft = art_path_beside(arena, path, name);
        if (!draft)
            return ENOMEM;
        const int result = *file < 0
                               ? *file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
                               : linkat(AT_FDCWD, handle, AT_FDCWD, draft, AT_SYMLINK_FOLLOW);
        if (result >= 0) {
            *out = draft;
            return 0;
        }
        if (errno != EEXIST)
            return errno;
    }
}

static int write_and_rename(art_arena *arena, const char *path, const struct stat *old,
                            const art_buffer *content)
{
    const char *folder = art_path_beside(arena, path, "."), *draft = NULL;
    if (!folder)
        return ENOMEM;
    const mode_t mode = old ? 0600 : 0666;
    int file = open_nameless(folder, mode);
    int cause = file < 0 ? name_draft(arena, path, mode, &file, &draft) : 0;
    if (cause)
        return cause;
    cause = fill_draft(file, old, content);
    if (!cause && !draft)
        cause = name_draft(arena, path, mode, &file, &draft);
    if (close(file) != 0 && !cause)
        cause = errno;
    if (!cause && rename(draft, path) != 0)
        cause = errno;
    if (cause && draft)
        unlink(draft);
    return cause;
}

static int replace_file(const char *path, const struct stat *old, const art_buffer *content)
{
    if (old && access(path, W_OK) != 0)
        return errno;

    // Ctrl-C waits until the draft is renamed or removed.
    sigset_t held, before;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &held, &before);

    art_arena arena = {0};
    int cause = follow_links(&arena, &path);
    if (!cause)
        cause = write_and_rename(&arena, path, old, content);
    art_arena_free(&arena);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

int art_write_to_disk(const char *path, const void *bytes, size_t size)
{
    const art_buffer *content = &(art_buffer){.data = (char *)bytes, .size = size};
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? replace_file(path, NULL, content) : errno;
    return S_ISREG(old.st_mode) ? replace_file(path, &old, content) : write_in_place(path, content);
}
