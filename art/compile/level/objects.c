// Objects, in layers and in tiles, as parts and entities.
#include "compile/level/compiler.h"
#include "import/level_files.h"

enum { MOST_EMPTY_SHAPE_WARNINGS = 10 };

// What holds an object, for messages.
typedef struct object_owner {
    const art_level_layer *layer;
    const art_tile *tile;
} object_owner;

static void locate_object(const art_object *object, int index, hb_error *error)
{
    const bool has_id = object->label.id >= 0;
    const char *quote = *object->label.name ? "\"" : "";
    hb_error_locate(error, "object %s%d%s%s%.64s%s", has_id ? "" : "at index ",
                    has_id ? object->label.id : index, *quote ? " " : "", quote, object->label.name,
                    quote);
}

static void locate_tile(const art_tile *tile, hb_error *error)
{
    hb_error_locate(error, "tileset \"%s\": tile %d", tile->set->name, tile->label.id);
}

static void warn_of_no_area(level_compiler *job, object_owner owner, art_object *object)
{
    const int count = object->was_warned_of ? 0 : ++job->empty_shape_count;
    object->was_warned_of = true;
    if (!count || count > MOST_EMPTY_SHAPE_WARNINGS + 1)
        return;
    hb_error warning;
    hb_error_write(&warning, HB_OK, "%s",
                   count > MOST_EMPTY_SHAPE_WARNINGS ? "it has no area either; no more are listed"
                   : object->shape == ART_OBJECT_POLYLINE
                       ? "polylines have no area, and do not collide; draw them as polygons"
                       : "shapes that are flat have no area, and do not collide; give them a "
                         "thickness");
    locate_object(object, (int)(object - (owner.tile ? owner.tile->objects : owner.layer->objects)),
                  &warning);
    if (owner.tile)
        locate_tile(owner.tile, &warning);
    else
        hb_error_locate(&warning, "layer \"%s\"", owner.layer->label.name);
    art_warn(job->level->options->context, job->level->path, "%s", warning.message);
}

static hb_status add_drawn_shape(part_target to, object_owner owner, art_object *object,
                                 art_matrix place, hb_error *error)
{
    if (object->label.class_name)
        to.role = art_role_of_class(to.job->options, object->label.class_name);
    if (!*to.role || object->shape == ART_OBJECT_TEXT)
        return HB_OK;
    // A point with no class is a marker, and as a solid it would be an unseen snag.
    if (object->shape == ART_OBJECT_POINT)
        return object->label.class_name ? level_add_point(to, place.origin, error) : HB_OK;
    const int before = to.job->part_count;
    hb_status status = HB_OK;
    if (object->shape == ART_OBJECT_RECTANGLE)
        status = level_add_rectangle(to, object->size, place, error);
    else if (object->shape == ART_OBJECT_ELLIPSE)
        status = level_add_ellipse(to, object->size, place, error);
    else if (object->shape == ART_OBJECT_CAPSULE)
        status = level_add_capsule(to, object->size, place, error);
    else if (object->shape == ART_OBJECT_POLYGON)
        status = level_add_polygon(to, object->points, object->point_count, place, error);
    // An object with no size at all is how maps marked a place before there were points.
    const bool is_outline =
        object->shape == ART_OBJECT_POLYGON || object->shape == ART_OBJECT_POLYLINE;
    if (!status && to.job->part_count == before &&
        (is_outline || object->size.x != 0 || object->size.y != 0))
        warn_of_no_area(to.job, owner, object);
    return status;
}

hb_status level_add_tile_shapes(part_target to, art_tile *tile, art_tile_fill fill,
                                art_matrix place, hb_error *error)
{
    art_level *level = to.job->level;
    // Tiles let a small file ask for many objects.
    hb_status status =
        art_count_decoded(&level->store, (size_t)tile->object_count * sizeof(hb_map_object), error);
    for (int i = 0; !status && i < tile->object_count; i++) {
        art_object *object = &tile->objects[i];
        status = add_drawn_shape(to, (object_owner){.tile = tile}, object,
                                 art_matrix_then(object->place, place), error);
        if (status)
            locate_object(object, i, error);
    }
    const bool is_bare = !tile->object_count && tile->width && tile->height;
    if (is_bare && fill == ART_FILL_WHOLE)
        status = level_add_rectangle(to, (art_point){tile->width, tile->height}, place, error);
    if (is_bare && fill == ART_FILL_PIXELS) {
        art_image image;
        status = art_tile_image(level, tile, &image, error);
        if (!status && image.rgba)
            status = level_add_pixels(to, &image, place, error);
        // A sheet that has shrunk leaves tiles that nothing uses.
        else if (!status && (tile->is_painted || !to.tile))
            status = hb_fail(error, HB_ERR_FORMAT, "it lies outside its picture, which is %dx%d",
                             tile->picture->image.width, tile->picture->image.height);
    }
    if (status)
        locate_tile(tile, error);
    return status;
}

static hb_status add_parts(level_compiler *job, const art_level_layer *layer, art_object *object,
                           hb_error *error)
{
    part_target to = {job, NULL, layer->style.role};
    const bool is_marked =
        art_is_marked_solid(job->options, &object->label, &job->level->rules_used);
    if (object->shape != ART_OBJECT_TILE)
        return add_drawn_shape(to, (object_owner){.layer = layer}, object, object->place, error);
    if (object->label.class_name)
        to.role = art_role_of_class(job->options, object->label.class_name);
    const art_tile_fill fill = is_marked && !layer->style.fill ? ART_FILL_WHOLE : layer->style.fill;
    return *to.role ? level_add_tile_shapes(to, object->tile, fill, object->place, error) : HB_OK;
}

static float within_map(double position)
{
    return (float)fmin(fmax(position, -HB_MAX_POSITION), HB_MAX_POSITION);
}

static hb_status add_entity(level_compiler *job, const art_object *object, int first_object,
                            hb_error *error)
{
    hb_map_entity *entity = ART_APPEND(job->arena, job->entities, job->entity_count);
    hb_vec2 *points = NULL;
    if (object->point_count)
        points = art_allocate(job->arena, (size_t)object->point_count, sizeof *points);
    if (!entity || (object->point_count && !points))
        return art_no_memory(error);
    for (int i = 0; i < object->point_count; i++) {
        const art_point at =
            art_matrix_apply(object->place, object->points[i].x, object->points[i].y);
        points[i] = (hb_vec2){within_map(at.x - object->at.x), within_map(at.y - object->at.y)};
    }
    const int tile = object->tile ? object->tile->number : 0;
    *entity = (hb_map_entity){.label = object->label,
                              .layer = job->entity_layer_count - 1,
                              .at = {within_map(object->at.x), within_map(object->at.y)},
                              .size = {(float)object->size.x, (float)object->size.y},
                              .angle = (float)object->angle,
                              .tile = tile ? (hb_cell)tile | object->flips : 0,
                              .points = points,
                              .point_count = object->point_count,
                              .object_count = job->object_count - first_object};
    if (entity->label.id < 0)
        entity->label.id = 0;
    return HB_OK;
}

hb_status level_add_entities(level_compiler *job, const art_level_layer *layer, hb_error *error)
{
    hb_map_label *label = ART_APPEND(job->arena, job->entity_layers, job->entity_layer_count);
    if (!label)
        return art_no_memory(error);
    *label = layer->label;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < layer->object_count; i++) {
        const int first_object = job->object_count;
        status = add_parts(job, layer, &layer->objects[i], error);
        if (!status)
            status = add_entity(job, &layer->objects[i], first_object, error);
        if (status)
            locate_object(&layer->objects[i], i, error);
    }
    return status;
}
