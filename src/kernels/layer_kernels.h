// Searching a layer: boxes of about one size, sorted into a grid by their top-left corners.
//
// Cell (column, row) is kept at (row * row_step + column) & cell_mask. So a layer costs what its
// boxes do, however far apart they lie, and the cells of a row stay side by side: one vector load
// reads the boxes of several. Other rows share those places, and their boxes fail the comparison.
#ifndef HB_KERNELS_LAYER_KERNELS_H
#define HB_KERNELS_LAYER_KERNELS_H

#include "geometry/grid.h"
#include "kernels/isa.h"

enum {
    HB_LAYER_LANES = 16, // Kernels read this many boxes at once, so this many spare ones follow.
    HB_MATCH_BATCH = 256,
    HB_SELF_BLOCK = 64, // Boxes of a layer that meet it at once: a bit each in one word.
};

typedef struct hb_layer {
    int32_t *x0, *y0, *x1, *y1;
    uint32_t *slots;
    uint32_t *starts; // Each cell's first box, and then `count`.
    uint32_t count;
    uint32_t cell_mask; // Zero: there are too few boxes for a grid, and no `starts`.
    uint32_t row_step;
    int32_t column_shift, row_shift;
    int32_t widest, tallest; // No more than a cell.
    uint8_t role, side;
} hb_layer;

// Box `query` overlaps the boxes of the layer from `first` on that have their bits set.
typedef struct hb_match {
    uint32_t query, first, bits;
} hb_match;

// Matches are collected without a branch, and handed over in batches.
typedef struct hb_matches {
    void (*take)(void *context, const hb_match *matches, size_t count);
    void *context;
    hb_match batch[HB_MATCH_BATCH];
} hb_matches;

typedef struct hb_layer_kernels {
    // Matches one box against a layer.
    void (*search)(const hb_layer *layer, hb_ibox box, hb_matches *matches);
    // Matches boxes `begin` up to `end` of `queries` against a layer. When the two layers are the
    // same, each pair is found at least once.
    void (*join)(const hb_layer *queries, uint32_t begin, uint32_t end, const hb_layer *layer,
                 hb_matches *matches);
} hb_layer_kernels;

extern const hb_layer_kernels hb_layer_kernels_scalar, hb_layer_kernels_avx2,
    hb_layer_kernels_avx512, hb_layer_kernels_simd128;

const hb_layer_kernels *hb_layer_kernels_active(void);

static inline uint32_t hb_layer_cell(const hb_layer *layer, int32_t column, int32_t row)
{
    return ((uint32_t)row * layer->row_step + (uint32_t)column) & layer->cell_mask;
}

static inline hb_ibox hb_layer_box(const hb_layer *layer, uint32_t i)
{
    return (hb_ibox){layer->x0[i], layer->y0[i], layer->x1[i], layer->y1[i]};
}

// All that a kernel set supplies: a bit for each of the first `count` boxes from `first`, up to
// HB_LAYER_LANES of them, that overlaps `box` and whose top is below `above`.
typedef uint32_t hb_layer_compare(const hb_layer *layer, uint32_t first, uint32_t count,
                                  hb_ibox box, int32_t above);

typedef struct hb_layer_scan {
    hb_layer layer; // A copy, which the compiler knows that nothing writes to.
    hb_matches *matches;
    hb_match *next;
    uint32_t query;
} hb_layer_scan;

HB_FORCE_INLINE void hb_scan_flush(hb_layer_scan *scan)
{
    hb_matches *matches = scan->matches;
    if (scan->next != matches->batch)
        matches->take(matches->context, matches->batch, (size_t)(scan->next - matches->batch));
    scan->next = matches->batch;
}

HB_FORCE_INLINE void hb_scan_add(hb_layer_scan *scan, uint32_t first, uint32_t bits)
{
    *scan->next = (hb_match){scan->query, first, bits};
    scan->next += bits != 0;
    if (HB_UNLIKELY(scan->next == scan->matches->batch + HB_MATCH_BATCH))
        hb_scan_flush(scan);
}

HB_FORCE_INLINE void hb_scan_boxes(hb_layer_scan *scan, uint32_t first, uint32_t end, hb_ibox box,
                                   int32_t above, hb_layer_compare *compare)
{
    do {
        const uint32_t count = end - first < HB_LAYER_LANES ? end - first : HB_LAYER_LANES;
        hb_scan_add(scan, first, compare(&scan->layer, first, count, box, above));
        first += HB_LAYER_LANES;
    } while (HB_UNLIKELY(first < end));
}

// From box `first` to the end of cell `last`, for the boxes that start in `row`.
HB_FORCE_INLINE void hb_scan_row(hb_layer_scan *scan, uint32_t first, bool wraps, uint32_t last,
                                 int32_t row, hb_ibox box, hb_layer_compare *compare)
{
    const int32_t height = 1 << scan->layer.row_shift, top = row * height;
    box.y1 = hb_min(box.y1, top + height);
    if (HB_UNLIKELY(wraps)) {
        hb_scan_boxes(scan, first, scan->layer.count, box, top - 1, compare);
        first = 0;
    }
    hb_scan_boxes(scan, first, scan->layer.starts[last + 1], box, top - 1, compare);
}

HB_FORCE_INLINE void hb_scan_rows(hb_layer_scan *scan, int32_t row, int32_t last_row, hb_ibox box,
                                  hb_layer_compare *compare)
{
    const hb_layer *layer = &scan->layer;
    for (; row <= last_row; row++) {
        const uint32_t first =
            hb_layer_cell(layer, (box.x0 - layer->widest) >> layer->column_shift, row);
        const uint32_t last = hb_layer_cell(layer, (box.x1 - 1) >> layer->column_shift, row);
        hb_scan_row(scan, layer->starts[first], last < first, last, row, box, compare);
    }
}

HB_FORCE_INLINE void hb_scan_layer(hb_layer_scan *scan, hb_ibox box, hb_layer_compare *compare)
{
    const hb_layer *layer = &scan->layer;
    const int32_t row = (box.y0 - layer->tallest) >> layer->row_shift;
    const int32_t last_row = (box.y1 - 1) >> layer->row_shift;
    const int64_t columns = (((int64_t)box.x1 - box.x0 + layer->widest) >> layer->column_shift) + 2;
    if (((int64_t)last_row - row + 1) * columns > layer->cell_mask)
        hb_scan_boxes(scan, 0, layer->count, box, INT32_MIN, compare);
    else
        hb_scan_rows(scan, row, last_row, box, compare);
}

// The rows below the blocks are read in order, but too sparsely for the CPU to notice.
HB_FORCE_INLINE void hb_scan_prefetch(const hb_layer *layer, uint32_t begin)
{
    const uint32_t below = hb_layer_cell(layer, layer->x0[begin] >> layer->column_shift,
                                         (layer->y0[begin] >> layer->row_shift) + 1);
    const void *const columns[] = {layer->x0, layer->y0, layer->x1, layer->y1, layer->slots};
    const size_t ahead = (size_t)layer->starts[below] + 2 * HB_SELF_BLOCK;
    for (size_t i = 0; i < HB_SELF_BLOCK; i += HB_LAYER_LANES) {
        HB_PREFETCH((uintptr_t)layer->starts + (below + 2 * HB_SELF_BLOCK + i) * sizeof(uint32_t));
        for (size_t column = 0; column < HB_COUNT_OF(columns); column++)
            HB_PREFETCH((uintptr_t)columns[column] + (ahead + i) * sizeof(uint32_t));
    }
}

// A block of a layer against that layer. A box looks only ahead: along its own row, and into the
// next if it reaches that far. The first loop has no branch to mispredict, and no store whose
// address waits for a comparison. It may find pairs from other rows too, which are then found
// twice.
HB_FORCE_INLINE void hb_scan_ahead(hb_layer_scan *scan, uint32_t begin, uint32_t count,
                                   hb_layer_compare *compare)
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
            found[i] = compare(layer, next, end - next, box, INT32_MIN);
        } else {
            scan->query = next - 1;
            hb_scan_row(scan, next, end < next, last, row, box, compare);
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
        hb_scan_rows(scan, row, row, box, compare);
    }
}

HB_FORCE_INLINE void hb_layer_search(const hb_layer *layer, hb_ibox box, hb_matches *matches,
                                     hb_layer_compare *compare)
{
    hb_layer_scan scan = {*layer, matches, matches->batch, 0};
    hb_scan_layer(&scan, box, compare);
    hb_scan_flush(&scan);
}

HB_FORCE_INLINE void hb_layer_join(const hb_layer *queries, uint32_t begin, uint32_t end,
                                   const hb_layer *layer, hb_matches *matches,
                                   hb_layer_compare *compare)
{
    hb_layer_scan scan = {*layer, matches, matches->batch, begin};
    if (queries != layer) {
        for (; scan.query < end; scan.query++)
            hb_scan_layer(&scan, hb_layer_box(queries, scan.query), compare);
    } else if (!layer->cell_mask) {
        for (; scan.query < end; scan.query++)
            hb_scan_boxes(&scan, scan.query + 1, layer->count, hb_layer_box(layer, scan.query),
                          INT32_MIN, compare);
    } else {
        for (; begin < end; begin += HB_SELF_BLOCK)
            hb_scan_ahead(&scan, begin, end - begin < HB_SELF_BLOCK ? end - begin : HB_SELF_BLOCK,
                          compare);
    }
    hb_scan_flush(&scan);
}

#endif
