// Map files in the scratch folder, and questions about them.
#ifndef TEST_TILED_MAPS_H
#define TEST_TILED_MAPS_H

#include "support/command.h"

#include <hitbox/art.h>
#include <hitbox/entity.h>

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
// `settings` is NULL, or such as "solid=ground tile-classes", with ~ for a space in a value. The
// map lasts until the next call.
hb_map *load_map(const char *path, const char *settings);

// The role of the first part at a point, or "".
const char *role_at(const hb_map *map, double x, double y);

typedef struct probe {
    double x, y;
    const char *role;
} probe;

void check_probes(const hb_map *map, const probe *probes, size_t count);

#define CHECK_PROBES(map, ...)                                                                     \
    check_probes(map, (probe[]){__VA_ARGS__}, sizeof((probe[]){__VA_ARGS__}) / sizeof(probe))

#endif
