// A swarm's part in a step.
//
// The swarm's scanner picks out the bullets that touch some actor, and only those are put to the
// rules. The scanner needs a list of every actor, so a few bullets among many ask the index
// instead.
#include "base/sort.h"
#include "swarm/swarm.h"
#include "world/terrain.h"
#include "world/world.h"

#include <float.h>

enum {
    SCAN_BATCH = 1024,
    ACTORS_WORTH_A_LOOK_UP = 4, // Looking up one bullet costs about as much as listing this many.
};

// NULL if the angle is not finite.
static const hb_posed_frame *turn_frame(const hb_table *table, const hb_posed_frame *type,
                                        float angle, hb_posed_frame *room)
{
    if (!hb_angle_is_valid(angle))
        return NULL;
    hb_frame_plan plan;
    plan.wanted = hb_frame_pose_of(type);
    plan.wanted.pose.angle = hb_real_clamp(type->pose.angle + angle, FLT_MAX);
    return !hb_plan_frame(table, &plan, NULL) && hb_posed_frame_write(room, &plan) ? room : NULL;
}

hb_mover hb_bullet_mover_in(const hb_world_swarm *swarm, size_t bullet, hb_posed_frame *room)
{
    const hb_bullets *bullets = &swarm->bullets;
    hb_mover mover = {.team = swarm->team};
    const uint32_t type = hb_bullet_shape(bullets, bullet);
    if (type >= swarm->shapes.count || !hb_bullet_path(bullets, bullet, &mover.from, &mover.to))
        return mover;
    mover.posed = swarm->shapes.frames[type];
    if (bullets->angle)
        mover.posed = turn_frame(swarm->shapes.table, mover.posed,
                                 hb_bullet_field(bullets, bullets->angle, bullet), room);
    mover.roles = mover.posed ? mover.posed->roles : 0;
    return mover;
}

uint32_t hb_roles_met_by_swarm(const hb_world *world, const hb_world_swarm *swarm, bool teammate)
{
    uint32_t roles = 0;
    for (const hb_resolved_rule *rule = world->rules; rule < world->rules + world->rule_count;
         rule++) {
        if ((teammate && !rule->given.friendly) || rule->role_a < 0 || rule->role_b < 0)
            continue;
        roles |= (uint32_t)hb_has_role(swarm->shapes.roles, rule->role_a) << rule->role_b;
        roles |= (uint32_t)hb_has_role(swarm->shapes.roles, rule->role_b) << rule->role_a;
    }
    return roles;
}

// Counts an actor's pieces as targets from `count` on, and writes them unless `scanner` is NULL.
static size_t add_targets(hb_world *world, hb_swarm *scanner, size_t count, uint32_t number,
                          uint32_t roles)
{
    const hb_mover actor = hb_slot_mover(world, number);
    for (roles &= actor.roles; roles; roles &= roles - 1) {
        const hb_piece_set pieces = hb_mover_pieces(&actor, hb_lowest_bit(roles));
        for (int32_t i = 0; i < (pieces.turning ? 1 : pieces.count); i++, count++) {
            if (!scanner)
                continue;
            const hb_form *form =
                pieces.turning ? hb_posed_frame_turn_box(pieces.turning) : &pieces.items[i].form;
            scanner->targets[count] =
                (hb_swarm_target){form, actor.from, actor.to, hb_swarm_new_serial(scanner, count)};
            world->swarm_scratch.target_slots.items[count] = number;
        }
    }
    return count;
}

static size_t list_targets(hb_world *world, const hb_world_swarm *swarm, hb_swarm *scanner,
                           bool *any_moves)
{
    const uint32_t met[] = {hb_roles_met_by_swarm(world, swarm, false),
                            hb_roles_met_by_swarm(world, swarm, true)};
    size_t count = 0;
    for (uint32_t i = 0; i < world->slots.count; i++) {
        const hb_slot *slot = &world->slots.items[i];
        const size_t before = count;
        count = add_targets(world, scanner, count, i, met[hb_teammates(slot->team, swarm->team)]);
        *any_moves |= count > before &&
                      !hb_ivec_equal(hb_slot_mover(world, i).from, hb_slot_position(world, i));
    }
    return count;
}

bool hb_bullet_touches_mover(const hb_world *world, const hb_mover *bullet, const hb_mover *other,
                             hb_contact *contact)
{
    const hb_resolved_rule *rule = &world->rules[hb_key_rule(contact->key)];
    const bool reversed = contact->key & HB_KEY_REVERSED;
    const hb_mover *a = reversed ? other : bullet, *b = reversed ? bullet : other;
    if ((reversed && rule->symmetric) || !hb_rule_admits(rule, a, b))
        return false;
    const hb_piece_set pieces[] = {hb_mover_pieces(a, rule->role_a),
                                   hb_mover_pieces(b, rule->role_b)};
    if (!hb_pieces_touch((hb_tester){world->posing.pair_cache, .weight = 1}, &pieces[0], &pieces[1],
                         contact))
        return false;
    const uint16_t parts[] = {contact->parts[reversed], contact->parts[!reversed]};
    memcpy(contact->parts, parts, sizeof parts);
    return true;
}

// Adds the contacts of a bullet and a slot to `found`, with no tag in their keys yet.
static bool meet_slot(hb_world *world, const hb_world_swarm *swarm, uint32_t index, uint32_t slot,
                      hb_contacts *found)
{
    if (!HB_RESERVE(&world->allocator, *found, found->count + 2 * (size_t)world->rule_count))
        return false;
    const hb_mover bullet = hb_bullet_mover(swarm, index);
    const hb_mover actor = slot == HB_MAP_SLOT ? (hb_mover){0} : hb_slot_mover(world, slot);
    for (int number = 0; bullet.posed && number < 2 * world->rule_count; number++) {
        hb_contact contact = {.key = hb_key_of(0, slot, number / 2) | (hb_key)(number % 2),
                              .bullet = index,
                              .state = HB_CONTACT_TOUCHING};
        if (slot == HB_MAP_SLOT ? hb_mover_touches_map(world, &bullet, &contact)
                                : hb_bullet_touches_mover(world, &bullet, &actor, &contact))
            found->items[found->count++] = contact;
    }
    return true;
}

static bool list_bullets_on_map(hb_world *world, const hb_world_swarm *swarm)
{
    uint32_t roles = 0;
    for (const hb_resolved_rule *rule = world->rules; rule < world->rules + world->rule_count;
         rule++) {
        if (hb_rule_meets_map(rule, swarm->shapes.roles, false))
            roles |= hb_role_bit(rule->map_role_b);
        if (hb_rule_meets_map(rule, swarm->shapes.roles, true))
            roles |= hb_role_bit(rule->map_role_a);
    }
    world->swarm_scratch.bullets_on_map.count = 0;
    hb_hit batch[SCAN_BATCH];
    hb_hits hits = {.items = batch, .capacity = SCAN_BATCH};
    for (bool more = roles; more; more = hits.more) {
        if (hb_map_test_bullets(world->map, swarm->shapes.scanner, &swarm->bullets, roles, &hits,
                                NULL, NULL) ||
            !HB_RESERVE(&world->allocator, world->swarm_scratch.bullets_on_map,
                        world->swarm_scratch.bullets_on_map.count + hits.count))
            return false;
        for (size_t i = 0; i < hits.count; i++)
            world->swarm_scratch.bullets_on_map.items[world->swarm_scratch.bullets_on_map.count++] =
                batch[i].bullet;
    }
    return true;
}

// Goes on through the bullets that are on the map, up to bullet `end`.
static bool meet_map(hb_world *world, const hb_world_swarm *swarm, size_t *done, uint32_t end,
                     hb_contacts *found)
{
    for (; *done < world->swarm_scratch.bullets_on_map.count &&
           world->swarm_scratch.bullets_on_map.items[*done] < end;
         ++*done)
        if (!meet_slot(world, swarm, world->swarm_scratch.bullets_on_map.items[*done], HB_MAP_SLOT,
                       found))
            return false;
    return true;
}

hb_bullets hb_bullets_to_scan(const hb_world_swarm *swarm, bool targets_move)
{
    hb_bullets bullets = swarm->bullets;
    if (targets_move && !bullets.previous_x) {
        // The scanner follows a target's path only for bullets that have one too.
        bullets.previous_x = bullets.x;
        bullets.previous_y = bullets.y;
    }
    return bullets;
}

// Leaves `found` in order of bullet, slot and rule.
static bool scan_bullets(hb_world *world, hb_world_swarm *swarm, hb_contacts *found,
                         size_t *skipped)
{
    hb_swarm *scanner = swarm->shapes.scanner;
    bool any_moves = false;
    const size_t targets = list_targets(world, swarm, NULL, &any_moves);
    if (!HB_RESERVE(&world->allocator, world->swarm_scratch.target_slots, targets) ||
        hb_swarm_reserve(scanner, targets, NULL) || !list_bullets_on_map(world, swarm))
        return false;
    list_targets(world, swarm, scanner, &any_moves);
    const hb_bullets bullets = hb_bullets_to_scan(swarm, any_moves);

    hb_hit batch[SCAN_BATCH];
    hb_hits hits = {.items = batch, .capacity = SCAN_BATCH};
    uint32_t last_bullet = HB_NO_BULLET, last_slot = 0;
    size_t on_map = 0;
    do {
        hb_swarm_scan(scanner, &bullets, targets, &hits);
        for (size_t i = 0; i < hits.count; i++) {
            const uint32_t slot = world->swarm_scratch.target_slots.items[batch[i].target];
            if (batch[i].bullet == last_bullet && slot == last_slot)
                continue;
            last_bullet = batch[i].bullet;
            last_slot = slot;
            if (!meet_map(world, swarm, &on_map, last_bullet, found) ||
                !meet_slot(world, swarm, last_bullet, slot, found))
                return false;
        }
    } while (hits.more);
    *skipped += hits.skipped_bullets;
    return meet_map(world, swarm, &on_map, HB_NO_BULLET, found);
}

// The slots near one bullet.
typedef struct nearby_slots {
    hb_world *world;
    hb_keys *slots;
    bool fits;
} nearby_slots;

static bool add_nearby_slot(void *context, uint32_t slot, int role)
{
    (void)role;
    nearby_slots *nearby = context;
    hb_keys *slots = nearby->slots;
    nearby->fits =
        HB_RESERVE(&nearby->world->allocator, *slots, slots->count + 1) &&
        HB_RESERVE(&nearby->world->allocator, nearby->world->spare_keys, slots->count + 1);
    if (nearby->fits)
        slots->items[slots->count++] = slot;
    return nearby->fits;
}

// Finds what scan_bullets would. No actor is loose, so the index has the whole path of each.
static bool look_up_bullets(hb_world *world, const hb_world_swarm *swarm, hb_contacts *found,
                            size_t *skipped)
{
    const uint32_t roles = hb_roles_met_by_swarm(world, swarm, false);
    const int32_t passed_over = hb_roles_met_by_swarm(world, swarm, true) ? 0 : swarm->team;
    hb_keys *slots = world->task_keys;
    for (uint32_t i = 0; i < swarm->bullets.count; i++) {
        const hb_mover bullet = hb_bullet_mover(swarm, i);
        *skipped += !bullet.posed;
        if (!bullet.roles)
            continue;
        nearby_slots nearby = {world, slots, true};
        slots->count = 0;
        hb_index_search(world, roles, passed_over, hb_posed_frame_bounds(bullet.posed), bullet.from,
                        bullet.to, add_nearby_slot, &nearby);
        if (!nearby.fits)
            return false;
        slots->count = hb_sort_unique(slots->items, world->spare_keys.items, slots->count);
        for (size_t j = 0; j < slots->count; j++)
            if (!meet_slot(world, swarm, i, (uint32_t)slots->items[j], found))
                return false;
        if (world->any_meets_map && !meet_slot(world, swarm, i, HB_MAP_SLOT, found))
            return false;
    }
    return true;
}

bool hb_find_bullet_contacts(hb_world *world, hb_world_swarm *swarm, size_t *skipped)
{
    hb_contacts *found = &swarm->ledger.next;
    swarm->pending_tag = swarm->last_tag;
    found->count = swarm->ledger.fresh.count = swarm->tagged.count = 0;
    if (!swarm->bullets.count)
        return true;
    const bool few = swarm->bullets.count < world->slots.count / ACTORS_WORTH_A_LOOK_UP;
    const bool fits = few ? look_up_bullets(world, swarm, found, skipped)
                          : scan_bullets(world, swarm, found, skipped);
    return fits && hb_tag_contacts(world, swarm, found);
}
