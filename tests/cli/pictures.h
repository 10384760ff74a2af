#ifndef TEST_CLI_PICTURES_H
#define TEST_CLI_PICTURES_H

#include "support/command.h"

// Writes a PNG in the scratch folder from rows with a space between them: '#' is white, '.' is
// transparent black, 'k' is black and 'm' is magenta.
void scratch_png(const char *name, const char *rows);

// How many pixels of a PNG in the scratch folder are 0xRRGGBB.
int count_colour(const char *name, uint32_t colour);

// What a command prints, without its white space.
#define run_packed(line) run_ok(line " >$T/.out && tr -d ' \\n' <$T/.out")

#endif
