// Packing a bitmap into a mask, and reading a mask's pixels.
#include "mask/mask.h"

#include "base/error.h"
#include "base/integer.h"
#include "base/memory.h"

#include <string.h>

static hb_pixel_box bitmap_tight_box(const hb_bitmap *bitmap)
{
    hb_pixel_box box = {bitmap->width, bitmap->height, 0, 0};
    for (int32_t y = 0; y < bitmap->height; y++) {
        const uint64_t *row = hb_bitmap_row(bitmap, y);
        for (int32_t word = 0; word < (int32_t)bitmap->row_words; word++) {
            if (!row[word])
                continue;
            box.x0 = hb_min(box.x0, word * 64 + hb_lowest_bit(row[word]));
            box.x1 = hb_max(box.x1, word * 64 + hb_highest_bit(row[word]) + 1);
            box.y0 = hb_min(box.y0, y);
            box.y1 = y + 1;
        }
    }
    return box.y1 ? box : (hb_pixel_box){0};
}

static uint32_t bitmap_strip_at(const hb_bitmap *bitmap, int32_t x, int32_t y)
{
    const uint64_t *row = hb_bitmap_row(bitmap, y);
    const size_t word = (size_t)x / 64;
    uint64_t bits = row[word] >> (x % 64);
    if (x % 64 > 64 - HB_STRIP_WIDTH && word + 1 < bitmap->row_words)
        bits |= row[word + 1] << (64 - x % 64);
    return (uint32_t)bits;
}

void hb_mask_init(hb_mask *mask, hb_pixel_box tight, int32_t width, int32_t height)
{
    memset(mask, 0, sizeof *mask);
    mask->left = tight.x0;
    mask->top = tight.y0;
    mask->columns = tight.x1 - tight.x0;
    mask->rows = tight.y1 - tight.y0;
    mask->word_count = (int64_t)hb_mask_strip_count(mask) * mask->rows;
    mask->width = width;
    mask->height = height;
    memset(mask->words + mask->word_count, 0, HB_TILE_ROWS * sizeof(uint32_t));
}

bool hb_mask_box_is_tight(const hb_mask *mask)
{
    const int32_t columns = mask->columns, rows = mask->rows;
    if (!columns || !rows)
        return !(columns | rows | mask->left | mask->top);
    const uint32_t *last = hb_mask_strip(mask, hb_mask_strip_count(mask) - 1);
    uint32_t bits = 0;
    for (int32_t y = 0; y < rows; y++)
        bits |= last[y];
    return bits >> (columns - 1) % HB_STRIP_WIDTH == 1 &&
           hb_mask_any_in_box(mask, (hb_pixel_box){0, 0, 1, rows}) &&
           hb_mask_any_in_box(mask, (hb_pixel_box){0, 0, columns, 1}) &&
           hb_mask_any_in_box(mask, (hb_pixel_box){0, rows - 1, columns, rows});
}

// The first pixel of a row that is set, counted from the left end or from the right. Pixels past
// `limit` need not be found.
static int32_t row_margin(const hb_mask *mask, int32_t y, bool from_right, int32_t limit)
{
    for (int32_t x = 0; x < limit; x += HB_STRIP_WIDTH) {
        const uint32_t bits =
            hb_mask_word(mask, from_right ? mask->columns - HB_STRIP_WIDTH - x : x, y);
        if (bits)
            return x + (from_right ? 31 - hb_highest_bit(bits) : hb_lowest_bit(bits));
    }
    return limit;
}

static uint16_t corner_cut(const hb_mask *mask, bool right, bool bottom)
{
    int32_t cut = hb_min(mask->columns, mask->rows);
    for (int32_t y = 0; y < cut; y++)
        cut = hb_min(cut, y + row_margin(mask, bottom ? mask->rows - 1 - y : y, right, cut - y));
    return (uint16_t)cut;
}

void hb_mask_measure(hb_mask *mask)
{
    const int32_t sizes[] = {mask->left, mask->top,   mask->columns,
                             mask->rows, mask->width, mask->height};
    uint64_t hash = 0;
    for (size_t i = 0; i < HB_COUNT_OF(sizes); i++)
        hash = hb_hash_step(hash, (uint64_t)sizes[i] + 1);

    int32_t area = 0, runs = 0;
    for (int64_t i = 0; i < mask->word_count; i++) {
        const uint32_t bits = mask->words[i];
        const uint32_t before = i >= mask->rows ? mask->words[i - mask->rows] >> 31 : 0;
        area += hb_count_bits(bits);
        runs += hb_count_bits(bits & ~(bits << 1 | before));
        hash = hb_hash_step(hash, bits);
    }
    mask->area = area;
    mask->runs = runs;
    mask->hash = hash;
    for (int corner = 0; corner < 4; corner++)
        mask->corner_cuts[corner] = corner_cut(mask, corner & 1, corner & 2);
}

hb_status hb_mask_from_bitmap(const hb_bitmap *bitmap, const hb_allocator *allocator, hb_mask **out,
                              hb_error *error)
{
    const hb_pixel_box box = bitmap_tight_box(bitmap);
    hb_mask *mask = hb_allocate(allocator, 1, hb_mask_bytes_for(box.x1 - box.x0, box.y1 - box.y0));
    if (!mask)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a %dx%d mask", bitmap->width,
                       bitmap->height);
    hb_mask_init(mask, box, bitmap->width, bitmap->height);
    mask->allocator = *allocator;
    uint32_t *word = mask->words;
    for (int32_t x = box.x0; x < box.x1; x += HB_STRIP_WIDTH)
        for (int32_t y = box.y0; y < box.y1; y++)
            *word++ = bitmap_strip_at(bitmap, x, y);
    hb_mask_measure(mask);
    *out = mask;
    return HB_OK;
}

size_t hb_mask_bytes(const hb_mask *mask)
{
    return hb_mask_bytes_for(mask->columns, mask->rows);
}

void hb_mask_destroy(hb_mask *mask)
{
    if (!mask)
        return;
    const hb_allocator allocator = mask->allocator;
    hb_release(&allocator, mask, 1, hb_mask_bytes(mask));
}

bool hb_mask_equal(const hb_mask *a, const hb_mask *b)
{
    return a == b || (memcmp(a, b, offsetof(hb_mask, allocator)) == 0 &&
                      memcmp(a->words, b->words, hb_mask_bytes(a) - sizeof(hb_mask)) == 0);
}

int hb_mask_width(const hb_mask *mask)
{
    return mask ? mask->width : 0;
}

int hb_mask_height(const hb_mask *mask)
{
    return mask ? mask->height : 0;
}

int64_t hb_mask_area(const hb_mask *mask)
{
    return mask ? mask->area : 0;
}

hb_pixel_box hb_mask_bounds(const hb_mask *mask)
{
    if (!mask)
        return (hb_pixel_box){0};
    return (hb_pixel_box){mask->left, mask->top, mask->left + mask->columns,
                          mask->top + mask->rows};
}

bool hb_mask_get(const hb_mask *mask, int x, int y)
{
    return mask && x >= 0 && y >= 0 && hb_mask_bit(mask, x - mask->left, y - mask->top);
}

// The first pixel from x up to `limit` that is set after an XOR with `invert`, or else `limit`.
static int32_t next_pixel(const hb_mask *mask, int32_t x, int32_t y, int32_t limit, uint32_t invert)
{
    for (; x < limit; x = (x | (HB_STRIP_WIDTH - 1)) + 1) {
        const uint32_t bits =
            (hb_mask_strip(mask, x / HB_STRIP_WIDTH)[y] ^ invert) >> (x % HB_STRIP_WIDTH);
        if (bits)
            return hb_min(x + hb_lowest_bit(bits), limit);
    }
    return limit;
}

bool hb_mask_next_run(const hb_mask *mask, int32_t y, int32_t limit, hb_run *run)
{
    run->start = next_pixel(mask, run->end, y, limit, 0);
    run->end = next_pixel(mask, run->start, y, limit, UINT32_MAX);
    return run->start < limit;
}

bool hb_mask_any_in_box(const hb_mask *mask, hb_pixel_box box)
{
    const int32_t x1 = hb_min(box.x1, mask->columns);
    const int32_t y0 = hb_max(box.y0, 0), y1 = hb_min(box.y1, mask->rows);
    for (int32_t x = hb_max(box.x0, 0); x < x1; x = (x | (HB_STRIP_WIDTH - 1)) + 1) {
        const uint32_t *strip = hb_mask_strip(mask, x / HB_STRIP_WIDTH);
        uint32_t bits = 0;
        for (int32_t y = y0; y < y1; y++)
            bits |= strip[y];
        bits >>= x % HB_STRIP_WIDTH;
        if (bits && x + hb_lowest_bit(bits) < x1)
            return true;
    }
    return false;
}

void hb_mask_draw(const hb_mask *mask, hb_bitmap *bitmap, int32_t x, int32_t y)
{
    for (int32_t row = 0; row < mask->rows; row++)
        for (hb_run run = {0, 0}; hb_mask_next_run(mask, row, mask->columns, &run);)
            hb_bitmap_fill(bitmap, y + row, x + run.start, x + run.end);
}
