// Loaded before the command and its libraries, to give them trouble at a chosen moment.
//   FAIL_ALLOCATION=N  the Nth allocation fails. With 0 none does, and the exit prints their number
//   KILL_AT=NAME       SIGKILL halfway through a `write` to a file, or just before `fsync`
//   FAIL_AT=NAME       `fsync` fails, or `tmpfile` finds a system with no nameless files
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static long allocations, failing_allocation = -1;

static bool is_set_to(const char *variable, const char *name)
{
    const char *value = getenv(variable);
    return value && strcmp(value, name) == 0;
}

__attribute__((constructor)) static void start(void)
{
    const char *value = getenv("FAIL_ALLOCATION");
    failing_allocation = value ? strtol(value, NULL, 10) : -1;
    allocations = 0;
}

__attribute__((destructor)) static void finish(void)
{
    if (failing_allocation == 0)
        fprintf(stderr, "allocations: %ld\n", allocations);
}

static bool may_allocate(void)
{
    if (++allocations != failing_allocation)
        return true;
    errno = ENOMEM;
    return false;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

void *malloc(size_t size)
{
    return may_allocate() ? __libc_malloc(size) : NULL;
}

void *calloc(size_t count, size_t size)
{
    return may_allocate() ? __libc_calloc(count, size) : NULL;
}

void *realloc(void *memory, size_t size)
{
    return may_allocate() ? __libc_realloc(memory, size) : NULL;
}

ssize_t write(int file, const void *bytes, size_t size)
{
    const bool fatal = file > STDERR_FILENO && is_set_to("KILL_AT", "write");
    const ssize_t wrote = syscall(SYS_write, file, bytes, fatal ? size / 2 : size);
    if (fatal)
        raise(SIGKILL);
    return wrote;
}

// Thousands of runs need not wait for the disk.
int fsync(int file)
{
    (void)file;
    if (is_set_to("KILL_AT", "fsync"))
        raise(SIGKILL);
    errno = EIO;
    return is_set_to("FAIL_AT", "fsync") ? -1 : 0;
}

int access(const char *path, int mode)
{
    const bool hidden = is_set_to("FAIL_AT", "tmpfile") && strncmp(path, "/proc/", 6) == 0;
    return faccessat(AT_FDCWD, hidden ? "" : path, mode, 0);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
