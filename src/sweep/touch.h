// What the sweeps share. In here b stands still at the origin, and a does all of the moving.
#ifndef HB_SWEEP_TOUCH_H
#define HB_SWEEP_TOUCH_H

#include "sweep/difference.h"
#include "sweep/sweep.h"

// Where a's origin goes, from b's. The ends are within 2^30 + 2^24, so the way between them needs
// more than 32 bits.
typedef struct hb_path {
    hb_ivec start, end;
    int64_t dx, dy;
} hb_path;

static inline hb_path hb_path_between(hb_ivec start, hb_ivec end)
{
    return (hb_path){start, end, (int64_t)end.x - start.x, (int64_t)end.y - start.y};
}

static inline hb_path hb_path_of(const hb_form *a, hb_ivec from_a, hb_ivec to_a, const hb_form *b,
                                 hb_ivec from_b, hb_ivec to_b)
{
    return hb_path_between(hb_ivec_sub(hb_form_place(a, from_a), hb_form_place(b, from_b)),
                           hb_ivec_sub(hb_form_place(a, to_a), hb_form_place(b, to_b)));
}

// The path as b sees it from a.
static inline hb_path hb_path_mirrored(const hb_path *path)
{
    return hb_path_between((hb_ivec){-path->start.x, -path->start.y},
                           (hb_ivec){-path->end.x, -path->end.y});
}

static inline hb_ivec hb_path_at(const hb_path *path, hb_time time)
{
    return (hb_ivec){(int32_t)(path->start.x + hb_travel(path->dx, time)),
                     (int32_t)(path->start.y + hb_travel(path->dy, time))};
}

// Whether the path meets the inside of a box.
HB_FORCE_INLINE bool hb_path_meets_box(const hb_path *path, hb_ibox box)
{
    const hb_ivec start = path->start, end = path->end;
    const int64_t left = path->dy * (box.x0 - start.x), right = path->dy * (box.x1 - start.x);
    const int64_t top = path->dx * (box.y0 - start.y), bottom = path->dx * (box.y1 - start.y);
    const bool line_meets = (hb_min64(top, bottom) < hb_max64(left, right)) &
                            (hb_min64(left, right) < hb_max64(top, bottom));
    return (line_meets | !(path->dx | path->dy)) & (hb_min(start.x, end.x) < box.x1) &
           (hb_max(start.x, end.x) > box.x0) & (hb_min(start.y, end.y) < box.y1) &
           (hb_max(start.y, end.y) > box.y0);
}

// A first touch, with what is known of it for free. On a miss only the time is set.
typedef struct hb_touch {
    hb_time time;
    hb_touch_type type;
    bool on_arc;    // The touch is on a rounded corner.
    bool on_pixel;  // One of the forms is convex, and the other a mask.
    hb_ivec normal; // Of any length. Not set when inside.
    hb_ivec corner; // With `on_arc`: the vertex of b's core.
    // With `on_pixel`: the top of the pixel. A slider turns that into a height: see slider.h.
    int32_t ledge;
} hb_touch;

// Whether the hit `touch` comes before, or says more than, `best`, which may be a miss.
static inline bool hb_touch_precedes(const hb_touch *touch, const hb_touch *best)
{
    return touch->time < best->time || (touch->time == best->time && touch->type < best->type);
}

// The first touch of any two forms.
bool hb_forms_touch(const hb_form *a, const hb_form *b, const hb_path *path, hb_touch *touch);

// Whether they touch at all.
bool hb_forms_meet(const hb_form *a, const hb_form *b, const hb_path *path);

// Each of these leaves `touch` alone on a miss.
bool hb_boxes_touch(hb_ibox a, hb_ibox b, const hb_path *path, hb_touch *touch);
bool hb_convex_touch(const hb_form *a, const hb_form *b, const hb_path *path, hb_touch *touch);

// hb_convex_touch, for forms that do not start inside and whose difference is known.
bool hb_touch_from_outside(const hb_form *a, const hb_form *b, const hb_difference *hull,
                           const hb_path *path, hb_touch *touch);

// A convex form against a mask. `run` becomes the stretch of pixels that it touches. With no
// `touch` and `run`, it stops at any hit, which is quicker.
bool hb_pixels_touch(const hb_form *a, const hb_form *mask, const hb_path *path, hb_touch *touch,
                     hb_ibox *run);

// Two masks. `offset` becomes a place of a, next to the touch, at which they share a pixel.
bool hb_masks_touch(const hb_form *a, const hb_form *b, const hb_path *path, hb_touch *touch,
                    hb_ivec *offset);

// The point and normal of a touch of two convex forms that did not start inside.
void hb_convex_impact(const hb_form *a, const hb_form *b, const hb_path *path,
                      const hb_touch *touch, hb_grid_impact *impact);

#endif
