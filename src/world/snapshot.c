// Saving and hashing a world's state. Both take the same words, so neither can leave something out.
#include "world/snapshot.h"

enum { STORED_BATCH = 64 };

void hb_sink_words(hb_state_sink *sink, const void *words, size_t count)
{
    if (sink->writer) {
        hb_write_words(sink->writer, words, count);
        return;
    }
    uint32_t room[STORED_BATCH * HB_WORDS_IN(hb_stored_slot)];
    for (size_t done = 0; done < count; done += HB_COUNT_OF(room)) {
        hb_writer batch = {(unsigned char *)room, sizeof room, 0};
        hb_write_words(&batch, (const unsigned char *)words + done * sizeof *room,
                       hb_min_size(count - done, HB_COUNT_OF(room)));
        sink->hash = hb_hash_step(sink->hash, hb_checksum(batch.data, (size_t)batch.size));
    }
}

bool hb_sink_skips(hb_state_sink *sink, size_t count, size_t item_size)
{
    if (!sink->writer || sink->writer->data)
        return false;
    hb_write_room(sink->writer, (uint64_t)count * item_size);
    return true;
}

static inline hb_stored_slot stored_slot(const hb_world *world, uint32_t number)
{
    const hb_slot *slot = &world->slots.items[number];
    hb_stored_slot stored = {.generation = slot->generation,
                             .flags = slot->flags,
                             .user = {(uint32_t)slot->user, (uint32_t)(slot->user >> 32)}};
    const hb_posed_frame *posed = slot->posed;
    if (!posed)
        return stored;
    stored.flags |=
        HB_STORED_LIVE | hb_stored_flips(&posed->pose) | (posed->is_custom ? HB_STORED_CUSTOM : 0U);
    stored.kind = posed->kind;
    stored.frame = posed->frame;
    stored.angle = posed->pose.angle;
    stored.scale = posed->pose.scale;
    stored.at = hb_slot_position(world, number);
    stored.from = slot->flags & HB_SLOT_SWEEPS ? slot->from : stored.at;
    stored.team = slot->team;
    stored.roles_off = slot->roles_off;
    return stored;
}

static void sink_slots(hb_state_sink *sink, const hb_world *world)
{
    if (hb_sink_skips(sink, world->slots.count, sizeof(hb_stored_slot)))
        return;
    hb_stored_slot batch[STORED_BATCH];
    for (size_t first = 0; first < world->slots.count; first += STORED_BATCH) {
        const size_t count = hb_min_size(STORED_BATCH, world->slots.count - first);
        for (size_t i = 0; i < count; i++)
            batch[i] = stored_slot(world, (uint32_t)(first + i));
        hb_sink_words(sink, batch, count * HB_WORDS_IN(*batch));
    }
}

static inline hb_stored_contact stored_contact(const hb_contact *contact)
{
    return (hb_stored_contact){.key = {(uint32_t)contact->key, (uint32_t)(contact->key >> 32)},
                               .parts = contact->parts[0] | (uint32_t)contact->parts[1] << 16,
                               .bullet = contact->bullet,
                               .state = contact->state | contact->wait << HB_STORED_WAIT_SHIFT,
                               .layer = contact->layer,
                               .cell = contact->cell};
}

static void sink_contacts(hb_state_sink *sink, const hb_world *world, size_t ledger,
                          uint32_t last_tag)
{
    const hb_contacts *past = hb_past_contacts(world, ledger);
    const size_t total = past->count + (ledger ? 0 : hb_dormant_count(world));
    const hb_stored_ledger head = {last_tag, (uint32_t)total};
    hb_sink_words(sink, &head, HB_WORDS_IN(head));
    if (hb_sink_skips(sink, total, sizeof(hb_stored_contact)))
        return;
    hb_stored_contact batch[STORED_BATCH];
    hb_contact_walk walk = {0};
    for (size_t first = 0; first < total; first += STORED_BATCH) {
        const size_t count = hb_min_size(STORED_BATCH, total - first);
        hb_contact merged[STORED_BATCH];
        const hb_contact *contacts = total == past->count ? past->items + first : merged;
        const size_t ready =
            contacts == merged ? hb_walk_contacts(world, &walk, merged, count) : count;
        for (size_t i = 0; i < ready; i++)
            batch[i] = stored_contact(&contacts[i]);
        hb_sink_words(sink, batch, count * HB_WORDS_IN(*batch));
    }
}

static void sink_section(hb_state_sink *sink, const hb_world *world, const hb_section *section)
{
    const uint32_t head[2] = {hb_load_u32((const unsigned char *)section->tag), 0};
    hb_sink_words(sink, head, HB_COUNT_OF(head));
    hb_writer *writer = sink->writer;
    const uint64_t start = writer ? writer->size : 0;
    section->write(sink, world);
    if (writer && writer->data) {
        hb_writer size = {writer->data, writer->capacity, start - sizeof *head};
        hb_write_number(&size, writer->size - start, sizeof *head);
    }
}

static void sink_world(hb_state_sink *sink, const hb_world *world)
{
    const hb_stored_head head = {{(uint32_t)world->setup, (uint32_t)(world->setup >> 32)},
                                 world->step,
                                 (uint32_t)world->slots.count,
                                 (uint32_t)world->swarms.count,
                                 world->map != NULL};
    hb_sink_words(sink, &head, HB_WORDS_IN(head));
    sink_slots(sink, world);
    for (size_t i = 0; i <= world->swarms.count; i++)
        sink_contacts(sink, world, i, i ? world->swarms.items[i - 1].last_tag : 0);
    if (world->map && sink->writer)
        hb_map_write_changes(world->map, sink->writer);
    else if (world->map)
        sink->hash = hb_hash_step(hb_hash_step(sink->hash, hb_map_identity(world->map)),
                                  hb_map_changes_hash(world->map));
    for (const hb_section *const *section = hb_sections; *section; section++)
        if ((*section)->is_needed(world))
            sink_section(sink, world, *section);
}

static void write_world(hb_writer *writer, const void *world)
{
    sink_world(&(hb_state_sink){.writer = writer}, world);
}

hb_status hb_world_snapshot(const hb_world *world, void *buffer, size_t capacity, size_t *size,
                            hb_error *error)
{
    bool has_sections = false;
    for (const hb_section *const *section = hb_sections; world && *section; section++)
        has_sections |= (*section)->is_needed(world);
    const hb_envelope envelope = hb_snapshot_envelope(has_sections);
    return hb_envelope_save(&envelope, write_world, world, buffer, capacity, size, error);
}

uint64_t hb_world_hash(const hb_world *world)
{
    hb_state_sink sink = {0};
    if (world)
        sink_world(&sink, world);
    return sink.hash;
}
