// Swarms that meet each other, swarms that are removed, and running out of tags.
#include "arena.h"
#include "support/heap.h"
#include "support/shapes.h"
#include "world/world.h"

#include <math.h>

typedef struct shot {
    float x, y, was_x, angle;
    uint32_t tag;
} shot;

static int add_swarm(arena *to, const char *kind, bool meets_bullets)
{
    const hb_world_swarm_options options = {&(hb_bullet_type){.kind = kind}, 1,
                                            .user = (uint64_t)kind[2],
                                            .meets_bullets = meets_bullets};
    int number;
    CHECK_OK(hb_world_add_swarm(to->world, &options, &number, NULL));
    return number;
}

static void fire(arena *in, int swarm, shot *shots, size_t count)
{
    const hb_bullets view = {&shots->x,
                             &shots->y,
                             count,
                             sizeof *shots,
                             .previous_x = &shots->was_x,
                             .previous_y = &shots->y,
                             .angle = &shots->angle};
    CHECK_OK(hb_world_set_bullets(in->world, swarm, &view, &shots->tag, NULL));
}

static shot still(float x)
{
    return (shot){.x = x, .was_x = x};
}

TEST(swarms_meet_only_when_one_asks_to)
{
    for (int meets = 0; meets < 2; meets++) {
        arena in = ARENA({.a = "hit", .b = "hurt", .once = true, .wants_push = true});
        shot ships[] = {still(50), still(2)}, shots[] = {still(0)};
        fire(&in, add_swarm(&in, "ship", false), ships, 2);
        fire(&in, add_swarm(&in, "shot", meets), shots, 1);
        STEP(&in, meets ? "+010" : "");
        if (meets) {
            const hb_event *event = in.events.items;
            hb_side_info info;
            assert_true(event->swarm == 1 && event->swarm_b == 0 && event->a.user == 'o' &&
                        event->b.user == 'i' && event->push.x == -1);
            assert_true(hb_world_get_side(in.world, event, &event->b, &info));
            assert_int_equal(info.kind, hb_table_find_kind(in.table, "ship"));
            // The ship moves in its array and leaves. When it returns, `once` still knows it.
            ships[0] = ships[1];
            ships[0].x = ships[0].was_x = 30;
            fire(&in, 0, ships, 1);
            STEP(&in, "-000");
            ships[0].x = ships[0].was_x = 0;
            STEP(&in, "");
            ships[0].tag = 0;
            STEP(&in, "+000");
            fire(&in, 1, shots, 0);
            STEP(&in, "-?00");
            assert_int_equal(in.world->bullet_pairs.past.count, 0);
        }
        arena_close(&in);
    }
}

TEST(a_shot_that_stops_at_a_bullet_spares_the_actor_behind_it)
{
    arena in = ARENA({.a = "hit", .b = "hurt", .stops = true});
    ADD(&in, 'p', "ship", 80);
    shot shots[] = {{.x = 100}, {.x = 100, .was_x = 60}}, ships[] = {still(50), still(30)};
    fire(&in, add_swarm(&in, "shot", true), shots, 2);
    fire(&in, add_swarm(&in, "ship", false), ships, 2);
    STEP(&in, "+1p0 +010");
    arena_close(&in);
}

TEST(a_bullet_with_an_angle_is_turned_and_a_bad_angle_is_skipped)
{
    arena in = ARENA({.a = "hit", .b = "hurt"});
    ADD(&in, 'p', "ship", 0);
    shot shots[] = {still(6), still(6), still(0)};
    shots[1].angle = 90;
    shots[2].angle = NAN;
    fire(&in, add_swarm(&in, "shot", false), shots, 3);
    STEP(&in, "+1p0");
    assert_int_equal(in.events.skipped_bullets, 1);
    arena_close(&in);
}

TEST(a_long_turned_mask_is_hit_wherever_a_question_finds_it)
{
    enum { LENGTH = 500, THICKNESS = 5, SHOTS = 3000 };
    static uint8_t pixels[THICKNESS * LENGTH];
    static shot shots[SHOTS];
    memset(pixels, 1, sizeof pixels);
    hb_shape beam = hb_pixels(mask_from_bytes(pixels, LENGTH, THICKNESS), -30, -2),
             dot = hb_point(0, 0);
    const hb_part parts[] = {{"hurt", beam}, {"hit", dot}};
    const hb_kind kinds[] = {{"beam", &(hb_frame){parts, .part_count = 1}, .frame_count = 1},
                             {"dot", &(hb_frame){parts + 1, .part_count = 1}, .frame_count = 1}};
    arena in;
    CHECK_OK(hb_table_create(kinds, 2, NULL, &in.table, NULL));
    CHECK_OK(
        hb_world_create(in.table, &(hb_rule){.a = "hit", .b = "hurt"}, 1, NULL, &in.world, NULL));
    const hb_actor laser = ADD(&in, 'l', "beam", 0.75F);
    add_swarm(&in, "dot", false);
    rng random = {1};
    for (int round = 0; round < 24; round++) {
        const hb_pose pose = {rng_float(&random, 0, 360), rng_float(&random, 0.5F, 3),
                              .flip_y = round % 2};
        CHECK_OK(hb_actor_set_pose(in.world, laser, pose, NULL));
        const float c = cosf(pose.angle / 57.29578F) * pose.scale,
                    s = sinf(pose.angle / 57.29578F) * pose.scale;
        size_t expected = 0, begun = 0;
        for (shot *one = shots; one < shots + SHOTS; one++) {
            const float along = rng_float(&random, -40, 480), aside = rng_float(&random, -6, 6);
            *one = (shot){.x = along * c - aside * s, .y = along * s + aside * c};
            size_t total;
            CHECK_OK(hb_world_overlap(in.world, &dot, (hb_vec2){one->x, one->y}, NULL, NULL, 0,
                                      &total, NULL));
            expected += total;
        }
        CHECK_OK(hb_world_set_bullets(
            in.world, 0, &(hb_bullets){&shots->x, &shots->y, SHOTS, .stride = sizeof *shots}, NULL,
            NULL));
        CHECK_OK(hb_world_step(in.world, &in.events, NULL));
        for (size_t i = 0; i < in.events.count; i++)
            begun += in.events.items[i].type == HB_BEGIN;
        assert_true(begun == expected && expected > SHOTS / 4);
    }
    arena_close(&in);
    free_shape(&beam);
}

TEST(a_removed_swarm_ends_its_contacts_and_comes_back_with_a_snapshot)
{
    counting_heap heap = {0};
    arena in = {.table = arena_table()};
    CHECK_OK(hb_world_create(in.table, &(hb_rule){"hit", "hurt", .once = true}, 1,
                             &(hb_world_options){.allocator = heap_allocator(&heap)}, &in.world,
                             NULL));
    ADD(&in, 'p', "ship", 0);
    shot ships[] = {still(1)}, shots[] = {still(0)};
    fire(&in, add_swarm(&in, "ship", true), ships, 1);
    fire(&in, add_swarm(&in, "shot", false), shots, 1);
    STEP(&in, "+0p0 +000");
    static unsigned char before[1024], after[1024];
    size_t before_size, after_size;
    const uint64_t hash = hb_world_hash(in.world);
    CHECK_OK(hb_world_snapshot(in.world, before, sizeof before, &before_size, NULL));

    const size_t held = heap.live;
    hb_error error;
    CHECK_OK(hb_world_remove_swarm(in.world, 1, NULL));
    assert_true(heap.live + 100000 < held && hb_world_hash(in.world) != hash);
    assert_int_equal(hb_world_remove_swarm(in.world, 1, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "removed");
    assert_int_equal(hb_world_set_bullets(in.world, 1, NULL, NULL, NULL), HB_ERR_ARGUMENT);
    CHECK_OK(hb_world_snapshot(in.world, after, sizeof after, &after_size, NULL));
    STEP(&in, "-?p0 -?00");
    STEP(&in, "");
    CHECK_OK(hb_world_set_table(in.world, in.table, NULL));

    // Each allocation of the restore fails in turn.
    const uint64_t removed_hash = hb_world_hash(in.world);
    for (size_t call = 1; (heap.fail_call = heap.calls + call,
                          hb_world_restore(in.world, before, before_size, NULL));
         call++)
        assert_int_equal(hb_world_hash(in.world), removed_hash);
    heap.fail_call = 0;
    assert_int_equal(hb_world_hash(in.world), hash);
    fire(&in, 1, shots, 1);
    STEP(&in, "=0p0 =000");
    CHECK_OK(hb_world_restore(in.world, after, after_size, NULL));
    STEP(&in, "-?p0 -?00");
    assert_int_equal(add_swarm(&in, "shot", false), 2);
    arena_close(&in);
    assert_int_equal(heap.live, 0);
}

TEST(running_out_of_tags_confuses_no_two_bullets)
{
    arena in = ARENA({.a = "hit", .b = "graze", .once = true});
    ADD(&in, 'p', "ship", 0);
    shot shots[] = {still(0), still(99), still(99), still(199)}, ships[] = {still(200)};
    fire(&in, add_swarm(&in, "shot", true), shots, 4);
    fire(&in, add_swarm(&in, "ship", false), ships, 1);
    shots[3].x = shots[3].was_x = 500;
    STEP(&in, "+0p0");
    in.world->swarms.items[0].last_tag = UINT32_MAX - 4;
    shots[0].x = shots[0].was_x = 99;
    shots[3] = still(199);
    STEP(&in, "-0p0 +300");
    assert_int_equal(shots[3].tag, UINT32_MAX - 3);

    shots[1] = shots[2] = still(0);
    STEP(&in, "+1p0 +2p0 =300");
    shots[0].x = shots[0].was_x = 0;
    STEP(&in, "=1p0 =2p0 =300");
    assert_true(shots[0].tag == 1 && shots[3].tag == 2 && shots[1].tag == 3 && shots[2].tag == 4);
    arena_close(&in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swarms_meet_only_when_one_asks_to),
        cmocka_unit_test(a_shot_that_stops_at_a_bullet_spares_the_actor_behind_it),
        cmocka_unit_test(a_bullet_with_an_angle_is_turned_and_a_bad_angle_is_skipped),
        cmocka_unit_test(a_long_turned_mask_is_hit_wherever_a_question_finds_it),
        cmocka_unit_test(a_removed_swarm_ends_its_contacts_and_comes_back_with_a_snapshot),
        cmocka_unit_test(running_out_of_tags_confuses_no_two_bullets),
    };
    return RUN_TESTS(tests);
}
