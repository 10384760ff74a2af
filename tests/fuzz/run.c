// Turns an input into a file and options, in a folder that the readers cannot leave.
#include "fuzz/target.h"
#include "support/arena.h"
#include "support/command.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { LONGEST_LINE = 200, LARGEST_INPUT = 1 << 16 };

bool fuzz_is_reading;

static bool is_out_of_bounds(const char *path)
{
    static const char fixtures[] = FORMATS_FOLDER "/v1/";
    if (strncmp(path, fixtures, sizeof fixtures - 1) == 0)
        path += sizeof fixtures - 1;
    return fuzz_is_reading && (*path == '/' || strstr(path, ".."));
}

// NOLINTBEGIN(bugprone-reserved-identifier)
int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, mode_t mode)
{
    if (!is_out_of_bounds(path))
        return __real_open(path, flags, mode);
    errno = ENOENT;
    return -1;
}

DIR *__real_opendir(const char *path);
DIR *__wrap_opendir(const char *path)
{
    if (!is_out_of_bounds(path))
        return __real_opendir(path);
    errno = ENOENT;
    return NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

void fuzz_broken(const char *promise, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
    abort();
}

static const char *scratch_folder(void)
{
    static const char *folder;
    if (!folder) {
        folder = scratch_path("");
        run_ok("cp -R '%s'/../fuzz/companions/* '%s'/v1/* \"$T\"", FORMATS_FOLDER, FORMATS_FOLDER);
    }
    return folder;
}

// Gives the first word, and sets the options that the rest name. Bad ones are passed over.
static const char *read_arguments(char *line, art_options *options)
{
    const char *name = strtok(line, " ");
    for (char *word; (word = strtok(NULL, " "));) {
        char *value = strchr(word, '=');
        if (value)
            *value++ = '\0';
        const art_option *option = art_find_option(word);
        art_options changed = *options;
        if (option && !option->value == !value && !option->parse(&changed, value, NULL))
            *options = changed;
    }
    return name;
}

// Never replaces a companion.
static bool create_file(const char *name, const uint8_t *data, size_t size)
{
    const int file = strchr(name, '/') ? -1 : open(name, O_WRONLY | O_CREAT | O_EXCL, 0600);
    PROMISE(file < 0 || (write(file, data, size) == (ssize_t)size && close(file) == 0));
    return file >= 0;
}

hb_status fuzz_one(const fuzz_target *target, const uint8_t *data, size_t size, fuzz_run *run)
{
    static uint8_t copy[LARGEST_INPUT];
    PROMISE(size <= sizeof copy);
    uint8_t *content = memcpy(copy, data, size);
    *run = (fuzz_run){0};
    uint8_t *line_end = memchr(copy, '\n', size < LONGEST_LINE ? size : LONGEST_LINE);
    if (line_end && size > 2 && memcmp(copy, "#!", 2) == 0) {
        *line_end = '\0';
        run->path = read_arguments((char *)copy + 2, &run->options);
        content = line_end + 1;
        size -= (size_t)(content - copy);
    }
    fuzz_repair_checksums(content, size);

    const int home = open(".", O_RDONLY | O_CLOEXEC);
    PROMISE(home >= 0 && chdir(scratch_folder()) == 0);
    if (!run->path || !create_file(run->path, content, size)) {
        run->path = "input";
        PROMISE(create_file(run->path, content, size));
    }
    fuzz_is_reading = true;
    hb_status status = target->read(run);
    fuzz_is_reading = false;
    PROMISE(unlink(run->path) == 0 && fchdir(home) == 0 && close(home) == 0);

    if (!status && run->answers.failed)
        status = art_no_memory(&run->error);
    PROMISE(!status || (run->error.message[0] && !strchr(run->error.message, '\n')));
    return status;
}
