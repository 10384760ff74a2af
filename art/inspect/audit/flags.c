// What a designer should look at again.
#include "compile/fit/cover.h"
#include "inspect/audit/audit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct flagger {
    art_audit *audit;
    art_audit_kind *kind;
    hb_status status;
    hb_error *error;
} flagger;

// `message` is NULL if there was no memory for it.
static void add_flag(flagger *job, int frame, const char *role, const char *name,
                     const char *message)
{
    art_audit_flag *flag =
        message ? ART_APPEND(&job->audit->arena, job->kind->flags, job->kind->flag_count) : NULL;
    if (flag)
        *flag = (art_audit_flag){frame, role, name, message, false};
    else
        job->status = art_no_memory(job->error);
}

static bool has_role(const hb_frame *frame, const char *role)
{
    for (int i = 0; i < frame->part_count; i++)
        if (strcmp(frame->parts[i].role, role) == 0 &&
            hb_shape_bounds(&frame->parts[i].shape, NULL, NULL))
            return true;
    return false;
}

static void flag_unhurt(flagger *job)
{
    const hb_kind *kind = &job->kind->baked;
    const char *role = job->audit->hurt ? job->audit->hurt : "hurt";
    bool needed = job->audit->hurt != NULL;
    for (int i = 0; !needed && i < kind->frame_count; i++)
        needed = has_role(&kind->frames[i], role);
    for (int i = 0; i < kind->frame_count; i++) {
        if (job->kind->frames[i].is_blank)
            continue;
        if (needed && !has_role(&kind->frames[i], role))
            add_flag(job, i, role, "no-hurtbox", "the frame has no hurtbox");
        else if (!kind->frames[i].part_count)
            add_flag(job, i, NULL, "no-hurtbox", "the frame has no hurtbox, nor any other part");
    }
}

static void flag_outside(flagger *job, const art_audit_row *row)
{
    const hb_frame *frame = &job->kind->baked.frames[row->frame];
    const hb_vec2 origin = {0, 0};
    int count = 0;
    for (int i = 0; i < frame->part_count; i++)
        count += strcmp(frame->parts[i].role, row->role) == 0;
    // A lone part that covers a pixel of the art is not outside it.
    if (count == 1 && row->pixels.both)
        return;
    for (int i = 0; i < frame->part_count; i++) {
        const hb_shape *shape = &frame->parts[i].shape;
        if (strcmp(frame->parts[i].role, row->role) == 0 && hb_shape_bounds(shape, NULL, NULL) &&
            !hb_overlap(shape, origin, &job->kind->frames[row->frame].art, origin))
            add_flag(job, row->frame, row->role, "outside",
                     art_format(&job->audit->arena, "part %d lies wholly outside the art", i));
    }
}

static void flag_limit(flagger *job, const art_audit_row *row, const char *name, int64_t count,
                       hb_audit_limit limit)
{
    const double whole = (double)(row->pixels.both + count);
    if (!limit.set ||
        (limit.percent ? 100 * (double)count <= limit.most * whole : (double)count <= limit.most))
        return;
    add_flag(job, row->frame, row->role, name,
             art_format(&job->audit->arena,
                        "%" PRId64 " %s pixel%s (%.1f%%), over the limit of %.15g%s", count, name,
                        count == 1 ? "" : "s", 100 * (double)count / whole, limit.most,
                        limit.percent ? "%" : ""));
}

static int compare_flags(const void *first, const void *second)
{
    const art_audit_flag *a = first, *b = second;
    if (a->frame != b->frame)
        return a->frame - b->frame;
    const int order = strcmp(a->role ? a->role : "", b->role ? b->role : "");
    return order ? order : strcmp(a->message, b->message);
}

// Clips may take the same step many times.
static void sort_flags(art_audit_kind *kind)
{
    if (!kind->flags)
        return;
    qsort(kind->flags, (size_t)kind->flag_count, sizeof *kind->flags, compare_flags);
    int kept = 0;
    for (int i = 0; i < kind->flag_count; i++)
        if (!kept || compare_flags(&kind->flags[kept - 1], &kind->flags[i]) != 0)
            kind->flags[kept++] = kind->flags[i];
    kind->flag_count = kept;
}

static void flag_changed_art(flagger *job)
{
    const art_tuned *tuned = job->kind->tuned;
    for (int i = 0; i < tuned->note_count; i++) {
        const art_note *note = &tuned->notes[i];
        if (note->type == ART_REDRAWN || note->type == ART_ORPHANED)
            add_flag(job, note->frame, note->role, ART_CHANGED_FLAG,
                     note->type == ART_REDRAWN
                         ? "the picture has changed since its shape was set by hand"
                         : "a hand-set shape is left out, as its picture has gone");
    }
}

static bool excuses(const art_note *note, const art_audit_flag *flag)
{
    const bool same_role = !note->role || !flag->role || strcmp(note->role, flag->role) == 0;
    const char *name = note->type == ART_EMPTIED ? "no-hurtbox" : note->flag;
    return same_role && name && strcmp(name, flag->name) == 0;
}

// Both lists are in order of frame. What was emptied on purpose is no flag at all.
static void apply_notes(const art_audit *audit, art_audit_kind *kind)
{
    const art_tuned *tuned = kind->tuned;
    int kept = 0;
    for (int i = 0, first = 0; i < kind->flag_count; i++) {
        art_audit_flag flag = kind->flags[i];
        bool is_meant = false;
        while (first < tuned->note_count && tuned->notes[first].frame < flag.frame)
            first++;
        for (int j = first; j < tuned->note_count && tuned->notes[j].frame == flag.frame; j++)
            *(tuned->notes[j].type == ART_EMPTIED ? &is_meant : &flag.is_accepted) |=
                excuses(&tuned->notes[j], &flag);
        if (!is_meant && (!flag.is_accepted || audit->keeps_accepted))
            kind->flags[kept++] = flag;
    }
    kind->flag_count = kept;
}

hb_status art_audit_flag_kind(art_audit *audit, art_audit_kind *kind, hb_error *error)
{
    flagger job = {audit, kind, HB_OK, error};
    flag_changed_art(&job);
    if (!kind->has_art && !kind->tuned->is_blank)
        add_flag(&job, 0, NULL, "no-art",
                 "the kind has no picture or body mask, so every pixel counts as phantom");
    flag_unhurt(&job);
    if (!job.status)
        job.status = art_flag_jumps(audit, kind, error);
    for (int i = 0; i < kind->row_count; i++) {
        const art_audit_row *row = &kind->rows[i];
        if (kind->has_art && !kind->frames[row->frame].is_blank)
            flag_outside(&job, row);
        flag_limit(&job, row, "phantom", row->pixels.phantom, audit->max_phantom);
        flag_limit(&job, row, "missed", row->pixels.missed, audit->max_missed);
    }
    sort_flags(kind);
    apply_notes(audit, kind);
    return job.status;
}

hb_status art_audit_check_limits(const art_audit *audit, hb_error *error)
{
    const art_audit_kind *kind = NULL;
    const art_audit_flag *first = NULL;
    int count = 0;
    for (int k = 0; k < audit->kind_count; k++) {
        for (int i = 0; i < audit->kinds[k].flag_count; i++) {
            if (art_find_word("phantom missed", audit->kinds[k].flags[i].name) < 0 || count++)
                continue;
            kind = &audit->kinds[k];
            first = &kind->flags[i];
        }
    }
    if (!first)
        return HB_OK;
    return hb_fail(error, HB_ERR_LIMIT, "%s: kind \"%s\": frame %d: %s: %s%s", kind->path,
                   kind->baked.name, first->frame, first->role, first->message,
                   count > 1 ? "; the report lists more" : "");
}
