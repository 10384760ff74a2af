// Long scenes: their steps are read one at a time, and their lines are printed as they come.
#include "scenes.h"

#include <stdio.h>

#define SETTING                                                                                    \
    "'version':1,'table':{'version':1,'kinds':{'t':{'frames':[{'parts':[{'role':'body','box':"     \
    "[0,0,16,16]}]}]}}},'rules':[{'a':'body','b':'body'},{'a':'body','b':'solid'}]"

// Each step adds an actor among 20, and so prints some 60 lines. The first also clears a wall,
// which its actor touches only if that has not been done yet.
static void write_long_scene(int steps, const char *last)
{
    scratch_text("wall.tmx", "<map tilewidth='16' tileheight='16'><objectgroup><object name='wall' "
                             "width='1' height='1'/></objectgroup></map>");
    FILE *file = fopen(scratch_path("long.json"), "w");
    assert_non_null(file);
    char text[256] = "{" SETTING ",'map':'wall.tmx','steps':[";
    fputs(requoted(text), file);
    for (int i = 0; i < steps; i++) {
        fprintf(file, "\n{\"set\":{\"a%d\":{\"kind\":\"t\",\"at\":[%d,0]}}", i, i % 20 * 5);
        if (i == 1)
            fputs(",\"objects\":{\"wall\":false}", file);
        if (i >= 20)
            fprintf(file, ",\"remove\":[\"a%d\"]", i - 20);
        fputs("},", file);
    }
    fprintf(file, "\n%s]}", last);
    assert_int_equal(fclose(file), 0);
}

TEST(lines_that_are_streamed_are_those_that_would_have_been_held)
{
    write_long_scene(100, "{}");
    const char *held = run_ok("hitbox run $T/long.json | grep -v '^{.step.:100,'");
    CHECK_CONTAINS(held, "{\"step\":0,\"event\":\"begin\",\"a\":\"a0\",\"b\":\"map\"");
    write_long_scene(1000, "{}");
    const char *streamed = run_ok("hitbox run $T/long.json");
    assert_true(strlen(streamed) > 4 << 20);
    assert_memory_equal(streamed, held, strlen(held));
    CHECK_CONTAINS(streamed + strlen(streamed) - 200, "{\"step\":1000,");
}

TEST(a_mistake_in_the_last_step_still_prints_nothing)
{
    static const char *const cases[][2] = {
        {"{\"remove\":[\"nobody\"]}", "long.json: step 1000: \"remove\""},
        {"  {\"\xc3\xa9\":tru}", "long.json: line 1002, column 10: invalid token"},
        {"", "long.json: line 1002, column 1: unexpected token"},
        {"{} {}", "long.json: line 1002, column 4"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_long_scene(1000, cases[i][0]);
        const command_result result = run_shell("hitbox run $T/long.json");
        check_failure(result, 1, cases[i][1]);
        assert_string_equal(result.out, "");
    }
}

TEST(steps_are_found_however_the_text_is_laid_out)
{
    static const char *const forms[] = {
        "{" SETTING ",'steps':[{'set':{'],\\'{':{'kind':'t'},'b':{'kind':'t'}}},{}]}",
        ("\xef\xbb\xbf\r\n{ 'steps' :\r\n[ {'set':{'],\\'{':{'kind':'t'},'b':{'kind':'t'}}} , {} ] "
         "," SETTING "}\r\n"),
        "{" SETTING ",'\\u0073teps':[{'set':{'],\\'{':{'kind':'t'},'b':{'kind':'t'}}},{}]}",
    };
    for (size_t i = 0; i < HB_COUNT_OF(forms); i++) {
        char text[512];
        snprintf(text, sizeof text, "%s", forms[i]);
        assert_string_equal(
            run_ok("hitbox run %s | cut -c1-40", scratch_text("a.json", requoted(text))),
            "{\"step\":0,\"event\":\"begin\",\"a\":\"],\\\"{\",\"b\n"
            "{\"step\":1,\"event\":\"stay\",\"a\":\"],\\\"{\",\"b\"\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_that_are_streamed_are_those_that_would_have_been_held),
        cmocka_unit_test(a_mistake_in_the_last_step_still_prints_nothing),
        cmocka_unit_test(steps_are_found_however_the_text_is_laid_out),
    };
    return RUN_TESTS(tests);
}
