// Searching a layer: boxes of about one size, sorted into a grid by their top-left corners.
//
// Bucket (column, row) is kept at (a hash of row + column) & bucket_mask. So a layer costs what its
// boxes do, however far apart they lie, and the buckets of a row stay side by side: one vector load
// reads the boxes of several. Other rows share those places, and their boxes fail the comparison.
#ifndef HB_KERNELS_LAYER_KERNELS_H
#define HB_KERNELS_LAYER_KERNELS_H

#include "base/grid.h"
#include "kernels/isa.h"

enum {
    HB_LAYER_LANES = 16,        // Kernels compare this many boxes with one at once.
    HB_LAYER_SPARE = 64,        // They may read this many past the end.
    HB_PROXIES_IN_CACHE = 4096, // With no more than this, prefetching only costs.
    HB_MATCH_BATCH = 256,
    HB_SELF_BLOCK = 64, // Boxes of a layer that meet it at once: a bit each in one word.
};

// The golden ratio spreads any run of rows evenly.
#define HB_ROW_HASH UINT32_C(0x9e3779b9)

typedef struct hb_layer {
    int32_t *x0, *y0, *x1, *y1;
    uint32_t *slots;
    uint32_t *starts; // Each bucket's first box, and then `count`.
    uint32_t count;
    uint32_t first;       // How many boxes the layers that are sorted with it have before it.
    uint32_t bucket_mask; // Zero: there are too few boxes for a grid, and no `starts`.
    int32_t hash_shift;   // Leaves as many of a row's hash's top bits as `bucket_mask` has.
    int32_t column_shift, row_shift;
    // A row is at least as tall as any box, and there are more buckets than a box spans.
    int32_t widest, tallest;
    uint8_t role, side, level;
    uint8_t halvings; // Of its buckets, as it is crowded.
} hb_layer;

// One role of one actor.
typedef struct hb_proxy {
    hb_ibox bounds; // From the actor's position.
    uint32_t slot, layer;
} hb_proxy;

// The proxies belong to the layers from `first_layer` on, whose columns follow one another.
typedef struct hb_layer_sort {
    const hb_proxy *proxies;
    uint32_t count;
    const hb_ivec *positions; // By slot.
    const hb_layer *layers;
    size_t first_layer, layer_count;
    uint32_t *places; // Room for `count`.
} hb_layer_sort;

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
    // Fills the layers' columns. There is at least one proxy.
    void (*sort)(const hb_layer_sort *sort);
    // Matches one box against a layer.
    void (*search)(const hb_layer *layer, hb_ibox box, hb_matches *matches);
    // Matches boxes `begin` up to `end` of `queries` against a layer. When the two layers are the
    // same, each pair is found at least once.
    void (*join)(const hb_layer *queries, uint32_t begin, uint32_t end, const hb_layer *layer,
                 hb_matches *matches);
} hb_layer_kernels;

HB_DECLARE_KERNELS(hb_layer_kernels);

static inline const hb_layer_kernels *hb_layer_kernels_active(void)
{
    return HB_KERNELS(hb_layer_kernels);
}

static inline uint32_t hb_layer_bucket(const hb_layer *layer, int32_t column, int32_t row)
{
    return (((uint32_t)row * HB_ROW_HASH >> layer->hash_shift) + (uint32_t)column) &
           layer->bucket_mask;
}

// The bucket of a box with this top-left corner, counted on from those of the layers before.
static inline uint32_t hb_layer_place(const hb_layer *layer, hb_ivec corner)
{
    return layer->first +
           hb_layer_bucket(layer, corner.x >> layer->column_shift, corner.y >> layer->row_shift);
}

static inline hb_ibox hb_layer_box(const hb_layer *layer, uint32_t i)
{
    return (hb_ibox){layer->x0[i], layer->y0[i], layer->x1[i], layer->y1[i]};
}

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

// The rows below the blocks are read in order, but too sparsely for the CPU to notice.
HB_FORCE_INLINE void hb_scan_prefetch(const hb_layer *layer, uint32_t begin)
{
    const uint32_t below = hb_layer_bucket(layer, layer->x0[begin] >> layer->column_shift,
                                           (layer->y0[begin] >> layer->row_shift) + 1);
    const void *const columns[] = {layer->x0, layer->y0, layer->x1, layer->y1, layer->slots};
    const size_t ahead = (size_t)layer->starts[below] + 2 * HB_SELF_BLOCK;
    for (size_t i = 0; i < HB_SELF_BLOCK; i += HB_LAYER_LANES) {
        HB_PREFETCH((uintptr_t)layer->starts + (below + 2 * HB_SELF_BLOCK + i) * sizeof(uint32_t));
        for (size_t column = 0; column < HB_COUNT_OF(columns); column++)
            HB_PREFETCH((uintptr_t)columns[column] + (ahead + i) * sizeof(uint32_t));
    }
}

#endif
