#include "compile/stand_in.h"
#include "compile/fit/steady.h"

#include "base/integer.h"
#include "compile/fit/cover.h"

#include <stdlib.h>
#include <string.h>

static bool has_region(const art_rule *rule)
{
    return rule->region.x0 < rule->region.x1;
}

// The part of a mask shape's picture that may be fitted, in the picture's own pixels.
static hb_ibox window_of(const hb_shape *pixels, const art_rule *rule)
{
    const hb_pixel_box box = hb_mask_bounds(pixels->mask);
    const hb_ibox region = hb_ibox_move(
        rule->region, (hb_ivec){-hb_floor(pixels->points[0].x), -hb_floor(pixels->points[0].y)});
    if (!has_region(rule))
        return (hb_ibox){box.x0, box.y0, box.x1, box.y1};
    return (hb_ibox){hb_max(box.x0, region.x0), hb_max(box.y0, region.y0),
                     hb_min(box.x1, region.x1), hb_min(box.y1, region.y1)};
}

static bool is_fitted(const art_fit_job *job, const hb_part *part)
{
    if (!hb_mask_area(part->shape.mask) || strcmp(part->role, job->source) != 0)
        return false;
    const hb_ibox window = window_of(&part->shape, job->rule);
    bool found = !has_region(job->rule);
    for (int y = window.y0; !found && y < window.y1; y++)
        for (int x = window.x0; !found && x < window.x1; x++)
            found = hb_mask_get(part->shape.mask, x, y);
    return found;
}

static hb_status crop(art_arena *arena, const art_rule *rule, hb_shape *pixels, hb_error *error)
{
    const hb_ibox window = window_of(pixels, rule);
    art_bitmap bitmap;
    hb_status status =
        art_bitmap_create(&bitmap, window.x1 - window.x0, window.y1 - window.y0, error);
    if (status)
        return status;
    for (int y = window.y0; y < window.y1; y++)
        for (int x = window.x0; x < window.x1; x++)
            if (hb_mask_get(pixels->mask, x, y))
                art_bitmap_fill(&bitmap, y - window.y0, x - window.x0, x - window.x0 + 1);
    const hb_mask *mask;
    if (!(status = art_bitmap_finish(&bitmap, arena, &mask, error)))
        *pixels = hb_pixels(mask, hb_floor(pixels->points[0].x) + window.x0,
                            hb_floor(pixels->points[0].y) + window.y0);
    return status;
}

// All of the pixels to fit in a frame, as one mask.
static hb_status frame_pixels(const art_fit_job *job, const hb_frame *frame, art_arena *arena,
                              hb_shape *out, hb_error *error)
{
    hb_shape *masks = NULL;
    int count = 0;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < frame->part_count; i++) {
        if (!is_fitted(job, &frame->parts[i]))
            continue;
        hb_shape *added = ART_APPEND(arena, masks, count);
        if (!added)
            return art_no_memory(error);
        *added = frame->parts[i].shape;
        if (has_region(job->rule))
            status = crop(arena, job->rule, added, error);
    }
    return status ? status : art_cover(arena, masks, count, out, error);
}

// Grows a mask shape by `pixels`, or shrinks it if that is negative. Nothing may be left.
static hb_status resize_mask(art_arena *arena, hb_shape *shape, int pixels, hb_error *error)
{
    if (!pixels || !shape->mask)
        return HB_OK;
    hb_mask *resized;
    hb_status status = pixels > 0 ? hb_mask_grow(shape->mask, pixels, &resized, error)
                                  : hb_mask_shrink(shape->mask, -pixels, &resized, error);
    const int margin = hb_max(pixels, 0);
    const hb_shape loose = hb_pixels(resized, hb_floor(shape->points[0].x) - margin,
                                     hb_floor(shape->points[0].y) - margin);
    if (!status)
        status = loose.mask ? art_cover(arena, &loose, 1, shape, error) : art_too_far(error);
    hb_mask_destroy(resized);
    return status;
}

static hb_status merge_masks(const art_fit_job *job, const hb_shape *frames, int frame_count,
                             art_arena *arena, hb_shape *out, hb_error *error)
{
    const int shrink = job->rule->choice.fit.shrink, grow = job->rule->grow;
    hb_status status =
        art_cover(shrink || grow ? arena : job->keep, frames, frame_count, out, error);
    if (!status)
        status = resize_mask(grow ? arena : job->keep, out, -shrink, error);
    return status ? status : resize_mask(job->keep, out, grow, error);
}

// Masks and polygons have grown already, as pixels.
static hb_shape grown_and_moved(hb_shape shape, const art_rule *rule)
{
    const float grow = (float)rule->grow;
    if (shape.type == HB_SHAPE_POINT && rule->grow)
        shape = hb_circle(shape.points[0].x, shape.points[0].y, 0);
    if (shape.type == HB_SHAPE_CIRCLE || shape.type == HB_SHAPE_CAPSULE)
        shape.radius += grow;
    for (int i = 0; i < shape.count; i++) {
        const float outward = shape.type != HB_SHAPE_BOX ? 0 : i ? grow : -grow;
        shape.points[i].x += (float)rule->offset.x + outward;
        shape.points[i].y += (float)rule->offset.y + outward;
    }
    return art_rebuild_shape(&shape);
}

static hb_status fit(const art_fit_job *job, const art_member *members, int member_count,
                     hb_shape *shapes, int *count, hb_error *error)
{
    const art_rule *rule = job->rule;
    const bool keeps_mask = rule->choice.use == ART_USE_MASK;
    const bool is_polygon = !keeps_mask && rule->choice.fit.type == HB_FIT_POLYGON;
    art_arena arena = {0};
    hb_shape *frames = art_allocate(&arena, (size_t)member_count, sizeof *frames);
    hb_status status = frames ? HB_OK : art_no_memory(error);
    for (int i = 0; !status && i < member_count; i++) {
        status = frame_pixels(job, &job->frames[members[i].frame], &arena, &frames[i], error);
        if (!status && is_polygon)
            status = resize_mask(&arena, &frames[i], rule->grow, error);
    }
    if (!status && keeps_mask) {
        status = merge_masks(job, frames, member_count, &arena, shapes, error);
        *count = !status && shapes->mask;
    } else if (!status) {
        const art_stand_ins *guide = job->guide;
        status = art_fit_guided(frames, member_count, &rule->choice.fit,
                                guide ? &(art_fit_guide){guide->shapes, guide->count} : NULL,
                                shapes, count, error);
    }
    art_arena_free(&arena);
    const bool changes = rule->grow || rule->offset.x || rule->offset.y;
    for (int i = 0; !status && changes && i < *count; i++) {
        shapes[i] = grown_and_moved(shapes[i], rule);
        status = shapes[i].type == HB_SHAPE_INVALID ? art_too_far(error) : HB_OK;
    }
    return status;
}

static uint64_t key_of(const art_fit_job *job, const art_member *members, int member_count)
{
    const art_rule *rule = job->rule;
    uint64_t key = job->guide ? job->guide->key : rule->fit_key;
    for (const char *letter = job->source; *letter; letter++)
        key = hb_hash_step(key, (unsigned char)*letter);
    for (int i = 0; i < member_count; i++)
        key = hb_hash_step(key, (uint64_t)members[i].frame + 256);
    return key;
}

static int compare_fits(const void *first, const void *second)
{
    const art_stand_ins *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

void art_sort_fit_cache(art_fit_cache *cache)
{
    if (cache->fits)
        qsort(cache->fits, (size_t)cache->count, sizeof *cache->fits, compare_fits);
}

hb_status art_fit_group(const art_fit_job *job, art_member *members, int *member_count,
                        art_stand_ins *out, hb_error *error)
{
    int filled = 0;
    for (int i = 0; i < *member_count; i++) {
        const hb_frame *frame = &job->frames[members[i].frame];
        bool has_pixels = false;
        for (int part = 0; !has_pixels && part < frame->part_count; part++)
            has_pixels = is_fitted(job, &frame->parts[part]);
        if (has_pixels)
            members[filled++] = members[i];
    }
    *member_count = filled;
    *out = (art_stand_ins){.key = key_of(job, members, filled)};
    if (!filled)
        return HB_OK;

    const art_stand_ins *known =
        job->known && job->known->fits
            ? bsearch(out, job->known->fits, (size_t)job->known->count, sizeof *out, compare_fits)
            : NULL;
    hb_shape fitted[HB_MAX_FIT_SHAPES];
    out->count = known ? known->count : 0;
    const hb_status status = known ? HB_OK : fit(job, members, filled, fitted, &out->count, error);
    if (status) {
        hb_error_locate(error, "frame %d", members[0].frame);
        return status;
    }
    hb_shape *shapes = art_allocate(job->scratch, (size_t)out->count, sizeof *shapes);
    if (!shapes)
        return art_no_memory(error);
    out->shapes =
        memcpy(shapes, known ? known->shapes : fitted, (size_t)out->count * sizeof *shapes);
    // A mask would not outlive its bake, and is as quick to make again as to copy.
    if (!job->made || job->rule->choice.use == ART_USE_MASK)
        return HB_OK;
    art_stand_ins *cached = ART_APPEND(job->scratch, job->made->fits, job->made->count);
    if (cached)
        *cached = *out;
    return cached ? HB_OK : art_no_memory(error);
}

hb_status art_fit_guide_for(const art_fit_job *job, art_member *members, int *member_count,
                            art_stand_ins *out, hb_error *error)
{
    art_rule plain = *job->rule;
    plain.grow = plain.offset.x = plain.offset.y = 0;
    plain.fit_key = hb_hash_step(plain.fit_key, 1);
    art_fit_job whole = *job;
    whole.rule = &plain;
    whole.guide = NULL;
    return art_fit_group(&whole, members, member_count, out, error);
}
