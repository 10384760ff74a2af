// A recipe names art, and holds every choice about its hitboxes. docs/reference/recipes.md says
// what each means.
#ifndef ART_DOCUMENT_RECIPE_H
#define ART_DOCUMENT_RECIPE_H

#include "document/options.h"
#include "document/sprite.h"

enum { ART_MOST_BLANK_FRAMES = 65535 };

// The frames with a name, or else those from `first` to `last`, which may run backward.
typedef struct art_frame_range {
    const char *name;
    int first, last;
} art_frame_range;

// Some of a kind's frames: all, if it lists nothing. With clips, numbers count within each clip.
typedef struct art_selection {
    const char **clips; // Names or patterns.
    art_frame_range *ranges;
    int clip_count, range_count;
} art_selection;

// What a role is on some frames. For each frame and role only the narrowest rules count: those that
// list frames, or else those that name clips, or else those for the whole kind.
typedef struct art_rule {
    const char *role;
    art_selection where;
    hb_label label;

    const hb_part *parts; // Set by hand. With none, the rest applies.
    int part_count;

    art_fit_choice choice;
    const char *pixels; // The role whose masks are fitted. NULL: this one's, or else the body.
    hb_ibox region;     // Only the pixels in it are fitted, unless it is all zero.
    int grow;
    hb_ivec offset;
    uint64_t fit_key; // A hash of the choices above, by which an earlier fit is known again.
} art_rule;

// One time for every frame, or one for each. None leaves them as they are.
typedef struct art_timing {
    float *ms;
    int count;
} art_timing;

typedef struct art_clip_tuning {
    const char *name;
    art_selection steps; // With no ranges, the art's clip of this name keeps its own.
    bool loops;
    int loop_start;
    art_timing timing;
    hb_data data;
} art_clip_tuning;

typedef struct art_frame_tuning {
    art_frame_range range;
    art_timing timing;
    hb_label label;
} art_frame_tuning;

// An audit flag that the designer has seen, and means to keep.
typedef struct art_acceptance {
    const char *flag;
    const char *role; // NULL: any.
    art_selection where;
} art_acceptance;

// What a recipe says about one kind, or about all that match a pattern. All zero says nothing.
typedef struct art_tuning {
    const char *name;
    int blank_frames;   // Above zero, the kind has no art, and this many frames.
    bool is_model;      // Another entry is like this one, so no kind need take it.
    const char *origin; // As for --origin, or NULL.
    hb_ivec origin_offset;
    art_timing timing;
    hb_data data;
    art_clip_tuning *clips;
    art_frame_tuning *frames;
    art_rule *rules;
    art_acceptance *accepted;
    int clip_count, frame_count, rule_count, accepted_count;
} art_tuning;

// Hashes that know a frame again after the art has changed.
typedef struct art_fingerprint {
    uint32_t outline; // Which pixels are set: 28 bits.
    uint16_t colours;
    uint16_t name; // Zero if it has none.
} art_fingerprint;

// A kind's frames as they were when its tuning was written. The tuning's numbers count these.
typedef struct art_pins {
    const char *kind;
    art_fingerprint *pictures;
    hb_clip *clips; // Those of the art's that the tuning counts within.
    int picture_count, clip_count;
} art_pins;

// Options for one file of a folder.
typedef struct art_file_options {
    const char *name; // Its path below the folder.
    art_options options;
} art_file_options;

typedef struct art_recipe_art {
    const char *path; // From the working folder.
    art_options options;
    art_file_options *files;
    int file_count;
} art_recipe_art;

typedef struct art_recipe {
    art_recipe_art *art;
    art_tuning *tunings; // In the recipe's order.
    art_pins *pins;
    int art_count, tuning_count, pin_count;
} art_recipe;

// Whether a name has * or ? in it.
bool art_is_pattern(const char *name);
bool art_matches(const char *pattern, const char *name);

// Whether anything in a tuning rests on which picture is where: a hand-set shape, or a frame that
// it picks out.
bool art_needs_pins(const art_tuning *tuning);

// The path of a file below an entry's folder, or NULL if the entry is that file.
const char *art_name_in_folder(const art_recipe_art *art, const char *path);

// The options for one of an entry's files.
const art_options *art_options_for_file(const art_recipe_art *art, const char *path);

// Adds the kind that a tuning with `blank_frames` stands for.
hb_status art_add_blank_kind(art_sprite *sprite, const char *name, int frame_count,
                             hb_error *error);

#endif
