// The choices that shape a bake. They are set by name from text, so that commands, recipes and
// programs all take the same ones.
//
// Those that every format shares are fields here. A format lists its own beside its reader or
// writer, and looks them up by name when it runs.
#ifndef ART_DOCUMENT_OPTIONS_H
#define ART_DOCUMENT_OPTIONS_H

#include "document/choice.h"
#include "files/context.h"
#include "support/arena.h"
#include "support/text.h"

enum { ART_MAX_REPEATS = 64 }; // Of one option.

typedef enum art_key_mode { ART_KEY_NONE, ART_KEY_COLOUR, ART_KEY_CORNER } art_key_mode;

typedef enum art_origin_mode {
    ART_ORIGIN_ART,
    ART_ORIGIN_AT,     // `origin_x` and `origin_y` are pixels.
    ART_ORIGIN_ANCHOR, // They are halves of the frame's size: 1,2 is the middle of its bottom.
} art_origin_mode;

// Zero is the default for each. A copy may be changed without changing the original.
typedef struct art_options {
    const art_context *context;
    const struct art_setting *settings; // All that were set, the latest first.

    // Reading.
    const struct art_reader *reader; // NULL: by content.
    int alpha;
    art_key_mode key_mode;
    uint32_t key;
    int grid_width, grid_height, grid_margin, grid_spacing;
    bool separate;
    float frame_ms;
    bool masks_only; // Nothing will look at colours, so a reader of many files need not keep them.
    bool is_looked_at; // It is drawn, audited or fitted, so pictures that do not collide are wanted
                       // too.

    // Baking.
    art_origin_mode origin_mode;
    int origin_x, origin_y;
    art_fit_choice choice;
    bool shape_given, half_x;
} art_options;

// `text` is NULL for a switch. An error says what was expected.
typedef hb_status art_option_parser(art_options *options, const char *text, hb_error *error);

// Lists of these end with a NULL name. With none of `parse`, `words` and `high`, any text will do.
typedef struct art_option {
    const char *name;  // Without the dashes.
    const char *value; // What it takes, such as "WxH". NULL for a switch.
    const char *help;
    art_option_parser *parse; // Checks the text, and fills in any fields.
    const char *words;        // Or the text is in this word list,
    int low, high;            // or is a whole number in this range.
    const char *expects;      // For the error, with `words` or `high`.
    const char *alias;
} art_option;

typedef struct art_setting {
    const art_option *option;
    const char *text; // "" for a switch. NULL undoes the option's earlier settings.
    const struct art_setting *earlier;
} art_setting;

typedef struct art_settings {
    const art_setting *items[2 * ART_MAX_REPEATS];
    int count;
} art_settings;

extern const art_option art_common_options[];

// Checks `text`, which is NULL for a switch, and copies it into the arena. A failure changes
// nothing.
hb_status art_set_option(art_arena *arena, art_options *options, const art_option *option,
                         const char *text, hb_error *error);

// Undoes all settings of an option that has no field.
hb_status art_unset_option(art_arena *arena, art_options *options, const art_option *option,
                           hb_error *error);

// The latest value of an option: NULL if it was not set, and "" for a switch.
const char *art_option_text(const art_options *options, const char *name);

// The same as a whole number, or as its place among the option's words. `unset` if it was not set.
int art_option_number(const art_options *options, const char *name, int unset);

// Every setting of the one or two options in a word list, the earliest first.
art_settings art_find_settings(const art_options *options, const char *names);

// These also serve values that come from files.
art_option_parser art_parse_key, art_parse_origin;

// In choice.c.
art_option_parser art_parse_shape, art_parse_bias, art_parse_shrink, art_parse_per,
    art_parse_steady;

#endif
