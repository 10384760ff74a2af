// Baking the demo's art, and choosing from it a target and a bullet.
#ifndef DEMO_CAST_H
#define DEMO_CAST_H

#include "inspect/draw/still.h"

typedef struct demo_cast {
    art_baker baker;
    art_still target, bullet; // Each keeps one part, its body.
    int frames, solid_frames; // Solid ones have no transparent pixel.
    int warning_count;
    hb_error warnings[3]; // The first few.
    bool keyed;           // The art had no transparency, so its corners' colour was taken for it.
} demo_cast;

// The caller frees `cast->baker`, whatever happens.
hb_status demo_cast_from(const char *path, demo_cast *cast, hb_error *error);

#endif
