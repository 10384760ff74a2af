// Warnings and progress on standard error.
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "files/log.h"

#include <stdbool.h>

typedef struct cli_terminal {
    bool interactive;     // Progress is for people, so it never goes to a file or pipe.
    bool showing;         // A progress line is on screen.
    double next_progress; // When it may next be drawn, in seconds.
} cli_terminal;

// The log uses `terminal`, which must outlive it.
art_log cli_terminal_log(cli_terminal *terminal);

#endif
