// What a command is. To add one: a file in commands/ that defines a cli_command, and a line in
// commands.def. Parsing, --help, errors and exit codes are done for it.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/error.h"
#include "document/options.h"
#include "support/buffer.h"

enum { CLI_MAX_OPTIONS = 24 };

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
    art_options art;            // With a log that prints to standard error.
    const char *picture_option; // The last of those given that is about pixels, or NULL.
    art_buffer out;             // Goes to standard output afterwards, even if the command fails.
    bool misused;               // The failure is one of usage.
} cli_call;

typedef struct cli_command {
    const char *name;
    const char *usage; // What follows the name.
    const char *summary;
    const char *details; // Optional lines for --help.
    int least_files, most_files;
    unsigned art_groups; // Which art_option_groups it takes too.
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

// Fails with exit status 2.
#define cli_misuse(call, error, ...)                                                               \
    ((call)->misused = true, hb_fail(error, HB_ERR_ARGUMENT, __VA_ARGS__))

// Fills in a call from the arguments after the command's name. `files` reuses their array.
hb_status cli_parse(cli_call *call, int count, const char **arguments, hb_error *error);

void cli_print_help(const cli_command *command, art_buffer *out);

#endif
