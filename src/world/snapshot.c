// Saving and hashing a world's state. Both take the same words, so neither can leave something out.
#include "world/snapshot.h"

enum { STORED_BATCH = 64 };

const hb_envelope hb_snapshot_envelope = {"HBXS", 1, "snapshot"};

// With no writer, the words go into the hash.
typedef struct state_sink {
    hb_writer *writer;
    uint64_t hash;
} state_sink;

static void sink_words(state_sink *sink, const void *words, size_t count)
{
    if (sink->writer) {
        hb_write_words(sink->writer, words, count);
        return;
    }
    unsigned char bytes[STORED_BATCH * sizeof(hb_stored_slot)];
    hb_writer batch = {bytes, sizeof bytes, 0};
    hb_write_words(&batch, words, count);
    sink->hash = hb_hash_step(sink->hash, hb_checksum(bytes, (size_t)batch.size));
}

// When only measuring, counts the items without making them.
static bool sink_skips(state_sink *sink, size_t count, size_t item_size)
{
    if (!sink->writer || sink->writer->data)
        return false;
    hb_write_room(sink->writer, (uint64_t)count * item_size);
    return true;
}

static inline hb_stored_slot stored_slot(const hb_slot *slot)
{
    hb_stored_slot stored = {.generation = slot->generation,
                             .flags = slot->flags,
                             .user = {(uint32_t)slot->user, (uint32_t)(slot->user >> 32)}};
    const hb_figure *figure = slot->figure;
    if (!figure)
        return stored;
    stored.flags |= HB_STORED_LIVE | hb_stored_flips(&figure->pose);
    stored.kind = figure->kind;
    stored.frame = figure->frame;
    stored.angle = figure->pose.angle;
    stored.scale = figure->pose.scale;
    stored.at = slot->at;
    stored.from = hb_slot_mover(slot).from;
    stored.team = slot->team;
    stored.roles_off = slot->roles_off;
    return stored;
}

static void sink_slots(state_sink *sink, const hb_world *world)
{
    if (sink_skips(sink, world->slots.count, sizeof(hb_stored_slot)))
        return;
    hb_stored_slot batch[STORED_BATCH];
    for (size_t first = 0; first < world->slots.count; first += STORED_BATCH) {
        const size_t count = hb_min_size(STORED_BATCH, world->slots.count - first);
        for (size_t i = 0; i < count; i++)
            batch[i] = stored_slot(&world->slots.items[first + i]);
        sink_words(sink, batch, count * HB_WORDS_IN(*batch));
    }
}

static void sink_contacts(state_sink *sink, const hb_contacts *contacts, uint32_t last_tag)
{
    const hb_stored_ledger head = {last_tag, (uint32_t)contacts->count};
    sink_words(sink, &head, HB_WORDS_IN(head));
    if (sink_skips(sink, contacts->count, sizeof(hb_stored_contact)))
        return;
    hb_stored_contact batch[STORED_BATCH];
    for (size_t first = 0; first < contacts->count; first += STORED_BATCH) {
        const size_t count = hb_min_size(STORED_BATCH, contacts->count - first);
        for (size_t i = 0; i < count; i++) {
            const hb_contact *contact = &contacts->items[first + i];
            batch[i] =
                (hb_stored_contact){.key = {(uint32_t)contact->key, (uint32_t)(contact->key >> 32)},
                                    .parts = contact->parts[0] | (uint32_t)contact->parts[1] << 16,
                                    .bullet = contact->bullet,
                                    .state = contact->state,
                                    .layer = contact->layer,
                                    .cell = contact->cell};
        }
        sink_words(sink, batch, count * HB_WORDS_IN(*batch));
    }
}

static void sink_world(state_sink *sink, const hb_world *world)
{
    const hb_stored_head head = {{(uint32_t)world->setup, (uint32_t)(world->setup >> 32)},
                                 world->step,
                                 (uint32_t)world->slots.count,
                                 (uint32_t)world->swarms.count,
                                 world->map != NULL};
    sink_words(sink, &head, HB_WORDS_IN(head));
    sink_slots(sink, world);
    for (size_t i = 0; i <= world->swarms.count; i++)
        sink_contacts(sink, hb_past_contacts(world, i),
                      i ? world->swarms.items[i - 1].last_tag : 0);
    if (world->map && sink->writer)
        hb_map_write_changes(world->map, sink->writer);
    else if (world->map)
        sink->hash = hb_hash_step(hb_hash_step(sink->hash, hb_map_identity(world->map)),
                                  hb_map_changes_hash(world->map));
}

static void write_world(hb_writer *writer, const void *world)
{
    sink_world(&(state_sink){.writer = writer}, world);
}

hb_status hb_world_snapshot(const hb_world *world, void *buffer, size_t capacity, size_t *size,
                            hb_error *error)
{
    return hb_envelope_save(&hb_snapshot_envelope, write_world, world, buffer, capacity, size,
                            error);
}

uint64_t hb_world_hash(const hb_world *world)
{
    state_sink sink = {0};
    if (world)
        sink_world(&sink, world);
    return sink.hash;
}
