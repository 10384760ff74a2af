#include "formats/sample/quest.h"

#include "formats/sample/game.h"

hb_status quest_wear_map(hb_map *map, hb_error *error)
{
    const hb_shape notch = hb_box(0, 0, 3, 2), girder = hb_box(0, 0, 4, 1);
    hb_status status = hb_map_carve(map, &notch, 25, 16, NULL, error);
    if (!status)
        status = hb_map_fill(map, &girder, 62, -3, "coin", error);
    return status ? status : hb_map_enable_entity(map, QUEST_COIN, false, error);
}

hb_status quest_open(quest *game, const char *table_path, const char *map_path, hb_error *error)
{
    static const hb_rule rules[] = {{.a = "hit", .b = "body", .again = 5},
                                    {.a = "body", .b = "door", .each = true, .once = true},
                                    {.a = "hit", .b = "solid", .each = true}};
    static const hb_bullet_type types[QUEST_SWARMS] = {
        {.kind = "dart"}, {.kind = "knight"}, {.kind = "dart"}};
    static const float far_away = 500;
    static const hb_bullets bullet = {.x = &far_away, .y = &far_away, .count = 1};

    *game = (quest){0};
    hb_status status = sample_load(table_path, map_path, &game->table, &game->map, error);
    hb_world_options world = sample_world_options();
    world.map = game->map;
    if (!status)
        status = hb_world_create(game->table, rules, 3, &world, &game->world, error);
    for (int i = 0; !status && i < QUEST_SWARMS; i++) {
        const hb_world_swarm_options options = {&types[i], 1, .meets_bullets = true};
        status = hb_world_add_swarm(game->world, &options, NULL, error);
        if (!status)
            status = hb_world_set_bullets(game->world, i, &bullet, &game->tags[i], error);
    }
    return status;
}

void quest_close(quest *game)
{
    hb_world_destroy(game->world);
    hb_map_destroy(game->map);
    hb_table_destroy(game->table);
}

static hb_status set_stage(quest *game, hb_error *error)
{
    static const hb_actor_options cast[QUEST_ACTORS] = {
        [QUEST_KNIGHT] = {.kind = "knight", .at = {10, 16}, .pose.flip_x = true},
        [QUEST_SWORD] = {.kind = "knight", .frame = 1, .pose.angle = -80, .turn = true},
        [QUEST_AURA] = {.kind = "dart", .at = {-20, 14}, .stretch = {2, 0.5F}},
        [QUEST_FOE] = {.kind = "knight", .at = {-14, 16}},
    };
    hb_mask *mask;
    hb_status status =
        hb_mask_from_bits((const uint8_t[]){0x00, 0x60, 0x70}, 5, 3, NULL, &mask, error);
    const hb_part parts[] = {{"hit", hb_circle(0, 0, 6)}, {"mark", hb_pixels(mask, 1, 2)}};
    hb_actor *actors = game->actors;
    for (int i = 0; !status && i < QUEST_ACTORS; i++)
        status = hb_actor_create(game->world, &cast[i], &actors[i], error);
    if (!status)
        status = hb_actor_set_parts(game->world, actors[QUEST_AURA], parts, 2, error);
    if (!status)
        status =
            hb_actor_attach(game->world, actors[QUEST_SWORD], actors[QUEST_KNIGHT], 12, -5, error);
    hb_mask_destroy(mask);
    return status;
}

hb_status quest_play(quest *game, hb_error *error)
{
    hb_world *world = game->world;
    hb_map *map = game->map;
    const hb_shape hole = hb_box(0, 0, 2, 1);
    hb_status status = set_stage(game, error);
    for (int i = 0; !status && i < 2; i++)
        status = hb_world_step(world, NULL, error);
    if (!status)
        status = hb_map_set(map, 0, 0, 0, 2, error);
    if (!status)
        status = hb_map_carve(map, &hole, 12, 4, &(hb_carve_options){.objects = true}, error);
    if (!status)
        status = hb_world_remove_swarm(world, 2, error);
    if (!status)
        status = hb_world_set_map(world, NULL, error);
    if (!status)
        status = hb_world_set_map(world, map, error);
    return status
               ? status
               : hb_actor_set_pose(world, game->actors[QUEST_SWORD], (hb_pose){.angle = 45}, error);
}
