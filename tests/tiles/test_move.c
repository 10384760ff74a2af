// Move and slide, in levels drawn for each rule. See level.h for the letters.
#include "level.h"
#include "support/shapes.h"
#include "support/test.h"

#include <math.h>

// Its origin is at the middle of its feet.
#define PLAYER hb_box(-4, -12, 4, 0)

static hb_moved move(const hb_map *map, hb_shape shape, hb_vec2 from, hb_vec2 by,
                     hb_move_options options)
{
    hb_moved moved;
    CHECK_OK(hb_map_move(map, &shape, from, by, &options, &moved, NULL));
    return moved;
}

TEST(named_moves)
{
    const hb_move_options plain = {0}, dropping = {.drop_through = true},
                          above = {.top_down = true};
    const hb_move_options nimble = {.step_height = 4}, climber = {.max_slope = 2};
    const hb_move_options timid = {.max_slope = 0.5F};
    const hb_move_options all_solid = {.solid_roles = LEVEL_SOLID | LEVEL_ONE_WAY};
    const struct {
        const char *name, *rows;
        hb_move_options options;
        hb_vec2 from, by, at;
        const char *flags; // Floor, wall, ceiling, pushed out, stuck.
    } cases[] = {
        {"in the air", "... ...", plain, {8, 14}, {9.5F, 3.25F}, {17.5F, 17.25F}, ""},
        {"landing", "... ###", plain, {8, 10}, {6, 200}, {14, 16}, "f"},
        {"landing flush", "... ###", plain, {8, 10}, {0, 6}, {8, 16}, "f"},
        {"standing still", "... ###", plain, {8, 16}, {0, 0}, {8, 16}, "f"},
        {"jumping", "... ###", plain, {8, 16}, {2, -3}, {10, 13}, ""},
        {"into a wall", "..# ###", plain, {8, 16}, {200, 1}, {28, 16}, "fw"},
        {"down a wall", ".# .# .# .#", plain, {12, 13}, {3, 45}, {12, 58}, "w"},
        {"up a wall", ".# .# .# .#", plain, {12, 60}, {3, -45}, {12, 15}, "w"},
        {"under a ceiling", "### ... ...", plain, {8, 40}, {30, -50}, {38, 28}, "c"},
        {"off a ledge", "... #..", plain, {16, 16}, {12, 0}, {28, 16}, ""},
        {"up a slope", "... ../ ###", plain, {20, 32}, {16, 1}, {36, 24}, "f"},
        {"over its crest", "... ./# ###", plain, {8, 32}, {32, 1}, {40, 16}, "f"},
        {"down a slope", "... #\\. ###", plain, {8, 16}, {20, 0}, {28, 24}, "f"},
        {"no slipping", "... ../ ###", plain, {36, 24}, {0, 9}, {36, 24}, "f"},
        {"two-tile slope", "... .ab ###", plain, {8, 32}, {28, 1}, {36, 20}, "f"},
        {"up pixels", "... .m# ###", plain, {8, 32}, {32, 1}, {40, 16}, "f"},
        {"down pixels", "... #M. ###", plain, {8, 16}, {20, 1}, {28, 24}, "f"},
        {"too steep", "... .s# ###", plain, {8, 32}, {32, 1}, {20, 32}, "fw"},
        {"not for a climber", "... .s# ###", climber, {8, 32}, {32, 1}, {40, 16}, "f"},
        {"sliding down it", "... .s# ###", plain, {26, 20}, {0, 4}, {24, 24}, "w"},
        {"wedged in a V", ".. \\/ ##", timid, {14, 13}, {0, 60}, {16, 28}, "fw"},
        {"a step", "._. ###", plain, {8, 16}, {12, 1}, {12, 16}, "fw"},
        {"climbing it", "._. ###", nimble, {8, 16}, {12, 1}, {20, 12}, "f"},
        {"onto a platform", "... ===", plain, {8, 2}, {3, 200}, {11, 16}, "f"},
        {"up through it", "... ===", plain, {8, 40}, {0, -30}, {8, 10}, ""},
        {"not far enough up", "... ===", plain, {8, 17}, {0, 5}, {8, 22}, ""},
        {"through its side", "... .=.", plain, {8, 20}, {20, 0}, {28, 20}, ""},
        {"dropping through", "... ===", dropping, {8, 16}, {0, 1}, {8, 17}, ""},
        {"but not a floor", "... ###", dropping, {8, 16}, {0, 1}, {8, 16}, "f"},
        {"up a one-way slope", "... ..~ ###", plain, {20, 32}, {16, 1}, {36, 24}, "f"},
        {"a platform made solid", "... ===", all_solid, {8, 40}, {0, -30}, {8, 32}, "c"},
        {"from above", "... ###", above, {8, 16}, {5, 5}, {13, 16}, "w"},
        {"a slope from above", "... ../ ###", above, {28, 32}, {8, 0}, {32, 28}, "w"},
        {"sunk in a seam", "... ###", plain, {19, 19}, {1, 0}, {20, 16}, "fp"},
        {"buried", "### ### ###", plain, {24, 30}, {1, 0}, {24, 30}, "s"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_map *map = level_from_text(cases[i].rows);
        const hb_moved moved = move(map, PLAYER, cases[i].from, cases[i].by, cases[i].options);
        const bool set[] = {moved.on_floor, moved.on_wall, moved.on_ceiling, moved.pushed_out,
                            moved.stuck};
        char flags[6] = "";
        for (size_t flag = 0; flag < HB_COUNT_OF(set); flag++)
            if (set[flag])
                flags[strlen(flags)] = "fwcps"[flag];
        CHECK(moved.at.x == cases[i].at.x && moved.at.y == cases[i].at.y &&
                  !strcmp(flags, cases[i].flags),
              "%s: at (%g, %g), \"%s\"", cases[i].name, (double)moved.at.x, (double)moved.at.y,
              flags);
        hb_map_destroy(map);
    }
}

// At these speeds a corner often lands exactly on a seam.
TEST(seams_never_snag)
{
    hb_map *map = level_from_text("............ ####====####");
    hb_mask *block = mask_from_text("#### #### ####");
    const hb_shape shapes[] = {PLAYER, hb_circle(0, -4, 4), hb_capsule(0, -9, 0, -4, 4),
                               hb_pixels(block, -2, -3), hb_box(-8, -16, 8, 0)};
    const float speeds[] = {1, 2, 0.75F, 4, 16, -1, -8, -2.5F};
    for (size_t i = 0; i < HB_COUNT_OF(shapes) * HB_COUNT_OF(speeds); i++) {
        const hb_shape *shape = &shapes[i % HB_COUNT_OF(shapes)];
        const hb_vec2 by = {speeds[i / HB_COUNT_OF(shapes)], 2};
        for (hb_vec2 at = {by.x > 0 ? 16 : 176, 16}; at.x >= 16 && at.x <= 176; at.x += by.x) {
            const hb_moved moved = move(map, *shape, at, by, (hb_move_options){0});
            CHECK(moved.at.x == at.x + by.x && moved.at.y == 16 && moved.on_floor &&
                      !moved.on_wall && moved.floor_normal.x == 0 && moved.floor_normal.y == -1,
                  "case %zu snags at %g", i, (double)at.x);
            hb_map_hit hit;
            assert_true(hb_map_sweep(map, shape, at, (hb_vec2){at.x + by.x, 18}, 0, &hit));
            assert_true(hit.impact.time == 0 && hit.impact.normal.x == 0 &&
                        hit.impact.normal.y == -1);
        }
    }
    hb_mask_destroy(block);
    hb_map_destroy(map);
}

TEST(a_wall_of_tiles_has_one_normal)
{
    hb_map *map = level_from_text(".# .# .# .# .#");
    const hb_shape player = PLAYER;
    for (int y = 16; y <= 64; y++) {
        for (int way = -1; way <= 1; way += 2) {
            hb_map_hit hit;
            const hb_vec2 from = {12, (float)y}, to = {13, (float)(y + way)};
            assert_true(hb_map_sweep(map, &player, from, to, 0, &hit));
            CHECK(hit.impact.normal.x == -1, "at %d, going %d", y, way);
            assert_true(
                move(map, player, from, (hb_vec2){1, (float)way}, (hb_move_options){0}).at.y ==
                to.y);
        }
    }
    hb_map_destroy(map);
}

TEST(hills_are_walked_without_leaving_the_ground)
{
    hb_map *map =
        level_from_text("................ ..../#\\......... .../###BA.m#M... ################");
    const hb_shape shapes[] = {PLAYER, hb_circle(0, -4, 4), hb_capsule(0, -9, 0, -4, 4)};
    for (int i = 0; i < 3 * 8; i++) {
        const float speed = (float)(i / 3 % 4 * 7 + 2) * (i < 12 ? 0.37F : -0.37F);
        hb_moved moved = {.at = {speed > 0 ? 16 : 240, 48}};
        while (moved.at.x >= 16 && moved.at.x <= 240) {
            moved =
                move(map, shapes[i % 3], moved.at, (hb_vec2){speed, 0.5F}, (hb_move_options){0});
            CHECK(moved.on_floor && !moved.on_wall, "case %d, at (%g, %g)", i, (double)moved.at.x,
                  (double)moved.at.y);
        }
    }
    hb_map_destroy(map);
}

// Turned by one corner it would hit the other, but straight down is clear.
TEST(a_capsule_drops_through_a_gap_that_just_fits)
{
    hb_map *map = level_from_text("S. .B");
    const hb_moved moved = move(map, hb_capsule(0, -4, 0, 4, 4), (hb_vec2){11.47265625F, 10},
                                (hb_vec2){0, 4.5F}, (hb_move_options){0});
    assert_true(moved.at.x == 12 && moved.at.y == 14.5F && !moved.on_floor);
    hb_map_destroy(map);
}

TEST(a_mask_keeps_its_part_of_a_pixel)
{
    hb_map *map = level_from_text("..# ###");
    hb_mask *block = mask_from_text("## ##");
    hb_moved moved = {.at = {20, 14}};
    for (int step = 1; step <= 60; step++) {
        moved = move(map, hb_pixels(block, 0, 0), moved.at, (hb_vec2){0.25F, 0.25F},
                     (hb_move_options){0});
        assert_true(floorf(moved.at.x) == fminf(floorf(20 + 0.25F * (float)step), 30));
        assert_true(moved.at.y == 14 && moved.on_floor);
    }
    hb_mask_destroy(block);
    hb_map_destroy(map);
}

TEST(bad_moves_are_refused)
{
    hb_map *map = level_from_text("#");
    const hb_shape player = PLAYER, invalid = hb_circle(0, 0, -1);
    const hb_vec2 zero = {0, 0};
    const hb_move_options bad[] = {{.max_slope = NAN},   {.max_slope = 17},   {.max_slope = -1},
                                   {.step_height = 257}, {.step_height = -1}, {.reserved = {1}}};
    hb_moved moved = {.at = {7, 7}};
    hb_error error;
    for (size_t i = 0; i < HB_COUNT_OF(bad); i++)
        assert_int_equal(hb_map_move(map, &player, zero, zero, &bad[i], &moved, NULL),
                         HB_ERR_ARGUMENT);
    assert_true(hb_map_move(map, &player, (hb_vec2){NAN, 0}, zero, NULL, &moved, NULL));
    assert_true(hb_map_move(map, &player, zero, (hb_vec2){0, 2e4F}, NULL, &moved, &error));
    CHECK_CONTAINS(error.message, "motion");
    assert_true(hb_map_move(map, &invalid, zero, zero, NULL, &moved, NULL));
    assert_true(hb_map_move(NULL, &player, zero, zero, NULL, &moved, NULL));
    assert_true(hb_map_move(map, &player, zero, zero, NULL, NULL, NULL));
    assert_true(moved.at.x == 7);

    // The edge of the range stops it, and a shape with no area meets nothing.
    const hb_vec2 edge = {HB_MAX_POSITION - 5, -HB_MAX_POSITION};
    moved = move(map, player, edge, (hb_vec2){HB_MAX_EXTENT, -HB_MAX_EXTENT}, (hb_move_options){0});
    assert_true(moved.at.x == HB_MAX_POSITION && moved.at.y == -HB_MAX_POSITION);
    moved = move(map, hb_box(0, 0, 0, 4), (hb_vec2){-8, 4}, (hb_vec2){40, 0}, (hb_move_options){0});
    assert_true(moved.at.x == 32);
    hb_map_destroy(map);
}

// How far across a shape gets in 60 px of walking.
static float walk_across(const char *rows, hb_shape shape, float speed, hb_move_options options)
{
    hb_map *map = level_from_text(rows);
    hb_moved moved = {.at = {8, 48}};
    for (int tick = 0; tick < (int)(60 / speed); tick++)
        moved = move(map, shape, moved.at, (hb_vec2){speed, 0.5F}, options);
    hb_map_destroy(map);
    return moved.at.x - 8;
}

TEST(round_and_pointed_shapes_climb_steps_at_any_speed)
{
    const hb_shape diamond = hb_polygon((hb_vec2[]){{0, 0}, {-5, -8}, {0, -16}, {5, -8}}, 4);
    const hb_shape shapes[] = {PLAYER, diamond, hb_circle(0, -3, 3), hb_circle(0, -6, 6),
                               hb_capsule(0, -15, 0, -5, 5)};
    const float speeds[] = {0.125F, 0.375F, 1, 2.5F, 6};
    const hb_move_options plain = {0}, nimble = {.step_height = 4};
    const char *const steps = "..... ..... .____ #####";
    for (size_t i = 0; i < HB_COUNT_OF(shapes); i++) {
        for (size_t j = 0; j < HB_COUNT_OF(speeds); j++) {
            const float speed = speeds[j];
            CHECK(walk_across("..... ..m## .m### #####", shapes[i], speed, plain) > 58,
                  "shape %zu at %g snags on a slope of pixels", i, (double)speed);
            CHECK(walk_across(steps, shapes[i], speed, nimble) > 58,
                  "shape %zu at %g snags on a step", i, (double)speed);
        }
    }
    for (size_t j = 0; j < HB_COUNT_OF(speeds); j++)
        CHECK(walk_across(steps, diamond, speeds[j], (hb_move_options){.step_height = 3}) < 8,
              "at %g it climbs a step that is too high", (double)speeds[j]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_moves),
        cmocka_unit_test(round_and_pointed_shapes_climb_steps_at_any_speed),
        cmocka_unit_test(seams_never_snag),
        cmocka_unit_test(a_wall_of_tiles_has_one_normal),
        cmocka_unit_test(hills_are_walked_without_leaving_the_ground),
        cmocka_unit_test(a_capsule_drops_through_a_gap_that_just_fits),
        cmocka_unit_test(a_mask_keeps_its_part_of_a_pixel),
        cmocka_unit_test(bad_moves_are_refused),
    };
    return RUN_TESTS(tests);
}
