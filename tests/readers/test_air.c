#include "baking.h"

#include "support/buffer.h"

#include <ctype.h>

static const char boxer[] = "; A boxer\n"
                            "[Begin Action 200]\n"
                            "Clsn2Default: 1\n"
                            "  Clsn2[0] = 8, -1, -8, -60\n"
                            "200,0, 0,0, 3\n"
                            "Loopstart\n"
                            "Clsn1: 2 ; the jab\n"
                            "  Clsn2[7] = 10, -50, 30, -40\n"
                            "  Clsn1[1] = 1, 2, 3, 4\n"
                            "200,1, 15,9, 6, H, A\n"
                            "Interpolate Offset\n"
                            "Clsn2: 0\n"
                            "200,2, 0,0, 1\n"
                            "-1,0, 0,0, 2\n"
                            "[Begin Action 5]\n"
                            "[Begin Action 006]\n"
                            "6,0, 0,0, 4\n"
                            "6,1, 0,0, -1\n"
                            "[Begin Action 7]\n"
                            "Copy Action 200\n";

static const char baked_boxer[] =
    "a: hurt:-8,-60,8,-1 | hit:10,-50,30,-40 hit:1,2,3,4 hurt:-8,-60,8,-1 | - | hurt:-8,-60,8,-1 | "
    "- | - ; 200=0,1,2,3@1 5=4,5 6=4,5 7=0,1,2,3@1";

TEST(defaults_loops_and_ticks)
{
    scratch_text("a.air", boxer);
    check_baked("a.air", baked_boxer, NULL);
    static const int shown[] = {0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 3, 3, 1};
    const hb_table *table = bake("a.air")->table;
    for (int tick = 0; tick < (int)HB_COUNT_OF(shown); tick++)
        assert_int_equal(hb_table_clip_frame(table, 0, 0, tick * 1000.0 / 60), shown[tick]);
    assert_int_equal(hb_table_clip_frame(table, 0, 1, 1e9), 5);
    check_without_memory("a.air");
}

TEST(however_it_was_saved)
{
    // The Shift-JIS has a backslash and a bracket among its second bytes.
    static const char *const line_ends[] = {
        "\r\n", "\r", "\n\n \t\n", " ; \x95\x5c\x81\x5b\n", "\x81\x40\r\n;\x83\x5d\r\n",
    };
    for (size_t i = 0; i < 3 * HB_COUNT_OF(line_ends); i++) {
        art_buffer text = {0};
        art_print(&text, "%s", i % 3 == 1 ? "\xef\xbb\xbf" : "");
        for (const char *at = boxer; at[1]; at++) {
            if (*at == '\n')
                art_print(&text, "%s", line_ends[i / 3]);
            else
                art_print(&text, "%c", i % 3 == 0 ? *at : i % 3 == 1 ? toupper(*at) : tolower(*at));
        }
        scratch_text("a.txt", text.data);
        art_buffer_free(&text);
        check_baked("a.txt", baked_boxer, NULL);
    }
}

TEST(boxes_that_touch_hit_in_both_facings)
{
    scratch_text("a.air", "[Begin Action 0]\nClsn1: 1\nClsn1[0] = 3,-9,20,-9\n"
                          "Clsn2: 1\nClsn2[0] = -4,-12,7,0\n0,0,0,0,1\n");
    bake("a.air");
    const hb_part *parts = baked_frame(0)->parts;
    for (int facings = 0; facings < 4; facings++) {
        const bool flip_fist = facings & 1, flip_chest = facings & 2;
        hb_shape fist, chest;
        hb_mask *unused;
        CHECK_OK(
            hb_shape_pose(&parts[0].shape, (hb_pose){.flip_x = flip_fist}, &fist, &unused, NULL));
        CHECK_OK(
            hb_shape_pose(&parts[1].shape, (hb_pose){.flip_x = flip_chest}, &chest, &unused, NULL));
        for (int quarters = -140; quarters <= 140; quarters++)
            for (int y = -12; y <= 6; y++) {
                const float x = (float)quarters / 4;
                const bool touch = x + (flip_chest ? -7.f : -4.f) <= (flip_fist ? -3.f : 20.f) &&
                                   x + (flip_chest ? 4.f : 7.f) >= (flip_fist ? -20.f : 3.f) &&
                                   y - 12 <= -9 && y >= -9;
                CHECK(hb_overlap(&fist, (hb_vec2){0}, &chest, (hb_vec2){x, (float)y}) == touch,
                      "facings %d at %g,%d", facings, (double)x, y);
            }
    }
}

#define START "[Begin Action 1]\n"
#define ELEMENT "0,0,0,0,1\n"

TEST(what_the_engine_ignores_is_warned_of)
{
    static const char *const cases[][3] = {
        {START ELEMENT START ELEMENT, "a: - ; 1=0@0", "line 3: an earlier action"},
        {START ELEMENT "[Begin Action 2]\n" START ELEMENT, "a: - | - ; 1=0@0 2=1@0", "line 4: an"},
        {START ELEMENT "[Begin Action 2]\n", "a: - ; 1=0@0", "line 3: passed over an action"},
        {START "Loop start\n" ELEMENT, "a: - ; 1=0@0", "line 2: passed over a line"},
        {START "Clsn1: 0\nClsn1[0] = 1,2,3,4\n" ELEMENT, "a: - ; 1=0@0",
         "line 3: passed over a box"},
        {START "Clsn2: 3\nClsn2[0] = 1,2,3,4\nClsn1: 1\nClsn1[0] = 5,6,7,8\n" ELEMENT,
         "a: hit:5,6,7,8 hurt:1,2,3,4 ; 1=0@0", "line 2: there are fewer boxes"},
        {"[Info]\n" START ELEMENT, "a: - ; 1=0@0", "line 1: passed over a section"},
        {START "Clsn2Defaults: 1\nClsn2[0] = 1,2,3,4\n" ELEMENT ELEMENT,
         "a: hurt:1,2,3,4 | hurt:1,2,3,4 ; 1=0,1@0", "line 2: passed over the letters"},
        {START "0,0,0,0\n" ELEMENT "------\n", "a: - ; 1=0@0",
         "line 4: passed over a line with too few"},
        {START "Clsn1: 1\nClsn1[0] = 1,2,3,4 px\n0,0,0,0,3 H\n", "a: hit:1,2,3,4 ; 1=0@0",
         "line 4: passed over the text"},
        {START ELEMENT "Loopstart\n", "a: - ; 1=0@0", NULL},
        {START "0,0,,,999999\n" ELEMENT, "a: - | - ; 1=0", NULL},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        scratch_text("a.air", cases[i][0]);
        check_baked("a.air", cases[i][1], cases[i][2]);
    }
}

TEST(faults_name_their_line)
{
    static const char *const cases[][2] = {
        {START "0,0,0,0,99999999999\n", "line 2: expected an element"},
        {START "\r\nClsn2: 2\r\nClsn2[0] = 1,2,3,4\r\n", "line 3: the count is 2"},
        {START "Clsn2: 1\nClsn2[0] = 1,2,3\n", "line 3: expected a box's four numbers"},
        {START "Clsn2: 1\nClsn2[0] = 1,2,3,20000\n", "line 3: a box must lie"},
        {START "Clsn3: 1\n", "line 2: expected Clsn1"},
        {START "Clsn1: 2000000000\n", "line 2: the limit is"},
        {START ELEMENT "[Begin Action]\n", "line 3: expected [Begin Action NUMBER]"},
        {START ELEMENT "[Begin Action 2]\nCopy Action 2\n", "line 3: the action that this one"},
        {START, "no action has an element"},
        {"hello\n", "not a MUGEN"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        scratch_text("a.air", cases[i][0]);
        check_refused("a.air", cases[i][1]);
    }
    static const char zero[] = "\n\0\n" START ELEMENT;
    scratch_bytes("a.air", zero, sizeof zero - 1);
    check_refused("a.air", "line 2: there is a zero byte");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_loops_and_ticks),
        cmocka_unit_test(however_it_was_saved),
        cmocka_unit_test(boxes_that_touch_hit_in_both_facings),
        cmocka_unit_test(what_the_engine_ignores_is_warned_of),
        cmocka_unit_test(faults_name_their_line),
    };
    return RUN_TESTS(tests);
}
