// Questions to a scene's world. Each thing found is a line.
#include "base/integer.h"
#include "inspect/scene/scene.h"

#include <math.h>
#include <stdlib.h>

#define FILTER_KEYS "roles team ignore optional count"

typedef struct question {
    hb_filter filter;
    const hb_shape *shape;
    hb_actor actor;
    hb_vec2 at, to;
    bool moves;
} question;

static hb_status put(const art_scene *scene, const question *asked, hb_found *found,
                     size_t capacity, size_t *total, hb_error *error)
{
    hb_world *world = scene->world;
    const hb_filter *filter = &asked->filter;
    if (asked->actor)
        return hb_actor_overlap(world, asked->actor, asked->at, filter, found, capacity, total,
                                error);
    if (asked->moves)
        return hb_world_sweep(world, asked->shape, asked->at, asked->to, filter, found, capacity,
                              total, error);
    return hb_world_overlap(world, asked->shape, asked->at, filter, found, capacity, total, error);
}

static void print_found(const art_scene *scene, const char *name, const question *asked,
                        const hb_found *found)
{
    art_emitter json;
    if (!scene_begin_line(scene, "found", &json))
        return;
    art_emit_text(&json, "a", name);
    scene_emit_actor(scene, &json, "b", found->actor);
    art_emit_text(&json, "role", found->role);
    if (asked->moves) {
        scene_emit_vector(&json, "point", found->point);
        art_emit_float(&json, "time", found->time);
        scene_emit_vector(&json, "normal", found->normal);
    }
    if (found->actor == HB_MAP_ACTOR)
        scene_emit_map_part(
            scene, scene->map, &json,
            (hb_map_part){found->layer, found->cell_x, found->cell_y, .part = found->part});
    if (scene->details)
        art_emit_int(&json, "part", found->part);
    scene_end_line(&json);
}

static hb_status answer(const art_scene *scene, const char *name, const question *asked, int most,
                        hb_error *error)
{
    size_t total = 0;
    hb_status status = put(scene, asked, NULL, 0, &total, error);
    const size_t count = hb_min_size(total, (size_t)most);
    if (status || !count)
        return status;
    hb_found *found = calloc(count, sizeof *found);
    status = found ? put(scene, asked, found, count, &total, error) : art_no_memory(error);
    for (size_t i = 0; !status && i < count; i++)
        print_found(scene, name, asked, &found[i]);
    free(found);
    return status;
}

static hb_status read_subject(const art_scene *scene, const json_t *json, art_sprite *store,
                              question *out, hb_error *error)
{
    const json_t *shape = json_object_get(json, "shape");
    const char *actor = NULL;
    hb_status status = art_json_string(json, "actor", &actor, error);
    if (!status && actor && (shape || out->moves))
        return hb_fail(error, HB_ERR_FORMAT, "an \"actor\" goes with neither \"shape\" nor \"to\"");
    if (!status && actor)
        return scene_find_actor(scene, actor, &out->actor, error);
    if (status || !shape)
        return status;
    art_frame frame = {0};
    hb_vec2 offset = {0};
    status = art_json_check_keys(shape, SCENE_SHAPES, "", error);
    if (!status)
        status = scene_read_shape(shape, store, &frame, &offset, error);
    if (!status && frame.part_count != 1)
        status = hb_fail(error, HB_ERR_FORMAT, "it must be convex");
    if (status)
        hb_error_locate(error, "\"shape\"");
    else
        out->shape = &frame.parts[0].shape;
    return status;
}

hb_status scene_ask(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    const hb_shape point = hb_point(0, 0);
    question asked = {.shape = &point, .moves = json_object_get(json, "to")};
    art_sprite store = {0};
    int most = HB_MAX_ACTORS;
    hb_status status = art_json_check_keys(json, "at to shape actor " FILTER_KEYS, "at", error);
    if (!status)
        status = scene_read_vector(json, "at", &asked.at, error);
    if (!status)
        status = scene_read_vector(json, "to", &asked.to, error);
    if (!status)
        status = scene_read_filter(scene, json, "roles", &asked.filter, error);
    if (!status)
        status = art_json_int(json, "count", 1, HB_MAX_ACTORS, &most, error);
    if (!status)
        status = read_subject(scene, json, &store, &asked, error);
    if (!status)
        status = answer(scene, name, &asked, most, error);
    art_sprite_free(&store);
    return status;
}

hb_status scene_ask_nearest(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    hb_filter filter = {0};
    hb_vec2 at = {0};
    float range = INFINITY;
    int most = 1;
    hb_status status = art_json_check_keys(json, "at range " FILTER_KEYS, "at", error);
    if (!status)
        status = scene_read_vector(json, "at", &at, error);
    if (!status)
        status = art_json_float(json, "range", 0, 4.0 * HB_MAX_POSITION, &range, error);
    if (!status)
        status = scene_read_filter(scene, json, "roles", &filter, error);
    if (!status)
        status = art_json_int(json, "count", 1, HB_MAX_ACTORS, &most, error);
    if (status)
        return status;
    size_t count = hb_min_size((size_t)most, json_object_size(scene_names(scene, "actors")));
    hb_neighbour *found = calloc(count + 1, sizeof *found);
    status = found ? hb_world_nearest(scene->world, at.x, at.y, range, &filter, found, count,
                                      &count, error)
                   : art_no_memory(error);
    art_emitter line;
    for (size_t i = 0; !status && i < count && scene_begin_line(scene, "nearest", &line); i++) {
        art_emit_text(&line, "a", name);
        scene_emit_actor(scene, &line, "b", found[i].actor);
        scene_emit_vector(&line, "at", found[i].at);
        art_emit_float(&line, "distance", found[i].distance);
        scene_end_line(&line);
    }
    free(found);
    return status;
}
