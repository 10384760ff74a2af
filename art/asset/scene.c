// Replaying a scene.
#include "inspect/scene/scene.h"
#include "asset/call.h"
#include "export/png.h"
#include "inspect/draw/canvas.h"

enum {
    HELD_BYTES = 1 << 20,    // Of lines, until the whole scene is known to be sound.
    PRINTED_BYTES = 1 << 16, // At a time, after that.
};

// Half a replay would pass for a whole one in a pipe, so nothing is printed yet. If the lines grow
// too many to hold, the scene's `out` becomes NULL.
static hb_status rehearse(art_scene *scene, const hb_run_options *options, hb_error *error)
{
    const art_context *context = scene->options->context;
    const size_t count = scene->script.step_count;
    const size_t drawn = options->one_step ? (size_t)options->step : count - (count > 0);
    if (options->picture && drawn >= count)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "%s: there is no step %zu to draw; the scene has %zu", scene->path, drawn,
                       count);
    art_image picture = {0};
    hb_status status = art_guard_output(options->picture, context, "output", false, error);
    for (size_t step = 0; !status && step < count; step++) {
        hb_events events;
        status = art_scene_step(scene, step, &events, error);
        if (!status && options->picture && step == drawn)
            status = art_draw_scene(scene, &events, options->scale, &picture, error);
        if (scene->out && scene->out->size > HELD_BYTES && step + 1 < count) {
            art_buffer_free(scene->out);
            scene->out = NULL;
        }
    }
    if (!status)
        art_scene_warn_of_idle_rules(scene);
    if (!status && options->picture)
        status = art_save_png(&picture, options->picture, context, error);
    art_canvas_free(&picture);
    return status;
}

static hb_status stream(art_scene *scene, art_buffer *lines, hb_error *error)
{
    scene->out = lines;
    hb_status status = art_scene_rewind(scene, error);
    for (size_t step = 0; !status && step < scene->script.step_count; step++) {
        hb_events events;
        status = art_scene_step(scene, step, &events, error);
        if (!status && lines->size >= PRINTED_BYTES) {
            status = art_save_file(NULL, scene->options->context, lines, error);
            art_buffer_free(lines);
        }
    }
    return status;
}

hb_status hb_scene_run(const char *path, const hb_asset_options *art, const hb_run_options *options,
                       hb_error *error)
{
    const hb_run_options given = options ? *options : (hb_run_options){0};
    if (!path)
        return hb_fail(error, HB_ERR_ARGUMENT, "a path is required");
    const locale_t locale = art_enter_c_locale();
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
    scene.out = &report;
    scene.details = given.details;
    if (!status)
        status = rehearse(&scene, &given, error);
    if (!status && !scene.out)
        status = stream(&scene, &report, error);
    if (status)
        art_buffer_free(&report);
    status = art_print_report(&call, &report, status, error);
    art_scene_close(&scene);
    art_arena_free(&call.log.arena);
    return art_leave_c_locale(locale, status);
}
