// Questions: what is here, and what lies along this path.
#include "world/query.h"

#include "base/shortlist.h"
#include "world/terrain.h"

typedef struct world_question {
    hb_world *world;
    hb_resolved_filter resolved;
    hb_piece_set shape;   // What is asked about,
    const hb_mover *self; // or else an actor, under the rules.
    bool has_self;        // An actor asks, and so its own family is passed over.
    uint32_t self_slot;
    hb_shortlist found;
    bool any, first;
    hb_time last_time; // Of what was last tested, or HB_TIME_NEVER for a miss.
} world_question;

bool hb_filter_names_roles(const hb_filter *filter)
{
    for (size_t i = 0; i < HB_MAX_FILTER_ROLES; i++)
        if (filter->roles[i])
            return true;
    return false;
}

static uint32_t first_roles(int count)
{
    return (uint32_t)((UINT64_C(1) << count) - 1);
}

hb_status hb_resolve_filter(const hb_world *world, const hb_filter *filter,
                            hb_resolved_filter *resolved, hb_error *error)
{
    *resolved = (hb_resolved_filter){.team = filter->team, .ignore = filter->ignore};
    if (!hb_filter_names_roles(filter)) {
        resolved->roles = first_roles(hb_table_role_count(world->table));
        resolved->map_roles = first_roles(hb_map_get_info(world->map).role_count);
    }
    for (size_t i = 0; i < HB_MAX_FILTER_ROLES; i++) {
        const char *name = filter->roles[i];
        const hb_status status =
            name && !filter->optional ? hb_check_role(world, name, error) : HB_OK;
        if (status)
            return status;
        resolved->roles |= hb_role_bit(hb_table_find_role(world->table, name));
        resolved->map_roles |= hb_role_bit(hb_map_find_role(world->map, name));
    }
    if (filter->ignore == HB_MAP_ACTOR)
        resolved->map_roles = 0;
    return hb_check_reserved(filter->reserved, HB_COUNT_OF(filter->reserved), error);
}

static bool found_before(const void *first, const void *second)
{
    const hb_found *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time;
    if (a->actor != b->actor)
        return HB_ACTOR_SLOT(a->actor) < HB_ACTOR_SLOT(b->actor);
    return a->part != b->part ? a->part < b->part : strcmp(a->role, b->role) < 0;
}

static void keep_found(world_question *question, const hb_found *item)
{
    hb_shortlist_offer(&question->found, item, sizeof *item, found_before);
}

// The roles of `self` that the rules pair with a role of another, given by name.
static uint32_t roles_paired(const hb_world *world, const hb_mover *self, const char *role,
                             int32_t team)
{
    uint32_t roles = 0;
    for (const hb_resolved_rule *rule = world->rules; rule < world->rules + world->rule_count;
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

// `theirs` is NULL for the map. What was found is side 1 of the contact.
static bool pieces_find(const hb_world *world, const hb_piece_set *mine, const hb_piece_set *theirs,
                        int role, hb_contact *contact)
{
    if (!theirs)
        return hb_pieces_touch_map(world->map, mine, role, contact);
    // The order of the sides makes their lowest part win.
    const hb_tester tester = {world->posing.pair_cache, .weight = !world->shared};
    const bool touches = hb_pieces_touch(tester, theirs, mine, contact);
    contact->parts[1] = contact->parts[0];
    return touches;
}

// `other` is NULL for the map.
static bool question_finds(world_question *question, const hb_mover *other, int role,
                           hb_found *found)
{
    const hb_world *world = question->world;
    const hb_piece_set pieces = other ? hb_mover_pieces(other, role) : (hb_piece_set){0};
    const hb_piece_set *theirs = other ? &pieces : NULL;
    found->role = other ? hb_table_role(world->table, role) : hb_map_role(world->map, role);
    hb_contact best = {0};
    bool touches = !question->self && pieces_find(world, &question->shape, theirs, role, &best);
    uint32_t roles = question->self
                         ? roles_paired(world, question->self, found->role, other ? other->team : 0)
                         : 0;
    for (; roles; roles &= roles - 1) {
        const hb_piece_set mine = hb_mover_pieces(question->self, hb_lowest_bit(roles));
        hb_contact one = {0};
        if (pieces_find(world, &mine, theirs, role, &one) &&
            (!touches || one.parts[1] < best.parts[1])) {
            best = one;
            touches = true;
        }
    }
    const hb_map_part part = hb_contact_map_part(&best);
    found->part = part.part;
    found->layer = part.layer;
    found->cell_x = part.x;
    found->cell_y = part.y;
    found->time = hb_time_to_float(best.time);
    question->last_time = touches ? best.time : HB_TIME_NEVER;
    return touches;
}

static bool consider_slot(void *context, uint32_t number, int role)
{
    world_question *question = context;
    const hb_world *world = question->world;
    const hb_slot *slot = &world->slots.items[number];
    const hb_mover other = hb_slot_standing(world, number);
    hb_found found = {.actor = hb_slot_handle(world, number), .user = slot->user};
    if ((question->has_self && hb_same_family(world, number, question->self_slot)) ||
        !hb_filter_passes(&question->resolved, world, number) ||
        !question_finds(question, &other, role, &found))
        return true;
    keep_found(question, &found);
    return !question->any;
}

static hb_time consider_for_first(void *context, uint32_t number, int role)
{
    world_question *question = context;
    question->last_time = HB_TIME_NEVER;
    consider_slot(question, number, role);
    return question->last_time;
}

static void consider_map(world_question *question)
{
    for (uint32_t roles = question->resolved.map_roles; roles; roles &= roles - 1) {
        hb_found found = {.actor = HB_MAP_ACTOR};
        if (!(question->any && question->found.total) &&
            question_finds(question, NULL, hb_lowest_bit(roles), &found))
            keep_found(question, &found);
    }
}

static hb_placed placed_found(const hb_world *world, const hb_found *found)
{
    if (found->actor == HB_MAP_ACTOR)
        return hb_placed_map_part(world->map, (hb_map_part){found->layer, found->cell_x,
                                                            found->cell_y, .part = found->part});
    const hb_mover other = hb_slot_standing(world, HB_ACTOR_SLOT(found->actor));
    return hb_placed_part(&other, hb_table_find_role(world->table, found->role), found->part);
}

static void describe_found(const world_question *question, hb_found *found)
{
    const hb_piece_set *shape = &question->shape;
    hb_event details = {0};
    hb_describe_touch(
        (hb_placed){.form = &shape->items->form, .from = shape->from, .to = shape->to},
        placed_found(question->world, found), false, &details);
    found->point = details.point;
    found->normal = details.normal;
}

static hb_status open_question(world_question *question, const hb_filter *filter, hb_vec2 from,
                               hb_vec2 to, size_t *total, hb_error *error)
{
    static const hb_filter everything = {0};
    if (total)
        *total = 0;
    if (!question->world || !total || (question->found.capacity && !question->found.items))
        return hb_fail(error, HB_ERR_ARGUMENT, "a world, total and room for results are required");
    filter = filter ? filter : &everything;
    question->any = filter->any;
    question->first = filter->first && !filter->any;
    if (filter->any || filter->first)
        question->found.capacity = hb_min_size(question->found.capacity, question->first);
    hb_status status = hb_check_position(from, error);
    if (!status)
        status = hb_check_position(to, error);
    if (status)
        return status;
    question->shape.from = hb_snap(from);
    question->shape.to = hb_snap(to);
    return hb_resolve_filter(question->world, filter, &question->resolved, error);
}

// Returns how many are listed.
static size_t answer_question(world_question *question, size_t *total)
{
    const hb_piece_set *shape = &question->shape;
    if (!question->world->shared)
        hb_pair_cache_make_room(question->world->posing.pair_cache);
    if (question->first && !hb_ivec_equal(shape->from, shape->to))
        question->resolved.map_roles = hb_search_for_first(question->world, &question->resolved,
                                                           shape, consider_for_first, question);
    else
        hb_index_search(question->world, question->resolved.roles, question->resolved.team,
                        shape->bounds, shape->from, shape->to, consider_slot, question);
    consider_map(question);
    *total = question->first ? question->found.total != 0 : question->found.total;
    hb_found spare;
    return hb_shortlist_sort(&question->found, &spare, sizeof spare, found_before);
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
    hb_found *found = question.found.items;
    for (size_t i = 0; wants_details && i < listed; i++)
        describe_found(&question, &found[i]);
    return HB_OK;
}

hb_status hb_world_share(hb_world *world, hb_error *error)
{
    if (!world)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world is required");
    hb_index_add_roles(world, first_roles(hb_table_role_count(world->table)));
    if (!hb_index_refresh(world))
        return hb_world_no_memory(error, "sorting the actors");
    world->shared = true;
    return HB_OK;
}

hb_status hb_world_overlap(hb_world *world, const hb_shape *shape, hb_vec2 at,
                           const hb_filter *filter, hb_found *found, size_t capacity, size_t *total,
                           hb_error *error)
{
    const world_question question = {.world = world, .found = {found, capacity, 0}};
    return ask_about_shape(question, shape, at, at, false, filter, total, error);
}

hb_status hb_world_sweep(hb_world *world, const hb_shape *shape, hb_vec2 from, hb_vec2 to,
                         const hb_filter *filter, hb_found *found, size_t capacity, size_t *total,
                         hb_error *error)
{
    const world_question question = {.world = world, .found = {found, capacity, 0}};
    return ask_about_shape(question, shape, from, to, true, filter, total, error);
}

hb_status hb_world_ray(hb_world *world, hb_vec2 from, hb_vec2 to, const hb_filter *filter,
                       hb_found *found, size_t capacity, size_t *total, hb_error *error)
{
    const hb_shape cell = hb_point(0, 0);
    return hb_world_sweep(world, &cell, from, to, filter, found, capacity, total, error);
}

hb_status hb_actor_overlap(hb_world *world, hb_actor actor, hb_vec2 at, const hb_filter *filter,
                           hb_found *found, size_t capacity, size_t *total, hb_error *error)
{
    world_question question = {.world = world, .found = {found, capacity, 0}};
    hb_slot *slot;
    hb_status status = open_question(&question, filter, at, at, total, error);
    if (!status)
        status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    hb_mover self = hb_slot_standing(world, HB_ACTOR_SLOT(actor));
    self.from = self.to = question.shape.to;
    if (!self.roles)
        return HB_OK;
    question.self = &self;
    question.has_self = true;
    question.self_slot = HB_ACTOR_SLOT(actor);
    question.shape.bounds = hb_posed_frame_bounds(self.posed);
    question.resolved.roles &= world->index.roles;
    answer_question(&question, total);
    return HB_OK;
}

// Tries each actor that has `role` against the roles in `others`.
static bool any_actor_touches(hb_world *world, int role, hb_resolved_filter others)
{
    size_t total = 0;
    for (uint32_t i = 0; (others.roles || others.map_roles) && !total && i < world->slots.count;
         i++) {
        const hb_mover mover = hb_slot_standing(world, i);
        if (!hb_has_role(mover.roles, role))
            continue;
        others.team = mover.team;
        world_question question = {.world = world,
                                   .resolved = others,
                                   .shape = hb_mover_pieces(&mover, role),
                                   .has_self = true,
                                   .self_slot = i,
                                   .any = true};
        answer_question(&question, &total);
    }
    return total;
}

bool hb_world_roles_touch(hb_world *world, const char *a, const char *b)
{
    if (!world)
        return false;
    const int role_a = hb_table_find_role(world->table, a);
    const int role_b = hb_table_find_role(world->table, b);
    const hb_resolved_filter all_of_b = {.roles = hb_role_bit(role_b),
                                         .map_roles = hb_role_bit(hb_map_find_role(world->map, b))};
    const hb_resolved_filter map_of_a = {.map_roles = hb_role_bit(hb_map_find_role(world->map, a))};
    return any_actor_touches(world, role_a, all_of_b) || any_actor_touches(world, role_b, map_of_a);
}

static void mark_touching(const hb_world *world, uint32_t slot, uint64_t *words, size_t word_count)
{
    if (slot < world->slots.count && world->slots.items[slot].posed && slot / 64 < word_count)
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
