// The last step in baking a kind: pixels give way to the shapes that were chosen for them.
#ifndef ART_COMPILE_RULES_H
#define ART_COMPILE_RULES_H

#include "document/options.h"
#include "support/arena.h"

#include <hitbox/table.h>

// What a role is on some frames. For each frame and role only the narrowest rules count: those that
// list frames, or else those that name a clip, or else those for the whole kind.
typedef struct art_rule {
    const char *role;
    const char *clip;  // Or NULL.
    const int *frames; // Or NULL. With a clip, these count within it.
    int frame_count;

    const hb_part *parts; // Set by hand. With none, `choice` applies.
    int part_count;
    art_fit_choice choice;
    const char *pixels; // The role whose masks are fitted. NULL: this one's, or else the body.
} art_rule;

// Replaces the frames of a valid kind. Roles that no rule covers keep their shapes, and their masks
// follow the options. Warnings name `path`.
hb_status art_apply_rules(art_arena *arena, hb_kind *kind, const art_rule *rules, int rule_count,
                          const art_options *options, const char *path, hb_error *error);

#endif
