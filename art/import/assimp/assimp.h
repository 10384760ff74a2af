#ifndef ART_IMPORT_ASSIMP_ASSIMP_H
#define ART_IMPORT_ASSIMP_ASSIMP_H

#include "document/model.h"
#include "support/buffer.h"

// Reads a model through Assimp. The caller frees its arena, even on failure. Errors name the path.
hb_status art_load_model(const char *path, const art_context *context, art_model *model,
                         hb_error *error);

// If `content` is glTF or GLB, marks the tracks that step. Assimp drops that.
hb_status art_read_gltf_samplers(const art_buffer *content, const char *path,
                                 const art_context *context, art_model *model, hb_error *error);

#endif
