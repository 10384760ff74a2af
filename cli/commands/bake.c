#include "command.h"

#include <limits.h>

static hb_status run_bake(cli_call *call, hb_error *error)
{
    const char *output = cli_value(call, "output");
    call->art.output = output ? output : "";
    const hb_status status = cli_open(call, HB_KEEP_NOTHING, error);
    return status ? status
                  : hb_asset_write(call->assets[0], output, cli_value(call, "depfile"), error);
}

const cli_command cli_bake_command = {
    .name = "bake",
    .usage = "ART... [-o FILE] [OPTIONS]",
    .summary = "Turn art files, folders, tables and recipes into one table",
    .details = "A kind is named after its file. ship.hurt.png beside ship.png gives ship a hurt "
               "part.\n",
    .least_files = 1,
    .most_files = INT_MAX,
    .settings = CLI_READING | CLI_WRITING,
    .options = {{"output", 'o', "FILE", "Write here instead of to standard output"},
                {"depfile", 0, "FILE", "List what was read here, for Make or Ninja"}},
    .run = run_bake,
};
