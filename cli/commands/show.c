#include "command.h"
#include "inspect/draw/gallery.h"
#include "maps.h"
#include "rigs.h"

#include <limits.h>
#include <string.h>

typedef struct show_job {
    art_gallery gallery;
    const char *kind; // NULL: all.
    int frame;        // -1: all.
} show_job;

static hb_status show_kind(void *context, const art_baked *kind, hb_error *error)
{
    show_job *job = context;
    const int count = kind->baked->frame_count;
    if ((job->kind && strcmp(job->kind, kind->baked->name) != 0) || job->frame >= count)
        return HB_OK;
    return job->frame < 0 ? art_gallery_add(&job->gallery, kind, 0, count, error)
                          : art_gallery_add(&job->gallery, kind, job->frame, 1, error);
}

static hb_status nothing_to_show(const cli_call *call, const show_job *job, hb_error *error)
{
    const char *frame = cli_value(call, "frame");
    return hb_fail(error, HB_ERR_ARGUMENT, "%s: there is no kind%s%s%s%s%s", call->files[0],
                   job->kind ? " \"" : "", job->kind ? job->kind : "", job->kind ? "\"" : "",
                   frame ? " with a frame " : "", frame ? frame : "");
}

static hb_status run_show(cli_call *call, hb_error *error)
{
    const char *output = cli_value(call, "output");
    if (!output)
        return cli_misuse(call, error, "-o PNG is required");
    if (cli_has_map_input(call))
        return cli_show_map(call, error);
    if (cli_has_rig_input(call))
        return cli_show_rig(call, error);
    if (cli_value(call, "clip") || cli_value(call, "time"))
        return cli_misuse(call, error, "--clip and --time are for 3D models; use --frame");
    show_job job = {.kind = cli_value(call, "kind"), .frame = -1};
    art_baker baker = {.visit = show_kind, .context = &job};
    hb_status status = cli_int(call, "scale", 1, ART_MAX_SCALE, &job.gallery.scale, error);
    if (!status)
        status = cli_int(call, "frame", 0, HB_MAX_TABLE_ITEMS, &job.frame, error);
    if (!status)
        status = art_bake_paths(&baker, call->files, call->file_count, &call->art, error);
    if (!status)
        status = job.gallery.card_count ? art_gallery_save(&job.gallery, output, error)
                                        : nothing_to_show(call, &job, error);
    art_baker_free(&baker);
    art_gallery_free(&job.gallery);
    return status;
}

const cli_command cli_show_command = {
    .name = "show",
    .usage = "ART... -o PNG [OPTIONS]",
    .summary = "Draw art, or a table, with its hitboxes over it",
    .least_files = 1,
    .most_files = INT_MAX,
    .art_groups = ART_OPTION_READ,
    .options = {{"output", 'o', "PNG", "The picture to write"},
                {"kind", 0, "NAME", "Only this kind"},
                {"frame", 0, "N", "Only this frame, counting from 0"},
                {"clip", 0, "NAME", "For a model: this animation (default: the rest pose)"},
                {"time", 0, "SECONDS", "For a model: this far into the animation"},
                {"scale", 0, "N", "Magnify N times (default: to suit each kind)"}},
    .run = run_show,
};
