#include "inspect/draw/canvas.h"
#include "support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STRIP_WIDTH = 512 };

hb_status art_canvas_create(int64_t width, int64_t height, art_image *out, hb_error *error)
{
    *out = (art_image){0};
    if (width < 1 || height < 1 || width > ART_MAX_CANVAS_PIXELS / height)
        return hb_fail(error, HB_ERR_LIMIT,
                       "the picture would be %" PRId64 "x%" PRId64 "; the limit is %d pixels",
                       width, height, ART_MAX_CANVAS_PIXELS);
    uint8_t *rgba = calloc((size_t)(width * height), 4);
    if (!rgba)
        return art_no_memory(error);
    *out = (art_image){rgba, (int)width, (int)height, (size_t)width * 4};
    art_fill(out, (hb_pixel_box){0, 0, out->width, 1}, ART_BACKGROUND);
    for (int y = 1; y < out->height; y++)
        memcpy(art_pixel(out, 0, y), rgba, out->stride);
    return HB_OK;
}

void art_canvas_free(art_image *canvas)
{
    free(canvas->rgba);
    *canvas = (art_image){0};
}

double art_choose_scale(int side, int wanted)
{
    double scale = hb_clamp(wanted / hb_max(side, 1), 1, 16);
    while (side * scale > 4096)
        scale /= 2;
    return scale;
}

static void blend(uint8_t *pixel, art_colour colour)
{
    const uint32_t alpha = colour & 0xff;
    for (int i = 0; i < 3; i++) {
        const uint32_t ink = colour >> (24 - 8 * i) & 0xff;
        pixel[i] = (uint8_t)((ink * alpha + pixel[i] * (255 - alpha) + 127) / 255);
    }
    pixel[3] = 255;
}

void art_fill(const art_image *canvas, hb_pixel_box box, art_colour colour)
{
    for (int y = hb_max(box.y0, 0); y < hb_min(box.y1, canvas->height); y++)
        for (int x = hb_max(box.x0, 0); x < hb_min(box.x1, canvas->width); x++)
            blend(art_pixel(canvas, x, y), colour);
}

void art_draw_line(const art_image *canvas, int x0, int y0, int x1, int y1, art_colour colour)
{
    const int64_t dx = (int64_t)x1 - x0, dy = (int64_t)y1 - y0;
    const int64_t steps = hb_max64(hb_max64(hb_abs64(dx), hb_abs64(dy)), 1);
    for (int64_t i = 0; i <= steps; i++) {
        const int64_t x = x0 + hb_floor_divide(dx * i + steps / 2, steps);
        const int64_t y = y0 + hb_floor_divide(dy * i + steps / 2, steps);
        if (x >= 0 && y >= 0 && x < canvas->width && y < canvas->height)
            blend(art_pixel(canvas, (int)x, (int)y), colour);
    }
}

// Keeps a coordinate within a few pixels of the canvas, so that it fits an int.
static int near_canvas(double value, int side)
{
    return (int)fmin(fmax(value, -8), side + 8);
}

// The canvas pixels that a box of the game's pixels touches.
static hb_pixel_box cover(const art_image *canvas, art_view view, double x0, double y0, double x1,
                          double y1)
{
    return (hb_pixel_box){
        hb_max(near_canvas(floor(view.left + x0 * view.scale), canvas->width), 0),
        hb_max(near_canvas(floor(view.top + y0 * view.scale), canvas->height), 0),
        hb_min(near_canvas(ceil(view.left + x1 * view.scale), canvas->width), canvas->width),
        hb_min(near_canvas(ceil(view.top + y1 * view.scale), canvas->height), canvas->height)};
}

void art_fill_area(const art_image *canvas, art_view view, hb_pixel_box area, art_colour colour)
{
    art_fill(canvas, cover(canvas, view, area.x0, area.y0, area.x1, area.y1), colour);
}

void art_draw_checks(const art_image *canvas, art_view view, hb_pixel_box area)
{
    const hb_pixel_box box = cover(canvas, view, area.x0, area.y0, area.x1, area.y1);
    const int side = view.scale >= 4 ? (int)view.scale : 8;
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            blend(art_pixel(canvas, x, y),
                  ((x - box.x0) / side + (y - box.y0) / side) % 2 ? 0x232634ffU : 0x292d3dffU);
}

void art_draw_image(const art_image *canvas, art_view view, const art_image *image, int x, int y)
{
    if (!image->rgba)
        return;
    const hb_pixel_box box = cover(canvas, view, x, y, x + image->width, y + image->height);
    for (int row = box.y0; row < box.y1; row++) {
        const int from_y = (int)((row + 0.5 - view.top) / view.scale - y);
        for (int column = box.x0; column < box.x1; column++) {
            const int from_x = (int)((column + 0.5 - view.left) / view.scale - x);
            const uint8_t *from = art_pixel(image, hb_clamp(from_x, 0, image->width - 1),
                                            hb_clamp(from_y, 0, image->height - 1));
            blend(art_pixel(canvas, column, row),
                  (uint32_t)from[0] << 24 | (uint32_t)(from[1] << 16 | from[2] << 8 | from[3]));
        }
    }
}

void art_draw_cross(const art_image *canvas, art_view view, hb_vec2 at, art_colour colour)
{
    const int x = near_canvas(floor(view.left + at.x * view.scale), canvas->width);
    const int y = near_canvas(floor(view.top + at.y * view.scale), canvas->height);
    art_draw_line(canvas, x - 4, y, x + 4, y, colour);
    art_draw_line(canvas, x, y - 4, x, y + 4, colour);
}

// A shape whose origin is the view's.
typedef struct shape_in_view {
    const hb_shape *shape;
    art_view view;
} shape_in_view;

// Whether the canvas pixels from x0 up to x1 of a row share area with the shape.
static bool covers(const shape_in_view *seen, int x0, int x1, int y)
{
    const art_view view = seen->view;
    const double cells = HB_GRID, most = HB_MAX_EXTENT * cells;
    const double left = floor((x0 - view.left) * cells / view.scale);
    const double top = floor((y - view.top) * cells / view.scale);
    const double right = ceil((x1 - view.left) * cells / view.scale);
    const double bottom = ceil((y + 1 - view.top) * cells / view.scale);
    // A shape may reach twice as far as a box can, so the box is placed rather than offset.
    const hb_shape span = hb_box(0, 0, (float)(fmin(right - left, most) / cells),
                                 (float)(fmin(bottom - top, most) / cells));
    return hb_overlap(seen->shape, (hb_vec2){0, 0}, &span,
                      (hb_vec2){(float)(left / cells), (float)(top / cells)});
}

// The same for each pixel in turn, when it lies within one pixel of a mask.
static void mark_mask_row(const shape_in_view *seen, int x0, int x1, int y, bool *marks)
{
    const hb_shape *shape = seen->shape;
    const int64_t scale = (int64_t)seen->view.scale;
    const int row = (int)hb_floor_divide(y - (int64_t)seen->view.top, scale);
    for (int x = x0, end; x < x1; x = end) {
        const int64_t column = hb_floor_divide(x - (int64_t)seen->view.left, scale);
        end = (int)hb_min64((int64_t)seen->view.left + (column + 1) * scale, x1);
        memset(marks + (x - x0),
               hb_mask_get(shape->mask, (int)column - hb_floor(shape->points[0].x),
                           row - hb_floor(shape->points[0].y)),
               (size_t)(end - x));
    }
}

// Marks which of those pixels it covers, by halving. A convex shape that reaches into both ends of
// a stretch reaches into all of it.
static void mark_row(const shape_in_view *seen, int x0, int x1, int y, bool *marks)
{
    const bool is_short = x1 - x0 < HB_MAX_EXTENT * seen->view.scale / 2;
    if ((is_short || x1 - x0 == 1) && !covers(seen, x0, x1, y)) {
        memset(marks, false, (size_t)(x1 - x0));
    } else if (x1 - x0 == 1 ||
               (!seen->shape->mask && covers(seen, x0, x0 + 1, y) && covers(seen, x1 - 1, x1, y))) {
        memset(marks, true, (size_t)(x1 - x0));
    } else {
        const int half = (x1 - x0) / 2;
        mark_row(seen, x0, x0 + half, y, marks);
        mark_row(seen, x0 + half, x1, y, marks + half);
    }
}

// A box of up to STRIP_WIDTH across. A pixel is on the outline if any of its neighbours is outside.
static void draw_strip(const art_image *canvas, const shape_in_view *seen, hb_pixel_box box,
                       art_colour colour)
{
    const art_view view = seen->view;
    const bool is_aligned = seen->shape->mask && view.scale == floor(view.scale) &&
                            view.left == floor(view.left) && view.top == floor(view.top);
    bool rows[3][STRIP_WIDTH + 2];
    for (int y = box.y0 - 1, marked = 0; y <= box.y1; y++, marked++) {
        const bool *above = rows[(marked + 1) % 3], *here = rows[(marked + 2) % 3];
        bool *below = rows[marked % 3];
        (is_aligned ? mark_mask_row : mark_row)(seen, box.x0 - 1, box.x1 + 1, y, below);
        for (int i = 1; marked >= 2 && i <= box.x1 - box.x0; i++) {
            const bool inner = here[i - 1] && here[i + 1] && above[i] && below[i];
            if (here[i])
                blend(art_pixel(canvas, box.x0 + i - 1, y - 1), inner ? colour : colour | 0xff);
        }
    }
}

void art_draw_shape(const art_image *canvas, art_view view, const hb_shape *shape, hb_vec2 at,
                    art_colour colour)
{
    hb_vec2 min, max;
    if (!hb_shape_bounds(shape, &min, &max))
        return;
    view.left += (shape->mask ? floorf(at.x) : at.x) * view.scale;
    view.top += (shape->mask ? floorf(at.y) : at.y) * view.scale;
    if (shape->type == HB_SHAPE_POINT) {
        art_draw_cross(canvas, view, min, colour | 0xff);
        return;
    }
    const hb_pixel_box box = cover(canvas, view, min.x, min.y, max.x, max.y);
    for (int x = box.x0; x < box.x1; x += STRIP_WIDTH)
        draw_strip(canvas, &(shape_in_view){shape, view},
                   (hb_pixel_box){x, box.y0, hb_min(x + STRIP_WIDTH, box.x1), box.y1}, colour);
}

// Zero for a role that has no colour of its own.
static art_colour usual_colour(const char *role)
{
    static const art_colour colours[] = {0,           0x4ade8020U, 0x38a8ff60U, 0xff455860U,
                                         0xffd23f20U, 0xc084fc40U, 0xff9a3c50U};
    return colours[1 + art_match_word("body hurt hit graze push solid", role, strlen(role), false)];
}

void art_colour_roles(const char *const *roles, int count, art_colour *colours)
{
    // These lie far from the usual colours and from each other in Oklab, both for full
    // colour vision and for red-green colour blindness.
    static const uint32_t spare[] = {
        0xcc00bb, 0x7755ff, 0xeeaacc, 0xaa7700, 0x55ddff, 0xff55cc, 0xbbffaa, 0x449977,
        0x99bb99, 0xffff00, 0xcc7799, 0x7799bb, 0xaa55dd, 0x996699, 0x00ffcc, 0x00cc00,
        0x99bbff, 0xffccaa, 0xcc4455, 0x66ff77, 0x00ccbb, 0x00bb77, 0xcc9966, 0xffffcc,
        0xaa9900, 0xee88dd, 0xdd3399, 0x2288ff, 0xbb7766, 0xaabb55, 0x9988dd, 0xffbbff};
    for (size_t i = 0, taken = 0; i < (size_t)count; i++) {
        colours[i] = usual_colour(roles[i]);
        if (!colours[i])
            colours[i] = spare[taken++ % HB_COUNT_OF(spare)] << 8 | 0x48;
    }
}

art_colour art_role_colour(const char *role)
{
    if (usual_colour(role))
        return usual_colour(role);
    // A bright hue from the name: one channel full, one low, and one between.
    uint64_t hash = 0;
    for (; *role; role++)
        hash = hb_hash_step(hash, (unsigned char)*role);
    const uint64_t full = hash % 3, between = (full + 1 + (hash >> 8 & 1)) % 3;
    return 0x50505048U | 0xffU << (8 + 8 * full) |
           (uint32_t)(hash >> 16 & 0xff) << (8 + 8 * between);
}
