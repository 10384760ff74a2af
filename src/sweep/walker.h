// A slider that knows floors from walls: it turns along what it meets, climbs steps, and follows
// the ground.
#ifndef HB_SWEEP_WALKER_H
#define HB_SWEEP_WALKER_H

#include "sweep/move.h"
#include "sweep/slider.h"

typedef struct hb_walker {
    hb_slider slider;
    bool top_down, rising;
    bool grounded; // On a floor, and following it.
    bool bumped;   // A slide has touched something.
    // These three are in the slider's steps.
    int32_t step_height;
    int32_t corner_correction; // What is left of it.
    int32_t max_push;
    hb_moved result; // But for `at`, `pushed_out` and `stuck`.
    hb_move_contacts contacts;
} hb_walker;

static inline int32_t hb_max_slope_of(const hb_move_options *options)
{
    return hb_cells(options->max_slope > 0 ? options->max_slope : 1.25F);
}

// The finest step that a float holds at every place that a move could reach, as a shift.
int hb_float_shift(const hb_form *form, hb_ivec from, hb_ivec motion, int32_t max_slope);

// Sets up a walker, which has yet to be placed. The options have been checked.
void hb_walker_init(hb_walker *walker, const hb_obstacles *obstacles, const hb_form *form,
                    int float_shift, const hb_move_options *options);

// Makes a move, sliding. True if the walker ends up unable to fall, on whatever surfaces.
bool hb_walker_slide(hb_walker *walker, hb_ivec rest);

// Comes down on a floor if there is one within `reach`.
bool hb_walker_find_floor(hb_walker *walker, int32_t reach);

// Slides, and on the ground follows its crests and dips.
void hb_walker_walk(hb_walker *walker, hb_ivec rest);

// A mask keeps the part of a pixel that it was asked to go, unless it was stopped on that axis.
static inline int32_t hb_with_fraction(int32_t cells, int32_t target, int float_shift)
{
    const int32_t limit = HB_MAX_POSITION * HB_GRID;
    return cells == (target & -HB_GRID) ? hb_min(target & -(1 << float_shift), limit) : cells;
}

#endif
