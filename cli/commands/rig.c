#include "rigs.h"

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
    .run = cli_bake_rig,
};
