// From what a recipe says to the frames that it means: by number, range, name and clip, and through
// its pins.
#ifndef ART_COMPILE_SELECT_H
#define ART_COMPILE_SELECT_H

#include "base/names.h"
#include "compile/pins.h"

typedef struct art_frame_list {
    int *frames;
    int count;
} art_frame_list;

// All that is needed to find one kind's frames. Its arena holds every list that it gives.
typedef struct art_finder {
    art_arena *arena;
    int frame_count;
    art_alignment alignment;
    const hb_clip *clips; // As they are baked.
    // For each clip, the frame that each of its pinned steps shows now, or -1 if that has gone.
    const art_frame_list *pinned_steps;
    int clip_count;
    hb_name_entry *frame_names, *clip_names; // Sorted.
    int frame_name_count;
    int *marks, mark; // A frame is in the selection being made when its mark is this one.
} art_finder;

// A frame that was selected, and the clip that it was found through, or -1.
typedef struct art_member {
    int frame, clip;
} art_member;

typedef struct art_members {
    art_member *items; // Each frame once.
    int count;
    int lost; // How many frames it names whose pictures have gone.
} art_members;

// Knows the art's frames. Its clips and other names are added by the calls below.
hb_status art_start_finder(art_finder *finder, art_arena *arena, const art_kind *kind,
                           const art_alignment *alignment, hb_error *error);

// Makes the names that a tuning gives to frames known too.
hb_status art_find_tuned_names(art_finder *finder, const art_tuning *tuning, hb_error *error);

// Borrows both arrays.
hb_status art_find_clips(art_finder *finder, const hb_clip *clips,
                         const art_frame_list *pinned_steps, int count, hb_error *error);

// Appends a range's frames in order, with -1 for each whose picture has gone.
hb_status art_list_range(const art_finder *finder, art_frame_range range, art_frame_list *list,
                         hb_error *error);

// Refuses a frame or clip that is not there. A pattern may match no clip.
hb_status art_select(art_finder *finder, const art_selection *where, art_members *out,
                     hb_error *error);

#endif
