// A recipe names art, and says how to bake it. Its reader yields no kinds, only one of these, and
// the baker then goes through the art one file at a time.
#ifndef ART_DOCUMENT_RECIPE_H
#define ART_DOCUMENT_RECIPE_H

#include "document/options.h"
#include "document/sprite.h"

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

typedef struct art_recipe_art {
    const char *path; // From the working folder.
    art_options options;
} art_recipe_art;

// What a recipe says about one kind, or about all that match a pattern.
typedef struct art_tuning {
    const char *name;
    bool used;
    const char *origin; // As for --origin, or NULL.
    float ms;           // Negative: as in the art.
    art_kind extra;     // Holds the clips to add.
    art_rule *rules;
    int rule_count;
} art_tuning;

typedef struct art_recipe {
    art_recipe_art *art;
    art_tuning *named;    // In order of name.
    art_tuning *patterns; // In the recipe's order.
    int art_count, named_count, pattern_count;
} art_recipe;

#endif
