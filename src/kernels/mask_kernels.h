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
} hb_mask_kernels;

HB_DECLARE_KERNELS(hb_mask_kernels);

#endif
