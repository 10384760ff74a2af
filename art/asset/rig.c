// An asset of a rig, and perhaps the model that it was made for.
#include "import/rig/rig.h"
#include "asset/asset.h"
#include "compile/rig/fit.h"
#include "export/writer.h"
#include "files/path.h"
#include "files/save.h"
#include "import/assimp/assimp.h"
#include "import/reader.h"
#include "inspect/info.h"
#include "inspect/rig/review.h"

#include <string.h>

enum { PICTURE_SIDE = 512, LARGEST_PICTURE_SCALE = 4 };

typedef struct rigged_model {
    const char *model_path, *rig_path; // Either may be NULL.
    art_model model;
    art_puppet puppet; // Open if there is a model.
} rigged_model;

static hb_status blame_model(const rigged_model *own, hb_status status, hb_error *error)
{
    if (status)
        hb_error_locate(error, "%s", own->model_path);
    return status;
}

// Ignoring one would let somebody believe that it had been applied.
static hb_status refuse_2d_option(const char *name, hb_error *error)
{
    return name ? hb_fail(error, HB_ERR_USAGE, "--%s is for 2D art, and not for a model", name)
                : HB_OK;
}

static hb_status sort_paths(const hb_asset *asset, rigged_model *own, hb_error *error)
{
    for (int i = 0; i < asset->path_count; i++) {
        const char *path = asset->paths[i];
        // A damaged rig is still the rig, so that its fault gets named.
        const bool is_rig =
            asset->formats[i] == &art_rig_reader || art_has_extension(path, ".json");
        const char **slot = is_rig ? &own->rig_path : &own->model_path;
        if (*slot)
            return hb_fail(error, HB_ERR_USAGE, "%s: in 3D, give at most one model and one rig",
                           path);
        *slot = path;
    }
    return HB_OK;
}

static hb_status open_rig(hb_asset *asset, const hb_asset_options *options, hb_error *error)
{
    rigged_model *own = asset->state;
    const art_context *context = &asset->call.context;
    const int parts = options->rig_parts ? options->rig_parts : ART_DEFAULT_RIG_PARTS;
    if (parts < 1 || parts > HB_MAX_RIG_PARTS)
        return hb_fail(error, HB_ERR_USAGE, "--parts %d: expected a whole number from 1 to %d",
                       parts, HB_MAX_RIG_PARTS);
    hb_status status =
        refuse_2d_option(options->kind ? "kind" : asset->call.reading_setting, error);
    if (!status)
        status = sort_paths(asset, own, error);
    if (!status && own->rig_path && options->rig_parts)
        return hb_fail(error, HB_ERR_USAGE, "%s: --parts needs a model to fit, and this is a rig",
                       own->rig_path);
    if (!status && own->rig_path)
        status = art_load_rig(own->rig_path, context, &asset->rig, error);
    if (!status && own->model_path)
        status = art_load_model(own->model_path, context, &own->model, error);
    if (status || !own->model_path)
        return status;
    if (!asset->rig)
        status = art_fit_rig(&own->model, parts, &(hb_rig_options){.allocator = options->allocator},
                             &asset->rig, error);
    if (!status)
        status = art_puppet_open(&own->puppet, &own->model, asset->rig, error);
    return blame_model(own, status, error);
}

static void close_rig(hb_asset *asset)
{
    rigged_model *own = asset->state;
    art_puppet_close(&own->puppet);
    art_arena_free(&own->model.arena);
}

static hb_status check_rig_output(const hb_asset *asset, const char *path, hb_error *error)
{
    const art_writer *writer = art_choose_writer(path, &asset->call.options);
    if (writer && writer != &art_json_writer && writer != &art_hbx_writer)
        return hb_fail(error, HB_ERR_USAGE, "a rig is written as JSON or .hbr, and not as %s",
                       writer->name);
    return HB_OK;
}

static hb_status write_rig(hb_asset *asset, const char *path, const char *depfile, hb_error *error)
{
    const art_writer *writer = art_choose_writer(path, &asset->call.options);
    art_buffer content = {0};
    hb_status status = HB_OK;
    if (writer ? writer == &art_hbx_writer : path && art_has_extension(path, ".hbr"))
        status = art_write_hbr(asset->rig, &content, error);
    else
        art_write_rig_json(asset->rig, &content);
    if (!status)
        status = art_save_baked(path, depfile, &asset->call.context, &content, true, error);
    if (!status && !writer)
        art_warn_of_extension(path, &asset->call.context, ".hbr", "JSON");
    art_buffer_free(&content);
    return status;
}

static hb_status describe_rig(hb_asset *asset, const hb_describe_options *options,
                              art_buffer *report, hb_error *error)
{
    (void)error;
    art_describe_rig(asset->rig, &((rigged_model *)asset->state)->model, options->json, report);
    return HB_OK;
}

static hb_status need_model(const rigged_model *own, const char *command, hb_error *error)
{
    if (!own->model_path)
        return hb_fail(error, HB_ERR_USAGE, "%s: a rig needs its model: hitbox %s MODEL RIG",
                       own->rig_path, command);
    return HB_OK;
}

// By name, or else by number. NULL is the rest pose.
static hb_status choose_clip(const art_model *model, const hb_show_options *options,
                             const art_animation **clip, hb_error *error)
{
    const char *name = options->clip;
    *clip = NULL;
    if (!name && !options->timed)
        return HB_OK;
    int number = name ? -1 : 0;
    if (name)
        art_parse_int(name, 0, INT32_MAX, &number);
    for (int i = model->animation_count - 1; name && i >= 0; i--)
        if (strcmp(model->animations[i].name, name) == 0)
            number = i;
    if (number < 0 || number >= model->animation_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no clip %s; `hitbox info` lists them",
                       name ? name : "to play");
    *clip = &model->animations[number];
    if (options->timed && !(options->seconds >= 0 && options->seconds <= (*clip)->seconds + 0.005))
        return hb_fail(error, HB_ERR_ARGUMENT, "clip \"%s\" ends at %.2f s", (*clip)->name,
                       (*clip)->seconds);
    return HB_OK;
}

static hb_status draw_rig(hb_asset *asset, const char *path, const hb_show_options *options,
                          hb_error *error)
{
    rigged_model *own = asset->state;
    hb_status status = refuse_2d_option(options->one_frame ? "frame" : NULL, error);
    if (!status)
        status = need_model(own, "show", error);
    if (!status)
        status = art_check_scale(options->scale, LARGEST_PICTURE_SCALE, error);
    if (status)
        return status;
    const double seconds = options->timed ? options->seconds : 0;
    const art_animation *clip = NULL;
    status = art_check_rig_role(asset->rig, options->role, error);
    if (!status)
        status = choose_clip(&own->model, options, &clip, error);
    if (!status)
        status = art_puppet_pose(&own->puppet, clip, seconds, error);
    if (status)
        return blame_model(own, status, error);
    const char *name = art_base_name(own->model_path);
    art_buffer caption = {0};
    if (clip)
        art_print(&caption, "%s: %s at %g s", name, clip->name, seconds);
    else
        art_print(&caption, "%s: at rest", name);
    status = caption.failed
                 ? art_no_memory(error)
                 : art_save_rig_picture(&own->puppet, options->role, caption.data,
                                        PICTURE_SIDE * (options->scale ? options->scale : 1), path,
                                        &asset->call.context, error);
    art_buffer_free(&caption);
    return status;
}

static hb_status audit_rig(hb_asset *asset, const hb_audit_options *options, art_buffer *report,
                           hb_error *error)
{
    rigged_model *own = asset->state;
    if ((options->phantom.set && !options->phantom.percent) ||
        (options->missed.set && !options->missed.percent))
        return hb_fail(error, HB_ERR_USAGE,
                       "a model has no pixels, so give its limit as a share: 10%%");
    hb_status status = refuse_2d_option(options->jump.set  ? "jump"
                                        : options->hurt    ? "hurt"
                                        : options->against ? "against"
                                        : options->page    ? "html"
                                                           : NULL,
                                        error);
    if (!status)
        status = need_model(own, "audit", error);
    if (status)
        return status;
    status = art_audit_rig(&own->puppet, options, &asset->call.context, report, error);
    return blame_model(own, status, error);
}

const art_asset_type art_rig_asset = {
    .noun = "a rig",
    .state_size = sizeof(rigged_model),
    .check_output = check_rig_output,
    .open = open_rig,
    .close = close_rig,
    .write = write_rig,
    .describe = describe_rig,
    .audit = audit_rig,
    .draw = draw_rig,
};
