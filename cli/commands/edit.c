#include "command.h"
#include "serve.h"

#include <limits.h>

static hb_status run_edit(cli_call *call, hb_error *error)
{
    const bool only_pins = cli_value(call, "pin") != NULL;
    int port = -1;
    hb_status status = cli_int(call, "port", 0, UINT16_MAX, &port, error);
    if (status)
        return status;
    editor_options options = {.art = call->art, .stamp = cli_stamp};
    options.art.output = cli_value(call, "output");
    editor_session *editor;
    if (!(status = editor_open(call->files, call->file_count, &options, &editor, error)))
        status = only_pins ? editor_pin(editor, error)
                           : cli_serve(editor, port, !cli_value(call, "no-open"), error);
    editor_close(editor);
    return status;
}

const cli_command cli_edit_command = {
    .name = "edit",
    .usage = "ART... [-o FILE] [--port N] [--no-open] [OPTIONS]",
    .summary = "Draw, fit and judge hitboxes in the browser",
    .details = "It edits a recipe: the one that is named, or that lies with the art, or else a new "
               "one.\nThe first line of output is the address. It runs until it is interrupted.\n",
    .least_files = 1,
    .most_files = INT_MAX,
    .settings = CLI_READING,
    .options = {{"output", 'o', "FILE", "Bake to this file at each save"},
                {"port", 0, "N", "Listen on this port of 127.0.0.1; 0 is any that is free"},
                {"no-open", 0, NULL, "Do not open a browser"},
                {"pin", 0, NULL, "Only record which picture each shape is on, and exit"}},
    .run = run_edit,
};
