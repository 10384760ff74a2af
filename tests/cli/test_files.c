// What the commands may write over, and files that are not plain ones.
#include "pictures.h"

static void make_project(void)
{
    scratch_reset();
    run_ok("mkdir $T/art && cp examples/art/ship*.png examples/art/shot.png $T/art && "
           "cp examples/art/shot.png $T && ln $T/art/ship.png $T/hard.png && "
           "ln -s art/ship.hurt.png $T/soft.png && hitbox bake $T/shot.png -o $T/t.json");
    scratch_text("r.json", "{\"recipe\":1,\"art\":[\"art\"]}");
    scratch_text("s.json", "{\"version\":1,\"table\":\"r.json\",\"rules\":[],\"steps\":[{}]}");
}

TEST(no_command_replaces_what_it_read)
{
    static const char *const commands[] = {"bake r.json -o",
                                           "bake r.json -o t.hbx --depfile",
                                           "show art r.json -o",
                                           "show r.json --kind shot -o",
                                           "audit r.json --html",
                                           "audit shot.png --against r.json --html",
                                           "run s.json --png",
                                           "test r.json shot.png --kind-a shot -o",
                                           "test shot.png r.json --kind-b shot -o"};
    static const struct {
        const char *path;
        bool is_overlay;
    } victims[] = {{"art/ship.png", false},
                   {"./art/../art/ship.hurt.png", true},
                   {"hard.png", false},
                   {"soft.png", true},
                   {"r.json", false}};
    make_project();
    run_ok("cp -R $T/art $T/kept");
    for (size_t i = 0; i < HB_COUNT_OF(commands); i++) {
        // A bullet must be one kind.
        scratch_text("r.json", strstr(commands[i], "--against")
                                   ? "{\"recipe\":1,\"art\":[\"art/ship.png\"]}"
                                   : "{\"recipe\":1,\"art\":[\"art\"]}");
        for (size_t k = 0; k < HB_COUNT_OF(victims); k++) {
            const int status = victims[k].is_overlay && !strstr(commands[i], "depfile") ? 1 : 2;
            check_failure(run_shell("cd $T; hitbox %s %s", commands[i], victims[k].path), status,
                          "would replace");
        }
    }
    run_ok("diff -r $T/art $T/kept && test ! -e $T/t.hbx");
    check_failure(run_shell("cd $T; hitbox show t.json -o t.json"), 2, "would replace");
    check_failure(run_shell("cd $T; hitbox run s.json --png s.json"), 2, "would replace");
}

TEST(an_earlier_output_in_the_folder_is_replaced)
{
    make_project();
    run_ok("cd $T; for i in 1 2; do hitbox bake art -o art/t.json --depfile art/t.d && "
           "hitbox audit art --html art/audit.html || exit 1; done");
}

TEST(an_extension_that_is_not_written_gets_a_warning)
{
    static const char *const cases[][2] = {
        {"show shot.png -o a.gif", "as .gif, so the file holds a PNG"},
        {"test shot.png shot.png -o a.jpg", "holds a PNG"},
        {"run s.json --png a.bmp", "holds a PNG"},
        {"bake shot.png -o a.lua", "as .lua, so the file holds JSON"},
        {"audit shot.png --html a.pdf", "holds HTML"},
        {"bake level.hbm -o a.lua", "holds a compiled map"},
        {"bake rig.json -o a.lua", "holds JSON"},
        {"bake shot.png -o a.lua --format hbx", NULL},
        {"bake shot.png -o plain", NULL},
        {"show shot.png -o A.PNG", NULL},
    };
    make_project();
    run_ok("cp tests/formats/v1/level.hbm tests/formats/v1/rig.json $T");
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const command_result result = run_shell("cd $T; hitbox %s", cases[i][0]);
        CHECK(!result.status &&
                  (cases[i][1] ? strstr(result.err, cases[i][1]) != NULL : !*result.err),
              "%s: %s", cases[i][0], result.err);
    }
}

TEST(a_pipe_is_read_only_if_it_is_named)
{
    make_project();
    run_ok("cd $T; mkfifo shot.hurt.png sheet.png");
    CHECK_CONTAINS(run_ok("timeout 20 hitbox info $T/shot.png"), "1 role\n");
    scratch_text("atlas.json", "{\"frames\":{\"a\":{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}},"
                               "\"meta\":{\"image\":\"sheet.png\"}}");
    check_failure(run_shell("timeout 20 hitbox info $T/atlas.json"), 1, "it is a pipe");
    run_ok("cat $T/shot.png | hitbox show /dev/stdin -o $T/piped.png");
}

TEST(a_folder_is_walked_once_however_many_links_lead_to_it)
{
    make_project();
    run_ok("cd $T; mkdir d0; for i in $(seq 25); do mkdir d$i; ln -s ../d$i d$((i - 1))/a; "
           "ln -s ../d$i d$((i - 1))/b; done; cp shot.png d25; ln -s ../d0 d25/back");
    const command_result result = run_shell("timeout 20 hitbox info $T/d0");
    CHECK_CONTAINS(result.out, "1 kind,");
    CHECK_CONTAINS(result.err, "d0/b/: passed over: it is the same folder as");
    assert_null(strstr(result.err, "back"));
}

TEST(a_name_that_ninja_would_misread_is_refused)
{
    make_project();
    for (const char *at = "'&^;"; *at; at++)
        check_failure(run_shell("cd $T; cp shot.png \"a%cb.png\" && hitbox bake \"a%cb.png\" -o "
                                "t.hbx --depfile t.d",
                                *at, *at),
                      1, "a depfile cannot hold");
    run_ok("test ! -e $T/t.hbx");
}

TEST(a_version_in_quotes_is_explained)
{
    static const char *const cases[][2] = {
        {"bake", "{\"version\":\"1\",\"kinds\":{}}"},
        {"bake", "{\"recipe\":\"1\",\"art\":[]}"},
        {"bake", "{\"version\":\"1\",\"bones\":[],\"parts\":[]}"},
        {"run", "{\"version\":\"1\",\"table\":\"t\",\"rules\":[],\"steps\":[]}"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        check_failure(run_shell("hitbox %s %s", cases[i][0], scratch_text("v.json", cases[i][1])),
                      1, "must be a number, without quotes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_command_replaces_what_it_read),
        cmocka_unit_test(an_earlier_output_in_the_folder_is_replaced),
        cmocka_unit_test(an_extension_that_is_not_written_gets_a_warning),
        cmocka_unit_test(a_pipe_is_read_only_if_it_is_named),
        cmocka_unit_test(a_folder_is_walked_once_however_many_links_lead_to_it),
        cmocka_unit_test(a_name_that_ninja_would_misread_is_refused),
        cmocka_unit_test(a_version_in_quotes_is_explained),
    };
    return RUN_TESTS(tests);
}
