// Which candidates hit. One pass drops the misses by a table look-up, without branching; a second
// gives the exact test to those that need it, and reports.
#include "mask/pair.h"
#include "swarm/swarm.h"
#include "sweep/line.h"
#include "sweep/sweep.h"

// Marks a candidate's bullet when the first pass has shown that it hits.
#define DECIDED (UINT32_C(1) << 31)

// The cache hears of a matchup's tests in batches of this many.
enum { TESTS_IN_A_BATCH = 16 };

static void take_tables(hb_matchup *matchup, hb_pair_tables tables, const hb_swarm_target *target,
                        const hb_form *shape, bool swept)
{
    matchup->tables = tables;
    if (!tables.maybe || swept)
        return;
    const hb_ivec at_zero = hb_pair_offset(target->form, target->to, shape, (hb_ivec){0, 0});
    matchup->x0 = tables.maybe->x0 - at_zero.x;
    matchup->y0 = tables.maybe->y0 - at_zero.y;
    matchup->width = tables.maybe->width;
    matchup->height = tables.maybe->height;
    matchup->words = hb_pair_words(tables.maybe);
    matchup->index_mask = UINT32_MAX;
    matchup->decided = tables.sure == tables.maybe ? DECIDED : 0;
}

HB_NO_INLINE static void start_matchup(const hb_scan *scan, hb_matchup *matchup, uint64_t key,
                                       const hb_swarm_target *target, const hb_form *shape)
{
    static const uint64_t all_ones = UINT64_MAX;
    *matchup = (hb_matchup){.key = key, .words = &all_ones};
    if (shape->type == HB_FORM_EMPTY || target->form->type == HB_FORM_EMPTY)
        return;
    const bool swept = scan->bullets->previous_x != NULL;
    const hb_ibox window =
        hb_window_around(hb_swarm_target_bounds(target, swept), hb_form_reach(shape));
    matchup->x0 = window.x0;
    matchup->y0 = window.y0;
    matchup->width = (uint32_t)(window.x1 - window.x0);
    matchup->height = (uint32_t)(window.y1 - window.y0);
    take_tables(matchup, hb_pair_cache_find(scan->swarm->cache, target->form, shape), target, shape,
                swept);
}

// What the loops need to find a matchup, copied so that it stays in registers.
typedef struct matchup_finder {
    const hb_scan *scan;
    hb_matchup *matchups;
    uint64_t call, slot_mask, shape_count;
} matchup_finder;

static matchup_finder finder_for(const hb_scan *scan)
{
    const hb_swarm *swarm = scan->swarm;
    return (matchup_finder){scan, swarm->matchups, swarm->call, swarm->matchup_count - 1,
                            swarm->shape_count};
}

static inline size_t shape_of(const hb_scan *scan, uint32_t bullet)
{
    return hb_min_size(hb_bullet_shape(scan->bullets, scan->first + bullet),
                       scan->swarm->shape_count);
}

static inline hb_ivec start_of(const hb_scan *scan, uint32_t bullet)
{
    const hb_vec2 start = {scan->block.previous_x[bullet], scan->block.previous_y[bullet]};
    hb_ivec snapped[2];
    hb_snap_two(start, start, HB_MAX_POSITION, snapped); // Quicker than hb_snap.
    return snapped[0];
}

static inline hb_ivec end_of(const hb_scan *scan, uint32_t bullet)
{
    return (hb_ivec){scan->swarm->x[bullet], scan->swarm->y[bullet]};
}

HB_FORCE_INLINE hb_matchup *find_matchup(matchup_finder finder, uint32_t target, size_t shape)
{
    const uint64_t key = finder.call + target * (finder.shape_count + 1) + shape;
    hb_matchup *matchup =
        &finder.matchups[(target * finder.shape_count + shape) & finder.slot_mask];
    if (HB_UNLIKELY(matchup->key != key))
        start_matchup(finder.scan, matchup, key, &finder.scan->swarm->targets[target],
                      &finder.scan->swarm->shapes[shape]);
    return matchup;
}

HB_FORCE_INLINE size_t drop_still_misses(const hb_scan *scan, size_t count, bool one_shape)
{
    hb_swarm *swarm = scan->swarm;
    matchup_finder finder = finder_for(scan);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const hb_candidate candidate = swarm->candidates[i];
        const hb_matchup *matchup = find_matchup(finder, candidate.target,
                                                 one_shape ? 0 : shape_of(scan, candidate.bullet));
        const uint32_t column =
            (uint32_t)((swarm->x[candidate.bullet] >> HB_GRID_SHIFT) - matchup->x0);
        const uint32_t row =
            (uint32_t)((swarm->y[candidate.bullet] >> HB_GRID_SHIFT) - matchup->y0);
        const uint32_t inside = (column < matchup->width) & (row < matchup->height);
        const uint32_t bit = (row * matchup->width + column) & matchup->index_mask & -inside;
        swarm->candidates[kept] =
            (hb_candidate){candidate.bullet | matchup->decided, candidate.target};
        kept += (size_t)(matchup->words[bit / 64] >> (bit % 64)) & inside;
    }
    return kept;
}

// Whether the line between the pixels that a bullet starts and ends in comes within a pixel of a
// matchup's window: whether none of the three axes parts them. Lengths are doubled.
static inline bool passes_window(const hb_matchup *matchup, hb_ivec from, hb_ivec to)
{
    const int64_t x = to.x >> HB_GRID_SHIFT, dx = x - (from.x >> HB_GRID_SHIFT);
    const int64_t y = to.y >> HB_GRID_SHIFT, dy = y - (from.y >> HB_GRID_SHIFT);
    const int64_t width = (int64_t)matchup->width + 1, height = (int64_t)matchup->height + 1;
    const int64_t gap_x = 2 * (x - matchup->x0 + 1) - dx - width;
    const int64_t gap_y = 2 * (y - matchup->y0 + 1) - dy - height;
    return (hb_abs64(gap_x) < hb_abs64(dx) + width) & (hb_abs64(gap_y) < hb_abs64(dy) + height) &
           (hb_abs64(dx * gap_y - dy * gap_x) <= hb_abs64(dx) * height + hb_abs64(dy) * width);
}

static size_t drop_swept_misses(const hb_scan *scan, size_t count)
{
    hb_swarm *swarm = scan->swarm;
    const matchup_finder finder = finder_for(scan);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const hb_candidate candidate = swarm->candidates[i];
        const hb_matchup *matchup =
            find_matchup(finder, candidate.target, shape_of(scan, candidate.bullet));
        swarm->candidates[kept] = candidate;
        kept += passes_window(matchup, start_of(scan, candidate.bullet),
                              end_of(scan, candidate.bullet)) &
                (matchup->width != 0);
    }
    return kept;
}

// Decides the swept candidates that are two masks with a table, and lists their times. No branch
// waits for an answer, so the next line is begun before the last one ends.
static size_t sweep_by_tables(const hb_scan *scan, size_t count, float *times)
{
    hb_swarm *swarm = scan->swarm;
    const matchup_finder finder = finder_for(scan);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        hb_candidate candidate = swarm->candidates[i];
        const size_t shape = shape_of(scan, candidate.bullet);
        const hb_pair *pair = find_matchup(finder, candidate.target, shape)->tables.maybe;
        const hb_swarm_target *target = &swarm->targets[candidate.target];
        const hb_form *form = &swarm->shapes[shape];
        hb_time time = 0;
        if (pair && form->mask && target->form->mask) {
            time = hb_pair_line(
                pair,
                hb_pair_offset(target->form, target->from, form, start_of(scan, candidate.bullet)),
                hb_pair_offset(target->form, target->to, form, end_of(scan, candidate.bullet)));
            candidate.bullet |= DECIDED;
        }
        swarm->candidates[kept] = candidate;
        times[kept] = hb_time_to_float(time & (HB_TIME_END - 1));
        kept += time != HB_TIME_NEVER;
    }
    return kept;
}

// Sets the hit's time if it is one.
static bool candidate_hits(const hb_scan *scan, uint32_t bullet, hb_hit *hit)
{
    hb_swarm *swarm = scan->swarm;
    const size_t shape = shape_of(scan, bullet);
    const hb_form *form = &swarm->shapes[shape];
    const hb_swarm_target *target = &swarm->targets[hit->target];
    const bool swept = scan->bullets->previous_x != NULL;
    // Footprints know nothing of the places between pixels, so only two masks sweep by table.
    const bool tables_help = !swept || (form->mask && target->form->mask);

    hb_matchup *matchup = find_matchup(finder_for(scan), hit->target, shape);
    if (tables_help && !matchup->tables.maybe && ++matchup->tests % TESTS_IN_A_BATCH == 0)
        take_tables(matchup, hb_pair_cache_use(swarm->cache, target->form, form, TESTS_IN_A_BATCH),
                    target, form, swept);
    const hb_ivec to = end_of(scan, bullet);
    if (!swept)
        return hb_pair_tables_overlap(matchup->tables, target->form, target->to, form, to);

    const hb_ivec from = start_of(scan, bullet);
    const hb_time time =
        tables_help && matchup->tables.maybe
            ? hb_forms_sweep_pair(matchup->tables.maybe, target->form, target->from, target->to,
                                  form, from, to)
            : hb_forms_sweep(form, from, to, target->form, target->from, target->to);
    hit->time = hb_time_to_float(time);
    return time != HB_TIME_NEVER;
}

static uint64_t place_of(hb_hit hit)
{
    return (uint64_t)hit.bullet << 32 | hit.target;
}

// False when there is no room, and the scan must stop.
static inline bool report_hit(hb_hits *hits, hb_hit hit)
{
    if (HB_LIKELY(hits->count < hits->capacity)) {
        hits->items[hits->count++] = hit;
        return true;
    }
    uint32_t time;
    memcpy(&time, &hit.time, sizeof time);
    hits->more = true;
    hits->resume[0] = place_of(hit);
    hits->resume[1] = time;
    return false;
}

hb_hit hb_next_hit(const hb_hits *hits)
{
    hb_hit hit = {(uint32_t)(hits->resume[0] >> 32), (uint32_t)hits->resume[0], 0};
    const uint32_t time = (uint32_t)hits->resume[1];
    memcpy(&hit.time, &time, sizeof time);
    return hit;
}

// Holds each bullet's earliest hit back until the next bullet's arrives.
static bool report_if_earliest(hb_scan *scan, hb_hit hit)
{
    const bool same_bullet = scan->has_earliest && scan->earliest.bullet == hit.bullet;
    if (scan->has_earliest && !same_bullet && !report_hit(scan->hits, scan->earliest))
        return false;
    if (!same_bullet || hit.time < scan->earliest.time)
        scan->earliest = hit;
    scan->has_earliest = true;
    return true;
}

// Nothing beats a hit at time zero, and a bullet that is not swept has no other.
static bool cannot_be_earliest(const hb_scan *scan, hb_hit hit)
{
    return scan->has_earliest && scan->earliest.bullet == hit.bullet && scan->earliest.time == 0;
}

void hb_scan_finish_block(hb_scan *scan)
{
    if (scan->has_earliest && !scan->hits->more)
        report_hit(scan->hits, scan->earliest);
    scan->has_earliest = false;
}

void hb_scan_decide(hb_scan *scan, size_t count)
{
    if (!count || scan->hits->more)
        return;
    const bool swept = scan->bullets->previous_x != NULL;
    float times[HB_BLOCK_CANDIDATES];
    if (swept)
        count = sweep_by_tables(scan, drop_swept_misses(scan, count), times);
    else if (scan->bullets->shape)
        count = drop_still_misses(scan, count, false);
    else
        count = drop_still_misses(scan, count, true);

    const hb_candidate *candidates = scan->swarm->candidates;
    const bool first_only = scan->bullets->first_hit_only;
    const uint32_t first = (uint32_t)scan->first;
    const uint64_t start = scan->start;
    for (size_t i = 0; i < count; i++) {
        const uint32_t bullet = candidates[i].bullet & ~DECIDED;
        hb_hit hit = {first + bullet, candidates[i].target, swept ? times[i] : 0};
        if (place_of(hit) < start || (first_only && cannot_be_earliest(scan, hit)) ||
            !(candidates[i].bullet & DECIDED || candidate_hits(scan, bullet, &hit)))
            continue;
        if (!(first_only ? report_if_earliest(scan, hit) : report_hit(scan->hits, hit)))
            return;
    }
}
