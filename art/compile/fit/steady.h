// Fitting for --steady.
#ifndef ART_COMPILE_FIT_STEADY_H
#define ART_COMPILE_FIT_STEADY_H

#include <hitbox/fit.h>

// What hb_fit_frames gave, with the same options, for all the frames of a clip together.
typedef struct art_fit_guide {
    const hb_shape *boxes;
    int count;
} art_fit_guide;

// As hb_fit_frames, but HB_FIT_BOXES stay near the guide's, and in its order. It may be NULL.
hb_status art_fit_guided(const hb_shape *frames, int frame_count, const hb_fit_options *options,
                         const art_fit_guide *guide, hb_shape *shapes, int *count, hb_error *error);

#endif
