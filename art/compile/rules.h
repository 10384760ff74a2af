// The last step in baking a kind: its parts give way to those that were chosen for each role.
#ifndef ART_COMPILE_RULES_H
#define ART_COMPILE_RULES_H

#include "compile/stand_in.h"
#include "compile/tuned.h"

// How a kind's parts came about, for an editor.
typedef struct art_trace {
    const art_fit_cache *known; // Set by the caller: the `fits` of the last bake, or NULL.
    art_fit_cache fits;
    art_finder finder;
    art_members *covers; // For each rule, the frames on which it counts, in no order.
    int **rules;         // For each frame, the rule that gave each part, or -1. NULL: all are -1.
} art_trace;

// What is being tuned. The result is in `keep`; the finder's arena holds all else.
typedef struct art_tune_job {
    art_tuned *result;
    const art_tuning *tuning;
    const art_options *options;
    const char *path; // For warnings.
    art_arena *keep;
    art_finder *finder;
    art_trace *trace; // Or NULL.
} art_tune_job;

// Replaces the parts and their labels in `frames` and `labels`, which are the result's own. Roles
// that no rule covers keep their shapes, and their masks follow the options.
hb_status art_apply_rules(const art_tune_job *tune, hb_frame *frames, hb_frame_labels *labels,
                          hb_error *error);

// Copies the note's text.
hb_status art_add_note(const art_tune_job *job, art_note note, hb_error *error);

#endif
