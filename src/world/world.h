// The inside of a world.
//
// A step first does all that can fail:
//   index.c        sorts the actors' boxes into layers
//   pairs.c        joins the layers that rules pair, and tests those pairs exactly (touch.c)
//   bullets.c      does the same for each swarm, whose contacts tags.c then keys
//   bullet_pairs.c does it between swarms
//   each.c         splits contacts with the map by object and cell
// Only then does it change anything:
//   precedence.c   marks the contacts that `stops` and `yields_to` set aside
//   family_once.c  marks those whose family has used up its `once`
//   events.c       compares the contacts with the last step's, and writes the events
//   dormant.c      puts away what `once` remembers of pairs that have parted
#ifndef HB_WORLD_WORLD_H
#define HB_WORLD_WORLD_H

#include "base/error.h"
#include "world/bullet_pairs.h"
#include "world/contact.h"
#include "world/crowd.h"
#include "world/dormant.h"
#include "world/extras.h"
#include "world/index.h"
#include "world/posing.h"
#include "world/swarms.h"
#include "world/terrain.h"
#include "world/walking.h"

enum {
    HB_SLOT_SWEEPS = 1,
    HB_SLOT_DISABLED = 2,
    HB_SLOT_NEW = 4, // No step has seen it, so it has no contacts.
    HB_SLOT_REARMED = 8,
    HB_SLOT_REMOVED = 16, // Kept until the next step has ended its contacts.
    HB_SLOT_FLAGS = 31,
};

typedef struct hb_shown {
    int32_t kind, frame;
} hb_shown;

// An actor's own parts are in no frame of the table.
static inline hb_shown hb_shown_by(const hb_posed_frame *posed)
{
    return (hb_shown){posed->kind, posed->own ? -1 : posed->frame};
}

// An actor, but for its position. Change one through the functions below, which tell the index.
typedef struct hb_slot {
    hb_posed_frame *posed; // NULL when the slot is free, or its actor removed.
    uint64_t user;
    uint32_t generation;
    int32_t team;
    uint32_t roles_off;
    uint8_t flags;
    bool reshaped, unsettled; // Whether it is on the lists of those names.
    uint32_t extra;           // Its place in the world's `extras`, from 1, or zero.
    uint32_t proxy;           // Its first in the index, from 1, or zero.
    hb_shown shown;           // In the last step, for the game to ask about its events.
    hb_ivec from;             // Kept up only while it sweeps.
} hb_slot;

typedef struct hb_resolved_rule {
    hb_rule given;              // Its names point to `names`.
    int role_a, role_b;         // In the table, or -1.
    int map_role_a, map_role_b; // In the map, or -1.
    bool symmetric;
    bool remembers;     // It has `once` or `again`.
    bool wants_details; // Its events have a point, or a push.
    // `yields_to`, by whether that rule has the two actors on the same sides or the opposite ones.
    uint64_t yields_same, yields_opposite;
    char names[2][HB_MAX_NAME + 1];
} hb_resolved_rule;

typedef struct hb_kind_routine {
    hb_routine *call;
    void *context;
} hb_kind_routine;

typedef HB_LIST(hb_kind_routine) hb_routines;

typedef HB_LIST(hb_key) hb_keys;

// A contact between two parties, which are numbered: the slots, the map, and then each bullet that
// touches anything.
typedef struct hb_meeting {
    hb_contact *contact;
    uint32_t a, b;
} hb_meeting;

struct hb_world {
    hb_allocator allocator;
    hb_tasks tasks;
    size_t cache_bytes;
    const hb_table *table;
    hb_map *map;
    hb_routines routines; // For each kind. Empty if there has never been one.
    uint64_t setup; // A hash of what gives the state its meaning: rules, and the names' numbers.
    bool in_routine;

    HB_LIST(hb_slot) slots;
    HB_LIST(hb_ivec) positions; // By slot.
    // Each slot's generation, or zero: handles are checked in little memory.
    HB_LIST(uint32_t) living;
    HB_LIST(hb_extra) extras;
    HB_LIST(uint64_t) free_slots; // A bit for each.
    size_t first_free_word;       // No earlier word has a bit set.
    hb_numbers unsettled;         // Slots with a flag that a step must clear, or a path to start.
    uint32_t step;
    hb_ledger ledger;
    hb_dormant dormant;
    HB_LIST(hb_world_swarm) swarms;
    hb_bullet_pairs bullet_pairs;
    HB_LIST(hb_event) events;
    bool events_are_current; // No restore or new table has come since.

    // Nothing from here on is state: it is worked out again after a restore.
    hb_posing posing;
    hb_terrain terrain;
    hb_walking walking;
    hb_crowd crowd;
    hb_swarm_scratch swarm_scratch;
    hb_family_scratch family_scratch;
    hb_index index;
    bool shared; // Since the last step. Questions then only read the pair cache.
    hb_keys task_keys[HB_MAX_WORKERS]; // The first is for all of them together, too.
    hb_keys spare_keys;
    HB_LIST(hb_meeting) meetings;
    HB_LIST(hb_time) stop_times; // By party. Set only for those in `meetings`.

    bool any_stops, any_yields, any_meets_map;
    uint64_t each_rules, no_stay_rules; // A bit for each.
    uint64_t plain_rules;               // Those whose contacts need only a begin, a stay or an end.
    int rule_count;
    hb_resolved_rule rules[];
};

#define hb_world_no_memory(error, what) hb_fail(error, HB_ERR_MEMORY, "no memory for " what)

// Refuses a NULL world, and a call from a routine. `what` is the call's verb.
hb_status hb_world_check_idle(const hb_world *world, const char *what, hb_error *error);

hb_status hb_find_kind(const hb_table *table, const char *name, int32_t *kind, hb_error *error);
hb_status hb_check_position(hb_vec2 at, hb_error *error);

static inline bool hb_handle_is_live(const hb_world *world, hb_actor actor)
{
    const uint32_t number = HB_ACTOR_SLOT(actor);
    const uint32_t generation = (uint32_t)(actor >> 32);
    return number < world->living.count && world->living.items[number] == generation && generation;
}

// The slot of an actor that exists.
hb_status hb_find_slot(const hb_world *world, hb_actor actor, hb_slot **slot, hb_error *error);

// Makes room for this many slots in all.
bool hb_reserve_slots(hb_world *world, size_t count);
void hb_free_slot(hb_world *world, uint32_t number);

static inline uint32_t hb_slot_number(const hb_world *world, const hb_slot *slot)
{
    return (uint32_t)(slot - world->slots.items);
}

static inline hb_ivec hb_slot_position(const hb_world *world, uint32_t number)
{
    return world->positions.items[number];
}

// NULL for an actor that uses no rare feature.
static inline hb_extra *hb_slot_extra(const hb_world *world, const hb_slot *slot)
{
    return slot->extra ? &world->extras.items[slot->extra - 1] : NULL;
}

// NULL for an actor with no parent and no child.
static inline hb_family_link *hb_family_of(const hb_world *world, uint32_t number)
{
    hb_extra *extra = hb_slot_extra(world, &world->slots.items[number]);
    return extra ? &extra->family : NULL;
}

static inline bool hb_has_parent(const hb_world *world, uint32_t number)
{
    const hb_family_link *link = hb_family_of(world, number);
    return link && link->parent != HB_NO_SLOT;
}

// An actor on its own is its own root.
static inline uint32_t hb_family_root(const hb_world *world, uint32_t number)
{
    const hb_family_link *link = hb_family_of(world, number);
    return link ? link->root : number;
}

// True for an actor and itself too.
static inline bool hb_same_family(const hb_world *world, uint32_t a, uint32_t b)
{
    return world->extras.count ? hb_family_root(world, a) == hb_family_root(world, b) : a == b;
}

// What a live actor shows, with its pose as the game gave it: a child's is from its parent's.
static inline hb_frame_pose hb_slot_frame_pose(const hb_world *world, uint32_t number)
{
    hb_frame_pose shown = hb_frame_pose_of(world->slots.items[number].posed);
    if (HB_UNLIKELY(hb_has_parent(world, number)))
        shown.pose = hb_family_of(world, number)->pose;
    return shown;
}

static inline hb_actor hb_slot_handle(const hb_world *world, uint32_t number)
{
    return (uint64_t)world->slots.items[number].generation << 32 | number;
}

// Any number will do, as nothing is read. A slot may straddle two cache lines.
// Unless these are inlined early, GCC takes them for functions that do nothing, and drops them.
HB_FORCE_INLINE void hb_slot_prefetch(const hb_slot *slots, size_t number)
{
    HB_PREFETCH((uintptr_t)slots + number * sizeof *slots);
    HB_PREFETCH((uintptr_t)slots + (number + 1) * sizeof *slots - 1);
}

enum {
    HB_KEYS_AHEAD = 24,
    HB_SLOTS_IN_CACHE = 4096, // With no more than this, prefetching only costs.
};

HB_FORCE_INLINE void hb_key_prefetch(const hb_world *world, hb_key key)
{
    hb_slot_prefetch(world->slots.items, hb_key_first(key));
    hb_slot_prefetch(world->slots.items, hb_key_second(key));
}

static inline uint32_t hb_slot_roles(const hb_slot *slot)
{
    return slot->posed && !(slot->flags & HB_SLOT_DISABLED) ? slot->posed->roles & ~slot->roles_off
                                                            : 0;
}

// An actor on its path through this step.
static inline hb_mover hb_slot_mover(const hb_world *world, uint32_t number)
{
    const hb_slot *slot = &world->slots.items[number];
    const hb_ivec at = hb_slot_position(world, number);
    return (hb_mover){slot->posed, hb_slot_roles(slot),
                      slot->team,  slot->flags & HB_SLOT_SWEEPS ? slot->from : at,
                      at,          slot->flags & HB_SLOT_SWEEPS};
}

// Where it is now, whatever path it took.
static inline hb_mover hb_slot_standing(const hb_world *world, uint32_t number)
{
    hb_mover mover = hb_slot_mover(world, number);
    mover.from = mover.to;
    mover.sweeps = false;
    return mover;
}

// Ledger 0 is that of the actors, and the rest are the swarms'.
static inline const hb_contacts *hb_past_contacts(const hb_world *world, size_t ledger)
{
    return ledger ? &world->swarms.items[ledger - 1].ledger.past : &world->ledger.past;
}

static inline hb_contacts *hb_fresh_contacts(hb_world *world, size_t ledger)
{
    return ledger ? &world->swarms.items[ledger - 1].ledger.fresh : &world->ledger.fresh;
}

// Moves a live actor to a place in the world, within the limit. Its descendants follow.
void hb_slot_move(hb_world *world, uint32_t number, hb_ivec to);
void hb_slots_move(hb_world *world, const hb_slot_end *ends, size_t count);

// The same, but it does nothing about a family.
void hb_slot_place(hb_world *world, uint32_t number, hb_ivec to);

// Has an actor and its descendants sweep from where they are now, and turn from their present
// angles.
void hb_end_paths(hb_world *world, uint32_t top);

// Has a live actor show another posed frame. The caller releases the old one afterwards.
void hb_slot_show(hb_world *world, uint32_t number, hb_posed_frame *posed);

static inline void hb_slot_reshaped(hb_world *world, uint32_t number)
{
    hb_slot *slot = &world->slots.items[number];
    hb_numbers *reshaped = &world->index.reshaped;
    if (slot->reshaped)
        return;
    if (HB_UNLIKELY(reshaped->count == reshaped->capacity)) {
        world->index.proxies_lost = true;
        return;
    }
    reshaped->items[reshaped->count++] = number;
    slot->reshaped = true;
}

// Has the next step visit a slot, if its flags or a new frame call for that.
static inline void hb_slot_unsettle(hb_world *world, uint32_t number)
{
    hb_slot *slot = &world->slots.items[number];
    const hb_posed_frame *posed = slot->posed;
    if (!slot->unsettled && (slot->flags & ~HB_SLOT_DISABLED ||
                             (posed && (hb_shown_by(posed).frame != slot->shown.frame ||
                                        posed->kind != slot->shown.kind)))) {
        world->unsettled.items[world->unsettled.count++] = number;
        slot->unsettled = true;
    }
}

// Call this after any other change to a slot, or to the roles or bounds of what it shows.
static inline void hb_slot_changed(hb_world *world, uint32_t number)
{
    hb_index *index = &world->index;
    if (HB_UNLIKELY(hb_is_asleep(index, number))) {
        world->slots.items[number].proxy = 0;
        index->awake.items[index->awake.count++] = number;
        index->woken++;
    }
    hb_index_stamp(index, number);
    hb_slot_reshaped(world, number);
    hb_slot_unsettle(world, number);
}

static inline bool hb_rule_admits(const hb_resolved_rule *rule, const hb_mover *a,
                                  const hb_mover *b)
{
    return hb_has_role(a->roles, rule->role_a) && hb_has_role(b->roles, rule->role_b) &&
           (rule->given.friendly || !hb_teammates(a->team, b->team));
}

// Whether a rule pairs any of these roles with the map: as side a, or if `reversed` as side b.
static inline bool hb_rule_meets_map(const hb_resolved_rule *rule, uint32_t roles, bool reversed)
{
    return reversed ? rule->map_role_a >= 0 && !rule->symmetric && hb_has_role(roles, rule->role_b)
                    : rule->map_role_b >= 0 && hb_has_role(roles, rule->role_a);
}

// rules.c
hb_status hb_check_role(const hb_world *world, const char *role, hb_error *error);
hb_status hb_copy_rules(hb_world *world, const hb_rule *rules, hb_error *error);
void hb_bind_rules(hb_world *world); // To the world's table and map.

// precedence.c: if any rule stops, there must be room for the fresh contacts of every ledger.
bool hb_reserve_stops(hb_world *world, size_t contacts);
void hb_apply_precedence(hb_world *world);

// pairs.c: fills the world's `ledger.fresh`. False if there is no memory.
bool hb_find_contacts(hb_world *world);

// each.c: `swarm` is NULL for the contacts among actors. False if there is no memory.
bool hb_split_map_contacts(hb_world *world, hb_ledger *ledger, const hb_world_swarm *swarm);

// details.c: fills in a begin or a stay's point, normal and push.
void hb_add_event_details(const hb_world *world, hb_event *event);

// Whether this step forgets a past contact: a side is gone or re-armed, or its wait is over.
bool hb_contact_has_lapsed(const hb_world *world, const hb_contact *past, bool of_swarm);

// events.c: `swarm` is NULL for the contacts among actors. `next` and the events have room for
// `past` and `fresh` together. Returns how many contacts are left dormant.
size_t hb_write_events(hb_world *world, hb_ledger *ledger, const hb_world_swarm *swarm);

#endif
