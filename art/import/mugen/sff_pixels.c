// The ways that a sprite file packs pixels. All but PNG are MUGEN's own, or are not in our
// libraries.
#include "base/bytes.h"
#include "base/integer.h"
#include "import/mugen/sff.h"
#include "import/picture/codec.h"

#include <stdlib.h>

enum { PCX_HEADER_SIZE = 128, UNPACKED_SIZE_FIELD = 4 };
// No packing makes more pixels than this of one byte.
enum { MOST_PACKING_RATIO = 132 };

// Palette indices on their way out. What does not fit is dropped, as the engine drops it.
typedef struct index_writer {
    uint8_t *indices;
    size_t at, size;
} index_writer;

static int next_byte(hb_reader *in)
{
    return (int)hb_read_number(in, 1);
}

static bool wants_more(const hb_reader *in, const index_writer *out)
{
    return out->at < out->size && !in->overrun;
}

static void put_run(index_writer *out, int index, int count)
{
    const size_t size = hb_min_size((size_t)count, out->size - out->at);
    memset(out->indices + out->at, index, size);
    out->at += size;
}

// A byte whose top two bits are `marker` counts copies of the next. Any other is a pixel.
static void unpack_runs(hb_reader *in, int marker, index_writer *out)
{
    while (wants_more(in, out)) {
        const int byte = next_byte(in);
        if (byte >> 6 == marker)
            put_run(out, next_byte(in), byte & 0x3f);
        else
            put_run(out, byte, 1);
    }
}

// A long run, whose colour is 0 unless it is given, and then short runs of 5-bit colours.
static void unpack_rle5(hb_reader *in, index_writer *out)
{
    while (wants_more(in, out)) {
        const int length = next_byte(in) + 1, more = next_byte(in);
        put_run(out, more & 0x80 ? next_byte(in) : 0, length);
        for (int i = 0; i < (more & 0x7f) && wants_more(in, out); i++) {
            const int run = next_byte(in);
            put_run(out, run & 0x1f, (run >> 5) + 1);
        }
    }
}

// A byte of flags says which of the next eight packets are copies, and which are runs. Each short
// copy has two bits to spare, and every fourth one's distance is made of them. False if a copy
// reaches back past the start.
static bool unpack_lz5(hb_reader *in, index_writer *out)
{
    int flags = 0, spare = 0, short_copies = 0;
    for (int packet = 0; wants_more(in, out); packet++) {
        flags = packet % 8 ? flags >> 1 : next_byte(in);
        const int byte = next_byte(in);
        if (!(flags & 1)) {
            put_run(out, byte & 0x1f, byte >> 5 ? byte >> 5 : next_byte(in) + 8);
            continue;
        }
        int length = (byte & 0x3f) + 1, distance;
        if (length == 1) {
            distance = (byte << 2 | next_byte(in)) + 1;
            length = next_byte(in) + 3;
        } else {
            spare = (spare << 2 | byte >> 6) & 0xff;
            distance = (++short_copies % 4 ? next_byte(in) : spare) + 1;
        }
        if ((size_t)distance > out->at)
            return false;
        for (; length > 0 && out->at < out->size; length--, out->at++)
            out->indices[out->at] = out->indices[out->at - (size_t)distance];
    }
    return true;
}

// A PCX's rows may be longer than it is wide, and a run ends with its row.
static bool unpack(const sff_sprite *sprite, hb_reader *in, size_t row_size, index_writer *out)
{
    if (sprite->packing == SFF_LZ5)
        return unpack_lz5(in, out);
    if (sprite->packing == SFF_RLE5)
        unpack_rle5(in, out);
    else if (sprite->packing == SFF_RLE8)
        unpack_runs(in, 1, out);
    for (size_t at = 0; sprite->packing == SFF_PCX && at < out->size; at += row_size)
        unpack_runs(in, 3, &(index_writer){out->indices + at, 0, row_size});
    return true;
}

// Index 0 is clear, whatever the palette says. A missing colour is black.
static void read_palette(const sff_file *file, const sff_sprite *sprite, uint8_t palette[256][4])
{
    const size_t size = (size_t)file->colour_size;
    for (size_t i = 0; i < 256; i++) {
        const bool is_there = (i + 1) * size <= sprite->palette_size;
        const uint8_t *colour =
            is_there ? file->data + sprite->palette_at + i * size : (const uint8_t *)"\0\0\0\xff";
        memcpy(palette[i], colour, 3);
        palette[i][3] = i == 0 ? 0 : file->has_alpha ? colour[3] : 255;
    }
}

static hb_status cut_short(hb_error *error)
{
    return hb_fail(error, HB_ERR_FORMAT, "its pixels are cut short");
}

// Takes the size and packing from a PCX's header, and gives the length of its rows.
static hb_status read_pcx_header(hb_reader *in, sff_sprite *sprite, size_t *row_size,
                                 hb_error *error)
{
    const uint8_t *header = hb_read_bytes(in, PCX_HEADER_SIZE);
    if (!header)
        return cut_short(error);
    if (header[3] != 8 || header[65] > 1)
        return hb_fail(error, HB_ERR_FORMAT, "it is a PCX that does not have 256 colours");
    const uint32_t first = hb_load_u32(header + 4), last = hb_load_u32(header + 8);
    sprite->width = (uint16_t)(last - first + 1);
    sprite->height = (uint16_t)((last >> 16) - (first >> 16) + 1);
    sprite->depth = 8;
    if (header[2] != 1)
        sprite->packing = SFF_RAW;
    *row_size = (size_t)hb_max(header[2] == 1 ? header[66] | header[67] << 8 : 0, sprite->width);
    return HB_OK;
}

static void paint(const uint8_t *pixels, size_t row_size, size_t pixel_size,
                  uint8_t palette[256][4], const art_image *image)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            const uint8_t *from = pixels + (size_t)y * row_size + (size_t)x * pixel_size;
            uint8_t *to = art_pixel(image, x, y);
            to[3] = 255;
            if (pixel_size == 1)
                memcpy(to, palette[*from], 4);
            else
                memcpy(to, from, pixel_size);
        }
}

static hb_status decode_pixels(sff_sprite sprite, hb_reader in, uint8_t palette[256][4],
                               art_sprite *owner, art_image *out, hb_error *error)
{
    const bool is_true_colour =
        sprite.packing == SFF_RAW && (sprite.depth == 24 || sprite.depth == 32);
    const size_t pixel_size = is_true_colour ? (size_t)sprite.depth / 8 : 1;
    size_t row_size = (size_t)sprite.width * pixel_size;
    hb_status status =
        sprite.packing == SFF_PCX ? read_pcx_header(&in, &sprite, &row_size, error) : HB_OK;
    if (status || !sprite.width || !sprite.height)
        return status;
    index_writer unpacked = {.size = row_size * (size_t)sprite.height};
    if (!hb_read_has(&in, unpacked.size / (sprite.packing == SFF_RAW ? 1 : MOST_PACKING_RATIO), 1))
        return cut_short(error);
    status = art_add_image(owner, sprite.width, sprite.height, NULL, out, error);
    if (!status && sprite.packing == SFF_RAW)
        paint(in.data + in.at, row_size, pixel_size, palette, out);
    if (!status)
        status = art_count_decoded(owner, unpacked.size, error);
    if (status || sprite.packing == SFF_RAW)
        return status;
    unpacked.indices = calloc(unpacked.size, 1);
    if (!unpacked.indices)
        return art_no_memory(error);
    if (!unpack(&sprite, &in, row_size, &unpacked) || in.overrun)
        status = in.overrun
                     ? cut_short(error)
                     : hb_fail(error, HB_ERR_FORMAT, "it copies pixels from before its start");
    paint(unpacked.indices, row_size, 1, palette, out);
    free(unpacked.indices);
    return status;
}

hb_status sff_decode(const sff_file *file, const sff_sprite *sprite, art_sprite *owner,
                     art_image *out, hb_error *error)
{
    *out = (art_image){0};
    if (!sprite->size)
        return HB_OK;
    uint8_t palette[256][4];
    read_palette(file, sprite, palette);
    hb_reader in = {.data = file->data + sprite->at, .size = sprite->size};
    const sff_packing packing = sprite->packing;
    hb_read_bytes(&in, packing == SFF_RAW || packing == SFF_PCX ? 0 : UNPACKED_SIZE_FIELD);
    art_decoding png = {.data = in.data + in.at,
                        .size = in.size - in.at,
                        .sprite = owner,
                        .palette = packing == SFF_PNG8 ? *palette : NULL};
    hb_status status;
    if (packing >= SFF_PNG8 && packing <= SFF_PNG32) {
        status = art_png_codec.decode(&png, error);
        *out = png.image;
    } else if (packing == SFF_RAW || packing == SFF_PCX ||
               (packing >= SFF_RLE8 && packing <= SFF_LZ5)) {
        status = decode_pixels(*sprite, in, palette, owner, out, error);
    } else {
        status = hb_fail(error, HB_ERR_FORMAT, "its packing, %d, is unknown", (int)packing);
    }
    if (status)
        hb_error_locate(error, "byte %zu: sprite %d,%d", sprite->at, sprite->group, sprite->number);
    return status;
}
