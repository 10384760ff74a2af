// Formats that we know, and do not read.
#ifndef ART_IMPORT_FOREIGN_H
#define ART_IMPORT_FOREIGN_H

#include <hitbox/base.h>

enum { ART_FOREIGN_BYTES = 4096 }; // As much of a file as is needed.

// What a file is, and what to do about it; or NULL. `data` is followed by a zero byte.
const char *art_name_foreign(const char *path, const uint8_t *data, size_t size);

#endif
