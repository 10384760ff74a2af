#include "export/writer.h"
#include "support/arena.h"

static hb_status write_hbx(const hb_table *table, const art_options *options, art_buffer *out,
                           hb_error *error)
{
    (void)options;
    size_t size;
    const hb_status status = hb_table_save(table, NULL, 0, &size, error);
    if (status)
        return status;
    char *room = art_extend(out, size);
    return room ? hb_table_save(table, room, size, &size, error) : art_no_memory(error);
}

const art_writer art_hbx_writer = {"hbx", "the table compiled, for hb_table_load", ".hbx",
                                   write_hbx};
