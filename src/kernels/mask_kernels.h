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

extern const hb_mask_kernels hb_mask_kernels_scalar, hb_mask_kernels_avx2, hb_mask_kernels_avx512,
    hb_mask_kernels_simd128;

// The box that two masks share. Its left edge is the left edge of the `aligned` mask, whose strips
// can be read as they are. Those of the `shifted` mask are joined in twos.
// The numbers are wide so that no offset can overflow them.
typedef struct hb_window {
    const hb_mask *aligned, *shifted;
    int64_t aligned_y, shifted_x, shifted_y; // Its top-left in each, in tight coordinates.
    int64_t columns, rows;                   // Below 1 when the masks' boxes miss.
} hb_window;

// Row y of a tile is aligned[y] & (low[y] >> shift | high[y] << (32 - shift)), where a shift by 32
// gives zero. All HB_TILE_ROWS rows may be read, but only `rows` of them count.
typedef struct hb_tile_rows {
    const uint32_t *aligned, *low, *high;
    int32_t shift;
    int64_t rows;
} hb_tile_rows;

// HB_TILE_ROWS words of ones, then as many of zeros. A slice of it blanks a tile's unused rows.
extern const uint32_t hb_tile_row_filter[2 * HB_TILE_ROWS];

static inline const uint32_t *hb_tile_filter(hb_tile_rows tile)
{
    return hb_tile_row_filter + HB_TILE_ROWS - tile.rows;
}

// The top-left of the aligned mask's tight box is at (x, y) in the shifted one's. `x` is not
// negative.
HB_FORCE_INLINE hb_window hb_window_at(const hb_mask *shifted, const hb_mask *aligned, int64_t x,
                                       int64_t y)
{
    hb_window window = {aligned, shifted, .shifted_x = x, .shifted_y = y & ~(y >> 63)};
    window.aligned_y = window.shifted_y - y;
    window.columns = hb_min64(aligned->columns, shifted->columns - x);
    window.rows = hb_min64(aligned->rows + y, shifted->rows) - window.shifted_y;
    return window;
}

// Which mask is on the left is a coin toss, so the two are swapped without a branch.
HB_FORCE_INLINE hb_window hb_window_of(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    const int64_t x = (int64_t)dx + b->left - a->left, y = (int64_t)dy + b->top - a->top;
    const int64_t swap = x >> 63;
    const uintptr_t change = ((uintptr_t)a ^ (uintptr_t)b) & (uintptr_t)swap;
    // NOLINTBEGIN(performance-no-int-to-ptr)
    return hb_window_at((const hb_mask *)((uintptr_t)a ^ change),
                        (const hb_mask *)((uintptr_t)b ^ change), (x ^ swap) - swap,
                        (y ^ swap) - swap);
    // NOLINTEND(performance-no-int-to-ptr)
}

// The tile whose top-left is at (x, y) in the window. `x` is a multiple of the strip width.
HB_FORCE_INLINE hb_tile_rows hb_window_tile(const hb_window *window, int64_t x, int64_t y)
{
    const hb_mask *aligned = window->aligned, *shifted = window->shifted;
    const int64_t from = window->shifted_x + x;

    hb_tile_rows tile;
    tile.aligned = aligned->words + (x >> HB_STRIP_SHIFT) * aligned->rows + window->aligned_y + y;
    const int64_t low = (from >> HB_STRIP_SHIFT) * shifted->rows + window->shifted_y + y;
    tile.low = shifted->words + low;
    // Past the last strip, the zeros that end the mask stand in.
    tile.high = shifted->words + hb_min64(low + shifted->rows, shifted->word_count);
    tile.shift = (int32_t)(from & (HB_STRIP_WIDTH - 1));
    tile.rows = hb_min64(window->rows - y, HB_TILE_ROWS);
    return tile;
}

static inline uint32_t hb_tile_row(hb_tile_rows tile, int64_t y)
{
    return tile.aligned[y] &
           (tile.low[y] >> tile.shift | tile.high[y] << 1 << (HB_STRIP_WIDTH - 1 - tile.shift));
}

typedef bool hb_tile_test(hb_tile_rows tile);
typedef bool hb_window_test(const hb_mask *shifted, const hb_mask *aligned, int64_t x, int64_t y);

// Mispredicted branches cost more than the arithmetic. Most windows fit in one tile, which is then
// tested whole, with no branch on the pixels.
HB_FORCE_INLINE bool hb_one_tile_or(const hb_mask *a, const hb_mask *b, int dx, int dy,
                                    hb_tile_test *tile_hits, hb_window_test *any_tile_hits)
{
    const hb_window window = hb_window_of(a, b, dx, dy);
    const int64_t size = (window.columns - 1) | (window.rows - 1);
    if (HB_UNLIKELY((uint64_t)size >= HB_TILE_ROWS))
        return size > 0 && any_tile_hits(window.shifted, window.aligned, window.shifted_x,
                                         window.shifted_y - window.aligned_y);
    hb_tile_rows tile = hb_window_tile(&window, 0, 0);
    tile.rows = window.rows;
    return tile_hits(tile);
}

// For a window that is not empty. A large one nearly always hits in its middle, so that goes first.
HB_FORCE_INLINE bool hb_any_tile_hits(hb_window window, hb_tile_test *tile_hits)
{
    if (tile_hits(hb_window_tile(&window, ((window.columns - 1) >> 1) & -HB_STRIP_WIDTH,
                                 hb_max64(window.rows - HB_TILE_ROWS, 0) >> 1)))
        return true;
    for (int64_t x = 0; x < window.columns; x += HB_STRIP_WIDTH)
        for (int64_t y = 0; y < window.rows; y += HB_TILE_ROWS)
            if (tile_hits(hb_window_tile(&window, x, y)))
                return true;
    return false;
}

HB_FORCE_INLINE int64_t hb_sum_tile_areas(const hb_mask *a, const hb_mask *b, int dx, int dy,
                                          int32_t tile_area(hb_tile_rows))
{
    const hb_window window = hb_window_of(a, b, dx, dy);
    int64_t area = 0;
    for (int64_t x = 0; x < window.columns; x += HB_STRIP_WIDTH)
        for (int64_t y = 0; y < window.rows; y += HB_TILE_ROWS)
            area += tile_area(hb_window_tile(&window, x, y));
    return area;
}

#endif
