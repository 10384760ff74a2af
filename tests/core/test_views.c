// Posed forms, which are tested in place, against posed copies and against the rule for each pixel.
#include "base/wide.h"
#include "geometry/pixels.h"
#include "geometry/pose.h"
#include "geometry/pose_mask.h"
#include "support/shapes.h"
#include "support/test.h"
#include "sweep/sweep.h"

// Many put pixels' centres exactly on the edges of the source's.
static hb_pose awkward_pose(rng *random)
{
    static const float scales[] = {0.5F, 1.5F, 2, 0.7F, 3, 0.25F, 1.2F, 1.0F / 3};
    const float angles[] = {0, 0, 15 * (float)rng_int(random, -30, 30),
                            90 * (float)rng_int(random, -4, 4) + rng_float(random, -0.01F, 0.01F),
                            rng_float(random, -720, 720)};
    hb_pose pose = {.angle = angles[rng_int(random, 0, 4)], .scale = 1};
    if (rng_one_in(random, 2))
        pose.scale =
            rng_one_in(random, 2) ? scales[rng_int(random, 0, 7)] : rng_float(random, 0.1F, 2);
    pose.flip_x = rng_one_in(random, 2);
    pose.flip_y = rng_one_in(random, 3);
    return pose;
}

// The rule, in whole numbers.
static bool posed_pixel(const hb_shape *source, const hb_transform *transform, int64_t x, int64_t y)
{
    const int64_t across = (2 * x + 1) * transform->cosine + (2 * y + 1) * transform->sine;
    const int64_t down = (2 * y + 1) * transform->cosine - (2 * x + 1) * transform->sine;
    const int64_t u = hb_floor_divide(across, transform->scale_x * 128);
    const int64_t v = hb_floor_divide(down, transform->scale_y * 128);
    const int64_t column = (transform->flip_x ? -1 - u : u) - (int64_t)source->points[0].x;
    const int64_t row = (transform->flip_y ? -1 - v : v) - (int64_t)source->points[0].y;
    return hb_max64(hb_abs64(column), hb_abs64(row)) <= HB_MAX_EXTENT &&
           hb_mask_get(source->mask, (int)column, (int)row);
}

// Returns how many pixels of the window are set.
static int check_window(const hb_shape *source, const hb_transform *transform, const hb_form *form,
                        hb_ibox window)
{
    const hb_ibox box = hb_ibox_pixels(form->bounds);
    int set = 0;
    for (int32_t y = window.y0; y < window.y1; y++) {
        for (int32_t x = window.x0; x < window.x1; x++) {
            const bool inside = x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1;
            const bool expected = posed_pixel(source, transform, x, y);
            CHECK(expected == (inside && hb_form_word(form, x - box.x0, y - box.y0, 1)),
                  "pixel %d,%d", x, y);
            set += expected;
        }
    }
    return set;
}

TEST(a_view_and_its_copy_show_the_pixels_of_the_rule)
{
    rng random = {1};
    for (int round = 0; round < 400; round++) {
        hb_shape source = random_shape(&random, HB_SHAPE_MASK, 40), copy;
        hb_transform transform;
        hb_form view, plain;
        hb_mask *mask;
        CHECK_OK(hb_transform_from_pose(awkward_pose(&random), &transform, NULL));
        if (round % 4 == 0)
            CHECK_OK(
                hb_transform_stretch(&transform, (hb_vec2){rng_float(&random, 0.2F, 2), 0}, NULL));
        CHECK_OK(
            hb_transform_shape(&transform, &source, &source.mask->allocator, &copy, &mask, NULL));
        assert_true(hb_form_from_posed_shape(&source, &transform, &view));
        hb_form_from_shape(&copy, &plain);
        const int32_t left = (int32_t)copy.points[0].x, top = (int32_t)copy.points[0].y;
        const hb_ibox window = {left - 2, top - 2, left + mask->width + 2, top + mask->height + 2};
        assert_int_equal(check_window(&source, &transform, &view, window), mask->area);
        check_window(&source, &transform, &plain, window);
        hb_form_tighten(&view);
        assert_int_equal(view.type, plain.type);
        if (mask->area)
            assert_memory_equal(&view.bounds, &plain.bounds, sizeof view.bounds);
        free_shape(&source);
        free_shape(&copy);
    }
}

TEST(views_are_exact_at_the_limits)
{
    static const float scales[] = {1.0F / HB_MAX_EXTENT, 0.001F, 0.7F, 1, 1, 37.3F, 400, 5000};
    rng random = {2};
    int set = 0, refused = 0;
    for (int round = 0; round < 600; round++) {
        hb_pose pose = awkward_pose(&random);
        pose.scale = scales[round % 8];
        const int reach = pose.scale > 1 ? (int)(HB_MAX_EXTENT / pose.scale) : HB_MAX_EXTENT;
        const int side = hb_min(reach, 40), away = round % 8 < 2 && round % 3 ? 0 : reach;
        hb_shape source = hb_pixels(random_mask(&random, side, side), rng_int(&random, -away, away),
                                    rng_int(&random, -away, away));
        hb_transform transform;
        hb_form view;
        CHECK_OK(hb_transform_from_pose(pose, &transform, NULL));
        const bool fits = hb_form_from_posed_shape(&source, &transform, &view);
        assert_true(fits || !hb_posed_shape_surely_fits(&source, &transform));
        refused += !fits;
        const hb_ibox box = hb_ibox_pixels(view.bounds);
        for (int i = 0; view.type == HB_FORM_MASK && i < 8; i++) {
            const int32_t x = rng_int(&random, box.x0, box.x1),
                          y = rng_int(&random, box.y0, box.y1);
            const hb_ibox window = {x - 6, y - 6, x + 6, y + 6};
            const int found = check_window(&source, &transform, &view, window);
            assert_int_equal(
                hb_form_any_in_box(&view, hb_ibox_move(window, (hb_ivec){-box.x0, -box.y0})),
                found > 0);
            set += found;
        }
        free_shape(&source);
    }
    assert_in_range(set, 20000, INT32_MAX);
    assert_in_range(refused, 10, 300);
}

TEST(a_view_that_is_turned_a_little_loses_no_pixel)
{
    rng random = {5};
    int set = 0;
    for (int round = 0; round < 60; round++) {
        const int away = round % 3 ? 20 : 3000;
        hb_shape source =
            hb_pixels(random_mask(&random, 20, 9), rng_int(&random, -away, away), -away);
        hb_pose pose = awkward_pose(&random);
        hb_transform transform;
        hb_form view, fresh;
        CHECK_OK(hb_transform_from_pose(pose, &transform, NULL));
        assert_true(hb_form_from_posed_shape(&source, &transform, &view));
        for (int i = 0; view.is_view && i < 30; i++) {
            const hb_rotation before = {transform.cosine, transform.sine};
            const float angle =
                i == 9 ? 180 : pose.angle + rng_float(&random, -9, 9) / (float)(1 + i % 3 * 7);
            const float by = angle - pose.angle;
            pose.angle = angle;
            CHECK_OK(hb_transform_from_pose(pose, &transform, NULL));
            assert_true(hb_form_from_posed_shape(&source, &transform, &fresh));
            if (i % 7 == 2 ? !hb_view_turn_loosely(&view, &transform)
                           : !hb_view_turn(&view, &transform, before, by))
                hb_form_clear(&view);
            set += check_window(&source, &transform, &view, hb_ibox_pixels(fresh.bounds));
        }
        free_shape(&source);
    }
    assert_in_range(set, 20000, INT32_MAX);
}

static void check_same_answers(rng *random, const hb_form *posed, const hb_form *copies, int *hits)
{
    hb_ivec at[4];
    for (int i = 0; i < 4; i++) {
        const hb_ibox box = copies[i / 2].bounds;
        const hb_vec2 away = {random_coordinate(random, i % 2 ? 40 : 14),
                              random_coordinate(random, 14)};
        at[i] = hb_ivec_sub(hb_snap(away), (hb_ivec){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2});
    }
    hb_grid_impact impacts[2] = {{0}};
    bool overlaps[2], sweeps[2];
    for (int i = 0; i < 2; i++) {
        const hb_form *forms = i ? copies : posed;
        overlaps[i] = hb_forms_overlap(&forms[0], at[0], &forms[1], at[2]);
        sweeps[i] = hb_forms_impact(&forms[0], at[0], at[1], &forms[1], at[2], at[3], &impacts[i]);
    }
    assert_int_equal(overlaps[0], overlaps[1]);
    assert_int_equal(sweeps[0], sweeps[1]);
    assert_memory_equal(&impacts[0], &impacts[1], sizeof *impacts);
    *hits += overlaps[0];
}

TEST(posed_forms_answer_as_posed_copies_do)
{
    rng random = {3};
    int hits = 0;
    for (int round = 0; round < 1200; round++) {
        hb_shape sources[2], shapes[2];
        hb_form posed[2], copies[2];
        for (int i = 0; i < 2; i++) {
            const hb_shape_type type =
                rng_one_in(&random, 2) ? HB_SHAPE_MASK : random_shape_type(&random);
            const hb_pose pose = awkward_pose(&random);
            hb_transform transform;
            hb_mask *mask;
            sources[i] = random_shape(&random, type, round % 16 ? 20 : 70);
            CHECK_OK(hb_shape_pose(&sources[i], pose, &shapes[i], &mask, NULL));
            CHECK_OK(hb_transform_from_pose(pose, &transform, NULL));
            assert_true(hb_form_from_posed_shape(&sources[i], &transform, &posed[i]));
            hb_form_from_shape(&shapes[i], &copies[i]);
        }
        for (int i = 0; i < 6; i++)
            check_same_answers(&random, posed, copies, &hits);
        for (int i = 0; i < 2; i++) {
            free_shape(&sources[i]);
            free_shape(&shapes[i]);
        }
    }
    assert_in_range(hits, 1500, 5500);
}

TEST(convex_forms_are_those_of_posed_shapes_at_any_size)
{
    static const int reaches[] = {1, 20, HB_MAX_EXTENT};
    rng random = {4};
    for (int round = 0; round < 30000; round++) {
        const hb_shape_type type =
            (hb_shape_type)rng_int(&random, HB_SHAPE_POINT, HB_SHAPE_POLYGON);
        const hb_shape source = random_shape(&random, type, reaches[round % 3]);
        hb_pose pose = awkward_pose(&random);
        pose.scale /= round % 5 ? 1 : 100;
        hb_shape shape;
        hb_transform transform;
        hb_form quick, slow;
        CHECK_OK(hb_transform_from_pose(pose, &transform, NULL));
        const bool fits = hb_shape_pose(&source, pose, &shape, NULL, NULL) == HB_OK;
        assert_int_equal(hb_form_from_posed_shape(&source, &transform, &quick), fits);
        assert_true(fits || !hb_posed_shape_surely_fits(&source, &transform));
        hb_form_from_shape(fits ? &shape : NULL, &slow);
        assert_int_equal(quick.type, slow.type);
        if (slow.type == HB_FORM_EMPTY)
            continue;
        assert_true(quick.count == slow.count && quick.radius == slow.radius);
        assert_memory_equal(&quick.bounds, &slow.bounds, sizeof slow.bounds);
        assert_memory_equal(quick.points, slow.points, (size_t)slow.count * sizeof(hb_ivec));
    }
}

static uint64_t product_of_fractions(uint64_t a, uint64_t b)
{
    const hb_wide product = hb_wide_product(a, b);
    return product.high << 2 | product.low >> 62;
}

TEST(the_quick_sine_is_the_whole_number_series)
{
    for (int32_t angle = 1; angle < 90 * HB_DEGREE; angle += 211) {
        const uint64_t one = UINT64_C(1) << 62, x = (uint64_t)angle * UINT64_C(76760392275);
        uint64_t sum = one;
        for (uint64_t n = 16; n >= 2; n -= 2)
            sum = one - product_of_fractions(product_of_fractions(x, x), sum) / (n * (n + 1));
        CHECK((uint64_t)hb_rotation_at(angle).sine ==
                  (product_of_fractions(x, sum) + (UINT64_C(1) << 31)) >> 32,
              "angle %d", angle);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_and_its_copy_show_the_pixels_of_the_rule),
        cmocka_unit_test(views_are_exact_at_the_limits),
        cmocka_unit_test(a_view_that_is_turned_a_little_loses_no_pixel),
        cmocka_unit_test(posed_forms_answer_as_posed_copies_do),
        cmocka_unit_test(convex_forms_are_those_of_posed_shapes_at_any_size),
        cmocka_unit_test(the_quick_sine_is_the_whole_number_series),
    };
    return RUN_TESTS(tests);
}
