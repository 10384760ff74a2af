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

const char *test_sample_path(const char *name)
{
    static char path[PATH_MAX], absolute[PATH_MAX];
    const char *samples = getenv("HITBOX_SAMPLES");
    snprintf(path, sizeof path, "%s/%s", samples ? samples : "../shared/samples", name);
    if (!realpath(path, absolute)) {
        print_message("no sample at %s; set HITBOX_SAMPLES\n", path);
        skip();
    }
    return absolute;
}
