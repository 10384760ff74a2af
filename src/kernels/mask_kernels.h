// Mask against mask. The walk over the shared box is written once, here. Each instruction set
// supplies the test of one tile, 32 pixels square, and inlines the walk around it.
#ifndef HB_KERNELS_MASK_KERNELS_H
#define HB_KERNELS_MASK_KERNELS_H

#include "base/integer.h"
#include "kernels/isa.h"
#include "mask/mask.h"

typedef struct hb_mask_kernels {
    bool (*overlap)(const hb_mask *a, const hb_mask *b, int dx, int dy);
    int64_t (*overlap_area)(const hb_mask *a, const hb_mask *b, int dx, int dy);
} hb_mask_kernels;

extern const hb_mask_kernels hb_mask_kernels_scalar, hb_mask_kernels_avx2, hb_mask_kernels_avx512;

// The box that two masks share. Its left edge is the left edge of the `aligned` mask, whose strips
// can be read as they are. Those of the `shifted` mask are joined in twos.
typedef struct hb_window {
    const hb_mask *aligned, *shifted;
    int32_t aligned_y, shifted_x, shifted_y; // Its top-left in each, in tight coordinates.
    int32_t columns, rows;                   // Below 1 when the masks' boxes miss.
} hb_window;

// Row y of a tile is aligned[y] & (low[y] >> low_shift | high[y] << high_shift), where a shift by
// 32 gives zero. All HB_TILE_ROWS rows may be read, but only `rows` of them count.
typedef struct hb_tile_rows {
    const uint32_t *aligned, *low, *high;
    int32_t low_shift, high_shift;
    int32_t rows;
} hb_tile_rows;

// HB_TILE_ROWS words of ones, then as many of zeros. A slice of it blanks a tile's unused rows.
extern const uint32_t hb_tile_row_filter[2 * HB_TILE_ROWS];

static inline const uint32_t *hb_tile_filter(hb_tile_rows tile)
{
    return hb_tile_row_filter + HB_TILE_ROWS - tile.rows;
}

// Which mask is on the left is a coin toss, so this is written to compile without branches.
HB_FORCE_INLINE hb_window hb_window_of(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    const int32_t far = 4 * HB_MAX_EXTENT;
    const int32_t x = hb_clamp(dx, -far, far) + b->left - a->left;
    const int32_t y = hb_clamp(dy, -far, far) + b->top - a->top;
    const int32_t swap = x >> 31;
    const hb_mask *const masks[2] = {a, b};
    const int32_t down = (y ^ swap) - swap;

    hb_window window;
    window.shifted = masks[-swap];
    window.aligned = masks[1 + swap];
    window.shifted_x = (x ^ swap) - swap;
    window.shifted_y = down & ~(down >> 31);
    window.aligned_y = window.shifted_y - down;
    window.columns = hb_min(window.aligned->columns, window.shifted->columns - window.shifted_x);
    window.rows =
        hb_min(window.aligned->rows - window.aligned_y, window.shifted->rows - window.shifted_y);
    return window;
}

// The tile whose top-left is at (x, y) in the window. `x` is a multiple of the strip width.
HB_FORCE_INLINE hb_tile_rows hb_window_tile(const hb_window *window, int32_t x, int32_t y)
{
    const hb_mask *shifted = window->shifted;
    const uint32_t from = (uint32_t)(window->shifted_x + x);
    const int32_t has_high =
        -(int32_t)((from | (HB_STRIP_WIDTH - 1)) + 1 < (uint32_t)shifted->columns);

    hb_tile_rows tile;
    tile.aligned = hb_mask_strip(window->aligned, (int32_t)((uint32_t)x / HB_STRIP_WIDTH)) +
                   window->aligned_y + y;
    tile.low = hb_mask_strip(shifted, (int32_t)(from / HB_STRIP_WIDTH)) + window->shifted_y + y;
    tile.high = tile.low + (shifted->rows & has_high);
    tile.low_shift = (int32_t)(from % HB_STRIP_WIDTH);
    tile.high_shift = HB_STRIP_WIDTH - (tile.low_shift & has_high);
    tile.rows = hb_min(window->rows - y, HB_TILE_ROWS);
    return tile;
}

static inline uint32_t hb_tile_row(hb_tile_rows tile, int32_t y)
{
    return tile.aligned[y] &
           (tile.low[y] >> tile.low_shift | tile.high[y] << 1 << (tile.high_shift - 1));
}

typedef bool hb_tile_test(hb_tile_rows tile);
typedef bool hb_mask_test(const hb_mask *a, const hb_mask *b, int dx, int dy);

HB_FORCE_INLINE bool hb_any_tile_hits(const hb_mask *a, const hb_mask *b, int dx, int dy,
                                      hb_tile_test *tile_hits)
{
    const hb_window window = hb_window_of(a, b, dx, dy);
    for (int32_t x = 0; x < window.columns; x += HB_STRIP_WIDTH)
        for (int32_t y = 0; y < window.rows; y += HB_TILE_ROWS)
            if (tile_hits(hb_window_tile(&window, x, y)))
                return true;
    return false;
}

// Mispredicted branches cost more than the arithmetic. A small window is one tile, and a large one
// nearly always hits in its middle, so the middle tile settles most tests, and the branch after it
// goes the same way whether they hit or miss.
HB_FORCE_INLINE bool hb_middle_tile_first(const hb_mask *a, const hb_mask *b, int dx, int dy,
                                          hb_tile_test *tile_hits, hb_mask_test *any_tile_hits)
{
    const hb_window window = hb_window_of(a, b, dx, dy);
    if (((window.columns - 1) | (window.rows - 1)) < 0)
        return false;
    const int32_t x = ((window.columns - 1) >> 1) & -HB_STRIP_WIDTH;
    const int32_t y = hb_max(window.rows - HB_TILE_ROWS, 0) >> 1;
    const bool hit = tile_hits(hb_window_tile(&window, x, y));
    const int32_t more_tiles = ((window.columns - 1) | (window.rows - 1)) & -HB_TILE_ROWS;
    if (HB_LIKELY((more_tiles & ((int32_t)hit - 1)) == 0))
        return hit;
    return any_tile_hits(a, b, dx, dy);
}

HB_FORCE_INLINE int64_t hb_sum_tile_areas(const hb_mask *a, const hb_mask *b, int dx, int dy,
                                          int32_t tile_area(hb_tile_rows))
{
    const hb_window window = hb_window_of(a, b, dx, dy);
    int64_t area = 0;
    for (int32_t x = 0; x < window.columns; x += HB_STRIP_WIDTH)
        for (int32_t y = 0; y < window.rows; y += HB_TILE_ROWS)
            area += tile_area(hb_window_tile(&window, x, y));
    return area;
}

#endif
