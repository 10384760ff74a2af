#include "compile/bake.h"

#include "base/names.h"
#include "compile/half_x.h"
#include "compile/rules.h"

#include <stdlib.h>
#include <string.h>

static hb_status bake_frames(art_arena *arena, const art_kind *kind, const art_tuning *tuning,
                             art_options options, hb_kind *out, hb_error *error)
{
    hb_frame *frames = art_allocate(arena, (size_t)kind->frame_count, sizeof *frames);
    if (!frames)
        return art_no_memory(error);
    out->frames = frames;
    out->frame_count = kind->frame_count;
    hb_status status = tuning->origin ? art_parse_origin(&options, tuning->origin, error) : HB_OK;
    for (int i = 0; !status && i < kind->frame_count; i++) {
        status = art_bake_frame(arena, &kind->frames[i], &options, &frames[i], error);
        if (status)
            hb_error_locate(error, "kind \"%s\": frame %d", kind->name, i);
        if (tuning->ms >= 0)
            frames[i].ms = tuning->ms;
    }
    return status;
}

// A clip of the recipe's takes the place of the art's of that name.
static hb_status bake_clips(art_arena *arena, const art_kind *kind, const art_kind *extra,
                            hb_kind *out, hb_error *error)
{
    hb_clip *clips =
        art_allocate(arena, (size_t)kind->clip_count + (size_t)extra->clip_count, sizeof *clips);
    if (!clips)
        return art_no_memory(error);
    out->clips = clips;
    for (; out->clip_count < kind->clip_count; out->clip_count++)
        clips[out->clip_count] = kind->clips[out->clip_count];
    for (int i = 0; i < extra->clip_count; i++) {
        int slot = 0;
        while (slot < kind->clip_count && strcmp(clips[slot].name, extra->clips[i].name) != 0)
            slot++;
        clips[slot < kind->clip_count ? slot : out->clip_count++] = extra->clips[i];
    }
    hb_status status = HB_OK;
    for (int i = 0; !status && i < out->clip_count; i++)
        status = art_copy_clip(arena, &clips[i], error);
    return status;
}

// The rules and visitors trust these. Parts were checked as they were added, and copying their
// masks into a trial table would be slow.
static hb_status check_frames_and_clips(hb_kind kind, hb_error *error)
{
    hb_frame *bare = calloc((size_t)kind.frame_count + 1, sizeof *bare);
    if (!bare)
        return art_no_memory(error);
    for (int i = 0; i < kind.frame_count; i++) {
        bare[i] = kind.frames[i];
        bare[i].part_count = 0;
    }
    kind.frames = bare;
    hb_table *trial;
    const hb_status status = hb_table_create(&kind, 1, NULL, &trial, error);
    hb_table_destroy(trial);
    free(bare);
    return status;
}

static hb_status bake_kind(art_arena *arena, const art_kind *kind, const art_tuning *tuning,
                           const char *path, const art_options *options, hb_kind *out,
                           hb_error *error)
{
    static const art_tuning untuned = {.ms = -1};
    tuning = tuning ? tuning : &untuned;
    *out = (hb_kind){.name = art_format(arena, "%s", kind->name)};
    if (!out->name)
        return art_no_memory(error);
    hb_status status = bake_frames(arena, kind, tuning, *options, out, error);
    if (!status)
        status = bake_clips(arena, kind, &tuning->extra, out, error);
    if (!status)
        status = check_frames_and_clips(*out, error);
    if (!status)
        status =
            art_apply_rules(arena, out, tuning->rules, tuning->rule_count, options, path, error);
    return status ? status : art_apply_half_x(arena, out, options, error);
}

hb_status art_bake_kind(art_baker *baker, const art_kind *kind, const art_tuning *tuning,
                        const char *path, const art_options *options, hb_error *error)
{
    hb_kind baked;
    hb_status status = bake_kind(&baker->arena, kind, tuning, path, options, &baked, error);
    if (status) {
        hb_error_locate(error, "%s", path);
        return status;
    }
    const char *copy = art_format(&baker->arena, "%s", path);
    const char **source = copy ? ART_APPEND(&baker->arena, baker->paths, baker->path_count) : NULL;
    hb_kind *added = source ? ART_APPEND(&baker->arena, baker->kinds, baker->kind_count) : NULL;
    if (!added)
        return art_no_memory(error);
    *source = copy;
    *added = baked;
    return HB_OK;
}

static hb_status check_names_differ(art_baker *baker, hb_error *error)
{
    hb_name_entry *index = art_allocate(&baker->arena, (size_t)baker->kind_count, sizeof *index);
    if (!index)
        return art_no_memory(error);
    for (int i = 0; i < baker->kind_count; i++)
        index[i] = (hb_name_entry){baker->kinds[i].name, i};
    const char *repeated = hb_sort_names(index, (size_t)baker->kind_count);
    const char *first = NULL;
    for (int i = 0; repeated && i < baker->kind_count; i++) {
        if (strcmp(baker->kinds[i].name, repeated) != 0)
            continue;
        if (first)
            return hb_fail(error, HB_ERR_ARGUMENT, "%s and %s both give a kind named \"%s\"", first,
                           baker->paths[i], repeated);
        first = baker->paths[i];
    }
    return HB_OK;
}

hb_status art_baker_finish(art_baker *baker, hb_table **out, hb_error *error)
{
    *out = NULL;
    hb_status status = check_names_differ(baker, error);
    if (status)
        return status;
    status = hb_table_create(baker->kinds, baker->kind_count,
                             &(hb_table_options){.allocator = baker->allocator}, out, error);
    // The core's error names the kind, but only we know its file.
    for (int i = 0; status && error && i < baker->kind_count; i++) {
        const char *place = art_format(&baker->arena, "kind \"%s\":", baker->kinds[i].name);
        if (place && strncmp(error->message, place, strlen(place)) == 0) {
            hb_error_locate(error, "%s", baker->paths[i]);
            break;
        }
    }
    return status;
}

void art_baker_free(art_baker *baker)
{
    art_arena_free(&baker->arena);
    *baker = (art_baker){0};
}
