#include "swarm/matchup.h"

#include "mask/pair.h"

enum {
    TESTS_IN_A_BATCH = 16, // The cache hears of a matchup's tests in batches.
    BULLETS_TO_MEET_A_TARGET = 16,
};

// The positions whose pixels are in a window.
static hb_ibox core_of_window(hb_ibox window)
{
    return (hb_ibox){window.x0 * HB_GRID, window.y0 * HB_GRID, window.x1 * HB_GRID - 1,
                     window.y1 * HB_GRID - 1};
}

static void take_tables(hb_matchup *matchup, hb_pair_tables tables, const hb_form *target)
{
    matchup->tables = tables;
    if (!tables.maybe)
        return;
    const hb_pair *table = tables.maybe;
    const hb_ivec at_zero =
        hb_pair_offset(target, (hb_ivec){0, 0}, matchup->shape, (hb_ivec){0, 0});
    const int32_t x0 = table->x0 - at_zero.x, y0 = table->y0 - at_zero.y;
    matchup->core =
        core_of_window((hb_ibox){x0, y0, x0 + (int32_t)table->width, y0 + (int32_t)table->height});
    matchup->limit = table->width != 0;
    matchup->words = hb_pair_words(table);
    matchup->row_bits = table->width;
    matchup->first_bit = 0 - ((uint32_t)y0 * table->width + (uint32_t)x0);
    matchup->bit_mask = UINT32_MAX;
    matchup->decided = tables.sure == table ? HB_DECIDED : 0;
}

static inline bool is_box_or_circle(const hb_form *form)
{
    return form->type == HB_FORM_BOX || (form->type == HB_FORM_ROUND && form->count == 1);
}

// One box or circle hits another from within a box with rounded corners.
static void match_rounded_boxes(hb_matchup *matchup, const hb_form *target)
{
    const hb_ibox a = target->bounds, b = matchup->shape->bounds;
    const int32_t radius = hb_max(target->radius + matchup->shape->radius, 1);
    matchup->anchor_mask = -1;
    matchup->core = (hb_ibox){a.x0 - b.x1 + radius, a.y0 - b.y1 + radius, a.x1 - b.x0 - radius,
                              a.y1 - b.y0 - radius};
    matchup->radius = radius;
    matchup->limit = (uint64_t)radius * (uint64_t)radius;
    matchup->decided = HB_DECIDED;
    matchup->is_circle =
        matchup->core.x0 == matchup->core.x1 && matchup->core.y0 == matchup->core.y1;
}

void hb_matchup_start(hb_matchup *matchup, const hb_pair_cache *cache,
                      const hb_swarm_target *target, const hb_form *shape)
{
    static const uint64_t all_ones = UINT64_MAX;
    // The count of tests carries on, since a new serial often stands for the same form.
    *matchup =
        (hb_matchup){target->serial, shape, -HB_GRID, .words = &all_ones, .tests = matchup->tests};
    const hb_form *form = target->form;
    if (shape->type == HB_FORM_EMPTY || form->type == HB_FORM_EMPTY) {
        matchup->is_circle = true;
    } else if (is_box_or_circle(shape) && is_box_or_circle(form)) {
        match_rounded_boxes(matchup, form);
    } else {
        matchup->core = core_of_window(hb_window_around(hb_form_reach(form), hb_form_reach(shape)));
        matchup->limit = 1;
        take_tables(matchup, hb_pair_cache_find(cache, form, shape), form);
    }
}

void hb_matchup_count_test(hb_matchup *matchup, hb_pair_cache *cache, const hb_form *target)
{
    if (++matchup->tests % TESTS_IN_A_BATCH == 0)
        take_tables(matchup, hb_pair_cache_use(cache, target, matchup->shape, TESTS_IN_A_BATCH),
                    target);
}

static inline hb_ivec offset_from_target(const hb_matchup *matchup, hb_ivec target, hb_ivec bullet)
{
    return (hb_ivec){bullet.x - (target.x & matchup->anchor_mask),
                     bullet.y - (target.y & matchup->anchor_mask)};
}

// 1 if a bullet that is not swept may hit from this offset, or else 0.
HB_FORCE_INLINE size_t admits_offset(const hb_matchup *matchup, hb_ivec at, bool may_have_table)
{
    const hb_ibox core = matchup->core;
    const hb_ivec gap = {at.x - hb_clamp(at.x, core.x0, core.x1),
                         at.y - hb_clamp(at.y, core.y0, core.y1)};
    const uint32_t inside = (uint64_t)hb_dot(gap, gap) < matchup->limit;
    if (!may_have_table)
        return inside;
    const uint32_t bit =
        (matchup->first_bit + (uint32_t)(at.y >> HB_GRID_SHIFT) * matchup->row_bits +
         (uint32_t)(at.x >> HB_GRID_SHIFT)) &
        matchup->bit_mask & -inside;
    return (size_t)(matchup->words[bit / 64] >> (bit % 64)) & inside;
}

// Whether the line between the pixels of two offsets comes within a pixel of the matchup's box:
// whether none of the three axes parts them. Lengths are doubled.
static inline bool admits_path(const hb_matchup *matchup, hb_ivec from, hb_ivec to)
{
    const int64_t x = to.x >> HB_GRID_SHIFT, dx = x - (from.x >> HB_GRID_SHIFT);
    const int64_t y = to.y >> HB_GRID_SHIFT, dy = y - (from.y >> HB_GRID_SHIFT);
    const hb_ibox core = matchup->core;
    const int32_t radius = matchup->radius;
    const int64_t left = (core.x0 - radius) >> HB_GRID_SHIFT,
                  top = (core.y0 - radius) >> HB_GRID_SHIFT;
    const int64_t width = ((core.x1 + radius) >> HB_GRID_SHIFT) - left + 2;
    const int64_t height = ((core.y1 + radius) >> HB_GRID_SHIFT) - top + 2;
    const int64_t gap_x = 2 * (x - left + 1) - dx - width, gap_y = 2 * (y - top + 1) - dy - height;
    return (matchup->limit != 0) & (hb_abs64(gap_x) < hb_abs64(dx) + width) &
           (hb_abs64(gap_y) < hb_abs64(dy) + height) &
           (hb_abs64(dx * gap_y - dy * gap_x) <= hb_abs64(dx) * height + hb_abs64(dy) * width);
}

void hb_matchups_prepare(const hb_scan *scan)
{
    hb_swarm *swarm = scan->swarm;
    const hb_bullets *bullets = scan->bullets;
    const size_t count = swarm->target_count;
    swarm->matchups_ready =
        !bullets->shape &&
        count <= hb_min_size(bullets->count / BULLETS_TO_MEET_A_TARGET, swarm->matchup_count);
    swarm->only_circles = false;
    if (!swarm->matchups_ready)
        return;
    const hb_swarm_target *target = swarm->targets;
    const hb_form *shape = swarm->forms->items;
    bool only_circles = !bullets->angle && !bullets->previous_x;
    for (hb_matchup *matchup = swarm->matchups, *end = matchup + count; matchup < end;
         matchup++, target++) {
        if (HB_UNLIKELY(matchup->serial != target->serial || matchup->shape != shape))
            hb_matchup_start(matchup, swarm->cache, target, shape);
        matchup->anchor =
            (hb_ivec){target->to.x & matchup->anchor_mask, target->to.y & matchup->anchor_mask};
        matchup->centre = hb_ivec_add(target->to, (hb_ivec){matchup->core.x0, matchup->core.y0});
        only_circles &= matchup->is_circle;
    }
    swarm->only_circles = only_circles;
}

HB_FORCE_INLINE size_t filter_by_ready_matchups(const hb_scan *scan, size_t count, bool any_masks)
{
    hb_swarm *swarm = scan->swarm;
    const float *x = scan->block.x, *y = scan->block.y;
    const hb_matchup *matchups = swarm->matchups;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const hb_candidate candidate = swarm->candidates[i];
        const hb_matchup *matchup = &matchups[candidate.target];
        const hb_ivec at = hb_snap_bullet(x, y, candidate.bullet);
        const size_t admitted = admits_offset(matchup, hb_ivec_sub(at, matchup->anchor), any_masks);
        swarm->candidates[kept] =
            (hb_candidate){candidate.bullet | matchup->decided, candidate.target};
        kept += admitted;
    }
    return kept;
}

static size_t filter_by_any_matchups(const hb_scan *scan, size_t count)
{
    hb_swarm *swarm = scan->swarm;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const hb_candidate candidate = swarm->candidates[i];
        const hb_matchup *matchup =
            hb_matchup_find(scan, candidate.target, hb_scan_shape(scan, candidate.bullet));
        const hb_ivec at = offset_from_target(matchup, swarm->targets[candidate.target].to,
                                              hb_scan_position(scan, candidate.bullet));
        const size_t admitted = admits_offset(matchup, at, true);
        swarm->candidates[kept] =
            (hb_candidate){candidate.bullet | matchup->decided, candidate.target};
        kept += admitted;
    }
    return kept;
}

HB_FORCE_INLINE size_t filter_paths(const hb_scan *scan, size_t count, bool ready)
{
    hb_swarm *swarm = scan->swarm;
    const hb_positions block = scan->block;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const hb_candidate candidate = swarm->candidates[i];
        const uint32_t bullet = candidate.bullet;
        const hb_swarm_target *target = &swarm->targets[candidate.target];
        const hb_matchup *matchup =
            ready ? &swarm->matchups[candidate.target]
                  : hb_matchup_find(scan, candidate.target, hb_scan_shape(scan, bullet));
        hb_ivec ends[2];
        hb_snap_two((hb_vec2){block.previous_x[bullet], block.previous_y[bullet]},
                    (hb_vec2){block.x[bullet], block.y[bullet]}, HB_MAX_POSITION, ends);
        swarm->candidates[kept] = candidate;
        kept += admits_path(matchup, offset_from_target(matchup, target->from, ends[0]),
                            offset_from_target(matchup, target->to, ends[1]));
    }
    return kept;
}

size_t hb_matchups_filter(const hb_scan *scan, size_t count)
{
    hb_swarm *swarm = scan->swarm;
    if (scan->bullets->previous_x)
        return swarm->matchups_ready ? filter_paths(scan, count, true)
                                     : filter_paths(scan, count, false);
    if (swarm->matchups_ready)
        return swarm->any_masks ? filter_by_ready_matchups(scan, count, true)
                                : filter_by_ready_matchups(scan, count, false);
    return filter_by_any_matchups(scan, count);
}
