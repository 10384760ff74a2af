// Baking one frame: pixels become masks, and all is placed about the origin.
#ifndef ART_COMPILE_FRAME_H
#define ART_COMPILE_FRAME_H

#include "document/options.h"
#include "document/sprite.h"

// A frame's parts before any fitting, with every name and mask copied into the arena.
hb_status art_bake_frame(art_arena *arena, const art_frame *frame, const art_options *options,
                         hb_frame *out, hb_error *error);

// The same, with the origin moved by `offset`, and with its names and data unless `labels` is NULL.
hb_status art_place_frame(art_arena *arena, const art_frame *frame, const art_options *options,
                          hb_ivec offset, hb_frame *out, hb_frame_labels *labels, hb_error *error);

// Each replaces what it is given with a copy that the arena owns.
hb_status art_copy_data(art_arena *arena, hb_data *data, hb_error *error);
hb_status art_copy_label(art_arena *arena, hb_label *label, hb_error *error);

#endif
