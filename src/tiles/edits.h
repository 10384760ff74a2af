// The kinds of change that a map takes, each as changes.c stores it: a record that starts with a
// 32-bit tag. A tag of zero or more is the layer of a changed cell.
//
// `prepare` reads the rest of a record, checks it and takes any memory that it needs. `apply` then
// reads the same bytes, and cannot fail. `revert` takes back every change of its kind.
#ifndef HB_TILES_EDITS_H
#define HB_TILES_EDITS_H

#include "tiles/changes.h"
#include "tiles/map.h"

enum { HB_RECORD_END = -1, HB_RECORD_SWITCH = -2, HB_RECORD_PATCH = -3 };

// cells.c: x, y and the cell.
void hb_write_changed_cells(const hb_map *map, hb_writer *writer);
hb_status hb_prepare_changed_cell(hb_map *map, hb_reader *reader, int32_t layer);
void hb_apply_changed_cell(hb_map *map, hb_reader *reader, int32_t layer);
void hb_revert_cells(hb_map *map);
void hb_free_edited_chunks(hb_map *map);

// entities.c: the number of an entity that is off.
void hb_write_switches(const hb_map *map, hb_writer *writer);
hb_status hb_prepare_switch(const hb_map *map, hb_reader *reader);
void hb_apply_switch(hb_map *map, hb_reader *reader);
void hb_revert_switches(hb_map *map);

// patch.c and patch_store.c. A restore leaves most pixels as they are, so patches are not reverted
// first: a record sets the whole of its patch, and those that had none are reverted afterwards.
void hb_write_patches(const hb_map *map, hb_writer *writer);
hb_status hb_prepare_patch(hb_map *map, hb_reader *reader);
void hb_apply_patch(hb_map *map, hb_reader *reader);
void hb_revert_unread_patches(hb_map *map);
void hb_free_patches(hb_map *map);

// changes.c: all records up to the end's. A saved map holds its cells as they are, and the other
// changes as records.
void hb_write_map_records(const hb_map *map, hb_writer *writer);
hb_status hb_prepare_map_records(hb_map *map, hb_reader *reader, hb_error *error);
void hb_apply_map_records(hb_map *map, hb_reader *reader);

#endif
