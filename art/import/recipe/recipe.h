// From a recipe's JSON to its document. export/recipe.h writes it back.
#ifndef ART_IMPORT_RECIPE_RECIPE_H
#define ART_IMPORT_RECIPE_RECIPE_H

#include "import/recipe/option.h"
#include "import/recipe/tuning.h"

// Reads the recipe at `path` into a zeroed document. Its options go on top of `options`.
hb_status art_read_recipe(const json_t *root, const char *path, const art_options *options,
                          art_arena *arena, art_recipe *out, hb_error *error);

// The same, but for its kinds and pins.
hb_status art_read_recipe_art(const json_t *root, const char *path, const art_options *options,
                              art_arena *arena, art_recipe *out, hb_error *error);

// The path in an item of "art", as it is written, or NULL.
const char *art_listed_path(const json_t *item);

// Whether a path ends in .recipe.json.
bool art_has_recipe_name(const char *path);

#endif
