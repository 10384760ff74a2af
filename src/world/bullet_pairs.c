#include "world/bullet_pairs.h"

#include "base/sort.h"
#include "swarm/swarm.h"
#include "world/outcome.h"

enum { PAIR_SCAN_BATCH = 256 };

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

// Zero for the same two bullets, under any rules.
static int order_of_bullets(const hb_bullet_pair *a, const hb_bullet_pair *b)
{
    const int swarms = compare_numbers((uint64_t)a->sides[0].swarm << 32 | a->sides[1].swarm,
                                       (uint64_t)b->sides[0].swarm << 32 | b->sides[1].swarm);
    return swarms ? swarms
                  : compare_numbers((uint64_t)a->sides[0].tag << 32 | a->sides[1].tag,
                                    (uint64_t)b->sides[0].tag << 32 | b->sides[1].tag);
}

int hb_bullet_pair_order(const hb_bullet_pair *a, const hb_bullet_pair *b)
{
    const int order = order_of_bullets(a, b);
    return order ? order : compare_numbers(a->contact.key, b->contact.key);
}

static bool bullet_pair_precedes(const void *a, const void *b)
{
    return hb_bullet_pair_order(a, b) < 0;
}

static bool swarms_meet(const hb_world *world, const hb_world_swarm *a, const hb_world_swarm *b)
{
    return (a->meets_bullets || b->meets_bullets) && a->bullets.count && b->bullets.count &&
           hb_roles_met_by_swarm(world, a, hb_teammates(a->team, b->team)) & b->shapes.roles;
}

// Puts two bullets that may touch to the rules.
static bool meet_bullets(hb_world *world, hb_paired_bullet one, hb_paired_bullet other)
{
    hb_bullet_pair_list *fresh = &world->bullet_pairs.fresh;
    if (!HB_RESERVE(&world->allocator, *fresh, fresh->count + 2 * (size_t)world->rule_count))
        return false;
    const bool in_order = one.swarm < other.swarm;
    hb_bullet_pair pair = {.sides = {in_order ? one : other, in_order ? other : one}};
    const hb_mover first =
        hb_bullet_mover(&world->swarms.items[pair.sides[0].swarm], pair.sides[0].index);
    const hb_mover second =
        hb_bullet_mover(&world->swarms.items[pair.sides[1].swarm], pair.sides[1].index);
    for (int number = 0; number < 2 * world->rule_count; number++) {
        pair.contact = (hb_contact){.key = hb_key_of(0, 0, number / 2) | (hb_key)(number % 2),
                                    .state = HB_CONTACT_TOUCHING};
        if (hb_bullet_touches_mover(world, &first, &second, &pair.contact))
            fresh->items[fresh->count++] = pair;
    }
    return true;
}

// Makes each of a swarm's bullets a target of another's scanner. True if any has a path.
static bool aim_at_bullets(hb_swarm *scanner, const hb_world_swarm *swarm)
{
    const hb_bullets *bullets = &swarm->bullets;
    const hb_form *forms = hb_swarm_forms(swarm->shapes.scanner, bullets)->items;
    const size_t nothing = swarm->shapes.count;
    for (size_t i = 0; i < bullets->count; i++) {
        hb_swarm_target *target = &scanner->targets[i];
        const bool is_valid = hb_bullet_path(bullets, i, &target->from, &target->to);
        if (!is_valid)
            target->from = target->to = (hb_ivec){0, 0};
        target->form =
            &forms[is_valid ? hb_min_size(hb_bullet_shape(bullets, i), nothing) : nothing];
        target->serial = hb_swarm_new_serial(scanner, i);
    }
    return bullets->previous_x != NULL;
}

// Sorting a target costs far more than scanning a bullet, so the smaller swarm is the targets.
static bool scan_two_swarms(hb_world *world, uint32_t many, uint32_t few)
{
    const hb_world_swarm *scanned = &world->swarms.items[many],
                         *aimed_at = &world->swarms.items[few];
    hb_swarm *scanner = scanned->shapes.scanner;
    if (hb_swarm_reserve(scanner, aimed_at->bullets.count, NULL))
        return false;
    const hb_bullets bullets = hb_bullets_to_scan(scanned, aim_at_bullets(scanner, aimed_at));
    hb_hit batch[PAIR_SCAN_BATCH];
    hb_hits hits = {.items = batch, .capacity = PAIR_SCAN_BATCH};
    do {
        hb_swarm_scan(scanner, &bullets, aimed_at->bullets.count, &hits);
        for (size_t i = 0; i < hits.count; i++)
            if (!meet_bullets(world, (hb_paired_bullet){many, .index = batch[i].bullet},
                              (hb_paired_bullet){few, .index = batch[i].target}))
                return false;
    } while (hits.more);
    return true;
}

bool hb_find_bullet_pairs(hb_world *world)
{
    const hb_world_swarm *swarms = world->swarms.items;
    world->bullet_pairs.fresh.count = 0;
    for (uint32_t a = 0; a < world->swarms.count; a++) {
        for (uint32_t b = a + 1; swarms[a].bullets.count && b < world->swarms.count; b++) {
            const bool a_has_more = swarms[a].bullets.count >= swarms[b].bullets.count;
            if (swarms_meet(world, &swarms[a], &swarms[b]) &&
                !scan_two_swarms(world, a_has_more ? a : b, a_has_more ? b : a))
                return false;
        }
    }
    return true;
}

bool hb_reserve_bullet_pairs(hb_world *world, size_t *events)
{
    hb_bullet_pairs *pairs = &world->bullet_pairs;
    const size_t most = pairs->past.count + pairs->fresh.count;
    if (!most)
        return true;
    hb_heapsort(pairs->fresh.items, pairs->fresh.count, sizeof(hb_bullet_pair),
                bullet_pair_precedes);
    // A fresh pair counts twice, since each of its bullets may be a party to `stops`.
    *events += most + pairs->fresh.count;
    return HB_RESERVE(&world->allocator, pairs->next, most) &&
           HB_RESERVE(&world->allocator, pairs->past, most) &&
           HB_RESERVE(&world->allocator, world->task_keys[0], pairs->past.count) &&
           HB_RESERVE(&world->allocator, world->spare_keys, pairs->past.count);
}

// `first` up to `end` are the contacts of two bullets.
static void mark_yielded_of_two(const hb_world *world, hb_bullet_pair *first,
                                const hb_bullet_pair *end)
{
    uint64_t in_time[2] = {0, 0}; // Rules, by HB_KEY_REVERSED.
    for (const hb_bullet_pair *pair = first; pair < end; pair++)
        if (pair->contact.state == HB_CONTACT_TOUCHING)
            in_time[pair->contact.key & HB_KEY_REVERSED] |= HB_RULE(hb_key_rule(pair->contact.key));
    for (hb_bullet_pair *pair = first; pair < end; pair++) {
        const hb_resolved_rule *rule = &world->rules[hb_key_rule(pair->contact.key)];
        const bool reversed = pair->contact.key & HB_KEY_REVERSED;
        if (pair->contact.state == HB_CONTACT_TOUCHING &&
            ((rule->yields_same & in_time[reversed]) |
             (rule->yields_opposite & in_time[!reversed])))
            pair->contact.state |= HB_CONTACT_YIELDED;
    }
}

void hb_mark_yielded_bullet_pairs(hb_world *world)
{
    const hb_bullet_pair_list *fresh = &world->bullet_pairs.fresh;
    for (size_t first = 0, end = 0; first < fresh->count; first = end) {
        while (end < fresh->count && !order_of_bullets(&fresh->items[first], &fresh->items[end]))
            end++;
        mark_yielded_of_two(world, fresh->items + first, fresh->items + end);
    }
}

static void write_pair_event(hb_world *world, hb_event_type type, const hb_bullet_pair *pair,
                             const hb_contact *contact)
{
    const int a = contact->key & HB_KEY_REVERSED, b = !a;
    const hb_world_swarm *swarm_a = &world->swarms.items[pair->sides[a].swarm];
    const hb_world_swarm *swarm_b = &world->swarms.items[pair->sides[b].swarm];
    hb_event *event = &world->events.items[world->events.count++];
    *event = (hb_event){.type = type,
                        .rule = hb_key_rule(contact->key),
                        .a = {0, swarm_a->user, contact->parts[a], pair->sides[a].index},
                        .b = {0, swarm_b->user, contact->parts[b], pair->sides[b].index},
                        .time = type == HB_END ? 0 : hb_time_to_float(contact->time),
                        .swarm = (int)pair->sides[a].swarm,
                        .swarm_b = (int)pair->sides[b].swarm};
    if (type != HB_END && world->rules[event->rule].wants_details)
        hb_add_event_details(world, event);
}

// `past` and `latest` are the same for a pair that is new, or that no longer touches.
static void advance_bullet_pair(hb_world *world, const hb_bullet_pair *past,
                                const hb_bullet_pair *latest, bool touched, bool touches)
{
    const bool lapsed = touched && past->contact.state & HB_CONTACT_SPENT &&
                        (past->contact.wait == 1 || latest->sides[0].index == HB_NO_BULLET ||
                         latest->sides[1].index == HB_NO_BULLET);
    const hb_outcome outcome =
        hb_outcome_of(&world->rules[hb_key_rule(latest->contact.key)],
                      touched ? &past->contact : NULL, touches ? &latest->contact : NULL, lapsed);
    if (touched && outcome.ends)
        write_pair_event(world, HB_END, latest, &past->contact);
    if (outcome.reports)
        write_pair_event(world, outcome.reports, latest, &latest->contact);
    if (!outcome.state)
        return;
    hb_bullet_pair *kept = &world->bullet_pairs.next.items[world->bullet_pairs.next.count++];
    *kept = *latest;
    kept->contact.state = outcome.state;
    kept->contact.wait = outcome.wait;
}

void hb_write_bullet_pair_events(hb_world *world)
{
    hb_bullet_pairs *pairs = &world->bullet_pairs;
    if (!pairs->past.count && !pairs->fresh.count)
        return;
    pairs->next.count = 0;
    for (size_t was = 0, is = 0; was < pairs->past.count || is < pairs->fresh.count;) {
        const int order =
            is == pairs->fresh.count ? -1
            : was == pairs->past.count
                ? 1
                : hb_bullet_pair_order(&pairs->past.items[was], &pairs->fresh.items[is]);
        const bool touches = order >= 0, touched = order <= 0;
        const hb_bullet_pair *latest = touches ? &pairs->fresh.items[is] : &pairs->past.items[was];
        advance_bullet_pair(world, touched ? &pairs->past.items[was] : latest, latest, touched,
                            touches);
        was += touched;
        is += touches;
    }
    hb_bullet_pairs_turn(pairs);
}
