// A step's keys, and what each does.
#include "inspect/scene/scene.h"

#include <string.h>

typedef enum key_form {
    ANY_VALUE,
    A_NAME,
    NAMES,   // A list of them.
    ITEMS,   // A list, each of which is a change.
    BY_NAME, // An object, each member of which is a change.
} key_form;

typedef struct step_key {
    const char *key;
    scene_change *change;
    key_form form;
    const char *noun; // What a name names.
    bool needs_map;
    scene_change *afterwards; // A second round of the same values, or NULL.
} step_key;

static const step_key step_keys[] = {
    {"set", scene_set_actor, BY_NAME, "actor", .afterwards = scene_set_parent},
    {"remove", scene_remove_actors, .form = NAMES},
    {"walk", scene_walk, BY_NAME, .noun = "actor"},
    {"carry", scene_carry, BY_NAME, .noun = "actor"},
    {"separate", scene_separate, BY_NAME, .noun = "role"},
    {"swarms", scene_set_swarm, BY_NAME, .noun = "swarm"},
    {"tiles", scene_set_tile, ITEMS, .needs_map = true},
    {"objects", scene_switch_objects, BY_NAME, "object", .needs_map = true},
    {"carve", scene_carve, ITEMS, .needs_map = true},
    {"fill", scene_fill, ITEMS, .needs_map = true},
    {"map", scene_set_map, .form = ANY_VALUE},
    {"table", scene_set_table, .form = ANY_VALUE},
    {"ask", scene_ask, BY_NAME, .noun = "question"},
    {"nearest", scene_ask_nearest, BY_NAME, .noun = "question"},
    {"save", scene_save, .form = A_NAME},
    {"restore", scene_restore, .form = A_NAME},
    {"hash", scene_print_hash, .form = ANY_VALUE},
};

static hb_status make_changes(art_scene *scene, const step_key *key, scene_change *change,
                              json_t *value, hb_error *error)
{
    if (key->needs_map && !scene->map)
        return hb_fail(error, HB_ERR_FORMAT, "the scene has no \"map\"");
    if (key->form != ITEMS && key->form != BY_NAME)
        return change(scene, NULL, value, error);
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < json_array_size(value); i++) {
        status = change(scene, NULL, json_array_get(value, i), error);
        if (status)
            hb_error_locate(error, "item %zu", i);
    }
    for (void *next = json_object_iter(value); !status && next;
         next = json_object_iter_next(value, next)) {
        status = change(scene, json_object_iter_key(next), json_object_iter_value(next), error);
        if (status)
            hb_error_locate(error, "%s \"%.80s\"", key->noun, json_object_iter_key(next));
    }
    return status;
}

static const step_key *find_key(const char *name)
{
    for (size_t i = 0; i < HB_COUNT_OF(step_keys); i++)
        if (strcmp(step_keys[i].key, name) == 0)
            return &step_keys[i];
    return NULL;
}

static hb_status refuse_step(const json_t *step, hb_error *error)
{
    art_buffer known = {0};
    for (size_t i = 0; i < HB_COUNT_OF(step_keys); i++)
        art_print(&known, "%s%s", i ? " " : "", step_keys[i].key);
    const hb_status status =
        known.failed ? art_no_memory(error) : art_json_check_keys(step, known.data, "", error);
    art_buffer_free(&known);
    return status;
}

static hb_status follow_step(art_scene *scene, json_t *step, hb_error *error)
{
    hb_status status = json_is_object(step) ? HB_OK : refuse_step(step, error);
    for (void *next = json_object_iter(step); !status && next;
         next = json_object_iter_next(step, next)) {
        const step_key *key = find_key(json_object_iter_key(next));
        if (!key)
            return refuse_step(step, error);
        json_t *value = json_object_iter_value(next);
        const json_type type = key->form == A_NAME    ? JSON_STRING
                               : key->form == BY_NAME ? JSON_OBJECT
                                                      : JSON_ARRAY;
        if (key->form != ANY_VALUE && art_json_get(step, key->key, type, &value, error))
            return HB_ERR_FORMAT;
        status = make_changes(scene, key, key->change, value, error);
        if (!status && key->afterwards)
            status = make_changes(scene, key, key->afterwards, value, error);
        if (status)
            hb_error_locate(error, "\"%s\"", key->key);
    }
    return status;
}

hb_status art_scene_step(art_scene *scene, size_t step, hb_events *events, hb_error *error)
{
    *events = (hb_events){0};
    json_t *json = NULL;
    hb_status status = art_script_step(&scene->script, step, &json, error);
    if (status) {
        hb_error_locate(error, "%s", scene->path);
        return status;
    }
    scene->step = step;
    scene->stepped_map = scene->map;
    scene_settle_bullets(scene);
    status = follow_step(scene, json, error);
    json_decref(json);
    if (!status)
        status = hb_world_step(scene->world, events, error);
    if (status)
        hb_error_locate(error, "%s: step %zu", scene->path, step);
    for (size_t i = 0; scene->out && i < events->count; i++)
        scene_print_event(scene, &events->items[i]);
    return status;
}
