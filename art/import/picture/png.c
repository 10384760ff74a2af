// PNG, through libspng. It is stricter than browsers are, so it is given a tidy copy of the file:
// only the chunks that decide the pixels.
#include "base/integer.h"
#include "import/picture/codec.h"
#include "support/buffer.h"

#include <errno.h>
#include <libdeflate.h>
#include <spng.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, CHUNK_HEAD = 8, CHUNK_CRC = 4, HEADER_SIZE = 13, ANCILLARY = 0x20 };
enum { MOST_DEFLATE_RATIO = 1032 };

static const char signature[] = "\x89PNG\r\n\x1a\n";

typedef struct png_chunk {
    const uint8_t *type, *body;
    size_t size; // Of as much of the body as is there.
    bool is_cut, is_sound;
} png_chunk;

typedef struct png_file {
    png_chunk header, palette, alphas;
    art_buffer pixels; // The bodies of the IDAT chunks.
    size_t at, pixels_end;
    bool is_animated, is_closed;
} png_file;

static uint32_t big_endian(const uint8_t *from)
{
    return (uint32_t)from[0] << 24 | (uint32_t)(from[1] << 16 | from[2] << 8 | from[3]);
}

static bool is_type(const png_chunk *chunk, const char *type)
{
    return memcmp(chunk->type, type, 4) == 0;
}

static png_chunk next_chunk(const art_decoding *picture, png_file *file)
{
    const uint8_t *head = picture->data + file->at;
    const size_t room = picture->size - file->at - CHUNK_HEAD, size = big_endian(head);
    png_chunk chunk = {
        .type = head + 4, .body = head + CHUNK_HEAD, .size = hb_min_size(size, room)};
    chunk.is_cut = room - chunk.size < CHUNK_CRC;
    chunk.is_sound =
        !chunk.is_cut && libdeflate_crc32(0, chunk.type, 4 + size) == big_endian(chunk.body + size);
    file->at = chunk.is_cut ? picture->size : file->at + CHUNK_HEAD + size + CHUNK_CRC;
    return chunk;
}

static hb_status damaged(size_t at, const char *cause, hb_error *error)
{
    return hb_fail(error, HB_ERR_FORMAT, "the PNG is damaged before byte %zu: %s", at, cause);
}

static hb_status truncated(const art_decoding *picture, hb_error *error)
{
    return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the PNG is truncated", picture->size);
}

// A chunk that comes before the pixels.
static hb_status note_chunk(art_decoding *picture, png_file *file, png_chunk chunk, hb_error *error)
{
    if (is_type(&chunk, "CgBI"))
        return hb_fail(error, HB_ERR_FORMAT,
                       "byte 12: Xcode has rewritten this PNG for iOS; use the original");
    if (chunk.type[0] & ANCILLARY) {
        file->is_animated |= is_type(&chunk, "acTL");
        if (is_type(&chunk, "tRNS") && !chunk.is_sound)
            picture->flaw = "its transparency chunk is damaged, and is passed over";
        else if (is_type(&chunk, "tRNS") && !file->alphas.type)
            file->alphas = chunk;
        return HB_OK;
    }
    if (!chunk.is_sound)
        return damaged(file->at, "invalid chunk checksum", error);
    if (is_type(&chunk, "IHDR") && chunk.size == HEADER_SIZE && !file->header.type)
        file->header = chunk;
    else if (is_type(&chunk, "PLTE") && !file->palette.type)
        file->palette = chunk, file->alphas = (png_chunk){0};
    else
        return damaged(file->at, "a chunk is unknown or out of place", error);
    return HB_OK;
}

// Nothing after the pixels is an error.
static hb_status list_chunks(art_decoding *picture, png_file *file, hb_error *error)
{
    if (memcmp(picture->data, signature, hb_min_size(picture->size, SIGNATURE_SIZE)) != 0)
        return damaged(SIGNATURE_SIZE, "invalid signature", error);
    hb_status status = HB_OK;
    file->at = SIGNATURE_SIZE;
    while (!status && !file->is_closed && file->at + CHUNK_HEAD <= picture->size) {
        const png_chunk chunk = next_chunk(picture, file);
        if (is_type(&chunk, "IDAT")) {
            if (!chunk.is_cut && !chunk.is_sound)
                return damaged(file->at, "invalid chunk checksum", error);
            art_put(&file->pixels, chunk.body, chunk.size);
            file->pixels_end = file->at;
        } else if (file->pixels_end) {
            file->is_closed = is_type(&chunk, "IEND") && !chunk.is_cut;
        } else if (!chunk.is_cut) {
            status = note_chunk(picture, file, chunk, error);
        }
    }
    if (!status && !file->pixels_end)
        return truncated(picture, error);
    if (!status && !file->header.type)
        return damaged(file->pixels_end, "it has no header", error);
    return !status && file->pixels.failed ? art_no_memory(error) : status;
}

static void put_number(art_buffer *out, size_t value)
{
    const uint8_t bytes[] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                             (uint8_t)value};
    art_put(out, bytes, sizeof bytes);
}

static void put_chunk(art_buffer *out, const char *type, const void *body, size_t size)
{
    body = size ? body : "";
    put_number(out, size);
    art_put(out, type, 4);
    art_put(out, body, size);
    put_number(out, libdeflate_crc32(libdeflate_crc32(0, type, 4), body, size));
}

static void put_palette(art_decoding *picture, const png_file *file, int depth, art_buffer *out)
{
    const size_t most = (size_t)1 << hb_min(depth, 8), given = file->palette.size / 3;
    if (picture->palette) {
        uint8_t colours[256][3], alphas[256];
        for (size_t i = 0; i < most; i++) {
            memcpy(colours[i], picture->palette + 4 * i, 3);
            alphas[i] = picture->palette[4 * i + 3];
        }
        put_chunk(out, "PLTE", colours, 3 * most);
        put_chunk(out, "tRNS", alphas, most);
        return;
    }
    if (given > most)
        picture->flaw = "its palette is longer than its pixels can index; the rest is passed over";
    put_chunk(out, "PLTE", file->palette.body, 3 * hb_min_size(given, most));
    if (file->alphas.size > given)
        picture->flaw = "it has more alphas than colours, so they are passed over, as libpng does";
    else if (file->alphas.size)
        put_chunk(out, "tRNS", file->alphas.body, hb_min_size(file->alphas.size, most));
}

// 16-bit samples keep their high byte, as they do in the loaders that games draw with.
static int run_decoder(const art_buffer *png, int flags, const art_image *image)
{
    spng_ctx *decoder = png->failed ? NULL : spng_ctx_new(flags);
    if (!decoder)
        return SPNG_EMEM;
    errno = 0;
    int code = spng_set_png_buffer(decoder, png->data, png->size);
    if (!code)
        code = spng_decode_image(decoder, image->rgba, image->stride * (size_t)image->height,
                                 SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    // When it is zlib that has no memory, libspng blames the file.
    if (code && errno == ENOMEM)
        code = SPNG_EMEM;
    spng_ctx_free(decoder);
    return code;
}

static hb_status decode_tidy_copy(art_decoding *picture, const png_file *file, hb_error *error)
{
    art_buffer png = {0};
    art_put(&png, signature, SIGNATURE_SIZE);
    put_chunk(&png, "IHDR", file->header.body, HEADER_SIZE);
    if (file->header.body[9] == SPNG_COLOR_TYPE_INDEXED)
        put_palette(picture, file, file->header.body[8], &png);
    else if (file->alphas.size)
        put_chunk(&png, "tRNS", file->alphas.body, file->alphas.size);
    put_chunk(&png, "IDAT", file->pixels.data, file->pixels.size);
    put_chunk(&png, "IEND", NULL, 0);
    int code = run_decoder(&png, 0, &picture->image);
    if (code == SPNG_EIDAT_STREAM && file->is_closed) {
        code = run_decoder(&png, SPNG_CTX_IGNORE_ADLER32, &picture->image);
        picture->flaw = "the checksum of its compressed pixels is wrong";
    }
    art_buffer_free(&png);
    if (code == SPNG_EMEM)
        return art_no_memory(error);
    if (code == SPNG_EIDAT_TOO_SHORT && !file->is_closed)
        return truncated(picture, error);
    return code ? damaged(file->pixels_end, spng_strerror(code), error) : HB_OK;
}

static hb_status decode_pixels(art_decoding *picture, const png_file *file, hb_error *error)
{
    static const uint8_t plain_rgba[] = {8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 0, 0, 0};
    const uint8_t *header = file->header.body;
    const uint32_t width = big_endian(header), height = big_endian(header + 4);
    const int channels = header[9] == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ? 4 : 1;
    if (width <= HB_MAX_EXTENT && height <= HB_MAX_EXTENT &&
        (uint64_t)width * height * header[8] / 8 * (uint64_t)channels / MOST_DEFLATE_RATIO >
            file->pixels.size)
        return file->is_closed ? damaged(file->pixels_end, "too little data for its size", error)
                               : truncated(picture, error);
    const hb_status status =
        art_add_image(picture->sprite, width, height, picture->path, &picture->image, error);
    if (status || (memcmp(header + 8, plain_rgba, sizeof plain_rgba) == 0 &&
                   art_inflate_rgba_png((const uint8_t *)file->pixels.data, file->pixels.size,
                                        &picture->image)))
        return status;
    return decode_tidy_copy(picture, file, error);
}

static hb_status decode_png(art_decoding *picture, hb_error *error)
{
    png_file file = {0};
    hb_status status = list_chunks(picture, &file, error);
    if (!status)
        status = decode_pixels(picture, &file, error);
    if (!file.is_closed)
        picture->flaw = "it has no closing chunk, but every pixel is there";
    if (file.is_animated)
        picture->flaw = "only the still picture of an animated PNG is read";
    art_buffer_free(&file.pixels);
    return status;
}

static bool recognises_png(const uint8_t *data, size_t size)
{
    return size >= 4 && memcmp(data, signature, 4) == 0;
}

const art_codec art_png_codec = {recognises_png, decode_png};
