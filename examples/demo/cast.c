#include "cast.h"

static const hb_mask *body_of(const art_still *still)
{
    return still->frame.part_count ? still->frame.parts[0].shape.mask : NULL;
}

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

static hb_status keep_better(demo_cast *cast, art_still *best, const art_still *still,
                             double (*worth)(const hb_mask *), hb_error *error)
{
    if (body_of(best) && worth(body_of(still)) <= worth(body_of(best)))
        return HB_OK;
    *best = *still;
    best->frame.part_count = 1;
    return art_keep_still(&cast->baker.arena, best, error);
}

static hb_status audition(void *context, const art_baked *kind, hb_error *error)
{
    demo_cast *cast = context;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < kind->baked->frame_count; i++) {
        const art_still still = art_still_of(kind, i);
        const int64_t area = hb_mask_area(body_of(&still));
        cast->frames++;
        if (!area)
            continue;
        cast->solid_frames += area == (int64_t)still.frame.width * still.frame.height;
        status = keep_better(cast, &cast->target, &still, worth_as_target, error);
        if (!status)
            status = keep_better(cast, &cast->bullet, &still, worth_as_bullet, error);
    }
    return status;
}

static void note_warning(void *context, const char *line)
{
    demo_cast *cast = context;
    if (cast->warning_count < (int)HB_COUNT_OF(cast->warnings))
        hb_error_write(&cast->warnings[cast->warning_count], HB_OK, "%s", line);
    cast->warning_count++;
}

static hb_status bake_cast(const char *path, bool keyed, demo_cast *cast, hb_error *error)
{
    *cast = (demo_cast){.baker = {.visit = audition, .context = cast}, .keyed = keyed};
    const art_context outside = {.warning = note_warning, .user = cast};
    const art_options options = {.context = &outside,
                                 .key_mode = keyed ? ART_KEY_CORNER : ART_KEY_NONE};
    return art_bake_paths(&cast->baker, &path, 1, &options, error);
}

hb_status demo_cast_from(const char *path, demo_cast *cast, hb_error *error)
{
    hb_status status = bake_cast(path, false, cast, error);
    if (!status && 2 * cast->solid_frames > cast->frames) {
        art_baker_free(&cast->baker);
        status = bake_cast(path, true, cast, error);
        // Plain blocks of one colour are better solid than gone.
        if (!status && !body_of(&cast->target)) {
            art_baker_free(&cast->baker);
            status = bake_cast(path, false, cast, error);
        }
    }
    if (!status && !body_of(&cast->target))
        return hb_fail(error, HB_ERR_FORMAT, "%s: no picture has a visible pixel", path);
    return status;
}
