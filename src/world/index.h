// The broad phase: a box for each role of each actor, sorted into layers by role, side and size.
// Rules pair layers, so actors that no rule pairs are never compared.
//
// An actor is in one of three states, none of which changes an answer:
// - Asleep: it has not changed for some steps. Its layers are kept from step to step.
// - Awake: it has proxies (proxies.c), which are sorted afresh for each step (index.c).
// - Loose: it has changed since that sort. Questions find it in a hash grid (loose.c).
// A box may be out of date, so whatever is found here is tested again against the actor itself.
#ifndef HB_WORLD_INDEX_H
#define HB_WORLD_INDEX_H

#include "kernels/layer_kernels.h"
#include "world/list.h"
#include "world/posed_frame.h"

#include <hitbox/world.h>

enum {
    // Side 0 is for no team, each of the next few is for one team, and the last is for the rest.
    HB_TEAM_SIDES = 31,
    HB_OTHER_TEAMS = HB_TEAM_SIDES + 1,
    HB_SIDES = HB_OTHER_TEAMS + 1,
    HB_ASLEEP = 0, // As a stamp.
};

// The clock starts again here, long before it could wrap.
#define HB_CLOCK_LIMIT (UINT32_C(1) << 31)

typedef HB_LIST(uint32_t) hb_numbers;

// One role of a loose actor. It is out of date once the actor has another stamp.
typedef struct hb_loose_box {
    hb_ibox box;
    uint32_t slot, stamp;
    uint32_t next; // In its bucket, from 1, or zero.
    uint8_t role, level;
} hb_loose_box;

typedef struct hb_loose_grid {
    HB_LIST(hb_loose_box) boxes;
    hb_numbers buckets;              // Each one's first box. Their count is a power of two.
    hb_ivec largest[HB_SIZE_LEVELS]; // The greatest width and height of each level's boxes.
    uint32_t levels, roles;          // A bit for each that some box has.
    size_t room;                     // How many boxes it takes before a sort.
    size_t boxes_seen;               // By searches since the last sort.
} hb_loose_grid;

typedef struct hb_index {
    uint32_t roles;           // Those that rules or questions have needed.
    HB_LIST(hb_layer) layers; // The sleepers' come first, here and in the columns.
    size_t sleeping_layers, sleeping_boxes;
    uint32_t *columns; // Six of `column_room` each: four edges, slots and starts.
    size_t column_room;
    int32_t side_teams[HB_OTHER_TEAMS]; // The team that each side is for, or zero.

    HB_LIST(hb_proxy) proxies;
    hb_numbers next_proxy; // For each proxy: its actor's next one, from 1, or zero.
    hb_numbers places;     // For each proxy, during a sort.
    uint16_t layer_of[HB_MAX_ROLES * HB_SIDES * HB_SIZE_LEVELS]; // Awake layers, from 1.
    uint8_t halvings[HB_MAX_ROLES][HB_SIZE_LEVELS];              // What new layers start with.
    // The roles that some proxy is more than a box for: it sweeps, or is not part 0 and all of it.
    uint32_t shaped_roles;
    bool proxies_lost;   // They must all be made again.
    bool proxies_edited; // Since they were all made: a layer may allow for a box that has left it.

    // The first two have room for every slot.
    hb_numbers stamps;    // By slot: the clock when it last changed, or HB_ASLEEP.
    hb_numbers awake;     // Slots.
    hb_numbers reshaped;  // The slots whose proxies are out of date.
    hb_numbers unfiled;   // The loose slots that are not in the hash grid.
    uint32_t clock;       // It ticks whenever `unfiled` is emptied.
    uint32_t sorted_at;   // An actor with this stamp or a later one is loose.
    uint32_t reviewed_at; // An actor with an earlier stamp may go to sleep.
    bool must_sort;       // Some loose actors are on no list.
    hb_loose_grid loose;
    uint32_t steps_since_review, reviews;
    size_t woken; // Since the sleepers were sorted.
} hb_index;

// The only side that a team can have to itself.
static inline int hb_side_for(int32_t team)
{
    return team ? 1 + (int)((uint32_t)team % HB_TEAM_SIDES) : 0;
}

static inline int hb_team_side(const hb_index *index, int32_t team)
{
    const int side = hb_side_for(team);
    return index->side_teams[side] == team ? side : HB_OTHER_TEAMS;
}

static inline bool hb_is_asleep(const hb_index *index, uint32_t slot)
{
    return index->stamps.items[slot] == HB_ASLEEP;
}

static inline bool hb_any_is_loose(const hb_index *index)
{
    return index->must_sort || index->unfiled.count || index->clock != index->sorted_at;
}

// Notes that an awake actor has changed.
static inline void hb_index_stamp(hb_index *index, uint32_t slot)
{
    if (index->stamps.items[slot] == index->clock)
        return;
    index->stamps.items[slot] = index->clock;
    if (HB_LIKELY(index->unfiled.count < index->unfiled.capacity))
        index->unfiled.items[index->unfiled.count++] = slot;
    else
        index->must_sort = true;
}

void hb_index_init(hb_world *world);
void hb_index_release(hb_world *world);
bool hb_index_reserve(hb_world *world, size_t slots);
void hb_index_add_slot(hb_index *index, uint32_t slot);

// Forgets all layers, and wakes every slot.
void hb_index_reset(hb_world *world);

// Has these roles sorted too, from now on.
void hb_index_add_roles(hb_world *world, uint32_t roles);

// Leaves no actor loose. False if there is no memory.
bool hb_index_refresh(hb_world *world);

// Called once a step: now and then it puts idle actors to sleep.
void hb_index_review(hb_world *world);

// proxies.c: both leave each layer's count and sizes right, or else return false for lack of
// memory. The first forgets every proxy, and makes those of the slots in `awake`.
bool hb_proxies_make(hb_world *world);
bool hb_proxies_update(hb_world *world);
void hb_proxies_forget_layers(hb_index *index);

// Returns false to end a search.
typedef bool hb_slot_visitor(void *context, uint32_t slot, int role);

// Visits, once each, the roles of actors that may touch `bounds` as its origin goes along a path.
// It cannot fail: without memory for layers it visits everything.
// It writes to the index, unless that has these roles and no actor is loose.
// Actors of `team`, unless that is zero, may be left out.
void hb_index_search(hb_world *world, uint32_t roles, int32_t team, hb_ibox bounds, hb_ivec from,
                     hb_ivec to, hb_slot_visitor *visit, void *context);

// loose.c: moves the unfiled actors to the hash grid. False if a sort would be cheaper, or there is
// no memory.
bool hb_loose_file(hb_world *world);

// Visits the loose boxes of these roles that overlap `box`, but not `passed` unless that is NULL.
// False if the visitor ended the search.
bool hb_loose_search(hb_index *index, uint32_t roles, hb_ibox box, const hb_ibox *passed,
                     hb_slot_visitor *visit, void *context);

#endif
