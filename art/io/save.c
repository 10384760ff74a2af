// Writing a file whole or not at all. The static functions return 0 or an errno value.
#include "io/file.h"
#include "io/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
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

static int write_and_rename(art_arena *arena, const char *path, const struct stat *old,
                            const art_buffer *content)
{
    const char *draft = NULL;
    int file = -1;
    for (int attempt = 0; file < 0; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".hitbox-%ld-%d.tmp", (long)getpid(), attempt);
        draft = art_path_beside(arena, path, name);
        if (!draft)
            return ENOMEM;
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
        if (file < 0 && errno != EEXIST)
            return errno;
    }
    if (old) {
        // Only a privileged user may give a file away, and some file systems have no modes.
        (void)!fchown(file, old->st_uid, old->st_gid);
        (void)fchmod(file, old->st_mode & 0777);
    }
    int cause = write_all(file, content);
    if (close(file) != 0 && !cause)
        cause = errno;
    if (!cause && rename(draft, path) != 0)
        cause = errno;
    if (cause)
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
    sigprocmask(SIG_BLOCK, &held, &before);

    art_arena arena = {0};
    int cause = follow_links(&arena, &path);
    if (!cause)
        cause = write_and_rename(&arena, path, old, content);
    art_arena_free(&arena);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return cause;
}

static int save(const char *path, const art_buffer *content)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? replace_file(path, NULL, content) : errno;
    return S_ISREG(old.st_mode) ? replace_file(path, &old, content) : write_in_place(path, content);
}

bool art_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

hb_status art_save_file(const char *path, const art_buffer *content, hb_error *error)
{
    // When the shell has sent /dev/stdout to a file, that file is not ours to replace.
    const bool to_output = !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
                           strcmp(path, "/dev/fd/1") == 0;
    int cause = ENOMEM;
    if (!content->failed)
        cause = to_output ? write_all(STDOUT_FILENO, content) : save(path, content);
    if (!cause)
        return HB_OK;
    const hb_status status = cause == ENOMEM ? HB_ERR_MEMORY : HB_ERR_IO;
    hb_error_write(error, status, "cannot write: %s", strerror(cause));
    hb_error_locate(error, "%s", to_output ? "standard output" : path);
    return status;
}
