#include "geometry/pair_job.h"

#include "geometry/pixels.h"

enum {
    FIRST_TABLE_STAGE = 2,
    STAGE_COUNT = 4,
    FOOTPRINT_ROW_WORK = 600,
    PACKING_WORK = 16, // For each word of a bitmap that becomes a mask.
};

void *hb_arena_keep(hb_arena *arena, size_t size)
{
    size = (size + 7) / 8 * 8;
    if (size > arena->top - arena->bottom)
        return NULL;
    arena->bottom += size;
    return arena->bytes + arena->bottom - size;
}

static void *borrow_from_arena(void *context, size_t size)
{
    hb_arena *arena = context;
    if (size > arena->top - arena->bottom)
        return NULL;
    arena->top = (arena->top - size) / 8 * 8;
    return arena->bytes + arena->top;
}

static void leave_in_arena(void *context, void *memory, size_t size)
{
    (void)context, (void)memory, (void)size;
}

static hb_pair_job_state draw_footprints(hb_pair_job *job, const hb_form *convex, hb_arena *arena,
                                         int64_t *credit)
{
    const hb_allocator borrowed = {borrow_from_arena, leave_in_arena, arena};
    const hb_ibox box = hb_ibox_pixels(hb_form_reach(convex));
    for (int type = 0; !job->is_begun && type < 2; type++) {
        job->spans[type] = (hb_run){0, 0};
        if (hb_bitmap_create(&job->footprints[type], box.x1 - box.x0, box.y1 - box.y0, &borrowed,
                             NULL))
            return HB_JOB_OUT_OF_ROOM;
    }
    job->is_begun = true;
    for (; job->next < box.y1 - box.y0; job->next++, *credit -= FOOTPRINT_ROW_WORK) {
        if (*credit <= 0)
            return HB_JOB_GOING;
        hb_footprint_spans(convex, box.y0 + job->next, job->spans);
        for (int type = 0; type < 2; type++)
            hb_bitmap_fill(&job->footprints[type], job->next, job->spans[type].start - box.x0,
                           job->spans[type].end - box.x0);
    }
    for (int type = 0; type < 2; type++) {
        const hb_bitmap *bitmap = &job->footprints[type];
        *credit -= PACKING_WORK * (int64_t)bitmap->row_words * bitmap->height;
        if (hb_mask_from_bitmap(bitmap, &borrowed, &job->pictures[job->stage][type], NULL))
            return HB_JOB_OUT_OF_ROOM;
    }
    return HB_JOB_DONE;
}

static hb_pair_job_state copy_view(hb_pair_job *job, const hb_form *view, hb_arena *arena,
                                   int64_t *credit)
{
    hb_mask **pictures = job->pictures[job->stage];
    if (!job->is_begun) {
        pictures[0] = pictures[1] =
            borrow_from_arena(arena, hb_mask_bytes_for(hb_form_columns(view), hb_form_rows(view)));
        if (!*pictures)
            return HB_JOB_OUT_OF_ROOM;
        hb_view_begin_copy(view, *pictures);
    }
    job->is_begun = true;
    hb_mask *copy = *pictures;
    for (; job->next < copy->columns; job->next += HB_STRIP_WIDTH) {
        if (*credit <= 0)
            return HB_JOB_GOING;
        hb_view_copy_strip(view, hb_form_corner(view), copy, job->next);
        *credit -= hb_sampling_work((int64_t)HB_STRIP_WIDTH * copy->rows);
    }
    hb_mask_measure(copy);
    *credit -= PACKING_WORK * copy->word_count / 4;
    return HB_JOB_DONE;
}

static hb_pair_job_state stamp_table(hb_pair_job *job, const hb_form *const forms[2],
                                     hb_arena *arena, int64_t *credit)
{
    const int type = job->stage - FIRST_TABLE_STAGE;
    const hb_mask *masks[2];
    bool has_rim = false;
    for (int i = 0; i < 2; i++) {
        hb_mask *const *pictures = job->pictures[i];
        masks[i] = pictures[type] ? pictures[type] : forms[i]->mask;
        has_rim |= !job->is_begun && *pictures && !hb_mask_equal(pictures[0], pictures[1]);
    }
    if (!job->is_begun && type == HB_FOOTPRINT_SURE && !has_rim) {
        job->tables[type] = job->tables[HB_FOOTPRINT_MAYBE];
        return HB_JOB_DONE;
    }
    if (!job->is_begun) {
        const hb_pair_plan plan = hb_pair_plan_for(masks[0], masks[1]);
        uint64_t *scratch = borrow_from_arena(arena, plan.scratch_bytes);
        job->tables[type] = scratch ? hb_arena_keep(arena, plan.table_bytes) : NULL;
        if (!job->tables[type])
            return HB_JOB_OUT_OF_ROOM;
        hb_pair_builder_begin(&job->builder, &plan, masks[0], masks[1], job->tables[type], scratch);
        *credit -= (int64_t)(plan.table_bytes + 2 * plan.scratch_bytes) / 8;
    }
    job->is_begun = true;
    return hb_pair_builder_advance(&job->builder, credit) ? HB_JOB_DONE : HB_JOB_GOING;
}

hb_pair_job_state hb_pair_job_advance(hb_pair_job *job, const hb_form *a, const hb_form *b,
                                      hb_arena *arena, int64_t *credit)
{
    const hb_form *const forms[] = {a, b};
    for (; job->stage < STAGE_COUNT; job->stage++, job->next = 0, job->is_begun = false) {
        const hb_form *form = forms[job->stage % 2];
        hb_pair_job_state state = HB_JOB_DONE;
        if (*credit <= 0)
            state = HB_JOB_GOING;
        else if (job->stage >= FIRST_TABLE_STAGE)
            state = stamp_table(job, forms, arena, credit);
        else if (form->type != HB_FORM_MASK)
            state = draw_footprints(job, form, arena, credit);
        else if (form->is_view)
            state = copy_view(job, form, arena, credit);
        if (state != HB_JOB_DONE)
            return state;
    }
    return HB_JOB_DONE;
}

int64_t hb_pair_job_work(const hb_form *a, const hb_form *b, uint64_t *table_bits)
{
    const hb_form *forms[] = {a, b};
    int64_t columns = 64, rows[2], runs[2], pictures = 0;
    for (int i = 0; i < 2; i++) {
        const hb_ibox box = hb_ibox_pixels(hb_form_reach(forms[i]));
        const bool is_mask = forms[i]->type == HB_FORM_MASK;
        columns += box.x1 - box.x0;
        rows[i] = box.y1 - box.y0;
        runs[i] = is_mask ? forms[i]->mask->runs : rows[i];
        pictures += !is_mask            ? FOOTPRINT_ROW_WORK * rows[i]
                    : forms[i]->is_view ? hb_sampling_work(rows[i] * (box.x1 - box.x0))
                                        : 0;
        if (hb_max(box.x1 - box.x0, box.y1 - box.y0) > HB_MAX_EXTENT)
            columns = HB_MAX_PAIR_OFFSETS;
    }
    *table_bits = (uint64_t)(columns * (rows[0] + rows[1]));
    const int64_t stamped_rows = hb_min64(runs[0] * rows[1], runs[1] * rows[0]);
    return *table_bits > HB_MAX_PAIR_OFFSETS ? INT64_MAX : stamped_rows * (columns / 64) + pictures;
}
