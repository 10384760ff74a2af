// Scenes in the scratch folder. Tests write JSON with single quotes, to keep it readable.
#ifndef TEST_SCENE_SCENES_H
#define TEST_SCENE_SCENES_H

#include "support/command.h"

// Turns each ' into ", in place.
const char *requoted(char *text);

// Writes scene.json, and runs it. `setting` has the table and any map.
command_result run_setting(const char *setting, const char *rules, const char *steps);

// Checks for these lines, and no warning.
void check_output(command_result result, const char *expected);

// Checks the lines of the last scene, each cut down to its step, event and two sides, such as
// "0 begin s p, 2 end s p".
void check_summary(command_result result, const char *expected);

#endif
