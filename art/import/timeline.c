#include "import/timeline.h"

#include "base/integer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_FRAME_MS = 100 };

void art_time_frames(art_kind *kind, const art_options *options)
{
    for (int i = 0; i < kind->frame_count; i++)
        if (kind->frames[i].ms == 0)
            kind->frames[i].ms = options->frame_ms > 0 ? options->frame_ms : DEFAULT_FRAME_MS;
}

static bool bounces(const art_tag *tag)
{
    return tag->direction >= ART_PING_PONG && tag->to > tag->from;
}

// A ping-pong shows the frame at each turn once.
static int64_t tag_length(const art_tag *tag)
{
    const int64_t span = tag->to - tag->from;
    if (bounces(tag))
        return tag->passes ? span * tag->passes + 1 : 2 * span;
    return (span + 1) * hb_max(tag->passes, 1);
}

// `*total` counts the frames in the kind's clips so far.
static hb_status add_tag(art_sprite *sprite, art_kind *kind, const art_tag *tag, int64_t *total,
                         hb_error *error)
{
    *total += tag_length(tag);
    if (*total > HB_MAX_TABLE_ITEMS)
        return hb_fail(error, HB_ERR_LIMIT, "the clips play more than the limit of %d frames",
                       HB_MAX_TABLE_ITEMS);
    const int length = (int)tag_length(tag), span = tag->to - tag->from;
    int *frames = calloc((size_t)length, sizeof *frames);
    if (!frames)
        return art_no_memory(error);
    const bool backward = tag->direction == ART_REVERSE || tag->direction == ART_PING_PONG_REVERSE;
    for (int i = 0; i < length; i++) {
        const int step = bounces(tag) ? span - abs(i % (2 * span) - span) : i % (span + 1);
        frames[i] = backward ? tag->to - step : tag->from + step;
    }
    const hb_clip clip = {
        .name = tag->name, .frames = frames, .frame_count = length, .loops = !tag->passes};
    const hb_status status = art_add_clip(sprite, kind, clip, error);
    free(frames);
    return status;
}

hb_status art_add_whole_clip(art_sprite *sprite, art_kind *kind, const char *name, int passes,
                             hb_error *error)
{
    int64_t total = 0;
    const art_tag tag = {name, 0, kind->frame_count - 1, ART_FORWARD, passes};
    return add_tag(sprite, kind, &tag, &total, error);
}

// The editor lets tags share a name or have none; a table does not. `taken` maps each name in use
// to how many tags have asked for it. NULL without memory.
static const char *unused_name(art_arena *arena, json_t *taken, const char *wanted)
{
    const char *name = wanted = *wanted ? wanted : "tag";
    json_t *uses = json_object_get(taken, wanted);
    while (name && json_object_get(taken, name)) {
        json_integer_set(uses, json_integer_value(uses) + 1);
        name = art_format(arena, "%s %d", wanted, (int)json_integer_value(uses));
    }
    return name && json_object_set_new_nocheck(taken, name, json_integer(1)) == 0 ? name : NULL;
}

static hb_status add_tags(const art_source *source, const art_timeline *timeline,
                          art_sprite *sprite, art_kind *kind, hb_error *error)
{
    const art_context *context = source->options->context;
    const char *path = source->input->path;
    json_t *taken = json_object();
    hb_status status = taken ? HB_OK : art_no_memory(error);
    int64_t total = 0;
    for (int i = 0; !status && i < timeline->tag_count; i++) {
        art_tag tag = timeline->tags[i];
        if (tag.to >= kind->frame_count) {
            tag.to = kind->frame_count - 1;
            art_warn(context, path, "tag \"%s\" runs past the last frame, and is %s", tag.name,
                     tag.from > tag.to ? "left out" : "cut short");
            if (tag.from > tag.to)
                continue;
        }
        tag.name = unused_name(&sprite->arena, taken, tag.name);
        if (tag.name && strcmp(tag.name, timeline->tags[i].name) != 0)
            art_warn(context, path, "tag \"%s\" has no name of its own, so its clip is \"%s\"",
                     timeline->tags[i].name, tag.name);
        status = tag.name ? add_tag(sprite, kind, &tag, &total, error) : art_no_memory(error);
        if (status)
            hb_error_locate(error, "tag %d", i);
    }
    json_decref(taken);
    return status;
}

static int compare_keys(const void *first, const void *second)
{
    const art_slice_key *a = first, *b = second;
    return a->frame != b->frame ? (a->frame < b->frame ? -1 : 1) : memcmp(a, b, sizeof *a);
}

static bool has_area(const art_slice_key *key)
{
    return key->width > 0 && key->height > 0;
}

// The frame after the last that a key holds for.
static int64_t key_end(const art_slice *slice, int key, const art_kind *kind)
{
    const bool next_cuts =
        key + 1 < slice->key_count && slice->keys[key + 1].frame < kind->frame_count;
    return next_cuts ? slice->keys[key + 1].frame : kind->frame_count;
}

// A frame where the slice is absent keeps the pivot before it, or else takes the first.
static void place_origins(const art_slice *slice, art_kind *kind)
{
    const art_slice_key *held = NULL;
    int frame = 0;
    for (int i = 0; i < slice->key_count; i++) {
        if (has_area(&slice->keys[i]))
            held = &slice->keys[i];
        for (; held && frame < key_end(slice, i, kind); frame++)
            kind->frames[frame].origin = (hb_vec2){(float)held->x + (float)held->pivot_x,
                                                   (float)held->y + (float)held->pivot_y};
    }
}

static hb_status add_boxes(const art_slice *slice, art_sprite *sprite, art_kind *kind,
                           hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; i < slice->key_count; i++) {
        const art_slice_key *key = &slice->keys[i];
        for (int64_t at = key->frame; !status && has_area(key) && at < key_end(slice, i, kind);
             at++) {
            art_frame *frame = &kind->frames[at];
            const float x = (float)key->x - frame->origin.x, y = (float)key->y - frame->origin.y;
            const hb_shape box = hb_box(x, y, x + (float)key->width, y + (float)key->height);
            status = box.type == HB_SHAPE_INVALID
                         ? hb_fail(error, HB_ERR_LIMIT, "it lies more than %d px from the origin",
                                   HB_MAX_EXTENT)
                         : art_add_part(sprite, frame, slice->name, box, error);
        }
    }
    if (status)
        hb_error_locate(error, "slice \"%s\"", slice->name);
    return status;
}

static int64_t count_boxes(const art_slice *slice, const art_kind *kind)
{
    int64_t count = 0;
    for (int i = 0; i < slice->key_count; i++)
        if (has_area(&slice->keys[i]) && slice->keys[i].frame < kind->frame_count)
            count += key_end(slice, i, kind) - slice->keys[i].frame;
    return count;
}

static bool only_marks_origin(const art_slice *slice)
{
    return strcasecmp(slice->name, "origin") == 0 || strcasecmp(slice->name, "pivot") == 0;
}

static hb_status add_slices(const art_source *source, const art_timeline *timeline,
                            art_sprite *sprite, art_kind *kind, hb_error *error)
{
    const char *wanted = art_option_text(source->options, "pivot");
    const art_slice *named = NULL, *marker = NULL;
    bool has_body = false;
    int64_t boxes = 0;
    for (int i = 0; i < timeline->slice_count; i++) {
        const art_slice *slice = &timeline->slices[i];
        if (slice->key_count)
            qsort(slice->keys, (size_t)slice->key_count, sizeof *slice->keys, compare_keys);
        if (!named && wanted && strcmp(slice->name, wanted) == 0)
            named = slice;
        if (!marker && only_marks_origin(slice))
            marker = slice;
        has_body |= strcmp(slice->name, ART_BODY_ROLE) == 0;
        boxes += count_boxes(slice, kind);
    }
    if (boxes > HB_MAX_TABLE_ITEMS)
        return hb_fail(error, HB_ERR_LIMIT, "the slices make more than the limit of %d boxes",
                       HB_MAX_TABLE_ITEMS);
    if (wanted && !named)
        art_warn(source->options->context, source->input->path,
                 "no slice is named \"%s\", for --pivot", wanted);
    if (named || marker)
        place_origins(named ? named : marker, kind);

    hb_status status = HB_OK;
    for (int i = 0; !status && i < timeline->slice_count; i++)
        if (&timeline->slices[i] != marker)
            status = add_boxes(&timeline->slices[i], sprite, kind, error);
    // An empty layer, so that the pixels do not stand in on frames that the slice skips.
    for (int i = 0; !status && has_body && i < kind->frame_count; i++)
        status = art_add_layer(sprite, &kind->frames[i], (art_layer){.role = ART_BODY_ROLE}, error);
    return status;
}

hb_status art_apply_timeline(const art_source *source, const art_timeline *timeline,
                             art_sprite *sprite, art_kind *kind, hb_error *error)
{
    hb_status status = add_tags(source, timeline, sprite, kind, error);
    if (!status && !kind->clip_count && kind->frame_count > 1)
        status = art_add_whole_clip(sprite, kind, ART_DEFAULT_CLIP, 0, error);
    return status ? status : add_slices(source, timeline, sprite, kind, error);
}
