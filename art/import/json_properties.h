// Editors' custom fields, which may nest, as a label's flat properties.
#ifndef ART_IMPORT_JSON_PROPERTIES_H
#define ART_IMPORT_JSON_PROPERTIES_H

#include "document/level.h"
#include "support/json.h"

// Adds a number, string or boolean under `key`, an object's members as "key.member", and an
// array's items as "key.0" and so on. Null adds nothing.
hb_status art_add_json_property(art_level *level, hb_map_label *label, const char *key,
                                const json_t *value, hb_error *error);

#endif
