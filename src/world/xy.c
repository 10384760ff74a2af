// The forms of calls that take two floats for each hb_vec2.
#include <hitbox/xy.h>

bool hb_overlap_xy(const hb_shape *a, float a_x, float a_y, const hb_shape *b, float b_x, float b_y)
{
    return hb_overlap(a, (hb_vec2){a_x, a_y}, b, (hb_vec2){b_x, b_y});
}

bool hb_sweep_xy(const hb_shape *a, float from_a_x, float from_a_y, float to_a_x, float to_a_y,
                 const hb_shape *b, float from_b_x, float from_b_y, float to_b_x, float to_b_y,
                 hb_impact *impact)
{
    return hb_sweep(a, (hb_vec2){from_a_x, from_a_y}, (hb_vec2){to_a_x, to_a_y}, b,
                    (hb_vec2){from_b_x, from_b_y}, (hb_vec2){to_b_x, to_b_y}, impact);
}

bool hb_penetrate_xy(const hb_shape *a, float a_x, float a_y, const hb_shape *b, float b_x,
                     float b_y, hb_penetration *penetration)
{
    return hb_penetrate(a, (hb_vec2){a_x, a_y}, b, (hb_vec2){b_x, b_y}, penetration);
}

size_t hb_map_overlap_xy(const hb_map *map, const hb_shape *shape, float x, float y, uint32_t roles,
                         hb_map_part *parts, size_t capacity)
{
    return hb_map_overlap(map, shape, (hb_vec2){x, y}, roles, parts, capacity);
}

bool hb_map_sweep_xy(const hb_map *map, const hb_shape *shape, float from_x, float from_y,
                     float to_x, float to_y, uint32_t roles, hb_map_hit *hit)
{
    return hb_map_sweep(map, shape, (hb_vec2){from_x, from_y}, (hb_vec2){to_x, to_y}, roles, hit);
}

size_t hb_map_sweep_all_xy(const hb_map *map, const hb_shape *shape, float from_x, float from_y,
                           float to_x, float to_y, uint32_t roles, hb_map_hit *hits,
                           size_t capacity)
{
    return hb_map_sweep_all(map, shape, (hb_vec2){from_x, from_y}, (hb_vec2){to_x, to_y}, roles,
                            hits, capacity);
}

hb_status hb_world_overlap_xy(hb_world *world, const hb_shape *shape, float x, float y,
                              const hb_filter *filter, hb_found *found, size_t capacity,
                              size_t *total, hb_error *error)
{
    return hb_world_overlap(world, shape, (hb_vec2){x, y}, filter, found, capacity, total, error);
}

hb_status hb_world_sweep_xy(hb_world *world, const hb_shape *shape, float from_x, float from_y,
                            float to_x, float to_y, const hb_filter *filter, hb_found *found,
                            size_t capacity, size_t *total, hb_error *error)
{
    return hb_world_sweep(world, shape, (hb_vec2){from_x, from_y}, (hb_vec2){to_x, to_y}, filter,
                          found, capacity, total, error);
}

hb_status hb_actor_overlap_xy(hb_world *world, hb_actor actor, float x, float y,
                              const hb_filter *filter, hb_found *found, size_t capacity,
                              size_t *total, hb_error *error)
{
    return hb_actor_overlap(world, actor, (hb_vec2){x, y}, filter, found, capacity, total, error);
}

hb_status hb_actor_set_position_xy(hb_world *world, hb_actor actor, float x, float y,
                                   hb_error *error)
{
    return hb_actor_set_position(world, actor, (hb_vec2){x, y}, error);
}

hb_status hb_actor_teleport_xy(hb_world *world, hb_actor actor, float x, float y, hb_error *error)
{
    return hb_actor_teleport(world, actor, (hb_vec2){x, y}, error);
}
