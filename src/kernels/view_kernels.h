// Tests on views of masks, which read the source in place.
#ifndef HB_KERNELS_VIEW_KERNELS_H
#define HB_KERNELS_VIEW_KERNELS_H

#include "kernels/isa.h"
#include "mask/view.h"

enum { HB_VIEW_BATCH = 32 };

// Two views, with b's origin at (dx, dy), and the box in which to compare them.
typedef struct hb_view_pair {
    const hb_mask_view *a, *b;
    int32_t dx, dy;
    hb_pixel_box box;
} hb_view_pair;

// Each box is in pixels from the origin of the first view, and is not empty. It lies within the
// posed pictures, so that no pixel traces back to a place that an int32_t cannot hold.
typedef struct hb_view_kernels {
    // Writes a word for each row of a box that is at most 32 pixels wide.
    void (*sample)(const hb_mask_view *view, hb_pixel_box box, uint32_t *words);
    // Whether any pixel of the box is set.
    bool (*any)(const hb_mask_view *view, hb_pixel_box box);
    // Sets a bit for each pair that has a pixel set in both. There are at most HB_VIEW_BATCH.
    uint32_t (*overlaps)(const hb_view_pair *pairs, size_t count);
    // Whether a overlaps b, once b is mirrored within its tight box. That box is at (dx, dy) from
    // the tight box of a, and overlaps it.
    bool (*mirrored_overlap)(const hb_mask *a, const hb_mask *b, int32_t dx, int32_t dy,
                             bool mirror_x, bool mirror_y);
} hb_view_kernels;

HB_DECLARE_KERNELS(hb_view_kernels);

#endif
