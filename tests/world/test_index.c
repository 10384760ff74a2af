// The short cuts of the broad phase and of `once`, each against a plain loop.
#include "arena.h"
#include "base/bytes.h"
#include "base/integer.h"
#include "base/sort.h"
#include "support/heap.h"
#include "support/random.h"
#include "support/shapes.h"

#include <math.h>

enum { CROWD = 1500, SIDE = 900 };

typedef struct crowd {
    hb_table *table;
    hb_world *world;
    hb_shape shape;
    hb_actor actors[CROWD];
    hb_vec2 at[CROWD];
    counting_heap heap;
    rng random;
} crowd;

static hb_vec2 anywhere(crowd *in)
{
    const float x = random_coordinate(&in->random, SIDE / 2);
    return (hb_vec2){x, random_coordinate(&in->random, SIDE / 2)};
}

// The crowd has the role "small". `large` is a kind with the role "large".
static crowd *open_crowd(uint64_t seed, hb_shape large, hb_rule rule)
{
    crowd *in = calloc(1, sizeof *in);
    CHECK(in, "no memory");
    in->random.state = seed;
    in->shape = hb_box(-3, -3, 3, 3);
    const hb_kind kinds[] = {
        {"small", &(hb_frame){.parts = &(hb_part){"small", in->shape}, 1}, .frame_count = 1},
        {"large", &(hb_frame){.parts = &(hb_part){"large", large}, 1}, .frame_count = 1}};
    CHECK_OK(hb_table_create(kinds, 2, NULL, &in->table, NULL));
    const hb_world_options options = {.allocator = heap_allocator(&in->heap)};
    CHECK_OK(hb_world_create(in->table, &rule, 1, &options, &in->world, NULL));
    for (int i = 0; i < CROWD; i++) {
        in->at[i] = anywhere(in);
        CHECK_OK(hb_actor_create(in->world, &(hb_actor_options){"small", .at = in->at[i]},
                                 &in->actors[i], NULL));
    }
    return in;
}

static void close_crowd(crowd *in)
{
    hb_world_destroy(in->world);
    hb_table_destroy(in->table);
    free(in);
}

static size_t step_and_count(crowd *in, hb_event_type type)
{
    hb_events events;
    size_t count = 0;
    CHECK_OK(hb_world_step(in->world, &events, NULL));
    for (size_t i = 0; i < events.count; i++)
        count +=
            events.items[i].type == type || (type == HB_STAY && events.items[i].type == HB_BEGIN);
    return count;
}

static hb_mask *make_ring(void)
{
    enum { SIZE = 400 };
    static uint8_t bits[SIZE * SIZE / 8];
    for (int i = 0; i < SIZE * SIZE; i++) {
        const int row = i / SIZE;
        if (fabs(hypot(i % SIZE - 200, row - 200) - 190) < 2)
            bits[i / 8] |= (uint8_t)(128 >> i % 8);
    }
    hb_mask *mask;
    CHECK_OK(hb_mask_from_bits(bits, SIZE, SIZE, NULL, &mask, NULL));
    return mask;
}

TEST(a_large_actor_meets_all_that_it_touches)
{
    hb_mask *ring = make_ring();
    const hb_shape shapes[] = {hb_capsule(-400, 0, 400, 0, 2.5F), hb_box(-400, -1, 400, 1),
                               hb_polygon((hb_vec2[]){{0, 0}, {500, -60}, {500, 60}}, 3),
                               hb_pixels(ring, -200, -200), hb_circle(0, 0, 5)};
    for (size_t kind = 0; kind < HB_COUNT_OF(shapes); kind++) {
        crowd *in = open_crowd(kind, shapes[kind], (hb_rule){.a = "large", .b = "small"});
        hb_actor_options large = {"large", .sweep = kind == 4};
        hb_actor actor;
        CHECK_OK(hb_actor_create(in->world, &large, &actor, NULL));
        size_t total = 0;
        for (int step = 0; step < 40; step++) {
            const hb_vec2 from = large.at;
            large.at = anywhere(in);
            large.pose.angle = rng_float(&in->random, 0, 360);
            CHECK_OK(hb_actor_set(in->world, actor, &large, NULL));
            hb_shape posed;
            hb_mask *copy;
            CHECK_OK(hb_shape_pose(&shapes[kind], large.pose, &posed, &copy, NULL));
            size_t expected = 0;
            for (int i = 0; i < CROWD; i++)
                expected += hb_sweep(&posed, large.sweep ? from : large.at, large.at, &in->shape,
                                     in->at[i], in->at[i], NULL);
            assert_int_equal(step_and_count(in, HB_STAY), expected);
            hb_mask_destroy(copy);
            total += expected;
        }
        assert_in_range(total, 200, SIZE_MAX);
        close_crowd(in);
    }
    hb_mask_destroy(ring);
}

static void check_a_cast(crowd *in)
{
    const hb_shape cast = rng_one_in(&in->random, 2) ? hb_point(0, 0) : hb_circle(0, 0, 9);
    const hb_vec2 from = anywhere(in), to = rng_one_in(&in->random, 2) ? from : anywhere(in);
    size_t expected = 0, total;
    hb_impact impact, earliest = {.time = 2};
    hb_actor first = 0;
    for (int i = 0; i < CROWD; i++) {
        if (!hb_sweep(&cast, from, to, &in->shape, in->at[i], in->at[i], &impact))
            continue;
        expected++;
        if (impact.time < earliest.time) {
            earliest = impact;
            first = in->actors[i];
        }
    }
    hb_found found = {0};
    CHECK_OK(hb_world_sweep(in->world, &cast, from, to, NULL, NULL, 0, &total, NULL));
    assert_int_equal(total, expected);
    CHECK_OK(hb_world_sweep_xy(in->world, &cast, from.x, from.y, to.x, to.y,
                               &(hb_filter){.first = true}, &found, 1, &total, NULL));
    assert_true(total == (expected > 0) && found.actor == first);
}

TEST(moving_and_asking_in_turn_sees_each_move_and_allocates_nothing)
{
    crowd *in = open_crowd(7, hb_point(0, 0), (hb_rule){.a = "large", .b = "small"});
    size_t warm = 0;
    for (int step = 0; step < 6; step++) {
        for (int turn = 0; turn < 70; turn++) {
            const int first = rng_int(&in->random, 0, CROWD - 1000);
            const int count = rng_one_in(&in->random, 40) ? 1000 : rng_int(&in->random, 1, 9);
            for (int i = first; i < first + count; i++)
                in->at[i] = rng_one_in(&in->random, 5) ? in->at[i] : anywhere(in);
            CHECK_OK(hb_actor_set_positions(in->world, in->actors + first, &in->at[first].x,
                                            &in->at[first].y, sizeof(hb_vec2), (size_t)count,
                                            NULL));
            check_a_cast(in);
        }
        step_and_count(in, HB_BEGIN);
        warm = step ? warm : in->heap.calls;
    }
    assert_int_equal(in->heap.calls, warm);
    assert_in_range(in->heap.live, 0, 256 * CROWD + 32768);
    close_crowd(in);
}

TEST(one_bad_element_anywhere_refuses_a_batch)
{
    crowd *in = open_crowd(8, hb_point(0, 0), (hb_rule){.a = "large", .b = "small"});
    static float x[CROWD];
    const uint64_t hash = hb_world_hash(in->world);
    const float bad[] = {NAN, -INFINITY, nextafterf(HB_MAX_POSITION, INFINITY)};
    for (size_t i = 0; i < 300; i++) {
        x[i] = bad[i % 3];
        assert_int_not_equal(hb_actor_set_positions(in->world, in->actors, i % 2 ? x : x + 300,
                                                    i % 2 ? x + 300 : x, 0, 300, NULL),
                             HB_OK);
        x[i] = -HB_MAX_POSITION;
        in->actors[i] ^= UINT64_C(1) << 32;
        assert_int_equal(hb_actor_set_positions(in->world, in->actors, x, x, 0, 300, NULL),
                         HB_ERR_STALE);
        in->actors[i] ^= UINT64_C(1) << 32;
    }
    assert_int_equal(hb_world_hash(in->world), hash);
    close_crowd(in);
}

enum { ORBS = 24 };

// Orbs jump about among the crowd, and now and then either is replaced or an orb is re-armed.
static size_t play_orbs(crowd *in, hb_actor *orbs, bool (*met)[CROWD])
{
    const hb_shape orb = hb_circle(0, 0, 60);
    const int rearmed = rng_int(&in->random, 0, 4 * ORBS),
              replaced = rng_int(&in->random, 0, CROWD - 1);
    CHECK_OK(hb_actor_remove(in->world, in->actors[replaced], NULL));
    CHECK_OK(hb_actor_create(in->world, &(hb_actor_options){"small", .at = in->at[replaced]},
                             &in->actors[replaced], NULL));
    size_t begins = 0;
    for (int i = 0; i < ORBS; i++) {
        const hb_vec2 at = anywhere(in);
        CHECK_OK(hb_actor_set_position(in->world, orbs[i], at, NULL));
        met[i][replaced] = false;
        if (i == rearmed) {
            CHECK_OK(hb_actor_rearm(in->world, orbs[i], NULL));
            memset(met[i], 0, sizeof met[i]);
        }
        for (int j = 0; j < CROWD; j++) {
            const bool touches =
                fabsf(at.x - in->at[j].x) < 64 && hb_overlap(&orb, at, &in->shape, in->at[j]);
            begins += touches && !met[i][j];
            met[i][j] |= touches;
        }
    }
    return begins;
}

TEST(once_remembers_many_pairs_through_rearms_removals_and_restores)
{
    static bool met[ORBS][CROWD];
    static unsigned char snapshot[1 << 21];
    crowd *in =
        open_crowd(9, hb_circle(0, 0, 60), (hb_rule){.a = "large", .b = "small", .once = true});
    hb_actor orbs[ORBS];
    for (int i = 0; i < ORBS; i++)
        CHECK_OK(hb_actor_create(in->world, &(hb_actor_options){.kind = "large"}, &orbs[i], NULL));
    for (int step = 0; step < 150; step++) {
        const size_t begins = play_orbs(in, orbs, met);
        assert_int_equal(step_and_count(in, HB_BEGIN), begins);
        size_t pairs = 0, size;
        for (int i = 0; i < ORBS * CROWD; i++)
            pairs += met[i / CROWD][i % CROWD];
        CHECK_OK(hb_world_snapshot(in->world, snapshot, sizeof snapshot, &size, NULL));
        assert_int_equal(size, 56 + 56 * (CROWD + ORBS + (size_t)(step > 0)) + 32 * pairs);
        if (step % 50 != 40)
            continue;
        const uint64_t hash = hb_world_hash(in->world);
        CHECK_OK(hb_world_restore(in->world, snapshot, size, NULL));
        assert_int_equal(hb_world_hash(in->world), hash);
    }
    close_crowd(in);
}

// So many actors are reordered by place, and overflow the lists of changes. A restore undoes both.
TEST(a_great_crowd_steps_as_one_that_has_just_been_restored)
{
    enum { GREAT = 18000, BYTES = 2 << 20 };
    static hb_actor actors[GREAT];
    static unsigned char snapshot[BYTES];
    arena in = ARENA({.a = "hurt", .b = "hurt"}), fresh = ARENA({.a = "hurt", .b = "hurt"});
    rng random = {4};
    for (int i = 0; i < GREAT; i++)
        actors[i] = ADD(&in, 'f', i % 50 ? "fighter" : "wall", 0, .sweep = i % 7 == 0,
                        .disabled = i % 2 && i < 99);
    for (int step = 0; step < 19; step++) {
        for (int i = 0; i < GREAT; i++) {
            const int row = i / 150;
            const hb_vec2 at = {(float)(i % 150 * 20 + rng_int(&random, 0, 12)), (float)(row * 20)};
            CHECK_OK(step ? hb_actor_set_position(in.world, actors[i], at, NULL)
                          : hb_actor_teleport(in.world, actors[i], at, NULL));
            if (step == 17 && i % 50)
                CHECK_OK(hb_actor_set_frame(in.world, actors[i], 2, NULL));
        }
        size_t size;
        if (step >= 16) {
            CHECK_OK(hb_world_snapshot(in.world, snapshot, BYTES, &size, NULL));
            CHECK_OK(hb_world_restore(fresh.world, snapshot, size, NULL));
            CHECK_OK(hb_world_step(fresh.world, NULL, NULL));
        }
        CHECK_OK(hb_world_step(in.world, &in.events, NULL));
        assert_in_range(in.events.count, 100, SIZE_MAX);
        assert_true(step < 16 || hb_world_hash(in.world) == hb_world_hash(fresh.world));
    }
    arena_close(&in);
    arena_close(&fresh);
}

// One family makes the twin test every pair of boxes that its layers find.
TEST(a_crowd_of_plain_boxes_needs_no_second_test)
{
    enum { MANY = 4200 };
    const hb_rule rules[] = {{.a = "hurt", .b = "hurt"}, {.a = "hit", .b = "hurt"}};
    arena twins[] = {arena_open(rules, 2), arena_open(rules, 2)};
    for (arena *in = twins; in < twins + 2; in++) {
        rng random = {5};
        for (int i = 0; i < MANY; i++)
            ADD(in, 'f', i % 3 ? "fighter" : "shot", random_coordinate(&random, 20000),
                .team = i % 70);
        const hb_actor parent = ADD(in, 'w', "wall", 0), child = ADD(in, 'w', "wall", 0);
        if (in > twins)
            CHECK_OK(hb_actor_attach(in->world, child, parent, 0, 0, NULL));
    }
    for (int frame = 0; frame < 4; frame++) {
        for (arena *in = twins; in < twins + 2; in++) {
            for (uint64_t slot = 1; slot < MANY; slot += 30)
                CHECK_OK(hb_actor_set_frame(in->world, UINT64_C(1) << 32 | slot, frame, NULL));
            CHECK_OK(hb_world_step(in->world, &in->events, NULL));
        }
        assert_in_range(twins[0].events.count, 1000, SIZE_MAX);
        assert_int_equal(twins[0].events.count, twins[1].events.count);
        assert_memory_equal(twins[0].events.items, twins[1].events.items,
                            twins[0].events.count * sizeof(hb_event));
    }
    arena_close(&twins[0]);
    arena_close(&twins[1]);
}

TEST(a_slot_is_retired_before_its_handles_could_repeat)
{
    arena in = ARENA({.a = "hit", .b = "hurt"});
    const hb_actor first = ADD(&in, 'p', "ship", 0);
    STEP(&in, "");
    unsigned char bytes[256];
    size_t size;
    CHECK_OK(hb_world_snapshot(in.world, bytes, sizeof bytes, &size, NULL));
    memset(bytes + 40, 0xff, 4); // The slot's generation.
    hb_write_number(&(hb_writer){bytes, size, size - 8}, hb_checksum(bytes, size - 8), 8);
    CHECK_OK(hb_world_restore(in.world, bytes, size, NULL));
    CHECK_OK(hb_actor_remove(in.world, UINT64_C(0xffffffff) << 32, NULL));
    STEP(&in, "");
    CHECK_OK(hb_world_snapshot(in.world, bytes, sizeof bytes, &size, NULL));
    assert_int_equal(HB_ACTOR_SLOT(ADD(&in, 'q', "ship", 0)), 1);
    CHECK_OK(hb_world_restore(in.world, bytes, size, NULL));
    assert_int_equal(HB_ACTOR_SLOT(ADD(&in, 'q', "ship", 0)), 1);
    assert_false(hb_actor_exists(in.world, first));
    arena_close(&in);
}

TEST(spread_keys_sort_as_any_others_do)
{
    static uint64_t keys[400], expected[400], spare[400];
    static uint32_t counts[900];
    rng random = {3};
    for (int round = 0; round < 500; round++) {
        const size_t count = (size_t)rng_int(&random, 0, 400),
                     room = (size_t)rng_int(&random, 0, 900);
        const uint64_t limit = 1 + (rng_next(&random) >> rng_int(&random, 1, 62));
        for (size_t i = 0; i < count; i++)
            keys[i] = expected[i] = rng_next(&random) % limit;
        counts[hb_min_size(room, 899)] = UINT32_MAX;
        const size_t unique = hb_sort_spread(keys, spare, count, limit, counts, room);
        assert_int_equal(unique, hb_sort_unique(expected, spare, count));
        assert_true(!memcmp(keys, expected, unique * sizeof *keys) &&
                    (room > 899 || counts[room] == UINT32_MAX));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_actor_meets_all_that_it_touches),
        cmocka_unit_test(moving_and_asking_in_turn_sees_each_move_and_allocates_nothing),
        cmocka_unit_test(one_bad_element_anywhere_refuses_a_batch),
        cmocka_unit_test(once_remembers_many_pairs_through_rearms_removals_and_restores),
        cmocka_unit_test(a_great_crowd_steps_as_one_that_has_just_been_restored),
        cmocka_unit_test(a_crowd_of_plain_boxes_needs_no_second_test),
        cmocka_unit_test(a_slot_is_retired_before_its_handles_could_repeat),
        cmocka_unit_test(spread_keys_sort_as_any_others_do),
    };
    return RUN_TESTS(tests);
}
