// Baking files in this process, and saying in a line what came of it.
#ifndef TEST_READERS_BAKING_H
#define TEST_READERS_BAKING_H

#include "compile/bake.h"
#include "support/buffer.h"
#include "support/command.h"

typedef struct baked {
    hb_status status;
    const hb_table *table;
    const char *error, *warnings;
} baked;

// Words with spaces between them: options such as --alpha=127, and files, which are in the scratch
// folder unless they start with a slash. The result lasts until the next call.
const baked *bake(const char *words);

// One line a kind, such as
//   ship: body@1,0:##/#. hurt:0,0,2,2 | - ; walk=0,1@0 die=1
// Frames have bars between them, and "-" is an empty one. "@0" after a clip is where it loops to.
const char *describe(const hb_table *table);

// Adds one frame's parts, as `describe` has them.
void describe_frame(art_buffer *out, const hb_frame *frame);

// Checks what is baked, and that the warnings contain `warning`, or that there are none if NULL.
void check_baked(const char *words, const char *expected, const char *warning);

void check_refused(const char *words, const char *part);

// A frame of the last bake's first kind.
const hb_frame *baked_frame(int frame);

// Writes a PNG in the scratch folder, making its folders, from rows with a space between them: '#'
// is white, 'm' is magenta and '.' is transparent.
void write_png(const char *name, const char *rows);

// Writes a scratch file in which single quotes stand for double ones.
void write_json(const char *name, const char *text);

// Every allocation fails in turn, and the bake must say so.
void check_without_memory(const char *words);

// Every cut of a scratch file must be refused by byte, or get a warning if it loses no more than
// `spare` bytes. Changed bytes must do no harm.
void check_damaged_copies(const char *name, size_t spare);

#endif
