#include "document/pixels.h"

#include <stdlib.h>
#include <string.h>

hb_status art_too_far(hb_error *error)
{
    return hb_fail(error, HB_ERR_LIMIT, "a part lies more than %d px from the origin",
                   HB_MAX_EXTENT);
}

void art_copy_turned(const art_image *from, art_turn turn, const art_image *to)
{
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++) {
            const int u = turn.flip_x ? to->width - 1 - x : x;
            const int v = turn.flip_y ? to->height - 1 - y : y;
            memcpy(art_pixel(to, x, y),
                   turn.transpose ? art_pixel(from, v, u) : art_pixel(from, u, v), 4);
        }
}

// It has no branch for each pixel, so the compiler can use vectors.
static bool has_visible(const art_image *image, int x0, int x1, int y)
{
    const uint8_t *rgba = art_pixel(image, 0, y);
    uint32_t all = 0;
    for (size_t x = (size_t)x0; x < (size_t)x1; x++) {
        uint32_t pixel;
        memcpy(&pixel, rgba + 4 * x, 4);
        all |= pixel;
    }
    uint8_t channels[4];
    memcpy(channels, &all, 4);
    return channels[3];
}

// Looks only at the clear margin, from each side inward.
hb_pixel_box art_visible_box(const art_image *image)
{
    const int width = image->width;
    hb_pixel_box box = {width, 0, 0, image->height};
    while (box.y0 < box.y1 && !has_visible(image, 0, width, box.y0))
        box.y0++;
    if (box.y0 == box.y1)
        return (hb_pixel_box){width, image->height, 0, 0};
    while (!has_visible(image, 0, width, box.y1 - 1))
        box.y1--;
    // Art is usually widest near its middle, and then the other rows have little left to look at.
    const int rows = box.y1 - box.y0;
    for (int i = 0; i < rows; i++) {
        const int y = box.y0 + i + (i < rows - rows / 2 ? rows / 2 : rows / 2 - rows);
        const uint8_t *alpha = art_pixel(image, 0, y) + 3;
        if (has_visible(image, 0, box.x0, y))
            for (box.x0 = 0; !alpha[4 * (size_t)box.x0];)
                box.x0++;
        if (has_visible(image, box.x1, width, y))
            for (box.x1 = width; !alpha[4 * (size_t)(box.x1 - 1)];)
                box.x1--;
    }
    return box;
}

hb_status art_image_shape(art_arena *arena, const art_image *image, int x, int y, hb_shape *out,
                          hb_error *error)
{
    *out = (hb_shape){.type = HB_SHAPE_INVALID};
    const hb_pixel_box box = image->rgba ? art_visible_box(image) : (hb_pixel_box){0};
    if (!box.y1)
        return HB_OK;
    hb_mask *mask;
    hb_status status =
        hb_mask_from_rgba(art_pixel(image, box.x0, box.y0), box.x1 - box.x0, box.y1 - box.y0,
                          &(hb_mask_options){.stride = image->stride}, &mask, error);
    if (!status)
        status = art_keep_mask(arena, mask, error);
    if (status)
        return status;
    *out = hb_pixels(mask, x + box.x0, y + box.y0);
    return out->type == HB_SHAPE_INVALID ? art_too_far(error) : HB_OK;
}

static size_t row_bytes(const art_bitmap *bitmap)
{
    return ((size_t)bitmap->width + 7) / 8;
}

hb_status art_bitmap_create(art_bitmap *bitmap, int width, int height, hb_error *error)
{
    *bitmap = (art_bitmap){NULL, width, height};
    bitmap->bits = calloc((size_t)height, row_bytes(bitmap));
    return bitmap->bits ? HB_OK : art_no_memory(error);
}

void art_bitmap_free(art_bitmap *bitmap)
{
    free(bitmap->bits);
    bitmap->bits = NULL;
}

void art_bitmap_fill(const art_bitmap *bitmap, int y, int x0, int x1)
{
    uint8_t *row = bitmap->bits + (size_t)y * row_bytes(bitmap);
    const int first = x0 / 8, last = (x1 - 1) / 8;
    const int head = 0xff >> x0 % 8, tail = 0xff << (7 - (x1 - 1) % 8);
    row[first] |= (uint8_t)(first == last ? head & tail : head);
    if (first == last)
        return;
    memset(row + first + 1, 0xff, (size_t)(last - first - 1));
    row[last] |= (uint8_t)tail;
}

void art_bitmap_draw(const art_bitmap *bitmap, const hb_mask *mask, int x, int y)
{
    const hb_pixel_box box = hb_mask_bounds(mask);
    for (int row = box.y0; row < box.y1; row++)
        for (int start, end = 0; hb_mask_find_run(mask, end, row, &start, &end);)
            art_bitmap_fill(bitmap, y + row, x + start, x + end);
}

hb_status art_bitmap_finish(art_bitmap *bitmap, art_arena *arena, const hb_mask **out,
                            hb_error *error)
{
    hb_mask *mask;
    hb_status status =
        hb_mask_from_bits(bitmap->bits, bitmap->width, bitmap->height, NULL, &mask, error);
    art_bitmap_free(bitmap);
    if (!status)
        status = art_keep_mask(arena, mask, error);
    *out = status ? NULL : mask;
    return status;
}

hb_status art_copy_mask(art_arena *arena, const hb_mask **mask, hb_error *error)
{
    hb_mask *copy;
    hb_status status = hb_mask_grow(*mask, 0, &copy, error);
    if (!status)
        status = art_keep_mask(arena, copy, error);
    *mask = status ? NULL : copy;
    return status;
}
