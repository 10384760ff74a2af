// Changes to a scene's map.
#include "document/level_options.h"
#include "inspect/scene/scene.h"

#include <limits.h>

hb_status scene_set_tile(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    (void)name;
    int layer = 0, x, y;
    hb_status status = art_json_check_keys(json, "layer cell tile", "cell tile", error);
    if (!status)
        status = art_json_int(json, "layer", 0, HB_MAX_MAP_LAYERS, &layer, error);
    if (status)
        return status;
    const json_t *cell = json_object_get(json, "cell"), *tile = json_object_get(json, "tile");
    if (json_array_size(cell) != 2 ||
        !art_json_is_int(json_array_get(cell, 0), INT_MIN, INT_MAX, &x) ||
        !art_json_is_int(json_array_get(cell, 1), INT_MIN, INT_MAX, &y))
        return hb_fail(error, HB_ERR_FORMAT, "\"cell\" must be 2 whole numbers");
    const double number = json_is_number(tile) ? json_number_value(tile) : -1;
    if (number < 0 || number > UINT32_MAX || number != (hb_cell)number)
        return hb_fail(error, HB_ERR_FORMAT, "\"tile\" must be a tile's number, or 0 for none");
    return hb_map_set(scene->map, layer, x, y, (hb_cell)number, error);
}

hb_status scene_switch_objects(art_scene *scene, const char *name, const json_t *json,
                               hb_error *error)
{
    if (!json_is_boolean(json))
        return hb_fail(error, HB_ERR_FORMAT, "expected true or false");
    int id, entity = hb_map_find_entity(scene->map, name, NULL, 0);
    if (entity < 0 && *name == '#' && art_parse_int(name + 1, 0, INT_MAX, &id))
        entity = hb_map_find_entity_by_id(scene->map, id);
    hb_status status =
        entity < 0 ? hb_fail(error, HB_ERR_FORMAT, "the map has no such object") : HB_OK;
    for (; !status && entity >= 0; entity = hb_map_find_entity(scene->map, name, NULL, entity + 1))
        status = hb_map_enable_entity(scene->map, entity, json_is_true(json), error);
    return status;
}

// `role` is NULL to carve.
static hb_status reshape(const art_scene *scene, const json_t *json, const char *role,
                         const hb_carve_options *options, hb_error *error)
{
    art_sprite store = {0};
    art_frame frame = {0};
    hb_vec2 at = {0};
    hb_status status = scene_read_shape(json, &store, &frame, &at, error);
    for (int i = 0; !status && i < frame.part_count; i++)
        status = role ? hb_map_fill(scene->map, &frame.parts[i].shape, at.x, at.y, role, error)
                      : hb_map_carve(scene->map, &frame.parts[i].shape, at.x, at.y, options, error);
    art_sprite_free(&store);
    return status;
}

hb_status scene_carve(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    (void)name;
    hb_carve_options options = {0};
    hb_filter only = {0};
    hb_status status = art_json_check_keys(json, SCENE_SHAPES " at roles objects", "", error);
    if (!status)
        status = art_json_bool(json, "objects", &options.objects, error);
    if (!status)
        status = scene_read_filter(scene, json, "roles", &only, error);
    for (int i = 0; !status && i < HB_MAX_FILTER_ROLES && only.roles[i]; i++) {
        const int role = hb_map_find_role(scene->map, only.roles[i]);
        if (role < 0)
            return hb_fail(error, HB_ERR_FORMAT, "the map has no role \"%.80s\"", only.roles[i]);
        options.roles |= 1U << role;
    }
    return status ? status : reshape(scene, json, NULL, &options, error);
}

hb_status scene_fill(art_scene *scene, const char *name, const json_t *json, hb_error *error)
{
    (void)name;
    const char *role = ART_SOLID_ROLE;
    hb_status status = art_json_check_keys(json, SCENE_SHAPES " at role", "", error);
    if (!status)
        status = art_json_string(json, "role", &role, error);
    return status ? status : reshape(scene, json, role, NULL, error);
}
