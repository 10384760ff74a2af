// What a walk says that it touched, corner correction, the survey, and pushes out of a map.
#include "level.h"
#include "support/shapes.h"
#include "support/test.h"
#include "tiles/push.h"
#include "tiles/search.h"

#include <math.h>

#define PLAYER hb_box(-4, -12, 4, 0)

static hb_walked walk(const hb_map *map, hb_shape shape, hb_vec2 from, hb_vec2 by,
                      hb_move_options options)
{
    hb_walked walked;
    CHECK_OK(hb_map_walk(map, &shape, from.x, from.y, by.x, by.y, &options, &walked, NULL));
    return walked;
}

static bool is_cell(hb_surface surface, int x, int y, char letter)
{
    return surface.part.x == x && surface.part.y == y && surface.part.cell == level_cell(letter);
}

TEST(a_walk_names_the_cell_nearest_to_its_middle)
{
    const hb_move_options plain = {0};
    hb_map *map = level_from_text("#### ...# ...# #=.#");
    assert_true(
        is_cell(walk(map, PLAYER, (hb_vec2){14, 48}, (hb_vec2){1.5F, 1}, plain).floor, 0, 3, '#'));
    assert_true(
        is_cell(walk(map, PLAYER, (hb_vec2){14, 48}, (hb_vec2){2, 1}, plain).floor, 1, 3, '='));
    assert_true(
        is_cell(walk(map, PLAYER, (hb_vec2){35, 40}, (hb_vec2){0, 90}, plain).floor, 1, 3, '='));
    const hb_walked jump = walk(map, PLAYER, (hb_vec2){33, 40}, (hb_vec2){0, -20}, plain);
    assert_true(is_cell(jump.ceiling, 2, 0, '#') && !jump.floor.part.cell && !jump.wall.part.cell);
    assert_true(
        is_cell(walk(map, PLAYER, (hb_vec2){40, 37}, (hb_vec2){9, 0}, plain).wall, 3, 1, '#'));
    assert_true(
        is_cell(walk(map, PLAYER, (hb_vec2){40, 39}, (hb_vec2){9, 0}, plain).wall, 3, 2, '#'));
    hb_map_destroy(map);
}

TEST(corners_are_corrected_by_the_least_that_will_do)
{
    const hb_move_options four = {.corner_correction = 4};
    const hb_move_options above = {.corner_correction = 4, .top_down = true};
    const hb_shape wide = hb_box(0, -12, 16, 0);
    const struct {
        const char *name, *rows;
        hb_shape shape;
        hb_move_options options;
        hb_vec2 from, by, at;
    } cases[] = {
        {"without the option", "#.. ...", PLAYER, {0}, {17, 30}, {0, -8}, {17, 28}},
        {"to the right", "#.. ...", PLAYER, four, {17.5F, 30}, {0, -8}, {20, 22}},
        {"to the left", "..# ...", PLAYER, four, {32, 30}, {0, -8}, {28, 22}},
        {"too far", "..# ...", PLAYER, four, {32.25F, 30}, {0, -8}, {32.25F, 28}},
        {"not against its motion", "..# ...", PLAYER, four, {29, 28}, {1, -8}, {30, 28}},
        {"into a gap that just fits", "#.# ...", wide, four, {13.25F, 30}, {0, -8}, {16, 22}},
        {"not into a wall", "#. .#", PLAYER, {.corner_correction = 9}, {12, 30}, {0, -8}, {12, 28}},
        {"not along a sloping ceiling",
         ">. ..",
         hb_box(-1, -2, 1, 0),
         four,
         {6, 13},
         {0, -8},
         {6, 9}},
        {"not on landing", "... #..", PLAYER, four, {19, 10}, {0, 9}, {19, 16}},
        {"a doorway from above", ".# .. .#", PLAYER, above, {8, 34}, {12, 0}, {20, 32}},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_map *map = level_from_text(cases[i].rows);
        const hb_moved moved =
            walk(map, cases[i].shape, cases[i].from, cases[i].by, cases[i].options).moved;
        CHECK(moved.at.x == cases[i].at.x && moved.at.y == cases[i].at.y, "%s: at (%g, %g)",
              cases[i].name, (double)moved.at.x, (double)moved.at.y);
        assert_int_equal(moved.on_ceiling, cases[i].by.y < 0 && moved.at.y != cases[i].from.y - 8);
        hb_map_destroy(map);
    }
}

static hb_map *random_level(rng *random, const char *letters)
{
    enum { WIDTH = 10, HEIGHT = 8 };
    char rows[HEIGHT * (WIDTH + 1)];
    for (int i = 0; i < HEIGHT * (WIDTH + 1); i++) {
        rows[i] = letters[rng_int(random, 0, (int)strlen(letters) - 1)];
        if (i % (WIDTH + 1) == WIDTH)
            rows[i] = i / (WIDTH + 1) == HEIGHT - 1 ? '\0' : ' ';
    }
    hb_map *map = level_from_text(rows);
    for (int i = 0; i < 8; i++)
        CHECK_OK(hb_map_set(map, 0, rng_int(random, 0, WIDTH - 1), rng_int(random, 0, HEIGHT - 1),
                            (hb_cell)rng_int(random, 0, 2), NULL));
    return map;
}

// The walker, with no survey before it, is the reference.
TEST(a_survey_gives_the_walkers_answer)
{
    rng random = {5};
    int floors = 0;
    for (int level = 0; level < 1500; level++) {
        hb_map *map = random_level(&random, level % 2 ? "......##" : "..........###==_/om");
        hb_shape shape =
            random_shape(&random, level % 3 ? HB_SHAPE_BOX : random_shape_type(&random), 9);
        hb_form form;
        hb_form_from_shape(&shape, &form);
        const hb_map_obstacles obstacles = hb_map_usual_obstacles(map);
        hb_vec2 at = {0, 0};
        for (int i = 0; i < 200; i++) {
            if (i % 25 == 0)
                at = (hb_vec2){80 + random_coordinate(&random, 90),
                               50 + random_coordinate(&random, 70)};
            const hb_vec2 by = {random_coordinate(&random, 6), 3 + random_coordinate(&random, 4)};
            const hb_move_options options = {.drop_through = i % 9 == 0, .top_down = i % 31 == 0};
            const hb_move_plan plan = {hb_map_gather, &obstacles, &form, hb_snap(at),
                                       hb_snap(by),   &options,   NULL};
            hb_moved want;
            hb_move_contacts contacts;
            hb_move_by_walker(&plan, &want, &contacts);
            const hb_walked got = walk(map, shape, at, by, options);
            CHECK(got.moved.at.x == want.at.x && got.moved.at.y == want.at.y &&
                      !memcmp(&got.moved.on_floor, &want.on_floor, 5 * sizeof(bool)) &&
                      got.moved.floor_normal.y == want.floor_normal.y &&
                      (!want.on_floor ||
                       !memcmp(&got.floor.part, &contacts.floor.part, sizeof(hb_map_part))),
                  "level %d, move %d", level, i);
            floors += want.on_floor;
            at = want.at;
        }
        free_shape(&shape);
        hb_map_destroy(map);
    }
    assert_true(floors > 50000);
}

typedef struct counted_source {
    hb_map_obstacles obstacles;
    int *searches;
} counted_source;

static void gather_and_count(const void *source, hb_obstacle_search *search)
{
    const counted_source *it = source;
    ++*it->searches;
    hb_map_gather(&it->obstacles, search);
}

// A triangle dashes into a nook. Played out in full, its rocking there takes over 20,000 moves.
TEST(rocking_in_a_nook_is_cut_short)
{
    static const uint32_t rows[] = {0x1e00,    0xff00,    0x3ffff80, 0x7ffffc0,
                                    0x3fffffc, 0x1ffffff, 0x1ffffff, 0x3fffff8,
                                    0x7ffffc0, 0x3ffff80, 0xff80,    0x1e00};
    uint8_t pixels[12 * 29];
    for (int i = 0; i < 12 * 29; i++)
        pixels[i] = rows[i / 29] >> i % 29 & 1;
    hb_mask *mask = mask_from_bytes(pixels, 29, 12);
    const hb_map_object objects[] = {{{"solid", hb_box(0, 0, 16, 16)}, {320, 464}},
                                     {{"solid", hb_box(0, 0, 16, 16)}, {288, 480}},
                                     {{"solid", hb_pixels(mask, 1, 10)}, {320, 480}}};
    hb_map *map;
    CHECK_OK(hb_map_create(&(hb_map_desc){16, 16, .objects = objects, .object_count = 3}, NULL,
                           &map, NULL));
    const hb_shape body =
        hb_polygon((hb_vec2[]){{-9, -5.2578125F}, {9, -0.78515625F}, {4.37890625F, 9}}, 3);
    hb_form form;
    hb_form_from_shape(&body, &form);
    int searches = 0;
    const counted_source source = {hb_map_usual_obstacles(map), &searches};
    const hb_move_plan plan = {gather_and_count,
                               &source,
                               &form,
                               {73510, 120576},
                               {40065, 69374},
                               &(hb_move_options){.step_height = 4},
                               NULL};
    hb_moved moved;
    const hb_ivec end = hb_move_by_walker(&plan, &moved, NULL);
    assert_true(end.x == 81447 && end.y == 124414 && moved.on_floor && moved.on_wall);
    assert_in_range(searches, 1, 1000);
    hb_map_destroy(map);
    hb_mask_destroy(mask);
}

TEST(a_push_ignores_seams)
{
    static const struct {
        const char *name, *rows;
        bool horizontal;
        hb_vec2 at, push;
    } cases[] = {
        {"at a seam", "... ###", false, {19, 19}, {0, -3}},
        {"in a wall", ".# .# .#", false, {14, 33}, {-2, 0}},
        {"in a corner", "..# ..# ###", false, {30, 35}, {-2, -3}},
        {"on a long slope", "../ ./# /##", false, {28, 20}, {-2, -2}},
        {"deep down", "... ### ### ###", false, {24, 38}, {0, -22}},
        {"only sideways", "... ###", true, {19, 19}, {-23, 0}},
        {"clear", "... ###", false, {19, 16}, {0, 0}},
    };
    const hb_shape body = PLAYER;
    hb_form form;
    hb_form_from_shape(&body, &form);
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_map *map = level_from_text(cases[i].rows);
        hb_ivec found = {0, 0};
        hb_map_push_out(map, &form, hb_snap(cases[i].at), LEVEL_SOLID, cases[i].horizontal, &found);
        const hb_vec2 push = hb_unsnap(found),
                      end = hb_unsnap(hb_ivec_add(hb_snap(cases[i].at), found));
        CHECK(hypotf(push.x - cases[i].push.x, push.y - cases[i].push.y) < 0.02F &&
                  !hb_map_overlap(map, &body, end, 0, NULL, 0),
              "%s: (%g, %g)", cases[i].name, (double)push.x, (double)push.y);
        hb_map_destroy(map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_names_the_cell_nearest_to_its_middle),
        cmocka_unit_test(corners_are_corrected_by_the_least_that_will_do),
        cmocka_unit_test(a_survey_gives_the_walkers_answer),
        cmocka_unit_test(rocking_in_a_nook_is_cut_short),
        cmocka_unit_test(a_push_ignores_seams),
    };
    return RUN_TESTS(tests);
}
