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
    // Whether there are more than four cannot be guessed, so eight are always compared.
    if (LANE_COUNT == 4)
        bits |= LANES(compare_vector)(layer, first + 4, box, above) << 4;
    const uint32_t done = LANE_COUNT << (LANE_COUNT == 4);
    for (uint32_t i = done; i < HB_LAYER_LANES && i < count; i += LANE_COUNT)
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

// From box `first` to the end of bucket `last`, for the boxes that start in `row`.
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
            hb_layer_bucket(layer, (box.x0 - layer->widest) >> layer->column_shift, row);
        const uint32_t last = hb_layer_bucket(layer, (box.x1 - 1) >> layer->column_shift, row);
        LANES(scan_row)(scan, layer->starts[first], last < first, last, row, box);
    }
}

LANES_INLINE void LANES(scan_layer)(hb_layer_scan *scan, hb_ibox box)
{
    const hb_layer *layer = &scan->layer;
    const int32_t row = (box.y0 - layer->tallest) >> layer->row_shift;
    const int32_t last_row = (box.y1 - 1) >> layer->row_shift;
    const int64_t columns = (((int64_t)box.x1 - box.x0 + layer->widest) >> layer->column_shift) + 2;
    if (((int64_t)last_row - row + 1) * columns > layer->bucket_mask)
        LANES(scan_boxes)(scan, 0, layer->count, box, INT32_MIN);
    else
        LANES(scan_rows)(scan, row, last_row, box);
}

// The buckets of some boxes' corners.
LANES_INLINE lanes_i32 LANES(buckets_at)(const hb_layer *layer, lanes_i32 x, lanes_i32 y)
{
    const lanes_u32 row = (lanes_u32)(y >> lanes_by(layer->row_shift));
    return (lanes_i32)(((row * HB_ROW_HASH >> lanes_by(layer->hash_shift)) +
                        (lanes_u32)(x >> lanes_by(layer->column_shift))) &
                       layer->bucket_mask);
}

// Compares a vector of boxes with those that follow them in their rows: each with the next, then
// each with the one after, and so on. Bit d of a lane is for the box d + 1 places on. A lane whose
// row wraps past the last bucket, or has more followers than bits, is left `undone`.
LANES_INLINE lanes_u32 LANES(compare_followers)(const hb_layer *layer, uint32_t first,
                                                lanes_mask *undone)
{
    enum { AT_ONCE = LANE_COUNT > 1 ? 8 : 1, A_TURN = LANE_COUNT == 4 ? 2 : AT_ONCE };
    const int32_t *left = layer->x0 + first, *top = layer->y0 + first;
    const int32_t *right = layer->x1 + first, *bottom = layer->y1 + first;
    const lanes_i32 x0 = lanes_load(left), y0 = lanes_load(top), x1 = lanes_load(right),
                    y1 = lanes_load(bottom);
    const lanes_i32 last = LANES(buckets_at)(layer, (lanes_i32)((lanes_u32)x1 - 1), y0);
    const lanes_i32 followers = (int32_t)(layer->count - 1 - first) - lanes_numbers();
    lanes_u32 bits = lanes_splat(0U);
    lanes_mask more;
    int32_t done = 0;
    do {
        lanes_i32 some = lanes_splat(0);
        // V8 loads all that a turn of a loop needs before it does any sums, so its turns are short.
        HB_UNROLL_BY(1)
        for (int32_t from = done + AT_ONCE - A_TURN + 1; from > done; from -= A_TURN) {
            const int32_t *lefts = left + from, *tops = top + from;
            const int32_t *rights = right + from, *bottoms = bottom + from;
            HB_UNROLL_BY(8)
            for (int32_t step = A_TURN - 1; step >= 0; step--)
                some += some - (lanes_where(x1 > lanes_load(lefts + step)) &
                                lanes_where(y1 > lanes_load(tops + step)) &
                                lanes_where(lanes_load(rights + step) > x0) &
                                lanes_where(lanes_load(bottoms + step) > y0));
        }
        bits |= (lanes_u32)some << lanes_by(done);
        done += AT_ONCE;
        const lanes_i32 next =
            LANES(buckets_at)(layer, lanes_load(left + done + 1), lanes_load(top + done + 1));
        more = ~lanes_where(next > last) & lanes_where(followers > done);
    } while (HB_UNLIKELY(lanes_bits(more)) && done < 32);
    *undone = more | lanes_where(LANES(buckets_at)(layer, x0, y0) > last);
    return bits &
           ~((lanes_u32)*undone | lanes_shift_left(lanes_splat(UINT32_MAX), (lanes_u32)followers));
}

// A block of a layer against that layer. A box looks only ahead: along its own row, and into the
// next if it reaches that far. It may find pairs from other rows too, which are then found twice.
LANES_INLINE void LANES(scan_ahead)(hb_layer_scan *scan, uint32_t begin, uint32_t count)
{
    const hb_layer *layer = &scan->layer;
    uint32_t found[HB_SELF_BLOCK];
    uint64_t finders = 0, reaching = 0, crowded = 0;
    if (layer->count > HB_PROXIES_IN_CACHE)
        hb_scan_prefetch(layer, begin);
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        const uint32_t first = begin + i;
        const lanes_i32 row = lanes_load(layer->y0 + first) >> lanes_by(layer->row_shift);
        const lanes_u32 bottom = (lanes_u32)lanes_load(layer->y1 + first) - 1;
        lanes_mask undone;
        const lanes_u32 bits = LANES(compare_followers)(layer, first, &undone);
        lanes_store(found + i, bits);
        finders |= (uint64_t)lanes_bits(lanes_where(bits != 0U)) << i;
        crowded |= (uint64_t)lanes_bits(undone) << i;
        reaching |= (uint64_t)lanes_bits(
                        lanes_where((lanes_i32)bottom >> lanes_by(layer->row_shift) != row))
                    << i;
    }
    const uint64_t in_block = UINT64_MAX >> (HB_SELF_BLOCK - count);
    finders &= in_block;
    reaching &= in_block;
    for (crowded &= in_block; crowded; crowded &= crowded - 1) {
        scan->query = begin + (uint32_t)hb_lowest_bit(crowded);
        const hb_ibox box = hb_layer_box(layer, scan->query);
        const int32_t row = box.y0 >> layer->row_shift;
        const uint32_t last = hb_layer_bucket(layer, (box.x1 - 1) >> layer->column_shift, row);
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
    } else if (!layer->bucket_mask) {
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

// `all.slots` comes in holding each box's proxy.
LANES_INLINE void LANES(fill_columns)(const hb_layer_sort *sort, const hb_layer all)
{
    enum { BLOCK = 64 };
    const hb_proxy *proxies = sort->proxies;
    const hb_ivec *positions = sort->positions;
    const size_t count = sort->count;
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = hb_min_size(BLOCK, count - first);
        uint32_t *slots = all.slots + first;
        const bool prefetches = count > HB_PROXIES_IN_CACHE && count - first >= 3 * BLOCK;
        for (size_t i = BLOCK; prefetches && i < 2 * BLOCK; i++) {
            HB_PREFETCH(&proxies[slots[i + BLOCK]].slot);
            HB_PREFETCH(&positions[proxies[slots[i]].slot]);
        }
        int32_t *restrict x0 = all.x0 + first, *restrict y0 = all.y0 + first;
        int32_t *restrict x1 = all.x1 + first, *restrict y1 = all.y1 + first;
#if defined(__wasm__) && LANE_COUNT == 4 // Clang makes no vectors of the loops below there.
        for (size_t i = 0; i < size; i++) {
            const hb_proxy *proxy = &proxies[slots[i]];
            int64_t at;
            memcpy(&at, &positions[proxy->slot], sizeof at);
            const lanes_i32 box = lanes_load(&proxy->bounds.x0) + (lanes_i32)wasm_i64x2_splat(at);
            slots[i] = proxy->slot;
            x0[i] = box[0];
            y0[i] = box[1];
            x1[i] = box[2];
            y1[i] = box[3];
        }
#else
        // Whole boxes first and their columns after, so that compilers use vectors for both.
        hb_ibox boxes[BLOCK];
        HB_UNROLL for (size_t i = 0; i < size; i++)
        {
            const hb_proxy *proxy = &proxies[slots[i]];
            hb_ivec at;
            slots[i] = proxy->slot;
            memcpy(&at, &positions[proxy->slot], sizeof at);
            boxes[i] = hb_ibox_move(proxy->bounds, at);
        }
        for (size_t i = 0; i < size; i++) {
            x0[i] = boxes[i].x0;
            y0[i] = boxes[i].y0;
            x1[i] = boxes[i].x1;
            y1[i] = boxes[i].y1;
        }
#endif
    }
}

// Finds each proxy's bucket, among those of all layers.
LANES_INLINE void LANES(find_places)(const hb_layer_sort *sort)
{
    const hb_ivec *positions = sort->positions;
#if defined(__wasm__) // As in fill_columns.
    const hb_layer *layers = sort->layers;
    uint32_t *place = sort->places;
    for (const hb_proxy *it = sort->proxies, *end = it + sort->count; it < end; it++) {
        const hb_ivec corner = {it->bounds.x0, it->bounds.y0};
        *place++ = hb_layer_place(&layers[it->layer], hb_ivec_add(corner, positions[it->slot]));
    }
#else
    enum { BLOCK = 64 };
    for (size_t first = 0; first < sort->count; first += BLOCK) {
        const hb_proxy *proxies = sort->proxies + first;
        uint32_t *places = sort->places + first, mixed = 0;
        const size_t size = hb_min_size(BLOCK, sort->count - first);
        hb_ivec corners[BLOCK];
        HB_UNROLL for (size_t i = 0; i < size; i++)
        {
            const hb_ivec corner = {proxies[i].bounds.x0, proxies[i].bounds.y0};
            corners[i] = hb_ivec_add(corner, positions[proxies[i].slot]);
            mixed |= proxies[i].layer ^ proxies->layer;
        }
        const hb_layer only = sort->layers[proxies->layer];
        for (size_t i = 0; !mixed && i < size; i++)
            places[i] = hb_layer_place(&only, corners[i]);
        for (size_t i = 0; mixed && i < size; i++)
            places[i] = hb_layer_place(&sort->layers[proxies[i].layer], corners[i]);
    }
#endif
}

// A counting sort by bucket. Each loop is kept bare, so that many of its cache misses overlap.
LANES_KERNEL void LANES(layer_sort)(const hb_layer_sort *sort)
{
    const hb_layer all = sort->layers[sort->first_layer];
    const size_t count = sort->count;
    const uint32_t *places = sort->places;
    uint32_t *restrict starts = all.starts, *restrict order = all.slots;
    LANES(find_places)(sort);
    memset(starts, 0, count * sizeof *starts);
    HB_UNROLL for (size_t i = 0; i < count; i++) starts[places[i]]++;
    for (size_t i = sort->first_layer; i < sort->layer_count; i++) {
        const hb_layer layer = sort->layers[i];
        const size_t buckets = layer.bucket_mask ? (size_t)layer.bucket_mask + 2 : layer.count != 0;
        uint32_t total = layer.first;
        HB_UNROLL for (size_t bucket = 0; bucket < buckets; bucket++) layer.starts[bucket] =
            total += layer.starts[bucket];
    }
    HB_UNROLL for (size_t i = 0; i < count; i++) order[--starts[places[i]]] = (uint32_t)i;
    for (size_t i = sort->first_layer; i < sort->layer_count; i++) {
        const hb_layer layer = sort->layers[i];
        const size_t buckets = layer.first && layer.bucket_mask ? (size_t)layer.bucket_mask + 2 : 0;
        for (size_t bucket = 0; bucket < buckets; bucket++)
            layer.starts[bucket] -= layer.first;
    }
    LANES(fill_columns)(sort, all);
}

static const hb_layer_kernels LANES(hb_layer_kernels) = {LANES(layer_sort), LANES(layer_search),
                                                         LANES(layer_join)};
