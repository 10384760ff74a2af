// Gathering a game's own data, and the labels that hold it, from art files.
#ifndef ART_IMPORT_DATA_H
#define ART_IMPORT_DATA_H

#include "document/sprite.h"

#include <jansson.h>

// Fills in all but the key, and borrows any text. False unless it is a number, a string or a
// boolean.
bool art_json_property(const json_t *value, hb_property *out);

// Copies a property into data that only this has added to, in place of any with its key. One that
// a table could not hold is an error that names the key.
hb_status art_set_property(art_arena *arena, hb_data *data, hb_property property, hb_error *error);

// Reads a flat object into the arena. NULL is no data.
hb_status art_read_data(const json_t *object, art_arena *arena, hb_data *out, hb_error *error);

// Reads the "name" and "data" of an object.
hb_status art_read_label(const json_t *owner, art_arena *arena, hb_label *out, hb_error *error);

// Adds `more`, whose properties win. What `data` pointed to is left as it was, so it may be shared.
hb_status art_merge_data(art_sprite *sprite, hb_data *data, hb_data more, hb_error *error);

#endif
