// Restoring a snapshot. It is read twice: once to check it and to get all that it needs, and then,
// when nothing can fail, to change the world.
#include "world/outcome.h"
#include "world/snapshot.h"

// What follows the contacts.
typedef struct snapshot_tail {
    hb_reader map_changes, sections[HB_MAX_SECTIONS];
    size_t sections_prepared;
} snapshot_tail;

// Most actors look as they did a few steps ago, and so keep their posed frames. Making a pose to
// compare would stall on its two flips, stored as bytes and loaded as one word.
static inline bool needs_new_posed_frame(const hb_world *world, size_t number,
                                         const hb_stored_slot *stored)
{
    const hb_posed_frame *now =
        number < world->slots.count ? world->slots.items[number].posed : NULL;
    return stored->flags & HB_STORED_LIVE &&
           !(now && !now->is_custom && now->kind == stored->kind && now->frame == stored->frame &&
             now->pose.angle == stored->angle && now->pose.scale == stored->scale &&
             hb_stored_flips(&now->pose) ==
                 (stored->flags & (HB_STORED_FLIP_X | HB_STORED_FLIP_Y)));
}

static bool position_is_in_range(hb_ivec at)
{
    const uint32_t limit = HB_MAX_POSITION * HB_GRID;
    return ((uint32_t)at.x + limit <= 2 * limit) & ((uint32_t)at.y + limit <= 2 * limit);
}

static bool stored_slot_is_sound(const hb_stored_slot *stored)
{
    const uint32_t of_the_living = HB_STORED_LIVE | HB_STORED_CUSTOM | HB_STORED_FLIP_X |
                                   HB_STORED_FLIP_Y | (HB_SLOT_FLAGS & ~HB_SLOT_REMOVED);
    const bool flags_agree = stored->flags & HB_STORED_LIVE
                                 ? !(stored->flags & ~of_the_living)
                                 : !(stored->flags & ~(uint32_t)HB_SLOT_REMOVED);
    return flags_agree && stored->generation && position_is_in_range(stored->at) &&
           position_is_in_range(stored->from);
}

static hb_status prepare_slots(hb_restore *restore, hb_error *error)
{
    hb_world *world = restore->world;
    if (!hb_reserve_slots(world, restore->head.slot_count))
        return hb_world_no_memory(error, "a snapshot's actors");
    for (uint32_t i = 0; i < restore->head.slot_count; i++) {
        const hb_stored_slot stored = hb_restored_slot(restore, i);
        if (!stored_slot_is_sound(&stored))
            return hb_snapshot_damaged(error, "slot", i);
        restore->custom_slots += (stored.flags & HB_STORED_CUSTOM) != 0;
        if (stored.flags & HB_STORED_CUSTOM || !needs_new_posed_frame(world, i, &stored))
            continue;
        const hb_status status = hb_restore_pose(restore, i, hb_stored_frame_pose(&stored), error);
        if (status)
            return status;
    }
    return HB_OK;
}

static void commit_slots(const hb_restore *restore)
{
    hb_world *world = restore->world;
    const size_t count = restore->head.slot_count;
    for (size_t i = count; i < world->slots.count; i++)
        hb_posed_frame_release(&world->posing.frames, world->slots.items[i].posed);
    world->free_slots.count = (count + 63) / 64;
    world->first_free_word = world->unsettled.count = world->index.reshaped.count = 0;
    for (size_t i = 0; i < world->free_slots.count; i++)
        world->free_slots.items[i] = 0;

    for (uint32_t i = 0; i < count; i++) {
        const hb_stored_slot stored = hb_restored_slot(restore, i);
        const bool is_live = stored.flags & HB_STORED_LIVE;
        hb_posed_frame *posed = i < world->slots.count ? world->slots.items[i].posed : NULL;
        if (!is_live)
            hb_posed_frame_release(&world->posing.frames, posed);
        world->slots.items[i] = (hb_slot){.posed = is_live ? posed : NULL,
                                          .generation = stored.generation,
                                          .team = stored.team,
                                          .roles_off = stored.roles_off,
                                          .flags = stored.flags & HB_SLOT_FLAGS,
                                          .shown = {stored.kind, stored.frame},
                                          .from = stored.from,
                                          .user = hb_join_words(stored.user)};
        world->positions.items[i] = stored.at;
        world->living.items[i] = is_live ? stored.generation : 0;
        if (stored.flags & (HB_STORED_CUSTOM | (HB_SLOT_FLAGS & ~HB_SLOT_DISABLED))) {
            world->slots.items[i].unsettled = true;
            world->unsettled.items[world->unsettled.count++] = i;
        }
        if (!stored.flags)
            hb_free_slot(world, i);
    }
    world->slots.count = world->positions.count = world->living.count = count;
    hb_commit_poses_quietly(world);
}

static bool may_have_contacts(const hb_restore *restore, uint32_t slot)
{
    if (slot >= restore->head.slot_count)
        return false;
    const uint32_t flags = hb_restored_flags(restore, slot);
    return flags && !(flags & HB_SLOT_NEW);
}

static bool contact_is_sound(const hb_restore *restore, const hb_contact *contact, bool of_swarm)
{
    const uint32_t first = hb_key_first(contact->key), second = hb_key_second(contact->key);
    const bool reversed = contact->key & HB_KEY_REVERSED, on_map = second == HB_MAP_SLOT;
    return (of_swarm ? first != 0 : first != second && may_have_contacts(restore, first)) &&
           (on_map || may_have_contacts(restore, second)) && (of_swarm || on_map || !reversed) &&
           hb_key_rule(contact->key) < restore->world->rule_count && contact->state &&
           hb_wait_is_sound(&restore->world->rules[hb_key_rule(contact->key)].given, contact);
}

// Reads the contacts into the ledger's spare list.
static hb_status prepare_contacts(const hb_restore *restore, hb_reader *reader,
                                  hb_world_swarm *swarm, hb_error *error)
{
    hb_world *world = restore->world;
    hb_contacts *contacts = swarm ? &swarm->ledger.next : &world->ledger.next;
    hb_stored_ledger head;
    hb_read_words(reader, &head, HB_WORDS_IN(head));
    if (!hb_read_has(reader, head.contact_count, sizeof(hb_stored_contact)))
        return hb_snapshot_damaged(error, "byte", reader->at);
    if (!HB_RESERVE(&world->allocator, *contacts, head.contact_count))
        return hb_world_no_memory(error, "a snapshot's contacts");
    if (swarm)
        swarm->pending_tag = head.last_tag;
    const unsigned char *bytes =
        hb_read_bytes(reader, (uint64_t)head.contact_count * sizeof(hb_stored_contact));
    for (size_t i = 0; i < head.contact_count; i++) {
        hb_stored_contact stored;
        hb_load_words(&stored, bytes + i * sizeof stored, HB_WORDS_IN(stored));
        hb_contact *contact = &contacts->items[i];
        *contact = (hb_contact){.key = hb_join_words(stored.key),
                                .parts = {(uint16_t)stored.parts, (uint16_t)(stored.parts >> 16)},
                                .bullet = stored.bullet,
                                .state = (uint16_t)(stored.state & HB_CONTACT_KEPT),
                                .wait = stored.state >> HB_STORED_WAIT_SHIFT,
                                .layer = (int16_t)stored.layer,
                                .cell = stored.cell};
        if (!contact_is_sound(restore, contact, swarm) ||
            (i && hb_contact_order(world->each_rules, contact - 1, contact) >= 0))
            return hb_snapshot_damaged(error, "contact", i);
    }
    contacts->count = head.contact_count;
    return HB_OK;
}

// Takes the next section's contents if it has this tag, and otherwise none.
static hb_reader read_section(hb_reader *reader, const char *tag)
{
    hb_reader contents = {.data = reader->data};
    if (!hb_read_has(reader, 4, 1) || memcmp(reader->data + reader->at, tag, 4) != 0)
        return contents;
    hb_read_bytes(reader, 4);
    const uint64_t size = hb_read_number(reader, 4);
    const unsigned char *bytes = hb_read_bytes(reader, size);
    return bytes ? (hb_reader){.data = bytes, .size = (size_t)size} : contents;
}

static hb_status prepare_sections(hb_restore *restore, hb_reader *reader, snapshot_tail *tail,
                                  hb_error *error)
{
    const bool has_sections = hb_envelope_version(reader) >= 2;
    for (size_t i = 0; hb_sections[i]; i++) {
        const hb_section *section = hb_sections[i];
        hb_reader contents = tail->sections[i] =
            has_sections ? read_section(reader, section->tag) : (hb_reader){.data = reader->data};
        const hb_status status = section->prepare(restore, &contents, error);
        if (status)
            return status;
        tail->sections_prepared++;
        if (contents.size && (contents.overrun || contents.at != contents.size))
            return hb_fail(error, HB_ERR_FORMAT, "the snapshot is damaged, in section %s",
                           section->tag);
    }
    hb_world *world = restore->world;
    return HB_RESERVE(&world->allocator, world->extras, restore->extras)
               ? HB_OK
               : hb_world_no_memory(error, "a snapshot's actors");
}

static hb_status prepare_restore(hb_restore *restore, hb_reader *reader, snapshot_tail *tail,
                                 hb_error *error)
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
        return hb_snapshot_damaged(error, "byte", reader->at);
    hb_status status = prepare_slots(restore, error);
    for (size_t i = 0; !status && i <= world->swarms.count; i++)
        status = prepare_contacts(restore, reader, i ? &world->swarms.items[i - 1] : NULL, error);
    tail->map_changes = *reader;
    if (!status && world->map)
        status = hb_map_prepare_changes(world->map, reader, error);
    return status;
}

hb_status hb_world_restore(hb_world *world, const void *snapshot, size_t size, hb_error *error)
{
    hb_reader reader;
    hb_status status = hb_world_check_idle(world, "restore", error);
    if (!status)
        status = hb_envelope_open(&hb_snapshot_envelope, snapshot, size, &reader, error);
    if (status)
        return status;
    hb_restore restore = {.world = world};
    snapshot_tail tail = {0};
    status = prepare_restore(&restore, &reader, &tail, error);
    if (!status)
        status = prepare_sections(&restore, &reader, &tail, error);
    if (!status)
        status = hb_envelope_close(&hb_snapshot_envelope, &reader, error);
    if (status) {
        for (size_t i = 0; i < tail.sections_prepared; i++)
            if (hb_sections[i]->abandon)
                hb_sections[i]->abandon(&restore, &tail.sections[i]);
        hb_abandon_poses(world);
        return status;
    }

    hb_extras_drop_all(world);
    commit_slots(&restore);
    hb_ledger_turn(&world->ledger);
    hb_dormant_refill(world);
    world->events_are_current = false;
    for (size_t i = 0; i < world->swarms.count; i++) {
        hb_ledger_turn(&world->swarms.items[i].ledger);
        world->swarms.items[i].last_tag = world->swarms.items[i].pending_tag;
    }
    if (world->map)
        hb_map_apply_changes(world->map, &tail.map_changes);
    world->step = restore.head.step;
    for (size_t i = 0; hb_sections[i]; i++)
        hb_sections[i]->commit(&restore, &tail.sections[i]);
    hb_index_reset(world);
    return HB_OK;
}
