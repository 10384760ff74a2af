// The readers of atlases: one for each dialect.
#include "import/atlas/atlas.h"

#include "files/file.h"
#include "import/aseprite/export.h"
#include "import/picture/sheet.h"
#include "import/timeline.h"

static hb_status add_pack(const art_source *first, const char *path, art_atlas *atlas,
                          hb_error *error)
{
    art_buffer content;
    hb_status status = art_load_companion(path, first->options->context, &content, error);
    if (!status)
        status = atlas_parse_json(&(art_source){&(art_input){.path = path}, first->options,
                                                (const uint8_t *)content.data, content.size, NULL},
                                  atlas, error);
    art_buffer_free(&content);
    if (status)
        hb_error_locate(error, "%s", path);
    return status;
}

static hb_status read_atlas(const art_source *source, const atlas_dialect *dialect,
                            art_sprite *sprite, hb_error *error)
{
    const atlas_claim *claim = source->input->claim;
    art_atlas atlas = {.arena = &sprite->arena};
    art_warn_of_grid(source);
    hb_status status = dialect->parse(source, &atlas, error);
    for (int i = 0; !status && claim && i < claim->pack_count; i++)
        status = add_pack(source, claim->packs[i], &atlas, error);
    if (!status && !atlas.region_count)
        status = hb_fail(error, HB_ERR_FORMAT, "%s", dialect->when_empty);

    art_frame *frames;
    if (!status && atlas.aseprite_meta)
        status = art_read_aseprite_export(source, &atlas, sprite, error);
    else if (!status && !(status = atlas_cut(source, &atlas, sprite, &frames, error)))
        status = atlas_add_kinds(source, &atlas, frames, sprite, error);
    for (int i = 0; !status && i < sprite->kind_count; i++)
        if (sprite->kinds[i].clip_count)
            art_time_frames(&sprite->kinds[i], source->options);
    json_decref(atlas.aseprite_meta);
    return status;
}

static const atlas_dialect dialects[] = {
    {&art_atlas_reader, ".json", atlas_parse_json, "\"frames\" is empty"},
    {&art_sparrow_reader, ".xml", atlas_parse_sparrow, "it has no <SubTexture>"},
    {&art_libgdx_reader, ".atlas .pack .txt", atlas_parse_libgdx, "it has no region"},
    {&art_cocos_reader, ".plist", atlas_parse_cocos, "\"frames\" is empty"},
};

static hb_status read_json(const art_source *source, art_sprite *sprite, hb_error *error)
{
    return read_atlas(source, &dialects[0], sprite, error);
}

static hb_status read_sparrow(const art_source *source, art_sprite *sprite, hb_error *error)
{
    return read_atlas(source, &dialects[1], sprite, error);
}

static hb_status read_libgdx(const art_source *source, art_sprite *sprite, hb_error *error)
{
    return read_atlas(source, &dialects[2], sprite, error);
}

static hb_status read_cocos(const art_source *source, art_sprite *sprite, hb_error *error)
{
    return read_atlas(source, &dialects[3], sprite, error);
}

static hb_status claim_atlases(art_inputs *inputs, const art_options *options, hb_error *error)
{
    return atlas_claim_inputs(inputs, options, dialects, HB_COUNT_OF(dialects), error);
}

// With --from, only that reader's claim is run. Otherwise the first one's does for all.
static hb_status claim_if_asked(art_inputs *inputs, const art_options *options, hb_error *error)
{
    return options->reader ? claim_atlases(inputs, options, error) : HB_OK;
}

const art_reader art_atlas_reader = {
    .name = "atlas",
    .summary = "a texture atlas in JSON",
    .recognises = atlas_is_json,
    .read = read_json,
    .claim = claim_atlases,
    .settle = atlas_avoid_other_names,
};

const art_reader art_sparrow_reader = {
    .name = "sparrow",
    .summary = "a Sparrow, Starling or Kenney atlas in XML",
    .is_recent = true,
    .recognises = atlas_is_sparrow,
    .read = read_sparrow,
    .claim = claim_if_asked,
};

const art_reader art_libgdx_reader = {
    .name = "libgdx",
    .summary = "a libGDX or Spine atlas",
    .extensions = ".atlas",
    .is_recent = true,
    .recognises = atlas_is_libgdx,
    .read = read_libgdx,
    .claim = claim_if_asked,
};

const art_reader art_cocos_reader = {
    .name = "cocos",
    .summary = "a cocos2d atlas: a property list with \"frames\"",
    .is_recent = true,
    .recognises = atlas_is_cocos,
    .read = read_cocos,
    .claim = claim_if_asked,
};
