// A map's copy of its labels and entities. None of it changes what collides, so it is no part of
// the map's identity: properties can be retuned and old snapshots still fit.
#ifndef HB_TILES_METADATA_H
#define HB_TILES_METADATA_H

#include "base/bytes.h"

#include <hitbox/entity.h>

// All zero for a map that has none.
typedef struct hb_kept_metadata {
    hb_map_metadata copy;
    uint32_t *object_entities; // Each object's owner. NULL if no entities were given.
    uint64_t *ids;             // Sorted: each entity's id, above its number.
    void *block;               // Holds all of the arrays.
    size_t block_bytes;
} hb_kept_metadata;

// Checks and copies metadata, which may be NULL, and switches every entity on. The map's layers
// have their names.
hb_status hb_map_keep_metadata(hb_map *map, const hb_map_metadata *metadata, hb_error *error);

// For a map that has some. Reading takes the place of hb_map_keep_metadata.
void hb_write_metadata(hb_writer *writer, const hb_map *map);
hb_status hb_read_metadata(hb_reader *reader, hb_map *map, hb_error *error);

#endif
