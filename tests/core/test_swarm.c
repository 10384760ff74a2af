// Swarms, against a plain loop over every bullet and target.
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"
#include "swarm/swarm.h"

#include <math.h>

enum { MOST_BULLETS = 6000, MOST_TARGETS = 150, MOST_SHAPES = 5 };

// Packed, as a game's struct may be, so that no field is aligned.
typedef struct __attribute__((packed)) packed_bullet {
    uint8_t flags;
    float y, x, previous_x, previous_y;
    uint16_t shape;
} packed_bullet;

typedef struct scene {
    hb_shape shapes[MOST_SHAPES], target_shapes[MOST_SHAPES];
    hb_target targets[MOST_TARGETS];
    size_t shape_count, target_count, count;
    bool swept, first_hit_only, only_circles;
    float x[MOST_BULLETS], y[MOST_BULLETS], previous_x[MOST_BULLETS], previous_y[MOST_BULLETS];
    uint8_t shape[MOST_BULLETS];
    uint32_t wide_shape[MOST_BULLETS];
    packed_bullet structs[MOST_BULLETS];
    hb_hit expected[MOST_BULLETS * MOST_TARGETS];
    size_t expected_count, skipped_bullets, skipped_targets;
} scene;

static scene s;

static float bad_coordinate(rng *random)
{
    const float bad[] = {NAN, -NAN, INFINITY, -INFINITY, 2097152.25F, -2097152.25F, 3e38F};
    return bad[rng_int(random, 0, (int)HB_COUNT_OF(bad) - 1)];
}

static hb_vec2 random_near(rng *random, hb_vec2 centre, int reach)
{
    const float x = random_coordinate(random, reach), y = random_coordinate(random, reach);
    const float nudge = rng_one_in(random, 8) ? -1e-5F : 0;
    return (hb_vec2){centre.x + x + nudge, centre.y + y};
}

static hb_shape next_shape(rng *random, int reach)
{
    return random_shape(random, s.only_circles ? HB_SHAPE_CIRCLE : random_shape_type(random),
                        reach);
}

static void make_targets(rng *random)
{
    static const int spreads[] = {4, 60, 400, 1000000};
    const int spread = spreads[rng_int(random, 0, 3)];
    const hb_vec2 centre =
        rng_one_in(random, 4) ? (hb_vec2){-HB_MAX_POSITION, HB_MAX_POSITION} : (hb_vec2){0, 0};
    for (size_t i = 0; i < MOST_SHAPES; i++)
        s.target_shapes[i] = next_shape(random, i ? 20 : 90);
    for (size_t i = 0; i < s.target_count; i++) {
        hb_target *target = &s.targets[i];
        target->shape = &s.target_shapes[rng_int(random, 0, MOST_SHAPES - 1)];
        target->at = random_near(random, centre, spread);
        target->previous = random_near(random, target->at, 30);
        target->moved = rng_one_in(random, 2);
        if (rng_one_in(random, 40))
            target->shape = NULL;
    }
}

static void make_bullets(rng *random, bool with_bad_ones)
{
    const int speed = rng_one_in(random, 2) ? 3 : 60;
    for (size_t i = 0; i < s.count; i++) {
        const hb_vec2 near = s.targets[rng_int(random, 0, (int)s.target_count - 1)].at;
        const hb_vec2 at = random_near(random, near, rng_one_in(random, 4) ? 300 : 24);
        const hb_vec2 before = random_near(random, at, rng_one_in(random, 100) ? 3000 : speed);
        float numbers[] = {at.x, at.y, before.x, before.y};
        if (with_bad_ones && rng_one_in(random, 300))
            numbers[rng_int(random, 0, 3)] = bad_coordinate(random);
        s.x[i] = numbers[0];
        s.y[i] = numbers[1];
        s.previous_x[i] = numbers[2];
        s.previous_y[i] = numbers[3];
        s.shape[i] = (uint8_t)rng_int(random, 0, (int)s.shape_count - 1);
        if (with_bad_ones && s.shape_count > 1 && rng_one_in(random, 500))
            s.shape[i] = (uint8_t)(s.shape_count + (size_t)rng_int(random, 0, 2));
        s.wide_shape[i] = s.shape[i];
        s.structs[i] =
            (packed_bullet){0xff, s.y[i], s.x[i], s.previous_x[i], s.previous_y[i], s.shape[i]};
    }
}

static bool is_valid(hb_vec2 at)
{
    return fabsf(at.x) <= HB_MAX_POSITION && fabsf(at.y) <= HB_MAX_POSITION;
}

static bool plain_hit(size_t bullet, const hb_target *target, float *time)
{
    const hb_shape *shape = &s.shapes[s.shape[bullet]];
    const hb_vec2 at = {s.x[bullet], s.y[bullet]};
    hb_impact impact = {0};
    if (!s.swept)
        return hb_overlap(shape, at, target->shape, target->at);
    const bool hit =
        hb_sweep(shape, (hb_vec2){s.previous_x[bullet], s.previous_y[bullet]}, at, target->shape,
                 target->moved ? target->previous : target->at, target->at, &impact);
    *time = impact.time;
    return hit;
}

static void find_expected(void)
{
    s.expected_count = s.skipped_bullets = s.skipped_targets = 0;
    for (const hb_target *target = s.targets; target < s.targets + s.target_count; target++)
        s.skipped_targets += !target->shape || !is_valid(target->at) ||
                             (s.swept && target->moved && !is_valid(target->previous));
    for (uint32_t bullet = 0; bullet < s.count; bullet++) {
        if (!is_valid((hb_vec2){s.x[bullet], s.y[bullet]}) || s.shape[bullet] >= s.shape_count ||
            (s.swept && !is_valid((hb_vec2){s.previous_x[bullet], s.previous_y[bullet]}))) {
            s.skipped_bullets++;
            continue;
        }
        const size_t first = s.expected_count;
        for (hb_hit hit = {bullet, 0, 0}; hit.target < s.target_count; hit.target++) {
            if (!plain_hit(bullet, &s.targets[hit.target], &hit.time))
                continue;
            if (!s.first_hit_only || s.expected_count == first)
                s.expected[s.expected_count++] = hit;
            else if (hit.time < s.expected[first].time)
                s.expected[first] = hit;
        }
    }
}

static const float *float_field(size_t offset)
{
    return (const float *)(const void *)((const char *)s.structs + offset);
}

static hb_bullets view_of_bullets(int layout)
{
    hb_bullets bullets = {s.x,
                          s.y,
                          s.count,
                          .shape = s.shape,
                          .shape_size = 1,
                          .previous_x = s.previous_x,
                          .previous_y = s.previous_y};
    if (layout == 1) {
        bullets.shape = s.wide_shape;
        bullets.shape_size = 4;
    } else if (layout == 2) {
        bullets = (hb_bullets){.x = float_field(offsetof(packed_bullet, x)),
                               .y = float_field(offsetof(packed_bullet, y)),
                               .count = s.count,
                               .stride = sizeof(packed_bullet),
                               .shape = float_field(offsetof(packed_bullet, shape)),
                               .shape_size = 2,
                               .previous_x = float_field(offsetof(packed_bullet, previous_x)),
                               .previous_y = float_field(offsetof(packed_bullet, previous_y))};
    }
    if (s.shape_count == 1)
        bullets.shape = NULL;
    if (!s.swept)
        bullets.previous_x = bullets.previous_y = NULL;
    bullets.first_hit_only = s.first_hit_only;
    return bullets;
}

static void check_hit(hb_hit got, size_t index, int round)
{
    CHECK(index < s.expected_count, "round %d: too many hits", round);
    const hb_hit want = s.expected[index];
    CHECK(got.bullet == want.bullet && got.target == want.target && got.time == want.time,
          "round %d, hit %zu: bullet %u, target %u at %g; expected %u, %u at %g", round, index,
          got.bullet, got.target, (double)got.time, want.bullet, want.target, (double)want.time);
}

static void check_scene(hb_swarm *swarm, int layout, size_t capacity, int round)
{
    const hb_bullets bullets = view_of_bullets(layout);
    hb_hits hits = {.items = malloc(capacity * sizeof(hb_hit)), .capacity = capacity};
    size_t seen = 0;
    do {
        CHECK_OK(hb_swarm_test(swarm, &bullets, s.targets, s.target_count, &hits, NULL));
        for (size_t i = 0; i < hits.count; i++)
            check_hit(hits.items[i], seen++, round);
        CHECK(hits.more == (seen < s.expected_count), "round %d: hits are missing", round);
    } while (hits.more);
    assert_int_equal(hits.skipped_bullets, s.skipped_bullets);
    assert_int_equal(hits.skipped_targets, s.skipped_targets);
    free(hits.items);

    hb_hit first;
    assert_int_equal(hb_swarm_any(swarm, &bullets, s.targets, s.target_count, &first), seen > 0);
    if (seen)
        check_hit(first, 0, round);
}

static void check_random_scenes(uint64_t seed, int rounds, bool swept)
{
    static const int target_counts[] = {1, 1, 2, 4, 9, 64, MOST_TARGETS};
    static const size_t cache_sizes[] = {0, 0, 1, 8192};
    rng random = {seed};
    size_t hit_count = 0;
    for (int round = 0; round < rounds; round++) {
        s.swept = swept;
        s.first_hit_only = rng_one_in(&random, 4);
        s.shape_count = round % 2 ? 1 : MOST_SHAPES;
        s.target_count = (size_t)target_counts[round % 7];
        s.count = (size_t)rng_int(&random, 0,
                                  s.only_circles ? MOST_BULLETS / 2
                                                 : MOST_BULLETS / (int)(1 + s.target_count / 10));
        for (size_t i = 0; i < s.shape_count; i++)
            s.shapes[i] = next_shape(&random, 8);
        const hb_swarm_options options = {.cache_bytes = cache_sizes[rng_int(&random, 0, 3)]};
        hb_swarm *swarm;
        CHECK_OK(hb_swarm_create(s.shapes, s.shape_count, &options, &swarm, NULL));

        // New targets may reuse the old ones' memory, which must not revive their tables.
        for (int frame = 0; frame < 2; frame++) {
            make_targets(&random);
            make_bullets(&random, frame);
            find_expected();
            hit_count += s.expected_count;
            check_scene(swarm, 0, s.expected_count + !s.expected_count, round);
            check_scene(swarm, 1, 1 + s.expected_count / 40, round);
            check_scene(swarm, 2, 1 + s.expected_count / 3, round);
            for (size_t i = 0; i < MOST_SHAPES; i++)
                free_shape(&s.target_shapes[i]);
        }
        hb_swarm_destroy(swarm);
        for (size_t i = 0; i < s.shape_count; i++)
            free_shape(&s.shapes[i]);
    }
    assert_true(hit_count > 100 * (size_t)rounds);
}

TEST(scenes_of_circles_match_a_plain_loop)
{
    s.only_circles = true;
    check_random_scenes(3, 56, false);
    s.only_circles = false;
}

TEST(random_scenes_match_a_plain_loop)
{
    check_random_scenes(1, 84, false);
}

TEST(swept_scenes_match_a_plain_loop)
{
    check_random_scenes(2, 42, true);
}

// Walks a bullet in single cells across a target's edge, long after its tables have been built.
TEST(tables_keep_the_edge_exact)
{
    rng random = {2};
    s.swept = s.first_hit_only = false;
    s.shape_count = s.target_count = 1;
    s.count = MOST_BULLETS;
    for (int round = 0; round < 24; round++) {
        const hb_shape convex = random_shape(&random, (hb_shape_type)(1 + round % 5), 3);
        const hb_shape mask = hb_pixels(mask_from_text(".##. #..# .###"), -2, -1);
        s.shapes[0] = round % 2 ? convex : mask;
        s.target_shapes[0] = round % 2 ? mask : convex;
        s.targets[0] = (hb_target){s.target_shapes, .at = random_near(&random, (hb_vec2){0, 0}, 1)};
        hb_swarm *swarm;
        CHECK_OK(hb_swarm_create(s.shapes, 1, NULL, &swarm, NULL));
        for (size_t i = 0; i < s.count; i++) {
            s.x[i] = (float)i / HB_GRID - 12;
            s.y[i] = random_coordinate(&random, 6);
            s.shape[i] = 0;
        }
        find_expected();
        for (int again = 0; again < 3; again++)
            check_scene(swarm, 0, MOST_BULLETS, round);
        hb_swarm_destroy(swarm);
        hb_mask_destroy((hb_mask *)mask.mask);
    }
}

// Boxes of 8 px in rows of 12, and bullets of radius 2 near them.
static hb_swarm *make_lattice(rng *random, float pitch, bool swept)
{
    s.swept = swept;
    s.first_hit_only = false;
    s.shape_count = 1;
    s.target_count = MOST_TARGETS;
    s.count = 1000;
    s.shapes[0] = hb_circle(0, 0, 2);
    s.target_shapes[0] = hb_box(0, 0, 8, 8);
    for (size_t i = 0; i < MOST_TARGETS; i++) {
        const size_t column = i % 12, row = i / 12;
        s.targets[i] =
            (hb_target){s.target_shapes, .at = {pitch * (float)column, pitch * (float)row}};
    }
    make_bullets(random, false);
    hb_swarm *swarm;
    CHECK_OK(hb_swarm_create(s.shapes, 1, NULL, &swarm, NULL));
    return swarm;
}

TEST(evenly_spaced_targets_do_not_share_cells)
{
    rng random = {3};
    for (int pitch = 32; pitch <= 65536; pitch *= 2) {
        hb_swarm *swarm = make_lattice(&random, (float)pitch, false);
        find_expected();
        check_scene(swarm, 0, 16, pitch);
        const hb_target_grid *grid = &swarm->grid;
        const size_t cells = (size_t)1 << (grid->map.column_bits + grid->map.row_bits);
        for (size_t cell = HB_CELL_FIRST; cell < HB_CELL_FIRST + cells; cell++)
            CHECK(grid->starts[cell + 1] - grid->starts[cell] <= 9, "%d px apart: crowded", pitch);
        hb_swarm_destroy(swarm);
    }
}

TEST(a_few_fast_bullets_meet_only_the_targets_on_their_way)
{
    rng random = {4};
    hb_swarm *swarm = make_lattice(&random, 20, true);
    memcpy(s.previous_x, s.x, sizeof s.x);
    memcpy(s.previous_y, s.y, sizeof s.y);
    // The span is taken from even bullets.
    for (size_t i = 1; i < s.count; i += 2) {
        s.previous_x[i] += random_coordinate(&random, i % 8 == 1 ? 400 : 40);
        s.previous_y[i] += random_coordinate(&random, i % 8 == 1 ? 400 : 40);
    }
    find_expected();
    check_scene(swarm, 0, s.expected_count, 0);
    check_scene(swarm, 1, 7, 1);

    const hb_ibox second_and_third = {24, 4, 44, 5};
    assert_int_equal(
        hb_target_grid_list(&swarm->grid, swarm->target_windows, s.target_count, second_and_third),
        2);
    assert_memory_equal(swarm->grid.listed, ((uint32_t[]){1, 2}), 2 * sizeof(uint32_t));
    hb_swarm_destroy(swarm);
}

// They force cells so coarse that the small ones share a few.
TEST(huge_targets_do_not_hide_small_ones)
{
    rng random = {6};
    for (int swept = 0; swept < 2; swept++) {
        hb_swarm *swarm = make_lattice(&random, 20, swept);
        s.target_shapes[1] = hb_box(0, 0, 16000, 16000);
        for (size_t i = 0; i < s.target_count; i += 5)
            s.targets[i] = (hb_target){&s.target_shapes[1], .at = {200 + 500 * (float)i, 200}};
        find_expected();
        assert_true(s.expected_count > 100);
        check_scene(swarm, 0, 50, swept);
        hb_swarm_destroy(swarm);
    }
}

TEST(resuming_sorts_the_targets_again_only_after_another_call)
{
    rng random = {5};
    hb_swarm *swarm = make_lattice(&random, 20, false);
    find_expected();
    const hb_bullets bullets = view_of_bullets(0);
    hb_hit hit;
    hb_hits hits = {.items = &hit, .capacity = 1};
    for (size_t i = 0; i < s.expected_count; i++) {
        const bool interrupted = i % 5 == 0;
        if (interrupted)
            assert_true(hb_swarm_any(swarm, &bullets, s.targets + 70, 70, NULL));
        const uint64_t before = swarm->call;
        CHECK_OK(hb_swarm_test(swarm, &bullets, s.targets, s.target_count, &hits, NULL));
        check_hit(hit, i, 0);
        assert_int_equal(swarm->call != before, interrupted);
    }
    assert_false(hits.more);
    hb_swarm_destroy(swarm);
}

TEST(only_more_targets_allocate)
{
    counting_heap heap = {0};
    const hb_swarm_options options = {.allocator = heap_allocator(&heap)};
    hb_shape shape = hb_pixels(mask_from_text("## ##"), 0, 0);
    hb_swarm *swarm;
    CHECK_OK(hb_swarm_create(&shape, 1, &options, &swarm, NULL));
    for (size_t i = 0; i < MOST_TARGETS; i++)
        s.targets[i] = (hb_target){&shape, .at = {10 * (float)i, 0}};
    memset(s.x, 0, sizeof s.x);
    memset(s.y, 0, sizeof s.y);
    hb_bullets bullets = {s.x, s.y, .count = 1};
    hb_hits hits = {.items = s.expected, .capacity = MOST_BULLETS};

    heap.fail_call = heap.calls + 1;
    assert_int_equal(hb_swarm_test(swarm, &bullets, s.targets, MOST_TARGETS, &hits, NULL),
                     HB_ERR_MEMORY);
    assert_true(hb_swarm_any(swarm, &bullets, s.targets, 64, NULL));
    CHECK_OK(hb_swarm_test(swarm, &bullets, s.targets, MOST_TARGETS, &hits, NULL));

    const size_t calls = heap.calls;
    bullets.count = MOST_BULLETS;
    CHECK_OK(hb_swarm_test(swarm, &bullets, s.targets, MOST_TARGETS, &hits, NULL));
    assert_int_equal(hits.count, MOST_BULLETS);
    assert_int_equal(heap.calls, calls);
    hb_swarm_destroy(swarm);
    assert_int_equal(heap.live, 0);

    for (size_t call = 1; call <= 3; call++) {
        heap = (counting_heap){.fail_call = call};
        assert_int_equal(hb_swarm_create(&shape, 1, &options, &swarm, NULL), HB_ERR_MEMORY);
        assert_int_equal(heap.live, 0);
    }
    free_shape(&shape);
}

TEST(every_byte_past_the_shapes_is_skipped)
{
    enum { COUNT = 19 };
    static hb_shape shapes[257];
    static const float zeros[COUNT];
    for (size_t i = 0; i < HB_COUNT_OF(shapes); i++)
        shapes[i] = hb_point(0, 0);
    static const size_t limits[] = {1, 2, 127, 128, 129, 255, 256, 257};
    for (size_t i = 0; i < HB_COUNT_OF(limits); i++) {
        hb_swarm *swarm;
        CHECK_OK(hb_swarm_create(shapes, limits[i], NULL, &swarm, NULL));
        for (size_t value = 0; value < 256; value++) {
            uint8_t indices[COUNT] = {0};
            indices[value % COUNT] = (uint8_t)value;
            const hb_bullets bullets = {zeros, zeros, COUNT, .shape = indices, .shape_size = 1};
            hb_hits hits = {.items = s.expected, .capacity = COUNT};
            CHECK_OK(hb_swarm_test(swarm, &bullets, &(hb_target){.shape = shapes}, 1, &hits, NULL));
            CHECK(hits.skipped_bullets == (value >= limits[i]), "index %zu of %zu shapes", value,
                  limits[i]);
        }
        hb_swarm_destroy(swarm);
    }
}

TEST(a_target_keeps_its_edges_on_either_side_of_zero)
{
    enum { COUNT = 64 };
    static const float starts[] = {-100, -9, -8, -4, 0, 1, 2, 100};
    const hb_shape point = hb_point(0, 0), box = hb_box(0, 0, 8, 8);
    hb_swarm *swarm;
    CHECK_OK(hb_swarm_create(&point, 1, NULL, &swarm, NULL));
    for (size_t i = 0; i < HB_COUNT_OF(starts); i++) {
        const float start = starts[i], cell = 1.0F / HB_GRID;
        float x[COUNT] = {start - cell, start, start + 8 - cell, start + 8}, y[COUNT];
        for (size_t j = 0; j < COUNT; j++) {
            x[j] = j < 4 ? x[j] : -HB_MAX_POSITION;
            y[j] = start;
        }
        x[i + 4] = (i % 2 ? 1.0F : -1.0F) * (HB_MAX_POSITION + 0.25F);
        hb_hits hits = {.items = s.expected, .capacity = COUNT};
        CHECK_OK(hb_swarm_test(swarm, &(hb_bullets){x, y, .count = COUNT},
                               &(hb_target){&box, .at = {start, start}}, 1, &hits, NULL));
        CHECK(hits.count == 2 && hits.items[0].bullet == 1 && hits.items[1].bullet == 2 &&
                  hits.skipped_bullets == 1,
              "from %g: %zu hits, %zu skipped", start, hits.count, hits.skipped_bullets);
    }
    hb_swarm_destroy(swarm);
}

// What the swarm learns of a skipped target must not be kept for its shape, nor the other way
// round.
TEST(a_skipped_target_is_hit_once_it_is_back)
{
    enum { BULLETS = 32 };
    static const float zeros[BULLETS];
    const hb_shape shape = hb_circle(0, 0, 4);
    const hb_bullets bullets = {zeros, zeros, .count = BULLETS};
    for (unsigned skipped = 0; skipped < 1 << 6; skipped++) {
        hb_swarm *swarm;
        CHECK_OK(hb_swarm_create(&shape, 1, NULL, &swarm, NULL));
        for (int call = 0; call < 3; call++) {
            const unsigned first = skipped >> 2 * call & 1, second = skipped >> (2 * call + 1) & 1;
            const hb_target targets[] = {{&shape, .at.x = first ? NAN : 0},
                                         {&shape, .at.x = second ? NAN : 0}};
            hb_hit found[2 * BULLETS];
            hb_hits hits = {.items = found, .capacity = HB_COUNT_OF(found)};
            CHECK_OK(hb_swarm_test(swarm, &bullets, targets, 2, &hits, NULL));
            CHECK(hits.count == (size_t)BULLETS * (2 - first - second),
                  "pattern %u, call %d: %zu hits", skipped, call, hits.count);
        }
        hb_swarm_destroy(swarm);
    }
}

TEST(bad_arguments_end_the_loop)
{
    const hb_shape shapes[] = {hb_point(0, 0), hb_circle(0, 0, -1)};
    const float zero = 0;
    const struct {
        hb_bullets bullets;
        const char *says;
    } cases[] = {
        {{.x = &zero, .count = 1}, "x and y"},
        {{&zero, &zero, 1, .stride = 2}, "stride"},
        {{&zero, &zero, 1, .shape = &zero}, "shape_size"},
        {{&zero, &zero, 1, .shape = &zero, .shape_size = 4, .shape_stride = 2}, "shape_stride"},
        {{&zero, &zero, 1, .previous_x = &zero}, "previous_y"},
        {{&zero, &zero, 1, .reserved = {1}}, "reserved"},
    };
    hb_swarm *swarm;
    hb_error error;
    assert_int_equal(hb_swarm_create(shapes, 2, NULL, &swarm, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "shape 1");
    CHECK_OK(hb_swarm_create(shapes, 1, NULL, &swarm, NULL));
    const hb_target target = {.shape = shapes};
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_hits hits = {.items = s.expected, .capacity = 1, .count = 1, .more = true};
        assert_int_equal(hb_swarm_test(swarm, &cases[i].bullets, &target, 1, &hits, &error),
                         HB_ERR_ARGUMENT);
        CHECK_CONTAINS(error.message, cases[i].says);
        assert_false(hits.more || hits.count);
        assert_false(hb_swarm_any(swarm, &cases[i].bullets, &target, 1, NULL));
    }
    hb_hits hits = {.items = s.expected, .capacity = 1};
    CHECK_OK(hb_swarm_test(swarm, &(hb_bullets){0}, &target, 1, &hits, NULL));
    CHECK_OK(hb_swarm_test(swarm, &(hb_bullets){&zero, &zero, .count = 1}, NULL, 0, &hits, NULL));
    assert_int_equal(hits.count, 0);
    hb_swarm_destroy(swarm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_match_a_plain_loop),
        cmocka_unit_test(scenes_of_circles_match_a_plain_loop),
        cmocka_unit_test(swept_scenes_match_a_plain_loop),
        cmocka_unit_test(tables_keep_the_edge_exact),
        cmocka_unit_test(evenly_spaced_targets_do_not_share_cells),
        cmocka_unit_test(a_few_fast_bullets_meet_only_the_targets_on_their_way),
        cmocka_unit_test(huge_targets_do_not_hide_small_ones),
        cmocka_unit_test(resuming_sorts_the_targets_again_only_after_another_call),
        cmocka_unit_test(only_more_targets_allocate),
        cmocka_unit_test(every_byte_past_the_shapes_is_skipped),
        cmocka_unit_test(a_target_keeps_its_edges_on_either_side_of_zero),
        cmocka_unit_test(a_skipped_target_is_hit_once_it_is_back),
        cmocka_unit_test(bad_arguments_end_the_loop),
    };
    return RUN_TESTS(tests);
}
