// From this step's contacts and the last step's to events. Both lists are sorted, so one pass does.
#include "world/terrain.h"
#include "world/world.h"

typedef struct event_writer {
    const hb_world *world;
    const hb_world_swarm *swarm;
    hb_event *next_event;
    hb_contact *next_contact;
} event_writer;

static inline hb_side actor_side(const hb_world *world, uint32_t slot, int part)
{
    return (hb_side){hb_slot_handle(world, slot), world->slots.items[slot].user, part,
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

static hb_placed placed_side(const event_writer *writer, const hb_event *event, const hb_side *side,
                             int role)
{
    const hb_world *world = writer->world;
    if (side->actor == HB_MAP_ACTOR)
        return hb_placed_map_part(world->map, (hb_map_part){event->layer, event->cell_x,
                                                            event->cell_y, .part = side->part});
    const hb_mover mover = side->actor ? hb_slot_mover(world, HB_ACTOR_SLOT(side->actor))
                                       : hb_bullet_mover(writer->swarm, side->bullet);
    return hb_placed_part(&mover, role, side->part);
}

HB_NO_INLINE static void add_details(const event_writer *writer, hb_event *event)
{
    const hb_world_rule *rule = &writer->world->rules[event->rule];
    hb_describe_touch(placed_side(writer, event, &event->a, rule->role_a),
                      placed_side(writer, event, &event->b, rule->role_b), rule->given.wants_push,
                      event);
}

HB_FORCE_INLINE void write_event(event_writer *writer, hb_event_type type,
                                 const hb_contact *contact)
{
    const hb_world *world = writer->world;
    const hb_world_swarm *swarm = writer->swarm;
    const hb_key key = contact->key;
    hb_event *event = writer->next_event++;
    *event = (hb_event){.type = type,
                        .rule = hb_key_rule(key),
                        .time = type == HB_END ? 0 : hb_time_to_float(contact->time),
                        .swarm = swarm ? (int)(swarm - world->swarms.items) : -1};
    const bool reversed = key & HB_KEY_REVERSED;
    *(reversed ? &event->b : &event->a) =
        swarm ? (hb_side){0, swarm->user, contact->parts[0], contact->bullet}
              : actor_side(world, hb_key_first(key), contact->parts[0]);
    *(reversed ? &event->a : &event->b) =
        hb_key_second(key) == HB_MAP_SLOT
            ? map_side(contact, event)
            : actor_side(world, hb_key_second(key), contact->parts[1]);
    const hb_rule *rule = &world->rules[event->rule].given;
    if (type != HB_END && (rule->wants_point || rule->wants_push))
        add_details(writer, event);
}

// Whether a contact's past is over, and may be forgotten: a side is gone, or has been re-armed.
static bool starts_afresh(const event_writer *writer, const hb_contact *past)
{
    const hb_world_rule *rule = &writer->world->rules[hb_key_rule(past->key)];
    const hb_slot *slots = writer->world->slots.items;
    const int first = writer->swarm ? 0 : slots[hb_key_first(past->key)].flags;
    const int second =
        hb_key_second(past->key) == HB_MAP_SLOT ? 0 : slots[hb_key_second(past->key)].flags;
    const int attackers = rule->symmetric               ? first | second
                          : past->key & HB_KEY_REVERSED ? second
                                                        : first;
    return (first | second) & HB_SLOT_REMOVED || past->bullet == HB_NO_BULLET ||
           (rule->given.once && attackers & HB_SLOT_REARMED);
}

// Either contact may be NULL. A fresh one is touching.
HB_FORCE_INLINE void advance_contact(event_writer *writer, hb_key key, const hb_contact *past,
                                     const hb_contact *fresh)
{
    const hb_rule *rule = &writer->world->rules[hb_key_rule(key)].given;
    const bool counts = fresh && fresh->state == HB_CONTACT_TOUCHING;
    uint32_t state = past ? past->state & (HB_CONTACT_REPORTED | HB_CONTACT_SPENT) : 0;
    const bool afresh = state & HB_CONTACT_SPENT && starts_afresh(writer, past);
    if (state & HB_CONTACT_REPORTED && (afresh || !counts)) {
        hb_contact ended = *past;
        ended.bullet = fresh ? fresh->bullet : past->bullet;
        write_event(writer, HB_END, &ended);
        state &= HB_CONTACT_SPENT;
    }
    state = afresh ? 0 : state;
    if (counts && state != HB_CONTACT_SPENT) {
        if (!state || !rule->no_stay)
            write_event(writer, state ? HB_STAY : HB_BEGIN, fresh);
        state |= HB_CONTACT_REPORTED;
    }
    if (fresh)
        state |= HB_CONTACT_TOUCHING |
                 (rule->once && !(fresh->state & HB_CONTACT_LATE) ? HB_CONTACT_SPENT : 0U);
    if (state) {
        *writer->next_contact = fresh ? *fresh : *past;
        writer->next_contact++->state = (uint16_t)state;
    }
}

HB_FORCE_INLINE void merge_contacts(event_writer *writer, const hb_ledger *ledger)
{
    const hb_contact *past = ledger->past.items, *fresh = ledger->fresh.items;
    const size_t past_count = ledger->past.count, fresh_count = ledger->fresh.count;
    size_t old = 0;
    for (size_t i = 0; i < fresh_count; i++) {
        if (!writer->swarm && i + HB_KEYS_AHEAD < fresh_count)
            hb_key_prefetch(writer->world, fresh[i + HB_KEYS_AHEAD].key);
        if (!writer->swarm && old + HB_KEYS_AHEAD < past_count)
            hb_key_prefetch(writer->world, past[old + HB_KEYS_AHEAD].key);
        if (!fresh[i].state)
            continue;
        for (; old < past_count && past[old].key < fresh[i].key; old++)
            advance_contact(writer, past[old].key, &past[old], NULL);
        if (old < past_count && past[old].key == fresh[i].key)
            advance_contact(writer, fresh[i].key, &past[old++], &fresh[i]);
        else
            advance_contact(writer, fresh[i].key, NULL, &fresh[i]);
    }
    for (; old < past_count; old++)
        advance_contact(writer, past[old].key, &past[old], NULL);
}

void hb_write_events(hb_world *world, hb_ledger *ledger, const hb_world_swarm *swarm)
{
    if (!ledger->past.count && !ledger->fresh.count)
        return;
    event_writer writer = {world, swarm, world->events.items + world->events.count,
                           ledger->next.items};
    merge_contacts(&writer, ledger);
    world->events.count = (size_t)(writer.next_event - world->events.items);
    ledger->next.count = (size_t)(writer.next_contact - ledger->next.items);
    hb_ledger_turn(ledger);
}
