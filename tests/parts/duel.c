#include "duel.h"

void duel_open(duel *game, hb_rule rule)
{
    const hb_part parts[] = {{"hurt", hb_box(-5, -5, 5, 5)}, {"hit", hb_box(-5, -5, 5, 5)}};
    const hb_frame frames[] = {{&parts[0], .part_count = 1}, {&parts[1], .part_count = 1}};
    *game = (duel){0};
    rule.a = "hit";
    rule.b = "hurt";
    const hb_world_options options = {.allocator = heap_allocator(&game->heap)};
    CHECK_OK(hb_table_create(&(hb_kind){.name = "thing", frames, 2}, 1, NULL, &game->table, NULL));
    CHECK_OK(hb_world_create(game->table, &rule, 1, &options, &game->world, NULL));
}

void duel_close(duel *game)
{
    hb_world_destroy(game->world);
    hb_table_destroy(game->table);
    assert_int_equal(game->heap.live, 0);
}

hb_actor duel_add(duel *game, const char *role, hb_shape shape, hb_actor_options options)
{
    hb_actor actor;
    options.kind = "thing";
    CHECK_OK(hb_actor_create(game->world, &options, &actor, NULL));
    if (role)
        CHECK_OK(hb_actor_set_parts(game->world, actor, &(hb_part){role, shape}, 1, NULL));
    return actor;
}

const hb_event *duel_step(duel *game)
{
    hb_events events;
    CHECK_OK(hb_world_step(game->world, &events, NULL));
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].type != HB_END)
            return &events.items[i];
    return NULL;
}

bool duel_covers(duel *game, double x, double y)
{
    const hb_shape point = hb_point(0, 0);
    size_t total;
    CHECK_OK(hb_world_overlap(game->world, &point, (hb_vec2){(float)x, (float)y}, NULL, NULL, 0,
                              &total, NULL));
    return total;
}
