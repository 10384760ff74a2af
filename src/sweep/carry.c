// Carrying and pushing, at any speed.
//
// Two walkers stand for the body. One sees only the solid, and goes along with it: sliding that one
// back toward where the body is shows where the solid wants it. The other sees everything else, and
// tries to get there. Each follows the other until they meet. Both make unbroken moves, so a body
// never passes through anything; if they cannot meet, it is crushed.
//
// That does not keep track of when things happen, which matters only if the body is held up while
// the solid goes on a slant. Such a move is made again in halves.
#include "sweep/carry.h"

#include "sweep/walker.h"

enum {
    CARRY_MOST_ROUNDS = 8,
    CARRY_SETTLING = 2, // Steps that rounding can open between a rider and its floor.
    CARRY_SHORTEST_HALVED = 2 * HB_GRID,
};

// The solid, somewhere on its path.
typedef struct solid_place {
    const hb_carry *carry;
    hb_ivec at;
} solid_place;

static void gather_placed_solid(const void *source, hb_obstacle_search *search)
{
    const solid_place *place = source;
    place->carry->gather_solid(place->carry->source, place->at, search);
}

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

static hb_ivec steps_of(const hb_walker *walker, hb_ivec units)
{
    return (hb_ivec){units.x >> walker->slider.shift, units.y >> walker->slider.shift};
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

typedef struct part_census {
    hb_obstacle_search search; // First, so that a pointer to it is a pointer to this.
    bool any_convex;
} part_census;

static void note_solid_part(hb_obstacle_search *search, const hb_obstacle *obstacle)
{
    ((part_census *)search)->any_convex |= obstacle->form->type != HB_FORM_MASK;
}

// How far the solid's part that matters most to the body has gone: a mask goes by whole pixels.
// `walker` is at the body's start, among the solid where it was.
static hb_ivec find_travel(hb_carry *carry, const hb_walker *walker)
{
    const hb_ivec from = carry->solid_from, to = carry->solid_to;
    const hb_ivec of_masks = {(to.x & -HB_GRID) - (from.x & -HB_GRID),
                              (to.y & -HB_GRID) - (from.y & -HB_GRID)};
    hb_walker standing = *walker;
    carry->riding = !walker->top_down && hb_walker_find_floor(&standing, CARRY_SETTLING);
    if (carry->riding)
        return standing.contacts.floor.form->type == HB_FORM_MASK ? of_masks
                                                                  : hb_ivec_sub(to, from);

    part_census parts = {{.meet = note_solid_part, .until = HB_TIME_NEVER}, false};
    carry->gather_solid(carry->source, from, &parts.search);
    const hb_ivec back = hb_ivec_sub(hb_ivec_sub(carry->at, carry->from), of_masks);
    hb_bump bump;
    const bool by_mask =
        !parts.any_convex || (hb_slider_probe(&walker->slider, steps_of(walker, back), &bump) &&
                              bump.obstacle.form->type == HB_FORM_MASK);
    return by_mask ? of_masks : hb_ivec_sub(to, from);
}

// Moves `body` to where `shadow` is, or else `shadow` to it, as far as each can go.
static bool bring_together(hb_walker *body, hb_walker *shadow, bool *held_up)
{
    for (int round = 0; round < CARRY_MOST_ROUNDS; round++) {
        const hb_ivec body_was = body->slider.at, shadow_was = shadow->slider.at;
        hb_walker standing = *body;
        body->grounded = !body->top_down && hb_walker_find_floor(&standing, 1);
        slide_toward(body, shadow->slider.at);
        if (walkers_meet(body, shadow))
            return true;
        *held_up = true;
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
    carry->crushed = !take_start(shadow, carry->at, 0);
    return carry->crushed;
}

// Takes the shadow from the body's start to where the solid, at its end, leaves room for the body.
// `*goal` becomes where the body would be if it met nothing. False if it is inside the solid.
static bool follow_solid(hb_carry *carry, hb_walker *shadow, solid_place *solid, hb_ivec *goal)
{
    const bool starts_clear = take_start(shadow, carry->from, 0);
    const hb_ivec travel = starts_clear ? find_travel(carry, shadow) : (hb_ivec){0, 0};
    solid->at = carry->solid_to;
    if (!starts_clear)
        return false;
    // Rounding to the body's lattice may leave the shadow a little way into the solid.
    const hb_ivec along = hb_ivec_add(hb_slider_units(&shadow->slider, shadow->slider.at), travel);
    if (hb_slider_place(&shadow->slider, within_range(along), INT32_MAX) == HB_START_STUCK)
        return false;
    if (!carry->riding || carry->carried_already) {
        *goal = carry->at;
        slide_toward(shadow, steps_of(shadow, *goal));
        return true;
    }
    *goal = within_range(hb_ivec_add(carry->from, travel));
    slide_toward(shadow, (hb_ivec){steps_of(shadow, *goal).x, shadow->slider.at.y});
    hb_walker_find_floor(shadow, CARRY_SETTLING + 1 + shadow->slider.max_slope / HB_GRID);
    return true;
}

static bool carry_at_once(hb_carry *carry, bool *held_up)
{
    const hb_form *form = carry->form;
    const int fine =
        hb_float_shift(form, carry->from, hb_ivec_sub(carry->solid_to, carry->solid_from),
                       hb_max_slope_of(carry->options));
    solid_place place = {carry, carry->solid_from};
    hb_obstacles solid, others;
    hb_obstacles_init(&solid, gather_placed_solid, &place);
    hb_obstacles_init(&others, carry->gather_others, carry->source);
    hb_walker shadow, body;
    hb_walker_init(&shadow, &solid, form, fine, carry->options);
    hb_walker_init(&body, &others, form, fine, carry->options);
    shadow.corner_correction = body.corner_correction = 0;
    carry->riding = carry->crushed = false;
    hb_ivec goal;
    if (!follow_solid(carry, &shadow, &place, &goal))
        return stays_inside(carry, &shadow);

    body.slider.at = steps_of(&body, carry->at);
    if (walkers_meet(&body, &shadow) && (!carry->riding || carry->carried_already))
        return shadow.bumped; // It may have stepped over a sliver.
    if (!take_start(&body, carry->at, body.max_push))
        return stays_inside(carry, &shadow);
    carry->crushed = !bring_together(&body, &shadow, held_up);
    carry->at = hb_slider_units(&body.slider, body.slider.at);
    if (form->type == HB_FORM_MASK)
        carry->at = (hb_ivec){hb_with_fraction(carry->at.x, goal.x, fine),
                              hb_with_fraction(carry->at.y, goal.y, fine)};
    return true;
}

static hb_ivec share_of_path(hb_ivec from, hb_ivec way, int32_t done, int32_t whole)
{
    return (hb_ivec){from.x + (int32_t)((int64_t)way.x * done / whole),
                     from.y + (int32_t)((int64_t)way.y * done / whole)};
}

bool hb_carry_body(hb_carry *carry)
{
    const hb_ivec way = hb_ivec_sub(carry->solid_to, carry->solid_from);
    const int32_t whole = (int32_t)hb_max64(hb_max64(hb_abs64(way.x), hb_abs64(way.y)), 1);
    // A body that another solid has moved has no place partway.
    const bool may_halve =
        way.x && way.y && carry->at.x == carry->from.x && carry->at.y == carry->from.y;
    bool touched = false;
    carry->riding = carry->crushed = false;
    for (int32_t done = 0, length = whole; done < whole && !carry->crushed;) {
        hb_carry leg = *carry;
        leg.solid_from = share_of_path(carry->solid_from, way, done, whole);
        leg.solid_to = share_of_path(carry->solid_from, way, done + length, whole);
        leg.from = done ? carry->at : carry->from;
        bool held_up = false;
        touched |= carry_at_once(&leg, &held_up);
        if (held_up && may_halve && length > CARRY_SHORTEST_HALVED) {
            length /= 2;
            continue;
        }
        carry->at = leg.at;
        carry->riding |= !done && leg.riding;
        carry->crushed = leg.crushed;
        done += length;
        length = hb_min(held_up ? length : 2 * length, whole - done);
    }
    return touched;
}
