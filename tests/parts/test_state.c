// Shapes that change, as state: errors, memory, snapshots, the hash and new tables.
#include "base/bytes.h"
#include "duel.h"

#include <math.h>

enum { CAST = 12, SNAPSHOT_BYTES = 1 << 16 };

typedef struct troupe {
    duel game;
    hb_actor actors[CAST];
    hb_mask *mask;
} troupe;

static void open_troupe(troupe *it)
{
    duel_open(&it->game, (hb_rule){.wants_point = true});
    it->mask = mask_from_text("..#####.. .#######. ###...### .#######.");
    for (int i = 0; i < CAST; i++)
        it->actors[i] = duel_add(&it->game, NULL, hb_point(0, 0),
                                 (hb_actor_options){.frame = i % 2, .turn = i % 3 == 0});
}

static void close_troupe(troupe *it)
{
    hb_mask_destroy(it->mask);
    duel_close(&it->game);
}

// One random change.
static hb_status change(troupe *it, rng *random)
{
    hb_world *world = it->game.world;
    const int first = rng_int(random, 0, CAST - 3), count = rng_int(random, 0, 3);
    const hb_actor actor = it->actors[first];
    const float a = rng_float(random, 0.5F, 2), b = rng_float(random, -180, 180);
    const hb_part parts[] = {{"hit", hb_capsule(0, 0, 20 * a, 0, 9)},
                             {"hurt", hb_pixels(it->mask, count, 3)},
                             {"hurt", hb_box(0, 0, a, 9)}};
    const hb_pose poses[] = {{b, a, .flip_x = true}, {.angle = 90}, {.angle = -b}};
    switch (rng_int(random, 0, 5)) {
    case 0:
        return hb_actor_set_parts(world, actor, count ? parts : NULL, count, NULL);
    case 1:
        return hb_actor_set_stretch(world, actor, count ? a : 0, 1, NULL);
    case 2:
        return hb_actor_set_poses(world, it->actors + first, (int[]){count % 2, 0, 1}, poses, 3,
                                  NULL);
    case 3:
        return hb_actor_set_position(world, actor, (hb_vec2){b / 4, 20 * a}, NULL);
    default:
        return hb_actor_set_pose(world, actor, poses[count % 3], NULL);
    }
}

static size_t save(troupe *it, unsigned char *snapshot)
{
    size_t size;
    CHECK_OK(hb_world_snapshot(it->game.world, snapshot, SNAPSHOT_BYTES, &size, NULL));
    return size;
}

static size_t check_same_step(troupe *a, troupe *b)
{
    hb_events of_a, of_b;
    assert_int_equal(hb_world_hash(a->game.world), hb_world_hash(b->game.world));
    CHECK_OK(hb_world_step(a->game.world, &of_a, NULL));
    CHECK_OK(hb_world_step(b->game.world, &of_b, NULL));
    assert_int_equal(of_a.count, of_b.count);
    if (of_a.count)
        assert_memory_equal(of_a.items, of_b.items, of_a.count * sizeof *of_a.items);
    return of_a.count;
}

// The second world is only ever restored from the first, in mid-turn, after changes of its own.
TEST(a_restored_world_plays_the_same)
{
    static unsigned char snapshot[SNAPSHOT_BYTES], again[SNAPSHOT_BYTES];
    troupe first, second;
    open_troupe(&first);
    open_troupe(&second);
    rng random = {1};
    size_t events = 0;
    for (int step = 0; step < 300; step++) {
        for (int i = 0; i < 6; i++)
            CHECK_OK(change(i % 2 ? &first : &second, &random));
        const size_t size = save(&first, snapshot);
        CHECK_OK(hb_world_restore(second.game.world, snapshot, size, NULL));
        assert_int_equal(save(&second, again), size);
        assert_memory_equal(snapshot, again, size);
        events += check_same_step(&first, &second);
    }
    assert_in_range(events, 1000, SIZE_MAX);
    close_troupe(&first);
    close_troupe(&second);
}

TEST(the_hash_sees_each_change_and_forgets_it)
{
    troupe it;
    open_troupe(&it);
    hb_world *world = it.game.world;
    const hb_actor actor = it.actors[1];
    hb_mask *other = mask_from_text("..#####.. .#######. ###.#.### .#######.");
    const uint64_t before = hb_world_hash(world);
    uint64_t hashes[5] = {before};
    CHECK_OK(hb_actor_set_stretch(world, actor, 1, 2, NULL));
    hashes[1] = hb_world_hash(world);
    CHECK_OK(hb_actor_set_stretch(world, actor, 1, 1, NULL));
    for (int i = 0; i < 3; i++) {
        const hb_part part = {i ? "hit" : "hurt", hb_pixels(i < 2 ? it.mask : other, 0, 0)};
        CHECK_OK(hb_actor_set_parts(world, actor, &part, 1, NULL));
        hashes[2 + i] = hb_world_hash(world);
    }
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
    CHECK_OK(hb_actor_set_parts(world, actor, NULL, 0, NULL));
    assert_int_equal(hb_world_hash(world), before);
    hb_mask_destroy(other);
    close_troupe(&it);
}

TEST(errors_change_nothing)
{
    troupe it;
    open_troupe(&it);
    hb_world *world = it.game.world;
    const hb_actor actor = it.actors[0];
    hb_part parts[] = {{"hit", hb_circle(0, 0, 9000)},
                       {"hit", hb_polygon((hb_vec2[]){{0, 0}, {9, 0}, {3, 3}, {0, 9}}, 4)}};
    CHECK_OK(hb_actor_set_parts(world, actor, parts, 1, NULL));
    const uint64_t hash = hb_world_hash(world);
    hb_error error;
    assert_int_equal(hb_actor_set_parts(world, actor, parts, 2, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "part 1: the shape is invalid");
    parts[1] = (hb_part){"aura", hb_circle(0, 0, 1)};
    assert_int_equal(hb_actor_set_parts(world, actor, parts, 2, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "no role \"aura\"");
    assert_int_equal(hb_actor_set_parts(world, actor, parts, -1, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_actor_set_parts(world, actor, NULL, 1, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_actor_set_parts(world, actor, parts, 1 << 16, NULL), HB_ERR_LIMIT);
    assert_int_equal(hb_actor_set_parts(world, 0, parts, 1, NULL), HB_ERR_STALE);
    assert_int_equal(hb_actor_set_stretch(world, actor, NAN, 1, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "the stretch is nan,1");
    assert_int_equal(hb_actor_set_stretch(world, actor, 1, -1, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_actor_set_stretch(world, actor, INFINITY, 1, NULL), HB_ERR_LIMIT);
    assert_int_equal(hb_actor_set_stretch(world, actor, 1e-9F, 1, NULL), HB_ERR_LIMIT);
    assert_int_equal(hb_actor_set_stretch(world, actor, 2, 1, NULL), HB_ERR_LIMIT);
    const hb_pose poses[] = {{.angle = 5}, {.angle = 6}, {.angle = NAN}};
    assert_int_equal(hb_actor_set_poses(world, it.actors, NULL, poses, 3, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "element 2");
    assert_int_equal(hb_actor_set_poses(world, it.actors, (int[]){1, 2}, NULL, 2, NULL),
                     HB_ERR_ARGUMENT);
    assert_int_equal(hb_world_hash(world), hash);
    assert_true(duel_covers(&it.game, 8999, 0) && !duel_covers(&it.game, 9001, 0));

    // Of two elements for one actor the later wins, even if it asks for no change.
    CHECK_OK(hb_actor_set_poses(world, (hb_actor[]){actor, actor}, (int[]){1, 0}, NULL, 2, NULL));
    assert_int_equal(hb_world_hash(world), hash);
    close_troupe(&it);
}

TEST(a_failed_allocation_changes_nothing)
{
    static unsigned char snapshot[SNAPSHOT_BYTES];
    int failures = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        troupe it, fresh;
        open_troupe(&it);
        open_troupe(&fresh);
        rng random = {seed};
        for (int i = 0; i <= 12; i++) {
            troupe *changed = i < 12 ? &it : &fresh;
            counting_heap *heap = &changed->game.heap;
            const size_t size = save(&it, snapshot);
            const uint64_t hash = hb_world_hash(changed->game.world);
            for (size_t call = 1;; call++, failures++) {
                rng same = random;
                heap->fail_call = heap->calls + call;
                const hb_status status =
                    i < 12 ? change(&it, &same)
                           : hb_world_restore(fresh.game.world, snapshot, size, NULL);
                if (!status)
                    break;
                assert_int_equal(status, HB_ERR_MEMORY);
                assert_int_equal(hb_world_hash(changed->game.world), hash);
            }
            heap->fail_call = 0;
            random.state++;
        }
        check_same_step(&it, &fresh);
        close_troupe(&it);
        close_troupe(&fresh);
    }
    assert_in_range(failures, 200, INT32_MAX);
}

TEST(once_warm_nothing_is_allocated_even_with_rollback)
{
    static unsigned char snapshot[SNAPSHOT_BYTES];
    troupe it;
    open_troupe(&it);
    size_t warm = 0;
    for (int step = 0; step < 200; step++) {
        const size_t size = save(&it, snapshot);
        for (int pass = 0; pass < 2; pass++) {
            if (pass)
                CHECK_OK(hb_world_restore(it.game.world, snapshot, size, NULL));
            for (int i = 0; i < CAST; i++) {
                const hb_part parts[] = {{"hit", hb_box(0, 0, (float)step, 2)},
                                         {"hit", hb_pixels(it.mask, step, 0)}};
                if (i % 2)
                    CHECK_OK(
                        hb_actor_set_parts(it.game.world, it.actors[i], parts, 1 + step % 2, NULL));
                CHECK_OK(hb_actor_set_pose(it.game.world, it.actors[i],
                                           (hb_pose){.angle = (float)(step * (i % 4 + 1))}, NULL));
            }
            duel_step(&it.game);
        }
        warm = step == 5 ? it.game.heap.calls : warm;
    }
    assert_int_equal(it.game.heap.calls, warm);
    close_troupe(&it);
}

TEST(a_damaged_section_is_refused_or_harmless)
{
    static unsigned char snapshot[SNAPSHOT_BYTES], damaged[SNAPSHOT_BYTES];
    troupe it;
    open_troupe(&it);
    rng random = {3};
    for (int i = 0; i < 60; i++)
        CHECK_OK(change(&it, &random));
    const size_t size = save(&it, snapshot);
    size_t start = 0, refused = 0;
    while (start < size && memcmp(snapshot + start, "POSE", 4) != 0)
        start += 4;
    for (size_t at = start; at < size - 8; at++) {
        memcpy(damaged, snapshot, size);
        damaged[at] ^= (unsigned char)(1 << rng_int(&random, 0, 7));
        hb_writer end = {damaged, size, size - 8};
        hb_write_number(&end, hb_checksum(damaged, size - 8), 8);
        const uint64_t hash = hb_world_hash(it.game.world);
        const hb_status status = hb_world_restore(it.game.world, damaged, size, NULL);
        assert_true(!status || (status == HB_ERR_FORMAT && hb_world_hash(it.game.world) == hash));
        refused += status != HB_OK;
        duel_step(&it.game);
    }
    assert_in_range(refused, 100, size - start - 100);
    close_troupe(&it);
}

TEST(a_new_table_keeps_own_parts_by_the_names_of_their_roles)
{
    duel game;
    duel_open(&game, (hb_rule){0});
    duel_add(&game, "hit", hb_box(10, 0, 20, 1), (hb_actor_options){.stretch = {2, 1}});
    duel_add(&game, NULL, hb_point(0, 0), (hb_actor_options){.at = {44, 0}});
    const hb_part parts[] = {{"hit", hb_point(0, 0)}, {"hurt", hb_box(-5, -5, 5, 5)}};
    hb_table *tables[2];
    for (int i = 0; i < 2; i++) {
        const hb_frame frame = {parts + i, .part_count = 2 - i};
        CHECK_OK(
            hb_table_create(&(hb_kind){.name = "thing", &frame, 1}, 1, NULL, &tables[i], NULL));
    }
    hb_error error;
    assert_int_equal(hb_world_set_table(game.world, tables[1], &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "no role \"hit\"");
    CHECK_OK(hb_world_set_table(game.world, tables[0], NULL));
    hb_table_destroy(game.table);
    hb_table_destroy(tables[1]);
    game.table = tables[0];
    assert_non_null(duel_step(&game));
    duel_close(&game);
}

// Views that stay still are copied, busy pairs get tables, and neither may outlive its cache.
TEST(copies_and_tables_change_no_event)
{
    static uint8_t pixels[260 * 260];
    for (int i = 0; i < 260 * 260; i++)
        pixels[i] = hypot(i % 260 - 130, (i - i % 260) / 260.0 - 130) < 130 && i % 260 % 90 > 25;
    hb_mask *large = mask_from_bytes(pixels, 260, 260),
            *small = mask_from_text(".###. ##.## #...#");
    const hb_part parts[] = {{"hurt", hb_pixels(large, -130, -130)},
                             {"hurt", hb_pixels(small, 0, 0)},
                             {"hit", hb_pixels(small, -2, -1)},
                             {"hit", hb_capsule(0, 0, 9, 5, 2)}};
    hb_frame frames[4];
    for (int i = 0; i < 4; i++)
        frames[i] = (hb_frame){&parts[i], .part_count = 1};
    hb_table *table;
    CHECK_OK(hb_table_create(&(hb_kind){.name = "thing", frames, 4}, 1, NULL, &table, NULL));
    static const size_t cache_bytes[] = {1, 80000, 0};
    troupe worlds[3] = {0};
    for (int w = 0; w < 3; w++) {
        const hb_rule rule = {.a = "hit", .b = "hurt", .wants_point = true};
        const hb_world_options options = {.cache_bytes = cache_bytes[w]};
        CHECK_OK(hb_world_create(table, &rule, 1, &options, &worlds[w].game.world, NULL));
        for (int i = 0; i < CAST; i++)
            worlds[w].actors[i] = duel_add(
                &worlds[w].game, NULL, hb_point(0, 0),
                (hb_actor_options){.frame = i < 2 ? i : 2 + i % 2,
                                   .sweep = i % 3 == 2,
                                   .pose = {i > 7 ? 0 : (float)(20 + 25 * i), .flip_x = i > 9}});
    }
    size_t events = 0;
    for (uint64_t step = 0; step < 400; step++) {
        hb_events found[3];
        for (int w = 0; w < 3; w++) {
            hb_world *world = worlds[w].game.world;
            rng random = {step};
            for (int i = 2; i < CAST; i++) {
                const int reach = step % 8 ? 8 : 400;
                const hb_vec2 at = {random_coordinate(&random, reach),
                                    random_coordinate(&random, reach)};
                CHECK_OK(hb_actor_set_position(world, worlds[w].actors[i], at, NULL));
            }
            if (step == 150)
                CHECK_OK(hb_world_set_table(world, table, NULL));
            CHECK_OK(hb_world_step(world, &found[w], NULL));
            assert_int_equal(found[w].count, found->count);
            if (found->count)
                assert_memory_equal(found[w].items, found->items, found->count * sizeof(hb_event));
        }
        events += found->count;
    }
    assert_in_range(events, 3000, SIZE_MAX);
    for (int w = 0; w < 3; w++)
        hb_world_destroy(worlds[w].game.world);
    hb_table_destroy(table);
    hb_mask_destroy(large);
    hb_mask_destroy(small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_plays_the_same),
        cmocka_unit_test(the_hash_sees_each_change_and_forgets_it),
        cmocka_unit_test(errors_change_nothing),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
        cmocka_unit_test(once_warm_nothing_is_allocated_even_with_rollback),
        cmocka_unit_test(a_damaged_section_is_refused_or_harmless),
        cmocka_unit_test(copies_and_tables_change_no_event),
        cmocka_unit_test(a_new_table_keeps_own_parts_by_the_names_of_their_roles),
    };
    return RUN_TESTS(tests);
}
