// Objects, in object layers and in tiles, and the templates that they may come from.
#include "import/level_files.h"
#include "import/tiled/tiled.h"

const json_t *tiled_owner_of(const tiled_object *object, const char *key)
{
    return json_object_get(object->own, key) ? object->own : object->base;
}

const char *tiled_class_of(const json_t *json)
{
    return tiled_text(json, "type") ? tiled_text(json, "type") : tiled_text(json, "class");
}

void tiled_locate_object(const json_t *json, size_t index, hb_error *error)
{
    int id;
    if (art_json_is_int(json_object_get(json, "id"), 0, INT32_MAX, &id))
        hb_error_locate(error, "object %d", id);
    else
        hb_error_locate(error, "object at index %zu", index);
}

static hb_status open_template(tiled_map *map, const char *holder, const char *source,
                               tiled_object *object, hb_error *error)
{
    object->template_path = art_level_path(map->level, holder, source);
    if (!object->template_path)
        return art_no_memory(error);
    json_t *root = NULL;
    hb_status status = tiled_open(map, object->template_path, "template", &root, error);
    if (!status) {
        object->base = json_object_get(root, "object");
        object->template_tileset = json_object_get(root, "tileset");
        if (!json_is_object(object->base))
            status = hb_fail(error, HB_ERR_FORMAT, "it holds no object");
    }
    if (status)
        hb_error_locate(error, "template %s", object->template_path);
    return status;
}

static hb_status read_label(art_level *level, const tiled_object *object, hb_map_label *out,
                            hb_error *error)
{
    const json_t *own = object->own, *base = object->base;
    out->id = -1;
    art_json_is_int(json_object_get(own, "id"), 0, INT32_MAX, &out->id);
    hb_status status =
        art_name_label(level, out, tiled_text(tiled_text(own, "name") ? own : base, "name"),
                       tiled_class_of(tiled_class_of(own) ? own : base), error);
    if (!status)
        status = tiled_read_properties(level, json_object_get(own, "properties"), out, error);
    return status ? status
                  : tiled_read_properties(level, json_object_get(base, "properties"), out, error);
}

static hb_status read_size(const tiled_object *object, art_point *out, hb_error *error)
{
    // A size with no area does not override a template's.
    bool is_empty = false;
    for (int i = 0; object->base && i < 2; i++) {
        const json_t *side = json_object_get(object->own, i ? "height" : "width");
        is_empty |= json_is_number(side) && json_number_value(side) <= 0;
    }
    art_point wide = {0}, tall = {0};
    hb_status status = tiled_pair(is_empty ? object->base : tiled_owner_of(object, "width"),
                                  "width", "height", &wide, error);
    if (!status)
        status = tiled_pair(is_empty ? object->base : tiled_owner_of(object, "height"), "width",
                            "height", &tall, error);
    *out = (art_point){wide.x, tall.y};
    return status;
}

static const char *const shape_keys[] = {
    [ART_OBJECT_ELLIPSE] = "ellipse", [ART_OBJECT_CAPSULE] = "capsule",
    [ART_OBJECT_POLYGON] = "polygon", [ART_OBJECT_POLYLINE] = "polyline",
    [ART_OBJECT_POINT] = "point",     [ART_OBJECT_TEXT] = "text"};

static art_object_shape shape_of(const json_t *json)
{
    for (size_t i = 0; i < HB_COUNT_OF(shape_keys); i++) {
        const json_t *value = json_object_get(json, shape_keys[i]);
        if (value && !json_is_false(value))
            return (art_object_shape)i;
    }
    return ART_OBJECT_RECTANGLE;
}

static hb_status read_shape(art_level *level, const tiled_object *object, art_object *out,
                            hb_error *error)
{
    const json_t *json = shape_of(object->own) == ART_OBJECT_RECTANGLE ? object->base : object->own;
    out->shape = shape_of(json);
    if (out->shape != ART_OBJECT_POLYGON && out->shape != ART_OBJECT_POLYLINE)
        return HB_OK;
    const json_t *list = json_object_get(json, shape_keys[out->shape]);
    if (!json_is_array(list) && out->shape == ART_OBJECT_POLYGON)
        return hb_fail(error, HB_ERR_FORMAT, "its polygon is not a list of points");
    hb_status status;
    out->points =
        art_level_allocate(level, json_array_size(list), sizeof *out->points, &status, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++)
        status =
            tiled_pair(json_array_get(list, i), "x", "y", &out->points[out->point_count++], error);
    return status;
}

hb_status tiled_read_object(tiled_map *map, const char *holder, const tiled_grid *grid,
                            art_point offset, tiled_object *source, art_object *out,
                            hb_error *error)
{
    const json_t *json = source->own;
    if (!json_is_object(json))
        return hb_fail(error, HB_ERR_FORMAT, "expected an object");
    const char *template = tiled_text(json, "template");
    art_point at = {0}, turn = {0};
    hb_status status = template ? open_template(map, holder, template, source, error) : HB_OK;
    if (!status)
        status = tiled_pair(json, "x", "y", &at, error);
    if (!status)
        status = read_size(source, &out->size, error);
    if (!status)
        status =
            tiled_pair(tiled_owner_of(source, "rotation"), "rotation", "rotation", &turn, error);
    if (!status)
        status = read_shape(map->level, source, out, error);
    if (!status)
        status = read_label(map->level, source, &out->label, error);

    // A shape is projected first, and turned on the screen.
    art_matrix projection = tiled_projection(grid);
    at = art_matrix_apply(projection, at.x, at.y);
    projection.origin = (art_point){0, 0};
    out->at = (art_point){at.x + offset.x, at.y + offset.y};
    out->angle = turn.x;
    out->place = art_matrix_then(art_matrix_then(projection, art_matrix_turn(turn.x)),
                                 art_matrix_move(out->at.x, out->at.y));
    out->is_hidden = json_is_false(json_object_get(tiled_owner_of(source, "visible"), "visible"));
    return status;
}
