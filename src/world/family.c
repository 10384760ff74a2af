// Attaching actors to one another, and keeping that in snapshots.
#include "world/snapshot.h"

uint32_t hb_next_in_family(const hb_world *world, uint32_t slot, uint32_t top)
{
    const hb_family_link *link = hb_family_of(world, slot);
    if (!link || link->first_child != HB_NO_SLOT)
        return link ? link->first_child : HB_NO_SLOT;
    for (; slot != top; slot = link->parent, link = hb_family_of(world, slot))
        if (link->next_sibling != HB_NO_SLOT)
            return link->next_sibling;
    return HB_NO_SLOT;
}

static void join_families(hb_world *world, uint32_t slot)
{
    if (!hb_family_of(world, slot))
        hb_extra_take(world, slot)->family =
            (hb_family_link){slot, HB_NO_SLOT, HB_NO_SLOT, HB_NO_SLOT, HB_NO_SLOT, .depth = 0};
}

// Hands a new root and depth down from an actor. Sleepers wake, as whom they can hit has changed.
static void inherit_root(hb_world *world, uint32_t top)
{
    for (uint32_t slot = top; slot != HB_NO_SLOT; slot = hb_next_in_family(world, slot, top)) {
        hb_family_link *link = hb_family_of(world, slot);
        const hb_family_link *above =
            link->parent == HB_NO_SLOT ? NULL : hb_family_of(world, link->parent);
        link->root = above ? above->root : slot;
        link->depth = above ? above->depth + 1 : 0;
        hb_slot_changed(world, slot);
    }
}

static void link_to_parent(hb_world *world, uint32_t slot, uint32_t parent)
{
    join_families(world, slot);
    join_families(world, parent);
    hb_family_link *link = hb_family_of(world, slot), *above = hb_family_of(world, parent);
    link->parent = parent;
    link->next_sibling = above->first_child;
    if (above->first_child != HB_NO_SLOT)
        hb_family_of(world, above->first_child)->previous_sibling = slot;
    above->first_child = slot;
}

static void drop_if_alone(hb_world *world, uint32_t slot)
{
    const hb_family_link *link = hb_family_of(world, slot);
    if (link->parent == HB_NO_SLOT && link->first_child == HB_NO_SLOT)
        hb_extra_drop(world, slot);
}

static void unlink_from_parent(hb_world *world, uint32_t slot)
{
    if (!hb_has_parent(world, slot))
        return;
    hb_family_link *link = hb_family_of(world, slot);
    const uint32_t parent = link->parent, before = link->previous_sibling,
                   after = link->next_sibling;
    if (after != HB_NO_SLOT)
        hb_family_of(world, after)->previous_sibling = before;
    if (before != HB_NO_SLOT)
        hb_family_of(world, before)->next_sibling = after;
    else
        hb_family_of(world, parent)->first_child = after;
    link->parent = link->next_sibling = link->previous_sibling = HB_NO_SLOT;
    inherit_root(world, slot);
    drop_if_alone(world, slot);
    drop_if_alone(world, parent);
}

void hb_leave_family(hb_world *world, uint32_t slot)
{
    unlink_from_parent(world, slot);
    while (hb_family_of(world, slot))
        unlink_from_parent(world, hb_family_of(world, slot)->first_child);
}

static hb_status check_lineage(const hb_world *world, uint32_t child, uint32_t parent,
                               hb_error *error)
{
    const hb_family_link *top = hb_family_of(world, child), *above = hb_family_of(world, parent);
    const uint32_t depth = above ? above->depth + 1 : 1;
    for (uint32_t slot = child; slot != HB_NO_SLOT; slot = hb_next_in_family(world, slot, child)) {
        if (slot == parent)
            return hb_fail(error, HB_ERR_ARGUMENT, "actor 0x%llx would be its own ancestor",
                           (unsigned long long)hb_slot_handle(world, child));
    }
    for (uint32_t slot = child; slot != HB_NO_SLOT; slot = hb_next_in_family(world, slot, child))
        if (depth + (top ? hb_family_of(world, slot)->depth - top->depth : 0) > HB_MAX_ANCESTORS)
            return hb_fail(error, HB_ERR_LIMIT, "an actor would have more than %d ancestors",
                           HB_MAX_ANCESTORS);
    return HB_OK;
}

hb_status hb_actor_attach(hb_world *world, hb_actor child, hb_actor parent, float x, float y,
                          hb_error *error)
{
    const uint32_t number = HB_ACTOR_SLOT(child), above = HB_ACTOR_SLOT(parent);
    hb_slot *slot;
    hb_status status = hb_find_slot(world, parent, &slot, error);
    if (!status)
        status = hb_find_slot(world, child, &slot, error);
    if (!status)
        status = hb_check_offset((hb_vec2){x, y}, error);
    if (!status)
        status = check_lineage(world, number, above, error);
    if (status)
        return status;
    if (!hb_extras_reserve(world, 2))
        return hb_world_no_memory(error, "a family");
    const hb_pose pose = hb_slot_frame_pose(world, number).pose;
    status = hb_family_pose_under(world, number, above, error);
    if (status)
        return status;
    unlink_from_parent(world, number);
    link_to_parent(world, number, above);
    inherit_root(world, number);
    hb_family_of(world, number)->pose = pose;
    hb_family_of(world, number)->offset = hb_snap((hb_vec2){x, y});
    hb_family_follow_poses(world, number);
    hb_end_paths(world, number);
    return HB_OK;
}

hb_status hb_actor_detach(hb_world *world, hb_actor child, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, child, &slot, error);
    if (!status)
        unlink_from_parent(world, HB_ACTOR_SLOT(child));
    return status;
}

hb_actor hb_actor_parent(const hb_world *world, hb_actor actor)
{
    const bool has_one =
        hb_actor_exists(world, actor) && hb_has_parent(world, HB_ACTOR_SLOT(actor));
    return has_one ? hb_slot_handle(world, hb_family_of(world, HB_ACTOR_SLOT(actor))->parent) : 0;
}

// The snapshot's section has one of these for each actor with a parent, in order of slot.
typedef struct stored_link {
    uint32_t slot, parent;
    hb_ivec offset, reach;
    float angle, scale;
    uint32_t flips;
} stored_link;

static bool has_families(const hb_world *world)
{
    return world->extras.count;
}

static void write_families(hb_state_sink *sink, const hb_world *world)
{
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        if (!hb_has_parent(world, slot))
            continue;
        const hb_family_link *link = hb_family_of(world, slot);
        const stored_link stored = {slot,
                                    link->parent,
                                    link->offset,
                                    link->reach,
                                    link->pose.angle,
                                    link->pose.scale,
                                    hb_stored_flips(&link->pose)};
        hb_sink_words(sink, &stored, HB_WORDS_IN(stored));
    }
}

static stored_link link_in_snapshot(const hb_reader *contents, size_t number)
{
    stored_link stored;
    hb_load_words(&stored, contents->data + number * sizeof stored, HB_WORDS_IN(stored));
    return stored;
}

static hb_pose pose_of_stored_link(const stored_link *stored)
{
    return (hb_pose){stored->angle, stored->scale, stored->flips & HB_STORED_FLIP_X,
                     stored->flips & HB_STORED_FLIP_Y};
}

static uint32_t parent_in_snapshot(const hb_reader *contents, uint32_t slot)
{
    size_t low = 0;
    for (size_t count = contents->size / sizeof(stored_link); count > 1; count -= count / 2)
        if (link_in_snapshot(contents, low + count / 2).slot <= slot)
            low += count / 2;
    const stored_link stored = link_in_snapshot(contents, low);
    return stored.slot == slot ? stored.parent : HB_NO_SLOT;
}

static bool is_no_longer_than(hb_ivec vector, int64_t pixels)
{
    return hb_max64(hb_abs64(vector.x), hb_abs64(vector.y)) <= pixels * HB_GRID;
}

static bool stored_link_is_sound(const hb_restore *restore, const hb_reader *contents,
                                 size_t number)
{
    const stored_link stored = link_in_snapshot(contents, number);
    // A cycle has no end of ancestors.
    uint32_t ancestor = stored.parent;
    for (int i = 0; i < HB_MAX_ANCESTORS && ancestor != HB_NO_SLOT; i++)
        ancestor = parent_in_snapshot(contents, ancestor);
    hb_transform transform;
    return ancestor == HB_NO_SLOT &&
           (!number || link_in_snapshot(contents, number - 1).slot < stored.slot) &&
           hb_restored_slot_is_live(restore, stored.slot) &&
           hb_restored_slot_is_live(restore, stored.parent) &&
           is_no_longer_than(stored.offset, HB_MAX_EXTENT) &&
           is_no_longer_than(stored.reach, 2 * (int64_t)HB_MAX_POSITION) &&
           !(stored.flips & ~(uint32_t)(HB_STORED_FLIP_X | HB_STORED_FLIP_Y)) &&
           stored.scale != 0 &&
           !hb_transform_from_pose(pose_of_stored_link(&stored), &transform, NULL);
}

static hb_status prepare_families(hb_restore *restore, hb_reader *contents, hb_error *error)
{
    const size_t count = contents->size / sizeof(stored_link);
    for (size_t i = 0; i < count; i++)
        if (!stored_link_is_sound(restore, contents, i))
            return hb_snapshot_damaged(error, "attachment", i);
    contents->at = count * sizeof(stored_link);
    restore->extras += count ? count + 1 : 0;
    for (size_t i = 1; i < count; i++) {
        const uint32_t parent = link_in_snapshot(contents, i).parent;
        restore->extras += parent != link_in_snapshot(contents, i - 1).parent &&
                           parent_in_snapshot(contents, parent) == HB_NO_SLOT;
    }
    return HB_OK;
}

static void commit_families(hb_restore *restore, hb_reader *contents)
{
    hb_world *world = restore->world;
    for (size_t i = 0; i < contents->size / sizeof(stored_link); i++) {
        const stored_link stored = link_in_snapshot(contents, i);
        link_to_parent(world, stored.slot, stored.parent);
        hb_family_link *link = hb_family_of(world, stored.slot);
        link->offset = stored.offset;
        link->reach = stored.reach;
        link->pose = pose_of_stored_link(&stored);
    }
    for (size_t i = 0; i < world->extras.count; i++) {
        hb_family_link *link = &world->extras.items[i].family;
        for (uint32_t above = link->parent; above != HB_NO_SLOT;
             above = hb_family_of(world, above)->parent) {
            link->root = above;
            link->depth++;
        }
    }
}

const hb_section hb_family_section = {"FAMI",           has_families, write_families,
                                      prepare_families, NULL,         commit_families};
