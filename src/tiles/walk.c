// A map as the obstacles of move and slide.
#include "base/error.h"
#include "tiles/map.h"
#include "tiles/search.h"

typedef struct map_gathering {
    hb_obstacle_search *search;
    uint32_t one_way_roles;
} map_gathering;

static void gather_piece(hb_map_search *search, const hb_map_piece *piece)
{
    const map_gathering *it = search->context;
    const hb_obstacle obstacle = {piece->form, piece->at, it->one_way_roles >> piece->part.role & 1,
                                  HB_OBSTACLE_OF_MAP, piece->part};
    it->search->meet(it->search, &obstacle);
    search->until = it->search->until;
}

static hb_map_search search_for_obstacles(const hb_map_obstacles *obstacles, map_gathering *it)
{
    return (hb_map_search){.bounds = it->search->bounds,
                           .from = it->search->from,
                           .to = it->search->to,
                           .roles = obstacles->solid_roles | obstacles->one_way_roles,
                           .visit = gather_piece,
                           .context = it,
                           .until = it->search->until,
                           .form = it->search->form};
}

void hb_map_gather(const void *source, hb_obstacle_search *search)
{
    const hb_map_obstacles *obstacles = source;
    map_gathering it = {search, obstacles->one_way_roles};
    hb_map_search of_map = search_for_obstacles(obstacles, &it);
    hb_map_visit(obstacles->map, &of_map);
}

static HB_NO_INLINE void survey_parts(const hb_map_obstacles *obstacles, int32_t layer,
                                      hb_survey *survey)
{
    hb_survey_search search = hb_survey_search_of(survey);
    map_gathering it = {&search.search, obstacles->one_way_roles};
    hb_map_search of_map = search_for_obstacles(obstacles, &it);
    hb_map_visit_layer(obstacles->map, layer, &of_map);
}

// Surveys a layer from its bits alone. False if the box is too large, or holds any tile but a
// block.
static HB_NO_INLINE bool survey_blocks(const hb_map_layer *layer, hb_survey *survey)
{
    const hb_block_grid *grid = &layer->blocks;
    const hb_ibox box = hb_ibox_move(survey->box, (hb_ivec){-grid->corner.x, -grid->corner.y});
    if ((box.x0 | box.y0 | (grid->size.x - box.x1) | (grid->size.y - box.y1)) < 0 ||
        layer->overhanging)
        return false;
    const uint32_t left = hb_block_grid_line(box.x0, grid->per_pixel_x);
    const uint32_t top = hb_block_grid_line(box.y0, grid->per_pixel_y);
    const uint32_t last_column = hb_block_grid_line(box.x1 - 1, grid->per_pixel_x) - left;
    const uint32_t last_row = hb_block_grid_line(box.y1 - 1, grid->per_pixel_y) - top;
    if ((last_column | last_row) >= HB_WINDOW_SIDE)
        return false;
    const uint64_t window =
        (UINT64_C(0x0101010101010101) >> (56 - 8 * last_row)) * ((2U << last_column) - 1);
    if (hb_block_grid_window(grid, HB_HOLDS_PARTS, left, top) & window)
        return false;

    const uint64_t blocks = hb_block_grid_window(grid, HB_HOLDS_BLOCK, left, top) & window;
    const uint32_t heel =
        hb_block_grid_line(survey->sole_left - grid->corner.x, grid->per_pixel_x) - left;
    const uint32_t toe =
        hb_block_grid_line(survey->sole_right - grid->corner.x - 1, grid->per_pixel_x) - left;
    const uint32_t row = (uint32_t)hb_lowest_bit(blocks | UINT64_C(1) << 63) / 8;
    const uint32_t sole = (2U << toe) - (1U << heel), held = (uint32_t)(blocks >> 8 * row) & sole;
    const int32_t rank = hb_survey_rank(grid->corner.y + (int32_t)(top + row) * grid->row_height,
                                        survey->needs_whole_sole ? held == sole : held != 0);
    const int32_t none = -(int32_t)(blocks == 0);
    survey->highest = hb_min(survey->highest, (rank & ~none) | (HB_SURVEY_CLEAR & none));
    return true;
}

void hb_map_survey(const hb_map_obstacles *obstacles, hb_survey *survey)
{
    const hb_map *map = obstacles->map;
    const uint32_t roles = obstacles->solid_roles | obstacles->one_way_roles;
    const bool blocks_are_solid =
        obstacles->solid_roles & ~obstacles->one_way_roles & map->solid_role;
    for (int32_t i = 0; i < map->layer_count; i++)
        if (map->layers[i].roles & roles &&
            !(blocks_are_solid && survey_blocks(&map->layers[i], survey)))
            survey_parts(obstacles, i, survey);
    if (map->patches.fill_roles & roles)
        survey_parts(obstacles, HB_FILL_LAYER, survey);
    if (map->object_roles & roles)
        survey_parts(obstacles, -1, survey);
}

bool hb_map_find_block(const void *source, hb_ivec point, hb_obstacle *block)
{
    const hb_map *map = ((const hb_map_obstacles *)source)->map;
    for (int32_t i = 0; i < map->layer_count; i++) {
        const hb_block_grid *grid = &map->layers[i].blocks;
        const hb_ivec within = hb_ivec_sub(point, grid->corner);
        if (!(map->layers[i].roles & map->solid_role) ||
            (uint32_t)within.x >= (uint32_t)grid->size.x ||
            (uint32_t)within.y >= (uint32_t)grid->size.y)
            continue;
        const uint32_t column = hb_block_grid_line(within.x, grid->per_pixel_x);
        const uint32_t row = hb_block_grid_line(within.y, grid->per_pixel_y);
        if (!(hb_block_grid_window(grid, HB_HOLDS_BLOCK, column, row) & 1))
            continue;
        const int32_t x = grid->first_cell.x + (int32_t)column,
                      y = grid->first_cell.y + (int32_t)row;
        const uint32_t code = hb_map_layer_code(map, &map->layers[i], x, y);
        const hb_variant *variant = map->variants[code];
        *block = (hb_obstacle){&variant->forms->form,
                               hb_cell_origin(map, &map->layers[i], x, y),
                               false,
                               HB_OBSTACLE_OF_MAP,
                               {i, x, y, hb_cell_of_code(code), 0, variant->forms->role}};
        return variant->count == 1;
    }
    return false;
}

hb_map_obstacles hb_map_usual_obstacles(const hb_map *map)
{
    return (hb_map_obstacles){map, map ? map->solid_role : 0, map ? map->one_way_role : 0};
}

static hb_status move_in_map(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 motion,
                             const hb_move_options *options, hb_moved *moved,
                             hb_move_contacts *contacts, hb_error *error)
{
    hb_form form;
    if (!map || !hb_form_from_shape(shape, &form))
        return hb_fail(error, HB_ERR_ARGUMENT, "a map and a valid shape are required");
    if (!moved)
        return hb_fail(error, HB_ERR_ARGUMENT, "moved is required");
    // A role that is named as solid is not one-way by default.
    const uint32_t solid = options ? options->solid_roles : 0;
    const uint32_t one_way = options ? options->one_way_roles : 0;
    const hb_map_obstacles obstacles = {map, solid ? solid : map->solid_role,
                                        one_way ? one_way : map->one_way_role & ~solid};
    hb_survey survey;
    const hb_status status = hb_check_move(from, motion, options, error);
    if (status)
        return status;
    const hb_move_plan plan = {hb_map_gather,    &obstacles,      &form,
                               hb_snap(from),    hb_snap(motion), options,
                               hb_map_find_block};
    const bool surveyed = hb_survey_begin(&survey, &plan);
    if (surveyed)
        hb_map_survey(&obstacles, &survey);
    hb_finish_move(&plan, surveyed ? &survey : NULL, moved, contacts);
    if (moved->stuck)
        moved->at = from;
    return HB_OK;
}

hb_status hb_map_move(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 motion,
                      const hb_move_options *options, hb_moved *moved, hb_error *error)
{
    return move_in_map(map, shape, from, motion, options, moved, NULL, error);
}

static hb_surface surface_in_map(bool touched, const hb_obstacle *obstacle)
{
    return touched ? (hb_surface){.part = obstacle->part} : (hb_surface){0};
}

hb_status hb_map_walk(const hb_map *map, const hb_shape *shape, float x, float y, float dx,
                      float dy, const hb_move_options *options, hb_walked *walked, hb_error *error)
{
    if (!walked)
        return hb_fail(error, HB_ERR_ARGUMENT, "walked is required");
    hb_move_contacts contacts;
    const hb_status status = move_in_map(map, shape, (hb_vec2){x, y}, (hb_vec2){dx, dy}, options,
                                         &walked->moved, &contacts, error);
    if (status)
        return status;
    walked->floor = surface_in_map(walked->moved.on_floor, &contacts.floor);
    walked->wall = surface_in_map(walked->moved.on_wall, &contacts.wall);
    walked->ceiling = surface_in_map(walked->moved.on_ceiling, &contacts.ceiling);
    return HB_OK;
}
