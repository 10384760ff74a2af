// A step from start to end, and the contact routines.
#include "tiles/changes.h"
#include "world/world.h"

// Completes the fresh contacts, makes room for the worst case, and adds that to `events`.
static bool reserve_outcome(hb_world *world, hb_ledger *ledger, const hb_world_swarm *swarm,
                            size_t *events)
{
    if (world->each_rules && world->any_meets_map && !hb_split_map_contacts(world, ledger, swarm))
        return false;
    size_t of_roots = 0;
    if (world->extras.count && !hb_reserve_family_once(world, ledger, swarm, &of_roots))
        return false;
    const size_t most = ledger->past.count + ledger->fresh.count + of_roots;
    *events += most;
    // The two lists trade places at each step, so they grow together.
    return HB_RESERVE(&world->allocator, ledger->next, most) &&
           HB_RESERVE(&world->allocator, ledger->past, most);
}

static bool prepare_step(hb_world *world, size_t *skipped_bullets)
{
    size_t events = 0;
    hb_pair_cache_make_room(world->posing.pair_cache);
    if (!hb_find_contacts(world) || !reserve_outcome(world, &world->ledger, NULL, &events))
        return false;
    if (world->swarms.count && (!hb_keep_tags_from_wrapping(world) || !hb_find_bullet_pairs(world)))
        return false;
    for (size_t i = 0; i < world->swarms.count; i++) {
        hb_world_swarm *swarm = &world->swarms.items[i];
        if (!hb_find_bullet_contacts(world, swarm, skipped_bullets) ||
            !reserve_outcome(world, &swarm->ledger, swarm, &events))
            return false;
    }
    return hb_reserve_bullet_pairs(world, &events) &&
           HB_RESERVE(&world->allocator, world->events, events) &&
           (!world->any_stops || hb_reserve_stops(world, events));
}

// Returns how many contacts are left dormant.
static size_t conclude_contacts(hb_world *world, hb_ledger *ledger, const hb_world_swarm *swarm)
{
    if (world->extras.count)
        hb_apply_family_once(world, ledger, swarm);
    return hb_write_events(world, ledger, swarm);
}

// Starts new paths, and frees the slots of removed actors. Actors that sweep stay on the list until
// they sleep, so that moving one need not look at its flags.
static void settle_slots(hb_world *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < world->unsettled.count; i++) {
        const uint32_t number = world->unsettled.items[i];
        hb_slot *slot = &world->slots.items[number];
        if (slot->flags & (HB_SLOT_REMOVED | HB_SLOT_REARMED))
            hb_dormant_forget_actor(&world->dormant, number, slot->flags & HB_SLOT_REMOVED);
        if (slot->flags & HB_SLOT_REMOVED)
            hb_free_slot(world, number);
        slot->flags &= HB_SLOT_SWEEPS | HB_SLOT_DISABLED;
        if (slot->posed) {
            slot->shown = hb_shown_by(slot->posed);
            hb_posed_frame_settle(slot->posed);
        }
        slot->from = hb_slot_position(world, number);
        slot->unsettled = slot->flags & HB_SLOT_SWEEPS && !hb_is_asleep(&world->index, number);
        if (slot->unsettled)
            world->unsettled.items[kept++] = number;
    }
    world->unsettled.count = kept;
}

static void call_routine(hb_world *world, const hb_event *event, const hb_side *self,
                         const hb_side *other)
{
    if (!hb_actor_exists(world, self->actor))
        return;
    const hb_posed_frame *posed = world->slots.items[HB_ACTOR_SLOT(self->actor)].posed;
    const hb_kind_routine routine = world->routines.items[posed->kind];
    if (routine.call)
        routine.call(routine.context, world, event, self, other);
}

static void call_routines(hb_world *world)
{
    world->in_routine = true;
    for (size_t i = 0; i < world->events.count; i++) {
        const hb_event *event = &world->events.items[i];
        call_routine(world, event, &event->a, &event->b);
        call_routine(world, event, &event->b, &event->a);
    }
    world->in_routine = false;
}

hb_status hb_world_step(hb_world *world, hb_events *events, hb_error *error)
{
    if (events)
        *events = (hb_events){0};
    const hb_status status = hb_world_check_idle(world, "step", error);
    if (status)
        return status;
    size_t skipped_bullets = 0;
    world->events.count = 0;
    world->shared = false;
    if (!prepare_step(world, &skipped_bullets))
        return hb_world_no_memory(error, "a step");

    hb_apply_precedence(world);
    const size_t dormant = conclude_contacts(world, &world->ledger, NULL);
    for (size_t i = 0; i < world->swarms.count; i++) {
        hb_world_swarm *swarm = &world->swarms.items[i];
        hb_track_bullets(world, swarm);
        conclude_contacts(world, &swarm->ledger, swarm);
        if (swarm->removed)
            hb_release_swarm_lists(world, swarm);
    }
    hb_write_bullet_pair_events(world);
    settle_slots(world);
    if (world->terrain.swapped)
        hb_dormant_forget_map(&world->dormant);
    hb_dormant_collect(world, dormant);
    world->terrain.ended_old_map = world->terrain.swapped;
    world->terrain.swapped = false;
    world->events_are_current = true;
    world->terrain.changes_met = world->map ? hb_map_changes_hash(world->map) : 0;
    world->step++;
    hb_index_review(world);

    if (events)
        *events = (hb_events){world->events.items, world->events.count, skipped_bullets};
    if (world->routines.count)
        call_routines(world);
    return HB_OK;
}

hb_status hb_world_set_routine(hb_world *world, const char *kind, hb_routine *routine,
                               void *context, hb_error *error)
{
    if (!world)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world is required");
    int32_t number;
    const hb_status status = hb_find_kind(world->table, kind, &number, error);
    if (status)
        return status;
    const size_t kinds = (size_t)hb_table_kind_count(world->table);
    if (!HB_RESERVE(&world->allocator, world->routines, kinds))
        return hb_world_no_memory(error, "routines");
    while (world->routines.count < kinds)
        world->routines.items[world->routines.count++] = (hb_kind_routine){0};
    world->routines.items[number] = (hb_kind_routine){routine, context};
    return HB_OK;
}
