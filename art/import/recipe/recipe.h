// What the parts of the recipe reader share.
#ifndef ART_IMPORT_RECIPE_RECIPE_H
#define ART_IMPORT_RECIPE_RECIPE_H

#include "document/recipe.h"
#include "import/reader.h"

// Reads a recipe's "kinds".
hb_status art_read_tunings(const json_t *kinds, art_sprite *sprite, art_recipe *recipe,
                           hb_error *error);

// A JSON value as the command line would give it to an option. NULL for a switch that is on.
hb_status art_json_option_text(art_arena *arena, const art_option *option, const json_t *value,
                               const char **out, hb_error *error);

// Sets the option named `key`, as the command line would.
hb_status art_set_json_option(art_arena *arena, art_options *options, const char *key,
                              const json_t *value, hb_error *error);

#endif
