// Who owns posed frames.
//
// Actors that look alike share one. Shared frames are counted, and one that nothing uses is kept
// under a budget, least recently used first out. An actor that keeps turning, or whose frame is
// custom, has a private one instead, which is rewritten in place and must have no second holder.
#ifndef HB_WORLD_FRAME_CACHE_H
#define HB_WORLD_FRAME_CACHE_H

#include "world/posed_frame.h"

typedef struct hb_posed_frames {
    hb_pool pool;
    hb_posed_frame **buckets;
    size_t bucket_count, count;
    hb_posed_frame *oldest, *newest; // Those that nothing uses.
    hb_posed_frame *newest_private;  // They are listed through `older` and `newer` too.
    size_t custom_count;
    size_t idle_bytes, budget;
} hb_posed_frames;

void hb_posed_frames_init(hb_posed_frames *frames, const hb_allocator *allocator, size_t budget);

// Frees every posed frame, used or not.
void hb_posed_frames_destroy(hb_posed_frames *frames);

// Frees those that nothing uses, and makes the rest forget their copies in the pair cache, as is
// needed when a table or that cache is replaced.
void hb_posed_frames_flush(hb_posed_frames *frames);

// Checks the frame and pose, and finds or makes its posed frame. Each success needs one
// hb_posed_frame_release.
hb_status hb_posed_frame_acquire(hb_posed_frames *frames, const hb_table *table,
                                 hb_frame_pose frame_pose, hb_posed_frame **out, hb_error *error);

// Accepts NULL.
void hb_posed_frame_release(hb_posed_frames *frames, hb_posed_frame *posed);

// Does all that can fail in giving the holder of `old`, which may be NULL, what `plan->wanted`
// says. `*made` becomes the frame that is to replace `old`, or else NULL: call
// hb_posed_frame_rewrite then.
hb_status hb_posed_frame_prepare(hb_posed_frames *frames, const hb_table *table,
                                 const hb_posed_frame *old, hb_frame_plan *plan,
                                 hb_posed_frame **made, hb_error *error);
void hb_posed_frame_rewrite(hb_posed_frames *frames, hb_posed_frame *posed,
                            const hb_frame_plan *plan);

// Both steps at once. `*posed` may be NULL, and is left alone on failure.
hb_status hb_posed_frame_change(hb_posed_frames *frames, const hb_table *table,
                                hb_posed_frame **posed, hb_frame_pose frame_pose, hb_error *error);

// Replaces a shared frame's views with plain masks, for a holder that tests it very often. A view
// with no pixel set stays as it is.
hb_status hb_posed_frame_copy_views(hb_posed_frames *frames, hb_posed_frame *posed,
                                    hb_error *error);

#endif
