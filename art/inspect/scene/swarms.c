// A scene's bullets. The world knows a bullet again by its tag, and a scene by its name.
#include "inspect/scene/scene.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>

static hb_status read_type(const json_t *json, hb_bullet_type *out, hb_error *error)
{
    hb_status status = art_json_check_keys(json, "kind frame flip angle scale", "kind", error);
    if (!status)
        status = art_json_string(json, "kind", &out->kind, error);
    if (!status)
        status = art_json_int(json, "frame", 0, HB_MAX_TABLE_ITEMS, &out->frame, error);
    return status ? status : scene_read_pose(json, &out->pose, error);
}

static hb_status add_to_world(const art_scene *scene, const json_t *json, scene_swarm *swarm,
                              hb_error *error)
{
    json_t *list = NULL;
    hb_status status = art_json_get(json, "types", JSON_ARRAY, &list, error);
    if (status || !json_array_size(list))
        return status ? status : hb_fail(error, HB_ERR_FORMAT, "a new swarm needs \"types\"");
    hb_bullet_type *types = calloc(json_array_size(list), sizeof *types);
    hb_world_swarm_options options = {.types = types,
                                      .type_count = json_array_size(list),
                                      .user = (uint64_t)(swarm - scene->swarms)};
    status = types ? art_json_int(json, "team", INT_MIN, INT_MAX, &options.team, error)
                   : art_no_memory(error);
    if (!status)
        status = art_json_bool(json, "meets_bullets", &options.meets_bullets, error);
    if (!status)
        status = art_json_bool(json, "sweep", &swarm->sweeps, error);
    for (size_t i = 0; !status && i < options.type_count; i++) {
        status = read_type(json_array_get(list, i), &types[i], error);
        if (status)
            hb_error_locate(error, "type %zu", i);
    }
    if (!status)
        status = hb_world_add_swarm(scene->world, &options, NULL, error);
    swarm->type_count = (int)options.type_count;
    free(types);
    return status;
}

static hb_status add_swarm(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    const int number = scene->swarm_count;
    scene_swarm *swarm = ART_APPEND(&scene->arena, scene->swarms, scene->swarm_count);
    if (!swarm || json_array_append_new(scene_names(scene, "numbers"), json_string(name)) ||
        json_array_append_new(scene_names(scene, "bullets"), json_array()) ||
        json_object_set_new(scene_names(scene, "swarms"), name, json_integer(number)))
        return art_no_memory(error);
    return add_to_world(scene, json, swarm, error);
}

static hb_status remove_swarm(const art_scene *scene, const char *name, int number, hb_error *error)
{
    const hb_status status = hb_world_remove_swarm(scene->world, number, error);
    art_buffer_free(&scene->swarms[number].bullets);
    json_object_del(scene_names(scene, "swarms"), name);
    return status;
}

// `bullet` is as it was, if its name was in the swarm before.
static hb_status read_bullet(const json_t *json, scene_swarm *swarm, scene_bullet *bullet,
                             bool is_new, hb_error *error)
{
    int type = (int)bullet->type;
    hb_status status = art_json_check_keys(json, "at from type angle", is_new ? "at" : "", error);
    if (!status)
        status = scene_read_vector(json, "at", &bullet->at, error);
    if (is_new)
        bullet->from = bullet->at;
    if (!status)
        status = scene_read_vector(json, "from", &bullet->from, error);
    if (!status)
        status = art_json_int(json, "type", 0, swarm->type_count - 1, &type, error);
    if (!status)
        status = art_json_float(json, "angle", -FLT_MAX, FLT_MAX, &bullet->angle, error);
    bullet->type = (uint32_t)type;
    swarm->turns |= bullet->angle != 0;
    return status;
}

static hb_status read_bullets(art_scene *scene, int number, json_t *bullets, hb_error *error)
{
    scene_swarm *swarm = &scene->swarms[number];
    const json_t *old_names = json_array_get(scene_names(scene, "bullets"), (size_t)number);
    json_t *places = json_object(), *names = json_array();
    bool has_memory = places && names;
    for (size_t i = 0; has_memory && i < json_array_size(old_names); i++)
        has_memory = !json_object_set_new(places, json_string_value(json_array_get(old_names, i)),
                                          json_integer((json_int_t)i));
    art_buffer list = {0};
    hb_status status = HB_OK;
    for (void *next = json_object_iter(bullets); has_memory && !status && next;
         next = json_object_iter_next(bullets, next)) {
        const char *name = json_object_iter_key(next);
        const json_t *place = json_object_get(places, name);
        scene_bullet bullet = {0};
        if (place)
            bullet = scene_bullets(swarm)[json_integer_value(place)];
        status = read_bullet(json_object_iter_value(next), swarm, &bullet, !place, error);
        if (status)
            hb_error_locate(error, "bullet \"%.80s\"", name);
        art_put(&list, &bullet, sizeof bullet);
        has_memory = !list.failed && !json_array_append_new(names, json_string(name));
    }
    json_decref(places);
    art_buffer_free(&swarm->bullets);
    swarm->bullets = list;
    if (!scene_name_place(scene, "bullets", (size_t)number, names) || !has_memory)
        return art_no_memory(error);
    return status;
}

hb_status scene_show_bullets(art_scene *scene, int number, hb_error *error)
{
    const scene_swarm *swarm = &scene->swarms[number];
    scene_bullet *first = scene_bullets(swarm);
    if (!swarm->bullets.size)
        return hb_world_set_bullets(scene->world, number, NULL, NULL, error);
    const hb_bullets view = {.x = &first->at.x,
                             .y = &first->at.y,
                             .count = swarm->bullets.size / sizeof *first,
                             .stride = sizeof *first,
                             .shape = &first->type,
                             .shape_size = sizeof first->type,
                             .angle = swarm->turns ? &first->angle : NULL,
                             .previous_x = swarm->sweeps ? &first->from.x : NULL,
                             .previous_y = swarm->sweeps ? &first->from.y : NULL};
    return hb_world_set_bullets(scene->world, number, &view, &first->tag, error);
}

hb_status scene_set_swarm(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    const json_t *known = json_object_get(scene_names(scene, "swarms"), name);
    const int number = known ? (int)json_integer_value(known) : scene->swarm_count;
    if (json_is_null(json))
        return known ? remove_swarm(scene, name, number, error)
                     : hb_fail(error, HB_ERR_FORMAT, "there is no such swarm");
    json_t *bullets = NULL;
    hb_status status = art_json_check_keys(
        json, known ? "bullets" : "types team sweep meets_bullets bullets", "", error);
    if (!status && !known)
        status = add_swarm(scene, name, json, error);
    if (!status)
        status = art_json_get(json, "bullets", JSON_OBJECT, &bullets, error);
    if (!status && bullets)
        status = read_bullets(scene, number, bullets, error);
    return status ? status : scene_show_bullets(scene, number, error);
}

void scene_settle_bullets(const art_scene *scene)
{
    for (int i = 0; i < scene->swarm_count; i++) {
        scene_bullet *bullets = scene_bullets(&scene->swarms[i]);
        for (size_t j = 0; j < scene->swarms[i].bullets.size / sizeof *bullets; j++)
            bullets[j].from = bullets[j].at;
    }
}
