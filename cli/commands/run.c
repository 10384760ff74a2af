#include "command.h"
#include "files/file.h"
#include "inspect/draw/canvas.h"
#include "inspect/scene/scene.h"

#include <limits.h>

// `shown` is the step to draw, or -1 for the last.
static hb_status replay(cli_call *call, art_scene *scene, int shown, int scale, hb_error *error)
{
    const char *png = cli_value(call, "png");
    const bool details = cli_value(call, "details");
    const size_t count = json_array_size(scene->steps);
    const size_t drawn = shown < 0 && count ? count - 1 : shown < 0 ? 0 : (size_t)shown;
    if (png && drawn >= count)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "%s: there is no step %zu to draw; the scene has %zu", scene->path, drawn,
                       count);
    hb_status status = HB_OK;
    for (size_t step = 0; !status && step < count; step++) {
        hb_events events = {0};
        status = art_scene_step(scene, step, &events, error);
        for (size_t i = 0; i < events.count; i++)
            art_print_event(scene, step, &events.items[i], details, &call->out);
        if (!status && png && step == drawn)
            status = art_save_scene(scene, step, &events, scale, png, error);
    }
    return status;
}

static hb_status run_scene(cli_call *call, hb_error *error)
{
    int shown = -1, scale = 0;
    hb_status status = cli_int(call, "step", 0, INT_MAX, &shown, error);
    if (!status)
        status = cli_int(call, "scale", 1, ART_MAX_SCALE, &scale, error);
    if (status)
        return status;
    if ((shown >= 0 || scale) && !cli_value(call, "png"))
        return cli_misuse(call, error, "--step and --scale go with --png");
    if (art_same_file(call->files[0], cli_value(call, "png")))
        return cli_misuse(call, error, "%s: the picture would replace this scene", call->files[0]);
    art_scene scene;
    status = art_scene_open(&scene, call->files[0], &call->art, error);
    if (!status)
        status = replay(call, &scene, shown, scale, error);
    art_scene_close(&scene);
    // Half a replay would pass for a whole one in a pipe.
    if (status)
        art_buffer_free(&call->out);
    return status;
}

const cli_command cli_run_command = {
    .name = "run",
    .usage = "SCENE [OPTIONS]",
    .summary = "Replay a scene, and print one line of JSON for each event",
    .least_files = 1,
    .most_files = 1,
    .art_groups = ART_OPTION_READ,
    .options = {{"details", 0, NULL, "Add each event's rule, parts and normal"},
                {"png", 0, "FILE", "Also draw one step"},
                {"step", 0, "N", "The step to draw, counting from 0 (default: the last)"},
                {"scale", 0, "N", "Magnify N times (default: to suit)"}},
    .run = run_scene,
};
