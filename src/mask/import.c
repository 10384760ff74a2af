// Masks from the caller's pixels.
#include "base/error.h"
#include "base/integer.h"
#include "base/memory.h"
#include "mask/mask.h"

typedef void row_reader(const uint8_t *source, int32_t width, const hb_mask_options *options,
                        uint64_t *row);

static void read_rgba_row(const uint8_t *source, int32_t width, const hb_mask_options *options,
                          uint64_t *row)
{
    const uint32_t key = options->use_key ? options->key : UINT32_MAX;
    const uint8_t threshold = options->alpha_threshold;
    for (int32_t x = 0; x < width; x += 64) {
        const int32_t count = hb_min(width - x, 64);
        uint64_t bits = 0;
        for (int32_t i = 0; i < count; i++, source += 4) {
            const uint32_t colour = (uint32_t)(source[0] << 16 | source[1] << 8 | source[2]);
            bits |= (uint64_t)((source[3] > threshold) & (colour != key)) << i;
        }
        row[x / 64] = bits;
    }
}

static void read_bit_row(const uint8_t *source, int32_t width, const hb_mask_options *options,
                         uint64_t *row)
{
    (void)options;
    for (int32_t x = 0; x < width; x += 64) {
        const int32_t count = width - x < 64 ? width - x : 64;
        uint64_t bits = 0;
        for (int32_t at = 0; at < count; at += 8)
            bits |= (uint64_t)source[(x + at) / 8] << at;
        // A byte's top bit is its leftmost pixel, and a word's bottom bit is.
        bits = (bits & 0x0f0f0f0f0f0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0fU);
        bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
        bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
        row[x / 64] = bits & UINT64_MAX >> (64 - count);
    }
}

static hb_status check_mask_options(const hb_mask_options *options, size_t row_bytes, int height,
                                    hb_error *error)
{
    if (options->stride && options->stride < row_bytes)
        return hb_fail(error, HB_ERR_ARGUMENT, "the stride is %zu bytes, but a row takes %zu",
                       options->stride, row_bytes);
    if (options->stride > (size_t)PTRDIFF_MAX / (size_t)height)
        return hb_fail(error, HB_ERR_LIMIT, "a stride of %zu bytes is too large", options->stride);
    if (options->use_key && options->key > 0xffffff)
        return hb_fail(error, HB_ERR_ARGUMENT, "the key is 0x%lx; give 0xRRGGBB",
                       (unsigned long)options->key);
    return HB_CHECK_OPTIONS(options, error);
}

static hb_status import_mask(const uint8_t *pixels, int width, int height, size_t pixel_bits,
                             row_reader *read_row, const hb_mask_options *options, hb_mask **out,
                             hb_error *error)
{
    static const hb_mask_options defaults = {0};
    if (!options)
        options = &defaults;
    if (out)
        *out = NULL;
    if (!pixels || !out)
        return hb_fail(error, HB_ERR_ARGUMENT, "pixels and out are required");
    if (width < 1 || height < 1)
        return hb_fail(error, HB_ERR_ARGUMENT, "the mask is %dx%d; each side must be at least 1",
                       width, height);
    if (width > HB_MAX_EXTENT || height > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "the mask is %dx%d; the limit is %d a side", width,
                       height, HB_MAX_EXTENT);

    const size_t row_bytes = ((size_t)width * pixel_bits + 7) / 8;
    hb_bitmap bitmap;
    hb_status status = check_mask_options(options, row_bytes, height, error);
    if (!status)
        status = hb_bitmap_create(&bitmap, width, height, &options->allocator, error);
    if (status)
        return status;

    const size_t stride = options->stride ? options->stride : row_bytes;
    for (int32_t y = 0; y < height; y++)
        read_row(pixels + (size_t)y * stride, width, options, hb_bitmap_row(&bitmap, y));
    status = hb_mask_from_bitmap(&bitmap, &options->allocator, out, error);
    hb_bitmap_destroy(&bitmap, &options->allocator);
    return status;
}

hb_status hb_mask_from_rgba(const uint8_t *rgba, int width, int height,
                            const hb_mask_options *options, hb_mask **out, hb_error *error)
{
    return import_mask(rgba, width, height, 32, read_rgba_row, options, out, error);
}

hb_status hb_mask_from_bits(const uint8_t *bits, int width, int height,
                            const hb_mask_options *options, hb_mask **out, hb_error *error)
{
    return import_mask(bits, width, height, 1, read_bit_row, options, out, error);
}
