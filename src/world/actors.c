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
    return HB_RESERVE(&world->allocator, world->slots, count) &&
           HB_RESERVE(&world->allocator, world->positions, count) &&
           HB_RESERVE(&world->allocator, world->living, count) &&
           HB_RESERVE(&world->allocator, world->unsettled, count) &&
           hb_index_reserve(world, count) &&
           HB_RESERVE(&world->allocator, world->free_slots, count / 64 + 1);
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

// Changes `*posed`, which is NULL for a new actor.
static hb_status posed_frame_for_options(hb_world *world, const hb_actor_options *options,
                                         hb_posed_frame **posed, hb_error *error)
{
    if (!world || !options)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world and options are required");
    const hb_posed_frame *old = *posed;
    hb_frame_pose frame_pose = {.frame = options->frame,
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
    if (!status)
        status = hb_find_kind(world->table, options->kind, &frame_pose.kind, error);
    return status ? status
                  : hb_posed_frame_change(&world->posing.frames, world->table, posed, frame_pose,
                                          error);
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

static void apply_options(hb_world *world, hb_slot *slot, const hb_actor_options *options,
                          hb_posed_frame *posed)
{
    const uint32_t number = hb_slot_number(world, slot);
    hb_slot_show(world, number, posed);
    slot->from = hb_slot_mover(world, number).from;
    world->positions.items[number] = hb_snap(options->at);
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
    hb_status status = posed_frame_for_options(world, options, &posed, error);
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
    apply_options(world, slot, options, posed);
    *out = hb_slot_handle(world, number);
    return HB_OK;
}

hb_status hb_actor_remove(hb_world *world, hb_actor actor, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    hb_posed_frame_release(&world->posing.frames, slot->posed);
    slot->posed = NULL;
    hb_extra_drop(world, HB_ACTOR_SLOT(actor));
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
    *out = (hb_actor_options){.kind = hb_table_kind(world->table, slot->posed->kind)->name,
                              .frame = slot->posed->frame,
                              .at = hb_unsnap(hb_slot_position(world, HB_ACTOR_SLOT(actor))),
                              .pose = slot->posed->pose,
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
    hb_posed_frame *posed = status ? NULL : slot->posed;
    if (!status)
        status = posed_frame_for_options(world, options, &posed, error);
    if (!status)
        apply_options(world, slot, options, posed);
    return status;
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
    slot->flags |= HB_SLOT_REARMED;
    actor_changed(world, slot);
    return HB_OK;
}
