// Rig files: JSON to edit, and .hbr for the core.
#ifndef ART_IMPORT_RIG_RIG_H
#define ART_IMPORT_RIG_RIG_H

#include "files/context.h"

// The caller destroys `*out`. Errors name the path.
hb_status art_load_rig(const char *path, const art_context *context, hb_rig **out, hb_error *error);

#endif
