// What a step should report, worked out the slow way.
#include "model.h"

#include <math.h>

enum { MOST_CONTACTS = 1 << 16 };

struct model_contact {
    int a, b, rule;
    hb_event_type type; // For an event.
    float time;
    int parts[2];
    bool touching, late, yielded, reported, spent;
    int thing;    // Under `each`, as model_thing gives it. Otherwise zero.
    int spent_at; // The step.
};

typedef struct contact_list {
    model_contact items[MOST_CONTACTS];
    size_t count;
} contact_list;

static void append(contact_list *list, model_contact contact)
{
    CHECK(list->count < MOST_CONTACTS, "too many contacts for the model");
    list->items[list->count++] = contact;
}

static int compare_pairs(const void *first, const void *second)
{
    const model_contact *x = first, *y = second;
    return x->a != y->a         ? x->a - y->a
           : x->b != y->b       ? x->b - y->b
           : x->rule != y->rule ? x->rule - y->rule
                                : x->thing - y->thing;
}

static int compare_events(const void *first, const void *second)
{
    const int order = compare_pairs(first, second);
    return order ? order
                 : (int)((const model_contact *)first)->type -
                       (int)((const model_contact *)second)->type;
}

static model_contact *find(const model_contact *items, size_t count, model_contact key)
{
    return count ? bsearch(&key, items, count, sizeof key, compare_pairs) : NULL;
}

bool model_part_is_on(const entity *one, int part, int role)
{
    return one->alive && !one->is.disabled && !one->role_off[one->roles[part]] &&
           (role < 0 || one->roles[part] == role);
}

static bool parts_touch(const entity *a, int role_a, const entity *b, int role_b, float *time,
                        int *parts)
{
    *time = 2;
    for (int i = 0; i < a->part_count; i++) {
        for (int j = 0; j < b->part_count; j++) {
            hb_impact impact = {0};
            if (!model_part_is_on(a, i, role_a) || !model_part_is_on(b, j, role_b))
                continue;
            const hb_vec2 from_a = a->is.sweep ? a->from : a->is.at;
            const hb_vec2 from_b = b->is.sweep ? b->from : b->is.at;
            const bool hits = model_turns(a) || model_turns(b)
                                  ? model_turning_sweep(a, i, b, j, &impact.time)
                                  : hb_overlap(&a->shapes[i], from_a, &b->shapes[j], from_b) ||
                                        hb_sweep(&a->shapes[i], from_a, a->is.at, &b->shapes[j],
                                                 from_b, b->is.at, &impact);
            if (hits && impact.time < *time) {
                *time = impact.time;
                parts[0] = i;
                parts[1] = j;
            }
        }
    }
    return *time <= 1;
}

static bool are_near(const entity *a, const entity *b)
{
    return a->pieces || b->pieces ||
           ((a->min.x < b->max.x) & (b->min.x < a->max.x) && a->min.y < b->max.y &&
            b->min.y < a->max.y);
}

bool model_touch(const entity *a, int role_a, const entity *b, int role_b, float *time, int *parts)
{
    const entity *map = a->pieces ? a : b;
    if (!map->pieces)
        return parts_touch(a, role_a, b, role_b, time, parts);
    *time = 2;
    parts[0] = parts[1] = 0;
    for (const entity *piece = map->pieces; piece < map->pieces + map->piece_count; piece++) {
        const entity *first = map == a ? piece : a, *second = map == a ? b : piece;
        float when;
        int which[2] = {0};
        if (are_near(first, second) && parts_touch(first, role_a, second, role_b, &when, which) &&
            (when < *time || (when == *time && which[map == a] < parts[map == a]))) {
            *time = when;
            memcpy(parts, which, sizeof which);
        }
    }
    return *time <= 1;
}

void model_measure(entity *one)
{
    // A mask may have pixels on the way round that it lacks at the end.
    const bool turns = model_turns(one);
    float reach = 0;
    for (int i = 0; i < one->part_count; i++) {
        hb_vec2 min, max;
        if (hb_shape_bounds(turns ? &one->unposed[i].shape : &one->shapes[i], &min, &max))
            reach = fmaxf(reach, 2 + fmaxf(fmaxf(-min.x, -min.y), fmaxf(max.x, max.y)));
    }
    if (turns)
        reach *= 1.5F * fmaxf(one->is.pose.scale, 1) * fmaxf(one->is.stretch.x, 1);
    one->min = (hb_vec2){fminf(one->from.x, one->is.at.x) - reach,
                         fminf(one->from.y, one->is.at.y) - reach};
    one->max = (hb_vec2){fmaxf(one->from.x, one->is.at.x) + reach,
                         fmaxf(one->from.y, one->is.at.y) + reach};
}

// Bullets come first, by swarm, and then actors by slot.
static int64_t rank(const entity *one)
{
    return one->handle ? (int64_t)HB_ACTOR_SLOT(one->handle) : one->swarm - 2;
}

static void try_rules(const model *game, int first, int second, contact_list *now)
{
    const entity *a = &game->entities[first], *b = &game->entities[second];
    for (int i = 0; i < MODEL_RULES; i++) {
        const hb_rule *rule = &game->rules[i];
        const int role_a = hb_table_find_role(game->table, rule->a);
        const int role_b = hb_table_find_role(game->table, rule->b);
        if ((role_a == role_b && rank(a) > rank(b)) ||
            (!rule->friendly && a->is.team && a->is.team == b->is.team))
            continue;
        model_contact contact = {.a = first, .b = second, .rule = i, .touching = true};
        const entity *map = a->pieces ? a : b;
        const int pieces = rule->each ? map->piece_count : 0;
        if (!pieces && model_touch(a, role_a, b, role_b, &contact.time, contact.parts))
            append(now, contact);
        for (int j = 0, end = 0; j < pieces; j = end) {
            // A thing is a map of its own few pieces.
            contact.thing = model_thing(map->pieces[j].place);
            while (end < pieces && model_thing(map->pieces[end].place) == contact.thing)
                end++;
            const entity thing = {.pieces = &map->pieces[j], .piece_count = end - j};
            if (model_touch(map == a ? &thing : a, role_a, map == a ? b : &thing, role_b,
                            &contact.time, contact.parts))
                append(now, contact);
        }
    }
}

static void find_contacts(const model *game, contact_list *now)
{
    const int count = game->plan.actors + game->plan.bullets + (game->map != NULL);
    now->count = 0;
    for (int i = 0; i < count; i++)
        model_measure(&game->entities[i]);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            const entity *a = &game->entities[i], *b = &game->entities[j];
            if (are_near(a, b) && model_root(a) != model_root(b) &&
                (a->handle || b->handle || a->swarm != b->swarm))
                try_rules(game, i, j, now);
        }
    }
}

static bool stops(const model *game, const model_contact *contact)
{
    return game->rules[contact->rule].stops && !game->entities[contact->a].pieces &&
           !contact->late && !contact->yielded;
}

// The order of one party's events: actors by slot, and then bullets by swarm and tag.
static int64_t place_in_order(const model *game, int other)
{
    for (int i = 0; i < game->plan.bullets; i++)
        if ((int)game->bullets[i].entity == other)
            return ((int64_t)(1 + game->entities[other].swarm) << 32) + game->bullets[i].tag;
    return rank(&game->entities[other]);
}

static int compare_times(const void *first, const void *second)
{
    const model_contact *x = first, *y = second;
    return (x->time > y->time) - (x->time < y->time);
}

static bool touches_in_time(const contact_list *now, int a, int b, int rule, int thing)
{
    const model_contact *it =
        find(now->items, now->count, (model_contact){a, b, rule, .thing = thing});
    if (it)
        return !it->late;
    // The whole map stands for any of its things.
    for (it = now->items; it < now->items + now->count; it++)
        if (it->a == a && it->b == b && it->rule == rule && !it->late && (!thing || !it->thing))
            return true;
    return false;
}

static bool yields(const model *game, const contact_list *now, const model_contact *contact)
{
    const hb_rule *mine = &game->rules[contact->rule];
    for (int i = 0; i < MODEL_RULES; i++) {
        const hb_rule *theirs = &game->rules[i];
        const bool either = mine->a == mine->b || theirs->a == theirs->b;
        const bool crossed = mine->a != theirs->a && mine->b != theirs->b &&
                             (mine->a == theirs->b || mine->b == theirs->a);
        if (mine->yields_to & HB_RULE(i) &&
            (((either || !crossed) &&
              touches_in_time(now, contact->a, contact->b, i, contact->thing)) ||
             ((either || crossed) &&
              touches_in_time(now, contact->b, contact->a, i, contact->thing))))
            return true;
    }
    return false;
}

static void apply_precedence(const model *game, contact_list *now)
{
    model_contact *const end = now->items + now->count;
    qsort(now->items, now->count, sizeof *now->items, compare_times);
    for (const model_contact *stop = now->items; stop < end; stop++)
        for (model_contact *it = now->items; stops(game, stop) && it < end; it++)
            it->late |= (it->a == stop->a || it->b == stop->a) && it->time > stop->time;
    qsort(now->items, now->count, sizeof *now->items, compare_pairs);
    for (model_contact *it = now->items; it < end; it++)
        it->yielded = yields(game, now, it);
    for (const model_contact *stop = now->items; stop < end; stop++) {
        for (model_contact *it = now->items; stops(game, stop) && it < end; it++) {
            if (it->a != stop->a || !stops(game, it))
                continue;
            const int64_t order = place_in_order(game, it->b) - place_in_order(game, stop->b);
            it->late = order > 0 || (order == 0 && compare_pairs(it, stop) > 0);
        }
    }
}

static void expect(contact_list *events, model_contact contact, hb_event_type type)
{
    contact.type = type;
    contact.time = type == HB_END ? 0 : contact.time;
    append(events, contact);
}

static bool remembers(const hb_rule *rule)
{
    return rule->once || rule->again;
}

// Ends what is over, and leaves in the memory only what still applies.
static void expect_ends(const model *game, const contact_list *now, contact_list *events)
{
    for (size_t i = 0; i < game->memory_count; i++) {
        model_contact *past = &game->memory[i];
        const hb_rule *rule = &game->rules[past->rule];
        const entity *a = &game->entities[past->a], *b = &game->entities[past->b];
        const model_contact *fresh = find(now->items, now->count, *past);
        const bool forgets =
            !a->alive || !b->alive || a->swapped || b->swapped ||
            (rule->again && past->spent && game->step - past->spent_at >= rule->again) ||
            (remembers(rule) && (a->rearmed || (rule->a == rule->b && b->rearmed)));
        if (past->reported && (forgets || !fresh || fresh->late || fresh->yielded)) {
            expect(events, *past, HB_END);
            past->reported = false;
        }
        past->spent &= !forgets;
    }
}

static model_contact between_roots(const model *game, const model_contact *contact)
{
    const hb_rule *rule = &game->rules[contact->rule];
    const entity *a = model_root(&game->entities[contact->a]),
                 *b = model_root(&game->entities[contact->b]);
    const bool swap = rule->a == rule->b && rank(a) > rank(b);
    return (model_contact){(int)((swap ? b : a) - game->entities),
                           (int)((swap ? a : b) - game->entities), contact->rule,
                           .thing = contact->thing};
}

static int spent_at(const model *game, model_contact like)
{
    const model_contact *past = find(game->memory, game->memory_count, like);
    return past && past->spent ? past->spent_at : -1;
}

// The order of two members' events.
static bool begins_before(const model *game, const model_contact *one, const model_contact *other)
{
    const int64_t a = rank(&game->entities[one->a]) - rank(&game->entities[other->a]);
    const int64_t b = rank(&game->entities[one->b]) - rank(&game->entities[other->b]);
    return one->time != other->time ? one->time < other->time : a ? a < 0 : b < 0;
}

// Lists the pairs that share in a family's `once` in this step: the members that may not begin,
// and the roots.
static void share_once(const model *game, const contact_list *now, contact_list *shared)
{
    shared->count = 0;
    for (const model_contact *it = now->items; it < now->items + now->count; it++) {
        if (!remembers(&game->rules[it->rule]) || it->late)
            continue;
        model_contact roots = between_roots(game, it), own = *it;
        int latest = spent_at(game, roots);
        bool is_first = !it->yielded;
        for (const model_contact *other = now->items; other < now->items + now->count; other++) {
            if (other->rule != it->rule)
                continue;
            const model_contact their_roots = between_roots(game, other);
            if (compare_pairs(&their_roots, &roots))
                continue;
            latest = spent_at(game, *other) > latest ? spent_at(game, *other) : latest;
            is_first &= other->late || other->yielded || !begins_before(game, other, it);
        }
        own.spent = roots.spent = true;
        own.spent_at = roots.spent_at = latest < 0 ? game->step : latest;
        if (latest >= 0 || !is_first)
            append(shared, own);
        const model_contact *of_roots = find(now->items, now->count, roots);
        if (!of_roots || of_roots->late)
            append(shared, roots);
    }
}

// Adds those to the memory, unless it has them as spent already.
static void remember_shared(model *game, const contact_list *shared)
{
    game->memory =
        realloc(game->memory, (game->memory_count + shared->count + 1) * sizeof *game->memory);
    CHECK(game->memory, "no memory");
    for (const model_contact *it = shared->items; it < shared->items + shared->count; it++) {
        size_t at = 0;
        while (at < game->memory_count && compare_pairs(&game->memory[at], it) < 0)
            at++;
        model_contact *past = &game->memory[at];
        const bool is_new = at == game->memory_count || compare_pairs(past, it);
        if (is_new)
            memmove(past + 1, past, (game->memory_count++ - at) * sizeof *past);
        if (is_new || !past->spent)
            *past = *it;
    }
}

static void expect_events(model *game, contact_list *now, contact_list *events)
{
    events->count = 0;
    expect_ends(game, now, events);
    if (game->plan.has_families) {
        static contact_list shared;
        share_once(game, now, &shared);
        remember_shared(game, &shared);
    }
    const size_t touching = now->count;
    for (model_contact *it = now->items; it < now->items + touching; it++) {
        const hb_rule *rule = &game->rules[it->rule];
        const model_contact *past = find(game->memory, game->memory_count, *it);
        const bool reported = past && past->reported, spent = past && past->spent;
        it->reported = reported || (!spent && !it->late && !it->yielded);
        it->spent = spent || (remembers(rule) && !it->late);
        it->spent_at = spent ? past->spent_at : game->step;
        if (it->reported && !(reported && rule->no_stay))
            expect(events, *it, reported ? HB_STAY : HB_BEGIN);
    }
    for (size_t i = 0; i < game->memory_count; i++) {
        const model_contact *past = &game->memory[i];
        if (past->spent && !find(now->items, touching, *past))
            append(now, *past);
    }
    free(game->memory);
    game->memory = malloc((now->count + 1) * sizeof *game->memory);
    CHECK(game->memory, "no memory");
    game->memory_count = now->count;
    memcpy(game->memory, now->items, now->count * sizeof *game->memory);
    qsort(game->memory, game->memory_count, sizeof *game->memory, compare_pairs);
}

static int entity_of(const model *game, const hb_event *event, const hb_side *side)
{
    CHECK(side->actor || side->bullet < (uint32_t)game->plan.bullets, "a bullet was lost");
    if (side->actor == HB_MAP_ACTOR)
        return (int)(model_map(game) - game->entities);
    if (side->actor)
        return (int)side->user;
    const int swarm = side == &event->b && !event->a.actor ? event->swarm_b : event->swarm;
    return (int)game->bullets[model_swarm_start(game, swarm) + (int)side->bullet].entity;
}

static hb_map_part place_in_map(const hb_event *event)
{
    const hb_side *side = event->a.actor == HB_MAP_ACTOR ? &event->a : &event->b;
    return (hb_map_part){event->layer, event->cell_x, event->cell_y, .part = side->part};
}

static const entity *touching_side(const model *game, const hb_event *event, const hb_side *side)
{
    return side->actor == HB_MAP_ACTOR ? model_piece(game, place_in_map(event))
                                       : &game->entities[entity_of(game, event, side)];
}

static bool is_with_map(const hb_event *event)
{
    return event->a.actor == HB_MAP_ACTOR || event->b.actor == HB_MAP_ACTOR;
}

// Of the map's pieces that are touched equally early, an event may name any.
static void check_details(model *game, const hb_event *event)
{
    const hb_rule *rule = &game->rules[event->rule];
    const entity *a = touching_side(game, event, &event->a);
    const entity *b = touching_side(game, event, &event->b);
    float time;
    int parts[2];
    CHECK(!is_with_map(event) ||
              (model_touch(a, hb_table_find_role(game->table, rule->a), b,
                           hb_table_find_role(game->table, rule->b), &time, parts) &&
               time == event->time),
          "layer %d, cell %d,%d is not the first that is touched", event->layer, event->cell_x,
          event->cell_y);
    if (rule->wants_push || rule->horizontal_push)
        model_check_push(game, event, a, b);
    game->tally.turns += event->time > 0 && (model_turns(a) || model_turns(b));
    game->tally.fills += event->layer == HB_FILL_LAYER;
    game->tally.objects += event->layer < 0;
}

// The map is ordered as if it were side b.
static uint64_t event_order(const hb_event *event)
{
    const bool reversed = event->a.actor == HB_MAP_ACTOR;
    const uint64_t a = HB_ACTOR_SLOT(event->a.actor), b = HB_ACTOR_SLOT(event->b.actor);
    const uint64_t pair = reversed ? b << 32 | a : a << 32 | b;
    return event->swarm >= 0 ? UINT64_MAX : pair << 7 | (uint64_t)event->rule << 1 | reversed;
}

static int thing_of(const model *game, const hb_event *event)
{
    return is_with_map(event) && game->rules[event->rule].each ? model_thing(place_in_map(event))
                                                               : 0;
}

static int part_of(const hb_side *side)
{
    return side->actor == HB_MAP_ACTOR ? 0 : side->part;
}

static void read_events(model *game, contact_list *events)
{
    events->count = 0;
    uint64_t last_order = 0;
    for (size_t i = 0; i < game->events.count; i++) {
        const hb_event *event = &game->events.items[i];
        const uint64_t order = event_order(event);
        if (event->type != HB_END)
            check_details(game, event);
        CHECK(order >= last_order, "event %zu is out of order", i);
        last_order = order;
        append(events,
               (model_contact){entity_of(game, event, &event->a), entity_of(game, event, &event->b),
                               event->rule, event->type, event->time,
                               .parts = {part_of(&event->a), part_of(&event->b)},
                               .thing = thing_of(game, event)});
    }
}

void model_step(model *game)
{
    static contact_list now, expected, reported;
    CHECK_OK(hb_world_step(game->world, &game->events, NULL));
    find_contacts(game, &now);
    apply_precedence(game, &now);
    expect_events(game, &now, &expected);
    read_events(game, &reported);
    qsort(expected.items, expected.count, sizeof *expected.items, compare_events);
    qsort(reported.items, reported.count, sizeof *reported.items, compare_events);
    assert_int_equal(reported.count, expected.count);
    for (size_t i = 0; i < expected.count; i++) {
        const model_contact *want = &expected.items[i], *got = &reported.items[i];
        CHECK(!compare_events(want, got) && want->time == got->time &&
                  want->parts[0] == got->parts[0] && want->parts[1] == got->parts[1],
              "seed %d: expected %d-%d rule %d type %d parts %d,%d; got %d-%d rule %d type %d "
              "parts %d,%d",
              (int)game->plan.seed, want->a, want->b, want->rule, want->type, want->parts[0],
              want->parts[1], got->a, got->b, got->rule, got->type, got->parts[0], got->parts[1]);
    }
    for (int i = 0; i < game->plan.actors; i++) {
        model_end_path(&game->entities[i]);
        game->entities[i].rearmed = false;
    }
    model_map(game)->swapped = false;
    game->step++;
}
