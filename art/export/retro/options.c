#include "export/retro/options.h"

const art_option art_retro_option_list[] = {
    {"role", "ROLE", .help = "C and assembly: write only this role"},
    {"embed", NULL, .help = "C: hold the .hbx, for games that link the library"},
    {"index", "frame|kind", "Assembly: a box for each frame, or one around a kind's",
     .words = "frame kind", .expects = "frame or kind"},
    {"routines", NULL, .help = "Assembly: add the code that tests for hits"},
    {"wide-x", NULL, .help = "6502 routines: X positions have a high byte"},
    {"objects", "N", "6502 routines: objects, with the player (default 17)", .low = 2, .high = 256,
     .expects = "a whole number from 2 to 256"},
    {"player", "KIND[:A-B]", .help = "6502 routines: the kinds or frames that scan (default all)"},
    {0},
};

art_retro_options art_retro_options_of(const art_options *options)
{
    return (art_retro_options){
        .context = options->context,
        .role = art_option_text(options, "role"),
        .players = art_option_text(options, "player"),
        .half_x = options->half_x,
        .shape_given = options->shape_given,
        .embed = art_option_text(options, "embed"),
        .by_kind = art_option_number(options, "index", 0),
        .routines = art_option_text(options, "routines"),
        .wide_x = art_option_text(options, "wide-x"),
        .objects = art_option_number(options, "objects", 0),
    };
}

hb_status art_check_retro_options(const art_writer *chosen, const art_options *options,
                                  hb_error *error)
{
    const art_retro_options own = art_retro_options_of(options);
    const bool is_6502 = art_find_word("ca65 acme kickass", chosen->name) >= 0;
    const bool is_68000 = art_find_word("m68k", chosen->name) >= 0;
    const bool is_c = art_find_word("c", chosen->name) >= 0;
    const bool scans = is_6502 && own.routines;
    static const char assembly[] = "needs --format ca65, acme, kickass or m68k";
    static const char scan[] = "needs --routines, and --format ca65, acme or kickass";
    const struct {
        bool broken;
        const char *option, *rule;
    } rules[] = {
        {own.routines && !is_6502 && !is_68000, "routines", assembly},
        {own.by_kind && !is_6502 && !is_68000, "index", assembly},
        {own.role && !is_6502 && !is_68000 && !(is_c && !own.embed), "role",
         "needs --format ca65, acme, kickass, m68k, or c without --embed"},
        {own.embed && !is_c, "embed", "needs --format c"},
        {own.wide_x && !scans, "wide-x", scan},
        {own.players && !scans, "player", scan},
        {own.objects && !scans, "objects", scan},
        {own.half_x && own.wide_x, "half-x", "cannot go with --wide-x"},
        {own.half_x && is_68000, "half-x", "cannot go with --format m68k, which has words"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(rules); i++)
        if (rules[i].broken)
            return hb_fail(error, HB_ERR_USAGE, "--%s %s", rules[i].option, rules[i].rule);
    return HB_OK;
}
