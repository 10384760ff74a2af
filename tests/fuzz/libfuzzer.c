// libFuzzer's way in. The first argument names the target: hitbox-fuzz --tiled CORPUS
#include "fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fuzz_target *chosen;

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the type.
int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    if (*count > 1 && strncmp((*arguments)[1], "--", 2) == 0)
        chosen = fuzz_find_target((*arguments)[1] + 2);
    if (chosen)
        return 0;
    fprintf(stderr, "The first argument must be one of:");
    for (int i = 0; fuzz_target_at(i); i++)
        fprintf(stderr, " --%s", fuzz_target_at(i)->name);
    fprintf(stderr, "\n");
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run run;
    fuzz_one(chosen, data, size, &run);
    art_buffer_free(&run.answers);
    return 0;
}
