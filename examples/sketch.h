// A picture of what collides in a world, for examples that have no window.
#ifndef EXAMPLE_SKETCH_H
#define EXAMPLE_SKETCH_H

#include <hitbox/hitbox.h>

#include <spng.h>

#include <stdio.h>
#include <string.h>

enum { SKETCH_WIDTH = 480, SKETCH_HEIGHT = 384, SKETCH_ZOOM = 2 };

typedef struct sketch {
    unsigned char pixels[SKETCH_HEIGHT * SKETCH_ZOOM][SKETCH_WIDTH * SKETCH_ZOOM][3];
    int top; // Where the world's y = 0 is drawn.
} sketch;

static inline void sketch_dot(sketch *picture, hb_vec2 at, uint32_t colour)
{
    const int x = (int)at.x, y = (int)at.y + picture->top;
    if (at.x < 0 || x >= SKETCH_WIDTH || y < 0 || y >= SKETCH_HEIGHT)
        return;
    for (int i = 0; i < SKETCH_ZOOM * SKETCH_ZOOM * 3; i++)
        picture->pixels[y * SKETCH_ZOOM + i / 3 / SKETCH_ZOOM]
                       [x * SKETCH_ZOOM + i / 3 % SKETCH_ZOOM][i % 3] =
            (unsigned char)(colour >> (16 - i % 3 * 8));
}

static inline uint32_t sketch_colour(const hb_drawn *part)
{
    static const struct {
        const char *role;
        uint32_t colour;
    } colours[] = {{"body", 0x4fc3f7},   {"coin", 0xffd54f},   {"ladder", 0x8d6e4a},
                   {"spikes", 0xef5350}, {"door", 0x66bb6a},   {"lever", 0xce93d8},
                   {"rock", 0x37404f},   {"one_way", 0xb0bec5}};
    if (part->actor != HB_MAP_ACTOR && strcmp(part->role, "body") != 0)
        return 0xff9838;
    for (size_t i = 0; i < sizeof colours / sizeof *colours; i++)
        if (strcmp(part->role, colours[i].role) == 0)
            return colours[i].colour;
    return 0x5c6b85;
}

static inline void sketch_part(void *picture, const hb_drawn *part)
{
    const hb_shape point = hb_point(0.5F, 0.5F);
    hb_vec2 min, max;
    if (!hb_shape_bounds(&part->shape, &min, &max))
        return;
    for (int y = (int)(part->at.y + min.y); y <= (int)(part->at.y + max.y); y++) {
        for (int x = (int)(part->at.x + min.x); x <= (int)(part->at.x + max.x); x++) {
            const hb_vec2 pixel = {(float)x, (float)y};
            if (hb_overlap(&point, pixel, &part->shape, part->at))
                sketch_dot(picture, pixel, sketch_colour(part));
        }
    }
}

static inline hb_status sketch_world(sketch *picture, const hb_world *world, hb_error *error)
{
    return hb_world_draw(world, &(hb_draw_options){.shape = sketch_part, .context = picture},
                         error);
}

// Writes the top `height` pixels as a PNG.
static inline bool sketch_save(const sketch *picture, int height, const char *path)
{
    struct spng_ihdr header = {.width = SKETCH_WIDTH * SKETCH_ZOOM,
                               .height = (uint32_t)height * SKETCH_ZOOM,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    FILE *file = fopen(path, "wb");
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    bool saved = file && png && !spng_set_png_file(png, file) && !spng_set_ihdr(png, &header) &&
                 !spng_encode_image(png, picture->pixels, header.height * sizeof *picture->pixels,
                                    SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    spng_ctx_free(png);
    saved = file && fclose(file) == 0 && saved;
    if (!saved)
        fprintf(stderr, "cannot write %s\n", path);
    return saved;
}

#endif
