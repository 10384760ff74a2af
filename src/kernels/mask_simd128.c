#include "kernels/mask_kernels.h"
#include "kernels/simd128.h"

#if HB_SIMD128
static inline hb_i32x4 shared_rows_simd128(hb_tile_rows tile, int32_t y)
{
    // Two shifts, since WebAssembly takes a shift of 32 as one of 0.
    const hb_u32x4 low = (hb_u32x4)hb_load_x4(tile.low + y) >> tile.shift;
    const hb_u32x4 high = (hb_u32x4)hb_load_x4(tile.high + y)
                          << 1 << (HB_STRIP_WIDTH - 1 - tile.shift);
    return hb_load_x4(tile.aligned + y) & hb_load_x4(hb_tile_filter(tile) + y) &
           (hb_i32x4)(low | high);
}

static inline bool tile_hits_simd128(hb_tile_rows tile)
{
    hb_i32x4 shared = {0};
    for (int32_t y = 0; y < HB_TILE_ROWS; y += 4)
        shared |= shared_rows_simd128(tile, y);
    return hb_any_x4(shared);
}

static inline int32_t tile_area_simd128(hb_tile_rows tile)
{
    hb_i32x4 areas = {0};
    for (int32_t y = 0; y < tile.rows; y += 4)
        areas += hb_count_bits_x4(shared_rows_simd128(tile, y));
    return areas[0] + areas[1] + areas[2] + areas[3];
}

HB_NO_INLINE static bool any_tile_hits_simd128(const hb_mask *shifted, const hb_mask *aligned,
                                               int64_t x, int64_t y)
{
    return hb_any_tile_hits(hb_window_at(shifted, aligned, x, y), tile_hits_simd128);
}

static bool mask_overlap_simd128(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return hb_one_tile_or(a, b, dx, dy, tile_hits_simd128, any_tile_hits_simd128);
}

static int64_t mask_overlap_area_simd128(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return hb_sum_tile_areas(a, b, dx, dy, tile_area_simd128);
}

const hb_mask_kernels hb_mask_kernels_simd128 = {mask_overlap_simd128, mask_overlap_area_simd128};
#endif
