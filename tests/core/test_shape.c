// Every shape against every shape: the rules one by one, then a plain reference along the boundary.
#include "base/wide.h"
#include "plain_overlap.h"
#include "support/shapes.h"
#include "support/test.h"

#include <limits.h>
#include <math.h>

#define CELL (1.0F / HB_GRID)

static const hb_vec2 zero = {0, 0};

static bool hits(hb_shape a, hb_vec2 at_a, hb_shape b, hb_vec2 at_b)
{
    const bool hit = hb_overlap(&a, at_a, &b, at_b);
    assert_int_equal(hb_overlap(&b, at_b, &a, at_a), hit);
    return hit;
}

TEST(the_rules_hold_anywhere)
{
    const hb_shape ten = hb_box(0, 0, 10, 10), one = hb_box(0, 0, 1, 1);
    const hb_shape bar = hb_capsule(0, 0, 100, 0, 2);
    const hb_shape wedge = hb_polygon((hb_vec2[]){{0, 0}, {10, 0}, {0, 10}}, 3);
    const struct {
        const char *name;
        hb_shape a, b;
        bool hit;
    } cases[] = {
        {"shared edge", ten, hb_box(10, 0, 20, 10), false},
        {"shared corner", ten, hb_box(10, 10, 20, 20), false},
        {"one cell of overlap", ten, hb_box(10 - CELL, 0, 20, 10), true},
        {"rounded down into overlap", ten, hb_box(9.9999F, 0, 20, 10), true},
        {"rounded down out of it", hb_box(0, 0, 10.003F, 10), hb_box(10, 0, 20, 10), false},
        {"inclusive edge", hb_box_inclusive(0, 0, 10, 10), hb_box_inclusive(10, 0, 20, 10), true},
        {"inclusive, swapped", hb_box_inclusive(10, 10, 0, 0), hb_point(10.5F, 10.5F), true},
        {"inclusive, apart", hb_box_inclusive(0, 0, 9, 9), hb_box_inclusive(10, 0, 20, 9), false},
        {"no area", ten, hb_box(5, 5, 5, 9), false},
        {"no radius", ten, hb_capsule(1, 1, 9, 9, 0.003F), false},
        {"flat polygon", ten, hb_polygon((hb_vec2[]){{1, 1}, {5, 5}, {9, 9}}, 3), false},
        {"swapped corners", hb_box(10, 10, 0, 0), hb_point(5, 5), true},
        {"point on the near edge", ten, hb_point(0, 0), true},
        {"point on the far edge", ten, hb_point(10, 5), false},
        {"equal points", hb_point(3, 3), hb_point(3.003F, 3), true},
        {"tangent circles", hb_circle(0, 0, 2), hb_circle(3, 4, 3), false},
        {"circles a cell closer", hb_circle(0, 0, 2 + CELL), hb_circle(3, 4, 3), true},
        {"circle over a corner", one, hb_circle(1.5F, 1.5F, 0.75F), true},
        {"circle short of it", one, hb_circle(1.5F, 1.5F, 0.6875F), false},
        {"circle inside a polygon", wedge, hb_circle(2, 2, 0.5F), true},
        {"polygon inside a circle", wedge, hb_circle(0, 0, 50), true},
        {"shared slope", wedge, hb_polygon((hb_vec2[]){{10, 10}, {10, 0}, {0, 10}}, 3), false},
        {"capsule as a circle", hb_capsule(0, 0, 0, 0, 2), hb_circle(3, 4, 3), false},
        {"and closer", hb_capsule(0, 0, 0, 0, 2), hb_circle(3, 4, 3 + CELL), true},
        {"parallel capsules", bar, hb_capsule(20, 4, 60, 4, 2), false},
        {"parallel and closer", bar, hb_capsule(20, 4 - CELL, 60, 4 - CELL, 2), true},
        {"capsules in line", bar, hb_capsule(104, 0, 200, 0, 2), false},
        {"in line and closer", bar, hb_capsule(104 - CELL, 0, 200, 0, 2), true},
        {"crossing capsules", bar, hb_capsule(50, -50, 50, 50, 1), true},
    };
    static const float shifts[] = {0, 1000000, -1000000, HB_MAX_POSITION, -HB_MAX_POSITION};
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        for (size_t j = 0; j < HB_COUNT_OF(shifts); j++) {
            const hb_vec2 at = {shifts[j], -shifts[j]};
            CHECK(hits(cases[i].a, at, cases[i].b, at) == cases[i].hit, "%s, at %g", cases[i].name,
                  (double)at.x);
        }
    }
}

TEST(masks_stand_on_whole_pixels)
{
    hb_shape dot = hb_pixels(mask_from_text("#"), 0, 0);
    const hb_vec2 half_left = {-0.5F, 0};
    assert_true(hits(dot, half_left, dot, (hb_vec2){-1, 0}));
    assert_false(hits(dot, half_left, dot, zero));
    assert_true(hits(dot, half_left, hb_point(-1, 0), zero));
    assert_false(hits(dot, half_left, hb_point(0, 0), zero));
    assert_true(hits(dot, (hb_vec2){-1e-30F, 0}, dot, (hb_vec2){-1, 0}));
    free_shape(&dot);
}

TEST(bad_numbers_hit_nothing)
{
    const hb_shape all = hb_box(-HB_MAX_EXTENT, -HB_MAX_EXTENT, HB_MAX_EXTENT, HB_MAX_EXTENT);
    const float bad[] = {NAN, INFINITY, -INFINITY, 3e38F, -HB_MAX_POSITION - 0.25F};
    for (size_t i = 0; i < HB_COUNT_OF(bad); i++) {
        const hb_vec2 at = {bad[i], 0};
        assert_false(hits(all, at, all, at) || hits(all, zero, all, (hb_vec2){0, bad[i]}));
        const hb_shape shapes[] = {
            hb_point(0, bad[i]),
            hb_box(bad[i], 0, 1, 1),
            hb_box(0, 0, 1, bad[i]),
            hb_circle(0, 0, bad[i]),
            hb_capsule(0, 0, bad[i], 0, 1),
            hb_polygon((hb_vec2[]){{0, 0}, {9, 0}, {0, bad[i]}}, 3),
            hb_circle(0, 0, -1),
            hb_point(HB_MAX_EXTENT + CELL, 0),
            hb_box_inclusive(0, 0, INT_MAX, 1),
            hb_pixels(NULL, 0, 0),
        };
        for (size_t j = 0; j < HB_COUNT_OF(shapes); j++) {
            assert_int_equal(shapes[j].type, HB_SHAPE_INVALID);
            assert_false(hits(all, zero, shapes[j], zero));
        }
        hb_shape edited = hb_circle(0, 0, 1);
        edited.radius = bad[i];
        assert_false(hits(all, zero, edited, zero) || hb_shape_bounds(&edited, NULL, NULL));
    }
    assert_false(hits(all, zero, (hb_shape){.type = HB_SHAPE_POLYGON, .count = 99}, zero));
    assert_false(hb_overlap(NULL, zero, &all, zero));
}

TEST(polygons_are_tidied_or_refused)
{
    const hb_vec2 untidy[] = {{4, 4}, {0, 0}, {0, 4}, {2, 0}, {4, 0}, {0, 0}, {2, 4 - CELL}};
    const hb_vec2 square[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};
    const hb_shape tidy = hb_polygon(untidy, 7);
    assert_int_equal(tidy.count, 4);
    assert_memory_equal(tidy.points, square, sizeof square);

    const hb_vec2 arrow[HB_MAX_VERTICES + 1] = {{0, 0}, {4, 2}, {0, 4}, {0.25F, 2}};
    assert_int_equal(hb_polygon(arrow, 4).type, HB_SHAPE_INVALID);
    assert_int_equal(hb_polygon(arrow, 2).type, HB_SHAPE_INVALID);
    assert_int_equal(hb_polygon(arrow, HB_MAX_VERTICES + 1).type, HB_SHAPE_INVALID);
}

TEST(bounds_are_tight)
{
    hb_shape shapes[] = {hb_capsule(0, 3, 1, 3, 1), hb_box(2, 4, -1, 2),
                         hb_pixels(mask_from_text("..... .#.#. .#..."), -2, 1)};
    for (size_t i = 0; i < HB_COUNT_OF(shapes); i++) {
        hb_vec2 got[2];
        assert_true(hb_shape_bounds(&shapes[i], &got[0], &got[1]));
        assert_memory_equal(got, ((hb_vec2[]){{-1, 2}, {2, 4}}), sizeof got);
        free_shape(&shapes[i]);
    }
}

// With b at (x, y) in cells, which floats hold exactly up to 65,536 px.
static bool checked_hit(const hb_shape *a, hb_vec2 at_a, const hb_shape *b, int x, int y)
{
    const bool hit = hits(*a, at_a, *b, (hb_vec2){(float)x * CELL, (float)y * CELL});
    CHECK(hit ==
              plain_overlap(a, (int64_t)(at_a.x * HB_GRID), (int64_t)(at_a.y * HB_GRID), b, x, y),
          "types %d and %d, with b at cell %d,%d: got %d", a->type, b->type, x, y, hit);
    return hit;
}

static int middle_cell(const hb_shape *shape, bool down)
{
    hb_vec2 min = zero, max = zero;
    hb_shape_bounds(shape, &min, &max);
    return (int)((down ? min.y + max.y : min.x + max.x) * HB_GRID / 2);
}

// Halves a line from a hit to a miss, then checks all around where they meet. False with no hit.
static bool check_boundary(rng *random, const hb_shape *a, const hb_shape *b, int reach)
{
    const hb_vec2 at_a = {random_coordinate(random, 2), random_coordinate(random, 2)};
    int in_x = (int)(at_a.x * HB_GRID) + middle_cell(a, false) - middle_cell(b, false);
    int in_y = (int)(at_a.y * HB_GRID) + middle_cell(a, true) - middle_cell(b, true);
    const int far = (1 << 24) / HB_MAX_EXTENT * reach - 2;
    int out_x = rng_int(random, -far, far), out_y = rng_one_in(random, 2) ? far : -far;
    if (rng_one_in(random, 2)) {
        out_x = out_y;
        out_y = rng_int(random, -far, far);
    }
    if (!checked_hit(a, at_a, b, in_x, in_y) || checked_hit(a, at_a, b, out_x, out_y))
        return false;
    while (abs(out_x - in_x) > 1 || abs(out_y - in_y) > 1) {
        const int x = in_x + (out_x - in_x) / 2, y = in_y + (out_y - in_y) / 2;
        const bool hit = hits(*a, at_a, *b, (hb_vec2){(float)x * CELL, (float)y * CELL});
        *(hit ? &in_x : &out_x) = x;
        *(hit ? &in_y : &out_y) = y;
    }
    for (int i = 0; i < 9; i++)
        checked_hit(a, at_a, b, in_x + i % 3 - 1, in_y + i / 3 - 1);
    return true;
}

static void check_every_pair(int reach, int rounds, int rounds_with_masks)
{
    rng random = {(uint64_t)reach};
    for (int type_a = HB_SHAPE_POINT; type_a <= HB_SHAPE_MASK; type_a++) {
        for (int type_b = type_a; type_b <= HB_SHAPE_MASK; type_b++) {
            for (int left = type_b == HB_SHAPE_MASK ? rounds_with_masks : rounds; left > 0;) {
                hb_shape a = random_shape(&random, (hb_shape_type)type_a, reach);
                hb_shape b = random_shape(&random, (hb_shape_type)type_b, reach);
                left -= check_boundary(&random, &a, &b, reach);
                free_shape(&a);
                free_shape(&b);
            }
        }
    }
}

TEST(small_shapes_match_the_reference)
{
    check_every_pair(2, 150, 150);
    check_every_pair(12, 150, 40);
}

TEST(shapes_at_the_limits_match_the_reference)
{
    check_every_pair(HB_MAX_EXTENT, 150, 2);

    const float most = HB_MAX_EXTENT;
    const hb_shape largest[] = {
        hb_capsule(-most, -most, most, most, most),
        hb_capsule(-most, most, most, -most, CELL),
        hb_circle(most, most, most),
        hb_box(-most, -most, most, most),
        hb_polygon((hb_vec2[]){{-most, -most}, {most, most}, {most - CELL, most}}, 3),
    };
    rng random = {1};
    const int count = (int)HB_COUNT_OF(largest);
    for (int i = 0; i < count * count * 20; i++)
        check_boundary(&random, &largest[i % count], &largest[i / count % count], HB_MAX_EXTENT);
    const hb_vec2 corner = {HB_MAX_POSITION, HB_MAX_POSITION}, opposite = {-corner.x, -corner.y};
    assert_false(hits(largest[0], corner, largest[2], opposite));
}

// The mask is dithered wherever the shape is not, and then gains any one pixel.
TEST(one_pixel_decides_in_a_speckled_mask)
{
    enum { WIDTH = 70, HEIGHT = 12 };
    rng random = {7};
    for (int round = 0; round < 12; round++) {
        const hb_shape shape =
            random_shape(&random, (hb_shape_type)(HB_SHAPE_CIRCLE + round % 3), 30);
        const hb_shape square = hb_box(0, 0, 1, 1);
        uint8_t pixels[WIDTH * HEIGHT], covered[WIDTH * HEIGHT];
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int64_t x = i % WIDTH - WIDTH / 2, y = i / WIDTH - HEIGHT / 2;
            covered[i] = plain_overlap(&shape, 0, 0, &square, x * HB_GRID, y * HB_GRID);
            pixels[i] = !covered[i] && (x + y) % 2;
        }
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const uint8_t before = pixels[i];
            pixels[i] = 1;
            hb_shape mask =
                hb_pixels(mask_from_bytes(pixels, WIDTH, HEIGHT), -WIDTH / 2, -HEIGHT / 2);
            CHECK(hits(shape, zero, mask, zero) == covered[i], "round %d, pixel %d", round, i);
            free_shape(&mask);
            pixels[i] = before;
        }
    }
}

TEST(the_portable_product_is_exact)
{
    rng random = {1};
    for (int i = 0; i < 100000; i++) {
        const uint64_t a = i % 7 ? rng_next(&random) >> (i % 64) : UINT64_MAX;
        const uint64_t b = i % 5 ? rng_next(&random) : UINT64_MAX;
        const hb_wide product = hb_wide_product_portable(a, b);
        assert_true(((__uint128_t)product.high << 64 | product.low) == (__uint128_t)a * b);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_hold_anywhere),
        cmocka_unit_test(masks_stand_on_whole_pixels),
        cmocka_unit_test(bad_numbers_hit_nothing),
        cmocka_unit_test(polygons_are_tidied_or_refused),
        cmocka_unit_test(bounds_are_tight),
        cmocka_unit_test(small_shapes_match_the_reference),
        cmocka_unit_test(shapes_at_the_limits_match_the_reference),
        cmocka_unit_test(one_pixel_decides_in_a_speckled_mask),
        cmocka_unit_test(the_portable_product_is_exact),
    };
    return RUN_TESTS(tests);
}
