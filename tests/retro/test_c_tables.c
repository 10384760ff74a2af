// Compiles the C header with gcc and with cc65, and runs it against the library.
#include "retro.h"

enum { FRAMES = 40 };

#define STRICT_C89 "gcc -std=c89 -pedantic -Wall -Wextra -Wconversion -Werror -I $T "

// Two frames and positions, as drivers/boxes.c reads them.
static int cases[LEAST_CASES][6];
static uint8_t bytes[LEAST_CASES][6][2];

static void make_cases(rng *random, int reach)
{
    const int room = 16383 - reach;
    const int centres[] = {0, 255, room, -room};
    for (int i = 0; i < LEAST_CASES; i++) {
        const int centre = centres[rng_int(random, 0, 3)];
        for (int j = 0; j < 6; j++) {
            const int side = rng_one_in(random, 30) ? -centre : centre;
            cases[i][j] =
                j % 3 ? side + rng_int(random, -reach, reach) : rng_int(random, 0, FRAMES - 1);
            bytes[i][j][0] = (uint8_t)cases[i][j];
            bytes[i][j][1] = (uint8_t)((unsigned)cases[i][j] >> 8);
        }
    }
}

static void check_against_library(const char *build_and_run, int reach, int count)
{
    rng random = {(uint64_t)reach};
    hb_table *table = random_table(&random, FRAMES, reach, false);
    make_cases(&random, reach);
    scratch_bytes("cases", bytes, (size_t)count * sizeof *bytes);
    const command_result result =
        run_shell("hitbox bake $T/table.json -o $T/table.h && %s <$T/cases", build_and_run);
    CHECK(!*result.err && result.out_size == (size_t)count, "%s", result.err);
    int hits = 0;
    for (int i = 0; i < count; i++) {
        const int *c = cases[i];
        const hb_shape a = frame_shape(table, c[0]), b = frame_shape(table, c[3]);
        const bool hit = hb_overlap(&a, (hb_vec2){(float)c[1], (float)c[2]}, &b,
                                    (hb_vec2){(float)c[4], (float)c[5]});
        CHECK(result.out[i] == '0' + hit, "case %d: expected %d", i, hit);
        hits += hit;
    }
    assert_in_range(hits, count / 50, count / 2);
    hb_table_destroy(table);
}

TEST(gcc_agrees_with_the_library)
{
    need_tools("gcc");
    const char *line = STRICT_C89 DRIVERS "/boxes.c -o $T/boxes && $T/boxes";
    check_against_library(line, 127, LEAST_CASES);
    check_against_library(line, 128, LEAST_CASES);
}

TEST(cc65_agrees_with_the_library)
{
    need_tools("cl65 sim65");
    const char *line = "cp " DRIVERS "/boxes.c $T && cl65 -O --standard c89 -t sim6502 $T/boxes.c "
                       "-o $T/boxes && sim65 $T/boxes";
    check_against_library(line, 127, 5000);
    check_against_library(line, 16383, 5000);
}

TEST(a_role_may_have_several_boxes)
{
    need_tools("gcc");
    const char *const parts[] = {
        "{\"role\": \"hurt\", \"box\": [0, 0, 2, 2]}, {\"role\": \"hit\", \"box\": [4, 0, 6, 2]},"
        "{\"role\": \"hurt\", \"box\": [8, 0, 10, 2]}",
        "{\"role\": \"hit\", \"point\": [0, 0]}"};
    write_table(parts, 2);
    scratch_text("main.c", "#include \"table.h\"\n#include <stdio.h>\n"
                           "int main(void) { int x; for (x = -1; x < 11; x++) putchar('0' + "
                           "hbt_hit(HBT_FRAME_K0_0, HBT_ROLE_HURT, 0, 0, HBT_FRAME_K1_0, "
                           "HBT_ROLE_HIT, x, 1)); return 0; }\n");
    assert_string_equal(run_ok("hitbox bake $T/table.json -o $T/table.h && " STRICT_C89
                               "$T/main.c -o $T/main && $T/main"),
                        "011000000110");
}

TEST(the_embedded_table_loads)
{
    need_tools("gcc");
    const char *const parts[] = {"{\"role\": \"hurt\", \"circle\": [0, 0, 2]}", ""};
    write_table(parts, 2);
    scratch_text("main.c", "#include \"table.h\"\n#include <hitbox/hitbox.h>\n#include <stdio.h>\n"
                           "int main(void) { fwrite(hbt_hbx, sizeof hbt_hbx, 1, stdout); "
                           "return HBT_KIND_K1 != 1 || HBT_ROLE_HURT != 0; }\n");
    const command_result result = run_shell("hitbox bake $T/table.json --embed -o $T/table.h && "
                                            "gcc -Iinclude $T/main.c -o $T/main && $T/main");
    CHECK(result.status == 0, "%s", result.err);
    hb_table *table;
    CHECK_OK(hb_table_load(result.out, result.out_size, NULL, &table, NULL));
    assert_int_equal(frame_shape(table, 0).type, HB_SHAPE_CIRCLE);
    hb_table_destroy(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gcc_agrees_with_the_library),
        cmocka_unit_test(cc65_agrees_with_the_library),
        cmocka_unit_test(a_role_may_have_several_boxes),
        cmocka_unit_test(the_embedded_table_loads),
    };
    return RUN_TESTS(tests);
}
