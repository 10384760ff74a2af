// Table JSON, laid out to be edited and diffed: one line for a part, a clip or a row of a mask.
#include "export/writer.h"

#include <string.h>

const char *art_shape_name(hb_shape_type type)
{
    static const char *const names[] = {"invalid", "point",   "box", "circle",
                                        "capsule", "polygon", "mask"};
    return names[type];
}

static void emit_point(art_emitter *json, const char *key, hb_vec2 point)
{
    art_emit_floats(json, key, (float[]){point.x, point.y}, 2);
}

static void emit_row(art_emitter *json, const hb_mask *mask, int y)
{
    const size_t width = (size_t)hb_mask_width(mask);
    char *row = art_extend(art_emit_key(json, NULL), width + 2);
    if (!row)
        return;
    row[0] = row[width + 1] = '"';
    memset(++row, '.', width);
    for (int start, end = 0; hb_mask_find_run(mask, end, y, &start, &end);)
        memset(row + start, '#', (size_t)(end - start));
}

static void emit_mask(art_emitter *json, const hb_shape *shape, int indent)
{
    art_emit_open(json, "mask", "{ ");
    emit_point(json, "at", shape->points[0]);
    art_emit_open(json, "rows", "[");
    for (int y = 0; y < hb_mask_height(shape->mask); y++) {
        art_emit_line(json, indent + 2);
        emit_row(json, shape->mask, y);
    }
    art_emit_line(json, indent);
    art_emit_close(json, "]");
    art_emit_close(json, " }");
}

void art_emit_shape(art_emitter *json, const hb_shape *shape, int indent)
{
    if (shape->mask) {
        emit_mask(json, shape, indent);
        return;
    }
    art_emit_open(json, art_shape_name(shape->type), "[");
    for (int i = 0; i < shape->count; i++) {
        if (shape->type == HB_SHAPE_POLYGON) {
            emit_point(json, NULL, shape->points[i]);
        } else {
            art_emit_float(json, NULL, shape->points[i].x);
            art_emit_float(json, NULL, shape->points[i].y);
        }
    }
    if (shape->type == HB_SHAPE_CIRCLE || shape->type == HB_SHAPE_CAPSULE)
        art_emit_float(json, NULL, shape->radius);
    art_emit_close(json, "]");
}

// Starts a line, for a call that then emits on it.
static art_emitter *at(art_emitter *json, int indent)
{
    art_emit_line(json, indent);
    return json;
}

static void emit_part(art_emitter *json, const hb_part *part, const hb_label *label)
{
    art_emit_open(at(json, 12), NULL, "{ ");
    art_emit_text(json, "role", part->role);
    if (*label->name)
        art_emit_text(json, "name", label->name);
    art_emit_shape(json, &part->shape, 12);
    if (label->data.count)
        art_emit_data(json, "data", &label->data);
    art_emit_close(json, " }");
}

static void emit_frame(art_emitter *json, const hb_frame *frame, const hb_frame_labels *labels)
{
    art_emit_open(at(json, 8), NULL, "{");
    if (*labels->frame.name)
        art_emit_text(at(json, 10), "name", labels->frame.name);
    if (frame->width || frame->height)
        art_emit_ints(at(json, 10), "size", (int[]){frame->width, frame->height}, 2);
    if (frame->width || frame->height || frame->origin.x != 0 || frame->origin.y != 0)
        emit_point(at(json, 10), "origin", frame->origin);
    if (frame->ms != 0)
        art_emit_float(at(json, 10), "ms", frame->ms);
    if (labels->frame.data.count)
        art_emit_data(at(json, 10), "data", &labels->frame.data);
    art_emit_open(at(json, 10), "parts", "[");
    for (int i = 0; i < frame->part_count; i++)
        emit_part(json, &frame->parts[i], &labels->parts[i]);
    art_emit_close(at(json, 10), "]");
    art_emit_close(at(json, 8), "}");
}

static void emit_clip(art_emitter *json, const hb_clip *clip, const hb_data *data)
{
    art_emit_open(at(json, 8), clip->name, "{ ");
    art_emit_ints(json, "frames", clip->frames, clip->frame_count);
    if (clip->loops)
        art_emit_int(json, "loop", clip->loop_start);
    if (data->count)
        art_emit_data(json, "data", data);
    art_emit_close(json, " }");
}

static void emit_kind(art_emitter *json, const hb_kind *kind, const hb_kind_labels *labels)
{
    art_emit_open(at(json, 4), kind->name, "{");
    if (labels->data.count)
        art_emit_data(at(json, 6), "data", &labels->data);
    art_emit_open(at(json, 6), "frames", "[");
    for (int i = 0; i < kind->frame_count; i++)
        emit_frame(json, &kind->frames[i], &labels->frames[i]);
    art_emit_close(at(json, 6), "]");
    if (kind->clip_count) {
        art_emit_open(at(json, 6), "clips", "{");
        for (int i = 0; i < kind->clip_count; i++)
            emit_clip(json, &kind->clips[i], &labels->clips[i]);
        art_emit_close(at(json, 6), "}");
    }
    art_emit_close(at(json, 4), "}");
}

static bool is_blank(const hb_label *label)
{
    return !*label->name && !label->data.count;
}

bool art_has_labels(const hb_table *table)
{
    bool any = false;
    for (int k = 0; !any && k < hb_table_kind_count(table); k++) {
        const hb_kind *kind = hb_table_kind(table, k);
        const hb_kind_labels *labels = hb_table_labels(table, k);
        any = labels->data.count;
        for (int i = 0; i < kind->clip_count; i++)
            any |= labels->clips[i].count != 0;
        for (int i = 0; i < kind->frame_count; i++) {
            any |= !is_blank(&labels->frames[i].frame);
            for (int part = 0; part < kind->frames[i].part_count; part++)
                any |= !is_blank(&labels->frames[i].parts[part]);
        }
    }
    return any;
}

static hb_status write_json(const hb_table *table, const art_options *options, art_buffer *out,
                            hb_error *error)
{
    (void)options, (void)error;
    art_emitter *json = &(art_emitter){.out = out, .spaced = true};
    art_emit_open(json, NULL, "{");
    art_emit_int(at(json, 2), "version", art_has_labels(table) ? 2 : 1);
    art_emit_open(at(json, 2), "kinds", "{");
    for (int i = 0; i < hb_table_kind_count(table); i++)
        emit_kind(json, hb_table_kind(table, i), hb_table_labels(table, i));
    art_emit_close(at(json, 2), "}");
    art_emit_close(at(json, 0), "}\n");
    return HB_OK;
}

const art_writer art_json_writer = {"json", "the table as text, to edit and diff", ".json",
                                    .write = write_json};
