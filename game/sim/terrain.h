// The canyon: a tile map whose tiles are the frames of the kind "rock".
#ifndef GAME_SIM_TERRAIN_H
#define GAME_SIM_TERRAIN_H

#include "sim/tables.h"

enum { TILE_SIZE = 16, TERRAIN_ROWS = 17 };

hb_status terrain_create(const tables *all, hb_map **out, hb_error *error);

#endif
