#include "inspect/audit/marks.h"

#include "inspect/draw/still.h"

// The next run of a mask shape in a row, from `x` on, about the shape's origin.
static bool find_run(const hb_shape *pixels, int x, int y, int *start, int *end)
{
    const int left = pixels ? hb_floor(pixels->points[0].x) : 0;
    if (!pixels || !hb_mask_find_run(pixels->mask, hb_max(x - left, 0),
                                     y - hb_floor(pixels->points[0].y), start, end))
        return false;
    *start += left;
    *end += left;
    return true;
}

void art_emit_runs(art_emitter *json, const char *key, const hb_shape *pixels,
                   const hb_shape *except)
{
    art_emit_open(json, key, "[");
    const hb_ibox box = art_tight_box(pixels);
    for (int y = box.y0; y < box.y1; y++)
        for (int start, end, x = box.x0; find_run(pixels, x, y, &start, &end);) {
            int cut = end, resume = end;
            if (find_run(except, start, y, &cut, &resume) && cut >= end)
                cut = resume = end;
            if (cut > start)
                art_print(art_emit_key(json, NULL), "%d,%d,%d", start, y, cut - start);
            x = resume;
        }
    art_emit_close(json, "]");
}

void art_emit_pixel_box(art_emitter *json, const char *key, hb_pixel_box box)
{
    art_emit_ints(json, key, (const int[]){box.x0, box.y0, box.x1, box.y1}, 4);
}

hb_status art_emit_marks(art_emitter *json, const art_audit_kind *kind, int number, hb_error *error)
{
    const art_audit_frame *frame = &kind->frames[number];
    if (art_box_is_empty(frame->picture))
        art_emit_runs(json, "silhouette", &frame->art, NULL);
    else
        art_emit_ints(json, "at", (const int[]){frame->picture.x0, frame->picture.y0}, 2);
    hb_status status = HB_OK;
    art_emit_open(json, "marks", "[");
    for (int i = frame->first_row; !status && i < frame->first_row + frame->row_count; i++) {
        art_arena scratch = {0};
        hb_shape covered = {0};
        // With no art to compare with, there is no error to paint.
        if (kind->has_art)
            status = art_cover_role(&scratch, &kind->baked.frames[number], kind->rows[i].role,
                                    &covered, error);
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "role", kind->rows[i].role);
        art_emit_runs(json, "phantom", &covered, &frame->art);
        art_emit_runs(json, "missed", &frame->art, &covered);
        art_emit_close(json, "}");
        art_arena_free(&scratch);
    }
    art_emit_close(json, "]");
    return status;
}
