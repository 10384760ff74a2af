// Swarms with angles, with targets of every size, and with targets that change between calls,
// against a plain loop over posed shapes.
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"

#include <math.h>

enum { BULLETS = 700, MOST_TARGETS = 140, SHAPES = 3 };

typedef struct bullet {
    hb_vec2 at, was;
    float angle;
    uint32_t shape;
} bullet;

typedef struct field {
    rng random;
    hb_vec2 centre;
    hb_shape shapes[SHAPES], target_shapes[MOST_TARGETS];
    hb_target targets[MOST_TARGETS];
    bullet bullets[BULLETS];
    hb_bullets view;
    size_t target_count;
    hb_swarm *swarm;
} field;

static hb_vec2 somewhere(field *f, hb_vec2 around, int reach)
{
    const float x = random_coordinate(&f->random, reach);
    return (hb_vec2){around.x + x, around.y + random_coordinate(&f->random, reach)};
}

// Mostly small, and now and then a laser or a zone.
static hb_shape any_target_shape(field *f, int giants_one_in)
{
    if (!rng_one_in(&f->random, giants_one_in))
        return random_shape(&f->random, random_shape_type(&f->random), 20);
    const hb_vec2 end = somewhere(f, (hb_vec2){0, 0}, rng_one_in(&f->random, 4) ? 12000 : 700);
    const float width = rng_float(&f->random, 1, 6);
    const hb_vec2 sliver[] = {{-end.x, -end.y}, {end.x, end.y}, {end.x + width, end.y - width}};
    switch (rng_int(&f->random, 0, 3)) {
    case 0:
        return hb_box(0, 0, end.x, end.y);
    case 1:
        return hb_box(-end.x, 0, end.x, width);
    case 2:
        return hb_capsule(-end.x, -end.y, end.x, end.y, width);
    default:
        return hb_polygon(sliver, 3);
    }
}

// Some targets get a new shape in the old one's place, and all of them move.
static void play(field *f, int giants_one_in)
{
    for (size_t i = 0; i < f->target_count; i++) {
        if (!f->targets[i].shape || rng_one_in(&f->random, 4)) {
            free_shape(&f->target_shapes[i]);
            f->target_shapes[i] = any_target_shape(f, giants_one_in);
        }
        const hb_vec2 at = somewhere(f, f->centre, 300);
        f->targets[i] =
            (hb_target){&f->target_shapes[i], at, somewhere(f, at, 20), rng_one_in(&f->random, 2)};
    }
    CHECK(f->target_count > 0, "bullets need a target to gather round");
    const float odd_angles[] = {0, 90, -180, 1e9F, NAN, INFINITY};
    for (bullet *it = f->bullets; it < f->bullets + BULLETS; it++) {
        const hb_target *target = &f->targets[rng_int(&f->random, 0, (int)f->target_count - 1)];
        it->at = somewhere(f, target->at, rng_one_in(&f->random, 2) ? 300 : 20);
        it->was = somewhere(f, it->at, rng_one_in(&f->random, 50) ? 5000 : 10);
        it->angle = rng_one_in(&f->random, 20)
                        ? odd_angles[rng_next(&f->random) % HB_COUNT_OF(odd_angles)]
                        : rng_float(&f->random, -400, 400);
        it->shape = f->view.shape ? (uint32_t)rng_int(&f->random, 0, SHAPES - 1) : 0;
    }
}

static bool plain_hit(const field *f, const bullet *it, const hb_shape *posed,
                      const hb_target *target, float *time)
{
    hb_impact impact = {0};
    const bool hit = f->view.previous_x ? hb_sweep(posed, it->was, it->at, target->shape,
                                                   target->moved ? target->previous : target->at,
                                                   target->at, &impact)
                                        : hb_overlap(posed, it->at, target->shape, target->at);
    *time = impact.time;
    return hit;
}

static size_t check_field(field *f, int round)
{
    static hb_hit got[BULLETS * MOST_TARGETS];
    hb_hits hits = {.items = got, .capacity = HB_COUNT_OF(got)};
    CHECK_OK(hb_swarm_test(f->swarm, &f->view, f->targets, f->target_count, &hits, NULL));
    size_t count = 0, skipped = 0;
    for (uint32_t i = 0; i < BULLETS; i++) {
        const bullet *it = &f->bullets[i];
        hb_shape posed;
        hb_mask *mask = NULL;
        if (hb_shape_pose(&f->shapes[it->shape], (hb_pose){.angle = f->view.angle ? it->angle : 0},
                          &posed, &mask, NULL)) {
            skipped++;
            continue;
        }
        for (uint32_t j = 0; j < f->target_count; j++) {
            float time;
            if (!plain_hit(f, it, &posed, &f->targets[j], &time))
                continue;
            CHECK(count < hits.count && got[count].bullet == i && got[count].target == j &&
                      got[count].time == time,
                  "round %d: bullet %u should hit target %u at %g", round, i, j, (double)time);
            count++;
        }
        hb_mask_destroy(mask);
    }
    assert_int_equal(hits.count, count);
    assert_int_equal(hits.skipped_bullets, skipped);
    return count;
}

static void check_random_fields(uint64_t seed, int rounds, bool turned)
{
    static const size_t target_counts[] = {1, 2, 4, 7, 40, 64, 65, 128, MOST_TARGETS};
    static field f;
    size_t hits = 0;
    for (int round = 0; round < rounds; round++) {
        f = (field){.random = {seed + (uint64_t)round}, .target_count = target_counts[round % 9]};
        const float off_centre = round % 5 ? 0 : HB_MAX_POSITION - 6000;
        f.centre = (hb_vec2){off_centre, -off_centre};
        for (int i = 0; i < SHAPES; i++)
            f.shapes[i] = random_shape(&f.random, random_shape_type(&f.random), 9);
        const hb_swarm_options options = {.cache_bytes = round % 7 ? 0 : 8192};
        CHECK_OK(hb_swarm_create(f.shapes, SHAPES, &options, &f.swarm, NULL));
        // One swarm serves calls of every kind.
        for (int call = 0; call < 4; call++) {
            const bool swept = rng_one_in(&f.random, 3);
            f.view = (hb_bullets){&f.bullets->at.x,
                                  &f.bullets->at.y,
                                  BULLETS,
                                  sizeof(bullet),
                                  rng_one_in(&f.random, 2) ? &f.bullets->shape : NULL,
                                  4,
                                  .previous_x = swept ? &f.bullets->was.x : NULL,
                                  .previous_y = swept ? &f.bullets->was.y : NULL,
                                  .angle = turned && call != 2 ? &f.bullets->angle : NULL};
            play(&f, round % 4 ? 8 : 1);
            hits += check_field(&f, round);
        }
        hb_swarm_destroy(f.swarm);
        for (size_t i = 0; i < SHAPES + f.target_count; i++)
            free_shape(i < SHAPES ? &f.shapes[i] : &f.target_shapes[i - SHAPES]);
    }
    assert_in_range(hits, 500 * (size_t)rounds, SIZE_MAX);
}

TEST(targets_of_every_size_match_a_plain_loop)
{
    check_random_fields(100, 36, false);
}

TEST(bullets_with_angles_match_posed_shapes)
{
    check_random_fields(200, 36, true);
}

TEST(bullets_with_angles_meet_a_map_and_allocate_nothing)
{
    counting_heap heap = {0};
    const hb_shape needle = hb_box(0, -0.5F, 30, 0.5F), wall = hb_box(0, 0, 16, 16);
    hb_swarm *swarm;
    CHECK_OK(hb_swarm_create(&needle, 1, &(hb_swarm_options){.allocator = heap_allocator(&heap)},
                             &swarm, NULL));
    const hb_part part = {"solid", wall};
    hb_map *map;
    const hb_map_desc level = {16, 16, .objects = &(hb_map_object){part, {0, 0}},
                               .object_count = 1};
    CHECK_OK(hb_map_create(&level, NULL, &map, NULL));
    const float x[] = {8, 8, 8, 8}, y[] = {40, 40, 40, 40}, angles[] = {0, -90, NAN, 90};
    const hb_bullets bullets = {x, y, 4, .angle = angles};
    const size_t calls = heap.calls;
    for (int on_map = 0; on_map < 2; on_map++) {
        hb_hit hit[4];
        hb_hits hits = {.items = hit, .capacity = 4};
        CHECK_OK(
            on_map ? hb_map_test_bullets(map, swarm, &bullets, 0, &hits, NULL, NULL)
                   : hb_swarm_test(swarm, &bullets, &(hb_target){.shape = &wall}, 1, &hits, NULL));
        assert_true(hits.count == 1 && hit->bullet == 1 && hits.skipped_bullets == 1);
    }
    assert_int_equal(heap.calls, calls);
    hb_map_destroy(map);
    hb_swarm_destroy(swarm);
}

TEST(a_shape_too_long_to_turn_is_refused_only_with_angles)
{
    const float zero = 0, down = 90;
    for (int past = 0; past < 2; past++) {
        const hb_shape beam = hb_box(0, -1, (float)(HB_MAX_TURNED_REACH + 8 * past), 1),
                       dot = hb_point(0, 0);
        const hb_target tip = {&dot, .at = {0, HB_MAX_TURNED_REACH - 1}};
        hb_swarm *swarm;
        hb_error error;
        hb_hit hit;
        hb_hits hits = {.items = &hit, .capacity = 1};
        CHECK_OK(hb_swarm_create(&beam, 1, NULL, &swarm, NULL));
        CHECK_OK(
            hb_swarm_test(swarm, &(hb_bullets){&zero, &zero, .count = 1}, &tip, 1, &hits, NULL));
        assert_int_equal(hb_swarm_test(swarm, &(hb_bullets){&zero, &zero, 1, .angle = &down}, &tip,
                                       1, &hits, &error),
                         past ? HB_ERR_LIMIT : HB_OK);
        assert_int_equal(hits.count, !past);
        hb_swarm_destroy(swarm);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(targets_of_every_size_match_a_plain_loop),
        cmocka_unit_test(bullets_with_angles_match_posed_shapes),
        cmocka_unit_test(bullets_with_angles_meet_a_map_and_allocate_nothing),
        cmocka_unit_test(a_shape_too_long_to_turn_is_refused_only_with_angles),
    };
    return RUN_TESTS(tests);
}
