// The nearest actors, and pushing actors apart, against plain loops over every actor.
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"

#include <math.h>

enum { MOST_ACTORS = 400, FRAMES = 12, BODY = 0 };

typedef enum body_mix { CIRCLES, BOXES, ANY_SHAPES } body_mix;

typedef struct horde {
    rng random;
    counting_heap heap;
    hb_table *table;
    hb_world *world;
    int count;
    hb_actor actors[MOST_ACTORS];
    hb_actor_options is[MOST_ACTORS];
    bool counts[MOST_ACTORS]; // It has a body that is switched on.
} horde;

static hb_shape body_shape(rng *random, body_mix mix, int frame)
{
    const float size = frame == 0 ? 150 : frame == 1 ? 40 : rng_float(random, 3, 9);
    const float x = random_coordinate(random, 4), y = random_coordinate(random, 4);
    if (mix == ANY_SHAPES && frame > 5)
        return random_shape(random, (hb_shape_type)(HB_SHAPE_CAPSULE + frame % 3), 12);
    const bool round = mix == ANY_SHAPES ? frame % 2 : mix == CIRCLES;
    return round ? hb_circle(x, y, size) : hb_box(x, y, x + 2 * size, y + 1.5F * size);
}

// Frames 0 and 1 are giants, and rare. There is a kind "wall", a solid of 4 by 400 px.
static void open_horde(horde *it, uint64_t seed, body_mix mix)
{
    *it = (horde){.random = {seed}};
    hb_part parts[FRAMES + 1];
    hb_frame frames[FRAMES + 1];
    for (int i = 0; i <= FRAMES; i++) {
        parts[i] = i < FRAMES ? (hb_part){"body", body_shape(&it->random, mix, i)}
                              : (hb_part){"solid", hb_box(0, -200, 4, 200)};
        frames[i] = (hb_frame){.parts = &parts[i], .part_count = 1};
    }
    const hb_kind kinds[] = {{"enemy", frames, .frame_count = FRAMES},
                             {"wall", frames + FRAMES, .frame_count = 1}};
    CHECK_OK(hb_table_create(kinds, 2, NULL, &it->table, NULL));
    for (int i = 0; i < FRAMES; i++)
        free_shape(&parts[i].shape);
    const hb_world_options options = {.allocator = heap_allocator(&it->heap)};
    CHECK_OK(hb_world_create(it->table, &(hb_rule){.a = "body", .b = "body"}, 1, &options,
                             &it->world, NULL));
}

static void close_horde(horde *it)
{
    hb_world_destroy(it->world);
    hb_table_destroy(it->table);
    assert_int_equal(it->heap.live, 0);
}

static void add_enemy(horde *it, int frame, hb_vec2 at)
{
    const int i = it->count++;
    it->is[i] = (hb_actor_options){"enemy", frame, at, .team = i % 3, .user = (uint64_t)i};
    it->counts[i] = true;
    CHECK_OK(hb_actor_create(it->world, &it->is[i], &it->actors[i], NULL));
}

// In up to three heaps, which may be at the ends of the world. A few are gone or switched off.
static void scatter(horde *it, int count, int reach, bool far_apart)
{
    for (int i = 0; i < count; i++) {
        const float off = far_apart ? (float)(i % 3 - 1) * (float)(HB_MAX_POSITION - reach) : 0;
        const float x = random_coordinate(&it->random, reach),
                    y = random_coordinate(&it->random, reach);
        add_enemy(it, rng_int(&it->random, rng_one_in(&it->random, 8) ? 0 : 2, FRAMES - 1),
                  (hb_vec2){x + off, y - off});
    }
    for (int i = 0; i < count; i++) {
        it->counts[i] = !rng_one_in(&it->random, 10);
        if (!it->counts[i])
            CHECK_OK(i % 2 ? hb_actor_remove(it->world, it->actors[i], NULL)
                           : hb_actor_enable(it->world, it->actors[i], NULL, false, NULL));
    }
}

static const hb_shape *shape_of(const horde *it, int i)
{
    return &hb_table_kind(it->table, 0)->frames[it->is[i].frame].parts->shape;
}

static int64_t square_distance(hb_vec2 a, hb_vec2 b)
{
    const int64_t x = (int64_t)floor(a.x * 256.0) - (int64_t)floor(b.x * 256.0);
    const int64_t y = (int64_t)floor(a.y * 256.0) - (int64_t)floor(b.y * 256.0);
    return x * x + y * y;
}

static size_t check_nearest(horde *it, hb_vec2 at, float range, const hb_filter *filter,
                            size_t capacity)
{
    static hb_neighbour found[MOST_ACTORS];
    size_t count, expected = 0;
    CHECK_OK(hb_world_nearest(it->world, at.x, at.y, range, filter, found, capacity, &count, NULL));
    bool taken[MOST_ACTORS] = {false};
    for (; expected < capacity; expected++) {
        int best = -1;
        for (int i = 0; i < it->count; i++) {
            const int64_t square = square_distance(at, it->is[i].at);
            if (it->counts[i] && !taken[i] && !(filter->team && it->is[i].team == filter->team) &&
                it->actors[i] != filter->ignore && (double)square <= pow(floor(range * 256.0), 2) &&
                (best < 0 || square < square_distance(at, it->is[best].at)))
                best = i;
        }
        if (best < 0)
            break;
        taken[best] = true;
        const double distance = sqrt((double)square_distance(at, it->is[best].at)) / 256;
        const hb_neighbour *one = &found[expected];
        CHECK(expected < count && one->actor == it->actors[best] && one->user == (uint64_t)best &&
                  one->at.x == it->is[best].at.x &&
                  fabs(one->distance - distance) <= distance * 1e-6,
              "neighbour %zu should be actor %d", expected, best);
    }
    assert_int_equal(count, expected);
    return count;
}

TEST(the_nearest_match_a_plain_loop)
{
    static horde it;
    size_t found = 0;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        open_horde(&it, seed, CIRCLES);
        // In a small field many are equally far.
        const int reach = seed % 2 ? 6 : 500;
        scatter(&it, rng_int(&it.random, 1, MOST_ACTORS), reach, seed % 3 == 0);
        for (int i = 0; i < 20; i++) {
            const float ranges[] = {INFINITY, 0, 5, 100, 3e6F};
            const size_t capacities[] = {1, 1, 7, 40};
            const hb_vec2 at =
                i % 2 ? it.is[i % it.count].at : (hb_vec2){i % 4 ? HB_MAX_POSITION : 3, -0.5F};
            const hb_filter filter = {.roles = {"body"}, .team = i % 3, .ignore = it.actors[i % 7]};
            found += check_nearest(&it, at, ranges[i % 5], &filter,
                                   capacities[rng_int(&it.random, 0, 3)]);
        }
        close_horde(&it);
    }
    assert_in_range(found, 2000, SIZE_MAX);
}

static void note_nudges(horde *it, float most)
{
    hb_nudges nudged;
    CHECK_OK(hb_world_separate(it->world, BODY, most, NULL, NULL, &nudged, NULL));
    for (const hb_nudge *one = nudged.items; one < nudged.items + nudged.count; one++) {
        assert_true(one->actor == it->actors[one->user] &&
                    (one == nudged.items || one[-1].user < one->user));
        it->is[one->user].at = one->at;
    }
}

// Where an actor's half pushes take it, and how far from there rounding may leave it.
static hb_vec2 plain_end(const horde *it, int i, float most, float *slack)
{
    hb_vec2 sum = {0, 0};
    *slack = 0;
    for (int j = 0; it->counts[i] && j < it->count; j++) {
        const int a = i < j ? i : j, b = i + j - a;
        hb_penetration inside;
        if (j == i || !it->counts[j] ||
            !hb_penetrate(shape_of(it, a), it->is[a].at, shape_of(it, b), it->is[b].at, &inside))
            continue;
        const float share = a == i ? 0.5F : -0.5F;
        sum = (hb_vec2){sum.x + inside.push.x * share, sum.y + inside.push.y * share};
        *slack += (shape_of(it, a)->mask || shape_of(it, b)->mask ? 1.5F : 0.02F) +
                  fabsf(it->is[i].at.x) * 2e-7F;
    }
    const float kept = fminf(1, most / hypotf(sum.x, sum.y));
    return (hb_vec2){
        fminf(fmaxf(it->is[i].at.x + sum.x * kept, -HB_MAX_POSITION), HB_MAX_POSITION),
        fminf(fmaxf(it->is[i].at.y + sum.y * kept, -HB_MAX_POSITION), HB_MAX_POSITION)};
}

TEST(each_actor_moves_by_half_of_its_pushes)
{
    static horde it;
    size_t pushed = 0;
    for (uint64_t seed = 1; seed <= 36; seed++) {
        open_horde(&it, seed, (body_mix)(seed % 3));
        scatter(&it, rng_int(&it.random, 2, 200), seed % 4 ? 300 : 60, seed % 5 == 0);
        const float most = seed % 2 ? INFINITY : 3;
        hb_vec2 expected[MOST_ACTORS] = {0};
        float slack[MOST_ACTORS] = {0};
        for (int i = 0; i < it.count; i++)
            expected[i] = plain_end(&it, i, most, &slack[i]);
        note_nudges(&it, most);
        for (int i = 0; i < it.count; i++) {
            const hb_vec2 at = it.is[i].at;
            CHECK(hypotf(at.x - expected[i].x, at.y - expected[i].y) <= slack[i],
                  "seed %d: actor %d is at %g,%g, and not %g,%g", (int)seed, i, (double)at.x,
                  (double)at.y, (double)expected[i].x, (double)expected[i].y);
            pushed += slack[i] > 0;
        }
        close_horde(&it);
    }
    assert_in_range(pushed, 1000, SIZE_MAX);
}

static int count_overlaps(const horde *it)
{
    int count = 0;
    for (int i = 0; i < it->count; i++)
        for (int j = 0; j < i; j++)
            count += hb_overlap(shape_of(it, i), it->is[i].at, shape_of(it, j), it->is[j].at);
    return count;
}

TEST(a_lone_pair_ends_apart_and_then_stays)
{
    static horde it;
    for (uint64_t seed = 1; seed <= 6000; seed++) {
        open_horde(&it, seed, (body_mix)(seed % 3));
        for (int i = 0; i < 2; i++) {
            const float x = random_coordinate(&it.random, 5), y = random_coordinate(&it.random, 5);
            add_enemy(&it, rng_int(&it.random, 0, FRAMES - 1), (hb_vec2){x, y});
        }
        note_nudges(&it, INFINITY);
        CHECK(count_overlaps(&it) == 0, "seed %d: they still overlap", (int)seed);
        hb_nudges nudged;
        CHECK_OK(hb_world_separate(it.world, BODY, 1, NULL, NULL, &nudged, NULL));
        assert_int_equal(nudged.count, 0);
        close_horde(&it);
    }
}

TEST(a_heap_on_one_spot_spreads_out_and_stays_between_walls)
{
    static horde it;
    for (body_mix mix = CIRCLES; mix <= BOXES; mix++) {
        open_horde(&it, 7, mix);
        for (int i = 0; i < 40; i++)
            add_enemy(&it, 2, (hb_vec2){0, 0});
        const hb_vec2 walls[] = {{-44, 0}, {40, 0}};
        for (int i = 0; i < 2; i++)
            CHECK_OK(hb_actor_create(it.world, &(hb_actor_options){"wall", .at = walls[i]},
                                     &(hb_actor){0}, NULL));
        size_t calls = 0;
        for (int step = 0; step < 2000 && count_overlaps(&it); step++) {
            note_nudges(&it, step ? 2 : 100);
            calls = step < 2 ? it.heap.calls : calls;
            for (int i = 0; i < it.count; i++) {
                hb_vec2 min, max;
                hb_shape_bounds(shape_of(&it, i), &min, &max);
                assert_true(it.is[i].at.x + min.x >= -40 && it.is[i].at.x + max.x <= 40);
            }
        }
        assert_int_equal(count_overlaps(&it), 0);
        assert_int_equal(it.heap.calls, calls);
        close_horde(&it);
    }
}

// The hash is that of every machine and kernel set.
TEST(separating_replays_after_a_rollback)
{
    static horde it;
    static unsigned char snapshot[1 << 16];
    open_horde(&it, 9, ANY_SHAPES);
    scatter(&it, 200, 120, false);
    size_t size;
    CHECK_OK(hb_world_snapshot(it.world, snapshot, sizeof snapshot, &size, NULL));
    for (int playing = 0; playing < 2; playing++) {
        for (int step = 0; step < 8; step++) {
            note_nudges(&it, 3);
            CHECK_OK(hb_world_step(it.world, NULL, NULL));
        }
        assert_int_equal(hb_world_hash(it.world), 0x567b1948cf99e971U);
        CHECK_OK(hb_world_restore(it.world, snapshot, size, NULL));
    }
    close_horde(&it);
}

TEST(a_child_goes_with_its_parent_and_pushes_nobody)
{
    static horde it;
    open_horde(&it, 1, CIRCLES);
    add_enemy(&it, 2, (hb_vec2){0, 0});
    add_enemy(&it, 2, (hb_vec2){0, 0});
    add_enemy(&it, 2, (hb_vec2){-1, 0});
    CHECK_OK(hb_actor_attach(it.world, it.actors[1], it.actors[0], 0, 1, NULL));
    note_nudges(&it, 1);
    hb_vec2 child;
    CHECK_OK(hb_actor_point(it.world, it.actors[1], NULL, &child, NULL));
    assert_true(it.is[0].at.x == 1 && it.is[0].at.y == 0);
    assert_true(child.x == it.is[0].at.x && child.y == 1);
    close_horde(&it);
}

TEST(bad_arguments_and_no_memory_change_nothing)
{
    static horde it;
    open_horde(&it, 1, CIRCLES);
    scatter(&it, 20, 5, false);
    const uint64_t hash = hb_world_hash(it.world);
    const hb_filter unknown = {.roles = {"bdoy"}};
    hb_nudges nudged = {.count = 1};
    hb_error error;
    assert_int_equal(hb_world_separate(it.world, 2, 1, NULL, NULL, &nudged, &error),
                     HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "no role 2");
    assert_int_equal(nudged.count, 0);
    assert_int_equal(hb_world_separate(it.world, BODY, NAN, NULL, NULL, NULL, NULL),
                     HB_ERR_ARGUMENT);
    assert_int_equal(hb_world_separate(it.world, BODY, 1, &unknown, NULL, NULL, NULL),
                     HB_ERR_ARGUMENT);
    it.heap.fail_call = it.heap.calls + 1;
    assert_int_equal(hb_world_separate(it.world, BODY, 1, NULL, NULL, NULL, NULL), HB_ERR_MEMORY);
    assert_int_equal(hb_world_hash(it.world), hash);

    hb_neighbour one;
    size_t count = 1;
    assert_int_equal(hb_world_nearest(it.world, NAN, 0, 1, NULL, &one, 1, &count, NULL),
                     HB_ERR_ARGUMENT);
    assert_int_equal(count, 0);
    assert_int_equal(hb_world_nearest(it.world, 0, 0, -1, NULL, &one, 1, &count, NULL),
                     HB_ERR_ARGUMENT);
    assert_int_equal(hb_world_nearest(it.world, 0, 0, 1, &unknown, &one, 1, &count, &error),
                     HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "bdoy");
    close_horde(&it);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_match_a_plain_loop),
        cmocka_unit_test(each_actor_moves_by_half_of_its_pushes),
        cmocka_unit_test(a_lone_pair_ends_apart_and_then_stays),
        cmocka_unit_test(a_heap_on_one_spot_spreads_out_and_stays_between_walls),
        cmocka_unit_test(separating_replays_after_a_rollback),
        cmocka_unit_test(a_child_goes_with_its_parent_and_pushes_nobody),
        cmocka_unit_test(bad_arguments_and_no_memory_change_nothing),
    };
    return RUN_TESTS(tests);
}
