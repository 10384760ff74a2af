// hitbox-game without a display.
#include "support/command.h"

static int number_in(const char *report, const char *key)
{
    const char *place = strstr(report, key);
    CHECK(place, "no %s in %s", key, report);
    return atoi(strchr(place, ':') + 1);
}

// The report up to what depends on the machine.
static const char *outcome_on(const char *isa, const char *options)
{
    return run_ok("HITBOX_ISA=%s hitbox-game --headless %s >$T/out && sed 's/,\"isa.*//' $T/out",
                  isa, options);
}

TEST(every_kernel_set_plays_the_same_game)
{
    static const char *const runs[] = {"--frames 3600 --seed 7", "--stress --frames 40"};
    for (size_t i = 0; i < HB_COUNT_OF(runs); i++) {
        const char *plain = outcome_on("scalar", runs[i]);
        assert_string_equal(outcome_on("avx2", runs[i]), plain);
        assert_string_equal(outcome_on("", runs[i]), plain);
        assert_true(number_in(plain, "grazes") > 20);
        assert_true(i || number_in(plain, "kills") > 20);
    }
    assert_string_not_equal(outcome_on("", "--frames 200 --seed 1"),
                            outcome_on("", "--frames 200 --seed 2"));
}

TEST(stress_mode_reports_both_times)
{
    const char *report = run_ok("hitbox-game --headless --stress --frames 5");
    assert_int_equal(number_in(report, "bullets"), 100000);
    assert_true(number_in(report, "move_us") > 0 && number_in(report, "collide_us") > 0);
}

// The ship fills its cells, so its frames touch. That is no sign of a wrong grid.
TEST(the_art_bakes_with_no_warning)
{
    const command_result result = run_shell("hitbox bake game/art/game.recipe.json");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err, "");
}

TEST(a_replay_plays_the_same_game)
{
    const char *played = run_ok("hitbox-game --headless --frames 400 --seed 9 --record $T/a");
    assert_string_equal(run_ok("hitbox-game --headless --replay $T/a --record $T/b"), played);
    run_ok("cmp $T/a $T/b");
}

// It enters stress mode from a pause, taps rewind at a death, and changes mode in the magnifier.
TEST(a_version_1_replay_plays_by_its_own_rules)
{
    const char *played =
        run_ok("hitbox-game --headless --replay tests/formats/v1/game.replay --record $T/again");
    CHECK_CONTAINS(
        played,
        "\"hash\":\"ddc1b36def39f0d3\",\"score\":150,\"kills\":0,\"grazes\":3,\"deaths\":3");
    run_ok("cmp tests/formats/v1/game.replay $T/again");
}

TEST(a_version_2_replay_plays)
{
    CHECK_CONTAINS(run_ok("hitbox-game --headless --replay tests/formats/v2/game.replay"),
                   "\"hash\":\"7a1cc2efd4211e58\",\"score\":8840,\"kills\":33");
}

TEST(a_damaged_replay_is_refused)
{
    run_ok("hitbox-game --headless --frames 3 --record $T/good");
    size_t size;
    const char *good = read_whole_file(scratch_path("good"), &size);
    char bytes[64] = {0};
    assert_true(size < sizeof bytes);
    for (size_t i = 0; i <= size; i++) {
        const char *cause = i < 8 ? "bad: not a replay" : "bad: the replay is damaged";
        memcpy(bytes, good, size);
        bytes[i] ^= 0x40;
        scratch_bytes("bad", bytes, i < size ? size : size + 1);
        check_failure(run_shell("hitbox-game --headless --replay $T/bad"), 1, cause);
        if (i % 7 == 0 && i < size) {
            scratch_bytes("bad", good, i);
            check_failure(run_shell("hitbox-game --headless --replay $T/bad"), 1, cause);
        }
    }
}

TEST(mistakes_get_a_message)
{
    static const struct {
        const char *options;
        int status;
        const char *message;
    } cases[] = {
        {"--frames -1", 2, "--frames needs a whole number"},
        {"--seed 4294967296", 2, "--seed needs a whole number"},
        {"--seed", 2, "a value must follow --seed"},
        {"--fast", 2, "unknown option --fast"},
        {"-xy", 2, "unknown option -xy"},
        {"--replay ''", 2, "needs a file name"},
        {"--record ''", 2, "needs a file name"},
        {"--frames 1 >&-", 1, "cannot print the result"},
        {"--replay a --seed 1", 2, "a replay has no use for --seed"},
        {"level2", 2, "unexpected argument level2"},
        {"--replay $T/absent", 1, "absent: No such file"},
        {"--replay $T", 1, "Is a directory"},
        {"--record $T/absent/a", 1, "absent/a: No such file"},
        {"--record $T", 1, "ordinary file"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        check_failure(run_shell("hitbox-game --headless %s", cases[i].options), cases[i].status,
                      cases[i].message);
}

TEST(no_display_gets_a_message)
{
    // In the second, SDL falls back on a driver that shows nothing.
    static const char *const settings[] = {
        "SDL_VIDEODRIVER=absent",
        "env -u SDL_VIDEODRIVER -u DISPLAY -u WAYLAND_DISPLAY XDG_RUNTIME_DIR=$T"};
    for (size_t i = 0; i < HB_COUNT_OF(settings); i++) {
        const command_result result = run_shell("%s hitbox-game --frames 1", settings[i]);
        assert_int_equal(result.status, 1);
        CHECK_CONTAINS(result.err, "cannot open a window");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_set_plays_the_same_game),
        cmocka_unit_test(stress_mode_reports_both_times),
        cmocka_unit_test(the_art_bakes_with_no_warning),
        cmocka_unit_test(a_replay_plays_the_same_game),
        cmocka_unit_test(a_version_1_replay_plays_by_its_own_rules),
        cmocka_unit_test(a_version_2_replay_plays),
        cmocka_unit_test(a_damaged_replay_is_refused),
        cmocka_unit_test(mistakes_get_a_message),
        cmocka_unit_test(no_display_gets_a_message),
    };
    return RUN_TESTS(tests);
}
