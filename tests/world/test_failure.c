// Bad input and failed allocations: each gives an error, and leaves the world as it was.
#include "arena.h"
#include "base/bytes.h"
#include "support/heap.h"
#include "support/shapes.h"
#include "world/world.h"

#include <math.h>

static const hb_rule hit = {.a = "hit", .b = "hurt"};

#define REFUSED(call, status, text)                                                                \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        CHECK_CONTAINS(error.message, text);                                                       \
    } while (0)

TEST(bad_rules_are_refused)
{
    static const struct {
        hb_rule rule;
        const char *message;
    } cases[] = {
        {{.a = "hit", .b = "hrut"}, "rule 1: no part has the role \"hrut\""},
        {{.a = "hit"}, "two roles"},
        {{.a = "hit", .b = "", .optional = true}, "no name"},
        {{.a = "hit", .b = "hit", .stops = true}, "two different roles"},
        {{.a = "hit", .b = "hurt", .yields_to = HB_RULE(1)}, "itself"},
        {{.a = "hit", .b = "hurt", .yields_to = HB_RULE(63)}, "rule 63"},
        {{.a = "hit", .b = "hurt", .reserved = {1}}, "reserved"},
    };
    hb_table *table = arena_table();
    hb_world *world;
    hb_error error;
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const hb_rule rules[] = {hit, cases[i].rule};
        REFUSED(hb_world_create(table, rules, 2, NULL, &world, &error), HB_ERR_ARGUMENT,
                cases[i].message);
        assert_null(world);
    }
    REFUSED(hb_world_create(table, &hit, HB_MAX_RULES + 1, NULL, &world, &error), HB_ERR_LIMIT,
            "65");
    hb_table_destroy(table);
}

TEST(bad_changes_change_nothing)
{
    arena in = ARENA(hit);
    hb_world *world = in.world;
    const hb_actor ship = ADD(&in, 'p', "ship", 0), gone = ADD(&in, 's', "shot", 0);
    CHECK_OK(hb_actor_remove(world, gone, NULL));
    const uint64_t hash = hb_world_hash(world);
    hb_error error;
    hb_actor made;
    REFUSED(hb_actor_create(world, &(hb_actor_options){.kind = "shp"}, &made, &error),
            HB_ERR_ARGUMENT, "no kind \"shp\"");
    REFUSED(hb_actor_create(world, &(hb_actor_options){.kind = "ship", .frame = 1}, &made, &error),
            HB_ERR_ARGUMENT, "no frame 1");
    assert_int_equal(made, 0);
    REFUSED(hb_actor_set_frame(world, ship, -1, &error), HB_ERR_ARGUMENT, "no frame -1");
    REFUSED(hb_actor_set_position(world, ship, (hb_vec2){NAN, 0}, &error), HB_ERR_ARGUMENT, "nan");
    REFUSED(hb_actor_teleport(world, ship, (hb_vec2){0, 3e6F}, &error), HB_ERR_LIMIT, "3e+06");
    REFUSED(hb_actor_set_pose(world, ship, (hb_pose){.angle = NAN}, &error), HB_ERR_ARGUMENT,
            "angle");
    REFUSED(hb_actor_set_pose(world, ship, (hb_pose){.scale = 1000}, &error), HB_ERR_LIMIT, "ship");
    REFUSED(hb_actor_enable(world, ship, "hrut", false, &error), HB_ERR_ARGUMENT, "hrut");
    REFUSED(hb_actor_rearm(world, gone, &error), HB_ERR_STALE, "removed");
    REFUSED(hb_actor_remove(world, 0, &error), HB_ERR_STALE, "never existed");
    REFUSED(hb_actor_remove(world, HB_MAP_ACTOR, &error), HB_ERR_STALE, "never existed");

    const float good[] = {5, 5}, bad[] = {5, NAN};
    REFUSED(hb_actor_set_positions(world, (hb_actor[]){ship, gone}, good, good, 0, 2, &error),
            HB_ERR_STALE, "element 1");
    REFUSED(hb_actor_set_positions(world, (hb_actor[]){ship, ship}, good, bad, 0, 2, &error),
            HB_ERR_ARGUMENT, "element 1");
    size_t total;
    const hb_vec2 here = {0, 0};
    REFUSED(hb_world_ray(world, here, (hb_vec2){NAN, 0}, NULL, NULL, 0, &total, &error),
            HB_ERR_ARGUMENT, "nan");
    REFUSED(
        hb_world_ray(world, here, here, &(hb_filter){.roles = {"hrut"}}, NULL, 0, &total, &error),
        HB_ERR_ARGUMENT, "hrut");
    assert_int_equal(hb_world_hash(world), hash);
    arena_close(&in);
}

TEST(paths_across_the_whole_range_are_found)
{
    arena in = ARENA(hit);
    const float far = HB_MAX_POSITION;
    ADD(&in, 'p', "ship", 0);
    for (int i = 0; i < 100; i++) {
        const hb_actor_options shot = {.kind = "shot", .at = {-far, -far}, .sweep = true};
        const hb_vec2 to = {far, i ? far - 1000 : far};
        CHECK_OK(hb_actor_set_position(in.world, arena_add(&in, shot), to, NULL));
        ADD(&in, 'q', "ship", i % 2 ? far : -far);
    }
    CHECK_OK(hb_world_step(in.world, &in.events, NULL));
    assert_int_equal(in.events.count, 1);
    size_t total;
    CHECK_OK(
        hb_world_ray(in.world, (hb_vec2){-far, 0}, (hb_vec2){far, 0}, NULL, NULL, 0, &total, NULL));
    assert_int_equal(total, 2 * 101);
    arena_close(&in);
}

TEST(a_damaged_snapshot_is_refused_or_harmless)
{
    arena in = ARENA(hit, {.a = "hit", .b = "graze", .once = true});
    ADD(&in, 'p', "ship", 0);
    ADD(&in, 's', "shot", 0, .sweep = true);
    const hb_actor gone = ADD(&in, 't', "shot", 0);
    arena_step(&in);
    CHECK_OK(hb_actor_remove(in.world, gone, NULL));
    unsigned char good[512], bytes[512];
    size_t size;
    CHECK_OK(hb_world_snapshot(in.world, good, sizeof good, &size, NULL));
    const uint64_t hash = hb_world_hash(in.world);

    rng random = {1};
    int refused = 0;
    for (int round = 0; round < 5000; round++) {
        memcpy(bytes, good, size);
        bytes[rng_int(&random, 0, (int)size - 9)] ^= (uint8_t)(1 << rng_int(&random, 0, 7));
        assert_int_equal(hb_world_restore(in.world, bytes, size, NULL), HB_ERR_FORMAT);
        assert_int_equal(hb_world_restore(in.world, good, (size_t)round % size, NULL),
                         HB_ERR_FORMAT);
        hb_write_number(&(hb_writer){bytes, size, size - 8}, hb_checksum(bytes, size - 8), 8);
        const hb_status status = hb_world_restore(in.world, bytes, size, NULL);
        if (status) {
            assert_int_equal(status, HB_ERR_FORMAT);
            refused++;
        } else {
            CHECK_OK(hb_world_step(in.world, NULL, NULL));
            CHECK_OK(hb_world_restore(in.world, good, size, NULL));
        }
        assert_int_equal(hb_world_hash(in.world), hash);
    }
    assert_in_range(refused, 1000, 4999);

    arena other = ARENA(hit);
    hb_error error;
    REFUSED(hb_world_restore(other.world, good, size, &error), HB_ERR_FORMAT, "other rules");
    arena_close(&other);
    arena_close(&in);
}

static hb_table *table_with_a_mask(void)
{
    hb_mask *mask = mask_from_text("###. #### .###");
    const hb_part parts[] = {{"hit", hb_pixels(mask, -2, -1)}, {"hurt", hb_circle(0, 0, 4)}};
    hb_table *table;
    CHECK_OK(hb_table_create(&(hb_kind){.name = "rock", &(hb_frame){.parts = parts, 2}, 1}, 1, NULL,
                             &table, NULL));
    hb_mask_destroy(mask);
    return table;
}

// A call that runs out of memory must have changed nothing, and must then work.
#define RETRIED(call)                                                                              \
    do {                                                                                           \
        const uint64_t before = hb_world_hash(world);                                              \
        if ((call) != HB_OK) {                                                                     \
            assert_int_equal(error.status, HB_ERR_MEMORY);                                         \
            assert_int_equal(hb_world_hash(world), before);                                        \
            CHECK_OK(call);                                                                        \
        }                                                                                          \
    } while (0)

// Returns a digest of all that happened.
static uint64_t play_with(counting_heap *heap, const hb_table *table, const hb_table *retuned)
{
    static unsigned char snapshot[1 << 15];
    const hb_world_options options = {.allocator = heap_allocator(heap), .cache_bytes = 4096};
    const hb_world_swarm_options swarm = {.types = &(hb_bullet_type){.kind = "rock"}, 1};
    hb_world *world = NULL;
    hb_error error;
    hb_actor actor;
    hb_events events;
    size_t size, total;
    float x[] = {0, 50}, y[] = {0, 0};
    uint32_t tags[2] = {0};
    const hb_rule rule = {.a = "hit", .b = "hurt", .stops = true};
    RETRIED(hb_world_create(table, &rule, 1, &options, &world, &error));
    RETRIED(hb_world_add_swarm(world, &swarm, NULL, &error));
    RETRIED(hb_world_set_routine(world, "rock", NULL, NULL, &error));
    CHECK_OK(hb_world_set_bullets(world, 0, &(hb_bullets){.x = x, y, 2}, tags, NULL));
    for (int i = 0; i < 100; i++) {
        if (i == 10) // Among so few actors, the bullets are scanned and not looked up.
            RETRIED(hb_world_step(world, &events, &error));
        const hb_actor_options rock = {"rock", .at.x = (float)(5 * i),
                                       .pose.angle = (float)(i % 3)};
        RETRIED(hb_actor_create(world, &rock, &actor, &error));
    }
    CHECK_OK(hb_world_ray(world, (hb_vec2){0, 0}, (hb_vec2){99, 0}, NULL, NULL, 0, &total, NULL));
    for (int step = 0; step < 34; step++)
        RETRIED(hb_world_step(world, &events, &error));
    RETRIED(hb_actor_set_pose(world, actor, (hb_pose){.angle = 45}, &error));
    CHECK_OK(hb_world_snapshot(world, snapshot, sizeof snapshot, &size, NULL));
    RETRIED(hb_actor_set_pose(world, actor, (hb_pose){.angle = 50}, &error));
    RETRIED(hb_world_set_table(world, retuned, &error));
    RETRIED(hb_world_restore(world, snapshot, size, &error));
    RETRIED(hb_world_step(world, &events, &error));
    const uint64_t digest = hb_world_hash(world) + total + events.count + tags[1];
    hb_world_destroy(world);
    assert_int_equal(heap->live, 0);
    return digest;
}

TEST(each_allocation_may_fail)
{
    hb_table *table = table_with_a_mask(), *retuned = table_with_a_mask();
    counting_heap plenty = {0};
    const uint64_t digest = play_with(&plenty, table, retuned);
    for (size_t call = 1; call <= plenty.calls; call++)
        assert_int_equal(play_with(&(counting_heap){.fail_call = call}, table, retuned), digest);
    hb_table_destroy(table);
    hb_table_destroy(retuned);
}

TEST(a_heap_of_teammates_takes_no_memory_for_its_pairs)
{
    hb_table *table = table_with_a_mask();
    for (int team = 1; team <= 9; team += 8) {
        counting_heap heap = {0};
        const hb_world_options options = {.allocator = heap_allocator(&heap), .cache_bytes = 4096};
        hb_world *world;
        hb_actor actor;
        hb_events events;
        CHECK_OK(hb_world_create(table, &hit, 1, &options, &world, NULL));
        for (int i = 0; i < 1000; i++)
            CHECK_OK(
                hb_actor_create(world, &(hb_actor_options){"rock", .team = team}, &actor, NULL));
        CHECK_OK(hb_world_step(world, &events, NULL));
        assert_int_equal(events.count, 0);
        assert_in_range(heap.peak, 0, 400000);
        hb_world_destroy(world);
    }
    hb_table_destroy(table);
}

// Teams 4 and 35 want the same side, and team 32 wants that of team 1.
TEST(heaps_of_any_team_are_kept_apart_and_still_meet_strangers)
{
    static const int teams[] = {4, 35, 32, -7};
    enum { HEAP = 200 };
    arena in = ARENA(hit);
    for (int i = 0; i < 4 * HEAP; i++) {
        const int heap = i / HEAP;
        ADD(&in, 'p', "ship", (float)(100 * heap), .team = teams[heap]);
        ADD(&in, 's', "shot", (float)(100 * heap), .team = teams[heap]);
    }
    STEP(&in, "");
    assert_false(hb_world_roles_touch(in.world, "hit", "hurt"));
    int apart = 0;
    for (int i = 0; i < 4; i++)
        apart += hb_team_side(&in.world->index, teams[i]) != HB_OTHER_TEAMS;
    assert_int_equal(apart, 3);

    static const int strangers[] = {35, 4, 1, 0};
    for (int i = 0; i < 4; i++) {
        size_t total;
        const hb_vec2 at = {(float)(100 * i), 0};
        ADD(&in, 't', "shot", at.x, .team = strangers[i]);
        hb_filter filter = {.roles = {"hurt"}, .team = strangers[i]};
        CHECK_OK(hb_world_ray(in.world, at, at, &filter, NULL, 0, &total, NULL));
        assert_int_equal(total, HEAP);
        filter.team = teams[i];
        CHECK_OK(hb_world_ray(in.world, at, at, &filter, NULL, 0, &total, NULL));
        assert_int_equal(total, 0);
    }
    CHECK_OK(hb_world_step(in.world, &in.events, NULL));
    assert_int_equal(in.events.count, 4 * HEAP);
    arena_close(&in);
}

TEST(only_a_table_with_masks_takes_room_for_pair_tables)
{
    hb_table *boxes = arena_table(), *masks = table_with_a_mask();
    counting_heap heap = {0};
    const hb_world_options options = {.allocator = heap_allocator(&heap)};
    hb_world *world;
    CHECK_OK(hb_world_create(masks, &hit, 1, &options, &world, NULL));
    assert_in_range(heap.live, 1 << 19, SIZE_MAX);
    CHECK_OK(hb_world_set_table(world, boxes, NULL));
    assert_in_range(heap.live, 0, 1 << 15);
    CHECK_OK(hb_world_set_table(world, masks, NULL));
    assert_in_range(heap.live, 1 << 19, SIZE_MAX);
    hb_world_destroy(world);
    hb_table_destroy(boxes);
    hb_table_destroy(masks);
}

TEST(a_steady_game_does_not_allocate)
{
    hb_table *table = table_with_a_mask();
    counting_heap heap = {0};
    const hb_world_options options = {.allocator = heap_allocator(&heap), .cache_bytes = 1 << 15};
    hb_world *world;
    hb_actor actors[200];
    CHECK_OK(hb_world_create(table, &hit, 1, &options, &world, NULL));
    for (int i = 0; i < 200; i++)
        CHECK_OK(hb_actor_create(world, &(hb_actor_options){"rock", .at.x = (float)(3 * i)},
                                 &actors[i], NULL));
    // One actor turns to ever new angles, one is replaced at each step, and the rest fall asleep.
    size_t calls = 0;
    for (int step = 0; step < 300; step++) {
        if (step == 25)
            calls = heap.calls;
        CHECK_OK(hb_actor_set_pose(world, actors[0], (hb_pose){.angle = (float)step * 1.1F}, NULL));
        CHECK_OK(hb_actor_remove(world, actors[1], NULL));
        CHECK_OK(hb_actor_create(world, &(hb_actor_options){.kind = "rock"}, &actors[1], NULL));
        CHECK_OK(hb_world_step(world, NULL, NULL));
    }
    assert_int_equal(heap.calls, calls);
    hb_world_destroy(world);
    hb_table_destroy(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_rules_are_refused),
        cmocka_unit_test(bad_changes_change_nothing),
        cmocka_unit_test(paths_across_the_whole_range_are_found),
        cmocka_unit_test(a_damaged_snapshot_is_refused_or_harmless),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_heap_of_teammates_takes_no_memory_for_its_pairs),
        cmocka_unit_test(heaps_of_any_team_are_kept_apart_and_still_meet_strangers),
        cmocka_unit_test(only_a_table_with_masks_takes_room_for_pair_tables),
        cmocka_unit_test(a_steady_game_does_not_allocate),
    };
    return RUN_TESTS(tests);
}
