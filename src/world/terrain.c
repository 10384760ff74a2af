#include "world/terrain.h"

#include "world/world.h"

bool hb_pieces_touch_map(const hb_map *map, const hb_piece_set *pieces, int role,
                         hb_contact *contact)
{
    hb_time best = HB_TIME_NEVER;
    for (int32_t i = 0; best && i < pieces->count; i++) {
        hb_map_piece met;
        const hb_time time = hb_map_first(map, &pieces->items[i].form, pieces->from, pieces->to,
                                          UINT32_C(1) << role, &met);
        if (time >= best)
            continue;
        // An object has no cell, and its number may not fit a part's.
        const bool is_object = met.part.layer < 0;
        contact->time = best = time;
        contact->parts[0] = (uint16_t)pieces->items[i].part;
        contact->parts[1] = is_object ? 0 : (uint16_t)met.part.part;
        contact->layer = (int16_t)met.part.layer;
        contact->cell = (hb_ivec){is_object ? met.part.part : met.part.x, met.part.y};
    }
    return best != HB_TIME_NEVER;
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
    const hb_world_rule *rule = &world->rules[hb_key_rule(contact->key)];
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
    return (hb_placed){piece.form, piece.at, piece.at};
}

hb_status hb_world_set_map(hb_world *world, hb_map *map, hb_error *error)
{
    const hb_status status = hb_world_check_idle(world, "set the map", error);
    if (status)
        return status;
    world->map = map;
    hb_bind_rules(world);
    hb_index_reset(world);
    return HB_OK;
}
