// Measuring each kind as it is baked, while its pixels are at hand.
#include "inspect/audit/audit.h"
#include "export/png.h"

#include "compile/fit/cover.h"
#include "inspect/draw/still.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int64_t art_shared_pixels(const hb_shape *a, const hb_shape *b)
{
    return hb_mask_overlap_area(a->mask, b->mask, (int)(b->points[0].x - a->points[0].x),
                                (int)(b->points[0].y - a->points[0].y));
}

static hb_status cover_role(art_arena *arena, const hb_frame *frame, const char *role,
                            bool masks_only, hb_shape *out, hb_error *error)
{
    hb_shape *shapes = calloc((size_t)frame->part_count + 1, sizeof *shapes);
    if (!shapes)
        return art_no_memory(error);
    int count = 0;
    for (int i = 0; i < frame->part_count; i++)
        if (strcmp(frame->parts[i].role, role) == 0 && (frame->parts[i].shape.mask || !masks_only))
            shapes[count++] = frame->parts[i].shape;
    const hb_status status = art_cover(arena, shapes, count, out, error);
    free(shapes);
    return status;
}

hb_status art_cover_role(art_arena *arena, const hb_frame *frame, const char *role, hb_shape *out,
                         hb_error *error)
{
    return cover_role(arena, frame, role, false, out, error);
}

// A table has no picture, so its body masks stand for one, as they were before any fitting.
static hb_status find_art(art_arena *arena, const art_frame *source, const art_still *still,
                          hb_shape *out, hb_error *error)
{
    if (still->image.rgba)
        return art_image_shape(arena, &still->image, still->x, still->y, out, error);
    const hb_vec2 origin = still->frame.origin;
    const bool moved = origin.x != source->origin.x || origin.y != source->origin.y;
    const art_options same_origin = {.origin_mode = moved ? ART_ORIGIN_AT : ART_ORIGIN_ART,
                                     .origin_x = hb_floor(origin.x),
                                     .origin_y = hb_floor(origin.y)};
    art_frame drawn = *source;
    hb_part body = {.role = ART_BODY_ROLE};
    if (source->silhouette) {
        body.shape = *source->silhouette;
        drawn.parts = &body;
        drawn.part_count = body.shape.mask != NULL;
    }
    art_arena scratch = {0};
    hb_frame plain;
    hb_status status = art_bake_frame(&scratch, &drawn, &same_origin, &plain, error);
    if (!status)
        status = cover_role(arena, &plain, ART_BODY_ROLE, true, out, error);
    art_arena_free(&scratch);
    return status;
}

hb_status art_keep_silhouettes(art_arena *arena, art_baked *kind, hb_error *error)
{
    const size_t count = (size_t)kind->baked->frame_count;
    art_kind *copy = art_allocate(arena, 1, sizeof *copy);
    art_frame *frames = art_allocate(arena, count, sizeof *frames);
    hb_shape *shapes = art_allocate(arena, count, sizeof *shapes);
    if (!copy || !frames || !shapes)
        return art_no_memory(error);
    for (int i = 0; i < (int)count; i++) {
        const art_still still = art_still_of(kind, i);
        const hb_status status = find_art(arena, &kind->art->frames[i], &still, &shapes[i], error);
        if (status) {
            hb_error_locate(error, "%s: kind \"%s\": frame %d", kind->path, still.kind, i);
            return status;
        }
        frames[i].origin = still.frame.origin;
        frames[i].silhouette = still.image.rgba || shapes[i].mask || kind->art->frames[i].silhouette
                                   ? &shapes[i]
                                   : NULL;
    }
    *copy = (art_kind){.name = kind->baked->name, .frames = frames, .frame_count = (int)count};
    kind->art = copy;
    kind->silhouettes = shapes;
    return HB_OK;
}

// A role whose one part is a mask covers just that, and need not be drawn. NULL for any other.
static const hb_shape *lone_mask(const hb_frame *frame, const char *role)
{
    const hb_shape *found = NULL;
    for (int i = 0; i < frame->part_count; i++) {
        if (strcmp(frame->parts[i].role, role) != 0)
            continue;
        if (found)
            return NULL;
        found = &frame->parts[i].shape;
    }
    return found && hb_mask_area(found->mask) ? found : NULL;
}

static hb_status add_row(art_audit *audit, art_audit_kind *kind, int frame, const char *role,
                         hb_error *error)
{
    art_audit_row *row = ART_APPEND(&audit->arena, kind->rows, kind->row_count);
    if (!row)
        return art_no_memory(error);
    *row = (art_audit_row){.frame = frame, .role = role};
    kind->frames[frame].row_count++;
    // A box of a few bytes can cover 32 MiB of bits, so they are not kept.
    art_arena scratch = {0};
    const hb_frame *baked = &kind->baked.frames[frame];
    const hb_shape *lone = lone_mask(baked, role);
    hb_shape covered = lone ? *lone : (hb_shape){0};
    hb_status status = lone ? HB_OK : art_cover_role(&scratch, baked, role, &covered, error);
    const hb_shape *art = &kind->frames[frame].art;
    const int64_t both = art_shared_pixels(art, &covered);
    row->pixels =
        (art_tally){both, hb_mask_area(covered.mask) - both, hb_mask_area(art->mask) - both};
    int64_t squared = 0;
    if (!status && art->mask && row->pixels.phantom)
        status = art_furthest_pixel(&covered, art, &squared, error);
    row->reach = art->mask ? sqrt((double)squared) : -1;
    row->bounds = art_tight_box(&covered);
    art_arena_free(&scratch);
    return status;
}

static hb_status copy_rows(art_audit *audit, art_audit_kind *kind, const art_audit_kind *earlier,
                           int number, hb_error *error)
{
    const hb_frame *baked = &kind->baked.frames[number];
    art_audit_frame *frame = &kind->frames[number];
    *frame = earlier->frames[number];
    const art_audit_row *rows = earlier->rows + frame->first_row;
    frame->first_row = kind->row_count;
    for (int i = 0; i < frame->row_count; i++) {
        art_audit_row *row = ART_APPEND(&audit->arena, kind->rows, kind->row_count);
        if (!row)
            return art_no_memory(error);
        *row = rows[i];
        // The earlier bake's names will not last.
        for (int part = 0; part < baked->part_count; part++)
            if (strcmp(baked->parts[part].role, rows[i].role) == 0)
                row->role = baked->parts[part].role;
    }
    return HB_OK;
}

// `art` is the frame's silhouette, or NULL if that is not known yet.
static hb_status measure_frame(art_audit *audit, const art_baked *baked, art_audit_kind *kind,
                               int number, const hb_shape *art, hb_error *error)
{
    const art_still still = art_still_of(baked, number);
    art_audit_frame *frame = &kind->frames[number];
    frame->first_row = kind->row_count;
    frame->extent = art_still_extent(&still);
    frame->picture =
        art_box_move((hb_pixel_box){0, 0, still.image.width, still.image.height}, still.x, still.y);
    const art_frame *source = &baked->art->frames[number];
    if (art)
        frame->art = *art;
    hb_status status = art ? HB_OK : find_art(&audit->arena, source, &still, &frame->art, error);
    frame->is_blank = (still.image.rgba || source->silhouette) && !frame->art.mask;
    kind->has_art |= frame->is_blank || frame->art.mask;
    if (!status && audit->keep_pictures && still.image.rgba)
        status = art_embed_picture(&audit->arena, &still.image, &frame->png, error);

    for (int i = 0; !status && i < still.frame.part_count; i++) {
        const char *role = still.frame.parts[i].role;
        bool wanted = !audit->role || strcmp(role, audit->role) == 0;
        for (int row = frame->first_row; wanted && kind->rows && row < kind->row_count; row++)
            wanted = strcmp(kind->rows[row].role, role) != 0;
        if (wanted && frame->row_count == HB_MAX_ROLES)
            status = hb_fail(error, HB_ERR_LIMIT, "there are more than %d roles", HB_MAX_ROLES);
        else if (wanted)
            status = add_row(audit, kind, number, role, error);
    }
    // Art with no part at all is wholly missed, and must not slip past a limit for want of a row.
    if (!status && frame->art.mask && !still.frame.part_count)
        status = add_row(audit, kind, number, audit->role ? audit->role : ART_BODY_ROLE, error);
    return status;
}

hb_status art_audit_kind_again(art_audit *audit, const art_baked *baked,
                               const art_audit_kind *earlier, const bool *same, hb_error *error)
{
    const int count = baked->baked->frame_count;
    art_audit_frame *frames = art_allocate(&audit->arena, (size_t)count, sizeof *frames);
    art_audit_kind *kind =
        frames ? ART_APPEND(&audit->arena, audit->kinds, audit->kind_count) : NULL;
    if (!kind)
        return art_no_memory(error);
    *kind = (art_audit_kind){.baked = *baked->baked,
                             .tuned = baked->tuned,
                             .path = baked->path,
                             .has_art = earlier && earlier->has_art,
                             .frames = frames};
    for (int i = 0; i < count; i++) {
        const hb_shape *kept = baked->silhouettes ? &baked->silhouettes[i] : NULL;
        const hb_status status =
            earlier && same[i] ? copy_rows(audit, kind, earlier, i, error)
                               : measure_frame(audit, baked, kind, i,
                                               earlier ? &earlier->frames[i].art : kept, error);
        if (status) {
            hb_error_locate(error, "%s: kind \"%s\": frame %d", baked->path, kind->baked.name, i);
            return status;
        }
    }
    return art_audit_flag_kind(audit, kind, error);
}

hb_status art_audit_add_kind(art_audit *audit, const art_baked *baked, hb_error *error)
{
    return art_audit_kind_again(audit, baked, NULL, NULL, error);
}

void art_audit_free(art_audit *audit)
{
    art_arena_free(&audit->arena);
    *audit = (art_audit){0};
}
