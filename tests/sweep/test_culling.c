// The sweeps that skip most of their work, against the same sweeps with nothing skipped.
#include "geometry/pixels.h"
#include "support/shapes.h"
#include "support/test.h"

// Its stages are private.
#define hb_turning_sweep tested_turning_sweep
#include "sweep/turning.c" // NOLINT(bugprone-suspicious-include)

static hb_ivec random_place(rng *random, int reach)
{
    const float x = random_coordinate(random, reach);
    return hb_snap((hb_vec2){x, random_coordinate(random, reach)});
}

typedef struct posed_shape {
    hb_shape shape;
    hb_pose pose;
    hb_transform transform;
    hb_form form;
} posed_shape;

static void pose_at_random(rng *random, hb_shape shape, float most_scale, posed_shape *it)
{
    it->shape = shape;
    it->pose = (hb_pose){.angle = rng_float(random, -360, 360), .scale = 1};
    it->pose.scale = rng_one_in(random, 2) ? 1 : rng_float(random, 0.5F, most_scale);
    it->pose.flip_x = rng_one_in(random, 3);
    CHECK_OK(hb_transform_from_pose(it->pose, &it->transform, NULL));
    assert_true(hb_form_from_posed_shape(&it->shape, &it->transform, &it->form));
}

static hb_time sweep_every_stage(const hb_turning *a, const hb_turning *b)
{
    const turning_search search = begin_turning_search(a, b, NULL);
    hb_time time = HB_TIME_NEVER;
    for (int32_t stage = 0; stage <= search.last_stage && time == HB_TIME_NEVER; stage++)
        time = try_stage(&search, stage);
    return time;
}

TEST(a_turning_sweep_finds_the_first_stage_that_hits)
{
    rng random = {1};
    int midway = 0;
    for (int round = 0; round < 3000; round++) {
        posed_shape posed[2];
        hb_turning sides[2];
        for (int i = 0; i < 2; i++) {
            // One is much the longer, so that the other meets it anywhere from its foot to its tip.
            const int reach = i == round % 2 ? 60 : 8;
            pose_at_random(&random, random_shape(&random, random_shape_type(&random), reach), 1.5F,
                           &posed[i]);
            const bool turns = reach > 8 || rng_one_in(&random, 3);
            sides[i] = (hb_turning){&posed[i].form, random_place(&random, 25),
                                    .end_angle = hb_angle_of(posed[i].pose.angle),
                                    .shape = &posed[i].shape, .transform = &posed[i].transform};
            sides[i].to = rng_one_in(&random, 3) ? random_place(&random, 80) : sides[i].from;
            sides[i].turn = turns ? rng_int(&random, -180 * HB_DEGREE, 180 * HB_DEGREE) : 0;
        }
        if (posed[0].form.type != HB_FORM_EMPTY && posed[1].form.type != HB_FORM_EMPTY) {
            const hb_time time = sweep_every_stage(&sides[0], &sides[1]);
            CHECK(hb_turning_sweep(&sides[0], &sides[1], HB_TIME_NEVER, NULL) == time &&
                      hb_turning_sweep(&sides[0], &sides[1], time, NULL) == time,
                  "round %d", round);
            midway += time && time != HB_TIME_NEVER;
        }
        free_shape(&posed[0].shape);
        free_shape(&posed[1].shape);
    }
    assert_true(midway > 300);
}

TEST(views_on_long_paths_touch_as_their_copies_do)
{
    rng random = {2};
    int midway = 0;
    for (int round = 0; round < 150; round++) {
        posed_shape posed[2];
        hb_shape shapes[2];
        hb_form copies[2];
        for (int i = 0; i < 2; i++) {
            hb_mask *mask;
            const int side = rng_int(&random, 1, rng_one_in(&random, 2) ? 90 : 30);
            const hb_shape source = hb_pixels(random_mask(&random, side, side), -side / 2, 0);
            pose_at_random(&random, source, 3.5F, &posed[i]);
            CHECK_OK(hb_shape_pose(&source, posed[i].pose, &shapes[i], &mask, NULL));
            hb_form_from_shape(&shapes[i], &copies[i]);
        }
        for (int path = 0; path < 8; path++) {
            const hb_ivec from = random_place(&random, 200), zero = {0, 0};
            const hb_ivec to = hb_ivec_sub(random_place(&random, 60), path % 2 ? from : zero);
            const hb_form *b = path % 4 ? &posed[1].form : &copies[1];
            hb_grid_impact found = {0}, expected = {0};
            hb_forms_impact(&posed[0].form, from, to, b, zero, zero, &found);
            hb_forms_impact(&copies[0], from, to, &copies[1], zero, zero, &expected);
            assert_memory_equal(&found, &expected, sizeof found);
            midway += expected.time != 0;
        }
        for (int i = 0; i < 2; i++) {
            free_shape(&posed[i].shape);
            free_shape(&shapes[i]);
        }
    }
    assert_true(midway > 300);
}

static hb_time sweep_every_run(const hb_form *convex, hb_ivec from, hb_ivec to, const hb_form *mask)
{
    const hb_ivec corner = {mask->bounds.x0, mask->bounds.y0};
    hb_time first = HB_TIME_NEVER;
    for (int32_t y = 0; y < hb_form_rows(mask); y++) {
        for (hb_run run = {0, 0}; hb_form_next_run(mask, y, hb_form_columns(mask), &run);) {
            hb_form box;
            hb_form_from_box(hb_ibox_of_pixels((hb_ibox){run.start, y, run.end, y + 1}), &box);
            const hb_time time = hb_forms_sweep(convex, from, to, &box, corner, corner);
            first = time < first ? time : first;
        }
    }
    return first;
}

TEST(a_slanted_form_meets_the_first_run_in_its_way)
{
    rng random = {3};
    int midway = 0;
    for (int round = 0; round < 1500; round++) {
        hb_shape shapes[2];
        shapes[0] = random_shape(&random, round % 2 ? HB_SHAPE_CAPSULE : HB_SHAPE_POLYGON, 60);
        shapes[0].radius = round % 4 == 1 ? rng_float(&random, 0.01F, 3) : shapes[0].radius;
        shapes[1] = random_shape(&random, HB_SHAPE_MASK, 20);
        hb_form convex, mask;
        hb_form_from_shape(&shapes[0], &convex);
        hb_form_from_shape(&shapes[1], &mask);
        const hb_ivec from = random_place(&random, round % 10 ? 70 : 30000), zero = {0, 0};
        const hb_ivec to = random_place(&random, 30);
        const hb_time time = hb_forms_sweep(&convex, from, to, &mask, zero, zero);
        CHECK(time == sweep_every_run(&convex, from, to, &mask), "round %d", round);
        midway += time && time != HB_TIME_NEVER;
        free_shape(&shapes[1]);
    }
    assert_true(midway > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turning_sweep_finds_the_first_stage_that_hits),
        cmocka_unit_test(views_on_long_paths_touch_as_their_copies_do),
        cmocka_unit_test(a_slanted_form_meets_the_first_run_in_its_way)};
    return RUN_TESTS(tests);
}
