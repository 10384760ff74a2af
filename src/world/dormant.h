// The memory of `once`, for pairs that no longer touch. It can grow without end, so it is kept out
// of the ledger, where each step would copy it. Which of the two holds a pair changes no answer.
//
// It is one sorted list, cut into pages. Forgetting an actor only notes when that happened: its
// pairs are passed over from then on, and each step clears a page or so of such pairs.
#ifndef HB_WORLD_DORMANT_H
#define HB_WORLD_DORMANT_H

#include "world/contact.h"

enum { HB_DORMANT_PAGE = 64 };

typedef struct hb_dormant_pair {
    hb_key key;
    uint64_t since; // The clock when it was added.
    hb_ivec cell;
    uint16_t parts[2];
    int16_t layer;
} hb_dormant_pair;

typedef struct hb_dormant_page {
    hb_dormant_pair pairs[HB_DORMANT_PAGE];
    uint32_t count;
    uint32_t next_free; // From 1, or zero.
} hb_dormant_page;

// The clock when a slot's actor was last removed, and last re-armed or removed.
typedef struct hb_forgotten {
    uint64_t removed, rearmed;
} hb_forgotten;

typedef struct hb_dormant {
    HB_LIST(hb_dormant_page) pages;
    HB_LIST(uint32_t) order; // The pages in use, none of them empty.
    uint32_t first_free;
    HB_LIST(hb_forgotten) forgotten; // By slot. Later slots are in no pair.
    uint64_t map_forgotten, clock;
    size_t sweep_at, sweep_left; // In `order`. With none left, no pair is a forgotten one.
    size_t count;                // Forgotten pairs too.
} hb_dormant;

void hb_dormant_release(hb_world *world);

// After a restore: forgets all, and takes over the ledger's dormant pairs as a step would.
void hb_dormant_refill(hb_world *world);

// Both take effect at once, so they are for the end of the step that has seen the change.
void hb_dormant_forget_actor(hb_dormant *dormant, uint32_t slot, bool removed);
void hb_dormant_forget_map(hb_dormant *dormant);

// Finds what is remembered of the pair in `fresh`, and with `take` removes it.
bool hb_dormant_find(hb_world *world, const hb_contact *fresh, bool take, hb_contact *out);

// Ends a step: takes over the ledger's dormant pairs, if they are many and there is memory.
void hb_dormant_collect(hb_world *world, size_t dormant_in_ledger);

// Of the pairs that are still remembered.
size_t hb_dormant_count(const hb_world *world);

#endif
