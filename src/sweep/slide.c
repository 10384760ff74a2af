// At each touch, what is left of the motion that was asked for is turned along the
// surface. Turning the turned motion instead would let a slope throw the slider back or into the
// air.
#include "sweep/walker.h"

#include <string.h>

enum {
    MOVE_MOST_TOUCHES = 256,
    MOVE_STEP_TRIES = 3,
    MOVE_MOST_STALLS = 4, // Touches in a row that get nowhere. The slider is then in a corner.
    MOVE_HISTORY = 32,    // Touches.
    MOVE_LEAST_SKIPPED_REST = 8, // Steps. The last of a motion is always played out.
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

// A slide, just after a touch.
typedef struct slide_moment {
    hb_ivec at, normal;
    int32_t stalls, cornered, grounded;
    hb_ivec rest; // Last: two moments are alike if all that comes before this is.
} slide_moment;

typedef struct slide_history {
    slide_moment moments[MOVE_HISTORY]; // A ring.
    int count;
} slide_history;

static slide_moment moment_of(const hb_walker *walker, const slide_state *it)
{
    return (slide_moment){walker->slider.at, it->bump.touch.normal, it->stalls,
                          it->cornered,      walker->grounded,      it->rest};
}

static bool moments_are_alike(const slide_moment *a, const slide_moment *b)
{
    return memcmp(a, b, offsetof(slide_moment, rest)) == 0;
}

static bool has_lost(const slide_moment *earlier, const slide_moment *later, hb_ivec loss)
{
    return earlier->rest.x - later->rest.x == loss.x && earlier->rest.y - later->rest.y == loss.y;
}

// How many times `loss` can be taken from `rest` while a quarter of it, and a margin, is left.
static int32_t rounds_within(int32_t rest, int32_t loss)
{
    const int64_t spare = hb_abs64(rest) - hb_max64(hb_abs64(rest) / 4, MOVE_LEAST_SKIPPED_REST);
    return loss ? (int32_t)(spare / hb_abs64(loss)) : MOVE_MOST_TOUCHES;
}

// Takes so many rounds as read, if the one that follows them is still the same.
static bool skip_rounds(hb_walker *walker, slide_state *it, int period, hb_ivec loss, int rounds)
{
    hb_walker later_walker = *walker;
    slide_state later = *it;
    later.rest = (hb_ivec){it->rest.x - rounds * loss.x, it->rest.y - rounds * loss.y};
    later.touches += rounds * period;
    const slide_moment start = moment_of(walker, &later);
    for (int i = 0; i < period; i++)
        if (!turn_at_touch(&later_walker, &later) || !slide_to_touch(&later_walker, &later))
            return false;
    const slide_moment end = moment_of(&later_walker, &later);
    // What is left of the motion matters no more once the slide has run out of touches.
    const bool is_over = later.touches + period > MOVE_MOST_TOUCHES;
    if (!moments_are_alike(&start, &end) || !(is_over || has_lost(&start, &end, loss)))
        return false;
    *walker = later_walker;
    *it = later;
    return true;
}

// In a nook a walker can rock between the same few places, losing a sliver of its motion each time
// round. What a round loses changes only as the motion dwindles, so the rounds between two that are
// alike need not be played. Rounding could still have tipped one of them another way, by a step or
// two, so this is only for dashes, which would otherwise rock for thousands of touches.
static void skip_rocking(hb_walker *walker, slide_state *it, slide_history *history)
{
    const slide_moment now = moment_of(walker, it);
    const int count = history->count++;
    history->moments[count % MOVE_HISTORY] = now;
    for (int period = 1; 2 * period <= hb_min(count, MOVE_HISTORY - 1); period++) {
        const slide_moment *once = &history->moments[(count - period) % MOVE_HISTORY];
        const slide_moment *twice = &history->moments[(count - 2 * period) % MOVE_HISTORY];
        const hb_ivec loss = hb_ivec_sub(once->rest, now.rest);
        if (!moments_are_alike(once, &now) || !moments_are_alike(twice, &now) ||
            !has_lost(twice, once, loss))
            continue;
        int32_t rounds =
            hb_min((MOVE_MOST_TOUCHES - it->touches) / period - 1,
                   hb_min(rounds_within(it->rest.x, loss.x), rounds_within(it->rest.y, loss.y)));
        while (rounds > 1 && !skip_rounds(walker, it, period, loss, rounds))
            rounds = rounds * 2 / 3;
        history->count = 0;
        return;
    }
}

bool hb_walker_slide(hb_walker *walker, hb_ivec rest)
{
    slide_state it; // Its bump is large, and needs no clearing.
    it.rest = it.way = rest;
    it.touches = it.stalls = 0;
    it.cornered = it.wedged = false;
    slide_history history;
    history.count = 0;
    while (slide_to_touch(walker, &it)) {
        if (walker->dashing && it.touches > 2)
            skip_rocking(walker, &it, &history);
        if (!turn_at_touch(walker, &it))
            break;
    }
    return it.wedged;
}
