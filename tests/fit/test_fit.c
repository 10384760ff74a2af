// Fitting, against brute force and the core's own overlap test.
#include "compile/fit/cover.h"
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"

#include <hitbox/fit.h>

#include <math.h>

static const hb_vec2 origin = {0, 0};

typedef struct fit {
    hb_shape shapes[HB_MAX_FIT_SHAPES];
    int count;
} fit;

static fit fit_mask(const hb_mask *mask, hb_fit_options options)
{
    fit made;
    CHECK_OK(hb_fit_mask(mask, &options, made.shapes, &made.count, NULL));
    return made;
}

static bool hits(const hb_shape *shapes, int count, hb_shape probe)
{
    for (int i = 0; i < count; i++)
        if (hb_overlap(&shapes[i], origin, &probe, origin))
            return true;
    return false;
}

static hb_shape centre_of(int x, int y)
{
    return hb_point((float)x + 0.5F, (float)y + 0.5F);
}

// Phantom plus missed pixels.
static int errors(const hb_mask *mask, fit made)
{
    const int width = hb_mask_width(mask), height = hb_mask_height(mask);
    int wrong = 0;
    for (int y = -height / 2 - 2; y < height + height / 2 + 2; y++)
        for (int x = -width / 2 - 2; x < width + width / 2 + 2; x++)
            wrong += hits(made.shapes, made.count, centre_of(x, y)) != hb_mask_get(mask, x, y);
    return wrong;
}

static hb_mask *draw(hb_shape shape, int width, int height)
{
    static uint8_t pixels[64 * 64];
    for (int i = 0; i < width * height; i++)
        pixels[i] = hits(&shape, 1, centre_of(i % width, i / width));
    return mask_from_bytes(pixels, width, height);
}

static void check_shape(const char *name, fit made, hb_shape wanted)
{
    const hb_shape *got = made.shapes;
    bool same = made.count == 1 && got->type == wanted.type && got->radius == wanted.radius;
    for (int i = 0; same && i < wanted.count; i++)
        same = got->points[i].x == wanted.points[i].x && got->points[i].y == wanted.points[i].y;
    CHECK(same, "%s: %d shapes, the first from %g,%g to %g,%g with radius %g", name, made.count,
          got->points[0].x, got->points[0].y, got->points[1].x, got->points[1].y, got->radius);
}

enum { FIELD = 40 };

// totals[y][x] is what covering everything above and left of that corner saves.
static void sum_savings(const hb_shape *frames, int count, const hb_fit_options *options,
                        int64_t totals[FIELD + 1][FIELD + 1])
{
    for (int y = 0; y < FIELD; y++) {
        for (int x = 0; x < FIELD; x++) {
            int64_t saving = 0;
            for (int i = 0; i < count; i++) {
                if (hits(&frames[i], 1, centre_of(x, y)))
                    saving += options->missed_cost;
                else if (hb_mask_area(frames[i].mask))
                    saving -= options->inside ? 1 << 24 : options->phantom_cost;
            }
            totals[y + 1][x + 1] = saving + totals[y][x + 1] + totals[y + 1][x] - totals[y][x];
        }
    }
}

static int64_t saving_of(int64_t totals[FIELD + 1][FIELD + 1], int x0, int y0, int x1, int y1)
{
    return totals[y1][x1] - totals[y0][x1] - totals[y1][x0] + totals[y0][x0];
}

TEST(box_equals_brute_force)
{
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        hb_shape frames[3];
        const int count = rng_one_in(&random, 3) ? rng_int(&random, 2, 3) : 1;
        const int width = rng_int(&random, 1, FIELD - 3), height = rng_int(&random, 1, FIELD - 3);
        for (int i = 0; i < count; i++)
            frames[i] = hb_pixels(random_mask(&random, width, height), rng_int(&random, 0, 3),
                                  rng_int(&random, 0, 3));
        const hb_fit_options options = {.phantom_cost = round % 2 ? rng_int(&random, 1, 100) : 1,
                                        .missed_cost = round % 2 ? rng_int(&random, 1, 100) : 1,
                                        .inside = rng_one_in(&random, 5)};
        int64_t totals[FIELD + 1][FIELD + 1] = {{0}}, best = 0;
        sum_savings(frames, count, &options, totals);
        for (int y1 = 1; y1 <= height + 3; y1++)
            for (int y0 = 0; y0 < y1; y0++)
                for (int x1 = 1; x1 <= width + 3; x1++)
                    for (int x0 = 0; x0 < x1; x0++)
                        best = hb_max64(best, saving_of(totals, x0, y0, x1, y1));

        hb_shape box;
        int found;
        CHECK_OK(hb_fit_frames(frames, count, &options, &box, &found, NULL));
        assert_int_equal(found, best > 0);
        if (found)
            assert_int_equal(saving_of(totals, (int)box.points[0].x, (int)box.points[0].y,
                                       (int)box.points[1].x, (int)box.points[1].y),
                             best);
        for (int i = 0; i < count; i++)
            free_shape(&frames[i]);
    }
}

TEST(covered_pixels_are_those_that_the_core_hits)
{
    rng random = {2};
    for (int round = 0; round < 600; round++) {
        const hb_shape shape = random_shape(&random, (hb_shape_type)(HB_SHAPE_BOX + round % 4), 6);
        if (!hb_shape_bounds(&shape, NULL, NULL))
            continue;
        const art_convex form = art_convex_of(&shape);
        for (int y = -13; y <= 13; y++) {
            const art_span centres = art_convex_row(&form, y, ART_PIXEL_CENTRE);
            const art_span wholes = art_convex_row(&form, y, ART_WHOLE_PIXEL);
            for (int x = -13; x <= 13; x++) {
                assert_int_equal(x >= centres.start && x < centres.end,
                                 hits(&shape, 1, centre_of(x, y)));
                assert_int_equal(x >= wholes.start && x < wholes.end,
                                 hits(&shape, 1, hb_box_inclusive(x, y, x, y)));
            }
        }
    }
}

TEST(a_drawn_shape_is_found_again)
{
    rng random = {3};
    for (int round = 0; round < 36; round++) {
        const float x = rng_float(&random, 10, 20), y = rng_float(&random, 10, 38);
        const float other = rng_float(&random, 10, 38), radius = rng_float(&random, 4, 9);
        const hb_vec2 corners[] = {{2, y}, {x, 2}, {46, other}, {x + 12, 46}};
        const struct {
            hb_fit_type type;
            hb_shape shape;
        } drawn[] = {{HB_FIT_CIRCLE, hb_circle(x, y, radius)},
                     {HB_FIT_CAPSULE, hb_capsule(x, y, 38, other, radius)},
                     {HB_FIT_POLYGON, hb_polygon(corners, 3 + round % 2)}};
        hb_mask *mask = draw(drawn[round % 3].shape, 48, 48);
        const fit made = fit_mask(mask, (hb_fit_options){.type = drawn[round % 3].type});
        assert_int_equal(made.shapes[0].type, drawn[round % 3].shape.type);
        const int wrong = errors(mask, made);
        CHECK(wrong <= 2 + hb_mask_area(mask) / 25, "round %d: %d of %d pixels are wrong", round,
              wrong, (int)hb_mask_area(mask));
        hb_mask_destroy(mask);
    }
}

TEST(boxes_find_the_arms_of_a_letter)
{
    static const struct {
        const char *rows;
        int boxes;
    } letters[] = {{"##.... ##.... ##.... ###### ######", 2},
                   {"..##.. ..##.. ###### ###### ..##.. ..##..", 2},
                   {"###.### ###.### ####### ###.### ###.###", 3},
                   {"##### ##### ##.## ##### #####", 4},
                   {"### ###", 1}};
    for (size_t i = 0; i < HB_COUNT_OF(letters); i++) {
        hb_mask *mask = mask_from_text(letters[i].rows);
        for (int spare = 0; spare <= 3; spare += 3) {
            const fit made =
                fit_mask(mask, (hb_fit_options){HB_FIT_BOXES, .count = letters[i].boxes + spare});
            assert_int_equal(errors(mask, made), 0);
            assert_int_equal(made.count, letters[i].boxes);
        }
        hb_mask_destroy(mask);
    }
}

static hb_mask *random_sprite(rng *random, bool mirrored)
{
    uint8_t pixels[16 * 16];
    const int width = rng_int(random, 1, 16), height = rng_int(random, 1, 16);
    random_pixels(random, pixels, width, height);
    for (int i = 0; mirrored && i < width * height; i++)
        pixels[i] |= pixels[i - i % width + width - 1 - i % width];
    return mask_from_bytes(pixels, width, height);
}

TEST(inside_never_touches_a_clear_pixel_and_more_is_never_worse)
{
    rng random = {4};
    for (int round = 0; round < 60; round++) {
        hb_mask *mask = random_sprite(&random, round % 2);
        const int inside_errors = errors(mask, fit_mask(mask, (hb_fit_options){.inside = true}));
        const int box_errors = errors(mask, fit_mask(mask, (hb_fit_options){0}));
        for (hb_fit_type type = HB_FIT_BOX; type <= HB_FIT_POLYGON; type++) {
            const int most = rng_int(&random, 3, 16);
            fit made = fit_mask(mask, (hb_fit_options){type, most, .inside = true});
            assert_int_equal(made.count > 0, hb_mask_area(mask) > 0);
            for (int y = -2; y < 18; y++)
                for (int x = -2; x < 18; x++)
                    assert_true(hb_mask_get(mask, x, y) ||
                                !hits(made.shapes, made.count, hb_box_inclusive(x, y, x, y)));
            if (type != HB_FIT_BOXES && (type != HB_FIT_POLYGON || most == 3))
                continue;
            assert_true(errors(mask, made) <= inside_errors);
            made = fit_mask(mask, (hb_fit_options){type, .count = most});
            assert_true(errors(mask, made) <= box_errors);
            assert_true(made.count <= most && (!made.count || made.shapes[0].count <= most));
        }
        hb_mask_destroy(mask);
    }
}

TEST(a_symmetric_ship_gets_a_symmetric_shape)
{
    hb_mask *mask = mask_from_text("....##.... ....##.... ...####... ...####... ..######.. "
                                   "########## ########## ########## ..##..##..");
    for (hb_fit_type type = HB_FIT_CIRCLE; type <= HB_FIT_POLYGON; type++) {
        const hb_shape shape = fit_mask(mask, (hb_fit_options){.type = type}).shapes[0];
        for (int i = 0; i < shape.count; i++) {
            bool has_twin = false;
            for (int j = 0; j < shape.count; j++)
                has_twin |= shape.points[j].x == 10 - shape.points[i].x &&
                            shape.points[j].y == shape.points[i].y;
            CHECK(has_twin, "type %d: point %d has no twin", type, i);
        }
    }
    hb_mask_destroy(mask);
}

TEST(worked_examples)
{
    static const char missile[] = "##....... .######.. .######## .######## .######.. ##.......";
    static const char slab[] = "######## ######## ######## ######## ######## ########";
    const struct {
        const char *name, *rows;
        hb_fit_options options;
        hb_shape wanted;
    } cases[] = {
        {"even", missile, {0}, hb_box(1, 1, 9, 5)},
        {"forgiving", missile, {.phantom_cost = 3}, hb_box(1, 1, 7, 5)},
        {"a tie", ".##. #### #### .##.", {0}, hb_box(0, 0, 4, 4)},
        {"generous", missile, {.missed_cost = 9}, hb_box(0, 0, 9, 6)},
        {"bounds", missile, {.type = HB_FIT_BOUNDS}, hb_box(0, 0, 9, 6)},
        {"shrunk box", missile, {.shrink = 1}, hb_box(2, 2, 8, 4)},
        {"shrunk to a speck", missile, {HB_FIT_BOUNDS, .shrink = 99}, hb_box(4, 2, 5, 4)},
        {"shrunk boxes", slab, {HB_FIT_BOXES, .shrink = 2}, hb_box(2, 2, 6, 4)},
        {"shrunk capsule",
         slab,
         {HB_FIT_CAPSULE, .inside = true, .shrink = 1},
         hb_capsule(3, 3, 5, 3, 2)},
        {"core", missile, {HB_FIT_CORE, .size = {3, 2}}, hb_box(3, 2, 6, 4)},
        {"disc", missile, {HB_FIT_DISC, .size = {20, 0}}, hb_circle(4.5F, 3, 10)},
        {"blunt tip", missile, {HB_FIT_TIP, .direction = {1, 0}}, hb_point(8.5F, 3)},
        {"forked tip", missile, {HB_FIT_TIP, .direction = {-5, 0}}, hb_point(0.5F, 0.5F)},
        {"slanted tip", missile, {HB_FIT_TIP, .direction = {1, 1}}, hb_point(8.5F, 3.5F)},
        {"deep tip",
         missile,
         {HB_FIT_TIP, .size = {3, 0}, .direction = {1, 0}},
         hb_box(6, 1, 9, 5)},
        {"one pixel", "... .#.", {.type = HB_FIT_CIRCLE}, hb_circle(1.5F, 1.5F, 0.5F)},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_mask *mask = mask_from_text(cases[i].rows);
        check_shape(cases[i].name, fit_mask(mask, cases[i].options), cases[i].wanted);
        hb_mask_destroy(mask);
    }
}

// The fits themselves have no one right answer, but every machine must find the same.
TEST(every_machine_agrees)
{
    rng random = {5};
    uint64_t hash = 0;
    for (int round = 0; round < 40; round++) {
        hb_mask *mask = random_sprite(&random, round % 2);
        const fit made =
            fit_mask(mask, (hb_fit_options){(hb_fit_type)(round % 5), .inside = round % 3 == 0});
        for (const hb_shape *shape = made.shapes; shape < made.shapes + made.count; shape++) {
            hash = hb_hash_step(hash, (uint32_t)hb_units(shape->radius));
            for (int i = 0; i < shape->count; i++) {
                hash = hb_hash_step(hash, (uint32_t)hb_units(shape->points[i].x));
                hash = hb_hash_step(hash, (uint32_t)hb_units(shape->points[i].y));
            }
        }
        hb_mask_destroy(mask);
    }
    assert_int_equal(hash, 0x429bc41a373b54f7U);
}

TEST(bad_arguments_are_named_and_change_nothing)
{
    const struct {
        hb_fit_options options;
        const char *message;
    } cases[] = {
        {{.type = (hb_fit_type)9}, "type is 9"},
        {{HB_FIT_BOXES, .count = 65}, "count is 65"},
        {{HB_FIT_POLYGON, .count = 2}, "count is 2"},
        {{.phantom_cost = -1}, "phantom_cost is -1"},
        {{.missed_cost = 101}, "missed_cost is 101"},
        {{.shrink = -1}, "shrink is -1"},
        {{HB_FIT_CORE, .size = {4, 0}}, "size.y is 0"},
        {{HB_FIT_DISC, .size = {NAN, 0}}, "size.x is"},
        {{.type = HB_FIT_TIP}, "needs a direction"},
        {{HB_FIT_TIP, .direction = {0, INFINITY}}, "direction.y is"},
        {{.reserved = {1}}, "reserved"},
    };
    hb_mask *mask = mask_from_text("##");
    hb_shape shape = hb_box(0, 0, 1, 1);
    int count = -1;
    hb_error error;
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        assert_int_equal(hb_fit_mask(mask, &cases[i].options, &shape, &count, &error),
                         HB_ERR_ARGUMENT);
        CHECK_CONTAINS(error.message, cases[i].message);
    }
    assert_int_equal(hb_fit_mask(NULL, NULL, &shape, &count, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_fit_mask(mask, NULL, NULL, &count, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_fit_frames(&shape, 1, NULL, &shape, &count, NULL), HB_ERR_ARGUMENT);
    const hb_shape far[] = {hb_pixels(mask, 0, 0), hb_pixels(mask, 4095, 4095)};
    assert_int_equal(hb_fit_frames(far, 2, NULL, &shape, &count, &error), HB_ERR_LIMIT);
    CHECK_CONTAINS(error.message, "4097x4096");
    assert_int_equal(count, -1);
    CHECK_OK(hb_fit_frames(NULL, 0, NULL, &shape, &count, NULL));
    assert_int_equal(count, 0);
    hb_mask_destroy(mask);
}

TEST(memory_is_bounded_and_every_allocation_may_fail)
{
    hb_mask *mask = draw(hb_capsule(8, 8, 40, 40, 8), 48, 48);
    for (hb_fit_type type = HB_FIT_BOX; type <= HB_FIT_POLYGON; type++) {
        counting_heap whole = {0};
        fit made = fit_mask(mask, (hb_fit_options){type, .allocator = heap_allocator(&whole)});
        assert_in_range(whole.peak, 1, 36 * 48 * 48);
        assert_int_equal(whole.live, 0);
        for (size_t call = 1; call <= whole.calls; call++) {
            counting_heap heap = {.fail_call = call};
            const hb_fit_options options = {type, .allocator = heap_allocator(&heap)};
            assert_int_equal(hb_fit_mask(mask, &options, made.shapes, &made.count, NULL),
                             HB_ERR_MEMORY);
            assert_int_equal(heap.live, 0);
        }
    }
    hb_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box_equals_brute_force),
        cmocka_unit_test(covered_pixels_are_those_that_the_core_hits),
        cmocka_unit_test(a_drawn_shape_is_found_again),
        cmocka_unit_test(boxes_find_the_arms_of_a_letter),
        cmocka_unit_test(inside_never_touches_a_clear_pixel_and_more_is_never_worse),
        cmocka_unit_test(a_symmetric_ship_gets_a_symmetric_shape),
        cmocka_unit_test(worked_examples),
        cmocka_unit_test(every_machine_agrees),
        cmocka_unit_test(bad_arguments_are_named_and_change_nothing),
        cmocka_unit_test(memory_is_bounded_and_every_allocation_may_fail),
    };
    return RUN_TESTS(tests);
}
