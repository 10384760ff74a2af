// --half-x is applied while baking, so that show, test and audit see the boxes that a game gets.
#ifndef ART_COMPILE_HALF_X_H
#define ART_COMPILE_HALF_X_H

#include "document/options.h"
#include "support/arena.h"

#include <hitbox/table.h>

// Moves the sides of a kind's boxes out to even pixels. Unless --shape asked for masks, their
// bounds stand in for them. Does nothing without the option.
hb_status art_apply_half_x(art_arena *arena, hb_kind *kind, const art_options *options,
                           hb_error *error);

// Whether a mask is less than the box around it. It may be NULL.
bool art_bounds_add_pixels(const hb_mask *mask);

#define ART_BOUNDS_WARNING                                                                         \
    "only boxes can be held, so masks become their bounds; choose with --shape bounds or --shape " \
    "box"

#endif
