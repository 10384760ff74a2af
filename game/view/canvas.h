// A frame buffer, and what can be drawn on it. Everything is clipped.
#ifndef GAME_VIEW_CANVAS_H
#define GAME_VIEW_CANVAS_H

#include "sim/common.h"
#include "view/pictures.h"

typedef uint32_t colour; // 0xRRGGBB

enum {
    INK = 0x0b0a1c,
    WHITE = 0xf2fbff,
    GREY = 0x8c94bc,
    SLATE = 0x3c4070,
    CYAN = 0x2fd0ea,
    PINK = 0xff48a8,
    RED = 0xff3848,
    ORANGE = 0xff7a2a,
    GOLD = 0xffc84a,
    GREEN = 0x58f080,
    VIOLET = 0x9a58ff,
};
enum { OPAQUE = 256, GLYPH_WIDTH = 6, GLYPH_HEIGHT = 8 };

typedef struct canvas {
    colour pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
    hb_pixel_box clip;
} canvas;

// One frame of a sheet, and how to show it.
typedef struct stamp {
    const picture *sheet;
    int frame, frame_count;
    hb_pose pose; // Its scale is not used.
    colour tint;
    int tint_strength; // Up to OPAQUE.
} stamp;

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

typedef struct text_style {
    colour ink;
    alignment align;
    int scale; // Zero means 1.
} text_style;

static const hb_pixel_box whole_screen = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};

static inline colour mix(colour under, colour over, int strength)
{
    const uint32_t a = (uint32_t)strength, b = OPAQUE - a;
    return (((over & 0xff00ff) * a + (under & 0xff00ff) * b) >> 8 & 0xff00ff) |
           (((over & 0xff00) * a + (under & 0xff00) * b) >> 8 & 0xff00);
}

static inline void plot(canvas *to, int x, int y, colour ink, int strength)
{
    if (x >= to->clip.x0 && x < to->clip.x1 && y >= to->clip.y0 && y < to->clip.y1)
        to->pixels[y][x] = mix(to->pixels[y][x], ink, strength);
}

// One of all_pictures. The name must be there.
const picture *picture_named(const char *name);

void fill_box(canvas *to, hb_pixel_box box, colour ink, int strength);
void draw_panel(canvas *to, hb_pixel_box box, colour border);
void draw_line(canvas *to, hb_vec2 from, hb_vec2 end, colour ink, int strength);
void draw_ring(canvas *to, hb_vec2 centre, float radius, colour ink, int strength);

// With its top-left at (x, y).
void draw_picture(canvas *to, const picture *whole, int x, int y);

// With its centre at `at`. It covers the pixels that the library's mask would.
void draw_stamp(canvas *to, stamp look, hb_vec2 at);

// The font has capitals, digits and some punctuation.
__attribute__((format(printf, 5, 6))) void draw_text(canvas *to, int x, int y, text_style style,
                                                     const char *format, ...);

#endif
