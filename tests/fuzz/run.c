// Turns an input into a file and options, in a folder that the readers cannot leave.
#include "files/disk.h"
#include "fuzz/target.h"
#include "support/arena.h"
#include "support/command.h"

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
    return *path == '/' || strstr(path, "..");
}

static hb_status read_within(void *run, const char *path, const hb_sink *content, hb_error *error)
{
    return is_out_of_bounds(path) ? HB_ERR_IO : art_disk_files.read(run, path, content, error);
}

static hb_status list_within(void *run, const char *path, const hb_sink *names, hb_error *error)
{
    return is_out_of_bounds(path) ? HB_ERR_IO : art_disk_files.list(run, path, names, error);
}

static void examine_within(void *run, const char *path, hb_file_info *info)
{
    if (!is_out_of_bounds(path))
        art_disk_files.examine(run, path, info);
}

static hb_status print_answer(void *context, const void *bytes, size_t size, hb_error *error)
{
    fuzz_run *run = context;
    art_put(&run->answers, bytes, size);
    return run->answers.failed ? art_no_memory(error) : HB_OK;
}

static hb_status write_answer(void *run, const char *path, const void *bytes, size_t size,
                              hb_error *error)
{
    (void)path;
    return print_answer(run, bytes, size, error);
}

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

// Gives the first word, and takes the rest as settings.
static const char *read_arguments(char *line, fuzz_run *run)
{
    const char *name = strtok(line, " ");
    for (char *word; (word = strtok(NULL, " "));) {
        char *value = strchr(word, '=');
        if (value)
            *value++ = '\0';
        run->settings[run->options.setting_count++] = (hb_setting){word, value};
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
    *run = (fuzz_run){
        .options = {.settings = run->settings,
                    .files = {read_within, list_within, examine_within, write_answer, run},
                    .print = print_answer,
                    .context = run}};
    uint8_t *line_end = memchr(copy, '\n', size < LONGEST_LINE ? size : LONGEST_LINE);
    if (line_end && size > 2 && memcmp(copy, "#!", 2) == 0) {
        *line_end = '\0';
        run->path = read_arguments((char *)copy + 2, run);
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
