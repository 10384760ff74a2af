// Files in memory, and all that the art library says or writes about them.
#ifndef TEST_DOOR_DESK_H
#define TEST_DOOR_DESK_H

#include "support/command.h"

#include <hitbox/art.h>

typedef struct test_desk {
    hb_memory_file files[8];
    char warnings[1024], written[256]; // One line for each warning, and for each path.
    uint64_t hash;                     // Of all that was printed or written.
    char printed[4096];                // Its start.
    size_t size;
} test_desk;

// Puts one of the project's files, or some text, on a zeroed desk under a name.
void desk_copy(test_desk *desk, const char *name, const char *path);
void desk_text(test_desk *desk, const char *name, const char *text);

// Options that read from the desk, and report to it. It forgets earlier reports.
hb_asset_options desk_options(test_desk *desk);

// Fails the running test if it cannot.
hb_asset *desk_open(const char *path, hb_asset_options options);

#endif
