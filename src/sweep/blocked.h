// The offsets at which a mask surely blocks a mover, found 32 by 32 at a time.
//
// Sliding along a line is slow where runs are short, in thin or speckled masks, and there may be a
// thousand lines. But each pixel that the mover covers rules out a whole tile of offsets with a few
// vector operations: those that put it on a set pixel. The mover's pixels are called its stamp.
#ifndef HB_SWEEP_BLOCKED_H
#define HB_SWEEP_BLOCKED_H

#include "geometry/sides.h"

// A mover that is searched along level lines, which all start at one x.
typedef struct hb_push_lines {
    const hb_form *mover, *mask; // The mask's origin is at zero.
    hb_ivec at;                  // Of the mover's origin. Whole pixels, if it is a mask too.
    int32_t step;                // What it moves by: a grid unit, or a pixel.
    hb_sides sides;              // Of a convex mover.
} hb_push_lines;

// HB_TILE_ROWS lines, a pixel apart, in one direction.
typedef struct hb_line_band {
    int32_t first_dy;
    int32_t scanned;                   // Pixels from the start.
    hb_ivec useful_tile;               // The tile of the stamp that last ruled out the rest.
    uint32_t has_open;                 // A bit for each line that is not blocked all that way,
    uint16_t first_open[HB_TILE_ROWS]; // and after how many pixels.
} hb_line_band;

// HB_TILE_ROWS rows of a convex mover's stamp.
typedef struct hb_stamp_rows {
    int32_t top; // In grid units from the top of the mover.
    uint16_t least, most, starts[HB_TILE_ROWS], ends[HB_TILE_ROWS];
} hb_stamp_rows;

enum { HB_KNOWN_BANDS = 32 };

// All of it is a cache.
typedef struct hb_blocked_offsets {
    hb_line_band bands[2][HB_KNOWN_BANDS]; // Leftward, and then rightward.
    hb_stamp_rows stamp[HB_KNOWN_BANDS];
    hb_ivec drawn_at; // The left and `top` of the last tile of it that was drawn.
    uint32_t drawn[HB_TILE_ROWS];
    hb_ivec useful_tile;
} hb_blocked_offsets;

void hb_blocked_offsets_begin(hb_blocked_offsets *blocked, const hb_push_lines *lines);

// A distance in the direction `sign` before which the mover, shifted down by `dy`, overlaps the
// mask everywhere. With a `step` of a pixel, the mover is clear there. -1 if it overlaps at every
// distance whose square is below `limit_squared`. From call to call, `limit_squared` + `dy` squared
// never rises by more than 1 above its least so far.
int32_t hb_blocked_distance(hb_blocked_offsets *blocked, const hb_push_lines *lines, int32_t dy,
                            int32_t sign, int64_t limit_squared);

#endif
