// Building a pair table in memory that the caller supplies, as the caches do.
#ifndef HB_MASK_PAIR_H
#define HB_MASK_PAIR_H

#include "mask/mask.h"

#include <hitbox/pair.h>

typedef struct hb_pair_plan {
    hb_pair header;
    bool brush_is_a;      // Which mask is stamped run by run. The other is the stamp.
    size_t table_bytes;   // The header and its bits.
    size_t scratch_bytes; // Needed only while building.
    uint64_t work;        // Roughly, the words that building writes.
} hb_pair_plan;

hb_pair_plan hb_pair_plan_for(const hb_mask *a, const hb_mask *b);

// A table on its way. The stamp's rows are as long as the table's, so each is one long row of bits,
// and to move the stamp is to shift it.
typedef struct hb_pair_builder {
    uint64_t *table;
    hb_bitmap stamp;
    const hb_mask *brush;
    bool brush_is_b;
    int32_t width;
    int32_t first_bit; // Where the tight offsets start.
    int32_t length;    // Of the smeared stamp. This pass draws runs from that to under twice that.
    bool longer;       // It has seen a run that needs another pass.
    int32_t y;         // The brush's row,
    hb_run run;        // and the latest run in it.
} hb_pair_builder;

// `table` and `scratch` have the plan's sizes, and are aligned for uint64_t.
void hb_pair_builder_begin(hb_pair_builder *builder, const hb_pair_plan *plan, const hb_mask *a,
                           const hb_mask *b, hb_pair *table, uint64_t *scratch);

// Works until the table is whole, which returns true, or until it has written `*credit` words,
// which it takes from that.
bool hb_pair_builder_advance(hb_pair_builder *builder, int64_t *credit);

// The table's bits: bit (dy - y0) * width + (dx - x0) answers for the offset (dx, dy).
static inline const uint64_t *hb_pair_words(const hb_pair *pair)
{
    return (const uint64_t *)(const void *)(pair + 1);
}

#endif
