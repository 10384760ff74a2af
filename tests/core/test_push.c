// Pushes out of masks, against a plain search that tries the same lines a step at a time.
#include "geometry/pose.h"
#include "support/shapes.h"
#include "support/test.h"
#include "sweep/overlap.h"

typedef struct plain_push {
    const hb_form *a, *b;
    hb_ivec at, best;
    int32_t step;
} plain_push;

static int32_t rounded_up(int32_t length, int32_t step)
{
    return (length + step - 1) / step * step;
}

// Two convex pieces that overlap at two places overlap all the way between, so that can be skipped.
static void try_line(plain_push *search, int32_t dy)
{
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        hb_ivec push = {0, dy};
        while (hb_dot(push, push) < hb_dot(search->best, search->best)) {
            hb_ivec at = hb_ivec_add(search->at, push);
            hb_convex_pair pair;
            if (!hb_find_convex_pair(search->a, at, search->b, &pair)) {
                search->best = push;
                break;
            }
            for (int32_t stride = 64 * HB_GRID; stride >= search->step; stride /= 2)
                while (hb_forms_overlap(pair.a, (hb_ivec){at.x + sign * stride, at.y}, pair.b,
                                        (hb_ivec){0, 0}))
                    at.x += sign * stride;
            push.x = at.x + sign * search->step - search->at.x;
        }
    }
}

static hb_ivec plain_push_of(const hb_form *a, hb_ivec at, const hb_form *b)
{
    const int32_t step = a->type == HB_FORM_MASK ? HB_GRID : 1;
    const int32_t above = at.y + a->bounds.y1 - b->bounds.y0,
                  below = b->bounds.y1 - a->bounds.y0 - at.y;
    plain_push search = {a, b, at, {0, -rounded_up(above, step)}, step};
    try_line(&search, 0);
    for (int32_t away = 0; (int64_t)away * away < hb_dot(search.best, search.best);
         away += HB_GRID) {
        try_line(&search, -away - rounded_up(above % HB_GRID, step));
        try_line(&search, away + rounded_up(below % HB_GRID, step));
    }
    for (int32_t nudge = a->type == HB_FORM_ROUND || a->type == HB_FORM_POLYGON ? HB_GRID / 2 : 0;
         nudge; nudge /= 2) {
        const int32_t dy = search.best.y;
        try_line(&search, dy - nudge);
        try_line(&search, dy + nudge);
    }
    return search.best;
}

// The squared length of the push, or -1 if the forms do not overlap. b's origin is at zero.
static int64_t check_push(const hb_form *a, hb_ivec at, const hb_form *b, int round)
{
    hb_grid_penetration found;
    at = hb_form_place(a, at);
    if (!hb_forms_penetrate(a, at, b, (hb_ivec){0, 0}, &found))
        return -1;
    hb_form tight_a, tight_b;
    const hb_ivec expected =
        plain_push_of(hb_form_tightened(a, &tight_a), at, hb_form_tightened(b, &tight_b));
    CHECK(found.push.x == expected.x && found.push.y == expected.y, "round %d: %d,%d and not %d,%d",
          round, found.push.x, found.push.y, expected.x, expected.y);
    return hb_dot(expected, expected);
}

static bool is_longer(int64_t squared, int64_t pixels)
{
    return squared > pixels * pixels * HB_GRID * HB_GRID;
}

static hb_ivec random_place(rng *random, int reach)
{
    const float x = random_coordinate(random, reach);
    return hb_snap((hb_vec2){x, random_coordinate(random, reach)});
}

TEST(pushes_are_those_of_the_plain_search)
{
    rng random = {1};
    int pushes = 0, long_pushes = 0;
    for (int round = 0; round < 900; round++) {
        const int side = round % 6 ? rng_int(&random, 1, 40) : rng_int(&random, 140, 170);
        hb_shape shapes[] = {random_shape(&random, random_shape_type(&random), round % 12 ? 16 : 1),
                             hb_pixels(random_mask(&random, side, side), -side / 2, -side / 2)};
        const int swap = rng_one_in(&random, 4);
        hb_form a, b;
        hb_form_from_shape(&shapes[swap], &a);
        hb_form_from_shape(&shapes[!swap], &b);
        const int64_t squared = check_push(&a, random_place(&random, side / 3), &b, round);
        pushes += squared >= 0;
        long_pushes += is_longer(squared, 30);
        free_shape(&shapes[0]);
        free_shape(&shapes[1]);
    }
    assert_in_range(pushes, 300, 900);
    assert_in_range(long_pushes, 20, 900);
}

// A mask whose runs are short: specks, a lattice, slanted stripes or rings.
static hb_shape thin_shape(rng *random, int width, int height)
{
    uint8_t *pixels = malloc((size_t)width * (size_t)height);
    CHECK(pixels, "no memory");
    const int pattern = rng_int(random, 0, 3), period = rng_int(random, 2, 12);
    const int slope = rng_int(random, -2, 2);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int u = x - width / 2, v = y - height / 2;
            const bool choices[] = {rng_one_in(random, period), x % period == 0 || y % period == 0,
                                    (u + slope * v) % (4 * period) / 2 == 0,
                                    (u * u + v * v) / width % period == 0};
            pixels[y * width + x] = choices[pattern];
        }
    }
    hb_mask *mask = mask_from_bytes(pixels, width, height);
    free(pixels);
    return hb_pixels(mask, -width / 2, -height / 2);
}

static void pose_at_random(rng *random, const hb_shape *shape, float scale, hb_form *form)
{
    hb_pose pose = {.scale = scale, .flip_x = rng_one_in(random, 4)};
    pose.angle = rng_one_in(random, 4) ? rng_float(random, 0, 360) : 0;
    hb_transform transform;
    CHECK_OK(hb_transform_from_pose(pose, &transform, NULL));
    assert_true(hb_form_from_posed_shape(shape, &transform, form));
}

TEST(pushes_out_of_thin_and_speckled_masks_are_too)
{
    rng random = {2};
    int long_pushes = 0;
    for (int round = 0; round < 200; round++) {
        // Those that are scaled up are too large to be copied.
        const float scale = round % 20 ? 1 : 3;
        const int width = rng_int(&random, 30, 110), height = rng_int(&random, 30, 110);
        const int reach = rng_one_in(&random, 3) && scale == 1 ? 40 : rng_int(&random, 3, 12);
        hb_shape shapes[2];
        shapes[0] = rng_one_in(&random, 3)
                        ? thin_shape(&random, 2 * reach, rng_int(&random, 1, 2 * reach))
                        : random_shape(&random, random_shape_type(&random), reach);
        shapes[1] = thin_shape(&random, scale == 1 ? width : 100, scale == 1 ? height : 100);
        hb_form forms[2];
        pose_at_random(&random, &shapes[0], 1, &forms[0]);
        pose_at_random(&random, &shapes[1], scale, &forms[1]);
        const int swap = rng_one_in(&random, 3);
        const hb_ivec at = random_place(&random, 10);
        long_pushes += is_longer(check_push(&forms[swap], at, &forms[!swap], round), 16);
        free_shape(&shapes[0]);
        free_shape(&shapes[1]);
    }
    assert_true(long_pushes > 60);
}

// A few holes in a solid mask, placed alike on each side of the point, make equal pushes.
TEST(a_point_leaves_by_the_first_of_equal_pushes)
{
    enum { SIDE = 101, MIDDLE = SIDE / 2 };
    static const int32_t within_pixel[] = {0, 127, 128, 255};
    static uint8_t pixels[SIDE][SIDE];
    rng random = {3};
    for (int round = 0; round < 600; round++) {
        memset(pixels, 1, sizeof pixels);
        const int one = rng_int(&random, 0, MIDDLE - 1), other = rng_int(&random, 1, MIDDLE - 1);
        for (int holes = rng_int(&random, 0, 8); holes > 0; holes--) {
            const bool turned = rng_one_in(&random, 2);
            const int x = turned ? one : other, y = turned ? other : one;
            const int column = rng_one_in(&random, 2) ? x : -x - rng_int(&random, 0, 1);
            const int row = rng_one_in(&random, 2) ? y : -y - rng_int(&random, 0, 1);
            pixels[MIDDLE + row][MIDDLE + column] = !row && !column;
        }
        hb_shape shape = hb_pixels(mask_from_bytes(*pixels, SIDE, SIDE), -MIDDLE, -MIDDLE);
        hb_form mask;
        hb_form_from_shape(&shape, &mask);
        hb_ivec at = {within_pixel[rng_int(&random, 0, 3)], 0};
        at.y = within_pixel[rng_int(&random, 0, 3)];
        check_push(&hb_ray_form, round % 4 ? at : random_place(&random, MIDDLE), &mask, round);
        free_shape(&shape);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushes_are_those_of_the_plain_search),
        cmocka_unit_test(pushes_out_of_thin_and_speckled_masks_are_too),
        cmocka_unit_test(a_point_leaves_by_the_first_of_equal_pushes)};
    return RUN_TESTS(tests);
}
