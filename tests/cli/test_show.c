// The sheet that `hitbox show` draws.
#include "inspect/draw/canvas.h"
#include "pictures.h"

static int outline_of(const char *role)
{
    return count_colour("out.png", art_role_colour(role) >> 8);
}

static void write_fighter(void)
{
    scratch_text("f.json", "{\"version\":1,\"kinds\":{\"f\":{\"frames\":["
                           "{\"parts\":[{\"role\":\"hurt\",\"box\":[8,8,108,108]}]},"
                           "{\"parts\":[{\"role\":\"hit\",\"box\":[8,8,108,108]},{\"role\":"
                           "\"hurt\",\"box\":[8,8,108,108]}]}],"
                           "\"clips\":{\"idle\":{\"frames\":[0]},\"jab\":{\"frames\":[1,0]}}}}}");
}

// The rest of a role's colour is in the legend and beside the frame's number.
enum { OUTLINE = 4 * 99, LABELS = 700 };

TEST(hit_is_drawn_on_top)
{
    write_fighter();
    run_ok("hitbox show $T/f.json --frame 1 --scale 1 -o $T/out.png");
    const int hidden = outline_of("hurt");
    assert_in_range(outline_of("hit"), OUTLINE, OUTLINE + LABELS);
    run_ok("hitbox show $T/f.json --frame 1 --scale 1 --role hurt -o $T/out.png");
    assert_int_equal(outline_of("hurt"), hidden + OUTLINE);
    assert_int_equal(outline_of("hit"), 0);
}

TEST(a_clip_is_chosen_and_counts_its_own_frames)
{
    write_fighter();
    run_ok("hitbox show $T/f.json --clip idle -o $T/out.png");
    assert_int_equal(outline_of("hit"), 0);
    run_ok("hitbox show $T/f.json --clip jab --frame 0 -o $T/out.png");
    assert_true(outline_of("hit") > OUTLINE);
    check_failure(run_shell("hitbox show $T/f.json --clip kick -o $T/out.png"), 1,
                  "a clip \"kick\"");
    check_failure(run_shell("hitbox show $T/f.json --role hrut -o $T/out.png"), 1, "role \"hrut\"");
    check_failure(run_shell("hitbox show $T/f.json --time 1 -o $T/out.png"), 2, "3D models");
}

TEST(every_kind_has_the_same_scale)
{
    scratch_png("small.png", "... ... ..m");
    scratch_png("large.png", "............................................k");
    scratch_png("small.body.png", "... ... ...");
    scratch_png("large.body.png", ".............................................");
    run_ok("hitbox show $T/small.png $T/large.png -o $T/out.png");
    assert_true(count_colour("out.png", 0xff00ff) > 1);
    assert_int_equal(count_colour("out.png", 0xff00ff), count_colour("out.png", 0x000000));
    // Two versions of one sprite can be laid side by side, though they could not be baked together.
    run_ok("hitbox show $T/small.png $T/small.png -o $T/out.png");
}

TEST(a_sheet_too_large_to_draw_is_shrunk_or_refused_at_once)
{
    run_ok("(echo '[Begin Action 0]'; echo 'Clsn2Default: 1'; echo 'Clsn2[0] = 0,0,1000,1000'; "
           "seq 600 | sed 's/.*/0,0,0,0,1/') >$T/big.air");
    check_failure(run_shell("hitbox show $T/big.air --scale 1 -o $T/out.png"), 1, "--clip");
    run_ok("hitbox show $T/big.air -o $T/out.png");
    assert_true(outline_of("hurt") > 600 * 4 * 100);
}

TEST(no_two_roles_look_alike)
{
    const char *roles[HB_MAX_ROLES] = {"body", "hurt", "hit", "graze", "push", "solid"};
    for (int i = 6; i < HB_MAX_ROLES; i++)
        roles[i] = "other";
    art_colour colours[HB_MAX_ROLES];
    art_colour_roles(roles, HB_MAX_ROLES, colours);
    for (int i = 0; i < HB_MAX_ROLES; i++) {
        for (int j = 0; j < i; j++) {
            int distance = 0;
            for (int shift = 8; shift < 32; shift += 8)
                distance +=
                    abs((int)(colours[i] >> shift & 255) - (int)(colours[j] >> shift & 255));
            CHECK(distance >= (i >= 6 && i < 14 ? 80 : 30), "%d and %d differ by %d", i, j,
                  distance);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hit_is_drawn_on_top),
        cmocka_unit_test(a_clip_is_chosen_and_counts_its_own_frames),
        cmocka_unit_test(every_kind_has_the_same_scale),
        cmocka_unit_test(a_sheet_too_large_to_draw_is_shrunk_or_refused_at_once),
        cmocka_unit_test(no_two_roles_look_alike),
    };
    return RUN_TESTS(tests);
}
