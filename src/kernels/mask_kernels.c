#include "kernels/mask_kernels.h"

#include "mask/window.h"

// HB_TILE_ROWS words of ones, then as many of zeros. A slice of it blanks a tile's unused rows.
#define EIGHT_ROWS ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U
static const uint32_t tile_row_filter[2 * HB_TILE_ROWS] = {EIGHT_ROWS, EIGHT_ROWS, EIGHT_ROWS,
                                                           EIGHT_ROWS};
#undef EIGHT_ROWS

#define HB_KERNEL_FILE "kernels/mask_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_mask_kernels);
