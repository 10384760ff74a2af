// Sweeps and contacts whose answers were worked out by hand.
#include "support/shapes.h"
#include "support/test.h"

#include <math.h>

#define MISS (-1.0F)

static const hb_vec2 zero = {0, 0};

static void check_near(const char *name, const char *what, hb_vec2 got, hb_vec2 expected)
{
    CHECK(fabsf(got.x - expected.x) < 0.006F && fabsf(got.y - expected.y) < 0.006F,
          "%s: the %s is (%g, %g), expected (%g, %g)", name, what, (double)got.x, (double)got.y,
          (double)expected.x, (double)expected.y);
}

TEST(named_sweeps)
{
    hb_mask *dot = mask_from_text("#"), *slit = mask_from_text("# # . # #");
    const hb_shape pixel = hb_pixels(dot, 0, 0), gap = hb_pixels(slit, 50, -2);
    const hb_shape ball = hb_circle(0, 0, 1), big_ball = hb_circle(0, 0, 5);
    const hb_shape crate = hb_box(0, 0, 10, 10), wall = hb_box(50, -20, 51, 20);
    const hb_shape ramp = hb_polygon((hb_vec2[]){{0, 100}, {100, 0}, {100, 100}}, 3);
    const hb_shape rod = hb_capsule(20, 0, 40, 0, 2), unit = hb_box(0, 0, 1, 1);
    const float root_half = 0.70710678F;
    const struct {
        const char *name;
        const hb_shape *a, *b;
        hb_vec2 from, to;
        float time;
        hb_vec2 point, normal;
    } cases[] = {
        {"tunnelling", &ball, &wall, {0, 0}, {100, 0}, 0.49F, {50, 0}, {-1, 0}},
        {"from the far side", &ball, &wall, {100, 0}, {0, 0}, 0.48F, {51, 0}, {1, 0}},
        {"ending flush", &ball, &wall, {0, 0}, {49, 0}, MISS, zero, zero},
        {"leaving a wall", &crate, &wall, {40, 0}, {0, 0}, MISS, zero, zero},
        {"along a wall", &crate, &wall, {40, -50}, {40, 50}, MISS, zero, zero},
        {"rolling along a wall", &ball, &wall, {49, -50}, {49, 50}, MISS, zero, zero},
        {"flush, and pressing", &crate, &wall, {40, 0}, {41, 9}, 0, {50, 5}, {-1, 0}},
        {"flush, and still", &crate, &wall, {40, 0}, {40, 0}, MISS, zero, zero},
        {"sides that half meet", &crate, &wall, {0, 16}, {80, 16}, 0.5F, {50, 18}, {-1, 0}},
        {"past a square corner", &big_ball, &crate, {-14, 6}, {6, -14}, MISS, zero, zero},
        {"on a round corner", &big_ball, &crate, {-13, -4}, {7, -4}, 0.5F, zero, {-0.6F, -0.8F}},
        {"corner to corner", &crate, &crate, {-20, -20}, zero, 0.5F, zero, {0, -1}},
        {"brushing a corner", &crate, &crate, {-20, 0}, {0, -20}, MISS, zero, zero},
        {"a slope", &crate, &ramp, {40, 0}, {40, 80}, 0.5F, {50, 50}, {-root_half, -root_half}},
        {"up a slope", &crate, &ramp, {0, 80}, {60, 20}, MISS, zero, zero},
        {"along a capsule's axis", &ball, &rod, {0, 0}, {100, 0}, 0.17F, {18, 0}, {-1, 0}},
        {"tangent to a capsule", &ball, &rod, {0, 3}, {100, 3}, MISS, zero, zero},
        {"a pixel through a gap", &pixel, &gap, {-50, 0}, {150, 0}, MISS, zero, zero},
        {"a box through it", &unit, &gap, {-50, 0}, {150, 0}, MISS, zero, zero},
        {"a pixel beside it", &pixel, &gap, {-50, 1}, {150, 1}, 0.495F, {50, 1.5F}, {-1, 0}},
        {"a mask rounds down", &pixel, &gap, {-50, 0.9F}, {150, 0.2F}, MISS, zero, zero},
        {"but glides between", &pixel, &gap, {-51, 0}, {149, 1}, 0.5F, {50, 1.25F}, {-1, 0}},
        {"a mask on a box", &pixel, &wall, {-51, 3}, {149, 3}, 0.5F, {50, 3.5F}, {-1, 0}},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const char *name = cases[i].name;
        hb_impact impact = {.time = MISS};
        const bool hit =
            hb_sweep(cases[i].a, cases[i].from, cases[i].to, cases[i].b, zero, zero, &impact);
        CHECK(hit == (cases[i].time != MISS) && impact.time == cases[i].time, "%s: time %.9g", name,
              (double)impact.time);
        assert_int_equal(
            hb_sweep(cases[i].a, cases[i].from, cases[i].to, cases[i].b, zero, zero, NULL), hit);
        assert_false(impact.started_inside);
        check_near(name, "point", impact.point, cases[i].point);
        check_near(name, "normal", impact.normal, cases[i].normal);
    }
    hb_mask_destroy(dot);
    hb_mask_destroy(slit);
}

TEST(both_sides_move)
{
    const hb_shape ball = hb_circle(0, 0, 5);
    hb_impact impact;
    assert_true(hb_sweep(&ball, zero, (hb_vec2){100, 40}, &ball, (hb_vec2){110, 0},
                         (hb_vec2){10, 40}, &impact));
    assert_true(impact.time == 0.5F);
    check_near("head on", "point", impact.point, (hb_vec2){55, 20});
    // Their paths cross, but not at one time.
    assert_false(hb_sweep(&ball, zero, (hb_vec2){100, 0}, &ball, (hb_vec2){80, -10},
                          (hb_vec2){80, 90}, NULL));
}

TEST(starting_inside_is_time_zero)
{
    hb_mask *block = mask_from_text("#### #### #### ####");
    const hb_shape shapes[] = {
        hb_point(1, 1),         hb_box(0, 0, 4, 4),
        hb_circle(2, 2, 2),     hb_capsule(1, 1, 3, 3, 1),
        hb_pixels(block, 0, 0), hb_polygon((hb_vec2[]){{0, 0}, {4, 0}, {0, 4}}, 3)};
    for (size_t i = 0; i < 6 * 6 * 2; i++) {
        hb_impact impact;
        hb_penetration inside;
        const hb_shape *a = &shapes[i % 6], *b = &shapes[i / 6 % 6];
        assert_true(hb_sweep(a, zero, (hb_vec2){i < 36 ? 0 : 90, 0}, b, zero, zero, &impact));
        assert_true(impact.time == 0 && impact.started_inside);
        assert_true(hb_penetrate(a, zero, b, zero, &inside));
        assert_memory_equal(&impact.point, &inside.point, sizeof inside.point);
        assert_memory_equal(&impact.normal, &inside.normal, sizeof inside.normal);
    }
    hb_mask_destroy(block);
}

TEST(rays_cannot_slip_between_pixels)
{
    hb_mask *stairs = mask_from_text(".# #.");
    const hb_shape diagonal = hb_pixels(stairs, 0, 0), box = hb_box(10, 0, 20, 10);
    hb_impact impact;
    assert_true(hb_ray((hb_vec2){-9, -9}, (hb_vec2){9, 9}, &diagonal, zero, NULL));
    assert_true(hb_ray((hb_vec2){40, 5}, (hb_vec2){0, 5}, &box, zero, &impact));
    assert_true(impact.time == 0.5F);
    check_near("ray", "point", impact.point, (hb_vec2){20, 5});
    // As for a point, the top edge is in the box and the bottom edge is not.
    assert_true(hb_ray(zero, (hb_vec2){40, 0}, &box, zero, NULL));
    assert_false(hb_ray((hb_vec2){0, 10}, (hb_vec2){40, 10}, &box, zero, NULL));
    hb_mask_destroy(stairs);
}

TEST(named_pushes)
{
    hb_mask *cup = mask_from_text("#...# #...# #####"), *dot = mask_from_text("#");
    const hb_shape fighter = hb_box(-10, -40, 10, 0), ball = hb_circle(0, 0, 5);
    const hb_shape bowl = hb_pixels(cup, 0, 0), pixel = hb_pixels(dot, 0, 0);
    const hb_shape pebble = hb_box(0, 0, 2, 2), marble = hb_circle(0, 0, 1);
    const struct {
        const char *name;
        const hb_shape *a, *b;
        hb_vec2 at, push;
    } cases[] = {
        {"push boxes", &fighter, &fighter, {17, 0}, {3, 0}},
        {"from the left", &fighter, &fighter, {-17.5F, -2}, {-2.5F, 0}},
        {"circles", &ball, &ball, {3, 4}, {3, 4}},
        {"circles on one spot", &ball, &ball, zero, {0, -10}},
        {"a circle deep in a box", &ball, &fighter, {-8, -20}, {-7, 0}},
        {"into a hollow", &pebble, &bowl, {0.5F, 0.25F}, {0.5F, -0.25F}},
        {"a circle into it", &marble, &bowl, {1.5F, 1.25F}, {0.5F, -0.25F}},
        {"a mask moves by pixels", &pixel, &pebble, {0.5F, 1.5F}, {-1, 0}},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_penetration found;
        CHECK(hb_penetrate(cases[i].a, cases[i].at, cases[i].b, zero, &found), "%s", cases[i].name);
        check_near(cases[i].name, "push", found.push, cases[i].push);
    }
    assert_false(hb_penetrate(&fighter, (hb_vec2){20, 0}, &fighter, zero, &(hb_penetration){0}));
    assert_true(hb_penetrate(&fighter, (hb_vec2){19, 0}, &fighter, zero, NULL));
    hb_mask_destroy(cup);
    hb_mask_destroy(dot);
}

TEST(pair_tables_sweep)
{
    hb_mask *wall = mask_from_text("# # . #"), *dot = mask_from_text("#");
    hb_pair *pair;
    float time = MISS;
    CHECK_OK(hb_pair_create(wall, dot, &pair, NULL));
    assert_false(hb_pair_sweep(pair, -101, 2, 99, 2, &time));
    assert_true(time == MISS);
    assert_true(hb_pair_sweep(pair, -101, 1, 99, 1, &time));
    assert_true(time == 0.5F);
    const int far = 4 * HB_MAX_POSITION;
    assert_true(hb_pair_sweep(pair, -far, 0, far, 1, NULL));
    assert_true(hb_pair_sweep(pair, -far, -far, far, far, NULL));
    assert_false(hb_pair_sweep(pair, -far - 1, 0, far, 0, NULL));
    assert_false(hb_pair_sweep(pair, INT32_MIN, 0, INT32_MAX, 0, NULL));
    assert_false(hb_pair_sweep(NULL, 0, 0, 0, 0, NULL));
    hb_pair_destroy(pair);
    hb_mask_destroy(wall);
    hb_mask_destroy(dot);
}

TEST(bad_input_misses)
{
    const hb_shape huge = hb_box(-9000, -9000, 9000, 9000), ball = hb_circle(0, 0, 3);
    hb_shape by_hand = ball;
    by_hand.radius = NAN;
    const hb_shape nothing[] = {hb_box(5, 5, 5, 9), hb_circle(0, 0, 0), hb_circle(NAN, 0, 1),
                                by_hand};
    hb_impact impact;
    for (size_t i = 0; i <= HB_COUNT_OF(nothing); i++) {
        const hb_shape *bad = i < HB_COUNT_OF(nothing) ? &nothing[i] : NULL;
        assert_false(hb_sweep(bad, zero, (hb_vec2){9, 9}, &huge, zero, zero, &impact));
        assert_false(hb_sweep(&huge, zero, (hb_vec2){9, 9}, bad, zero, zero, &impact));
        assert_false(hb_ray(zero, (hb_vec2){9, 9}, bad, zero, &impact));
        assert_false(hb_penetrate(bad, zero, &huge, zero, &(hb_penetration){0}));
    }
    const float numbers[] = {NAN, INFINITY, -INFINITY, HB_MAX_POSITION + 1.0F, 3e38F};
    for (size_t i = 0; i < HB_COUNT_OF(numbers) * 8; i++) {
        float at[8] = {0};
        at[i % 8] = numbers[i / 8];
        assert_false(hb_sweep(&ball, (hb_vec2){at[0], at[1]}, (hb_vec2){at[2], at[3]}, &huge,
                              (hb_vec2){at[4], at[5]}, (hb_vec2){at[6], at[7]}, &impact));
    }
    // The limit itself is in range, with both sides crossing all of it.
    const hb_vec2 low = {-HB_MAX_POSITION, -HB_MAX_POSITION},
                  high = {HB_MAX_POSITION, HB_MAX_POSITION};
    assert_true(hb_sweep(&ball, low, high, &ball, high, low, &impact));
    check_near("across the range", "point", impact.point, zero);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_sweeps),
        cmocka_unit_test(both_sides_move),
        cmocka_unit_test(starting_inside_is_time_zero),
        cmocka_unit_test(rays_cannot_slip_between_pixels),
        cmocka_unit_test(named_pushes),
        cmocka_unit_test(pair_tables_sweep),
        cmocka_unit_test(bad_input_misses),
    };
    return RUN_TESTS(tests);
}
