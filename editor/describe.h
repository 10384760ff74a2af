// The project, as the page is told of it. editor/page/types.js has the same shapes.
#ifndef EDITOR_DESCRIBE_H
#define EDITOR_DESCRIBE_H

#include "session.h"

#include "export/emit.h"

void editor_emit_json(art_emitter *json, const char *key, const json_t *value);

// Adds to an object all that the page has not been sent yet.
void editor_emit_update(editor_session *editor, art_emitter *json);

// The recipe's file, as it was last read.
void editor_emit_file(const editor_session *editor, art_emitter *json);

// One frame in full, as an item of an array.
hb_status editor_emit_view(const editor_kind *kind, int frame, art_emitter *json, hb_error *error);

#endif
