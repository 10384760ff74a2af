// The command, when memory runs out or it is killed: its output is the old or the new, and whole.
#include "support/command.h"

#include <dirent.h>
#include <signal.h>

#define WITH_FAULTS "LD_PRELOAD='" FAULTS "' hitbox"
#define V1 "tests/formats/v1/"
#define SEEDS "tests/fuzz/seeds/"

static int count_scratch_files(void)
{
    DIR *folder = opendir(scratch_path(""));
    CHECK(folder, "cannot list the scratch folder");
    int count = -2; // For . and ..
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

// `arguments` may write $T/out.
static void check_short_of_memory(const char *arguments)
{
    scratch_reset();
    const char *out = scratch_text("out", "old");
    const command_result plenty = run_shell("FAIL_ALLOCATION=0 " WITH_FAULTS " %s", arguments);
    const char *tally = strstr(plenty.err, "allocations: ");
    CHECK(plenty.status == 0 && tally, "%s: %s", arguments, plenty.err);
    size_t new_size, size;
    const char *new = read_whole_file(out, &new_size);

    int refusals = 0;
    for (long call = strtol(strchr(tally, ' '), NULL, 10); call > 0; call--) {
        scratch_text("out", "old");
        const command_result run =
            run_shell("FAIL_ALLOCATION=%ld " WITH_FAULTS " %s", call, arguments);
        const char *left = read_whole_file(out, &size);
        const bool is_new = size == new_size && memcmp(left, new, size) == 0;
        const bool worked = run.status == 0 && is_new && strcmp(run.out, plenty.out) == 0;
        const bool refused =
            run.status == 1 && (is_new || strcmp(left, "old") == 0) && strstr(run.err, "memory");
        CHECK((worked || refused) && count_scratch_files() == 1, "%s, allocation %ld: exit %d: %s",
              arguments, call, run.status, run.err);
        refusals += refused;
    }
    CHECK(refusals > 0, "%s never ran out of memory", arguments);
}

TEST(each_allocation_may_fail)
{
    static const char *const commands[] = {
        "bake tests/fuzz/companions/folder " SEEDS "picture/frames.gif " SEEDS
        "aseprite/1.ase -o $T/out",
        "bake " SEEDS "picture/grey.png -o $T/out",
        "bake " V1 "recipe.json --format c -o $T/out --depfile /dev/null",
        "bake " V1 "sheet.png --format ca65 --routines -o $T/out",
        "bake " V1 "rig.hbr -o $T/out",
        "bake tests/formats/sample/level.tmx --solid-pixels rubble -o $T/out",
        "show " V1 "sheet.png -o $T/out",
        "show " V1 "level.hbm -o $T/out",
        "test " V1 "sheet.png " V1 "sheet.png --at 1,1 --json -o $T/out",
        "audit " V1 "sheet.png --shape box --against " V1 "sheet.png --html $T/out",
        "info " V1 "table.hbx --json",
        "run " V1 "scene.json --png $T/out",
    };
    for (size_t i = 0; i < HB_COUNT_OF(commands); i++)
        check_short_of_memory(commands[i]);
}

static command_result bake_over_old_output(const char *faults)
{
    scratch_reset();
    scratch_text("out", "old");
    return run_shell("%s " WITH_FAULTS " bake examples/art -o $T/out", faults);
}

static void check_output(const char *expected)
{
    assert_string_equal(read_whole_file(scratch_path("out"), NULL), expected);
}

TEST(a_killed_bake_leaves_the_old_output_and_nothing_else)
{
    static const char *const moments[] = {"KILL_AT=write", "KILL_AT=fsync"};
    for (size_t i = 0; i < HB_COUNT_OF(moments); i++) {
        assert_int_equal(bake_over_old_output(moments[i]).status, 128 + SIGKILL);
        check_output("old");
        assert_int_equal(count_scratch_files(), 1);
    }
}

TEST(without_nameless_files_the_output_is_still_whole)
{
    assert_int_equal(bake_over_old_output("FAIL_AT=tmpfile KILL_AT=write").status, 128 + SIGKILL);
    check_output("old");
    assert_int_equal(count_scratch_files(), 2);

    assert_int_equal(bake_over_old_output("FAIL_AT=tmpfile").status, 0);
    check_output(run_ok("hitbox bake examples/art"));
    assert_int_equal(count_scratch_files(), 1);
}

TEST(a_failing_disk_leaves_the_old_output)
{
    check_failure(bake_over_old_output("FAIL_AT=fsync"), 1, "out: cannot write");
    check_output("old");
    assert_int_equal(count_scratch_files(), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_killed_bake_leaves_the_old_output_and_nothing_else),
        cmocka_unit_test(without_nameless_files_the_output_is_still_whole),
        cmocka_unit_test(a_failing_disk_leaves_the_old_output),
    };
    return RUN_TESTS(tests);
}
