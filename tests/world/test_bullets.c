// Swarms in a world.
#include "arena.h"

#include <math.h>

typedef struct bullet {
    float x, y, was_x;
    uint32_t tag;
} bullet;

static arena shooter(void)
{
    arena in = ARENA({.a = "hit", .b = "hurt", .stops = true, .wants_point = true},
                     {.a = "hit", .b = "graze", .once = true, .yields_to = HB_RULE(0)});
    const hb_world_swarm_options options = {&(hb_bullet_type){.kind = "shot"}, 1, .team = 2};
    CHECK_OK(hb_world_add_swarm(in.world, &options, NULL, NULL));
    return in;
}

static void fire(arena *in, bullet *bullets, size_t count, bool swept)
{
    const hb_bullets view = {.x = &bullets->x,
                             .y = &bullets->y,
                             .count = count,
                             .stride = sizeof *bullets,
                             .previous_x = swept ? &bullets->was_x : NULL,
                             .previous_y = swept ? &bullets->y : NULL};
    CHECK_OK(hb_world_set_bullets(in->world, 0, &view, &bullets->tag, NULL));
}

TEST(a_graze_counts_once_through_swap_with_last_removal)
{
    arena in = shooter();
    ADD(&in, 'p', "ship", 0, .team = 1);
    ADD(&in, 'q', "ship", 0, .team = 2);
    bullet bullets[3] = {{.x = 0}, {.x = 100}, {.x = 10}};
    fire(&in, bullets, 3, false);
    STEP(&in, "+0p0 +2p1");
    bullets[0] = bullets[2];
    fire(&in, bullets, 2, false);
    STEP(&in, "-?p0 =0p1");
    bullets[2] = bullets[0];
    bullets[2].x = 50;
    bullets[0] = (bullet){.x = 10};
    fire(&in, bullets, 3, false);
    STEP(&in, "-2p1 +0p1");
    for (int i = 0; i < 100; i++)
        STEP(&in, "=0p1");
    bullets[2].x = 10;
    STEP(&in, "=0p1");
    arena_close(&in);
}

TEST(an_end_finds_its_bullet_among_many_in_plain_arrays)
{
    enum { COUNT = 100 };
    arena in = shooter();
    ADD(&in, 'p', "ship", 0);
    float x[COUNT], y[COUNT] = {0};
    uint32_t tags[COUNT] = {0};
    for (int i = 0; i < COUNT; i++)
        x[i] = i == 70 ? 10 : 100;
    CHECK_OK(hb_world_set_bullets(in.world, 0, &(hb_bullets){.x = x, y, COUNT}, tags, NULL));
    arena_step(&in);
    x[70] = 100;
    tags[7] = tags[70];
    tags[70] = 0;
    STEP(&in, "-7p1");
    arena_close(&in);
}

TEST(a_copied_bullet_becomes_a_new_one)
{
    arena in = shooter();
    ADD(&in, 'p', "ship", 0);
    bullet bullets[2] = {{.x = 10}, {.x = 100}};
    fire(&in, bullets, 2, false);
    STEP(&in, "+0p1");
    bullets[1] = bullets[0];
    STEP(&in, "=0p1 +1p1");
    STEP(&in, "=0p1 =1p1");
    arena_close(&in);
}

TEST(the_memory_of_dead_bullets_is_let_go)
{
    arena in = shooter();
    ADD(&in, 'p', "ship", 0);
    size_t empty, size;
    CHECK_OK(hb_world_snapshot(in.world, NULL, 0, &empty, NULL));
    bullet only = {.x = 10};
    fire(&in, &only, 1, false);
    STEP(&in, "+0p1");
    only.x = 100;
    STEP(&in, "-0p1");
    CHECK_OK(hb_world_set_bullets(in.world, 0, NULL, NULL, NULL));
    for (int i = 0; i < 32; i++)
        STEP(&in, "");
    CHECK_OK(hb_world_snapshot(in.world, NULL, 0, &size, NULL));
    assert_int_equal(size, empty);
    arena_close(&in);
}

TEST(a_swept_bullet_stops_at_its_first_hit)
{
    arena in = shooter();
    ADD(&in, 'q', "ship", 90);
    ADD(&in, 'p', "ship", 53);
    bullet only = {.was_x = 0, .x = 100};
    fire(&in, &only, 1, true);
    STEP(&in, "+0p0");
    assert_true(in.events.items->time == 0.5F && in.events.items->point.x == 51);
    arena_close(&in);
}

TEST(a_swept_actor_cannot_jump_over_a_still_bullet)
{
    arena in = shooter();
    arena_move(&in, ADD(&in, 'p', "ship", -100, .sweep = true), 100);
    bullet only = {.x = 0};
    fire(&in, &only, 1, false);
    STEP(&in, "+0p0");
    arena_close(&in);
}

TEST(an_actor_that_has_stopped_meets_nothing_further_on)
{
    arena in = ARENA({.a = "hit", .b = "solid", .stops = true}, {.a = "graze", .b = "hit"},
                     {.a = "hit", .b = "hurt", .stops = true});
    const hb_world_swarm_options options = {.types = &(hb_bullet_type){.kind = "fighter"}, 1};
    CHECK_OK(hb_world_add_swarm(in.world, &options, NULL, NULL));
    const hb_actor shot = ADD(&in, 's', "shot", 0, .sweep = true);
    ADD(&in, 'w', "wall", 50);
    ADD(&in, 'p', "ship", 90);
    bullet bullets[2] = {{.x = 60}, {.x = 200}};
    fire(&in, bullets, 2, false);
    arena_move(&in, shot, 100);
    STEP(&in, "+sw0");

    // It stops at a bullet as it does at an actor.
    bullets[1].x = 20;
    CHECK_OK(hb_actor_teleport(in.world, shot, (hb_vec2){0, 0}, NULL));
    arena_move(&in, shot, 100);
    STEP(&in, "-sw0 +s12");
    arena_close(&in);
}

TEST(bad_bullets_are_counted_and_once_needs_tags)
{
    arena in = shooter();
    bullet bullets[2] = {{.x = NAN}, {.x = 3e6F}};
    fire(&in, bullets, 2, false);
    STEP(&in, "");
    assert_int_equal(in.events.skipped_bullets, 2);
    for (int i = 0; i < 100; i++)
        ADD(&in, 'p', "ship", 0);
    STEP(&in, "");
    assert_int_equal(in.events.skipped_bullets, 2);
    const hb_bullets view = {.x = &bullets->x, .y = &bullets->y, .count = 1};
    hb_error error;
    assert_int_equal(hb_world_set_bullets(in.world, 0, &view, NULL, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "need tags");
    assert_int_equal(hb_world_set_bullets(in.world, 1, NULL, NULL, NULL), HB_ERR_ARGUMENT);
    arena_close(&in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_graze_counts_once_through_swap_with_last_removal),
        cmocka_unit_test(an_end_finds_its_bullet_among_many_in_plain_arrays),
        cmocka_unit_test(a_copied_bullet_becomes_a_new_one),
        cmocka_unit_test(the_memory_of_dead_bullets_is_let_go),
        cmocka_unit_test(a_swept_bullet_stops_at_its_first_hit),
        cmocka_unit_test(a_swept_actor_cannot_jump_over_a_still_bullet),
        cmocka_unit_test(an_actor_that_has_stopped_meets_nothing_further_on),
        cmocka_unit_test(bad_bullets_are_counted_and_once_needs_tags),
    };
    return RUN_TESTS(tests);
}
