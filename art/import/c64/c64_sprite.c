#include "import/c64/c64_sprite.h"

enum { SPRITE_WIDTH = 24, SPRITE_HEIGHT = 21, CLEAR = -1 };

// Near enough to recognise the art in a picture. Hitboxes do not depend on it.
static const uint32_t palette[16] = {
    0x000000, 0xffffff, 0x883830, 0x70c0c8, 0x8840a0, 0x58a848, 0x383098, 0xd0dc70,
    0x905828, 0x584000, 0xc06c68, 0x505050, 0x787878, 0xa0e890, 0x7870d8, 0xa8a8a8,
};

int art_c64_expand(int flags, const art_options *options)
{
    const int sides = art_option_number(options, "expand", -1); // A bit for x, and one for y.
    if (sides < 0)
        return flags;
    return (flags & ~(ART_C64_EXPAND_X | ART_C64_EXPAND_Y)) | (sides & 1 ? ART_C64_EXPAND_X : 0) |
           (sides & 2 ? ART_C64_EXPAND_Y : 0);
}

static int width_of(const art_c64_sprite *layer)
{
    return layer->flags & ART_C64_EXPAND_X ? 2 * SPRITE_WIDTH : SPRITE_WIDTH;
}

static int height_of(const art_c64_sprite *layer)
{
    return layer->flags & ART_C64_EXPAND_Y ? 2 * SPRITE_HEIGHT : SPRITE_HEIGHT;
}

static int colour_at(const art_c64_sprite *layer, int x, int y)
{
    const int byte = layer->bits[y * 3 + x / 8], own = layer->flags & ART_C64_COLOUR;
    if (!(layer->flags & ART_C64_MULTICOLOUR))
        return byte >> (7 - x % 8) & 1 ? own : CLEAR;
    const int colours[] = {CLEAR, layer->shared_colours[0] & ART_C64_COLOUR, own,
                           layer->shared_colours[1] & ART_C64_COLOUR};
    return colours[byte >> (6 - (x & 6)) & 3];
}

static void draw_layer(const art_c64_sprite *layer, const art_image *image)
{
    const int width = width_of(layer), height = height_of(layer);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const int colour =
                colour_at(layer, x * SPRITE_WIDTH / width, y * SPRITE_HEIGHT / height);
            if (colour == CLEAR)
                continue;
            uint8_t *pixel = art_pixel(image, x, y);
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)(palette[colour] >> (16 - 8 * i));
            pixel[3] = 255;
        }
}

hb_status art_add_c64_frame(art_sprite *sprite, art_kind *kind, const art_c64_sprite *layers,
                            int count, hb_error *error)
{
    art_c64_sprite largest = {0};
    for (int i = 0; i < count; i++)
        largest.flags |= layers[i].flags;
    art_image image;
    art_frame *frame;
    hb_status status =
        art_add_image(sprite, width_of(&largest), height_of(&largest), NULL, &image, error);
    if (!status)
        status = art_add_frame(sprite, kind, &frame, error);
    if (status)
        return status;
    for (int i = 0; i < count; i++)
        draw_layer(&layers[i], &image);
    *frame = (art_frame){.image = image, .width = image.width, .height = image.height};
    return HB_OK;
}
