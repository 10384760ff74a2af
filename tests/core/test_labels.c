// Names and data in tables, and clips played by ticks.
#include "base/bytes.h"
#include "support/heap.h"
#include "support/random.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>

static const hb_property fist[] = {
    {.key = "damage", .number = 30.5},
    {.key = "sound", .type = HB_PROPERTY_TEXT, .text = "thud"},
    {.key = "low", .type = HB_PROPERTY_BOOL, .number = 7, .text = "ignored"},
};

// A fighter whose second frame puts a fist before its two hurt boxes.
static hb_status make_fighter(hb_data fist_data, hb_table **out, hb_error *error)
{
    const hb_part parts[] = {{"hit", hb_box(8, -20, 20, -14)},
                             {"hurt", hb_box(-4, -30, 4, -22)},
                             {"hurt", hb_box(-8, -22, 8, 0)}};
    const hb_frame frames[] = {{.parts = parts + 1, .part_count = 2, .ms = 50},
                               {.parts = parts, .part_count = 3, .ms = 1000.0F / 60}};
    const hb_clip clips[] = {{.name = "jab", .frames = (int[]){0, 1, 0}, .frame_count = 3},
                             {.name = "mash",
                              .frames = (int[]){0, 1, 1},
                              .frame_count = 3,
                              .loops = true,
                              .loop_start = 1}};
    const hb_kind kinds[] = {{.name = "dummy", .frames = frames, .frame_count = 1},
                             {"ryo", frames, 2, clips, 2, 0}};

    const hb_label part_labels[] = {{"fist", fist_data}, {.name = "head"}, {0}};
    const hb_frame_labels frame_labels[] = {{.frame.name = "ready"}, {.parts = part_labels}};
    const hb_data clip_data[] = {{0}, {fist + 1, 1}};
    const hb_kind_labels labels[] = {{.frames = NULL}, {{fist, 1}, frame_labels, clip_data}};
    const hb_table_options options = {.labels = labels};
    return hb_table_create(kinds, 2, &options, out, error);
}

static hb_table *fighter(void)
{
    hb_table *table;
    CHECK_OK(make_fighter((hb_data){fist, 3}, &table, NULL));
    return table;
}

static void check_fighter(const hb_table *table)
{
    hb_part_info part;
    double damage = 0, low = 0;
    const char *sound = NULL;
    CHECK(hb_table_get_part(table, 1, 1, 0, &part), "no fist");
    assert_string_equal(part.name, "fist");
    assert_int_equal(part.role, hb_table_find_role(table, "hit"));
    CHECK_OK(hb_data_number(&part.data, "damage", &damage, NULL));
    CHECK_OK(hb_data_number(&part.data, "low", &low, NULL));
    CHECK_OK(hb_data_text(&part.data, "sound", &sound, NULL));
    assert_true(damage == 30.5 && low == 1 && !part.data.properties[2].text);
    assert_string_equal(sound, "thud");

    const hb_kind_labels *ryo = hb_table_labels(table, 1), *dummy = hb_table_labels(table, 0);
    assert_string_equal(ryo->data.properties[0].key, "damage");
    assert_string_equal(ryo->clips[1].properties[0].text, "thud");
    assert_string_equal(ryo->frames[0].frame.name, "ready");
    assert_string_equal(ryo->frames[1].frame.name, "");
    assert_string_equal(dummy->frames[0].parts[1].name, "");
    assert_true(!dummy->data.count && !ryo->clips[0].count && !hb_table_labels(table, 2));
    assert_int_equal(hb_table_find_part(table, 1, 1, "head"), 1);
    assert_int_equal(hb_table_find_part(table, 1, 0, "head"), -1);
    assert_int_equal(hb_table_find_part(table, 1, 1, ""), -1);
}

TEST(labels_read_back_and_can_be_copied)
{
    hb_table *table = fighter(), *copy;
    check_fighter(table);
    const hb_table_options options = {.labels = hb_table_labels(table, 0)};
    CHECK_OK(hb_table_create(hb_table_kind(table, 0), 2, &options, &copy, NULL));
    hb_table_destroy(table);
    check_fighter(copy);
    hb_table_destroy(copy);
}

TEST(a_part_keeps_its_number_within_its_role)
{
    hb_table *table = fighter();
    hb_part_info ready = {0}, punching = {0};
    assert_true(hb_table_get_part(table, 1, 0, 1, &ready) &&
                hb_table_get_part(table, 1, 1, 2, &punching));
    assert_int_equal(ready.number_in_role, 1);
    assert_int_equal(punching.number_in_role, 1);
    assert_false(
        hb_table_get_part(table, 1, 0, 2, &ready) || hb_table_get_part(table, 1, 2, 0, &ready) ||
        hb_table_get_part(table, 1, 0, -1, &ready) || hb_table_get_part(NULL, 0, 0, 0, &ready));
    hb_table_destroy(table);
}

TEST(a_property_that_cannot_be_read_leaves_the_default)
{
    const hb_data data = {fist, 3};
    double number = 10;
    const char *text = "none";
    hb_error error;
    assert_int_equal(hb_data_number(&data, "Damage", &number, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "no property \"Damage\"");
    assert_int_equal(hb_data_number(&data, "sound", &number, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "\"sound\" is text");
    assert_int_equal(hb_data_text(&data, "damage", &text, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_data_text(NULL, "sound", &text, NULL), HB_ERR_ARGUMENT);
    assert_true(number == 10);
    assert_string_equal(text, "none");
}

TEST(bad_data_is_refused_with_its_place)
{
    static char long_text[HB_MAX_TEXT + 2];
    static hb_property many[HB_MAX_PROPERTIES + 1];
    memset(long_text, 'x', HB_MAX_TEXT + 1);
    const struct {
        hb_data data;
        const char *message;
    } cases[] = {
        {{(hb_property[]){{.key = "a", .number = NAN}}, 1}, "\"a\": the number is not finite"},
        {{(hb_property[]){{.key = "a"}, {.key = "a"}}, 2}, "two properties are named \"a\""},
        {{(hb_property[]){{.key = ""}}, 1}, "has no name"},
        {{(hb_property[]){{"a", HB_PROPERTY_TEXT, 0, NULL}}, 1}, "the text is NULL"},
        {{(hb_property[]){{"a", HB_PROPERTY_TEXT, 0, "\xff"}}, 1}, "not UTF-8"},
        {{(hb_property[]){{"a", HB_PROPERTY_TEXT, 0, long_text}}, 1}, "longer than 65535"},
        {{(hb_property[]){{"a", (hb_property_type)3, 0, NULL}}, 1}, "no type 3"},
        {{many, HB_MAX_PROPERTIES + 1}, "the limit is 256"},
        {{NULL, 1}, "no array"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_table *table;
        hb_error error;
        CHECK(make_fighter(cases[i].data, &table, &error) && !table, "%s", cases[i].message);
        CHECK_CONTAINS(error.message, "kind \"ryo\": frame 1: part 0: ");
        CHECK_CONTAINS(error.message, cases[i].message);
    }
}

typedef struct saved {
    unsigned char bytes[1024];
    size_t size;
} saved;

static saved save_and_destroy(hb_table *table)
{
    saved file = {0};
    CHECK_OK(hb_table_save(table, file.bytes, sizeof file.bytes, &file.size, NULL));
    hb_table_destroy(table);
    return file;
}

TEST(only_a_table_with_labels_is_saved_as_version_2)
{
    hb_table *table = fighter(), *plain;
    CHECK_OK(hb_table_create(hb_table_kind(table, 0), 2, NULL, &plain, NULL));
    assert_int_equal(save_and_destroy(plain).bytes[4], 1);
    const saved file = save_and_destroy(table);
    assert_int_equal(file.bytes[4], 2);

    table = NULL;
    for (size_t call = 1; !table; call++) {
        static counting_heap heap;
        heap = (counting_heap){.fail_call = call};
        const hb_table_options options = {.allocator = heap_allocator(&heap)};
        const hb_status status = hb_table_load(file.bytes, file.size, &options, &table, NULL);
        CHECK(table || (status == HB_ERR_MEMORY && !heap.live), "call %zu gave %d", call, status);
    }
    check_fighter(table);
    const saved again = save_and_destroy(table);
    assert_memory_equal(&again, &file, sizeof file);
}

TEST(damaged_labels_are_caught_or_harmless)
{
    const saved good = save_and_destroy(fighter());
    rng random = {2};
    int refused = 0;
    for (int round = 0; round < 10000; round++) {
        saved file = good;
        file.bytes[rng_int(&random, 16, (int)file.size - 9)] = (uint8_t)rng_int(&random, -2, 4);
        hb_writer tail = {file.bytes, file.size, file.size - 8};
        hb_write_number(&tail, hb_checksum(file.bytes, file.size - 8), 8);
        hb_table *table;
        const hb_status status = hb_table_load(file.bytes, file.size, NULL, &table, NULL);
        CHECK(status == HB_OK || status == HB_ERR_FORMAT, "round %d gave %d", round, status);
        refused += status != HB_OK;
        hb_table_destroy(table);
    }
    assert_in_range(refused, 1000, 9999);
}

TEST(a_clip_plays_by_ticks)
{
    static const struct {
        int clip, tick, rate;
        hb_playhead expected;
    } cases[] = {
        {0, -5, 60, {0, 0, false}}, {0, 2, 60, {0, 0, false}},          {0, 3, 60, {1, 1, false}},
        {0, 4, 60, {0, 2, false}},  {0, 6, 60, {0, 2, false}},          {0, 7, 60, {0, 2, true}},
        {0, 6, 120, {1, 1, false}}, {0, INT32_MAX, 1, {0, 2, true}},    {1, 4, 60, {1, 2, false}},
        {1, 5, 60, {1, 1, false}},  {1, 2000000000, 60, {1, 2, false}},
    };
    hb_table *table = fighter();
    hb_playhead got;
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const hb_playhead *expected = &cases[i].expected;
        CHECK(hb_table_play(table, 1, cases[i].clip, cases[i].tick, cases[i].rate, &got) &&
                  got.frame == expected->frame && got.step == expected->step &&
                  got.finished == expected->finished,
              "case %zu", i);
    }
    assert_false(hb_table_play(table, 1, 2, 0, 60, &got) || hb_table_play(table, 1, 0, 0, 0, &got));
    hb_table_destroy(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_read_back_and_can_be_copied),
        cmocka_unit_test(a_part_keeps_its_number_within_its_role),
        cmocka_unit_test(a_property_that_cannot_be_read_leaves_the_default),
        cmocka_unit_test(bad_data_is_refused_with_its_place),
        cmocka_unit_test(only_a_table_with_labels_is_saved_as_version_2),
        cmocka_unit_test(damaged_labels_are_caught_or_harmless),
        cmocka_unit_test(a_clip_plays_by_ticks),
    };
    return RUN_TESTS(tests);
}
