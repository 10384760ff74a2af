// The options of the 8- and 16-bit writers.
#include "export/retro/options.h"

#include "base/error.h"

#include <strings.h>

#define SWITCH(parser, field)                                                                      \
    hb_status parser(art_options *options, const char *text, hb_error *error)                      \
    {                                                                                              \
        (void)text, (void)error;                                                                   \
        options->field = true;                                                                     \
        return HB_OK;                                                                              \
    }

SWITCH(art_parse_half_x, half_x)
SWITCH(art_parse_wide_x, wide_x)
SWITCH(art_parse_routines, routines)
SWITCH(art_parse_embed, embed)

hb_status art_parse_index(art_options *options, const char *text, hb_error *error)
{
    options->by_kind = strcasecmp(text, "kind") == 0;
    if (!options->by_kind && strcasecmp(text, "frame") != 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "expected frame or kind");
    return HB_OK;
}

hb_status art_parse_only_role(art_options *options, const char *text, hb_error *error)
{
    (void)error;
    options->role = text;
    return HB_OK;
}

hb_status art_parse_player(art_options *options, const char *text, hb_error *error)
{
    (void)error;
    options->players = text;
    return HB_OK;
}

hb_status art_parse_objects(art_options *options, const char *text, hb_error *error)
{
    if (!art_parse_int(text, 2, 256, &options->objects))
        return hb_fail(error, HB_ERR_ARGUMENT, "expected a whole number from 2 to 256");
    return HB_OK;
}

hb_status art_check_retro_options(const art_writer *writer, const art_options *options,
                                  hb_error *error)
{
    const bool is_6502 =
        writer == &art_ca65_writer || writer == &art_acme_writer || writer == &art_kickass_writer;
    const bool is_68000 = writer == &art_m68k_writer, is_c = writer == &art_c_writer;
    const bool scans = is_6502 && options->routines;
    static const char assembly[] = "needs --format ca65, acme, kickass or m68k";
    static const char scan[] = "needs --routines, and --format ca65, acme or kickass";
    const struct {
        bool broken;
        const char *option, *rule;
    } rules[] = {
        {options->routines && !is_6502 && !is_68000, "routines", assembly},
        {options->by_kind && !is_6502 && !is_68000, "index", assembly},
        {options->role && !is_6502 && !is_68000 && !(is_c && !options->embed), "role",
         "needs --format ca65, acme, kickass, m68k, or c without --embed"},
        {options->embed && !is_c, "embed", "needs --format c"},
        {options->wide_x && !scans, "wide-x", scan},
        {options->players && !scans, "player", scan},
        {options->objects && !scans, "objects", scan},
        {options->half_x && options->wide_x, "half-x", "cannot go with --wide-x"},
        {options->half_x && is_68000, "half-x", "cannot go with --format m68k, which has words"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(rules); i++)
        if (rules[i].broken)
            return hb_fail(error, HB_ERR_ARGUMENT, "--%s %s", rules[i].option, rules[i].rule);
    return HB_OK;
}
