// Move and slide, among a world's solid actors and its map.
#include "world/query.h"
#include "world/terrain.h"

typedef struct world_obstacles {
    hb_world *world;
    uint32_t walker;
    hb_resolved_filter resolved; // Solid and one-way roles together.
    uint32_t one_way_roles, one_way_map_roles;
    hb_obstacle_search *search;
} world_obstacles;

static bool gather_slot(void *context, uint32_t number, int role)
{
    const world_obstacles *obstacles = context;
    if (number == obstacles->walker ||
        !hb_filter_passes(&obstacles->resolved, obstacles->world, number))
        return true;
    const hb_mover actor = hb_slot_standing(obstacles->world, number);
    const hb_piece_set pieces = hb_mover_pieces(&actor, role);
    for (const hb_piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        const hb_obstacle obstacle = {&piece->form, hb_form_place(&piece->form, actor.to),
                                      hb_has_role(obstacles->one_way_roles, role)};
        obstacles->search->meet(obstacles->search, &obstacle);
    }
    return true;
}

static void gather_from_world(const void *source, hb_obstacle_search *search)
{
    world_obstacles obstacles = *(const world_obstacles *)source;
    obstacles.search = search;
    if (obstacles.resolved.map_roles)
        hb_map_gather(&(hb_map_obstacles){obstacles.world->map, obstacles.resolved.map_roles,
                                          obstacles.one_way_map_roles},
                      search);
    hb_index_search(obstacles.world, obstacles.resolved.roles, obstacles.resolved.team,
                    search->bounds, search->from, search->to, gather_slot, &obstacles);
}

static hb_status choose_obstacles(world_obstacles *obstacles, const hb_filter *given,
                                  hb_error *error)
{
    const hb_world *world = obstacles->world;
    hb_filter filter = given ? *given : (hb_filter){0};
    if (!hb_filter_names_roles(&filter))
        filter.roles[0] = HB_SOLID_ROLE;
    hb_resolved_filter *resolved = &obstacles->resolved;
    const hb_status status = hb_resolve_filter(world, &filter, resolved, error);
    // A role that is named as solid is not one-way.
    obstacles->one_way_roles =
        hb_role_bit(hb_table_find_role(world->table, HB_ONE_WAY_ROLE)) & ~resolved->roles;
    if (filter.ignore != HB_MAP_ACTOR)
        obstacles->one_way_map_roles =
            hb_role_bit(hb_map_find_role(world->map, HB_ONE_WAY_ROLE)) & ~resolved->map_roles;
    resolved->roles |= obstacles->one_way_roles;
    resolved->map_roles |= obstacles->one_way_map_roles;
    return status;
}

hb_status hb_actor_move(hb_world *world, hb_actor actor, const char *role, hb_vec2 motion,
                        const hb_filter *solid, const hb_move_options *options, hb_moved *moved,
                        hb_error *error)
{
    hb_slot *slot;
    world_obstacles obstacles = {.world = world, .walker = HB_ACTOR_SLOT(actor)};
    hb_status status = hb_find_slot(world, actor, &slot, error);
    if (!status)
        status = choose_obstacles(&obstacles, solid, error);
    if (status)
        return status;
    if (options && (options->solid_roles || options->one_way_roles))
        return hb_fail(error, HB_ERR_ARGUMENT, "in a world, the filter names the solid roles");
    const hb_posed_frame *posed = slot->posed;
    const int number = hb_table_find_role(world->table, role);
    hb_form tight;
    const hb_form *form = NULL;
    if (hb_has_role(posed->roles, number) && hb_posed_frame_group(posed, number)->count == 1)
        form = hb_form_tightened(&posed->pieces[hb_posed_frame_group(posed, number)->first].form,
                                 &tight);
    if (!form || form->type == HB_FORM_EMPTY)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "frame %d of kind \"%s\" must have exactly one \"%s\" part to move by",
                       posed->frame, hb_table_kind(world->table, posed->kind)->name,
                       role ? role : "");

    hb_moved result;
    status = hb_move_among(gather_from_world, &obstacles, form,
                           hb_unsnap(hb_slot_position(world, obstacles.walker)), motion, options,
                           &result, error);
    if (!status)
        status = hb_actor_set_position(world, actor, result.at, error);
    if (!status && moved)
        *moved = result;
    return status;
}
