// Questions: what is here, and what lies along this path.
#include "world/query.h"

typedef struct world_question {
    hb_world *world;
    hb_sieve sieve;
    hb_piece_set shape;   // What is asked about,
    const hb_mover *self; // or else an actor, under the rules.
    uint32_t self_slot;
    hb_found *found; // A heap, with the last in order on top, until it is sorted.
    size_t capacity, total;
    bool any;
} world_question;

hb_status hb_sieve_from_filter(const hb_world *world, const hb_filter *filter, hb_sieve *sieve,
                               hb_error *error)
{
    *sieve = (hb_sieve){.team = filter->team, .ignore = filter->ignore};
    bool any_named = false;
    for (size_t i = 0; i < HB_MAX_FILTER_ROLES; i++) {
        if (!filter->roles[i])
            continue;
        const hb_status status = hb_check_role(world, filter->roles[i], error);
        if (status)
            return status;
        const int role = hb_table_find_role(world->table, filter->roles[i]);
        sieve->roles |= role < 0 ? 0 : UINT32_C(1) << role;
        any_named = true;
    }
    if (!any_named)
        sieve->roles = UINT32_MAX;
    return hb_check_reserved(filter->reserved, HB_COUNT_OF(filter->reserved), error);
}

static bool found_before(const hb_found *a, const hb_found *b)
{
    if (a->time != b->time)
        return a->time < b->time;
    return a->actor != b->actor ? HB_ACTOR_SLOT(a->actor) < HB_ACTOR_SLOT(b->actor)
                                : a->part < b->part;
}

// Puts an item in the place of the heap's top.
static void replace_last_found(hb_found *heap, size_t count, hb_found item)
{
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && found_before(&heap[child], &heap[child + 1]);
        if (!found_before(&item, &heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = item;
}

static void keep_found(world_question *question, hb_found item)
{
    hb_found *heap = question->found;
    size_t at = question->total++;
    if (at < question->capacity) {
        for (; at && found_before(&heap[(at - 1) / 2], &item); at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
        heap[at] = item;
    } else if (question->capacity && found_before(&item, heap)) {
        replace_last_found(heap, question->capacity, item);
    }
}

static void sort_found(hb_found *heap, size_t count)
{
    while (count-- > 1) {
        const hb_found last = heap[0];
        replace_last_found(heap, count, heap[count]);
        heap[count] = last;
    }
}

// The roles of `self` that the rules pair with a role of another, given by name.
static uint32_t roles_paired(const hb_world *world, const hb_mover *self, const char *role,
                             int32_t team)
{
    uint32_t roles = 0;
    for (const hb_world_rule *rule = world->rules; rule < world->rules + world->rule_count;
         rule++) {
        if (!rule->given.friendly && hb_teammates(self->team, team))
            continue;
        if (hb_has_role(self->roles, rule->role_a) && !strcmp(rule->given.b, role))
            roles |= UINT32_C(1) << rule->role_a;
        if (hb_has_role(self->roles, rule->role_b) && !strcmp(rule->given.a, role))
            roles |= UINT32_C(1) << rule->role_b;
    }
    return roles;
}

// What was found is side 0 of the contact, so that its lowest part wins.
static bool touches_question(const world_question *question, const hb_mover *other, int role,
                             hb_contact *contact)
{
    const hb_world *world = question->world;
    const hb_tester tester = {world->pair_cache, 1};
    const hb_piece_set theirs = hb_mover_pieces(other, role);
    if (!question->self)
        return hb_pieces_touch(tester, &theirs, &question->shape, contact);

    bool touches = false;
    uint32_t roles =
        roles_paired(world, question->self, hb_table_role(world->table, role), other->team);
    for (; roles; roles &= roles - 1) {
        const hb_piece_set mine = hb_mover_pieces(question->self, hb_lowest_bit(roles));
        hb_contact one = {0};
        if (hb_pieces_touch(tester, &theirs, &mine, &one) &&
            (!touches || one.parts[0] < contact->parts[0])) {
            *contact = one;
            touches = true;
        }
    }
    return touches;
}

static bool consider_slot(void *context, uint32_t number, int role)
{
    world_question *question = context;
    const hb_world *world = question->world;
    const hb_slot *slot = &world->slots.items[number];
    const hb_mover other = hb_slot_standing(slot);
    const bool is_self = question->self && number == question->self_slot;
    hb_contact contact = {0};
    if (is_self || !hb_sieve_passes(&question->sieve, world, number) ||
        !touches_question(question, &other, role, &contact))
        return true;
    keep_found(question, (hb_found){.actor = hb_slot_handle(world, number),
                                    .user = slot->user,
                                    .role = hb_table_role(world->table, role),
                                    .part = contact.parts[0],
                                    .time = hb_time_to_float(contact.time)});
    return !question->any;
}

static void describe_found(const world_question *question, hb_found *found)
{
    const hb_world *world = question->world;
    const hb_mover other = hb_slot_standing(&world->slots.items[HB_ACTOR_SLOT(found->actor)]);
    const hb_piece_set pieces =
        hb_mover_pieces(&other, hb_table_find_role(world->table, found->role));
    const hb_piece_set *shape = &question->shape;
    hb_event details = {0};
    hb_describe_touch((hb_placed){&shape->items->form, shape->from, shape->to},
                      (hb_placed){hb_pieces_form(&pieces, found->part), other.to, other.to}, false,
                      &details);
    found->point = details.point;
    found->normal = details.normal;
}

static hb_status open_question(world_question *question, const hb_filter *filter, hb_vec2 from,
                               hb_vec2 to, size_t *total, hb_error *error)
{
    static const hb_filter everything = {0};
    if (total)
        *total = 0;
    if (!question->world || !total || (question->capacity && !question->found))
        return hb_fail(error, HB_ERR_ARGUMENT, "a world, total and room for results are required");
    filter = filter ? filter : &everything;
    question->any = filter->any;
    question->capacity = filter->any ? 0 : question->capacity;
    hb_status status = hb_check_position(from, error);
    if (!status)
        status = hb_check_position(to, error);
    if (status)
        return status;
    question->shape.from = hb_snap(from);
    question->shape.to = hb_snap(to);
    return hb_sieve_from_filter(question->world, filter, &question->sieve, error);
}

// Returns how many are listed.
static size_t answer_question(world_question *question, size_t *total)
{
    const hb_piece_set *shape = &question->shape;
    hb_pair_cache_make_room(question->world->pair_cache);
    hb_index_search(question->world, question->sieve.roles, shape->bounds, shape->from, shape->to,
                    consider_slot, question);
    const size_t listed = hb_min_size(question->total, question->capacity);
    sort_found(question->found, listed);
    *total = question->total;
    return listed;
}

static hb_status ask_about_shape(world_question question, const hb_shape *shape, hb_vec2 from,
                                 hb_vec2 to, bool wants_details, const hb_filter *filter,
                                 size_t *total, hb_error *error)
{
    hb_shape checked;
    hb_status status = open_question(&question, filter, from, to, total, error);
    if (!status)
        status = hb_shape_checked(shape, &checked, error);
    if (status)
        return status;
    hb_piece piece = {.part = 0};
    hb_form_from_shape(&checked, &piece.form);
    if (piece.form.type == HB_FORM_EMPTY)
        return HB_OK;
    question.shape.items = &piece;
    question.shape.count = 1;
    question.shape.bounds = hb_form_loose_bounds(&piece.form);
    const size_t listed = answer_question(&question, total);
    for (size_t i = 0; wants_details && i < listed; i++)
        describe_found(&question, &question.found[i]);
    return HB_OK;
}

hb_status hb_world_query(hb_world *world, const hb_shape *shape, hb_vec2 at,
                         const hb_filter *filter, hb_found *found, size_t capacity, size_t *total,
                         hb_error *error)
{
    const world_question question = {.world = world, .found = found, .capacity = capacity};
    return ask_about_shape(question, shape, at, at, false, filter, total, error);
}

hb_status hb_world_cast(hb_world *world, const hb_shape *shape, hb_vec2 from, hb_vec2 to,
                        const hb_filter *filter, hb_found *found, size_t capacity, size_t *total,
                        hb_error *error)
{
    const world_question question = {.world = world, .found = found, .capacity = capacity};
    return ask_about_shape(question, shape, from, to, true, filter, total, error);
}

hb_status hb_world_ray(hb_world *world, hb_vec2 from, hb_vec2 to, const hb_filter *filter,
                       hb_found *found, size_t capacity, size_t *total, hb_error *error)
{
    const hb_shape cell = hb_point(0, 0);
    return hb_world_cast(world, &cell, from, to, filter, found, capacity, total, error);
}

hb_status hb_actor_query(hb_world *world, hb_actor actor, hb_vec2 at, const hb_filter *filter,
                         hb_found *found, size_t capacity, size_t *total, hb_error *error)
{
    world_question question = {.world = world, .found = found, .capacity = capacity};
    hb_slot *slot;
    hb_status status = open_question(&question, filter, at, at, total, error);
    if (!status)
        status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    hb_mover self = hb_slot_standing(slot);
    self.from = self.to = question.shape.to;
    if (!self.roles)
        return HB_OK;
    question.self = &self;
    question.self_slot = HB_ACTOR_SLOT(actor);
    question.shape.bounds = hb_figure_bounds(self.figure);
    question.sieve.roles &= world->index.roles;
    answer_question(&question, total);
    return HB_OK;
}

bool hb_world_roles_touch(hb_world *world, const char *a, const char *b)
{
    if (!world)
        return false;
    const int role_a = hb_table_find_role(world->table, a);
    const int role_b = hb_table_find_role(world->table, b);
    size_t total = 0;
    for (uint32_t i = 0; role_b >= 0 && !total && i < world->slots.count; i++) {
        const hb_mover mover = hb_slot_standing(&world->slots.items[i]);
        if (!hb_has_role(mover.roles, role_a))
            continue;
        world_question question = {.world = world,
                                   .sieve = {.roles = UINT32_C(1) << role_b,
                                             .team = mover.team,
                                             .ignore = hb_slot_handle(world, i)},
                                   .shape = hb_mover_pieces(&mover, role_a),
                                   .any = true};
        answer_question(&question, &total);
    }
    return total;
}

static void mark_touching(const hb_world *world, uint32_t slot, uint64_t *words, size_t word_count)
{
    if (slot < world->slots.count && world->slots.items[slot].figure && slot / 64 < word_count)
        words[slot / 64] |= UINT64_C(1) << slot % 64;
}

size_t hb_world_touching(const hb_world *world, uint64_t *words, size_t word_count)
{
    word_count = words ? word_count : 0;
    for (size_t i = 0; i < word_count; i++)
        words[i] = 0;
    if (!world)
        return 0;
    for (size_t ledger = 0; ledger <= world->swarms.count; ledger++) {
        const hb_contacts *contacts = hb_past_contacts(world, ledger);
        for (size_t i = 0; i < contacts->count; i++) {
            if (!(contacts->items[i].state & HB_CONTACT_TOUCHING))
                continue;
            if (!ledger)
                mark_touching(world, hb_key_first(contacts->items[i].key), words, word_count);
            mark_touching(world, hb_key_second(contacts->items[i].key), words, word_count);
        }
    }
    return (world->slots.count + 63) / 64;
}
