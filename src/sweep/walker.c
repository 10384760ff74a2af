// At each touch, what is left of the motion that was asked for is turned along the
// surface. Turning the turned motion instead would let a slope throw the slider back or into the
// air.
#include "sweep/walker.h"

#include <string.h>

enum {
    MOVE_STRIDE = 4 * HB_GRID, // A walker looks for the ground again at least this often,
    MOVE_MOST_STRIDES = 256,   // unless that would take more strides than this.
    MOVE_MOST_TOUCHES = 256,
    MOVE_STEP_TRIES = 3,
    MOVE_MOST_STALLS = 4, // Touches in a row that get nowhere. The slider is then in a corner.
    MOVE_HISTORY = 32,
    MOVE_LEAST_SKIPPED_REST = 8, // Steps. The last of a motion is always played out.
};

int hb_float_shift(const hb_form *form, hb_ivec from, hb_ivec motion, int32_t max_slope)
{
    const int64_t size =
        hb_max(form->bounds.x1 - form->bounds.x0, form->bounds.y1 - form->bounds.y0);
    const int64_t reach = (hb_abs64(motion.x) + hb_abs64(motion.y)) * (2 + 2 * max_slope / HB_GRID);
    const int64_t furthest = hb_max64(hb_abs64(from.x), hb_abs64(from.y)) + size + reach;
    return hb_clamp(hb_highest_bit((uint64_t)furthest + 1024 * HB_GRID) - 23, 0, 5);
}

void hb_walker_init(hb_walker *walker, const hb_obstacles *obstacles, const hb_form *form,
                    int float_shift, const hb_move_options *options)
{
    const int shift = form->type == HB_FORM_MASK ? HB_GRID_SHIFT : float_shift;
    // Field by field, as the contacts are large and need no clearing.
    walker->slider = (hb_slider){obstacles, form, shift, hb_max_slope_of(options),
                                 .one_ways_block = !options->drop_through && !options->top_down};
    walker->top_down = options->top_down;
    walker->rising = walker->grounded = walker->bumped = false;
    walker->step_height = hb_cells(options->step_height > 0 ? options->step_height : 1) >> shift;
    walker->corner_correction = hb_cells(options->corner_correction) >> shift;
    walker->max_push = options->max_push > 0 ? hb_cells(options->max_push) >> shift : INT32_MAX;
    walker->result = (hb_moved){0};
    walker->contacts.floor = (hb_obstacle){0};
}

static hb_vec2 direction_of(hb_ivec normal)
{
    if (!normal.x != !normal.y)
        return (hb_vec2){(float)hb_clamp(normal.x, -1, 1), (float)hb_clamp(normal.y, -1, 1)};
    return hb_unit_to_float(hb_unit_of(normal.x, normal.y));
}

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

// A round or pointed shape is partway up a step when its underside rests on the edge, however steep
// that feels. `risen` is how far it has just climbed.
static bool can_stand(const hb_walker *walker, const hb_touch *touch, int32_t risen)
{
    const int32_t step = 1 << walker->slider.shift, rounding = 2;
    return hb_slider_is_floor(&walker->slider, touch) ||
           (walker->step_height && touch->ledge <= (walker->step_height - risen + rounding) * step);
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
            can_stand(walker, &bump.touch, start.y - trial.at.y)) {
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

static bool moments_are_alike(const slide_moment *a, const slide_moment *b)
{
    return memcmp(a, b, offsetof(slide_moment, rest)) == 0;
}

// How many times `loss` can be taken from `rest` while half of it, and a margin, is left.
static int32_t rounds_within(int32_t rest, int32_t loss)
{
    const int64_t spare = hb_abs64(rest) - hb_max64(hb_abs64(rest) / 2, MOVE_LEAST_SKIPPED_REST);
    return loss ? (int32_t)(spare / hb_abs64(loss)) : MOVE_MOST_TOUCHES;
}

// In a nook a walker can rock between the same few places, losing a sliver of its motion each time
// round. Once two rounds have been alike, this takes more of them as read. Returns the touches
// that it skipped.
static int skip_rocking(slide_history *history, const slide_moment *now, hb_ivec *rest,
                        int touches_left)
{
    const int count = history->count++;
    history->moments[count % MOVE_HISTORY] = *now;
    for (int period = 1; 2 * period <= hb_min(count, MOVE_HISTORY - 1); period++) {
        const slide_moment *once = &history->moments[(count - period) % MOVE_HISTORY];
        const slide_moment *twice = &history->moments[(count - 2 * period) % MOVE_HISTORY];
        const hb_ivec loss = hb_ivec_sub(once->rest, now->rest);
        if (!moments_are_alike(now, once) || !moments_are_alike(now, twice) ||
            twice->rest.x - once->rest.x != loss.x || twice->rest.y - once->rest.y != loss.y)
            continue;
        const int32_t rounds =
            hb_min(touches_left / period,
                   hb_min(rounds_within(rest->x, loss.x), rounds_within(rest->y, loss.y)));
        if (rounds <= 0)
            return 0;
        *rest = (hb_ivec){rest->x - rounds * loss.x, rest->y - rounds * loss.y};
        history->count = 0;
        return rounds * period;
    }
    return 0;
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
        walker->result.wall_normal = direction_of(normal);
        walker->contacts.wall = bump->obstacle;
    }
    return false;
}

bool hb_walker_slide(hb_walker *walker, hb_ivec rest)
{
    hb_slider *slider = &walker->slider;
    hb_ivec way = rest;
    bool cornered = false;
    slide_history history;
    history.count = 0;
    for (int touches = 0, stalls = 0; touches < MOVE_MOST_TOUCHES && (way.x || way.y); touches++) {
        const hb_ivec before = slider->at;
        hb_bump bump;
        if (!hb_slider_advance(slider, way, &bump))
            return false;
        const hb_ivec moved = hb_ivec_sub(slider->at, before);
        rest = (hb_ivec){rest_after(rest.x, way.x, moved.x, bump.touch.time),
                         rest_after(rest.y, way.y, moved.y, bump.touch.time)};
        stalls = hb_dot(moved, moved) > 2 ? 1 : stalls + 1;
        if (touches > 1) {
            const slide_moment now = {slider->at, bump.touch.normal, stalls,
                                      cornered,   walker->grounded,  rest};
            touches += skip_rocking(&history, &now, &rest, MOVE_MOST_TOUCHES - 1 - touches);
        }
        if (meet_surface(walker, &bump, &rest, &way)) {
            stalls = 0;
            continue;
        }

        const hb_ivec turned = turn_along(walker, rest, &bump.touch);
        if (stalls < MOVE_MOST_STALLS && (turned.x || turned.y)) {
            way = turned;
        } else if (way.x && !cornered && !walker->top_down) {
            // Pressing into a corner must not hold it up, or keep it from jumping.
            way = rest = (hb_ivec){0, rest.y};
            stalls = 0;
            cornered = true;
        } else {
            return rest.y > 0 && (stalls == MOVE_MOST_STALLS || (!moved.x && !moved.y));
        }
    }
    return false;
}

bool hb_walker_find_floor(hb_walker *walker, int32_t reach)
{
    const hb_ivec down = {0, reach};
    hb_bump bump;
    if (!hb_slider_probe(&walker->slider, down, &bump) || !can_stand(walker, &bump.touch, 0))
        return false;
    hb_slider_stop_at(&walker->slider, down, &bump.touch);
    walker->result.floor_normal = direction_of(bump.touch.normal);
    walker->contacts.floor = bump.obstacle;
    return true;
}

static bool is_at(const hb_walker *walker, hb_ivec place)
{
    return walker->slider.at.x == place.x && walker->slider.at.y == place.y;
}

// Slides by `way`, and looks for the ground again. True if the walker is wedged.
static bool take_stride(hb_walker *walker, hb_ivec way, int32_t stride)
{
    const int32_t height = walker->slider.at.y;
    const bool wedged = hb_walker_slide(walker, way);
    const int32_t climbed = hb_max(height - walker->slider.at.y, 0);
    const int64_t run = hb_min64(hb_abs64(way.x), stride);
    const int32_t dip = (int32_t)(run * walker->slider.max_slope / HB_GRID) + walker->step_height;
    if (walker->grounded)
        walker->grounded = hb_walker_find_floor(walker, walker->rising ? 2 : climbed + dip + 2);
    else if (!walker->rising)
        walker->grounded = hb_walker_find_floor(walker, 1);
    return wedged;
}

// On the ground the motion is cut into strides, so that it follows crests and dips.
void hb_walker_walk(hb_walker *walker, hb_ivec rest)
{
    const int32_t stride =
        hb_max(MOVE_STRIDE >> walker->slider.shift, (int32_t)hb_abs64(rest.x) / MOVE_MOST_STRIDES);
    walker->grounded = !walker->rising && hb_walker_find_floor(walker, 1);
    const hb_ivec start = walker->slider.at;
    const int32_t fall = rest.y;
    bool wedged = false;
    hb_ivec futile = {0, 0}; // The last stride, if it led back to where it began.
    do {
        const bool grounded = walker->grounded;
        const int32_t across = grounded ? hb_clamp(rest.x, -stride, stride) : rest.x;
        const hb_ivec way = {
            across, across == rest.x ? rest.y : (int32_t)((int64_t)rest.y * across / rest.x)};
        const hb_ivec before = walker->slider.at;
        rest = hb_ivec_sub(rest, way);
        if (futile.x && futile.x == way.x && futile.y == way.y)
            continue;
        wedged = take_stride(walker, way, stride);
        futile = grounded && walker->grounded && is_at(walker, before) ? way : (hb_ivec){0, 0};
    } while (rest.x);

    // A slide can lead back to its start. The walker must then fall if it can; and if it cannot, it
    // must count as standing, or a player could never jump out.
    if (fall > 0 && !walker->grounded && !wedged && is_at(walker, start)) {
        wedged = hb_walker_slide(walker, (hb_ivec){0, fall}) || is_at(walker, start);
        walker->grounded = hb_walker_find_floor(walker, 1);
    }
    walker->result.on_floor = walker->grounded || wedged;
    if (!walker->grounded)
        walker->result.floor_normal = (hb_vec2){0, wedged ? -1 : 0};
}
