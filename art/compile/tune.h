// Baking one kind, in two steps. An editor repeats only the second, until the art or origin
// changes.
#ifndef ART_COMPILE_TUNE_H
#define ART_COMPILE_TUNE_H

#include "compile/rules.h"

// The kind as its art has it, placed about the tuning's origin. It borrows nothing.
hb_status art_place_kind(art_arena *arena, const art_kind *kind, const art_tuning *tuning,
                         const art_options *options, art_tuned *out, hb_error *error);

typedef struct art_tune_request {
    const art_kind *art;
    const art_tuning *tuning;
    art_alignment alignment;
    const art_options *options;
    const char *path; // For warnings.
    art_trace *trace; // Or NULL. The arena then holds all that it points to.
} art_tune_request;

// Applies the rest of a tuning to a copy of what art_place_kind gave, from which it still borrows.
hb_status art_tune_kind(art_arena *arena, const art_tune_request *request, art_tuned *kind,
                        hb_error *error);

#endif
