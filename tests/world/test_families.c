// Attached actors: where they are, whom they hit, and how they share a `once`.
#include "arena.h"
#include "base/bytes.h"
#include "support/heap.h"

#include <math.h>

static const hb_rule swing = {.a = "hit", .b = "hurt", .once = true};

static void attach(arena *in, hb_actor child, hb_actor parent, float x)
{
    CHECK_OK(hb_actor_attach(in->world, child, parent, x, 0, NULL));
}

static void check_place(const arena *in, hb_actor actor, float x, float y)
{
    hb_vec2 at;
    CHECK_OK(hb_actor_point(in->world, actor, NULL, &at, NULL));
    CHECK(at.x == x && at.y == y, "it is at %g,%g, and not %g,%g", at.x, at.y, x, y);
}

TEST(children_follow_position_pose_and_stretch)
{
    arena in = ARENA(swing);
    hb_world *world = in.world;
    const hb_actor hand = ADD(&in, 'h', "ship", 9000),
                   arm = ADD(&in, 'a', "ship", 0, .pose.angle = 90);
    const hb_actor body = ADD(&in, 'b', "ship", 100);
    attach(&in, hand, arm, 5);
    attach(&in, arm, body, 20);
    check_place(&in, hand, 120, 5);
    assert_int_equal(hb_actor_parent(world, hand), arm);
    assert_int_equal(hb_actor_parent(world, body), 0);
    arena_move(&in, body, 200);
    check_place(&in, hand, 220, 5);
    CHECK_OK(hb_actor_set_pose(world, body, (hb_pose){.scale = 2, .flip_x = true}, NULL));
    check_place(&in, hand, 160, 10);
    CHECK_OK(hb_actor_set_stretch(world, body, 3, 1, NULL));
    check_place(&in, hand, 80, 10);

    hb_actor_options options;
    CHECK_OK(hb_actor_get(world, arm, &options, NULL));
    assert_true(options.at.x == 20 && options.pose.angle == 90 && !options.pose.flip_x);
    const uint64_t hash = hb_world_hash(world);
    CHECK_OK(hb_actor_set(world, arm, &options, NULL));
    assert_int_equal(hb_world_hash(world), hash);

    CHECK_OK(hb_actor_remove(world, body, NULL));
    CHECK_OK(hb_actor_get(world, arm, &options, NULL));
    assert_true(options.at.x == 80 && options.pose.angle == -90 && options.pose.flip_x &&
                options.pose.scale == 2);
    CHECK_OK(hb_actor_detach(world, hand, NULL));
    arena_move(&in, arm, 0);
    check_place(&in, hand, 80, 10);
    arena_close(&in);
}

TEST(a_child_sweeps_with_its_parent_and_stays_in_range)
{
    arena in = ARENA(swing);
    ADD(&in, 'p', "ship", 50);
    const hb_actor body = ADD(&in, 'b', "wall", 100),
                   blade = ADD(&in, 's', "shot", 0, .sweep = true);
    attach(&in, blade, body, 10);
    STEP(&in, "");
    CHECK_OK(hb_actor_teleport(in.world, body, (hb_vec2){0, 0}, NULL));
    STEP(&in, "");
    arena_move(&in, body, HB_MAX_POSITION);
    STEP(&in, "+sp0");
    check_place(&in, blade, HB_MAX_POSITION, 0);
    arena_close(&in);
}

TEST(members_never_hit_or_block_each_other)
{
    arena in = ARENA({.a = "hit", .b = "hurt", .friendly = true});
    const hb_actor body = ADD(&in, 'b', "ship", 0), sword = ADD(&in, 's', "shot", 0),
                   shield = ADD(&in, 'w', "wall", 0);
    attach(&in, sword, body, 0);
    attach(&in, shield, body, 5);
    for (int i = 0; i < 100; i++)
        ADD(&in, 'x', "wall", 1000);
    for (int i = 0; i < 40; i++)
        STEP(&in, "");
    size_t total;
    CHECK_OK(hb_actor_overlap(in.world, sword, (hb_vec2){0, 0}, NULL, NULL, 0, &total, NULL));
    assert_int_equal(total, 0);
    assert_false(hb_world_roles_touch(in.world, "hit", "hurt"));
    CHECK_OK(hb_actor_move(in.world, body, "hurt", (hb_vec2){30, 0}, NULL, NULL, NULL, NULL));
    check_place(&in, shield, 35, 0);
    CHECK_OK(hb_actor_detach(in.world, sword, NULL));
    STEP(&in, "+sb0");
    arena_close(&in);
}

TEST(a_walking_child_changes_its_offset)
{
    arena in = ARENA(swing);
    const hb_actor body = ADD(&in, 'b', "shot", 100, .pose = {90, 2, true}),
                   pet = ADD(&in, 'p', "ship", 0);
    attach(&in, pet, body, 10);
    CHECK_OK(hb_actor_move(in.world, pet, "hurt", (hb_vec2){8, 4}, NULL, NULL, NULL, NULL));
    check_place(&in, pet, 108, -16);
    hb_actor_options options;
    CHECK_OK(hb_actor_get(in.world, pet, &options, NULL));
    assert_true(options.at.x == 8 && options.at.y == -4);
    arena_close(&in);
}

TEST(a_swing_hits_a_boss_once_even_if_the_arm_comes_off)
{
    arena in = ARENA(swing);
    const hb_actor body = ADD(&in, 'b', "ship", 0), left = ADD(&in, 'l', "ship", 0),
                   right = ADD(&in, 'r', "ship", 0);
    const hb_actor sword = ADD(&in, 's', "shot", 20);
    attach(&in, left, body, 20);
    attach(&in, right, body, 21);
    STEP(&in, "+sl0");
    STEP(&in, "=sl0");
    CHECK_OK(hb_actor_remove(in.world, left, NULL));
    STEP(&in, "-sl0");
    arena_move(&in, sword, 0);
    STEP(&in, "");
    CHECK_OK(hb_actor_rearm(in.world, sword, NULL));
    STEP(&in, "+sb0");
    arena_close(&in);
}

TEST(two_fists_share_one_timer_and_one_rearm)
{
    arena in = ARENA({.a = "hit", .b = "hurt", .no_stay = true, .again = 3});
    const hb_actor body = ADD(&in, 'b', "wall", 0), left = ADD(&in, 'l', "shot", 0),
                   right = ADD(&in, 'r', "shot", 0);
    ADD(&in, 'p', "ship", 20);
    attach(&in, left, body, 0);
    attach(&in, right, body, 20);
    STEP(&in, "+rp0");
    arena_move(&in, body, 20);
    STEP(&in, "-rp0");
    STEP(&in, "");
    STEP(&in, "+lp0");
    CHECK_OK(hb_actor_rearm(in.world, right, NULL));
    STEP(&in, "-lp0 +lp0");
    arena_close(&in);
}

TEST(bad_attachments_and_poses_change_nothing)
{
    arena in = ARENA(swing);
    hb_world *world = in.world;
    hb_actor chain[HB_MAX_ANCESTORS + 1];
    for (int i = 0; i <= HB_MAX_ANCESTORS; i++) {
        chain[i] = ADD(&in, 'c', i == HB_MAX_ANCESTORS ? "ship" : "shot", 0);
        if (i)
            attach(&in, chain[i], chain[i - 1], 1);
    }
    const hb_actor other = ADD(&in, 'o', "shot", 0),
                   giant = ADD(&in, 'g', "shot", 0, .pose.scale = 1000);
    const uint64_t hash = hb_world_hash(world);
    hb_error error;
    assert_int_equal(hb_actor_attach(world, chain[0], chain[5], 0, 0, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "its own ancestor");
    assert_int_equal(hb_actor_attach(world, other, other, 0, 0, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_actor_attach(world, other, 0, 0, 0, NULL), HB_ERR_STALE);
    assert_int_equal(hb_actor_attach(world, other, chain[0], NAN, 0, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_actor_attach(world, other, chain[0], 20000, 0, NULL), HB_ERR_LIMIT);
    assert_int_equal(hb_actor_attach(world, other, chain[HB_MAX_ANCESTORS], 0, 0, NULL),
                     HB_ERR_LIMIT);
    assert_int_equal(hb_actor_attach(world, chain[0], other, 0, 0, NULL), HB_ERR_LIMIT);
    // Only the ship at the end of the chain would be too large.
    assert_int_equal(hb_actor_attach(world, chain[9], giant, 0, 0, NULL), HB_ERR_LIMIT);
    assert_int_equal(hb_actor_set_pose(world, chain[0], (hb_pose){.scale = 1000}, NULL),
                     HB_ERR_LIMIT);
    const hb_pose poses[] = {{.angle = 10}, {.angle = 20}, {.scale = 1000}};
    assert_int_equal(
        hb_actor_set_poses(world, (hb_actor[]){other, chain[9], chain[3]}, NULL, poses, 3, NULL),
        HB_ERR_LIMIT);
    assert_int_equal(hb_actor_set_position(world, chain[1], (hb_vec2){20000, 0}, NULL),
                     HB_ERR_LIMIT);
    const float x[] = {20000, 20000};
    assert_int_equal(hb_actor_set_positions(world, chain, x, x, 0, 2, &error), HB_ERR_LIMIT);
    CHECK_CONTAINS(error.message, "element 1");
    assert_int_equal(hb_world_hash(world), hash);
    arena_close(&in);
}

TEST(a_snapshot_with_a_damaged_family_is_refused_or_harmless)
{
    arena in = ARENA(swing);
    const hb_actor body = ADD(&in, 'b', "ship", 0), arm = ADD(&in, 'a', "ship", 0),
                   hand = ADD(&in, 'h', "ship", 0);
    ADD(&in, 's', "shot", 10);
    attach(&in, arm, body, 5);
    attach(&in, hand, arm, 5);
    STEP(&in, "+sh0");
    unsigned char good[512], bytes[512];
    size_t size, refused = 0;
    CHECK_OK(hb_world_snapshot(in.world, good, sizeof good, &size, NULL));
    const uint64_t hash = hb_world_hash(in.world);
    const size_t section = 8 + 2 * 36;
    for (size_t bit = 8 * (size - 8 - section); bit < 8 * (size - 8); bit++) {
        memcpy(bytes, good, size);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        hb_write_number(&(hb_writer){bytes, size, size - 8}, hb_checksum(bytes, size - 8), 8);
        if (hb_world_restore(in.world, bytes, size, NULL) == HB_ERR_FORMAT) {
            refused++;
        } else {
            arena_move(&in, body, 1);
            hb_actor_set_pose(in.world, body, (hb_pose){.angle = 30}, NULL);
            arena_step(&in);
            CHECK_OK(hb_world_restore(in.world, good, size, NULL));
        }
        assert_int_equal(hb_world_hash(in.world), hash);
    }
    assert_in_range(refused, 200, 8 * section - 200);
    arena_close(&in);
}

// A call that runs out of memory must have changed nothing, and must then work.
#define RETRIED(call)                                                                              \
    do {                                                                                           \
        const uint64_t before = hb_world_hash(world);                                              \
        const hb_status status = (call);                                                           \
        if (status) {                                                                              \
            assert_true(status == HB_ERR_MEMORY && hb_world_hash(world) == before);                \
            CHECK_OK(call);                                                                        \
        }                                                                                          \
    } while (0)

// Returns the hash at the end. A fleet is swept by a blade, and so leaves many pairs dormant.
static uint64_t play_with(counting_heap *heap, const hb_table *table, hb_map *map)
{
    static unsigned char snapshot[1 << 15];
    const hb_rule rules[] = {swing, {.a = "hit", .b = "solid", .again = 2, .each = true}};
    const hb_world_options options = {.map = map, .allocator = heap_allocator(heap)};
    hb_world *world = NULL;
    hb_actor blade, ships[150];
    size_t size, total;
    RETRIED(hb_world_create(table, rules, 2, &options, &world, NULL));
    RETRIED(hb_actor_create(world, &(hb_actor_options){"shot", .sweep = true}, &blade, NULL));
    for (int i = 0; i < 150; i++) {
        RETRIED(
            hb_actor_create(world, &(hb_actor_options){"ship", .at.x = (float)i}, &ships[i], NULL));
        if (i % 3 == 1)
            RETRIED(hb_actor_attach(world, ships[i], ships[i - 1], 1, 0, NULL));
    }
    CHECK_OK(hb_world_snapshot(world, snapshot, sizeof snapshot, &size, NULL));
    for (int step = 0; step < 4; step++) {
        RETRIED(hb_actor_set_pose(world, ships[3], (hb_pose){.angle = (float)step}, NULL));
        CHECK_OK(hb_actor_set_position(world, blade, (hb_vec2){(float)(100 * step), 0}, NULL));
        RETRIED(hb_world_step(world, NULL, NULL));
        for (int i = 0; i < 30; i += 3) {
            CHECK_OK(hb_actor_set_position(world, ships[i], (hb_vec2){(float)step, 0}, NULL));
            CHECK_OK(
                hb_world_ray(world, (hb_vec2){0, 0}, (hb_vec2){9, 0}, NULL, NULL, 0, &total, NULL));
        }
    }
    const uint64_t digest = hb_world_hash(world) + total;
    RETRIED(hb_world_restore(world, snapshot, size, NULL));
    hb_world_destroy(world);
    assert_int_equal(heap->live, 0);
    return digest;
}

TEST(each_allocation_may_fail)
{
    hb_table *table = arena_table();
    const hb_map_object posts[] = {{{"solid", hb_box(0, 0, 4, 4)}, {10, 0}},
                                   {{"solid", hb_box(0, 0, 4, 4)}, {20, 0}}};
    hb_map *map;
    CHECK_OK(
        hb_map_create(&(hb_map_desc){.cell_width = 8, 8, .objects = posts, 2}, NULL, &map, NULL));
    counting_heap plenty = {0};
    const uint64_t digest = play_with(&plenty, table, map);
    for (size_t call = 1; call <= plenty.calls; call++)
        assert_int_equal(play_with(&(counting_heap){.fail_call = call}, table, map), digest);
    hb_map_destroy(map);
    hb_table_destroy(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_follow_position_pose_and_stretch),
        cmocka_unit_test(a_child_sweeps_with_its_parent_and_stays_in_range),
        cmocka_unit_test(members_never_hit_or_block_each_other),
        cmocka_unit_test(a_walking_child_changes_its_offset),
        cmocka_unit_test(a_swing_hits_a_boss_once_even_if_the_arm_comes_off),
        cmocka_unit_test(two_fists_share_one_timer_and_one_rearm),
        cmocka_unit_test(bad_attachments_and_poses_change_nothing),
        cmocka_unit_test(a_snapshot_with_a_damaged_family_is_refused_or_harmless),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return RUN_TESTS(tests);
}
