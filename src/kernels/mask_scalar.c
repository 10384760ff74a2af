#include "kernels/mask_kernels.h"

#define EIGHT_ROWS ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U
const uint32_t hb_tile_row_filter[2 * HB_TILE_ROWS] = {EIGHT_ROWS, EIGHT_ROWS, EIGHT_ROWS,
                                                       EIGHT_ROWS};
#undef EIGHT_ROWS

static inline bool tile_hits_scalar(hb_tile_rows tile)
{
    const uint32_t *filter = hb_tile_filter(tile);
    uint32_t shared = 0;
    for (int32_t y = 0; y < HB_TILE_ROWS; y++)
        shared |= hb_tile_row(tile, y) & filter[y];
    return shared != 0;
}

static inline int32_t tile_area_scalar(hb_tile_rows tile)
{
    int32_t area = 0;
    for (int32_t y = 0; y < tile.rows; y++)
        area += hb_count_bits(hb_tile_row(tile, y));
    return area;
}

HB_NO_INLINE static bool any_tile_hits_scalar(const hb_mask *shifted, const hb_mask *aligned,
                                              int64_t x, int64_t y)
{
    return hb_any_tile_hits(hb_window_at(shifted, aligned, x, y), tile_hits_scalar);
}

static bool mask_overlap_scalar(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return hb_one_tile_or(a, b, dx, dy, tile_hits_scalar, any_tile_hits_scalar);
}

static int64_t mask_overlap_area_scalar(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return hb_sum_tile_areas(a, b, dx, dy, tile_area_scalar);
}

const hb_mask_kernels hb_mask_kernels_scalar = {mask_overlap_scalar, mask_overlap_area_scalar};
