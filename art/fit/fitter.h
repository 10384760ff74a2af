// Fitters choose the shapes that stand in for pixels. To add one: a file that defines an
// art_fitter, and a line in fitters.def.
#ifndef ART_FIT_FITTER_H
#define ART_FIT_FITTER_H

#include "bake/options.h"
#include "io/arena.h"

#include <hitbox/shape.h>

enum { ART_MAX_FIT_SHAPES = 64 };

typedef struct art_fit {
    hb_shape shapes[ART_MAX_FIT_SHAPES];
    int count;        // Starts at zero.
    art_arena *arena; // Takes any mask that the fitter makes.
} art_fit;

typedef struct art_fitter {
    const char *name; // For --shape.
    const char *summary;
    bool takes_count; // It is written name:N, and N arrives as the options' `fit_count`.
    // `pixels` is a mask shape with a pixel set. The results are offsets from the same origin.
    hb_status (*fit)(const hb_shape *pixels, const art_options *options, art_fit *out,
                     hb_error *error);
} art_fitter;

#define FITTER(name) extern const art_fitter art_##name##_fitter;
#include "fit/fitters.def"
#undef FITTER

// NULL past the last.
const art_fitter *art_fitter_at(int index);

#endif
