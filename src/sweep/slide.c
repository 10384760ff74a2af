// At each touch, what is left of the motion that was asked for is turned along the
// surface. Turning the turned motion instead would let a slope throw the slider back or into the
// air.
#include "sweep/nook.h"
#include "sweep/walker.h"

enum {
    MOVE_MOST_TOUCHES = 256,
    MOVE_STEP_TRIES = 3,
    MOVE_MOST_STALLS = 4, // Touches in a row that get nowhere. The slider is then in a corner.
    MOVE_TOUCHES_OF_A_NOOK = 8,
};

// The least move on one axis that keeps a move of `kept` on the other out of a surface.
static int32_t follow_surface(int32_t kept, int32_t kept_normal, int32_t normal)
{
    const int64_t away =
        -hb_floor_divide((int64_t)kept * kept_normal, hb_max64(hb_abs64(normal), 1));
    return (int32_t)(normal < 0 ? -away : away);
}

// Floors and ceilings keep the motion across, and walls the motion up or down. So a walker does not
// slip on a slope, or climb one that is too steep.
static hb_ivec turn_along(const hb_walker *walker, hb_ivec rest, const hb_touch *touch)
{
    const hb_ivec normal = touch->normal;
    if (hb_dot(rest, normal) >= 0)
        return rest;
    bool keep_x = hb_slider_is_level(&walker->slider, touch);
    if (walker->top_down) {
        const hb_ivec unit = hb_unit_of(normal.x, normal.y), tangent = {-unit.y, unit.x};
        rest = hb_unit_times(tangent, (hb_dot(rest, tangent) + HB_UNIT / 2) >> HB_UNIT_SHIFT);
        keep_x = hb_abs64(normal.x) < hb_abs64(normal.y);
    } else if (!keep_x && normal.y && hb_abs64(normal.x) < hb_abs64(normal.y)) {
        // A shallow wall must not turn a fall into something faster.
        rest.y -=
            (int32_t)(rest.y * (hb_abs64(normal.y) - hb_abs64(normal.x)) / hb_abs64(normal.y));
    }
    return keep_x ? (hb_ivec){rest.x, follow_surface(rest.x, normal.x, normal.y)}
                  : (hb_ivec){follow_surface(rest.y, normal.y, normal.x), rest.y};
}

// Up, across and down again. It counts if the slider gets further and is not left on a wall.
static bool climb_step(hb_walker *walker, int32_t *across)
{
    const hb_ivec start = walker->slider.at;
    hb_slider raised = walker->slider;
    hb_bump bump;
    hb_slider_advance(&raised, (hb_ivec){0, -walker->step_height}, &bump);
    for (int32_t way = *across, tries = 0; tries < MOVE_STEP_TRIES; tries++) {
        hb_slider trial = raised;
        hb_slider_advance(&trial, (hb_ivec){way, 0}, &bump);
        if (trial.at.x == start.x)
            return false;
        if (!hb_slider_advance(&trial, (hb_ivec){0, start.y - trial.at.y}, &bump) ||
            hb_walker_can_stand(walker, &bump.touch, start.y - trial.at.y)) {
            *across -= trial.at.x - start.x;
            walker->slider = trial;
            return true;
        }
        if (bump.touch.ledge == INT32_MAX)
            return false;
        way = (trial.at.x - start.x) / 2; // It may have run on into the step after this one.
    }
    return false;
}

// What is left on one axis. It is exact where the way was the whole of it.
static int32_t rest_after(int32_t rest, int32_t way, int32_t moved, hb_time time)
{
    return rest - (way == rest ? moved : (int32_t)hb_travel(rest, time));
}

// Whether a touch is the kind that corner correction is for: a head on a ceiling, or from above,
// a move along one axis that runs squarely into a wall.
static bool is_head_on(const hb_walker *walker, hb_ivec rest, const hb_touch *touch)
{
    const hb_ivec normal = touch->normal;
    if (!walker->top_down)
        return rest.y < 0 && normal.y > 0 && hb_slider_is_level(&walker->slider, touch);
    return rest.x ? !rest.y && hb_abs64(normal.x) >= hb_abs64(normal.y)
                  : rest.y && hb_abs64(normal.y) >= hb_abs64(normal.x);
}

// Shifts the walker sideways, by the least that lets it go on, and never against its own motion.
static bool round_corner(hb_walker *walker, hb_ivec rest)
{
    const hb_slider *slider = &walker->slider;
    const hb_ivec ahead = walker->top_down && rest.x ? (hb_ivec){hb_clamp(rest.x, -1, 1), 0}
                                                     : (hb_ivec){0, hb_clamp(rest.y, -1, 1)};
    // So far ahead, a sloping ceiling would take more of a shift than is allowed.
    const int32_t depth =
        (int32_t)((int64_t)walker->corner_correction * slider->max_slope / HB_GRID) +
        (HB_GRID >> slider->shift);
    const hb_ivec beyond = {ahead.x * depth, ahead.y * depth};
    hb_ivec best = slider->at;
    int32_t shortest = 0;
    for (int32_t side = -1; side <= 1; side += 2) {
        const hb_ivec aside = ahead.x ? (hb_ivec){0, side} : (hb_ivec){side, 0};
        if (hb_dot(aside, rest) < 0)
            continue;
        const int32_t length =
            hb_slider_escape(slider, hb_ivec_add(slider->at, beyond), aside,
                             shortest ? shortest - 1 : walker->corner_correction);
        hb_slider trial = *slider;
        hb_bump bump;
        if (length &&
            !hb_slider_advance(&trial, (hb_ivec){aside.x * length, aside.y * length}, &bump) &&
            !hb_slider_probe(&trial, beyond, &bump)) {
            best = trial.at;
            shortest = length;
        }
    }
    walker->slider.at = best;
    walker->corner_correction -= shortest;
    return shortest;
}

// Notes what a touch was on. True if the walker got past it instead, by a step or round a corner,
// and is to go on by `way`.
static bool meet_surface(hb_walker *walker, const hb_bump *bump, hb_ivec *rest, hb_ivec *way)
{
    const hb_ivec normal = bump->touch.normal;
    if (walker->corner_correction && is_head_on(walker, *rest, &bump->touch) &&
        round_corner(walker, *rest)) {
        *way = *rest;
        return true;
    }
    // A wedged walker stands on whatever is under it, however steep.
    if (normal.y < 0 || (!walker->bumped && !walker->grounded))
        walker->contacts.floor = bump->obstacle;
    walker->bumped = true;
    if (!walker->top_down && hb_slider_is_level(&walker->slider, &bump->touch)) {
        walker->grounded |= normal.y < 0;
        walker->result.on_ceiling |= normal.y > 0;
        if (normal.y > 0)
            walker->contacts.ceiling = bump->obstacle;
    } else if (walker->grounded && !walker->rising && (int64_t)rest->x * normal.x < 0 &&
               climb_step(walker, &rest->x)) {
        rest->y = rest->x ? rest->y : 0;
        *way = (hb_ivec){rest->x, 0};
        return true;
    } else {
        walker->result.on_wall = true;
        walker->result.wall_normal = hb_direction_of(normal);
        walker->contacts.wall = bump->obstacle;
    }
    return false;
}

typedef struct slide_state {
    hb_ivec rest, way;
    hb_bump bump; // The last.
    int touches, stalls;
    bool cornered; // It has given up its motion across.
    bool stood_still;
    bool wedged;
} slide_state;

// Goes along the slide's way. False if the slide is over.
static bool slide_to_touch(hb_walker *walker, slide_state *it)
{
    const hb_ivec before = walker->slider.at;
    if (it->touches == MOVE_MOST_TOUCHES || (!it->way.x && !it->way.y) ||
        !hb_slider_advance(&walker->slider, it->way, &it->bump))
        return false;
    const hb_ivec moved = hb_ivec_sub(walker->slider.at, before);
    it->rest = (hb_ivec){rest_after(it->rest.x, it->way.x, moved.x, it->bump.touch.time),
                         rest_after(it->rest.y, it->way.y, moved.y, it->bump.touch.time)};
    it->touches++;
    it->stalls = hb_dot(moved, moved) > 2 ? 1 : it->stalls + 1;
    it->stood_still = !moved.x && !moved.y;
    return true;
}

// Chooses the way on from a touch. False if the slide is over.
static bool turn_at_touch(hb_walker *walker, slide_state *it)
{
    if (meet_surface(walker, &it->bump, &it->rest, &it->way)) {
        it->stalls = 0;
        return true;
    }
    const hb_ivec turned = turn_along(walker, it->rest, &it->bump.touch);
    if (it->stalls < MOVE_MOST_STALLS && (turned.x || turned.y)) {
        it->way = turned;
        return true;
    }
    if (it->way.x && !it->cornered && !walker->top_down) {
        // Pressing into a corner must not hold it up, or keep it from jumping.
        it->way = it->rest = (hb_ivec){0, it->rest.y};
        it->stalls = 0;
        it->cornered = true;
        return true;
    }
    it->wedged = it->rest.y > 0 && (it->stalls == MOVE_MOST_STALLS || it->stood_still);
    return false;
}

// In a nook a walker can rock between the same few places, losing a sliver of its motion each time
// round. Every touch is played, as rounding may tip any of them another way, but the slider
// remembers what it has found.
HB_NO_INLINE static void slide_in_nook(hb_walker *walker, slide_state *it)
{
    hb_nook nook;
    hb_nook_init(&nook);
    walker->slider.nook = &nook;
    while (slide_to_touch(walker, it) && turn_at_touch(walker, it))
        continue;
    walker->slider.nook = NULL;
}

bool hb_walker_slide(hb_walker *walker, hb_ivec rest)
{
    slide_state it; // Its bump is large, and needs no clearing.
    it.rest = it.way = rest;
    it.touches = it.stalls = 0;
    it.cornered = it.wedged = false;
    while (slide_to_touch(walker, &it) && turn_at_touch(walker, &it)) {
        if (it.touches == MOVE_TOUCHES_OF_A_NOOK) {
            slide_in_nook(walker, &it);
            break;
        }
    }
    return it.wedged;
}
