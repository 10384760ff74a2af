#include "sim/tables.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 4, MOST_PARTS = 6 };

typedef struct table_plan {
    hb_kind kinds[HBT_KINDS];
    hb_frame frames[HBT_KINDS][MOST_FRAMES];
    hb_part parts[HBT_KINDS][MOST_FRAMES][MOST_PARTS];
} table_plan;

static bool has_role(const hb_part *part, const char *role)
{
    return strcmp(part->role, role) == 0;
}

static const hb_shape *find_shape(const hb_frame *frame, const char *role)
{
    for (int i = 0; i < frame->part_count; i++)
        if (has_role(&frame->parts[i], role))
            return &frame->parts[i].shape;
    return NULL;
}

// The modes differ only in what kills the ship. The laser, which is no sprite, never changes.
static hb_shape shape_in_mode(const hb_frame *frame, const hb_part *part, mode chosen)
{
    const hb_shape *rough = find_shape(frame, "rough"), *body = find_shape(frame, "body");
    if (chosen == MODE_COCKPIT || !rough || !body ||
        !(has_role(part, "hit") || has_role(part, "hurt")))
        return part->shape;
    if (chosen == MODE_SPRITE_BOXES)
        return hb_box(-frame->origin.x, -frame->origin.y, (float)frame->width - frame->origin.x,
                      (float)frame->height - frame->origin.y);
    return chosen == MODE_KIND_BOXES ? *rough : *body;
}

static bool plan_kind(table_plan *plan, int number, const hb_kind *baked, mode chosen)
{
    if (baked->frame_count > MOST_FRAMES)
        return false;
    plan->kinds[number] = *baked;
    plan->kinds[number].frames = plan->frames[number];
    for (int i = 0; i < baked->frame_count; i++) {
        const hb_frame *frame = &baked->frames[i];
        if (frame->part_count > MOST_PARTS)
            return false;
        hb_part *parts = plan->parts[number][i];
        int count = 0;
        for (const hb_part *part = frame->parts; part < frame->parts + frame->part_count; part++)
            if (!has_role(part, "body") && !has_role(part, "rough"))
                parts[count++] = (hb_part){part->role, shape_in_mode(frame, part, chosen)};
        plan->frames[number][i] = (hb_frame){.parts = parts, .part_count = count};
    }
    return true;
}

static hb_status make_mode(tables *all, mode chosen, hb_error *error)
{
    table_plan *plan = malloc(sizeof *plan);
    if (!plan)
        return (*error = (hb_error){HB_ERR_MEMORY, "no memory for the hitboxes"}).status;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < HBT_KINDS; i++)
        if (!plan_kind(plan, i, hb_table_kind(all->baked, i), chosen))
            status =
                (*error = (hb_error){HB_ERR_LIMIT, "a kind has too many frames or parts"}).status;
    if (!status)
        status = hb_table_create(plan->kinds, HBT_KINDS, NULL, &all->modes[chosen], error);
    free(plan);
    return status;
}

hb_status tables_load(tables *all, hb_error *error)
{
    *all = (tables){0};
    hb_status status = hb_table_load(hbt_hbx, sizeof hbt_hbx, NULL, &all->baked, error);
    for (int i = 0; !status && i < MODE_COUNT; i++)
        status = make_mode(all, (mode)i, error);
    return status;
}

void tables_free(tables *all)
{
    hb_table_destroy(all->baked);
    for (int i = 0; i < MODE_COUNT; i++)
        hb_table_destroy(all->modes[i]);
}

const char *kind_name(const tables *all, int kind)
{
    return hb_table_kind(all->baked, kind)->name;
}

int animation_frame(const tables *all, int kind, int ticks)
{
    hb_playhead now;
    return hb_table_play(all->baked, kind, 0, ticks, TICKS_PER_SECOND, &now) ? now.frame : 0;
}

bool pixels_touch(const tables *all, sprite a, sprite b, hb_error *error)
{
    const sprite both[] = {a, b};
    hb_shape posed[2] = {{0}};
    hb_mask *masks[2] = {0};
    for (int i = 0; i < 2; i++) {
        const hb_frame *frame = &hb_table_kind(all->baked, both[i].kind)->frames[both[i].frame];
        hb_shape_pose(find_shape(frame, "body"), both[i].pose, &posed[i], &masks[i], error);
    }
    const bool touch = hb_overlap(&posed[0], a.at, &posed[1], b.at);
    hb_mask_destroy(masks[0]);
    hb_mask_destroy(masks[1]);
    return touch;
}
