// Drawing pictures. A canvas is an opaque image; everything is clipped to it.
#ifndef ART_INSPECT_DRAW_CANVAS_H
#define ART_INSPECT_DRAW_CANVAS_H

#include "document/sprite.h"
#include "export/png.h"

// 0xRRGGBBAA.
typedef uint32_t art_colour;

#define ART_BACKGROUND 0x14161fffU
#define ART_INK 0xe8eaf2ffU
#define ART_FAINT_INK 0x9096abffU

enum {
    ART_MAX_CANVAS_PIXELS = 1 << 27,
    ART_MAX_SCALE = HB_MAX_PICTURE_SCALE,
    ART_GLYPH_WIDTH = 6, // With the gap after it.
    ART_GLYPH_HEIGHT = 9,
};

// Where the game's pixels land on a canvas: (x, y) goes to (left + x * scale, top + y * scale).
typedef struct art_view {
    double left, top, scale;
} art_view;

// Filled with ART_BACKGROUND. The caller gives it to art_canvas_free.
hb_status art_canvas_create(int64_t width, int64_t height, art_image *out, hb_error *error);
void art_canvas_free(art_image *canvas);

// A whole scale that brings `side` pixels up to about `wanted`, or a fraction that brings a very
// long side down to at most 4096.
double art_choose_scale(int side, int wanted);

// These two work in the canvas's own pixels.
void art_fill(const art_image *canvas, hb_pixel_box box, art_colour colour);
void art_draw_line(const art_image *canvas, int x0, int y0, int x1, int y1, art_colour colour);

// These take the game's pixels.
void art_fill_area(const art_image *canvas, art_view view, hb_pixel_box area, art_colour colour);
void art_draw_checks(const art_image *canvas, art_view view, hb_pixel_box area);
void art_draw_image(const art_image *canvas, art_view view, const art_image *image, int x, int y);
void art_draw_cross(const art_image *canvas, art_view view, hb_vec2 at, art_colour colour);

// A solid outline, filled as strongly as the colour's alpha says. A point is drawn as a cross.
void art_draw_shape(const art_image *canvas, art_view view, const hb_shape *shape, hb_vec2 at,
                    art_colour colour);

// The same for a role in every picture, with alpha for a light fill.
art_colour art_role_colour(const char *role);

// As that, for a picture whose roles are all known, so that no two look alike.
void art_colour_roles(const char *const *roles, int count, art_colour *colours);

// Text with its top-left at a canvas pixel, magnified `size` times. What is not ASCII is a box.
void art_draw_text(const art_image *canvas, int x, int y, int size, const char *text,
                   art_colour colour);
int art_text_width(const char *text, int size);

#endif
