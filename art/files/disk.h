// The file callbacks for a POSIX disk. Nothing else in the library touches one.
#ifndef ART_FILES_DISK_H
#define ART_FILES_DISK_H

#include <hitbox/art.h>

extern const hb_files art_disk_files;

// Replaces a file whole or not at all, keeping its permissions and any symbolic link to it. Devices
// and pipes are written in place. Returns 0 or an errno value.
int art_write_to_disk(const char *path, const void *bytes, size_t size);

#endif
