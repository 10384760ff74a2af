// Seeded sweeps and pushes, held against the reference.
#include "reference.h"
#include "support/shapes.h"
#include "support/test.h"
#include "sweep/line.h"
#include "sweep/sweep.h"

#include <math.h>

typedef struct sweep_case {
    int number;
    hb_shape a, b;
    hb_form form_a, form_b;
    hb_ivec from_a, to_a, from_b, to_b;
    spot from, to; // Of a, from b.
} sweep_case;

// Masks stay small, for the reference takes every pixel against every other.
static hb_shape draw_shape(rng *random, int reach)
{
    const hb_shape_type type = random_shape_type(random);
    return random_shape(random, type, type == HB_SHAPE_MASK ? hb_min(reach, 5) : reach);
}

static hb_ivec draw_cells(rng *random, int32_t reach, int32_t unit)
{
    const int32_t x = rng_one_in(random, 8) ? 0 : rng_int(random, -reach / unit, reach / unit);
    const int32_t y = rng_one_in(random, 8) ? 0 : rng_int(random, -reach / unit, reach / unit);
    return (hb_ivec){x * unit, y * unit};
}

static spot between(const sweep_case *it, hb_ivec at_a, hb_ivec at_b)
{
    const hb_ivec a = hb_form_place(&it->form_a, at_a), b = hb_form_place(&it->form_b, at_b);
    return (spot){a.x - b.x, a.y - b.y};
}

// Shapes within `reach` px, on paths of up to `way` px that pass near one another.
static sweep_case draw_case(rng *random, int number, int reach, int way)
{
    sweep_case it = {.number = number};
    it.a = draw_shape(random, reach);
    it.b = draw_shape(random, reach);
    CHECK(hb_form_from_shape(&it.a, &it.form_a) && hb_form_from_shape(&it.b, &it.form_b), "shapes");

    const int32_t limit = HB_MAX_POSITION * HB_GRID, unit = rng_one_in(random, 2) ? HB_GRID : 1;
    const int32_t spread = 2 * reach * HB_GRID, half = hb_min(way * HB_GRID, limit - spread);
    const hb_ivec base = draw_cells(random, limit - spread - half, unit);
    const hb_ivec way_a = draw_cells(random, half, unit);
    const hb_ivec way_b = draw_cells(random, rng_one_in(random, 2) ? half : 0, unit);
    const hb_ivec near = hb_ivec_add(base, draw_cells(random, spread, unit));
    it.from_a = hb_ivec_sub(near, way_a);
    it.to_a = hb_ivec_add(near, way_a);
    it.from_b = hb_ivec_sub(base, way_b);
    it.to_b = hb_ivec_add(base, way_b);
    it.from = between(&it, it.from_a, it.from_b);
    it.to = between(&it, it.to_a, it.to_b);
    return it;
}

static void free_case(sweep_case *it)
{
    free_shape(&it->a);
    free_shape(&it->b);
}

static double blend(double from, double to, hb_time time)
{
    return from + (to - from) * ldexp(time, -HB_TIME_SHIFT);
}

static double distance_from_shape(hb_ivec point, const hb_shape *shape, const hb_form *form,
                                  hb_ivec from, hb_ivec to, hb_time time)
{
    from = hb_form_place(form, from);
    to = hb_form_place(form, to);
    return reference_point_distance(point.x - blend(from.x, to.x, time),
                                    point.y - blend(from.y, to.y, time), shape);
}

// They touch at the time given, at the point given, and the normal leads away.
static void check_impact(const sweep_case *it, const hb_grid_impact *impact)
{
    const double dx = (double)(it->to.x - it->from.x), dy = (double)(it->to.y - it->from.y);
    const double tick = ldexp(hypot(dx, dy), -HB_TIME_SHIFT);
    const double x = blend((double)it->from.x, (double)it->to.x, impact->time);
    const double y = blend((double)it->from.y, (double)it->to.y, impact->time);
    const double gap = reference_distance(&it->a, x, y, &it->b);
    CHECK(gap > -1e-5 && gap < 2 * tick + 1e-5, "case %d: %g cells apart", it->number, gap);

    const double from_a =
        distance_from_shape(impact->point, &it->a, &it->form_a, it->from_a, it->to_a, impact->time);
    const double from_b =
        distance_from_shape(impact->point, &it->b, &it->form_b, it->from_b, it->to_b, impact->time);
    CHECK(fmax(fabs(from_a), fabs(from_b)) < 3 + 2 * tick, "case %d: the point is %g and %g off",
          it->number, from_a, from_b);

    const hb_vec2 normal = hb_unit_to_float(impact->normal);
    CHECK(fabsf(hypotf(normal.x, normal.y) - 1) < 1e-6F, "case %d: normal's length", it->number);
    CHECK(normal.x * dx + normal.y * dy <= 0, "case %d: the normal is not against a", it->number);
    if (!it->a.mask && !it->b.mask) {
        const double away =
            reference_distance(&it->a, x + normal.x * 1e4, y + normal.y * 1e4, &it->b);
        CHECK(away > 1e4 - 1, "case %d: the normal leads only %g away", it->number, away);
    }
}

static bool check_sweep(const sweep_case *it)
{
    const hb_form *a = &it->form_a, *b = &it->form_b;
    const bool expected = reference_sweep(&it->a, it->from, it->to, &it->b);
    const hb_time time = hb_forms_sweep(a, it->from_a, it->to_a, b, it->from_b, it->to_b);
    CHECK((time != HB_TIME_NEVER) == expected, "case %d, types %d and %d: expected %s", it->number,
          it->a.type, it->b.type, expected ? "a hit" : "a miss");
    CHECK(hb_forms_sweep(b, it->from_b, it->to_b, a, it->from_a, it->to_a) == time,
          "case %d: the time depends on which shape is first", it->number);

    hb_grid_impact impact;
    const bool hit = hb_forms_impact(a, it->from_a, it->to_a, b, it->from_b, it->to_b, &impact);
    CHECK(hit == expected, "case %d: the details disagree", it->number);
    if (!hit)
        return false;
    CHECK(impact.time == time && time < HB_TIME_END, "case %d: times differ", it->number);
    const bool inside = reference_sweep(&it->a, it->from, it->from, &it->b);
    CHECK((impact.type == HB_TOUCH_INSIDE) == inside, "case %d: started inside?", it->number);
    if (inside)
        CHECK(time == 0, "case %d: started inside at time %u", it->number, time);
    else
        check_impact(it, &impact);
    return true;
}

static void check_sweeps(uint64_t seed, int count, int reach, int way)
{
    rng random = {seed};
    int hits = 0;
    for (int i = 0; i < count; i++) {
        sweep_case it = draw_case(&random, i, reach, way);
        hits += check_sweep(&it);
        free_case(&it);
    }
    CHECK(hits > count / 20 && hits < count - count / 20, "%d of %d hit", hits, count);
}

TEST(tiny_shapes_that_often_meet_exactly)
{
    check_sweeps(1, 40000, 2, 4);
}

TEST(sprites_at_game_speeds)
{
    check_sweeps(2, 15000, 20, 100);
}

TEST(small_shapes_across_the_whole_range)
{
    check_sweeps(3, 15000, 4, HB_MAX_POSITION);
}

TEST(the_largest_shapes_across_the_whole_range)
{
    check_sweeps(4, 10000, HB_MAX_EXTENT, HB_MAX_POSITION);
}

TEST(the_largest_shapes_on_short_paths)
{
    check_sweeps(5, 10000, HB_MAX_EXTENT, 8000);
}

// The last end that misses, and the next cell along, which hits: random paths are seldom this near.
TEST(paths_one_cell_from_missing)
{
    rng random = {6};
    int found = 0;
    for (int i = 0; i < 12000; i++) {
        sweep_case it = draw_case(&random, i, i % 2 ? 3 : 9000, i % 3 ? 20000 : HB_MAX_POSITION);
        hb_ivec *end = i % 5 ? &it.to_a : &it.from_a;
        hb_ivec hit = *end, miss = draw_cells(&random, HB_MAX_POSITION * HB_GRID, 1);
        const bool hits = hb_forms_sweep(&it.form_a, it.from_a, it.to_a, &it.form_b, it.from_b,
                                         it.to_b) != HB_TIME_NEVER;
        for (int step = 0; hits && step < 31; step++) {
            *end = (hb_ivec){(hit.x + miss.x) / 2, (hit.y + miss.y) / 2};
            *(hb_forms_sweep(&it.form_a, it.from_a, it.to_a, &it.form_b, it.from_b, it.to_b) ==
                      HB_TIME_NEVER
                  ? &miss
                  : &hit) = *end;
        }
        for (int side = 0; hits && side < 2; side++) {
            *end = side ? hit : miss;
            it.from = between(&it, it.from_a, it.from_b);
            it.to = between(&it, it.to_a, it.to_b);
            found += !check_sweep(&it);
        }
        free_case(&it);
    }
    CHECK(found > 1000, "only %d near misses", found);
}

// When the line first comes within a pixel of `target` on one axis, and when it leaves.
static void narrow_span(int from, int to, int target, double *enters, double *leaves)
{
    if (from == to) {
        *leaves = from == target ? *leaves : -1;
        return;
    }
    const double low = (target - 1.0 - from) / (to - from),
                 high = (target + 1.0 - from) / (to - from);
    *enters = fmax(*enters, fmin(low, high));
    *leaves = fmin(*leaves, fmax(low, high));
}

static double first_offset_on_line(const hb_pair *pair, hb_ivec from, hb_ivec to)
{
    double first = INFINITY;
    for (int y = pair->y0; y < pair->y0 + (int)pair->height; y++) {
        for (int x = pair->x0; x < pair->x0 + (int)pair->width; x++) {
            double enters = 0, leaves = 1;
            if (!hb_pair_overlap(pair, x, y))
                continue;
            narrow_span(from.x, to.x, x, &enters, &leaves);
            narrow_span(from.y, to.y, y, &enters, &leaves);
            first = enters < leaves && enters < first ? enters : first;
        }
    }
    return first;
}

TEST(large_masks_with_and_without_a_table)
{
    rng random = {7};
    for (int i = 0; i < 300; i++) {
        const int width = rng_int(&random, 1, i % 2 ? 200 : 20);
        const int height = rng_int(&random, 1, i % 2 ? 20 : 400);
        hb_shape a = hb_pixels(random_mask(&random, width, height), 3, -2);
        hb_shape b = hb_pixels(random_mask(&random, 1 + i % 4, 1 + i % 3), -1, 5);
        hb_form form_a, form_b;
        hb_pair *pair;
        CHECK(hb_form_from_shape(&a, &form_a) && hb_form_from_shape(&b, &form_b), "shapes");
        CHECK_OK(hb_pair_create(a.mask, b.mask, &pair, NULL));
        for (int j = 0; j < 20; j++) {
            const hb_ivec way = draw_cells(&random, j % 4 ? 300 : 2000000, 1), still = {0, 0};
            const hb_ivec near = {rng_int(&random, 0, width), rng_int(&random, 0, height)};
            const hb_ivec from = hb_ivec_sub(near, way), to = j % 3 ? hb_ivec_add(near, way) : near;
            const hb_ivec start = {(from.x + 4) * HB_GRID, (from.y - 7) * HB_GRID + 99};
            const hb_ivec end = {(to.x + 4) * HB_GRID + 255, (to.y - 7) * HB_GRID};
            const double expected = first_offset_on_line(pair, from, to);
            const hb_time time = hb_pair_line(pair, from, to);
            CHECK(time == (expected < 1 ? (hb_time)ldexp(expected, HB_TIME_SHIFT) : HB_TIME_NEVER),
                  "masks %d, line %d: time %u, expected %.12f", i, j, time, expected);
            assert_int_equal(hb_pair_line_scalar(pair, from, to), time);
            assert_int_equal(hb_forms_sweep(&form_a, still, still, &form_b, start, end), time);
            assert_int_equal(hb_forms_sweep_pair(pair, &form_a, still, still, &form_b, start, end),
                             time);
        }
        hb_pair_destroy(pair);
        free_shape(&a);
        free_shape(&b);
    }
}

// Tables from narrow to wide, and lines from a pixel long to past what the vector code takes.
static void check_lines(rng *random, const hb_pair *pair)
{
    static const int lengths[] = {2, 12, 80, 300, 1023, 1100};
    for (int i = 0; i < 600; i++) {
        const hb_ivec way = draw_cells(random, lengths[i % 6], 1);
        const int share = rng_int(random, 0, 8);
        const hb_ivec from = {
            pair->x0 + rng_int(random, -2, (int)pair->width + 1) - way.x * share / 8,
            pair->y0 + rng_int(random, -2, (int)pair->height + 1) - way.y * share / 8};
        const hb_ivec to = hb_ivec_add(from, way);
        const hb_time time = hb_pair_line_scalar(pair, from, to);
        CHECK(hb_pair_line(pair, from, to) == time, "(%d, %d) to (%d, %d) in %ux%u: not time %u",
              from.x, from.y, to.x, to.y, pair->width, pair->height, time);
        float given = -1;
        assert_int_equal(hb_pair_sweep(pair, from.x, from.y, to.x, to.y, &given),
                         time != HB_TIME_NEVER);
        assert_true(given == (time == HB_TIME_NEVER ? -1 : hb_time_to_float(time)));
        assert_int_equal(hb_pair_sweep(pair, from.x, from.y, to.x, to.y, NULL), given >= 0);
    }
}

TEST(vector_lines_match_scalar_ones)
{
    rng random = {8};
    for (int i = 0; i < 400; i++) {
        uint8_t bits[16 * 80] = {0}, dot = 0x80;
        const int width = 1 + i % 128, height = rng_int(&random, 1, 80), stride = (width + 7) / 8;
        for (int left = rng_int(&random, 0, 1 << i % 9); left > 0; left--) {
            const int x = rng_int(&random, 0, width - 1), y = rng_int(&random, 0, height - 1);
            bits[y * stride + x / 8] |= (uint8_t)(0x80 >> x % 8);
        }
        hb_mask *dust, *bullet;
        hb_pair *pair;
        CHECK_OK(hb_mask_from_bits(bits, width, height, NULL, &dust, NULL));
        CHECK_OK(hb_mask_from_bits(&dot, 1, 1, NULL, &bullet, NULL));
        CHECK_OK(hb_pair_create(dust, bullet, &pair, NULL));
        check_lines(&random, pair);
        hb_pair_destroy(pair);
        hb_mask_destroy(dust);
        hb_mask_destroy(bullet);
    }
}

// No whole number of pixels less than the push parts them.
static void check_no_shorter_push(const sweep_case *it, double length)
{
    const int reach = (int)(length / HB_GRID);
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            const hb_ivec at = hb_ivec_add(it->from_a, (hb_ivec){x * HB_GRID, y * HB_GRID});
            CHECK(hypot(x, y) * HB_GRID > length - 1e-6 ||
                      hb_forms_overlap(&it->form_a, at, &it->form_b, it->from_b),
                  "case %d: a push of (%d, %d) px is shorter", it->number, x, y);
        }
    }
}

static void check_push(const sweep_case *it, const hb_grid_penetration *found)
{
    const spot after = between(it, hb_ivec_add(it->from_a, found->push), it->from_b);
    CHECK(!reference_sweep(&it->a, after, after, &it->b), "case %d: still overlap", it->number);
    const double length = hypot(found->push.x, found->push.y);
    const hb_vec2 normal = hb_unit_to_float(found->normal);
    CHECK(hypot(normal.x * length - found->push.x, normal.y * length - found->push.y) < 2,
          "case %d: the normal is not along the push", it->number);

    if (!it->a.mask && !it->b.mask) {
        const double depth =
            -reference_distance(&it->a, (double)it->from.x, (double)it->from.y, &it->b);
        const bool boxes = it->form_a.type == HB_FORM_BOX && it->form_b.type == HB_FORM_BOX;
        CHECK(length <= depth + (boxes ? 0 : 2), "case %d: pushed %g for %g", it->number, length,
              depth);
    } else if (length < 20 * HB_GRID && (it->a.mask || it->form_a.type == HB_FORM_BOX)) {
        check_no_shorter_push(it, length);
    }
    const double from_a =
        distance_from_shape(found->point, &it->a, &it->form_a, it->from_a, it->from_a, 0);
    const double from_b =
        distance_from_shape(found->point, &it->b, &it->form_b, it->from_b, it->from_b, 0);
    CHECK(fmax(from_a, from_b) < 2, "case %d: the point is %g and %g out", it->number, from_a,
          from_b);
}

TEST(pushes_part_shapes_and_are_the_shortest)
{
    rng random = {8};
    int overlaps = 0;
    for (int i = 0; i < 40000; i++) {
        sweep_case it = draw_case(&random, i, i % 100 ? 1 + i % 7 : HB_MAX_EXTENT, 0);
        hb_grid_penetration found;
        const bool hit = hb_forms_penetrate(&it.form_a, it.from_a, &it.form_b, it.from_b, &found);
        CHECK(hit == hb_forms_overlap(&it.form_a, it.from_a, &it.form_b, it.from_b), "case %d", i);
        if (hit)
            check_push(&it, &found);
        overlaps += hit;
        free_case(&it);
    }
    CHECK(overlaps > 4000, "only %d overlaps", overlaps);
}

TEST(times_and_roots_round_exactly)
{
    rng random = {9};
    for (int i = 0; i < 200000; i++) {
        const uint64_t speed = (rng_next(&random) >> rng_int(&random, 1, 62)) + 1;
        const uint64_t distance = i % 3 ? rng_next(&random) % speed : speed / 2;
        const hb_wide exact = hb_wide_product(distance, HB_TIME_END);
        const uint64_t time = hb_time_of(distance, speed);
        assert_false(hb_wide_less(exact, hb_wide_product(time, speed)));
        assert_true(hb_wide_less(exact, hb_wide_product(time + 1, speed)));

        const uint64_t root = rng_next(&random) >> rng_int(&random, 9, 63);
        assert_int_equal(hb_root_up(hb_wide_product(root, root)), root);
        assert_int_equal(hb_root_up(hb_wide_product(root + 1, root + 2)), root + 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_shapes_that_often_meet_exactly),
        cmocka_unit_test(sprites_at_game_speeds),
        cmocka_unit_test(small_shapes_across_the_whole_range),
        cmocka_unit_test(the_largest_shapes_across_the_whole_range),
        cmocka_unit_test(the_largest_shapes_on_short_paths),
        cmocka_unit_test(paths_one_cell_from_missing),
        cmocka_unit_test(large_masks_with_and_without_a_table),
        cmocka_unit_test(vector_lines_match_scalar_ones),
        cmocka_unit_test(pushes_part_shapes_and_are_the_shortest),
        cmocka_unit_test(times_and_roots_round_exactly),
    };
    return RUN_TESTS(tests);
}
