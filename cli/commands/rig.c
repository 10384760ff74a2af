#include "command.h"

static hb_status run_rig(cli_call *call, hb_error *error)
{
    call->art.type = HB_ASSET_RIG;
    call->art.output = cli_value(call, "output");
    hb_status status = cli_int(call, "parts", 1, HB_MAX_RIG_PARTS, &call->art.rig_parts, error);
    if (!status)
        status = cli_open(call, HB_KEEP_NOTHING, error);
    return status ? status : hb_asset_write(call->assets[0], call->art.output, NULL, error);
}

const cli_command cli_rig_command = {
    .name = "rig",
    .usage = "MODEL [-o FILE] [OPTIONS]",
    .summary = "Fit capsules to the bones of a skinned 3D model",
    .details =
        "Reads glTF, GLB, FBX and Collada. Writes JSON, or the compiled form if FILE ends in "
        ".hbr.\nshow, audit and info take MODEL RIG, and bake compiles a rig.\n",
    .least_files = 1,
    .most_files = 1,
    .options = {{"output", 'o', "FILE", "Write here instead of to standard output"},
                {"parts", 0, "N", "Use at most N parts, up to 64 (default: 32)"}},
    .run = run_rig,
};
