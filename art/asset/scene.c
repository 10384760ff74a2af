// Replaying a scene.
#include "inspect/scene/scene.h"
#include "asset/call.h"
#include "inspect/draw/canvas.h"

static hb_status replay(art_scene *scene, const hb_run_options *options, art_buffer *report,
                        hb_error *error)
{
    const size_t count = json_array_size(scene->steps);
    const size_t drawn = options->one_step ? (size_t)options->step : count - (count > 0);
    if (options->picture && drawn >= count)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "%s: there is no step %zu to draw; the scene has %zu", scene->path, drawn,
                       count);
    hb_status status = art_guard_output(options->picture, scene->context, "output", false, error);
    for (size_t step = 0; !status && step < count; step++) {
        hb_events events = {0};
        status = art_scene_step(scene, step, &events, error);
        for (size_t i = 0; i < events.count; i++)
            art_print_event(scene, step, &events.items[i], options->details, report);
        if (!status && options->picture && step == drawn)
            status = art_save_scene(scene, step, &events, options->scale, options->picture, error);
    }
    return status;
}

hb_status hb_scene_run(const char *path, const hb_asset_options *art, const hb_run_options *options,
                       hb_error *error)
{
    const hb_run_options given = options ? *options : (hb_run_options){0};
    if (!path)
        return hb_fail(error, HB_ERR_ARGUMENT, "a path is required");
    art_call call;
    art_scene scene = {0};
    art_buffer report = {0};
    hb_status status = art_call_begin(&call, art, error);
    if (!status)
        status = ART_CHECK_RESERVED(&given, error);
    if (!status)
        status = art_check_scale(given.scale, ART_MAX_SCALE, error);
    if (!status)
        status = art_scene_open(&scene, path, &call.options, error);
    if (!status)
        status = replay(&scene, &given, &report, error);
    // Half a replay would pass for a whole one in a pipe.
    if (status)
        art_buffer_free(&report);
    status = art_print_report(&call, &report, status, error);
    art_scene_close(&scene);
    art_arena_free(&call.log.arena);
    return status;
}
