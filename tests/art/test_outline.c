#include "document/outline.h"
#include "support/random.h"
#include "support/test.h"

#include <math.h>

static double signed_area(const hb_vec2 *points, int count)
{
    double twice = 0;
    for (int i = 0, j = count - 1; i < count; j = i++)
        twice += (double)points[j].x * points[i].y - (double)points[i].x * points[j].y;
    return twice / 2;
}

static bool encloses(const hb_vec2 *points, int count, double x, double y)
{
    bool inside = false;
    for (int i = 0, j = count - 1; i < count; j = i++) {
        const hb_vec2 a = points[i], b = points[j];
        inside ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

// Returns how many pieces there were.
static int check_split(const hb_vec2 *points, int count, rng *random)
{
    art_sprite sprite = {0};
    art_frame frame = {0};
    CHECK_OK(art_add_outline(&sprite, &frame, "solid", points, count, NULL));
    double area = 0;
    for (int i = 0; i < frame.part_count; i++)
        area += signed_area(frame.parts[i].shape.points, frame.parts[i].shape.count);
    CHECK(area == fabs(signed_area(points, count)), "the pieces' area is %g", area);
    for (int probe = 0; probe < 100; probe++) {
        const double x = rng_int(random, -200, 200) + 0.31415926;
        const double y = rng_int(random, -200, 200) + 0.27182818;
        int pieces = 0;
        for (int i = 0; i < frame.part_count; i++)
            pieces += encloses(frame.parts[i].shape.points, frame.parts[i].shape.count, x, y);
        CHECK(pieces == encloses(points, count, x, y), "%d pieces hold %g,%g", pieces, x, y);
    }
    art_sprite_free(&sprite);
    return frame.part_count;
}

static void make_star(rng *random, hb_vec2 *points, int count, int inner)
{
    const double step = (rng_one_in(random, 2) ? 2 : -2) * M_PI / count;
    for (int i = 0; i < count; i++) {
        const double radius = rng_int(random, inner, 200);
        points[i] =
            (hb_vec2){(float)round(radius * cos(i * step)), (float)round(radius * sin(i * step))};
    }
}

TEST(pieces_tile_stars_and_staircases)
{
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        hb_vec2 points[80];
        const int count = 2 * rng_int(&random, 9, 39);
        make_star(&random, points, count, 60);
        check_split(points, count, &random);

        // Few heights, so that vertices often repeat or line up.
        for (int i = 0; i < count; i += 2) {
            const float top = (float)(-50 * rng_int(&random, 1, 3));
            points[i] = (hb_vec2){(float)(2 * i), top};
            points[i + 1] = (hb_vec2){(float)(2 * i + 4), top};
        }
        points[count] = (hb_vec2){(float)(2 * count), 0};
        points[count + 1] = (hb_vec2){0, 0};
        check_split(points, count + 2, &random);
    }
}

TEST(a_large_convex_outline_takes_few_pieces)
{
    rng random = {2};
    hb_vec2 points[40];
    make_star(&random, points, 40, 200);
    assert_int_equal(check_split(points, 40, &random), 3);
}

TEST(a_crossing_outline_is_refused)
{
    const hb_vec2 points[] = {{0, 0}, {10, 0}, {10, 10}, {5, -5}, {4, 3}, {0, 10}};
    art_sprite sprite = {0};
    hb_error error;
    assert_int_equal(art_add_outline(&sprite, &(art_frame){0}, "solid", points, 6, &error),
                     HB_ERR_FORMAT);
    CHECK_CONTAINS(error.message, "crosses");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_tile_stars_and_staircases),
        cmocka_unit_test(a_large_convex_outline_takes_few_pieces),
        cmocka_unit_test(a_crossing_outline_is_refused),
    };
    return RUN_TESTS(tests);
}
