// Creating, changing and removing a scene's actors.
#include "import/table/table.h"
#include "inspect/scene/scene.h"

#include <limits.h>
#include <string.h>

static hb_status read_sweep(const json_t *object, hb_actor_options *actor, hb_error *error)
{
    const json_t *sweep = json_object_get(object, "sweep");
    if (!sweep)
        return HB_OK;
    actor->turn = json_is_string(sweep) && !strcmp(json_string_value(sweep), "turn");
    actor->sweep = actor->turn || json_is_true(sweep);
    if (!actor->turn && !json_is_boolean(sweep))
        return hb_fail(error, HB_ERR_FORMAT, "\"sweep\" must be true, false or \"turn\"");
    return HB_OK;
}

static hb_status read_stretch(const json_t *object, hb_vec2 *stretch, hb_error *error)
{
    const hb_status status = scene_read_vector(object, "stretch", stretch, error);
    if (!status && json_object_get(object, "stretch") && (stretch->x <= 0 || stretch->y <= 0))
        return hb_fail(error, HB_ERR_FORMAT,
                       "\"stretch\" must be above zero; use \"flip\" to mirror");
    return status;
}

// Changes the fields that are named.
static hb_status read_actor(const json_t *object, hb_actor_options *actor, hb_error *error)
{
    hb_status status = art_json_string(object, "kind", &actor->kind, error);
    if (!status)
        status = scene_read_vector(object, "at", &actor->at, error);
    if (!status)
        status = art_json_int(object, "frame", 0, HB_MAX_TABLE_ITEMS, &actor->frame, error);
    if (!status)
        status = scene_read_pose(object, &actor->pose, error);
    if (!status)
        status = art_json_int(object, "team", INT_MIN, INT_MAX, &actor->team, error);
    if (!status)
        status = read_sweep(object, actor, error);
    if (!status)
        status = read_stretch(object, &actor->stretch, error);
    if (!status)
        status = art_json_bool(object, "disabled", &actor->disabled, error);
    return status;
}

static hb_status create_actor(art_scene *scene, const char *name, hb_actor_options *options,
                              hb_actor *actor, hb_error *error)
{
    if (scene->map && !strcmp(name, ART_MAP_NAME))
        return hb_fail(error, HB_ERR_FORMAT, "that name is the map's");
    if (!options->kind)
        return hb_fail(error, HB_ERR_FORMAT, "a new actor needs a \"kind\"");
    const hb_status status = hb_actor_create(scene->world, options, actor, error);
    if (status)
        return status;
    const uint32_t slot = HB_ACTOR_SLOT(*actor);
    while ((uint32_t)scene->path_count <= slot)
        if (!ART_APPEND(&scene->arena, scene->paths, scene->path_count))
            return art_no_memory(error);
    scene->paths[slot] = (scene_path){0};
    if (!scene_name_place(scene, "slots", slot, json_string(name)) ||
        json_object_set_new(scene_names(scene, "actors"), name, json_integer((json_int_t)*actor)))
        return art_no_memory(error);
    return HB_OK;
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

static hb_status set_parts(const art_scene *scene, hb_actor actor, const json_t *parts,
                           hb_error *error)
{
    if (!parts)
        return HB_OK;
    if (!json_is_array(parts) && !json_is_null(parts))
        return hb_fail(error, HB_ERR_FORMAT, "\"parts\" must be an array, or null");
    art_sprite store = {0};
    art_frame frame = {0};
    hb_status status = art_read_json_parts(parts, &store, &frame, error);
    const hb_part none = {0};
    if (!status)
        status = hb_actor_set_parts(scene->world, actor,
                                    json_is_null(parts) ? NULL
                                    : frame.parts       ? frame.parts
                                                        : &none,
                                    frame.part_count, error);
    if (status)
        hb_error_locate(error, "\"parts\"");
    art_sprite_free(&store);
    return status;
}

hb_status scene_set_actor(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    hb_actor actor = scene_actor_named(scene, name);
    const json_t *parts = json_object_get(json, "parts");
    hb_actor_options options = {.kind = json_is_array(parts) ? SCENE_BARE_KIND : NULL};
    bool teleport = false, rearm = false;
    hb_status status = art_json_check_keys(json,
                                           "kind at frame flip angle scale stretch parts parent "
                                           "team sweep disabled roles teleport rearm",
                                           "", error);
    if (!status && actor && json_is_null(json_object_get(json, "parent")))
        status = hb_actor_detach(scene->world, actor, error);
    hb_vec2 from = {0};
    if (!status && actor)
        status = hb_actor_point(scene->world, actor, NULL, &from, error);
    if (!status && actor)
        status = hb_actor_get(scene->world, actor, &options, error);
    if (!status)
        status = read_actor(json, &options, error);
    if (!status)
        status = art_json_bool(json, "teleport", &teleport, error);
    if (!status)
        status = art_json_bool(json, "rearm", &rearm, error);
    if (!status && actor && options.sweep && !teleport)
        scene->paths[HB_ACTOR_SLOT(actor)] = (scene_path){from, scene->step + 1};
    if (!status)
        status = actor ? hb_actor_set(scene->world, actor, &options, error)
                       : create_actor(scene, name, &options, &actor, error);
    if (!status)
        status = set_parts(scene, actor, parts, error);
    if (!status && teleport)
        status = hb_actor_teleport(scene->world, actor, options.at, error);
    if (!status && rearm)
        status = hb_actor_rearm(scene->world, actor, error);
    return status ? status : switch_roles(scene, actor, json, error);
}

hb_status scene_set_parent(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    const json_t *value = json_object_get(json, "parent");
    if (!value || json_is_null(value))
        return HB_OK;
    const hb_actor child = scene_actor_named(scene, name);
    hb_actor parent = 0;
    hb_actor_options options;
    hb_status status = json_is_string(value)
                           ? scene_find_actor(scene, json_string_value(value), &parent, error)
                           : hb_fail(error, HB_ERR_FORMAT, "expected a name, or null");
    if (!status && parent != hb_actor_parent(scene->world, child)) {
        scene->paths[HB_ACTOR_SLOT(child)] = (scene_path){0};
        status = hb_actor_get(scene->world, child, &options, error);
        if (!status)
            status =
                hb_actor_attach(scene->world, child, parent, options.at.x, options.at.y, error);
    }
    if (status)
        hb_error_locate(error, "\"parent\"");
    return status;
}

hb_status scene_remove_actors(art_scene *scene, const char *name, const json_t *json,
                              hb_error *error)
{
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < json_array_size(json); i++) {
        name = json_string_value(json_array_get(json, i));
        if (!name)
            return hb_fail(error, HB_ERR_FORMAT, "item %zu is not a name", i);
        hb_actor actor;
        status = scene_find_actor(scene, name, &actor, error);
        if (!status)
            status = hb_actor_remove(scene->world, actor, error);
        json_object_del(scene_names(scene, "actors"), name);
    }
    return status;
}
