// How a mask is stored.
//
// Only the tight box around the set pixels is kept, as strips 32 pixels wide. A strip's rows are
// contiguous, so one vector load reads 8 or 16 rows. Bit 0 is a strip's leftmost pixel.
// "Tight" coordinates start at that box's top-left; "picture" coordinates at the picture's.
#ifndef HB_MASK_MASK_H
#define HB_MASK_MASK_H

#include "mask/bitmap.h"

#include <hitbox/mask.h>

enum {
    HB_STRIP_SHIFT = 5,
    HB_STRIP_WIDTH = 1 << HB_STRIP_SHIFT,
    HB_TILE_ROWS = 32, // Kernels read this many rows at once, so as many zeros end a mask.
};

struct hb_mask {
    int32_t left, top;     // The tight box, in the picture.
    int32_t columns, rows; // Its size. Both are zero when no pixel is set.
    int64_t word_count;    // In all strips.
    int32_t width, height; // The picture's size.
    int32_t area;
    int32_t runs;  // Unbroken stretches of set pixels, over all rows.
    uint64_t hash; // Of the sizes and pixels. Caches use it to tell masks that reuse an address.
    // With the tight box these make an octagon around the pixels: how far each corner is cut off,
    // along both of its sides. The order is top-left, top-right, bottom-left, bottom-right.
    uint16_t corner_cuts[4];
    hb_allocator allocator;
    uint32_t words[];
};

// Set pixels from `start` up to `end`, in tight coordinates.
typedef struct hb_run {
    int32_t start, end;
} hb_run;

static inline int32_t hb_mask_strip_count(const hb_mask *mask)
{
    return (mask->columns + HB_STRIP_WIDTH - 1) / HB_STRIP_WIDTH;
}

static inline const uint32_t *hb_mask_strip(const hb_mask *mask, int32_t strip)
{
    return mask->words + (size_t)strip * (size_t)mask->rows;
}

// In tight coordinates, which may lie outside the box.
static inline bool hb_mask_bit(const hb_mask *mask, int32_t x, int32_t y)
{
    return (uint32_t)x < (uint32_t)mask->columns && (uint32_t)y < (uint32_t)mask->rows &&
           (hb_mask_strip(mask, x / HB_STRIP_WIDTH)[y] >> (x % HB_STRIP_WIDTH) & 1);
}

// The 32 pixels from (x, y) rightward, in tight coordinates. Only `x` may lie outside the box.
static inline uint32_t hb_mask_word(const hb_mask *mask, int32_t x, int32_t y)
{
    const uint32_t strip = (uint32_t)(x >> HB_STRIP_SHIFT);
    const uint32_t strips = (uint32_t)hb_mask_strip_count(mask);
    const uint64_t low = strip < strips ? hb_mask_strip(mask, (int32_t)strip)[y] : 0;
    const uint64_t high = strip + 1 < strips ? hb_mask_strip(mask, (int32_t)(strip + 1))[y] : 0;
    return (uint32_t)((high << HB_STRIP_WIDTH | low) >> (x & (HB_STRIP_WIDTH - 1)));
}

// Makes a mask of the bitmap's size.
hb_status hb_mask_from_bitmap(const hb_bitmap *bitmap, const hb_allocator *allocator, hb_mask **out,
                              hb_error *error);

// The bytes that a mask with a tight box of this size takes.
static inline size_t hb_mask_bytes_for(int32_t columns, int32_t rows)
{
    const size_t strips = ((size_t)columns + HB_STRIP_WIDTH - 1) / HB_STRIP_WIDTH;
    return sizeof(hb_mask) + (strips * (size_t)rows + HB_TILE_ROWS) * sizeof(uint32_t);
}

// Starts a mask in memory of that size. Write its strips, and then call hb_mask_measure.
void hb_mask_init(hb_mask *mask, hb_pixel_box tight, int32_t width, int32_t height);

// For strips from outside: whether pixels reach each side of the box, and none lies beyond it.
bool hb_mask_box_is_tight(const hb_mask *mask);

// Works out all that a mask knows about its pixels.
void hb_mask_measure(hb_mask *mask);

// The bytes that a mask takes. It holds no pointer into itself, so copying them copies it.
size_t hb_mask_bytes(const hb_mask *mask);

bool hb_mask_equal(const hb_mask *a, const hb_mask *b);

// Moves `run` to the next one in row `y` that has pixels from `run->end` up to `limit`, cut to that
// range. Start with {x, x}. Everything is in tight coordinates, and inside the box.
bool hb_mask_next_run(const hb_mask *mask, int32_t y, int32_t limit, hb_run *run);

// Whether any pixel is set in a box, in tight coordinates, that may reach outside the mask.
bool hb_mask_any_in_box(const hb_mask *mask, hb_pixel_box box);

// Draws the set pixels with the tight box's top-left at (x, y). They must fit.
void hb_mask_draw(const hb_mask *mask, hb_bitmap *bitmap, int32_t x, int32_t y);

#endif
