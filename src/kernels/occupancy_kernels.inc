// NaN becomes zero.
LANES_INLINE lanes_i32 LANES(square_at)(const hb_occupancy_axis *axis, lanes_f32 at, float offset)
{
    const lanes_f32 above = lanes_max((at + offset) * axis->scale, lanes_splat(0.0F));
    return lanes_truncate(lanes_min(above, lanes_splat(axis->last)));
}

// Each bullet's first square, and how many more it meets. As a loop of its own, compilers
// vectorise this for the scalar set too.
LANES_INLINE void LANES(find_squares)(hb_occupancy_axis axis, int32_t *restrict first,
                                      int32_t *restrict more)
{
    for (size_t i = 0; i < HB_BULLET_GROUP; i += LANE_COUNT) {
        const lanes_f32 from = lanes_load(axis.from + i), to = lanes_load(axis.to + i);
        const lanes_i32 least = LANES(square_at)(&axis, lanes_min(from, to), axis.before);
        lanes_store(first + i, least);
        lanes_store(more + i, LANES(square_at)(&axis, lanes_max(from, to), axis.after) - least);
    }
}

// Whether any square is set, from bit `place` on for `wide` more, and in the `tall` rows below.
LANES_INLINE uint32_t LANES(any_square)(const uint8_t *bits, int32_t columns, lanes_i32 place,
                                        lanes_i32 wide, lanes_i32 tall)
{
#if LANE_COUNT == 1
    // By hand, as one row or two then take no branch.
    const int32_t end = place + tall * columns;
    uint32_t found = (uint32_t)((wide >= HB_OCCUPANCY_SPAN) | (tall >= HB_OCCUPANCY_SPAN)) |
                     lanes_gather_bytes(bits, place >> 3) >> (place & 7) |
                     lanes_gather_bytes(bits, end >> 3) >> (end & 7);
    for (place += columns; place < end && !(found & 1); place += columns)
        found |= lanes_gather_bytes(bits, place >> 3) >> (place & 7);
    return found << (31 - (uint32_t)wide % 32) != 0;
#else
    const lanes_mask large = lanes_where(lanes_max(wide, tall) >= HB_OCCUPANCY_SPAN);
    const lanes_i32 end = place + (tall & ~large) * columns;
    lanes_u32 found = (lanes_u32)large;
    do {
        // Those with fewer rows read their last one again.
        const lanes_i32 row = lanes_min(place, end);
        found |= lanes_shift_right(lanes_gather_bytes(bits, row >> 3), (lanes_u32)(row & 7));
        place += columns;
    } while (lanes_any(lanes_where(place <= end)));
    const lanes_u32 beyond = lanes_shift_left(lanes_splat(~UINT32_C(1)), (lanes_u32)wide);
    return lanes_bits(lanes_where((lanes_i32)(found & ~beyond) != 0));
#endif
}

LANES_KERNEL uint64_t LANES(mark_occupied)(const uint8_t *bits, int32_t columns,
                                           const hb_occupancy_axis *across,
                                           const hb_occupancy_axis *down)
{
    int32_t lefts[HB_BULLET_GROUP], wides[HB_BULLET_GROUP];
    int32_t tops[HB_BULLET_GROUP], talls[HB_BULLET_GROUP];
    LANES(find_squares)(*across, lefts, wides);
    LANES(find_squares)(*down, tops, talls);
    uint64_t marks = 0;
    for (size_t end = HB_BULLET_GROUP; end; end -= LANE_COUNT) {
        const size_t i = end - LANE_COUNT;
        const lanes_i32 place = lanes_load(tops + i) * columns + lanes_load(lefts + i);
        marks = marks << LANE_COUNT | LANES(any_square)(bits, columns, place, lanes_load(wides + i),
                                                        lanes_load(talls + i));
    }
    return marks;
}

static const hb_occupancy_kernels LANES(hb_occupancy_kernels) = {LANES(mark_occupied)};
