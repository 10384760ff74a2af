#include "command.h"
#include "server.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define OPENER "open"
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#else
#define OPENER "xdg-open"
#endif

enum { FIRST_USUAL_PORT = 20000, USUAL_PORTS = 10000 };

extern char **environ;

static uint64_t stamp_on_disk(void *context, const char *path)
{
    (void)context;
    struct stat info;
    if (stat(path, &info) != 0)
        return 0;
    const int64_t facts[] = {(int64_t)info.st_ino, info.st_size,        info.st_mtim.tv_sec,
                             info.st_mtim.tv_nsec, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    uint64_t stamp = 1;
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        stamp = (stamp ^ (uint64_t)facts[i]) * 0x100000001b3U;
    return stamp;
}

// The browser is not ours: it keeps running after an interrupt, and prints nothing here.
static bool open_browser(char *url)
{
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    pid_t child;
    char name[] = OPENER;
    const int result =
        posix_spawnp(&child, name, &actions, &attributes, (char *[]){name, url, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return result == 0;
}

static hb_status serve(cli_call *call, editor_session *editor, int port, hb_error *error)
{
    // Blocked before the server's thread starts, so that no signal cuts a save short.
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGHUP);
    sigprocmask(SIG_BLOCK, &endings, NULL);

    // A browser keeps unsaved work by port, so a project has the same one each time that it can.
    cli_server server;
    const int usual = FIRST_USUAL_PORT + (int)(editor_identity(editor) % USUAL_PORTS);
    hb_status status = cli_start_server(&server, editor, port < 0 ? usual : port, error);
    if (status && port < 0)
        status = cli_start_server(&server, editor, 0, error);
    if (status)
        return status;
    printf("%s\n", server.url);
    fflush(stdout);
    const bool opened = !cli_value(call, "no-open") && open_browser(server.url);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%s Ctrl+C stops the editor.\n",
                opened ? "Opening a browser." : "Open that address in a browser.");
    int ending;
    sigwait(&endings, &ending);
    cli_stop_server(&server);
    return HB_OK;
}

static hb_status run_edit(cli_call *call, hb_error *error)
{
    const bool only_pins = cli_value(call, "pin") != NULL;
    int port = -1;
    hb_status status = cli_int(call, "port", 0, UINT16_MAX, &port, error);
    if (status)
        return status;
    editor_options options = {.art = call->art, .stamp = stamp_on_disk};
    options.art.output = cli_value(call, "output");
    editor_session *editor;
    if (!(status = editor_open(call->files, call->file_count, &options, &editor, error)))
        status = only_pins ? editor_pin(editor, error) : serve(call, editor, port, error);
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
