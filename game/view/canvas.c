#include "view/canvas.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const picture *picture_named(const char *name)
{
    const picture *found = all_pictures;
    while (found->name && strcmp(found->name, name) != 0)
        found++;
    assert(found->name);
    return found;
}

static hb_pixel_box clipped(const canvas *to, hb_pixel_box box)
{
    const hb_pixel_box *clip = &to->clip;
    return (hb_pixel_box){
        box.x0 > clip->x0 ? box.x0 : clip->x0, box.y0 > clip->y0 ? box.y0 : clip->y0,
        box.x1 < clip->x1 ? box.x1 : clip->x1, box.y1 < clip->y1 ? box.y1 : clip->y1};
}

void fill_box(canvas *to, hb_pixel_box box, colour ink, int strength)
{
    box = clipped(to, box);
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            to->pixels[y][x] = mix(to->pixels[y][x], ink, strength);
}

void draw_panel(canvas *to, hb_pixel_box box, colour border)
{
    fill_box(to, box, INK, 228);
    fill_box(to, (hb_pixel_box){box.x0, box.y0 - 1, box.x1, box.y0}, border, OPAQUE);
    fill_box(to, (hb_pixel_box){box.x0, box.y1, box.x1, box.y1 + 1}, border, OPAQUE);
    fill_box(to, (hb_pixel_box){box.x0 - 1, box.y0, box.x0, box.y1}, border, OPAQUE);
    fill_box(to, (hb_pixel_box){box.x1, box.y0, box.x1 + 1, box.y1}, border, OPAQUE);
}

void draw_line(canvas *to, hb_vec2 from, hb_vec2 end, colour ink, int strength)
{
    const hb_vec2 way = vec_sub(end, from);
    const int steps = 1 + (int)clamp(absolute(way.x), absolute(way.y), HB_MAX_EXTENT);
    for (int i = 0; i <= steps; i++) {
        const hb_vec2 at = vec_add(from, vec_scale(way, (float)i / (float)steps));
        plot(to, round_down(at.x), round_down(at.y), ink, strength);
    }
}

void draw_ring(canvas *to, hb_vec2 centre, float radius, colour ink, int strength)
{
    const int steps = 4 + (int)(radius * 6);
    for (int i = 0; i < steps; i++) {
        const hb_vec2 at = vec_add(centre, polar(360 * (float)i / (float)steps, radius));
        plot(to, round_down(at.x), round_down(at.y), ink, strength);
    }
}

void draw_picture(canvas *to, const picture *whole, int x, int y)
{
    const hb_pixel_box box = clipped(to, (hb_pixel_box){x, y, x + whole->width, y + whole->height});
    for (int row = box.y0; row < box.y1; row++) {
        const uint8_t *source = whole->pixels + (row - y) * whole->width;
        for (int column = box.x0; column < box.x1; column++)
            if (source[column - x])
                to->pixels[row][column] = picture_palette[source[column - x]];
    }
}

void draw_stamp(canvas *to, stamp look, hb_vec2 at)
{
    const int width = look.sheet->width / look.frame_count, height = look.sheet->height;
    const int x = round_down(at.x), y = round_down(at.y), reach = (width + height) / 2;
    const hb_pixel_box box =
        clipped(to, (hb_pixel_box){x - reach, y - reach, x + reach, y + reach});
    const hb_vec2 turn = look.pose.angle != 0 ? polar(look.pose.angle, 1) : (hb_vec2){1, 0};
    const hb_vec2 across = vec_scale(turn, look.pose.flip_x ? -1 : 1);
    const hb_vec2 down = vec_scale((hb_vec2){-turn.y, turn.x}, look.pose.flip_y ? -1 : 1);
    for (int row = box.y0; row < box.y1; row++) {
        for (int column = box.x0; column < box.x1; column++) {
            const hb_vec2 centre = {(float)(column - x) + 0.5F, (float)(row - y) + 0.5F};
            const int u = round_down(vec_dot(centre, across)) + width / 2;
            const int v = round_down(vec_dot(centre, down)) + height / 2;
            if (u < 0 || u >= width || v < 0 || v >= height)
                continue;
            const uint8_t index =
                look.sheet->pixels[v * look.sheet->width + look.frame * width + u];
            if (index)
                to->pixels[row][column] =
                    mix(picture_palette[index], look.tint, look.tint_strength);
        }
    }
}

static void draw_glyphs(canvas *to, int x, int y, int scale, colour ink, const char *text)
{
    const picture *font = picture_named("font");
    for (; *text; text++, x += GLYPH_WIDTH * scale) {
        const int left = (*text - ' ') * GLYPH_WIDTH;
        if (left < 0 || left >= font->width)
            continue;
        for (int row = 0; row < GLYPH_HEIGHT * scale; row++)
            for (int column = 0; column < GLYPH_WIDTH * scale; column++)
                if (font->pixels[row / scale * font->width + left + column / scale])
                    plot(to, x + column, y + row, ink, OPAQUE);
    }
}

void draw_text(canvas *to, int x, int y, text_style style, const char *format, ...)
{
    char text[SCREEN_WIDTH / GLYPH_WIDTH + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const int scale = style.scale ? style.scale : 1;
    x -= (int)strlen(text) * GLYPH_WIDTH * scale * (int)style.align / 2;
    draw_glyphs(to, x + 1, y + 1, scale, INK, text);
    draw_glyphs(to, x, y, scale, style.ink, text);
}
