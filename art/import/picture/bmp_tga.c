// BMP and TGA, through stb_image. It is compiled in privately, as games often have their own.
#include "base/bytes.h"
#include "base/integer.h"
#include "import/picture/codec.h"
#include "support/buffer.h"

#include <stdlib.h>

#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0) // It asserts on some damaged files.
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

enum { BMP_FILE_HEADER = 14, BMP_OLD_HEADER = 12, BMP_ALPHA_HEADER = 56, BMP_V4_HEADER = 108 };
enum { BMP_RLE8 = 1, BMP_RLE4 = 2, BMP_MASKS = 3, BMP_ALPHA_MASKS = 6 };
enum { TGA_HEADER = 18, TGA_PACKED = 8, TGA_LONGEST_RUN = 128, TGA_RIGHT_TO_LEFT = 0x10 };

// What a header promises.
typedef struct picture_layout {
    const char *format;
    int64_t width, height;
    uint64_t least_size; // Of a file that holds every pixel.
    bool is_mirrored;
    hb_reader bytes; // For stb_image.
} picture_layout;

// stb_image takes the end of a file for zeros, so it is told of the end here.
static int read_bytes(void *user, char *into, int size)
{
    hb_reader *in = user;
    const size_t count = hb_min_size((size_t)size, in->size - in->at);
    in->overrun |= size && !count;
    memcpy(into, hb_read_bytes(in, count), count);
    return (int)count;
}

static void skip_bytes(void *user, int size)
{
    hb_reader *in = user;
    in->at += hb_min_size((size_t)size, in->size - in->at);
}

static int is_at_end(void *user)
{
    const hb_reader *in = user;
    return in->at == in->size;
}

static hb_status decode_with_stb(art_decoding *picture, picture_layout layout, hb_error *error)
{
    hb_reader in = layout.bytes;
    art_image *image = &picture->image;
    const bool is_too_large = layout.width > HB_MAX_EXTENT || layout.height > HB_MAX_EXTENT;
    in.overrun = !is_too_large && layout.least_size > picture->size;
    hb_status status = in.overrun ? HB_OK
                                  : art_add_image(picture->sprite, layout.width, layout.height,
                                                  picture->path, image, error);
    if (status)
        return status;
    int width = 0, height = 0;
    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    uint8_t *rgba =
        in.overrun ? NULL : stbi_load_from_callbacks(&callbacks, &in, &width, &height, NULL, 4);
    if (!rgba && !in.overrun && strcmp(stbi_failure_reason(), "Out of memory") == 0)
        status = art_no_memory(error);
    else if (in.overrun)
        status = hb_fail(error, HB_ERR_FORMAT, "byte %zu: the %s is truncated", picture->size,
                         layout.format);
    else if (!rgba || width != image->width || height != image->height)
        status = hb_fail(error, HB_ERR_FORMAT, "byte 0: the %s's header makes no sense: %s",
                         layout.format, rgba ? "its size is in doubt" : stbi_failure_reason());
    else
        art_copy_turned(&(art_image){rgba, width, height, image->stride},
                        (art_turn){.flip_x = layout.is_mirrored}, image);
    free(rgba);
    return status;
}

static uint64_t number_at(const art_decoding *picture, size_t at, size_t size)
{
    hb_reader in = {.data = picture->data, .size = picture->size};
    hb_read_bytes(&in, at);
    return hb_read_number(&in, size);
}

// stb_image misreads several of the headers in use, GIMP's and Photoshop's among them, and refuses
// a gap before the pixels. So it is given a copy with a version 4 header and a whole palette.
static void tidy_bmp(const art_decoding *picture, int64_t width, int32_t height, uint64_t bits,
                     uint64_t packing, art_buffer *out)
{
    const uint64_t header = number_at(picture, 14, 4), pixels = number_at(picture, 10, 4);
    const size_t colours = bits <= 8 ? 256 : 0, colour_size = header == BMP_OLD_HEADER ? 3 : 4;
    uint8_t start[BMP_FILE_HEADER + BMP_V4_HEADER + 256 * 4] = "BM";
    const size_t size = BMP_FILE_HEADER + BMP_V4_HEADER + colours * 4;
    hb_writer writer = {start, sizeof start, 10};
    const uint64_t fields[] = {size,
                               BMP_V4_HEADER,
                               (uint64_t)width,
                               (uint32_t)height,
                               bits << 16 | 1,
                               packing == BMP_ALPHA_MASKS ? BMP_MASKS : packing};
    for (size_t i = 0; i < HB_COUNT_OF(fields); i++)
        hb_write_number(&writer, fields[i], 4);
    const size_t masks = header >= BMP_ALPHA_HEADER || packing == BMP_ALPHA_MASKS ? 4 : 3;
    writer.size = 54;
    for (size_t i = 0; i < masks; i++)
        hb_write_number(&writer, number_at(picture, 54 + 4 * i, 4), 4);
    writer.size = BMP_FILE_HEADER + BMP_V4_HEADER;
    for (size_t i = 0, at = BMP_FILE_HEADER + (size_t)header; i < colours && at < pixels;
         i++, at += colour_size)
        hb_write_number(&writer, number_at(picture, at, 3), 4);
    art_put(out, start, size);
    if (pixels < picture->size)
        art_put(out, picture->data + pixels, picture->size - (size_t)pixels);
}

static hb_status decode_bmp(art_decoding *picture, hb_error *error)
{
    const bool is_old = number_at(picture, 14, 4) == BMP_OLD_HEADER;
    const size_t side = is_old ? 2 : 4;
    const uint64_t packing = is_old ? 0 : number_at(picture, 30, 4),
                   bits = number_at(picture, 20 + 2 * side, 2);
    if (packing == BMP_RLE8 || packing == BMP_RLE4)
        return hb_fail(error, HB_ERR_FORMAT,
                       "byte 30: a run-length encoded BMP is not read; save it without "
                       "compression, or as PNG");
    const int32_t height = (int32_t)number_at(picture, 18 + side, side);
    picture_layout layout = {.format = "BMP",
                             .width = (int64_t)number_at(picture, 18, side),
                             .height = hb_abs64(height)};
    // Rows are padded to four bytes, but the last may lack its padding.
    const uint64_t row = ((uint64_t)layout.width * bits + 7) / 8,
                   above = (uint64_t)hb_max64(layout.height - 1, 0);
    layout.least_size = picture->size < 22 + 2 * side
                            ? UINT64_MAX
                            : number_at(picture, 10, 4) + (row + 3) / 4 * 4 * above + row;
    art_buffer tidy = {0};
    tidy_bmp(picture, layout.width, height, bits, packing, &tidy);
    layout.bytes = (hb_reader){.data = (const uint8_t *)tidy.data, .size = tidy.size};
    const hb_status status =
        tidy.failed ? art_no_memory(error) : decode_with_stb(picture, layout, error);
    art_buffer_free(&tidy);
    return status;
}

static hb_status decode_tga(art_decoding *picture, hb_error *error)
{
    const uint8_t *header = picture->data;
    picture_layout layout = {.format = "TGA",
                             .width = (int64_t)number_at(picture, 12, 2),
                             .height = (int64_t)number_at(picture, 14, 2),
                             .is_mirrored = header[17] & TGA_RIGHT_TO_LEFT,
                             .bytes = {.data = header, .size = picture->size}};
    const uint64_t bytes = (uint64_t)(layout.width * layout.height) * ((header[16] + 7U) / 8);
    const uint64_t palette = header[1] * number_at(picture, 5, 2) * ((header[7] + 7U) / 8);
    layout.least_size = TGA_HEADER + (uint64_t)header[0] + palette +
                        (header[2] & TGA_PACKED ? bytes / TGA_LONGEST_RUN : bytes);
    return decode_with_stb(picture, layout, error);
}

static bool recognises_bmp(const uint8_t *data, size_t size)
{
    // The second header's size is a small number, which tells it from text.
    return size >= 18 && memcmp(data, "BM", 2) == 0 && hb_load_u32(data + 14) < 256;
}

// A TGA has no signature, so this asks whether the header makes sense.
static bool recognises_tga(const uint8_t *data, size_t size)
{
    if (size < TGA_HEADER)
        return false;
    const int type = data[2] & ~TGA_PACKED, bits = data[16];
    return (type == 1 ? data[1] == 1 : (type == 2 || type == 3) && data[1] <= 1) &&
           (bits == 15 || (bits && bits % 8 == 0 && bits <= 32));
}

const art_codec art_bmp_codec = {recognises_bmp, decode_bmp};
const art_codec art_tga_codec = {recognises_tga, decode_tga};
