// The point and the normal of a first touch.
#include "geometry/pixels.h"
#include "sweep/touch.h"

// The vertex or edge of a core that lies furthest along a direction, from its anticlockwise end.
typedef struct core_side {
    hb_ivec first, last;
} core_side;

static core_side furthest_side(const hb_form *form, hb_ivec direction, hb_ivec tangent)
{
    core_side side = {form->points[0], form->points[0]};
    for (int32_t i = 1; i < form->count; i++) {
        const hb_ivec point = form->points[i];
        const int64_t further = hb_dot(hb_ivec_sub(point, side.first), direction);
        if (further > 0)
            side = (core_side){point, point};
        else if (further == 0 && hb_dot(hb_ivec_sub(point, side.first), tangent) < 0)
            side.first = point;
        else if (further == 0)
            side.last = point;
    }
    return side;
}

void hb_convex_impact(const hb_form *a, const hb_form *b, const hb_path *path,
                      const hb_touch *touch, hb_grid_impact *impact)
{
    const hb_ivec normal = touch->normal, unit = hb_unit_of(normal.x, normal.y);
    *impact = (hb_grid_impact){touch->time, touch->type, touch->corner, unit};
    const hb_ivec b_skin = hb_unit_times(unit, b->radius);
    if (touch->on_arc) {
        impact->point = hb_ivec_add(touch->corner, b_skin);
        return;
    }

    // The middle of the stretch that the two sides share. Its ends are each an end of one side.
    const hb_ivec tangent = {-normal.y, normal.x};
    const hb_ivec to_a = hb_ivec_sub(hb_path_at(path, touch->time), hb_unit_times(unit, a->radius));
    if (a->count == 1) {
        impact->point = hb_ivec_add(a->points[0], to_a);
        return;
    }
    const core_side of_a = furthest_side(a, (hb_ivec){-normal.x, -normal.y}, tangent);
    const core_side of_b = furthest_side(b, normal, tangent);
    const hb_ivec a_first = hb_ivec_add(of_a.first, to_a), a_last = hb_ivec_add(of_a.last, to_a);
    const hb_ivec b_first = hb_ivec_add(of_b.first, b_skin),
                  b_last = hb_ivec_add(of_b.last, b_skin);
    const hb_ivec first = hb_dot(hb_ivec_sub(a_first, b_first), tangent) > 0 ? a_first : b_first;
    const hb_ivec last = hb_dot(hb_ivec_sub(a_last, b_last), tangent) < 0 ? a_last : b_last;
    impact->point = (hb_ivec){(first.x + last.x) >> 1, (first.y + last.y) >> 1};
}

// The first pixel in reading order that two masks share, from b's origin, when a is at `offset`.
static hb_ibox first_shared_pixel(const hb_form *a, const hb_form *b, hb_ivec offset)
{
    const hb_ibox of_a = hb_ibox_pixels(hb_ibox_move(a->bounds, offset));
    const hb_ibox of_b = hb_ibox_pixels(b->bounds), box = hb_ibox_shared(of_a, of_b);
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x += HB_STRIP_WIDTH) {
            const int32_t count = hb_min(box.x1 - x, HB_STRIP_WIDTH);
            const uint32_t shared = hb_form_word(a, x - of_a.x0, y - of_a.y0, count) &
                                    hb_form_word(b, x - of_b.x0, y - of_b.y0, count);
            if (!shared)
                continue;
            x += hb_lowest_bit(shared);
            return hb_ibox_of_pixels((hb_ibox){x, y, x + 1, y + 1});
        }
    }
    return (hb_ibox){0, 0, HB_GRID, HB_GRID};
}

// The impact from b's origin. If they start inside, it has only its time and type.
static bool impact_along(const hb_form *a, const hb_form *b, const hb_path *path,
                         hb_grid_impact *impact)
{
    hb_touch touch;
    hb_form piece_a, piece_b;
    if (b->type != HB_FORM_MASK) {
        if (!hb_convex_touch(a, b, path, &touch))
            return false;
    } else if (a->type != HB_FORM_MASK) {
        hb_ibox run;
        if (!hb_pixels_touch(a, b, path, &touch, &run))
            return false;
        hb_form_from_box(run, &piece_b);
        b = &piece_b;
    } else {
        hb_ivec offset;
        if (!hb_masks_touch(a, b, path, &touch, &offset))
            return false;
        hb_form_from_box(first_shared_pixel(a, b, offset), &piece_b);
        hb_form_from_box(hb_ibox_move(piece_b.bounds, (hb_ivec){-offset.x, -offset.y}), &piece_a);
        a = &piece_a;
        b = &piece_b;
    }
    if (touch.type == HB_TOUCH_INSIDE)
        *impact = (hb_grid_impact){.time = 0, .type = HB_TOUCH_INSIDE};
    else
        hb_convex_impact(a, b, path, &touch, impact);
    return true;
}

bool hb_forms_impact(const hb_form *a, hb_ivec from_a, hb_ivec to_a, const hb_form *b,
                     hb_ivec from_b, hb_ivec to_b, hb_grid_impact *impact)
{
    if (a->type == HB_FORM_EMPTY || b->type == HB_FORM_EMPTY)
        return false;
    // A lone mask is the one that stands still.
    const bool swap = a->type == HB_FORM_MASK && b->type != HB_FORM_MASK;
    const hb_path given = hb_path_of(a, from_a, to_a, b, from_b, to_b);
    const hb_path path = swap ? hb_path_mirrored(&given) : given;
    if (!impact_along(swap ? b : a, swap ? a : b, &path, impact))
        return false;

    if (impact->type == HB_TOUCH_INSIDE) {
        hb_grid_penetration inside = {0};
        hb_forms_penetrate(a, from_a, b, from_b, &inside);
        impact->point = inside.point;
        impact->normal = inside.normal;
        return true;
    }
    const hb_path still = swap ? hb_path_between(hb_form_place(a, from_a), hb_form_place(a, to_a))
                               : hb_path_between(hb_form_place(b, from_b), hb_form_place(b, to_b));
    impact->point = hb_ivec_add(impact->point, hb_path_at(&still, impact->time));
    if (swap)
        impact->normal = (hb_ivec){-impact->normal.x, -impact->normal.y};
    return true;
}
