// A family counts as one for `once` and `again`.
//
// Members keep their own contacts, so that each begin gets its end. The family's memory is the
// contact between the two roots, which is made up if they do not touch: it outlives any limb.
#include "base/sort.h"
#include "world/world.h"

static bool is_of_family(const hb_world *world, hb_key key, bool of_swarm)
{
    const uint32_t second = hb_key_second(key);
    return world->rules[hb_key_rule(key)].remembers &&
           ((!of_swarm && hb_family_of(world, hb_key_first(key))) ||
            (second != HB_MAP_SLOT && hb_family_of(world, second)));
}

bool hb_reserve_family_once(hb_world *world, hb_ledger *ledger, bool of_swarm, size_t *added)
{
    *added = 0;
    for (size_t i = 0; i < ledger->fresh.count; i++)
        *added += is_of_family(world, ledger->fresh.items[i].key, of_swarm);
    return HB_RESERVE(&world->allocator, world->family_scratch.contacts, *added) &&
           HB_RESERVE(&world->allocator, ledger->fresh, ledger->fresh.count + *added);
}

static hb_key key_of_roots(const hb_world *world, hb_key key, bool of_swarm)
{
    const int rule = hb_key_rule(key);
    const bool on_map = hb_key_second(key) == HB_MAP_SLOT;
    const uint32_t first = of_swarm ? hb_key_first(key) : hb_family_root(world, hb_key_first(key));
    const uint32_t second = on_map ? HB_MAP_SLOT : hb_family_root(world, hb_key_second(key));
    if (!of_swarm && world->rules[rule].symmetric && second < first)
        return hb_key_of(second, first, rule);
    return hb_key_of(first, second, rule) | (key & HB_KEY_REVERSED);
}

// Of one pair of families' contacts, the earliest comes first.
static bool family_contact_precedes(const void *first, const void *second)
{
    const hb_family_contact *a = first, *b = second;
    const int order = hb_contact_order(UINT64_MAX, &a->of_roots, &b->of_roots);
    if (order)
        return order < 0;
    return a->of_roots.time != b->of_roots.time ? a->of_roots.time < b->of_roots.time
                                                : a->place < b->place;
}

static size_t list_family_contacts(hb_world *world, const hb_contacts *fresh, bool of_swarm)
{
    hb_family_contact *items = world->family_scratch.contacts.items;
    size_t count = 0;
    for (size_t i = 0; i < fresh->count; i++) {
        const hb_contact *contact = &fresh->items[i];
        if (!is_of_family(world, contact->key, of_swarm))
            continue;
        const bool is_one_thing = hb_key_is_of_each(world->each_rules, contact->key);
        items[count++] =
            (hb_family_contact){{.key = key_of_roots(world, contact->key, of_swarm),
                                 .time = contact->time,
                                 .bullet = contact->bullet,
                                 .layer = (int16_t)(is_one_thing ? contact->layer : 0),
                                 .cell = is_one_thing ? contact->cell : (hb_ivec){0, 0}},
                                .place = i};
    }
    hb_heapsort(items, count, sizeof *items, family_contact_precedes);
    return count;
}

typedef struct family_once {
    hb_world *world;
    hb_ledger *ledger;
    bool of_swarm;
    bool spent;    // For the pair of families in hand,
    uint32_t wait; // with the longest wait that any of its contacts has left.
} family_once;

// Whether this pair itself has used up its `once`, and with it the families'.
static bool recall_pair(family_once *once, const hb_contact *like)
{
    hb_world *world = once->world;
    hb_contact dormant;
    const hb_contact *past = hb_contact_find(&once->ledger->past, world->each_rules, like);
    if (!past && !once->of_swarm && hb_dormant_find(world, like, false, &dormant))
        past = &dormant;
    if (!past || !(past->state & HB_CONTACT_SPENT) ||
        hb_contact_has_lapsed(world, past, once->of_swarm))
        return false;
    once->spent = true;
    once->wait = past->wait > once->wait + 1 ? past->wait - 1 : once->wait;
    return true;
}

static void bar_contact(hb_contact *contact, uint32_t wait)
{
    contact->state |= HB_CONTACT_BARRED;
    contact->wait = wait;
}

// Lets at most one of a pair of families' contacts begin. Returns true if the roots need a contact
// made up for them, which is then the first item's.
static bool bar_all_but_one(family_once *once, hb_family_contact *items, size_t count)
{
    hb_contact *fresh = once->ledger->fresh.items, *of_roots = &items->of_roots;
    once->spent = false;
    once->wait = 0;
    const bool roots_recall = recall_pair(once, of_roots);
    bool any_in_time = false;
    for (size_t i = 0; i < count; i++) {
        const hb_contact *contact = &fresh[items[i].place];
        any_in_time |= !(contact->state & HB_CONTACT_LATE);
        items[i].recalls = recall_pair(once, contact);
    }
    if (!any_in_time)
        return false;
    const uint32_t wait =
        once->spent ? once->wait
                    : (uint32_t)once->world->rules[hb_key_rule(of_roots->key)].given.again;
    bool may_begin = !once->spent, roots_touch = false;
    for (size_t i = 0; i < count; i++) {
        hb_contact *contact = &fresh[items[i].place];
        const bool is_of_roots = contact->key == of_roots->key;
        roots_touch |= is_of_roots;
        if (may_begin && contact->state == HB_CONTACT_TOUCHING)
            may_begin = false;
        else if (!items[i].recalls && (is_of_roots || !(contact->state & HB_CONTACT_LATE)))
            bar_contact(contact, wait);
    }
    bar_contact(of_roots, wait);
    return !roots_recall && !roots_touch;
}

void hb_apply_family_once(hb_world *world, hb_ledger *ledger, bool of_swarm)
{
    hb_contacts *fresh = &ledger->fresh;
    hb_family_contact *items = world->family_scratch.contacts.items;
    const size_t count = list_family_contacts(world, fresh, of_swarm);
    family_once once = {.world = world, .ledger = ledger, .of_swarm = of_swarm};
    size_t made_up = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               !hb_contact_order(UINT64_MAX, &items[first].of_roots, &items[end].of_roots))
            end++;
        if (bar_all_but_one(&once, items + first, end - first))
            items[made_up++] = items[first];
    }
    // Both lists are in order, so they merge from the back.
    size_t real = fresh->count;
    for (fresh->count += made_up; made_up;) {
        hb_contact *next = &fresh->items[real + made_up - 1];
        if (real && hb_contact_order(world->each_rules, &fresh->items[real - 1],
                                     &items[made_up - 1].of_roots) > 0)
            *next = fresh->items[--real];
        else
            *next = items[--made_up].of_roots;
    }
}
