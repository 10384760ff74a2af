// Restoring a snapshot. It is read twice: once to check it and to get all that it needs, and then,
// when nothing can fail, to change the world.
#include "world/snapshot.h"

typedef struct world_restore {
    hb_world *world;
    hb_stored_head head;
    const unsigned char *slots;
    size_t slots_prepared;
    hb_reader map_changes;
} world_restore;

#define snapshot_damaged(error, what, number)                                                      \
    hb_fail(error, HB_ERR_FORMAT, "the snapshot is damaged, at " what " %zu", (size_t)(number))

static inline hb_stored_slot slot_in_snapshot(const world_restore *restore, size_t number)
{
    hb_stored_slot stored;
    hb_load_words(&stored, restore->slots + number * sizeof stored, HB_WORDS_IN(stored));
    return stored;
}

static inline hb_look stored_look(const hb_stored_slot *stored)
{
    return (hb_look){stored->kind,
                     stored->frame,
                     {stored->angle, stored->scale, stored->flags & HB_STORED_FLIP_X,
                      stored->flags & HB_STORED_FLIP_Y}};
}

// Most actors look as they did a few steps ago, and so keep their figures. Making a pose to compare
// would stall on its two flips, stored as bytes and loaded as one word.
static inline bool needs_new_figure(const hb_world *world, size_t number,
                                    const hb_stored_slot *stored)
{
    const hb_figure *now = number < world->slots.count ? world->slots.items[number].figure : NULL;
    return stored->flags & HB_STORED_LIVE &&
           !(now && now->kind == stored->kind && now->frame == stored->frame &&
             now->pose.angle == stored->angle && now->pose.scale == stored->scale &&
             hb_stored_flips(&now->pose) ==
                 (stored->flags & (HB_STORED_FLIP_X | HB_STORED_FLIP_Y)));
}

static bool cells_are_in_range(hb_ivec at)
{
    return hb_max64(hb_abs64(at.x), hb_abs64(at.y)) <= (int64_t)HB_MAX_POSITION * HB_GRID;
}

static bool stored_slot_is_sound(const hb_stored_slot *stored)
{
    const uint32_t of_the_living =
        HB_STORED_LIVE | HB_STORED_FLIP_X | HB_STORED_FLIP_Y | (HB_SLOT_FLAGS & ~HB_SLOT_REMOVED);
    const bool flags_agree = stored->flags & HB_STORED_LIVE
                                 ? !(stored->flags & ~of_the_living)
                                 : !(stored->flags & ~(uint32_t)HB_SLOT_REMOVED);
    return flags_agree && stored->generation && cells_are_in_range(stored->at) &&
           cells_are_in_range(stored->from);
}

static hb_status prepare_slots(world_restore *restore, hb_error *error)
{
    hb_world *world = restore->world;
    if (!hb_reserve_slots(world, restore->head.slot_count))
        return hb_world_no_memory(error, "a snapshot's actors");
    for (size_t i = 0; i < restore->head.slot_count; restore->slots_prepared = ++i) {
        const hb_stored_slot stored = slot_in_snapshot(restore, i);
        if (!stored_slot_is_sound(&stored))
            return snapshot_damaged(error, "slot", i);
        if (!needs_new_figure(world, i, &stored))
            continue;
        hb_figure *figure;
        const hb_status status =
            hb_figure_acquire(&world->figures, world->table, stored_look(&stored), &figure, error);
        if (status == HB_ERR_MEMORY)
            return status;
        if (status) {
            hb_error_locate(error, "the snapshot does not suit the table: slot %zu", i);
            if (error)
                error->status = HB_ERR_FORMAT;
            return HB_ERR_FORMAT;
        }
    }
    return HB_OK;
}

static void abandon_slots(const world_restore *restore)
{
    hb_world *world = restore->world;
    for (size_t i = 0; i < restore->slots_prepared; i++) {
        const hb_stored_slot stored = slot_in_snapshot(restore, i);
        if (needs_new_figure(world, i, &stored))
            hb_figure_release(&world->figures,
                              hb_figure_find(&world->figures, world->table, stored_look(&stored)));
    }
}

static void commit_slots(const world_restore *restore)
{
    hb_world *world = restore->world;
    const size_t count = restore->head.slot_count;
    for (size_t i = count; i < world->slots.count; i++)
        hb_figure_release(&world->figures, world->slots.items[i].figure);
    world->free_slots.count = (count + 63) / 64;
    world->first_free_word = 0;
    for (size_t i = 0; i < world->free_slots.count; i++)
        world->free_slots.items[i] = 0;

    for (uint32_t i = 0; i < count; i++) {
        const hb_stored_slot stored = slot_in_snapshot(restore, i);
        hb_figure *old = i < world->slots.count ? world->slots.items[i].figure : NULL,
                  *figure = old;
        if (needs_new_figure(world, i, &stored)) {
            figure = hb_figure_find(&world->figures, world->table, stored_look(&stored));
            hb_figure_release(&world->figures, old);
        } else if (!(stored.flags & HB_STORED_LIVE)) {
            figure = NULL;
            hb_figure_release(&world->figures, old);
        }
        world->slots.items[i] = (hb_slot){.at = stored.at,
                                          .figure = figure,
                                          .generation = stored.generation,
                                          .team = stored.team,
                                          .roles_off = stored.roles_off,
                                          .flags = stored.flags & HB_SLOT_FLAGS,
                                          .from = stored.from,
                                          .user = hb_join_words(stored.user)};
        world->living.items[i] = figure ? stored.generation : 0;
        if (!stored.flags)
            hb_free_slot(world, i);
    }
    world->slots.count = world->living.count = count;
}

static bool may_have_contacts(const world_restore *restore, uint32_t slot)
{
    if (slot >= restore->head.slot_count)
        return false;
    const uint32_t flags = slot_in_snapshot(restore, slot).flags;
    return flags && !(flags & HB_SLOT_NEW);
}

static bool contact_is_sound(const world_restore *restore, const hb_contact *contact, bool of_swarm)
{
    const uint32_t first = hb_key_first(contact->key), second = hb_key_second(contact->key);
    const bool reversed = contact->key & HB_KEY_REVERSED, on_map = second == HB_MAP_SLOT;
    return (of_swarm ? first != 0 : first != second && may_have_contacts(restore, first)) &&
           (on_map || may_have_contacts(restore, second)) && (of_swarm || on_map || !reversed) &&
           hb_key_rule(contact->key) < restore->world->rule_count && contact->state &&
           contact->state <= HB_CONTACT_KEPT;
}

// Reads the contacts into the ledger's spare list.
static hb_status prepare_contacts(const world_restore *restore, hb_reader *reader,
                                  hb_world_swarm *swarm, hb_error *error)
{
    hb_world *world = restore->world;
    hb_contacts *contacts = swarm ? &swarm->ledger.next : &world->ledger.next;
    hb_stored_ledger head;
    hb_read_words(reader, &head, HB_WORDS_IN(head));
    if (!hb_read_has(reader, head.contact_count, sizeof(hb_stored_contact)))
        return snapshot_damaged(error, "byte", reader->at);
    if (!HB_RESERVE(&world->allocator, *contacts, head.contact_count))
        return hb_world_no_memory(error, "a snapshot's contacts");
    if (swarm)
        swarm->pending_tag = head.last_tag;
    for (size_t i = 0; i < head.contact_count; i++) {
        hb_stored_contact stored;
        hb_read_words(reader, &stored, HB_WORDS_IN(stored));
        hb_contact *contact = &contacts->items[i];
        *contact = (hb_contact){.key = hb_join_words(stored.key),
                                .parts = {(uint16_t)stored.parts, (uint16_t)(stored.parts >> 16)},
                                .bullet = stored.bullet,
                                .state = (uint16_t)stored.state,
                                .layer = (int16_t)stored.layer,
                                .cell = stored.cell};
        if (!contact_is_sound(restore, contact, swarm) || (i && contact[-1].key >= contact->key))
            return snapshot_damaged(error, "contact", i);
    }
    contacts->count = head.contact_count;
    return HB_OK;
}

static hb_status prepare_restore(world_restore *restore, hb_reader *reader, hb_error *error)
{
    hb_world *world = restore->world;
    const hb_stored_head *head = &restore->head;
    hb_read_words(reader, &restore->head, HB_WORDS_IN(*head));
    if (hb_join_words(head->setup) != world->setup || head->swarm_count != world->swarms.count ||
        head->has_map != (world->map != NULL))
        return hb_fail(error, HB_ERR_FORMAT,
                       "the snapshot is of a world with other rules, swarms, kinds, roles or map");
    restore->slots = hb_read_bytes(reader, (uint64_t)head->slot_count * sizeof(hb_stored_slot));
    if (!restore->slots || head->slot_count > HB_MAX_ACTORS)
        return snapshot_damaged(error, "byte", reader->at);
    hb_status status = prepare_slots(restore, error);
    for (size_t i = 0; !status && i <= world->swarms.count; i++)
        status = prepare_contacts(restore, reader, i ? &world->swarms.items[i - 1] : NULL, error);
    restore->map_changes = *reader;
    if (!status && world->map)
        status = hb_map_prepare_changes(world->map, reader, error);
    return status ? status : hb_envelope_close(&hb_snapshot_envelope, reader, error);
}

hb_status hb_world_restore(hb_world *world, const void *snapshot, size_t size, hb_error *error)
{
    hb_reader reader;
    hb_status status = hb_world_check_idle(world, "restore", error);
    if (!status)
        status = hb_envelope_open(&hb_snapshot_envelope, snapshot, size, &reader, error);
    if (status)
        return status;
    world_restore restore = {.world = world};
    status = prepare_restore(&restore, &reader, error);
    if (status) {
        abandon_slots(&restore);
        return status;
    }

    commit_slots(&restore);
    hb_ledger_turn(&world->ledger);
    for (size_t i = 0; i < world->swarms.count; i++) {
        hb_ledger_turn(&world->swarms.items[i].ledger);
        world->swarms.items[i].last_tag = world->swarms.items[i].pending_tag;
    }
    if (world->map)
        hb_map_apply_changes(world->map, &restore.map_changes);
    world->step = restore.head.step;
    world->unsettled = true;
    hb_index_reset(world);
    return HB_OK;
}
