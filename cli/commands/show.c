#include "command.h"

#include <limits.h>
#include <stdlib.h>

static hb_status run_show(cli_call *call, hb_error *error)
{
    const char *output = cli_value(call, "output"), *time = cli_value(call, "time");
    if (!output)
        return cli_misuse(error, "-o PNG is required");
    char *end = NULL;
    hb_show_options options = {.clip = cli_value(call, "clip"),
                               .role = cli_value(call, "role"),
                               .one_frame = cli_value(call, "frame"),
                               .timed = time,
                               .seconds = time ? strtod(time, &end) : 0};
    if (time && (end == time || *end || !(options.seconds >= 0)))
        return cli_misuse(error, "--time %s: expected seconds, from 0 on", time);
    call->art.show_only = true;
    call->art.kind = cli_value(call, "kind");
    hb_status status = cli_int(call, "scale", 1, HB_MAX_PICTURE_SCALE, &options.scale, error);
    if (!status)
        status = cli_int(call, "frame", 0, HB_MAX_TABLE_ITEMS, &options.frame, error);
    if (!status)
        status = cli_open(call, HB_KEEP_PIXELS, error);
    return status ? status : hb_asset_show(call->assets[0], output, &options, error);
}

const cli_command cli_show_command = {
    .name = "show",
    .usage = "ART... -o PNG [OPTIONS]",
    .summary = "Draw art, or a table, with its hitboxes over it",
    .least_files = 1,
    .most_files = INT_MAX,
    .settings = CLI_READING,
    .options = {{"output", 'o', "PNG", "The picture to write"},
                {"kind", 0, "NAME", "Only this kind"},
                {"frame", 0, "N", "Only this frame, counting from 0, within any --clip"},
                {"clip", 0, "NAME",
                 "Only this clip; for a model, this animation (default: at rest)"},
                {"role", 0, "ROLE", "Only the parts with this role"},
                {"time", 0, "SECONDS", "For a model: this far into the animation"},
                {"scale", 0, "N", "Magnify N times (default: to suit)"}},
    .run = run_show,
};
