// All that one call into the library knows of the world outside. There is no other state.
#ifndef ART_FILES_CONTEXT_H
#define ART_FILES_CONTEXT_H

#include "base/compiler.h"

#include <hitbox/art.h>

// As in hb_asset_options. A zeroed context, or a NULL pointer to one, uses the disk in silence.
typedef struct art_context {
    hb_files files;
    void (*warning)(void *user, const char *line);
    void (*progress)(void *user, int done, int total);
    hb_status (*print)(void *user, const void *bytes, size_t size, hb_error *error);
    void *user;
    hb_allocator allocator; // For the table, map or rig that the caller gets.
    struct art_log *log;    // Where reads are noted, or NULL.
} art_context;

// One line about a file: "path: message".
void art_warn(const art_context *context, const char *path, const char *format, ...)
    HB_PRINTF(3, 4);

void art_progress(const art_context *context, int done, int total);

// A copy that gives no warnings.
art_context art_quiet(const art_context *context);

hb_allocator art_allocator(const art_context *context);

#endif
