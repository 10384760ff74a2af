// Contacts: what touches in this step, and what is remembered from those before.
#ifndef HB_WORLD_CONTACT_H
#define HB_WORLD_CONTACT_H

#include "geometry/pair_cache.h"
#include "sweep/time.h"
#include "world/list.h"
#include "world/posed_frame.h"

#include <hitbox/world.h>

// A key orders contacts as events are ordered. Among actors, `first` and `second` are the slots of
// sides a and b. A bullet's tag is always `first`, and the map always `second`: for those, the
// lowest bit is set when `first` is side b.
typedef uint64_t hb_key;

enum { HB_KEY_REVERSED = 1, HB_MAP_SLOT = HB_MAX_ACTORS };

static inline hb_key hb_key_of(uint32_t first, uint32_t second, int rule)
{
    return (uint64_t)first << 32 | (uint64_t)second << 7 | (uint64_t)rule << 1;
}

static inline uint32_t hb_key_first(hb_key key)
{
    return (uint32_t)(key >> 32);
}

static inline uint32_t hb_key_second(hb_key key)
{
    return (uint32_t)key >> 7;
}

static inline int hb_key_rule(hb_key key)
{
    return (int)(key >> 1 & (HB_MAX_RULES - 1));
}

enum {
    HB_CONTACT_TOUCHING = 1, // The shapes meet, whatever the rule makes of it.
    HB_CONTACT_REPORTED = 2, // It has had its begin, and is owed an end.
    HB_CONTACT_SPENT = 4,    // Its `once` is used up.
    HB_CONTACT_KEPT = 7,     // Those that outlast a step.
    HB_CONTACT_LATE = 8,     // A side had already stopped.
    HB_CONTACT_YIELDED = 16,
    HB_CONTACT_BARRED = 32, // Its family has used up the `once`, and `wait` is the family's.
};

typedef struct hb_contact {
    hb_key key;
    union {
        hb_time time;  // For a fresh contact.
        uint32_t wait; // For a past one: how many steps on `again` lets it begin anew, or zero.
    };
    uint16_t parts[2]; // Of `first` and `second`.
    uint32_t bullet;   // Where the bullet was last seen.
    uint16_t state;
    int16_t layer; // With `cell`, where the map was touched.
    hb_ivec cell;  // For an object, x is its number, and under `each` y is its entity's.
} hb_contact;

// `each_rules` has a bit for each rule with `each`.
static inline bool hb_key_is_of_each(uint64_t each_rules, hb_key key)
{
    return hb_key_second(key) == HB_MAP_SLOT && each_rules >> hb_key_rule(key) & 1;
}

// The map order of two contacts' cells or entities: below, at or above zero.
static inline int hb_map_thing_order(const hb_contact *a, const hb_contact *b)
{
    if (a->layer != b->layer)
        return (uint16_t)a->layer < (uint16_t)b->layer ? -1 : 1;
    if (a->cell.y != b->cell.y)
        return a->cell.y < b->cell.y ? -1 : 1;
    return a->layer < 0 ? 0 : (a->cell.x > b->cell.x) - (a->cell.x < b->cell.x);
}

// The order of a ledger's lists. Only under `each` do several contacts have one key.
static inline int hb_contact_order(uint64_t each_rules, const hb_contact *a, const hb_contact *b)
{
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return hb_key_is_of_each(each_rules, a->key) ? hb_map_thing_order(a, b) : 0;
}

// Whether a past contact of two actors is only a memory, which no wait will end.
static inline bool hb_contact_is_dormant(const hb_contact *contact)
{
    return contact->state == HB_CONTACT_SPENT && !contact->wait && !contact->bullet;
}

typedef HB_LIST(hb_contact) hb_contacts;

// The contacts among actors, or those of one swarm. Each list is in hb_contact_order.
typedef struct hb_ledger {
    hb_contacts past;  // As the last step left them.
    hb_contacts fresh; // What touches in this step.
    hb_contacts next;
} hb_ledger;

// The next list becomes the past one.
static inline void hb_ledger_turn(hb_ledger *ledger)
{
    const hb_contacts spare = {ledger->past.items, 0, ledger->past.capacity};
    ledger->past = ledger->next;
    ledger->next = spare;
}

static inline void hb_ledger_release(const hb_allocator *allocator, hb_ledger *ledger)
{
    HB_RELEASE(allocator, ledger->past);
    HB_RELEASE(allocator, ledger->fresh);
    HB_RELEASE(allocator, ledger->next);
}

// An actor or a bullet, as the exact tests see it.
typedef struct hb_mover {
    const hb_posed_frame *posed;
    uint32_t roles; // Those that are switched on. With none, `posed` may be NULL.
    int32_t team;
    hb_ivec from, to;
    bool sweeps; // Its frame's turn counts, if it has one.
} hb_mover;

// Some pieces on a path.
typedef struct hb_piece_set {
    const hb_piece *items;
    int32_t count;
    hb_ibox bounds;
    hb_ivec from, to;
    const hb_posed_frame *turning; // Their frame, if they turn on the way.
} hb_piece_set;

typedef struct hb_tester {
    hb_pair_cache *cache;
    uint32_t weight; // What each test counts for in the cache. Zero only reads it, as threads must.
    hb_time ignored; // A touch less than this before HB_TIME_NEVER may be taken for a miss.
} hb_tester;

static inline bool hb_has_role(uint32_t roles, int role)
{
    return role >= 0 && (roles >> role & 1);
}

// Zero for a role that was not found.
static inline uint32_t hb_role_bit(int role)
{
    return role < 0 ? 0 : UINT32_C(1) << role;
}

static inline bool hb_teammates(int32_t a, int32_t b)
{
    return a && a == b;
}

static inline bool hb_ivec_equal(hb_ivec a, hb_ivec b)
{
    return a.x == b.x && a.y == b.y;
}

// The mover has the role.
static inline hb_piece_set hb_mover_pieces(const hb_mover *mover, int role)
{
    const hb_group *group = hb_posed_frame_group(mover->posed, role);
    return (hb_piece_set){mover->posed->pieces + group->first,
                          group->count,
                          group->bounds,
                          mover->from,
                          mover->to,
                          mover->sweeps && mover->posed->turn ? mover->posed : NULL};
}

static inline hb_ibox hb_path_bounds(hb_ibox bounds, hb_ivec from, hb_ivec to)
{
    return hb_ibox_union(hb_ibox_move(bounds, from), hb_ibox_move(bounds, to));
}

// Finds the earliest touch, and of those the lowest parts. On a hit it sets `time` and `parts`.
bool hb_pieces_touch(hb_tester tester, const hb_piece_set *first, const hb_piece_set *second,
                     hb_contact *contact);

// The same answer, for one piece on each side when neither moves.
bool hb_still_pieces_overlap(hb_tester tester, const hb_piece *a, hb_ivec at_a, const hb_piece *b,
                             hb_ivec at_b);

typedef struct hb_still_pair {
    const hb_piece *a, *b;
    hb_ivec at_a, at_b;
} hb_still_pair;

// The same for up to HB_VIEW_BATCH pairs, with a bit for each. Turned masks are quicker this way.
uint32_t hb_still_pairs_overlap(hb_tester tester, const hb_still_pair *pairs, size_t count);

// One part on a path.
typedef struct hb_placed {
    const hb_form *form;
    hb_ivec from, to;
    // For a part that turns, or has several forms: its pieces, of which `form` is the first.
    const hb_piece *pieces;
    int32_t count;
    const hb_posed_frame *turning;
} hb_placed;

// A part that has been found to touch.
hb_placed hb_placed_part(const hb_mover *mover, int role, int part);

// Fills in an event's point and normal, and its push if that is wanted, for two forms that touch.
void hb_describe_touch(hb_placed a, hb_placed b, bool wants_push, hb_event *event);

// Where a key is, or would go.
size_t hb_contact_place(const hb_contacts *contacts, hb_key key);

// The contact of the same pair and rule as `like`, or NULL.
hb_contact *hb_contact_find(const hb_contacts *contacts, uint64_t each_rules,
                            const hb_contact *like);

#endif
