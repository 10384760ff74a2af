// Mask against mask, a tile of 32 pixels square at a time. See mask/window.h.

LANES_INLINE lanes_u32 LANES(shared_rows)(hb_tile_rows tile, int32_t y)
{
    const lanes_u32 low = lanes_load(tile.low + y), high = lanes_load(tile.high + y);
#if LANE_COUNT >= 8
    const uint32_t shift = (uint32_t)tile.shift;
    // A shift by a count in each lane is one operation here, where any other takes two.
    const lanes_u32 joined = lanes_shift_right(low, lanes_splat(shift)) |
                             lanes_shift_left(high, lanes_splat(HB_STRIP_WIDTH - shift));
#else
    const lanes_u32 joined =
        low >> lanes_by(tile.shift) | high << 1 << lanes_by(HB_STRIP_WIDTH - 1 - tile.shift);
#endif
    return joined & lanes_load(tile.aligned + y) &
           lanes_load(&tile_row_filter[HB_TILE_ROWS + y] - tile.rows);
}

LANES_INLINE bool LANES(tile_hits)(hb_tile_rows tile)
{
    lanes_u32 shared = lanes_splat(0U);
    for (int32_t y = 0; y < HB_TILE_ROWS; y += LANE_COUNT)
        shared |= LANES(shared_rows)(tile, y);
    return lanes_any((lanes_i32)shared);
}

// For a window that is not empty. A large one nearly always hits in its middle, so that goes first.
HB_NO_INLINE LANES_KERNEL bool LANES(any_tile_hits)(const hb_mask *shifted, const hb_mask *aligned,
                                                    int64_t left, int64_t top)
{
    const hb_window window = hb_window_at(shifted, aligned, left, top);
    if (LANES(tile_hits)(hb_window_tile(&window, ((window.columns - 1) >> 1) & -HB_STRIP_WIDTH,
                                        hb_max64(window.rows - HB_TILE_ROWS, 0) >> 1)))
        return true;
    for (int64_t x = 0; x < window.columns; x += HB_STRIP_WIDTH)
        for (int64_t y = 0; y < window.rows; y += HB_TILE_ROWS)
            if (LANES(tile_hits)(hb_window_tile(&window, x, y)))
                return true;
    return false;
}

// Mispredicted branches cost more than the arithmetic. Most windows fit in one tile, which is then
// tested whole, with no branch on the pixels.
LANES_INLINE bool LANES(window_hits)(hb_window window)
{
    const int64_t size = (window.columns - 1) | (window.rows - 1);
    if (HB_UNLIKELY((uint64_t)size >= HB_TILE_ROWS))
        return size > 0 && LANES(any_tile_hits)(window.shifted, window.aligned, window.shifted_x,
                                                window.shifted_y - window.aligned_y);
    hb_tile_rows tile = hb_window_tile(&window, 0, 0);
    tile.rows = window.rows;
    return LANES(tile_hits)(tile);
}

LANES_KERNEL bool LANES(mask_overlap)(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return LANES(window_hits)(hb_window_of(a, b, dx, dy));
}

LANES_KERNEL bool LANES(tight_mask_overlap)(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return LANES(window_hits)(hb_window_of_tight(a, b, dx, dy));
}

LANES_KERNEL int64_t LANES(mask_overlap_area)(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    const hb_window window = hb_window_of(a, b, dx, dy);
    // A mask has at most 2^28 pixels.
    lanes_i32 areas = lanes_splat(0);
    for (int64_t x = 0; x < window.columns; x += HB_STRIP_WIDTH) {
        for (int64_t y = 0; y < window.rows; y += HB_TILE_ROWS) {
            const hb_tile_rows tile = hb_window_tile(&window, x, y);
            for (int32_t row = 0; row < tile.rows; row += LANE_COUNT)
                areas += lanes_count_bits(LANES(shared_rows)(tile, row));
        }
    }
    return lanes_sum(areas);
}

static const hb_mask_kernels LANES(hb_mask_kernels) = {
    LANES(mask_overlap), LANES(mask_overlap_area), LANES(tight_mask_overlap)};
