#include "support/test.h"

#include <limits.h>
#include <stdio.h>

bool test_kernel_set_is_available(void)
{
    const char *wanted = getenv("HITBOX_ISA");
    if (!wanted || !*wanted || strcmp(wanted, hb_kernel_set()) == 0)
        return true;
    printf("skipped: this CPU has no %s\n", wanted);
    return false;
}

static bool any_skipped;

void test_note_skip(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("skipped: ", stdout);
    vprintf(format, values);
    putchar('\n');
    va_end(values);
    any_skipped = true;
}

int test_exit_status(int failures)
{
    return failures ? EXIT_FAILURE : any_skipped ? TEST_SKIPPED : EXIT_SUCCESS;
}

const char *test_sample_path(const char *name)
{
    static char path[PATH_MAX], absolute[PATH_MAX];
    const char *samples = getenv("HITBOX_SAMPLES");
    snprintf(path, sizeof path, "%s/%s", samples ? samples : "../shared/samples", name);
    if (!realpath(path, absolute))
        SKIP("HITBOX_SAMPLES does not name the folder of samples");
    return absolute;
}
