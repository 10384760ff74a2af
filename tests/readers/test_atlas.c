#include "baking.h"

#include <stdio.h>

#define AT(x) "'frame': {'x': " #x ", 'y': 0, 'w': 2, 'h': 1}"
#define AT_A AT(0)
#define AT_B AT(2)
#define AT_C AT(4)
#define SHEET "'meta': {'image': 'sheet.png'}"

// The three frames at 0, 2 and 4 bake as A, B and C.
#define A "body@0,0:#"
#define B "body@1,0:#"
#define C "body@0,0:##"

static void start(void)
{
    scratch_reset();
    write_png("art/sheet.png", "#..###");
}

TEST(plain_trimmed_and_rotated_frames_agree)
{
    scratch_reset();
    write_png("sheet.png", ".....##### .###.#...# .#...mmm.# .....mmmmm");
    write_json("a.json",
               "{'frames': {"
               "'plain': {'frame': {'x': 0, 'y': 0, 'w': 5, 'h': 4}, 'pivot': {'x': 0.4, 'y': 1}},"
               "'trimmed': {'frame': {'x': 5, 'y': 0, 'w': 3, 'h': 2}, 'pivot': {'x': 0.4, 'y': 1},"
               "  'spriteSourceSize': {'x': 1, 'y': 1}, 'sourceSize': {'w': 5, 'h': 4}},"
               "'turned': {'frame': {'x': 8, 'y': 0, 'w': 3, 'h': 2}, 'rotated': true,"
               "  'anchor': {'x': 0.399999, 'y': 1},"
               "  'spriteSourceSize': {'x': 1, 'y': 1}, 'sourceSize': {'w': 5, 'h': 4}}}," SHEET
               "}");
    check_baked(
        "a.json",
        "plain: body@-1,-3:###/#..\ntrimmed: body@-1,-3:###/#..\nturned: body@-1,-3:###/#..", NULL);
    check_without_memory("a.json");
}

TEST(hash_array_and_phaser_forms_agree)
{
    static const char *const forms[] = {
        "{'frames': {'run10.png': {" AT_A "}, 'gem.png': {" AT_C "}, 'run9.png': {" AT_B "}}," SHEET
        "}",
        "\xef\xbb\xbf\r\n{'frames': [{'filename': 'run10.PNG'," AT_A
        "},\r\n\r\n{'filename': 'gem'," AT_C "}, {'filename': 'run9'," AT_B
        "}], 'meta': {'image': '.\\\\sheet.png?v=2', 'scale': '1'}}",
        "{'textures': [{'image': 'sheet.png', 'scale': 1, 'frames': [{'filename': 'run10'," AT_A
        "}, {'filename': 'gem'," AT_C "}]}, {'image': 'two.png', 'frames': [{'filename': "
        "'run9'," AT_A "}]}]}",
    };
    start();
    write_png("art/two.png", ".#");
    for (size_t i = 0; i < HB_COUNT_OF(forms); i++) {
        write_json("art/a.json", forms[i]);
        check_baked("art/a.json", "run: " A " | " B " ; run=1,0@0\ngem: " C, NULL);
        CHECK(baked_frame(0)->ms == 100, "the clip has no timing");
    }
    check_baked("art", "run: " A " | " B " ; run=1,0@0\ngem: " C, NULL);
    check_baked("art --separate", "run10: " A "\ngem: " C "\nrun9: " B, NULL);
    check_without_memory("art");
}

TEST(animations)
{
    start();
    write_json("art/a.json",
               "{'frames': {'f1': {" AT_A "}, 'f2': {" AT_B "}, 'gem': {" AT_C "}}, 'animations': "
               "{'back': ['f2', 'f1', 'f2'], 'mixed': ['gem', 'f1']}," SHEET "}");
    check_baked("art",
                "f: " A " | " B " ; back=1,0,1@0\ngem: " C "\nmixed: " C " | " A " ; mixed=0,1@0",
                NULL);
    check_without_memory("art");
}

TEST(outlines_keep_neighbours_out)
{
    scratch_reset();
    write_png("a.png", ".### .### .###");
    write_json("a.json", "{'frames': {'wedge': {'frame': {'x': 1, 'y': 0, 'w': 3, 'h': 3},"
                         "'verticesUV': [[1, 0], [4, 0], [1, 3]], 'triangles': [[0, 1, 2]]}}}");
    check_baked("a.json", "wedge: body@0,0:###/##./#..", NULL);
}

TEST(aseprite_exports)
{
    start();
    write_json("art/hero.json",
               "{'frames': {'h 0.aseprite': {'duration': 40," AT_A "}, 'h 1.aseprite': {" AT_B "},"
               "'h 2.aseprite': {" AT_C "}}, 'meta': {'image': 'sheet.png', 'frameTags': ["
               "{'name': 'bob', 'from': 0, 'to': 2, 'direction': 'pingpong'},"
               "{'name': 'die', 'from': 1, 'to': 2, 'direction': 'reverse', 'repeat': '2'}],"
               "'slices': [{'name': 'hit', 'keys': [{'frame': 2, 'pivot': {'x': 1, 'y': 1},"
               "'bounds': {'x': 1, 'y': 0, 'w': 4, 'h': 2}}]}]}}");
    check_baked("art", "hero: " A " | " B " | " C " hit:1,0,5,2 ; bob=0,1,2,1@0 die=2,1,2,1", NULL);
    CHECK(baked_frame(0)->ms == 40, "wrong duration");
    bake("art --pivot=hit");
    CHECK(baked_frame(0)->origin.x == 2 && baked_frame(0)->origin.y == 1, "wrong origin");
    check_without_memory("art");

    write_json(
        "art/hero.json",
        "{'frames': {'bat 0.ase': {" AT_A "}, 'bat 1.ase': {" AT_B "}, 'gem.ase': {" AT_C
        "}}, 'meta': {'image': 'sheet.png', 'frameTags': [{'name': 'x', 'from': 0, 'to': 0}]}}");
    check_baked("art", "bat: " A " | " B " ; default=0,1@0\ngem: " C,
                "tags and slices are left out");
}

TEST(multipacks_and_rivals)
{
    start();
    write_png("art/two.png", ".#");
    write_json("art/a.json", "{'frames': {'f1': {" AT_A "}}, 'animations': {'go': ['f2', 'f1']},"
                             "'meta': {'image': 'sheet.png', 'related_multi_packs': ['b.json']}}");
    write_json("art/b.json", "{'frames': {'f2': {" AT_A "}},"
                             "'meta': {'image': 'two.png', 'related_multi_packs': ['a.json']}}");
    check_baked("art", "f: " A " | " B " ; go=1,0@0", NULL);
    check_baked("art/b.json art/a.json art/two.png", "f: " B " | " A " ; go=0,1@0", NULL);
    check_baked("art/a.json", "f1: " A, "b.json is part of the same multipack");
    check_without_memory("art");

    write_json("art/a.json", "{'frames': {'gem': {" AT_A "}}," SHEET "}");
    write_json("art/b.json", "{'frames': {'gem': {" AT_C "}}," SHEET "}");
    check_baked("art", "a/gem: " A "\nb/gem: " C "\ntwo: " B, "has frames of the same name");
    write_json("art/b.json", "{'frames': {'two': {" AT_C "}}," SHEET "}");
    check_baked("art", "gem: " A "\nb/two: " C "\ntwo: " B, "two.png has a kind of the same name");
}

TEST(what_engines_accept)
{
    static const char *const cases[][3] = {
        {"{'frames': {'gem': {" AT_A "}}, 'animations': {'idle': []}}", "gem: " A, "it is empty"},
        {"{'frames': {'gem': {" AT(2.5) ", 'spriteSourceSize': {'x': 0.5, 'y': 0}}}}", "gem: " B},
        {"{'frames': {'gem': {" AT_A ", 'trimmed': false, 'anchor': {'x': 0.5, 'y': 0},"
         "'spriteSourceSize': {'x': 4, 'y': 0}, 'sourceSize': {'w': 8, 'h': 1}}}}",
         "gem: body@-1,0:#"},
        {"{'frames': {'a:b': {" AT_A "}}, 'meta': {'version': 1, 'version': 1}}", "a:b: " A},
        {"{'frames': {'gem': {" AT_A "}, 'gem': {" AT_B "}}}", "gem: " B, "the later is read"},
        {"{'frames': {'0': {" AT_A "}, '1': {" AT_B "}, 'sheet': {" AT_C "}}}",
         "sheet (numbered): " A " | " B " ; sheet=0,1@0\nsheet: " C, "named only by number"},
    };
    start();
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_json("art/sheet.json", cases[i][0]);
        check_baked("art", cases[i][1], cases[i][2]);
        check_without_memory("art");
    }
}

TEST(doubts_are_warned_of)
{
    start();
    write_json("art/sheet.json", "{'frames': {'gem': {" AT_A "}}, 'meta': {'image': 'old.png'}}");
    check_baked("art", "gem: " A, "\"old.png\" is not there");
    write_json("art/sheet.json", "{'frames': {'gem': {" AT_A "}}, 'meta': {'scale': '0.5'}}");
    check_baked("art", "gem: " A, "its scale is 0.5");
    write_json("art/sheet.json",
               "{'frames': {'gem': {" AT_A "}}, 'meta': {'size': {'w': 9, 'h': 9}}}");
    check_baked("art", "gem: " A, "made for a picture of 9x9");
    check_baked("art --grid=2x2", "gem: " A, "--grid is not applied");
}

TEST(faults_name_their_place)
{
    static const char *const cases[][2] = {
        {"{'frames': {'a': {" AT(5) "}}," SHEET "}", "frame 0, \"a\": it takes 2x1 at 5,0"},
        {"{'frames': {'a': {'rotated': true," AT_A "}}," SHEET "}", "it takes 1x2 at 0,0"},
        {"{'frames': {'a': {" AT(-1) "}}," SHEET "}", "\"frame\": \"x\" must be a whole number"},
        {"{'frames': {'a': {" AT_A "}, 'b': 3}," SHEET "}", "\"b\": \"frame\" is missing"},
        {"{'frames': {'a': {" AT_A "}},\n\n" SHEET, "a.json: line 3"},
        {"{'frames': []," SHEET "}", "\"frames\" is empty"},
        {"{'frames': {'a': {" AT_A "}}, 'meta': {'image': 'no.png'}}", "no.png: cannot open"},
        {"{'frames': {'a': {" AT_A "}}, 'animations': {'go': ['b']}," SHEET "}",
         "animation \"go\": item 0 is not the name of a frame"},
        {"{'frames': {'a': {" AT_A "}}, 'meta': {'image': 'sheet.png', 'frameTags': [{}]}}",
         "tag 0: expected \"from\""},
    };
    start();
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_json("art/a.json", cases[i][0]);
        check_refused("art/a.json", cases[i][1]);
        check_refused("art", cases[i][1]);
    }
}

TEST(the_picture_is_a_dependency_and_is_never_overwritten)
{
    start();
    write_json("art/a.json", "{'frames': {'gem': {" AT_A "}}," SHEET "}");
    check_failure(run_shell("hitbox show $T/art/a.json -o $T/art/sheet.png"), 1, "would replace");
    check_failure(run_shell("hitbox bake $T/art -o $T/art/sheet.png"), 1, "would replace");
    CHECK_CONTAINS(run_ok("hitbox bake $T/art/a.json -o $T/out.json --depfile $T/d && cat $T/d"),
                   "art/sheet.png");
}

// How many pixels of a mask are clear where a copy at twice the size is solid, or the reverse.
static int count_disagreements(const hb_frame *small, const hb_frame *large)
{
    int count = 0;
    for (int y = 0; y < small->height; y++)
        for (int x = 0; x < small->width; x++) {
            const hb_shape dot = hb_point((float)x, (float)y);
            int set = 0;
            for (int i = 0; i < 4; i++) {
                const hb_shape part = hb_point((float)(2 * x + (i & 1)), (float)(2 * y + (i >> 1)));
                set += hb_overlap(&large->parts[0].shape, large->origin, &part, (hb_vec2){0});
            }
            count +=
                set ==
                (hb_overlap(&small->parts[0].shape, small->origin, &dot, (hb_vec2){0}) ? 0 : 4);
        }
    return count;
}

// The samples hold the same stars twice: trimmed and turned, and plain at twice the size.
TEST(samples)
{
    char words[1024];
    snprintf(words, sizeof words, "%s --alpha=127", test_sample_path("atlas"));
    const hb_table *table = bake(words)->table;
    assert_int_equal(hb_table_kind_count(table), 6);
    const hb_kind *small = hb_table_kind(table, hb_table_find_kind(table, "building1/star"));
    const hb_kind *large = hb_table_kind(table, hb_table_find_kind(table, "building1-0/star"));
    CHECK(small && large && small->frame_count == 4, "the stars are missing");
    for (int i = 0; i < 4; i++)
        assert_int_equal(count_disagreements(&small->frames[i], &large->frames[i]), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_trimmed_and_rotated_frames_agree),
        cmocka_unit_test(hash_array_and_phaser_forms_agree),
        cmocka_unit_test(animations),
        cmocka_unit_test(outlines_keep_neighbours_out),
        cmocka_unit_test(aseprite_exports),
        cmocka_unit_test(multipacks_and_rivals),
        cmocka_unit_test(what_engines_accept),
        cmocka_unit_test(doubts_are_warned_of),
        cmocka_unit_test(faults_name_their_place),
        cmocka_unit_test(the_picture_is_a_dependency_and_is_never_overwritten),
        cmocka_unit_test(samples),
    };
    return RUN_TESTS(tests);
}
