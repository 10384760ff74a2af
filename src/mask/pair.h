// Building a pair table in memory that the caller supplies, as the caches do.
#ifndef HB_MASK_PAIR_H
#define HB_MASK_PAIR_H

#include "mask/mask.h"

#include <hitbox/pair.h>

// Bytes that may be read past a table's bits, so that a sweep can load rows without counting them.
enum { HB_PAIR_PADDING = 128 };

typedef struct hb_pair_plan {
    hb_pair header;
    bool brush_is_a;      // Which mask is stamped run by run. The other is the stamp.
    size_t table_bytes;   // The header and its bits.
    size_t scratch_bytes; // Needed only while building.
    uint64_t work;        // Roughly, the words that building writes.
} hb_pair_plan;

hb_pair_plan hb_pair_plan_for(const hb_mask *a, const hb_mask *b);

// `table` and `scratch` have the plan's sizes, and are aligned for uint64_t.
void hb_pair_build(const hb_pair_plan *plan, const hb_mask *a, const hb_mask *b, hb_pair *table,
                   uint64_t *scratch);

// The table's bits: bit (dy - y0) * width + (dx - x0) answers for the offset (dx, dy).
static inline const uint64_t *hb_pair_words(const hb_pair *pair)
{
    return (const uint64_t *)(const void *)(pair + 1);
}

#endif
