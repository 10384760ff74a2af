// A world's state as stored. Inside the envelope, all of it is 32-bit words:
//
//   hb_stored_head
//   hb_stored_slot, for each slot
//   for the actors, and then for each swarm: hb_stored_ledger, and its hb_stored_contacts
//   the map's changed cells, if there is a map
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
enum { HB_STORED_LIVE = 0x100, HB_STORED_FLIP_X = 0x200, HB_STORED_FLIP_Y = 0x400 };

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

typedef struct hb_stored_ledger {
    uint32_t last_tag, contact_count;
} hb_stored_ledger;

typedef struct hb_stored_contact {
    uint32_t key[2];
    uint32_t parts, bullet, state;
    int32_t layer;
    hb_ivec cell;
} hb_stored_contact;

#define HB_WORDS_IN(item) (sizeof(item) / sizeof(uint32_t))

extern const hb_envelope hb_snapshot_envelope;

// Low word first.
static inline uint64_t hb_join_words(const uint32_t *words)
{
    return words[0] | (uint64_t)words[1] << 32;
}

#endif
