// The Minkowski difference of two convex forms: the places of a's origin at which a and b share
// area. It turns a question about two shapes into one about a point.
#ifndef HB_SWEEP_DIFFERENCE_H
#define HB_SWEEP_DIFFERENCE_H

#include "geometry/form.h"

// Everything nearer than `radius` to the hull of `points`, or with no radius, strictly inside it.
// The points are within 2^24 and run clockwise. The first is repeated after the last.
typedef struct hb_difference {
    int32_t count, radius;
    hb_ivec points[2 * HB_MAX_VERTICES + 1];
    uint8_t b_index[2 * HB_MAX_VERTICES + 1]; // Which vertex of b each point comes from.
} hb_difference;

void hb_difference_of(const hb_form *a, const hb_form *b, hb_difference *difference);

// The same for two boxes.
static inline hb_ibox hb_ibox_difference(hb_ibox a, hb_ibox b)
{
    return (hb_ibox){b.x0 - a.x1, b.y0 - a.y1, b.x1 - a.x0, b.y1 - a.y0};
}

static inline bool hb_ibox_surrounds(hb_ibox box, hb_ivec point)
{
    return (box.x0 < point.x) & (point.x < box.x1) & (box.y0 < point.y) & (point.y < box.y1);
}

static inline bool hb_ibox_holds(hb_ibox outer, hb_ibox inner)
{
    return (outer.x0 <= inner.x0) & (outer.y0 <= inner.y0) & (inner.x1 <= outer.x1) &
           (inner.y1 <= outer.y1);
}

static inline hb_ibox hb_ibox_grown(hb_ibox box, int32_t by)
{
    return (hb_ibox){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by};
}

// Makes a convex form hold all that is within a distance of it, which is above zero.
static inline void hb_form_inflate(hb_form *form, int32_t by)
{
    form->type = HB_FORM_ROUND;
    form->radius += by;
    form->bounds = hb_ibox_grown(form->bounds, by);
}

// The outward normal of a clockwise edge, as long as the edge.
static inline hb_ivec hb_edge_normal(hb_ivec edge)
{
    return (hb_ivec){edge.y, -edge.x};
}

#endif
