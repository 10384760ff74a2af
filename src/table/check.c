// What makes a table valid.
#include "base/error.h"
#include "geometry/form.h"
#include "table/table.h"

#include <string.h>

static hb_status count_items(const void *items, int count, int least, const char *what,
                             size_t *total, hb_error *error)
{
    if (count < least)
        return hb_fail(error, HB_ERR_ARGUMENT, "there are %d %s; the least is %d", count, what,
                       least);
    if (count && !items)
        return hb_fail(error, HB_ERR_ARGUMENT, "there are %d %s, but no array of them", count,
                       what);
    *total += (size_t)count;
    if (*total > HB_MAX_TABLE_ITEMS)
        return hb_fail(error, HB_ERR_LIMIT, "the table has more than %d %s", HB_MAX_TABLE_ITEMS,
                       what);
    return HB_OK;
}

static hb_status check_frame_numbers(const hb_frame *frame, hb_error *error)
{
    if (frame->part_count > HB_MAX_FRAME_PARTS)
        return hb_fail(error, HB_ERR_LIMIT, "there are %d parts; the limit is %d",
                       frame->part_count, HB_MAX_FRAME_PARTS);
    if ((unsigned)frame->width > HB_MAX_EXTENT || (unsigned)frame->height > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "the size is %dx%d; each side must be from 0 to %d",
                       frame->width, frame->height, HB_MAX_EXTENT);
    if (!hb_within(frame->origin.x, HB_MAX_EXTENT) || !hb_within(frame->origin.y, HB_MAX_EXTENT))
        return hb_fail(error, HB_ERR_LIMIT, "the origin is %g,%g; it must be within %d px",
                       (double)frame->origin.x, (double)frame->origin.y, HB_MAX_EXTENT);
    if (!hb_within(frame->ms, HB_MAX_FRAME_MS) || frame->ms < 0)
        return hb_fail(error, HB_ERR_LIMIT, "ms is %g; it must be from 0 to %d", (double)frame->ms,
                       HB_MAX_FRAME_MS);
    return hb_check_reserved(&frame->reserved, 1, error);
}

static hb_status check_frame(const hb_frame *frame, hb_table_counts *counts, hb_error *error)
{
    hb_status status = check_frame_numbers(frame, error);
    if (!status)
        status = count_items(frame->parts, frame->part_count, 0, "parts", &counts->parts, error);
    for (int i = 0; !status && i < frame->part_count; i++) {
        hb_shape shape;
        status = hb_check_name(frame->parts[i].role, "role", error);
        if (!status)
            status = hb_shape_checked(&frame->parts[i].shape, &shape, error);
        if (status)
            hb_error_locate(error, "part %d", i);
    }
    return status;
}

static hb_status check_clip_frames(const hb_clip *clip, int frame_count, hb_error *error)
{
    for (int i = 0; i < clip->frame_count; i++)
        if (clip->frames[i] < 0 || clip->frames[i] >= frame_count)
            return hb_fail(error, HB_ERR_ARGUMENT, "it shows frame %d, but the last frame is %d",
                           clip->frames[i], frame_count - 1);
    if (clip->loops && (clip->loop_start < 0 || clip->loop_start >= clip->frame_count))
        return hb_fail(error, HB_ERR_ARGUMENT, "it loops to index %d, but its last index is %d",
                       clip->loop_start, clip->frame_count - 1);
    return hb_check_reserved(&clip->reserved, 1, error);
}

static hb_status check_clip(const hb_clip *clip, int frame_count, hb_table_counts *counts,
                            hb_error *error)
{
    hb_status status = hb_check_name(clip->name, "clip", error);
    if (status)
        return status;
    counts->name_bytes += strlen(clip->name) + 1;
    status =
        count_items(clip->frames, clip->frame_count, 1, "clip frames", &counts->clip_frames, error);
    if (!status)
        status = check_clip_frames(clip, frame_count, error);
    if (status)
        hb_error_locate(error, "clip \"%s\"", clip->name);
    return status;
}

static hb_status check_kind(const hb_kind *kind, hb_table_counts *counts, hb_error *error)
{
    hb_status status = hb_check_reserved(&kind->reserved, 1, error);
    if (!status)
        status = count_items(kind->frames, kind->frame_count, 1, "frames", &counts->frames, error);
    if (!status)
        status = count_items(kind->clips, kind->clip_count, 0, "clips", &counts->clips, error);
    for (int i = 0; !status && i < kind->frame_count; i++) {
        status = check_frame(&kind->frames[i], counts, error);
        if (status)
            hb_error_locate(error, "frame %d", i);
    }
    for (int i = 0; !status && i < kind->clip_count; i++)
        status = check_clip(&kind->clips[i], kind->frame_count, counts, error);
    return status;
}

hb_status hb_table_check(const hb_kind *kinds, int kind_count, hb_table_counts *counts,
                         hb_error *error)
{
    *counts = (hb_table_counts){.name_bytes = (size_t)HB_MAX_ROLES * (HB_MAX_NAME + 1)};
    hb_status status = count_items(kinds, kind_count, 0, "kinds", &counts->kinds, error);
    for (int i = 0; !status && i < kind_count; i++) {
        status = hb_check_name(kinds[i].name, "kind", error);
        if (status) {
            hb_error_locate(error, "kind %d", i);
            break;
        }
        counts->name_bytes += strlen(kinds[i].name) + 1;
        status = check_kind(&kinds[i], counts, error);
        if (status)
            hb_error_locate(error, "kind \"%s\"", kinds[i].name);
    }
    return status;
}
