// Creating, changing and removing actors.
#include "world/world.h"

#include <string.h>

hb_status hb_find_kind(const hb_table *table, const char *name, int32_t *kind, hb_error *error)
{
    *kind = hb_table_find_kind(table, name);
    if (!name)
        return hb_fail(error, HB_ERR_ARGUMENT, "a kind is required");
    if (*kind < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "the table has no kind \"%s\"", name);
    return HB_OK;
}

hb_status hb_check_position(hb_vec2 at, hb_error *error)
{
    if (hb_position_is_valid(at))
        return HB_OK;
    const bool is_number = (at.x < 0 || at.x >= 0) && (at.y < 0 || at.y >= 0);
    const hb_status status = is_number ? HB_ERR_LIMIT : HB_ERR_ARGUMENT;
    return hb_fail(error, status, "the position is %g,%g; it must be within %d px", (double)at.x,
                   (double)at.y, HB_MAX_POSITION);
}

bool hb_actor_exists(const hb_world *world, hb_actor actor)
{
    return world && hb_handle_is_live(world, actor);
}

hb_status hb_find_slot(const hb_world *world, hb_actor actor, hb_slot **slot, hb_error *error)
{
    if (!world)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world is required");
    if (!hb_handle_is_live(world, actor))
        return hb_fail(error, HB_ERR_STALE, "actor 0x%llx has been removed, or never existed",
                       (unsigned long long)actor);
    *slot = &world->slots.items[HB_ACTOR_SLOT(actor)];
    return HB_OK;
}

bool hb_reserve_slots(hb_world *world, size_t count)
{
    if (count <= world->slots.capacity)
        return true;
    // The slots grow last, so that their capacity speaks for all of these.
    const size_t room = hb_list_snug_room_for(count);
    const hb_allocator *allocator = &world->allocator;
    return HB_RESERVE_EXACTLY(allocator, world->positions, room) &&
           HB_RESERVE_EXACTLY(allocator, world->living, room) &&
           HB_RESERVE_EXACTLY(allocator, world->unsettled, room) &&
           HB_RESERVE_EXACTLY(allocator, world->free_slots, room / 64 + 1) &&
           hb_index_reserve(world, room) && HB_RESERVE_EXACTLY(allocator, world->slots, room);
}

void hb_free_slot(hb_world *world, uint32_t number)
{
    hb_slot *slot = &world->slots.items[number];
    *slot = (hb_slot){.generation = slot->generation,
                      .reshaped = slot->reshaped,
                      .unsettled = slot->unsettled,
                      .proxy = slot->proxy};
    // A slot that has run out of generations is retired, so that no handle is ever given out twice.
    if (slot->generation == UINT32_MAX)
        return;
    world->free_slots.items[number / 64] |= UINT64_C(1) << number % 64;
    world->first_free_word = hb_min_size(world->first_free_word, number / 64);
}

// Takes the lowest free slot, or else adds one.
static hb_status take_slot(hb_world *world, uint32_t *number, hb_error *error)
{
    for (; world->first_free_word < world->free_slots.count; world->first_free_word++) {
        uint64_t *word = &world->free_slots.items[world->first_free_word];
        if (*word) {
            *number = (uint32_t)world->first_free_word * 64 + (uint32_t)hb_lowest_bit(*word);
            *word &= *word - 1;
            return HB_OK;
        }
    }
    if (world->slots.count == HB_MAX_ACTORS)
        return hb_fail(error, HB_ERR_LIMIT, "the world already has %d actors", HB_MAX_ACTORS);
    if (!hb_reserve_slots(world, world->slots.count + 1))
        return hb_world_no_memory(error, "an actor");
    *number = (uint32_t)world->slots.count++;
    world->positions.count = world->living.count = world->slots.count;
    if (*number % 64 == 0)
        world->free_slots.items[world->free_slots.count++] = 0;
    world->slots.items[*number] = (hb_slot){0};
    hb_index_add_slot(&world->index, *number);
    return HB_OK;
}

// `old` is what the actor shows now, or NULL for a new one.
static hb_status check_actor_options(const hb_world *world, const hb_actor_options *options,
                                     const hb_posed_frame *old, hb_frame_pose *wanted,
                                     hb_error *error)
{
    if (!world || !options)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world and options are required");
    *wanted = (hb_frame_pose){.frame = options->frame,
                              .pose = options->pose,
                              .stretch = options->stretch,
                              .turns = options->turn,
                              .from_angle = !old         ? options->pose.angle
                                            : old->turns ? old->from_angle
                                                         : old->pose.angle,
                              .own = old ? old->own : NULL};
    uint64_t spare = 0;
    memcpy(&spare, options->reserved_bytes, sizeof options->reserved_bytes);
    hb_status status = hb_check_reserved(options->reserved, HB_COUNT_OF(options->reserved), error);
    if (!status)
        status = hb_check_reserved(&spare, 1, error);
    if (!status)
        status = hb_check_position(options->at, error);
    return status ? status : hb_find_kind(world->table, options->kind, &wanted->kind, error);
}

static void actor_changed(hb_world *world, hb_slot *slot)
{
    hb_slot_changed(world, hb_slot_number(world, slot));
}

void hb_slot_show(hb_world *world, uint32_t number, hb_posed_frame *posed)
{
    world->slots.items[number].posed = posed;
    hb_slot_changed(world, number);
}

static void set_slot_flag(hb_slot *slot, int flag, bool on)
{
    slot->flags = (uint8_t)(on ? slot->flags | flag : slot->flags & ~flag);
}

// All but the position, and what it shows.
static void apply_options(hb_world *world, hb_slot *slot, const hb_actor_options *options)
{
    slot->from = hb_slot_mover(world, hb_slot_number(world, slot)).from;
    slot->team = options->team;
    slot->user = options->user;
    set_slot_flag(slot, HB_SLOT_SWEEPS, options->sweep || options->turn);
    set_slot_flag(slot, HB_SLOT_DISABLED, options->disabled);
    actor_changed(world, slot);
}

hb_status hb_actor_create(hb_world *world, const hb_actor_options *options, hb_actor *out,
                          hb_error *error)
{
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    *out = 0;
    hb_posed_frame *posed = NULL;
    uint32_t number;
    hb_frame_pose wanted;
    hb_status status = check_actor_options(world, options, NULL, &wanted, error);
    if (!status)
        status = hb_posed_frame_change(&world->posing.frames, world->table, &posed, wanted, error);
    if (status)
        return status;
    status = take_slot(world, &number, error);
    if (status) {
        hb_posed_frame_release(&world->posing.frames, posed);
        return status;
    }
    hb_slot *slot = &world->slots.items[number];
    slot->generation++;
    world->living.items[number] = slot->generation;
    slot->flags = HB_SLOT_NEW;
    world->positions.items[number] = hb_snap(options->at);
    slot->posed = posed;
    apply_options(world, slot, options);
    *out = hb_slot_handle(world, number);
    return HB_OK;
}

hb_status hb_actor_remove(hb_world *world, hb_actor actor, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    hb_leave_family(world, HB_ACTOR_SLOT(actor));
    hb_posed_frame_release(&world->posing.frames, slot->posed);
    slot->posed = NULL;
    world->living.items[HB_ACTOR_SLOT(actor)] = 0;
    if (slot->flags & HB_SLOT_NEW)
        hb_free_slot(world, HB_ACTOR_SLOT(actor));
    else
        slot->flags = HB_SLOT_REMOVED;
    actor_changed(world, slot);
    return HB_OK;
}

hb_status hb_actor_get(const hb_world *world, hb_actor actor, hb_actor_options *out,
                       hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    const uint32_t number = HB_ACTOR_SLOT(actor);
    *out = (hb_actor_options){.kind = hb_table_kind(world->table, slot->posed->kind)->name,
                              .frame = slot->posed->frame,
                              .at = hb_unsnap(hb_has_parent(world, number)
                                                  ? hb_family_of(world, number)->offset
                                                  : hb_slot_position(world, number)),
                              .pose = hb_slot_frame_pose(world, number).pose,
                              .team = slot->team,
                              .user = slot->user,
                              .sweep = slot->flags & HB_SLOT_SWEEPS,
                              .disabled = slot->flags & HB_SLOT_DISABLED,
                              .stretch = slot->posed->stretch,
                              .turn = slot->posed->turns};
    return HB_OK;
}

hb_status hb_actor_set(hb_world *world, hb_actor actor, const hb_actor_options *options,
                       hb_error *error)
{
    hb_slot *slot;
    hb_status status = hb_find_slot(world, actor, &slot, error);
    hb_frame_pose wanted;
    if (!status)
        status = check_actor_options(world, options, slot->posed, &wanted, error);
    if (!status && hb_has_parent(world, HB_ACTOR_SLOT(actor)))
        status = hb_check_offset(options->at, error);
    if (!status)
        status = hb_slot_change_pose(world, HB_ACTOR_SLOT(actor), wanted, error);
    if (status)
        return status;
    apply_options(world, slot, options);
    return hb_actor_set_position(world, actor, options->at, error);
}

hb_status hb_actor_enable(hb_world *world, hb_actor actor, const char *role, bool enabled,
                          hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    const uint32_t before = hb_slot_roles(slot);
    if (role) {
        const int number = hb_table_find_role(world->table, role);
        if (number < 0)
            return hb_check_role(world, role, error);
        const uint32_t bit = UINT32_C(1) << number;
        slot->roles_off = enabled ? slot->roles_off & ~bit : slot->roles_off | bit;
    } else {
        set_slot_flag(slot, HB_SLOT_DISABLED, !enabled);
    }
    if (hb_slot_roles(slot) != before)
        actor_changed(world, slot);
    return HB_OK;
}

hb_status hb_actor_rearm(hb_world *world, hb_actor actor, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    const uint32_t root = hb_family_root(world, HB_ACTOR_SLOT(actor));
    for (uint32_t member = root; member != HB_NO_SLOT;
         member = hb_next_in_family(world, member, root)) {
        world->slots.items[member].flags |= HB_SLOT_REARMED;
        hb_slot_changed(world, member);
    }
    return HB_OK;
}
