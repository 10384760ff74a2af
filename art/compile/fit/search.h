// The searches behind hb_fit_frames.
//
// Covering a pixel saves its missed cost in the frames that have it, and incurs its phantom cost in
// the rest. The difference is its gain, and the best shape is the one that covers the most gain.
#ifndef ART_COMPILE_FIT_SEARCH_H
#define ART_COMPILE_FIT_SEARCH_H

#include "base/memory.h"
#include "compile/fit/cover.h"

#include <hitbox/fit.h>

// Searches work in pixels, or cells, from the top-left of this map.
typedef struct art_gains {
    int32_t width, height;
    int32_t *pixels;
    int32_t outside; // The gain of a pixel that no frame has.
    bool inside;     // A pixel that any frame lacks outweighs all others, even if only grazed.
    const hb_allocator *allocator;
    void *workspace; // Of art_box_workspace_size, which is room for any of the searches.
} art_gains;

static inline size_t art_gains_size(const art_gains *gains)
{
    return (size_t)gains->width * (size_t)gains->height;
}

static inline int32_t *art_gains_row(const art_gains *gains, int32_t y)
{
    return gains->pixels + (size_t)y * (size_t)gains->width;
}

// A loss that outweighs the whole map, where no pixel gains more than 1.
static inline int32_t art_gains_wall(const art_gains *gains)
{
    return -(int32_t)art_gains_size(gains) - 1;
}

typedef struct art_scored_box {
    hb_ibox box;
    int64_t gain; // Zero: no box gains anything, and `box` is empty.
} art_scored_box;

// The exact optimum. No row or column at its edge could be dropped for nothing.
art_scored_box art_best_box(const art_gains *gains);
size_t art_box_workspace_size(const art_gains *gains);

// Takes in the rows and columns beside a box that cost nothing. Among equals, a round bullet should
// get its square rather than a sliver.
hb_ibox art_widen_box(const art_gains *gains, hb_ibox box);

// Up to `most` boxes.
hb_status art_best_boxes(const art_gains *gains, int most, hb_ibox *boxes, int *count,
                         hb_error *error);

// Replaces the best boxes with others near the guide's, if those fit almost as well. There is room
// for as many.
void art_follow_guide(const art_gains *gains, const hb_ibox *guide, int guide_count, hb_ibox *boxes,
                      int *count);

// A circle, capsule or polygon, given the best box, which gains something. It has no points if
// nothing that gains was found.
art_convex art_best_convex(const art_gains *gains, hb_fit_type type, int most_vertices,
                           art_scored_box box);

// HB_FIT_TIP, for frames of which at least one has a pixel set.
hb_shape art_fit_tip(const hb_shape *frames, int frame_count, hb_vec2 direction, float depth);

#endif
