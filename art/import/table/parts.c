// The parts of table JSON: a role and one shape.
#include "document/outline.h"
#include "import/data.h"
#include "import/table/table.h"
#include "support/json.h"

#include <math.h>
#include <string.h>

static hb_status check_rows(const json_t *rows, hb_error *error)
{
    const size_t width = json_string_length(json_array_get(rows, 0));
    size_t y;
    const json_t *row;
    json_array_foreach (rows, y, row) {
        const char *text = json_string_value(row);
        if (!text || text[strspn(text, "#.")])
            return hb_fail(error, HB_ERR_FORMAT, "row %zu must be a string of # and .", y);
        if (json_string_length(row) != width)
            return hb_fail(error, HB_ERR_FORMAT, "row %zu is %zu wide, but row 0 is %zu", y,
                           json_string_length(row), width);
    }
    if (!width || width > HB_MAX_EXTENT || json_array_size(rows) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "it is %zux%zu; the limit is 1 to %d pixels a side",
                       width, json_array_size(rows), HB_MAX_EXTENT);
    return HB_OK;
}

static hb_status mask_from_rows(const json_t *rows, art_arena *arena, const hb_mask **out,
                                hb_error *error)
{
    art_bitmap bitmap;
    const hb_status status =
        art_bitmap_create(&bitmap, (int)json_string_length(json_array_get(rows, 0)),
                          (int)json_array_size(rows), error);
    if (status)
        return status;
    for (int y = 0; y < bitmap.height; y++) {
        const char *text = json_string_value(json_array_get(rows, (size_t)y));
        for (int start, end = 0; (start = end + (int)strspn(text + end, ".")) < bitmap.width;) {
            end = start + (int)strspn(text + start, "#");
            art_bitmap_fill(&bitmap, y, start, end);
        }
    }
    return art_bitmap_finish(&bitmap, arena, out, error);
}

static hb_status read_mask(const json_t *object, art_sprite *sprite, hb_shape *out, hb_error *error)
{
    float at[2] = {0, 0};
    json_t *rows = NULL;
    const hb_mask *mask = NULL;
    hb_status status = art_json_check_keys(object, "at rows", "rows", error);
    if (!status)
        status = art_json_floats(object, "at", 2, HB_MAX_EXTENT, at, error);
    if (!status && (at[0] != floorf(at[0]) || at[1] != floorf(at[1])))
        status = hb_fail(error, HB_ERR_FORMAT, "\"at\" must be whole pixels");
    if (!status)
        status = art_json_get(object, "rows", JSON_ARRAY, &rows, error);
    if (!status)
        status = check_rows(rows, error);
    if (!status)
        status = mask_from_rows(rows, &sprite->arena, &mask, error);
    if (status)
        hb_error_locate(error, "mask");
    else
        *out = hb_pixels(mask, (int)at[0], (int)at[1]);
    return status;
}

static hb_status read_polygon(const json_t *list, art_sprite *sprite, art_frame *frame,
                              const char *role, hb_error *error)
{
    const size_t count = json_array_size(list);
    if (count < 3 || count > ART_MAX_OUTLINE)
        return hb_fail(error, HB_ERR_FORMAT, "\"polygon\" must be an array of 3 to %d vertices",
                       ART_MAX_OUTLINE);
    hb_vec2 vertices[ART_MAX_OUTLINE];
    for (size_t i = 0; i < count; i++) {
        float xy[2];
        if (!art_json_is_floats(json_array_get(list, i), 2, HB_MAX_EXTENT, xy))
            return hb_fail(error, HB_ERR_FORMAT, "polygon: vertex %zu must be [x, y], within %d px",
                           i, HB_MAX_EXTENT);
        vertices[i] = (hb_vec2){xy[0], xy[1]};
    }
    return art_add_outline(sprite, frame, role, vertices, (int)count, error);
}

static hb_status read_numbered_shape(const json_t *part, hb_shape *out, hb_error *error)
{
    float n[5] = {0};
    hb_status status;
    if (json_object_get(part, "point")) {
        status = art_json_floats(part, "point", 2, HB_MAX_EXTENT, n, error);
        *out = hb_point(n[0], n[1]);
    } else if (json_object_get(part, "box")) {
        status = art_json_floats(part, "box", 4, HB_MAX_EXTENT, n, error);
        *out = hb_box(n[0], n[1], n[2], n[3]);
    } else if (json_object_get(part, "circle")) {
        status = art_json_floats(part, "circle", 3, HB_MAX_EXTENT, n, error);
        *out = hb_circle(n[0], n[1], n[2]);
    } else {
        status = art_json_floats(part, "capsule", 5, HB_MAX_EXTENT, n, error);
        *out = hb_capsule(n[0], n[1], n[2], n[3], n[4]);
    }
    if (!status && out->type == HB_SHAPE_INVALID)
        return hb_fail(error, HB_ERR_FORMAT, "the radius is negative");
    return status;
}

static hb_status read_shape(const json_t *part, const char *role, art_sprite *sprite,
                            art_frame *frame, hb_error *error)
{
    const json_t *polygon = json_object_get(part, "polygon"), *mask = json_object_get(part, "mask");
    if (polygon)
        return read_polygon(polygon, sprite, frame, role, error);
    hb_shape shape;
    const hb_status status =
        mask ? read_mask(mask, sprite, &shape, error) : read_numbered_shape(part, &shape, error);
    return status ? status : art_add_part(sprite, frame, role, shape, error);
}

hb_status art_read_json_part(const json_t *part, art_sprite *sprite, art_frame *frame,
                             hb_error *error)
{
    const char *role = NULL;
    hb_label label = {0};
    hb_status status = art_json_check_keys(
        part, "role point box circle capsule polygon mask name data", "role", error);
    if (!status)
        status = art_json_string(part, "role", &role, error);
    if (!status)
        status = art_read_label(part, &sprite->arena, &label, error);
    if (status)
        return status;
    if (json_object_size(part) !=
        2U + !!json_object_get(part, "name") + !!json_object_get(part, "data"))
        return hb_fail(error, HB_ERR_FORMAT,
                       "expected exactly one shape: point, box, circle, capsule, polygon or mask");

    // A concave polygon becomes several parts.
    const int first = frame->part_count;
    status = read_shape(part, role, sprite, frame, error);
    for (int i = first; !status && i < frame->part_count; i++)
        frame->part_labels[i] = label;
    return status;
}

hb_status art_read_json_parts(const json_t *parts, art_sprite *sprite, art_frame *frame,
                              hb_error *error)
{
    size_t index;
    const json_t *part;
    json_array_foreach (parts, index, part) {
        const hb_status status = art_read_json_part(part, sprite, frame, error);
        if (status) {
            hb_error_locate(error, "part %zu", index);
            return status;
        }
    }
    return HB_OK;
}
