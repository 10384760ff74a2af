// Snapshots of a scene's world, each with what the scene knew of that world.
#include "inspect/scene/scene.h"

#include <inttypes.h>

// What a save holds, in order. There are bullets for each swarm.
enum { SAVED_WORLD, SAVED_NAMES, SAVED_MAP, SAVED_BULLETS };

static json_t *keep_bytes(const art_buffer *bytes)
{
    return bytes->failed ? NULL : json_stringn_nocheck(bytes->data ? bytes->data : "", bytes->size);
}

static hb_status take_snapshot(const hb_world *world, art_buffer *out, hb_error *error)
{
    size_t size;
    const hb_status status = hb_world_snapshot(world, NULL, 0, &size, error);
    if (status)
        return status;
    char *room = art_extend(out, size);
    return room ? hb_world_snapshot(world, room, size, &size, error) : art_no_memory(error);
}

// A copy that shares the names themselves, which never change. NULL without memory.
static json_t *copy_names(const json_t *names)
{
    json_t *copy = json_object();
    const char *key;
    json_t *list;
    json_object_foreach ((json_t *)names, key, list) {
        json_t *own = json_is_array(list) ? json_array() : json_object();
        if (json_object_set_new(copy, key, own) ||
            (json_is_array(list) ? json_array_extend(own, list) : json_object_update(own, list))) {
            json_decref(copy);
            return NULL;
        }
    }
    return copy;
}

hb_status scene_save(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    name = json_string_value(json);
    art_buffer snapshot = {0};
    hb_status status = take_snapshot(scene->world, &snapshot, error);
    json_t *save = json_array();
    bool failed = json_object_set_new(scene->saves, name, save) ||
                  json_array_append_new(save, keep_bytes(&snapshot)) ||
                  json_array_append_new(save, copy_names(scene->names)) ||
                  json_array_append_new(save, json_integer(scene->map_number));
    for (int i = 0; !failed && i < scene->swarm_count; i++)
        failed = json_array_append_new(save, keep_bytes(&scene->swarms[i].bullets));
    if (!status && failed)
        status = art_no_memory(error);
    art_buffer_free(&snapshot);
    return status;
}

hb_status scene_restore(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    name = json_string_value(json);
    const json_t *save = json_object_get(scene->saves, name);
    if (!save)
        return hb_fail(error, HB_ERR_FORMAT, "nothing was saved as \"%.80s\"", name);
    const json_t *snapshot = json_array_get(save, SAVED_WORLD);
    const json_t *names = json_array_get(save, SAVED_NAMES);
    if (json_array_size(json_object_get(names, "numbers")) != (size_t)scene->swarm_count)
        return hb_fail(error, HB_ERR_FORMAT, "a world cannot go back to before a swarm was added");
    hb_status status =
        scene_use_map(scene, (int)json_integer_value(json_array_get(save, SAVED_MAP)), error);
    if (!status)
        status = hb_world_restore(scene->world, json_string_value(snapshot),
                                  json_string_length(snapshot), error);
    if (status)
        return status;
    scene->stepped_map = scene->map;
    json_decref(scene->names);
    scene->names = copy_names(names);
    if (!scene->names)
        return art_no_memory(error);
    const char *key;
    const json_t *user;
    json_object_foreach (scene_names(scene, "swarms"), key, user) {
        const int number = (int)json_integer_value(user);
        const json_t *bytes = json_array_get(save, SAVED_BULLETS + (size_t)number);
        art_buffer *bullets = &scene->swarms[number].bullets;
        art_buffer_free(bullets);
        art_put(bullets, json_string_value(bytes), json_string_length(bytes));
        if (!status)
            status =
                bullets->failed ? art_no_memory(error) : scene_show_bullets(scene, number, error);
    }
    return status;
}

hb_status scene_print_hash(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    (void)name;
    if (!json_is_boolean(json))
        return hb_fail(error, HB_ERR_FORMAT, "expected true or false");
    art_emitter line;
    if (json_is_true(json) && scene_begin_line(scene, "hash", &line)) {
        art_print(art_emit_key(&line, "hash"), "\"%016" PRIx64 "\"", hb_world_hash(scene->world));
        scene_end_line(&line);
    }
    return HB_OK;
}
