// What the commands do when they are given a tile map in place of sprites.
#ifndef CLI_MAPS_H
#define CLI_MAPS_H

#include "command.h"

// Whether any of the files is a map.
bool cli_has_map_input(const cli_call *call);

// Each takes one map, and no other file.
hb_status cli_bake_map(cli_call *call, hb_error *error);
hb_status cli_show_map(cli_call *call, hb_error *error);
hb_status cli_info_map(cli_call *call, hb_error *error);

#endif
