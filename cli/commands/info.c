#include "command.h"

#include <limits.h>

static hb_status run_info(cli_call *call, hb_error *error)
{
    hb_describe_options options = {.json = cli_value(call, "json"),
                                   .role = cli_value(call, "role")};
    hb_status status = cli_int(call, "ticks", 1, 60000, &options.ticks_per_second, error);
    if (!status)
        status = cli_open(call, HB_KEEP_NOTHING, error);
    return status ? status : hb_asset_describe(call->assets[0], &options, error);
}

const cli_command cli_info_command = {
    .name = "info",
    .usage = "FILE... [OPTIONS]",
    .summary = "Summarise the kinds in art or a table",
    .least_files = 1,
    .most_files = INT_MAX,
    .settings = CLI_READING,
    .options = {{"json", 0, NULL, "Print the summary as JSON"},
                {"role", 0, "ROLE",
                 "Give each clip's start-up, active and recovery ticks for this role"},
                {"ticks", 0, "N", "Ticks to a second (default 60)"}},
    .run = run_info,
};
