// From files to a table, holding one file's pixels at a time.
#ifndef ART_COMPILE_BAKE_H
#define ART_COMPILE_BAKE_H

#include "compile/frame.h"
#include "compile/tune.h"
#include "import/reader.h"

// A kind that has just been baked. `art` and its pixels last only for the visit. `baked` lasts as
// long as the baker, and has the same frames: their `origin` places the parts on the picture.
typedef struct art_baked {
    const char *path;
    const art_reader *reader;
    const art_kind *art;
    const hb_kind *baked;
    art_sprite *source;     // It holds `art`. A visitor may adopt its arena, to keep the pixels.
    const art_tuned *tuned; // It holds `baked`, beside its labels and notes.
    // Each frame's drawn pixels about its baked origin, once art_keep_silhouettes has kept them.
    const hb_shape *silhouettes;
} art_baked;

typedef struct art_baker_kind {
    const char *path; // Where it came from.
    const art_tuned *tuned;
} art_baker_kind;

// A zeroed baker is empty.
typedef struct art_baker {
    // Optional: sees each kind beside its pixels. A failure ends the bake.
    hb_status (*visit)(void *context, const art_baked *kind, hb_error *error);
    void *context;
    bool visit_is_blind;    // It never looks at pixels, so a kind of many files need not keep them.
    hb_allocator allocator; // For the table.

    art_baker_kind *kinds;
    int kind_count;
    art_arena arena;
} art_baker;

// Reads and bakes files and folders. It is an error if they hold no art at all.
hb_status art_bake_paths(art_baker *baker, const char *const *paths, int count,
                         const art_options *options, hb_error *error);

// Bakes one kind that has been read from `path`. `tuning` may be NULL.
hb_status art_bake_kind(art_baker *baker, const art_kind *kind, const art_tuning *tuning,
                        const char *path, const art_options *options, hb_error *error);

// The same, with pins.
hb_status art_bake_tuned_kind(art_baker *baker, const art_tune_request *request, hb_error *error);

// Makes the table of all that has been baked. The caller destroys it.
hb_status art_baker_finish(art_baker *baker, hb_table **out, hb_error *error);

void art_baker_free(art_baker *baker);

// All of the above, for callers that want only the table.
hb_status art_bake(const char *const *paths, int count, const art_options *options, hb_table **out,
                   hb_error *error);

#endif
