// A scene's steps.
#include "inspect/scene/scene.h"

#include <float.h>
#include <limits.h>
#include <string.h>

// Zero for a name that no actor has.
static hb_actor actor_named(const art_scene *scene, const char *name)
{
    return (hb_actor)json_integer_value(json_object_get(scene->handles, name));
}

static hb_status read_flip(const json_t *object, hb_pose *pose, hb_error *error)
{
    const char *flip = NULL;
    const hb_status status = art_json_string(object, "flip", &flip, error);
    if (status || !flip)
        return status;
    const bool both = !strcmp(flip, "xy") || !strcmp(flip, "yx");
    pose->flip_x = both || !strcmp(flip, "x");
    pose->flip_y = both || !strcmp(flip, "y");
    if (!pose->flip_x && !pose->flip_y && *flip && strcmp(flip, "none") != 0)
        return hb_fail(error, HB_ERR_FORMAT, "\"flip\" must be \"x\", \"y\", \"xy\" or \"none\"");
    return HB_OK;
}

// Changes the fields that are named.
static hb_status read_actor(const json_t *object, hb_actor_options *actor, hb_error *error)
{
    float at[2] = {actor->at.x, actor->at.y};
    hb_status status = art_json_string(object, "kind", &actor->kind, error);
    if (!status)
        status = art_json_floats(object, "at", 2, HB_MAX_POSITION, at, error);
    if (!status)
        status = art_json_int(object, "frame", 0, HB_MAX_TABLE_ITEMS, &actor->frame, error);
    if (!status)
        status = read_flip(object, &actor->pose, error);
    if (!status)
        status = art_json_float(object, "angle", -FLT_MAX, FLT_MAX, &actor->pose.angle, error);
    if (!status)
        status = art_json_float(object, "scale", 1.0 / HB_MAX_EXTENT, HB_MAX_EXTENT,
                                &actor->pose.scale, error);
    if (!status)
        status = art_json_int(object, "team", INT_MIN, INT_MAX, &actor->team, error);
    if (!status)
        status = art_json_bool(object, "sweep", &actor->sweep, error);
    if (!status)
        status = art_json_bool(object, "disabled", &actor->disabled, error);
    actor->at = (hb_vec2){at[0], at[1]};
    return status;
}

static hb_status create_actor(art_scene *scene, const char *name, hb_actor_options *options,
                              hb_actor *actor, hb_error *error)
{
    if (scene->map && !strcmp(name, ART_MAP_NAME))
        return hb_fail(error, HB_ERR_FORMAT, "that name is the map's");
    if (!options->kind)
        return hb_fail(error, HB_ERR_FORMAT, "a new actor needs a \"kind\"");
    options->user = (uint64_t)scene->actor_count;
    art_scene_actor *kept = ART_APPEND(&scene->arena, scene->actors, scene->actor_count);
    if (!kept)
        return art_no_memory(error);
    *kept = (art_scene_actor){.name = name};
    const hb_status status = hb_actor_create(scene->world, options, actor, error);
    if (!status && json_object_set_new(scene->handles, name, json_integer((json_int_t)*actor)))
        return art_no_memory(error);
    return status;
}

static hb_status switch_roles(const art_scene *scene, hb_actor actor, const json_t *object,
                              hb_error *error)
{
    json_t *roles = NULL;
    hb_status status = art_json_get(object, "roles", JSON_OBJECT, &roles, error);
    for (void *next = json_object_iter(roles); !status && next;
         next = json_object_iter_next(roles, next)) {
        bool enabled = true;
        status = art_json_bool(roles, json_object_iter_key(next), &enabled, error);
        if (!status)
            status =
                hb_actor_enable(scene->world, actor, json_object_iter_key(next), enabled, error);
        if (status)
            hb_error_locate(error, "\"roles\"");
    }
    return status;
}

static hb_status set_actor(art_scene *scene, const char *name, const json_t *object,
                           hb_error *error)
{
    hb_actor actor = actor_named(scene, name);
    hb_actor_options options = {0};
    bool teleport = false, rearm = false;
    hb_status status = art_json_check_keys(
        object, "kind at frame flip angle scale team sweep disabled roles teleport rearm", "",
        error);
    if (!status && actor)
        status = hb_actor_get(scene->world, actor, &options, error);
    const hb_vec2 from = options.at;
    if (!status)
        status = read_actor(object, &options, error);
    if (!status)
        status = art_json_bool(object, "teleport", &teleport, error);
    if (!status)
        status = art_json_bool(object, "rearm", &rearm, error);
    if (!status && actor && options.sweep && !teleport) {
        scene->actors[options.user].from = from;
        scene->actors[options.user].swept_until = scene->steps_begun;
    }
    if (!status)
        status = actor ? hb_actor_set(scene->world, actor, &options, error)
                       : create_actor(scene, name, &options, &actor, error);
    if (!status && teleport)
        status = hb_actor_teleport(scene->world, actor, options.at, error);
    if (!status && rearm)
        status = hb_actor_rearm(scene->world, actor, error);
    return status ? status : switch_roles(scene, actor, object, error);
}

static hb_status set_actors(art_scene *scene, const json_t *actors, hb_error *error)
{
    const char *name;
    const json_t *object;
    json_object_foreach ((json_t *)actors, name, object) {
        const hb_status status = set_actor(scene, name, object, error);
        if (status) {
            hb_error_locate(error, "actor \"%.80s\"", name);
            return status;
        }
    }
    return HB_OK;
}

static hb_status remove_actors(art_scene *scene, const json_t *names, hb_error *error)
{
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name)
            return hb_fail(error, HB_ERR_FORMAT, "item %zu is not a name", i);
        if (!actor_named(scene, name))
            return hb_fail(error, HB_ERR_FORMAT, "there is no actor \"%.80s\"", name);
        status = hb_actor_remove(scene->world, actor_named(scene, name), error);
        json_object_del(scene->handles, name);
    }
    return status;
}

static hb_status set_tile(const art_scene *scene, const json_t *object, hb_error *error)
{
    int layer = 0, x, y;
    hb_status status = art_json_check_keys(object, "layer cell tile", "cell tile", error);
    if (!status)
        status = art_json_int(object, "layer", 0, HB_MAX_MAP_LAYERS, &layer, error);
    if (status)
        return status;
    const json_t *cell = json_object_get(object, "cell"), *tile = json_object_get(object, "tile");
    if (json_array_size(cell) != 2 ||
        !art_json_is_int(json_array_get(cell, 0), INT_MIN, INT_MAX, &x) ||
        !art_json_is_int(json_array_get(cell, 1), INT_MIN, INT_MAX, &y))
        return hb_fail(error, HB_ERR_FORMAT, "\"cell\" must be 2 whole numbers");
    const double number = json_is_number(tile) ? json_number_value(tile) : -1;
    if (number < 0 || number > UINT32_MAX || number != (hb_cell)number)
        return hb_fail(error, HB_ERR_FORMAT, "\"tile\" must be a tile's number, or 0 for none");
    return hb_map_set(scene->map, layer, x, y, (hb_cell)number, error);
}

static hb_status set_tiles(art_scene *scene, const json_t *changes, hb_error *error)
{
    if (!scene->map)
        return hb_fail(error, HB_ERR_FORMAT, "the scene has no \"map\"");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const hb_status status = set_tile(scene, json_array_get(changes, i), error);
        if (status) {
            hb_error_locate(error, "item %zu", i);
            return status;
        }
    }
    return HB_OK;
}

static hb_status make_change(art_scene *scene, const json_t *step, const char *key, hb_error *error)
{
    json_t *value = NULL;
    const bool sets = !strcmp(key, "set");
    hb_status status = art_json_get(step, key, sets ? JSON_OBJECT : JSON_ARRAY, &value, error);
    if (status)
        return status;
    status = sets                     ? set_actors(scene, value, error)
             : !strcmp(key, "remove") ? remove_actors(scene, value, error)
                                      : set_tiles(scene, value, error);
    if (status)
        hb_error_locate(error, "\"%s\"", key);
    return status;
}

hb_status art_scene_step(art_scene *scene, size_t step, hb_events *events, hb_error *error)
{
    json_t *object = json_array_get(scene->steps, step);
    scene->steps_begun = step + 1;
    hb_status status = art_json_check_keys(object, "set remove tiles", "", error);
    for (void *next = json_object_iter(object); !status && next;
         next = json_object_iter_next(object, next))
        status = make_change(scene, object, json_object_iter_key(next), error);
    if (!status)
        status = hb_world_step(scene->world, events, error);
    if (status)
        hb_error_locate(error, "%s: step %zu", scene->path, step);
    return status;
}
