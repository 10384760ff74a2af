// A world's state as stored. Inside the envelope, all of it is 32-bit words:
//
//   hb_stored_head
//   hb_stored_slot, for each slot
//   for the actors, and then for each swarm: hb_stored_ledger, and its hb_stored_contacts
//   the map's changed cells, if there is a map
//   in version 2, sections in the order of hb_sections: a tag, a size in bytes, and the contents
//
// A world that uses nothing newer is saved as version 1, and has the hash that it has always had.
#ifndef HB_WORLD_SNAPSHOT_H
#define HB_WORLD_SNAPSHOT_H

#include "base/bytes.h"
#include "tiles/changes.h"
#include "world/world.h"

typedef struct hb_stored_head {
    uint32_t setup[2]; // Must match the world that restores it.
    uint32_t step, slot_count, swarm_count, has_map;
} hb_stored_head;

// With the slot's own flags.
enum {
    HB_STORED_LIVE = 0x100,
    HB_STORED_FLIP_X = 0x200,
    HB_STORED_FLIP_Y = 0x400,
    HB_STORED_CUSTOM = 0x800, // The rest of its frame and pose is in posing_section.c.
};

static inline uint32_t hb_stored_flips(const hb_pose *pose)
{
    return (pose->flip_x ? HB_STORED_FLIP_X : 0U) | (pose->flip_y ? HB_STORED_FLIP_Y : 0U);
}

typedef struct hb_stored_slot {
    uint32_t generation, flags;
    int32_t kind, frame;
    float angle, scale;
    hb_ivec at, from;
    int32_t team;
    uint32_t roles_off;
    uint32_t user[2];
} hb_stored_slot;

static inline hb_frame_pose hb_stored_frame_pose(const hb_stored_slot *stored)
{
    return (hb_frame_pose){.kind = stored->kind,
                           .frame = stored->frame,
                           .pose = {stored->angle, stored->scale, stored->flags & HB_STORED_FLIP_X,
                                    stored->flags & HB_STORED_FLIP_Y}};
}

typedef struct hb_stored_ledger {
    uint32_t last_tag, contact_count;
} hb_stored_ledger;

typedef struct hb_stored_contact {
    uint32_t key[2];
    uint32_t parts, bullet;
    uint32_t state; // Above its flags, the `wait` of a rule with `again`.
    int32_t layer;
    hb_ivec cell;
} hb_stored_contact;

enum { HB_STORED_WAIT_SHIFT = 3 };

static inline hb_stored_contact hb_stored_contact_of(const hb_contact *contact)
{
    return (hb_stored_contact){.key = {(uint32_t)contact->key, (uint32_t)(contact->key >> 32)},
                               .parts = contact->parts[0] | (uint32_t)contact->parts[1] << 16,
                               .bullet = contact->bullet,
                               .state = contact->state | contact->wait << HB_STORED_WAIT_SHIFT,
                               .layer = contact->layer,
                               .cell = contact->cell};
}

// Goes through the actors' past contacts and the dormant pairs together, in order. Start at zero.
typedef struct hb_contact_walk {
    size_t past, page, pair;
} hb_contact_walk;

// Returns how many it writes, which is less than `room` only at the end.
size_t hb_walk_contacts(const hb_world *world, hb_contact_walk *walk, hb_stored_contact *stored,
                        size_t room);

#define HB_WORDS_IN(item) (sizeof(item) / sizeof(uint32_t))

extern const hb_envelope hb_snapshot_envelope;

// Where state goes: to a writer, or with none into the hash.
typedef struct hb_state_sink {
    hb_writer *writer;
    uint64_t hash;
} hb_state_sink;

// The hash depends on how the words are split into calls, so the state alone must decide that.
void hb_sink_words(hb_state_sink *sink, const void *words, size_t count);

// When a snapshot is only being measured, counts the items and returns true: do not make them.
bool hb_sink_skips(hb_state_sink *sink, size_t count, size_t item_size);

// A snapshot on its way into a world.
typedef struct hb_restore {
    hb_world *world;
    hb_stored_head head;
    const unsigned char *slots;
    uint32_t custom_slots;
    size_t extras; // A section adds how many times it will call hb_extra_take.
} hb_restore;

// `number` is below the head's `slot_count`.
static inline hb_stored_slot hb_restored_slot(const hb_restore *restore, size_t number)
{
    hb_stored_slot stored;
    hb_load_words(&stored, restore->slots + number * sizeof stored, HB_WORDS_IN(stored));
    return stored;
}

static inline uint32_t hb_restored_flags(const hb_restore *restore, size_t number)
{
    return hb_load_u32(restore->slots + number * sizeof(hb_stored_slot) +
                       offsetof(hb_stored_slot, flags));
}

// Whether the snapshot has an actor in this slot. Any number will do.
static inline bool hb_restored_slot_is_live(const hb_restore *restore, size_t number)
{
    return number < restore->head.slot_count && hb_restored_flags(restore, number) & HB_STORED_LIVE;
}

#define hb_snapshot_damaged(error, what, number)                                                   \
    hb_fail(error, HB_ERR_FORMAT, "the snapshot is damaged, at " what " %zu", (size_t)(number))

// hb_slot_prepare_pose, with the errors of a restore.
static inline hb_status hb_restore_pose(const hb_restore *restore, uint32_t slot,
                                        hb_frame_pose wanted, hb_error *error)
{
    const hb_status status = hb_slot_prepare_pose(restore->world, slot, wanted, error);
    if (!status || status == HB_ERR_MEMORY)
        return status;
    hb_error_locate(error, "the snapshot does not suit the table: slot %lu", (unsigned long)slot);
    if (error)
        error->status = HB_ERR_FORMAT;
    return HB_ERR_FORMAT;
}

// The state of one optional feature. A restore calls every section, each time with a new reader of
// its contents, which are empty if the snapshot lacks it.
typedef struct hb_section {
    char tag[5];
    bool (*is_needed)(const hb_world *world);
    // Both saves and hashes. Equal states give equal words, whatever their past. Never allocates.
    void (*write)(hb_state_sink *sink, const hb_world *world);
    // Reads and checks all of the contents, and takes what memory they need. It changes no state,
    // and keeps nothing if it fails. The slots and the contacts have been checked.
    hb_status (*prepare)(hb_restore *restore, hb_reader *contents, hb_error *error);
    // Gives back what `prepare` took, when something later fails. May be NULL.
    void (*abandon)(hb_restore *restore, hb_reader *contents);
    // Cannot fail. The slots, contacts and map cells are already the snapshot's, and no actor has
    // an extra. The index is reset afterwards.
    void (*commit)(hb_restore *restore, hb_reader *contents);
} hb_section;

enum { HB_MAX_SECTIONS = 16 };

// In stored order, up to a NULL.
extern const hb_section *const hb_sections[HB_MAX_SECTIONS];

// Low word first.
static inline uint64_t hb_join_words(const uint32_t *words)
{
    return words[0] | (uint64_t)words[1] << 32;
}

#endif
