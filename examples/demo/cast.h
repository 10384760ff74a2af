// Baking the demo's art, and choosing from it a target and a bullet.
#ifndef DEMO_CAST_H
#define DEMO_CAST_H

#include <hitbox/art.h>

// A frame, and its first part, which is a mask.
typedef struct demo_actor {
    const char *kind;
    int frame;
    const hb_part *body;
} demo_actor;

enum { DEMO_KEPT_WARNINGS = 3 };

typedef struct demo_cast {
    const char *path;
    hb_asset *art;
    demo_actor target, bullet;
    int frames, solid_frames; // Solid ones have no transparent pixel.
    int warning_count;
    hb_error warnings[DEMO_KEPT_WARNINGS];
    bool keyed; // The art had no transparency, so its corners' colour was taken for it.
} demo_cast;

// The caller closes `cast->art`, whatever happens.
hb_status demo_cast_from(const char *path, demo_cast *cast, hb_error *error);

// Draws the bullet at an offset from the target, as `hitbox test` does.
hb_status demo_draw_shot(const demo_cast *cast, hb_vec2 at, const char *path, hb_error *error);

#endif
