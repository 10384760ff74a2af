#include "pictures.h"

TEST(a_picture_becomes_a_body_mask)
{
    scratch_png("ship.png", ".... .##. ..#.");
    assert_string_equal(
        run_packed("hitbox bake $T/ship.png"),
        "{\"version\":1,\"kinds\":{\"ship\":{\"frames\":[{\"size\":[4,3],\"origin\":[0,0],"
        "\"parts\":[{\"role\":\"body\",\"mask\":{\"at\":[1,1],\"rows\":[\"##\",\".#\"]}}]}]}}}");
    const char *boxed = run_packed("hitbox bake --shape=bounds --origin center $T/ship.png");
    CHECK_CONTAINS(boxed, "\"origin\":[2,1],\"parts\":[{\"role\":\"body\",\"box\":[-1,0,1,2]}]");
}

TEST(sheets_are_cut_and_keep_empty_frames)
{
    scratch_png("sheet.png", "#... .... ...# ##.#");
    const char *info = run_ok("hitbox info $T/sheet.png --grid 2x2");
    CHECK_CONTAINS(info, "4 frames of 2x2, 3 parts, 5 mask pixels");
    check_failure(run_shell("hitbox bake $T/sheet.png --grid 3x2"), 1, "4x4");
    scratch_png("gaps.png", "..... .#.#. .....");
    info = run_ok("hitbox info $T/gaps.png --grid 1x1 --margin 1 --spacing 1");
    CHECK_CONTAINS(info, "2 frames of 1x1, 2 parts");
}

TEST(opaque_pictures_suggest_a_key)
{
    scratch_png("flat.png", "m#k");
    const command_result plain = run_shell("hitbox info $T/flat.png");
    check_failure(plain, 0, "--key ff00ff");
    const command_result keyed = run_shell("hitbox info $T/flat.png --key corner");
    assert_string_equal(keyed.err, "");
    CHECK_CONTAINS(keyed.out, "2 mask pixels");
    scratch_png("clear.png", ".k");
    CHECK_CONTAINS(run_ok("hitbox info $T/clear.png --key corner"), "1 mask pixel");
}

TEST(role_pictures_join_their_picture)
{
    scratch_reset();
    scratch_png("ship.PNG", "##. ###");
    scratch_png("ship.cockpit.png", "... .#.");
    const char *alone = run_packed("hitbox bake $T/ship.PNG");
    CHECK_CONTAINS(alone, "{\"role\":\"cockpit\",\"mask\":{\"at\":[1,1],\"rows\":[\"#\"]}}");
    assert_string_equal(run_packed("hitbox bake $T"), alone);
    assert_string_equal(run_packed("cd $T && hitbox bake *"), alone);
    scratch_png("ship.hurt.png", "#.");
    const command_result result = run_shell("hitbox bake $T");
    check_failure(result, 1, "ship.PNG");
    CHECK_CONTAINS(result.err, "ship.hurt.png is 2x1");
}

TEST(folders_are_read_in_order_and_say_what_they_pass_over)
{
    scratch_reset();
    check_failure(run_shell("hitbox bake $T"), 1, "no art");
    run_ok("mkdir $T/a && ln -s .. $T/a/up && echo notes >$T/notes.txt");
    scratch_png("b.png", "#.");
    scratch_png("a/b.png", ".#");
    check_failure(run_shell("hitbox bake $T -o $T/table.json"), 0, "notes.txt");
    CHECK_CONTAINS(run_ok("hitbox info $T"), "2 kinds, 1 role\na/b: ");
    check_failure(run_shell("hitbox bake $T/b.png $T/a/b.png"), 1, "a/b.png both give");
}

TEST(bad_files_leave_the_old_output)
{
    static const char *const cases[][2] = {
        {": >$T/x.png", "x.png: the file is empty"},
        {"head -c 60 examples/art/ship.png >$T/x.png", "x.png: byte 60: the PNG is truncated"},
        {"echo hello >$T/x.png", "x.png: the content is not a PNG"},
        {"truncate -s 257M $T/x.png", "x.png: the file is larger than the limit of 256 MiB"},
        {"rm $T/x.png", "x.png: cannot open"},
    };
    const char *old = scratch_text("old.json", "old");
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        check_failure(run_shell("%s; hitbox bake $T/x.png -o $T/old.json", cases[i][0]), 1,
                      cases[i][1]);
        assert_string_equal(read_whole_file(old, NULL), "old");
    }
}

TEST(a_full_disk_leaves_the_old_output)
{
    scratch_reset();
    scratch_text("old.json", "old");
    check_failure(run_shell("ulimit -f 1; hitbox bake examples/art/rock.png -o $T/old.json"), 1,
                  "old.json: cannot write");
    assert_string_equal(run_ok("ls -A $T; cat $T/old.json"), "old.json\nold");
    check_failure(run_shell("hitbox bake examples/art/rock.png >/dev/full"), 1,
                  "standard output: cannot write");
    check_failure(run_shell("hitbox info examples/art/rock.png >/dev/full"), 1, "cannot write");
}

TEST(outputs_keep_their_links_modes_and_pipes)
{
    scratch_reset();
    const char *table = run_ok("hitbox bake examples/art/shot.png");
    run_ok("ln -s real $T/link && hitbox bake examples/art/rock.png -o $T/link && "
           "chmod 640 $T/real && hitbox bake examples/art/shot.png -o $T/link && test -L $T/link");
    assert_string_equal(run_ok("cat $T/real"), table);
    assert_string_equal(run_ok("stat -c %%a $T/real"), "640\n");
    assert_string_equal(run_ok("hitbox bake examples/art/shot.png -o /dev/stdout"), table);
    assert_string_equal(run_ok("mkfifo $T/pipe; cat $T/pipe & "
                               "hitbox bake examples/art/shot.png -o $T/pipe && wait"),
                        table);
}

TEST(art_is_never_overwritten)
{
    run_ok("cp examples/art/shot.png $T/art.png");
    check_failure(run_shell("hitbox bake $T/art.png -o $T/./art.png"), 2, "would replace");
    check_failure(run_shell("hitbox show $T/art.png -o $T/art.png"), 2, "would replace");
    run_ok("cmp examples/art/shot.png $T/art.png");
    run_ok("hitbox bake $T/art.png -o $T/t.json && hitbox bake $T/t.json -o $T/t.json");
}

TEST(bad_usage_exits_2)
{
    static const char *const cases[][2] = {
        {"", "usage"},
        {"fry", "unknown command"},
        {"bake", "usage"},
        {"show x", "-o PNG"},
        {"bake x --alpha 256", "0 to 255"},
        {"bake x --key red", "hex"},
        {"bake x --grid 0x4", "32x24"},
        {"bake x --shape blob", "mask, bounds"},
        {"bake x --format xml", "json"},
        {"bake x -o", "needs a value"},
        {"info x --format json", "unknown option"},
        {"test x y --at nan,0", "X,Y"},
        {"test x y --at 1,", "X,Y"},
        {"info x --json=1", "no value"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        check_failure(run_shell("hitbox %s", cases[i][0]), 2, cases[i][1]);
    CHECK_CONTAINS(run_ok("hitbox test --help"), "--key");
    assert_string_equal(run_ok("hitbox --version"), "hitbox " HB_VERSION "\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_becomes_a_body_mask),
        cmocka_unit_test(sheets_are_cut_and_keep_empty_frames),
        cmocka_unit_test(opaque_pictures_suggest_a_key),
        cmocka_unit_test(role_pictures_join_their_picture),
        cmocka_unit_test(folders_are_read_in_order_and_say_what_they_pass_over),
        cmocka_unit_test(bad_files_leave_the_old_output),
        cmocka_unit_test(a_full_disk_leaves_the_old_output),
        cmocka_unit_test(outputs_keep_their_links_modes_and_pipes),
        cmocka_unit_test(art_is_never_overwritten),
        cmocka_unit_test(bad_usage_exits_2),
    };
    return RUN_TESTS(tests);
}
