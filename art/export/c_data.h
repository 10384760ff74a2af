// Names and data in plain C tables: an array for each key, beside the kinds, frames or boxes.
#ifndef ART_EXPORT_C_DATA_H
#define ART_EXPORT_C_DATA_H

#include "support/arena.h"
#include "support/buffer.h"

#include <hitbox/table.h>

// The labels of all the kinds, frames or boxes, in order. A zeroed list is empty.
typedef struct art_c_rows {
    hb_label *labels;
    int count;
} art_c_rows;

// Prints hbt_OWNER_name, and hbt_OWNER_KEY for each key. With neither, it prints nothing.
hb_status art_print_c_columns(art_buffer *out, const char *owner, const art_c_rows *rows,
                              hb_error *error);

#endif
