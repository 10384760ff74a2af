// See push_kernels.c.

// The squared distance to the nearest clear pixel of each row from `y`, or a huge number.
LANES_INLINE lanes_f32 LANES(gaps_in_rows)(const gap_search *search, const gap_strip *strip,
                                           int32_t y)
{
    const lanes_i32 rows = lanes_numbers() + y;
    const lanes_u32 clear = ~(lanes_load(strip->words + y) | strip->ignored);
    // A float's exponent finds the highest bit, once no bit below can round it up. Bit 31 makes
    // the number negative, and may make it less than 2^31 in size, so it goes alone.
    const lanes_u32 top = (lanes_u32)((lanes_i32)clear >> 31) >> 1;
    const lanes_u32 leading = clear & ~(strip->sign < 0 ? clear >> 1 | top : clear - 1U);
    const lanes_i32 exponent = lanes_bits_of_float(lanes_to_float((lanes_i32)leading)) >> 23 & 255;
    const lanes_i32 left = (exponent - 127) * HB_GRID + (strip->x - search->square.x);
    const lanes_i32 above = rows * HB_GRID - search->square.y;
    const lanes_i32 zero = lanes_splat(0);
    const lanes_f32 x =
        lanes_to_float(lanes_max(strip->sign < 0 ? 1 - HB_GRID - left : left, zero));
    const lanes_f32 down = lanes_to_float(lanes_max(lanes_max(above, 1 - HB_GRID - above), zero));
    const lanes_mask has_gap = lanes_where(clear != 0U) & lanes_where(rows < search->mask->rows);
    return lanes_select(has_gap, x * x + down * down, lanes_splat(0x1p100F));
}

LANES_INLINE void LANES(search_tile_for_gap)(gap_search *search, const gap_strip *strip,
                                             int32_t top)
{
    lanes_u32 all = lanes_splat(UINT32_MAX);
    for (int32_t y = 0; y < HB_TILE_ROWS; y += LANE_COUNT)
        all &= lanes_load(strip->words + top + y);
    if (HB_LIKELY(!lanes_any((lanes_i32) ~(all | strip->ignored))))
        return;
    float gaps[HB_TILE_ROWS];
    lanes_f32 nearest = lanes_splat(0x1p100F);
    for (int32_t y = 0; y < HB_TILE_ROWS; y += LANE_COUNT) {
        const lanes_f32 squared = LANES(gaps_in_rows)(search, strip, top + y);
        lanes_store(gaps + y, squared);
        nearest = lanes_min(squared, nearest);
    }
    const float least = lanes_least(nearest);
    if (least > search->bound)
        return;
    uint32_t rows = 0;
    for (int32_t y = 0; y < HB_TILE_ROWS; y += LANE_COUNT)
        rows |= lanes_bits(lanes_where(lanes_load(gaps + y) <= least * GAP_MARGIN)) << y;
    for (; rows; rows &= rows - 1)
        offer_gap_in_row(search, strip, top + hb_lowest_bit(rows));
}

// Goes up and down a strip as far as a nearer gap could be. False if it is too far to the side.
LANES_INLINE bool LANES(search_strip_for_gap)(gap_search *search, int32_t number, int32_t sign,
                                              uint32_t ignored)
{
    enum { SIDE = HB_STRIP_WIDTH * HB_GRID };
    const hb_mask *mask = search->mask;
    const int64_t across = way_into(search->square.x, number * SIDE, SIDE);
    if ((uint32_t)number >= (uint32_t)hb_mask_strip_count(mask) ||
        across * across > search->best_squared)
        return false;
    const gap_strip strip = {hb_mask_strip(mask, number), number * SIDE, sign, ignored};
    const int32_t middle = (search->square.y >> HB_GRID_SHIFT) & -HB_TILE_ROWS;
    int64_t away = 0;
    for (int32_t top = middle; top >= 0 && away * away + across * across <= search->best_squared;
         top -= HB_TILE_ROWS) {
        LANES(search_tile_for_gap)(search, &strip, top);
        away = search->square.y - top * HB_GRID + 1;
    }
    for (int32_t top = middle + HB_TILE_ROWS; top < mask->rows; top += HB_TILE_ROWS) {
        away = top * HB_GRID - search->square.y;
        if (away * away + across * across > search->best_squared)
            break;
        LANES(search_tile_for_gap)(search, &strip, top);
    }
    return true;
}

// A strip's rows are contiguous, so the solid inside of a mask goes by a tile at a time.
LANES_KERNEL hb_ivec LANES(push_of_square)(const hb_mask *mask, hb_ivec square)
{
    gap_search search = begin_gap_search(mask, square);
    const int32_t x = square.x >> HB_GRID_SHIFT, own = x >> HB_STRIP_SHIFT;
    uint32_t on_right = UINT32_MAX << x % HB_STRIP_WIDTH, on_left = ~on_right;
    for (int32_t apart = 0, more = true; more; apart++, on_left = on_right = 0)
        more = LANES(search_strip_for_gap)(&search, own - apart, -1, on_right) |
               LANES(search_strip_for_gap)(&search, own + apart, 1, on_left);
    return search.best;
}

// Strikes out the offsets at which a run of a stamp's row meets a pixel. The window is given from
// that row down. Smearing it by doubling covers the whole run in a few steps.
LANES_INLINE void LANES(strike_by_run)(const uint32_t *left, const uint32_t *right, uint32_t start,
                                       uint32_t length, lanes_u32 *open)
{
    enum { VECTORS = HB_TILE_ROWS / LANE_COUNT };
    lanes_u32 low[VECTORS], high[VECTORS];
    for (int i = 0; i < VECTORS; i++) {
        high[i] = lanes_load(right + i * LANE_COUNT);
        low[i] = lanes_load(left + i * LANE_COUNT) >> start | high[i] << 1 << (31 - start);
        high[i] >>= start;
    }
    for (uint32_t smeared = 1, by; smeared < length; smeared += by) {
        by = smeared < length - smeared ? smeared : length - smeared;
        for (int i = 0; i < VECTORS; i++) {
            low[i] |= low[i] >> by | high[i] << (32 - by);
            high[i] |= high[i] >> by;
        }
    }
    for (int i = 0; i < VECTORS; i++)
        open[i] &= ~low[i];
}

LANES_KERNEL bool LANES(strike_offsets)(const uint32_t *stamp, const uint32_t *left,
                                        const uint32_t *right, uint32_t *open)
{
    enum { VECTORS = HB_TILE_ROWS / LANE_COUNT };
    uint32_t rows = 0;
    for (int32_t y = 0; y < HB_TILE_ROWS; y += LANE_COUNT)
        rows |= lanes_bits(lanes_where(lanes_load(stamp + y) != 0U)) << y;
    lanes_u32 in_window = lanes_splat(0U), still_open[VECTORS];
    for (int32_t y = 0; rows && y < 2 * HB_TILE_ROWS; y += LANE_COUNT)
        in_window |= lanes_load(left + y) | lanes_load(right + y);
    if (!lanes_any((lanes_i32)in_window))
        return true;

    for (int i = 0; i < VECTORS; i++)
        still_open[i] = lanes_load(open + i * LANE_COUNT);
    bool any = true;
    // From the top and the bottom in turn, as rows that are far apart strike out most between them.
    for (bool from_top = true; rows && any; from_top = !from_top) {
        const int y = from_top ? hb_lowest_bit(rows) : hb_highest_bit(rows);
        rows ^= UINT32_C(1) << y;
        for (uint64_t bits = stamp[y]; bits;) {
            const int start = hb_lowest_bit(bits);
            const uint64_t past_run = bits + (UINT64_C(1) << start);
            LANES(strike_by_run)
            (left + y, right + y, (uint32_t)start, (uint32_t)(hb_lowest_bit(past_run) - start),
             still_open);
            bits &= past_run;
        }
        lanes_u32 all = lanes_splat(0U);
        for (int i = 0; i < VECTORS; i++)
            all |= still_open[i];
        any = lanes_any((lanes_i32)all);
    }
    for (int i = 0; i < VECTORS; i++)
        lanes_store(open + i * LANE_COUNT, still_open[i]);
    return any;
}

static const hb_push_kernels LANES(hb_push_kernels) = {LANES(push_of_square),
                                                       LANES(strike_offsets)};
