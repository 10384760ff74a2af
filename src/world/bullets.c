// A swarm's part in a step.
//
// The swarm's scanner picks out the bullets that touch some actor, and only those are put to the
// rules. A bullet gets a tag when it first touches anything. Contacts are keyed by tag, so they
// follow the bullet wherever the game moves it in its arrays.
#include "swarm/swarm.h"
#include "world/sort.h"
#include "world/terrain.h"
#include "world/world.h"

enum {
    SCAN_BATCH = 1024,
    STEPS_BETWEEN_SWEEPS = 32, // For the memory of bullets that are gone.
    TAG_BLOCK = 32,
    TAG_FILTER_BITS = 1 << 14,
};

hb_mover hb_bullet_mover(const hb_world_swarm *swarm, size_t bullet)
{
    hb_mover mover = {.team = swarm->team};
    const uint32_t type = hb_bullet_shape(&swarm->bullets, bullet);
    if (type < swarm->shapes.count &&
        hb_bullet_path(&swarm->bullets, bullet, &mover.from, &mover.to)) {
        mover.figure = swarm->shapes.figures[type];
        mover.roles = mover.figure->roles;
    }
    return mover;
}

static uint32_t read_tag(const hb_world_swarm *swarm, size_t bullet)
{
    uint32_t tag = 0;
    if (swarm->tags)
        memcpy(&tag, (const char *)swarm->tags + bullet * swarm->bullets.stride, sizeof tag);
    return tag;
}

static uint32_t new_tag(hb_world_swarm *swarm)
{
    return swarm->pending_tag = swarm->pending_tag == UINT32_MAX ? 1 : swarm->pending_tag + 1;
}

// The roles of an actor that some rule pairs with the swarm.
static uint32_t roles_met(const hb_world *world, const hb_world_swarm *swarm, bool teammate)
{
    uint32_t roles = 0;
    for (const hb_world_rule *rule = world->rules; rule < world->rules + world->rule_count;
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
    const hb_mover actor = hb_slot_mover(&world->slots.items[number]);
    for (roles &= actor.roles; roles; roles &= roles - 1) {
        const hb_piece_set pieces = hb_mover_pieces(&actor, hb_lowest_bit(roles));
        for (int32_t i = 0; i < pieces.count; i++, count++) {
            if (!scanner)
                continue;
            scanner->targets[count] =
                (hb_swarm_target){&pieces.items[i].form, actor.from, actor.to};
            world->target_slots.items[count] = number;
        }
    }
    return count;
}

static size_t list_targets(hb_world *world, const hb_world_swarm *swarm, hb_swarm *scanner,
                           bool *any_moves)
{
    const uint32_t met[] = {roles_met(world, swarm, false), roles_met(world, swarm, true)};
    size_t count = 0;
    for (uint32_t i = 0; i < world->slots.count; i++) {
        const hb_slot *slot = &world->slots.items[i];
        const size_t before = count;
        count = add_targets(world, scanner, count, i, met[hb_teammates(slot->team, swarm->team)]);
        *any_moves |= count > before && !hb_ivec_equal(hb_slot_mover(slot).from, slot->at);
    }
    return count;
}

static bool bullet_touches(const hb_world *world, const hb_mover *bullet, hb_contact *contact)
{
    if (hb_key_second(contact->key) == HB_MAP_SLOT)
        return hb_mover_touches_map(world, bullet, contact);
    const hb_world_rule *rule = &world->rules[hb_key_rule(contact->key)];
    const hb_mover actor = hb_slot_mover(&world->slots.items[hb_key_second(contact->key)]);
    const bool reversed = contact->key & HB_KEY_REVERSED;
    const hb_mover *a = reversed ? &actor : bullet, *b = reversed ? bullet : &actor;
    if ((reversed && rule->symmetric) || !hb_rule_admits(rule, a, b))
        return false;
    const hb_piece_set pieces[] = {hb_mover_pieces(a, rule->role_a),
                                   hb_mover_pieces(b, rule->role_b)};
    if (!hb_pieces_touch((hb_tester){world->pair_cache, 1}, &pieces[0], &pieces[1], contact))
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
    for (int number = 0; bullet.figure && number < 2 * world->rule_count; number++) {
        hb_contact contact = {.key = hb_key_of(0, slot, number / 2) | (hb_key)(number % 2),
                              .bullet = index,
                              .state = HB_CONTACT_TOUCHING};
        if (bullet_touches(world, &bullet, &contact))
            found->items[found->count++] = contact;
    }
    return true;
}

static bool list_bullets_on_map(hb_world *world, const hb_world_swarm *swarm)
{
    uint32_t roles = 0;
    for (const hb_world_rule *rule = world->rules; rule < world->rules + world->rule_count;
         rule++) {
        if (hb_rule_meets_map(rule, swarm->shapes.roles, false))
            roles |= hb_role_bit(rule->map_role_b);
        if (hb_rule_meets_map(rule, swarm->shapes.roles, true))
            roles |= hb_role_bit(rule->map_role_a);
    }
    world->bullets_on_map.count = 0;
    hb_hit batch[SCAN_BATCH];
    hb_hits hits = {.items = batch, .capacity = SCAN_BATCH};
    for (bool more = roles; more; more = hits.more) {
        if (hb_map_test_bullets(world->map, swarm->shapes.scanner, &swarm->bullets, roles, &hits,
                                NULL, NULL) ||
            !HB_RESERVE(&world->allocator, world->bullets_on_map,
                        world->bullets_on_map.count + hits.count))
            return false;
        for (size_t i = 0; i < hits.count; i++)
            world->bullets_on_map.items[world->bullets_on_map.count++] = batch[i].bullet;
    }
    return true;
}

// Goes on through the bullets that are on the map, up to bullet `end`.
static bool meet_map(hb_world *world, const hb_world_swarm *swarm, size_t *done, uint32_t end,
                     hb_contacts *found)
{
    for (; *done < world->bullets_on_map.count && world->bullets_on_map.items[*done] < end; ++*done)
        if (!meet_slot(world, swarm, world->bullets_on_map.items[*done], HB_MAP_SLOT, found))
            return false;
    return true;
}

// Leaves `found` in order of bullet, slot and rule.
static bool scan_bullets(hb_world *world, hb_world_swarm *swarm, hb_contacts *found,
                         size_t *skipped)
{
    hb_swarm *scanner = swarm->shapes.scanner;
    bool any_moves = false;
    const size_t targets = list_targets(world, swarm, NULL, &any_moves);
    if (!HB_RESERVE(&world->allocator, world->target_slots, targets) ||
        hb_swarm_reserve(scanner, targets, NULL) || !list_bullets_on_map(world, swarm))
        return false;
    list_targets(world, swarm, scanner, &any_moves);
    hb_bullets bullets = swarm->bullets;
    if (any_moves && !bullets.previous_x) {
        // The scanner follows a target's path only for bullets that have one too.
        bullets.previous_x = bullets.x;
        bullets.previous_y = bullets.y;
    }

    hb_hit batch[SCAN_BATCH];
    hb_hits hits = {.items = batch, .capacity = SCAN_BATCH};
    uint32_t last_bullet = HB_NO_BULLET, last_slot = 0;
    size_t on_map = 0;
    do {
        hb_swarm_scan(scanner, &bullets, targets, &hits);
        for (size_t i = 0; i < hits.count; i++) {
            const uint32_t slot = world->target_slots.items[batch[i].target];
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

// Makes a sorted list of (tag, the bullet's first contact in `found`), with no tag twice.
static bool order_by_tag(hb_world *world, hb_world_swarm *swarm, const hb_contacts *found,
                         hb_keys *runs)
{
    runs->count = 0;
    if (found->count > UINT32_MAX || !HB_RESERVE(&world->allocator, *runs, found->count) ||
        !HB_RESERVE(&world->allocator, world->spare_keys, found->count))
        return false;
    for (size_t i = 0; i < found->count; i++) {
        if (i && found->items[i].bullet == found->items[i - 1].bullet)
            continue;
        const uint32_t tag = read_tag(swarm, found->items[i].bullet);
        runs->items[runs->count++] = (uint64_t)(tag ? tag : new_tag(swarm)) << 32 | i;
    }
    // A bullet that was copied, tag and all, becomes a new one.
    for (bool repeats = true; repeats;) {
        hb_sort_unique(runs->items, world->spare_keys.items, runs->count);
        repeats = false;
        for (size_t i = runs->count; i-- > 1;) {
            if (hb_key_first(runs->items[i]) == hb_key_first(runs->items[i - 1])) {
                runs->items[i] = (uint64_t)new_tag(swarm) << 32 | (uint32_t)runs->items[i];
                repeats = true;
            }
        }
    }
    return true;
}

bool hb_find_bullet_contacts(hb_world *world, hb_world_swarm *swarm, size_t *skipped)
{
    hb_contacts *found = &swarm->ledger.next, *fresh = &swarm->ledger.fresh;
    hb_keys *runs = world->task_keys;
    swarm->pending_tag = swarm->last_tag;
    found->count = fresh->count = 0;
    if (!swarm->bullets.count)
        return true;
    if (!scan_bullets(world, swarm, found, skipped) || !order_by_tag(world, swarm, found, runs) ||
        !HB_RESERVE(&world->allocator, *fresh, found->count))
        return false;
    for (size_t run = 0; run < runs->count; run++) {
        const size_t start = (uint32_t)runs->items[run];
        const uint32_t bullet = found->items[start].bullet;
        for (size_t i = start; i < found->count && found->items[i].bullet == bullet; i++) {
            fresh->items[fresh->count] = found->items[i];
            fresh->items[fresh->count++].key |= hb_key_of(hb_key_first(runs->items[run]), 0, 0);
        }
    }
    found->count = 0;
    return true;
}

static void claim_contacts(hb_contacts *past, uint32_t tag, uint32_t bullet)
{
    for (size_t i = hb_contact_place(past, hb_key_of(tag, 0, 0));
         i < past->count && hb_key_first(past->items[i].key) == tag; i++)
        if (past->items[i].bullet == HB_NO_BULLET)
            past->items[i].bullet = bullet;
}

// The tags of the bullets that are not where they were. They tend to be recent, and so close.
typedef struct lost_tags {
    uint32_t least, most; // Zero: there is none.
    uint64_t filter[TAG_FILTER_BITS / 64];
} lost_tags;

HB_FORCE_INLINE bool block_may_have_lost(const lost_tags *lost, const char *tags, size_t stride)
{
    uint32_t any = 0;
    for (size_t i = 0; i < TAG_BLOCK; i++) {
        uint32_t tag;
        memcpy(&tag, tags + i * stride, sizeof tag);
        any |= tag - lost->least <= lost->most - lost->least ? UINT32_MAX : 0;
    }
    return any;
}

static void find_lost_bullets(hb_world_swarm *swarm, const lost_tags *lost)
{
    const size_t count = swarm->bullets.count, stride = swarm->bullets.stride;
    for (size_t first = 0; first < count; first += TAG_BLOCK) {
        // A constant stride lets the compiler use vectors.
        const char *block = (const char *)swarm->tags + first * stride;
        if (count - first >= TAG_BLOCK &&
            !(stride == sizeof(uint32_t) ? block_may_have_lost(lost, block, sizeof(uint32_t))
                                         : block_may_have_lost(lost, block, stride)))
            continue;
        for (size_t i = first; i < hb_min_size(count, first + TAG_BLOCK); i++) {
            const uint32_t tag = read_tag(swarm, i);
            if (lost->filter[tag % TAG_FILTER_BITS / 64] >> tag % 64 & (tag != 0))
                claim_contacts(&swarm->ledger.past, tag, (uint32_t)i);
        }
    }
}

void hb_track_bullets(const hb_world *world, hb_world_swarm *swarm)
{
    hb_contacts *past = &swarm->ledger.past;
    const hb_contacts *fresh = &swarm->ledger.fresh;
    swarm->last_tag = swarm->pending_tag;
    for (size_t i = 0; swarm->tags && i < fresh->count; i++) {
        const uint32_t tag = hb_key_first(fresh->items[i].key);
        memcpy((char *)swarm->tags + fresh->items[i].bullet * swarm->bullets.stride, &tag,
               sizeof tag);
    }

    // Only an end needs to know where its bullet is now. The rest can wait.
    const uint32_t wanted =
        world->step % STEPS_BETWEEN_SWEEPS ? HB_CONTACT_REPORTED : HB_CONTACT_KEPT;
    lost_tags lost = {0};
    for (size_t i = 0, now = 0; i < past->count; i++) {
        hb_contact *contact = &past->items[i];
        const uint32_t tag = hb_key_first(contact->key);
        while (now < fresh->count && hb_key_first(fresh->items[now].key) < tag)
            now++;
        if (now < fresh->count && hb_key_first(fresh->items[now].key) == tag) {
            contact->bullet = fresh->items[now].bullet;
        } else if (contact->state & wanted && (contact->bullet >= swarm->bullets.count ||
                                               read_tag(swarm, contact->bullet) != tag)) {
            contact->bullet = HB_NO_BULLET;
            lost.filter[tag % TAG_FILTER_BITS / 64] |= UINT64_C(1) << tag % 64;
            lost.least = lost.least ? lost.least : tag;
            lost.most = tag;
        }
    }
    if (lost.least && swarm->tags)
        find_lost_bullets(swarm, &lost);
}
