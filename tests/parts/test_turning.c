// Turning sweeps: stories, and random swings against many small steps of hb_shape_pose.
#include "duel.h"

#include <math.h>

static const hb_actor_options turning = {.turn = true};

static void turn_to(duel *game, hb_actor actor, float angle)
{
    CHECK_OK(hb_actor_set_pose(game->world, actor, (hb_pose){.angle = angle}, NULL));
}

static hb_actor add_at_angle(duel *game, double degrees, double distance)
{
    const double radians = degrees * M_PI / 180;
    const hb_vec2 at = {(float)(distance * cos(radians)), (float)(distance * sin(radians))};
    return duel_add(game, "hurt", hb_circle(0, 0, 3), (hb_actor_options){.at = at});
}

TEST(a_swing_hits_all_that_it_passes_in_order_and_only_the_shorter_way)
{
    duel game;
    duel_open(&game, (hb_rule){.wants_point = true});
    const hb_actor sword = duel_add(&game, "hit", hb_box(10, -1, 80, 1),
                                    (hb_actor_options){.turn = true, .pose.angle = 300});
    for (int i = 0; i < 11; i++)
        add_at_angle(&game, -50 + 10 * i, 70);
    add_at_angle(&game, 180, 70);
    add_at_angle(&game, 0, 85);
    assert_null(duel_step(&game));

    hb_events events;
    turn_to(&game, sword, 60);
    assert_false(duel_covers(&game, 40, 0));
    CHECK_OK(hb_world_step(game.world, &events, NULL));
    assert_int_equal(events.count, 11);
    for (int i = 0; i < 11; i++) {
        // The edge leads the middle of the blade by asin(4 / 70).
        const hb_event *event = &events.items[i];
        const double angle = -50 + 10 * i - 3.276, radians = angle * M_PI / 180;
        assert_int_equal(HB_ACTOR_SLOT(event->b.actor), i + 1);
        assert_float_equal(event->time, (angle + 60) / 120, 0.004);
        assert_float_equal(event->point.x, (69.9 * cos(radians) - sin(radians)), 0.5);
        assert_float_equal(event->point.y, (69.9 * sin(radians) + cos(radians)), 0.5);
        assert_float_equal(event->normal.y, -cos(radians), 0.02);
    }
    assert_null(duel_step(&game));

    turn_to(&game, sword, -60);
    CHECK_OK(hb_actor_teleport(game.world, sword, (hb_vec2){0, 0}, NULL));
    assert_null(duel_step(&game));
    duel_close(&game);
}

TEST(a_swing_that_stops_hits_only_the_first)
{
    duel game;
    duel_open(&game, (hb_rule){.stops = true});
    const hb_actor sword = duel_add(&game, "hit", hb_capsule(0, 0, 80, 0, 1), turning);
    add_at_angle(&game, -100, 50);
    const hb_actor nearer = add_at_angle(&game, -40, 50);
    hb_events events;
    turn_to(&game, sword, -150);
    CHECK_OK(hb_world_step(game.world, &events, NULL));
    assert_true(events.count == 1 && events.items->b.actor == nearer);
    duel_close(&game);
}

TEST(a_swing_meets_bullets_and_the_map)
{
    duel game;
    duel_open(&game, (hb_rule){.wants_point = true});
    const hb_actor sword = duel_add(&game, "hit", hb_capsule(0, 0, 80, 0, 1), turning);
    const float x[] = {40, -40}, y[] = {40, 40};
    const hb_world_swarm_options swarm = {&(hb_bullet_type){.kind = "thing"}, .type_count = 1};
    CHECK_OK(hb_world_add_swarm(game.world, &swarm, NULL, NULL));
    CHECK_OK(hb_world_set_bullets(game.world, 0, &(hb_bullets){x, y, .count = 2}, NULL, NULL));
    turn_to(&game, sword, 90);
    hb_events events;
    CHECK_OK(hb_world_step(game.world, &events, NULL));
    assert_true(events.count == 1 && events.items->b.bullet == 0);
    CHECK_OK(hb_world_set_bullets(game.world, 0, NULL, NULL, NULL));

    hb_map *map;
    const hb_map_object posts[] = {{{"hurt", hb_circle(0, 0, 2)}, {50, 20}},
                                   {{"hurt", hb_circle(0, 0, 2)}, {20, 50}}};
    CHECK_OK(hb_map_create(&(hb_map_desc){16, 16, .objects = posts, .object_count = 2}, NULL, &map,
                           NULL));
    CHECK_OK(hb_world_set_map(game.world, map, NULL));
    turn_to(&game, sword, 0);
    const hb_event *event = duel_step(&game);
    CHECK(event && event->b.actor == HB_MAP_ACTOR && event->b.part == 1, "the post was missed");
    assert_float_equal(event->point.y, 50.6, 0.5);
    duel_close(&game);
    hb_map_destroy(map);
}

typedef struct swing {
    hb_shape shape;
    hb_vec2 from, to;
    hb_pose pose; // At the start.
    float turn;
} swing;

static swing random_swing(rng *random, bool turns)
{
    swing it = {.shape = random_shape(random, random_shape_type(random), 24)};
    it.from = (hb_vec2){random_coordinate(random, 30), random_coordinate(random, 30)};
    it.to = it.from;
    if (rng_one_in(random, 2))
        it.to = (hb_vec2){random_coordinate(random, 30), random_coordinate(random, 30)};
    it.pose =
        (hb_pose){.angle = rng_float(random, -360, 360), .scale = rng_one_in(random, 3) ? 1.3F : 1};
    it.pose.flip_x = rng_one_in(random, 3);
    it.turn = turns ? rng_float(random, -179, 179) : 0;
    return it;
}

// Where it is at some time. A mask is a copy, on the line between its places in whole pixels.
static hb_shape swing_at(const swing *it, float time, hb_vec2 *at)
{
    hb_shape shape;
    hb_mask *mask;
    hb_pose pose = it->pose;
    pose.angle += it->turn * time;
    CHECK_OK(hb_shape_pose(&it->shape, pose, &shape, &mask, NULL));
    const hb_vec2 from = mask ? (hb_vec2){floorf(it->from.x), floorf(it->from.y)} : it->from;
    const hb_vec2 to = mask ? (hb_vec2){floorf(it->to.x), floorf(it->to.y)} : it->to;
    *at = (hb_vec2){from.x + (to.x - from.x) * time, from.y + (to.y - from.y) * time};
    return shape;
}

// Of the places within `reach` of where a is, in how many of 17 it overlaps b.
static int overlaps_around(const swing *swings, float time, float reach)
{
    hb_vec2 at[2];
    hb_shape shapes[] = {swing_at(&swings[0], time, &at[0]), swing_at(&swings[1], time, &at[1])};
    const int moved = shapes[0].mask && !shapes[1].mask;
    const float half = shapes[moved].mask ? 0.5F : 0;
    const hb_vec2 offset = {at[moved].x - at[!moved].x + half, at[moved].y - at[!moved].y + half};
    int count = 0;
    for (int i = 0; i < 17; i++) {
        const float angle = (float)i * (float)M_PI / 8, length = i < 16 ? reach : 0;
        const hb_vec2 place = {offset.x + length * cosf(angle), offset.y + length * sinf(angle)};
        count += hb_overlap(&shapes[moved], place, &shapes[!moved], (hb_vec2){0, 0});
    }
    free_shape(&shapes[0]);
    free_shape(&shapes[1]);
    return count;
}

// The time of the hit, or 2.
static float play_swings(const swing *swings)
{
    duel game;
    duel_open(&game, (hb_rule){.wants_point = true});
    for (int i = 0; i < 2; i++) {
        const swing *it = &swings[i];
        hb_actor_options options = {"thing", .at = it->from, .pose = it->pose, .turn = true};
        const hb_actor actor = duel_add(&game, i ? "hurt" : "hit", it->shape, options);
        options.at = it->to;
        options.pose.angle += it->turn;
        CHECK_OK(hb_actor_set(game.world, actor, &options, NULL));
    }
    const hb_event *event = duel_step(&game);
    const float time = event ? event->time : 2;
    duel_close(&game);
    return time;
}

// A mask's lone pixels come and go as it turns, so only solid ones have a depth and a gap.
static void make_solid(hb_shape *shape)
{
    static uint8_t pixels[25 * 25];
    if (!shape->mask)
        return;
    const int width = hb_mask_width(shape->mask), height = hb_mask_height(shape->mask);
    memset(pixels, 1, sizeof pixels);
    free_shape(shape);
    shape->mask = mask_from_bytes(pixels, width < 3 ? 3 : width, height < 3 ? 3 : height);
}

TEST(random_swings_miss_no_deep_overlap_and_report_no_wide_gap)
{
    enum { SAMPLES = 60 };
    rng random = {1};
    int hits = 0, midway = 0;
    for (int round = 0; round < 700; round++) {
        swing swings[] = {random_swing(&random, true), random_swing(&random, round % 3 == 0)};
        make_solid(&swings[0].shape);
        make_solid(&swings[1].shape);
        const float time = play_swings(swings);
        for (int i = 0; i <= SAMPLES && (float)i / SAMPLES < time; i++)
            CHECK(overlaps_around(swings, (float)i / SAMPLES, 1) < 17,
                  "round %d missed an overlap at sample %d", round, i);
        // A turned mask's own edge is only good to a pixel.
        const bool has_mask = swings[0].shape.mask || swings[1].shape.mask;
        CHECK(time > 1 || overlaps_around(swings, time, 0.5F) || overlaps_around(swings, time, 1) ||
                  (has_mask && overlaps_around(swings, time, 1.5F)),
              "round %d reported a gap", round);
        hits += time <= 1;
        midway += time > 0 && time <= 1 && !overlaps_around(swings, 1, 0);
        free_shape(&swings[0].shape);
        free_shape(&swings[1].shape);
    }
    assert_in_range(hits, 200, 500);
    assert_in_range(midway, 60, 500);
}

TEST(the_longest_blade_finds_a_point_at_its_tip)
{
    duel game;
    duel_open(&game, (hb_rule){0});
    const hb_actor blade = duel_add(&game, "hit", hb_box(0, 0, HB_MAX_EXTENT - 1, 0.5F), turning);
    const hb_actor mote = duel_add(&game, "hurt", hb_circle(0, 0, 1.5F),
                                   (hb_actor_options){.at = {0, HB_MAX_EXTENT - 3}});
    turn_to(&game, blade, 180);
    const hb_event *event = duel_step(&game);
    CHECK(event, "it was missed");
    assert_float_equal(event->time, 0.5, 0.0001);
    CHECK_OK(hb_actor_teleport(game.world, mote, (hb_vec2){0, -HB_MAX_EXTENT - 2}, NULL));
    turn_to(&game, blade, 0);
    assert_null(duel_step(&game));
    duel_close(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swing_hits_all_that_it_passes_in_order_and_only_the_shorter_way),
        cmocka_unit_test(a_swing_that_stops_hits_only_the_first),
        cmocka_unit_test(a_swing_meets_bullets_and_the_map),
        cmocka_unit_test(random_swings_miss_no_deep_overlap_and_report_no_wide_gap),
        cmocka_unit_test(the_longest_blade_finds_a_point_at_its_tip),
    };
    return RUN_TESTS(tests);
}
