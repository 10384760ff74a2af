// A scene's setting: its table, map and rules.
#include "files/file.h"
#include "inspect/scene/scene.h"

#include <string.h>

static hb_status read_yields(const json_t *object, hb_rule *rule, hb_error *error)
{
    json_t *list = NULL;
    const hb_status status = art_json_get(object, "yields_to", JSON_ARRAY, &list, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        int number;
        if (!art_json_is_int(json_array_get(list, i), 0, HB_MAX_RULES - 1, &number))
            return hb_fail(error, HB_ERR_FORMAT, "\"yields_to\": item %zu is not a rule's number",
                           i);
        rule->yields_to |= HB_RULE(number);
    }
    return status;
}

static hb_status read_push(const json_t *object, hb_rule *rule, hb_error *error)
{
    const json_t *push = json_object_get(object, "push");
    rule->wants_push = json_is_true(push);
    rule->horizontal_push = json_is_string(push) && !strcmp(json_string_value(push), "horizontal");
    if (push && !json_is_boolean(push) && !rule->horizontal_push)
        return hb_fail(error, HB_ERR_FORMAT, "\"push\" must be true, false or \"horizontal\"");
    return HB_OK;
}

static hb_status read_rule(const json_t *object, hb_rule *rule, hb_error *error)
{
    bool stay = true;
    *rule = (hb_rule){.wants_point = true, .optional = true};
    const struct {
        const char *key;
        bool *value;
    } switches[] = {{"once", &rule->once},
                    {"friendly", &rule->friendly},
                    {"stay", &stay},
                    {"each", &rule->each},
                    {"stops", &rule->stops}};
    hb_status status = art_json_check_keys(
        object, "a b once again each friendly stay stops push yields_to", "a b", error);
    if (!status)
        status = art_json_string(object, "a", &rule->a, error);
    if (!status)
        status = art_json_string(object, "b", &rule->b, error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(switches); i++)
        status = art_json_bool(object, switches[i].key, switches[i].value, error);
    rule->no_stay = !stay;
    if (!status)
        status = art_json_int(object, "again", 1, HB_MAX_AGAIN, &rule->again, error);
    if (!status)
        status = read_push(object, rule, error);
    return status ? status : read_yields(object, rule, error);
}

static hb_status read_rules(art_scene *scene, hb_error *error)
{
    json_t *rules = NULL;
    hb_status status = art_json_get(scene->script.setting, "rules", JSON_ARRAY, &rules, error);
    const size_t count = json_array_size(rules);
    if (count > HB_MAX_RULES)
        return hb_fail(error, HB_ERR_LIMIT, "there are %zu rules; the limit is %d", count,
                       HB_MAX_RULES);
    for (size_t i = 0; !status && i < count; i++) {
        status = read_rule(json_array_get(rules, i), &scene->rules[scene->rule_count++], error);
        if (status)
            hb_error_locate(error, "rule %zu", i);
    }
    return status;
}

static hb_status set_stage(art_scene *scene, const char *key, scene_change *change, hb_error *error)
{
    const json_t *json = json_object_get(scene->script.setting, key);
    const hb_status status = change(scene, NULL, json ? json : json_null(), error);
    if (status)
        hb_error_locate(error, "\"%s\"", key);
    return status;
}

static hb_status begin_replay(art_scene *scene, hb_error *error)
{
    scene->names =
        json_pack("{s{}s[]s{}s[]s[]}", "actors", "slots", "swarms", "numbers", "bullets");
    scene->saves = json_object();
    if (!scene->names || !scene->saves)
        return art_no_memory(error);
    hb_status status = set_stage(scene, "table", scene_set_table, error);
    if (!status)
        status = set_stage(scene, "map", scene_set_map, error);
    if (!status && !scene->rule_count)
        status = read_rules(scene, error);
    const hb_world_options options = {.map = scene->map};
    return status ? status
                  : hb_world_create(scene->table, scene->rules, scene->rule_count, &options,
                                    &scene->world, error);
}

static void end_replay(art_scene *scene)
{
    hb_world_destroy(scene->world);
    json_decref(scene->names);
    json_decref(scene->saves);
    scene->world = NULL;
    scene->names = scene->saves = NULL;
    for (int i = 0; i < scene->swarm_count; i++)
        art_buffer_free(&scene->swarms[i].bullets);
    scene->swarm_count = 0;
}

static hb_status read_scene(art_scene *scene, hb_error *error)
{
    const json_t *json = scene->script.setting;
    json_t *steps = NULL;
    hb_status status = art_json_check_version(json, "version", 1, error);
    if (!status)
        status = art_json_check_keys(json, "version table map rules steps",
                                     "version table rules steps", error);
    if (!status)
        status = art_json_get(json, "steps", JSON_ARRAY, &steps, error);
    if (!status)
        status = scene_find_own_roles(scene, error);
    return status ? status : begin_replay(scene, error);
}

hb_status art_scene_open(art_scene *scene, const char *path, const art_options *options,
                         hb_error *error)
{
    *scene = (art_scene){.path = path, .options = options, .asset_numbers = json_object()};
    hb_status status = scene->asset_numbers
                           ? art_load_file(path, options->context, &scene->script.text, error)
                           : art_no_memory(error);
    if (!status)
        status = art_script_open(&scene->script, error);
    if (!status)
        status = read_scene(scene, error);
    if (status)
        hb_error_locate(error, "%s", path);
    return status;
}

static bool knows_role(const art_scene *scene, const char *role)
{
    for (int i = 0; i < scene->asset_count; i++)
        if (hb_table_find_role(scene->assets[i].table, role) >= 0 ||
            hb_map_find_role(scene->assets[i].map, role) >= 0)
            return true;
    return false;
}

void art_scene_warn_of_idle_rules(const art_scene *scene)
{
    for (int i = 0; i < scene->rule_count; i++) {
        const char *role =
            knows_role(scene, scene->rules[i].a) ? scene->rules[i].b : scene->rules[i].a;
        if (!knows_role(scene, role))
            art_warn(scene->options->context, scene->path, "rule %d: no part has the role \"%s\"",
                     i, role);
    }
}

hb_status art_scene_rewind(art_scene *scene, hb_error *error)
{
    end_replay(scene);
    hb_status status = HB_OK;
    for (scene_asset *asset = scene->assets; !status && asset < scene->assets + scene->asset_count;
         asset++) {
        if (asset->map) {
            hb_map_destroy(asset->map);
            status =
                hb_map_load(asset->saved_map.data, asset->saved_map.size, NULL, &asset->map, error);
        }
    }
    return status ? status : begin_replay(scene, error);
}

void art_scene_close(art_scene *scene)
{
    end_replay(scene);
    for (int i = 0; i < scene->asset_count; i++) {
        hb_table_destroy(scene->assets[i].table);
        hb_map_destroy(scene->assets[i].map);
        art_buffer_free(&scene->assets[i].saved_map);
    }
    json_decref(scene->asset_numbers);
    json_decref(scene->own_roles);
    art_script_close(&scene->script);
    art_arena_free(&scene->arena);
    *scene = (art_scene){0};
}
