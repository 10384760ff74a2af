// What stands in for a role's pixels: --shape, --bias, --shrink and --per.
#ifndef ART_DOCUMENT_CHOICE_H
#define ART_DOCUMENT_CHOICE_H

#include <hitbox/fit.h>

typedef enum art_stand_in { ART_USE_MASK, ART_USE_FIT, ART_USE_NOTHING } art_stand_in;

// Which frames share their shapes.
typedef enum art_fit_scope { ART_PER_FRAME, ART_PER_CLIP, ART_PER_KIND } art_fit_scope;

// All zero keeps the pixels as they are.
typedef struct art_fit_choice {
    art_stand_in use;
    art_fit_scope scope;
    hb_fit_options fit;
    bool steady; // Boxes fitted frame by frame stay near those of the whole clip.
} art_fit_choice;

typedef struct art_fitter {
    const char *name; // For --shape.
    const char *form; // What follows the name, such as ":N".
    const char *summary;
    art_stand_in use;
    hb_fit_type type;
    // Reads what follows the name. NULL if nothing may.
    bool (*parse)(const char *text, hb_fit_options *options);
    const char *limits; // For the error when it cannot.
} art_fitter;

// Whether a bias was given for a shape that takes none.
bool art_bias_is_idle(const art_fit_choice *choice);

#define ART_BIASED_SHAPES "box, boxes, circle, capsule or polygon"

// Whether --steady was given, and applies.
bool art_is_steadied(const art_fit_choice *choice);

// NULL past the last.
const art_fitter *art_fitter_at(int index);

#endif
