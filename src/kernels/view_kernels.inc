// See view_kernels.c.

// Where the source is read for each lane's pixel, at (xs, ys), or with no `ys` at (x + xs, y).
// Lanes have no doubles, but compilers make vectors of this loop.
LANES_INLINE lanes_u32 LANES(trace_axis)(const hb_view_axis *axis, int32_t x, int32_t y,
                                         const double *xs, const double *ys)
{
    const double start = ys ? axis->start : axis->start + x * axis->per_x + y * axis->per_y;
    int32_t places[LANE_COUNT];
    HB_ONE_VECTOR
    for (int i = 0; i < LANE_COUNT; i++) {
        const double offset = ys ? xs[i] * axis->per_x + ys[i] * axis->per_y : xs[i] * axis->per_x;
        places[i] = (int32_t)((start + offset) * axis->factor);
    }
    return (lanes_u32)lanes_load(places) - 1;
}

// Each lane's sign is its pixel.
LANES_INLINE lanes_i32 LANES(view_pixels)(const hb_mask_view *view, int32_t x, int32_t y,
                                          const double *xs, const double *ys)
{
    const hb_view_source *mask = &view->source;
    const lanes_u32 column = LANES(trace_axis)(&view->axes[0], x, y, xs, ys);
    const lanes_u32 row = LANES(trace_axis)(&view->axes[1], x, y, xs, ys);
    const uint32_t columns = (uint32_t)mask->columns, rows = (uint32_t)mask->rows;
    // Signs are set for the lanes outside, which read the first word instead.
    const lanes_i32 outside = (lanes_i32)(column | row | (columns - 1 - column) | (rows - 1 - row));
    const lanes_i32 index = (lanes_i32)((column >> HB_STRIP_SHIFT) * rows + row) & ~(outside >> 31);
    return (lanes_i32)(lanes_gather(mask->words, index) << (~column & 31U)) & ~outside;
}

LANES_KERNEL void LANES(sample_view)(const hb_mask_view *given, hb_pixel_box box, uint32_t *words)
{
    const hb_mask_view view = *given;
    const int32_t columns = box.x1 - box.x0;
    for (int32_t y = box.y0; y < box.y1; y++) {
        uint32_t word = 0;
        for (int32_t x = 0; x < columns; x += LANE_COUNT)
            word |= lanes_bits(LANES(view_pixels)(&view, box.x0 + x, y, lane_places, NULL)) << x;
        *words++ = word & UINT32_MAX >> (HB_STRIP_WIDTH - columns);
    }
}

// The pixels that are set in each of one or two views.
LANES_INLINE uint32_t LANES(shared_pixels)(const hb_mask_view *views, int count, int32_t x,
                                           int32_t y, const double *xs, const double *ys)
{
    const lanes_i32 first = LANES(view_pixels)(&views[0], x, y, xs, ys);
    return lanes_bits(count == 1 ? first : first & LANES(view_pixels)(&views[1], x, y, xs, ys));
}

LANES_INLINE bool LANES(a_probe_hits)(const boxed_views *boxed, int count)
{
    uint32_t set = 0;
    for (int first = 0; first < PROBES && !set; first += LANE_COUNT) {
        double xs[LANE_COUNT], ys[LANE_COUNT];
        HB_ONE_VECTOR
        for (int i = 0; i < LANE_COUNT; i++) {
            xs[i] = probe_along[first + i] * boxed->length >> 4;
            ys[i] = probe_across[first + i] * boxed->lines >> 4;
        }
        set = LANES(shared_pixels)(boxed->views, count, 0, 0, xs, ys);
    }
    return set;
}

LANES_INLINE lanes_f32 LANES(sizes_of)(lanes_f32 numbers)
{
    return lanes_float_of_bits(lanes_bits_of_float(numbers) & INT32_MAX);
}

// The first view's number in the lanes of its slabs, and the last view's in the rest.
#define OF_SLAB(number)                                                                            \
    lanes_select(is_first, lanes_splat((float)(first_view->number)),                               \
                 lanes_splat((float)(last_view->number)))

// Floats only cull here, with a margin far above their rounding.
LANES_INLINE void LANES(find_slabs)(const boxed_views *boxed, int count, view_slabs *slabs)
{
    const hb_mask_view *first_view = boxed->views, *last_view = boxed->views + count - 1;
    const float length = (float)boxed->length;
    for (int i = 0; i < count * SLABS_A_VIEW; i += LANE_COUNT) {
        const lanes_mask is_first = lanes_where(lanes_numbers() + i < SLABS_A_VIEW);
        const lanes_f32 of_u = lanes_load(slab_u + i), of_v = lanes_load(slab_v + i);
        const lanes_f32 to_u = OF_SLAB(axes[0].factor), to_v = OF_SLAB(axes[1].factor);
        const lanes_f32 width = OF_SLAB(source.columns), height = OF_SLAB(source.rows);
        // From the middle of the source.
        const lanes_f32 u = OF_SLAB(axes[0].start) * to_u - 1 - 0.5F * width;
        const lanes_f32 v = OF_SLAB(axes[1].start) * to_v - 1 - 0.5F * height;
        const lanes_f32 u_x = OF_SLAB(axes[0].per_x) * to_u, v_x = OF_SLAB(axes[1].per_x) * to_v;
        const lanes_f32 u_y = OF_SLAB(axes[0].per_y) * to_u, v_y = OF_SLAB(axes[1].per_y) * to_v;
        const lanes_mask is_sum = lanes_where(of_v > 0.0F);
        const lanes_f32 slanted = of_u * of_v * of_v;
        const lanes_f32 low_cut = slanted * lanes_select(is_sum, OF_SLAB(source.corner_cuts[0]),
                                                         OF_SLAB(source.corner_cuts[2]));
        const lanes_f32 high_cut = slanted * lanes_select(is_sum, OF_SLAB(source.corner_cuts[3]),
                                                          OF_SLAB(source.corner_cuts[1]));
        const lanes_f32 half = 0.5F * (of_u * width + of_v * of_v * height - low_cut - high_cut);
        const lanes_f32 start = of_u * u + of_v * v + 0.5F * (high_cut - low_cut);
        const lanes_f32 per_x = of_u * u_x + of_v * v_x;
        const lanes_f32 margin =
            0x1p-18F * (LANES(sizes_of)(u) + LANES(sizes_of)(v) + width + height + 2 +
                        length * (LANES(sizes_of)(u_x) + LANES(sizes_of)(v_x) +
                                  LANES(sizes_of)(u_y) + LANES(sizes_of)(v_y)));
        // A slab that runs along the lines is tilted, by much less than the margin.
        const lanes_f32 inverse = 1 / lanes_max(LANES(sizes_of)(per_x), lanes_splat(0x1p-40F));
        const lanes_f32 toward = lanes_select(lanes_where(per_x < 0.0F), inverse, -inverse);
        lanes_store(slabs->start + i, start * toward);
        lanes_store(slabs->per_y + i, (of_u * u_y + of_v * v_y) * toward);
        lanes_store(slabs->half + i, (half + margin) * inverse);
    }
}

#undef OF_SLAB

// Finds the stretch of each line from `top` that is within every slab. Returns a bit for each line
// that has one.
LANES_INLINE uint32_t LANES(clip_lines)(const view_slabs *slabs, int count, int32_t top,
                                        int32_t length, int32_t *firsts, int32_t *lasts)
{
    const lanes_f32 y = lanes_to_float(lanes_numbers() + top);
    lanes_f32 low = lanes_splat(0.0F), high = lanes_splat((float)(length - 1));
    for (int i = 0; i < count; i++) {
        const lanes_f32 middle = y * slabs->per_y[i] + slabs->start[i];
        low = lanes_max(low, middle - slabs->half[i]);
        high = lanes_min(high, middle + slabs->half[i]);
    }
    const lanes_i32 first = -lanes_floor(-lanes_min(low, lanes_splat((float)length)));
    const lanes_i32 last = lanes_floor(lanes_max(high, lanes_splat(-1.0F)));
    lanes_store(firsts, first);
    lanes_store(lasts, last);
    return lanes_bits(lanes_where(first <= last));
}

LANES_INLINE bool LANES(any_within_slabs)(const boxed_views *boxed, int count,
                                          const view_slabs *slabs)
{
    const int32_t length = boxed->length, lines = boxed->lines;
    for (int32_t top = 0; top < lines; top += LANE_COUNT) {
        int32_t firsts[LANE_COUNT], lasts[LANE_COUNT];
        uint32_t left = LANES(clip_lines)(slabs, count * SLABS_A_VIEW, top, length, firsts, lasts) &
                        UINT32_MAX >> (32 - hb_min(lines - top, LANE_COUNT));
        // Neighbouring lines tend to agree, so every third goes first.
        const uint32_t thirds = 0x4924;
        for (left = (left & thirds) | (left & ~thirds) << HB_WIDEST_LANES; left; left &= left - 1) {
            const int line = hb_lowest_bit(left) % HB_WIDEST_LANES;
            for (int32_t x = firsts[line]; x <= lasts[line]; x += LANE_COUNT) {
                const uint32_t set =
                    LANES(shared_pixels)(boxed->views, count, x, top + line, lane_places, NULL);
                // The last lanes may be past the box.
                if (set && x + hb_lowest_bit(set) < length)
                    return true;
            }
        }
    }
    return false;
}

LANES_KERNEL bool LANES(any_in_view)(const hb_mask_view *view, hb_pixel_box box)
{
    boxed_views boxed;
    box_views(&(hb_view_pair){view, .box = box}, 1, &boxed);
    if (LANES(a_probe_hits)(&boxed, 1))
        return true;
    view_slabs slabs;
    LANES(find_slabs)(&boxed, 1, &slabs);
    return LANES(any_within_slabs)(&boxed, 1, &slabs);
}

// A stage is a long wait for a branch that cannot be guessed. So all the pairs go through one
// before any goes on to the next, and their waits overlap.
LANES_KERNEL uint32_t LANES(views_overlap)(const hb_view_pair *pairs, size_t count)
{
    boxed_views boxed[HB_VIEW_BATCH];
    view_slabs slabs[HB_VIEW_BATCH];
    for (size_t i = 0; i < count; i++)
        box_views(&pairs[i], 2, &boxed[i]);
    uint32_t hits = 0;
    for (size_t i = 0; i < count; i++)
        hits |= (uint32_t)LANES(a_probe_hits)(&boxed[i], 2) << i;
    const uint32_t unsure = ~hits & (uint32_t)((UINT64_C(1) << count) - 1);
    for (uint32_t left = unsure; left; left &= left - 1) {
        const int i = hb_lowest_bit(left);
        LANES(find_slabs)(&boxed[i], 2, &slabs[i]);
    }
    for (uint32_t left = unsure; left; left &= left - 1) {
        const int i = hb_lowest_bit(left);
        hits |= (uint32_t)LANES(any_within_slabs)(&boxed[i], 2, &slabs[i]) << i;
    }
    return hits;
}

LANES_INLINE lanes_u32 LANES(reversed_words)(lanes_u32 bits)
{
    bits = (bits >> 1 & 0x55555555U) | (bits & 0x55555555U) << 1;
    bits = (bits >> 2 & 0x33333333U) | (bits & 0x33333333U) << 2;
    bits = (bits >> 4 & 0x0f0f0f0fU) | (bits & 0x0f0f0f0fU) << 4;
    bits = (bits >> 8 & 0x00ff00ffU) | (bits & 0x00ff00ffU) << 8;
    return bits >> 16 | bits << 16;
}

// A strip's rows from `y` on. They are counted from the bottom if it is mirrored.
LANES_INLINE lanes_u32 LANES(strip_rows)(const hb_mask *mask, const uint32_t *strip, int32_t y,
                                         bool mirror_y)
{
    if (!mirror_y)
        return lanes_load(strip + y);
    return lanes_gather(strip, lanes_max(mask->rows - 1 - y - lanes_numbers(), lanes_splat(0)));
}

LANES_KERNEL bool LANES(mirrored_overlap)(const hb_mask *a, const hb_mask *b, int32_t dx,
                                          int32_t dy, bool mirror_x, bool mirror_y)
{
    const int32_t top = hb_max(dy, 0), bottom = hb_min(a->rows, dy + b->rows);
    const int32_t right = hb_min(a->columns, dx + b->columns), last = hb_mask_strip_count(b) - 1;
    for (int32_t x = hb_max(dx, 0) & -HB_STRIP_WIDTH; x < right; x += HB_STRIP_WIDTH) {
        // The 32 pixels of b under this strip of a lie across two of its own. One may not exist,
        // and is shifted away.
        const int32_t start = mirror_x ? b->columns - HB_STRIP_WIDTH - (x - dx) : x - dx;
        const int32_t strip = start >> HB_STRIP_SHIFT;
        const uint32_t shift = (uint32_t)start % HB_STRIP_WIDTH;
        const lanes_u32 down = lanes_splat(strip < 0 ? 32U : shift);
        const lanes_u32 up = lanes_splat(strip < last ? 32U - shift : 32U);
        const uint32_t *low = hb_mask_strip(b, hb_max(strip, 0));
        const uint32_t *high = hb_mask_strip(b, hb_min(strip + 1, last));
        const uint32_t *of_a = hb_mask_strip(a, x >> HB_STRIP_SHIFT);
        for (int32_t y = top; y < bottom; y += LANE_COUNT) {
            const lanes_u32 of_b =
                lanes_shift_right(LANES(strip_rows)(b, low, y - dy, mirror_y), down) |
                lanes_shift_left(LANES(strip_rows)(b, high, y - dy, mirror_y), up);
            const lanes_u32 shared =
                lanes_load(of_a + y) & (mirror_x ? LANES(reversed_words)(of_b) : of_b);
            if (lanes_any((lanes_i32)shared & lanes_where(lanes_numbers() < bottom - y)))
                return true;
        }
    }
    return false;
}

static const hb_view_kernels LANES(hb_view_kernels) = {
    LANES(sample_view), LANES(any_in_view), LANES(views_overlap), LANES(mirrored_overlap)};
