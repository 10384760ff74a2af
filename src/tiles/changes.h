// All that differs from the map as it was made, for snapshots. Two maps made alike that are now
// in the same state write the same bytes and have the same hash, whatever their past.
#ifndef HB_TILES_CHANGES_H
#define HB_TILES_CHANGES_H

#include "base/bytes.h"

#include <hitbox/tiles.h>

// Of the map as it was made, whether by hb_map_create or from its saved bytes.
uint64_t hb_map_identity(const hb_map *map);

// Of the changed cells; zero when there are none. It is kept up to date, so it costs nothing.
uint64_t hb_map_changes_hash(const hb_map *map);

// Whether any entity is off, or any pixel carved or filled. Version 1 of a format holds neither.
bool hb_map_has_records(const hb_map *map);

void hb_map_write_changes(const hb_map *map, hb_writer *writer);

// Reads past what hb_map_write_changes wrote, checks it, and takes whatever memory it needs, which
// is none if this map wrote it. No cell changes. HB_ERR_FORMAT if it is damaged or another map's.
hb_status hb_map_prepare_changes(hb_map *map, hb_reader *reader, hb_error *error);

// Reads the same bytes again, and makes them the map's only changes. It cannot fail.
void hb_map_apply_changes(hb_map *map, hb_reader *reader);

#endif
