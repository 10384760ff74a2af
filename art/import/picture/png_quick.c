// A short cut for the PNG that editors export: 8-bit RGBA, not interlaced. Inflating it whole, with
// libdeflate, makes a bake over a quarter faster than libspng's row at a time. At any doubt it
// leaves the file, and the explanation, to libspng.
#include "import/picture/codec.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

// The rows are held twice, which is worth it only for pictures that are not huge.
enum { MOST_QUICK_BYTES = 16 << 20 };
enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

// One pixel, with room for sums and differences.
typedef uint8_t png_bytes __attribute__((vector_size(4)));
typedef int16_t png_pixel __attribute__((vector_size(8)));

static png_pixel load_pixel(const uint8_t *from)
{
    png_bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, png_pixel);
}

static png_pixel pick(png_pixel condition, png_pixel yes, png_pixel no)
{
    return (condition & yes) | (~condition & no);
}

static png_pixel magnitude(png_pixel value)
{
    return pick(value < 0, -value, value);
}

static png_pixel paeth(png_pixel left, png_pixel up, png_pixel corner)
{
    const png_pixel to_left = magnitude(up - corner), to_up = magnitude(left - corner);
    const png_pixel to_corner = magnitude(left + up - corner - corner);
    return pick((to_left > to_up) | (to_left > to_corner), pick(to_up > to_corner, corner, up),
                left);
}

static inline void add_predictions(int filter, const uint8_t *from, const uint8_t *above,
                                   uint8_t *row, size_t size)
{
    png_pixel left = {0}, corner = {0};
    for (size_t at = 0; at < size; at += 4) {
        const png_pixel up = load_pixel(above + at);
        const png_pixel guess = filter == FILTER_SUB       ? left
                                : filter == FILTER_AVERAGE ? (left + up) >> 1
                                                           : paeth(left, up, corner);
        left = (load_pixel(from + at) + guess) & 255;
        corner = up;
        const png_bytes bytes = __builtin_convertvector(left, png_bytes);
        memcpy(row + at, &bytes, sizeof bytes);
    }
}

static bool unfilter(const uint8_t *from, const art_image *image)
{
    const size_t size = image->stride;
    for (int y = 0; y < image->height; y++, from += size) {
        // The first row is still zero, so it serves as the row above itself.
        uint8_t *row = art_pixel(image, 0, y);
        const uint8_t *above = y ? row - size : row;
        switch (*from++) {
        case FILTER_NONE:
            memcpy(row, from, size);
            break;
        case FILTER_SUB:
            add_predictions(FILTER_SUB, from, above, row, size);
            break;
        case FILTER_UP:
            for (size_t at = 0; at < size; at++)
                row[at] = (uint8_t)(from[at] + above[at]);
            break;
        case FILTER_AVERAGE:
            add_predictions(FILTER_AVERAGE, from, above, row, size);
            break;
        case FILTER_PAETH:
            add_predictions(FILTER_PAETH, from, above, row, size);
            break;
        default:
            return false;
        }
    }
    return true;
}

bool art_inflate_rgba_png(const uint8_t *packed, size_t size, const art_image *image)
{
    const size_t filtered_size = (image->stride + 1) * (size_t)image->height;
    if (!size || filtered_size > MOST_QUICK_BYTES)
        return false;
    uint8_t *filtered = malloc(filtered_size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    const bool done = filtered && inflater &&
                      libdeflate_zlib_decompress(inflater, packed, size, filtered, filtered_size,
                                                 NULL) == LIBDEFLATE_SUCCESS &&
                      unfilter(filtered, image);
    if (inflater)
        libdeflate_free_decompressor(inflater);
    free(filtered);
    return done;
}
