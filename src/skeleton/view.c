#include "skeleton/view.h"

#include "base/error.h"

hb_status hb_view_open(hb_stage_view *view, const hb_stage *stage, const hb_stage_query *query,
                       hb_error *error)
{
    static const hb_stage_query everything_now = {0};
    if (!stage)
        return hb_fail(error, HB_ERR_ARGUMENT, "stage is required");
    view->stage = stage;
    view->query = query ? query : &everything_now;
    view->kernels = HB_KERNELS(hb_skeleton_kernels);
    view->earlier = view->later = NULL;
    view->slot_count = stage->slot_count;
    view->role_rig = NULL;
    view->posed_slot = SIZE_MAX;
    if (!query)
        return HB_OK;

    hb_status status = hb_check_reserved(query->reserved, HB_COUNT_OF(query->reserved), error);
    if (status || !query->rewind)
        return status;
    status = hb_stage_ring_find(&stage->history, query->time, &view->earlier, &view->later, error);
    if (status)
        return status;
    view->slot_count = view->earlier->slot_count;
    if (view->later)
        view->share = (float)((query->time - view->earlier->time) /
                              (view->later->time - view->earlier->time));
    return HB_OK;
}

uint64_t hb_view_parts(hb_stage_view *view, size_t slot)
{
    const hb_body_state *state = hb_view_state(view, slot);
    if (!state->rig || hb_query_ignores(view->query, slot, state))
        return 0;
    if (!view->query->role)
        return hb_first_items(state->rig->part_count);
    if (view->role_rig != state->rig) {
        view->role_rig = state->rig;
        view->role_parts = hb_rig_parts_in_role(state->rig, view->query->role);
    }
    return view->role_parts;
}

void hb_view_pose_past(hb_stage_view *view, size_t slot)
{
    hb_posed_body *posed = &view->posed;
    const hb_body_state *state = &view->earlier->bodies[slot];
    const size_t count = state->rig->part_count;
    view->posed_slot = slot;
    *posed = (hb_posed_body){
        state->rig, view->capsules, {view->earlier->bones + state->first_bone, count}};
    const hb_body_state *next = view->later ? &view->later->bodies[slot] : NULL;
    if (next && hb_body_states_blend(state, next)) {
        const hb_float_columns to = {view->later->bones + next->first_bone, count};
        view->kernels->blend(posed->bones, to, view->share, count, &view->bones);
        posed->bones = (hb_float_columns){view->bones.values, HB_MAX_RIG_PARTS};
    }
    view->kernels->place(state->rig->capsules, posed->bones, count, view->capsules);
}

static void turn_and_scale_box(hb_solid *box, hb_float_columns bones, size_t part)
{
    float bone[HB_BONE_COLUMNS];
    for (size_t k = 0; k < HB_BONE_COLUMNS; k++)
        bone[k] = bones.values[k * bones.stride + part];
    const float *turn = bone + HB_BONE_ROTATION, *scale = bone + HB_BONE_SCALE;

    hb_quat own = hb_quat_unit(box->rotation);
    hb_vec3 axes[3];
    float stretch[3];
    hb_quat_axes(own, axes);
    for (size_t k = 0; k < 3; k++)
        stretch[k] = hb_vec3_length(
            (hb_vec3){axes[k].x * scale[0], axes[k].y * scale[1], axes[k].z * scale[2]});
    box->half_size = (hb_vec3){box->half_size.x * stretch[0], box->half_size.y * stretch[1],
                               box->half_size.z * stretch[2]};
    if (scale[0] < 0)
        own = (hb_quat){own.x, -own.y, -own.z, own.w};
    box->rotation = hb_quat_product((hb_quat){turn[0], turn[1], turn[2], turn[3]}, own);
}

hb_solid hb_posed_solid(const hb_posed_body *body, size_t part)
{
    const hb_centered_capsule capsule = hb_capsule_block_get(body->capsules, part);
    hb_solid solid = body->rig->parts[part].solid;
    solid.a = hb_vec3_step(capsule.center, capsule.axis, -capsule.half_length);
    if (solid.type == HB_SOLID_CAPSULE)
        solid.b = hb_vec3_step(capsule.center, capsule.axis, capsule.half_length);
    if (solid.type == HB_SOLID_BOX)
        turn_and_scale_box(&solid, body->bones, part);
    else
        solid.radius = capsule.radius;
    return solid;
}

hb_status hb_body_solids(const hb_stage *stage, hb_body body, const hb_stage_query *query,
                         hb_solid *solids, int *count, hb_error *error)
{
    if (!solids || !count)
        return hb_fail(error, HB_ERR_ARGUMENT, "solids and count are required");
    hb_stage_view view;
    const hb_status status = hb_view_open(&view, stage, query, error);
    if (status)
        return status;
    *count = 0;
    if (body.index >= view.slot_count)
        return HB_OK;
    const hb_body_state *state = hb_view_state(&view, body.index);
    if (!state->rig || state->generation != body.generation ||
        (!view.earlier && !hb_body_slot_can_be_hit(&stage->slots[body.index])))
        return HB_OK;
    const hb_posed_body *posed = hb_view_pose(&view, body.index);
    for (size_t i = 0; i < posed->rig->part_count; i++)
        solids[i] = hb_posed_solid(posed, i);
    *count = (int)posed->rig->part_count;
    return HB_OK;
}
