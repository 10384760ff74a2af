// Stages, and the coming and going of their bodies.
#include "skeleton/stage.h"

#include "base/error.h"
#include "base/memory.h"

enum { STAGE_ALIGNMENT = HB_WIDEST_LANES * sizeof(float) };

static void *align_for_lanes(void *memory)
{
    return (unsigned char *)memory + (0 - (uintptr_t)memory) % STAGE_ALIGNMENT;
}

// What follows the slots in their block. With no `block`, it only measures.
static size_t lay_out_after_slots(hb_stage *stage, void *block, size_t capacity)
{
    hb_layout layout = {block, 0};
    stage->bounds = hb_layout_add(&layout, HB_BOUND_COLUMNS * capacity, sizeof(float));
    if (capacity > HB_MOST_UNCLUSTERED)
        hb_clusters_lay_out(&stage->clusters, capacity, &layout);
    return (size_t)layout.size;
}

static size_t stage_slots_size(size_t capacity)
{
    hb_stage unused;
    return capacity * sizeof(hb_body_slot) + STAGE_ALIGNMENT +
           lay_out_after_slots(&unused, NULL, capacity);
}

static hb_status check_stage_options(const hb_stage_options *options, hb_error *error)
{
    if (options->history_ticks < 0 || options->history_ticks > HB_MAX_STAGE_TICKS)
        return hb_fail(error, HB_ERR_LIMIT, "history_ticks is %d; it must be from 0 to %d",
                       options->history_ticks, HB_MAX_STAGE_TICKS);
    if (!(options->teleport_distance >= 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "teleport_distance is %g; it must be 0 or more",
                       (double)options->teleport_distance);
    return HB_CHECK_OPTIONS(options, error);
}

hb_status hb_stage_create(const hb_stage_options *options, hb_stage **out, hb_error *error)
{
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    *out = NULL;
    const hb_stage_options chosen = options ? *options : (hb_stage_options){0};
    const hb_status status = check_stage_options(&chosen, error);
    if (status)
        return status;

    hb_stage *stage = hb_allocate_zeroed(&chosen.allocator, 1, sizeof *stage);
    if (!stage)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a stage");
    stage->allocator = chosen.allocator;
    stage->teleport_distance = chosen.teleport_distance;
    stage->history.length = (size_t)chosen.history_ticks;
    stage->history.ticks =
        hb_allocate_zeroed(&stage->allocator, stage->history.length, sizeof(hb_stage_tick));
    if (!stage->history.ticks) {
        hb_stage_destroy(stage);
        return hb_fail(error, HB_ERR_MEMORY, "no memory for %d ticks", chosen.history_ticks);
    }
    *out = stage;
    return HB_OK;
}

void hb_stage_destroy(hb_stage *stage)
{
    if (!stage)
        return;
    const hb_allocator allocator = stage->allocator;
    for (size_t i = 0; i < stage->slot_count; i++)
        hb_release(&allocator, stage->slots[i].memory, stage->slots[i].memory_size, 1);
    hb_release(&allocator, stage->slots, stage_slots_size(stage->slot_capacity), 1);
    hb_release(&allocator, stage->history.memory, stage->history.length, stage->history.tick_size);
    hb_release(&allocator, stage->history.ticks, stage->history.length, sizeof(hb_stage_tick));
    hb_release(&allocator, stage, 1, sizeof *stage);
}

static void write_slot_bounds(hb_stage *stage, const hb_body_slot *slot)
{
    static const float empty[HB_BOUND_COLUMNS] = {HB_STAGE_FAR,  HB_STAGE_FAR,  HB_STAGE_FAR,
                                                  -HB_STAGE_FAR, -HB_STAGE_FAR, -HB_STAGE_FAR};
    const float *bounds = hb_body_slot_can_be_hit(slot) ? slot->bounds : empty;
    for (size_t k = 0; k < HB_BOUND_COLUMNS; k++)
        stage->bounds[k * stage->slot_capacity + (size_t)(slot - stage->slots)] = bounds[k];
}

static hb_float_columns stage_bounds(const hb_stage *stage)
{
    return (hb_float_columns){stage->bounds, stage->slot_capacity};
}

void hb_stage_publish_bounds(hb_stage *stage, const hb_body_slot *slot)
{
    write_slot_bounds(stage, slot);
    if (hb_stage_has_clusters(stage))
        hb_clusters_update(&stage->clusters, stage_bounds(stage), stage->slot_count,
                           (size_t)(slot - stage->slots));
}

static bool reserve_stage_slots(hb_stage *stage, size_t count)
{
    if (count <= stage->slot_capacity)
        return true;
    // An odd number of cache lines to a column keeps the columns out of each other's cache sets.
    const size_t capacity = 2 * stage->slot_capacity + HB_WIDEST_LANES;
    hb_body_slot *slots = hb_allocate_zeroed(&stage->allocator, stage_slots_size(capacity), 1);
    if (!slots)
        return false;
    if (stage->slots)
        memcpy(slots, stage->slots, stage->slot_count * sizeof *slots);
    hb_release(&stage->allocator, stage->slots, stage_slots_size(stage->slot_capacity), 1);
    stage->slots = slots;
    stage->slot_capacity = capacity;
    lay_out_after_slots(stage, align_for_lanes(slots + capacity), capacity);
    for (size_t i = 0; i < stage->slot_count; i++)
        write_slot_bounds(stage, &slots[i]);
    if (hb_stage_has_clusters(stage))
        hb_clusters_sort(&stage->clusters, stage_bounds(stage), stage->slot_count);
    return true;
}

// Gives a slot a rig and no pose. The stage is to have `slot_count` slots.
static hb_status fit_slot_to_rig(hb_stage *stage, size_t index, size_t slot_count,
                                 const hb_rig *rig, hb_error *error)
{
    if (!reserve_stage_slots(stage, slot_count))
        return hb_fail(error, HB_ERR_MEMORY, "no memory for %zu bodies", slot_count);
    hb_body_slot *slot = &stage->slots[index];
    const size_t parts =
        stage->part_count + rig->part_count - (slot->state.rig ? slot->state.rig->part_count : 0);
    if (!hb_stage_ring_reserve(stage, slot_count, parts))
        return hb_fail(error, HB_ERR_MEMORY, "no memory for the history of %zu parts", parts);

    const size_t blocks = hb_capsule_blocks_for(rig->part_count);
    const size_t size = STAGE_ALIGNMENT + blocks * sizeof(hb_capsule_block) +
                        (HB_BONE_COLUMNS * rig->part_count + HB_WIDEST_LANES) * sizeof(float);
    if (size > slot->memory_size) {
        void *memory = hb_allocate_zeroed(&stage->allocator, size, 1);
        if (!memory)
            return hb_fail(error, HB_ERR_MEMORY, "no memory for a body");
        hb_release(&stage->allocator, slot->memory, slot->memory_size, 1);
        slot->memory = memory;
        slot->memory_size = size;
    }
    slot->capsules = align_for_lanes(slot->memory);
    slot->bones = (float *)(slot->capsules + blocks);
    slot->state.rig = rig;
    slot->state.motion++;
    slot->posed = false;
    stage->part_count = parts;
    stage->slot_count = slot_count;
    hb_stage_publish_bounds(stage, slot);
    return HB_OK;
}

hb_status hb_body_create(hb_stage *stage, const hb_rig *rig, int team, hb_body *out,
                         hb_error *error)
{
    if (out)
        *out = (hb_body){0};
    if (!stage || !rig || !out)
        return hb_fail(error, HB_ERR_ARGUMENT, "stage, rig and out are required");
    const size_t index = stage->first_free ? stage->first_free - 1 : stage->slot_count;
    if (index == HB_MAX_STAGE_BODIES)
        return hb_fail(error, HB_ERR_LIMIT, "the stage already has %d bodies", HB_MAX_STAGE_BODIES);
    const hb_status status =
        fit_slot_to_rig(stage, index, stage->slot_count + !stage->first_free, rig, error);
    if (status)
        return status;

    hb_body_slot *slot = &stage->slots[index];
    stage->first_free = slot->next_free;
    slot->state.generation = slot->state.generation % UINT32_MAX + 1;
    slot->state.team = team;
    slot->alive = true;
    slot->next_pose_jumps = false;
    *out = (hb_body){(uint32_t)index, slot->state.generation};
    return HB_OK;
}

hb_status hb_stage_find_slot(const hb_stage *stage, hb_body body, hb_body_slot **slot,
                             hb_error *error)
{
    if (!stage)
        return hb_fail(error, HB_ERR_ARGUMENT, "stage is required");
    if (body.index >= stage->slot_count || !stage->slots[body.index].state.rig ||
        stage->slots[body.index].state.generation != body.generation)
        return hb_fail(error, HB_ERR_STALE, "body %lu, generation %lu, is not on the stage",
                       (unsigned long)body.index, (unsigned long)body.generation);
    *slot = &stage->slots[body.index];
    return HB_OK;
}

hb_status hb_body_remove(hb_stage *stage, hb_body body, hb_error *error)
{
    hb_body_slot *slot;
    const hb_status status = hb_stage_find_slot(stage, body, &slot, error);
    if (status)
        return status;
    stage->part_count -= slot->state.rig->part_count;
    slot->state.rig = NULL;
    slot->next_free = stage->first_free;
    stage->first_free = body.index + 1;
    hb_stage_publish_bounds(stage, slot);
    return HB_OK;
}

hb_status hb_body_set_rig(hb_stage *stage, hb_body body, const hb_rig *rig, hb_error *error)
{
    hb_body_slot *slot;
    const hb_status status = hb_stage_find_slot(stage, body, &slot, error);
    if (status || rig == slot->state.rig)
        return status;
    if (!rig)
        return hb_fail(error, HB_ERR_ARGUMENT, "rig is required");
    return fit_slot_to_rig(stage, body.index, stage->slot_count, rig, error);
}

hb_status hb_body_set_team(hb_stage *stage, hb_body body, int team, hb_error *error)
{
    hb_body_slot *slot;
    const hb_status status = hb_stage_find_slot(stage, body, &slot, error);
    if (!status)
        slot->state.team = team;
    return status;
}

hb_status hb_body_set_alive(hb_stage *stage, hb_body body, bool alive, hb_error *error)
{
    hb_body_slot *slot;
    const hb_status status = hb_stage_find_slot(stage, body, &slot, error);
    if (status)
        return status;
    if (alive && !slot->alive) {
        slot->state.motion++;
        // The pose at its spawn point may not come until after the next tick is recorded.
        slot->next_pose_jumps = true;
    }
    slot->alive = alive;
    hb_stage_publish_bounds(stage, slot);
    return HB_OK;
}

hb_status hb_body_get(const hb_stage *stage, hb_body body, hb_body_info *out, hb_error *error)
{
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    hb_body_slot *slot;
    const hb_status status = hb_stage_find_slot(stage, body, &slot, error);
    if (status)
        return status;
    *out = (hb_body_info){slot->state.rig, slot->state.team, slot->alive, .posed = slot->posed};
    if (slot->posed) {
        const float *low = slot->bounds + HB_BOUND_LOW, *high = slot->bounds + HB_BOUND_HIGH;
        out->min = (hb_vec3){low[0], low[1], low[2]};
        out->max = (hb_vec3){high[0], high[1], high[2]};
    }
    return HB_OK;
}
