// The loops of the search for the shortest push out of a mask.
#ifndef HB_KERNELS_PUSH_KERNELS_H
#define HB_KERNELS_PUSH_KERNELS_H

#include "base/grid.h"
#include "kernels/isa.h"
#include "mask/mask.h"

typedef struct hb_push_kernels {
    // The shortest push that takes a grid square off the set pixel that it is on. `square` is from
    // the top-left of the tight box. Of equal pushes it gives the one that sweep/push.c tries
    // first.
    hb_ivec (*push_of_square)(const hb_mask *mask, hb_ivec square);

    // Clears bit x of `open[y]` if the tile `stamp`, moved by (x, y), shares a pixel with a window
    // two strips wide. False once no bit is left. `stamp` and `open` have HB_TILE_ROWS rows, and
    // the window twice as many.
    bool (*strike_offsets)(const uint32_t *stamp, const uint32_t *left, const uint32_t *right,
                           uint32_t *open);
} hb_push_kernels;

HB_DECLARE_KERNELS(hb_push_kernels);

#endif
