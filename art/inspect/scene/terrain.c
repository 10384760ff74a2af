// Changes to a scene's map.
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
        entity = hb_map_find_entity_id(scene->map, id);
    hb_status status =
        entity < 0 ? hb_fail(error, HB_ERR_FORMAT, "the map has no such object") : HB_OK;
    for (; !status && entity >= 0; entity = hb_map_find_entity(scene->map, name, NULL, entity + 1))
        status = hb_map_enable(scene->map, entity, json_is_true(json), error);
    return status;
}
