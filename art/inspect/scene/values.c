// Values that many of a scene's keys take.
#include "import/table/table.h"
#include "inspect/scene/scene.h"

#include <float.h>
#include <limits.h>
#include <string.h>

json_t *scene_names(const art_scene *scene, const char *list)
{
    return json_object_get(scene->names, list);
}

bool scene_name_place(const art_scene *scene, const char *list, size_t place, json_t *name)
{
    json_t *names = scene_names(scene, list);
    while (json_array_size(names) <= place && !json_array_append_new(names, json_null()))
        ;
    return !json_array_set_new(names, place, name);
}

hb_actor scene_actor_named(const art_scene *scene, const char *name)
{
    return (hb_actor)json_integer_value(json_object_get(scene_names(scene, "actors"), name));
}

hb_status scene_find_actor(const art_scene *scene, const char *name, hb_actor *out, hb_error *error)
{
    *out = scene_actor_named(scene, name);
    return *out ? HB_OK : hb_fail(error, HB_ERR_FORMAT, "there is no actor \"%.80s\"", name);
}

hb_status scene_read_vector(const json_t *object, const char *key, hb_vec2 *out, hb_error *error)
{
    float pair[2] = {out->x, out->y};
    const hb_status status = art_json_floats(object, key, 2, HB_MAX_POSITION, pair, error);
    *out = (hb_vec2){pair[0], pair[1]};
    return status;
}

static hb_status read_flip(const json_t *object, hb_pose *pose, hb_error *error)
{
    const char *flip = NULL;
    const hb_status status = art_json_string(object, "flip", &flip, error);
    if (status || !flip)
        return status;
    const bool both = !strcmp(flip, "xy") || !strcmp(flip, "yx");
    pose->flip_x = both || !strcmp(flip, "x");
    pose->flip_y = both || !strcmp(flip, "y");
    if (!pose->flip_x && !pose->flip_y && *flip && strcmp(flip, "none") != 0)
        return hb_fail(error, HB_ERR_FORMAT, "\"flip\" must be \"x\", \"y\", \"xy\" or \"none\"");
    return HB_OK;
}

hb_status scene_read_pose(const json_t *object, hb_pose *out, hb_error *error)
{
    hb_status status = read_flip(object, out, error);
    if (!status)
        status = art_json_float(object, "angle", -FLT_MAX, FLT_MAX, &out->angle, error);
    if (!status)
        status =
            art_json_float(object, "scale", 1.0 / HB_MAX_EXTENT, HB_MAX_EXTENT, &out->scale, error);
    return status;
}

hb_status scene_read_role(const art_scene *scene, const json_t *object, const char *key, int *out,
                          hb_error *error)
{
    const char *role = NULL;
    const hb_status status = art_json_string(object, key, &role, error);
    if (status || !role)
        return status;
    *out = hb_table_find_role(scene->table, role);
    if (*out < 0)
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\": no part has the role \"%.80s\"", key, role);
    return HB_OK;
}

hb_status scene_read_filter(const art_scene *scene, const json_t *object, const char *key,
                            hb_filter *out, hb_error *error)
{
    const json_t *roles = json_object_get(object, key);
    const size_t count = json_is_array(roles) ? json_array_size(roles) : roles != NULL;
    for (size_t i = 0; i < count; i++) {
        const char *role =
            json_string_value(json_is_array(roles) ? json_array_get(roles, i) : roles);
        if (!role || count > HB_MAX_FILTER_ROLES)
            return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be a role, or an array of up to %d",
                           key, HB_MAX_FILTER_ROLES);
        out->roles[i] = role;
    }
    const char *ignored = NULL;
    hb_status status = art_json_int(object, "team", INT_MIN, INT_MAX, &out->team, error);
    if (!status)
        status = art_json_bool(object, "optional", &out->optional, error);
    if (!status)
        status = art_json_string(object, "ignore", &ignored, error);
    if (status || !ignored)
        return status;
    out->ignore = HB_MAP_ACTOR;
    return scene->map && !strcmp(ignored, ART_MAP_NAME)
               ? HB_OK
               : scene_find_actor(scene, ignored, &out->ignore, error);
}

hb_status scene_read_shape(const json_t *object, art_sprite *store, art_frame *out, hb_vec2 *at,
                           hb_error *error)
{
    json_t *part = json_pack("{ss}", "role", "shape");
    hb_status status = part ? scene_read_vector(object, "at", at, error) : art_no_memory(error);
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value)
        if (!status && art_find_word(SCENE_SHAPES, key) >= 0 && json_object_set(part, key, value))
            status = art_no_memory(error);
    if (!status)
        status = art_read_json_part(part, store, out, error);
    json_decref(part);
    return status;
}
