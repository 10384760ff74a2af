// From a level to the core's map.
#ifndef ART_COMPILE_LEVEL_LEVEL_H
#define ART_COMPILE_LEVEL_LEVEL_H

#include "document/level.h"

// Reads the pictures of layers that are solid by their pixels, and no others. Errors name the
// layer and the object or tile. The caller gives `*out`, which is NULL on failure, to
// hb_map_destroy.
hb_status art_compile_level(art_level *level, hb_map **out, hb_error *error);

// Reads any map file, whatever its name, and compiles it. A compiled one leaves `level` empty.
// `*out` is NULL on failure, and for a project of several levels if none was chosen. The caller
// destroys it, and frees the level's store, whatever happens. Errors name the path.
hb_status art_open_level(const char *path, const art_options *options, art_level *level,
                         hb_map **out, hb_error *error);

// The same for the map alone, which must be one level. `options` may be NULL.
hb_status art_load_map(const char *path, const art_options *options, hb_map **out, hb_error *error);

#endif
