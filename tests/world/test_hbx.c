// Tables saved as .hbx and loaded again.
#include "base/bytes.h"
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"

typedef struct saved {
    unsigned char bytes[4096];
    size_t size;
} saved;

static hb_table *sample_table(void)
{
    hb_mask *mask = mask_from_text("........... .##......#. ####.......");
    const hb_part parts[] = {
        {"hurt", hb_box(-4, -3, 4.5F, 3)},
        {"graze", hb_circle(0, 1, 20)},
        {"hit", hb_point(15, 0)},
        {"hit", hb_capsule(0, 0, 30, 0, 2)},
        {"push", hb_polygon((hb_vec2[]){{0, -8}, {8, 8}, {-8, 8}}, 3)},
        {"body", hb_pixels(mask, -2, -1)},
    };
    const hb_frame frames[] = {
        {parts, 6, 32, 24, {16, 12}, 16.5F, 0}, {.ms = 100}, {.parts = parts + 5, .part_count = 1}};
    const hb_clip clips[] = {{"idle", (int[]){0, 1, 0}, 3, true, 1, 0},
                             {.name = "die", .frames = (int[]){2}, .frame_count = 1}};
    const hb_kind kinds[] = {{"ship", frames, 3, clips, 2, 0},
                             {.name = "rock", .frames = frames + 2, .frame_count = 1}};
    hb_table *table;
    CHECK_OK(hb_table_create(kinds, 2, NULL, &table, NULL));
    hb_mask_destroy(mask);
    return table;
}

static saved save_and_destroy(hb_table *table)
{
    saved file = {0};
    CHECK_OK(hb_table_save(table, file.bytes, sizeof file.bytes, &file.size, NULL));
    hb_table_destroy(table);
    return file;
}

TEST(a_table_survives_the_round_trip)
{
    const saved file = save_and_destroy(sample_table());
    hb_table *table;
    CHECK_OK(hb_table_load(file.bytes, file.size, NULL, &table, NULL));
    const hb_kind *ship = hb_table_kind(table, hb_table_find_kind(table, "ship"));
    const hb_part *parts = ship->frames[0].parts;
    assert_true(ship->frames[0].ms == 16.5F && ship->frames[0].origin.y == 12);
    assert_true(parts[0].shape.points[1].x == 4.5F && parts[1].shape.radius == 20);
    assert_string_equal(parts[4].role, "push");
    assert_int_equal(hb_mask_area(parts[5].shape.mask), 7);
    assert_true(hb_mask_get(parts[5].shape.mask, 9, 1));
    assert_true(ship->clips[0].loops && ship->clips[0].loop_start == 1 && !ship->clips[1].loops);

    const saved again = save_and_destroy(table);
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.bytes, file.bytes, file.size);
}

TEST(a_small_buffer_is_left_alone)
{
    hb_table *table = sample_table();
    unsigned char buffer[8] = {0};
    size_t needed, size;
    CHECK_OK(hb_table_save(table, NULL, 0, &needed, NULL));
    assert_int_equal(hb_table_save(table, buffer, sizeof buffer, &size, NULL), HB_ERR_LIMIT);
    assert_int_equal(size, needed);
    assert_int_equal(hb_load_u64(buffer), 0);
    hb_table_destroy(table);
}

TEST(every_cut_and_changed_byte_is_refused)
{
    saved file = save_and_destroy(sample_table());
    hb_table *table;
    for (size_t i = 0; i < file.size; i++) {
        assert_int_equal(hb_table_load(file.bytes, i, NULL, &table, NULL), HB_ERR_FORMAT);
        file.bytes[i] ^= 0x10;
        assert_int_equal(hb_table_load(file.bytes, file.size, NULL, &table, NULL), HB_ERR_FORMAT);
        file.bytes[i] ^= 0x10;
    }
}

TEST(damage_under_a_good_checksum_is_caught_or_harmless)
{
    const saved good = save_and_destroy(sample_table());
    rng random = {1};
    int refused = 0;
    for (int round = 0; round < 5000; round++) {
        saved file = good;
        file.bytes[rng_int(&random, 16, (int)file.size - 9)] = (uint8_t)rng_next(&random);
        hb_writer tail = {file.bytes, file.size, file.size - 8};
        hb_write_number(&tail, hb_checksum(file.bytes, file.size - 8), 8);
        counting_heap heap = {0};
        const hb_table_options options = {.allocator = heap_allocator(&heap)};
        hb_table *table;
        const hb_status status = hb_table_load(file.bytes, file.size, &options, &table, NULL);
        CHECK(status == HB_OK || status == HB_ERR_FORMAT, "round %d gave %d", round, status);
        refused += status != HB_OK;
        hb_table_destroy(table);
        assert_int_equal(heap.live, 0);
        assert_in_range(heap.peak, 0, 100000);
    }
    assert_in_range(refused, 1000, 4999);
}

TEST(each_allocation_may_fail)
{
    const saved file = save_and_destroy(sample_table());
    hb_table *table = NULL;
    for (size_t call = 1; !table; call++) {
        counting_heap heap = {.fail_call = call};
        const hb_table_options options = {.allocator = heap_allocator(&heap)};
        const hb_status status = hb_table_load(file.bytes, file.size, &options, &table, NULL);
        assert_int_equal(status, heap.calls < call ? HB_OK : HB_ERR_MEMORY);
        hb_table_destroy(table);
        assert_int_equal(heap.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_survives_the_round_trip),
        cmocka_unit_test(a_small_buffer_is_left_alone),
        cmocka_unit_test(every_cut_and_changed_byte_is_refused),
        cmocka_unit_test(damage_under_a_good_checksum_is_caught_or_harmless),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return RUN_TESTS(tests);
}
