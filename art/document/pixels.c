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

// Looks only at the clear margin, from each side inward.
hb_pixel_box art_visible_box(const art_image *image)
{
    hb_pixel_box box = {image->width, image->height, 0, 0};
    for (int y = 0; y < image->height; y++) {
        const uint8_t *alpha = art_pixel(image, 0, y) + 3;
        int x0 = 0, x1 = image->width;
        while (x0 < x1 && !alpha[4 * (size_t)x0])
            x0++;
        if (x0 == x1)
            continue;
        while (x1 > box.x1 && !alpha[4 * (size_t)(x1 - 1)])
            x1--;
        box = (hb_pixel_box){hb_min(box.x0, x0), hb_min(box.y0, y), hb_max(box.x1, x1), y + 1};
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
