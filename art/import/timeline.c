#include "import/timeline.h"

#include "base/integer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_FRAME_MS = 100 };

#define POINT_ROLE "point"

typedef struct timeline_user {
    const art_source *source;
    art_timeline timeline; // Its `drawn` is there, and sorted.
    art_sprite *sprite;
    art_kind *kind;
    hb_error *error;
    int64_t played; // Frames in the clips so far.
} timeline_user;

#define warn(user, ...)                                                                            \
    art_warn((user)->source->options->context, (user)->source->input->path, __VA_ARGS__)

void art_time_frames(art_kind *kind, const art_options *options)
{
    for (int i = 0; i < kind->frame_count; i++)
        if (kind->frames[i].ms == 0)
            kind->frames[i].ms = options->frame_ms > 0 ? options->frame_ms : DEFAULT_FRAME_MS;
}

static hb_status count_played(timeline_user *user, int64_t frames)
{
    user->played += frames;
    if (user->played > HB_MAX_TABLE_ITEMS)
        return hb_fail(user->error, HB_ERR_LIMIT, "the clips play more than the limit of %d frames",
                       HB_MAX_TABLE_ITEMS);
    return HB_OK;
}

// Plays `count` frames as a tag says: those in `frames`, or else the kind's first. A ping-pong
// shows the frame at each turn once.
static hb_status add_clip(timeline_user *user, const art_tag *tag, const int *frames, int count)
{
    const int span = count - 1;
    const bool bounces = tag->direction >= ART_PING_PONG && span > 0;
    const bool backward = tag->direction == ART_REVERSE || tag->direction == ART_PING_PONG_REVERSE;
    const int64_t length = !bounces      ? (int64_t)count * hb_max(tag->passes, 1)
                           : tag->passes ? (int64_t)span * tag->passes + 1
                                         : 2 * (int64_t)span;
    hb_status status = count_played(user, length);
    int *steps = status ? NULL : calloc((size_t)length, sizeof *steps);
    if (!steps)
        return status ? status : art_no_memory(user->error);
    for (int i = 0; i < length; i++) {
        const int step = bounces ? span - abs(i % (2 * span) - span) : i % count;
        const int at = backward ? span - step : step;
        steps[i] = frames ? frames[at] : at;
    }
    const hb_clip clip = {
        .name = tag->name, .frames = steps, .frame_count = (int)length, .loops = !tag->passes};
    status = art_add_clip(user->sprite, user->kind, clip, user->error);
    if (!status)
        user->kind->clip_data[user->kind->clip_count - 1] = tag->data;
    free(steps);
    return status;
}

hb_status art_add_whole_clip(art_sprite *sprite, art_kind *kind, const char *name, int passes,
                             hb_error *error)
{
    timeline_user user = {.sprite = sprite, .kind = kind, .error = error};
    return add_clip(&user, &(art_tag){.name = name, .passes = passes}, NULL, kind->frame_count);
}

// The first of the kind's frames that was drawn as `number` or later, or else the end of them.
static const art_drawn_frame *drawn_from(const timeline_user *user, int64_t number)
{
    int low = 0;
    for (int high = user->kind->frame_count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (user->timeline.drawn[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return user->timeline.drawn + low;
}

// Overlapping tags that were exported apart each have a copy of a frame, and play their own.
static int list_tag_frames(const timeline_user *user, const art_tag *tag, int *frames)
{
    const art_drawn_frame *at = drawn_from(user, tag->from), *end = drawn_from(user, tag->to + 1);
    int count = 0;
    while (at < end) {
        const art_drawn_frame *next = at;
        const char *copy = at->tag;
        for (; next < end && next->number == at->number; next++)
            copy = next->tag == tag->name ? tag->name : copy;
        for (; at < next; at++)
            if (at->tag == copy)
                frames[count++] = at->frame;
    }
    return count;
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

static hb_status add_tag(timeline_user *user, art_tag tag, json_t *taken, int *frames)
{
    const int count = list_tag_frames(user, &tag, frames);
    const bool overruns = tag.to > user->timeline.drawn[user->kind->frame_count - 1].number;
    if (!user->timeline.is_partial && (overruns || !count))
        warn(user, "tag \"%s\" %s, and is %s", tag.name,
             overruns ? "runs past the last frame" : "has no frame in the sheet",
             count ? "cut short" : "left out");
    if (!count)
        return HB_OK;
    const char *wanted = tag.name;
    tag.name = unused_name(&user->sprite->arena, taken, wanted);
    if (!tag.name)
        return art_no_memory(user->error);
    if (strcmp(tag.name, wanted) != 0)
        warn(user, "tag \"%s\" has no name of its own, so its clip is \"%s\"", wanted, tag.name);
    // The copies that were passed over took time too.
    const hb_status status =
        count_played(user, drawn_from(user, tag.to + 1) - drawn_from(user, tag.from) - count);
    return status ? status : add_clip(user, &tag, frames, count);
}

static hb_status add_tags(timeline_user *user)
{
    json_t *taken = json_object();
    int *frames = calloc((size_t)user->kind->frame_count, sizeof *frames);
    hb_status status = taken && frames ? HB_OK : art_no_memory(user->error);
    for (int i = 0; !status && i < user->timeline.tag_count; i++)
        if ((status = add_tag(user, user->timeline.tags[i], taken, frames)))
            hb_error_locate(user->error, "tag %d", i);
    json_decref(taken);
    free(frames);
    return status;
}

static int compare_keys(const void *first, const void *second)
{
    const art_slice_key *a = first, *b = second;
    return a->frame != b->frame ? (a->frame < b->frame ? -1 : 1)
                                : memcmp(&a->x, &b->x, 7 * sizeof a->x);
}

static bool has_area(const art_slice_key *key)
{
    return key->width > 0 && key->height > 0;
}

// The end of the frames that a key holds for.
static const art_drawn_frame *key_end(const timeline_user *user, const art_slice *slice, int key)
{
    return drawn_from(user, key + 1 < slice->key_count ? slice->keys[key + 1].frame : INT64_MAX);
}

static hb_vec2 pivot_of(const art_slice_key *key, const art_drawn_frame *drawn)
{
    return (hb_vec2){(float)key->x + (float)key->pivot_x - (float)drawn->cell.x0,
                     (float)key->y + (float)key->pivot_y - (float)drawn->cell.y0};
}

// A frame where the slice is absent keeps the pivot before it, or else takes the first.
static void place_origins(const timeline_user *user, const art_slice *slice)
{
    const art_slice_key *held = NULL;
    const art_drawn_frame *at = user->timeline.drawn;
    for (int i = 0; i < slice->key_count; i++) {
        if (has_area(&slice->keys[i]))
            held = &slice->keys[i];
        for (const art_drawn_frame *end = key_end(user, slice, i); held && at < end; at++)
            user->kind->frames[at->frame].origin = pivot_of(held, at);
    }
}

// Adds a key's box to a frame, or else its pivot.
static hb_status add_key(const timeline_user *user, const art_slice *slice,
                         const art_slice_key *key, const art_drawn_frame *drawn, bool is_pivot)
{
    art_frame *frame = &user->kind->frames[drawn->frame];
    const hb_pixel_box cell = drawn->cell;
    int64_t x0 = key->x, y0 = key->y, x1 = x0 + key->width, y1 = y0 + key->height;
    if (cell.x1 > cell.x0) {
        x0 = hb_max64(x0, cell.x0) - cell.x0, y0 = hb_max64(y0, cell.y0) - cell.y0;
        x1 = hb_min64(x1, cell.x1) - cell.x0, y1 = hb_min64(y1, cell.y1) - cell.y0;
    }
    if (x0 >= x1 || y0 >= y1 || (is_pivot && !key->has_pivot))
        return HB_OK;
    const hb_vec2 origin = frame->origin, pivot = pivot_of(key, drawn);
    const hb_shape shape = is_pivot ? hb_point(pivot.x - origin.x, pivot.y - origin.y)
                                    : hb_box((float)x0 - origin.x, (float)y0 - origin.y,
                                             (float)x1 - origin.x, (float)y1 - origin.y);
    if (shape.type == HB_SHAPE_INVALID)
        return hb_fail(user->error, HB_ERR_LIMIT, "it lies more than %d px from the origin",
                       HB_MAX_EXTENT);
    const hb_status status =
        art_add_part(user->sprite, frame, is_pivot ? POINT_ROLE : slice->name, shape, user->error);
    if (!status)
        frame->part_labels[frame->part_count - 1] =
            (hb_label){is_pivot ? slice->name : NULL, slice->data};
    return status;
}

static hb_status add_keys(const timeline_user *user, const art_slice *marker, bool as_pivots)
{
    const art_slice *slices = user->timeline.slices;
    for (const art_slice *slice = slices; slices && slice < slices + user->timeline.slice_count;
         slice++)
        for (int i = 0; slice != marker && i < slice->key_count; i++) {
            const art_slice_key *key = &slice->keys[i];
            const art_drawn_frame *end = key_end(user, slice, i);
            for (const art_drawn_frame *at = drawn_from(user, key->frame);
                 has_area(key) && at < end; at++) {
                const hb_status status = add_key(user, slice, key, at, as_pivots);
                if (status) {
                    hb_error_locate(user->error, "slice \"%s\"", slice->name);
                    return status;
                }
            }
        }
    return HB_OK;
}

static int64_t count_boxes(const timeline_user *user, const art_slice *slice)
{
    int64_t count = 0;
    for (int i = 0; i < slice->key_count; i++)
        if (has_area(&slice->keys[i]))
            count += key_end(user, slice, i) - drawn_from(user, slice->keys[i].frame);
    return count;
}

// Slices with more names than a table has roles are a sheet's icons, and not its hitboxes.
static bool has_too_many_roles(const timeline_user *user, const art_slice *marker)
{
    const char *roles[HB_MAX_ROLES] = {ART_BODY_ROLE};
    int count = 1;
    for (int i = 0; i < user->timeline.slice_count; i++) {
        const art_slice *slice = &user->timeline.slices[i];
        int role = 0;
        while (role < count && strcmp(roles[role], slice->name) != 0)
            role++;
        if (role < count || slice == marker || !count_boxes(user, slice))
            continue;
        if (count == HB_MAX_ROLES)
            return true;
        roles[count++] = slice->name;
    }
    return false;
}

static hb_status add_boxes(const timeline_user *user, const art_slice *marker)
{
    bool has_body = false;
    int64_t boxes = 0;
    for (int i = 0; i < user->timeline.slice_count; i++) {
        has_body |= strcmp(user->timeline.slices[i].name, ART_BODY_ROLE) == 0;
        boxes += count_boxes(user, &user->timeline.slices[i]);
    }
    if (boxes > HB_MAX_TABLE_ITEMS)
        return hb_fail(user->error, HB_ERR_LIMIT, "the slices make more than the limit of %d boxes",
                       HB_MAX_TABLE_ITEMS);
    if (has_too_many_roles(user, marker)) {
        warn(
            user,
            "its %d slices are left out, as a table holds %d roles; --no-slices does so in silence",
            user->timeline.slice_count, HB_MAX_ROLES);
        return HB_OK;
    }
    // The points come last, so that --data gives no box another number.
    hb_status status = add_keys(user, marker, false);
    if (!status && art_keeps_data(user->source->options))
        status = add_keys(user, marker, true);
    // An empty layer, so that the pixels do not stand in on frames that the slice skips.
    for (int i = 0; !status && has_body && i < user->kind->frame_count; i++)
        status = art_add_layer(user->sprite, &user->kind->frames[i],
                               (art_layer){.role = ART_BODY_ROLE}, user->error);
    return status;
}

static hb_status add_slices(const timeline_user *user)
{
    const art_options *options = user->source->options;
    const char *wanted = art_option_text(options, "pivot");
    const art_slice *named = NULL, *marker = NULL;
    for (int i = 0; i < user->timeline.slice_count; i++) {
        const art_slice *slice = &user->timeline.slices[i];
        if (slice->key_count)
            qsort(slice->keys, (size_t)slice->key_count, sizeof *slice->keys, compare_keys);
        if (!named && wanted && strcmp(slice->name, wanted) == 0)
            named = slice;
        if (!marker && (!strcasecmp(slice->name, "origin") || !strcasecmp(slice->name, "pivot")))
            marker = slice;
    }
    if (wanted && !named)
        warn(user, "no slice is named \"%s\", for --pivot", wanted);
    if (named || marker)
        place_origins(user, named ? named : marker);
    return art_option_text(options, "no-slices") ? HB_OK : add_boxes(user, marker);
}

static int compare_drawn(const void *first, const void *second)
{
    const art_drawn_frame *a = first, *b = second;
    return a->number != b->number ? (a->number < b->number ? -1 : 1) : a->frame - b->frame;
}

hb_status art_apply_timeline(const art_source *source, art_timeline timeline, art_sprite *sprite,
                             art_kind *kind, hb_error *error)
{
    const size_t count = (size_t)kind->frame_count;
    if (!timeline.drawn) {
        timeline.drawn = art_allocate(&sprite->arena, count, sizeof *timeline.drawn);
        if (!timeline.drawn)
            return art_no_memory(error);
        for (int i = 0; i < kind->frame_count; i++)
            timeline.drawn[i] = (art_drawn_frame){.number = i, .frame = i};
    }
    qsort(timeline.drawn, count, sizeof *timeline.drawn, compare_drawn);
    timeline_user user = {source, timeline, sprite, kind, error, 0};
    hb_status status = add_tags(&user);
    if (!status && !kind->clip_count && kind->frame_count > 1)
        status = art_add_whole_clip(sprite, kind, ART_DEFAULT_CLIP, 0, error);
    return status ? status : add_slices(&user);
}
