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
    return hb_units(options->max_slope > 0 ? options->max_slope : 1.25F);
}

static inline hb_vec2 hb_direction_of(hb_ivec normal)
{
    if (!normal.x != !normal.y)
        return (hb_vec2){(float)hb_clamp(normal.x, -1, 1), (float)hb_clamp(normal.y, -1, 1)};
    return hb_unit_to_float(hb_unit_of(normal.x, normal.y));
}

// A round or pointed shape is partway up a step when its underside rests on the edge, however steep
// that feels. `risen` is how far it has just climbed.
static inline bool hb_walker_can_stand(const hb_walker *walker, const hb_touch *touch,
                                       int32_t risen)
{
    const int32_t step = 1 << walker->slider.shift, rounding = 2;
    return hb_slider_is_floor(&walker->slider, touch) ||
           (walker->step_height && touch->ledge <= (walker->step_height - risen + rounding) * step);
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
static inline int32_t hb_with_fraction(int32_t units, int32_t target, int float_shift)
{
    const int32_t limit = HB_MAX_POSITION * HB_GRID;
    return units == (target & -HB_GRID) ? hb_min(target & -(1 << float_shift), limit) : units;
}

#endif
