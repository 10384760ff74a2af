// Raw C64 sprites: blocks of 64 bytes, after a load address in a .prg.
#include "files/path.h"
#include "import/c64/c64_sprite.h"
#include "import/picture/sheet.h"

enum { LOAD_ADDRESS_BYTES = 2, MOST_SPRITES = 65535, WHITE = 1 };

enum { MODE_HIRES, MODE_FLAGS }; // The other modes are multicolour.

static const art_option options_of_c64[] = {
    {"c64", "MODE", "Raw C64 sprites are hires, multicolour, or as their flags say",
     .words = "hires flags multicolour multicolor", .expects = "hires, multicolour or flags"},
    {"expand", "x|y|xy|none", "Which sides of C64 sprites are doubled, whatever their flags say",
     .words = "none x y xy", .expects = "x, y, xy or none"},
    {0},
};

static int flags_for(const art_options *options, int last_byte)
{
    const int mode = art_option_number(options, "c64", MODE_HIRES);
    if (mode == MODE_FLAGS)
        return art_c64_expand(last_byte, options);
    const bool multicolour = mode != MODE_HIRES;
    return art_c64_expand(WHITE | (multicolour ? ART_C64_MULTICOLOUR : 0), options);
}

static hb_status check_layout(const art_source *source, size_t start, hb_error *error)
{
    if (source->size <= start)
        return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the file is truncated before any sprite",
                       source->size);
    const int address = start ? source->data[0] | source->data[1] << 8 : 0;
    if (address % ART_C64_BLOCK_BYTES)
        return hb_fail(error, HB_ERR_FORMAT,
                       "it loads at $%04x, but sprites start at a multiple of 64; save the "
                       "sprites alone",
                       (unsigned)address);
    const size_t count = (source->size - start) / ART_C64_BLOCK_BYTES;
    const size_t rest = (source->size - start) % ART_C64_BLOCK_BYTES;
    if (rest && rest != ART_C64_SPRITE_BYTES)
        return hb_fail(error, HB_ERR_FORMAT,
                       "byte %zu: C64 sprite %zu is truncated to %zu of its 64 bytes%s",
                       source->size, count, rest,
                       rest == LOAD_ADDRESS_BYTES && !start
                           ? "; if the file starts with a load address, name it .prg"
                           : "; if it is another raw format, name that with --from");
    if (count + (rest != 0) > MOST_SPRITES)
        return hb_fail(error, HB_ERR_LIMIT, "there are more than %d sprites", MOST_SPRITES);
    return HB_OK;
}

static hb_status read_c64(const art_source *source, art_sprite *sprite, hb_error *error)
{
    static const uint8_t greys[] = {11, 15};
    const size_t start = art_has_extension(source->input->path, ".prg") ? LOAD_ADDRESS_BYTES : 0;
    art_warn_of_grid(source);
    art_kind *kind;
    hb_status status = check_layout(source, start, error);
    if (!status)
        status = art_add_kind(sprite, source->input->name, &kind, error);

    int flags_seen = 0;
    for (size_t at = start; !status && at < source->size; at += ART_C64_BLOCK_BYTES) {
        // If the last block has no padding, this is the zero that follows the file.
        const int last_byte = source->data[at + ART_C64_SPRITE_BYTES];
        const art_c64_sprite layer = {source->data + at, flags_for(source->options, last_byte),
                                      greys};
        flags_seen |= last_byte;
        status = art_add_c64_frame(sprite, kind, &layer, 1, error);
    }
    if (!status && !art_option_text(source->options, "c64") && flags_seen & ART_C64_MULTICOLOUR)
        art_warn(source->options->context, source->input->path,
                 "read as hires, though a sprite's 64th byte marks it as multicolour; choose with "
                 "--c64 hires, multicolour or flags");
    return status;
}

const art_reader art_c64_reader = {
    .name = "c64",
    .summary = "raw C64 sprites",
    .extensions = ".bin .prg",
    .named_only = true,
    .unless = "c64",
    .options = options_of_c64,
    .read = read_c64,
};
