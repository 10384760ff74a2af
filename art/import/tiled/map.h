// Map files: Tiled's, as XML or JSON, and our own compiled ones. Errors name the path.
#ifndef ART_IMPORT_TILED_MAP_H
#define ART_IMPORT_TILED_MAP_H

#include "document/options.h"
#include "document/sprite.h"

#include <hitbox/tiles.h>

#define ART_SOLID_ROLE "solid"

// Reads any map file, whatever its name. `options` may be NULL. The caller gives `*out`, which is
// NULL on failure, to hb_map_destroy.
hb_status art_load_map(const char *path, const art_options *options, hb_map **out, hb_error *error);

#endif
