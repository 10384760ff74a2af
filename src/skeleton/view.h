// A stage as one query sees it: at one time, and through its filters. A view lives on the query's
// stack and holds all of its scratch memory, so that threads can share the stage.
#ifndef HB_SKELETON_VIEW_H
#define HB_SKELETON_VIEW_H

#include "skeleton/stage.h"

// Bodies are culled this many at a time.
enum { HB_VIEW_CHUNK = 64 };

typedef struct hb_posed_body {
    const hb_rig *rig;
    const hb_capsule_block *capsules;
    hb_float_columns bones;
} hb_posed_body;

typedef struct hb_stage_view {
    const hb_stage *stage;
    const hb_stage_query *query;
    const hb_skeleton_kernels *kernels;
    const hb_stage_tick *earlier; // NULL in the present.
    const hb_stage_tick *later;   // NULL unless between ticks.
    float share;                  // Of the way from one to the other.
    size_t slot_count;

    const hb_rig *role_rig; // The last rig whose parts were filtered by role.
    uint64_t role_parts;
    size_t posed_slot; // Whose past pose is below.
    hb_posed_body posed;
    _Alignas(64) hb_bone_buffer bones;
    hb_capsule_block capsules[HB_RIG_BLOCKS];
} hb_stage_view;

hb_status hb_view_open(hb_stage_view *view, const hb_stage *stage, const hb_stage_query *query,
                       hb_error *error);

// The parts of a body that pass the filters.
uint64_t hb_view_parts(hb_stage_view *view, size_t slot);

void hb_view_pose_past(hb_stage_view *view, size_t slot);

// A part in world space.
hb_solid hb_posed_solid(const hb_posed_body *body, size_t part);

// The bodies in the chunk that starts at slot `first` whose boxes a ray meets.
static inline uint64_t hb_view_cull(const hb_stage_view *view, size_t first,
                                    const hb_ray_space *ray)
{
    const hb_stage *stage = view->stage;
    const size_t count = hb_min_size(view->slot_count - first, HB_VIEW_CHUNK);
    if (!view->earlier)
        return view->kernels->cull((hb_float_columns){stage->bounds + first, stage->slot_capacity},
                                   count, ray);
    const hb_float_columns from = {view->earlier->bounds + first, stage->history.slot_capacity};
    if (!view->later)
        return view->kernels->cull(from, count, ray);
    const hb_float_columns to = {view->later->bounds + first, from.stride};
    return view->kernels->cull_between(from, to, count, ray);
}

// Goes through the bodies whose boxes a ray meets, in no promised order.
typedef struct hb_body_cursor {
    size_t next;   // The first slot, or cluster, that has not been culled.
    uint64_t met;  // What is left of the last chunk of slots,
    size_t listed; // or of the last chunk of clusters.
    uint32_t slots[HB_VIEW_CHUNK * HB_CLUSTER_BODIES];
} hb_body_cursor;

static inline void hb_body_cursor_start(hb_body_cursor *cursor)
{
    cursor->next = cursor->listed = 0;
    cursor->met = 0;
}

static inline bool hb_view_has_clusters(const hb_stage_view *view)
{
    return !view->earlier && hb_stage_has_clusters(view->stage);
}

static inline size_t hb_view_cluster_count(const hb_stage_view *view)
{
    return (view->slot_count + HB_CLUSTER_BODIES - 1) / HB_CLUSTER_BODIES;
}

// False when there are no more.
HB_FORCE_INLINE bool hb_view_next_body(const hb_stage_view *view, const hb_ray_space *ray,
                                       hb_body_cursor *cursor, size_t *slot)
{
    if (hb_view_has_clusters(view)) {
        const size_t count = hb_view_cluster_count(view);
        for (; !cursor->listed; cursor->next += HB_VIEW_CHUNK) {
            if (cursor->next >= count)
                return false;
            cursor->listed = view->kernels->cull_clusters(
                &view->stage->clusters.columns, cursor->next,
                hb_min_size(count - cursor->next, HB_VIEW_CHUNK), ray, cursor->slots, NULL);
        }
        *slot = cursor->slots[--cursor->listed];
        return true;
    }
    for (; !cursor->met; cursor->next += HB_VIEW_CHUNK) {
        if (cursor->next >= view->slot_count)
            return false;
        cursor->met = hb_view_cull(view, cursor->next, ray);
    }
    *slot = cursor->next - HB_VIEW_CHUNK + (size_t)hb_lowest_bit(cursor->met);
    cursor->met &= cursor->met - 1;
    return true;
}

// The pose of a body that can be hit. It lasts until the next call.
static inline const hb_posed_body *hb_view_pose(hb_stage_view *view, size_t slot)
{
    if (!view->earlier) {
        const hb_body_slot *live = &view->stage->slots[slot];
        view->posed = (hb_posed_body){
            live->state.rig, live->capsules, {live->bones, live->state.rig->part_count}};
    } else if (view->posed_slot != slot) {
        hb_view_pose_past(view, slot);
    }
    return &view->posed;
}

static inline const hb_body_state *hb_view_state(const hb_stage_view *view, size_t slot)
{
    return view->earlier ? &view->earlier->bodies[slot] : &view->stage->slots[slot].state;
}

static inline bool hb_query_ignores(const hb_stage_query *query, size_t slot,
                                    const hb_body_state *state)
{
    return (slot == query->ignore.index && state->generation == query->ignore.generation) ||
           (query->ignore_team && state->team == query->ignore_team);
}

#endif
