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

static hb_status add_swarm(art_scene *scene, const char *name, const json_t *json, int *number,
                           hb_error *error)
{
    json_t *list = NULL;
    hb_status status = art_json_get(json, "types", JSON_ARRAY, &list, error);
    if (status || !json_array_size(list))
        return status ? status : hb_fail(error, HB_ERR_FORMAT, "a new swarm needs \"types\"");
    hb_bullet_type *types = calloc(json_array_size(list), sizeof *types);
    hb_world_swarm_options options = {.types = types,
                                      .type_count = json_array_size(list),
                                      .user = json_array_size(scene_names(scene, "swarm users"))};
    status = types ? art_json_int(json, "team", INT_MIN, INT_MAX, &options.team, error)
                   : art_no_memory(error);
    for (size_t i = 0; !status && i < options.type_count; i++) {
        status = read_type(json_array_get(list, i), &types[i], error);
        if (status)
            hb_error_locate(error, "type %zu", i);
    }
    *number = (int)options.user;
    scene_swarm *swarm = NULL;
    if (!status) {
        swarm = *number < scene->swarm_count
                    ? &scene->swarms[*number]
                    : ART_APPEND(&scene->arena, scene->swarms, scene->swarm_count);
        status = swarm ? hb_world_add_swarm(scene->world, &options, &swarm->number, error)
                       : art_no_memory(error);
    }
    free(types);
    if (status)
        return status;
    swarm->type_count = (int)options.type_count;
    if (json_array_append_new(scene_names(scene, "swarm users"), json_string(name)) ||
        json_array_append_new(scene_names(scene, "bullets"), json_array()) ||
        json_object_set_new(scene_names(scene, "swarms"), name, json_integer(*number)))
        return art_no_memory(error);
    return HB_OK;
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
        return hb_world_set_bullets(scene->world, swarm->number, NULL, NULL, error);
    const hb_bullets view = {.x = &first->at.x,
                             .y = &first->at.y,
                             .count = swarm->bullets.size / sizeof *first,
                             .stride = sizeof *first,
                             .shape = &first->type,
                             .shape_size = sizeof first->type,
                             .angle = swarm->turns ? &first->angle : NULL,
                             .previous_x = swarm->sweeps ? &first->from.x : NULL,
                             .previous_y = swarm->sweeps ? &first->from.y : NULL};
    return hb_world_set_bullets(scene->world, swarm->number, &view, &first->tag, error);
}

hb_status scene_set_swarm(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    const json_t *known = json_object_get(scene_names(scene, "swarms"), name);
    int number = (int)json_integer_value(known);
    json_t *bullets = NULL;
    hb_status status =
        art_json_check_keys(json, known ? "bullets sweep" : "types team bullets sweep", "", error);
    if (!status && !known)
        status = add_swarm(scene, name, json, &number, error);
    if (!status)
        status = art_json_bool(json, "sweep", &scene->swarms[number].sweeps, error);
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
