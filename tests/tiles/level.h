// Small maps drawn as text, with cells of 16 px.
#ifndef TEST_TILES_LEVEL_H
#define TEST_TILES_LEVEL_H

#include <hitbox/tiles.h>

enum { LEVEL_SOLID = 1 << 0, LEVEL_ONE_WAY = 1 << 1 }; // The roles' bits.

// Every letter but '.', which is empty:
//   #    a block              =    a one-way platform, 4 px thick
//   / \  slopes of 1 in 1     a b  the halves of a slope of 1 in 2, and B A of one going down
//   s S  slopes of 2 in 1     < >  sloping ceilings
//   m M  slopes of pixels     o    a ball
//   _    a step of 4 px       ~    a one-way slope
extern const char level_letters[];

hb_cell level_cell(char letter);

// From rows with a space between them. Cell (0, 0) is the first letter, and lies at `offset`.
hb_map *level_at(const char *rows, int offset_x, int offset_y, const hb_map_options *options,
                 hb_status *status);
hb_map *level_from_text(const char *rows);

#endif
