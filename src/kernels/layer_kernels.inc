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

// A block of a layer against that layer. A box looks only ahead: along its own row, and into the
// next if it reaches that far. The first loop has no branch to mispredict, and no store whose
// address waits for a comparison. It may find pairs from other rows too, which are then found
// twice.
LANES_INLINE void LANES(scan_ahead)(hb_layer_scan *scan, uint32_t begin, uint32_t count)
{
    const hb_layer *layer = &scan->layer;
    uint32_t found[HB_SELF_BLOCK] = {0};
    uint64_t finders = 0, reaching = 0;
    hb_scan_prefetch(layer, begin);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = begin + i + 1;
        const hb_ibox box = hb_layer_box(layer, next - 1);
        const int32_t row = box.y0 >> layer->row_shift;
        const uint32_t last = hb_layer_cell(layer, (box.x1 - 1) >> layer->column_shift, row);
        const uint32_t end = layer->starts[last + 1];
        if (HB_LIKELY(end - next <= HB_LAYER_LANES)) {
            found[i] = LANES(compare_boxes)(layer, next, end - next, box, INT32_MIN);
        } else {
            scan->query = next - 1;
            LANES(scan_row)(scan, next, end < next, last, row, box);
        }
        finders |= (uint64_t)(found[i] != 0) << i;
        reaching |= (uint64_t)((box.y1 - 1) >> layer->row_shift != row) << i;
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
        for (; scan.query < end; scan.query++)
            LANES(scan_boxes)
        (&scan, scan.query + 1, layer->count, hb_layer_box(layer, scan.query), INT32_MIN);
    } else {
        for (; begin < end; begin += HB_SELF_BLOCK)
            LANES(scan_ahead)
        (&scan, begin, end - begin < HB_SELF_BLOCK ? end - begin : HB_SELF_BLOCK);
    }
    hb_scan_flush(&scan);
}

static const hb_layer_kernels LANES(hb_layer_kernels) = {LANES(layer_search), LANES(layer_join)};
