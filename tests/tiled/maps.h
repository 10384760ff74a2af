// Map files in the scratch folder, and questions about them.
#ifndef TEST_TILED_MAPS_H
#define TEST_TILED_MAPS_H

#include "import/tiled/map.h"
#include "support/command.h"

// Four tiles of 16x16 px from gid 1. The first is a solid block, and the rest have no shapes.
#define BLOCKS                                                                                     \
    "<tileset firstgid='1' name='blocks' tilewidth='16' tileheight='16' tilecount='4'>"            \
    "<image source='blocks.png' width='32' height='32'/>"                                          \
    "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile></tileset>"

// Writes level.tmx, with cells of 16x16 px, around this content. Gives its path.
const char *write_tmx(const char *format, ...) HB_PRINTF(1, 2);

// Writes a file with each ' turned into ". Gives its path.
const char *write_json(const char *name, const char *text);

// Writes a PNG that is transparent but for the boxes.
void write_png(const char *name, int width, int height, const hb_pixel_box *boxes, size_t count);

// Sets an option, as the command line would.
void set_option(art_options *options, const char *name, const char *text);

// The map lasts until the next call. `options` may be NULL.
hb_map *load_map(const char *path, const art_options *options);

// The role of the first part at a point, or "".
const char *role_at(const hb_map *map, double x, double y);

#endif
