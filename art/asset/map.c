// An asset of one tile map.
#include "inspect/map/map.h"
#include "asset/asset.h"
#include "compile/level/level.h"
#include "export/writer.h"
#include "files/path.h"
#include "import/reader.h"
#include "inspect/draw/canvas.h"

static const char *map_path(const hb_asset *asset)
{
    for (int i = 0; i < asset->path_count; i++)
        if (asset->formats[i] && asset->formats[i]->yields == ART_LEVEL)
            return asset->paths[i];
    return asset->paths[0];
}

static hb_status check_map_output(const hb_asset *asset, const char *path, hb_error *error)
{
    const art_writer *writer = art_choose_writer(path, &asset->call.options);
    if (writer ? writer != &art_hbx_writer : !path)
        return hb_fail(error, HB_ERR_USAGE, "%s: a map has only a compiled form; use -o FILE.hbm",
                       map_path(asset));
    if (path && art_has_extension(path, ".tmx .tmj .tsx .tsj .tx .tj .ldtk .ldtkl .png"))
        return hb_fail(error, HB_ERR_USAGE, "%s: that is a name for art; use -o FILE.hbm", path);
    return HB_OK;
}

// A project of several levels can only be described until one is chosen.
static hb_status check_chosen(const hb_asset *asset, hb_error *error)
{
    if (asset->map)
        return HB_OK;
    const hb_status status = art_refuse_level_name(asset->state, 0, error);
    hb_error_locate(error, "%s", asset->paths[0]);
    return status;
}

static hb_status open_map(hb_asset *asset, const hb_asset_options *options, hb_error *error)
{
    if (options->kind)
        return hb_fail(error, HB_ERR_USAGE, "%s: a map has no kinds or frames", map_path(asset));
    if (asset->path_count > 1)
        return hb_fail(error, HB_ERR_USAGE, "%s: a map must be the only input", map_path(asset));
    const hb_status status =
        art_open_level(asset->paths[0], &asset->call.options, asset->state, &asset->map, error);
    return status || options->type != HB_ASSET_MAP ? status : check_chosen(asset, error);
}

static void close_map(hb_asset *asset)
{
    art_level *level = asset->state;
    art_sprite_free(&level->store);
}

static hb_status write_map(hb_asset *asset, const char *path, const char *depfile, hb_error *error)
{
    art_buffer content = {0};
    hb_status status = check_chosen(asset, error);
    if (!status)
        status = art_write_hbm(asset->map, &content, error);
    if (!status)
        status = art_save_baked(path, depfile, &asset->call.context, &content, false, error);
    if (!status && !art_choose_writer(path, &asset->call.options))
        art_warn_of_extension(path, &asset->call.context, ".hbm", "a compiled map");
    art_buffer_free(&content);
    return status;
}

static hb_status describe_map(hb_asset *asset, const hb_describe_options *options,
                              art_buffer *report, hb_error *error)
{
    (void)error;
    art_describe_map(asset->state, asset->map, options->json, report);
    return HB_OK;
}

static hb_status draw_map(hb_asset *asset, const char *path, const hb_show_options *options,
                          hb_error *error)
{
    if (options->one_frame)
        return hb_fail(error, HB_ERR_USAGE, "%s: a map has no kinds or frames", asset->paths[0]);
    if (options->clip || options->timed)
        return hb_fail(error, HB_ERR_USAGE, "%s: a map has no clips", asset->paths[0]);
    art_image picture = {0};
    hb_status status = art_check_scale(options->scale, ART_MAX_SCALE, error);
    if (!status)
        status = check_chosen(asset, error);
    if (!status)
        status = art_draw_map(asset->state, asset->map, options, &picture, error);
    if (!status)
        status = art_save_png(&picture, path, &asset->call.context, error);
    art_canvas_free(&picture);
    return status;
}

const art_asset_type art_map_asset = {
    .noun = "a map",
    .state_size = sizeof(art_level),
    .check_output = check_map_output,
    .open = open_map,
    .close = close_map,
    .write = write_map,
    .describe = describe_map,
    .draw = draw_map,
};
