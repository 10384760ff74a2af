#include "compile/bake.h"
#include "export/writer.h"
#include "files/file.h"
#include "formats/sample/game.h"
#include "fuzz/target.h"
#include "import/rig/file.h"
#include "import/tiled/map.h"
#include "inspect/scene/scene.h"

#include <stdlib.h>
#include <string.h>

// What we write as JSON must read back, and any writer may refuse a table but not trip over it.
static hb_status write_every_format(fuzz_run *run, const hb_table *table)
{
    for (int i = 0; art_writer_at(i); i++) {
        const art_writer *writer = art_writer_at(i);
        const size_t start = run->answers.size;
        hb_status status = writer->write(table, &run->options, &run->answers, &run->error);
        if (status == HB_ERR_MEMORY || run->answers.failed)
            return art_no_memory(&run->error);
        if (writer != &art_json_writer)
            continue;
        PROMISE(!status);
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

static hb_status read_art(fuzz_run *run)
{
    hb_table *table;
    hb_status status = art_bake(&run->path, 1, &run->options, &table, &run->error);
    PROMISE(!status == (table != NULL));
    if (!status)
        status = write_every_format(run, table);
    if (!status)
        status = fuzz_use_table(run, table);
    hb_table_destroy(table);
    return status;
}

static hb_status read_map(fuzz_run *run)
{
    hb_map *map;
    hb_status status = art_load_map(run->path, &run->options, &map, &run->error);
    PROMISE(!status == (map != NULL));
    if (!status)
        status = fuzz_use_map(run, map);
    hb_map_destroy(map);
    return status;
}

static hb_status read_rig(fuzz_run *run)
{
    hb_rig *rig = NULL;
    hb_status status = art_load_rig(run->path, NULL, &rig, &run->error);
    if (!status)
        status = fuzz_use_rig(run, rig);
    hb_rig_destroy(rig);
    return status;
}

static hb_status read_scene(fuzz_run *run)
{
    art_scene scene;
    hb_status status = art_scene_open(&scene, run->path, &run->options, &run->error);
    for (size_t step = 0; !status && step < json_array_size(scene.steps); step++) {
        hb_events events;
        status = art_scene_step(&scene, step, &events, &run->error);
        for (size_t i = 0; !status && i < events.count; i++)
            art_print_event(&scene, step, &events.items[i], true, &run->answers);
    }
    if (!status)
        status = fuzz_use_world(run, scene.world);
    art_scene_close(&scene);
    return status;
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

static hb_status read_snapshot(fuzz_run *run)
{
    sample_game game;
    void *bytes = NULL;
    size_t size;
    hb_status status = sample_open(&game, &run->error);
    if (!status)
        status = sample_play(&game, &run->error);
    if (!status)
        status = load_exactly(run, &bytes, &size);
    if (!status) {
        const uint64_t before = hb_world_hash(game.world);
        status = hb_world_restore(game.world, bytes, size, &run->error);
        PROMISE(!status || hb_world_hash(game.world) == before);
    }
    free(bytes);
    if (!status)
        status = fuzz_use_world(run, game.world);
    sample_close(&game);
    return status;
}

static const fuzz_target targets[] = {
    {"picture", read_art},       // PNG, GIF, IFF, raw C64, SpritePad, Keen
    {"aseprite", read_art},      // Its own files. The JSON export is an atlas.
    {"text", read_art},          // Table JSON, recipes, atlases, .air
    {"tiled", read_map},         // .tmx, .tmj
    {"scene", read_scene},       // With its inline table
    {"rig", read_rig},           // Rig JSON
    {"stored", read_stored},     // .hbx, .hbm, .hbr
    {"snapshot", read_snapshot}, // Of the sample game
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
