// Move and slide. At each touch, what is left of the motion that was asked for is turned along the
// surface. Turning the turned motion instead would let a slope throw the slider back or into the
// air.
#include "base/error.h"
#include "sweep/slider.h"

enum {
    MOVE_STRIDE = 4 * HB_GRID, // A walker looks for the ground again at least this often,
    MOVE_MOST_STRIDES = 256,   // unless that would take more strides than this.
    MOVE_MOST_TOUCHES = 256,
    MOVE_STEP_TRIES = 3,
    MOVE_MOST_STALLS = 4, // Touches in a row that get nowhere. The slider is then in a corner.
};

typedef struct move_state {
    hb_slider slider;
    bool top_down, rising;
    bool grounded;       // On a floor, and following it.
    int32_t step_height; // In the slider's steps.
    hb_moved result;
} move_state;

static hb_vec2 direction_of(hb_ivec normal)
{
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
static hb_ivec turn_along(const move_state *state, hb_ivec rest, const hb_touch *touch)
{
    const hb_ivec normal = touch->normal;
    if (hb_dot(rest, normal) >= 0)
        return rest;
    bool keep_x = hb_slider_is_level(&state->slider, touch);
    if (state->top_down) {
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
static bool can_stand(const move_state *state, const hb_touch *touch, int32_t risen)
{
    const int32_t step = 1 << state->slider.shift, rounding = 2;
    return hb_slider_is_floor(&state->slider, touch) ||
           (state->step_height && touch->ledge <= (state->step_height - risen + rounding) * step);
}

// Up, across and down again. It counts if the slider gets further and is not left on a wall.
static bool climb_step(move_state *state, int32_t *across)
{
    const hb_ivec start = state->slider.at;
    hb_slider raised = state->slider;
    hb_touch touch;
    hb_slider_advance(&raised, (hb_ivec){0, -state->step_height}, &touch);
    for (int32_t way = *across, tries = 0; tries < MOVE_STEP_TRIES; tries++) {
        hb_slider trial = raised;
        hb_slider_advance(&trial, (hb_ivec){way, 0}, &touch);
        if (trial.at.x == start.x)
            return false;
        if (!hb_slider_advance(&trial, (hb_ivec){0, start.y - trial.at.y}, &touch) ||
            can_stand(state, &touch, start.y - trial.at.y)) {
            *across -= trial.at.x - start.x;
            state->slider = trial;
            return true;
        }
        if (touch.ledge == INT32_MAX)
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

// Makes the move. True if the slider ends up unable to fall, on whatever surfaces.
static bool slide_by(move_state *state, hb_ivec rest)
{
    hb_slider *slider = &state->slider;
    hb_ivec way = rest;
    bool cornered = false;
    for (int touches = 0, stalls = 0; touches < MOVE_MOST_TOUCHES && (way.x || way.y); touches++) {
        const hb_ivec before = slider->at;
        hb_touch touch;
        if (!hb_slider_advance(slider, way, &touch))
            return false;
        const hb_ivec normal = touch.normal, moved = hb_ivec_sub(slider->at, before);
        rest = (hb_ivec){rest_after(rest.x, way.x, moved.x, touch.time),
                         rest_after(rest.y, way.y, moved.y, touch.time)};
        stalls = hb_dot(moved, moved) > 2 ? 1 : stalls + 1;

        if (!state->top_down && hb_slider_is_level(slider, &touch)) {
            state->grounded |= normal.y < 0;
            state->result.on_ceiling |= normal.y > 0;
        } else if (state->grounded && !state->rising && (int64_t)rest.x * normal.x < 0 &&
                   climb_step(state, &rest.x)) {
            rest.y = rest.x ? rest.y : 0;
            way = (hb_ivec){rest.x, 0};
            stalls = 0;
            continue;
        } else {
            state->result.on_wall = true;
            state->result.wall_normal = direction_of(normal);
        }

        const hb_ivec turned = turn_along(state, rest, &touch);
        if (stalls < MOVE_MOST_STALLS && (turned.x || turned.y)) {
            way = turned;
        } else if (way.x && !cornered && !state->top_down) {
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

// Comes down on a floor if there is one within `reach`.
static bool find_floor(move_state *state, int32_t reach)
{
    const hb_ivec down = {0, reach};
    hb_touch touch;
    if (!hb_slider_probe(&state->slider, down, &touch) || !can_stand(state, &touch, 0))
        return false;
    hb_slider_stop_at(&state->slider, down, &touch);
    state->result.floor_normal = direction_of(touch.normal);
    return true;
}

static bool is_at(const move_state *state, hb_ivec place)
{
    return state->slider.at.x == place.x && state->slider.at.y == place.y;
}

// On the ground the motion is cut into strides, so that it follows crests and dips.
static void walk_by(move_state *state, hb_ivec rest)
{
    const int32_t stride =
        hb_max(MOVE_STRIDE >> state->slider.shift, (int32_t)hb_abs64(rest.x) / MOVE_MOST_STRIDES);
    state->grounded = !state->rising && find_floor(state, 1);
    const hb_ivec start = state->slider.at;
    const int32_t fall = rest.y;
    bool wedged;
    do {
        const int32_t across = state->grounded ? hb_clamp(rest.x, -stride, stride) : rest.x;
        const hb_ivec way = {across,
                             rest.x ? (int32_t)((int64_t)rest.y * across / rest.x) : rest.y};
        const int32_t height = state->slider.at.y;
        const int64_t run = hb_min64(hb_abs64(across), stride);
        rest = hb_ivec_sub(rest, way);
        wedged = slide_by(state, way);

        const int32_t climbed = hb_max(height - state->slider.at.y, 0);
        const int32_t dip = (int32_t)(run * state->slider.max_slope / HB_GRID) + state->step_height;
        if (state->grounded)
            state->grounded = find_floor(state, state->rising ? 2 : climbed + dip + 2);
        else if (!state->rising)
            state->grounded = find_floor(state, 1);
    } while (rest.x);

    // A slide can lead back to its start. The slider must then fall if it can; and if it cannot, it
    // must count as standing, or a player could never jump out.
    if (fall > 0 && !state->grounded && !wedged && is_at(state, start)) {
        wedged = slide_by(state, (hb_ivec){0, fall}) || is_at(state, start);
        state->grounded = find_floor(state, 1);
    }
    state->result.on_floor = state->grounded || wedged;
    if (!state->grounded)
        state->result.floor_normal = (hb_vec2){0, wedged ? -1 : 0};
}

static hb_status check_move(hb_vec2 from, hb_vec2 motion, const hb_move_options *options,
                            hb_error *error)
{
    if (!hb_position_is_valid(from))
        return hb_fail(error, HB_ERR_ARGUMENT, "the position (%g, %g) is not within %d px",
                       (double)from.x, (double)from.y, HB_MAX_POSITION);
    if (!hb_within(motion.x, HB_MAX_EXTENT) || !hb_within(motion.y, HB_MAX_EXTENT))
        return hb_fail(error, HB_ERR_ARGUMENT, "the motion (%g, %g) is not within %d px",
                       (double)motion.x, (double)motion.y, HB_MAX_EXTENT);
    if (!hb_within(options->max_slope, 16) || options->max_slope < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "max_slope is %g; it must be from 0 to 16",
                       (double)options->max_slope);
    if (!hb_within(options->step_height, 256) || options->step_height < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "step_height is %g; it must be from 0 to 256",
                       (double)options->step_height);
    return hb_check_reserved(options->reserved, HB_COUNT_OF(options->reserved), error);
}

// The finest step that a float holds at every place that this move could reach.
static int float_shift(const hb_form *form, hb_ivec from, hb_ivec motion, int32_t max_slope)
{
    const int64_t size =
        hb_max(form->bounds.x1 - form->bounds.x0, form->bounds.y1 - form->bounds.y0);
    const int64_t reach = (hb_abs64(motion.x) + hb_abs64(motion.y)) * (2 + 2 * max_slope / HB_GRID);
    const int64_t furthest = hb_max64(hb_abs64(from.x), hb_abs64(from.y)) + size + reach;
    return hb_clamp(hb_highest_bit((uint64_t)furthest + 1024 * HB_GRID) - 23, 0, 5);
}

// A mask keeps the part of a pixel that it was asked to go, unless it was stopped on that axis.
static int32_t with_fraction(int32_t cells, int32_t target, int shift)
{
    const int32_t limit = HB_MAX_POSITION * HB_GRID;
    return cells == (target & -HB_GRID) ? hb_min(target & -(1 << shift), limit) : cells;
}

hb_status hb_move_among(hb_gather_obstacles *gather, const void *source, const hb_form *form,
                        hb_vec2 from, hb_vec2 motion, const hb_move_options *options,
                        hb_moved *moved, hb_error *error)
{
    static const hb_move_options defaults = {0};
    if (!options)
        options = &defaults;
    if (!moved)
        return hb_fail(error, HB_ERR_ARGUMENT, "moved is required");
    const hb_status status = check_move(from, motion, options, error);
    if (status)
        return status;

    const bool is_mask = form->type == HB_FORM_MASK;
    const hb_ivec start = hb_snap(from), by = hb_snap(motion), target = hb_ivec_add(start, by);
    const int32_t max_slope = hb_cells(options->max_slope > 0 ? options->max_slope : 1.25F);
    const int fine = float_shift(form, start, by, max_slope),
              shift = is_mask ? HB_GRID_SHIFT : fine;
    move_state state = {.slider = {gather, source, form, shift, max_slope,
                                   .one_ways_block = !options->drop_through && !options->top_down},
                        .top_down = options->top_down,
                        .rising = by.y < 0,
                        .step_height =
                            hb_cells(options->step_height > 0 ? options->step_height : 1) >> shift};

    const hb_slider_start began = hb_slider_place(&state.slider, hb_form_place(form, start));
    if (began == HB_START_STUCK) {
        *moved = (hb_moved){.at = from, .stuck = true};
        return HB_OK;
    }
    const hb_ivec steps = {(target.x >> shift) - (start.x >> shift),
                           (target.y >> shift) - (start.y >> shift)};
    if (options->top_down)
        slide_by(&state, steps);
    else
        walk_by(&state, steps);

    hb_ivec end = hb_slider_cells(&state.slider, state.slider.at);
    if (is_mask)
        end = (hb_ivec){with_fraction(end.x, target.x, fine),
                        state.result.on_floor ? end.y : with_fraction(end.y, target.y, fine)};
    state.result.at = hb_unsnap(end);
    state.result.pushed_out = began == HB_START_PUSHED;
    *moved = state.result;
    return HB_OK;
}
