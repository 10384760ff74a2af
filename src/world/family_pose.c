// Making children follow their parents' positions and poses.
#include "world/world.h"

enum { FARTHEST = HB_MAX_POSITION * HB_GRID };

hb_status hb_check_offset(hb_vec2 offset, hb_error *error)
{
    const hb_status status = hb_check_position(offset, error);
    if (status || (hb_within(offset.x, HB_MAX_EXTENT) && hb_within(offset.y, HB_MAX_EXTENT)))
        return status;
    return hb_fail(error, HB_ERR_LIMIT,
                   "the offset from a parent is %g,%g; it must be within %d px", (double)offset.x,
                   (double)offset.y, HB_MAX_EXTENT);
}

static int32_t keep_within(int64_t value, int64_t limit)
{
    return (int32_t)hb_min64(hb_max64(value, -limit), limit);
}

hb_ivec hb_pose_offset(const hb_transform *transform, hb_ivec offset)
{
    // One that is scaled too far for the exact arithmetic is posed with fewer bits.
    hb_ivec posed;
    int64_t unit = 1;
    while (!hb_transform_point(
        transform, (hb_ivec){(int32_t)(offset.x / unit), (int32_t)(offset.y / unit)}, &posed))
        unit *= 2;
    return (hb_ivec){keep_within(posed.x * unit, 2 * (int64_t)FARTHEST),
                     keep_within(posed.y * unit, 2 * (int64_t)FARTHEST)};
}

// The offset that a transform would take to about `reach`.
static hb_ivec unpose_offset(const hb_transform *transform, hb_ivec reach)
{
    const int64_t cosine = transform->cosine, sine = transform->sine, one = 1 << HB_SCALE_SHIFT;
    const int64_t x = hb_round_off_bits(reach.x * cosine + reach.y * sine, HB_SINE_SHIFT) * one /
                      transform->scale_x;
    const int64_t y = hb_round_off_bits(reach.y * cosine - reach.x * sine, HB_SINE_SHIFT) * one /
                      transform->scale_y;
    const int64_t limit = (int64_t)HB_MAX_EXTENT * HB_GRID;
    return (hb_ivec){keep_within(transform->flip_x ? -x : x, limit),
                     keep_within(transform->flip_y ? -y : y, limit)};
}

static const hb_transform *parent_transform(const hb_world *world, const hb_family_link *link)
{
    return &world->slots.items[link->parent].posed->transform;
}

// Puts an actor's descendants at their reach from their parents, and it too if it has a parent.
static void place_family(hb_world *world, uint32_t top)
{
    for (uint32_t slot = top; slot != HB_NO_SLOT; slot = hb_next_in_family(world, slot, top)) {
        const hb_family_link *link = hb_family_of(world, slot);
        if (link->parent == HB_NO_SLOT)
            continue;
        const hb_ivec base = hb_slot_position(world, link->parent);
        hb_slot_place(world, slot,
                      (hb_ivec){keep_within((int64_t)base.x + link->reach.x, FARTHEST),
                                keep_within((int64_t)base.y + link->reach.y, FARTHEST)});
    }
}

void hb_family_move(hb_world *world, uint32_t slot, hb_ivec to)
{
    hb_family_link *link = hb_family_of(world, slot);
    if (link->parent == HB_NO_SLOT) {
        hb_slot_place(world, slot, to);
    } else if (!hb_ivec_equal(to, hb_slot_position(world, slot))) {
        link->reach = hb_ivec_sub(to, hb_slot_position(world, link->parent));
        link->offset = unpose_offset(parent_transform(world, link), link->reach);
    }
    place_family(world, slot);
}

void hb_family_set_position(hb_world *world, uint32_t slot, hb_ivec at)
{
    hb_family_link *link = hb_family_of(world, slot);
    if (link->parent == HB_NO_SLOT) {
        hb_slot_place(world, slot, at);
    } else {
        link->offset = at;
        link->reach = hb_pose_offset(parent_transform(world, link), at);
    }
    place_family(world, slot);
}

void hb_family_follow_poses(hb_world *world, uint32_t top)
{
    for (uint32_t slot = top; slot != HB_NO_SLOT; slot = hb_next_in_family(world, slot, top)) {
        hb_family_link *link = hb_family_of(world, slot);
        if (link->parent != HB_NO_SLOT)
            link->reach = hb_pose_offset(parent_transform(world, link), link->offset);
    }
    place_family(world, top);
}

// In a mirror, a child turns the other way.
static hb_pose pose_within(hb_pose outer, hb_pose inner)
{
    const float turn = outer.flip_x != outer.flip_y ? -inner.angle : inner.angle;
    return hb_pose_plain((hb_pose){outer.angle + turn, outer.scale * inner.scale,
                                   outer.flip_x != inner.flip_x, outer.flip_y != inner.flip_y});
}

// Then it may stay asleep.
static bool shows_already(const hb_posed_frame *posed, const hb_frame_pose *wanted)
{
    return posed->kind == wanted->kind && posed->frame == wanted->frame &&
           hb_pose_equal(posed->pose, wanted->pose) && posed->stretch.x == wanted->stretch.x &&
           posed->stretch.y == wanted->stretch.y && posed->turns == wanted->turns &&
           posed->own == wanted->own;
}

// Prepares the poses of an actor and its descendants. `outer` is its parent's, or NULL.
static hb_status prepare_family(hb_world *world, uint32_t top, const hb_pose *outer,
                                hb_error *error)
{
    for (uint32_t slot = top; slot != HB_NO_SLOT; slot = hb_next_in_family(world, slot, top)) {
        hb_family_link *link = hb_family_of(world, slot);
        const bool queued = link && link->queued;
        hb_frame_pose wanted = queued ? world->family_scratch.changes.items[link->queued - 1].wanted
                                      : hb_slot_frame_pose(world, slot);
        outer = slot == top ? outer : &hb_family_of(world, link->parent)->new_pose;
        if (outer)
            wanted.pose = pose_within(*outer, wanted.pose);
        if (link)
            link->new_pose = wanted.pose;
        if (shows_already(world->slots.items[slot].posed, &wanted))
            continue;
        const hb_status status = hb_slot_prepare_pose(world, slot, wanted, error);
        if (status) {
            hb_error_locate(error, "actor 0x%llx", (unsigned long long)hb_slot_handle(world, slot));
            return status;
        }
    }
    return HB_OK;
}

hb_status hb_family_queue(hb_world *world, uint32_t slot, hb_frame_pose wanted, hb_error *error)
{
    hb_family_scratch *scratch = &world->family_scratch;
    hb_family_link *link = hb_family_of(world, slot);
    // A pose must be valid by itself too, and not only once it is joined to the parent's.
    hb_transform transform;
    const hb_status status = hb_transform_from_pose(wanted.pose, &transform, error);
    if (status)
        return status;
    if (!link->queued) {
        if (!HB_RESERVE(&world->allocator, scratch->changes, scratch->changes.count + 1))
            return hb_world_no_memory(error, "a family's poses");
        link->queued = (uint32_t)++scratch->changes.count;
    }
    wanted.pose = hb_pose_plain(wanted.pose);
    scratch->changes.items[link->queued - 1] = (hb_family_change){slot, wanted};
    return HB_OK;
}

static bool has_queued_ancestor(const hb_world *world, const hb_family_link *link)
{
    while (link->parent != HB_NO_SLOT) {
        link = hb_family_of(world, link->parent);
        if (link->queued)
            return true;
    }
    return false;
}

static hb_status commit_or_abandon(hb_world *world, hb_status status)
{
    if (status)
        hb_abandon_poses(world);
    else
        hb_commit_poses(world);
    return status;
}

hb_status hb_finish_poses(hb_world *world, hb_status status, hb_error *error)
{
    const hb_family_change *changes = world->family_scratch.changes.items;
    const size_t count = world->family_scratch.changes.count;
    for (size_t i = 0; !status && i < count; i++) {
        const hb_family_link *link = hb_family_of(world, changes[i].slot);
        const hb_pose *outer =
            link->parent == HB_NO_SLOT ? NULL : &world->slots.items[link->parent].posed->pose;
        if (!has_queued_ancestor(world, link))
            status = prepare_family(world, changes[i].slot, outer, error);
    }
    commit_or_abandon(world, status);
    for (size_t i = 0; !status && i < count; i++) {
        hb_family_link *link = hb_family_of(world, changes[i].slot);
        link->pose = changes[i].wanted.pose;
        if (!has_queued_ancestor(world, link))
            hb_family_follow_poses(world, changes[i].slot);
    }
    for (size_t i = 0; i < count; i++)
        hb_family_of(world, changes[i].slot)->queued = 0;
    world->family_scratch.changes.count = 0;
    return status;
}

hb_status hb_family_pose_under(hb_world *world, uint32_t slot, uint32_t parent, hb_error *error)
{
    return commit_or_abandon(
        world, prepare_family(world, slot, &world->slots.items[parent].posed->pose, error));
}
