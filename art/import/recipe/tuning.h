// Reading what a recipe says of one kind. Errors name the kind.
#ifndef ART_IMPORT_RECIPE_TUNING_H
#define ART_IMPORT_RECIPE_TUNING_H

#include "document/recipe.h"

#include <jansson.h>

// One of a recipe's "kinds", with all that it takes through "like". The caller gives `*out` to
// json_decref.
hb_status art_resolve_entry(const json_t *kinds, const char *key, json_t **out, hb_error *error);

// Reads such an entry. Each list in the tuning is in the entry's order.
hb_status art_read_tuning(const char *name, const json_t *entry, art_arena *arena, art_tuning *out,
                          hb_error *error);

hb_status art_read_pins(const char *kind, const json_t *object, art_arena *arena, art_pins *out,
                        hb_error *error);

typedef char art_fingerprint_text[16];
void art_format_fingerprint(art_fingerprint print, art_fingerprint_text out);

#endif
