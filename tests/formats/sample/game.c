#include "formats/sample/game.h"

#include "base/compiler.h"
#include "files/file.h"

#include <stdlib.h>

hb_status sample_load(const char *table_path, const char *map_path, hb_table **table, hb_map **map,
                      hb_error *error)
{
    art_buffer hbx = {0}, hbm = {0};
    hb_status status = art_load_file(table_path, NULL, &hbx, error);
    if (!status)
        status = art_load_file(map_path, NULL, &hbm, error);
    if (!status)
        status = hb_table_load(hbx.data, hbx.size, NULL, table, error);
    if (!status)
        status = hb_map_load(hbm.data, hbm.size, NULL, map, error);
    art_buffer_free(&hbx);
    art_buffer_free(&hbm);
    return status;
}

static void *allocate_a_little(void *context, size_t size)
{
    (void)context;
    return size < 1 << 19 ? malloc(size) : NULL;
}

static void release(void *context, void *memory, size_t size)
{
    (void)context, (void)size;
    free(memory);
}

hb_world_options sample_world_options(void)
{
    return (hb_world_options){.cache_bytes = 1 << 15,
                              .allocator = {allocate_a_little, release, NULL}};
}

hb_status sample_open(sample_game *game, hb_error *error)
{
    static const hb_rule rules[] = {
        {.a = "hit", .b = "hurt", .stops = true, .wants_point = true},
        {.a = "hit", .b = "graze", .once = true, .yields_to = HB_RULE(0)},
        {.a = "hurt", .b = "solid", .wants_push = true},
        {.a = "graze", .b = "graze", .friendly = true},
        {.a = "hit", .b = "solid"},
    };
    static const hb_bullet_type type = {.kind = "shot"};
    static const float x[SAMPLE_BULLETS] = {4, 20, 900}, y[SAMPLE_BULLETS] = {14, 20, 900};
    static const hb_bullets bullets = {.x = x, .y = y, .count = SAMPLE_BULLETS};

    *game = (sample_game){0};
    hb_status status = sample_load(FORMATS_FOLDER "/v1/table.hbx", FORMATS_FOLDER "/v1/level.hbm",
                                   &game->table, &game->map, error);
    hb_world_options options = sample_world_options();
    options.map = game->map;
    if (!status)
        status = hb_world_create(game->table, rules, (int)HB_COUNT_OF(rules), &options,
                                 &game->world, error);
    if (!status)
        status = hb_world_add_swarm(
            game->world, &(hb_world_swarm_options){.types = &type, .type_count = 1}, NULL, error);
    return status ? status : hb_world_set_bullets(game->world, 0, &bullets, game->tags, error);
}

void sample_close(sample_game *game)
{
    hb_world_destroy(game->world);
    hb_map_destroy(game->map);
    hb_table_destroy(game->table);
}

hb_status sample_play(sample_game *game, hb_error *error)
{
    static const hb_actor_options cast[SAMPLE_ACTORS] = {
        {.kind = "ship", .at = {4, 14}, .team = 1, .user = 0x1122334455667788},
        {.kind = "ship", .frame = 1, .at = {12.5F, 9}, .pose = {30, 2, true, false}, .team = 2},
        {.kind = "shot", .frame = 1, .at = {-10, 0}, .sweep = true},
        {.kind = "shot", .at = {5, 13}},
        {.kind = "ship", .at = {-30, -30}, .pose = {.flip_y = true}, .disabled = true},
    };
    hb_world *world = game->world;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < SAMPLE_ACTORS; i++)
        status = hb_actor_create(world, &cast[i], &game->actors[i], error);
    if (!status)
        status = hb_map_set(game->map, 0, 0, 1, 2 | HB_CELL_FLIP_Y, error);
    if (!status)
        status = hb_world_step(world, NULL, error);
    if (!status)
        status = hb_actor_remove(world, game->actors[3], error);
    if (!status)
        status = hb_actor_enable(world, game->actors[1], "hit", false, error);
    return status ? status : hb_actor_set_position(world, game->actors[2], (hb_vec2){9, 14}, error);
}
