#include "export/png.h"

#include <spng.h>

static int append_bytes(spng_ctx *encoder, void *user, void *bytes, size_t size)
{
    (void)encoder;
    art_buffer *out = user;
    art_put(out, bytes, size);
    return out->failed ? SPNG_IO_ERROR : 0;
}

hb_status art_encode_png(const art_image *image, art_buffer *out, hb_error *error)
{
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    if (!encoder)
        return art_no_memory(error);
    struct spng_ihdr header = {.width = (uint32_t)image->width,
                               .height = (uint32_t)image->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    // Magnified pixels repeat the row above, so trying other filters only costs time.
    spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    int code = spng_set_png_stream(encoder, append_bytes, out);
    if (!code)
        code = spng_set_ihdr(encoder, &header);
    if (!code)
        code = spng_encode_image(encoder, NULL, 0, SPNG_FMT_PNG,
                                 SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (int y = 0; !code && y < image->height; y++)
        code = spng_encode_row(encoder, art_pixel(image, 0, y), (size_t)image->width * 4);
    spng_ctx_free(encoder);
    if (out->failed || code == SPNG_EMEM || code == SPNG_EZLIB_INIT)
        return art_no_memory(error);
    if (code != SPNG_EOI)
        return hb_fail(error, HB_ERR_FORMAT, "cannot make a PNG: %s", spng_strerror(code));
    return HB_OK;
}

hb_status art_save_png(const art_image *image, const char *path, const art_context *context,
                       hb_error *error)
{
    art_buffer content = {0};
    hb_status status = art_encode_png(image, &content, error);
    if (!status)
        status = art_save_file(path, context, &content, error);
    if (!status)
        art_warn_of_extension(path, context, ".png", "a PNG");
    art_buffer_free(&content);
    return status;
}

hb_status art_embed_picture(art_arena *arena, const art_image *image, const char **out,
                            hb_error *error)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    art_buffer png = {0};
    hb_status status = art_encode_png(image, &png, error);
    char *text = status ? NULL : art_allocate(arena, png.size / 3 + 2, 4);
    if (!status && !text)
        status = art_no_memory(error);
    *out = text;
    for (size_t at = 0; text && at < png.size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < png.size ? (uint8_t)png.data[i] : 0);
        for (size_t i = 0; i < 4; i++)
            *text++ = digits[at + i <= png.size ? bits >> (18 - 6 * i) & 63 : 64];
    }
    art_buffer_free(&png);
    return status;
}
