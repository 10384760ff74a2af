#include "base/bytes.h"
#include "import/iff/iff.h"

#include <stdlib.h>

// Two bytes of ByteRun1 give at most 128.
enum { BEST_COMPRESSION = 64 };

// The alpha of a clear-coloured pixel that the lasso has not reached.
enum { UNREACHED = 1 };

// Some painters let a run carry on into the next row, so the state lasts between rows.
typedef struct body_reader {
    hb_reader in;
    bool compressed, repeats;
    int left;
    uint8_t value;
} body_reader;

static uint8_t next_byte(body_reader *body)
{
    if (!body->compressed)
        return (uint8_t)hb_read_number(&body->in, 1);
    while (body->left == 0) {
        const int code = (int)hb_read_number(&body->in, 1);
        body->repeats = code > 128;
        body->left = code < 128 ? code + 1 : code > 128 ? 257 - code : 0;
        if (body->repeats)
            body->value = (uint8_t)hb_read_number(&body->in, 1);
    }
    body->left--;
    return body->repeats ? body->value : (uint8_t)hb_read_number(&body->in, 1);
}

static int line_bytes(const art_iff *iff)
{
    return iff->chunky ? (iff->width + 1) / 2 * 2 : (iff->width + 15) / 16 * 2;
}

static int lines_in_row(const art_iff *iff)
{
    return iff->chunky ? 1 : iff->planes + (iff->masking == ART_IFF_MASK_PLANE);
}

// Gathers plane N into bit N % 8 of each pixel's byte N / 8, and the mask plane into alpha.
static void read_row(const art_iff *iff, body_reader *body, uint8_t *row)
{
    if (iff->planes < 32)
        for (int x = 0; x < iff->width; x++)
            row[4 * x + 3] = 255;
    for (int plane = 0; plane < lines_in_row(iff); plane++)
        for (int i = 0; i < line_bytes(iff); i++) {
            const uint8_t byte = next_byte(body);
            if (iff->chunky && i < iff->width)
                row[4 * i] = byte;
            for (int x = 8 * i; !iff->chunky && x < 8 * i + 8 && x < iff->width; x++) {
                const int bit = byte >> (7 - x % 8) & 1;
                if (plane < iff->planes)
                    row[4 * x + plane / 8] |= (uint8_t)(bit << plane % 8);
                else if (!bit)
                    row[4 * x + 3] = 0;
            }
        }
}

static void look_up(const art_iff *iff, int number, uint8_t *rgb)
{
    const int dim = iff->half_bright && number >= 32;
    const size_t at = 3 * (size_t)(number - 32 * dim);
    for (size_t i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(at + 3 <= iff->palette_size ? iff->palette[at + i] >> dim
                                                       : number * 255 / ((1 << iff->planes) - 1));
}

// Turns a row of colour numbers into colours.
static void colour_row(const art_iff *iff, uint8_t *row)
{
    uint8_t rgb[3];
    look_up(iff, 0, rgb);
    const int value_bits = iff->hold_and_modify ? iff->planes - 2 : 8;
    for (uint8_t *pixel = row; pixel < row + 4 * iff->width; pixel += 4) {
        static const int modified_channel[] = {0, 2, 0, 1};
        const int number = pixel[0], control = number >> value_bits;
        const int most = (1 << value_bits) - 1;
        if (control)
            rgb[modified_channel[control]] = (uint8_t)((number & most) * 255 / most);
        else
            look_up(iff, number, rgb);
        memcpy(pixel, rgb, 3);
        if (iff->masking >= ART_IFF_CLEAR_COLOUR && number == iff->clear_colour)
            pixel[3] = iff->masking == ART_IFF_LASSO ? UNREACHED : 0;
    }
}

typedef struct flood {
    const art_image *image;
    uint32_t *pending; // Each pixel is added at most once.
    size_t count;
} flood;

static void reach(flood *fill, int x, int y)
{
    const art_image *image = fill->image;
    if (x < 0 || y < 0 || x >= image->width || y >= image->height ||
        art_pixel(image, x, y)[3] != UNREACHED)
        return;
    art_pixel(image, x, y)[3] = 0;
    fill->pending[fill->count++] = (uint32_t)(y << 16 | x);
}

static hb_status draw_lasso(const art_image *image, hb_error *error)
{
    const size_t pixels = (size_t)image->width * (size_t)image->height;
    flood fill = {image, calloc(pixels, sizeof *fill.pending), 0};
    if (!fill.pending)
        return art_no_memory(error);
    for (int x = 0; x < image->width; x++)
        reach(&fill, x, 0), reach(&fill, x, image->height - 1);
    for (int y = 0; y < image->height; y++)
        reach(&fill, 0, y), reach(&fill, image->width - 1, y);
    while (fill.count) {
        const uint32_t place = fill.pending[--fill.count];
        const int x = (int)(place & 0xffff), y = (int)(place >> 16);
        reach(&fill, x - 1, y), reach(&fill, x + 1, y);
        reach(&fill, x, y - 1), reach(&fill, x, y + 1);
    }
    free(fill.pending);
    for (size_t i = 0; i < pixels; i++)
        if (image->rgba[4 * i + 3] == UNREACHED)
            image->rgba[4 * i + 3] = 255;
    return HB_OK;
}

hb_status art_decode_iff(const art_iff *iff, const char *path, art_sprite *sprite, art_image *out,
                         hb_error *error)
{
    const uint64_t needed = (uint64_t)(line_bytes(iff) * lines_in_row(iff)) * (uint64_t)iff->height;
    if (needed > (uint64_t)iff->body_size * (iff->compressed ? BEST_COMPRESSION : 1))
        return hb_fail(error, HB_ERR_FORMAT,
                       "the BODY chunk is truncated: %zu bytes cannot hold %dx%d pixels",
                       iff->body_size, iff->width, iff->height);
    const hb_status status = art_add_image(sprite, iff->width, iff->height, path, out, error);
    if (status)
        return status;

    body_reader body = {.in = {.data = iff->body, .size = iff->body_size},
                        .compressed = iff->compressed};
    const bool indexed = iff->planes <= ART_IFF_MOST_INDEXED_PLANES;
    for (int y = 0; y < iff->height; y++) {
        read_row(iff, &body, art_pixel(out, 0, y));
        if (body.in.overrun)
            return hb_fail(error, HB_ERR_FORMAT, "row %d: the BODY chunk is truncated", y);
        if (indexed)
            colour_row(iff, art_pixel(out, 0, y));
    }
    return indexed && iff->masking == ART_IFF_LASSO ? draw_lasso(out, error) : HB_OK;
}
