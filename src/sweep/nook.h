// What a slider remembers while it rocks in a nook, where it makes thousands of moves among a few
// places. It gives the answers that a search would, and so changes only the speed.
#ifndef HB_SWEEP_NOOK_H
#define HB_SWEEP_NOOK_H

#include "sweep/difference.h"
#include "sweep/slider.h"

enum { HB_NOOK_PLACES = 32, HB_NOOK_MOVES = 6, HB_NOOK_SPOTS = 4, HB_SPOT_PIECES = 4 };

typedef struct hb_nook_place {
    hb_ivec at;
    bool blocked;
} hb_nook_place;

// A move straight up or down. Each try at a step makes the same two.
typedef struct hb_nook_move {
    hb_ivec from, to;
    int32_t way;
    hb_bump bump;
} hb_nook_move;

// A convex obstacle, or one run of a mask's pixels.
typedef struct hb_nook_piece {
    hb_obstacle obstacle;
    hb_form form; // From the obstacle's origin.
    hb_difference hull;
} hb_nook_piece;

// All that the slider can touch while it is within a few steps of one place.
typedef struct hb_nook_spot {
    hb_ivec middle;      // In grid units.
    int32_t piece_count; // Past HB_SPOT_PIECES if the spot is of no use.
    hb_nook_piece pieces[HB_SPOT_PIECES];
} hb_nook_spot;

typedef struct hb_nook {
    hb_nook_place places[HB_NOOK_PLACES];
    hb_nook_move moves[HB_NOOK_MOVES]; // A ring.
    hb_nook_spot spots[HB_NOOK_SPOTS];
    int32_t move_count, spot_count;
} hb_nook;

void hb_nook_init(hb_nook *nook);

// Where a place is remembered, if its `at` says so, or may be.
static inline hb_nook_place *hb_nook_place_for(hb_nook *nook, hb_ivec at)
{
    return &nook->places[((uint32_t)at.x + 5 * (uint32_t)at.y) % HB_NOOK_PLACES];
}

// NULL if that move is not remembered.
const hb_nook_move *hb_nook_find_move(const hb_nook *nook, hb_ivec from, int32_t way);

// The slider's first bump on a path in grid units, but for its `ledge`, which is as a sweep gives
// it. False, with nothing written, if only a search can tell.
bool hb_nook_first_bump(const hb_slider *slider, hb_ivec from, hb_ivec to, hb_bump *bump);

#endif
