// The public calls: checks, the map of gains, and turning what the searches find into shapes.
#include "compile/fit/search.h"
#include "compile/fit/steady.h"

#include <string.h>

typedef struct fit_job {
    const hb_shape *frames;
    int frame_count;
    int filled_count; // Frames with a pixel set.
    hb_ibox bounds;   // Of all their pixels.
    hb_fit_options options;
    const art_fit_guide *guide; // Or NULL.
    hb_shape shapes[HB_MAX_FIT_SHAPES];
    int count;
} fit_job;

static hb_status check_range(const char *name, double value, double low, double high,
                             hb_error *error)
{
    if (value >= low && value <= high)
        return HB_OK;
    return hb_fail(error, HB_ERR_ARGUMENT, "%s is %g; it must be from %g to %g", name, value, low,
                   high);
}

static hb_status settle_options(hb_fit_options *options, hb_error *error)
{
    const hb_fit_type type = options->type;
    const bool polygon = type == HB_FIT_POLYGON;
    const double cell = 1.0 / HB_GRID;
    options->count = options->count ? options->count : polygon ? 8 : 2;
    options->phantom_cost += !options->phantom_cost;
    options->missed_cost += !options->missed_cost;
    const struct {
        const char *name;
        double value, low, high;
    } ranges[] = {
        {"type", (int)type, HB_FIT_BOX, HB_FIT_TIP},
        {"count", options->count, polygon ? 3 : 1, polygon ? HB_MAX_VERTICES : HB_MAX_FIT_SHAPES},
        {"phantom_cost", options->phantom_cost, 1, HB_MAX_FIT_COST},
        {"missed_cost", options->missed_cost, 1, HB_MAX_FIT_COST},
        {"shrink", options->shrink, 0, HB_MAX_EXTENT},
        {"size.x", options->size.x, type == HB_FIT_CORE || type == HB_FIT_DISC ? 2 * cell : 0,
         HB_MAX_EXTENT},
        {"size.y", options->size.y, type == HB_FIT_CORE ? 2 * cell : 0, HB_MAX_EXTENT},
        {"direction.x", options->direction.x, -HB_MAX_EXTENT, HB_MAX_EXTENT},
        {"direction.y", options->direction.y, -HB_MAX_EXTENT, HB_MAX_EXTENT},
    };
    hb_status status = hb_check_reserved(options->reserved, HB_COUNT_OF(options->reserved), error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(ranges); i++)
        status = check_range(ranges[i].name, ranges[i].value, ranges[i].low, ranges[i].high, error);
    if (status)
        return status;
    if (type == HB_FIT_TIP && !hb_units(options->direction.x) && !hb_units(options->direction.y))
        return hb_fail(error, HB_ERR_ARGUMENT, "a tip needs a direction");
    return hb_check_allocator(&options->allocator, error);
}

static hb_status measure_frames(fit_job *job, hb_error *error)
{
    job->bounds = ART_NO_BOX;
    for (int i = 0; i < job->frame_count; i++) {
        const hb_shape *frame = &job->frames[i];
        if (frame->type != HB_SHAPE_MASK || !frame->mask ||
            !hb_within(frame->points[0].x, HB_MAX_EXTENT) ||
            !hb_within(frame->points[0].y, HB_MAX_EXTENT))
            return hb_fail(error, HB_ERR_ARGUMENT, "frame %d is not a valid mask shape", i);
        if (!hb_mask_area(frame->mask))
            continue;
        job->bounds = hb_ibox_union(job->bounds, art_tight_box(&job->frames[i]));
        job->filled_count++;
    }
    return HB_OK;
}

// Adds 1 to the map for each set pixel.
static hb_status count_pixels(const fit_job *job, hb_shape frame, const art_gains *gains,
                              hb_error *error)
{
    const hb_fit_type type = job->options.type;
    hb_mask *shrunk = NULL;
    if (job->options.shrink && (type == HB_FIT_BOXES || type == HB_FIT_POLYGON)) {
        const hb_status status = hb_mask_shrink(frame.mask, job->options.shrink, &shrunk, error);
        if (status)
            return status;
        frame.mask = shrunk;
    }
    const hb_pixel_box box = hb_mask_bounds(frame.mask);
    const int32_t left = hb_floor(frame.points[0].x) - job->bounds.x0;
    for (int y = box.y0; y < box.y1; y++) {
        int32_t *row = art_gains_row(gains, hb_floor(frame.points[0].y) + y - job->bounds.y0);
        for (int x, end = 0; hb_mask_find_run(frame.mask, end, y, &x, &end);)
            for (; x < end; x++)
                row[left + x]++;
    }
    hb_mask_destroy(shrunk);
    return HB_OK;
}

static hb_status fill_gains(const fit_job *job, art_gains *gains, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < job->frame_count; i++)
        status = count_pixels(job, job->frames[i], gains, error);
    const int32_t all = job->filled_count, phantom = job->options.phantom_cost;
    gains->outside = gains->inside ? art_gains_wall(gains) : -all * phantom;
    for (size_t i = 0; i < art_gains_size(gains); i++) {
        const int32_t set = gains->pixels[i];
        if (gains->inside)
            gains->pixels[i] = set == all ? 1 : gains->outside;
        else
            gains->pixels[i] = set * job->options.missed_cost - (all - set) * phantom;
    }
    return status;
}

// `box` is measured from the bounds' top-left.
static void add_box(fit_job *job, hb_ibox box, int shrink)
{
    box = hb_ibox_move(box, (hb_ivec){job->bounds.x0, job->bounds.y0});
    const int32_t across = hb_min(shrink, (box.x1 - box.x0 - 1) / 2);
    const int32_t down = hb_min(shrink, (box.y1 - box.y0 - 1) / 2);
    job->shapes[job->count++] = hb_box((float)(box.x0 + across), (float)(box.y0 + down),
                                       (float)(box.x1 - across), (float)(box.y1 - down));
}

static void add_convex(fit_job *job, const art_convex *form)
{
    const hb_ivec corner = {job->bounds.x0 * HB_GRID, job->bounds.y0 * HB_GRID};
    hb_vec2 at[HB_MAX_VERTICES] = {0};
    for (int32_t i = 0; i < form->count; i++)
        at[i] = hb_unsnap(hb_ivec_add(form->points[i], corner));
    const float radius =
        hb_pixels_of(hb_max(form->radius - job->options.shrink * HB_GRID, HB_GRID / 2));
    job->shapes[job->count++] = form->count == 1 ? hb_circle(at[0].x, at[0].y, radius)
                                : form->count == 2
                                    ? hb_capsule(at[0].x, at[0].y, at[1].x, at[1].y, radius)
                                    : hb_polygon(at, form->count);
}

static void follow_guide(const fit_job *job, const art_gains *gains, hb_ibox *boxes, int *count)
{
    hb_ibox guide[HB_MAX_FIT_SHAPES] = {0};
    for (int i = 0; i < job->guide->count; i++) {
        art_grid_bounds(&job->guide->boxes[i], &guide[i]);
        guide[i] =
            hb_ibox_move(hb_ibox_pixels(guide[i]), (hb_ivec){-job->bounds.x0, -job->bounds.y0});
    }
    art_follow_guide(gains, guide, job->guide->count, boxes, count);
}

static hb_status search_gains(fit_job *job, const art_gains *gains, hb_error *error)
{
    const hb_fit_options *options = &job->options;
    if (options->type == HB_FIT_BOXES) {
        hb_ibox boxes[HB_MAX_FIT_SHAPES];
        int count = 0;
        const hb_status status = art_best_boxes(gains, options->count, boxes, &count, error);
        if (!status && job->guide)
            follow_guide(job, gains, boxes, &count);
        for (int i = 0; i < count; i++)
            add_box(job, boxes[i], 0);
        return status;
    }
    const art_scored_box best = art_best_box(gains);
    if (!best.gain)
        return HB_OK;
    if (options->type == HB_FIT_BOX) {
        add_box(job, art_widen_box(gains, best.box), options->shrink);
        return HB_OK;
    }
    const art_convex form = art_best_convex(gains, options->type, options->count, best);
    if (form.count)
        add_convex(job, &form);
    return HB_OK;
}

static hb_status fit_by_search(fit_job *job, hb_error *error)
{
    art_gains gains = {.width = job->bounds.x1 - job->bounds.x0,
                       .height = job->bounds.y1 - job->bounds.y0,
                       .inside = job->options.inside,
                       .allocator = &job->options.allocator};
    if (art_gains_size(&gains) > HB_MAX_FIT_PIXELS)
        return hb_fail(error, HB_ERR_LIMIT,
                       "the pixels span %dx%d; a fit searches at most %d pixels, so take their "
                       "bounds, or cut them into frames",
                       gains.width, gains.height, HB_MAX_FIT_PIXELS);
    gains.pixels = hb_allocate_zeroed(gains.allocator, art_gains_size(&gains), sizeof(int32_t));
    gains.workspace = hb_allocate(gains.allocator, art_box_workspace_size(&gains), 1);
    hb_status status =
        gains.pixels && gains.workspace ? fill_gains(job, &gains, error) : art_no_memory(error);
    if (!status)
        status = search_gains(job, &gains, error);
    hb_release(gains.allocator, gains.workspace, art_box_workspace_size(&gains), 1);
    hb_release(gains.allocator, gains.pixels, art_gains_size(&gains), sizeof(int32_t));
    return status;
}

static hb_status fit_filled(fit_job *job, hb_error *error)
{
    const hb_fit_options *options = &job->options;
    const hb_ibox bounds = job->bounds;
    const float x = (float)(bounds.x0 + bounds.x1) / 2, y = (float)(bounds.y0 + bounds.y1) / 2;
    const hb_vec2 half = {options->size.x / 2, options->size.y / 2};
    switch (options->type) {
    case HB_FIT_BOUNDS:
        add_box(job, hb_ibox_move(bounds, (hb_ivec){-bounds.x0, -bounds.y0}), options->shrink);
        return HB_OK;
    case HB_FIT_CORE:
        job->shapes[job->count++] = hb_box(x - half.x, y - half.y, x + half.x, y + half.y);
        return HB_OK;
    case HB_FIT_DISC:
        job->shapes[job->count++] = hb_circle(x, y, half.x);
        return HB_OK;
    case HB_FIT_TIP:
        job->shapes[job->count++] =
            art_fit_tip(job->frames, job->frame_count, options->direction, options->size.x);
        return HB_OK;
    default:
        return fit_by_search(job, error);
    }
}

hb_status art_fit_guided(const hb_shape *frames, int frame_count, const hb_fit_options *options,
                         const art_fit_guide *guide, hb_shape *shapes, int *count, hb_error *error)
{
    if (!shapes || !count || (!frames && frame_count))
        return hb_fail(error, HB_ERR_ARGUMENT, "frames, shapes and count are required");
    fit_job job = {.frames = frames, .frame_count = frame_count, .guide = guide};
    if (options)
        job.options = *options;
    hb_status status = check_range("frame_count", frame_count, 0, HB_MAX_FIT_FRAMES, error);
    if (!status)
        status = settle_options(&job.options, error);
    if (!status)
        status = measure_frames(&job, error);
    if (!status && job.filled_count)
        status = fit_filled(&job, error);
    for (int i = 0; !status && i < job.count; i++)
        if (job.shapes[i].type == HB_SHAPE_INVALID)
            status = hb_fail(error, HB_ERR_LIMIT, "the shape lies more than %d px from the origin",
                             HB_MAX_EXTENT);
    if (status)
        return status;
    memcpy(shapes, job.shapes, (size_t)job.count * sizeof *shapes);
    *count = job.count;
    return HB_OK;
}

hb_status hb_fit_frames(const hb_shape *frames, int frame_count, const hb_fit_options *options,
                        hb_shape *shapes, int *count, hb_error *error)
{
    return art_fit_guided(frames, frame_count, options, NULL, shapes, count, error);
}

hb_status hb_fit_mask(const hb_mask *mask, const hb_fit_options *options, hb_shape *shapes,
                      int *count, hb_error *error)
{
    if (!mask)
        return hb_fail(error, HB_ERR_ARGUMENT, "mask is required");
    const hb_shape pixels = hb_pixels(mask, 0, 0);
    return hb_fit_frames(&pixels, 1, options, shapes, count, error);
}
