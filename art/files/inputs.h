// The files that a list of paths stands for.
#ifndef ART_FILES_INPUTS_H
#define ART_FILES_INPUTS_H

#include "files/context.h"
#include "support/arena.h"

typedef struct art_input {
    const char *path;
    const char *name;        // For its kind: the path below the folder given, less the extension.
    bool in_folder;          // Found in a folder rather than named, so it need not be art.
    bool claimed;            // Another input reads it, so it is not read alone.
    bool is_optional;        // In a folder, a fault in it is only a warning.
    bool is_export;          // Aseprite's JSON.
    const char **role_paths; // Pictures such as ship.hurt.png, for ship.png.
    int role_count;
    const struct art_reader *claimant; // The reader that must read it, or NULL.
    const void *claim;                 // What that reader's `claim` left for its `read`.
} art_input;

// A zeroed list is empty. Free it by freeing its arena.
typedef struct art_inputs {
    art_input *items;
    int count;
    art_arena arena;
} art_inputs;

// Adds a file, or everything below a folder but hidden files, in byte order. Errors name the path.
hb_status art_add_input(art_inputs *inputs, const char *path, const art_context *context,
                        hb_error *error);

#endif
