// Table JSON. What only the whole table can show, such as a clip's range, the core checks later.
#include "import/table/table.h"

#include "import/data.h"
#include "import/reader.h"
#include "support/json.h"

static hb_status read_size(const json_t *object, art_frame *frame, hb_error *error)
{
    const json_t *size = json_object_get(object, "size");
    if (size && !(json_array_size(size) == 2 &&
                  art_json_is_int(json_array_get(size, 0), 0, HB_MAX_EXTENT, &frame->width) &&
                  art_json_is_int(json_array_get(size, 1), 0, HB_MAX_EXTENT, &frame->height)))
        return hb_fail(error, HB_ERR_FORMAT, "\"size\" must be 2 whole numbers from 0 to %d",
                       HB_MAX_EXTENT);
    return HB_OK;
}

static hb_status read_frame(const json_t *object, art_sprite *sprite, art_kind *kind,
                            hb_error *error)
{
    art_frame *frame;
    json_t *parts = NULL;
    float origin[2] = {0, 0};
    hb_status status =
        art_json_check_keys(object, "size origin ms parts name data", "parts", error);
    if (!status)
        status = art_add_frame(sprite, kind, &frame, error);
    if (!status)
        status = read_size(object, frame, error);
    if (!status)
        status = art_read_label(object, &sprite->arena, &frame->label, error);
    if (!status)
        status = art_json_floats(object, "origin", 2, HB_MAX_EXTENT, origin, error);
    if (!status)
        status = art_json_float(object, "ms", 0, HB_MAX_FRAME_MS, &frame->ms, error);
    if (!status)
        status = art_json_get(object, "parts", JSON_ARRAY, &parts, error);
    if (status)
        return status;
    frame->origin = (hb_vec2){origin[0], origin[1]};
    return art_read_json_parts(parts, sprite, frame, error);
}

static hb_status read_clip(const char *name, const json_t *object, art_sprite *sprite,
                           art_kind *kind, hb_error *error)
{
    json_t *list = NULL;
    hb_clip clip = {.name = name, .loops = json_object_get(object, "loop") != NULL};
    hb_status status = art_json_check_keys(object, "frames loop data", "frames", error);
    if (!status)
        status = art_json_get(object, "frames", JSON_ARRAY, &list, error);
    if (!status)
        status = art_json_int(object, "loop", 0, HB_MAX_TABLE_ITEMS, &clip.loop_start, error);
    if (status)
        return status;

    clip.frame_count = (int)json_array_size(list);
    int *frames = art_allocate(&sprite->arena, json_array_size(list), sizeof *frames);
    if (!frames)
        return art_no_memory(error);
    for (int i = 0; i < clip.frame_count; i++)
        if (!art_json_is_int(json_array_get(list, (size_t)i), 0, HB_MAX_TABLE_ITEMS, &frames[i]))
            return hb_fail(error, HB_ERR_FORMAT, "\"frames\": item %d is not a frame number", i);
    clip.frames = frames;
    status = art_add_clip(sprite, kind, clip, error);
    return status ? status
                  : art_read_data(json_object_get(object, "data"), &sprite->arena,
                                  &kind->clip_data[kind->clip_count - 1], error);
}

hb_status art_read_json_clips(const json_t *clips, art_sprite *sprite, art_kind *kind,
                              hb_error *error)
{
    const char *name;
    const json_t *clip;
    json_object_foreach ((json_t *)clips, name, clip) {
        const hb_status status = read_clip(name, clip, sprite, kind, error);
        if (status) {
            hb_error_locate(error, "clip \"%.80s\"", name);
            return status;
        }
    }
    return HB_OK;
}

static hb_status read_kind(const char *name, const json_t *object, art_sprite *sprite,
                           hb_error *error)
{
    art_kind *kind;
    json_t *frames = NULL, *clips = NULL;
    hb_status status = art_json_check_keys(object, "frames clips data", "frames", error);
    if (!status)
        status = art_json_get(object, "frames", JSON_ARRAY, &frames, error);
    if (!status)
        status = art_json_get(object, "clips", JSON_OBJECT, &clips, error);
    if (!status)
        status = art_add_kind(sprite, name, &kind, error);
    if (status)
        return status;
    kind->keeps_labels = true;
    status = art_read_data(json_object_get(object, "data"), &sprite->arena, &kind->data, error);
    for (size_t i = 0; !status && i < json_array_size(frames); i++) {
        status = read_frame(json_array_get(frames, i), sprite, kind, error);
        if (status)
            hb_error_locate(error, "frame %zu", i);
    }
    return status ? status : art_read_json_clips(clips, sprite, kind, error);
}

hb_status art_read_json_table(const json_t *table, art_sprite *sprite, hb_error *error)
{
    json_t *kinds = NULL;
    hb_status status = art_json_check_version(table, "version", 2, error);
    if (!status)
        status = art_json_check_keys(table, "version kinds", "version kinds", error);
    if (!status)
        status = art_json_get(table, "kinds", JSON_OBJECT, &kinds, error);
    const char *name;
    const json_t *kind;
    json_object_foreach (kinds, name, kind) {
        status = read_kind(name, kind, sprite, error);
        if (status) {
            hb_error_locate(error, "kind \"%.80s\"", name);
            break;
        }
    }
    return status;
}

static bool recognises_table(const art_source *source)
{
    return json_object_get(source->json, "kinds") != NULL;
}

static hb_status read_table(const art_source *source, art_sprite *sprite, hb_error *error)
{
    return art_read_json_table(source->json, sprite, error);
}

const art_reader art_table_reader = {
    .name = "table",
    .summary = "a table: a JSON object with \"kinds\"",
    .extensions = ".json",
    .named_only = true,
    .use = ART_TABLE,
    .recognises = recognises_table,
    .read = read_table,
};
