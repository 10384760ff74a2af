// The part of two masks that a test must read, and where its words are.
#ifndef HB_MASK_WINDOW_H
#define HB_MASK_WINDOW_H

#include "base/compiler.h"
#include "base/integer.h"
#include "mask/mask.h"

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

// With b's tight box at (x, y) from a's. Which is on the left is a coin toss, so the two are
// swapped without a branch.
HB_FORCE_INLINE hb_window hb_window_of_tight(const hb_mask *a, const hb_mask *b, int64_t x,
                                             int64_t y)
{
    const int64_t swap = x >> 63;
    const uintptr_t change = ((uintptr_t)a ^ (uintptr_t)b) & (uintptr_t)swap;
    // NOLINTBEGIN(performance-no-int-to-ptr)
    return hb_window_at((const hb_mask *)((uintptr_t)a ^ change),
                        (const hb_mask *)((uintptr_t)b ^ change), (x ^ swap) - swap,
                        (y ^ swap) - swap);
    // NOLINTEND(performance-no-int-to-ptr)
}

// With b's picture at (dx, dy) from a's.
HB_FORCE_INLINE hb_window hb_window_of(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return hb_window_of_tight(a, b, (int64_t)dx + b->left - a->left, (int64_t)dy + b->top - a->top);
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

#endif
