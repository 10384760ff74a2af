// Taking paths apart. Nothing here touches the disk.
#ifndef ART_FILES_PATH_H
#define ART_FILES_PATH_H

#include "support/arena.h"

// What follows the last slash.
const char *art_base_name(const char *path);

// From the base name's last dot on, or else the empty end of `path`. A leading dot does not count.
const char *art_extension(const char *path);

// Whether the extension is in a list such as ".ase .aseprite", in any letter case.
bool art_has_extension(const char *path, const char *list);

// The path of a file that the file at `path` refers to. NULL without memory.
char *art_path_beside(art_arena *arena, const char *path, const char *relative);

// Takes out ".", ".." and spare slashes, by the text alone. False if the path is too long.
typedef char art_plain_path[4096];
bool art_simplify_path(const char *path, art_plain_path out);

#endif
