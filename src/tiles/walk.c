// A map as the obstacles of move and slide.
#include "base/error.h"
#include "tiles/search.h"

typedef struct map_gathering {
    hb_obstacle_search *search;
    uint32_t one_way_roles;
} map_gathering;

static void gather_piece(hb_map_search *search, const hb_map_piece *piece)
{
    const map_gathering *it = search->context;
    const hb_obstacle obstacle = {piece->form, piece->at,
                                  it->one_way_roles >> piece->part.role & 1};
    it->search->meet(it->search, &obstacle);
    search->until = it->search->until;
}

void hb_map_gather(const void *source, hb_obstacle_search *search)
{
    const hb_map_obstacles *obstacles = source;
    hb_map_visit(obstacles->map,
                 &(hb_map_search){.bounds = search->bounds,
                                  .from = search->from,
                                  .to = search->to,
                                  .roles = obstacles->solid_roles | obstacles->one_way_roles,
                                  .visit = gather_piece,
                                  .context = &(map_gathering){search, obstacles->one_way_roles},
                                  .until = search->until});
}

hb_status hb_map_move(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 motion,
                      const hb_move_options *options, hb_moved *moved, hb_error *error)
{
    hb_form form;
    if (!map || !hb_form_from_shape(shape, &form))
        return hb_fail(error, HB_ERR_ARGUMENT, "a map and a valid shape are required");
    // A role that is named as solid is not one-way by default.
    const uint32_t solid = options ? options->solid_roles : 0;
    const uint32_t one_way = options ? options->one_way_roles : 0;
    const hb_map_obstacles obstacles = {
        map, hb_roles_or(solid, hb_map_find_role(map, HB_SOLID_ROLE)),
        one_way | (hb_roles_or(one_way, hb_map_find_role(map, HB_ONE_WAY_ROLE)) & ~solid)};
    return hb_move_among(hb_map_gather, &obstacles, &form, from, motion, options, moved, error);
}
