// What the commands do when they are given a 3D model or a rig in place of 2D art.
#ifndef CLI_RIGS_H
#define CLI_RIGS_H

#include "command.h"

// Whether any of the files is a model or a rig.
bool cli_has_rig_input(const cli_call *call);

// Each takes a model, a rig, or one of each. A model alone gets a rig fitted to it.
hb_status cli_bake_rig(cli_call *call, hb_error *error);
hb_status cli_show_rig(cli_call *call, hb_error *error);
hb_status cli_audit_rig(cli_call *call, hb_error *error);
hb_status cli_info_rig(cli_call *call, hb_error *error);

#endif
