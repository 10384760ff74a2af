#include "world/terrain.h"

#include "world/snapshot.h"

bool hb_pieces_touch_map_piece(hb_tester tester, const hb_piece_set *pieces,
                               const hb_map_piece *met, hb_contact *contact)
{
    const hb_piece piece = {.form = *met->form};
    const hb_piece_set theirs = {.items = &piece,
                                 .count = 1,
                                 .bounds = hb_form_loose_bounds(met->form),
                                 .from = met->at,
                                 .to = met->at};
    return hb_pieces_touch(tester, pieces, &theirs, contact);
}

typedef struct turning_on_map {
    const hb_piece_set *pieces;
    hb_time time;
    uint16_t part;
    hb_map_part met;
} turning_on_map;

// Keeps the earliest touch, and of those the lowest part, and then the first in the map's order.
static void meet_while_turning(hb_map_search *search, const hb_map_piece *met)
{
    turning_on_map *best = search->context;
    hb_contact one;
    if (!hb_pieces_touch_map_piece((hb_tester){.ignored = HB_TIME_NEVER - best->time}, best->pieces,
                                   met, &one))
        return;
    if (one.time != best->time       ? one.time < best->time
        : one.parts[0] != best->part ? one.parts[0] < best->part
                                     : hb_map_part_precedes(&met->part, &best->met))
        *best = (turning_on_map){best->pieces, one.time, one.parts[0], met->part};
}

static bool turning_touches_map(const hb_map *map, const hb_piece_set *pieces, int role,
                                hb_contact *contact)
{
    turning_on_map best = {pieces, .time = HB_TIME_NEVER};
    hb_map_visit(map, &(hb_map_search){.bounds = pieces->bounds,
                                       .from = pieces->from,
                                       .to = pieces->to,
                                       .roles = UINT32_C(1) << role,
                                       .visit = meet_while_turning,
                                       .context = &best,
                                       .until = HB_TIME_NEVER});
    if (best.time == HB_TIME_NEVER)
        return false;
    contact->time = best.time;
    contact->parts[0] = best.part;
    hb_contact_set_map_part(contact, &best.met);
    return true;
}

bool hb_pieces_touch_map(const hb_map *map, const hb_piece_set *pieces, int role,
                         hb_contact *contact)
{
    if (pieces->turning)
        return turning_touches_map(map, pieces, role, contact);
    hb_time best = HB_TIME_NEVER;
    for (int32_t i = 0; best && i < pieces->count; i++) {
        hb_map_piece met;
        const hb_time time = hb_map_first(map, &pieces->items[i].form, pieces->from, pieces->to,
                                          UINT32_C(1) << role, &met);
        if (time >= best)
            continue;
        contact->time = best = time;
        contact->parts[0] = (uint16_t)pieces->items[i].part;
        hb_contact_set_map_part(contact, &met.part);
    }
    return best != HB_TIME_NEVER;
}

void hb_contact_set_map_part(hb_contact *contact, const hb_map_part *part)
{
    // An object has no cell, and its number may not fit a part's.
    const bool is_object = part->layer < 0;
    contact->parts[1] = is_object ? 0 : (uint16_t)part->part;
    contact->layer = (int16_t)part->layer;
    contact->cell = (hb_ivec){is_object ? part->part : part->x, part->y};
}

hb_map_part hb_contact_map_part(const hb_contact *contact)
{
    if (contact->layer < 0)
        return (hb_map_part){.layer = -1, .part = contact->cell.x};
    return (hb_map_part){contact->layer, contact->cell.x, contact->cell.y,
                         .part = contact->parts[1]};
}

bool hb_mover_touches_map(const hb_world *world, const hb_mover *mover, hb_contact *contact)
{
    const hb_resolved_rule *rule = &world->rules[hb_key_rule(contact->key)];
    const bool reversed = contact->key & HB_KEY_REVERSED;
    if (!hb_rule_meets_map(rule, mover->roles, reversed))
        return false;
    const hb_piece_set pieces = hb_mover_pieces(mover, reversed ? rule->role_b : rule->role_a);
    return hb_pieces_touch_map(world->map, &pieces, reversed ? rule->map_role_a : rule->map_role_b,
                               contact);
}

hb_placed hb_placed_map_part(const hb_map *map, hb_map_part part)
{
    hb_map_piece piece = {0};
    hb_map_find_piece(map, &part, &piece);
    return (hb_placed){.form = piece.form, .from = piece.at, .to = piece.at};
}

hb_status hb_world_set_map(hb_world *world, hb_map *map, hb_error *error)
{
    const hb_status status = hb_world_check_idle(world, "set the map", error);
    if (status)
        return status;
    const uint64_t identity = map ? hb_map_identity(map) : 0;
    if (map == world->map && identity == world->terrain.identity)
        return HB_OK;
    world->terrain.swapped |= world->map != NULL;
    world->terrain.identity = identity;
    world->map = map;
    hb_bind_rules(world);
    hb_index_reset(world);
    return HB_OK;
}

// With no contacts to end, a swap leaves no trace.
static bool swap_is_pending(const hb_world *world)
{
    if (!world->terrain.swapped)
        return false;
    hb_stored_contact contact;
    for (hb_contact_walk walk = {0}; hb_walk_contacts(world, &walk, &contact, 1);)
        if (hb_key_second(hb_join_words(contact.key)) == HB_MAP_SLOT)
            return true;
    for (size_t ledger = 1; ledger <= world->swarms.count; ledger++) {
        const hb_contacts *past = hb_past_contacts(world, ledger);
        for (size_t i = 0; i < past->count; i++)
            if (hb_key_second(past->items[i].key) == HB_MAP_SLOT)
                return true;
    }
    return false;
}

static void write_swap(hb_state_sink *sink, const hb_world *world)
{
    hb_sink_words(sink, &(uint32_t){world->terrain.swapped}, 1);
}

static hb_status prepare_swap(hb_restore *restore, hb_reader *contents, hb_error *error)
{
    (void)restore;
    return contents->size && hb_read_i32(contents) != 1
               ? hb_fail(error, HB_ERR_FORMAT, "the snapshot is damaged, at its change of map")
               : HB_OK;
}

static void commit_map_swap(hb_restore *restore, hb_reader *contents)
{
    restore->world->terrain.swapped = contents->size;
}

const hb_section hb_map_swap_section = {"SWAP", swap_is_pending, write_swap, prepare_swap,
                                        NULL,   commit_map_swap};
