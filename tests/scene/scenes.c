#include "scenes.h"

#include <stdio.h>

const char *requoted(char *text)
{
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return text;
}

command_result run_setting(const char *setting, const char *rules, const char *steps)
{
    char text[4096];
    CHECK(snprintf(text, sizeof text, "{'version':1,%s,'rules':[%s],'steps':[%s]}", setting, rules,
                   steps) < (int)sizeof text,
          "the scene is too long");
    scratch_text("scene.json", requoted(text));
    return run_shell("hitbox run $T/scene.json");
}

void check_output(command_result result, const char *expected)
{
    char text[4096];
    snprintf(text, sizeof text, "%s", expected);
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, requoted(text));
}

void check_summary(command_result result, const char *expected)
{
    assert_string_equal(result.err, "");
    char summary[2048] = "", step[16], event[16], a[32], b[32];
    size_t used = 0;
    for (const char *line = result.out; *line; line = strchr(line, '\n') + 1) {
        const int count = sscanf(
            line, "{\"step\":%15[0-9],\"event\":\"%15[a-z]\",\"a\":\"%31[^\"]\",\"b\":\"%31[^\"]",
            step, event, a, b);
        CHECK(count >= 3 && used < sizeof summary - 128, "cannot sum up %s", line);
        used += (size_t)snprintf(summary + used, sizeof summary - used, "%s%s %s %s%s%s",
                                 used ? ", " : "", step, event, a, count > 3 ? " " : "",
                                 count > 3 ? b : "");
    }
    assert_string_equal(summary, expected);
}
