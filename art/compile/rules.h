// The last step in baking a kind: pixels give way to the shapes that were chosen for them.
#ifndef ART_COMPILE_RULES_H
#define ART_COMPILE_RULES_H

#include "document/recipe.h"

#include <hitbox/table.h>

// Replaces the frames of a valid kind. Roles that no rule covers keep their shapes, and their masks
// follow the options. Warnings name `path`.
hb_status art_apply_rules(art_arena *arena, hb_kind *kind, const art_rule *rules, int rule_count,
                          const art_options *options, const char *path, hb_error *error);

#endif
