// The log of reads: every file that a result came from. The depfile and the guard against
// overwriting both work from it.
#ifndef ART_FILES_LOG_H
#define ART_FILES_LOG_H

#include "files/context.h"
#include "support/arena.h"
#include "support/buffer.h"

// What a file was to the result.
typedef enum art_use {
    ART_SOURCE,      // It is in the depfile, and is never replaced.
    ART_COMPANION,   // The same, for a file that another led to, such as an atlas's picture.
    ART_TABLE,       // A source, except that a table or rig may be written over the one it was.
    ART_PASSED_OVER, // Only in the depfile. It lay in a folder, as an earlier output may.
    ART_MENTIONED,   // Only never replaced. It is art, but was not opened.
} art_use;

typedef struct art_log_entry {
    const char *path;
    art_use use;
} art_log_entry;

// A zeroed log is empty. Free it by freeing its arena.
typedef struct art_log {
    art_log_entry *entries; // In the order that they were noted. A path may repeat.
    int count;
    art_arena arena;
} art_log;

// Does nothing if the context has no log. Loading a file notes it.
hb_status art_note_use(const art_context *context, const char *path, art_use use, hb_error *error);

// Changes the use of the latest entry for `path`, once its content shows what it is.
void art_revise_use(const art_context *context, const char *path, art_use use);

// The paths that are not merely mentioned, sorted, each once. The log's arena holds the array.
hb_status art_list_sources(art_log *log, const char ***paths, int *count, hb_error *error);

#endif
