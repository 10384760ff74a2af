#include "support/command.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct kept_block {
    struct kept_block *next;
    char bytes[];
} kept_block;

static kept_block *kept_blocks;
static char root[1024]; // Holds the scratch folder, and what commands print.

static char *keep(size_t size)
{
    kept_block *block = calloc(1, sizeof *block + size + 1);
    CHECK(block, "out of memory");
    block->next = kept_blocks;
    kept_blocks = block;
    return block->bytes;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void remove_root(void)
{
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *root_path(const char *folder, const char *name)
{
    if (!root[0]) {
        const char *temporary = getenv("TMPDIR");
        snprintf(root, sizeof root, "%s/hitbox-test-XXXXXX", temporary ? temporary : "/tmp");
        CHECK(mkdtemp(root), "cannot make %s", root);
        atexit(remove_root);
        char scratch[sizeof root + 16];
        snprintf(scratch, sizeof scratch, "%s/scratch", root);
        CHECK(mkdir(scratch, 0777) == 0 && setenv("T", scratch, 1) == 0, "cannot make %s", scratch);
    }
    const size_t size = strlen(root) + strlen(folder) + strlen(name) + 1;
    char *path = keep(size);
    snprintf(path, size, "%s%s%s", root, folder, name);
    return path;
}

const char *scratch_path(const char *name)
{
    return root_path("/scratch/", name);
}

void scratch_reset(void)
{
    const char *scratch = root_path("/scratch", "");
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    CHECK(mkdir(scratch, 0777) == 0, "cannot empty %s", scratch);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
          path);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}

const char *read_whole_file(const char *path, size_t *size)
{
    struct stat info;
    FILE *file = fopen(path, "rb");
    CHECK(file && fstat(fileno(file), &info) == 0, "cannot open %s", path);
    char *bytes = keep((size_t)info.st_size);
    const size_t got = fread(bytes, 1, (size_t)info.st_size, file);
    fclose(file);
    if (size)
        *size = got;
    return bytes;
}

static command_result run_formatted(const char *format, va_list values)
{
    char line[8192];
    CHECK(vsnprintf(line, sizeof line, format, values) < (int)sizeof line, "the line is too long");
    const char *out = root_path("/", "out"), *err = root_path("/", "err");
    char script[sizeof line + 4096];
    // A sanitizer's report must not pass for the exit status of bad input.
    snprintf(script, sizeof script,
             "export PATH='%s':\"$PATH\" ASAN_OPTIONS=\"$ASAN_OPTIONS:exitcode=99\" "
             "UBSAN_OPTIONS=exitcode=99; exec </dev/null >'%s' 2>'%s'; %s",
             HITBOX_BINARY_DIR, out, err, line);
    const int status = system(script);
    command_result result = {.status =
                                 WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
    result.out = read_whole_file(out, &result.out_size);
    result.err = read_whole_file(err, NULL);
    return result;
}

command_result run_shell(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const command_result result = run_formatted(format, values);
    va_end(values);
    return result;
}

const char *run_ok(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const command_result result = run_formatted(format, values);
    va_end(values);
    CHECK(result.status == 0, "`%s` exited %d: %s", format, result.status, result.err);
    return result.out;
}

void check_failure(command_result result, int status, const char *part)
{
    CHECK(result.status == status, "expected exit %d and \"%s\", but got %d: %s", status, part,
          result.status, result.err);
    CHECK_CONTAINS(result.err, part);
    const char *end = strchr(result.err, '\n');
    CHECK(end && !end[1], "expected one line: %s", result.err);
}
