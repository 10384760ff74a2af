// Rules with `each`. The step finds one contact with the map as a whole, and that is then split
// into one for each object and cell.
#include "base/sort.h"
#include "world/world.h"

#include <hitbox/entity.h>

typedef struct map_split {
    hb_world *world;
    hb_piece_set pieces;
    const hb_contact *whole;
    hb_contacts *contacts;
    bool fits;
} map_split;

static void add_touched_piece(hb_map_search *search, const hb_map_piece *met)
{
    map_split *split = search->context;
    hb_world *world = split->world;
    hb_contact contact = *split->whole;
    if (!hb_pieces_touch_map_piece((hb_tester){world->posing.pair_cache, .weight = 0},
                                   &split->pieces, met, &contact))
        return;
    hb_contact_set_map_part(&contact, &met->part);
    if (met->part.layer < 0)
        contact.cell.y = hb_map_entity_of(world->map, met->part.part);
    split->fits = HB_RESERVE(&world->allocator, *split->contacts, split->contacts->count + 1);
    search->done = !split->fits;
    if (split->fits)
        split->contacts->items[split->contacts->count++] = contact;
}

// Of one thing's parts, the earliest comes first, and then the lowest.
static bool split_contact_precedes(const void *first, const void *second)
{
    const hb_contact *a = first, *b = second;
    const int order = hb_map_thing_order(a, b);
    if (order || a->time != b->time)
        return order ? order < 0 : a->time < b->time;
    if (a->parts[0] != b->parts[0])
        return a->parts[0] < b->parts[0];
    return hb_contact_map_part(a).part < hb_contact_map_part(b).part;
}

static bool split_contact(hb_world *world, const hb_mover *mover, const hb_contact *whole,
                          hb_contacts *contacts)
{
    const hb_resolved_rule *rule = &world->rules[hb_key_rule(whole->key)];
    const bool reversed = whole->key & HB_KEY_REVERSED;
    map_split split = {world, hb_mover_pieces(mover, reversed ? rule->role_b : rule->role_a), whole,
                       contacts, true};
    hb_map_search search = {.bounds = split.pieces.bounds,
                            .from = mover->from,
                            .to = mover->to,
                            .roles = hb_role_bit(reversed ? rule->map_role_a : rule->map_role_b),
                            .visit = add_touched_piece,
                            .context = &split,
                            .until = HB_TIME_NEVER};
    const size_t first = contacts->count;
    hb_map_visit(world->map, &search);
    if (!split.fits || contacts->count == first)
        return split.fits;
    hb_contact *items = contacts->items;
    hb_heapsort(items + first, contacts->count - first, sizeof *items, split_contact_precedes);
    size_t kept = first + 1;
    for (size_t i = first + 1; i < contacts->count; i++)
        if (hb_map_thing_order(&items[kept - 1], &items[i]))
            items[kept++] = items[i];
    contacts->count = kept;
    return true;
}

bool hb_split_map_contacts(hb_world *world, hb_ledger *ledger, const hb_world_swarm *swarm)
{
    hb_contacts *fresh = &ledger->fresh, *split = &ledger->next;
    bool fits = true;
    split->count = 0;
    for (size_t i = 0; fits && i < fresh->count; i++) {
        const hb_contact *contact = &fresh->items[i];
        if (hb_key_is_of_each(world->each_rules, contact->key)) {
            const hb_mover mover = swarm ? hb_bullet_mover(swarm, contact->bullet)
                                         : hb_slot_mover(world, hb_key_first(contact->key));
            fits = split_contact(world, &mover, contact, split);
        } else {
            fits = HB_RESERVE(&world->allocator, *split, split->count + 1);
            if (fits)
                split->items[split->count++] = *contact;
        }
    }
    fresh->count = 0;
    fits = fits && HB_RESERVE(&world->allocator, *fresh, split->count);
    for (; fits && fresh->count < split->count; fresh->count++)
        fresh->items[fresh->count] = split->items[fresh->count];
    split->count = 0;
    return fits;
}
