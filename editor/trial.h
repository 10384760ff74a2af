// Trying one kind against another. Each reads the two from a request, and adds to its reply.
#ifndef EDITOR_TRIAL_H
#define EDITOR_TRIAL_H

#include "describe.h"

// A kind that bakes, named by "kind".
hb_status editor_requested_kind(const editor_session *editor, const json_t *request,
                                editor_kind **out, hb_error *error);

// Whether the other kind hits on its way from "from" to "to", and whether its pixels do.
hb_status editor_try(editor_session *editor, const json_t *request, art_emitter *reply,
                     hb_error *error);

// Every place from which it would hit, and the gap that the open kind fits through.
hb_status editor_map_danger(editor_session *editor, const json_t *request, art_emitter *reply,
                            hb_error *error);

#endif
