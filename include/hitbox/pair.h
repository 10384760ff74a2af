/// Pair tables: every answer for two masks, worked out once. Whether two masks hit depends only on
/// their offset, so a test is one bit of a bitmap, and costs about as much as a box test.
/// A table never changes once it is made, so any number of threads may share it.
#ifndef HITBOX_PAIR_H
#define HITBOX_PAIR_H

#include "mask.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most offsets in one table, at one bit each: 8 MiB. Masks whose set pixels span wa by ha and
/// wb by hb have (wa + wb - 1) * (ha + hb - 1).
enum { HB_MAX_PAIR_OFFSETS = 1 << 26 };

/// The fields are here only so that the look-up can be inlined. The bits follow the struct, row
/// after row, in 64-bit words.
typedef struct hb_pair {
    int32_t x0, y0; ///< The offset that the first bit answers for.
    uint32_t width, height;
} hb_pair;

/// Works out the table for two masks, with a's allocator. The masks may be destroyed afterwards.
/// The caller destroys `*out`, which is NULL on failure.
/// @return HB_ERR_LIMIT past HB_MAX_PAIR_OFFSETS, or if the work would take seconds: that is, when
/// for both masks (runs of set pixels) * (the other's height) * (the table's width) passes 2^37.
HB_API hb_status hb_pair_create(const hb_mask *a, const hb_mask *b, hb_pair **out, hb_error *error);

/// Frees a table. Accepts NULL.
HB_API void hb_pair_destroy(hb_pair *pair);

/// The answer of hb_mask_overlap(a, b, dx, dy). Any offset is valid; a NULL table answers no.
/// C and C++ get an inline form. The function serves other languages.
HB_API bool hb_pair_overlap(const hb_pair *pair, int dx, int dy);

static inline bool hb_pair_overlap_inline(const hb_pair *pair, int dx, int dy)
{
    if (!pair)
        return false;
    const uint32_t column = (uint32_t)dx - (uint32_t)pair->x0;
    const uint32_t row = (uint32_t)dy - (uint32_t)pair->y0;
    if (column >= pair->width || row >= pair->height)
        return false;
    const uint32_t bit = row * pair->width + column;
    const uint64_t *words = (const uint64_t *)(const void *)(pair + 1);
    return (words[(size_t)bit / 64] >> (bit % 64)) & 1;
}
#define hb_pair_overlap(pair, dx, dy) hb_pair_overlap_inline(pair, dx, dy)

#ifdef __cplusplus
}
#endif

#endif
