// A MUGEN or Ikemen character: a .def that names an .air of boxes and timing, and an .sff of
// pictures.
#ifndef ART_IMPORT_MUGEN_MUGEN_H
#define ART_IMPORT_MUGEN_MUGEN_H

#include "import/reader.h"

// How an element shows its sprite: scaled about the sprite's axis, turned, and then moved.
typedef struct mugen_element {
    int group, number;
    int x, y;
    hb_vec2 scale; // Negative for a flip.
    float angle;   // Degrees, anticlockwise.
    int line;
} mugen_element;

bool mugen_is_air(const art_source *source);

// Adds one kind, which has a frame for each of `*elements`.
hb_status mugen_parse_air(const art_source *source, art_sprite *sprite, mugen_element **elements,
                          hb_error *error);

// Gives each frame of the sprite's kind its picture from the sprite file at `path`. Unless it
// `collides`, the picture is only for showing, and the baked frame stays as it was. Errors name the
// path.
hb_status mugen_add_pictures(const char *path, const mugen_element *elements, bool collides,
                             const art_options *options, art_sprite *sprite, hb_error *error);

#endif
