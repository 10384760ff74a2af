/// What a level's designer said about a map: its entities, and the names, classes and properties
/// of those, of its tiles and layers, and of the map itself.
///
/// An entity is one thing placed in the editor: a coin, a door, a spawn point. It owns any number
/// of the map's objects: several if it is concave, and none if it is only a marker.
///
///     hb_map_entity start;
///     if (hb_map_get_entity(map, hb_map_find_entity(map, "start", NULL, 0), &start))
///         hb_actor_teleport(world, player, start.at, NULL);
///
///     const int coin = hb_map_find_role(map, "coin");
///     if (coin >= 0 && hb_map_overlap(map, &body, at, 1U << coin, &part, 1) && part.layer == -1)
///         hb_map_enable_entity(map, hb_map_entity_of(map, part.part), false, NULL);
///
/// All that these calls return belongs to the map. They never allocate, and take NULL as a map with
/// nothing in it. Only hb_map_enable_entity changes the map; the rest are safe from many threads.
#ifndef HITBOX_ENTITY_H
#define HITBOX_ENTITY_H

#include "data.h"
#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_MAX_MAP_ENTITIES = 1 << 20,
    HB_MAX_MAP_POINTS = 1 << 22, ///< In the outlines of all entities.
};

/// Names and classes are UTF-8 of up to HB_MAX_NAME bytes, and need not be unique. NULL is read
/// back as "".
typedef struct hb_map_label {
    int id; ///< The editor's number for it.
    const char *name;
    const char *class_name;
    hb_data data; ///< Its custom properties.
} hb_map_label;

typedef struct hb_map_entity {
    hb_map_label label;
    int layer;    ///< An index into the entity layers. Zero if the map has none.
    hb_vec2 at;   ///< Where the editor placed it, in the map's pixels.
    hb_vec2 size; ///< Before it is turned.
    float angle;  ///< In degrees, clockwise about `at`.
    hb_cell tile; ///< The tile that shows it, or zero. It is only kept: shapes come from objects.
    /// A line or an outline, such as a lift's route, as offsets from `at`. It collides with
    /// nothing.
    const hb_vec2 *points;
    int point_count;
    /// Its run of the map's objects, which may be empty. Each entity's run starts where the last
    /// one's ends, so hb_map_create does not read `first_object`.
    int first_object, object_count;
    uint64_t reserved[2];
} hb_map_entity;

/// For hb_map_options.metadata. hb_map_create copies it, and all that it points to.
struct hb_map_metadata {
    hb_map_label map;
    const hb_map_label *tiles;  ///< NULL, or one for each tile. `tiles[0]` is tile 1's.
    const hb_map_label *layers; ///< NULL, or one for each layer, whose own name is the one kept.
    const hb_map_label *entity_layers; ///< Tiled's object layers, or LDtk's entity layers.
    int entity_layer_count;
    /// Between them they own every object. In a map that is given none, each object is an entity,
    /// with the same number and an empty label.
    const hb_map_entity *entities;
    int entity_count;
    uint64_t reserved[4];
};

typedef enum hb_map_label_owner {
    HB_LABEL_MAP = 0,          ///< Its number is zero.
    HB_LABEL_TILE = 1,         ///< Numbered from 1, as `cell & HB_CELL_TILE` gives.
    HB_LABEL_LAYER = 2,        ///< A layer of tiles.
    HB_LABEL_ENTITY_LAYER = 3, ///< Numbered as in hb_map_entity.layer.
    HB_LABEL_ENTITY = 4,
} hb_map_label_owner;

/// A label, in constant time. One that was never given is empty. NULL if there is no such owner.
HB_API const hb_map_label *hb_map_label_of(const hb_map *map, hb_map_label_owner owner, int number);

/// The label of the entity or the tile that a part belongs to: what a hit, or a walker's floor, is
/// made of. Only `layer`, `cell` and `part` are read. It is never NULL: otherwise it is empty.
HB_API const hb_map_label *hb_map_part_label(const hb_map *map, const hb_map_part *part);

/// Entities are numbered from zero, in the order that they were given.
HB_API int hb_map_entity_count(const hb_map *map);

/// Reads an entity back. False, with nothing written, if there is none of that number.
HB_API bool hb_map_get_entity(const hb_map *map, int entity, hb_map_entity *out);

/// The first entity, from number `first` on, with this name and class. NULL matches any. -1 when
/// there is none. It looks at each in turn, so keep the number rather than ask in every frame.
HB_API int hb_map_find_entity(const hb_map *map, const char *name, const char *class_name,
                              int first);

/// The first entity with this id, which is how one entity's property refers to another. -1 when
/// there is none. Its time grows with the logarithm of their number.
HB_API int hb_map_find_entity_by_id(const hb_map *map, int id);

/// The entity that owns an object: the `part` of a hit whose layer is -1. -1 if there is no such
/// object.
HB_API int hb_map_entity_of(const hb_map *map, int object);

/// Switches an entity off, or on again. No query, walker or rule meets the objects of one that is
/// off. A world's snapshots and hash cover the switches, and hb_map_save keeps them. It needs the
/// map to itself, as hb_map_set does.
/// @return HB_ERR_ARGUMENT if there is no entity of that number.
HB_API hb_status hb_map_enable_entity(hb_map *map, int entity, bool enabled, hb_error *error);

/// Whether an entity exists, and is switched on, as all are at first.
HB_API bool hb_map_entity_is_enabled(const hb_map *map, int entity);

#ifdef __cplusplus
}
#endif

#endif
