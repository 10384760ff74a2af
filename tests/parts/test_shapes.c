// Own parts, stretches and arcs, against plain arithmetic.
#include "duel.h"

#include <math.h>

static const hb_actor_options plain = {0};

TEST(own_parts_stand_in_for_the_frame_until_they_are_taken_away)
{
    duel game;
    duel_open(&game, (hb_rule){0});
    const hb_actor laser = duel_add(&game, NULL, hb_point(0, 0), plain);
    duel_add(&game, NULL, hb_point(0, 0), (hb_actor_options){.at = {0, 100}});
    hb_mask *mask = mask_from_text("##");
    hb_part parts[] = {{"hurt", hb_pixels(mask, 20, 0)}, {"hit", hb_capsule(0, 0, 92, 0, 3)}};
    CHECK_OK(hb_actor_set_pose(game.world, laser, (hb_pose){.angle = 90}, NULL));
    CHECK_OK(hb_actor_set_parts(game.world, laser, parts, 2, NULL));
    assert_null(duel_step(&game));
    parts[0].shape = hb_pixels(mask, 0, 20);
    parts[1].shape = hb_capsule(0, 0, 93, 0, 3);
    CHECK_OK(hb_actor_set_parts(game.world, laser, parts, 2, NULL));
    hb_mask_destroy(mask);
    CHECK_OK(hb_actor_set_frame(game.world, laser, 1, NULL));
    const hb_event *event = duel_step(&game);
    CHECK(event && event->a.part == 1, "the beam did not hit");
    assert_true(duel_covers(&game, -20.5, 1.5) && !duel_covers(&game, -4.5, -4.5));

    CHECK_OK(hb_actor_set_parts(game.world, laser, parts, 0, NULL));
    assert_false(duel_covers(&game, 0, 0));
    CHECK_OK(hb_actor_set_parts(game.world, laser, NULL, 0, NULL));
    assert_true(duel_covers(&game, -4.5, -4.5) && !duel_covers(&game, 0, 50));
    duel_close(&game);
}

TEST(a_stretch_comes_after_the_flip_and_before_the_turn)
{
    duel game;
    duel_open(&game, (hb_rule){0});
    hb_mask *mask = mask_from_text("### ###");
    const hb_shape shapes[] = {hb_box(1, 2, 4, 4), hb_pixels(mask, 1, 2),
                               hb_polygon((hb_vec2[]){{1, 2}, {4, 2}, {4, 4}, {1, 4}}, 4)};
    for (size_t i = 0; i < HB_COUNT_OF(shapes); i++) {
        const hb_actor_options options = {.pose = {90, 2, .flip_x = true}, .stretch = {3, 0.5F}};
        const hb_actor actor = duel_add(&game, "hit", shapes[i], options);
        for (int y = -30; y < 0; y++)
            for (int x = -8; x < 2; x++)
                assert_int_equal(duel_covers(&game, x + 0.5, y + 0.5),
                                 x >= -4 && x < -2 && y >= -24 && y < -6);
        hb_actor_options got;
        CHECK_OK(hb_actor_get(game.world, actor, &got, NULL));
        assert_true(got.stretch.x == 3 && got.stretch.y == 0.5F);
        CHECK_OK(hb_actor_remove(game.world, actor, NULL));
    }
    hb_mask_destroy(mask);
    duel_close(&game);
}

TEST(stretched_circles_and_capsules_lie_just_inside_their_curves)
{
    rng random = {1};
    duel game;
    duel_open(&game, (hb_rule){0});
    for (int round = 0; round < 120; round++) {
        const double radius = rng_int(&random, 2, round % 4 ? 40 : 2000);
        const double length = round % 2 ? rng_int(&random, 1, 50) : 0;
        const hb_vec2 stretch = {rng_float(&random, 0.5F, 3), rng_float(&random, 0.5F, 3)};
        const hb_pose pose = {rng_float(&random, 0, 360), .flip_y = round % 3 == 0};
        const hb_shape shape = hb_capsule(0, 0, (float)length, (float)length, (float)radius);
        const hb_actor actor = duel_add(&game, "hit", shape, (hb_actor_options){.pose = pose});
        CHECK_OK(hb_actor_set_stretch(game.world, actor, stretch.x, stretch.y, NULL));
        const double c = cos(pose.angle * M_PI / 180), s = sin(pose.angle * M_PI / 180);
        for (int i = 0; i < 100; i++) {
            // A point of the curve, and the normal there.
            const double t = rng_float(&random, 0, 6.2832F), flip = pose.flip_y ? -1 : 1;
            const double end = cos(t) + sin(t) > 0 ? length : 0;
            const double nx = cos(t) / stretch.x, ny = sin(t) / stretch.y;
            for (int side = 0; side < 2; side++) {
                const double out = (side ? 0.01 : -0.26) / hypot(nx, ny);
                const double x = (end + radius * cos(t)) * stretch.x + out * nx;
                const double y = ((end + radius * sin(t)) * stretch.y + out * ny) * flip;
                CHECK(duel_covers(&game, x * c - y * s, x * s + y * c) != side, "round %d, side %d",
                      round, side);
            }
        }
        assert_true(duel_covers(&game, 0, 0));
        CHECK_OK(hb_actor_remove(game.world, actor, NULL));
    }
    duel_close(&game);
}

TEST(a_push_leaves_the_whole_of_an_ellipse)
{
    duel game;
    duel_open(&game, (hb_rule){.wants_push = true});
    duel_add(&game, "hurt", hb_circle(0, 0, 50), (hb_actor_options){.stretch = {2, 1}});
    const hb_actor ball = duel_add(&game, "hit", hb_circle(0, 0, 2), plain);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const double t = degrees * M_PI / 180;
        const hb_vec2 at = {(float)(92 * cos(t)), (float)(44 * sin(t))};
        CHECK_OK(hb_actor_set_position(game.world, ball, at, NULL));
        const hb_event *event = duel_step(&game);
        CHECK(event, "it was missed");
        const double x = (at.x + event->push.x) / 102, y = (at.y + event->push.y) / 52;
        assert_float_equal(hypot(x, y), 1, 0.01);
    }
    duel_close(&game);
}

TEST(only_a_small_ellipse_can_walk)
{
    duel game;
    duel_open(&game, (hb_rule){0});
    const hb_actor slime =
        duel_add(&game, "hurt", hb_circle(0, 0, 6), (hb_actor_options){.stretch = {2, 1}});
    const int hurt = hb_table_find_role(game.table, "hurt");
    CHECK_OK(hb_actor_walk(game.world, slime, hurt, 1, 0, NULL, NULL, NULL, NULL));
    CHECK_OK(hb_actor_set_stretch(game.world, slime, 3, 1, NULL));
    hb_error error;
    assert_int_equal(hb_actor_walk(game.world, slime, hurt, 1, 0, NULL, NULL, NULL, &error),
                     HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "too large to move by while it is stretched");
    duel_close(&game);
}

TEST(an_arc_covers_what_it_promises)
{
    rng random = {2};
    duel game;
    duel_open(&game, (hb_rule){0});
    const hb_actor actor = duel_add(&game, NULL, hb_point(0, 0), plain);
    int inside = 0;
    for (int round = 0; round < 200; round++) {
        hb_arc arc = {.radius = rng_float(&random, 20, 300),
                      .angle = rng_float(&random, -720, 720)};
        arc.inner_radius = round % 2 ? arc.radius * rng_float(&random, 0, 0.9F) : 0;
        arc.spread = round % 3 ? rng_float(&random, 1, 360) : 360;
        hb_part parts[24];
        const int count = rng_int(&random, arc.spread > 180 ? 2 : 1, round % 2 ? 24 : 3);
        CHECK_OK(hb_arc_parts(&arc, "hit", parts, count, NULL));
        CHECK_OK(hb_actor_set_parts(game.world, actor, parts, count, NULL));
        const double span = (double)arc.spread / count, edge = 0.02;
        const double outer = arc.radius * (1 - pow(span / 2100, 2)) - edge;
        const double hole = arc.inner_radius * (1 - pow(span / 162, 2)) - edge;
        for (int i = 0; i < 200; i++) {
            // Some are exactly on a seam.
            const double off =
                i < count ? span * i - arc.spread / 2 : rng_float(&random, -180, 180);
            const double r = i % 4 ? rng_float(&random, 1, arc.radius + 9) : outer - edge;
            const double angle = (arc.angle + off) * M_PI / 180;
            const double past =
                arc.spread == 360 ? -1 : (fabs(off) - arc.spread / 2) * M_PI / 180 * r;
            const bool covered = duel_covers(&game, r * cos(angle), r * sin(angle));
            if (past < -edge && r > arc.inner_radius + edge && r < outer)
                assert_true(covered);
            if (past > edge || r < hole || r > arc.radius + edge)
                assert_false(covered);
            inside += covered;
        }
    }
    assert_in_range(inside, 10000, 35000);
    duel_close(&game);
}

TEST(bad_arcs_write_nothing)
{
    static const struct {
        hb_arc arc;
        int count;
        hb_status status;
    } cases[] = {
        {{NAN, .spread = 90}, 1, HB_ERR_ARGUMENT},
        {{5, 6, .spread = 90}, 1, HB_ERR_ARGUMENT},
        {{5, -1, .spread = 90}, 1, HB_ERR_ARGUMENT},
        {{5, .angle = INFINITY}, 1, HB_ERR_ARGUMENT},
        {{5, .spread = 361}, 4, HB_ERR_ARGUMENT},
        {{5, .spread = 181}, 1, HB_ERR_ARGUMENT},
        {{5, .spread = 90}, 0, HB_ERR_ARGUMENT},
        {{5, .reserved = {1}}, 1, HB_ERR_ARGUMENT},
        {{HB_MAX_EXTENT + 1, .spread = 90}, 1, HB_ERR_LIMIT},
    };
    hb_part parts[4] = {{0}};
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        assert_int_equal(hb_arc_parts(&cases[i].arc, "hit", parts, cases[i].count, NULL),
                         cases[i].status);
    assert_null(parts->role);
    CHECK_OK(hb_arc_parts(&(hb_arc){0}, "hit", parts, 1, NULL));
    assert_int_equal(parts->shape.type, HB_SHAPE_POLYGON);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_parts_stand_in_for_the_frame_until_they_are_taken_away),
        cmocka_unit_test(a_stretch_comes_after_the_flip_and_before_the_turn),
        cmocka_unit_test(stretched_circles_and_capsules_lie_just_inside_their_curves),
        cmocka_unit_test(a_push_leaves_the_whole_of_an_ellipse),
        cmocka_unit_test(only_a_small_ellipse_can_walk),
        cmocka_unit_test(an_arc_covers_what_it_promises),
        cmocka_unit_test(bad_arcs_write_nothing),
    };
    return RUN_TESTS(tests);
}
