#include "terminal.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void clear_progress(cli_terminal *terminal)
{
    if (terminal->showing)
        fputs("\r\033[K", stderr);
    terminal->showing = false;
}

static void print_warning(void *context, const char *line)
{
    clear_progress(context);
    fprintf(stderr, "hitbox: warning: %s\n", line);
}

static void print_progress(void *context, int done, int total)
{
    cli_terminal *terminal = context;
    if (done == total) {
        clear_progress(terminal);
    } else if (terminal->interactive && seconds_now() >= terminal->next_progress) {
        fprintf(stderr, "\r\033[Kbaking file %d of %d", done + 1, total);
        terminal->showing = true;
        terminal->next_progress = seconds_now() + 0.1;
    }
}

static hb_status print_output(void *context, const void *bytes, size_t size, hb_error *error)
{
    (void)context;
    if (fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0)
        return HB_OK;
    snprintf(error->message, sizeof error->message, "cannot write: %s", strerror(errno));
    return HB_ERR_IO;
}

hb_asset_options cli_terminal_options(cli_terminal *terminal)
{
    // A short job ends before any progress is drawn.
    *terminal =
        (cli_terminal){.interactive = isatty(STDERR_FILENO), .next_progress = seconds_now() + 0.2};
    return (hb_asset_options){.warning = print_warning,
                              .progress = print_progress,
                              .print = print_output,
                              .context = terminal};
}
