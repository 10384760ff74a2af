// The loops of layer_kernels.h.

LANES_INLINE uint32_t LANES(compare_vector)(const hb_layer *layer, uint32_t first, hb_ibox box,
                                            int32_t above)
{
    const lanes_i32 top = lanes_load(layer->y0 + first);
    return lanes_bits(
        lanes_where(lanes_load(layer->x0 + first) < box.x1) &
        lanes_where(lanes_load(layer->x1 + first) > box.x0) & lanes_where(top < box.y1) &
        lanes_where(lanes_load(layer->y1 + first) > box.y0) & lanes_where(top > above));
}

// A bit for each of the first `count` boxes from `first`, up to HB_LAYER_LANES of them, that
// overlaps `box` and whose top is below `above`.
LANES_INLINE uint32_t LANES(compare_boxes)(const hb_layer *layer, uint32_t first, uint32_t count,
                                           hb_ibox box, int32_t above)
{
    uint32_t bits = LANES(compare_vector)(layer, first, box, above);
    for (uint32_t i = LANE_COUNT; i < HB_LAYER_LANES && i < count; i += LANE_COUNT)
        bits |= LANES(compare_vector)(layer, first + i, box, above) << i;
    return bits & ((1U << count) - 1);
}

LANES_INLINE void LANES(scan_boxes)(hb_layer_scan *scan, uint32_t first, uint32_t end, hb_ibox box,
                                    int32_t above)
{
    do {
        const uint32_t count = end - first < HB_LAYER_LANES ? end - first : HB_LAYER_LANES;
        hb_scan_add(scan, first, LANES(compare_boxes)(&scan->layer, first, count, box, above));
        first += HB_LAYER_LANES;
    } while (HB_UNLIKELY(first < end));
}

// From box `first` to the end of cell `last`, for the boxes that start in `row`.
LANES_INLINE void LANES(scan_row)(hb_layer_scan *scan, uint32_t first, bool wraps, uint32_t last,
                                  int32_t row, hb_ibox box)
{
    const int32_t height = 1 << scan->layer.row_shift, top = row * height;
    box.y1 = hb_min(box.y1, top + height);
    if (HB_UNLIKELY(wraps)) {
        LANES(scan_boxes)(scan, first, scan->layer.count, box, top - 1);
        first = 0;
    }
    LANES(scan_boxes)(scan, first, scan->layer.starts[last + 1], box, top - 1);
}

LANES_INLINE void LANES(scan_rows)(hb_layer_scan *scan, int32_t row, int32_t last_row, hb_ibox box)
{
    const hb_layer *layer = &scan->layer;
    for (; row <= last_row; row++) {
        const uint32_t first =
            hb_layer_cell(layer, (box.x0 - layer->widest) >> layer->column_shift, row);
        const uint32_t last = hb_layer_cell(layer, (box.x1 - 1) >> layer->column_shift, row);
        LANES(scan_row)(scan, layer->starts[first], last < first, last, row, box);
    }
}

LANES_INLINE void LANES(scan_layer)(hb_layer_scan *scan, hb_ibox box)
{
    const hb_layer *layer = &scan->layer;
    const int32_t row = (box.y0 - layer->tallest) >> layer->row_shift;
    const int32_t last_row = (box.y1 - 1) >> layer->row_shift;
    const int64_t columns = (((int64_t)box.x1 - box.x0 + layer->widest) >> layer->column_shift) + 2;
    if (((int64_t)last_row - row + 1) * columns > layer->cell_mask)
        LANES(scan_boxes)(scan, 0, layer->count, box, INT32_MIN);
    else
        LANES(scan_rows)(scan, row, last_row, box);
}

// Compares a vector of boxes with those that follow them: each with the next, then each with the
// one after, and so on. Bit d of a lane is for the box d + 1 places on. It goes on until it has
// covered each lane's `wanted`, which is at most 32.
LANES_INLINE lanes_u32 LANES(compare_followers)(const hb_layer *layer, uint32_t first,
                                                lanes_i32 wanted)
{
    enum { UNROLLED = LANE_COUNT > 1 ? 4 : 1 };
    const lanes_i32 x0 = lanes_load(layer->x0 + first), y0 = lanes_load(layer->y0 + first);
    const lanes_i32 x1 = lanes_load(layer->x1 + first), y1 = lanes_load(layer->y1 + first);
    lanes_u32 bits = lanes_splat(0U);
    int32_t done = 0;
    do {
        lanes_i32 some = lanes_splat(0);
        for (size_t step = UNROLLED; step; step--) {
            const size_t other = (size_t)first + (size_t)done + step;
            some += some - (lanes_where(x1 > lanes_load(layer->x0 + other)) &
                            lanes_where(y1 > lanes_load(layer->y0 + other)) &
                            lanes_where(lanes_load(layer->x1 + other) > x0) &
                            lanes_where(lanes_load(layer->y1 + other) > y0));
        }
        bits |= (lanes_u32)some << done;
        done += UNROLLED;
    } while (done < 2 * (UNROLLED - 1) || lanes_bits(lanes_where(wanted > done)));
    return bits & ~lanes_shift_left(lanes_splat(UINT32_MAX), (lanes_u32)wanted);
}

// A block of a layer against that layer. A box looks only ahead: along its own row, and into the
// next if it reaches that far. It may find pairs from other rows too, which are then found twice.
LANES_INLINE void LANES(scan_ahead)(hb_layer_scan *scan, uint32_t begin, uint32_t count)
{
    const hb_layer *layer = &scan->layer;
    uint32_t found[HB_SELF_BLOCK];
    uint64_t finders = 0, reaching = 0, crowded = 0;
    hb_scan_prefetch(layer, begin);
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        const uint32_t first = begin + i;
        const lanes_i32 row = lanes_load(layer->y0 + first) >> layer->row_shift;
        const lanes_u32 right = (lanes_u32)lanes_load(layer->x1 + first) - 1;
        const lanes_u32 bottom = (lanes_u32)lanes_load(layer->y1 + first) - 1;
        const lanes_u32 last = ((lanes_u32)row * layer->row_step +
                                (lanes_u32)((lanes_i32)right >> layer->column_shift)) &
                               layer->cell_mask;
        const lanes_u32 followers = lanes_gather(layer->starts + 1, (lanes_i32)last) -
                                    (lanes_u32)lanes_numbers() - (first + 1);
        // A row that wraps past the last cell counts as a great many.
        const lanes_mask few = lanes_where(followers <= 32U);
        const lanes_u32 bits = LANES(compare_followers)(layer, first, (lanes_i32)followers & few);
        lanes_store(found + i, bits);
        finders |= (uint64_t)lanes_bits(lanes_where(bits != 0U)) << i;
        crowded |= (uint64_t)lanes_bits(~few) << i;
        reaching |= (uint64_t)lanes_bits(lanes_where((lanes_i32)bottom >> layer->row_shift != row))
                    << i;
    }
    const uint64_t in_block = UINT64_MAX >> (HB_SELF_BLOCK - count);
    finders &= in_block;
    reaching &= in_block;
    for (crowded &= in_block; crowded; crowded &= crowded - 1) {
        scan->query = begin + (uint32_t)hb_lowest_bit(crowded);
        const hb_ibox box = hb_layer_box(layer, scan->query);
        const int32_t row = box.y0 >> layer->row_shift;
        const uint32_t last = hb_layer_cell(layer, (box.x1 - 1) >> layer->column_shift, row);
        LANES(scan_row)
        (scan, scan->query + 1, layer->starts[last + 1] <= scan->query, last, row, box);
    }
    for (; finders; finders &= finders - 1) {
        scan->query = begin + (uint32_t)hb_lowest_bit(finders);
        hb_scan_add(scan, scan->query + 1, found[scan->query - begin]);
    }
    for (; reaching; reaching &= reaching - 1) {
        scan->query = begin + (uint32_t)hb_lowest_bit(reaching);
        const hb_ibox box = hb_layer_box(layer, scan->query);
        const int32_t row = (box.y0 >> layer->row_shift) + 1;
        LANES(scan_rows)(scan, row, row, box);
    }
}

LANES_KERNEL void LANES(layer_search)(const hb_layer *layer, hb_ibox box, hb_matches *matches)
{
    hb_layer_scan scan = {*layer, matches, matches->batch, 0};
    LANES(scan_layer)(&scan, box);
    hb_scan_flush(&scan);
}

LANES_KERNEL void LANES(layer_join)(const hb_layer *queries, uint32_t begin, uint32_t end,
                                    const hb_layer *layer, hb_matches *matches)
{
    hb_layer_scan scan = {*layer, matches, matches->batch, begin};
    if (queries != layer) {
        for (; scan.query < end; scan.query++)
            LANES(scan_layer)(&scan, hb_layer_box(queries, scan.query));
    } else if (!layer->cell_mask) {
        for (; scan.query < end; scan.query++) {
            const hb_ibox box = hb_layer_box(layer, scan.query);
            LANES(scan_boxes)(&scan, scan.query + 1, layer->count, box, INT32_MIN);
        }
    } else {
        for (; begin < end; begin += HB_SELF_BLOCK) {
            const uint32_t count = end - begin < HB_SELF_BLOCK ? end - begin : HB_SELF_BLOCK;
            LANES(scan_ahead)(&scan, begin, count);
        }
    }
    hb_scan_flush(&scan);
}

// A counting sort by cell. Each loop is kept bare, so that many of its cache misses overlap.
LANES_KERNEL void LANES(layer_sort)(const hb_layer_sort *sort)
{
    const hb_proxy *proxies = sort->proxies;
    const hb_ivec *positions = sort->positions;
    const hb_layer all = sort->layers[sort->first_layer], *layers = sort->layers;
    const uint32_t count = sort->count;
    uint32_t *restrict places = sort->places, *restrict starts = all.starts;
    memset(starts, 0, count * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        const hb_layer *layer = &layers[proxies[i].layer];
        const hb_ivec at = positions[proxies[i].slot];
        places[i] = layer->first +
                    hb_layer_cell(layer, (at.x + proxies[i].bounds.x0) >> layer->column_shift,
                                  (at.y + proxies[i].bounds.y0) >> layer->row_shift);
    }
    for (uint32_t i = 0; i < count; i++)
        starts[places[i]]++;
    for (uint32_t i = 0, total = 0; i < count; i++)
        starts[i] = total += starts[i];
    for (uint32_t i = 0; i < count; i++)
        all.slots[--starts[places[i]]] = i;
    for (uint32_t i = 0; i < count; i++) {
        const hb_proxy proxy = proxies[all.slots[i]];
        const hb_ibox box = hb_ibox_move(proxy.bounds, positions[proxy.slot]);
        all.x0[i] = box.x0;
        all.y0[i] = box.y0;
        all.x1[i] = box.x1;
        all.y1[i] = box.y1;
        all.slots[i] = proxy.slot;
    }
    for (size_t i = sort->first_layer; i < sort->layer_count; i++) {
        const hb_layer layer = layers[i];
        for (size_t cell = 0; layer.first && layer.cell_mask && cell < (size_t)layer.cell_mask + 2;
             cell++)
            layer.starts[cell] -= layer.first;
    }
}

static const hb_layer_kernels LANES(hb_layer_kernels) = {LANES(layer_sort), LANES(layer_search),
                                                         LANES(layer_join)};
