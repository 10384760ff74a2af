// What the 8- and 16-bit writers make of awkward tables, and what they refuse.
#include "retro.h"

#include "support/buffer.h"

#define BOX(role, numbers) "{\"role\": \"" role "\", \"box\": [" numbers "]}"
#define MASK "{\"role\": \"body\", \"mask\": {\"at\": [1, 2], \"rows\": [\"#..\", \"..#\"]}}"

TEST(what_does_not_fit_is_refused_by_name)
{
    static const struct {
        const char *parts, *options, *message;
    } cases[] = {
        {BOX("body", "0, 0, 257, 9"), "ca65", "its right edge is 256, outside 0 to 255; to fit"},
        {BOX("body", "0, -1, 129, 9"), "acme", "128, outside -128 to 127; an edge is negative"},
        {BOX("body", "0, 0, 600, 9"), "ca65 --half-x", "to fit a byte, use a nearer --origin"},
        {BOX("body", "0, -129, 9, 9"), "kickass", "its top edge is -129"},
        {BOX("body", "0, 0, 9, 129"), "ca65 --routines",
         "its bottom edge is 128, outside -128 to 127; the routines need"},
        {BOX("body", "-64, 0, 64, 9"), "ca65 --routines", "it can touch \"k1\" frame 0 from over"},
        {BOX("body", "0, 0, 8193, 9"), "m68k", "its right edge is 8192"},
        {BOX("body", "-16384, 0, 0, 9"), "c", "its left edge is -16384"},
        {BOX("body", "0, 0, 1, 1") "," BOX("body", "4, 4, 5, 5"), "m68k", "it has several body"},
        {"{\"role\": \"hit\", \"circle\": [0, 0, 4]}", "ca65", "its hit part is a circle"},
        {"{\"role\": \"hit\", \"capsule\": [0, 0, 4, 4, 1]}", "m68k", "its hit part is a capsule"},
        {MASK, "c --shape mask", "its body part is a mask"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_table((const char *const[]){"", cases[i].parts}, 2);
        const command_result result =
            run_shell("hitbox bake $T/table.json -o $T/refused --format %s", cases[i].options);
        check_failure(result, 1, "kind \"k1\": frame 0: ");
        CHECK_CONTAINS(result.err, cases[i].message);
    }
    run_ok("test ! -e $T/refused");
}

TEST(frames_are_counted_against_each_format)
{
    static const struct {
        const char *options;
        int most;
    } cases[] = {{"ca65", 256}, {"ca65 --routines", 254}, {"m68k", 2047}, {"c", 32767}};
    static uint8_t empty_frames[32768][18];
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        scratch_bytes("many.keen", empty_frames, (size_t)cases[i].most * 18);
        run_ok("hitbox bake $T/many.keen --format %s", cases[i].options);
        scratch_bytes("many.keen", empty_frames, (size_t)(cases[i].most + 1) * 18);
        check_failure(run_shell("hitbox bake $T/many.keen --format %s", cases[i].options), 1,
                      "too many frames");
    }
    CHECK_CONTAINS(run_ok("hitbox bake $T/many.keen --format ca65 --index kind"),
                   "HB_ENTRIES = 1\n");
}

TEST(player_bounds_the_scan_tables)
{
    rng random = {1};
    write_table((const char *const[]){BOX("body", "0, 0, 4, 4")}, 1);
    run_ok("mv $T/table.json $T/player.json");
    hb_table_destroy(random_table(&random, 100, 60, false));
    const char *bake = "hitbox bake $T/table.json $T/player.json --format ca65 --routines";
    check_failure(run_shell("%s", bake), 1, "--player");
    check_failure(run_shell("%s --player k0,k", bake), 1, "\"k\" names no frame");
    check_failure(run_shell("%s --player thing:100-200", bake), 1, "names no frame");
    assert_string_equal(run_ok("%s --player thing:3-4,thing:9 | grep '^hb_row_[0-9]'", bake),
                        "hb_row_3:\nhb_row_4:\nhb_row_9:\n");
    assert_string_equal(run_ok("%s --player k0 | grep '^hb_row_[0-9]'", bake), "hb_row_100:\n");
}

TEST(options_that_would_do_nothing_are_refused)
{
    write_table((const char *const[]){BOX("body", "0, 0, 4, 4")}, 1);
    static const char *const cases[][2] = {
        {"--routines", "--routines needs --format"},
        {"--format ca65 --wide-x", "--wide-x needs --routines"},
        {"--format ca65 --routines --wide-x --half-x", "cannot go with --wide-x"},
        {"--format m68k --half-x", "cannot go with --format m68k"},
        {"--format m68k --embed", "--embed needs --format c"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        check_failure(run_shell("hitbox bake $T/unread.json %s", cases[i][0]), 2, cases[i][1]);
    check_failure(run_shell("hitbox bake $T/table.json --format c --role hurt"), 1,
                  "the table's roles are: body");
}

TEST(each_role_gets_its_own_entries)
{
    write_table((const char *const[]){BOX("hurt", "0, 0, 4, 4") "," BOX("hit", "5, 0, 9, 4"),
                                      BOX("hurt", "7, 0, 9, 4")},
                2);
    const char *bake = "hitbox bake $T/table.json --format ca65";
    assert_string_equal(run_ok("%s | grep ^HB_KIND", bake),
                        "HB_KIND_K0_HURT = 0\nHB_KIND_K0_HIT = 1\nHB_KIND_K1_HURT = 2\n");
    CHECK_CONTAINS(run_ok("%s --role hit", bake),
                   "hb_left:\n        .byte 5 ; k0\n        .byte 255 ; k1\n");
}

TEST(changes_to_shapes_are_reported)
{
    write_table((const char *const[]){MASK, BOX("body", "-0.5, 0.25, 2.5, 3")}, 2);
    command_result result = run_shell("hitbox bake $T/table.json --format c");
    CHECK_CONTAINS(result.out, "{1, 2, 3, 3, 0}, /* k0 0 */\n    {-1, 0, 2, 2, 0}");
    CHECK_CONTAINS(result.err, "k0: from frame 0 on: only boxes can be held");
    CHECK_CONTAINS(result.err, "k1: from frame 0 on: edges between pixels");

    result = run_shell("hitbox bake $T/table.json --half-x");
    CHECK_CONTAINS(result.out, "\"box\": [0, 2, 4, 4]");
    CHECK_CONTAINS(result.out, "\"box\": [-2, 0.25, 4, 3]");
    CHECK_CONTAINS(result.err, "k0: from frame 0 on: only boxes can be held");

    write_table((const char *const[]){"{\"role\": \"hit\", \"point\": [3.5, 1.5]}"}, 1);
    CHECK_CONTAINS(run_ok("hitbox bake $T/table.json --half-x"), "\"box\": [2, 1, 4, 2]");
}

TEST(planes_have_a_spare_word_and_are_shared)
{
    write_table((const char *const[]){MASK, MASK, BOX("body", "0, 0, 17, 9")}, 3);
    const char *text = run_ok("hitbox bake $T/table.json --format m68k");
    CHECK_CONTAINS(text, "* k1\n        dc.w    1,2,3,3,2,4\n        dc.l    hb_plane_0-");
    CHECK_CONTAINS(text, "hb_plane_0:\n        dc.w    $8000,$0000\n        dc.w    $2000,$0000\n");
    CHECK_CONTAINS(text, "hb_plane_1:\n        dc.w    $ffff,$8000,$0000\n");
}

static void write_awkward_names(void)
{
    static const char *const names[] = {
        "a-b",
        "a_b",
        "A B",
        "a_b_2",
        "1st",
        "lda",
        "objects",
        "none",
        "x*/y/*",
        "?\?/",
        "\\\\",
        "\\\"; .error",
        "\xe8\x88\xb9",
        "\xe5\xb2\xa9",
        "a\\nb",
        "%s%n",
        "a name that goes on for longer than any assembler or compiler would care to read 1",
        "a name that goes on for longer than any assembler or compiler would care to read 2"};
    art_buffer text = {0};
    art_print(&text, "{\"version\": 1, \"kinds\": {");
    for (size_t i = 0; i < HB_COUNT_OF(names); i++)
        art_print(&text, "%s\"%s\": {\"frames\": [{\"parts\": [" BOX("%s", "0, 0, 4, 4") "]}]}",
                  i ? "," : "", names[i], names[(i + 1) % HB_COUNT_OF(names)]);
    art_print(&text, "}}");
    scratch_text("table.json", text.data);
    art_buffer_free(&text);
}

TEST(any_name_becomes_a_label_of_its_own)
{
    write_awkward_names();
    assert_string_equal(
        run_ok("hitbox bake $T/table.json --format c | grep -o 'HBT_KIND_A_B[_0-9]*'"),
        "HBT_KIND_A_B\nHBT_KIND_A_B_2\nHBT_KIND_A_B_3\nHBT_KIND_A_B_2_2\nHBT_KIND_A_B_4\n");
}

TEST(awkward_and_empty_tables_assemble)
{
    need_tools("ca65 cc65 acme gcc m68k-linux-gnu-as");
    for (int empty = 0; empty < 2; empty++) {
        if (empty)
            write_table(NULL, 0);
        else
            write_awkward_names();
        run_ok("cd $T && for f in s acme i; do hitbox bake table.json --routines -o t.$f || exit; "
               "done && hitbox bake table.json -o t.h && ca65 t.s && "
               "acme --setpc 4096 -o t.bin t.acme && m68k-linux-gnu-as --mri -m68000 t.i -o t.o && "
               "cc65 t.h -o h.s && gcc -std=c89 -pedantic -Wall -Werror -fsyntax-only -x c t.h");
    }
}

TEST(closed_boxes_keep_their_own_numbers)
{
    scratch_text("a.air", "[Begin Action 0]\nClsn1: 1\nClsn1[0] = 16,-80,61,-71\n0,0,0,0,1\n");
    const command_result result = run_shell("hitbox bake $T/a.air --format c");
    CHECK_CONTAINS(result.out, "{16, -80, 61, -71, 0}");
    assert_string_equal(result.err, "");
}

TEST(spellings_that_people_guess_work)
{
    write_table((const char *const[]){BOX("body", "0, 0, 4, 4")}, 1);
    CHECK_CONTAINS(run_ok("hitbox bake $T/table.json --clear-color 0 -o $T/t.c && cat $T/t.c"),
                   "HBT_KIND_K0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_does_not_fit_is_refused_by_name),
        cmocka_unit_test(frames_are_counted_against_each_format),
        cmocka_unit_test(player_bounds_the_scan_tables),
        cmocka_unit_test(options_that_would_do_nothing_are_refused),
        cmocka_unit_test(each_role_gets_its_own_entries),
        cmocka_unit_test(changes_to_shapes_are_reported),
        cmocka_unit_test(planes_have_a_spare_word_and_are_shared),
        cmocka_unit_test(any_name_becomes_a_label_of_its_own),
        cmocka_unit_test(awkward_and_empty_tables_assemble),
        cmocka_unit_test(closed_boxes_keep_their_own_numbers),
        cmocka_unit_test(spellings_that_people_guess_work),
    };
    return RUN_TESTS(tests);
}
