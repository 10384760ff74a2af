// Art goes through the public calls, as a game's would.
#include "export/writer.h"
#include "files/file.h"
#include "files/path.h"
#include "formats/sample/game.h"
#include "formats/sample/quest.h"
#include "fuzz/target.h"
#include "support/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What we write as JSON must read back, and any writer may refuse a table but not trip over it.
static hb_status write_every_format(fuzz_run *run, hb_asset *asset)
{
    for (int i = 0; art_writer_at(i); i++) {
        const char *extensions = art_writer_at(i)->extensions;
        char path[32];
        snprintf(path, sizeof path, "written%.*s", (int)strcspn(extensions, " "), extensions);
        const size_t start = run->answers.size;
        hb_status status = hb_asset_write(asset, path, NULL, &run->error);
        if (status == HB_ERR_MEMORY)
            return status;
        if (art_writer_at(i) != &art_json_writer || (status && run->options.setting_count))
            continue;
        PROMISE(!status || status == HB_ERR_USAGE);
        if (status || run->answers.data[start] != '{')
            continue;
        json_t *json;
        status = art_json_parse(run->answers.data + start, run->answers.size - start, &json,
                                &run->error);
        json_decref(json);
        if (status == HB_ERR_MEMORY)
            return status;
        PROMISE(!status);
    }
    return HB_OK;
}

static hb_status use_asset(fuzz_run *run, hb_asset *asset)
{
    const hb_status status =
        hb_asset_describe(asset, &(hb_describe_options){.json = true}, &run->error);
    if (status || hb_asset_map(asset))
        return status ? status : fuzz_use_map(run, hb_asset_map(asset));
    if (hb_asset_rig(asset))
        return fuzz_use_rig(run, hb_asset_rig(asset));
    const hb_status written = write_every_format(run, asset);
    return written ? written : fuzz_use_table(run, hb_asset_table(asset));
}

static hb_status read_as(fuzz_run *run, hb_asset_type type)
{
    run->options.type = type;
    hb_asset *asset;
    hb_status status = hb_asset_open(&run->path, 1, &run->options, &asset, &run->error);
    PROMISE(!status == (asset != NULL));
    if (!status)
        status = use_asset(run, asset);
    hb_asset_close(asset);
    return status;
}

static hb_status read_art(fuzz_run *run)
{
    return read_as(run, HB_ASSET_SPRITES);
}

// The input is the sprite file that this definition names.
static hb_status read_fighter(fuzz_run *run)
{
    const char *input = run->path;
    run->path = "fighter.def";
    const hb_status status = read_art(run);
    run->path = input;
    return status;
}

static hb_status read_map(fuzz_run *run)
{
    return read_as(run, HB_ASSET_MAP);
}

// Left to the sniffer, so that it is fuzzed too.
static hb_status read_rig(fuzz_run *run)
{
    // Assimp is not ours to fuzz.
    if (*art_extension(run->path) && !art_has_extension(run->path, ".json .hbr"))
        return hb_fail(&run->error, HB_ERR_FORMAT, "it may be a model");
    return read_as(run, HB_ASSET_ANY);
}

static hb_status read_scene(fuzz_run *run)
{
    return hb_scene_run(run->path, &run->options, &(hb_run_options){.details = true}, &run->error);
}

// A block of just the file's size, so that reading one byte too many is seen.
static hb_status load_exactly(fuzz_run *run, void **bytes, size_t *size)
{
    art_buffer content;
    *bytes = NULL;
    const hb_status status = art_load_file(run->path, NULL, &content, &run->error);
    if (status)
        return status;
    *size = content.size;
    *bytes = malloc(content.size ? content.size : 1);
    if (*bytes)
        memcpy(*bytes, content.data, content.size);
    art_buffer_free(&content);
    return *bytes ? HB_OK : art_no_memory(&run->error);
}

static hb_status read_stored(fuzz_run *run)
{
    void *bytes;
    size_t size;
    hb_table *table = NULL;
    hb_map *map = NULL;
    hb_rig *rig = NULL;
    hb_status status = load_exactly(run, &bytes, &size);
    if (status)
        return status;
    status = hb_table_load(bytes, size, NULL, &table, &run->error);
    if (status == HB_ERR_FORMAT)
        status = hb_map_load(bytes, size, NULL, &map, &run->error);
    if (status == HB_ERR_FORMAT)
        status = hb_rig_load(bytes, size, NULL, &rig, &run->error);
    free(bytes);
    if (!status)
        status = table ? fuzz_use_table(run, table)
                 : map ? fuzz_use_map(run, map)
                       : fuzz_use_rig(run, rig);
    hb_table_destroy(table);
    hb_map_destroy(map);
    hb_rig_destroy(rig);
    return status;
}

static hb_status restore_and_use(fuzz_run *run, hb_world *world)
{
    void *bytes;
    size_t size;
    hb_status status = load_exactly(run, &bytes, &size);
    if (status)
        return status;
    const uint64_t before = hb_world_hash(world);
    status = hb_world_restore(world, bytes, size, &run->error);
    PROMISE(!status || hb_world_hash(world) == before);
    free(bytes);
    return status ? status : fuzz_use_world(run, world);
}

static hb_status read_snapshot(fuzz_run *run)
{
    sample_game game;
    hb_status status = sample_open(&game, &run->error);
    if (!status)
        status = sample_play(&game, &run->error);
    if (!status)
        status = restore_and_use(run, game.world);
    sample_close(&game);
    return status;
}

static hb_status read_sections(fuzz_run *run)
{
    quest game;
    hb_status status = quest_open(&game, FORMATS_FOLDER "/v2/table.hbx",
                                  FORMATS_FOLDER "/v2/level.hbm", &run->error);
    if (!status)
        status = quest_play(&game, &run->error);
    if (!status)
        status = restore_and_use(run, game.world);
    quest_close(&game);
    return status;
}

static const fuzz_target targets[] = {
    {"picture", read_art},       // PNG, GIF, IFF, raw C64, SpritePad, Keen
    {"aseprite", read_art},      // Its own files
    {"export", read_art},        // Aseprite's JSON
    {"bitmap", read_art},        // WebP, BMP, TGA
    {"sparrow", read_art},       // Atlases in XML
    {"libgdx", read_art},        // .atlas
    {"cocos", read_art},         // .plist
    {"mugen", read_art},         // .def and .air, with pictures
    {"sff", read_fighter},       // A character's pictures
    {"text", read_art},          // Table JSON, recipes, atlases, .air
    {"tiled", read_map},         // .tmx, .tmj
    {"ldtk", read_map},          // .ldtk
    {"scene", read_scene},       // With its inline table
    {"rig", read_rig},           // Rig JSON
    {"stored", read_stored},     // .hbx, .hbm, .hbr
    {"snapshot", read_snapshot}, // Of version 1
    {"sections", read_sections}, // Snapshots of version 2
};

const fuzz_target *fuzz_target_at(int index)
{
    return (size_t)index < HB_COUNT_OF(targets) ? &targets[index] : NULL;
}

const fuzz_target *fuzz_find_target(const char *name)
{
    for (size_t i = 0; i < HB_COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}
