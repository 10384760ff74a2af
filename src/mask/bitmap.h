// A plain bitmap to draw on, row by row. Masks and pair tables are worked out on one.
#ifndef HB_MASK_BITMAP_H
#define HB_MASK_BITMAP_H

#include <hitbox/base.h>

// Pixel x of a row is bit x % 64 of its word x / 64.
typedef struct hb_bitmap {
    int32_t width, height;
    size_t row_words;
    uint64_t *words;
} hb_bitmap;

// Makes a clear bitmap.
hb_status hb_bitmap_create(hb_bitmap *bitmap, int32_t width, int32_t height,
                           const hb_allocator *allocator, hb_error *error);
void hb_bitmap_destroy(hb_bitmap *bitmap, const hb_allocator *allocator);

static inline uint64_t *hb_bitmap_row(const hb_bitmap *bitmap, int32_t y)
{
    return bitmap->words + (size_t)y * bitmap->row_words;
}

// Sets pixels x0 up to x1 of a row.
void hb_bitmap_fill(hb_bitmap *bitmap, int32_t y, int32_t x0, int32_t x1);

// ORs the bitmap with itself moved right, or down. Set pixels must have room to move right.
void hb_bitmap_smear_right(hb_bitmap *bitmap, int32_t distance);
void hb_bitmap_smear_down(hb_bitmap *bitmap, int32_t distance);

#endif
