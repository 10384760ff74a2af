// Finding the actors that may lie along a path.
#include "world/world.h"

enum {
    TESTS_WORTH_A_SORT = 4, // For each awake actor.
    MOST_PATH_LEGS = 1024,
};

typedef struct index_search {
    const hb_world *world;
    hb_slot_visitor *visit;
    void *context;
    const hb_layer *layer;
    bool layer_sleeps, ended;
    bool has_last_leg;
    hb_ibox last_leg;
} index_search;

static void visit_matches(void *context, const hb_match *matches, size_t count)
{
    index_search *search = context;
    const hb_layer *layer = search->layer;
    for (const hb_match *match = matches; match < matches + count; match++) {
        for (uint32_t bits = match->bits; bits && !search->ended; bits &= bits - 1) {
            const uint32_t box = match->first + (uint32_t)hb_lowest_bit(bits);
            const hb_slot *slot = &search->world->slots.items[layer->slots[box]];
            if (slot->asleep != search->layer_sleeps || slot->epoch == search->world->index.epoch)
                continue;
            // The legs that a box overlaps are consecutive, so it belongs to the first of them.
            if (search->has_last_leg && hb_ibox_overlap(search->last_leg, hb_layer_box(layer, box)))
                continue;
            search->ended = !search->visit(search->context, layer->slots[box], layer->role);
        }
    }
}

static hb_ivec point_along(hb_ivec from, hb_ivec path, int64_t leg, int64_t legs)
{
    return (hb_ivec){from.x + (int32_t)hb_floor_divide(path.x * leg, legs),
                     from.y + (int32_t)hb_floor_divide(path.y * leg, legs)};
}

// A long slanting path is searched in legs, as the box around all of it is mostly empty.
static void search_layer(index_search *search, hb_ibox bounds, hb_ivec from, hb_ivec to)
{
    const hb_layer *layer = search->layer;
    const hb_ivec path = hb_ivec_sub(to, from);
    const int64_t slant = hb_min64(hb_abs64(path.x), hb_abs64(path.y));
    const int64_t leg_size = (INT64_C(2) << layer->row_shift) + bounds.y1 - bounds.y0;
    const int64_t most_legs = hb_min64(MOST_PATH_LEGS, layer->cell_mask / 32);
    const int64_t legs = 1 + hb_min64(slant / leg_size, most_legs);
    bounds.x1++, bounds.y1++; // For the rounding of each leg's ends.

    hb_matches matches;
    matches.take = visit_matches;
    matches.context = search;
    search->has_last_leg = false;
    for (int64_t leg = 0; leg < legs && !search->ended; leg++) {
        const hb_ibox box = legs == 1 ? hb_path_bounds(bounds, from, to)
                                      : hb_path_bounds(bounds, point_along(from, path, leg, legs),
                                                       point_along(from, path, leg + 1, legs));
        hb_layer_kernels_active()->search(layer, box, &matches);
        search->last_leg = box;
        search->has_last_leg = true;
    }
}

static void visit_slot(index_search *search, uint32_t number, uint32_t roles, hb_ibox box)
{
    const hb_slot *slot = &search->world->slots.items[number];
    for (roles &= hb_slot_roles(slot); roles && !search->ended; roles &= roles - 1) {
        const int role = hb_lowest_bit(roles);
        if (hb_ibox_overlap(box, hb_ibox_move(hb_posed_frame_group(slot->posed, role)->bounds,
                                              hb_slot_position(search->world, number))))
            search->ended = !search->visit(search->context, number, role);
    }
}

void hb_index_add_roles(hb_world *world, uint32_t roles)
{
    if (roles & ~world->index.roles) {
        world->index.roles |= roles;
        hb_index_reset(world);
    }
}

// Sorts again once testing the loose actors has cost as much. False if there are no layers to use.
static bool prepare_search(hb_world *world, uint32_t roles)
{
    hb_index *index = &world->index;
    hb_index_add_roles(world, roles);
    if (!index->loose_count)
        return true;
    index->loose_tests += index->loose_count;
    if (index->loose_count > HB_MAX_LOOSE ||
        index->loose_tests > TESTS_WORTH_A_SORT * index->awake.count)
        return hb_index_refresh(world);
    return true;
}

void hb_index_search(hb_world *world, uint32_t roles, int32_t team, hb_ibox bounds, hb_ivec from,
                     hb_ivec to, hb_slot_visitor *visit, void *context)
{
    const hb_index *index = &world->index;
    const hb_ibox box = hb_path_bounds(bounds, from, to);
    index_search search = {.world = world, .visit = visit, .context = context};
    if (!prepare_search(world, roles)) {
        for (uint32_t i = 0; i < world->slots.count; i++)
            visit_slot(&search, i, roles, box);
        return;
    }
    for (size_t i = 0; i < index->loose_count; i++)
        visit_slot(&search, index->loose[i], roles, box);
    for (size_t i = 0; i < index->layers.count; i++) {
        search.layer = &index->layers.items[i];
        search.layer_sleeps = i < index->sleeping_layers;
        if (hb_has_role(roles, search.layer->role) &&
            (search.layer->side == HB_OTHER_TEAMS ||
             !hb_teammates(team, index->side_teams[search.layer->side])))
            search_layer(&search, bounds, from, to);
    }
}
