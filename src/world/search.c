// Finding the actors that may lie along a path.
#include "world/cover.h"
#include "world/world.h"

enum {
    MOST_PATH_LEGS = 1024,
    LOOSE_LEG = 128 * HB_GRID,
    MOST_UNFILED = 4, // So few are quicker to try than to file.
};

typedef struct search_path {
    hb_ibox bounds;
    hb_ivec from, to;
} search_path;

// Whether a box lies wholly to one side of the band that a slanting path covers.
static inline bool is_beside_path(const search_path *path, hb_ibox box)
{
    const int64_t dx = (int64_t)path->to.x - path->from.x, dy = (int64_t)path->to.y - path->from.y;
    // Where the path's origin must be, from its start, to touch the box.
    const int64_t x0 = (int64_t)box.x0 - path->bounds.x1 - path->from.x,
                  x1 = (int64_t)box.x1 - path->bounds.x0 - path->from.x;
    const int64_t y0 = (int64_t)box.y0 - path->bounds.y1 - path->from.y,
                  y1 = (int64_t)box.y1 - path->bounds.y0 - path->from.y;
    return (hb_min64(dx * y0, dx * y1) > hb_max64(dy * x0, dy * x1)) |
           (hb_max64(dx * y0, dx * y1) < hb_min64(dy * x0, dy * x1));
}

typedef struct index_search {
    hb_world *world;
    hb_slot_visitor *visit;
    void *context;
    const search_path *slanting; // NULL for a path along an axis.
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
            if (search->slanting && is_beside_path(search->slanting, hb_layer_box(layer, box)))
                continue;
            const hb_index *index = &search->world->index;
            const uint32_t stamp = index->stamps.items[layer->slots[box]];
            if ((stamp == HB_ASLEEP) != search->layer_sleeps || stamp >= index->sorted_at)
                continue;
            // The legs that a box overlaps are consecutive, so it belongs to the first of them.
            if (search->has_last_leg && hb_ibox_overlap(search->last_leg, hb_layer_box(layer, box)))
                continue;
            search->ended = !search->visit(search->context, layer->slots[box], layer->role);
        }
    }
}

// A long slanting path is searched in legs, as the box around all of it is mostly empty.
static int64_t count_legs(const search_path *path, int64_t leg_size, int64_t most_legs)
{
    const int64_t slant = hb_min64(hb_abs64((int64_t)path->to.x - path->from.x),
                                   hb_abs64((int64_t)path->to.y - path->from.y));
    leg_size += path->bounds.y1 - path->bounds.y0;
    return slant < leg_size ? 1
                            : 1 + hb_min64(slant / leg_size, hb_min64(MOST_PATH_LEGS, most_legs));
}

static void search_layer(index_search *search, const search_path *path)
{
    const hb_layer *layer = search->layer;
    const int64_t legs = count_legs(path, INT64_C(1) << layer->row_shift, layer->bucket_mask / 16);
    hb_matches matches;
    matches.take = visit_matches;
    matches.context = search;
    search->has_last_leg = false;
    for (int64_t leg = 0; leg < legs && !search->ended; leg++) {
        const hb_ibox box = hb_leg_bounds(path->bounds, path->from, path->to, leg, legs);
        hb_layer_kernels_active()->search(layer, box, &matches);
        search->last_leg = box;
        search->has_last_leg = true;
    }
}

static bool visit_loose_slot(void *context, uint32_t slot, int role)
{
    const index_search *search = context;
    const hb_group *group = hb_posed_frame_group(search->world->slots.items[slot].posed, role);
    const hb_ibox box = hb_ibox_move(group->bounds, hb_slot_position(search->world, slot));
    return (search->slanting && is_beside_path(search->slanting, box)) ||
           search->visit(search->context, slot, role);
}

static void search_loose_grid(index_search *search, uint32_t roles, const search_path *path)
{
    hb_index *index = &search->world->index;
    const int64_t legs = count_legs(path, LOOSE_LEG, (int64_t)index->loose.boxes.count / 64);
    for (int64_t leg = 0; leg < legs && !search->ended; leg++) {
        const hb_ibox box = hb_leg_bounds(path->bounds, path->from, path->to, leg, legs);
        search->ended = !hb_loose_search(index, roles, box, leg ? &search->last_leg : NULL,
                                         visit_loose_slot, search);
        search->last_leg = box;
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

// False if there are no layers to use.
static bool prepare_search(hb_world *world, uint32_t roles)
{
    hb_index *index = &world->index;
    hb_index_add_roles(world, roles);
    if (!hb_any_is_loose(index) ||
        (!index->must_sort && !index->loose.boxes.count && index->unfiled.count <= MOST_UNFILED))
        return true;
    return hb_loose_file(world) || hb_index_refresh(world);
}

void hb_index_search(hb_world *world, uint32_t roles, int32_t team, hb_ibox bounds, hb_ivec from,
                     hb_ivec to, hb_slot_visitor *visit, void *context)
{
    if (!roles)
        return;
    const hb_index *index = &world->index;
    const hb_ibox box = hb_path_bounds(bounds, from, to);
    index_search search = {.world = world, .visit = visit, .context = context};
    if (!prepare_search(world, roles)) {
        for (uint32_t i = 0; i < world->slots.count; i++)
            visit_slot(&search, i, roles, box);
        return;
    }
    const search_path path = {bounds, from, to};
    search.slanting = from.x != to.x && from.y != to.y ? &path : NULL;
    for (size_t i = 0; i < index->unfiled.count; i++)
        visit_slot(&search, index->unfiled.items[i], roles, box);
    if (index->loose.roles & roles)
        search_loose_grid(&search, roles, &path);
    for (size_t i = 0; i < index->layers.count; i++) {
        search.layer = &index->layers.items[i];
        search.layer_sleeps = i < index->sleeping_layers;
        if (hb_has_role(roles, search.layer->role) && search.layer->count &&
            (search.layer->side == HB_OTHER_TEAMS ||
             !hb_teammates(team, index->side_teams[search.layer->side])))
            search_layer(&search, &path);
    }
}
