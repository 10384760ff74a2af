// Map files: Tiled's, as XML or JSON, and our own compiled ones. Errors name the path.
#ifndef ART_IMPORT_TILED_MAP_H
#define ART_IMPORT_TILED_MAP_H

#include "document/options.h"
#include "document/sprite.h"

#include <hitbox/tiles.h>

#define ART_SOLID_ROLE "solid"

// Whether a file is named as a map is, or has a map's content.
bool art_is_map(const char *path);

// Reads any map file, whatever its name. `options` may be NULL. The caller gives `*out`, which is
// NULL on failure, to hb_map_destroy.
hb_status art_load_map(const char *path, const art_options *options, hb_map **out, hb_error *error);

// Reads a map, and draws its art with its shapes over it. A scale of zero suits the map's size.
// The caller gives `*out` to art_canvas_free.
hb_status art_draw_map(const char *path, const art_options *options, int scale, art_image *out,
                       hb_error *error);

#endif
