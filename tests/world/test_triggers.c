// What a level asks of rules: things met one by one, timers, new rooms, and pushes.
#include "arena.h"

#include <stdio.h>

// A music zone from 0 to 300, a door of two boxes inside it, and a floor of three tiles below.
static hb_map *make_room(void)
{
    const hb_map_object objects[] = {{{"trigger", hb_box(0, -9, 300, 9)}, {0, 0}},
                                     {{"trigger", hb_box(100, -9, 110, 9)}, {0, 0}},
                                     {{"trigger", hb_box(110, -9, 120, 0)}, {0, 0}}};
    const hb_map_entity entities[] = {
        {.label = {.name = "zone"}, .first_object = 0, .object_count = 1},
        {.label = {.name = "door"}, .first_object = 1, .object_count = 2}};
    const hb_map_metadata metadata = {.entity_layers = &(hb_map_label){0},
                                      .entity_layer_count = 1,
                                      .entities = entities,
                                      .entity_count = 2};
    const hb_tile block = {.parts = &(hb_part){"solid", hb_box(0, 0, 16, 16)}, 1};
    const hb_tile_layer floor = {
        .offset_y = 100, .blocks = &(hb_cell_block){0, 0, 3, 1, (hb_cell[]){1, 1, 1}}, 1};
    const hb_map_desc desc = {16, 16, &block, 1, &floor, 1, objects, .object_count = 3};
    hb_map *map;
    hb_error error;
    CHECK(!hb_map_create(&desc, &(hb_map_options){.metadata = &metadata}, &map, &error), "%s",
          error.message);
    return map;
}

static arena enter(hb_map *map, arena in)
{
    CHECK_OK(hb_world_set_map(in.world, map, NULL));
    return in;
}

static void leave(arena *in, hb_map *map)
{
    arena_close(in);
    hb_map_destroy(map);
}

// As arena_step, with the name of each event's entity, or its cell's column.
static const char *step_among_things(arena *in)
{
    static char story[256];
    arena_step(in);
    char *end = story;
    *end = 0;
    for (size_t i = 0; i < in->events.count; i++) {
        const hb_event *event = &in->events.items[i];
        hb_side_info info;
        assert_true(hb_world_get_side(in->world, event, &event->b, &info));
        end += sprintf(end, "%s%c%s", i ? " " : "", " +=-"[event->type], info.name);
        if (info.entity < 0)
            end += sprintf(end, "%d", event->cell_x);
    }
    return story;
}

#define THINGS(in, expected) assert_string_equal(step_among_things(in), expected)

static void place(arena *in, hb_actor actor, float x, float y)
{
    CHECK_OK(hb_actor_teleport_xy(in->world, actor, x, y, NULL));
}

TEST(a_door_inside_a_zone_is_one_thing_of_its_own)
{
    hb_map *map = make_room();
    arena in = enter(map, ARENA({.a = "hurt", .b = "trigger", .optional = true, .each = true}));
    const hb_actor ship = ADD(&in, 'p', "ship", 50);
    THINGS(&in, "+zone");
    arena_move(&in, ship, 104);
    THINGS(&in, "=zone +door");
    arena_move(&in, ship, 110);
    THINGS(&in, "=zone =door");
    arena_move(&in, ship, 116);
    THINGS(&in, "=zone =door");
    assert_int_equal(in.events.items[1].b.part, 2);
    CHECK_OK(hb_map_enable_entity(map, 1, false, NULL));
    THINGS(&in, "=zone -door");
    leave(&in, map);
}

TEST(each_thing_has_its_own_once)
{
    hb_map *map = make_room();
    arena in = enter(map, ARENA({.a = "hurt", .b = "solid", .once = true, .each = true}));
    const hb_actor ship = ADD(&in, 'p', "ship", 0);
    place(&in, ship, 16, 100);
    THINGS(&in, "+0 +1");
    place(&in, ship, 40, 100);
    THINGS(&in, "-0 -1 +2");
    place(&in, ship, 16, 100);
    THINGS(&in, "-2");
    CHECK_OK(hb_actor_rearm(in.world, ship, NULL));
    THINGS(&in, "+0 +1");
    leave(&in, map);
}

TEST(a_shot_that_stops_breaks_one_brick)
{
    hb_map *map = make_room();
    arena in = enter(map, ARENA({.a = "hit", .b = "solid", .stops = true, .each = true}));
    const hb_actor shot = ADD(&in, 's', "shot", 0, .sweep = true);
    place(&in, shot, 90, 108);
    CHECK_OK(hb_actor_set_position(in.world, shot, (hb_vec2){-90, 108}, NULL));
    THINGS(&in, "+2");
    leave(&in, map);
}

TEST(a_new_room_ends_the_old_one_s_contacts_and_memory)
{
    hb_map *rooms[] = {make_room(), make_room()};
    arena in =
        enter(rooms[0], ARENA({.a = "hurt", .b = "trigger", .optional = true},
                              {.a = "hurt", .b = "trigger", .once = true, .optional = true}));
    ADD(&in, 'p', "ship", 50);
    STEP(&in, "+pM0 +pM1");
    CHECK_OK(hb_world_set_map(in.world, rooms[0], NULL));
    STEP(&in, "=pM0 =pM1");

    unsigned char snapshot[512];
    size_t size;
    const uint64_t before = hb_world_hash(in.world);
    CHECK_OK(hb_world_set_map(in.world, rooms[1], NULL));
    assert_int_not_equal(hb_world_hash(in.world), before);
    CHECK_OK(hb_world_snapshot(in.world, snapshot, sizeof snapshot, &size, NULL));
    assert_int_equal(snapshot[4], 2);
    STEP(&in, "-pM0 +pM0 -pM1 +pM1");
    // The new room's names are not those of what has ended.
    hb_side_info info;
    assert_false(hb_world_get_side(in.world, &in.events.items[0], &in.events.items[0].b, &info));
    assert_true(hb_world_get_side(in.world, &in.events.items[1], &in.events.items[1].b, &info));
    STEP(&in, "=pM0 =pM1");
    CHECK_OK(hb_world_restore(in.world, snapshot, size, NULL));
    STEP(&in, "-pM0 +pM0 -pM1 +pM1");
    CHECK_OK(hb_world_snapshot(in.world, snapshot, sizeof snapshot, &size, NULL));
    assert_int_equal(snapshot[4], 1);
    leave(&in, rooms[1]);
    hb_map_destroy(rooms[0]);
}

TEST(an_optional_filter_may_name_a_role_that_this_room_lacks)
{
    hb_map *map = make_room();
    arena in = enter(map, ARENA({.a = "hit", .b = "hurt"}));
    const hb_actor ship = ADD(&in, 'p', "ship", 20);
    hb_filter filter = {.roles = {"solid", "ice"}};
    hb_moved moved;
    const hb_vec2 down = {0, 200};
    assert_int_equal(hb_actor_move(in.world, ship, "hurt", down, &filter, NULL, &moved, NULL),
                     HB_ERR_ARGUMENT);
    filter.optional = true;
    CHECK_OK(hb_actor_move(in.world, ship, "hurt", down, &filter, NULL, &moved, NULL));
    assert_true(moved.on_floor && moved.at.y == 95);
    size_t total;
    const hb_filter ice = {.roles = {"ice"}, .optional = true};
    CHECK_OK(hb_world_ray(in.world, (hb_vec2){20, 0}, down, &ice, NULL, 0, &total, NULL));
    assert_int_equal(total, 0);
    leave(&in, map);
}

TEST(an_aura_hits_again_every_third_step)
{
    arena in = ARENA({.a = "hit", .b = "hurt", .no_stay = true, .again = 3});
    const hb_actor aura = ADD(&in, 'a', "shot", 0);
    ADD(&in, 'p', "ship", 0);
    static const char *const stories[] = {"+ap0", "", "", "-ap0 +ap0", "", "", "-ap0 +ap0"};
    for (size_t i = 0; i < HB_COUNT_OF(stories); i++)
        STEP(&in, stories[i]);
    // Leaving and coming back is no way round the wait, but the wait runs on meanwhile.
    arena_move(&in, aura, 50);
    STEP(&in, "-ap0");
    arena_move(&in, aura, 0);
    STEP(&in, "");
    STEP(&in, "+ap0");
    CHECK_OK(hb_actor_rearm(in.world, aura, NULL));
    STEP(&in, "-ap0 +ap0");

    size_t waiting, over;
    arena_move(&in, aura, 50);
    STEP(&in, "-ap0");
    CHECK_OK(hb_world_snapshot(in.world, NULL, 0, &waiting, NULL));
    STEP(&in, "");
    STEP(&in, "");
    CHECK_OK(hb_world_snapshot(in.world, NULL, 0, &over, NULL));
    assert_int_equal(waiting - over, 32);

    hb_world *refused;
    hb_rule rule = {.a = "hit", .b = "hurt", .again = -1};
    assert_int_equal(hb_world_create(in.table, &rule, 1, NULL, &refused, NULL), HB_ERR_ARGUMENT);
    rule.again = HB_MAX_AGAIN + 1;
    assert_int_equal(hb_world_create(in.table, &rule, 1, NULL, &refused, NULL), HB_ERR_LIMIT);
    arena_close(&in);
}

static void check_push(const hb_event *event, float x, float y)
{
    CHECK(event->push.x == x && event->push.y == y, "the push is %g,%g", event->push.x,
          event->push.y);
    assert_true(event->normal.x == (float)((x > 0) - (x < 0)) &&
                event->normal.y == (float)((y > 0) - (y < 0)));
}

TEST(a_push_out_of_a_floor_ignores_its_seams)
{
    hb_map *map = make_room();
    arena in = enter(map, ARENA({.a = "hurt", .b = "solid", .wants_push = true},
                                {.a = "solid", .b = "hurt", .wants_push = true},
                                {.a = "hurt", .b = "solid", .horizontal_push = true}));
    place(&in, ADD(&in, 'p', "ship", 0), 17, 98);
    STEP(&in, "+pM0 +Mp1 +pM2");
    check_push(&in.events.items[0], 0, -3);
    check_push(&in.events.items[1], 0, 3);
    check_push(&in.events.items[2], -19, 0);
    leave(&in, map);
}

TEST(a_horizontal_push_does_not_sink_the_fighter_below)
{
    arena in = ARENA({.a = "hurt", .b = "hurt", .horizontal_push = true});
    const hb_actor jumper = ADD(&in, 'j', "fighter", 0);
    ADD(&in, 'd', "fighter", 0);
    static const float cases[][2] = {{-3, -7}, {3.5F, 6.5F}, {0, -10}};
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        place(&in, jumper, cases[i][0], -9);
        arena_step(&in);
        check_push(in.events.items, cases[i][1], 0);
    }
    arena_close(&in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_inside_a_zone_is_one_thing_of_its_own),
        cmocka_unit_test(each_thing_has_its_own_once),
        cmocka_unit_test(a_shot_that_stops_breaks_one_brick),
        cmocka_unit_test(a_new_room_ends_the_old_one_s_contacts_and_memory),
        cmocka_unit_test(an_optional_filter_may_name_a_role_that_this_room_lacks),
        cmocka_unit_test(an_aura_hits_again_every_third_step),
        cmocka_unit_test(a_push_out_of_a_floor_ignores_its_seams),
        cmocka_unit_test(a_horizontal_push_does_not_sink_the_fighter_below),
    };
    return RUN_TESTS(tests);
}
