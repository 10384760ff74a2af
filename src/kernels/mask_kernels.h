// The loops over plain masks.
#ifndef HB_KERNELS_MASK_KERNELS_H
#define HB_KERNELS_MASK_KERNELS_H

#include "kernels/isa.h"
#include "mask/mask.h"

typedef struct hb_mask_kernels {
    // As hb_mask_overlap and hb_mask_overlap_area.
    bool (*overlap)(const hb_mask *a, const hb_mask *b, int dx, int dy);
    int64_t (*overlap_area)(const hb_mask *a, const hb_mask *b, int dx, int dy);
    // With the offset from one tight box to the other.
    bool (*tight_overlap)(const hb_mask *a, const hb_mask *b, int dx, int dy);
    // Of the HB_TILE_ROWS rows from `y`, which all exist: the first strip from `strip` on, in the
    // direction `sign`, in which some pixel is clear. It may be one past the mask's side.
    int32_t (*first_open_strip)(const hb_mask *mask, int32_t strip, int32_t y, int32_t sign);
} hb_mask_kernels;

HB_DECLARE_KERNELS(hb_mask_kernels);

#endif
