#include "asset/asset.h"

#include "files/save.h"
#include "import/reader.h"

#include <stdlib.h>
#include <string.h>

// A map among the files decides the matter, and then a model or a rig.
static hb_status sniff_paths(hb_asset *asset, const char *const *paths, hb_asset_type wanted,
                             hb_error *error)
{
    static const art_asset_type *const types[] = {[HB_ASSET_ANY] = &art_sprites_asset,
                                                  [HB_ASSET_SPRITES] = &art_sprites_asset,
                                                  [HB_ASSET_MAP] = &art_map_asset,
                                                  [HB_ASSET_RIG] = &art_rig_asset};
    if ((size_t)wanted >= HB_COUNT_OF(types))
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no type of asset %d", (int)wanted);
    art_arena *arena = &asset->call.log.arena;
    asset->paths = art_allocate(arena, (size_t)asset->path_count, sizeof(void *));
    asset->formats = art_allocate(arena, (size_t)asset->path_count, sizeof(void *));
    hb_status status = asset->paths && asset->formats ? HB_OK : art_no_memory(error);
    hb_asset_type found = HB_ASSET_ANY;
    for (int i = 0; !status && i < asset->path_count; i++) {
        if (!paths[i])
            return hb_fail(error, HB_ERR_ARGUMENT, "path %d is NULL", i);
        asset->paths[i] = art_format(arena, "%s", paths[i]);
        if (!asset->paths[i])
            return art_no_memory(error);
        if (wanted != HB_ASSET_SPRITES)
            status = art_sniff(paths[i], &asset->call.options, &asset->formats[i], error);
        if (asset->formats[i] && found != HB_ASSET_MAP)
            found = asset->formats[i]->yields == ART_LEVEL ? HB_ASSET_MAP : HB_ASSET_RIG;
    }
    asset->type = types[wanted ? wanted : found];
    return status;
}

static hb_status open_asset(hb_asset *asset, const char *const *paths,
                            const hb_asset_options *options, hb_error *error)
{
    art_call *call = &asset->call;
    hb_status status = art_call_begin(call, options, error);
    if (!status && (unsigned)options->keep > HB_KEEP_NOTHING)
        return hb_fail(error, HB_ERR_ARGUMENT, "`keep` is %d", (int)options->keep);
    if (!status)
        status = sniff_paths(asset, paths, options->type, error);
    if (!status && options->output)
        status = asset->type->check_output(asset, *options->output ? options->output : NULL, error);
    if (status)
        return status;
    asset->keep = options->keep;
    asset->show_only = options->show_only;
    asset->kind = options->kind ? art_format(&call->log.arena, "%s", options->kind) : NULL;
    asset->state = art_allocate(&call->log.arena, 1, asset->type->state_size);
    if (!asset->state || !asset->kind != !options->kind)
        return art_no_memory(error);
    status = asset->type->open(asset, options, error);
    return status ? status
                  : art_list_sources(&call->log, &asset->sources, &asset->source_count, error);
}

hb_status hb_asset_open(const char *const *paths, int count, const hb_asset_options *options,
                        hb_asset **out, hb_error *error)
{
    if (out)
        *out = NULL;
    if (!out || !paths || count < 1)
        return hb_fail(error, HB_ERR_ARGUMENT, "out and at least one path are required");
    hb_asset *asset = calloc(1, sizeof *asset);
    if (!asset)
        return art_no_memory(error);
    asset->path_count = count;
    const locale_t locale = art_enter_c_locale();
    const hb_status status = art_leave_c_locale(
        locale, open_asset(asset, paths, options ? options : &(hb_asset_options){0}, error));
    if (status)
        hb_asset_close(asset);
    else
        *out = asset;
    return status;
}

void hb_asset_close(hb_asset *asset)
{
    if (!asset)
        return;
    if (asset->state)
        asset->type->close(asset);
    hb_table_destroy(asset->table);
    hb_map_destroy(asset->map);
    hb_rig_destroy(asset->rig);
    art_arena_free(&asset->call.log.arena);
    free(asset);
}

const hb_table *hb_asset_table(const hb_asset *asset)
{
    return asset ? asset->table : NULL;
}

hb_map *hb_asset_map(hb_asset *asset)
{
    return asset ? asset->map : NULL;
}

const hb_rig *hb_asset_rig(const hb_asset *asset)
{
    return asset ? asset->rig : NULL;
}

const char *hb_asset_source(const hb_asset *asset, int index)
{
    return asset && index >= 0 && index < asset->source_count ? asset->sources[index] : NULL;
}

static hb_status no_asset(hb_error *error)
{
    return hb_fail(error, HB_ERR_ARGUMENT,
                   "an asset is required, and only drawing takes one that is `show_only`");
}

hb_status hb_asset_write(hb_asset *asset, const char *path, const char *depfile, hb_error *error)
{
    if (!asset || asset->show_only)
        return no_asset(error);
    if (depfile && (!path || strcmp(path, "-") == 0 || strcmp(path, depfile) == 0))
        return hb_fail(error, HB_ERR_USAGE, "--depfile needs -o, with a file of its own");
    const hb_status status = asset->type->check_output(asset, path, error);
    if (status)
        return status;
    const locale_t locale = art_enter_c_locale();
    return art_leave_c_locale(locale, asset->type->write(asset, path, depfile, error));
}

hb_status hb_asset_describe(hb_asset *asset, const hb_describe_options *options, hb_error *error)
{
    const hb_describe_options given = options ? *options : (hb_describe_options){0};
    hb_status status =
        asset && !asset->show_only ? ART_CHECK_RESERVED(&given, error) : no_asset(error);
    if (status)
        return status;
    if ((given.role || given.ticks_per_second) && !asset->table)
        return hb_fail(error, HB_ERR_USAGE, "%s: only sprites have clips to count in ticks",
                       asset->paths[0]);
    art_buffer report = {0};
    const locale_t locale = art_enter_c_locale();
    status = art_leave_c_locale(locale, asset->type->describe(asset, &given, &report, error));
    return art_print_report(&asset->call, &report, status, error);
}

hb_status hb_asset_show(hb_asset *asset, const char *path, const hb_show_options *options,
                        hb_error *error)
{
    const hb_show_options given = options ? *options : (hb_show_options){0};
    hb_status status = asset ? ART_CHECK_RESERVED(&given, error) : no_asset(error);
    if (!status && asset->keep != HB_KEEP_PIXELS)
        return hb_fail(error, HB_ERR_USAGE, "drawing needs an asset that keeps its pixels");
    if (!status)
        status = art_guard_output(path, &asset->call.context, "output", false, error);
    if (status)
        return status;
    const locale_t locale = art_enter_c_locale();
    return art_leave_c_locale(locale, asset->type->draw(asset, path, &given, error));
}

hb_status hb_asset_audit(hb_asset *asset, const hb_audit_options *options, hb_error *error)
{
    const hb_audit_options given = options ? *options : (hb_audit_options){0};
    hb_status status =
        asset && !asset->show_only ? ART_CHECK_RESERVED(&given, error) : no_asset(error);
    if (status)
        return status;
    if (!asset->type->audit)
        return hb_fail(error, HB_ERR_FORMAT,
                       "%s: only sprites and rigs are audited, and this is %s", asset->paths[0],
                       asset->type->noun);
    if (!(given.phantom.most >= 0 && given.missed.most >= 0 && given.jump.most >= 0) ||
        given.jump.most > HB_MAX_EXTENT || given.jump.percent)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "a limit is negative or NaN, or a jump is not pixels");
    art_buffer report = {0};
    const locale_t locale = art_enter_c_locale();
    status = art_leave_c_locale(locale, asset->type->audit(asset, &given, &report, error));
    return art_print_report(&asset->call, &report, status, error);
}
