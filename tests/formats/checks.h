// What the tests of every version's files share.
#ifndef TEST_FORMATS_CHECKS_H
#define TEST_FORMATS_CHECKS_H

#include "support/test.h"

// From JSON, a recipe or .hbx. The caller destroys it.
hb_table *open_table(const char *path);

void check_part(const hb_frame *frame, int index, const char *role, hb_shape shape);

// `loop` is -1 for a clip that plays once.
void check_clip(const hb_clip *clip, const char *name, const int *frames, int count, int loop);

// Steps two worlds that are in one state. Returns a bit for each type of event that they gave.
unsigned check_same_step(hb_world *played, hb_world *restored);

#endif
