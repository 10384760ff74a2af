// The ring of past ticks.
#include "base/error.h"
#include "base/memory.h"
#include "skeleton/stage.h"

enum { RING_COLUMNS = HB_BOUND_SWAY + 1 };

// Tick 0 is the oldest.
static hb_stage_tick *ring_tick(const hb_stage_ring *ring, size_t number)
{
    const size_t index = ring->oldest + number;
    return &ring->ticks[index < ring->length ? index : index - ring->length];
}

// A quarter at a time, as the room to spare is paid for in every tick.
static size_t grown_ring_capacity(size_t capacity, size_t needed)
{
    if (needed <= capacity)
        return capacity;
    return needed > capacity + capacity / 4 ? needed : capacity + capacity / 4;
}

static void copy_bound_columns(float *to, size_t stride, hb_float_columns from, size_t columns,
                               size_t count)
{
    for (size_t k = 0; count && k < columns; k++)
        memcpy(to + k * stride, from.values + k * from.stride, count * sizeof(float));
}

bool hb_stage_ring_reserve(hb_stage *stage, size_t slots, size_t parts)
{
    hb_stage_ring *ring = &stage->history;
    if (!ring->length || (slots <= ring->slot_capacity && parts <= ring->part_capacity))
        return true;
    slots = grown_ring_capacity(ring->slot_capacity, slots);
    parts = grown_ring_capacity(ring->part_capacity, parts);
    const size_t floats = RING_COLUMNS * slots + HB_BONE_COLUMNS * parts + HB_WIDEST_LANES;
    const size_t tick_size = slots * sizeof(hb_body_state) + (floats + floats % 2) * sizeof(float);
    unsigned char *memory = hb_allocate_zeroed(&stage->allocator, ring->length, tick_size);
    if (!memory)
        return false;

    for (size_t i = 0; i < ring->length; i++) {
        hb_stage_tick *tick = &ring->ticks[i];
        const hb_stage_tick old = *tick;
        tick->bodies = (hb_body_state *)(memory + i * tick_size);
        tick->bounds = (float *)(tick->bodies + slots);
        tick->bones = tick->bounds + RING_COLUMNS * slots;
        if (!old.slot_count)
            continue;
        memcpy(tick->bodies, old.bodies, old.slot_count * sizeof *old.bodies);
        memcpy(tick->bones, old.bones, old.bone_floats * sizeof(float));
        copy_bound_columns(tick->bounds, slots, (hb_float_columns){old.bounds, ring->slot_capacity},
                           RING_COLUMNS, old.slot_count);
    }
    hb_release(&stage->allocator, ring->memory, ring->length, ring->tick_size);
    ring->memory = memory;
    ring->tick_size = tick_size;
    ring->slot_capacity = slots;
    ring->part_capacity = parts;
    return true;
}

static bool body_has_jumped(const hb_stage *stage, const hb_stage_tick *last, size_t index)
{
    const float *now = stage->slots[index].bounds, *then = last->bounds + index;
    const size_t stride = stage->history.slot_capacity;
    float moved_squared = 0, size = 0;
    for (size_t k = 0; k < 3; k++) {
        const size_t low = HB_BOUND_LOW + k, high = HB_BOUND_HIGH + k;
        const float moved = (now[low] - then[low * stride] + now[high] - then[high * stride]) / 2;
        moved_squared += moved * moved;
        size = hb_real_max(size, now[high] - now[low]);
    }
    const float limit =
        stage->teleport_distance > 0 ? stage->teleport_distance : hb_real_max(8 * size, 10);
    return moved_squared > limit * limit;
}

// Notes a break in a body's motion if it has jumped since the last tick, and otherwise gives its
// sway.
static float follow_body(hb_stage *stage, const hb_stage_tick *last, size_t index)
{
    hb_body_slot *slot = &stage->slots[index];
    if (!last || index >= last->slot_count ||
        !hb_body_states_blend(&last->bodies[index], &slot->state))
        return 0;
    if (body_has_jumped(stage, last, index)) {
        slot->state.motion++;
        return 0;
    }
    const hb_rig *rig = slot->state.rig;
    const hb_float_columns from = {last->bones + last->bodies[index].first_bone, rig->part_count};
    return HB_KERNELS(hb_skeleton_kernels)
        ->sway(from, (hb_float_columns){slot->bones, rig->part_count}, rig->reach, rig->part_count);
}

static hb_status check_record_time(const hb_stage *stage, double time, hb_error *error)
{
    double newest;
    if (!stage)
        return hb_fail(error, HB_ERR_ARGUMENT, "stage is required");
    if (!stage->history.length)
        return hb_fail(error, HB_ERR_ARGUMENT, "the stage keeps no history; set history_ticks");
    if (!(time >= -1e300 && time <= 1e300))
        return hb_fail(error, HB_ERR_ARGUMENT, "the time is %g; it must be within 1e300", time);
    if (hb_stage_history(stage, NULL, &newest) && time <= newest)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the time is %.15g; it must be after the last tick's, %.15g", time, newest);
    return HB_OK;
}

hb_status hb_stage_record(hb_stage *stage, double time, hb_error *error)
{
    const hb_status status = check_record_time(stage, time, error);
    if (status)
        return status;
    hb_stage_ring *ring = &stage->history;
    const hb_stage_tick *last =
        ring->count && ring->length > 1 ? ring_tick(ring, ring->count - 1) : NULL;
    hb_stage_tick *tick = ring_tick(ring, ring->count);

    size_t bone_floats = 0;
    for (size_t i = 0; i < stage->slot_count; i++) {
        const hb_body_slot *slot = &stage->slots[i];
        float *sway = &tick->bounds[HB_BOUND_SWAY * ring->slot_capacity + i];
        if (!hb_body_slot_can_be_hit(slot)) {
            tick->bodies[i] = (hb_body_state){0};
            *sway = 0;
            continue;
        }
        *sway = follow_body(stage, last, i);
        const size_t floats = HB_BONE_COLUMNS * slot->state.rig->part_count;
        memcpy(tick->bones + bone_floats, slot->bones, floats * sizeof(float));
        tick->bodies[i] = slot->state;
        tick->bodies[i].first_bone = (uint32_t)bone_floats;
        bone_floats += floats;
    }
    copy_bound_columns(tick->bounds, ring->slot_capacity,
                       (hb_float_columns){stage->bounds, stage->slot_capacity}, HB_BOUND_COLUMNS,
                       stage->slot_count);
    tick->time = time;
    tick->slot_count = stage->slot_count;
    tick->bone_floats = bone_floats;
    if (ring->count < ring->length)
        ring->count++;
    else
        ring->oldest = (ring->oldest + 1) % ring->length;
    return HB_OK;
}

bool hb_stage_history(const hb_stage *stage, double *oldest, double *newest)
{
    if (!stage || !stage->history.count)
        return false;
    if (oldest)
        *oldest = ring_tick(&stage->history, 0)->time;
    if (newest)
        *newest = ring_tick(&stage->history, stage->history.count - 1)->time;
    return true;
}

hb_status hb_stage_ring_find(const hb_stage_ring *ring, double time, const hb_stage_tick **earlier,
                             const hb_stage_tick **later, hb_error *error)
{
    if (!(time < 0 || time >= 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "the time to rewind to is NaN");
    if (!ring->count)
        return hb_fail(error, HB_ERR_LIMIT, "time %.15g is outside the history, which is empty",
                       time);
    const double oldest = ring_tick(ring, 0)->time, newest = ring_tick(ring, ring->count - 1)->time;
    if (time < oldest || time > newest)
        return hb_fail(error, HB_ERR_LIMIT,
                       "time %.15g is outside the history, which runs from %.15g to %.15g", time,
                       oldest, newest);
    size_t first = 0;
    for (size_t count = ring->count; count > 1; count -= count / 2)
        first += ring_tick(ring, first + count / 2)->time <= time ? count / 2 : 0;
    *earlier = ring_tick(ring, first);
    *later = (*earlier)->time < time ? ring_tick(ring, first + 1) : NULL;
    return HB_OK;
}
