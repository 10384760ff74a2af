// A frame's errors as JSON, for the audit page and the editor to paint.
#ifndef ART_INSPECT_AUDIT_MARKS_H
#define ART_INSPECT_AUDIT_MARKS_H

#include "export/emit.h"
#include "inspect/audit/audit.h"

// The pixels that are in `pixels` but not `except`, which may be NULL, as x, y and length for each
// run.
void art_emit_runs(art_emitter *json, const char *key, const hb_shape *pixels,
                   const hb_shape *except);

void art_emit_pixel_box(art_emitter *json, const char *key, hb_pixel_box box);

// Adds to an object where a frame's picture lies, or else its silhouette, and each role's phantom
// and missed pixels.
hb_status art_emit_marks(art_emitter *json, const art_audit_kind *kind, int number,
                         hb_error *error);

#endif
