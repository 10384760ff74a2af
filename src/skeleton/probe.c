#include "skeleton/probe.h"

#include "base/error.h"
#include "base/shortlist.h"

// Until the hits are sorted, each one's `point.x` holds the distance that orders it.
static bool hit_comes_before(const void *first, const void *second)
{
    const hb_stage_hit *a = first, *b = second;
    if (a->point.x != b->point.x)
        return a->point.x < b->point.x;
    return a->body.index != b->body.index ? a->body.index < b->body.index : a->part < b->part;
}

static void offer_part(hb_shortlist *list, const hb_body_state *state, size_t slot, int part,
                       float distance, float order)
{
    const hb_stage_hit hit = {.body = {(uint32_t)slot, state->generation},
                              .rig = state->rig,
                              .part = part,
                              .zone = state->rig->zones[part],
                              .distance = distance,
                              .point.x = order};
    hb_shortlist_offer(list, &hit, sizeof hit, hit_comes_before);
}

static void offer_body(hb_shortlist *list, const hb_stage_view *view, size_t slot, uint64_t parts,
                       const float *distances)
{
    const hb_body_state *state = hb_view_state(view, slot);
    const uint8_t *zones = state->rig->zones;
    int best = hb_lowest_bit(parts);
    float first = distances[best];
    for (; parts; parts &= parts - 1) {
        const int part = hb_lowest_bit(parts);
        if (view->query->every_part)
            offer_part(list, state, slot, part, distances[part], distances[part]);
        const int better_zone = view->query->best_zone ? zones[best] - zones[part] : 0;
        if (better_zone ? better_zone > 0 : distances[part] < distances[best])
            best = part;
        first = hb_real_min(first, distances[part]);
    }
    if (!view->query->every_part)
        offer_part(list, state, slot, best, distances[best], first);
}

static void gather_hits(const hb_stage_probe *probe, hb_stage_view *view, hb_shortlist *list,
                        size_t enough)
{
    hb_body_cursor cursor;
    hb_body_cursor_start(&cursor);
    for (size_t slot;
         list->total < enough && hb_view_next_body(view, &probe->path, &cursor, &slot);) {
        float distances[HB_MAX_RIG_PARTS];
        uint64_t parts = hb_view_parts(view, slot);
        if (parts)
            parts = probe->measure(probe, view, hb_view_pose(view, slot), parts, distances);
        if (parts)
            offer_body(list, view, slot, parts, distances);
    }
}

bool hb_probe_any(const hb_stage_probe *probe, hb_stage_view *view)
{
    hb_shortlist list = {0};
    gather_hits(probe, view, &list, 1);
    return list.total > 0;
}

size_t hb_probe_list(const hb_stage_probe *probe, hb_stage_view *view, hb_stage_hit *hits,
                     size_t capacity)
{
    hb_shortlist list = {hits, capacity, 0};
    gather_hits(probe, view, &list, SIZE_MAX);
    hb_stage_hit spare;
    const size_t listed = hb_shortlist_sort(&list, &spare, sizeof spare, hit_comes_before);
    for (size_t i = 0; i < listed; i++)
        probe->touch(probe, hb_view_pose(view, hits[i].body.index), &hits[i]);
    return list.total;
}

hb_status hb_probe_stage(const hb_stage_probe *probe, const hb_stage *stage,
                         const hb_stage_query *query, hb_stage_hit *hits, size_t capacity,
                         size_t *total, hb_error *error)
{
    if (!total || (capacity && !hits))
        return hb_fail(error, HB_ERR_ARGUMENT, "total is required, and hits unless capacity is 0");
    hb_stage_view view;
    const hb_status status = hb_view_open(&view, stage, query, error);
    if (!status)
        *total = hb_probe_list(probe, &view, hits, capacity);
    return status;
}
