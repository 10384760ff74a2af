// One frame of an atlas: undoing its trimming, turning and packing.
#include "base/integer.h"
#include "import/atlas/atlas.h"
#include "support/json.h"

#include <math.h>
#include <string.h>

enum { X, Y, W, H };

hb_status atlas_read_numbers(const json_t *parent, const char *key, bool required,
                             const char *letters, int low, int *out, hb_error *error)
{
    json_t *object = NULL;
    const hb_status status = art_json_get(parent, key, JSON_OBJECT, &object, error);
    if (!status && !object && required)
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" is missing", key);
    for (size_t i = 0; object && letters[i]; i++)
        if (!art_json_is_int(json_object_getn(object, letters + i, 1), low, HB_MAX_EXTENT, &out[i]))
            return hb_fail(error, HB_ERR_FORMAT,
                           "\"%s\": \"%c\" must be a whole number from %d to %d", key, letters[i],
                           low, HB_MAX_EXTENT);
    return status;
}

static hb_status read_pivot(const json_t *entry, art_frame *frame, hb_error *error)
{
    json_t *pivot = NULL;
    float x = 0, y = 0;
    const char *key = json_object_get(entry, "anchor") ? "anchor" : "pivot";
    hb_status status = art_json_get(entry, key, JSON_OBJECT, &pivot, error);
    if (status)
        return status;
    status = art_json_float(pivot, "x", -HB_MAX_EXTENT, HB_MAX_EXTENT, &x, error);
    if (!status)
        status = art_json_float(pivot, "y", -HB_MAX_EXTENT, HB_MAX_EXTENT, &y, error);
    // Fractions are printed short: 0.333333 of 48 is pixel 16, not a little less.
    const float slack = 1.0f / 32;
    frame->origin = (hb_vec2){floorf(x * (float)frame->width + slack),
                              floorf(y * (float)frame->height + slack)};
    if (!status && fmaxf(fabsf(frame->origin.x), fabsf(frame->origin.y)) > HB_MAX_EXTENT)
        status = hb_fail(error, HB_ERR_LIMIT, "it must be a fraction of the frame's size");
    if (status)
        hb_error_locate(error, "\"%s\"", key);
    return status;
}

// An image whose pixels have had --alpha and --key applied in the sheet already.
static hb_status add_keyed_image(art_sprite *sprite, int width, int height, art_image *out,
                                 hb_error *error)
{
    const hb_status status = art_add_image(sprite, width, height, NULL, out, error);
    sprite->keyed_count = sprite->image_count;
    return status;
}

static float side_of(const float *a, const float *b, int x, int y)
{
    return (b[0] - a[0]) * ((float)y + 0.5f - a[1]) - (b[1] - a[1]) * ((float)x + 0.5f - a[0]);
}

// Copies the pixels whose centres lie in a triangle.
static hb_status copy_triangle(float corners[3][2], const art_image *from, const art_image *to,
                               art_sprite *sprite, hb_error *error)
{
    hb_pixel_box box = {to->width, to->height, 0, 0};
    for (int i = 0; i < 3; i++) {
        const int x = (int)corners[i][0], y = (int)corners[i][1];
        box = (hb_pixel_box){hb_max(hb_min(box.x0, x), 0), hb_max(hb_min(box.y0, y), 0),
                             hb_min(hb_max(box.x1, x + 1), to->width),
                             hb_min(hb_max(box.y1, y + 1), to->height)};
    }
    const int area = hb_max(box.x1 - box.x0, 0) * hb_max(box.y1 - box.y0, 0);
    const hb_status status = art_count_decoded(sprite, (uint64_t)area, error);
    for (int y = box.y0; !status && y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++) {
            const float a = side_of(corners[0], corners[1], x, y);
            const float b = side_of(corners[1], corners[2], x, y);
            const float c = side_of(corners[2], corners[0], x, y);
            if ((a >= 0 && b >= 0 && c >= 0) != (a <= 0 && b <= 0 && c <= 0))
                memcpy(art_pixel(to, x, y), art_pixel(from, x, y), 4);
        }
    return status;
}

// Sprites packed by their outlines reach into each other's rectangles. `image` is at (x, y).
static hb_status cut_mesh(const json_t *entry, int x, int y, art_sprite *sprite, art_image *image,
                          hb_error *error)
{
    const json_t *vertices = json_object_get(entry, "verticesUV");
    const json_t *triangles = json_object_get(entry, "triangles");
    if (!vertices || !json_array_size(triangles))
        return HB_OK;
    const art_image packed = *image;
    hb_status status = add_keyed_image(sprite, packed.width, packed.height, image, error);
    for (size_t i = 0; !status && i < json_array_size(triangles); i++) {
        float corners[3][2];
        for (size_t corner = 0; corner < 3; corner++) {
            int vertex;
            if (!art_json_is_int(json_array_get(json_array_get(triangles, i), corner), 0, INT32_MAX,
                                 &vertex) ||
                !art_json_is_floats(json_array_get(vertices, (size_t)vertex), 2, HB_MAX_EXTENT,
                                    corners[corner]))
                return hb_fail(error, HB_ERR_FORMAT,
                               "triangle %zu must name three points of \"verticesUV\"", i);
            corners[corner][0] -= (float)x;
            corners[corner][1] -= (float)y;
        }
        status = copy_triangle(corners, &packed, image, sprite, error);
    }
    return status;
}

// The packer turned it clockwise.
static hb_status turn_back(art_sprite *sprite, art_image *image, hb_error *error)
{
    const art_image turned = *image;
    const hb_status status = add_keyed_image(sprite, turned.height, turned.width, image, error);
    for (int y = 0; !status && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            memcpy(art_pixel(image, x, y), art_pixel(&turned, turned.width - 1 - y, x), 4);
    return status;
}

hb_status atlas_cut_frame(const json_t *entry, const art_image *sheet, art_sprite *sprite,
                          art_frame *frame, hb_error *error)
{
    int place[4] = {0}, trim[2] = {0};
    bool rotated = false;
    hb_status status = atlas_read_numbers(entry, "frame", true, "xywh", 0, place, error);
    if (!status)
        status =
            atlas_read_numbers(entry, "spriteSourceSize", false, "xy", -HB_MAX_EXTENT, trim, error);
    int size[2] = {hb_max(trim[X] + place[W], 0), hb_max(trim[Y] + place[H], 0)};
    if (!status)
        status = atlas_read_numbers(entry, "sourceSize", false, "wh", 0, size, error);
    if (!status)
        status = art_json_bool(entry, "rotated", &rotated, error);
    *frame = (art_frame){.trim_x = trim[X], .trim_y = trim[Y], .width = size[0], .height = size[1]};
    if (!status)
        status = art_json_float(entry, "duration", 0, HB_MAX_FRAME_MS, &frame->ms, error);
    if (!status)
        status = read_pivot(entry, frame, error);
    if (status || !place[W] || !place[H])
        return status;

    const int width = place[rotated ? H : W], height = place[rotated ? W : H];
    if (place[X] + width > sheet->width || place[Y] + height > sheet->height)
        return hb_fail(error, HB_ERR_FORMAT, "it takes %dx%d at %d,%d, but the picture is %dx%d",
                       width, height, place[X], place[Y], sheet->width, sheet->height);
    frame->image = art_crop(sheet, place[X], place[Y], width, height);
    // Frames may overlap, so their area is not bounded by the sheet's.
    status = art_count_decoded(sprite, (uint64_t)width * (uint64_t)height, error);
    if (!status)
        status = cut_mesh(entry, place[X], place[Y], sprite, &frame->image, error);
    return status || !rotated ? status : turn_back(sprite, &frame->image, error);
}
