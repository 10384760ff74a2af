// The shapes that stand in for some frames' pixels, under one rule.
#ifndef ART_COMPILE_STAND_IN_H
#define ART_COMPILE_STAND_IN_H

#include "compile/select.h"

typedef struct art_stand_ins {
    uint64_t key; // A hash of all that they were fitted from.
    const hb_shape *shapes;
    int count;
} art_stand_ins;

// The fits of one bake of a kind. The next bake of the same frames looks here before it fits.
typedef struct art_fit_cache {
    art_stand_ins *fits;
    int count;
} art_fit_cache;

typedef struct art_fit_job {
    const hb_frame *frames;
    const art_rule *rule;
    const char *source;         // The role whose masks are fitted.
    art_arena *keep, *scratch;  // For masks that are made, and for the array of shapes.
    const art_fit_cache *known; // Sorted, or NULL.
    art_fit_cache *made;        // Or NULL.
    const art_stand_ins *guide; // From art_fit_guide_for, or NULL.
} art_fit_job;

// Fits one set of shapes to a group of frames. Members with no pixels to fit are taken out.
hb_status art_fit_group(const art_fit_job *job, art_member *members, int *member_count,
                        art_stand_ins *out, hb_error *error);

// The same, as a guide for --steady: the boxes are neither grown nor moved.
hb_status art_fit_guide_for(const art_fit_job *job, art_member *members, int *member_count,
                            art_stand_ins *out, hb_error *error);

void art_sort_fit_cache(art_fit_cache *cache);

#endif
