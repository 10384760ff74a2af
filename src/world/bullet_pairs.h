// Contacts between the bullets of two swarms. A key has room for only one tag, so these have lists
// of their own, but they go through the same stages as the others.
#ifndef HB_WORLD_BULLET_PAIRS_H
#define HB_WORLD_BULLET_PAIRS_H

#include "world/contact.h"

typedef struct hb_paired_bullet {
    uint32_t swarm, tag;
    uint32_t index; // Where it was last seen, or HB_NO_BULLET.
    uint32_t rank;  // For a fresh pair: its place in its swarm's `tagged`.
} hb_paired_bullet;

typedef struct hb_bullet_pair {
    hb_paired_bullet sides[2]; // The lower swarm's comes first.
    hb_contact contact;        // Its key has only the rule, and HB_KEY_REVERSED if side 0 is b.
} hb_bullet_pair;

typedef HB_LIST(hb_bullet_pair) hb_bullet_pair_list;

// As hb_ledger. Each list is in hb_bullet_pair_order.
typedef struct hb_bullet_pairs {
    hb_bullet_pair_list past, fresh, next;
} hb_bullet_pairs;

// By swarms, then tags, then key: below, at or above zero.
int hb_bullet_pair_order(const hb_bullet_pair *a, const hb_bullet_pair *b);

// The stages of a step, in order. The first two are false if there is no memory.

// Fills `fresh`, with no tags yet.
bool hb_find_bullet_pairs(hb_world *world);
// Once the swarms have tagged them: sorts them, and makes room for the rest of the step. Adds the
// most events that they can have to `events`.
bool hb_reserve_bullet_pairs(hb_world *world, size_t *events);
void hb_mark_yielded_bullet_pairs(hb_world *world);
void hb_write_bullet_pair_events(hb_world *world);

// The next list becomes the past one.
static inline void hb_bullet_pairs_turn(hb_bullet_pairs *pairs)
{
    const hb_bullet_pair_list spare = {pairs->past.items, 0, pairs->past.capacity};
    pairs->past = pairs->next;
    pairs->next = spare;
}

#endif
