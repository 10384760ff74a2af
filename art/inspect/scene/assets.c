// A scene's tables and maps.
#include "compile/bake.h"
#include "compile/level/level.h"
#include "export/writer.h"
#include "files/path.h"
#include "import/table/table.h"
#include "inspect/scene/scene.h"

#define MAP_OPTIONS "solid solid-pixels solid-if layer class tile-classes level"

static hb_status bake_inline_table(const art_scene *scene, const json_t *json, hb_table **out,
                                   hb_error *error)
{
    art_sprite sprite = {0};
    art_baker baker = {0};
    hb_status status = art_read_json_table(json, &sprite, error);
    for (int i = 0; !status && i < sprite.kind_count; i++)
        status = art_bake_kind(&baker, &sprite.kinds[i], NULL, scene->path, scene->options, error);
    if (!status)
        status = art_baker_finish(&baker, out, error);
    art_baker_free(&baker);
    art_sprite_free(&sprite);
    return status;
}

static hb_status read_table(art_scene *scene, const json_t *json, scene_asset *out, hb_error *error)
{
    hb_status status;
    if (json_is_object(json)) {
        status = bake_inline_table(scene, json, &out->table, error);
    } else {
        const char *path = art_path_beside(&scene->arena, scene->path, json_string_value(json));
        status =
            path ? art_bake(&path, 1, scene->options, &out->table, error) : art_no_memory(error);
    }
    return status ? status : scene_add_own_roles(scene, &out->table, error);
}

// Takes one value, or an array of them, as the command line's option of that name does.
static hb_status read_map_option(art_arena *arena, const art_option *option, const json_t *value,
                                 art_options *options, hb_error *error)
{
    if (!option->value && !json_is_boolean(value))
        return hb_fail(error, HB_ERR_FORMAT, "expected true or false");
    if (!option->value)
        return json_is_true(value) ? art_set_option(arena, options, option, NULL, error)
                                   : art_unset_option(arena, options, option, error);
    const size_t count = json_is_array(value) ? json_array_size(value) : 1;
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < count; i++) {
        const char *text =
            json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
        status = text ? art_set_option(arena, options, option, text, error)
                      : hb_fail(error, HB_ERR_FORMAT, "expected a string, or an array of them");
    }
    return status;
}

static hb_status read_map(art_scene *scene, const json_t *json, scene_asset *out, hb_error *error)
{
    static const char *const keys[] = {"solid", "solid-pixels", "solid-if",    "layer",
                                       "class", "level",        "tile-classes"};
    art_options options = *scene->options;
    const char *name = json_string_value(json);
    hb_status status = name ? HB_OK : art_json_check_keys(json, "file " MAP_OPTIONS, "file", error);
    if (!status)
        status = art_json_string(json, "file", &name, error);
    if (!status) // The command line's are for the table's art.
        status = art_unset_option(&scene->arena, &options, art_find_option("layer"), error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(keys); i++) {
        const json_t *value = json_object_get(json, keys[i]);
        if (value)
            status =
                read_map_option(&scene->arena, art_find_option(keys[i]), value, &options, error);
        if (status)
            hb_error_locate(error, "\"%s\"", keys[i]);
    }
    if (status)
        return status;
    const char *path = art_path_beside(&scene->arena, scene->path, name);
    status = path ? art_load_map(path, &options, &out->map, error) : art_no_memory(error);
    return status ? status : art_write_hbm(out->map, &out->saved_map, error);
}

static int add_to_key(const char *text, size_t size, void *key)
{
    art_put(key, text, size);
    return 0;
}

static hb_status find_asset(art_scene *scene, const json_t *json, bool is_map, int *out,
                            hb_error *error)
{
    art_buffer key = {0};
    art_put(&key, is_map ? "m" : "t", 1);
    if (json_dump_callback(json, add_to_key, &key, JSON_ENCODE_ANY | JSON_COMPACT) || key.failed) {
        art_buffer_free(&key);
        return art_no_memory(error);
    }
    const json_t *known = json_object_get(scene->asset_numbers, key.data);
    *out = known ? (int)json_integer_value(known) : scene->asset_count;
    hb_status status = HB_OK;
    if (!known) {
        scene_asset *asset = ART_APPEND(&scene->arena, scene->assets, scene->asset_count);
        if (!asset || json_object_set_new(scene->asset_numbers, key.data, json_integer(*out)))
            status = art_no_memory(error);
        else
            status = (is_map ? read_map : read_table)(scene, json, asset, error);
    }
    art_buffer_free(&key);
    return status;
}

hb_status scene_use_map(art_scene *scene, int number, hb_error *error)
{
    scene->map_number = number;
    scene->map = number < 0 ? NULL : scene->assets[number].map;
    return scene->world ? hb_world_set_map(scene->world, scene->map, error) : HB_OK;
}

hb_status scene_set_table(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    (void)name;
    if (!json_is_string(json) && !json_is_object(json))
        return hb_fail(error, HB_ERR_FORMAT, "it must be a path, or a table");
    int number;
    const hb_status status = find_asset(scene, json, false, &number, error);
    if (status)
        return status;
    scene->table = scene->assets[number].table;
    return scene->world ? hb_world_set_table(scene->world, scene->table, error) : HB_OK;
}

hb_status scene_set_map(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    (void)name;
    if (json_is_null(json))
        return scene_use_map(scene, -1, error);
    if (!json_is_string(json) && !json_is_object(json))
        return hb_fail(error, HB_ERR_FORMAT, "it must be a path, or an object with a \"file\"");
    if (scene_actor_named(scene, ART_MAP_NAME))
        return hb_fail(error, HB_ERR_FORMAT, "an actor has the map's name");
    int number;
    const hb_status status = find_asset(scene, json, true, &number, error);
    return status ? status : scene_use_map(scene, number, error);
}
