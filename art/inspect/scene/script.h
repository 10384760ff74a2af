// A scene's text. Its steps are parsed one at a time, since a tree of them all would take twenty
// times the memory.
#ifndef ART_INSPECT_SCENE_SCRIPT_H
#define ART_INSPECT_SCENE_SCRIPT_H

#include "support/json.h"

typedef struct art_script {
    art_buffer text;
    json_t *setting;    // All but the steps.
    size_t first, next; // Where the bracket or comma before a step is in the text.
    size_t step_count;
    art_buffer scratch;
} art_script;

// Parses the setting from `text`, which the caller has filled, and counts the steps.
hb_status art_script_open(art_script *script, hb_error *error);

// Steps are taken in order, or from zero again. The caller gives `*out` to json_decref.
hb_status art_script_step(art_script *script, size_t step, json_t **out, hb_error *error);

void art_script_close(art_script *script);

#endif
