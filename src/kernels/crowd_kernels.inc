// The loops of crowd_kernels.h.

LANES_KERNEL uint64_t LANES(find_within)(const hb_ivec *positions, size_t *first, size_t count,
                                         hb_ivec centre, int32_t reach)
{
    // The lanes hold x and y by turns. Adding these takes the start of the range to INT32_MIN.
    const uint32_t lowest = (uint32_t)INT32_MIN + (uint32_t)reach;
    const lanes_u32 for_x = lanes_splat(lowest - (uint32_t)centre.x),
                    for_y = lanes_splat(lowest - (uint32_t)centre.y);
    const lanes_u32 for_both = lanes_select(lanes_where((lanes_numbers() & 1) == 0), for_x, for_y);
    const lanes_u32 shifts[2] = {for_both, LANE_COUNT == 1 ? for_y : for_both};
    const int32_t end = (int32_t)(lowest + (uint32_t)reach + 1);
    size_t at = *first;
    uint64_t found = 0;
    for (; at + HB_POSITION_GROUP <= count; at += HB_POSITION_GROUP) {
        const uint32_t *numbers = (const uint32_t *)(const void *)(positions + at);
        lanes_mask within[64 / LANE_COUNT];
        HB_UNROLL_BY(8)
        for (size_t i = 0; i < 64 / LANE_COUNT; i++)
            within[i] = lanes_where(
                (lanes_i32)(lanes_load(numbers + i * LANE_COUNT) + shifts[i % 2]) < end);
        const uint64_t bits = lanes_64_bits(within);
        found = bits & bits >> 1 & 0x5555555555555555U;
        if (found)
            break;
    }
    *first = at;
    return found;
}

// Pairs a body with those from `first` up to `end` that it overlaps. Returns the new count.
LANES_INLINE size_t LANES(pair_with_run)(const hb_body_columns *bodies, uint32_t body, hb_ibox box,
                                         uint32_t first, uint32_t end, hb_body_pairs *pairs,
                                         size_t count)
{
    // An empty run has its turn too, which costs less than a branch that cannot be guessed.
    do {
        const int32_t left = (int32_t)(end - first);
        const lanes_mask overlaps = lanes_where(lanes_numbers() < left) &
                                    lanes_where(lanes_load(bodies->x0 + first) < box.x1) &
                                    lanes_where(lanes_load(bodies->x1 + first) > box.x0) &
                                    lanes_where(lanes_load(bodies->y0 + first) < box.y1) &
                                    lanes_where(lanes_load(bodies->y1 + first) > box.y0);
        lanes_store(pairs->ones + count, lanes_splat(body));
        count += lanes_store_chosen(pairs->others + count, (lanes_u32)lanes_numbers() + first,
                                    lanes_bits(overlaps));
        if (HB_UNLIKELY(count >= HB_PAIR_BATCH)) {
            pairs->take(pairs->context, pairs->ones, pairs->others, count);
            count = 0;
        }
        first += LANE_COUNT;
    } while (first < end);
    return count;
}

// The same, from `first`, which is in bucket `from`, to the end of bucket `to`.
LANES_INLINE size_t LANES(pair_with_buckets)(const hb_body_columns *bodies, uint32_t body,
                                             hb_ibox box, const hb_shelf *shelf, uint32_t first,
                                             uint32_t from, uint32_t to, hb_body_pairs *pairs,
                                             size_t count)
{
    if (HB_UNLIKELY(to < from)) {
        count = LANES(pair_with_run)(bodies, body, box, first,
                                     shelf->starts[shelf->bucket_mask + 1], pairs, count);
        first = shelf->starts[0];
    }
    return LANES(pair_with_run)(bodies, body, box, first, shelf->starts[to + 1], pairs, count);
}

// On its own shelf, a body looks only ahead and in the row below.
LANES_INLINE size_t LANES(pair_body)(const hb_body_columns *bodies, uint32_t body, uint32_t bucket,
                                     const hb_shelf *larger, hb_body_pairs *pairs, size_t count,
                                     bool same)
{
    const hb_ibox box = hb_body_box(bodies, body);
    const uint32_t mask = larger->bucket_mask;
    if (same)
        count = LANES(pair_with_buckets)(bodies, body, box, larger, body + 1, bucket & mask,
                                         (bucket + 1) & mask, pairs, count);
    for (uint32_t row = same ? 2 : 0; row < 3; row++) {
        const uint32_t from = (bucket + (row - 1) * larger->row_step - 1) & mask;
        count = LANES(pair_with_buckets)(bodies, body, box, larger, larger->starts[from], from,
                                         (from + 2) & mask, pairs, count);
    }
    return count;
}

LANES_INLINE void LANES(pair_shelves)(hb_body_columns bodies, const hb_shelf *shelf,
                                      hb_shelf larger, hb_body_pairs *pairs, bool same)
{
    enum { BLOCK = 128 };
    size_t count = 0;
    for (size_t first = shelf->starts[0], end = shelf->starts[shelf->bucket_mask + 1]; first < end;
         first += BLOCK) {
        const size_t size = hb_min_size(BLOCK, end - first);
        uint32_t buckets[BLOCK]; // On their own, compilers find these with vectors.
        for (size_t i = 0; i < size; i++)
            buckets[i] = hb_shelf_bucket(&larger, hb_body_box(&bodies, first + i));
        for (size_t i = 0; i < size; i++)
            count = LANES(pair_body)(&bodies, (uint32_t)(first + i), buckets[i], &larger, pairs,
                                     count, same);
    }
    pairs->take(pairs->context, pairs->ones, pairs->others, count);
}

LANES_KERNEL void LANES(find_body_pairs)(const hb_body_columns *bodies, const hb_shelf *shelf,
                                         const hb_shelf *larger, hb_body_pairs *pairs)
{
    if (shelf == larger)
        LANES(pair_shelves)(*bodies, shelf, *larger, pairs, true);
    else
        LANES(pair_shelves)(*bodies, shelf, *larger, pairs, false);
}

// The lengths of some vectors, and by how much their squares pass those of `limits`. Doubles hold
// the squares exactly, so it is all one whether a compiler fuses the sums.
LANES_INLINE lanes_f32 LANES(lengths_of)(const int32_t *xs, const int32_t *ys,
                                         const int32_t *limits, lanes_f32 *excess)
{
    float squares[LANE_COUNT], excesses[LANE_COUNT];
    HB_ONE_VECTOR
    for (int i = 0; i < LANE_COUNT; i++) {
        const double square = (double)xs[i] * xs[i] + (double)ys[i] * ys[i];
        squares[i] = (float)square;
        excesses[i] = (float)(square - (double)limits[i] * limits[i]);
    }
    *excess = lanes_load(excesses);
    return lanes_max(lanes_sqrt(lanes_load(squares)), lanes_splat(1.0F)); // Never divide by zero.
}

LANES_KERNEL void LANES(part_circles)(int32_t *xs, int32_t *ys, const int32_t *reaches,
                                      size_t count)
{
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        lanes_f32 excess;
        const lanes_f32 distance = LANES(lengths_of)(xs + i, ys + i, reaches + i, &excess);
        const lanes_i32 reach = lanes_load(reaches + i), overlaps = lanes_where(excess < 0.0F);
        const lanes_f32 share =
            (lanes_to_float(HB_PARTED_DISTANCE(reach)) - distance) / (distance + distance);
        lanes_store(xs + i, lanes_truncate(lanes_to_float(lanes_load(xs + i)) * share) & overlaps);
        lanes_store(ys + i, lanes_truncate(lanes_to_float(lanes_load(ys + i)) * share) & overlaps);
    }
}

LANES_KERNEL void LANES(cut_pushes)(int32_t *xs, int32_t *ys, int32_t most, size_t count)
{
    int32_t limits[LANE_COUNT];
    lanes_store(limits, lanes_splat(most));
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        lanes_f32 excess;
        const lanes_f32 length = LANES(lengths_of)(xs + i, ys + i, limits, &excess);
        const lanes_mask too_long = lanes_where(excess > 0.0F);
        const lanes_i32 x = lanes_load(xs + i), y = lanes_load(ys + i);
        const lanes_i32 cut_x = lanes_truncate(lanes_to_float(x) / length * (float)most);
        const lanes_i32 cut_y = lanes_truncate(lanes_to_float(y) / length * (float)most);
        lanes_store(xs + i, lanes_select(too_long, cut_x, x));
        lanes_store(ys + i, lanes_select(too_long, cut_y, y));
    }
}

static const hb_crowd_kernels LANES(hb_crowd_kernels) = {LANES(find_within), LANES(find_body_pairs),
                                                         LANES(part_circles), LANES(cut_pushes)};
