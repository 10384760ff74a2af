// The command's options, as a recipe's JSON gives them.
#ifndef ART_IMPORT_RECIPE_OPTION_H
#define ART_IMPORT_RECIPE_OPTION_H

#include "document/options.h"

#include <jansson.h>

// Sets the option named `key`, as the command line would.
hb_status art_set_json_option(art_arena *arena, art_options *options, const char *key,
                              const json_t *value, hb_error *error);

bool art_is_recipe_option(const char *name);

#endif
