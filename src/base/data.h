// Keeping a game's data in a table or a map: check and measure it all, allocate once, then copy.
#ifndef HB_BASE_DATA_H
#define HB_BASE_DATA_H

#include "base/bytes.h"

#include <hitbox/data.h>

// What a property counts toward HB_MAX_DATA_BYTES: fixed, so that every machine has one limit.
enum { HB_COUNTED_PROPERTY_BYTES = 32 };

typedef struct hb_data_size {
    size_t properties, text_bytes;
} hb_data_size;

// Room that was allocated for an hb_data_size. Each pointer moves on as its room is used.
typedef struct hb_data_room {
    hb_property *properties;
    char *text;
} hb_data_room;

// Checks data, which may be NULL, and adds what its copy needs to `total`.
hb_status hb_data_check(const hb_data *data, hb_data_size *total, hb_error *error);

// The same for a name that may be NULL or empty. `what` is such as "part" or "object".
hb_status hb_data_check_name(const char *name, const char *what, hb_data_size *total,
                             hb_error *error);

// Copies what has been checked. No name becomes "", and takes no room.
hb_data hb_data_copy(const hb_data *data, hb_data_room *room);
const char *hb_data_copy_name(const char *name, hb_data_room *room);

// Stored data is a count (u16), and for each property its key, its type (a byte), and then a
// double, text or a byte. NULL is stored as no properties.
void hb_write_data(hb_writer *writer, const hb_data *data);

enum { HB_LEAST_STORED_PROPERTY = 3 }; // Bytes, for hb_read_has.

// Reads into `*spare`, which moves on toward `end`. Text stays in the reader's bytes. Running out
// of room counts as an overrun. The result has still to be checked.
hb_data hb_read_data(hb_reader *reader, hb_property **spare, const hb_property *end);

#endif
