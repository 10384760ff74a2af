// Maps, described and drawn. The level is empty for one that was already compiled.
#ifndef ART_INSPECT_MAP_MAP_H
#define ART_INSPECT_MAP_MAP_H

#include "document/level.h"
#include "support/buffer.h"

// As text, or as one line of JSON. With `map` NULL it only lists the file's levels.
void art_describe_map(const art_level *level, const hb_map *map, bool json, art_buffer *out);

// Draws the level's art with the map's shapes over it. Errors name the path. The
// caller gives `*out` to art_canvas_free.
hb_status art_draw_map(art_level *level, const hb_map *map, const hb_show_options *options,
                       art_image *out, hb_error *error);

#endif
