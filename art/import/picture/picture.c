#include "import/picture/picture.h"

#include "files/file.h"
#include "files/path.h"
#include "import/foreign.h"

#include <string.h>

const art_codec *art_find_codec(const char *path, const uint8_t *data, size_t size)
{
    static const art_codec *const codecs[] = {&art_png_codec, &art_gif_codec, &art_webp_codec,
                                              &art_bmp_codec};
    for (size_t i = 0; i < HB_COUNT_OF(codecs); i++)
        if (codecs[i]->recognises(data, size))
            return codecs[i];
    // Too much else looks like a TGA.
    return art_has_extension(path, ".tga") && art_tga_codec.recognises(data, size) ? &art_tga_codec
                                                                                   : NULL;
}

hb_status art_decode_picture(const art_codec *codec, art_decoding *picture,
                             const art_context *context, hb_error *error)
{
    const hb_status status = codec->decode(picture, error);
    if (!status && picture->flaw)
        art_warn(context, picture->path, "%s", picture->flaw);
    return status;
}

hb_status art_load_picture(const char *path, const art_options *options, art_sprite *sprite,
                           art_image *out, hb_error *error)
{
    art_buffer content;
    hb_status status = art_load_companion(path, options->context, &content, error);
    art_decoding picture = {.data = (const uint8_t *)content.data,
                            .size = content.size,
                            .sprite = sprite,
                            .path = path};
    const art_codec *codec = status ? NULL : art_find_codec(path, picture.data, picture.size);
    if (codec) {
        status = art_decode_picture(codec, &picture, options->context, error);
    } else if (!status) {
        const char *foreign = art_name_foreign(path, picture.data, picture.size);
        status = hb_fail(error, HB_ERR_FORMAT, "%s",
                         foreign ? foreign
                                 : "the content is not a PNG picture, nor a WebP, BMP, TGA or GIF");
    }
    if (status)
        hb_error_locate(error, "%s", path);
    *out = picture.image;
    art_buffer_free(&content);
    return status;
}

static uint32_t colour_of(const uint8_t *pixel)
{
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

// Returns whether any pixel is clear.
static bool key_image(const art_image *image, const art_options *options)
{
    uint32_t key = options->key_mode == ART_KEY_COLOUR ? options->key : UINT32_MAX;
    // The colour of a corner that is already clear means nothing: it is often black.
    if (options->key_mode == ART_KEY_CORNER && image->rgba[3] > options->alpha)
        key = colour_of(image->rgba);

    const int alpha = options->alpha;
    const uint8_t *end = art_pixel(image, 0, image->height);
    bool any_clear = false;
    // With nothing to change, only the question is left, and the first pixel often answers it.
    if (alpha == 0 && key == UINT32_MAX) {
        for (const uint8_t *pixel = image->rgba; pixel < end; pixel += 4)
            if (!pixel[3])
                return true;
        return false;
    }
    for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
        const bool clear = (pixel[3] <= alpha) | (colour_of(pixel) == key);
        pixel[3] = clear ? 0 : pixel[3];
        any_clear |= clear;
    }
    return any_clear;
}

void art_key_images(art_sprite *sprite, const art_options *options)
{
    for (; sprite->keyed_count < sprite->image_count; sprite->keyed_count++) {
        const art_owned_image *owned = &sprite->images[sprite->keyed_count];
        if (!key_image(&owned->image, options) && owned->path)
            art_warn(options->context, owned->path,
                     "no pixel is transparent, so all of it collides; if the corner's colour is "
                     "the background, add --key %06x",
                     (unsigned)colour_of(owned->image.rgba));
    }
}

static hb_status layer_mask(art_sprite *sprite, const art_frame *frame, const art_layer *layer,
                            hb_shape *out, hb_error *error)
{
    return art_image_shape(&sprite->arena, &layer->image, layer->x - (int)frame->origin.x,
                           layer->y - (int)frame->origin.y, out, error);
}

hb_status art_reduce_to_masks(art_sprite *sprite, art_frame *frame, hb_error *error)
{
    bool is_body = true;
    for (int i = 0; i < frame->layer_count; i++)
        is_body &= strcmp(frame->layers[i].role, ART_BODY_ROLE) != 0;
    const art_layer picture = {.image = frame->image, .x = frame->trim_x, .y = frame->trim_y};
    hb_shape shape;
    hb_status status = layer_mask(sprite, frame, &picture, &shape, error);
    // An audit tells a blank picture from none at all.
    if (!status && (!is_body || (frame->image.rgba && !shape.mask))) {
        hb_shape *kept = art_allocate(&sprite->arena, 1, sizeof *kept);
        if (!kept)
            return art_no_memory(error);
        *kept = shape;
        frame->silhouette = kept;
    } else if (!status && shape.mask) {
        status = art_add_part(sprite, frame, ART_BODY_ROLE, shape, error);
    }
    for (int i = 0; !status && i < frame->layer_count; i++) {
        status = layer_mask(sprite, frame, &frame->layers[i], &shape, error);
        if (!status && shape.mask)
            status = art_add_part(sprite, frame, frame->layers[i].role, shape, error);
    }
    frame->image = (art_image){0};
    frame->layers = NULL;
    frame->layer_count = 0;
    return status;
}
