// A scene's setting: its table, map and rules.
#include "compile/bake.h"
#include "files/file.h"
#include "files/path.h"
#include "import/table/table.h"
#include "import/tiled/map.h"
#include "inspect/scene/scene.h"

static hb_status bake_inline_table(art_scene *scene, const json_t *json, const art_options *options,
                                   hb_error *error)
{
    art_sprite sprite = {0};
    art_baker baker = {0};
    hb_status status = art_read_json_table(json, &sprite, error);
    for (int i = 0; !status && i < sprite.kind_count; i++)
        status = art_bake_kind(&baker, &sprite.kinds[i], NULL, scene->path, options, error);
    if (!status)
        status = hb_table_create(baker.kinds, baker.kind_count, NULL, &scene->table, error);
    art_baker_free(&baker);
    art_sprite_free(&sprite);
    return status;
}

static hb_status read_scene_table(art_scene *scene, const art_options *options, hb_error *error)
{
    const json_t *json = json_object_get(scene->json, "table");
    hb_status status;
    if (json_is_string(json)) {
        const char *path = art_path_beside(&scene->arena, scene->path, json_string_value(json));
        status = path ? art_bake(&path, 1, options, &scene->table, error) : art_no_memory(error);
    } else if (json_is_object(json)) {
        status = bake_inline_table(scene, json, options, error);
    } else {
        return hb_fail(error, HB_ERR_FORMAT, "\"table\" must be a path, or a table");
    }
    if (status)
        hb_error_locate(error, "\"table\"");
    return status;
}

// Takes one value, or an array of them, as the command line's option of that name does.
static hb_status read_map_option(art_arena *arena, const json_t *json, const char *key,
                                 art_options *options, hb_error *error)
{
    const json_t *value = json_object_get(json, key);
    const size_t count = json_is_array(value) ? json_array_size(value) : value != NULL;
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < count; i++) {
        const char *text =
            json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
        status = text ? art_set_option(arena, options, art_find_option(key), text, error)
                      : hb_fail(error, HB_ERR_FORMAT, "expected a string, or an array of them");
    }
    if (status)
        hb_error_locate(error, "\"%s\"", key);
    return status;
}

static hb_status read_scene_map(art_scene *scene, const art_options *options, hb_error *error)
{
    static const char *const keys[] = {"solid", "solid-pixels", "layer"};
    const json_t *json = json_object_get(scene->json, "map");
    if (!json)
        return HB_OK;
    if (!json_is_string(json) && !json_is_object(json))
        return hb_fail(error, HB_ERR_FORMAT,
                       "\"map\" must be a path, or an object with a \"file\"");
    art_options own = *options;
    const char *name = json_string_value(json);
    hb_status status =
        name ? HB_OK : art_json_check_keys(json, "file solid solid-pixels layer", "file", error);
    // The command line's are for the table's art.
    if (!status)
        status = art_unset_option(&scene->arena, &own, art_find_option("layer"), error);
    if (!status)
        status = art_json_string(json, "file", &name, error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(keys); i++)
        status = read_map_option(&scene->arena, json, keys[i], &own, error);
    if (!status) {
        const char *path = art_path_beside(&scene->arena, scene->path, name);
        status = path ? art_load_map(path, &own, &scene->map, error) : art_no_memory(error);
    }
    if (status)
        hb_error_locate(error, "\"map\"");
    return status;
}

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
                    {"stops", &rule->stops},
                    {"push", &rule->wants_push}};
    hb_status status =
        art_json_check_keys(object, "a b once friendly stay stops push yields_to", "a b", error);
    if (!status)
        status = art_json_string(object, "a", &rule->a, error);
    if (!status)
        status = art_json_string(object, "b", &rule->b, error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(switches); i++)
        status = art_json_bool(object, switches[i].key, switches[i].value, error);
    rule->no_stay = !stay;
    return status ? status : read_yields(object, rule, error);
}

// A scene that was cut down from a game's may keep rules that its table has no use for.
static void warn_if_idle(const art_scene *scene, size_t number, const art_context *context)
{
    const char *roles[] = {scene->rules[number].a, scene->rules[number].b};
    for (size_t i = 0; i < HB_COUNT_OF(roles); i++) {
        if (hb_table_find_role(scene->table, roles[i]) < 0 &&
            hb_map_find_role(scene->map, roles[i]) < 0) {
            art_warn(context, scene->path, "rule %zu: no part has the role \"%s\"", number,
                     roles[i]);
            return;
        }
    }
}

static hb_status make_scene_world(art_scene *scene, const art_context *context, hb_error *error)
{
    json_t *rules = NULL;
    hb_status status = art_json_get(scene->json, "rules", JSON_ARRAY, &rules, error);
    const size_t count = json_array_size(rules);
    if (count > HB_MAX_RULES)
        return hb_fail(error, HB_ERR_LIMIT, "there are %zu rules; the limit is %d", count,
                       HB_MAX_RULES);
    for (size_t i = 0; !status && i < count; i++) {
        status = read_rule(json_array_get(rules, i), &scene->rules[i], error);
        if (status)
            hb_error_locate(error, "rule %zu", i);
    }
    const hb_world_options options = {.map = scene->map};
    if (!status)
        status =
            hb_world_create(scene->table, scene->rules, (int)count, &options, &scene->world, error);
    for (size_t i = 0; !status && i < count; i++)
        warn_if_idle(scene, i, context);
    return status;
}

static hb_status read_scene(art_scene *scene, const art_options *options, hb_error *error)
{
    json_t *steps = NULL;
    hb_status status = art_json_check_version(scene->json, "version", 1, error);
    if (!status)
        status = art_json_check_keys(scene->json, "version table map rules steps",
                                     "version table rules steps", error);
    if (!status)
        status = art_json_get(scene->json, "steps", JSON_ARRAY, &steps, error);
    scene->steps = steps;
    if (!status)
        status = read_scene_table(scene, options, error);
    if (!status)
        status = read_scene_map(scene, options, error);
    return status ? status : make_scene_world(scene, options->context, error);
}

hb_status art_scene_open(art_scene *scene, const char *path, const art_options *options,
                         hb_error *error)
{
    *scene = (art_scene){.path = path, .context = options->context, .handles = json_object()};
    art_buffer content = {0};
    hb_status status = scene->handles ? art_load_file(path, options->context, &content, error)
                                      : art_no_memory(error);
    if (!status)
        status = art_json_parse(content.data, content.size, &scene->json, error);
    art_buffer_free(&content);
    if (!status)
        status = read_scene(scene, options, error);
    if (status)
        hb_error_locate(error, "%s", path);
    return status;
}

void art_scene_close(art_scene *scene)
{
    hb_world_destroy(scene->world);
    hb_map_destroy(scene->map);
    hb_table_destroy(scene->table);
    json_decref(scene->handles);
    json_decref(scene->json);
    art_arena_free(&scene->arena);
    *scene = (art_scene){0};
}
