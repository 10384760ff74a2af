// The sprite table of Keen Dreams, once expanded from the game's archive. It has no header and no
// pixels: only a record for each frame.
#include "base/bytes.h"
#include "import/reader.h"

// A record's little-endian words. The width is in bytes, and the height in pixels.
enum { WIDTH, HEIGHT, ORGX, ORGY, XL, YL, XH, YH, SHIFTS, FIELD_COUNT };
enum { RECORD_BYTES = 2 * FIELD_COUNT, PIXELS_PER_BYTE = 8 };

static float from_sixteenths(int value)
{
    return (float)value / 16;
}

static hb_status add_record(hb_reader *in, art_sprite *sprite, art_kind *kind, hb_error *error)
{
    int field[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++)
        field[i] = (int16_t)hb_read_number(in, 2);
    const int width = field[WIDTH] * PIXELS_PER_BYTE, height = field[HEIGHT];
    if (width < 0 || height < 0 || width > HB_MAX_EXTENT || height > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_FORMAT,
                       "byte %zu: frame %d is %dx%d; is the table still compressed?",
                       in->at - RECORD_BYTES, kind->frame_count, width, height);
    art_frame *frame;
    const hb_status status = art_add_frame(sprite, kind, &frame, error);
    if (status)
        return status;
    // The game draws the picture at the actor's position plus (orgx, orgy).
    *frame = (art_frame){.width = width,
                         .height = height,
                         .origin = {from_sixteenths(-field[ORGX]), from_sixteenths(-field[ORGY])}};
    const hb_shape box = hb_box(from_sixteenths(field[XL]), from_sixteenths(field[YL]),
                                from_sixteenths(field[XH]), from_sixteenths(field[YH]));
    return art_add_part(sprite, frame, ART_BODY_ROLE, box, error);
}

static hb_status read_keen(const art_source *source, art_sprite *sprite, hb_error *error)
{
    if (source->size % RECORD_BYTES)
        return hb_fail(error, HB_ERR_FORMAT,
                       "byte %zu: frame %zu of the Keen table is truncated to %zu of its %d bytes",
                       source->size, source->size / RECORD_BYTES, source->size % RECORD_BYTES,
                       RECORD_BYTES);
    hb_reader in = {.data = source->data, .size = source->size};
    art_kind *kind;
    hb_status status = art_add_kind(sprite, source->input->name, &kind, error);
    while (!status && in.at < in.size)
        status = add_record(&in, sprite, kind, error);
    return status;
}

const art_reader art_keen_reader = {
    .name = "keen",
    .summary = "a Keen Dreams sprite table",
    .extensions = ".keen",
    .read = read_keen,
};
