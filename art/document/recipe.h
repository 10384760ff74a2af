// A recipe names art, and says how to bake it. Its reader yields no kinds, only one of these, and
// the baker then goes through the art one file at a time.
#ifndef ART_DOCUMENT_RECIPE_H
#define ART_DOCUMENT_RECIPE_H

#include "compile/bake.h"
#include "compile/rules.h"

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

// Reads a recipe's "kinds".
hb_status art_read_tunings(const json_t *kinds, art_sprite *sprite, art_recipe *recipe,
                           hb_error *error);

// The tuning of that name, or else the first pattern that matches, or NULL. Marks it as used.
const art_tuning *art_find_tuning(art_recipe *recipe, const char *kind);

// A JSON value as the command line would give it to an option. NULL for a switch that is on.
hb_status art_option_text(art_arena *arena, const art_option *option, const json_t *value,
                          const char **out, hb_error *error);

// Sets the option named `key`, as the command line would.
hb_status art_set_json_option(art_arena *arena, art_options *options, const char *key,
                              const json_t *value, hb_error *error);

// Bakes all of a recipe's art. Errors and warnings name `path`.
hb_status art_bake_recipe(art_baker *baker, art_recipe *recipe, const char *path,
                          const art_log *log, hb_error *error);

#endif
