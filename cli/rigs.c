#include "rigs.h"

#include "compile/rig/fit.h"
#include "export/writer.h"
#include "files/depfile.h"
#include "files/file.h"
#include "files/path.h"
#include "import/rig/file.h"
#include "inspect/rig/review.h"
#include "support/json.h"

#include <stdlib.h>

enum { PICTURE_SIDE = 512, LARGEST_PICTURE_SCALE = 4 };

bool cli_has_rig_input(const cli_call *call)
{
    for (int i = 0; i < call->file_count; i++)
        if (art_is_model_path(call->files[i]) || art_is_rig_file(call->files[i]))
            return true;
    return false;
}

static hb_status blame_model(const cli_rig_job *job, hb_status status, hb_error *error)
{
    if (status)
        hb_error_locate(error, "%s", job->model_path);
    return status;
}

static hb_status sort_files(cli_call *call, cli_rig_job *job, hb_error *error)
{
    for (int i = 0; i < call->file_count; i++) {
        const char *path = call->files[i];
        // A damaged rig is still the rig, so that its fault gets named.
        const bool is_rig = art_is_rig_file(path) || art_has_extension(path, ".json .hbr");
        const char **slot = is_rig ? &job->rig_path : &job->model_path;
        if (*slot)
            return cli_misuse(call, error, "%s: in 3D, give at most one model and one rig", path);
        *slot = path;
    }
    return HB_OK;
}

static hb_status load_files(cli_call *call, cli_rig_job *job, hb_error *error)
{
    int most_parts = ART_DEFAULT_RIG_PARTS;
    hb_status status = cli_int(call, "parts", 1, HB_MAX_RIG_PARTS, &most_parts, error);
    if (!status && job->rig_path)
        status = art_load_rig(job->rig_path, call->art.log, &job->rig, error);
    if (status || !job->model_path)
        return status;
    status = art_load_model(job->model_path, call->art.log, &job->model, error);
    if (status)
        return status;
    if (!job->rig)
        status = art_fit_rig(&job->model, most_parts, &job->rig, error);
    if (!status)
        status = art_puppet_open(&job->puppet, &job->model, job->rig, error);
    return blame_model(job, status, error);
}

// Ignoring one would let somebody believe that it had been applied.
static hb_status refuse_2d_options(cli_call *call, hb_error *error)
{
    static const char *const names[] = {"kind", "frame", "html", "against", "hurt", "jump"};
    const char *given = call->picture_option;
    for (size_t i = 0; i < HB_COUNT_OF(names); i++)
        given = cli_value(call, names[i]) ? names[i] : given;
    return given ? cli_misuse(call, error, "--%s is for 2D art, and not for a model", given)
                 : HB_OK;
}

hb_status cli_open_rig_job(cli_call *call, bool needs_model, cli_rig_job *job, hb_error *error)
{
    *job = (cli_rig_job){0};
    hb_status status = refuse_2d_options(call, error);
    if (!status)
        status = sort_files(call, job, error);
    if (!status && needs_model && !job->model_path)
        return cli_misuse(call, error, "%s: a rig needs its model: hitbox %s MODEL RIG",
                          job->rig_path, call->command->name);
    if (!status && job->rig_path && cli_value(call, "parts"))
        return cli_misuse(call, error, "%s: --parts needs a model to fit, and this is a rig",
                          job->rig_path);
    return status ? status : load_files(call, job, error);
}

void cli_close_rig_job(cli_rig_job *job)
{
    art_puppet_close(&job->puppet);
    hb_rig_destroy(job->rig);
    art_arena_free(&job->model.arena);
}

static hb_status run_job(cli_call *call, bool needs_model,
                         hb_status (*work)(cli_call *, cli_rig_job *, hb_error *), hb_error *error)
{
    cli_rig_job job;
    hb_status status = cli_open_rig_job(call, needs_model, &job, error);
    if (!status)
        status = work(call, &job, error);
    cli_close_rig_job(&job);
    return status;
}

// bake

static hb_status save_rig_depfile(cli_call *call, hb_error *error)
{
    const char *depfile = cli_value(call, "depfile");
    if (!depfile)
        return HB_OK;
    for (int i = 0; i < call->file_count; i++)
        if (art_same_file(call->files[i], depfile))
            return cli_misuse(call, error, "%s: the depfile would replace this input", depfile);
    art_depfile read = {.paths = call->files, .count = call->file_count};
    const hb_status status = art_save_depfile(&read, cli_value(call, "output"), depfile, error);
    art_arena_free(&read.arena);
    return status;
}

static hb_status bake_job(cli_call *call, cli_rig_job *job, hb_error *error)
{
    const char *output = cli_value(call, "output");
    const char *format = call->art.writer ? call->art.writer->name : "json";
    for (int i = 0; output && !call->art.writer && art_writer_at(i); i++)
        if (art_has_extension(output, art_writer_at(i)->extensions))
            format = art_writer_at(i)->name;
    const bool compiled = strcmp(format, "hbx") == 0 ||
                          (!call->art.writer && output && art_has_extension(output, ".hbr"));
    if (!compiled && strcmp(format, "json") != 0)
        return cli_misuse(call, error, "a rig is written as JSON or .hbr, and not as %s", format);
    if (art_same_file(job->model_path, output))
        return cli_misuse(call, error, "%s: the output would replace this input", job->model_path);
    // The rig comes last, so that after a failure it is still out of date.
    const hb_status status = save_rig_depfile(call, error);
    return status ? status : art_save_rig(job->rig, output, compiled, error);
}

hb_status cli_bake_rig(cli_call *call, hb_error *error)
{
    return run_job(call, false, bake_job, error);
}

// show

static hb_status choose_clip(cli_call *call, const cli_rig_job *job, const art_animation **clip,
                             hb_error *error)
{
    const art_model *model = &job->model;
    const char *name = cli_value(call, "clip");
    *clip = NULL;
    if (!name && !cli_value(call, "time"))
        return HB_OK;
    int number = name ? -1 : 0;
    if (name)
        art_parse_int(name, 0, INT32_MAX, &number);
    for (int i = model->animation_count - 1; name && i >= 0; i--)
        if (strcmp(model->animations[i].name, name) == 0)
            number = i;
    if (number < 0 || number >= model->animation_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: there is no clip %s; `hitbox info` lists them",
                       job->model_path, name ? name : "to play");
    *clip = &model->animations[number];
    return HB_OK;
}

static hb_status show_job(cli_call *call, cli_rig_job *job, hb_error *error)
{
    const art_animation *clip;
    const char *time = cli_value(call, "time");
    char *end = NULL;
    const double seconds = time ? strtod(time, &end) : 0;
    if (time && (end == time || *end || !(seconds >= 0)))
        return cli_misuse(call, error, "--time %s: expected seconds, from 0 on", time);
    int scale = 1;
    hb_status status = cli_int(call, "scale", 1, LARGEST_PICTURE_SCALE, &scale, error);
    if (!status)
        status = choose_clip(call, job, &clip, error);
    if (status)
        return status;
    if (clip && seconds > clip->seconds + 0.005)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: clip \"%s\" ends at %.2f s", job->model_path,
                       clip->name, clip->seconds);
    status = blame_model(job, art_puppet_pose(&job->puppet, clip, seconds, error), error);
    if (status)
        return status;
    const char *name = art_base_name(job->model_path);
    const char *caption =
        clip ? art_format(&job->model.arena, "%s: %s at %g s", name, clip->name, seconds)
             : art_format(&job->model.arena, "%s: at rest", name);
    return caption ? art_save_rig_picture(&job->puppet, caption, PICTURE_SIDE * scale,
                                          cli_value(call, "output"), error)
                   : art_no_memory(error);
}

hb_status cli_show_rig(cli_call *call, hb_error *error)
{
    return run_job(call, true, show_job, error);
}

// info

static int parts_in_zone(const hb_rig_desc *rig, int zone)
{
    int count = 0;
    for (int i = 0; i < rig->part_count; i++)
        count += strcmp(rig->parts[i].zone, rig->zones[zone]) == 0;
    return count;
}

static void print_info_json(art_buffer *out, const hb_rig_desc *rig, const art_model *model)
{
    art_print(out, "{\"bones\":%d,\"parts\":%d,\"zones\":[", rig->bone_count, rig->part_count);
    for (int i = 0; i < rig->zone_count; i++) {
        art_print(out, "%s{\"name\":", i ? "," : "");
        art_print_json_string(out, rig->zones[i]);
        art_print(out, ",\"parts\":%d}", parts_in_zone(rig, i));
    }
    if (model->triangle_count)
        art_print(out, "],\"triangles\":%d,\"clips\":[", model->triangle_count);
    for (int i = 0; i < model->animation_count; i++) {
        art_print(out, "%s{\"name\":", i ? "," : "");
        art_print_json_string(out, model->animations[i].name);
        art_print(out, ",\"seconds\":%.6g}", model->animations[i].seconds);
    }
    art_print(out, "]}\n");
}

static hb_status info_job(cli_call *call, cli_rig_job *job, hb_error *error)
{
    (void)error;
    const hb_rig_desc *rig = hb_rig_describe(job->rig);
    const art_model *model = &job->model;
    art_buffer *out = &call->out;
    if (cli_value(call, "json")) {
        print_info_json(out, rig, model);
        return HB_OK;
    }
    art_print(out, "bones: %d\nparts: %d\nzones:", rig->bone_count, rig->part_count);
    for (int i = 0; i < rig->zone_count; i++)
        art_print_plain(out, "%s %s (%d)", i ? "," : "", rig->zones[i], parts_in_zone(rig, i));
    if (model->triangle_count)
        art_print(out, "\ntriangles: %d", model->triangle_count);
    for (int i = 0; i < model->animation_count; i++) {
        art_print(out, "\n");
        art_print_plain(out, "clip %d: %s, %.2f s", i, model->animations[i].name,
                        model->animations[i].seconds);
    }
    art_print(out, "\n");
    return HB_OK;
}

hb_status cli_info_rig(cli_call *call, hb_error *error)
{
    return run_job(call, false, info_job, error);
}
