// A still is one baked frame together with its picture.
#ifndef ART_INSPECT_DRAW_STILL_H
#define ART_INSPECT_DRAW_STILL_H

#include "compile/bake.h"

typedef struct art_still {
    const char *kind;
    int number;
    hb_frame frame;
    art_image image;
    int x, y; // The image's top-left, from the origin.
} art_still;

// Borrows its pixels, which last only for the visit, and its parts, which last with the baker.
art_still art_still_of(const art_baked *kind, int frame);

// Copies the pixels into the arena, so that they outlast the visit.
hb_status art_keep_still(art_arena *arena, art_still *still, hb_error *error);

// Drops the parts with other roles. The arena holds the new list.
hb_status art_keep_only_role(art_arena *arena, art_still *still, const char *role, hb_error *error);

// Where the untrimmed picture lies, from the origin.
hb_pixel_box art_still_picture(const art_still *still);

// The whole pixels that hold the picture and every part. Never empty.
hb_pixel_box art_still_extent(const art_still *still);

// The whole pixels that a shape reaches into. All zero if it has no area.
hb_pixel_box art_shape_extent(const hb_shape *shape, hb_vec2 at);

// The smallest box around both. An empty one does not count.
hb_pixel_box art_box_union(hb_pixel_box a, hb_pixel_box b);

hb_pixel_box art_box_move(hb_pixel_box box, int x, int y);

// What both cover, which may be empty.
hb_pixel_box art_box_common(hb_pixel_box a, hb_pixel_box b);

static inline bool art_box_is_empty(hb_pixel_box box)
{
    return box.x0 >= box.x1 || box.y0 >= box.y1;
}

#endif
