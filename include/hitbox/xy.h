/// The calls that take an hb_vec2 by value, with two floats in its place. They are for languages
/// that pass structs slowly, such as LuaJIT, and otherwise do exactly what their namesakes do.
///
/// A ray is a sweep of hb_point(0, 0). hb_actor_set_positions, hb_actor_set_poses, hb_actor_walk
/// and hb_map_walk already pass no struct by value.
#ifndef HITBOX_XY_H
#define HITBOX_XY_H

#include "query.h"
#include "sweep.h"

#ifdef __cplusplus
extern "C" {
#endif

/// As hb_overlap.
HB_API bool hb_overlap_xy(const hb_shape *a, float a_x, float a_y, const hb_shape *b, float b_x,
                          float b_y);

/// As hb_sweep.
HB_API bool hb_sweep_xy(const hb_shape *a, float from_a_x, float from_a_y, float to_a_x,
                        float to_a_y, const hb_shape *b, float from_b_x, float from_b_y,
                        float to_b_x, float to_b_y, hb_impact *impact);

/// As hb_penetrate.
HB_API bool hb_penetrate_xy(const hb_shape *a, float a_x, float a_y, const hb_shape *b, float b_x,
                            float b_y, hb_penetration *penetration);

/// As hb_map_overlap.
HB_API size_t hb_map_overlap_xy(const hb_map *map, const hb_shape *shape, float x, float y,
                                uint32_t roles, hb_map_part *parts, size_t capacity);

/// As hb_map_sweep.
HB_API bool hb_map_sweep_xy(const hb_map *map, const hb_shape *shape, float from_x, float from_y,
                            float to_x, float to_y, uint32_t roles, hb_map_hit *hit);

/// As hb_map_sweep_all.
HB_API size_t hb_map_sweep_all_xy(const hb_map *map, const hb_shape *shape, float from_x,
                                  float from_y, float to_x, float to_y, uint32_t roles,
                                  hb_map_hit *hits, size_t capacity);

/// As hb_world_overlap.
HB_API hb_status hb_world_overlap_xy(hb_world *world, const hb_shape *shape, float x, float y,
                                     const hb_filter *filter, hb_found *found, size_t capacity,
                                     size_t *total, hb_error *error);

/// As hb_world_sweep.
HB_API hb_status hb_world_sweep_xy(hb_world *world, const hb_shape *shape, float from_x,
                                   float from_y, float to_x, float to_y, const hb_filter *filter,
                                   hb_found *found, size_t capacity, size_t *total,
                                   hb_error *error);

/// As hb_actor_overlap.
HB_API hb_status hb_actor_overlap_xy(hb_world *world, hb_actor actor, float x, float y,
                                     const hb_filter *filter, hb_found *found, size_t capacity,
                                     size_t *total, hb_error *error);

/// As hb_actor_set_position.
HB_API hb_status hb_actor_set_position_xy(hb_world *world, hb_actor actor, float x, float y,
                                          hb_error *error);

/// As hb_actor_teleport.
HB_API hb_status hb_actor_teleport_xy(hb_world *world, hb_actor actor, float x, float y,
                                      hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
