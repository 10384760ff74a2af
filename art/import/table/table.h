// Pieces of table JSON, for other files that hold hand-written shapes.
#ifndef ART_IMPORT_TABLE_TABLE_H
#define ART_IMPORT_TABLE_TABLE_H

#include "document/sprite.h"

#include <jansson.h>

// Adds an array of parts, each such as {"role": "hurt", "box": [0, 0, 8, 8]}, to a frame.
hb_status art_read_json_parts(const json_t *parts, art_sprite *sprite, art_frame *frame,
                              hb_error *error);

// Adds one of them.
hb_status art_read_json_part(const json_t *part, art_sprite *sprite, art_frame *frame,
                             hb_error *error);

// Adds an object of clips, each such as "idle": {"frames": [0], "loop": 0}, to a kind.
hb_status art_read_json_clips(const json_t *clips, art_sprite *sprite, art_kind *kind,
                              hb_error *error);

// Adds the kinds of a whole table.
hb_status art_read_json_table(const json_t *table, art_sprite *sprite, hb_error *error);

#endif
