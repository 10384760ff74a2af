#include "command.h"

#include <limits.h>

static hb_status run_scene(cli_call *call, hb_error *error)
{
    hb_run_options options = {.details = cli_value(call, "details"),
                              .picture = cli_value(call, "png"),
                              .one_step = cli_value(call, "step")};
    hb_status status = cli_int(call, "step", 0, INT_MAX, &options.step, error);
    if (!status)
        status = cli_int(call, "scale", 1, HB_MAX_PICTURE_SCALE, &options.scale, error);
    if (!status && (options.one_step || options.scale) && !options.picture)
        return cli_misuse(error, "--step and --scale go with --png");
    return status ? status : hb_scene_run(call->files[0], &call->art, &options, error);
}

const cli_command cli_run_command = {
    .name = "run",
    .usage = "SCENE [OPTIONS]",
    .summary = "Replay a scene, and print one line of JSON for each event",
    .least_files = 1,
    .most_files = 1,
    .settings = CLI_READING,
    .options = {{"details", 0, NULL, "Add each event's rule, parts and normal"},
                {"png", 0, "FILE", "Also draw one step"},
                {"step", 0, "N", "The step to draw, counting from 0 (default: the last)"},
                {"scale", 0, "N", "Magnify N times (default: to suit)"}},
    .run = run_scene,
};
