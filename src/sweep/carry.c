// Carrying and pushing, at any speed.
//
// Two walkers stand for the body. One sees only the solid, and goes along with it: sliding that one
// back toward where the body is shows where the solid wants it. The other sees everything else, and
// tries to get there. Each follows the other until they meet. Both make unbroken moves, so a body
// never passes through anything; if they cannot meet, it is crushed.
#include "sweep/carry.h"

#include "sweep/walker.h"

enum {
    CARRY_MOST_ROUNDS = 8,
    CARRY_SETTLING = 2, // Steps that rounding can open between a rider and its floor.
};

static bool walkers_meet(const hb_walker *a, const hb_walker *b)
{
    return a->slider.at.x == b->slider.at.x && a->slider.at.y == b->slider.at.y;
}

static void slide_toward(hb_walker *walker, hb_ivec goal)
{
    const hb_ivec way = hb_ivec_sub(goal, walker->slider.at);
    walker->rising = way.y < 0;
    hb_walker_slide(walker, way);
}

static hb_ivec steps_of(const hb_walker *walker, hb_ivec cells)
{
    return (hb_ivec){cells.x >> walker->slider.shift, cells.y >> walker->slider.shift};
}

static hb_ivec within_range(hb_ivec at)
{
    const int32_t limit = HB_MAX_POSITION * HB_GRID;
    return (hb_ivec){hb_clamp(at.x, -limit, limit), hb_clamp(at.y, -limit, limit)};
}

static bool take_start(hb_walker *walker, hb_ivec at, int32_t max_push)
{
    return hb_slider_place(&walker->slider, hb_form_place(walker->slider.form, at), max_push) !=
           HB_START_STUCK;
}

// How far the solid's part that matters most to the body has gone: a mask goes by whole pixels.
// `walker` is at the body's start, among the solid where it was.
static hb_ivec find_travel(hb_carry *carry, const hb_walker *walker)
{
    const hb_ivec from = carry->solid_from, to = carry->solid_to;
    const hb_form *part = NULL;
    hb_walker standing = *walker;
    carry->riding = !walker->top_down && hb_walker_find_floor(&standing, CARRY_SETTLING);
    if (carry->riding) {
        part = standing.contacts.floor.form;
    } else {
        // Rounding may take the solid a pixel further than its origin goes.
        const hb_ivec back =
            hb_ivec_add(hb_ivec_sub(from, to), hb_ivec_sub(carry->at, carry->from));
        const hb_ivec way = {back.x + HB_GRID * hb_clamp(back.x, -1, 1),
                             back.y + HB_GRID * hb_clamp(back.y, -1, 1)};
        hb_bump bump;
        if (hb_slider_probe(&walker->slider, steps_of(walker, way), &bump))
            part = bump.obstacle.form;
    }
    return part ? hb_ivec_sub(hb_form_place(part, to), hb_form_place(part, from))
                : hb_ivec_sub(to, from);
}

// Moves `body` to where `shadow` is, or else `shadow` to it, as far as each can go.
static bool bring_together(hb_walker *body, hb_walker *shadow)
{
    for (int round = 0; round < CARRY_MOST_ROUNDS; round++) {
        const hb_ivec body_was = body->slider.at, shadow_was = shadow->slider.at;
        hb_walker standing = *body;
        body->grounded = !body->top_down && hb_walker_find_floor(&standing, 1);
        slide_toward(body, shadow->slider.at);
        if (walkers_meet(body, shadow))
            return true;
        slide_toward(shadow, body->slider.at);
        if (walkers_meet(body, shadow))
            return true;
        if (body_was.x == body->slider.at.x && body_was.y == body->slider.at.y &&
            shadow_was.x == shadow->slider.at.x && shadow_was.y == shadow->slider.at.y)
            break;
    }
    return false;
}

// A body that starts inside the solid stays where it is, and is crushed until that moves off it.
static bool stays_inside(hb_carry *carry, hb_walker *shadow)
{
    shadow->slider.obstacles = carry->after;
    carry->crushed = !take_start(shadow, carry->at, 0);
    return carry->crushed;
}

bool hb_carry_body(hb_carry *carry)
{
    const hb_form *form = carry->form;
    const int fine =
        hb_float_shift(form, carry->from, hb_ivec_sub(carry->solid_to, carry->solid_from),
                       hb_max_slope_of(carry->options));
    hb_walker shadow, body;
    hb_walker_init(&shadow, carry->before, form, fine, carry->options);
    hb_walker_init(&body, carry->others, form, fine, carry->options);
    shadow.corner_correction = body.corner_correction = 0;
    carry->riding = carry->crushed = false;
    if (!take_start(&shadow, carry->from, 0))
        return stays_inside(carry, &shadow);
    const hb_ivec travel = find_travel(carry, &shadow);

    // Rounding to the body's lattice may leave the shadow a little way into the solid.
    const hb_ivec along = hb_ivec_add(hb_slider_cells(&shadow.slider, shadow.slider.at), travel);
    shadow.slider.obstacles = carry->after;
    if (hb_slider_place(&shadow.slider, within_range(along), INT32_MAX) == HB_START_STUCK)
        return stays_inside(carry, &shadow);
    const bool is_carried = carry->riding && !carry->moved_already;
    const hb_ivec goal = is_carried ? within_range(hb_ivec_add(carry->from, travel)) : carry->at;
    slide_toward(&shadow, steps_of(&shadow, goal));
    if (is_carried)
        hb_walker_find_floor(&shadow, CARRY_SETTLING);

    body.slider.at = steps_of(&body, carry->at);
    if (walkers_meet(&body, &shadow) && !is_carried)
        return false;
    if (!take_start(&body, carry->at, body.max_push))
        return stays_inside(carry, &shadow);
    carry->crushed = !bring_together(&body, &shadow);
    carry->at = hb_slider_cells(&body.slider, body.slider.at);
    if (form->type == HB_FORM_MASK)
        carry->at = (hb_ivec){hb_with_fraction(carry->at.x, goal.x, fine),
                              hb_with_fraction(carry->at.y, goal.y, fine)};
    return true;
}
