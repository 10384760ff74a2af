// Times are in units of 1 / (run * rise). An upright line goes one column across, so that there is
// such a unit; `last.x` cuts that column off again.

// The table's bits from offset `first` to `last` of each row `y`, from the left end on screen.
LANES_INLINE lanes_u32 LANES(bits_in_rows)(const hb_pair *pair, const hb_line *line, lanes_i32 y,
                                           lanes_i32 first, lanes_i32 last, lanes_mask used)
{
    const int32_t width = (int32_t)pair->width;
    const lanes_i32 row = (y * line->sign.y + (line->from.y - pair->y0)) & used;
    const lanes_i32 along = lanes_select(lanes_splat(line->sign.x >> 1), -last, first);
    const lanes_i32 low = (row * width + along + (line->from.x - pair->x0)) & used;
    const lanes_u32 bits = lanes_gather_bytes((const uint8_t *)hb_pair_words(pair), low >> 3);
    const lanes_u32 beyond = lanes_shift_left(lanes_splat(~1U), (lanes_u32)(last - first));
    return lanes_shift_right(bits, (lanes_u32)low & 7U) & ~beyond & (lanes_u32)used;
}

// The first offset that hits in each row. Going right that is the lowest bit, and going left the
// highest. A float's exponent finds either, once no bit below can round it up.
LANES_INLINE lanes_i32 LANES(first_offsets)(const hb_line *line, lanes_u32 bits, lanes_i32 first,
                                            lanes_i32 last)
{
    const lanes_mask leftward = lanes_splat(line->sign.x >> 1);
    const lanes_u32 leading = bits & ~lanes_select(leftward, bits >> 1, bits - 1U);
    const lanes_i32 place = (lanes_bits_of_float(lanes_to_float((lanes_i32)leading)) >> 23) - 127;
    return lanes_select(leftward, last - place, first + place);
}

LANES_KERNEL uint32_t LANES(first_hit_on_line)(const hb_pair *pair, hb_ivec from, hb_ivec to)
{
    const hb_line line = hb_line_through(pair, from, to);
    const int32_t run = line.way.x + !line.way.x, rise = line.way.y;
    const float per_row = 1 / (float)rise, whole = (float)(run * rise);
    if (line.last.x < line.first.x)
        return UINT32_MAX;
    lanes_f32 soonest = lanes_splat(whole);
    for (int32_t top = hb_line_top(&line); top <= line.last.y; top += LANE_COUNT) {
        // Row y is near from where the line leaves row y - 1 to where it reaches row y + 1.
        const lanes_i32 y = lanes_numbers() + top;
        const lanes_f32 entry = lanes_to_float(y - 1) * (float)run;
        const lanes_i32 first =
            lanes_max(lanes_truncate((entry + 0.5F) * per_row), lanes_splat(line.first.x));
        const lanes_i32 last =
            lanes_min(lanes_truncate((entry + ((float)(2 * run + rise) - 0.5F)) * per_row),
                      lanes_splat(line.last.x));
        const lanes_mask used = lanes_where(y <= line.last.y) & lanes_where(first <= last);
        const lanes_u32 bits = LANES(bits_in_rows)(pair, &line, y, first, last, used);
        const lanes_i32 x = LANES(first_offsets)(&line, bits, first, last);
        const lanes_f32 time = lanes_max(lanes_to_float(x - 1) * (float)rise, entry);
        soonest = lanes_select(lanes_where(bits != 0U), lanes_min(time, soonest), soonest);
        // A row that the line only reaches after a hit, or beyond the table's side, is no use.
        const float next = (float)((top + LANE_COUNT - 1) * run);
        if (lanes_any(lanes_where(soonest <= hb_real_min(next, whole - 1))) |
            (next >= (float)((line.last.x + 1) * rise)))
            break;
    }
    // A time is a whole share of the run or the rise, so 2^-12 covers the rounding and no more.
    const float least = hb_real_max(lanes_least(soonest), 0);
    const uint32_t time = (uint32_t)(int64_t)((double)least * (0x1p31 / (double)whole) + 0x1p-12);
    return time | -(uint32_t)(least >= whole);
}

static const hb_line_kernels LANES(hb_line_kernels) = {LANES(first_hit_on_line)};
