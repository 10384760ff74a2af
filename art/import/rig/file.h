// Rig files: JSON to edit, and .hbr for the core. Errors name the path.
#ifndef ART_IMPORT_RIG_FILE_H
#define ART_IMPORT_RIG_FILE_H

#include "files/log.h"

#include <hitbox/skeleton.h>

// Whether a regular file holds a rig, sound or not, in either form.
bool art_is_rig_file(const char *path);

// The caller destroys `*out`.
hb_status art_load_rig(const char *path, const art_log *log, hb_rig **out, hb_error *error);

// Writes as art_save_file does.
hb_status art_save_rig(const hb_rig *rig, const char *path, bool compiled, hb_error *error);

// A solid's key in JSON, such as "capsule".
const char *art_solid_name(hb_solid_type type);

#endif
