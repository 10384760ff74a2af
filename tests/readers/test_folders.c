// Folders as games have them: with bad files, other files and sheets in them.
#include "baking.h"

#include <stdio.h>
#include <stdlib.h>

#define A "body@0,0:#"
#define B "body@1,0:#"
#define ATLAS(picture, name) picture "\nsize: 2,1\n" name "\nbounds: 0,0,2,1\n"

static int count_lines(const char *text)
{
    int count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

TEST(one_run_names_every_bad_file)
{
    scratch_reset();
    write_png("art/good.png", "#.");
    write_png("art/walk_2.png", ".#");
    scratch_text("art/a.png", "\x89PNG");
    scratch_text("art/b.ase", "");
    scratch_text("art/walk_1.png", "");
    scratch_text("art/walk_3.png", "junk");
    const baked *result = bake("art");
    assert_int_equal(result->status, HB_ERR_FORMAT);
    CHECK_CONTAINS(result->error, "a.png: byte 4: the PNG is truncated");
    CHECK_CONTAINS(result->error, "--keep-going");
    static const char *const others[] = {"b.ase: the file is empty", "walk_1.png: the content",
                                         "walk_3.png: the content"};
    for (size_t i = 0; i < HB_COUNT_OF(others); i++)
        CHECK_CONTAINS(result->warnings, others[i]);

    check_baked("art --keep-going", "good: " A "\nwalk: - | " B " | - ; walk=0,1,2@0",
                "a.png: passed over: byte 4");
    check_without_memory("art --keep-going");
    check_refused("art/good.png art/a.png --keep-going", "truncated");
    CHECK(run_shell("hitbox show $T/art --keep-going -o $T/art/a.png").status == 2,
          "it was replaced");
}

TEST(a_clash_of_names_is_a_bad_file_too)
{
    scratch_reset();
    write_png("art/a.png", ".#");
    scratch_text("art/a.air", "[Begin Action 0]\n0,0,0,0,1\n");
    check_refused("art", "both give a kind named \"a\"");
    check_baked("art --keep-going", "a: - ; 0=0@0", "its kind \"a\" gives way");
}

TEST(exclude)
{
    scratch_reset();
    write_png("art/a.png", "#.");
    write_png("art/a.hit.png", ".#");
    write_png("art/ui/old/b.png", "#.");
    write_png("art/w_1.png", "#.");
    write_png("art/w_2.png", ".#");
    static const char *const patterns[] = {"ui",      "ui/", "old",     "ui/*",
                                           "*/b.png", "b.*", "*/art/ui"};
    for (size_t i = 0; i < HB_COUNT_OF(patterns); i++) {
        char words[96];
        snprintf(words, sizeof words, "art --exclude=*.hit.png --exclude=w_[1].png --exclude=%s",
                 patterns[i]);
        check_baked(words, "a: " A "\nw_2: " B, NULL);
    }
    check_baked("art/ui --exclude=*.jpg", "old/b: " A, "*.jpg: this --exclude matches no file");
    check_baked("art/w_1.png --exclude=*", "w_1: " A, NULL);
    check_failure(run_shell("hitbox show $T/art --exclude 'w*' -o $T/art/w_1.png"), 1,
                  "would replace");
}

TEST(what_is_passed_over_gets_a_line_for_each_reason)
{
    scratch_reset();
    write_png("art/a.png", "#.");
    for (int i = 0; i < 40; i++) {
        char name[32];
        snprintf(name, sizeof name, "art/s%d.%s", i, i % 4 == 0 ? "jpg" : i % 2 ? "ogg" : "ttf");
        scratch_text(name, i % 4 ? "sound" : "\xff\xd8\xff");
    }
    check_baked("art", "a: " A, "passed over, with 29 more (.ogg .ttf): not art");
    CHECK_CONTAINS(bake("art")->warnings, "with 9 more: a JPEG");
    assert_int_equal(count_lines(bake("art")->warnings), 2);

    write_json("art/b.json", "{'frames': {'gem': {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}}, "
                             "'meta': {'image': 's0.jpg'}}");
    check_baked("art", "a: " A, "b.json: passed over: ");
    check_refused("art/b.json", "s0.jpg: a JPEG");
    scratch_text("art/notes.txt", "Start with\n[Begin Action n]\n");
    check_baked("art", "a: " A, "notes.txt: passed over: line 2");
}

TEST(formats_that_are_not_read_are_named)
{
    static const char *const cases[][3] = {
        {"a.json", "{'skeleton': {'spine': '4.1'}, 'bones': []}", "a Spine skeleton"},
        {"a.json", "\xef\xbb\xbf{'ATLAS': {'SPRITES': []}}", "Adobe Animate"},
        {"a.psd", "8BPS", "Photoshop"},
        {"a.png", "\xff\xd8\xff\xe0", "a JPEG"},
        {"a.def", "[StageInfo]\n", "not a MUGEN character"},
        {"a.dat", "what", "Tiled and LDtk maps"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_json(cases[i][0], cases[i][1]);
        check_refused(cases[i][0], cases[i][2]);
    }
    run_ok("mkdir $T/maps");
    scratch_text("maps/a.tmx", "<map/>");
    check_refused("maps", "give its maps one at a time");
}

// Release 1.0.0 gave b, sheet and z.
TEST(recent_formats_come_last_and_give_way)
{
    scratch_reset();
    write_png("art/b.png", "#.");
    write_png("art/sheet.png", ".#");
    write_png("art/z.png", "#.");
    scratch_text("art/a.atlas", ATLAS("sheet.png", "z") "gem\nbounds: 0,0,2,1\n");
    scratch_text("art/c.webp", "junk");
    check_baked("art", "b: " A "\nz: " A "\ngem: " B, "its kind \"z\" gives way");
    CHECK_CONTAINS(bake("art")->warnings, "c.webp: passed over: the content is not a WebP");
    check_without_memory("art");
    write_png("more/gem.png", "#.");
    write_json("r.json", "{'recipe': 1, 'art': ['art', 'more']}");
    check_baked("r.json", "b: " A "\nz: " A "\ngem: " A, "1 more give way too");
    scratch_text("art/a.atlas", ATLAS("sheet.png", "z") "gem\nbounds: 0\n");
    check_baked("art", "b: " A "\nsheet: " B "\nz: " A, "a.atlas: passed over: line 6");
}

TEST(a_nine_patch_is_no_role)
{
    scratch_reset();
    write_png("art/button.png", "#.");
    write_png("art/button.9.png", ".#.. ##.. ....");
    check_baked("art", "button: " A, "the nine-patch of button.png");
    check_baked("art/button.png", "button: " A, NULL);
}

// Discs in cells of 12x10, or else tiles that fill them.
static void write_sheet(int columns, int rows, int spacing, bool as_tiles)
{
    art_buffer text = {0};
    for (int y = 0; y < rows * (10 + spacing) - spacing; y++) {
        for (int x = 0; x < columns * (12 + spacing) - spacing; x++) {
            const int u = 2 * (x % (12 + spacing)) - 11, v = 2 * (y % (10 + spacing)) - 9;
            art_put(&text, (as_tiles ? u < 12 && v < 10 && x + y : u * u + v * v < 70) ? "#" : ".",
                    1);
        }
        art_put(&text, " ", 1);
    }
    write_png("a.png", text.data);
    art_buffer_free(&text);
}

TEST(sheets_get_advice)
{
    write_sheet(4, 3, 0, false);
    CHECK_CONTAINS(bake("a.png")->warnings, "looks like a sheet; if it is, add --grid 12x10\n");
    CHECK_CONTAINS(bake("a.png --grid=16x10")->warnings,
                   "--grid 16x10 cuts through the art; try --grid 12x10");
    check_refused("a.png --grid=13x13", "cells of 13x13; try --grid 12x10");
    assert_string_equal(bake("a.png --grid=12x10")->warnings, "");
    assert_string_equal(bake("a.png --grid=24x10")->warnings, "");
    write_sheet(3, 2, 1, true);
    CHECK_CONTAINS(bake("a.png")->warnings, "add --grid 12x10 --spacing 1\n");
    write_sheet(1, 1, 0, false);
    assert_string_equal(bake("a.png")->warnings, "");
    write_sheet(4, 3, 0, true);
    assert_string_equal(bake("a.png")->warnings, "");
    assert_string_equal(bake("a.png --grid=12x10")->warnings, "");
}

// Two octagons that fill their cells, and so touch along most of a side.
TEST(frames_that_touch_are_not_cut)
{
    art_buffer text = {0};
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 32; x++)
            art_put(&text, abs(2 * (x % 16) - 15) + abs(2 * y - 15) <= 24 ? "#" : ".", 1);
        art_put(&text, " ", 1);
    }
    write_png("a.png", text.data);
    art_buffer_free(&text);
    assert_string_equal(bake("a.png --grid=16x16")->warnings, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_run_names_every_bad_file),
        cmocka_unit_test(a_clash_of_names_is_a_bad_file_too),
        cmocka_unit_test(exclude),
        cmocka_unit_test(what_is_passed_over_gets_a_line_for_each_reason),
        cmocka_unit_test(formats_that_are_not_read_are_named),
        cmocka_unit_test(recent_formats_come_last_and_give_way),
        cmocka_unit_test(a_nine_patch_is_no_role),
        cmocka_unit_test(sheets_get_advice),
        cmocka_unit_test(frames_that_touch_are_not_cut),
    };
    return RUN_TESTS(tests);
}
