#include "skeleton/probe.h"

#include "base/error.h"

// The best hits so far, as a heap in the caller's array with the last of them on top. Until they
// are sorted, each hit's `point.x` holds the distance that orders it.
typedef struct hit_heap {
    hb_stage_hit *hits;
    size_t capacity, total;
} hit_heap;

static bool hit_comes_before(const hb_stage_hit *a, const hb_stage_hit *b)
{
    if (a->point.x != b->point.x)
        return a->point.x < b->point.x;
    return a->body.index != b->body.index ? a->body.index < b->body.index : a->part < b->part;
}

static void replace_top_hit(hb_stage_hit *hits, size_t count, hb_stage_hit hit)
{
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && hit_comes_before(&hits[child], &hits[child + 1]);
        if (!hit_comes_before(&hit, &hits[child]))
            break;
        hits[at] = hits[child];
    }
    hits[at] = hit;
}

static void offer_hit(hit_heap *heap, hb_stage_hit hit)
{
    size_t at = heap->total++;
    if (at < heap->capacity) {
        for (; at && hit_comes_before(&heap->hits[(at - 1) / 2], &hit); at = (at - 1) / 2)
            heap->hits[at] = heap->hits[(at - 1) / 2];
        heap->hits[at] = hit;
    } else if (heap->capacity && hit_comes_before(&hit, &heap->hits[0])) {
        replace_top_hit(heap->hits, heap->capacity, hit);
    }
}

static void offer_part(hit_heap *heap, const hb_body_state *state, size_t slot, int part,
                       float distance, float order)
{
    offer_hit(heap, (hb_stage_hit){.body = {(uint32_t)slot, state->generation},
                                   .rig = state->rig,
                                   .part = part,
                                   .zone = state->rig->zones[part],
                                   .distance = distance,
                                   .point.x = order});
}

static void offer_body(hit_heap *heap, const hb_stage_view *view, size_t slot, uint64_t parts,
                       const float *distances)
{
    const hb_body_state *state = hb_view_state(view, slot);
    const uint8_t *zones = state->rig->zones;
    int best = hb_lowest_bit(parts);
    float first = distances[best];
    for (; parts; parts &= parts - 1) {
        const int part = hb_lowest_bit(parts);
        if (view->query->every_part)
            offer_part(heap, state, slot, part, distances[part], distances[part]);
        const int better_zone = view->query->best_zone ? zones[best] - zones[part] : 0;
        if (better_zone ? better_zone > 0 : distances[part] < distances[best])
            best = part;
        first = hb_real_min(first, distances[part]);
    }
    if (!view->query->every_part)
        offer_part(heap, state, slot, best, distances[best], first);
}

static void gather_hits(const hb_stage_probe *probe, hb_stage_view *view, hit_heap *heap,
                        size_t enough)
{
    for (size_t first = 0; first < view->slot_count; first += HB_VIEW_CHUNK) {
        for (uint64_t met = hb_view_cull(view, first, &probe->path); met; met &= met - 1) {
            const size_t slot = first + (size_t)hb_lowest_bit(met);
            float distances[HB_MAX_RIG_PARTS];
            uint64_t parts = hb_view_parts(view, slot);
            if (parts)
                parts = probe->measure(probe, view, hb_view_pose(view, slot), parts, distances);
            if (parts)
                offer_body(heap, view, slot, parts, distances);
            if (heap->total >= enough)
                return;
        }
    }
}

bool hb_probe_any(const hb_stage_probe *probe, hb_stage_view *view)
{
    hit_heap heap = {0};
    gather_hits(probe, view, &heap, 1);
    return heap.total > 0;
}

size_t hb_probe_list(const hb_stage_probe *probe, hb_stage_view *view, hb_stage_hit *hits,
                     size_t capacity)
{
    hit_heap heap = {hits, capacity, 0};
    gather_hits(probe, view, &heap, SIZE_MAX);
    for (size_t left = hb_min_size(heap.total, capacity); left--;) {
        hb_stage_hit last = hits[0];
        replace_top_hit(hits, left, hits[left]);
        probe->touch(probe, hb_view_pose(view, last.body.index), &last);
        hits[left] = last;
    }
    return heap.total;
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
