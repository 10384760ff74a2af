// Reading all the art that some paths stand for, one file at a time.
#ifndef ART_IMPORT_FOLDER_H
#define ART_IMPORT_FOLDER_H

#include "document/recipe.h"
#include "import/reader.h"

// Expands folders into a zeroed list, and lets each reader claim what belongs to another input.
// Those that are not `claimed` are then for art_read_input. The caller frees the list's arena.
hb_status art_list_inputs(art_inputs *inputs, const char *const *paths, int count,
                          const art_options *options, hb_error *error);

// Whether an input is read after the others, and its kinds give way to theirs.
bool art_comes_last(const art_input *input);

// The content is freed after the call, less whatever it took with art_arena_adopt.
typedef hb_status art_file_visitor(void *user, const art_input *input, art_content *content,
                                   hb_error *error);

// Lists, reads and visits. It is an error if the paths hold no art at all.
hb_status art_read_paths(const char *const *paths, int count, const art_options *options,
                         art_file_visitor *visit, void *user, hb_error *error);

// The same for the items of a recipe's art, whose files may have options of their own.
hb_status art_read_listed(const art_recipe_art *listed, int count, art_file_visitor *visit,
                          void *user, hb_error *error);

#endif
