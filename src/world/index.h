// The broad phase: a box for each role of each actor, sorted into layers by role, side and size.
// Rules pair layers, so actors that no rule pairs are never compared.
//
// An actor is in one of three states, none of which changes an answer:
// - Asleep: it has not changed for some steps. Its layers are kept from step to step.
// - Awake: its layers are sorted afresh whenever any actor has changed.
// - Loose: it has changed since then. Questions test it directly.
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
    HB_MAX_LOOSE = 512,
};

// A box on its way into a layer.
typedef struct hb_entry {
    hb_ibox box;
    uint32_t slot;
} hb_entry;

typedef struct hb_index {
    uint32_t roles;           // Those that rules or questions have needed.
    HB_LIST(hb_layer) layers; // The sleepers' come first, here and in the columns.
    size_t sleeping_layers, sleeping_boxes;
    uint32_t *columns; // Six of `column_room` each: four edges, slots and starts.
    size_t column_room;
    HB_LIST(hb_entry) entries;
    HB_LIST(uint32_t)
    places; // For each entry: its layer, and then its cell among those of all layers.
    uint16_t layer_of[HB_MAX_ROLES * HB_SIDES * HB_SIZE_LEVELS]; // From 1. Zero between sorts.
    int32_t side_teams[HB_OTHER_TEAMS]; // The team that each side is for, or zero.

    HB_LIST(uint32_t) awake; // Slots. It has room for all of them.
    uint16_t epoch;          // Counts sorts, from 1. A loose actor has this one.
    uint16_t reviewed_epoch; // An actor with an earlier one may go to sleep.
    uint32_t steps_since_review;
    size_t woken; // Since the sleepers were sorted.
    uint32_t loose[HB_MAX_LOOSE];
    size_t loose_count; // Past HB_MAX_LOOSE, nothing but a new sort will do.
    size_t loose_tests;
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

void hb_index_init(hb_world *world);
void hb_index_release(hb_world *world);

// Forgets all layers, and wakes every slot.
void hb_index_reset(hb_world *world);

// Has these roles sorted too, from now on.
void hb_index_add_roles(hb_world *world, uint32_t roles);

// Leaves no actor loose. False if there is no memory.
bool hb_index_refresh(hb_world *world);

// Called once a step: now and then it puts idle actors to sleep.
void hb_index_review(hb_world *world);

// Returns false to end a search.
typedef bool hb_slot_visitor(void *context, uint32_t slot, int role);

// Visits, once each, the roles of actors that may touch `bounds` as its origin goes along a path.
// It cannot fail: without memory for layers it visits everything.
// It writes to the index, unless that has these roles and no actor is loose.
// Actors of `team`, unless that is zero, may be left out.
void hb_index_search(hb_world *world, uint32_t roles, int32_t team, hb_ibox bounds, hb_ivec from,
                     hb_ivec to, hb_slot_visitor *visit, void *context);

#endif
