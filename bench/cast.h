// A table with one kind, "sprite", whose frames are real art of up to 64 px, about their middles.
#ifndef BENCH_CAST_H
#define BENCH_CAST_H

#include "sprites.h"

#include <hitbox/table.h>

typedef enum cast_type { CAST_MASKS, CAST_TIGHT_BOXES } cast_type;

static inline hb_shape cast_centred(const hb_mask *mask)
{
    return hb_pixels(mask, -hb_mask_width(mask) / 2, -hb_mask_height(mask) / 2);
}

// Gives `parts` the role "body". Past the sprites themselves come slightly turned, scaled and
// flipped copies, so that every frame is different. The masks last until the program ends.
void cast_make_parts(const bench_options *options, cast_type type, hb_part *parts, int count);

// The caller destroys it.
hb_table *cast_make_table(const bench_options *options, cast_type type, int frame_count);

#endif
