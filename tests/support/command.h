// Running the hitbox command, and scratch files for it. Each call fails the running test if it
// cannot do its job. Everything returned lasts until the program ends.
#ifndef TEST_SUPPORT_COMMAND_H
#define TEST_SUPPORT_COMMAND_H

#include "support/test.h"

typedef struct command_result {
    int status; // The exit status, or 128 plus the signal.
    const char *out, *err;
    size_t out_size;
} command_result;

// Runs a line of shell from the project's root. In it, `hitbox` is the command that was just built,
// and $T is the scratch folder:  run_shell("hitbox bake $T/ship.png --alpha %d", 127)
command_result run_shell(const char *format, ...) HB_PRINTF(1, 2);

// As run_shell, for a line that must exit 0. Gives its standard output.
const char *run_ok(const char *format, ...) HB_PRINTF(1, 2);

// Checks for this exit status, and one line on standard error that contains `part`.
void check_failure(command_result result, int status, const char *part);

// Empties the scratch folder, which is made at first use and removed when the program ends.
void scratch_reset(void);

const char *scratch_path(const char *name);

// These write a file in the scratch folder, and give its path.
const char *scratch_bytes(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);

// A whole file, followed by a zero byte. `size` may be NULL.
const char *read_whole_file(const char *path, size_t *size);

#endif
