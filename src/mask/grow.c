// Growing and shrinking by a square. It splits into a pass across and a pass down, and each pass
// doubles its reach, so the cost follows the logarithm of the distance.
#include "base/error.h"
#include "base/integer.h"
#include "base/memory.h"
#include "mask/mask.h"

#include <string.h>

// Spreads each set pixel over the square from itself to `distance` right and down.
static void spread_square(hb_bitmap *bitmap, int32_t distance)
{
    for (int32_t reached = 0; reached < distance;) {
        const int32_t step = hb_min(reached + 1, distance - reached);
        hb_bitmap_smear_right(bitmap, step);
        hb_bitmap_smear_down(bitmap, step);
        reached += step;
    }
}

static hb_status check_distance(const hb_mask *mask, int pixels, hb_mask **out, hb_error *error)
{
    if (out)
        *out = NULL;
    if (!mask || !out)
        return hb_fail(error, HB_ERR_ARGUMENT, "mask and out are required");
    if (pixels < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "pixels is %d; it cannot be negative", pixels);
    return HB_OK;
}

hb_status hb_mask_grow(const hb_mask *mask, int pixels, hb_mask **out, hb_error *error)
{
    hb_status status = check_distance(mask, pixels, out, error);
    if (status)
        return status;
    if (pixels > (HB_MAX_EXTENT - hb_max(mask->width, mask->height)) / 2)
        return hb_fail(error, HB_ERR_LIMIT, "growing a %dx%d mask by %d passes the limit of %d",
                       mask->width, mask->height, pixels, HB_MAX_EXTENT);
    if (pixels == 0) {
        *out = hb_allocate(&mask->allocator, 1, hb_mask_bytes(mask));
        if (!*out)
            return hb_fail(error, HB_ERR_MEMORY, "no memory for a %dx%d mask", mask->width,
                           mask->height);
        memcpy(*out, mask, hb_mask_bytes(mask));
        return HB_OK;
    }

    hb_bitmap bitmap;
    status = hb_bitmap_create(&bitmap, mask->width + 2 * pixels, mask->height + 2 * pixels,
                              &mask->allocator, error);
    if (status)
        return status;
    hb_mask_draw(mask, &bitmap, mask->left, mask->top);
    spread_square(&bitmap, 2 * pixels);
    status = hb_mask_from_bitmap(&bitmap, &mask->allocator, out, error);
    hb_bitmap_destroy(&bitmap, &mask->allocator);
    return status;
}

// Keeps the pixels whose column is set for `distance` above and below.
static void shrink_columns(hb_bitmap *bitmap, int32_t distance)
{
    const size_t count = bitmap->row_words * (size_t)bitmap->height;
    uint64_t *words = bitmap->words;
    for (int32_t reached = 0; reached < distance;) {
        const int32_t step = hb_min(reached + 1, distance - reached);
        const size_t skip = bitmap->row_words * (size_t)step;
        for (size_t i = count; i-- > 0;)
            words[i] &= i >= skip ? words[i - skip] : 0;
        for (size_t i = 0; i < count; i++)
            words[i] &= i + skip < count ? words[i + skip] : 0;
        reached += step;
    }
}

hb_status hb_mask_shrink(const hb_mask *mask, int pixels, hb_mask **out, hb_error *error)
{
    hb_bitmap bitmap;
    hb_status status = check_distance(mask, pixels, out, error);
    if (!status)
        status = hb_bitmap_create(&bitmap, mask->width, mask->height, &mask->allocator, error);
    if (status)
        return status;

    const int32_t distance = hb_min(pixels, HB_MAX_EXTENT);
    for (int32_t y = 0; y < mask->rows; y++)
        for (hb_run run = {0, 0}; hb_mask_next_run(mask, y, mask->columns, &run);)
            hb_bitmap_fill(&bitmap, mask->top + y, mask->left + run.start + distance,
                           mask->left + run.end - distance);
    shrink_columns(&bitmap, distance);
    status = hb_mask_from_bitmap(&bitmap, &mask->allocator, out, error);
    hb_bitmap_destroy(&bitmap, &mask->allocator);
    return status;
}
