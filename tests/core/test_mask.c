// Masks and pair tables, against plain loops over one byte a pixel.
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"

#include <limits.h>

enum { MOST_SIDE = 140 };

typedef struct picture {
    int width, height;
    uint8_t pixels[MOST_SIDE * MOST_SIDE];
    hb_mask *mask;
} picture;

static void make_picture(rng *random, picture *made, int most_side)
{
    made->width = rng_int(random, 1, most_side);
    made->height = rng_int(random, 1, most_side);
    random_pixels(random, made->pixels, made->width, made->height);
    made->mask = mask_from_bytes(made->pixels, made->width, made->height);
}

static bool pixel(const picture *from, int x, int y)
{
    return x >= 0 && y >= 0 && x < from->width && y < from->height &&
           from->pixels[y * from->width + x];
}

static void check_offset(const picture *a, const picture *b, int dx, int dy)
{
    int area = 0, first_x = -1, first_y = -1;
    for (int y = dy > 0 ? dy : 0; y < a->height && y < dy + b->height; y++) {
        for (int x = dx > 0 ? dx : 0; x < a->width && x < dx + b->width; x++) {
            if (pixel(a, x, y) && pixel(b, x - dx, y - dy) && area++ == 0) {
                first_x = x;
                first_y = y;
            }
        }
    }
    int x = -1, y = -1;
    assert_int_equal(hb_mask_overlap(a->mask, b->mask, dx, dy), area > 0);
    assert_int_equal(hb_mask_overlap_area(a->mask, b->mask, dx, dy), area);
    assert_int_equal(hb_mask_overlap_first(a->mask, b->mask, dx, dy, &x, &y), area > 0);
    assert_int_equal(x, first_x);
    assert_int_equal(y, first_y);
}

TEST(overlap_matches_the_pixels)
{
    static picture a, b;
    rng random = {1};
    for (int round = 0; round < 400; round++) {
        make_picture(&random, &a, round % 2 ? MOST_SIDE : 40);
        make_picture(&random, &b, round % 3 ? MOST_SIDE : 40);
        for (int i = 0; i < 60; i++) {
            const int dx = rng_int(&random, -b.width - 1, a.width + 1);
            check_offset(&a, &b, dx, rng_int(&random, -b.height - 1, a.height + 1));
        }
        hb_mask_destroy(a.mask);
        hb_mask_destroy(b.mask);
    }
}

TEST(a_pair_table_has_every_answer)
{
    static picture a, b;
    rng random = {2};
    for (int round = 0; round < 120; round++) {
        make_picture(&random, &a, round % 2 ? MOST_SIDE : 20);
        make_picture(&random, &b, round % 3 ? 70 : MOST_SIDE);
        hb_pair *pair;
        CHECK_OK(hb_pair_create(a.mask, b.mask, &pair, NULL));
        for (int dy = -b.height - 1; dy <= a.height + 1; dy++)
            for (int dx = -b.width - 1; dx <= a.width + 1; dx++)
                CHECK(hb_pair_overlap(pair, dx, dy) == hb_mask_overlap(a.mask, b.mask, dx, dy) &&
                          hb_pair_overlap(pair, dx, dy) == (hb_pair_overlap)(pair, dx, dy),
                      "round %d, offset %d,%d", round, dx, dy);
        hb_pair_destroy(pair);
        hb_mask_destroy(a.mask);
        hb_mask_destroy(b.mask);
    }
}

TEST(runs_are_found_from_any_column)
{
    static picture a;
    rng random = {9};
    for (int round = 0; round < 40; round++) {
        make_picture(&random, &a, 100);
        for (int y = -1; y <= a.height; y++) {
            for (int x = -2; x <= a.width; x++) {
                int first = x, start = -7, end = -7;
                while (first < a.width && !pixel(&a, first, y))
                    first++;
                int last = first;
                while (pixel(&a, last, y))
                    last++;
                const bool found = hb_mask_find_run(a.mask, x, y, &start, &end);
                CHECK(found == (first < last) && start == (found ? first : -7) &&
                          end == (found ? last : -7),
                      "round %d, from %d,%d", round, x, y);
            }
        }
        hb_mask_destroy(a.mask);
    }
    assert_false(hb_mask_find_run(NULL, 0, 0, NULL, NULL));
}

TEST(pixels_bounds_and_area_read_back)
{
    static picture a;
    rng random = {3};
    for (int round = 0; round < 200; round++) {
        make_picture(&random, &a, 100);
        hb_pixel_box box = {INT_MAX, INT_MAX, 0, 0};
        int area = 0;
        for (int y = -1; y <= a.height; y++) {
            for (int x = -1; x <= a.width; x++) {
                CHECK(hb_mask_get(a.mask, x, y) == pixel(&a, x, y), "pixel %d,%d", x, y);
                if (!pixel(&a, x, y))
                    continue;
                area++;
                box = (hb_pixel_box){x < box.x0 ? x : box.x0, y < box.y0 ? y : box.y0,
                                     x < box.x1 ? box.x1 : x + 1, y + 1};
            }
        }
        const hb_pixel_box want = area ? box : (hb_pixel_box){0}, got = hb_mask_bounds(a.mask);
        assert_memory_equal(&got, &want, sizeof want);
        assert_int_equal(hb_mask_area(a.mask), area);
        assert_int_equal(hb_mask_width(a.mask), a.width);
        assert_int_equal(hb_mask_height(a.mask), a.height);
        hb_mask_destroy(a.mask);
    }
}

static int count_around(const picture *from, int x, int y, int distance)
{
    int count = 0;
    for (int v = -distance; v <= distance; v++)
        for (int u = -distance; u <= distance; u++)
            count += pixel(from, x + u, y + v);
    return count;
}

TEST(grow_and_shrink_by_a_square)
{
    static picture a;
    rng random = {4};
    for (int round = 0; round < 90; round++) {
        const int by = round == 0 ? 70 : round % 7, side = 2 * by + 1;
        make_picture(&random, &a, round == 0 ? 3 : 70);
        hb_mask *grown, *shrunk;
        CHECK_OK(hb_mask_grow(a.mask, by, &grown, NULL));
        CHECK_OK(hb_mask_shrink(a.mask, by, &shrunk, NULL));
        assert_int_equal(hb_mask_width(grown), a.width + 2 * by);
        assert_int_equal(hb_mask_height(shrunk), a.height);
        for (int y = -by; y < a.height + by; y += 1 + by / 10) {
            for (int x = -by; x < a.width + by; x++) {
                const int count = count_around(&a, x, y, by);
                CHECK(hb_mask_get(grown, x + by, y + by) == (count > 0), "grown at %d,%d", x, y);
                CHECK(hb_mask_get(shrunk, x, y) == (count == side * side), "shrunk at %d,%d", x, y);
            }
        }
        hb_mask_destroy(a.mask);
        hb_mask_destroy(grown);
        hb_mask_destroy(shrunk);
    }
}

static void check_only_hit(hb_mask *a, hb_mask *b, int hit_dx)
{
    hb_pair *pair;
    CHECK_OK(hb_pair_create(a, b, &pair, NULL));
    for (int dx = -200; dx <= 200; dx++) {
        CHECK(hb_mask_overlap(a, b, dx, 0) == (dx == hit_dx), "dx %d", dx);
        CHECK(hb_mask_overlap(b, a, -dx, 0) == (dx == hit_dx), "dx %d, swapped", dx);
        CHECK(hb_pair_overlap(pair, dx, 0) == (dx == hit_dx), "dx %d, by table", dx);
    }
    hb_pair_destroy(pair);
    hb_mask_destroy(a);
    hb_mask_destroy(b);
}

TEST(word_boundaries_and_negative_offsets)
{
    for (int word = 32; word <= 128; word *= 2) {
        for (int width = word - 1; width <= word + 1; width++) {
            check_only_hit(mask_with_one_pixel(width, 1, width - 1, 0), mask_from_text("#"),
                           width - 1);
            // A second pixel on another row keeps the blank columns from being trimmed away.
            uint8_t pixels[2 * 129] = {0};
            pixels[width - 1] = pixels[width] = 1;
            check_only_hit(mask_from_bytes(pixels, width, 2), mask_from_text("#"), width - 1);
        }
    }
    check_only_hit(mask_from_text("#.."), mask_with_one_pixel(70, 1, 66, 0), -66);
}

TEST(any_offset_is_safe)
{
    static const int offsets[] = {INT_MIN, INT_MIN + 1, -65536, 65536, INT_MAX - 1, INT_MAX};
    hb_mask *mask = mask_from_text(".## ###");
    hb_pair *pair;
    CHECK_OK(hb_pair_create(mask, mask, &pair, NULL));
    for (size_t i = 0; i < HB_COUNT_OF(offsets); i++) {
        const int far = offsets[i];
        assert_false(hb_mask_overlap(mask, mask, far, 0) || hb_mask_overlap(mask, mask, 0, far));
        assert_false(hb_pair_overlap(pair, far, 0) || hb_pair_overlap(pair, 0, far));
        assert_false(hb_mask_overlap_first(mask, mask, far, far, NULL, NULL));
        assert_false(hb_mask_get(mask, far, 0) || hb_mask_get(mask, 1, far));
        assert_int_equal(hb_mask_overlap_area(mask, mask, far, far), 0);
    }
    assert_false(hb_mask_overlap(NULL, mask, 0, 0) || hb_pair_overlap(NULL, 0, 0));
    hb_pair_destroy(pair);
    hb_mask_destroy(mask);
}

static void check_row(const hb_mask *mask, int y, const char *row)
{
    assert_int_equal(hb_mask_width(mask), strlen(row));
    for (int x = 0; row[x]; x++)
        CHECK(hb_mask_get(mask, x, y) == (row[x] == '#'), "pixel %d of %s", x, row);
}

TEST(threshold_key_and_stride)
{
    static const uint8_t rgba[] = {9,   9,   9, 0, 9, 9,   9, 127, 9, 9,   9, 128, 255, 255,
                                   255, 255, 1, 2, 3, 255, 3, 2,   1, 255, 1, 2,   3,   0};
    static const struct {
        hb_mask_options options;
        const char *rows[2];
    } cases[] = {
        {{.stride = 16}, {".##", "##."}},
        {{.stride = 16, .alpha_threshold = 127}, {"..#", "##."}},
        {{.stride = 16, .use_key = true, .key = 0x010203}, {".##", ".#."}},
        {{.stride = 16, .key = 0x010203}, {".##", "##."}},
        {{.alpha_threshold = 255}, {"...", "..."}},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_mask *mask;
        CHECK_OK(hb_mask_from_rgba(rgba, 3, 2, &cases[i].options, &mask, NULL));
        check_row(mask, 0, cases[i].rows[0]);
        check_row(mask, 1, cases[i].rows[1]);
        hb_mask_destroy(mask);
    }
}

TEST(bits_start_at_the_top_of_a_byte)
{
    static const uint8_t bits[] = {0x81, 0x7f, 0xff, 0x40, 0x80};
    hb_mask *mask;
    CHECK_OK(hb_mask_from_bits(bits, 10, 2, &(hb_mask_options){.stride = 3}, &mask, NULL));
    check_row(mask, 0, "#......#.#");
    check_row(mask, 1, ".#......#.");
    assert_int_equal(hb_mask_area(mask), 5);
    hb_mask_destroy(mask);
}

TEST(bad_arguments_are_named)
{
    static const uint8_t rgba[16] = {0};
    static const struct {
        int width, height;
        hb_mask_options options;
        hb_status status;
        const char *says;
    } cases[] = {
        {0, 1, {0}, HB_ERR_ARGUMENT, "0x1"},
        {1, -1, {0}, HB_ERR_ARGUMENT, "1x-1"},
        {HB_MAX_EXTENT + 1, 1, {0}, HB_ERR_LIMIT, "16384"},
        {2, 2, {.stride = 7}, HB_ERR_ARGUMENT, "stride"},
        {2, 2, {.stride = SIZE_MAX}, HB_ERR_LIMIT, "stride"},
        {1, 1, {.use_key = true, .key = 0xff000000}, HB_ERR_ARGUMENT, "key"},
        {1, 1, {.reserved = {0, 1}}, HB_ERR_ARGUMENT, "reserved"},
    };
    hb_mask *valid = mask_from_text("#"), *mask;
    hb_error error;
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        mask = valid;
        assert_int_equal(hb_mask_from_rgba(rgba, cases[i].width, cases[i].height, &cases[i].options,
                                           &mask, &error),
                         cases[i].status);
        assert_null(mask);
        assert_int_equal(error.status, cases[i].status);
        CHECK_CONTAINS(error.message, cases[i].says);
    }
    assert_int_equal(hb_mask_from_rgba(NULL, 1, 1, NULL, &mask, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_mask_grow(valid, -1, &mask, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_mask_grow(valid, INT_MAX, &mask, NULL), HB_ERR_LIMIT);
    CHECK_OK(hb_mask_shrink(valid, INT_MAX, &mask, NULL));
    assert_int_equal(hb_mask_area(mask), 0);
    hb_mask_destroy(mask);
    hb_mask_destroy(valid);
}

static hb_mask *repeating_mask(uint8_t byte, int width, int height, counting_heap *heap)
{
    const size_t size = (size_t)(width + 7) / 8 * (size_t)height;
    uint8_t *bits = malloc(size);
    CHECK(bits, "no memory");
    memset(bits, byte, size);
    hb_mask *mask;
    const hb_mask_options options = {.allocator = heap_allocator(heap)};
    CHECK_OK(hb_mask_from_bits(bits, width, height, &options, &mask, NULL));
    free(bits);
    return mask;
}

TEST(a_mask_takes_at_most_two_bits_a_pixel)
{
    for (int width = 64; width <= 200; width++) {
        counting_heap heap = {0};
        hb_mask *mask = repeating_mask(0xff, width, 64, &heap);
        assert_in_range(heap.live * 8, (size_t)width * 64, 2 * (size_t)width * 64);
        hb_mask_destroy(mask);
        assert_int_equal(heap.live, 0);
    }
}

TEST(pair_tables_past_the_limits_are_refused)
{
    counting_heap heap = {0};
    hb_mask *wide = repeating_mask(0xff, HB_MAX_EXTENT, 1, &heap);
    hb_mask *tall = repeating_mask(0xff, 1, HB_MAX_EXTENT, &heap);
    hb_mask *speckled = repeating_mask(0xaa, 1024, 1024, &heap);
    hb_pair *pair;
    hb_error error;
    assert_int_equal(hb_pair_create(wide, tall, &pair, &error), HB_ERR_LIMIT);
    CHECK_CONTAINS(error.message, "16384x16384");
    assert_int_equal(hb_pair_create(speckled, speckled, &pair, &error), HB_ERR_LIMIT);
    CHECK_CONTAINS(error.message, "speckled");
    CHECK_OK(hb_pair_create(wide, wide, &pair, NULL));
    assert_true(hb_pair_overlap(pair, 1 - HB_MAX_EXTENT, 0));
    assert_false(hb_pair_overlap(pair, HB_MAX_EXTENT, 0));
    hb_pair_destroy(pair);
    hb_mask_destroy(wide);
    hb_mask_destroy(tall);
    hb_mask_destroy(speckled);
}

static hb_status make_everything(counting_heap *heap)
{
    const hb_mask_options options = {.allocator = heap_allocator(heap)};
    hb_mask *masks[4] = {0};
    hb_pair *pair = NULL;
    hb_status status = hb_mask_from_bits((const uint8_t[]){0xf0}, 5, 1, &options, &masks[0], NULL);
    if (!status)
        status = hb_mask_grow(masks[0], 2, &masks[1], NULL);
    if (!status)
        status = hb_mask_shrink(masks[1], 1, &masks[2], NULL);
    if (!status)
        status = hb_mask_transform(masks[2], (hb_pose){.angle = 30}, &masks[3], NULL);
    if (!status)
        status = hb_pair_create(masks[3], masks[0], &pair, NULL);
    hb_pair_destroy(pair);
    for (size_t i = 0; i < HB_COUNT_OF(masks); i++)
        hb_mask_destroy(masks[i]);
    return status;
}

TEST(every_allocation_may_fail)
{
    counting_heap whole = {0};
    CHECK_OK(make_everything(&whole));
    for (size_t call = 1; call <= whole.calls; call++) {
        counting_heap heap = {.fail_call = call};
        assert_int_equal(make_everything(&heap), HB_ERR_MEMORY);
        assert_int_equal(heap.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_matches_the_pixels),
        cmocka_unit_test(a_pair_table_has_every_answer),
        cmocka_unit_test(runs_are_found_from_any_column),
        cmocka_unit_test(pixels_bounds_and_area_read_back),
        cmocka_unit_test(grow_and_shrink_by_a_square),
        cmocka_unit_test(word_boundaries_and_negative_offsets),
        cmocka_unit_test(any_offset_is_safe),
        cmocka_unit_test(threshold_key_and_stride),
        cmocka_unit_test(bits_start_at_the_top_of_a_byte),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(a_mask_takes_at_most_two_bits_a_pixel),
        cmocka_unit_test(pair_tables_past_the_limits_are_refused),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return RUN_TESTS(tests);
}
