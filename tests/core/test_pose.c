// Poses, against libm's sine and cosine in double precision.
#include "geometry/transform.h"
#include "support/shapes.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

static hb_shape posed(hb_shape shape, hb_pose pose)
{
    hb_mask *mask;
    CHECK_OK(hb_shape_pose(&shape, pose, &shape, &mask, NULL));
    assert_ptr_equal(shape.mask, mask);
    return shape;
}

static void check_covers(hb_shape shape, hb_vec2 at, float x0, float y0, float x1, float y1)
{
    hb_vec2 min, max;
    CHECK(hb_shape_bounds(&shape, &min, &max), "the shape is empty");
    CHECK(at.x + min.x == x0 && at.y + min.y == y0 && at.x + max.x == x1 && at.y + max.y == y1,
          "it covers %g,%g to %g,%g", (double)(at.x + min.x), (double)(at.y + min.y),
          (double)(at.x + max.x), (double)(at.y + max.y));
    free_shape(&shape);
}

TEST(flips_scales_and_quarter_turns_are_exact)
{
    const hb_vec2 zero = {0, 0};
    check_covers(posed(hb_box(2, 0, 5, 1), (hb_pose){.flip_x = true}), zero, -5, 0, -2, 1);
    check_covers(posed(hb_box(2, 0, 5, 1), (hb_pose){.angle = 90}), zero, -1, 2, 0, 5);
    check_covers(posed(hb_box(2, 0, 5, 1), (hb_pose){-450, 3, .flip_x = true}), zero, 0, 6, 3, 15);
    check_covers(posed(hb_circle(4, 0, 1), (hb_pose){180, 2, .flip_y = true}), zero, -10, -2, -6,
                 2);
    assert_int_equal(posed(hb_box(2, 0, 5, 1), (hb_pose){.angle = 270}).type, HB_SHAPE_BOX);
    assert_int_equal(posed(hb_box(2, 0, 5, 1), (hb_pose){.angle = 1}).type, HB_SHAPE_POLYGON);

    hb_shape off_centre = hb_pixels(mask_with_one_pixel(16, 1, 13, 0), -4, 0);
    check_covers(posed(off_centre, (hb_pose){0}), (hb_vec2){100, 0}, 109, 0, 110, 1);
    check_covers(posed(off_centre, (hb_pose){.flip_x = true}), (hb_vec2){100, 0}, 90, 0, 91, 1);
    free_shape(&off_centre);

    hb_shape tip = hb_pixels(mask_with_one_pixel(8, 2, 7, 0), -1, -1);
    check_covers(posed(tip, (hb_pose){.angle = 90, .scale = 2}), (hb_vec2){50, 50}, 50, 62, 52, 64);
    free_shape(&tip);
}

// If both of two shapes take the same exact pose, whether they hit cannot change.
TEST(a_mirrored_scene_gives_the_same_answers)
{
    rng random = {1};
    const hb_vec2 zero = {0, 0};
    for (int round = 0; round < 20000; round++) {
        const hb_pose pose = {
            .angle = 90 * (float)(round % 4), .flip_x = round & 4, .flip_y = round & 8};
        hb_shape shapes[4];
        for (int i = 0; i < 2; i++) {
            shapes[i] = random_shape(&random, random_shape_type(&random), 3);
            shapes[2 + i] = posed(shapes[i], pose);
        }
        CHECK(hb_overlap(&shapes[0], zero, &shapes[1], zero) ==
                  hb_overlap(&shapes[2], zero, &shapes[3], zero),
              "round %d, types %d and %d", round, shapes[0].type, shapes[1].type);
        for (int i = 0; i < 4; i++)
            free_shape(&shapes[i]);
    }
}

static double radians(float degrees)
{
    return fmod((double)degrees, 360) * M_PI / 180;
}

TEST(sine_and_cosine_are_close_at_any_angle)
{
    rng random = {2};
    for (int i = 0; i < 20000; i++) {
        const float angle = i ? ldexpf(rng_float(&random, -1, 1), i % 2 ? 9 : i % 127) : FLT_MAX;
        hb_transform transform;
        CHECK_OK(hb_transform_from_pose((hb_pose){.angle = angle}, &transform, NULL));
        CHECK(fabs(ldexp(transform.sine, -HB_SINE_SHIFT) - sin(radians(angle))) < 2e-8 &&
                  fabs(ldexp(transform.cosine, -HB_SINE_SHIFT) - cos(radians(angle))) < 2e-8,
              "at %.9g degrees", (double)angle);
    }
}

static hb_pose random_pose(rng *random)
{
    hb_pose pose = {.angle = rng_float(random, -360, 360)};
    pose.scale = rng_one_in(random, 2) ? 1 : rng_float(random, 0.3F, 3);
    pose.flip_x = rng_one_in(random, 2);
    pose.flip_y = rng_one_in(random, 2);
    return pose;
}

TEST(vertices_round_to_the_nearest_cell)
{
    rng random = {3};
    for (int i = 0; i < 20000; i++) {
        const hb_pose pose = random_pose(&random);
        const hb_shape circle = random_shape(&random, HB_SHAPE_CIRCLE, i % 2 ? 20 : 3000);
        const hb_shape got = posed(circle, pose);
        const double scale = pose.scale, angle = radians(pose.angle), most = 0.55 / HB_GRID;
        const double x = scale * (pose.flip_x ? -circle.points[0].x : circle.points[0].x);
        const double y = scale * (pose.flip_y ? -circle.points[0].y : circle.points[0].y);
        const double slack = most + 1e-7 * hypotf(circle.points[0].x, circle.points[0].y);
        assert_true(fabs(got.points[0].x - (x * cos(angle) - y * sin(angle))) < slack);
        assert_true(fabs(got.points[0].y - (x * sin(angle) + y * cos(angle))) < slack);
        assert_true(fabs(got.radius - scale * circle.radius) < most + 1e-7 * circle.radius);
    }
}

// Looks well past the new picture, so that any pixel cut off from it shows.
static void check_posed_mask(const hb_shape *source, hb_pose pose, const hb_shape *got)
{
    const double angle = radians(pose.angle);
    const int left = (int)got->points[0].x, top = (int)got->points[0].y;
    for (int y = top - 4; y < top + hb_mask_height(got->mask) + 4; y++) {
        for (int x = left - 4; x < left + hb_mask_width(got->mask) + 4; x++) {
            double u = ((x + 0.5) * cos(angle) + (y + 0.5) * sin(angle)) / pose.scale;
            double v = ((y + 0.5) * cos(angle) - (x + 0.5) * sin(angle)) / pose.scale;
            u = (pose.flip_x ? -u : u) - source->points[0].x;
            v = (pose.flip_y ? -v : v) - source->points[0].y;
            if (fabs(u - round(u)) > 1e-4 && fabs(v - round(v)) > 1e-4)
                CHECK(hb_mask_get(got->mask, x - left, y - top) ==
                          hb_mask_get(source->mask, (int)floor(u), (int)floor(v)),
                      "pixel %d,%d at %g degrees", x, y, (double)pose.angle);
        }
    }
}

TEST(a_mask_pixel_is_set_when_its_centre_is)
{
    rng random = {4};
    for (int round = 0; round < 150; round++) {
        const hb_pose pose =
            round < 8 ? (hb_pose){45 * (float)round, .scale = 1} : random_pose(&random);
        hb_shape source = random_shape(&random, HB_SHAPE_MASK, 40), got = posed(source, pose);
        check_posed_mask(&source, pose, &got);
        free_shape(&source);
        free_shape(&got);
    }
}

TEST(a_whole_mask_keeps_its_picture)
{
    hb_mask *mask = mask_from_text("##. ..."), *turned;
    CHECK_OK(hb_mask_transform(mask, (hb_pose){.angle = 90, .flip_x = true}, &turned, NULL));
    assert_int_equal(hb_mask_width(turned), 2);
    assert_int_equal(hb_mask_height(turned), 3);
    assert_true(hb_mask_get(turned, 1, 1) && hb_mask_get(turned, 1, 2));
    assert_int_equal(hb_mask_area(turned), 2);
    hb_mask_destroy(turned);
    assert_int_equal(hb_mask_transform(mask, (hb_pose){.scale = 6000}, &turned, NULL),
                     HB_ERR_LIMIT);
    hb_mask_destroy(mask);
}

TEST(bad_poses_change_nothing)
{
    static const struct {
        hb_pose pose;
        hb_status status;
    } cases[] = {
        {{.angle = NAN}, HB_ERR_ARGUMENT},        {{.angle = INFINITY}, HB_ERR_ARGUMENT},
        {{.scale = NAN}, HB_ERR_ARGUMENT},        {{.scale = -1}, HB_ERR_ARGUMENT},
        {{.scale = 1e-9F}, HB_ERR_LIMIT},         {{.scale = INFINITY}, HB_ERR_LIMIT},
        {{.scale = HB_MAX_EXTENT}, HB_ERR_LIMIT}, {{.angle = 45}, HB_ERR_LIMIT},
    };
    hb_shape shapes[] = {hb_box(0, 0, HB_MAX_EXTENT, HB_MAX_EXTENT),
                         hb_circle(HB_MAX_EXTENT, HB_MAX_EXTENT, 1),
                         hb_pixels(mask_from_text("#"), HB_MAX_EXTENT, HB_MAX_EXTENT)};
    for (size_t i = 0; i < HB_COUNT_OF(shapes); i++) {
        for (size_t j = 0; j < HB_COUNT_OF(cases); j++) {
            hb_shape out = hb_point(7, 7);
            hb_mask *mask;
            assert_int_equal(hb_shape_pose(&shapes[i], cases[j].pose, &out, &mask, NULL),
                             cases[j].status);
            assert_true(out.type == HB_SHAPE_POINT && !mask);
        }
        free_shape(&shapes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flips_scales_and_quarter_turns_are_exact),
        cmocka_unit_test(a_mirrored_scene_gives_the_same_answers),
        cmocka_unit_test(sine_and_cosine_are_close_at_any_angle),
        cmocka_unit_test(vertices_round_to_the_nearest_cell),
        cmocka_unit_test(a_mask_pixel_is_set_when_its_centre_is),
        cmocka_unit_test(a_whole_mask_keeps_its_picture),
        cmocka_unit_test(bad_poses_change_nothing),
    };
    return RUN_TESTS(tests);
}
