// A kind on its way into a table.
#ifndef ART_COMPILE_TUNED_H
#define ART_COMPILE_TUNED_H

#include <hitbox/table.h>

// What the recipe means by a frame, which its shapes alone do not show.
typedef enum art_note_type {
    ART_ACCEPTED, // The audit's `flag` has been seen. With no role, for any role.
    ART_EMPTIED,  // The role has no shape on purpose.
    ART_REDRAWN,  // The role was set by hand on another picture.
    ART_ORPHANED, // The role was set by hand on a picture that has gone. The frame is the nearest.
} art_note_type;

typedef struct art_note {
    int frame;
    art_note_type type;
    const char *role, *flag;
} art_note;

typedef struct art_tuned {
    hb_kind kind;
    hb_kind_labels labels; // Each array is NULL if nothing in it has a name or data.
    art_note *notes;       // In order of frame.
    int note_count;
    const hb_frame *pictures; // Stand-ins for body masks, if it has pictures but none of those.
    bool is_blank;            // The recipe made it, with no art.
} art_tuned;

#endif
