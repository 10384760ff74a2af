#include "compile/frame.h"

#include <math.h>
#include <string.h>

typedef struct frame_baker {
    art_arena *arena;
    hb_part *parts;
    hb_label *labels; // One for each part that there may be, or NULL if none is kept.
    int part_count;
    hb_error *error;
} frame_baker;

static bool copy_text(art_arena *arena, const char **text)
{
    return !*text || (*text = art_format(arena, "%s", *text));
}

hb_status art_copy_data(art_arena *arena, hb_data *data, hb_error *error)
{
    if (!data->count)
        return HB_OK;
    hb_property *copies = art_allocate(arena, (size_t)data->count, sizeof *copies);
    bool copied = copies != NULL;
    for (int i = 0; copied && i < data->count; i++) {
        copies[i] = data->properties[i];
        copied = copy_text(arena, &copies[i].key) && copy_text(arena, &copies[i].text);
    }
    data->properties = copies;
    return copied ? HB_OK : art_no_memory(error);
}

hb_status art_copy_label(art_arena *arena, hb_label *label, hb_error *error)
{
    return copy_text(arena, &label->name) ? art_copy_data(arena, &label->data, error)
                                          : art_no_memory(error);
}

static hb_status add_shape(frame_baker *baker, const char *role, const hb_shape *shape,
                           hb_label label)
{
    hb_part *part = ART_APPEND(baker->arena, baker->parts, baker->part_count);
    if (part)
        part->role = art_format(baker->arena, "%s", role);
    if (!part || !part->role)
        return art_no_memory(baker->error);
    part->shape = art_rebuild_shape(shape);
    if (part->shape.type == HB_SHAPE_INVALID)
        return art_too_far(baker->error);
    if (!baker->labels)
        return HB_OK;
    baker->labels[baker->part_count - 1] = label;
    return art_copy_label(baker->arena, &baker->labels[baker->part_count - 1], baker->error);
}

static hb_status add_pixels(frame_baker *baker, const art_layer *layer, hb_vec2 origin)
{
    hb_shape pixels;
    const hb_status status = art_image_shape(baker->arena, &layer->image, layer->x - (int)origin.x,
                                             layer->y - (int)origin.y, &pixels, baker->error);
    return status || !pixels.mask
               ? status
               : add_shape(baker, layer->role, &pixels, (hb_label){.data = layer->data});
}

static hb_status add_authored(frame_baker *baker, const hb_part *part, hb_label label,
                              hb_vec2 shift)
{
    hb_shape shape = part->shape;
    for (int i = 0; i < shape.count; i++)
        shape.points[i] = (hb_vec2){shape.points[i].x + shift.x, shape.points[i].y + shift.y};
    const hb_status status =
        shape.mask ? art_copy_mask(baker->arena, &shape.mask, baker->error) : HB_OK;
    return status ? status : add_shape(baker, part->role, &shape, label);
}

static bool has_authored_body(const art_frame *frame)
{
    for (int i = 0; i < frame->part_count; i++)
        if (strcmp(frame->parts[i].role, ART_BODY_ROLE) == 0)
            return true;
    for (int i = 0; i < frame->layer_count; i++)
        if (strcmp(frame->layers[i].role, ART_BODY_ROLE) == 0)
            return true;
    return false;
}

static hb_vec2 choose_origin(const art_frame *frame, const art_options *options)
{
    if (options->origin_mode == ART_ORIGIN_AT)
        return (hb_vec2){(float)options->origin_x, (float)options->origin_y};
    if (options->origin_mode == ART_ORIGIN_ANCHOR && frame->width)
        return (hb_vec2){(float)(frame->width * options->origin_x >> 1),
                         (float)(frame->height * options->origin_y >> 1)};
    // A mask lies on whole pixels, so its origin must too.
    if (frame->image.rgba || frame->layer_count)
        return (hb_vec2){floorf(frame->origin.x), floorf(frame->origin.y)};
    return frame->origin;
}

hb_status art_place_frame(art_arena *arena, const art_frame *frame, const art_options *options,
                          hb_ivec offset, hb_frame *out, hb_frame_labels *labels, hb_error *error)
{
    if (!hb_within(frame->origin.x, HB_MAX_EXTENT) || !hb_within(frame->origin.y, HB_MAX_EXTENT))
        return hb_fail(error, HB_ERR_LIMIT, "the origin is %g,%g; it must be within %d px",
                       (double)frame->origin.x, (double)frame->origin.y, HB_MAX_EXTENT);
    frame_baker baker = {.arena = arena, .error = error};
    if (labels) {
        baker.labels =
            art_allocate(arena, 1 + (size_t)frame->layer_count + (size_t)frame->part_count,
                         sizeof *baker.labels);
        *labels = (hb_frame_labels){frame->label, baker.labels};
        if (!baker.labels || art_copy_label(arena, &labels->frame, error))
            return art_no_memory(error);
    }
    const hb_vec2 chosen = choose_origin(frame, options);
    const hb_vec2 origin = {chosen.x + (float)offset.x, chosen.y + (float)offset.y};
    const hb_vec2 shift = {frame->origin.x - origin.x, frame->origin.y - origin.y};
    const art_layer body = {
        .role = ART_BODY_ROLE, .image = frame->image, .x = frame->trim_x, .y = frame->trim_y};

    hb_status status = has_authored_body(frame) ? HB_OK : add_pixels(&baker, &body, origin);
    for (int i = 0; !status && i < frame->layer_count; i++)
        status = add_pixels(&baker, &frame->layers[i], origin);
    for (int i = 0; !status && i < frame->part_count; i++)
        status = add_authored(&baker, &frame->parts[i],
                              frame->part_labels ? frame->part_labels[i] : (hb_label){0}, shift);
    *out = (hb_frame){.parts = baker.parts,
                      .part_count = baker.part_count,
                      .width = frame->width,
                      .height = frame->height,
                      .origin = origin,
                      .ms = frame->ms};
    return status;
}

hb_status art_bake_frame(art_arena *arena, const art_frame *frame, const art_options *options,
                         hb_frame *out, hb_error *error)
{
    return art_place_frame(arena, frame, options, (hb_ivec){0, 0}, out, NULL, error);
}
