// Objects, in object layers and in tiles, and the templates that they may come from.
#include "document/outline.h"
#include "import/tiled/tiled.h"

#include <stdlib.h>

typedef struct tiled_object {
    const json_t *own, *base; // The second is its template's object, or NULL.
    const json_t *template_tileset;
    const char *template_path;
    const char *class_name; // May be NULL.
    tiled_point size;
    tiled_matrix place;
} tiled_object;

// Whichever of the object and its template has the last word on a key.
static const json_t *owner_of(const tiled_object *object, const char *key)
{
    return json_object_get(object->own, key) ? object->own : object->base;
}

// Tiled 1.9 wrote "class".
static const char *class_of(const json_t *json)
{
    return tiled_text(json, "type") ? tiled_text(json, "type") : tiled_text(json, "class");
}

static hb_status open_template(tiled_map *map, const char *holder, const char *source,
                               tiled_object *object, hb_error *error)
{
    object->template_path = tiled_path(map, holder, source);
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

static hb_status read_object(tiled_map *map, const char *holder, const json_t *json,
                             tiled_object *out, hb_error *error)
{
    *out = (tiled_object){.own = json};
    if (!json_is_object(json))
        return hb_fail(error, HB_ERR_FORMAT, "expected an object");
    // Templates and tiles let a small file ask for many objects.
    hb_status status = art_count_decoded(&map->store, sizeof(hb_map_object), error);
    if (!status && tiled_text(json, "template"))
        status = open_template(map, holder, tiled_text(json, "template"), out, error);
    tiled_point at = {0}, wide = {0}, tall = {0}, turn = {0};
    if (!status)
        status = tiled_pair(json, "x", "y", &at, error);
    if (!status)
        status = tiled_pair(owner_of(out, "width"), "width", "height", &wide, error);
    if (!status)
        status = tiled_pair(owner_of(out, "height"), "width", "height", &tall, error);
    if (!status)
        status = tiled_pair(owner_of(out, "rotation"), "rotation", "rotation", &turn, error);
    if (status)
        return status;
    out->class_name = class_of(json) ? class_of(json) : class_of(out->base);
    out->size = (tiled_point){wide.x, tall.y};
    out->place = tiled_then(tiled_turn(turn.x), tiled_move(at.x, at.y));
    return HB_OK;
}

static hb_status add_outline(tiled_target to, const json_t *list, tiled_matrix place,
                             hb_error *error)
{
    const size_t count = json_array_size(list);
    if (!json_is_array(list))
        return hb_fail(error, HB_ERR_FORMAT, "its polygon is not a list of points");
    if (count > ART_MAX_OUTLINE)
        return hb_fail(error, HB_ERR_LIMIT, "its polygon has %zu vertices; the limit is %d", count,
                       ART_MAX_OUTLINE);
    tiled_point points[ART_MAX_OUTLINE];
    for (size_t i = 0; i < count; i++) {
        tiled_point point;
        const hb_status status = tiled_pair(json_array_get(list, i), "x", "y", &point, error);
        if (status)
            return status;
        points[i] = tiled_apply(place, point.x, point.y);
    }
    // Splitting takes time by the square of the vertices.
    const hb_status status = art_count_decoded(&to.map->store, count * count, error);
    return status ? status : tiled_add_polygon(to, points, (int)count, error);
}

typedef enum figure { ELLIPSE, CAPSULE, POLYGON, POLYLINE, POINT, TEXT, RECTANGLE } figure;

static figure figure_of(const json_t *json)
{
    static const char *const keys[] = {"ellipse",  "capsule", "polygon",
                                       "polyline", "point",   "text"};
    for (size_t i = 0; i < HB_COUNT_OF(keys); i++)
        if (json_object_get(json, keys[i]) && !json_is_false(json_object_get(json, keys[i])))
            return (figure)i;
    return RECTANGLE;
}

static hb_status add_shapes_of(tiled_target to, const tiled_object *object, const json_t *json,
                               tiled_matrix place, hb_error *error)
{
    switch (figure_of(json)) {
    case RECTANGLE:
        return tiled_add_rectangle(to, object->size, place, error);
    case ELLIPSE:
        return tiled_add_ellipse(to, object->size, place, error);
    case CAPSULE:
        return tiled_add_capsule(to, object->size, place, error);
    case POLYGON:
        return add_outline(to, json_object_get(json, "polygon"), place, error);
    case POINT: // One with no class is a marker, and as a solid it would be an unseen snag.
        return object->class_name ? tiled_add_point(to, place.origin, error) : HB_OK;
    case POLYLINE:
        to.map->polyline_count++;
        return HB_OK;
    default:
        return HB_OK;
    }
}

static hb_status add_figure(tiled_target to, const tiled_object *object, tiled_matrix outer,
                            hb_error *error)
{
    const json_t *json = figure_of(object->own) == RECTANGLE ? object->base : object->own;
    if (object->class_name)
        to.role = object->class_name;
    const int before = to.map->part_count;
    const hb_status status =
        add_shapes_of(to, object, json, tiled_then(object->place, outer), error);
    // An object with no size at all is how maps marked a place before there were points.
    const figure type = figure_of(json);
    const bool has_size = object->size.x != 0 || object->size.y != 0;
    const bool is_filled = type == RECTANGLE || type == ELLIPSE || type == CAPSULE;
    if (to.map->part_count == before && (type == POLYGON || (is_filled && has_size)))
        to.map->flat_count++;
    return status;
}

static void locate_object(const json_t *json, size_t index, hb_error *error)
{
    int id;
    if (art_json_is_int(json_object_get(json, "id"), 0, INT32_MAX, &id))
        hb_error_locate(error, "object %d", id);
    else
        hb_error_locate(error, "object at index %zu", index);
}

hb_status tiled_add_tile(tiled_target to, const tiled_tile *tile, tiled_fill fill,
                         tiled_matrix place, hb_error *error)
{
    json_t *list = NULL;
    hb_status status = art_json_get(json_object_get(tile->json, "objectgroup"), "objects",
                                    JSON_ARRAY, &list, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        tiled_object object;
        status = read_object(to.map, tile->set->path, json_array_get(list, i), &object, error);
        if (!status)
            status = add_figure(to, &object, place, error);
        if (status)
            locate_object(object.own, i, error);
    }
    const bool is_bare = !status && !json_array_size(list) && tile->width && tile->height;
    if (is_bare && fill == TILED_FILL_WHOLE)
        status = tiled_add_rectangle(to, (tiled_point){tile->width, tile->height}, place, error);
    if (is_bare && fill == TILED_FILL_PIXELS) {
        art_image picture;
        status = tiled_tile_picture(to.map, tile, &picture, error);
        if (!status)
            status = tiled_add_pixels(to, &picture, place, error);
    }
    if (status)
        hb_error_locate(error, "tileset \"%s\": tile %d", tile->set->name, tile->id);
    return status;
}

// A template's gid counts in the template's own tileset.
static hb_status find_object_tile(tiled_map *map, const tiled_object *object, hb_cell gid,
                                  tiled_tile *out, hb_error *error)
{
    if (owner_of(object, "gid") == object->own)
        return tiled_find_tile(map->ranges, map->range_count, gid, out, error);
    tiled_range range;
    hb_status status =
        tiled_read_range(map, object->template_path, object->template_tileset, &range, error);
    if (!status)
        status = tiled_find_tile(&range, 1, gid, out, error);
    if (status)
        hb_error_locate(error, "template %s", object->template_path);
    return status;
}

static hb_status add_to_layer(tiled_map *map, tiled_layer *layer, const tiled_object *object,
                              hb_error *error)
{
    tiled_target to = {map, NULL, object->class_name ? object->class_name : layer->style.role};
    const tiled_matrix offset = tiled_move(layer->offset.x, layer->offset.y);
    const json_t *value = json_object_get(owner_of(object, "gid"), "gid");
    hb_cell gid = 0;
    if (value && !tiled_is_gid(value, &gid))
        return hb_fail(error, HB_ERR_FORMAT, "\"gid\" must be a whole number of 32 bits");
    if (!(gid & HB_CELL_TILE))
        return add_figure(to, object, offset, error);

    tiled_tile tile;
    const hb_status status = find_object_tile(map, object, gid, &tile, error);
    if (status)
        return status;
    if (!object->class_name && class_of(tile.json)) // The editor shows it as the object's.
        to.role = class_of(tile.json);
    const tiled_point size = {object->size.x != 0 ? object->size.x : tile.width,
                              object->size.y != 0 ? object->size.y : tile.height};
    const tiled_point anchor = tile.set->anchor;
    tiled_matrix place = tiled_then(tiled_stand_tile(&tile, gid, size),
                                    tiled_move(-anchor.x * size.x, (1 - anchor.y) * size.y));
    place = tiled_then(place, tiled_then(object->place, offset));
    if (!json_is_false(json_object_get(owner_of(object, "visible"), "visible"))) {
        tiled_stamp *stamp = ART_APPEND(&map->store.arena, layer->stamps, layer->stamp_count);
        if (!stamp)
            return art_no_memory(error);
        *stamp = (tiled_stamp){tile, place};
    }
    return tiled_add_tile(to, &tile, layer->style.fill, place, error);
}

hb_status tiled_read_objects(tiled_map *map, tiled_layer *layer, const json_t *json,
                             hb_error *error)
{
    json_t *list = NULL;
    hb_status status = art_json_get(json, "objects", JSON_ARRAY, &list, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        tiled_object object;
        status = read_object(map, map->path, json_array_get(list, i), &object, error);
        if (!status)
            status = add_to_layer(map, layer, &object, error);
        if (status)
            locate_object(object.own, i, error);
    }
    return status;
}
