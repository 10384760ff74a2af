// Pushing a shape out of a map, whose parts count as one solid: a seam between two is no way out.
#ifndef HB_TILES_PUSH_H
#define HB_TILES_PUSH_H

#include "geometry/form.h"

#include <hitbox/tiles.h>

enum { HB_MAX_MAP_PUSH = 1024 }; // Pixels.

// The shortest move that leaves a form overlapping no part of these roles, among: straight up,
// left, right and down; out of one part; and out of one part and then another, as in a corner. With
// `horizontal` it is left or right. Ties go to the first in that order. It places the form itself.
// False, with nothing written, if the form overlaps nothing or no such move is within the limit.
bool hb_map_push_out(const hb_map *map, const hb_form *form, hb_ivec at, uint32_t roles,
                     bool horizontal, hb_ivec *push);

#endif
