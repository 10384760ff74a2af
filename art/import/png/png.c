// PNG, through libspng.
#include "files/file.h"
#include "import/picture/numbered.h"
#include "import/picture/picture.h"

#include <errno.h>
#include <spng.h>
#include <string.h>

typedef struct png_stream {
    const uint8_t *data;
    size_t size, at;
} png_stream;

static bool has_png_signature(const uint8_t *data, size_t size)
{
    return size >= 4 && memcmp(data, "\x89PNG", 4) == 0;
}

// A stream rather than a buffer, to know how far a damaged file was read.
static int read_stream(spng_ctx *decoder, void *user, void *into, size_t size)
{
    (void)decoder;
    png_stream *stream = user;
    if (size > stream->size - stream->at)
        return SPNG_IO_EOF;
    memcpy(into, stream->data + stream->at, size);
    stream->at += size;
    return 0;
}

static hb_status png_status(int code, const png_stream *stream, hb_error *error)
{
    if (!code)
        return HB_OK;
    // When it is zlib that has no memory, libspng blames the file.
    if (code == SPNG_EMEM || errno == ENOMEM)
        return art_no_memory(error);
    if (code == SPNG_IO_EOF)
        return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the PNG is truncated", stream->size);
    return hb_fail(error, HB_ERR_FORMAT, "the PNG is damaged before byte %zu: %s", stream->at,
                   spng_strerror(code));
}

// Only a chunk that is there in full counts.
static bool has_chunk(const png_stream *stream, const char *type)
{
    for (uint64_t at = 8; at + 12 <= stream->size;) {
        const uint8_t *chunk = stream->data + at;
        at +=
            12 + ((uint64_t)chunk[0] << 24 | (uint64_t)(chunk[1] << 16 | chunk[2] << 8 | chunk[3]));
        if (memcmp(chunk + 4, type, 4) == 0)
            return at <= stream->size;
    }
    return false;
}

static hb_status decode_with(spng_ctx *decoder, png_stream *stream, const char *path,
                             art_sprite *sprite, art_image *out, hb_error *error)
{
    struct spng_ihdr header;
    errno = 0;
    spng_set_chunk_limits(decoder, ART_MAX_FILE_BYTES, ART_MAX_FILE_BYTES);
    int code = spng_set_png_stream(decoder, read_stream, stream);
    if (!code)
        code = spng_get_ihdr(decoder, &header);
    if (code)
        return png_status(code, stream, error);
    const hb_status status = art_add_image(sprite, header.width, header.height, path, out, error);
    if (status)
        return status;
    if (header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA && header.bit_depth == 8 &&
        !header.interlace_method && art_decode_rgba_png(stream->data, stream->size, out))
        return HB_OK;
    // 16-bit samples keep their high byte, as they do in the loaders that games draw with.
    code = spng_decode_image(decoder, out->rgba, out->stride * header.height, SPNG_FMT_RGBA8,
                             SPNG_DECODE_TRNS);
    if (!code && !has_chunk(stream, "IEND"))
        code = SPNG_IO_EOF;
    return png_status(code ? code : spng_decode_chunks(decoder), stream, error);
}

static hb_status decode_png(png_stream stream, const char *path, const art_options *options,
                            art_sprite *sprite, art_image *out, hb_error *error)
{
    if (!has_png_signature(stream.data, stream.size))
        return hb_fail(error, HB_ERR_FORMAT, "the content is not a PNG picture");
    spng_ctx *decoder = spng_ctx_new(0);
    if (!decoder)
        return art_no_memory(error);
    const hb_status status = decode_with(decoder, &stream, path, sprite, out, error);
    spng_ctx_free(decoder);
    if (!status && has_chunk(&stream, "acTL"))
        art_warn(options->context, path, "only the still picture of an animated PNG is read");
    return status;
}

hb_status art_load_png(const char *path, const art_options *options, art_sprite *sprite,
                       art_image *out, hb_error *error)
{
    art_buffer content;
    hb_status status = art_load_companion(path, options->context, &content, error);
    if (!status)
        status = decode_png((png_stream){(const uint8_t *)content.data, content.size, 0}, path,
                            options, sprite, out, error);
    if (status)
        hb_error_locate(error, "%s", path);
    art_buffer_free(&content);
    return status;
}

static bool recognises_png(const art_source *source)
{
    return has_png_signature(source->data, source->size);
}

static hb_status read_png(const art_source *source, art_sprite *sprite, hb_error *error)
{
    if (source->input->claimant == &art_png_reader)
        return art_read_sequence(source, sprite, error);
    art_image image;
    art_kind *kind;
    hb_status status = decode_png((png_stream){source->data, source->size, 0}, source->input->path,
                                  source->options, sprite, &image, error);
    if (!status)
        status = art_add_kind(sprite, source->input->name, &kind, error);
    if (!status)
        status = art_add_picture(source->input, source->options, sprite, kind, image, error);
    return status ? status : art_time_sheet(sprite, kind, source->options, error);
}

static hb_status claim_pngs(art_inputs *inputs, const art_options *options, hb_error *error)
{
    const hb_status status = art_claim_role_pictures(inputs, options, error);
    return status ? status : art_claim_sequences(inputs, options, error);
}

const art_reader art_png_reader = {
    .name = "png",
    .summary = "a PNG picture",
    .extensions = ".png",
    .recognises = recognises_png,
    .read = read_png,
    .claim = claim_pngs,
};
