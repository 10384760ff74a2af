// Finding where each pinned picture is now.
#ifndef ART_COMPILE_PINS_H
#define ART_COMPILE_PINS_H

#include "document/recipe.h"

// A kind with no pins may have been renamed, so it tries this many of those that its pattern
// matches.
enum { ART_MOST_BORROWED_PINS = 8 };

// A kind's frames beside those that were pinned. All zero is a kind with no pins.
typedef struct art_alignment {
    const art_pins *pins;
    const art_fingerprint *pictures; // For each frame.
    int *frame_of_pin;               // -1 if the picture has gone.
    int *pin_of_frame;               // -1 if the frame is new.
} art_alignment;

// One for each frame. They are the same however a frame was trimmed or packed.
hb_status art_fingerprint_kind(art_arena *arena, const art_kind *kind, art_fingerprint **out,
                               hb_error *error);

// An atlas's frames are named after files, and a recipe may leave the extension off or on. This is
// the length of a frame's name without it.
size_t art_stem_length(const char *name);

// As a fingerprint has it. The name may be NULL.
uint16_t art_fingerprint_name(const char *name);

// Pairs pins with frames: by picture, then by outline, then by name, and last by their neighbours.
hb_status art_align_pins(art_arena *arena, const art_pins *pins, const art_fingerprint *pictures,
                         int frame_count, art_alignment *out, hb_error *error);

// Whether a frame stands where a pinned one did, but shows another picture.
bool art_picture_changed(const art_alignment *alignment, int frame);

// Whether over half of the pinned pictures are among the frames, as when a file is renamed.
bool art_pins_fit(const art_alignment *alignment);

#endif
