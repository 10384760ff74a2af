// The test, show and info commands.
#include "inspect/draw/canvas.h"
#include "pictures.h"

TEST(test_says_where_and_how_much)
{
    scratch_png("a.png", ".... .### .#.. .#..");
    scratch_png("b.png", "... .## .##");
    assert_string_equal(run_ok("hitbox test $T/a.png $T/b.png --at 0,0 -o $T/hit.png --scale 4"),
                        "hit\n3 pixels shared, the first at 1,1: a body and b body\n");
    const int text = count_colour("hit.png", 0xff1f4b) - 3 * 4 * 4;
    run_ok("hitbox test $T/a.png $T/b.png --at -0.5,-1 -o $T/hit.png --scale 4");
    assert_int_equal(count_colour("hit.png", 0xff1f4b), text + 4 * 4);
    assert_string_equal(run_ok("hitbox test $T/a.png $T/b.png --at 1,1 --json"),
                        "{\"hit\":false,\"boxes_hit\":true,\"contacts\":[]}\n");
    assert_string_equal(
        run_ok("hitbox test $T/a.png $T/b.png --at 1,1 --json --shape bounds"),
        "{\"hit\":true,\"boxes_hit\":true,\"contacts\":[{\"roles\":[\"body\",\"body\"],"
        "\"pixels\":4,\"first\":[2,2]}]}\n");
    CHECK_CONTAINS(run_ok("hitbox test $T/a.png $T/b.png --at 2097152,0 -o $T/far.png"), "miss\n");
}

TEST(test_chooses_from_a_table)
{
    run_ok("hitbox bake examples/art/ship.png examples/art/shot.png -o $T/t.json");
    check_failure(run_shell("hitbox test $T/t.json $T/t.json"), 1, "--kind-a");
    const char *both = "hitbox test $T/t.json $T/t.json --kind-a ship --kind-b shot --at 2,20";
    CHECK_CONTAINS(run_ok("%s", both), "hit\n");
    CHECK_CONTAINS(run_ok("%s --role-a hurt", both), "miss\n");
    check_failure(run_shell("%s --role-a hrut", both), 1, "no role \"hrut\"");
    check_failure(run_shell("%s --frame-b 1", both), 1, "no frame 1");
    run_ok("echo '{\"version\":1,\"kinds\":{}}' >$T/none.json");
    check_failure(run_shell("hitbox test $T/none.json $T/none.json"), 1, "there are no kinds");
}

TEST(show_magnifies_art_and_marks_roles)
{
    scratch_png("s.png", "m..");
    scratch_png("s.body.png", ".#.");
    run_ok("hitbox show $T/s.png -o $T/one.png");
    assert_in_range(count_colour("one.png", 0xff00ff), 16 * 16 - 9, 16 * 16);
    assert_int_equal(count_colour("one.png", art_role_colour("hurt") >> 8), 0);
    scratch_png("s.hurt.png", "..#");
    run_ok("hitbox show $T/s.png -o $T/two.png");
    assert_true(count_colour("two.png", art_role_colour("hurt") >> 8) > 4 * 15);
    check_failure(run_shell("hitbox show $T/s.png -o $T/two.png --kind t"), 1, "no kind \"t\"");
}

TEST(info_summarises)
{
    scratch_png("i.png", "##.");
    assert_string_equal(
        run_ok("hitbox info --json $T/i.png"),
        "{\"roles\":[\"body\"],\"kinds\":[{\"name\":\"i\",\"frames\":1,\"size\":[3,1],"
        "\"parts\":1,\"pixels\":2,\"roles\":[\"body\"],\"clips\":[]}]}\n");
    run_ok("mkdir $T/walk");
    scratch_png("walk/w1.png", "##.");
    scratch_png("walk/w2.png", "#. ..");
    CHECK_CONTAINS(run_ok("hitbox info $T/walk"), "w: 2 frames of up to 3x2,");
}

TEST(control_characters_in_names_are_printed_as_spaces)
{
    scratch_text("odd.json", "{\"version\":1,\"kinds\":{\"a\\u001bb\\nc\":{\"frames\":[{\"parts\":["
                             "{\"role\":\"d\\u009be\",\"box\":[0,0,1,1]}]}],"
                             "\"clips\":{\"f\\r\\u00e9\":{\"frames\":[0]}}}}}");
    assert_string_equal(run_ok("hitbox info $T/odd.json"),
                        "1 kind, 1 role\na b c: 1 frame, 1 part; roles: d  e; clips: f \xc3\xa9\n");
    CHECK_CONTAINS(run_ok("hitbox test $T/odd.json $T/odd.json"), "a b c d  e and a b c d  e\n");
    CHECK_CONTAINS(run_ok("hitbox audit $T/odd.json"), "\na b c: frame 0: ");
    scratch_text("rig.json", "{\"version\":1,\"bones\":[\"b\"],\"parts\":["
                             "{\"bone\":\"b\",\"zone\":\"g\\u001bh\",\"sphere\":[0,0,0,1]}]}");
    CHECK_CONTAINS(run_ok("hitbox info $T/rig.json"), "zones: g h (1)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_says_where_and_how_much),
        cmocka_unit_test(test_chooses_from_a_table),
        cmocka_unit_test(show_magnifies_art_and_marks_roles),
        cmocka_unit_test(info_summarises),
        cmocka_unit_test(control_characters_in_names_are_printed_as_spaces),
    };
    return RUN_TESTS(tests);
}
