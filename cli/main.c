// hitbox: finds the command, runs it, and turns the outcome into an exit status.
#include "command.h"
#include "terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

static const cli_command *const commands[] = {
#define COMMAND(name) &cli_##name##_command,
#include "commands.def"
#undef COMMAND
    NULL};

static void print_overview(void)
{
    printf("usage: hitbox COMMAND [ARGUMENTS]\n\nTurns art into hitboxes.\n\nCommands:\n");
    for (int i = 0; commands[i]; i++)
        printf("  %-7s %s\n", commands[i]->name, commands[i]->summary);
    printf("\n`hitbox COMMAND --help` lists a command's options, and `hitbox --version` "
           "gives the version.\n");
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static hb_status dispatch(cli_call *call, hb_setting *settings, int count, const char **arguments,
                          hb_error *error)
{
    if (count == 0)
        return cli_misuse(error, "usage: hitbox COMMAND [ARGUMENTS]");
    if (strcmp(arguments[0], "--version") == 0) {
        printf("hitbox %s\n", hb_version());
        return HB_OK;
    }
    bool wants_help = is_help(arguments[0]) || strcmp(arguments[0], "help") == 0;
    if (wants_help && count == 1) {
        print_overview();
        return HB_OK;
    }
    const char *name = arguments[wants_help];
    for (int i = 0; commands[i]; i++)
        if (strcmp(commands[i]->name, name) == 0)
            call->command = commands[i];
    if (!call->command)
        return cli_misuse(error, "unknown command %s", name);

    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++)
        wants_help |= is_help(arguments[i]);
    if (wants_help) {
        cli_print_help(call->command);
        return HB_OK;
    }
    const hb_status status = cli_parse(call, count - 1, arguments + 1, settings, error);
    return status ? status : call->command->run(call, error);
}

int main(int argc, char **argv)
{
    // Passing a limit on file size is then a failed write like any other.
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Each picture can then reuse the last one's memory, which would otherwise go back to the
    // system.
    mallopt(M_TOP_PAD, 4 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
#endif

    cli_terminal terminal;
    cli_call call = {.art = cli_terminal_options(&terminal)};
    hb_error error = {HB_ERR_MEMORY, "out of memory"};
    hb_setting *settings = calloc((size_t)argc, sizeof *settings);
    hb_status status = settings
                           ? dispatch(&call, settings, argc - 1, (const char **)argv + 1, &error)
                           : HB_ERR_MEMORY;
    hb_asset_close(call.assets[0]);
    hb_asset_close(call.assets[1]);
    free(settings);
    if (!status && (fflush(stdout) != 0 || ferror(stdout))) {
        snprintf(error.message, sizeof error.message, "standard output: cannot write: %s",
                 strerror(errno));
        status = HB_ERR_IO;
    }
    if (!status)
        return 0;
    if (status != HB_ERR_USAGE) {
        fprintf(stderr, "hitbox: %s\n", error.message);
        return EXIT_BAD_INPUT;
    }
    fprintf(stderr, "hitbox: %s (see `hitbox %s%s--help`)\n", error.message,
            call.command ? call.command->name : "", call.command ? " " : "");
    return EXIT_BAD_USAGE;
}
