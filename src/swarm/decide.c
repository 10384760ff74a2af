// The exact tests, for the candidates that their matchups left open, and reporting the hits.
#include "geometry/pose.h"
#include "swarm/matchup.h"
#include "sweep/line.h"
#include "sweep/sweep.h"

// Decides the swept candidates that are two masks with a table, and lists their times. No branch
// waits for an answer, so the next line is begun before the last one ends.
static size_t sweep_by_tables(const hb_scan *scan, size_t count, float *times)
{
    hb_swarm *swarm = scan->swarm;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        hb_candidate candidate = swarm->candidates[i];
        const size_t shape = hb_scan_shape(scan, candidate.bullet);
        const hb_pair *pair = hb_matchup_find(scan, candidate.target, shape)->tables.maybe;
        const hb_swarm_target *target = &swarm->targets[candidate.target];
        const hb_form *form = &swarm->forms->items[shape];
        hb_time time = 0;
        if (pair && form->mask && target->form->mask) {
            time = hb_pair_line(pair,
                                hb_pair_offset(target->form, target->from, form,
                                               hb_scan_path_start(scan, candidate.bullet)),
                                hb_pair_offset(target->form, target->to, form,
                                               hb_scan_position(scan, candidate.bullet)));
            candidate.bullet |= HB_DECIDED;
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
    const size_t shape = hb_scan_shape(scan, bullet);
    const hb_form *form = &swarm->forms->items[shape];
    const hb_swarm_target *target = &swarm->targets[hit->target];
    const bool swept = scan->bullets->previous_x != NULL;
    // Footprints know nothing of the places between pixels, so only two masks sweep by table.
    const bool tables_help = !swept || (form->mask && target->form->mask);

    hb_matchup *matchup = hb_matchup_find(scan, hit->target, shape);
    if (tables_help && !matchup->tables.maybe)
        hb_matchup_count_test(matchup, swarm->cache, target->form);
    const hb_ivec to = hb_scan_position(scan, bullet);
    if (!swept)
        return hb_pair_tables_overlap(matchup->tables, target->form, target->to, form, to);

    const hb_ivec from = hb_scan_path_start(scan, bullet);
    const hb_time time =
        tables_help && matchup->tables.maybe
            ? hb_forms_sweep_pair(matchup->tables.maybe, target->form, target->from, target->to,
                                  form, from, to)
            : hb_forms_sweep(form, from, to, target->form, target->from, target->to);
    hit->time = hb_time_to_float(time);
    return time != HB_TIME_NEVER;
}

const hb_form *hb_bullet_form(const hb_swarm *swarm, const hb_bullets *bullets, size_t bullet,
                              hb_form *room)
{
    const size_t shape = hb_min_size(hb_bullet_shape(bullets, bullet), swarm->shape_count);
    if (!bullets->angle || swarm->discs_suffice || shape == swarm->shape_count)
        return &hb_swarm_forms(swarm, bullets)->items[shape];
    hb_transform turn;
    hb_form_clear(room);
    if (!hb_transform_from_pose(
            (hb_pose){.angle = hb_bullet_field(bullets, bullets->angle, bullet)}, &turn, NULL))
        hb_form_from_posed_shape(&swarm->shapes[shape], &turn, room);
    return room;
}

// As candidate_hits, for a bullet with an angle. Its matchup speaks only for its disc.
static bool turned_candidate_hits(const hb_scan *scan, uint32_t bullet, hb_hit *hit)
{
    hb_swarm *swarm = scan->swarm;
    const hb_swarm_target *target = &swarm->targets[hit->target];
    const bool swept = scan->bullets->previous_x != NULL;
    hb_matchup *matchup = hb_matchup_find(scan, hit->target, hb_scan_shape(scan, bullet));
    if (!swept && !matchup->tables.maybe)
        hb_matchup_count_test(matchup, swarm->cache, target->form);
    if (swarm->discs_suffice)
        return true;

    hb_form room;
    const hb_form *form = hb_bullet_form(swarm, scan->bullets, hit->bullet, &room);
    const hb_ivec to = hb_scan_position(scan, bullet);
    if (!swept)
        return hb_forms_overlap(target->form, target->to, form, to);
    const hb_time time = hb_forms_sweep(form, hb_scan_path_start(scan, bullet), to, target->form,
                                        target->from, target->to);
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

// Reports candidates for as long as they are known to hit and there is room. Returns how many.
static size_t report_decided(const hb_scan *scan, size_t count)
{
    const hb_candidate *candidates = scan->swarm->candidates;
    const uint32_t first = (uint32_t)scan->first;
    hb_hit *next = scan->hits->items + scan->hits->count;
    size_t i = 0;
    count = hb_min_size(count, scan->hits->capacity - scan->hits->count);
    for (; i < count && candidates[i].bullet & HB_DECIDED; i++)
        next[i] = (hb_hit){first + (candidates[i].bullet & ~HB_DECIDED), candidates[i].target, 0};
    scan->hits->count += i;
    return i;
}

void hb_scan_decide(hb_scan *scan, size_t count)
{
    if (!count || scan->hits->more)
        return;
    const bool swept = scan->bullets->previous_x != NULL;
    float times[HB_BLOCK_CANDIDATES];
    count = hb_matchups_filter(scan, count);
    if (swept)
        count = sweep_by_tables(scan, count, times);

    const hb_candidate *candidates = scan->swarm->candidates;
    const bool first_only = scan->bullets->first_hit_only;
    const uint32_t first = (uint32_t)scan->first;
    const uint64_t start = scan->start;
    const bool turned = scan->bullets->angle != NULL;
    size_t i = swept || turned || first_only || start ? 0 : report_decided(scan, count);
    for (; i < count; i++) {
        const uint32_t bullet = candidates[i].bullet & ~HB_DECIDED;
        hb_hit hit = {first + bullet, candidates[i].target, swept ? times[i] : 0};
        if (place_of(hit) < start || (first_only && cannot_be_earliest(scan, hit)) ||
            !(turned ? turned_candidate_hits(scan, bullet, &hit)
                     : candidates[i].bullet & HB_DECIDED || candidate_hits(scan, bullet, &hit)))
            continue;
        if (!(first_only ? report_if_earliest(scan, hit) : report_hit(scan->hits, hit)))
            return;
    }
}
