// Outlines that the core cannot take as they are: concave, or of more than HB_MAX_VERTICES.
#ifndef ART_DOCUMENT_OUTLINE_H
#define ART_DOCUMENT_OUTLINE_H

#include "document/sprite.h"

enum { ART_MAX_OUTLINE = 2048 };

// Adds convex polygons that cover exactly the inside of an outline, without overlapping. It may run
// either way, and may repeat its first vertex. One that hb_polygon takes stays a single part:
// that is any order of up to HB_MAX_VERTICES corners of a convex shape, so such a bow tie becomes
// its hull. Any other outline that crosses or touches itself is refused.
hb_status art_add_outline(art_sprite *sprite, art_frame *frame, const char *role,
                          const hb_vec2 *vertices, int count, hb_error *error);

#endif
