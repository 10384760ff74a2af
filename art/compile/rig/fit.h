// Fitting a rig to a skinned model.
#ifndef ART_COMPILE_RIG_FIT_H
#define ART_COMPILE_RIG_FIT_H

#include "document/model.h"

enum { ART_DEFAULT_RIG_PARTS = 32 };

// Makes a rig of at most `most_parts` capsules and spheres. The caller destroys it.
hb_status art_fit_rig(art_model *model, int most_parts, const hb_rig_options *options, hb_rig **out,
                      hb_error *error);

// The steps of that.

// What a bone's name suggests.
typedef struct art_bone_guess {
    const char *zone; // One of art_guessed_zones, or NULL.
    bool is_detail;   // A finger, an eyelid or the like.
} art_bone_guess;

extern const char *const art_guessed_zones[]; // Best first, and ends with NULL.
art_bone_guess art_guess_bone(const char *name);

// In the posed model: for each bone, the bone whose part will cover the skin that it drives.
// `drivers` has the bone that pulls hardest on each vertex. Bones with no skin get -1.
hb_status art_fold_bones(art_model *model, const int *drivers, int most_parts, int *owners,
                         hb_error *error);

// Nudges capsules, which are in their bones' spaces, until their outline best matches the mesh's.
hb_status art_refine_parts(art_model *model, hb_rig_part *parts, int count, hb_error *error);

#endif
