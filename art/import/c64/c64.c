// Raw C64 sprites: blocks of 64 bytes, after a load address in a .prg.
#include "files/path.h"
#include "import/c64/c64_sprite.h"
#include "import/picture/picture.h"

#include <strings.h>

enum { LOAD_ADDRESS_BYTES = 2, MOST_SPRITES = 65535, WHITE = 1 };

hb_status art_parse_c64_mode(art_options *options, const char *text, hb_error *error)
{
    if (strcasecmp(text, "hires") == 0)
        options->c64_mode = ART_C64_MODE_HIRES;
    else if (strcasecmp(text, "multicolour") == 0 || strcasecmp(text, "multicolor") == 0)
        options->c64_mode = ART_C64_MODE_MULTICOLOUR;
    else if (strcasecmp(text, "flags") == 0)
        options->c64_mode = ART_C64_MODE_FLAGS;
    else
        return hb_fail(error, HB_ERR_ARGUMENT, "expected hires, multicolour or flags");
    return HB_OK;
}

hb_status art_parse_expand(art_options *options, const char *text, hb_error *error)
{
    const bool both = strcasecmp(text, "xy") == 0;
    options->expand_x = both || strcasecmp(text, "x") == 0;
    options->expand_y = both || strcasecmp(text, "y") == 0;
    options->expand_given = true;
    if (!options->expand_x && !options->expand_y && strcasecmp(text, "none") != 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "expected x, y, xy or none");
    return HB_OK;
}

static int flags_for(const art_options *options, int last_byte)
{
    if (options->c64_mode == ART_C64_MODE_FLAGS)
        return art_c64_expand(last_byte, options);
    const bool multicolour = options->c64_mode == ART_C64_MODE_MULTICOLOUR;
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
    if (!status && !source->options->c64_mode && flags_seen & ART_C64_MULTICOLOUR)
        art_warn(source->options->log, source->input->path,
                 "read as hires, though a sprite's 64th byte marks it as multicolour; choose with "
                 "--c64 hires, multicolour or flags");
    return status;
}

const art_reader art_c64_reader = {
    .name = "c64",
    .summary = "raw C64 sprites",
    .extensions = ".bin .prg",
    .named_only = true,
    .read = read_c64,
};
