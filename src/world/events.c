// From this step's contacts and the last step's to events. Both lists are sorted, so one pass does.
#include "world/outcome.h"
#include "world/terrain.h"

#include <string.h>

typedef struct event_writer {
    hb_world *world;
    const hb_world_swarm *swarm;
    hb_event *next_event;
    hb_contact *next_contact;
    size_t dormant;
} event_writer;

HB_FORCE_INLINE hb_side actor_side(const hb_slot *slots, uint32_t number, int part)
{
    return (hb_side){(uint64_t)slots[number].generation << 32 | number, slots[number].user, part,
                     HB_NO_BULLET};
}

static hb_side map_side(const hb_contact *contact, hb_event *event)
{
    const hb_map_part part = hb_contact_map_part(contact);
    event->layer = part.layer;
    event->cell_x = part.x;
    event->cell_y = part.y;
    return (hb_side){HB_MAP_ACTOR, 0, part.part, HB_NO_BULLET};
}

// All but the sides. Zeroing the whole event would make GCC use a slow string instruction.
HB_FORCE_INLINE void start_event(hb_event *event, hb_event_type type, int rule, hb_time time,
                                 int swarm)
{
    memset(&event->time, 0, sizeof *event - offsetof(hb_event, time));
    event->type = type;
    event->rule = rule;
    event->time = hb_time_to_float(time);
    event->swarm = swarm;
}

HB_FORCE_INLINE void write_event(event_writer *writer, hb_event_type type,
                                 const hb_contact *contact)
{
    const hb_world *world = writer->world;
    const hb_world_swarm *swarm = writer->swarm;
    const hb_key key = contact->key;
    hb_event *event = writer->next_event++;
    start_event(event, type, hb_key_rule(key), type == HB_END ? 0 : contact->time,
                swarm ? (int)(swarm - world->swarms.items) : -1);
    const bool reversed = key & HB_KEY_REVERSED;
    *(reversed ? &event->b : &event->a) =
        swarm ? (hb_side){0, swarm->user, contact->parts[0], contact->bullet}
              : actor_side(world->slots.items, hb_key_first(key), contact->parts[0]);
    *(reversed ? &event->a : &event->b) =
        hb_key_second(key) == HB_MAP_SLOT
            ? map_side(contact, event)
            : actor_side(world->slots.items, hb_key_second(key), contact->parts[1]);
    if (type != HB_END && world->rules[event->rule].wants_details)
        hb_add_event_details(world, event);
}

bool hb_contact_has_lapsed(const hb_world *world, const hb_contact *past, bool of_swarm)
{
    const hb_resolved_rule *rule = &world->rules[hb_key_rule(past->key)];
    const bool on_map = hb_key_second(past->key) == HB_MAP_SLOT;
    if (on_map && world->terrain.swapped)
        return true;
    if (!(past->state & HB_CONTACT_SPENT))
        return false;
    const hb_slot *slots = world->slots.items;
    const int first = of_swarm ? 0 : slots[hb_key_first(past->key)].flags;
    const int second = on_map ? 0 : slots[hb_key_second(past->key)].flags;
    const int attackers = rule->symmetric               ? first | second
                          : past->key & HB_KEY_REVERSED ? second
                                                        : first;
    return (first | second) & HB_SLOT_REMOVED || past->bullet == HB_NO_BULLET || past->wait == 1 ||
           (rule->remembers && attackers & HB_SLOT_REARMED);
}

// Either contact may be NULL. A fresh one has some state.
HB_FORCE_INLINE void advance_contact(event_writer *writer, hb_key key, const hb_contact *past,
                                     const hb_contact *fresh)
{
    const hb_resolved_rule *rule = &writer->world->rules[hb_key_rule(key)];
    const bool lapsed =
        hb_contact_is_remembered(past) && hb_contact_has_lapsed(writer->world, past, writer->swarm);
    const hb_outcome outcome = hb_outcome_of(rule, past, fresh, lapsed);
    if (past && outcome.ends) {
        hb_contact ended = *past;
        ended.bullet = fresh ? fresh->bullet : past->bullet;
        write_event(writer, HB_END, &ended);
    }
    if (fresh && outcome.reports)
        write_event(writer, outcome.reports, fresh);
    if (!outcome.state)
        return;
    hb_contact *kept = writer->next_contact++;
    *kept = fresh ? *fresh : *past;
    kept->state = outcome.state;
    kept->wait = outcome.wait;
    writer->dormant += hb_contact_is_dormant(kept);
}

// A pair that the last step did not have may still be remembered from long before.
HB_FORCE_INLINE void advance_new_contact(event_writer *writer, const hb_contact *fresh)
{
    hb_world *world = writer->world;
    hb_contact past;
    if (!writer->swarm && world->dormant.count && world->rules[hb_key_rule(fresh->key)].remembers &&
        hb_dormant_find(world, fresh, true, &past))
        advance_contact(writer, fresh->key, &past, fresh);
    else
        advance_contact(writer, fresh->key, NULL, fresh);
}

// What is left of the two lists.
typedef struct contact_merge {
    const hb_contact *past, *past_end, *fresh, *fresh_end;
} contact_merge;

HB_FORCE_INLINE void advance_next_contact(event_writer *writer, contact_merge *merge)
{
    const hb_contact *past = merge->past, *fresh = merge->fresh;
    const int order = fresh == merge->fresh_end ? -1
                      : past == merge->past_end
                          ? 1
                          : hb_contact_order(writer->world->each_rules, past, fresh);
    merge->past += order <= 0;
    merge->fresh += order >= 0;
    if (order < 0)
        advance_contact(writer, past->key, past, NULL);
    else if (order > 0)
        advance_new_contact(writer, fresh);
    else
        advance_contact(writer, fresh->key, past, fresh);
}

// Does what advance_next_contact would, for as long as the contacts are simple ones: of two actors,
// under a plain rule. Whether one begins, stays or ends is hard to predict, so there is no branch
// on that.
HB_NO_INLINE static void advance_simple_contacts(event_writer *writer, contact_merge *merge)
{
    const hb_world *world = writer->world;
    const hb_slot *slots = world->slots.items;
    const uint64_t plain_rules = world->plain_rules, no_stay_rules = world->no_stay_rules;
    const bool prefetches = world->slots.count > HB_SLOTS_IN_CACHE;
    const hb_contact *past = merge->past, *fresh = merge->fresh;
    hb_event *event = writer->next_event;
    hb_contact *kept = writer->next_contact;
    while (past < merge->past_end && fresh < merge->fresh_end) {
        if (prefetches && merge->fresh_end - fresh > HB_KEYS_AHEAD &&
            merge->past_end - past > HB_KEYS_AHEAD) {
            hb_key_prefetch(world, fresh[HB_KEYS_AHEAD].key);
            hb_key_prefetch(world, past[HB_KEYS_AHEAD].key);
        }
        const size_t was = past->key <= fresh->key, is = fresh->key <= past->key;
        const hb_contact *contact = (const hb_contact *[]){past, fresh}[is];
        const hb_key key = contact->key;
        const int rule = hb_key_rule(key);
        if (!(plain_rules >> rule & 1) || hb_key_second(key) == HB_MAP_SLOT)
            break;
        start_event(event, (hb_event_type)(HB_STAY + was - is), rule, contact->time, -1);
        event->a = actor_side(slots, hb_key_first(key), contact->parts[0]);
        event->b = actor_side(slots, hb_key_second(key), contact->parts[1]);
        event += !(no_stay_rules >> rule & was & is);
        *kept = *contact;
        kept->state = HB_CONTACT_TOUCHING | HB_CONTACT_REPORTED;
        kept->wait = 0;
        kept += is;
        past += was;
        fresh += is;
    }
    merge->past = past;
    merge->fresh = fresh;
    writer->next_event = event;
    writer->next_contact = kept;
}

static void merge_contacts(event_writer *writer, const hb_ledger *ledger)
{
    // Either list may have no memory yet, and so no end to point to.
    const hb_contact *past = ledger->past.count ? ledger->past.items : ledger->fresh.items;
    const hb_contact *fresh = ledger->fresh.count ? ledger->fresh.items : past;
    contact_merge merge = {past, past + ledger->past.count, fresh, fresh + ledger->fresh.count};
    const bool any_simple = !writer->swarm && writer->world->plain_rules;
    while (merge.past < merge.past_end || merge.fresh < merge.fresh_end) {
        if (!writer->swarm && merge.fresh_end - merge.fresh > HB_KEYS_AHEAD)
            hb_key_prefetch(writer->world, merge.fresh[HB_KEYS_AHEAD].key);
        advance_next_contact(writer, &merge);
        if (any_simple)
            advance_simple_contacts(writer, &merge);
    }
}

size_t hb_write_events(hb_world *world, hb_ledger *ledger, const hb_world_swarm *swarm)
{
    if (!ledger->past.count && !ledger->fresh.count)
        return 0;
    event_writer writer = {world, swarm, world->events.items + world->events.count,
                           ledger->next.items, 0};
    merge_contacts(&writer, ledger);
    world->events.count = (size_t)(writer.next_event - world->events.items);
    ledger->next.count = (size_t)(writer.next_contact - ledger->next.items);
    hb_ledger_turn(ledger);
    return writer.dormant;
}
