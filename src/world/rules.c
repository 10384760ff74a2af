// Rules: checking them, and matching their roles to the table and the map.
#include "sweep/move.h"
#include "table/table.h"
#include "world/world.h"

hb_status hb_check_role(const hb_world *world, const char *role, hb_error *error)
{
    if (hb_table_find_role(world->table, role) >= 0 || hb_map_find_role(world->map, role) >= 0 ||
        !strcmp(role, HB_SOLID_ROLE))
        return HB_OK;
    // A role that a rule names is known, whether or not any part has it now.
    for (const hb_resolved_rule *rule = world->rules; rule < world->rules + world->rule_count;
         rule++)
        if (*role && (!strcmp(rule->names[0], role) || !strcmp(rule->names[1], role)))
            return HB_OK;
    return hb_fail(error, HB_ERR_ARGUMENT, "no part has the role \"%s\"", role);
}

static hb_status check_rule_role(const hb_world *world, const hb_rule *rule, const char *role,
                                 hb_error *error)
{
    if (!role)
        return hb_fail(error, HB_ERR_ARGUMENT, "it needs two roles");
    return rule->optional ? hb_check_name(role, "role", error) : hb_check_role(world, role, error);
}

static hb_status copy_rule(hb_world *world, int number, const hb_rule *given, hb_error *error)
{
    hb_status status = hb_check_reserved(given->reserved, HB_COUNT_OF(given->reserved), error);
    if (!status)
        status = check_rule_role(world, given, given->a, error);
    if (!status)
        status = check_rule_role(world, given, given->b, error);
    if (status)
        return status;
    if (given->again < 0 || given->again > HB_MAX_AGAIN)
        return hb_fail(error, given->again < 0 ? HB_ERR_ARGUMENT : HB_ERR_LIMIT,
                       "again is %d; it must be from 0 to %d", given->again, HB_MAX_AGAIN);
    if (given->yields_to & HB_RULE(number))
        return hb_fail(error, HB_ERR_ARGUMENT, "it yields to itself");
    if (given->yields_to && hb_highest_bit(given->yields_to) >= world->rule_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "it yields to rule %d, but the last is %d",
                       hb_highest_bit(given->yields_to), world->rule_count - 1);

    hb_resolved_rule *rule = &world->rules[number];
    rule->given = *given;
    rule->given.a = memcpy(rule->names[0], given->a, strlen(given->a) + 1);
    rule->given.b = memcpy(rule->names[1], given->b, strlen(given->b) + 1);
    rule->symmetric = strcmp(given->a, given->b) == 0;
    if (rule->symmetric && given->stops)
        return hb_fail(error, HB_ERR_ARGUMENT, "a rule that stops needs two different roles");
    rule->remembers = given->once || given->again;
    rule->wants_details = given->wants_point || given->wants_push || given->horizontal_push;
    world->each_rules |= given->each ? HB_RULE(number) : 0;
    world->no_stay_rules |= given->no_stay ? HB_RULE(number) : 0;
    world->any_stops |= given->stops;
    world->any_yields |= given->yields_to != 0;
    return HB_OK;
}

// A role that two rules share shows which of their sides are the same actor.
static void orient_yields(hb_world *world, hb_resolved_rule *rule)
{
    for (uint64_t bits = rule->given.yields_to; bits; bits &= bits - 1) {
        const hb_resolved_rule *other = &world->rules[hb_lowest_bit(bits)];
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
    // A stop makes later contacts late under any rule.
    for (int i = 0; i < world->rule_count && !world->any_stops; i++) {
        const hb_resolved_rule *rule = &world->rules[i];
        if (!rule->remembers && !rule->wants_details && !rule->given.yields_to)
            world->plain_rules |= HB_RULE(i);
    }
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
        hash = hb_hash_step(hash, rule->once + 2U * rule->friendly + 4U * rule->stops +
                                      8U * rule->each + 16U * (uint32_t)rule->again);
    }
    return hash;
}

void hb_bind_rules(hb_world *world)
{
    world->setup = hash_setup(world);
    hb_bind_walking(world);
    world->index.roles = 0;
    world->any_meets_map = false;
    for (hb_resolved_rule *rule = world->rules; rule < world->rules + world->rule_count; rule++) {
        rule->role_a = hb_table_find_role(world->table, rule->given.a);
        rule->role_b = hb_table_find_role(world->table, rule->given.b);
        rule->map_role_a = hb_map_possible_role(world->map, rule->given.a);
        rule->map_role_b = hb_map_possible_role(world->map, rule->given.b);
        if (rule->role_a >= 0 && rule->role_b >= 0)
            world->index.roles |= hb_role_bit(rule->role_a) | hb_role_bit(rule->role_b);
        world->any_meets_map |= rule->map_role_a >= 0 || rule->map_role_b >= 0;
    }
}
