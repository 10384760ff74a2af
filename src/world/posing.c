// Changing the frame and the pose that an actor shows.
#include "table/table.h"
#include "world/world.h"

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
    hb_posed_frames_destroy(&world->posing.frames);
    hb_pair_cache_destroy(world->posing.pair_cache, &world->allocator);
}

static hb_status change_frame_pose(hb_world *world, hb_slot *slot, hb_frame_pose frame_pose,
                                   hb_error *error)
{
    hb_posed_frame *posed = slot->posed;
    if (frame_pose.frame == posed->frame && hb_pose_equal(frame_pose.pose, posed->pose))
        return HB_OK;
    const hb_status status =
        hb_posed_frame_change(&world->posing.frames, world->table, &posed, frame_pose, error);
    if (!status)
        hb_slot_show(world, hb_slot_number(world, slot), posed);
    return status;
}

hb_status hb_actor_set_frame(hb_world *world, hb_actor actor, int frame, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    return change_frame_pose(world, slot,
                             (hb_frame_pose){slot->posed->kind, frame, slot->posed->pose}, error);
}

hb_status hb_actor_set_pose(hb_world *world, hb_actor actor, hb_pose pose, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    const hb_frame_pose frame_pose = {slot->posed->kind, slot->posed->frame, hb_pose_plain(pose)};
    return change_frame_pose(world, slot, frame_pose, error);
}
