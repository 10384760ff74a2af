// Saving and hashing a world's state. Both take the same words, so neither can leave something out.
#include "world/snapshot.h"

enum { STORED_BATCH = 64 };

const hb_envelope hb_snapshot_envelope = {"HBXS", 2, "snapshot"};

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

static inline void store_slot(const hb_slot *slot, hb_ivec at, hb_stored_slot *stored)
{
    const hb_posed_frame *posed = slot->posed;
    if (HB_UNLIKELY(!posed)) {
        *stored = (hb_stored_slot){.flags = slot->flags};
    } else {
        stored->flags = slot->flags | HB_STORED_LIVE | hb_stored_flips(&posed->pose) |
                        (posed->is_custom ? HB_STORED_CUSTOM : 0U);
        stored->kind = posed->kind;
        stored->frame = posed->frame;
        stored->angle = posed->pose.angle;
        stored->scale = posed->pose.scale;
        stored->at = at;
        stored->from = slot->flags & HB_SLOT_SWEEPS ? slot->from : at;
        stored->team = slot->team;
        stored->roles_off = slot->roles_off;
    }
    stored->generation = slot->generation;
    stored->user[0] = (uint32_t)slot->user;
    stored->user[1] = (uint32_t)(slot->user >> 32);
}

static void sink_slots(hb_state_sink *sink, const hb_world *world)
{
    if (hb_sink_skips(sink, world->slots.count, sizeof(hb_stored_slot)))
        return;
    hb_stored_slot batch[STORED_BATCH];
    for (size_t first = 0; first < world->slots.count; first += STORED_BATCH) {
        const size_t count = hb_min_size(STORED_BATCH, world->slots.count - first);
        const hb_slot *slots = world->slots.items + first;
        const hb_ivec *positions = world->positions.items + first;
        for (size_t i = 0; i < count; i++)
            store_slot(&slots[i], positions[i], &batch[i]);
        hb_sink_words(sink, batch, count * HB_WORDS_IN(*batch));
    }
}

// Rewrites the word that ends at `end`, now that it is known.
static void amend_word(const hb_writer *writer, uint64_t end, uint64_t value)
{
    if (writer && writer->data)
        hb_write_number(&(hb_writer){writer->data, writer->capacity, end - 4}, value, 4);
}

static void sink_contacts(hb_state_sink *sink, const hb_world *world, size_t ledger,
                          uint32_t last_tag)
{
    const hb_contacts *past = hb_past_contacts(world, ledger);
    const bool has_dormant = !ledger && world->dormant.count;
    // Counting the dormant pairs can take a pass of its own, which a snapshot can do without.
    const bool counts_first = has_dormant && !(sink->writer && sink->writer->data);
    const hb_stored_ledger head = {
        last_tag, (uint32_t)(past->count + (counts_first ? hb_dormant_count(world) : 0))};
    hb_sink_words(sink, &head, HB_WORDS_IN(head));
    if (hb_sink_skips(sink, head.contact_count, sizeof(hb_stored_contact)))
        return;
    const uint64_t start = sink->writer ? sink->writer->size : 0;
    hb_stored_contact batch[STORED_BATCH];
    hb_contact_walk walk = {0};
    size_t done = 0;
    for (size_t count = STORED_BATCH; count == STORED_BATCH; done += count) {
        count = has_dormant ? hb_walk_contacts(world, &walk, batch, STORED_BATCH)
                            : hb_min_size(STORED_BATCH, past->count - done);
        for (size_t i = 0; !has_dormant && i < count; i++)
            batch[i] = hb_stored_contact_of(&past->items[done + i]);
        hb_sink_words(sink, batch, count * HB_WORDS_IN(*batch));
    }
    amend_word(sink->writer, start, done);
}

static void sink_section(hb_state_sink *sink, const hb_world *world, const hb_section *section)
{
    const uint32_t head[2] = {hb_load_u32((const unsigned char *)section->tag), 0};
    hb_sink_words(sink, head, HB_COUNT_OF(head));
    hb_writer *writer = sink->writer;
    const uint64_t start = writer ? writer->size : 0;
    section->write(sink, world);
    if (writer)
        amend_word(writer, start, writer->size - start);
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

static bool snapshot_needs_version_2(const hb_world *world)
{
    bool needs = world->each_rules || (world->map && hb_map_has_records(world->map));
    for (int i = 0; i < world->rule_count; i++)
        needs |= world->rules[i].given.again != 0;
    for (const hb_section *const *section = hb_sections; *section; section++)
        needs |= (*section)->is_needed(world);
    return needs;
}

hb_status hb_world_snapshot(const hb_world *world, void *buffer, size_t capacity, size_t *size,
                            hb_error *error)
{
    hb_envelope envelope = hb_snapshot_envelope;
    envelope.version = world && snapshot_needs_version_2(world) ? 2 : 1;
    return hb_envelope_save(&envelope, write_world, world, buffer, capacity, size, error);
}

uint64_t hb_world_hash(const hb_world *world)
{
    hb_state_sink sink = {0};
    if (world)
        sink_world(&sink, world);
    return sink.hash;
}
