// What a command is. To add one: a file in commands/ that defines a cli_command, and a line in
// commands.def. Parsing, --help, errors and exit codes are done for it.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <hitbox/art.h>

#include <stdio.h>

enum { CLI_MAX_OPTIONS = 24 };

// Which of the library's settings a command takes too.
enum { CLI_READING = 1 << HB_TOPIC_READING, CLI_WRITING = 1 << HB_TOPIC_WRITING };

typedef struct cli_option {
    const char *name;  // Without the dashes.
    char letter;       // Its short form, or zero.
    const char *value; // What it takes, such as "FILE". NULL for a switch.
    const char *help;
} cli_option;

typedef struct cli_call {
    const struct cli_command *command;
    const char **files; // The arguments that are not options.
    int file_count;
    const char *values[CLI_MAX_OPTIONS];
    hb_asset_options art; // With the settings that were given, and functions that use the terminal.
    hb_asset *assets[2];  // Closed when the command ends.
} cli_call;

typedef struct cli_command {
    const char *name;
    const char *usage; // What follows the name.
    const char *summary;
    const char *details; // Optional lines for --help.
    int least_files, most_files;
    unsigned settings;
    cli_option options[CLI_MAX_OPTIONS];
    hb_status (*run)(cli_call *call, hb_error *error);
} cli_command;

#define COMMAND(name) extern const cli_command cli_##name##_command;
#include "commands.def"
#undef COMMAND

// The value of one of the command's own options: NULL if it was not given, and "" for a switch.
const char *cli_value(const cli_call *call, const char *name);

// Reads such an option as an integer. Leaves `*out` as it is if it was not given.
hb_status cli_int(cli_call *call, const char *name, int low, int high, int *out, hb_error *error);

// Opens all of the call's files, as `assets[0]`.
hb_status cli_open(cli_call *call, hb_keep keep, hb_error *error);

// Fails with HB_ERR_USAGE, which is exit status 2.
hb_status cli_misuse(hb_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Fills in a call from the arguments after the command's name. `files` reuses their array, and
// `settings` has room for one an argument.
hb_status cli_parse(cli_call *call, int count, const char **arguments, hb_setting *settings,
                    hb_error *error);

void cli_print_help(const cli_command *command);

#endif
