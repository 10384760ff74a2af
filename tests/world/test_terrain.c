// A tile map in a world, and walking among tiles and solid actors.
#include "arena.h"

enum { COLUMNS = 8 };

// Cells of 10 px: a floor below y = 5, and a wall from x = 50 to 60 that stands on it.
static arena level(hb_rule rule, hb_map **map)
{
    const hb_tile block = {.parts = &(hb_part){"solid", hb_box(0, 0, 10, 10)}, 1};
    const hb_cell cells[2 * COLUMNS] = {0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    const hb_tile_layer layer = {
        .offset_y = -5, .blocks = &(hb_cell_block){0, 0, COLUMNS, 2, cells}, 1};
    const hb_map_object rock = {{"solid", hb_circle(0, 0, 4)}, {-100, 0}};
    const hb_map_desc desc = {10, 10, &block, 1, &layer, 1, &rock, 1, {0}};
    CHECK_OK(hb_map_create(&desc, NULL, map, NULL));
    arena in = ARENA(rule);
    CHECK_OK(hb_world_set_map(in.world, *map, NULL));
    return in;
}

static void leave(arena *in, hb_map *map)
{
    arena_close(in);
    hb_map_destroy(map);
}

TEST(an_event_says_which_cell)
{
    hb_map *map;
    arena in = level((hb_rule){.a = "hit", .b = "solid", .wants_point = true}, &map);
    const hb_actor shot = ADD(&in, 's', "shot", 0, .sweep = true);
    STEP(&in, "");
    arena_move(&in, shot, 100);
    STEP(&in, "+sM0");
    const hb_event *event = in.events.items;
    assert_true(event->layer == 0 && event->cell_x == 5 && event->cell_y == 0);
    assert_true(event->time == 0.49F && event->point.x == 50 && event->normal.x == -1);
    CHECK_OK(hb_actor_teleport(in.world, shot, (hb_vec2){-100, 0}, NULL));
    STEP(&in, "=sM0");
    assert_int_equal(in.events.items->layer, -1);
    CHECK_OK(hb_world_set_map(in.world, NULL, NULL));
    STEP(&in, "-sM0");
    leave(&in, map);
}

TEST(sleepers_feel_a_cell_change)
{
    hb_map *map;
    arena in = level((hb_rule){.a = "solid", .b = "hit"}, &map);
    ADD(&in, 's', "shot", 15);
    for (int i = 0; i < 200; i++)
        ADD(&in, 'x', "shot", 1000);
    for (int i = 0; i < 40; i++)
        STEP(&in, "");
    CHECK_OK(hb_map_set(map, 0, 1, 0, 1, NULL));
    STEP(&in, "+Ms0");
    STEP(&in, "=Ms0");
    CHECK_OK(hb_map_set(map, 0, 1, 0, 0, NULL));
    STEP(&in, "-Ms0");
    leave(&in, map);
}

TEST(a_snapshot_covers_changed_cells)
{
    hb_map *map;
    arena in = level((hb_rule){.a = "hit", .b = "solid"}, &map);
    ADD(&in, 's', "shot", 55);
    CHECK_OK(hb_map_set(map, 0, 0, 0, 1, NULL));
    STEP(&in, "+sM0");
    unsigned char snapshot[512];
    size_t size;
    CHECK_OK(hb_world_snapshot(in.world, snapshot, sizeof snapshot, &size, NULL));
    const uint64_t hash = hb_world_hash(in.world);
    CHECK_OK(hb_map_set(map, 0, 5, 0, 0, NULL));
    CHECK_OK(hb_map_set(map, 0, 0, 0, 0, NULL));
    assert_int_not_equal(hb_world_hash(in.world), hash);
    STEP(&in, "-sM0");

    CHECK_OK(hb_world_restore(in.world, snapshot, size, NULL));
    assert_int_equal(hb_world_hash(in.world), hash);
    assert_true(hb_map_get(map, 0, 5, 0) == 1 && hb_map_get(map, 0, 0, 0) == 1);
    STEP(&in, "=sM0");
    CHECK_OK(hb_world_set_map(in.world, NULL, NULL));
    assert_int_equal(hb_world_restore(in.world, snapshot, size, NULL), HB_ERR_FORMAT);
    leave(&in, map);
}

TEST(bullets_stop_at_tiles_or_actors_whichever_is_first)
{
    hb_map *map;
    arena in = level((hb_rule){.a = "hit", .b = "solid", .stops = true}, &map);
    ADD(&in, 'w', "wall", 70);
    const hb_world_swarm_options options = {.types = &(hb_bullet_type){.kind = "shot"}, 1};
    CHECK_OK(hb_world_add_swarm(in.world, &options, NULL, NULL));
    const float was[] = {0, 0, 100, 40}, now[] = {10, 100, 0, 55}, y[4] = {0};
    const hb_bullets bullets = {.x = now, .y = y, .count = 4, .previous_x = was, .previous_y = y};
    CHECK_OK(hb_world_set_bullets(in.world, 0, &bullets, NULL, NULL));
    STEP(&in, "+1M0 +2w0 +3M0");
    assert_int_equal(in.events.items[2].cell_x, 5);
    leave(&in, map);
}

TEST(an_optional_rule_waits_for_its_role)
{
    arena in = ARENA({.a = "hurt", .b = "lava", .optional = true});
    ADD(&in, 'p', "ship", 0);
    STEP(&in, "");
    hb_map *map;
    const hb_map_object pit = {{"lava", hb_circle(0, 0, 4)}, {0, 0}};
    CHECK_OK(
        hb_map_create(&(hb_map_desc){.cell_width = 8, 8, .objects = &pit, 1}, NULL, &map, NULL));
    CHECK_OK(hb_world_set_map(in.world, map, NULL));
    STEP(&in, "+pM0");
    leave(&in, map);
}

static void count_map_part(void *context, const hb_drawn *part)
{
    *(int *)context += part->actor == HB_MAP_ACTOR;
}

TEST(questions_see_the_map)
{
    hb_map *map;
    arena in = level((hb_rule){.a = "hit", .b = "solid"}, &map);
    const hb_actor ship = ADD(&in, 'p', "ship", 100), shot = ADD(&in, 's', "shot", -50);
    hb_found found[2];
    size_t total;
    hb_filter filter = {.roles = {"hurt", "solid"}};
    CHECK_OK(hb_world_ray(in.world, (hb_vec2){200, 0}, (hb_vec2){0, 0}, &filter, found, 2, &total,
                          NULL));
    assert_true(total == 2 && found[0].actor == ship && found[1].actor == HB_MAP_ACTOR);
    assert_true(found[1].cell_x == 5 && found[1].point.x == 60 && found[1].normal.x == 1);
    filter.ignore = HB_MAP_ACTOR;
    CHECK_OK(hb_world_ray(in.world, (hb_vec2){200, 0}, (hb_vec2){0, 0}, &filter, found, 2, &total,
                          NULL));
    assert_int_equal(total, 1);
    CHECK_OK(hb_actor_overlap(in.world, shot, (hb_vec2){25, 1}, NULL, found, 2, &total, NULL));
    assert_true(total == 1 && found->cell_x == 2 && found->cell_y == 1);

    assert_false(hb_world_roles_touch(in.world, "solid", "hit"));
    arena_move(&in, shot, 55);
    assert_true(hb_world_roles_touch(in.world, "solid", "hit"));
    assert_true(hb_world_roles_touch(in.world, "hit", "solid"));
    int parts = 0;
    CHECK_OK(hb_world_draw(in.world, &(hb_draw_options){count_map_part, .context = &parts}, NULL));
    assert_int_equal(parts, COLUMNS + 2);
    leave(&in, map);
}

TEST(an_actor_slides_along_tiles_and_solid_actors)
{
    hb_map *map;
    arena in = level((hb_rule){.a = "hit", .b = "hurt"}, &map);
    const hb_actor hero = ADD(&in, 'h', "fighter", 0), gate = ADD(&in, 'g', "wall", 30);
    hb_moved moved;
    CHECK_OK(hb_actor_move(in.world, hero, "hurt", (hb_vec2){100, 3}, NULL, NULL, &moved, NULL));
    assert_true(moved.at.x == 20 && moved.at.y == 0 && moved.on_floor && moved.on_wall);
    CHECK_OK(hb_actor_enable(in.world, gate, NULL, false, NULL));
    CHECK_OK(hb_actor_move(in.world, hero, "hurt", (hb_vec2){100, 3}, NULL, NULL, NULL, NULL));
    hb_actor_options now;
    CHECK_OK(hb_actor_get(in.world, hero, &now, NULL));
    assert_true(now.at.x == 40 && now.at.y == 0);

    ADD(&in, 'f', "fighter", 5);
    const hb_filter bodies = {.roles = {"solid", "hurt"}};
    CHECK_OK(
        hb_actor_move(in.world, hero, "hurt", (hb_vec2){-100, 3}, &bodies, NULL, &moved, NULL));
    assert_true(moved.at.x == 15 && moved.wall_normal.x == 1);
    hb_error error;
    assert_int_equal(hb_actor_move(in.world, hero, "hit", now.at, NULL, NULL, NULL, &error),
                     HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "exactly one \"hit\" part");
    leave(&in, map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_says_which_cell),
        cmocka_unit_test(sleepers_feel_a_cell_change),
        cmocka_unit_test(a_snapshot_covers_changed_cells),
        cmocka_unit_test(bullets_stop_at_tiles_or_actors_whichever_is_first),
        cmocka_unit_test(an_optional_rule_waits_for_its_role),
        cmocka_unit_test(questions_see_the_map),
        cmocka_unit_test(an_actor_slides_along_tiles_and_solid_actors),
    };
    return RUN_TESTS(tests);
}
