// Fuzz targets. Each gives one input to a reader, and then uses whatever loaded.
//
// An input is a file as the reader would meet it. It may start with one more line, which gives the
// file's name and the command's options:  #! ship.bin c64=multicolour separate
// The files in companions/ lie beside it, and nothing outside that folder can be opened.
#ifndef TEST_FUZZ_TARGET_H
#define TEST_FUZZ_TARGET_H

#include "support/buffer.h"

#include <hitbox/art.h>
#include <hitbox/hitbox.h>

typedef struct fuzz_run {
    const char *path;
    hb_asset_options options; // Whatever is printed or written goes to `answers`.
    hb_setting settings[100];
    art_buffer answers; // All that the target learned, so that two runs can be compared.
    hb_error error;
} fuzz_run;

typedef struct fuzz_target {
    const char *name; // That of its folder in seeds/ too.
    hb_status (*read)(fuzz_run *run);
} fuzz_target;

// NULL past the last, or for an unknown name.
const fuzz_target *fuzz_target_at(int index);
const fuzz_target *fuzz_find_target(const char *name);

// Repairs the input's checksums, and runs the target in a scratch folder. Aborts if it finds a
// broken promise. The caller frees `run->answers`.
hb_status fuzz_one(const fuzz_target *target, const uint8_t *data, size_t size, fuzz_run *run);

// Whether a target is running, as against the work around it.
extern bool fuzz_is_reading;

// Aborts, as libFuzzer needs, unless `condition` holds.
#define PROMISE(condition) ((condition) ? (void)0 : fuzz_broken(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_broken(const char *promise, const char *file, int line);

// Makes the checksums of a PNG, or of one of our stored forms, match the content.
void fuzz_repair_checksums(uint8_t *data, size_t size);

// Each of these saves its object, loads that again, and asks it questions.
hb_status fuzz_use_table(fuzz_run *run, const hb_table *table);
hb_status fuzz_use_map(fuzz_run *run, hb_map *map);
hb_status fuzz_use_rig(fuzz_run *run, const hb_rig *rig);
hb_status fuzz_use_world(fuzz_run *run, hb_world *world);

#endif
