// Assimp's reads, such as of a glTF's .bin, sent through our own callbacks and log.
#ifndef ART_IMPORT_ASSIMP_FILES_H
#define ART_IMPORT_ASSIMP_FILES_H

#include "files/file.h"

#include <assimp/cfileio.h>

typedef struct assimp_files {
    const char *path;          // Of the model, which Assimp opens many times,
    const art_buffer *content; // and what that holds.
    const art_context *context;
    bool starved; // A file was refused for want of memory.
} assimp_files;

struct aiFileIO assimp_callbacks(assimp_files *files);

#endif
