// Move and slide, among a world's solid actors and its map.
#include "world/walk.h"

void hb_walking_release(hb_world *world)
{
    HB_RELEASE(&world->allocator, world->walking.moving);
    HB_RELEASE(&world->allocator, world->walking.passengers);
}

void hb_gather_actor(const hb_world_obstacles *obstacles, uint32_t slot, int role, hb_ivec at,
                     hb_obstacle_search *search)
{
    const hb_mover actor = hb_slot_standing(obstacles->world, slot);
    const hb_piece_set pieces = hb_mover_pieces(&actor, role);
    for (const hb_piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        const hb_obstacle obstacle = {&piece->form,
                                      hb_form_place(&piece->form, at),
                                      hb_has_role(obstacles->one_way_roles, role),
                                      slot,
                                      {.part = piece->part, .role = role}};
        search->meet(search, &obstacle);
    }
}

typedef struct actor_gathering {
    const hb_world_obstacles *obstacles;
    hb_obstacle_search *search;
} actor_gathering;

static bool gather_slot(void *context, uint32_t number, int role)
{
    const actor_gathering *it = context;
    const hb_world_obstacles *obstacles = it->obstacles;
    if (!hb_same_family(obstacles->world, number, obstacles->walker) &&
        hb_obstacles_admit(obstacles, number) &&
        !(obstacles->ignores && obstacles->ignores(obstacles->context, number)))
        hb_gather_actor(obstacles, number, role, hb_slot_position(obstacles->world, number),
                        it->search);
    return true;
}

static void gather_actors(const hb_world_obstacles *obstacles, hb_obstacle_search *search)
{
    if (obstacles->roles)
        hb_index_search(obstacles->world, obstacles->roles, obstacles->team, search->bounds,
                        search->from, search->to, gather_slot,
                        &(actor_gathering){obstacles, search});
}

void hb_world_gather(const void *source, hb_obstacle_search *search)
{
    const hb_world_obstacles *obstacles = source;
    if (obstacles->map_roles)
        hb_map_gather(&obstacles->of_map, search);
    gather_actors(obstacles, search);
}

static bool find_block_in_world(const void *source, hb_ivec point, hb_obstacle *block)
{
    return hb_map_find_block(&((const hb_world_obstacles *)source)->of_map, point, block);
}

static HB_NO_INLINE void survey_actors(const hb_world_obstacles *obstacles, hb_survey *survey)
{
    hb_survey_search search = hb_survey_search_of(survey);
    gather_actors(obstacles, &search.search);
}

// A role that is named as solid is not one-way.
static void admit_one_ways(hb_world_obstacles *obstacles, uint32_t roles, uint32_t map_roles)
{
    obstacles->one_way_roles = roles & ~obstacles->roles;
    obstacles->of_map = (hb_map_obstacles){obstacles->world->map, obstacles->map_roles,
                                           map_roles & ~obstacles->map_roles};
    obstacles->roles |= roles;
    obstacles->map_roles |= map_roles;
}

void hb_bind_walking(hb_world *world)
{
    const hb_map_obstacles of_map = hb_map_usual_obstacles(world->map);
    hb_world_obstacles *usual = &world->walking.usual;
    *usual =
        (hb_world_obstacles){.world = world,
                             .roles = hb_role_bit(hb_table_find_role(world->table, HB_SOLID_ROLE)),
                             .map_roles = of_map.solid_roles};
    admit_one_ways(usual, hb_role_bit(hb_table_find_role(world->table, HB_ONE_WAY_ROLE)),
                   of_map.one_way_roles);
}

hb_status hb_choose_obstacles(hb_world *world, const hb_filter *solid,
                              const hb_move_options *options, hb_world_obstacles *obstacles,
                              hb_error *error)
{
    const hb_world_obstacles *usual = &world->walking.usual;
    *obstacles = *usual;
    hb_resolved_filter resolved = {0};
    const hb_status status = solid ? hb_resolve_filter(world, solid, &resolved, error) : HB_OK;
    if (status)
        return status;
    if (options && (options->solid_roles || options->one_way_roles))
        return hb_fail(error, HB_ERR_ARGUMENT, "in a world, the filter names the solid roles");
    if (!solid)
        return HB_OK;
    const uint32_t of_map = solid->ignore == HB_MAP_ACTOR ? 0 : UINT32_MAX;
    const bool named = hb_filter_names_roles(solid);
    obstacles->roles = named ? resolved.roles : usual->roles & ~usual->one_way_roles;
    obstacles->map_roles = named ? resolved.map_roles : usual->of_map.solid_roles & of_map;
    obstacles->team = resolved.team;
    obstacles->ignore = resolved.ignore;
    admit_one_ways(obstacles, usual->one_way_roles, usual->of_map.one_way_roles & of_map);
    return HB_OK;
}

// The form's bounds are exact.
HB_FORCE_INLINE hb_ivec walk_form(const hb_world_obstacles *obstacles, const hb_form *form,
                                  hb_ivec start, hb_ivec by, const hb_move_options *options,
                                  hb_moved *moved, hb_move_contacts *contacts)
{
    const hb_move_plan plan = {hb_world_gather, obstacles,          form, start, by,
                               options,         find_block_in_world};
    hb_survey survey;
    const bool surveyed = hb_survey_begin(&survey, &plan);
    if (surveyed && obstacles->map_roles)
        hb_map_survey(&obstacles->of_map, &survey);
    if (surveyed && obstacles->roles)
        survey_actors(obstacles, &survey);
    return hb_finish_move(&plan, surveyed ? &survey : NULL, moved, contacts);
}

hb_ivec hb_walk_among(const hb_world_obstacles *obstacles, const hb_form *form, hb_ivec start,
                      hb_ivec by, const hb_move_options *options)
{
    hb_form copy;
    hb_moved moved;
    return walk_form(obstacles, hb_form_tightened(form, &copy), start, by, options, &moved, NULL);
}

typedef struct walk_request {
    hb_actor actor;
    int role;
    const char *role_name; // For messages, if the role was given by name.
    hb_vec2 motion;
    const hb_filter *solid;
    const hb_move_options *options;
} walk_request;

// A turned or shrunken mask may show no pixel at all, and then does not count.
static HB_NO_INLINE const hb_form *only_form_with_area(const hb_piece *pieces, int32_t count,
                                                       hb_form *room)
{
    const hb_piece *only = NULL;
    for (const hb_piece *piece = pieces; piece < pieces + count; piece++) {
        hb_form other;
        if (hb_form_tightened(&piece->form, only ? &other : room)->type == HB_FORM_EMPTY)
            continue;
        if (only)
            return NULL;
        only = piece;
    }
    return !only ? NULL : only->form.is_sampled ? room : &only->form;
}

// The one form of a role, with exact bounds, which may be written in `room`. Otherwise NULL.
static inline const hb_form *body_of(const hb_posed_frame *posed, int role, hb_form *room)
{
    if (role >= HB_MAX_ROLES || !hb_has_role(posed->roles, role))
        return NULL;
    const hb_group *group = hb_posed_frame_group(posed, role);
    const hb_piece *pieces = posed->pieces + group->first;
    return HB_LIKELY(group->count == 1 && !pieces->form.is_sampled)
               ? &pieces->form
               : only_form_with_area(pieces, group->count, room);
}

static HB_NO_INLINE hb_status refuse_body(const hb_world *world, const hb_posed_frame *posed,
                                          const walk_request *request, hb_error *error)
{
    const char *role =
        request->role_name ? request->role_name : hb_table_role(world->table, request->role);
    if (!role)
        return hb_fail(error, HB_ERR_ARGUMENT, "the table has no role %d", request->role);
    const hb_group *group = hb_has_role(posed->roles, request->role)
                                ? hb_posed_frame_group(posed, request->role)
                                : NULL;
    if (group && group->count > 1 &&
        posed->pieces[group->first + group->count - 1].part == group->only_part)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "its \"%s\" part is round, and too large to move by while it is stretched",
                       role);
    return hb_fail(error, HB_ERR_ARGUMENT,
                   "frame %d of kind \"%s\" must have exactly one \"%s\" part to move by",
                   posed->frame, hb_table_kind(world->table, posed->kind)->name, role);
}

HB_FORCE_INLINE hb_status walk_actor(hb_world *world, const walk_request *request, hb_moved *moved,
                                     hb_move_contacts *contacts, hb_error *error)
{
    hb_slot *slot;
    if (!world || !hb_handle_is_live(world, request->actor))
        return hb_find_slot(world, request->actor, &slot, error);
    const uint32_t number = HB_ACTOR_SLOT(request->actor);
    slot = &world->slots.items[number];
    hb_world_obstacles chosen, *obstacles = &world->walking.usual;
    if (request->solid || request->options) {
        obstacles = &chosen;
        const hb_status status =
            hb_choose_obstacles(world, request->solid, request->options, &chosen, error);
        if (status)
            return status;
    }
    obstacles->walker = number;
    hb_form room;
    const hb_form *form = body_of(slot->posed, request->role, &room);
    if (!form)
        return refuse_body(world, slot->posed, request, error);

    hb_ivec by[2];
    if (!hb_snap_two(request->motion, request->motion, HB_MAX_EXTENT, by) || request->options) {
        const hb_status status =
            hb_check_move((hb_vec2){0, 0}, request->motion, request->options, error);
        if (status)
            return status;
    }

    hb_slot_move(world, number,
                 walk_form(obstacles, form, hb_slot_position(world, number), by[0],
                           request->options, moved, contacts));
    return HB_OK;
}

hb_status hb_actor_move(hb_world *world, hb_actor actor, const char *role, hb_vec2 motion,
                        const hb_filter *solid, const hb_move_options *options, hb_moved *moved,
                        hb_error *error)
{
    const walk_request request = {actor,
                                  world ? hb_table_find_role(world->table, role) : -1,
                                  role ? role : "",
                                  motion,
                                  solid,
                                  options};
    hb_moved unwanted;
    return walk_actor(world, &request, moved ? moved : &unwanted, NULL, error);
}

static hb_surface surface_in_world(const hb_world *world, bool touched, const hb_obstacle *obstacle)
{
    if (!touched)
        return (hb_surface){0};
    if (obstacle->slot == HB_OBSTACLE_OF_MAP)
        return (hb_surface){HB_MAP_ACTOR, 0, obstacle->part};
    return (hb_surface){hb_slot_handle(world, obstacle->slot),
                        world->slots.items[obstacle->slot].user, obstacle->part};
}

hb_status hb_actor_walk(hb_world *world, hb_actor actor, int role, float dx, float dy,
                        const hb_filter *solid, const hb_move_options *options, hb_walked *walked,
                        hb_error *error)
{
    const walk_request request = {actor, role, NULL, {dx, dy}, solid, options};
    hb_moved unwanted;
    hb_move_contacts contacts = {0};
    const hb_status status = walk_actor(world, &request, walked ? &walked->moved : &unwanted,
                                        walked ? &contacts : NULL, error);
    if (status || !walked)
        return status;
    walked->floor = surface_in_world(world, walked->moved.on_floor, &contacts.floor);
    walked->wall = surface_in_world(world, walked->moved.on_wall, &contacts.wall);
    walked->ceiling = surface_in_world(world, walked->moved.on_ceiling, &contacts.ceiling);
    return HB_OK;
}
