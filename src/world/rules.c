// Rules: checking them, and setting aside the contacts that they overrule.
#include "sweep/move.h"
#include "table/table.h"
#include "world/world.h"

hb_status hb_check_role(const hb_world *world, const char *role, hb_error *error)
{
    if (!role)
        return hb_fail(error, HB_ERR_ARGUMENT, "it needs two roles");
    if (hb_table_find_role(world->table, role) >= 0 || hb_map_find_role(world->map, role) >= 0 ||
        !strcmp(role, HB_SOLID_ROLE))
        return HB_OK;
    // A role stays known to the rules when a new table or map has no part with it.
    for (const hb_world_rule *rule = world->rules; rule < world->rules + world->rule_count; rule++)
        if (*role && (!strcmp(rule->names[0], role) || !strcmp(rule->names[1], role)))
            return HB_OK;
    return hb_fail(error, HB_ERR_ARGUMENT, "no part has the role \"%s\"", role);
}

static hb_status copy_rule(hb_world *world, int number, const hb_rule *given, hb_error *error)
{
    hb_status status = hb_check_reserved(given->reserved, HB_COUNT_OF(given->reserved), error);
    if (!status)
        status = hb_check_role(world, given->a, error);
    if (!status)
        status = hb_check_role(world, given->b, error);
    if (status)
        return status;
    if (given->yields_to & HB_RULE(number))
        return hb_fail(error, HB_ERR_ARGUMENT, "it yields to itself");
    if (given->yields_to && hb_highest_bit(given->yields_to) >= world->rule_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "it yields to rule %d, but the last is %d",
                       hb_highest_bit(given->yields_to), world->rule_count - 1);

    hb_world_rule *rule = &world->rules[number];
    rule->given = *given;
    rule->given.a = memcpy(rule->names[0], given->a, strlen(given->a) + 1);
    rule->given.b = memcpy(rule->names[1], given->b, strlen(given->b) + 1);
    rule->symmetric = strcmp(given->a, given->b) == 0;
    if (rule->symmetric && given->stops)
        return hb_fail(error, HB_ERR_ARGUMENT, "a rule that stops needs two different roles");
    world->any_stops |= given->stops;
    world->any_yields |= given->yields_to != 0;
    return HB_OK;
}

// A role that two rules share shows which of their sides are the same actor.
static void orient_yields(hb_world *world, hb_world_rule *rule)
{
    for (uint64_t bits = rule->given.yields_to; bits; bits &= bits - 1) {
        const hb_world_rule *other = &world->rules[hb_lowest_bit(bits)];
        const hb_rule *mine = &rule->given, *theirs = &other->given;
        const bool same = !strcmp(mine->a, theirs->a) || !strcmp(mine->b, theirs->b);
        const bool opposite = !strcmp(mine->a, theirs->b) || !strcmp(mine->b, theirs->a);
        const bool either = rule->symmetric || other->symmetric;
        if (either || same || !opposite)
            rule->yields_same |= HB_RULE(hb_lowest_bit(bits));
        if (either || (opposite && !same))
            rule->yields_opposite |= HB_RULE(hb_lowest_bit(bits));
    }
}

hb_status hb_copy_rules(hb_world *world, const hb_rule *rules, hb_error *error)
{
    for (int i = 0; i < world->rule_count; i++) {
        const hb_status status = copy_rule(world, i, &rules[i], error);
        if (status) {
            hb_error_locate(error, "rule %d", i);
            return status;
        }
    }
    for (int i = 0; i < world->rule_count; i++)
        orient_yields(world, &world->rules[i]);
    hb_bind_rules(world);
    return HB_OK;
}

static uint64_t hash_name(uint64_t hash, const char *name)
{
    return hb_hash_step(hash, hb_checksum((const unsigned char *)name, strlen(name)));
}

static uint64_t hash_setup(const hb_world *world)
{
    uint64_t hash = (uint64_t)hb_table_kind_count(world->table);
    for (int i = 0; i < hb_table_kind_count(world->table); i++)
        hash = hash_name(hash, hb_table_kind(world->table, i)->name);
    for (int i = 0; i < hb_table_role_count(world->table); i++)
        hash = hash_name(hash, hb_table_role(world->table, i));
    for (int i = 0; i < world->rule_count; i++) {
        const hb_rule *rule = &world->rules[i].given;
        hash = hb_hash_step(hash_name(hash_name(hash, rule->a), rule->b), rule->yields_to);
        hash = hb_hash_step(hash, rule->once + 2U * rule->friendly + 4U * rule->stops);
    }
    return hash;
}

void hb_bind_rules(hb_world *world)
{
    world->setup = hash_setup(world);
    world->index.roles = 0;
    world->any_meets_map = false;
    for (hb_world_rule *rule = world->rules; rule < world->rules + world->rule_count; rule++) {
        rule->role_a = hb_table_find_role(world->table, rule->given.a);
        rule->role_b = hb_table_find_role(world->table, rule->given.b);
        rule->map_role_a = hb_map_find_role(world->map, rule->given.a);
        rule->map_role_b = hb_map_find_role(world->map, rule->given.b);
        if (rule->role_a >= 0 && rule->role_b >= 0)
            world->index.roles |= hb_role_bit(rule->role_a) | hb_role_bit(rule->role_b);
        world->any_meets_map |= rule->map_role_a >= 0 || rule->map_role_b >= 0;
    }
}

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

static bool contact_stops(const hb_world *world, const hb_contact *contact)
{
    return contact->state == HB_CONTACT_TOUCHING && !(contact->key & HB_KEY_REVERSED) &&
           world->rules[hb_key_rule(contact->key)].given.stops;
}

// Contacts with the same `first` are side by side.
static size_t end_of_run(const hb_contacts *contacts, size_t start)
{
    const uint32_t first = hb_key_first(contacts->items[start].key);
    size_t end = start + 1;
    while (end < contacts->count && hb_key_first(contacts->items[end].key) == first)
        end++;
    return end;
}

static void mark_late_contacts(const hb_world *world, hb_contacts *fresh)
{
    for (size_t start = 0, end; start < fresh->count; start = end) {
        end = end_of_run(fresh, start);
        hb_time stop = HB_TIME_NEVER;
        for (size_t i = start; i < end; i++)
            if (contact_stops(world, &fresh->items[i]) && fresh->items[i].time < stop)
                stop = fresh->items[i].time;
        for (size_t i = start; i < end; i++)
            if (fresh->items[i].state && fresh->items[i].time > stop)
                fresh->items[i].state |= HB_CONTACT_LATE;
    }
}

// Of the stops that are left, all at one time, the first wins.
static void break_ties_between_stops(const hb_world *world, hb_contacts *fresh)
{
    const hb_contact *winner = NULL;
    for (size_t i = 0; i < fresh->count; i++) {
        hb_contact *contact = &fresh->items[i];
        if (!contact_stops(world, contact))
            continue;
        if (winner && hb_key_first(winner->key) == hb_key_first(contact->key))
            contact->state |= HB_CONTACT_LATE;
        else
            winner = contact;
    }
}

// `pair` is a key for rule 0.
static bool touches_under(const hb_contacts *fresh, hb_key pair, uint64_t rules)
{
    for (; rules; rules &= rules - 1) {
        const hb_key key = pair | hb_key_of(0, 0, hb_lowest_bit(rules));
        const size_t place = hb_contact_place(fresh, key);
        if (place < fresh->count && fresh->items[place].key == key &&
            (fresh->items[place].state & ~(uint32_t)HB_CONTACT_YIELDED) == HB_CONTACT_TOUCHING)
            return true;
    }
    return false;
}

static void mark_yielded_contacts(const hb_world *world, hb_contacts *fresh, bool of_swarm)
{
    for (size_t i = 0; i < fresh->count; i++) {
        hb_contact *contact = &fresh->items[i];
        const hb_world_rule *rule = &world->rules[hb_key_rule(contact->key)];
        if (contact->state != HB_CONTACT_TOUCHING || !rule->given.yields_to)
            continue;
        const hb_key same = contact->key & ~hb_key_of(0, 0, HB_MAX_RULES - 1);
        const hb_key opposite = of_swarm || hb_key_second(same) == HB_MAP_SLOT
                                    ? same ^ HB_KEY_REVERSED
                                    : hb_key_of(hb_key_second(same), hb_key_first(same), 0);
        if (touches_under(fresh, same, rule->yields_same) ||
            touches_under(fresh, opposite, rule->yields_opposite))
            contact->state |= HB_CONTACT_YIELDED;
    }
}

void hb_apply_rules(const hb_world *world, hb_contacts *fresh, bool of_swarm)
{
    // A hit that a wall has stopped cannot overrule a graze, and a block that overrules a hurt must
    // not then lose a tie to it.
    if (world->any_stops)
        mark_late_contacts(world, fresh);
    if (world->any_yields)
        mark_yielded_contacts(world, fresh, of_swarm);
    if (world->any_stops)
        break_ties_between_stops(world, fresh);
}
