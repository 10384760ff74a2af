#include "document/options.h"

#include <stdlib.h>
#include <string.h>

static hb_status parse_up_to(const char *text, int high, int *out, hb_error *error)
{
    if (!art_parse_int(text, 0, high, out))
        return hb_fail(error, HB_ERR_ARGUMENT, "expected a whole number from 0 to %d", high);
    return HB_OK;
}

static hb_status parse_alpha(art_options *options, const char *text, hb_error *error)
{
    return parse_up_to(text, 255, &options->alpha, error);
}

static hb_status parse_margin(art_options *options, const char *text, hb_error *error)
{
    return parse_up_to(text, HB_MAX_EXTENT, &options->grid_margin, error);
}

static hb_status parse_spacing(art_options *options, const char *text, hb_error *error)
{
    return parse_up_to(text, HB_MAX_EXTENT, &options->grid_spacing, error);
}

hb_status art_parse_key(art_options *options, const char *text, hb_error *error)
{
    if (art_find_word("corner", text) >= 0) {
        options->key_mode = ART_KEY_CORNER;
        return HB_OK;
    }
    text += *text == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "expected six hex digits, such as ff00ff, or corner");
    options->key_mode = ART_KEY_COLOUR;
    options->key = (uint32_t)strtoul(text, NULL, 16);
    return HB_OK;
}

static hb_status parse_grid(art_options *options, const char *text, hb_error *error)
{
    if (!art_parse_pair(text, 'x', 1, HB_MAX_EXTENT, &options->grid_width, &options->grid_height))
        return hb_fail(error, HB_ERR_ARGUMENT, "expected a size such as 32x24, from 1 to %d a side",
                       HB_MAX_EXTENT);
    return HB_OK;
}

hb_status art_parse_origin(art_options *options, const char *text, hb_error *error)
{
    const int anchor =
        art_find_word("top-left top top-right left center right bottom-left bottom bottom-right",
                      art_find_word("centre", text) ? text : "center");
    options->origin_mode = anchor < 0 ? ART_ORIGIN_AT : ART_ORIGIN_ANCHOR;
    options->origin_x = anchor % 3;
    options->origin_y = anchor / 3;
    if (anchor < 0 && !art_parse_pair(text, ',', -HB_MAX_EXTENT, HB_MAX_EXTENT, &options->origin_x,
                                      &options->origin_y))
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "expected center, a side such as bottom, a corner such as top-left, or "
                       "whole pixels such as 16,12, each within %d",
                       HB_MAX_EXTENT);
    return HB_OK;
}

static hb_status parse_ms(art_options *options, const char *text, hb_error *error)
{
    char *end;
    const float ms = strtof(text, &end);
    if (*end || !(ms > 0 && ms <= HB_MAX_FRAME_MS))
        return hb_fail(error, HB_ERR_ARGUMENT, "expected milliseconds, above 0 and up to %d",
                       HB_MAX_FRAME_MS);
    options->frame_ms = ms;
    return HB_OK;
}

static hb_status parse_separate(art_options *options, const char *text, hb_error *error)
{
    (void)text, (void)error;
    options->separate = true;
    return HB_OK;
}

static hb_status parse_half_x(art_options *options, const char *text, hb_error *error)
{
    (void)text, (void)error;
    options->half_x = true;
    return HB_OK;
}

static hb_status check_layer(art_options *options, const char *text, hb_error *error)
{
    (void)options;
    const char *equals = strrchr(text, '=');
    if (!equals || equals == text)
        return hb_fail(error, HB_ERR_ARGUMENT, "expected NAME=ROLE, or NAME= to leave a layer out");
    return HB_OK;
}

const art_option art_common_options[] = {
    {"alpha", "N", "A pixel is set when its alpha is above N (default 0)", .parse = parse_alpha},
    {"key", "RRGGBB|corner", "The transparent colour, or the top-left pixel's",
     .parse = art_parse_key},
    {"grid", "WxH", "Cut sheets into frames of this size, row by row", .parse = parse_grid},
    {"margin", "N", "Pixels around a sheet's cells", .parse = parse_margin},
    {"spacing", "N", "Pixels between a sheet's cells", .parse = parse_spacing},
    {"separate", NULL, "Keep numbered pictures as kinds of their own", .parse = parse_separate},
    {"ms", "N", "How long a frame lasts, if its file does not say (default 100)",
     .parse = parse_ms},
    {"layer", "NAME=ROLE", "Give an Aseprite or Tiled layer a role; NAME= leaves it out",
     .parse = check_layer},
    {"origin", "X,Y|PLACE", "Where each frame's origin lies: center, bottom, top-left and so on",
     .parse = art_parse_origin},
    {"shape", "SHAPE", "What stands in for the pixels (default mask)", .parse = art_parse_shape},
    {"bias", "BIAS", "Which error is worse: even, forgiving, generous, inside or P:M",
     .parse = art_parse_bias},
    {"shrink", "N", "Take N pixels off every side", .parse = art_parse_shrink},
    {"per", "frame|clip|kind", "Which frames share a shape (default frame)",
     .parse = art_parse_per},
    {"steady", NULL, "Keep boxes:N from trading places between a clip's frames",
     .parse = art_parse_steady},
    {"half-x", NULL, "Boxes cover whole pairs of pixels; C and 6502 tables halve X",
     .parse = parse_half_x},
    {0},
};

static bool read_number(const art_option *option, const char *text, int *out)
{
    if (!option->words)
        return art_parse_int(text, option->low, option->high, out);
    *out = art_find_word(option->words, text);
    return *out >= 0;
}

static hb_status add_setting(art_arena *arena, art_options *options, const art_option *option,
                             const char *text, hb_error *error)
{
    art_setting *setting = art_allocate(arena, 1, sizeof *setting);
    const char *copy = text ? art_format(arena, "%s", text) : NULL;
    if (!setting || (text && !copy))
        return art_no_memory(error);
    *setting = (art_setting){option, copy, options->settings};
    options->settings = setting;
    return HB_OK;
}

hb_status art_set_option(art_arena *arena, art_options *options, const art_option *option,
                         const char *text, hb_error *error)
{
    int number;
    if (option->value ? !text || !*text : text != NULL)
        return hb_fail(error, HB_ERR_ARGUMENT, "expected %s",
                       option->value ? option->value : "no value");
    if (text && (option->words || option->high) && !read_number(option, text, &number))
        return hb_fail(error, HB_ERR_ARGUMENT, "expected %s", option->expects);
    if (art_find_settings(options, option->name).count == ART_MAX_REPEATS)
        return hb_fail(error, HB_ERR_ARGUMENT, "expected at most %d of these", ART_MAX_REPEATS);
    art_options changed = *options;
    hb_status status = add_setting(arena, &changed, option, text ? text : "", error);
    if (!status && option->parse)
        status = option->parse(&changed, text ? changed.settings->text : NULL, error);
    if (!status)
        *options = changed;
    return status;
}

hb_status art_unset_option(art_arena *arena, art_options *options, const art_option *option,
                           hb_error *error)
{
    return add_setting(arena, options, option, NULL, error);
}

static const art_setting *latest_setting(const art_options *options, const char *name)
{
    const art_setting *setting = options->settings;
    while (setting && strcmp(setting->option->name, name) != 0)
        setting = setting->earlier;
    return setting && setting->text ? setting : NULL;
}

const char *art_option_text(const art_options *options, const char *name)
{
    const art_setting *setting = latest_setting(options, name);
    return setting ? setting->text : NULL;
}

int art_option_number(const art_options *options, const char *name, int unset)
{
    const art_setting *setting = latest_setting(options, name);
    int number;
    return setting && read_number(setting->option, setting->text, &number) ? number : unset;
}

art_settings art_find_settings(const art_options *options, const char *names)
{
    art_settings found = {.count = 0};
    const art_setting **const end = found.items + HB_COUNT_OF(found.items), **first = end;
    uint64_t undone = 0;
    for (const art_setting *at = options->settings; at && first > found.items; at = at->earlier) {
        const int place = art_find_word(names, at->option->name);
        if (place >= 0 && !at->text)
            undone |= UINT64_C(1) << place;
        else if (place >= 0 && !(undone >> place & 1))
            *--first = at;
    }
    for (; first < end; first++)
        found.items[found.count++] = *first;
    return found;
}
