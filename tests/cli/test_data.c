// Names and data through the writers, and a clip's frame data.
#include "inspect/info.h"
#include "pictures.h"
#include "support/random.h"

static void write_table(void)
{
    scratch_text("t.json", "{\"version\":1,\"kinds\":{\"rock\":{\"frames\":[{\"parts\":[{\"role\":"
                           "\"hurt\",\"box\":[0,0,1,1]}]}]},"
                           "\"ryu\":{\"data\":{\"health\":1000},\"frames\":["
                           "{\"ms\":50,\"parts\":[]},"
                           "{\"ms\":50,\"name\":\"jab out\",\"data\":{\"loud\":true},\"parts\":["
                           "{\"role\":\"hit\",\"name\":\"fist\",\"box\":[1,2,3,4],\"data\":{"
                           "\"damage\":30,\"push\":0.1,"
                           "\"huge\":1e19,\"sound\":\"\\\"?\?/\\u00e9\\n1\"}}]},"
                           "{\"ms\":100,\"parts\":[]}],"
                           "\"clips\":{\"idle\":{\"frames\":[0]},\"jab\":{\"frames\":[0,1,2],"
                           "\"data\":{\"cancel\":\"any\"}},"
                           "\"double\":{\"frames\":[1,0,1]}}}}}");
}

TEST(json_and_hbx_keep_them)
{
    write_table();
    const char *json = run_ok("hitbox bake $T/t.json -o $T/once.json && cat $T/once.json");
    CHECK_CONTAINS(json, "\"version\": 2,");
    CHECK_CONTAINS(json, "\"data\": { \"health\": 1000 },");
    CHECK_CONTAINS(json, "\"name\": \"jab out\",");
    CHECK_CONTAINS(json, "\"data\": { \"loud\": true },");
    CHECK_CONTAINS(
        json,
        "\"name\": \"fist\", \"box\": [1, 2, 3, 4], \"data\": { \"damage\": 30, \"push\": 0.1,");
    CHECK_CONTAINS(json, "[0, 1, 2], \"data\": { \"cancel\": \"any\" } }");
    assert_string_equal(run_ok("hitbox bake $T/once.json -o $T/t.hbx && hitbox bake $T/t.hbx"),
                        json);
    CHECK_CONTAINS(run_ok("hitbox bake examples/art/shot.png"), "\"version\": 1,");
}

TEST(c_tables_hold_them_beside_the_boxes)
{
    write_table();
    scratch_text("main.c",
                 "#include \"t.h\"\n#include <stdio.h>\nint main(void) {\n"
                 "int box = hbt_first_box[HBT_NAMED_RYU_JAB_OUT];\n"
                 "printf(\"%d %d %s %d %s %d %g %g %s [%s] %d\", hbt_kind_HEALTH[HBT_KIND_RYU], "
                 "HBT_NAMED_RYU_JAB_OUT, hbt_frame_name[HBT_FRAME_RYU_1], hbt_frame_LOUD[2], "
                 "hbt_box_name[box], "
                 "hbt_box_DAMAGE[box], hbt_box_PUSH[box], hbt_box_HUGE[box], hbt_box_SOUND[box], "
                 "hbt_box_SOUND[0], "
                 "hbt_box_DAMAGE[0]);\nreturn 0; }\n");
    assert_string_equal(
        run_ok("cd $T; hitbox bake t.json -o t.h && "
               "cc -std=c89 -pedantic -Wall -Wextra -Werror main.c -o main && ./main"),
        "1000 2 jab out 1 fist 30 0.1 1e+19 \"?\?/\xc3\xa9\n1 [] 0");
    CHECK_CONTAINS(run_ok("hitbox bake $T/t.json --format c --embed"),
                   "#define HBT_NAMED_RYU_JAB_OUT 1\n");
}

TEST(info_gives_frame_data_and_keys)
{
    write_table();
    const char *text = run_ok("hitbox info $T/t.json --role hit");
    CHECK_CONTAINS(text, "\n  jab: start-up 3, active 3, recovery 6\n"
                         "  double: start-up 0, active 9 (3 of them between hits), recovery 0\n");
    CHECK_CONTAINS(
        text, "; names: jab out, fist; data: health, cancel, loud, damage, push, huge, sound\n");
    CHECK_CONTAINS(run_ok("hitbox info $T/t.json --role hit --ticks 20 --json"),
                   "\"ticks\":{\"jab\":{\"startup\":1,\"active\":1,\"recovery\":2,\"gaps\":0},");
    check_failure(run_shell("hitbox info $T/t.json --role hti"), 1, "no part has the role");
    check_failure(run_shell("hitbox info $T/t.json --ticks 50"), 2, "needs --role");
}

TEST(frame_data_is_what_playing_the_clip_shows)
{
    static const int order[] = {0, 1, 2, 3, 4}, rates[] = {60, 50, 30, 144, 7};
    const hb_part part = {"hit", hb_box(0, 0, 1, 1)};
    rng random = {1};
    for (int round = 0; round < 2000; round++) {
        hb_frame frames[5];
        for (int i = 0; i < 5; i++)
            frames[i] = (hb_frame){&part, rng_one_in(&random, 3),
                                   .ms = round % 2 ? (float)rng_int(&random, 0, 9) * 1000 / 60
                                                   : rng_float(&random, 0, 200)};
        const hb_clip clip = {"c", order, .frame_count = 5};
        const hb_kind kind = {"k", frames, 5, &clip, .clip_count = 1};
        hb_table *table;
        CHECK_OK(hb_table_create(&kind, 1, NULL, &table, NULL));
        const int rate = rates[round % 5];
        int first = -1, last = -1, hits = 0, tick = 0;
        for (hb_playhead at; hb_table_play(table, 0, 0, tick, rate, &at) && !at.finished; tick++) {
            if (!frames[at.frame].part_count)
                continue;
            first = hits++ ? first : tick;
            last = tick;
        }
        hb_table_destroy(table);
        art_phases got;
        assert_int_equal(art_count_phases(&kind, &clip, "hit", rate, &got), hits > 0);
        CHECK(!hits || (got.startup == first && got.active == last + 1 - first &&
                        got.recovery == tick - last - 1 && got.gaps == got.active - hits),
              "round %d", round);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_and_hbx_keep_them),
        cmocka_unit_test(c_tables_hold_them_beside_the_boxes),
        cmocka_unit_test(info_gives_frame_data_and_keys),
        cmocka_unit_test(frame_data_is_what_playing_the_clip_shows),
    };
    return RUN_TESTS(tests);
}
