// From pictures to masks.
#ifndef ART_DOCUMENT_PIXELS_H
#define ART_DOCUMENT_PIXELS_H

#include "base/grid.h"
#include "support/arena.h"

#include <hitbox/shape.h>

// A view of pixels: red, green, blue and straight alpha. All zero is no picture.
typedef struct art_image {
    uint8_t *rgba;
    int width, height;
    size_t stride;
} art_image;

static inline uint8_t *art_pixel(const art_image *image, int x, int y)
{
    return image->rgba + (size_t)y * image->stride + (size_t)x * 4;
}

// A view of a rectangle that lies inside the image.
static inline art_image art_crop(const art_image *image, int x, int y, int width, int height)
{
    return (art_image){art_pixel(image, x, y), width, height, image->stride};
}

// One of a rectangle's eight symmetries: x and y are swapped first, and then flipped.
typedef struct art_turn {
    bool transpose, flip_x, flip_y;
} art_turn;

// `to` has the size that `from` has once turned, and shares no pixel with it.
void art_copy_turned(const art_image *from, art_turn turn, const art_image *to);

// The box around the pixels whose alpha is above zero. With none, its y1 is zero.
hb_pixel_box art_visible_box(const art_image *image);

// The set pixels of an image whose top-left is at (x, y), as a mask with no empty border. The arena
// owns the mask. With no pixel set, the shape's type is HB_SHAPE_INVALID.
hb_status art_image_shape(art_arena *arena, const art_image *image, int x, int y, hb_shape *out,
                          hb_error *error);

// One bit a pixel to draw on, laid out as hb_mask_from_bits takes it.
typedef struct art_bitmap {
    uint8_t *bits;
    int width, height;
} art_bitmap;

// A clear bitmap. Each side is from 1 to HB_MAX_EXTENT. On success it must be finished or freed.
hb_status art_bitmap_create(art_bitmap *bitmap, int width, int height, hb_error *error);

void art_bitmap_free(art_bitmap *bitmap);

static inline bool art_bitmap_get(const art_bitmap *bitmap, int x, int y)
{
    return bitmap->bits[(size_t)y * (((size_t)bitmap->width + 7) / 8) + (size_t)x / 8] &
           0x80 >> (x & 7);
}

// Sets pixels x0 up to x1 of a row.
void art_bitmap_fill(const art_bitmap *bitmap, int y, int x0, int x1);

// Draws a mask with its picture's top-left at (x, y). Its set pixels must fit.
void art_bitmap_draw(const art_bitmap *bitmap, const hb_mask *mask, int x, int y);

// Makes a mask, which the arena owns, and frees the bitmap whatever happens.
hb_status art_bitmap_finish(art_bitmap *bitmap, art_arena *arena, const hb_mask **out,
                            hb_error *error);

// Replaces `*mask` with a copy that the arena owns.
hb_status art_copy_mask(art_arena *arena, const hb_mask **mask, hb_error *error);

// The box around a mask shape's set pixels, from the shape's origin. Empty when none is set.
static inline hb_ibox art_tight_box(const hb_shape *pixels)
{
    const hb_pixel_box box = hb_mask_bounds(pixels->mask);
    return hb_ibox_move((hb_ibox){box.x0, box.y0, box.x1, box.y1},
                        (hb_ivec){hb_floor(pixels->points[0].x), hb_floor(pixels->points[0].y)});
}

// The error for a part that is past HB_MAX_EXTENT.
hb_status art_too_far(hb_error *error);

#endif
