// A form is a shape that has been checked and put on the grid. The exact tests work on forms.
#ifndef HB_GEOMETRY_FORM_H
#define HB_GEOMETRY_FORM_H

#include "geometry/grid.h"
#include "mask/view.h"

#include <hitbox/shape.h>

typedef enum hb_form_type {
    HB_FORM_EMPTY,   // No area.
    HB_FORM_BOX,     // Four points. A point is a box one grid unit square.
    HB_FORM_ROUND,   // One point or two different ones, and a radius above zero.
    HB_FORM_POLYGON, // Three points or more.
    HB_FORM_MASK,    // `bounds` is the mask's tight box, and `corner` its picture's top-left.
} hb_form_type;

// What a view keeps, so that it is quick to turn.
typedef struct hb_view_pivot {
    double bases[2]; // The part of each axis's `start` that no angle changes.
    // These two are divided by 2^HB_SINE_SHIFT, so that a sine times either is in pixels.
    hb_vec2 middle;     // Of the source's tight box, flipped and scaled, from the origin.
    hb_vec2 pixel_size; // Of a source pixel, once scaled.
} hb_view_pivot;

// All but a mask are convex: everything within `radius` of the hull of `points`, which run
// clockwise on screen.
//
// A posed mask is a view: `mask` is then the source, and its pixels are read through pixels.h. A
// mirrored view is read a word at a time. Any other is sampled, and its bounds may be loose.
typedef struct hb_form {
    hb_form_type type;
    int32_t count;
    int32_t radius;
    hb_ibox bounds;
    bool is_view, is_sampled, mirror_x, mirror_y;
    const hb_mask *mask;
    union {
        hb_ivec points[HB_MAX_VERTICES];
        struct {
            hb_ivec corner;
            hb_view_pivot pivot;
            hb_mask_view view;
        };
    };
} hb_form;

static inline void hb_form_clear(hb_form *form)
{
    form->type = HB_FORM_EMPTY;
    form->count = form->radius = 0;
    form->bounds = (hb_ibox){0};
    form->is_view = form->is_sampled = form->mirror_x = form->mirror_y = false;
    form->mask = NULL;
}

// Gives a sampled view its exact bounds, or empties it, by reading the pixels near its edges.
void hb_form_tighten(hb_form *form);

// The form itself if its bounds are exact, and otherwise a tightened copy.
static inline const hb_form *hb_form_tightened(const hb_form *form, hb_form *copy)
{
    if (form->type != HB_FORM_MASK || !form->is_sampled)
        return form;
    *copy = *form;
    hb_form_tighten(copy);
    return copy;
}

// A plain mask, with its picture's top-left at `corner`, in pixels.
void hb_form_from_mask(const hb_mask *mask, hb_ivec corner, hb_form *form);

// False for a NULL or invalid shape, which leaves `form` empty.
bool hb_form_from_shape(const hb_shape *shape, hb_form *form);

// The shape that a form came from. It has area, and is not a view.
hb_shape hb_shape_from_form(const hb_form *form);

// `box` is not empty.
void hb_form_from_box(hb_ibox box, hb_form *form);

// Rebuilds a shape through its constructor, so that one filled in by hand keeps the rules too.
hb_status hb_shape_checked(const hb_shape *shape, hb_shape *out, hb_error *error);

// Where a form really stands: masks round down to whole pixels.
static inline hb_ivec hb_form_place(const hb_form *form, hb_ivec at)
{
    const int32_t keep = form->type == HB_FORM_MASK ? -HB_GRID : -1;
    return (hb_ivec){at.x & keep, at.y & keep};
}

// hb_overlap on the grid. It places both forms itself.
bool hb_forms_overlap(const hb_form *a, hb_ivec at_a, const hb_form *b, hb_ivec at_b);

// Two convex forms whose bounds overlap, with b's origin at `offset` from a's.
bool hb_convex_overlap(const hb_form *a, const hb_form *b, hb_ivec offset);

// Whether `point` is nearer than `distance` to a box.
static inline bool hb_near_box(hb_ivec point, hb_ibox box, int32_t distance)
{
    const hb_ivec gap = {point.x - hb_clamp(point.x, box.x0, box.x1),
                         point.y - hb_clamp(point.y, box.y0, box.y1)};
    return hb_dot(gap, gap) < (int64_t)distance * distance;
}

// Whether `point` is nearer than `distance` to the segment from `start` to `end`.
bool hb_near_segment(hb_ivec point, hb_ivec start, hb_ivec end, int32_t distance);

#endif
