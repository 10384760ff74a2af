// Swapping the table under a running world. All that is new is made before anything old is let go.
#include "swarm/swarm.h"
#include "world/world.h"

typedef struct table_swap {
    hb_world *world;
    const hb_table *table;
    hb_posed_frame **frames; // For each slot.
    hb_swarm_shapes *shapes; // For each swarm.
    hb_routines routines;
    hb_pair_cache *pair_cache;
} table_swap;

static hb_status translate_frame_pose(const table_swap *swap, const hb_posed_frame *posed,
                                      hb_frame_pose *frame_pose, hb_error *error)
{
    *frame_pose = hb_frame_pose_of(posed);
    const char *name = hb_table_kind(swap->world->table, posed->kind)->name;
    return hb_find_kind(swap->table, name, &frame_pose->kind, error);
}

static hb_status prepare_actors(table_swap *swap, hb_error *error)
{
    hb_world *world = swap->world;
    for (uint32_t i = 0; i < world->slots.count; i++) {
        if (!world->slots.items[i].posed)
            continue;
        hb_frame_pose frame_pose;
        hb_status status =
            translate_frame_pose(swap, world->slots.items[i].posed, &frame_pose, error);
        if (!status)
            status = hb_posed_frame_for_table(world, world->slots.items[i].posed, swap->table,
                                              frame_pose.kind, &swap->frames[i], error);
        if (status) {
            hb_error_locate(error, "actor 0x%llx", (unsigned long long)hb_slot_handle(world, i));
            return status;
        }
    }
    return HB_OK;
}

static hb_status prepare_swarm(table_swap *swap, size_t number, hb_error *error)
{
    hb_world *world = swap->world;
    const hb_world_swarm *swarm = &world->swarms.items[number];
    const hb_swarm_shapes *old = &swarm->shapes;
    if (swarm->removed)
        return HB_OK;
    hb_frame_pose *frame_poses = hb_allocate(&world->allocator, old->count, sizeof *frame_poses);
    hb_status status = frame_poses ? HB_OK : hb_world_no_memory(error, "its shapes");
    for (size_t i = 0; !status && i < old->count; i++)
        status = translate_frame_pose(swap, old->frames[i], &frame_poses[i], error);
    if (!status)
        status = hb_swarm_shapes_create(world, swap->table, frame_poses, old->count,
                                        &swap->shapes[number], error);
    if (!status && swarm->bullets.angle)
        status = hb_swarm_check_bullets(swap->shapes[number].scanner, &swarm->bullets,
                                        &(hb_bullets){0}, error);
    hb_release(&world->allocator, frame_poses, old->count, sizeof *frame_poses);
    if (status)
        hb_error_locate(error, "swarm %zu", number);
    return status;
}

static hb_status prepare_routines(table_swap *swap, hb_error *error)
{
    const hb_world *world = swap->world;
    const int kinds = world->routines.count ? hb_table_kind_count(swap->table) : 0;
    if (!HB_RESERVE(&world->allocator, swap->routines, (size_t)kinds))
        return hb_world_no_memory(error, "routines");
    for (int i = 0; i < kinds; i++) {
        const int old = hb_table_find_kind(world->table, hb_table_kind(swap->table, i)->name);
        swap->routines.items[swap->routines.count++] =
            old < 0 ? (hb_kind_routine){0} : world->routines.items[old];
    }
    return HB_OK;
}

static uint32_t translate_roles(const table_swap *swap, uint32_t old)
{
    uint32_t roles = 0;
    for (; old; old &= old - 1) {
        const char *name = hb_table_role(swap->world->table, hb_lowest_bit(old));
        const int role = hb_table_find_role(swap->table, name);
        roles |= hb_role_bit(role);
    }
    return roles;
}

// Trades the new for the old, which the swap is left holding.
static void commit_swap(table_swap *swap)
{
    hb_world *world = swap->world;
    for (size_t i = 0; i < world->slots.count; i++) {
        hb_slot *slot = &world->slots.items[i];
        hb_posed_frame *old = slot->posed;
        slot->posed = swap->frames[i];
        slot->roles_off = translate_roles(swap, slot->roles_off);
        swap->frames[i] = old;
        hb_slot_unsettle(world, (uint32_t)i);
    }
    for (size_t i = 0; i < world->swarms.count; i++) {
        if (world->swarms.items[i].removed)
            continue;
        const hb_swarm_shapes old = world->swarms.items[i].shapes;
        world->swarms.items[i].shapes = swap->shapes[i];
        swap->shapes[i] = old;
    }
    const hb_routines old = world->routines;
    world->routines = swap->routines;
    swap->routines = old;
    hb_pair_cache *old_cache = world->posing.pair_cache;
    world->posing.pair_cache = swap->pair_cache;
    swap->pair_cache = old_cache;
    world->table = swap->table;
    world->events_are_current = false;
    hb_bind_rules(world);
    hb_index_reset(world);
}

hb_status hb_world_set_table(hb_world *world, const hb_table *table, hb_error *error)
{
    hb_status status = hb_world_check_idle(world, "set the table", error);
    if (status)
        return status;
    if (!table)
        return hb_fail(error, HB_ERR_ARGUMENT, "a table is required");
    const hb_allocator *allocator = &world->allocator;
    const size_t slots = world->slots.count, swarms = world->swarms.count;
    table_swap swap = {.world = world, .table = table};
    swap.frames = hb_allocate_zeroed(allocator, slots, sizeof(void *));
    swap.shapes = hb_allocate_zeroed(allocator, swarms, sizeof *swap.shapes);
    swap.pair_cache = hb_pair_cache_create(allocator, hb_pair_cache_bytes(world, table));
    status = swap.frames && swap.shapes && swap.pair_cache
                 ? prepare_actors(&swap, error)
                 : hb_world_no_memory(error, "a new table's shapes");
    for (size_t i = 0; !status && i < swarms; i++)
        status = prepare_swarm(&swap, i, error);
    if (!status)
        status = prepare_routines(&swap, error);
    if (!status)
        commit_swap(&swap);

    for (size_t i = 0; swap.frames && i < slots; i++)
        hb_posed_frame_release(&world->posing.frames, swap.frames[i]);
    for (size_t i = 0; swap.shapes && i < swarms; i++)
        hb_swarm_shapes_destroy(world, &swap.shapes[i]);
    hb_release(allocator, swap.frames, slots, sizeof(void *));
    hb_release(allocator, swap.shapes, swarms, sizeof *swap.shapes);
    HB_RELEASE(allocator, swap.routines);
    hb_pair_cache_destroy(swap.pair_cache, allocator);
    hb_posed_frames_flush(&world->posing.frames);
    return status;
}
