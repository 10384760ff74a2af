// The files that a level refers to. Its pictures are read when they are first asked for.
#ifndef ART_IMPORT_LEVEL_FILES_H
#define ART_IMPORT_LEVEL_FILES_H

#include "document/level.h"
#include "support/buffer.h"

// Notes a picture that the file at `holder` names. It may never be opened, and is still not ours
// to replace.
hb_status art_name_level_picture(art_level *level, const char *holder, const char *relative,
                                 art_level_picture **out, hb_error *error);

// Fills `picture->image`, with its own transparent colour, --alpha and --key applied. Refuses NULL.
hb_status art_load_level_picture(art_level *level, art_level_picture *picture, hb_error *error);

// A view of a tile's pixels, less any that lie outside its picture. All zero if they all do.
hb_status art_tile_image(art_level *level, const art_tile *tile, art_image *out, hb_error *error);

// The path of a file that another names, with any backslashes turned. NULL without memory.
const char *art_level_path(art_level *level, const char *holder, const char *relative);

// Reads such a file, even if its name differs in letter case. The caller frees `out`.
hb_status art_load_level_file(art_level *level, const char *path, art_buffer *out, hb_error *error);

#endif
