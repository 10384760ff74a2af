// The choices that shape a bake. Zero is the default for each. They are set by name from text, so
// that every command takes the same ones.
//
// To add one: a field here, a line in options.def, and its parser beside the code that uses it.
#ifndef ART_DOCUMENT_OPTIONS_H
#define ART_DOCUMENT_OPTIONS_H

#include "document/choice.h"
#include "files/log.h"

#include <hitbox/base.h>

typedef enum art_key_mode { ART_KEY_NONE, ART_KEY_COLOUR, ART_KEY_CORNER } art_key_mode;
typedef enum art_origin_mode { ART_ORIGIN_ART, ART_ORIGIN_AT, ART_ORIGIN_CENTER } art_origin_mode;
typedef enum art_c64_mode {
    ART_C64_MODE_UNSAID,
    ART_C64_MODE_HIRES,
    ART_C64_MODE_MULTICOLOUR,
    ART_C64_MODE_FLAGS,
} art_c64_mode;

typedef struct art_solid_rule {
    const char *layer;
    bool by_pixels;
} art_solid_rule;

typedef struct art_options {
    const art_log *log;

    // Reading.
    const struct art_reader *reader; // NULL: by content.
    int alpha;
    art_key_mode key_mode;
    uint32_t key;
    int grid_width, grid_height, grid_margin, grid_spacing;
    bool separate;
    float frame_ms;
    const char *layer_rules[64]; // Each is NAME=ROLE. The last that matches wins.
    int layer_rule_count;
    const char *pivot_slice;
    bool masks_only; // Nothing will look at colours, so a reader of many files need not keep them.
    art_c64_mode c64_mode;
    bool expand_given, expand_x, expand_y;
    bool has_clear_colour;
    int clear_colour;
    art_solid_rule solid_rules[64]; // For maps. The last that matches wins.
    int solid_rule_count;

    // Baking.
    art_origin_mode origin_mode;
    int origin_x, origin_y;
    art_fit_choice choice;
    struct art_recipe *recipe; // The one that named this art, or NULL.
    bool shape_given, half_x;

    // Writing.
    const struct art_writer *writer; // NULL: by the output's extension, or else JSON.
    const char *role, *players;      // NULL: all.
    bool embed, by_kind, routines, wide_x;
    int objects;
} art_options;

typedef enum art_option_group { ART_OPTION_READ = 1, ART_OPTION_WRITE = 2 } art_option_group;

// `text` outlives the options, and is NULL for a switch. An error says what was expected.
typedef hb_status art_option_parser(art_options *options, const char *text, hb_error *error);

#define OPTION(group, name, value, parser, help) art_option_parser parser;
#include "document/options.def"
#undef OPTION

typedef struct art_option {
    art_option_group group;
    const char *name;  // Without the dashes.
    const char *value; // What it takes, such as "WxH". NULL for a switch.
    art_option_parser *parse;
    const char *help;
} art_option;

// NULL past the last, or for an unknown name.
const art_option *art_option_at(int index);
const art_option *art_find_option(const char *name);

// The whole of `text` as one decimal integer, or as two with `separator` between them.
bool art_parse_int(const char *text, int low, int high, int *out);
bool art_parse_pair(const char *text, char separator, int low, int high, int *first, int *second);

#endif
