// Writing a recipe back over its own text.
#ifndef ART_EXPORT_RECIPE_H
#define ART_EXPORT_RECIPE_H

#include "support/buffer.h"

#include <jansson.h>

// Writes `recipe` as the smallest change to `old_text`: whatever is the same keeps its bytes, its
// order and its line ends. With no old text, or one that is not JSON, all is laid out afresh.
// Every number in `recipe` is a real, as art_json_parse gives them.
hb_status art_write_recipe(const json_t *recipe, const art_buffer *old_text, art_buffer *out,
                           hb_error *error);

#endif
