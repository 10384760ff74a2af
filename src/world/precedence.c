// Setting aside the contacts that lose to others, under `stops` and `yields_to`.
#include "base/sort.h"
#include "world/world.h"

size_t hb_contact_place(const hb_contacts *contacts, hb_key key)
{
    size_t low = 0, high = contacts->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (contacts->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

hb_contact *hb_contact_find(const hb_contacts *contacts, uint64_t each_rules,
                            const hb_contact *like)
{
    size_t low = 0, high = contacts->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = hb_contact_order(each_rules, &contacts->items[middle], like);
        if (!order)
            return &contacts->items[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static bool touches_in_time(const hb_contact *contact)
{
    return contact && (contact->state & ~(uint32_t)HB_CONTACT_YIELDED) == HB_CONTACT_TOUCHING;
}

// Whether a contact's two sides touch under any of these rules. `pair` is their key for rule 0.
// Between two rules with `each` it must be the same thing of the map, and otherwise any will do.
static bool touches_under(const hb_world *world, const hb_contacts *fresh, hb_contact contact,
                          hb_key pair, uint64_t rules)
{
    const bool is_one_thing = hb_key_is_of_each(world->each_rules, contact.key);
    for (; rules; rules &= rules - 1) {
        contact.key = pair | hb_key_of(0, 0, hb_lowest_bit(rules));
        if (is_one_thing) {
            if (touches_in_time(hb_contact_find(fresh, world->each_rules, &contact)))
                return true;
            continue;
        }
        for (size_t i = hb_contact_place(fresh, contact.key);
             i < fresh->count && fresh->items[i].key == contact.key; i++)
            if (touches_in_time(&fresh->items[i]))
                return true;
    }
    return false;
}

static void mark_yielded_contacts(const hb_world *world, hb_contacts *fresh, bool of_swarm)
{
    for (size_t i = 0; i < fresh->count; i++) {
        hb_contact *contact = &fresh->items[i];
        const hb_resolved_rule *rule = &world->rules[hb_key_rule(contact->key)];
        if (contact->state != HB_CONTACT_TOUCHING || !rule->given.yields_to)
            continue;
        const hb_key same = contact->key & ~hb_key_of(0, 0, HB_MAX_RULES - 1);
        const hb_key opposite = of_swarm || hb_key_second(same) == HB_MAP_SLOT
                                    ? same ^ HB_KEY_REVERSED
                                    : hb_key_of(hb_key_second(same), hb_key_first(same), 0);
        if (touches_under(world, fresh, *contact, same, rule->yields_same) ||
            touches_under(world, fresh, *contact, opposite, rule->yields_opposite))
            contact->state |= HB_CONTACT_YIELDED;
    }
}

bool hb_reserve_stops(hb_world *world, size_t contacts)
{
    const hb_allocator *allocator = &world->allocator;
    return contacts <= UINT32_MAX - HB_MAP_SLOT - 1 &&
           HB_RESERVE(allocator, world->meetings, contacts) &&
           HB_RESERVE(allocator, world->stop_times, world->slots.count + 1 + contacts) &&
           HB_RESERVE(allocator, world->task_keys[0], contacts) &&
           HB_RESERVE(allocator, world->spare_keys, contacts);
}

// `first` and `second` are the parties of the contact's key.
static void add_meeting(hb_world *world, hb_contact *contact, uint32_t first, uint32_t second)
{
    world->stop_times.items[first] = world->stop_times.items[second] = HB_TIME_NEVER;
    world->meetings.items[world->meetings.count++] = contact->key & HB_KEY_REVERSED
                                                         ? (hb_meeting){contact, second, first}
                                                         : (hb_meeting){contact, first, second};
}

// Lists what touches, in the events' order, with no party stopped yet.
static void list_meetings(hb_world *world)
{
    const uint32_t map = (uint32_t)world->slots.count;
    uint32_t parties = map + 1;
    world->meetings.count = 0;
    for (size_t ledger = 0; ledger <= world->swarms.count; ledger++) {
        const hb_contacts *fresh = hb_fresh_contacts(world, ledger);
        hb_world_swarm *swarm = ledger ? &world->swarms.items[ledger - 1] : NULL;
        for (uint32_t i = 0, rank = 0; i < fresh->count; i++) {
            hb_contact *contact = &fresh->items[i];
            const uint32_t first = hb_key_first(contact->key), second = hb_key_second(contact->key);
            while (swarm && hb_key_first(swarm->tagged.items[rank]) != first)
                rank++;
            add_meeting(world, contact, swarm ? parties + rank : first,
                        second == HB_MAP_SLOT ? map : second);
        }
        if (swarm) {
            swarm->first_party = parties;
            parties += (uint32_t)swarm->tagged.count;
        }
    }
    for (size_t i = 0; i < world->bullet_pairs.fresh.count; i++) {
        hb_bullet_pair *pair = &world->bullet_pairs.fresh.items[i];
        const hb_paired_bullet *sides = pair->sides;
        add_meeting(world, &pair->contact,
                    world->swarms.items[sides[0].swarm].first_party + sides[0].rank,
                    world->swarms.items[sides[1].swarm].first_party + sides[1].rank);
    }
}

// The map is many things, so it never stops.
static bool meeting_stops(const hb_world *world, const hb_meeting *meeting)
{
    return meeting->contact->state == HB_CONTACT_TOUCHING && meeting->a != world->slots.count &&
           world->rules[hb_key_rule(meeting->contact->key)].given.stops;
}

static bool meeting_is_late(const hb_world *world, const hb_meeting *meeting)
{
    return meeting->contact->time > world->stop_times.items[meeting->a] ||
           meeting->contact->time > world->stop_times.items[meeting->b];
}

// Stops are taken in order of time, as nothing stops at what has itself already stopped.
static void mark_late_contacts(hb_world *world)
{
    const hb_meeting *meetings = world->meetings.items;
    uint64_t *stops = world->task_keys->items;
    size_t count = 0;
    for (size_t i = 0; i < world->meetings.count; i++)
        if (meeting_stops(world, &meetings[i]))
            stops[count++] = (uint64_t)meetings[i].contact->time << 32 | i;
    hb_sort_unique(stops, world->spare_keys.items, count);
    for (size_t i = 0; i < count; i++) {
        const hb_meeting *stop = &meetings[(uint32_t)stops[i]];
        if (!meeting_is_late(world, stop))
            world->stop_times.items[stop->a] = stop->contact->time;
    }
    for (size_t i = 0; i < world->meetings.count; i++)
        if (meeting_is_late(world, &meetings[i]))
            meetings[i].contact->state |= HB_CONTACT_LATE;
}

// The stops that a party has left are all at one time, and only the first in the events' order
// counts. Clearing the party's stop time marks that its first has been seen.
static void break_ties_between_stops(hb_world *world)
{
    for (size_t i = 0; i < world->meetings.count; i++) {
        const hb_meeting *meeting = &world->meetings.items[i];
        if (!meeting_stops(world, meeting))
            continue;
        if (world->stop_times.items[meeting->a] == HB_TIME_NEVER)
            meeting->contact->state |= HB_CONTACT_LATE;
        world->stop_times.items[meeting->a] = HB_TIME_NEVER;
    }
}

void hb_apply_precedence(hb_world *world)
{
    // The order matters. Stops come first, so that a graze does not yield to a hit that a wall has
    // prevented. Ties come last, so that a hurt that yields to a block cannot win a tie against it.
    if (world->any_stops) {
        list_meetings(world);
        mark_late_contacts(world);
    }
    for (size_t ledger = 0; world->any_yields && ledger <= world->swarms.count; ledger++)
        mark_yielded_contacts(world, hb_fresh_contacts(world, ledger), ledger > 0);
    if (world->any_yields)
        hb_mark_yielded_bullet_pairs(world);
    if (world->any_stops)
        break_ties_between_stops(world);
}
