// Checking and copying a map's labels and entities.
#include "base/data.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "tiles/map.h"

#include <float.h>

typedef struct metadata_size {
    hb_data_size data;
    size_t points;
    bool any_id;
} metadata_size;

static hb_status check_map_label(const hb_map_label *label, metadata_size *size, hb_error *error)
{
    size->any_id |= label->id != 0;
    hb_status status = hb_data_check_name(label->name, "label", &size->data, error);
    if (!status)
        status = hb_data_check_name(label->class_name, "class", &size->data, error);
    return status ? status : hb_data_check(&label->data, &size->data, error);
}

// Messages number the labels from `first`.
static hb_status check_map_labels(const hb_map_label *labels, int count, const char *what,
                                  int first, metadata_size *size, hb_error *error)
{
    for (int i = 0; labels && i < count; i++) {
        const hb_status status = check_map_label(&labels[i], size, error);
        if (status) {
            hb_error_locate(error, "%s %d", what, first + i);
            return status;
        }
    }
    return HB_OK;
}

static bool is_finite_pair(hb_vec2 pair)
{
    return pair.x >= -FLT_MAX && pair.x <= FLT_MAX && pair.y >= -FLT_MAX && pair.y <= FLT_MAX;
}

static hb_status check_entity(const hb_map_entity *entity, int layer_count, metadata_size *size,
                              hb_error *error)
{
    hb_status status = hb_check_reserved(entity->reserved, HB_COUNT_OF(entity->reserved), error);
    if (!status)
        status = hb_check_map_list(entity->points, entity->point_count, HB_MAX_MAP_POINTS, "points",
                                   error);
    if (status)
        return status;
    if (entity->layer < 0 || entity->layer >= hb_max(layer_count, 1))
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no entity layer %d", entity->layer);
    if (entity->object_count < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "it owns %d objects", entity->object_count);
    size->points += (size_t)entity->point_count;
    if (size->points > HB_MAX_MAP_POINTS)
        return hb_fail(error, HB_ERR_LIMIT, "the map has more than %d points", HB_MAX_MAP_POINTS);
    bool finite = is_finite_pair(entity->at) && is_finite_pair(entity->size) &&
                  is_finite_pair((hb_vec2){entity->angle, 0});
    for (int i = 0; i < entity->point_count; i++)
        finite &= is_finite_pair(entity->points[i]);
    if (!finite)
        return hb_fail(error, HB_ERR_ARGUMENT, "its place, size, angle or points are not finite");
    return check_map_label(&entity->label, size, error);
}

static hb_status check_entities(const hb_map *map, const hb_map_metadata *given,
                                metadata_size *size, hb_error *error)
{
    int64_t owned = 0;
    for (int i = 0; i < given->entity_count; i++) {
        const hb_status status =
            check_entity(&given->entities[i], given->entity_layer_count, size, error);
        if (status) {
            hb_error_locate(error, "entity %d (id %d)", i, given->entities[i].label.id);
            return status;
        }
        owned += given->entities[i].object_count;
    }
    if (given->entity_count && owned != map->object_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "the entities own %lld objects, but the map has %ld",
                       (long long)owned, (long)map->object_count);
    return HB_OK;
}

static hb_status check_metadata(const hb_map *map, const hb_map_metadata *given,
                                metadata_size *size, hb_error *error)
{
    hb_status status = hb_check_reserved(given->reserved, HB_COUNT_OF(given->reserved), error);
    if (!status)
        status = hb_check_map_list(given->entity_layers, given->entity_layer_count,
                                   HB_MAX_MAP_ENTITIES, "entity layers", error);
    if (!status)
        status = hb_check_map_list(given->entities, given->entity_count, HB_MAX_MAP_ENTITIES,
                                   "entities", error);
    if (!status)
        status = check_map_labels(&given->map, 1, "map label", 0, size, error);
    if (!status)
        status = check_map_labels(given->tiles, map->tile_count, "tile", 1, size, error);
    if (!status)
        status = check_map_labels(given->layers, map->layer_count, "layer", 0, size, error);
    if (!status)
        status = check_map_labels(given->entity_layers, given->entity_layer_count, "entity layer",
                                  0, size, error);
    return status ? status : check_entities(map, given, size, error);
}

typedef struct metadata_room {
    hb_map_label *tiles, *entity_layers;
    hb_map_entity *entities;
    hb_vec2 *points;
    hb_data_room data;
} metadata_room;

static metadata_room lay_out_metadata(hb_layout *layout, hb_map *map, const hb_map_metadata *given,
                                      const metadata_size *size)
{
    const size_t entities = (size_t)given->entity_count;
    metadata_room room;
    room.tiles =
        hb_layout_add(layout, given->tiles ? (size_t)map->tile_count : 0, sizeof *room.tiles);
    room.entity_layers =
        hb_layout_add(layout, (size_t)given->entity_layer_count, sizeof *room.entity_layers);
    room.entities = hb_layout_add(layout, entities, sizeof *room.entities);
    room.points = hb_layout_add(layout, size->points, sizeof *room.points);
    room.data.properties = hb_layout_add(layout, size->data.properties, sizeof(hb_property));
    room.data.text = hb_layout_add(layout, size->data.text_bytes, 1);
    map->metadata.ids = hb_layout_add(layout, 2 * entities, sizeof(uint64_t)); // Half is to sort.
    map->metadata.object_entities =
        entities ? hb_layout_add(layout, (size_t)map->object_count, sizeof(uint32_t)) : NULL;
    return room;
}

static hb_map_label copy_map_label(const hb_map_label *label, hb_data_room *room)
{
    hb_map_label copy = {.id = label->id};
    copy.name = hb_data_copy_name(label->name, room);
    copy.class_name = hb_data_copy_name(label->class_name, room);
    copy.data = hb_data_copy(&label->data, room);
    return copy;
}

static void copy_entities(hb_kept_metadata *kept, const hb_map_metadata *given, metadata_room *room)
{
    int objects = 0;
    for (int i = 0; i < given->entity_count; i++) {
        const hb_map_entity *from = &given->entities[i];
        hb_map_entity *entity = &room->entities[i];
        *entity = *from;
        entity->label = copy_map_label(&from->label, &room->data);
        entity->points = from->point_count ? room->points : NULL;
        for (int j = 0; j < from->point_count; j++)
            *room->points++ = from->points[j];
        entity->first_object = objects;
        for (int j = 0; j < from->object_count; j++)
            kept->object_entities[objects++] = (uint32_t)i;
        kept->ids[i] = (uint64_t)(uint32_t)from->label.id << 32 | (uint32_t)i;
    }
    hb_sort_unique(kept->ids, kept->ids + given->entity_count, (size_t)given->entity_count);
}

static hb_status copy_metadata(hb_map *map, const hb_map_metadata *given, const metadata_size *size,
                               hb_error *error)
{
    hb_kept_metadata *kept = &map->metadata;
    hb_layout layout = {0};
    lay_out_metadata(&layout, map, given, size);
    kept->block_bytes = (size_t)layout.size;
    kept->block = hb_allocate(&map->allocator, 1, kept->block_bytes);
    if (!kept->block)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a map's labels");
    layout = (hb_layout){.block = kept->block};
    metadata_room room = lay_out_metadata(&layout, map, given, size);

    kept->copy = (hb_map_metadata){.map = copy_map_label(&given->map, &room.data),
                                   .tiles = given->tiles ? room.tiles : NULL,
                                   .entity_layers = room.entity_layers,
                                   .entity_layer_count = given->entity_layer_count,
                                   .entities = room.entities,
                                   .entity_count = given->entity_count};
    for (int32_t i = 0; given->tiles && i < map->tile_count; i++)
        room.tiles[i] = copy_map_label(&given->tiles[i], &room.data);
    for (int32_t i = 0; given->layers && i < map->layer_count; i++) {
        map->layers[i].label = copy_map_label(&given->layers[i], &room.data);
        map->layers[i].label.name = map->layers[i].name;
    }
    for (int i = 0; i < given->entity_layer_count; i++)
        room.entity_layers[i] = copy_map_label(&given->entity_layers[i], &room.data);
    copy_entities(kept, given, &room);
    return HB_OK;
}

hb_status hb_map_keep_metadata(hb_map *map, const hb_map_metadata *metadata, hb_error *error)
{
    static const hb_map_metadata none = {0};
    const hb_map_metadata *given = metadata ? metadata : &none;
    metadata_size size = {0};
    hb_status status = check_metadata(map, given, &size, error);
    // Metadata that says nothing is not kept, so the map still saves as version 1.
    if (!status &&
        (size.any_id || size.data.text_bytes || given->entity_count || given->entity_layer_count))
        status = copy_metadata(map, given, &size, error);
    if (status)
        return status;
    map->entity_count = given->entity_count ? given->entity_count : map->object_count;
    map->entities_off =
        hb_allocate_zeroed(&map->allocator, hb_map_switch_words(map), sizeof *map->entities_off);
    return map->entities_off ? HB_OK : hb_fail(error, HB_ERR_MEMORY, "no memory for a map");
}
