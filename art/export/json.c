// Table JSON, laid out to be edited and diffed: one line for a part, a clip or a row of a mask.
#include "support/json.h"
#include "export/writer.h"
#include "mask/mask.h"

#include <string.h>

const char *art_shape_name(hb_shape_type type)
{
    static const char *const names[] = {"invalid", "point",   "box", "circle",
                                        "capsule", "polygon", "mask"};
    return names[type];
}

static void print_xy(art_buffer *out, const char *before, hb_vec2 point, const char *after)
{
    art_print(out, "%s", before);
    art_print_number(out, point.x);
    art_print(out, ", ");
    art_print_number(out, point.y);
    art_print(out, "%s", after);
}

static void print_row(art_buffer *out, const hb_mask *mask, int y)
{
    char *row = art_extend(out, (size_t)mask->width);
    if (!row)
        return;
    memset(row, '.', (size_t)mask->width);
    if (y < mask->top || y >= mask->top + mask->rows)
        return;
    for (hb_run run = {0, 0}; hb_mask_next_run(mask, y - mask->top, mask->columns, &run);)
        memset(row + mask->left + run.start, '#', (size_t)(run.end - run.start));
}

static void print_mask(art_buffer *out, const hb_shape *shape)
{
    const int height = hb_mask_height(shape->mask);
    print_xy(out, "{ \"at\": [", shape->points[0], "], \"rows\": [\n");
    for (int y = 0; y < height; y++) {
        static const char start[] = "              \"";
        const char *end = y + 1 < height ? "\",\n" : "\"\n";
        art_put(out, start, sizeof start - 1);
        print_row(out, shape->mask, y);
        art_put(out, end, strlen(end));
    }
    art_print(out, "            ] }");
}

static void print_numbers(art_buffer *out, const hb_shape *shape)
{
    const bool nested = shape->type == HB_SHAPE_POLYGON;
    for (int i = 0; i < shape->count; i++) {
        art_print(out, "%s", i ? ", " : "[");
        print_xy(out, nested ? "[" : "", shape->points[i], nested ? "]" : "");
    }
    if (shape->type == HB_SHAPE_CIRCLE || shape->type == HB_SHAPE_CAPSULE) {
        art_print(out, ", ");
        art_print_number(out, shape->radius);
    }
    art_print(out, "]");
}

static void print_frame(art_buffer *out, const hb_frame *frame)
{
    art_print(out, "        {\n");
    if (frame->width || frame->height)
        art_print(out, "          \"size\": [%d, %d],\n", frame->width, frame->height);
    if (frame->width || frame->height || frame->origin.x != 0 || frame->origin.y != 0)
        print_xy(out, "          \"origin\": [", frame->origin, "],\n");
    if (frame->ms != 0) {
        art_print(out, "          \"ms\": ");
        art_print_number(out, frame->ms);
        art_print(out, ",\n");
    }
    art_print(out, "          \"parts\": [");
    for (int i = 0; i < frame->part_count; i++) {
        const hb_part *part = &frame->parts[i];
        art_print(out, "%s\n            { \"role\": ", i ? "," : "");
        art_print_json_string(out, part->role);
        art_print(out, ", \"%s\": ", art_shape_name(part->shape.type));
        (part->shape.mask ? print_mask : print_numbers)(out, &part->shape);
        art_print(out, " }");
    }
    art_print(out, "%s]\n        }", frame->part_count ? "\n          " : "");
}

static void print_clip(art_buffer *out, const hb_clip *clip)
{
    art_print_json_string(out, clip->name);
    for (int i = 0; i < clip->frame_count; i++)
        art_print(out, "%s%d", i ? ", " : ": { \"frames\": [", clip->frames[i]);
    art_print(out, "]");
    if (clip->loops)
        art_print(out, ", \"loop\": %d", clip->loop_start);
    art_print(out, " }");
}

static void print_kind(art_buffer *out, const hb_kind *kind)
{
    art_print_json_string(out, kind->name);
    for (int i = 0; i < kind->frame_count; i++) {
        art_print(out, "%s\n", i ? "," : ": {\n      \"frames\": [");
        print_frame(out, &kind->frames[i]);
    }
    art_print(out, "\n      ]");
    for (int i = 0; i < kind->clip_count; i++) {
        art_print(out, "%s\n        ", i ? "," : ",\n      \"clips\": {");
        print_clip(out, &kind->clips[i]);
    }
    art_print(out, "%s\n    }", kind->clip_count ? "\n      }" : "");
}

static hb_status write_json(const hb_table *table, const art_options *options, art_buffer *out,
                            hb_error *error)
{
    (void)options, (void)error;
    const int count = hb_table_kind_count(table);
    art_print(out, "{\n  \"version\": 1,\n  \"kinds\": {");
    for (int i = 0; i < count; i++) {
        art_print(out, "%s\n    ", i ? "," : "");
        print_kind(out, hb_table_kind(table, i));
    }
    art_print(out, "%s}\n}\n", count ? "\n  " : "");
    return HB_OK;
}

const art_writer art_json_writer = {"json", "the table as text, to edit and diff", ".json",
                                    write_json};
