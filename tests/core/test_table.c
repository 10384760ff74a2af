// Tables built in code.
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>

typedef struct sample {
    hb_part parts[3];
    hb_frame frames[3];
    int order[4];
    hb_clip clips[2];
    hb_kind kinds[2];
} sample;

static void make_sample(sample *s, const hb_mask *mask)
{
    *s = (sample){
        .parts = {{"hurt", hb_pixels(mask, 0, 0)},
                  {"graze", hb_circle(0, 0, 9)},
                  {"hurt", hb_pixels(mask, 1, 1)}},
        .frames = {{s->parts, 2, .ms = 100}, {.ms = 0}, {s->parts + 2, 1, .ms = 1000.0F / 60}},
        .order = {0, 1, 2, 0},
        .clips = {{"walk", s->order, 4, .loops = true, .loop_start = 2},
                  {"fall", s->order, .frame_count = 3}},
        .kinds = {{"ship", s->frames, 3, s->clips, .clip_count = 2},
                  {"alien", s->frames, .frame_count = 1}},
    };
}

static hb_table *sample_table(void)
{
    sample s;
    hb_mask *mask = mask_from_text("#. ##");
    make_sample(&s, mask);
    hb_table *table;
    CHECK_OK(hb_table_create(s.kinds, 2, NULL, &table, NULL));
    hb_mask_destroy(mask);
    return table;
}

TEST(a_table_keeps_its_own_copy)
{
    hb_table *table = sample_table();
    assert_int_equal(hb_table_kind_count(table), 2);
    assert_int_equal(hb_table_find_kind(table, "alien"), 1);
    assert_int_equal(hb_table_find_kind(table, "Ship"), -1);
    assert_int_equal(hb_table_find_clip(table, 0, "fall"), 1);
    assert_int_equal(hb_table_find_clip(table, 1, "fall"), -1);
    assert_int_equal(hb_table_role_count(table), 2);
    assert_int_equal(hb_table_find_role(table, "graze"), 1);
    assert_string_equal(hb_table_role(table, 0), "hurt");
    assert_true(!hb_table_kind(table, 2) && !hb_table_role(table, -1));

    const hb_frame *frames = hb_table_kind(table, 0)->frames;
    assert_int_equal(frames[1].part_count, 0);
    assert_int_equal(hb_mask_area(frames[2].parts[0].shape.mask), 3);
    assert_ptr_equal(frames[0].parts[0].shape.mask, frames[2].parts[0].shape.mask);
    hb_table_destroy(table);
}

TEST(clips_map_time_to_a_frame)
{
    static const struct {
        int clip;
        double ms;
        int frame;
    } cases[] = {
        {0, -5, 0},  {0, 99.9, 0}, {0, 100, 2},  {0, 117, 0},   {0, 217, 2},
        {1, 100, 2}, {1, 1e15, 2}, {1, NAN, -1}, {1, 1e16, -1}, {2, 0, -1},
    };
    hb_table *table = sample_table();
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        assert_int_equal(hb_table_clip_frame(table, 0, cases[i].clip, cases[i].ms), cases[i].frame);
    // The loop lasts seven ticks at 60 Hz, and never drifts.
    for (int tick = 0; tick < 700000; tick += 13)
        assert_int_equal(hb_table_clip_frame(table, 0, 0, 100 + tick * 1000.0 / 60),
                         tick % 7 ? 0 : 2);
    hb_table_destroy(table);
}

static void check_refused(sample *s, const hb_mask *mask, const char *says)
{
    hb_table *table;
    hb_error error;
    assert_int_not_equal(hb_table_create(s->kinds, 2, NULL, &table, &error), HB_OK);
    assert_null(table);
    CHECK_CONTAINS(error.message, says);
    make_sample(s, mask);
}

TEST(errors_name_the_place)
{
    sample s;
    hb_mask *mask = mask_from_text("#");
    make_sample(&s, mask);
    s.parts[1].shape = hb_circle(NAN, 0, 1);
    check_refused(&s, mask, "kind \"ship\": frame 0: part 1: the shape is invalid");
    s.parts[2].role = "\xc0\xaf";
    check_refused(&s, mask, "frame 2: part 0: the role's name is not UTF-8");
    s.frames[1].ms = -1;
    check_refused(&s, mask, "frame 1: ms is -1");
    s.order[1] = 3;
    check_refused(&s, mask, "clip \"walk\": it shows frame 3");
    s.clips[0].loop_start = 4;
    check_refused(&s, mask, "loops to index 4");
    s.clips[1].name = "walk";
    check_refused(&s, mask, "two clips are named \"walk\"");
    s.kinds[1].name = "ship";
    check_refused(&s, mask, "two kinds are named \"ship\"");
    s.kinds[1].frame_count = 0;
    check_refused(&s, mask, "kind \"alien\": there are 0 frames");

    char names[HB_MAX_ROLES + 1][16];
    hb_part parts[HB_MAX_ROLES + 1];
    for (int i = 0; i <= HB_MAX_ROLES; i++) {
        snprintf(names[i], sizeof names[i], "r%d", i);
        parts[i] = (hb_part){names[i], hb_point(0, 0)};
    }
    s.frames[0] = (hb_frame){parts, .part_count = HB_MAX_ROLES + 1};
    check_refused(&s, mask, "\"r32\" is one role too many");
    hb_mask_destroy(mask);
}

TEST(a_long_message_is_not_cut_within_a_character)
{
    char name[HB_MAX_NAME + 1] = "";
    for (size_t i = 0; i < HB_MAX_NAME; i += 3)
        memcpy(name + i, "\xe2\x98\x85", sizeof "\xe2\x98\x85");
    static const int missing_frames[] = {1, 10, 100}; // These move the cut a byte at a time.
    for (size_t i = 0; i < HB_COUNT_OF(missing_frames); i++) {
        const hb_clip clip = {name, &missing_frames[i], .frame_count = 1};
        const hb_kind kind = {name, &(hb_frame){0}, 1, &clip, .clip_count = 1};
        hb_table *table;
        hb_error error;
        assert_int_equal(hb_table_create(&kind, 1, NULL, &table, &error), HB_ERR_ARGUMENT);
        CHECK_CONTAINS(error.message, "but the last frame is 0");
        assert_memory_equal(error.message, "...", 3);
        assert_int_equal((uint8_t)error.message[strspn(error.message, ".?")], 0xe2);
    }
}

TEST(every_allocation_may_fail)
{
    sample s;
    hb_mask *mask = mask_from_text("#");
    make_sample(&s, mask);
    hb_status status = HB_ERR_MEMORY;
    for (size_t call = 1; status; call++) {
        counting_heap heap = {.fail_call = call};
        hb_table *table;
        status = hb_table_create(
            s.kinds, 2, &(hb_table_options){.allocator = heap_allocator(&heap)}, &table, NULL);
        assert_int_equal(status, call <= heap.calls ? HB_ERR_MEMORY : HB_OK);
        hb_table_destroy(table);
        assert_int_equal(heap.live, 0);
    }
    hb_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_keeps_its_own_copy),
        cmocka_unit_test(clips_map_time_to_a_frame),
        cmocka_unit_test(errors_name_the_place),
        cmocka_unit_test(a_long_message_is_not_cut_within_a_character),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return RUN_TESTS(tests);
}
