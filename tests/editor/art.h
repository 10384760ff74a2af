// Art and recipes for the tests of recipes and of the editor.
#ifndef TEST_EDITOR_ART_H
#define TEST_EDITOR_ART_H

#include "support/command.h"

// JSON that was given with single quotes. It lasts until the next call.
const char *quoted(const char *format, ...) HB_PRINTF(1, 2);

// Writes a sheet of 16x16 frames to the scratch folder, one for each letter. Frame 'a' is a boxer
// whose arm reaches 1 px, 'b' 2 px, and so on. A capital has another colour, and a space is blank.
void write_sheet(const char *name, const char *frames);

// Writes r.json, which cuts hero.png and has these "kinds".
void write_recipe(const char *kinds);

// Bakes r.json, and gives a role's parts as JSON without spaces or quotes, with a bar before each
// frame of each kind: "|box:[0,0,1,1]||".
const char *baked_role(const char *role);

// The flags that r.json gets, as "frame:flag " for each.
const char *audited_flags(void);

#endif
