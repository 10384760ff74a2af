// Move and slide: checking the call, and making the moves that a survey cannot.
#include "base/error.h"
#include "sweep/walker.h"

static hb_status check_move_option(const char *name, float value, int32_t limit, hb_error *error)
{
    if (value >= 0 && value <= (float)limit)
        return HB_OK;
    return hb_fail(error, HB_ERR_ARGUMENT, "%s is %g; it must be from 0 to %ld", name,
                   (double)value, (long)limit);
}

hb_status hb_check_move(hb_vec2 from, hb_vec2 motion, const hb_move_options *options,
                        hb_error *error)
{
    if (!hb_position_is_valid(from))
        return hb_fail(error, HB_ERR_ARGUMENT, "the position (%g, %g) is not within %d px",
                       (double)from.x, (double)from.y, HB_MAX_POSITION);
    if (!hb_within(motion.x, HB_MAX_EXTENT) || !hb_within(motion.y, HB_MAX_EXTENT))
        return hb_fail(error, HB_ERR_ARGUMENT, "the motion (%g, %g) is not within %d px",
                       (double)motion.x, (double)motion.y, HB_MAX_EXTENT);
    if (!options)
        return HB_OK;
    hb_status status = check_move_option("max_slope", options->max_slope, 16, error);
    if (!status)
        status = check_move_option("step_height", options->step_height, 256, error);
    if (!status)
        status = check_move_option("corner_correction", options->corner_correction, 256, error);
    if (!status)
        status = check_move_option("max_push", options->max_push, HB_MAX_EXTENT, error);
    return status ? status
                  : hb_check_reserved(options->reserved, HB_COUNT_OF(options->reserved), error);
}

static const hb_move_options *options_of_plan(const hb_move_plan *plan)
{
    static const hb_move_options defaults = {0};
    return plan->options ? plan->options : &defaults;
}

void hb_find_floor_under(const hb_move_plan *plan, hb_ivec at, bool among_blocks,
                         hb_obstacle *floor)
{
    const hb_ibox body = hb_ibox_move(plan->form->bounds, at);
    if (among_blocks && plan->find_block && plan->form->type == HB_FORM_BOX &&
        plan->find_block(plan->source, (hb_ivec){(body.x0 + body.x1) >> 1, body.y1}, floor))
        return;
    const hb_move_options *options = options_of_plan(plan);
    hb_obstacles obstacles;
    hb_obstacles_init(&obstacles, plan->gather, plan->source);
    const hb_slider slider = {.obstacles = &obstacles,
                              .form = plan->form,
                              .max_slope = hb_max_slope_of(options),
                              .one_ways_block = !options->drop_through,
                              .at = at};
    hb_bump bump;
    if (hb_slider_probe(&slider, (hb_ivec){0, 1}, &bump))
        *floor = bump.obstacle;
}

// Where a short move's searches are likely to stay: it may climb or follow a slope, and a step.
static hb_ibox neighbourhood_of(const hb_walker *walker, hb_ivec start, hb_ivec by)
{
    const int32_t margin = 2 << walker->slider.shift;
    const int32_t rise =
        (int32_t)hb_abs64(by.x) * hb_min(walker->slider.max_slope, 2 * HB_GRID) / HB_GRID +
        (walker->step_height << walker->slider.shift) + margin;
    const hb_ibox swept = hb_form_swept_bounds(walker->slider.form, start, hb_ivec_add(start, by));
    return (hb_ibox){swept.x0 - margin, swept.y0 - rise, swept.x1 + margin, swept.y1 + rise};
}

hb_ivec hb_move_by_walker(const hb_move_plan *plan, hb_moved *moved, hb_move_contacts *contacts)
{
    const hb_move_options *options = options_of_plan(plan);
    const hb_form *form = plan->form;
    const hb_ivec start = plan->start, by = plan->by;
    const hb_ivec target = hb_ivec_add(start, by);
    const int fine = hb_float_shift(form, start, by, hb_max_slope_of(options));
    hb_obstacles obstacles;
    hb_obstacles_init(&obstacles, plan->gather, plan->source);
    hb_walker walker;
    hb_walker_init(&walker, &obstacles, form, fine, options);
    walker.rising = by.y < 0;
    if (hb_is_short_move(by))
        hb_obstacles_keep(&obstacles, neighbourhood_of(&walker, start, by));

    const hb_slider_start began =
        hb_slider_place(&walker.slider, hb_form_place(form, start), walker.max_push);
    if (began == HB_START_STUCK) {
        *moved = (hb_moved){.at = hb_unsnap(start), .stuck = true};
        return start;
    }
    const int shift = walker.slider.shift;
    const hb_ivec steps = {(target.x >> shift) - (start.x >> shift),
                           (target.y >> shift) - (start.y >> shift)};
    if (options->top_down)
        hb_walker_slide(&walker, steps);
    else
        hb_walker_walk(&walker, steps);

    hb_ivec end = hb_slider_units(&walker.slider, walker.slider.at);
    if (form->type == HB_FORM_MASK)
        end = (hb_ivec){hb_with_fraction(end.x, target.x, fine),
                        walker.result.on_floor ? end.y : hb_with_fraction(end.y, target.y, fine)};
    *moved = walker.result;
    moved->at = hb_unsnap(end);
    moved->pushed_out = began == HB_START_PUSHED;
    if (contacts)
        *contacts = walker.contacts;
    return end;
}
