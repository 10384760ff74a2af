// An asset of sprites: a table, and as much of the art behind it as was asked for.
#include "asset/asset.h"
#include "export/writer.h"
#include "files/file.h"
#include "inspect/audit/audit.h"
#include "inspect/draw/encounter.h"
#include "inspect/draw/gallery.h"
#include "inspect/info.h"

#include <ctype.h>
#include <string.h>

typedef struct sprites {
    art_baker baker;
    art_baked *kinds; // In the table's order, less those whose art was not kept.
    int kind_count;
    uint64_t pixel_bytes;
} sprites;

static hb_status keep_pixels(sprites *own, art_baked *kind, hb_error *error)
{
    for (int i = 0; kind->source->arena.blocks && i < kind->source->image_count; i++)
        own->pixel_bytes +=
            kind->source->images[i].image.stride * (size_t)kind->source->images[i].image.height;
    art_arena_adopt(&own->baker.arena, &kind->source->arena);
    if (own->pixel_bytes > ART_MAX_DECODED_BYTES)
        return hb_fail(error, HB_ERR_LIMIT,
                       "%s: the pictures so far pass the limit of %d GiB; open fewer, or one kind",
                       kind->path, (int)(ART_MAX_DECODED_BYTES >> 30));
    return HB_OK;
}

static hb_status keep_kind(void *context, const art_baked *kind, hb_error *error)
{
    const hb_asset *asset = context;
    sprites *own = asset->state;
    art_arena *arena = &own->baker.arena;
    if (asset->kind && strcmp(asset->kind, kind->baked->name) != 0)
        return HB_OK;
    art_baked *kept = ART_APPEND(arena, own->kinds, own->kind_count);
    if (!kept)
        return art_no_memory(error);
    *kept = *kind;
    const hb_status status = asset->keep == HB_KEEP_PIXELS
                                 ? keep_pixels(own, kept, error)
                                 : art_keep_silhouettes(arena, kept, error);
    kept->source = NULL;
    return status;
}

static hb_status open_sprites(hb_asset *asset, const hb_asset_options *options, hb_error *error)
{
    sprites *own = asset->state;
    own->baker = (art_baker){.visit = asset->keep == HB_KEEP_NOTHING ? NULL : keep_kind,
                             .context = asset,
                             .visit_is_blind = asset->keep != HB_KEEP_PIXELS,
                             .allocator = options->allocator};
    hb_status status =
        art_bake_paths(&own->baker, asset->paths, asset->path_count, &asset->call.options, error);
    if (!status && !asset->show_only)
        status = art_baker_finish(&own->baker, &asset->table, error);
    if (asset->keep == HB_KEEP_NOTHING)
        art_baker_free(&own->baker);
    return status;
}

static void close_sprites(hb_asset *asset)
{
    art_baker_free(&((sprites *)asset->state)->baker);
}

bool hb_asset_picture(const hb_asset *asset, int kind, int frame, hb_picture *out)
{
    const hb_kind *wanted = hb_table_kind(asset ? asset->table : NULL, kind);
    if (!asset || !wanted || frame < 0 || frame >= wanted->frame_count || !out ||
        asset->keep != HB_KEEP_PIXELS || (asset->kind && strcmp(asset->kind, wanted->name) != 0))
        return false;
    const sprites *own = asset->state;
    const art_still still = art_still_of(&own->kinds[asset->kind ? 0 : kind], frame);
    const art_image *image = &still.image;
    if (image->rgba)
        *out =
            (hb_picture){image->rgba, image->width, image->height, image->stride, still.x, still.y};
    return image->rgba != NULL;
}

// Writing

static const char *next_letter(const char *text)
{
    while (isspace((unsigned char)*text) || ispunct((unsigned char)*text))
        text++;
    return text;
}

static bool look_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = next_letter(a);
        b = next_letter(b);
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

static hb_status check_table_output(const hb_asset *asset, const char *path, hb_error *error)
{
    return art_check_writing(path, &asset->call.options, error);
}

static hb_status write_sprites(hb_asset *asset, const char *path, const char *depfile,
                               hb_error *error)
{
    // A rule for "hurt" never fires on "Hurt", and nothing at run time would say why.
    const hb_table *table = asset->table;
    for (int i = 0; i < hb_table_role_count(table); i++)
        for (int j = 0; j < i; j++)
            if (look_alike(hb_table_role(table, j), hb_table_role(table, i)))
                art_warn(&asset->call.context, "roles",
                         "\"%s\" and \"%s\" look alike, but are two roles", hb_table_role(table, j),
                         hb_table_role(table, i));
    return art_save_table(table, path, depfile, &asset->call.options, error);
}

// Inspecting

// A misspelt role must not pass a check by matching nothing.
static hb_status check_role(const hb_asset *asset, const char *role, hb_error *error)
{
    if (role && hb_table_find_role(asset->table, role) < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: no part has the role \"%s\"", asset->paths[0],
                       role);
    return HB_OK;
}

static hb_status describe_sprites(hb_asset *asset, const hb_describe_options *options,
                                  art_buffer *report, hb_error *error)
{
    if (options->ticks_per_second < 0 || (options->ticks_per_second && !options->role))
        return hb_fail(error, HB_ERR_USAGE, "--ticks needs --role, and a rate above zero");
    const hb_status status = check_role(asset, options->role, error);
    if (!status)
        art_describe_table(asset->table, options, report);
    return status;
}

static hb_status draw_sprites(hb_asset *asset, const char *path, const hb_show_options *options,
                              hb_error *error)
{
    const sprites *own = asset->state;
    if (options->timed)
        return hb_fail(error, HB_ERR_USAGE, "--time is for 3D models; use --frame");
    hb_status status = art_check_scale(options->scale, ART_MAX_SCALE, error);
    if (status)
        return status;
    art_image sheet;
    status = art_draw_gallery(own->kinds, own->kind_count, asset->kind, options, &sheet, error);
    if (status)
        hb_error_locate(error, "%s", asset->paths[0]);
    else
        status = art_save_png(&sheet, path, &asset->call.context, error);
    art_canvas_free(&sheet);
    return status;
}

static hb_status audit_sprites(hb_asset *asset, const hb_audit_options *options, art_buffer *report,
                               hb_error *error)
{
    const sprites *own = asset->state;
    const bool page_is_printed = options->page && strcmp(options->page, "-") == 0;
    if (asset->kind || asset->keep > (options->page ? HB_KEEP_PIXELS : HB_KEEP_SILHOUETTES))
        return hb_fail(error, HB_ERR_USAGE, "this audit needs an asset that keeps every kind's %s",
                       options->page ? "pixels" : "silhouettes");
    if (page_is_printed && options->json)
        return hb_fail(error, HB_ERR_USAGE, "--json and --html - cannot share standard output");
    art_audit audit = {.role = options->role,
                       .hurt = options->hurt,
                       .jump = options->jump.set ? (int)options->jump.most : ART_DEFAULT_JUMP,
                       .max_phantom = options->phantom,
                       .max_missed = options->missed,
                       .keep_pictures = options->page != NULL,
                       .table = asset->table};
    hb_status status = check_role(asset, options->role, error);
    for (int i = 0; !status && i < own->kind_count; i++)
        status = art_audit_add_kind(&audit, &own->kinds[i], error);
    if (!status && options->against)
        status = art_audit_fire(&audit, options->against, &asset->call.options, error);
    if (!status && options->page) {
        art_buffer page = {0};
        status = art_audit_print_page(&audit, &page, error);
        if (!status)
            status = art_save_file(options->page, &asset->call.context, &page, error);
        if (!status)
            art_warn_of_extension(options->page, &asset->call.context, ".html .htm", "HTML");
        art_buffer_free(&page);
    }
    if (!status && !page_is_printed)
        (options->json ? art_audit_print_json : art_audit_print_text)(&audit, report);
    if (!status)
        status = art_audit_check_limits(&audit, error);
    art_audit_free(&audit);
    return status;
}

const art_asset_type art_sprites_asset = {
    .noun = "a table",
    .state_size = sizeof(sprites),
    .check_output = check_table_output,
    .open = open_sprites,
    .close = close_sprites,
    .write = write_sprites,
    .describe = describe_sprites,
    .audit = audit_sprites,
    .draw = draw_sprites,
};

// Testing one against another

static hb_status pick_still(const hb_asset *asset, char letter, int frame, const char *role,
                            art_arena *arena, art_still *out, hb_error *error)
{
    if (!asset || !asset->table || asset->keep == HB_KEEP_NOTHING)
        return hb_fail(error, HB_ERR_USAGE,
                       "a test needs two assets of sprites that keep their art");
    const sprites *own = asset->state;
    const char *path = asset->paths[0];
    if (!own->kind_count && !asset->kind)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: there are no kinds", path);
    if (!own->kind_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: there is no kind \"%s\"", path, asset->kind);
    const hb_kind *kind = own->kinds->baked;
    if (frame < 0 || frame >= kind->frame_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: kind \"%s\" has no frame %d; its last is %d",
                       path, kind->name, frame, kind->frame_count - 1);
    if (own->kind_count > 1)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "%s: there are several kinds, such as \"%s\" and \"%s\"; choose one with "
                       "--kind-%c",
                       path, kind->name, own->kinds[1].baked->name, letter);
    if (role && hb_table_find_role(asset->table, role) < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: there is no role \"%s\"", path, role);
    *out = art_still_of(own->kinds, frame);
    return role ? art_keep_only_role(arena, out, role, error) : HB_OK;
}

hb_status hb_asset_test(hb_asset *a, hb_asset *b, const hb_test_options *options, hb_error *error)
{
    const hb_test_options given = options ? *options : (hb_test_options){0};
    if (!hb_position_is_valid(given.at))
        return hb_fail(error, HB_ERR_ARGUMENT, "`at` must be within %d px", HB_MAX_POSITION);
    const locale_t locale = art_enter_c_locale();
    art_encounter found = {.at = given.at};
    art_arena arena = {0};
    hb_status status = ART_CHECK_RESERVED(&given, error);
    if (!status)
        status = art_check_scale(given.scale, ART_MAX_SCALE, error);
    if (!status)
        status = pick_still(a, 'a', given.frame_a, given.role_a, &arena, &found.a, error);
    if (!status)
        status = pick_still(b, 'b', given.frame_b, given.role_b, &arena, &found.b, error);
    if (!status)
        status = art_find_contacts(&arena, &found, error);
    if (!status)
        status = art_guard_output(given.picture, &b->call.context, "output", false, error);
    if (!status && given.picture)
        status = art_save_encounter(&found, given.scale, given.picture, &a->call.context, error);
    if (!status) {
        art_buffer report = {0};
        art_describe_encounter(&found, given.json, &report);
        status = art_print_report(&a->call, &report, HB_OK, error);
    }
    art_arena_free(&arena);
    return art_leave_c_locale(locale, status);
}
