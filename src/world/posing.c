// Changing the frame and the pose that an actor shows.
#include "base/real.h"
#include "table/table.h"
#include "world/world.h"

#include <hitbox/parts.h>

#include <float.h>

size_t hb_pair_cache_bytes(const hb_world *world, const hb_table *table)
{
    return table->mask_count ? world->cache_bytes / 2 + 1 : 1;
}

bool hb_posing_init(hb_world *world)
{
    hb_posed_frames_init(&world->posing.frames, &world->allocator, world->cache_bytes / 2);
    world->posing.pair_cache =
        hb_pair_cache_create(&world->allocator, hb_pair_cache_bytes(world, world->table));
    return world->posing.pair_cache;
}

void hb_posing_release(hb_world *world)
{
    HB_RELEASE(&world->allocator, world->posing.changes);
    HB_RELEASE(&world->allocator, world->posing.plans);
    HB_RELEASE(&world->allocator, world->posing.changing);
    hb_posed_frames_destroy(&world->posing.frames);
    hb_pair_cache_destroy(world->posing.pair_cache, &world->allocator);
}

hb_status hb_slot_change_pose(hb_world *world, uint32_t number, hb_frame_pose wanted,
                              hb_error *error)
{
    if (HB_UNLIKELY(hb_family_of(world, number)))
        return hb_finish_poses(world, hb_family_queue(world, number, wanted, error), error);
    hb_posed_frame *posed = world->slots.items[number].posed;
    const hb_status status =
        hb_posed_frame_change(&world->posing.frames, world->table, &posed, wanted, error);
    if (!status)
        hb_slot_show(world, number, posed);
    return status;
}

hb_status hb_slot_prepare_pose(hb_world *world, uint32_t number, hb_frame_pose wanted,
                               hb_error *error)
{
    hb_posing *posing = &world->posing;
    if (!HB_RESERVE(&world->allocator, posing->changes, posing->changes.count + 1) ||
        !HB_RESERVE(&world->allocator, posing->plans, posing->plans.count + 1))
        return hb_world_no_memory(error, "an actor's shapes");
    // A restore prepares slots that do not exist yet.
    const hb_posed_frame *old =
        number < world->slots.count ? world->slots.items[number].posed : NULL;
    hb_frame_plan *plan = &posing->plans.items[posing->plans.count];
    hb_posed_frame *made;
    plan->wanted = wanted;
    const hb_status status =
        hb_posed_frame_prepare(&posing->frames, world->table, old, plan, &made, error);
    if (status)
        return status;
    posing->changes.items[posing->changes.count++] = (hb_pose_change){number, .made = made};
    posing->plans.count += !made;
    if (!made && wanted.own)
        wanted.own->users++;
    return HB_OK;
}

static void forget_plans(hb_posing *posing)
{
    for (size_t i = 0; i < posing->plans.count; i++)
        if (posing->plans.items[i].wanted.own)
            hb_own_parts_release(&posing->frames.pool, posing->plans.items[i].wanted.own);
    posing->changes.count = posing->plans.count = 0;
}

static inline bool differs_only_in_angle(const hb_slot *slot, hb_pose pose)
{
    const hb_pose *now = &slot->posed->pose;
    return !slot->extra && (pose.scale == 0 ? now->scale == 1 : pose.scale == now->scale) &&
           pose.flip_x == now->flip_x && pose.flip_y == now->flip_y;
}

// Most changes of pose are a little more turn, which is quick and cannot fail.
static inline bool can_turn_in_place(const hb_posed_frame *posed, float angle)
{
    return posed->is_private && posed->keeps_pieces && hb_real_abs(angle) <= FLT_MAX;
}

HB_NO_INLINE static void write_again(hb_world *world, hb_posed_frame *posed)
{
    hb_frame_plan plan = {.wanted = hb_frame_pose_of(posed)};
    hb_plan_frame(world->table, &plan, NULL);
    hb_posed_frame_rewrite(&world->posing.frames, posed, &plan);
}

HB_FORCE_INLINE void turn_in_place(hb_world *world, uint32_t number, float angle)
{
    hb_posed_frame *posed = world->slots.items[number].posed;
    if (HB_UNLIKELY(!hb_posed_frame_turn(posed, angle, world->index.roles)))
        write_again(world, posed);
    hb_slot_changed(world, number);
}

static inline void commit_poses(hb_world *world, bool quietly)
{
    hb_posing *posing = &world->posing;
    for (size_t i = 0, plan = 0; i < posing->changes.count; i++) {
        const hb_pose_change change = posing->changes.items[i];
        if (change.only_turns) {
            turn_in_place(world, change.slot, change.angle);
            continue;
        }
        hb_posed_frame *old = world->slots.items[change.slot].posed;
        if (change.made)
            hb_posed_frame_release(&posing->frames, old);
        else
            hb_posed_frame_rewrite(&posing->frames, old, &posing->plans.items[plan++]);
        if (quietly)
            world->slots.items[change.slot].posed = change.made ? change.made : old;
        else
            hb_slot_show(world, change.slot, change.made ? change.made : old);
    }
    forget_plans(posing);
}

void hb_commit_poses(hb_world *world)
{
    commit_poses(world, false);
}

void hb_commit_poses_quietly(hb_world *world)
{
    commit_poses(world, true);
}

void hb_abandon_poses(hb_world *world)
{
    hb_posing *posing = &world->posing;
    for (size_t i = 0; i < posing->changes.count; i++)
        hb_posed_frame_release(&posing->frames, posing->changes.items[i].made);
    forget_plans(posing);
}

hb_status hb_posed_frame_for_table(hb_world *world, const hb_posed_frame *posed,
                                   const hb_table *table, int32_t kind, hb_posed_frame **out,
                                   hb_error *error)
{
    hb_posed_frames *frames = &world->posing.frames;
    hb_frame_pose wanted = hb_frame_pose_of(posed);
    wanted.kind = kind;
    wanted.own = NULL;
    hb_status status = posed->own
                           ? hb_own_parts_create(&frames->pool, table, posed->own->parts,
                                                 posed->own->frame.part_count, &wanted.own, error)
                           : HB_OK;
    if (!status)
        status = hb_posed_frame_acquire(frames, table, wanted, out, error);
    hb_own_parts_release(&frames->pool, wanted.own);
    return status;
}

hb_status hb_actor_set_frame(hb_world *world, hb_actor actor, int frame, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status || frame == slot->posed->frame)
        return status;
    hb_frame_pose wanted = hb_slot_frame_pose(world, HB_ACTOR_SLOT(actor));
    wanted.frame = frame;
    return hb_slot_change_pose(world, HB_ACTOR_SLOT(actor), wanted, error);
}

HB_NO_INLINE static hb_status change_to_pose(hb_world *world, hb_actor actor, hb_pose pose,
                                             hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    hb_frame_pose wanted = hb_slot_frame_pose(world, HB_ACTOR_SLOT(actor));
    wanted.pose = pose;
    return hb_slot_change_pose(world, HB_ACTOR_SLOT(actor), wanted, error);
}

hb_status hb_actor_set_pose(hb_world *world, hb_actor actor, hb_pose pose, hb_error *error)
{
    if (HB_UNLIKELY(!world || !hb_handle_is_live(world, actor)))
        return change_to_pose(world, actor, pose, error);
    const hb_slot *slot = &world->slots.items[HB_ACTOR_SLOT(actor)];
    if (differs_only_in_angle(slot, pose)) {
        if (pose.angle == slot->posed->pose.angle)
            return HB_OK;
        if (can_turn_in_place(slot->posed, pose.angle)) {
            turn_in_place(world, HB_ACTOR_SLOT(actor), pose.angle);
            return HB_OK;
        }
    }
    return change_to_pose(world, actor, pose, error);
}

hb_status hb_actor_set_stretch(hb_world *world, hb_actor actor, float x, float y, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    const hb_vec2 stretch = {x == 1 ? 0 : x, y == 1 ? 0 : y};
    if (status || (stretch.x == slot->posed->stretch.x && stretch.y == slot->posed->stretch.y))
        return status;
    hb_frame_pose wanted = hb_slot_frame_pose(world, HB_ACTOR_SLOT(actor));
    wanted.stretch = (hb_vec2){x, y};
    return hb_slot_change_pose(world, HB_ACTOR_SLOT(actor), wanted, error);
}

hb_status hb_actor_set_parts(hb_world *world, hb_actor actor, const hb_part *parts, int count,
                             hb_error *error)
{
    hb_slot *slot;
    hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    if (!parts && count)
        return hb_fail(error, HB_ERR_ARGUMENT, "parts is NULL, but count is %d", count);
    hb_pool *pool = &world->posing.frames.pool;
    hb_frame_pose wanted = hb_slot_frame_pose(world, HB_ACTOR_SLOT(actor));
    wanted.own = NULL;
    if (parts)
        status = hb_own_parts_create(pool, world->table, parts, count, &wanted.own, error);
    if (!status)
        status = hb_slot_change_pose(world, HB_ACTOR_SLOT(actor), wanted, error);
    hb_own_parts_release(pool, wanted.own);
    return status;
}

static hb_status prepare_element(hb_world *world, hb_actor actor, const int *frame,
                                 const hb_pose *pose, hb_error *error)
{
    hb_slot *slot;
    hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    hb_posing *posing = &world->posing;
    const uint32_t number = HB_ACTOR_SLOT(actor);
    const hb_posed_frame *posed = slot->posed;
    uint64_t *word = &posing->changing.items[number / 64];
    const uint64_t bit = UINT64_C(1) << number % 64;
    const bool keeps_frame = !(*word & bit) && (!frame || *frame == posed->frame);
    if (keeps_frame && pose && differs_only_in_angle(slot, *pose) &&
        pose->angle != posed->pose.angle && can_turn_in_place(posed, pose->angle)) {
        if (!HB_RESERVE(&world->allocator, posing->changes, posing->changes.count + 1))
            return hb_world_no_memory(error, "an actor's shapes");
        posing->changes.items[posing->changes.count++] =
            (hb_pose_change){number, .only_turns = true, .angle = pose->angle};
        *word |= bit;
        return HB_OK;
    }
    hb_frame_pose wanted = hb_slot_frame_pose(world, number);
    wanted.frame = frame ? *frame : wanted.frame;
    wanted.pose = pose ? hb_pose_plain(*pose) : wanted.pose;
    if (hb_family_of(world, number))
        return hb_family_queue(world, number, wanted, error);
    // An actor that stays as it is may stay asleep, unless an earlier element changes it.
    if (keeps_frame && hb_pose_equal(wanted.pose, posed->pose))
        return HB_OK;
    status = hb_slot_prepare_pose(world, number, wanted, error);
    *word |= status ? 0 : bit;
    return status;
}

hb_status hb_actor_set_poses(hb_world *world, const hb_actor *actors, const int *frames,
                             const hb_pose *poses, size_t count, hb_error *error)
{
    if (!world || (count && !actors))
        return hb_fail(error, HB_ERR_ARGUMENT, "a world and actors are required");
    hb_posing *posing = &world->posing;
    if (!HB_RESERVE(&world->allocator, posing->changing, world->slots.count / 64 + 1))
        return hb_world_no_memory(error, "the actors' poses");
    while (posing->changing.count <= world->slots.count / 64)
        posing->changing.items[posing->changing.count++] = 0;
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < count; i++) {
        status = prepare_element(world, actors[i], frames ? &frames[i] : NULL,
                                 poses ? &poses[i] : NULL, error);
        if (status)
            hb_error_locate(error, "element %zu", i);
    }
    for (size_t i = 0; i < posing->changes.count; i++)
        posing->changing.items[posing->changes.items[i].slot / 64] = 0;
    return hb_finish_poses(world, status, error);
}
