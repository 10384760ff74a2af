// Reading a world back, the names and data behind its events, and the forms that take floats.
#include "arena.h"

static const hb_rule strike = {.a = "hit", .b = "hurt"};

// Frame 0 of a boxer only stands. Frame 1 jabs with two fists, and has a muzzle.
static arena open_ring(void)
{
    const hb_part parts[] = {{"hurt", hb_box(-5, -5, 5, 5)},
                             {"hit", hb_box(5, -20, 15, -15)},
                             {"hit", hb_box(5, -5, 15, 5)},
                             {"point", hb_point(15, -2)}};
    const hb_property damage = {.key = "damage", .type = HB_PROPERTY_NUMBER, .number = 30};
    const hb_label names[] = {
        {.name = "chest"}, {.name = "high"}, {"low", {&damage, 1}}, {.name = "muzzle"}};
    const hb_frame_labels frame_labels[] = {{.parts = names}, {.parts = names}};
    const hb_kind boxer = {"boxer", (hb_frame[]){{.parts = parts, 1}, {.parts = parts, 4}},
                           .frame_count = 2};
    const hb_table_options options = {.labels = &(hb_kind_labels){.frames = frame_labels}};
    arena in = {0};
    CHECK_OK(hb_table_create(&boxer, 1, &options, &in.table, NULL));
    CHECK_OK(hb_world_create(in.table, &strike, 1, NULL, &in.world, NULL));
    return in;
}

TEST(in_a_trade_both_fists_keep_their_damage)
{
    arena in = open_ring();
    const hb_actor left = ADD(&in, 'l', "boxer", 0),
                   right = ADD(&in, 'r', "boxer", 18, .frame = 1, .pose.flip_x = true);
    STEP(&in, "+rl0");
    CHECK_OK(hb_actor_set_frame(in.world, left, 1, NULL));
    STEP(&in, "+lr0 =rl0");
    CHECK_OK(hb_actor_set_frame(in.world, left, 0, NULL));
    CHECK_OK(hb_actor_remove(in.world, right, NULL));
    hb_side_info info;
    for (size_t i = 0; i < 2; i++) {
        const hb_event copy = in.events.items[i];
        assert_true(hb_world_get_side(in.world, &copy, &copy.a, &info));
        assert_string_equal(info.name, "low");
        double damage;
        CHECK_OK(hb_data_number(&info.data, "damage", &damage, NULL));
        assert_true(damage == 30);
        assert_true(info.kind == 0 && info.frame == 1 && info.number_in_role == 1 &&
                    info.entity == -1);
        assert_true(hb_world_get_side(in.world, &copy, &copy.b, &info));
        assert_string_equal(info.name, "chest");
    }
    STEP(&in, "-lr0 -rl0");
    assert_false(hb_world_get_side(in.world, in.events.items, &in.events.items->a, &info));
    arena_close(&in);
}

TEST(bullets_have_names_but_own_parts_have_none)
{
    arena in = open_ring();
    ADD(&in, 'p', "boxer", 10);
    const hb_actor beam = ADD(&in, 'b', "boxer", 0);
    CHECK_OK(hb_actor_set_parts(in.world, beam, &(hb_part){"hit", hb_box(0, 0, 9, 1)}, 1, NULL));
    const hb_world_swarm_options swarm = {.types = &(hb_bullet_type){"boxer", .frame = 1}, 1};
    const float zero = 0;
    CHECK_OK(hb_world_add_swarm(in.world, &swarm, NULL, NULL));
    CHECK_OK(hb_world_set_bullets(in.world, 0, &(hb_bullets){.x = &zero, &zero, 1}, NULL, NULL));
    unsigned char snapshot[1024];
    size_t size;
    CHECK_OK(hb_world_snapshot(in.world, snapshot, sizeof snapshot, &size, NULL));
    for (int round = 0; round < 2; round++) {
        STEP(&in, "+bp0 +0p0 +b00");
        const hb_event *events = in.events.items;
        hb_side_info info;
        assert_false(hb_world_get_side(in.world, &events[0], &events[0].a, &info));
        assert_true(hb_world_get_side(in.world, &events[1], &events[1].a, &info));
        assert_string_equal(info.name, "low");
        CHECK_OK(hb_world_restore(in.world, snapshot, size, NULL));
        assert_false(hb_world_get_side(in.world, &events[1], &events[1].a, &info));
    }
    arena_close(&in);
}

TEST(a_named_point_follows_the_pose)
{
    arena in = open_ring();
    const hb_actor boxer = ADD(&in, 'b', "boxer", 100, .frame = 1, .pose = {90, 2, true});
    hb_vec2 at;
    hb_error error;
    CHECK_OK(hb_actor_point(in.world, boxer, "muzzle", &at, NULL));
    assert_true(at.x == 104 && at.y == -30);
    assert_int_equal(hb_actor_point(in.world, boxer, "chest", &at, NULL), HB_ERR_ARGUMENT);
    CHECK_OK(hb_actor_set_frame(in.world, boxer, 0, NULL));
    assert_int_equal(hb_actor_point(in.world, boxer, "muzzle", &at, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "frame 0 of kind \"boxer\" has no point \"muzzle\"");
    arena_close(&in);
}

TEST(a_world_tells_what_it_has)
{
    arena in = ARENA(strike, {.a = "hit", .b = "graze", .again = 5});
    const hb_actor ship = ADD(&in, 'p', "ship", 0), gone = ADD(&in, 'g', "ship", 0),
                   shot = ADD(&in, 's', "shot", 0);
    CHECK_OK(hb_actor_remove(in.world, gone, NULL));
    hb_actor actors[3] = {0};
    assert_true(hb_world_actors(in.world, actors, 1) == 2 && actors[0] == ship && !actors[1]);
    assert_true(hb_world_actors(in.world, actors, 3) == 2 && actors[1] == shot);
    assert_true(hb_world_table(in.world) == in.table && !hb_world_map(in.world));
    assert_true(hb_world_rule_count(in.world) == 2 && !hb_world_rule(in.world, 2));
    assert_string_equal(hb_world_rule(in.world, 1)->b, "graze");
    assert_int_equal(hb_world_rule(in.world, 1)->again, 5);
    assert_true(!hb_world_table(NULL) && !hb_world_rule(NULL, 0) &&
                !hb_world_actors(NULL, actors, 3));

    CHECK_OK(hb_actor_enable(in.world, ship, "graze", false, NULL));
    CHECK_OK(hb_actor_enable(in.world, shot, NULL, false, NULL));
    assert_true(hb_actor_is_enabled(in.world, ship, NULL) &&
                hb_actor_is_enabled(in.world, ship, "hurt"));
    assert_true(!hb_actor_is_enabled(in.world, ship, "graze") &&
                !hb_actor_is_enabled(in.world, ship, "grace"));
    assert_true(!hb_actor_is_enabled(in.world, shot, NULL) &&
                hb_actor_is_enabled(in.world, shot, "hit"));
    assert_false(hb_actor_is_enabled(in.world, gone, NULL));
    arena_close(&in);
}

// No two of these numbers can trade places without changing an answer.
TEST(the_forms_with_floats_take_them_in_order)
{
    const hb_shape box = hb_box(0, 0, 4, 4);
    hb_impact impact;
    hb_penetration inside;
    assert_true(hb_overlap_xy(&box, 10, 50, &box, 13, 51));
    assert_true(hb_penetrate_xy(&box, 10, 50, &box, 13, 51, &inside) && inside.push.x == -1);
    assert_true(hb_sweep_xy(&box, 0, 50, 8, 51, &box, 8, 52, 8, 53, &impact) &&
                impact.time == 0.5F);

    const hb_map_object post = {{"solid", box}, {8, 52}};
    hb_map *map;
    hb_map_hit hit;
    CHECK_OK(
        hb_map_create(&(hb_map_desc){.cell_width = 8, 8, .objects = &post, 1}, NULL, &map, NULL));
    assert_int_equal(hb_map_overlap_xy(map, &box, 7, 50, 0, NULL, 0), 1);
    assert_true(hb_map_sweep_xy(map, &box, 0, 50, 8, 51, 0, &hit) && hit.impact.time == 0.5F);
    assert_true(hb_map_sweep_all_xy(map, &box, 0, 50, 16, 51, 0, &hit, 1) &&
                hit.impact.time == 0.25F);
    hb_map_destroy(map);

    arena in = ARENA(strike);
    size_t total;
    const hb_actor shot = ADD(&in, 's', "shot", 0);
    CHECK_OK(hb_actor_teleport_xy(in.world, ADD(&in, 'p', "ship", 0), 10, 50, NULL));
    CHECK_OK(hb_actor_overlap_xy(in.world, shot, 10, 50, NULL, NULL, 0, &total, NULL));
    assert_int_equal(total, 1);
    CHECK_OK(hb_world_overlap_xy(in.world, &box, 10, 50, NULL, NULL, 0, &total, NULL));
    assert_int_equal(total, 2);
    CHECK_OK(hb_actor_set_position_xy(in.world, shot, 3, 70, NULL));
    hb_actor_options moved;
    CHECK_OK(hb_actor_get(in.world, shot, &moved, NULL));
    assert_true(moved.at.x == 3 && moved.at.y == 70);
    arena_close(&in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_trade_both_fists_keep_their_damage),
        cmocka_unit_test(bullets_have_names_but_own_parts_have_none),
        cmocka_unit_test(a_named_point_follows_the_pose),
        cmocka_unit_test(a_world_tells_what_it_has),
        cmocka_unit_test(the_forms_with_floats_take_them_in_order),
    };
    return RUN_TESTS(tests);
}
