// What the tests of the 8- and 16-bit formats share.
#ifndef TEST_RETRO_RETRO_H
#define TEST_RETRO_RETRO_H

#include "support/command.h"
#include "support/random.h"

#define DRIVERS "tests/retro/drivers"

enum { LEAST_CASES = 100000 };

// Skips the running test unless all of these programs, with spaces between, are installed. They
// are not sanitized, so a sanitized build skips it too.
void need_tools(const char *names);

// Bakes in this process, as `hitbox bake $T/NAME` with no options would. The caller destroys it.
hb_table *bake_scratch(const char *name);

// Writes $T/table.json with one kind for each frame's list of parts, named k0, k1 and so on.
void write_table(const char *const *parts, int count);

// A table of one kind in $T/table.json, and the same loaded. Frame 0 is empty and frame 1 a point.
// The rest are boxes, or with `masks` mostly masks, within `reach` of the origin.
hb_table *random_table(rng *random, int frames, int reach, bool masks);

// The shape of a frame of kind 0. A frame that is empty, or past the last, hits nothing.
hb_shape frame_shape(const hb_table *table, int frame);

// Whether a pixel of a frame's untrimmed picture is covered by its first part.
bool covers(const hb_frame *frame, int x, int y);

// As `hitbox bake $T/NAME OPTIONS`, which must succeed. The caller destroys the table.
hb_table *bake_with(const char *name, const char *options);

// Checks that the file, cut to each length from `least` up, is refused as truncated.
void check_cuts_are_refused(const char *name, const void *bytes, size_t least, size_t size);

// Checks that changing any one byte gives a table or an error, and nothing worse.
void check_damage_is_survived(const char *name, const void *bytes, size_t size);

#endif
