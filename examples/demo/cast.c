#include "cast.h"

#include <stdio.h>

static const hb_setting corner_key = {"key", "corner"};

// The best target leaves the most empty room in its box, and is no backdrop or strip of frames.
static double worth_as_target(const hb_mask *mask)
{
    const double box = (double)hb_mask_width(mask) * hb_mask_height(mask);
    const bool large = hb_mask_width(mask) > 96 || hb_mask_height(mask) > 96;
    return large ? 1 / box : 1 + box - (double)hb_mask_area(mask);
}

// The best bullet is the smallest that is more than a speck.
static double worth_as_bullet(const hb_mask *mask)
{
    const double area = (double)hb_mask_area(mask);
    return area < 16 ? area - 16 : 1 / area;
}

static void keep_better(demo_actor *best, demo_actor actor, double (*worth)(const hb_mask *))
{
    if (!best->body || worth(actor.body->shape.mask) > worth(best->body->shape.mask))
        *best = actor;
}

static void audition(demo_cast *cast, const hb_kind *kind)
{
    for (int i = 0; i < kind->frame_count; i++) {
        const hb_frame *frame = &kind->frames[i];
        const int64_t area = frame->part_count ? hb_mask_area(frame->parts->shape.mask) : 0;
        cast->frames++;
        if (!area)
            continue;
        cast->solid_frames += area == (int64_t)frame->width * frame->height;
        keep_better(&cast->target, (demo_actor){kind->name, i, frame->parts}, worth_as_target);
        keep_better(&cast->bullet, (demo_actor){kind->name, i, frame->parts}, worth_as_bullet);
    }
}

static void note_warning(void *context, const char *line)
{
    demo_cast *cast = context;
    if (cast->warning_count < DEMO_KEPT_WARNINGS)
        snprintf(cast->warnings[cast->warning_count].message, sizeof cast->warnings->message, "%s",
                 line);
    cast->warning_count++;
}

static hb_status bake_cast(const char *path, bool keyed, demo_cast *cast, hb_error *error)
{
    hb_asset_close(cast->art);
    *cast = (demo_cast){.path = path, .keyed = keyed};
    const hb_asset_options options = {.settings = &corner_key,
                                      .setting_count = keyed,
                                      .warning = note_warning,
                                      .context = cast,
                                      .type = HB_ASSET_SPRITES,
                                      .keep = HB_KEEP_NOTHING};
    const hb_status status = hb_asset_open(&path, 1, &options, &cast->art, error);
    const hb_table *table = hb_asset_table(cast->art);
    for (int i = 0; i < hb_table_kind_count(table); i++)
        audition(cast, hb_table_kind(table, i));
    return status;
}

hb_status demo_cast_from(const char *path, demo_cast *cast, hb_error *error)
{
    cast->art = NULL;
    hb_status status = bake_cast(path, false, cast, error);
    if (!status && 2 * cast->solid_frames > cast->frames) {
        status = bake_cast(path, true, cast, error);
        // Plain blocks of one colour are better solid than gone.
        if (!status && !cast->target.body)
            status = bake_cast(path, false, cast, error);
    }
    if (status || cast->target.body)
        return status;
    snprintf(error->message, sizeof error->message, "%s: no picture has a visible pixel", path);
    return HB_ERR_FORMAT;
}

hb_status demo_draw_shot(const demo_cast *cast, hb_vec2 at, const char *path, hb_error *error)
{
    hb_asset *sides[2] = {NULL, NULL};
    hb_status status = HB_OK;
    for (int i = 0; !status && i < 2; i++) {
        const hb_asset_options options = {.settings = &corner_key,
                                          .setting_count = cast->keyed,
                                          .kind = i ? cast->bullet.kind : cast->target.kind};
        status = hb_asset_open(&cast->path, 1, &options, &sides[i], error);
    }
    const hb_test_options test = {at,
                                  cast->target.frame,
                                  cast->bullet.frame,
                                  cast->target.body->role,
                                  cast->bullet.body->role,
                                  .picture = path};
    if (!status)
        status = hb_asset_test(sides[0], sides[1], &test, error);
    hb_asset_close(sides[0]);
    hb_asset_close(sides[1]);
    return status;
}
