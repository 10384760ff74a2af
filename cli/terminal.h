// Results on standard output, and warnings and progress on standard error.
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <hitbox/art.h>

typedef struct cli_terminal {
    bool interactive;     // Progress is for people, so it never goes to a file or pipe.
    bool showing;         // A progress line is on screen.
    double next_progress; // When it may next be drawn, in seconds.
} cli_terminal;

// The options use `terminal`, which must outlive them.
hb_asset_options cli_terminal_options(cli_terminal *terminal);

#endif
