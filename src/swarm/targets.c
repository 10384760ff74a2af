// Sorting a call's targets, so that each bullet meets only those near it.
#include "base/real.h"
#include "swarm/matchup.h"

enum {
    FEW_TARGETS = 4,     // Up to here, a pass for each is quicker than any index.
    LONG_SIDE = 128,     // In pixels. A shorter target is never a loner.
    OUTSIZED_FACTOR = 6, // A target this many times the usual side would coarsen a grid.
};

// No path overlaps this, as one that passes over the origin would an empty box there.
static const hb_ibox no_window = {INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN};

static int64_t window_area(hb_ibox window)
{
    return (int64_t)(window.x1 - window.x0) * (window.y1 - window.y0);
}

static int32_t window_side(hb_ibox window)
{
    return hb_max(window.x1 - window.x0, window.y1 - window.y0);
}

// The corners of a sampled view's source, as posed. Each pixel that it shows starts within them.
static int32_t outline_of_view(const hb_mask_view *view, hb_ivec points[HB_MAX_VERTICES])
{
    const hb_view_axis *u = &view->axes[0], *v = &view->axes[1];
    const double scale = HB_GRID / (u->per_x * v->per_y - u->per_y * v->per_x);
    for (int i = 0; i < 4; i++) {
        const double across =
            (1 + (i == 1 || i == 2 ? view->source.columns : 0)) / u->factor - u->start;
        const double down = (1 + (i >= 2 ? view->source.rows : 0)) / v->factor - v->start;
        points[i] = (hb_ivec){(int32_t)((across * v->per_y - down * u->per_y) * scale),
                              (int32_t)((down * u->per_x - across * v->per_x) * scale)};
    }
    return 4;
}

// Points whose hull, grown by the form's radius or by a mask's pixel, holds it. None if its box is
// as good.
static int32_t slanted_outline(const hb_form *form, hb_ivec points[HB_MAX_VERTICES])
{
    if (form->is_sampled)
        return outline_of_view(&form->view, points);
    if (form->type == HB_FORM_BOX || form->type == HB_FORM_MASK || form->count < 2)
        return 0;
    memcpy(points, form->points, (size_t)form->count * sizeof *points);
    return form->count;
}

static hb_vec2 normal_of_longest_edge(const hb_ivec *points, int32_t count)
{
    hb_ivec longest = {0, 0};
    for (int32_t i = 0, previous = count - 1; i < count; previous = i++) {
        const hb_ivec edge = hb_ivec_sub(points[i], points[previous]);
        longest = hb_dot(edge, edge) > hb_dot(longest, longest) ? edge : longest;
    }
    const float length = hb_real_sqrt((float)hb_dot(longest, longest));
    return (hb_vec2){(float)-longest.y / length, (float)longest.x / length};
}

// Moves the sides of a region's band out by the least and greatest of some points.
static void widen_band(hb_region *region, const hb_ivec *points, int32_t count)
{
    float least = 0, most = 0;
    for (int32_t i = 0; i < count; i++) {
        const float along = hb_pixels_of(points[i].x) * region->normal.x +
                            hb_pixels_of(points[i].y) * region->normal.y;
        least = i ? hb_real_min(least, along) : along;
        most = i ? hb_real_max(most, along) : along;
    }
    region->low += least;
    region->high += most;
}

// A target's window, and its band if that rules out at least half of the window.
static hb_region region_of_target(const hb_swarm *swarm, size_t number, bool swept)
{
    const hb_swarm_target *target = &swarm->targets[number];
    const hb_ibox window = swarm->target_windows[number], reach = swarm->forms->reach;
    hb_region region = {.window = window};
    hb_ivec outline[HB_MAX_VERTICES];
    const int32_t count =
        window_side(window) < LONG_SIDE ? 0 : slanted_outline(target->form, outline);
    if (!count)
        return region;

    const hb_ivec corner = {window.x0 * HB_GRID, window.y0 * HB_GRID};
    const hb_ivec path[] = {
        hb_ivec_sub(hb_form_place(target->form, swept ? target->from : target->to), corner),
        hb_ivec_sub(hb_form_place(target->form, target->to), corner)};
    // A bullet's reach is from the top-left of its pixel, which is up to a pixel behind it.
    const hb_ivec behind[] = {{HB_GRID - reach.x0, HB_GRID - reach.y0},
                              {-reach.x1, HB_GRID - reach.y0},
                              {HB_GRID - reach.x0, -reach.y1},
                              {-reach.x1, -reach.y1}};
    // This covers every rounding, here and in the kernel. A path's far end may be 2^22 px away.
    const float margin = (swept ? 4 : 0.25F) + (target->form->mask ? 1.5F : 0);
    region.normal = normal_of_longest_edge(outline, count);
    region.high = hb_pixels_of(target->form->radius) + margin;
    region.low = -region.high;
    widen_band(&region, outline, count);
    widen_band(&region, path, HB_COUNT_OF(path));
    widen_band(&region, behind, HB_COUNT_OF(behind));
    region.slanted =
        2 * (region.high - region.low) * (float)window_side(window) < (float)window_area(window);
    return region;
}

// Of the windows that are not empty.
typedef struct window_survey {
    hb_ibox all;
    int32_t longest_side;
    size_t count;
    uint64_t sum_of_sides; // Each is capped, so that a few giants do not move the mean.
} window_survey;

static const window_survey empty_survey = {.all = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}};

static inline void survey_window(window_survey *survey, hb_ibox window)
{
    if (hb_window_is_empty(window))
        return;
    survey->all = hb_ibox_union(survey->all, window);
    survey->longest_side = hb_max(survey->longest_side, window_side(window));
    survey->sum_of_sides += (uint64_t)hb_min(window_side(window), 8 * LONG_SIDE);
    survey->count++;
}

static int32_t usual_side(const window_survey *survey)
{
    return (int32_t)(survey->sum_of_sides / survey->count);
}

// Takes out the targets that are slanted, or whose sides are `longest` or more. True if any was.
static bool take_loners(hb_swarm *swarm, int32_t longest, bool swept)
{
    for (size_t i = 0; i < swarm->target_count && swarm->loner_count < HB_MOST_LONERS; i++) {
        const hb_ibox window = swarm->target_windows[i];
        if (window_side(window) < hb_min(longest, 2 * LONG_SIDE) || hb_window_is_empty(window))
            continue;
        const hb_region region = region_of_target(swarm, i, swept);
        if (!region.slanted && window_side(window) < longest)
            continue;
        swarm->loners[swarm->loner_count++] = (hb_loner){region, (uint32_t)i};
        swarm->target_windows[i] = no_window;
    }
    return swarm->loner_count != 0;
}

// One window sorts the bullets well enough for a ship and its graze ring.
static void sort_few_targets(hb_swarm *swarm, const window_survey *survey, bool swept)
{
    int64_t largest = 0;
    bool any_slanted = false;
    for (size_t i = 0; i < swarm->target_count; i++) {
        largest = hb_max64(largest, window_area(swarm->target_windows[i]));
        any_slanted |=
            survey->longest_side >= LONG_SIDE && region_of_target(swarm, i, swept).slanted;
    }
    swarm->region = (hb_region){.window = survey->count ? survey->all : (hb_ibox){0}};
    swarm->index = any_slanted || window_area(swarm->region.window) > 4 * largest ? HB_INDEX_NONE
                                                                                  : HB_INDEX_WINDOW;
    if (swarm->index == HB_INDEX_NONE)
        take_loners(swarm, 0, swept);
}

static void sort_many_targets(hb_swarm *swarm, const hb_bullets *bullets, window_survey survey)
{
    const hb_ibox *windows = swarm->target_windows;
    const size_t count = swarm->target_count;
    const bool fits_sets = count <= HB_MOST_SET_TARGETS;
    // Sets mind a target's size only once it wraps all the way round.
    const int32_t outsized =
        hb_max(OUTSIZED_FACTOR * usual_side(&survey), fits_sets ? 8 * LONG_SIDE : LONG_SIDE);
    if (survey.longest_side >= hb_min(outsized, 2 * LONG_SIDE) &&
        take_loners(swarm, outsized, bullets->previous_x != NULL)) {
        survey = empty_survey;
        for (size_t i = 0; i < count; i++)
            survey_window(&survey, windows[i]);
    }
    const hb_ivec span = hb_usual_bullet_span(bullets);
    swarm->index = !survey.count ? HB_INDEX_NONE : fits_sets ? HB_INDEX_SETS : HB_INDEX_GRID;
    if (swarm->index == HB_INDEX_SETS)
        hb_target_sets_build(&swarm->sets, windows, count, survey.all, usual_side(&survey), span,
                             bullets->count);
    else if (swarm->index == HB_INDEX_GRID)
        hb_target_grid_build(&swarm->grid, windows, count, survey.all, span, bullets->count);
}

HB_FORCE_INLINE window_survey find_windows(hb_swarm *swarm, size_t count, bool swept)
{
    const hb_swarm_target *targets = swarm->targets;
    hb_ibox *windows = swarm->target_windows;
    const hb_ibox reach = swarm->forms->reach;
    window_survey survey = empty_survey;
    bool any_masks = swarm->forms->has_masks;
    for (size_t i = 0; i < count; i++) {
        hb_ibox window = {0};
        if (targets[i].form->type != HB_FORM_EMPTY)
            window = hb_window_around(hb_swarm_target_bounds(&targets[i], swept), reach);
        windows[i] = hb_window_is_empty(window) ? no_window : window;
        survey_window(&survey, window);
        any_masks |= targets[i].form->type == HB_FORM_MASK;
    }
    swarm->any_masks = any_masks;
    return survey;
}

// One ship is the commonest call, and so short that the general way would be a tenth of it.
static inline bool sort_one_small_target(hb_swarm *swarm, bool swept)
{
    const hb_swarm_target *target = swarm->targets;
    const hb_ibox window =
        hb_window_around(hb_swarm_target_bounds(target, swept), swarm->forms->reach);
    swarm->target_count = 1;
    swarm->index = HB_INDEX_WINDOW;
    swarm->region.window = window;
    swarm->any_masks = true;
    return !hb_window_is_empty(window) && window_side(window) < LONG_SIDE;
}

HB_NO_INLINE static void sort_any_targets(hb_swarm *swarm, const hb_bullets *bullets, size_t count)
{
    const bool swept = bullets->previous_x != NULL;
    const window_survey survey =
        swept ? find_windows(swarm, count, true) : find_windows(swarm, count, false);
    swarm->target_count = survey.count ? count : 0;
    swarm->loner_count = 0;
    if (swarm->target_count <= FEW_TARGETS)
        sort_few_targets(swarm, &survey, swept);
    else
        sort_many_targets(swarm, bullets, survey);
}

void hb_scan_sort_targets(const hb_scan *scan, size_t target_count)
{
    hb_swarm *swarm = scan->swarm;
    swarm->call++;
    swarm->forms = hb_swarm_forms(swarm, scan->bullets);
    if (hb_pair_cache_make_room(swarm->cache))
        memset(swarm->matchups, 0, swarm->matchup_count * sizeof *swarm->matchups);
    if (target_count != 1 || !sort_one_small_target(swarm, scan->bullets->previous_x != NULL))
        sort_any_targets(swarm, scan->bullets, target_count);
    hb_matchups_prepare(scan);
}
