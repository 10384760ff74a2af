// Steps in which the world moves actors, and says where they went.
#include "inspect/scene/scene.h"

#include <math.h>

#define MOVE_KEYS                                                                                  \
    "solid team ignore optional drop_through top_down max_slope step_height corner_correction "    \
    "max_push"

typedef struct motion {
    hb_actor actor;
    int role;
    hb_vec2 by;
    hb_filter solid;
    hb_move_options options;
} motion;

static hb_status read_sliding(const art_scene *scene, const json_t *json, motion *out,
                              hb_error *error)
{
    hb_move_options *options = &out->options;
    const struct {
        const char *key;
        float *value;
    } numbers[] = {{"max_slope", &options->max_slope},
                   {"step_height", &options->step_height},
                   {"corner_correction", &options->corner_correction},
                   {"max_push", &options->max_push}};
    hb_status status = scene_read_filter(scene, json, "solid", &out->solid, error);
    if (!status)
        status = art_json_bool(json, "drop_through", &options->drop_through, error);
    if (!status)
        status = art_json_bool(json, "top_down", &options->top_down, error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(numbers); i++)
        status = art_json_float(json, numbers[i].key, 0, HB_MAX_EXTENT, numbers[i].value, error);
    return status;
}

static hb_status read_motion(const art_scene *scene, const char *name, const json_t *json,
                             const char *role_key, motion *out, hb_error *error)
{
    *out = (motion){0};
    hb_status status = scene_find_actor(scene, name, &out->actor, error);
    if (!status)
        status = scene_read_role(scene, json, role_key, &out->role, error);
    if (!status)
        status = scene_read_vector(json, "by", &out->by, error);
    return status ? status : read_sliding(scene, json, out, error);
}

static void print_walk(const art_scene *scene, hb_actor actor, const hb_walked *walked)
{
    const struct {
        const char *key, *detail_key;
        const hb_surface *surface;
    } sides[] = {{"floor", "floor_part", &walked->floor},
                 {"wall", "wall_part", &walked->wall},
                 {"ceiling", "ceiling_part", &walked->ceiling}};
    art_emitter json;
    if (!scene_begin_line(scene, "walk", &json))
        return;
    scene_emit_actor(scene, &json, "a", actor);
    scene_emit_vector(&json, "at", walked->moved.at);
    for (size_t i = 0; i < HB_COUNT_OF(sides); i++) {
        const hb_surface *surface = sides[i].surface;
        if (surface->actor)
            scene_emit_actor(scene, &json, sides[i].key, surface->actor);
        if (surface->actor == HB_MAP_ACTOR && scene->details) {
            art_emit_open(&json, sides[i].detail_key, "{");
            art_emit_text(&json, "role", hb_map_role(scene->map, surface->part.role));
            scene_emit_map_part(scene, scene->map, &json, surface->part);
            art_emit_close(&json, "}");
        }
    }
    if (walked->moved.stuck)
        art_emit_bool(&json, "stuck", true);
    if (walked->moved.pushed_out && scene->details)
        art_emit_bool(&json, "pushed_out", true);
    scene_end_line(&json);
}

hb_status scene_walk(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    motion walk;
    hb_walked walked;
    hb_status status = art_json_check_keys(json, "role by " MOVE_KEYS, "role by", error);
    if (!status)
        status = read_motion(scene, name, json, "role", &walk, error);
    if (!status)
        status = hb_actor_walk(scene->world, walk.actor, walk.role, walk.by.x, walk.by.y,
                               &walk.solid, &walk.options, &walked, error);
    if (!status)
        print_walk(scene, walk.actor, &walked);
    return status;
}

hb_status scene_carry(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    motion solid;
    hb_passengers passengers = {0};
    hb_status status = art_json_check_keys(json, "riders by " MOVE_KEYS, "riders by", error);
    if (!status)
        status = read_motion(scene, name, json, "riders", &solid, error);
    if (!status)
        status = hb_actor_carry(scene->world, solid.actor, solid.role, solid.by.x, solid.by.y,
                                &solid.solid, &solid.options, &passengers, error);
    art_emitter line;
    for (size_t i = 0; i < passengers.count; i++) {
        const hb_passenger *passenger = &passengers.items[i];
        if (!scene_begin_line(scene, passenger->crushed ? "crushed" : "carried", &line))
            break;
        scene_emit_actor(scene, &line, "a", passenger->actor);
        scene_emit_actor(scene, &line, "b", solid.actor);
        scene_emit_vector(&line, "at", passenger->at);
        if (scene->details)
            art_emit_bool(&line, "riding", passenger->riding);
        scene_end_line(&line);
    }
    return status;
}

hb_status scene_separate(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    motion crowd = {.role = hb_table_find_role(scene->table, name), .options.top_down = true};
    if (crowd.role < 0)
        return hb_fail(error, HB_ERR_FORMAT, "no part has that role");
    float max_distance = INFINITY;
    hb_nudges nudges = {0};
    hb_status status = art_json_check_keys(json, "max_distance " MOVE_KEYS, "", error);
    if (!status)
        status = art_json_float(json, "max_distance", 1.0 / HB_GRID, HB_MAX_EXTENT, &max_distance,
                                error);
    if (!status)
        status = read_sliding(scene, json, &crowd, error);
    if (!status)
        status = hb_world_separate(scene->world, crowd.role, max_distance, &crowd.solid,
                                   &crowd.options, &nudges, error);
    art_emitter line;
    for (size_t i = 0; i < nudges.count && scene_begin_line(scene, "separated", &line); i++) {
        scene_emit_actor(scene, &line, "a", nudges.items[i].actor);
        scene_emit_vector(&line, "at", nudges.items[i].at);
        scene_end_line(&line);
    }
    return status;
}
