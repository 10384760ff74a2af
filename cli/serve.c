#include "serve.h"

#include "server.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define OPENER "open"
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#else
#define OPENER "xdg-open"
#endif

extern char **environ;

uint64_t cli_stamp(void *context, const char *path)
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

hb_status cli_serve(editor_session *editor, int port, bool opens_browser, hb_error *error)
{
    // Blocked before the server's thread starts, so that no signal cuts a save short.
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGHUP);
    sigprocmask(SIG_BLOCK, &endings, NULL);

    cli_server server;
    hb_status status =
        cli_start_server(&server, editor, port < 0 ? cli_usual_port(editor) : port, error);
    if (status && port < 0)
        status = cli_start_server(&server, editor, 0, error);
    if (status)
        return status;
    printf("%s\n", server.url);
    fflush(stdout);
    const bool opened = opens_browser && open_browser(server.url);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%s Ctrl+C stops the editor.\n",
                opened ? "Opening a browser." : "Open that address in a browser.");
    int ending;
    sigwait(&endings, &ending);
    cli_stop_server(&server);
    return HB_OK;
}
