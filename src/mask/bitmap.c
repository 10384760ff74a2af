#include "mask/bitmap.h"

#include "base/error.h"
#include "base/memory.h"

hb_status hb_bitmap_create(hb_bitmap *bitmap, int32_t width, int32_t height,
                           const hb_allocator *allocator, hb_error *error)
{
    *bitmap = (hb_bitmap){width, height, ((size_t)width + 63) / 64, NULL};
    bitmap->words =
        hb_allocate_zeroed(allocator, bitmap->row_words * (size_t)height, sizeof(uint64_t));
    if (!bitmap->words)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a %dx%d mask", width, height);
    return HB_OK;
}

void hb_bitmap_destroy(hb_bitmap *bitmap, const hb_allocator *allocator)
{
    hb_release(allocator, bitmap->words, bitmap->row_words * (size_t)bitmap->height,
               sizeof(uint64_t));
    bitmap->words = NULL;
}

void hb_bitmap_fill(hb_bitmap *bitmap, int32_t y, int32_t x0, int32_t x1)
{
    if (x0 >= x1)
        return;
    uint64_t *row = hb_bitmap_row(bitmap, y);
    const int32_t last = (x1 - 1) / 64;
    uint64_t bits = UINT64_MAX << (x0 % 64);
    for (int32_t word = x0 / 64; word < last; word++) {
        row[word] |= bits;
        bits = UINT64_MAX;
    }
    row[last] |= bits & (UINT64_MAX >> (63 - (x1 - 1) % 64));
}

void hb_bitmap_smear_right(hb_bitmap *bitmap, int32_t distance)
{
    // No pixel leaves its row, so the rows can move as one long number.
    uint64_t *words = bitmap->words;
    const size_t skip = (size_t)distance / 64;
    const int shift = distance % 64;
    for (size_t i = bitmap->row_words * (size_t)bitmap->height; i-- > skip;) {
        const uint64_t carry = i > skip ? words[i - skip - 1] >> 1 >> (63 - shift) : 0;
        words[i] |= words[i - skip] << shift | carry;
    }
}

void hb_bitmap_smear_down(hb_bitmap *bitmap, int32_t distance)
{
    const size_t skip = bitmap->row_words * (size_t)distance;
    for (size_t i = bitmap->row_words * (size_t)bitmap->height; i-- > skip;)
        bitmap->words[i] |= bitmap->words[i - skip];
}
