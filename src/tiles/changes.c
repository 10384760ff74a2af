// Changes are stored as the map's identity (64 bits), and then the records of edits.h.
#include "tiles/changes.h"

#include "base/error.h"
#include "tiles/edits.h"

uint64_t hb_map_identity(const hb_map *map)
{
    return map->hash;
}

uint64_t hb_map_changes_hash(const hb_map *map)
{
    return map->edit_hash;
}

bool hb_map_has_records(const hb_map *map)
{
    return map->off_count || map->patches.differing.count;
}

void hb_write_map_records(const hb_map *map, hb_writer *writer)
{
    hb_write_switches(map, writer);
    hb_write_patches(map, writer);
    hb_write_i32(writer, HB_RECORD_END);
}

void hb_map_write_changes(const hb_map *map, hb_writer *writer)
{
    hb_write_number(writer, map->hash, 8);
    hb_write_changed_cells(map, writer);
    hb_write_map_records(map, writer);
}

hb_status hb_prepare_map_records(hb_map *map, hb_reader *reader, hb_error *error)
{
    for (;;) {
        const int32_t tag = hb_read_i32(reader);
        if (tag == HB_RECORD_END)
            return HB_OK;
        const hb_status status = tag == HB_RECORD_SWITCH ? hb_prepare_switch(map, reader)
                                 : tag == HB_RECORD_PATCH
                                     ? hb_prepare_patch(map, reader)
                                     : hb_prepare_changed_cell(map, reader, tag);
        if (reader->overrun)
            return hb_fail(error, HB_ERR_FORMAT, "the map's changes end early");
        if (status == HB_ERR_MEMORY)
            return hb_fail(error, status, "no memory for the map's changes");
        if (status)
            return hb_fail(error, HB_ERR_FORMAT, "a change does not fit the map");
    }
}

hb_status hb_map_prepare_changes(hb_map *map, hb_reader *reader, hb_error *error)
{
    if (hb_read_number(reader, 8) != map->hash)
        return hb_fail(error, HB_ERR_FORMAT, "the changed cells are those of another map");
    return hb_prepare_map_records(map, reader, error);
}

void hb_apply_map_records(hb_map *map, hb_reader *reader)
{
    for (int32_t tag; (tag = hb_read_i32(reader)) != HB_RECORD_END;) {
        if (tag == HB_RECORD_SWITCH)
            hb_apply_switch(map, reader);
        else if (tag == HB_RECORD_PATCH)
            hb_apply_patch(map, reader);
        else
            hb_apply_changed_cell(map, reader, tag);
    }
}

void hb_map_apply_changes(hb_map *map, hb_reader *reader)
{
    hb_revert_switches(map);
    map->patches.restores++;
    hb_revert_cells(map);
    hb_read_number(reader, 8);
    hb_apply_map_records(map, reader);
    hb_revert_unread_patches(map);
}
