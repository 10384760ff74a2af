// Sweeps and contact details on forms. Every function here places the forms itself, takes empty
// ones, and gives normals as unit vectors (see root.h) out of b and toward a.
#ifndef HB_SWEEP_SWEEP_H
#define HB_SWEEP_SWEEP_H

#include "geometry/form.h"
#include "geometry/root.h"
#include "sweep/time.h"

#include <hitbox/sweep.h>

// In order of rank. Of two touches at one time the lower says more: a corner that is met together
// with a side is only a seam.
typedef enum hb_touch_type {
    HB_TOUCH_INSIDE, // They share area at the start.
    HB_TOUCH_SIDE,
    HB_TOUCH_CORNER,
} hb_touch_type;

typedef struct hb_grid_impact {
    hb_time time;
    hb_touch_type type;
    hb_ivec point, normal;
} hb_grid_impact;

typedef struct hb_grid_penetration {
    hb_ivec point, normal, push;
} hb_grid_penetration;

// When two moving forms first touch, or HB_TIME_NEVER if they never share area.
hb_time hb_forms_sweep(const hb_form *a, hb_ivec from_a, hb_ivec to_a, const hb_form *b,
                       hb_ivec from_b, hb_ivec to_b);

// The same time, with the point and the normal. Writes nothing on a miss.
bool hb_forms_impact(const hb_form *a, hb_ivec from_a, hb_ivec to_a, const hb_form *b,
                     hb_ivec from_b, hb_ivec to_b, hb_grid_impact *impact);

// hb_forms_sweep for two mask forms, through the table of (a->mask, b->mask).
hb_time hb_forms_sweep_pair(const hb_pair *pair, const hb_form *a, hb_ivec from_a, hb_ivec to_a,
                            const hb_form *b, hb_ivec from_b, hb_ivec to_b);

// A point in the area that two still forms share. False, with nothing written, if there is none.
// It costs about as much as a few overlap tests.
bool hb_forms_shared_point(const hb_form *a, hb_ivec at_a, const hb_form *b, hb_ivec at_b,
                           hb_ivec *point);

// That point, and the shortest push. With a mask, the push takes a search.
bool hb_forms_penetrate(const hb_form *a, hb_ivec at_a, const hb_form *b, hb_ivec at_b,
                        hb_grid_penetration *penetration);

// The form of a ray: one grid square.
extern const hb_form hb_ray_form;

// The box that a form covers on its way.
static inline hb_ibox hb_form_swept_bounds(const hb_form *form, hb_ivec from, hb_ivec to)
{
    return hb_ibox_union(hb_ibox_move(form->bounds, hb_form_place(form, from)),
                         hb_ibox_move(form->bounds, hb_form_place(form, to)));
}

static inline hb_impact hb_impact_from_grid(const hb_grid_impact *impact)
{
    return (hb_impact){hb_time_to_float(impact->time), hb_unsnap(impact->point),
                       hb_unit_to_float(impact->normal), impact->type == HB_TOUCH_INSIDE};
}

#endif
