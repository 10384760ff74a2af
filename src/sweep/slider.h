// The straight moves that move and slide is made of.
//
// A slider stands on a lattice whose step is a power of two of grid units: a pixel for a mask, and
// otherwise the finest step that a float can hold thereabouts, so that the position which the game
// gets back is the one that was tested. Positions and moves here are counted in those steps.
#ifndef HB_SWEEP_SLIDER_H
#define HB_SWEEP_SLIDER_H

#include "sweep/obstacles.h"
#include "sweep/touch.h"

typedef struct hb_slider {
    const hb_obstacles *obstacles;
    const hb_form *form;
    int shift;         // A step is 1 << shift grid units.
    int32_t max_slope; // In 1/256.
    bool one_ways_block;
    hb_ivec at;           // Overlaps nothing solid.
    struct hb_nook *nook; // NULL, unless it is rocking in one.
} hb_slider;

static inline hb_ivec hb_slider_units(const hb_slider *slider, hb_ivec steps)
{
    return (hb_ivec){steps.x * (1 << slider->shift), steps.y * (1 << slider->shift)};
}

// Whether a touch is level enough for a floor or a ceiling. A round shape meets a slope of pixels
// at their corners, which feel steeper than the slope is, so those get some slack.
static inline bool hb_slider_is_level(const hb_slider *slider, const hb_touch *touch)
{
    const int32_t slack = touch->on_arc && touch->on_pixel ? slider->max_slope / 2 : 0;
    return hb_abs64(touch->normal.x) * HB_GRID <=
           hb_abs64(touch->normal.y) * (slider->max_slope + slack);
}

static inline bool hb_slider_is_floor(const hb_slider *slider, const hb_touch *touch)
{
    return touch->normal.y < 0 && hb_slider_is_level(slider, touch);
}

typedef enum hb_slider_start { HB_START_CLEAR, HB_START_PUSHED, HB_START_STUCK } hb_slider_start;

// Puts the slider on the lattice, at or near a position in grid units, and out of anything solid.
// It is pushed no further than its own size, or `max_push` steps.
hb_slider_start hb_slider_place(hb_slider *slider, hb_ivec units, int32_t max_push);

// How many steps from a place, along an axis, take the slider out of everything solid. Zero if it
// is out already, or if that is more than `limit`.
int32_t hb_slider_escape(const hb_slider *slider, hb_ivec from, hb_ivec direction, int32_t limit);

// A touch, and what it is on. Of obstacles that are touched alike, as two tiles of a floor are, it
// is the one nearest to the slider's middle, and then the first by slot and in map order.
typedef struct hb_bump {
    hb_touch touch;
    hb_obstacle obstacle;
} hb_bump;

// What the slider would first touch on a move. False if nothing. Where its underside meets the
// corner of a box or a pixel, `ledge` is how many grid units above its feet that is; else
// INT32_MAX.
bool hb_slider_probe(const hb_slider *slider, hb_ivec way, hb_bump *bump);

// Takes the slider to the free place nearest to a touch that hb_slider_probe found.
void hb_slider_stop_at(hb_slider *slider, hb_ivec way, const hb_touch *touch);

// Both of those, or the whole move. True if something stopped it.
bool hb_slider_advance(hb_slider *slider, hb_ivec way, hb_bump *bump);

#endif
