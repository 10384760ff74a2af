// The compiled forms, which the core saves and loads.
#include "export/writer.h"

hb_status art_write_hbx(const hb_table *table, const art_options *options, art_buffer *out,
                        hb_error *error)
{
    (void)options;
    size_t size;
    const hb_status status = hb_table_save(table, NULL, 0, &size, error);
    return status ? status : hb_table_save(table, art_extend(out, size), size, &size, error);
}

hb_status art_write_hbm(const hb_map *map, art_buffer *out, hb_error *error)
{
    size_t size;
    const hb_status status = hb_map_save(map, NULL, 0, &size, error);
    return status ? status : hb_map_save(map, art_extend(out, size), size, &size, error);
}

hb_status art_write_hbr(const hb_rig *rig, art_buffer *out, hb_error *error)
{
    size_t size;
    const hb_status status = hb_rig_save(rig, NULL, 0, &size, error);
    return status ? status : hb_rig_save(rig, art_extend(out, size), size, &size, error);
}

const art_writer art_hbx_writer = {"hbx", "the table compiled, for hb_table_load", ".hbx",
                                   .write = art_write_hbx};
