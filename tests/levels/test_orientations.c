// Isometric, staggered and hexagonal maps: where their cells and objects lie.
#include "maps.h"

#include <stdio.h>

#define TILE                                                                                       \
    "<tileset firstgid='1' tilewidth='16' tileheight='24' tilecount='1'><image "                   \
    "source='a.png'/></tileset>"

static const char *write_map(const char *grid, const char *content)
{
    char text[2048];
    snprintf(text, sizeof text, "<map width='3' height='3' tilewidth='16' %s>%s</map>", grid,
             content);
    return scratch_text("level.tmx", text);
}

TEST(a_solid_cell_is_its_diamond_or_hexagon_however_it_is_flipped)
{
    // Cell (1, 1) of each: its middle, its area, and the core's cell.
    static const struct {
        const char *grid;
        int x, y, area, cell_x, cell_y;
    } cases[] = {
        {"orientation='isometric' tileheight='8'", 24, 12, 64, 2, 2},
        {"orientation='staggered' tileheight='8' staggeraxis='y' staggerindex='odd'", 32, 8, 64, 3,
         1},
        {"orientation='staggered' tileheight='8' staggeraxis='x' staggerindex='even'", 16, 12, 64,
         1, 2},
        {"orientation='hexagonal' tileheight='16' hexsidelength='8' staggerindex='even'", 24, 20,
         192, 2, 1},
        {"orientation='hexagonal' tileheight='16' hexsidelength='8' staggeraxis='x'", 20, 32, 192,
         1, 3},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases) * 16; i++) {
        char content[512];
        snprintf(content, sizeof content,
                 TILE "<layer name='g' width='3' height='3'><data encoding='csv'>0,0,0,0,%u,0,0,0,0"
                      "</data></layer>",
                 (unsigned)(i % 16) << 28 | 1);
        const size_t n = i / 16;
        const hb_map *map = load_map(write_map(cases[n].grid, content), "solid=g");
        int area = 0, sum_x = 0, sum_y = 0;
        for (int y = -16; y < 64; y++) {
            for (int x = -16; x < 64; x++) {
                const bool is_solid = *role_at(map, x + 0.5, y + 0.5);
                area += is_solid;
                sum_x += is_solid * (2 * x + 1);
                sum_y += is_solid * (2 * y + 1);
            }
        }
        CHECK(area == cases[n].area && sum_x == 2 * area * cases[n].x &&
                  sum_y == 2 * area * cases[n].y,
              "%s, flags %zu: %d pixels around %g,%g", cases[n].grid, i % 16, area,
              sum_x / 2.0 / area, sum_y / 2.0 / area);
        assert_int_equal(hb_map_get(map, 0, cases[n].cell_x, cases[n].cell_y), 1);
    }
}

TEST(an_isometric_map_projects_shapes_and_then_turns_them)
{
    const hb_map *map = load_map(
        write_map("orientation='isometric' tileheight='8'",
                  "<objectgroup><object type='cell' x='8' y='8' width='8' height='8'/>"
                  "<object type='turned' x='80' y='80' width='8' height='8' rotation='90'/>"
                  "<object type='spot' x='16' y='0'><point/></object></objectgroup>"),
        NULL);
    CHECK_PROBES(map, {24, 8.5, "cell"}, {17, 12, "cell"}, {31, 12, "cell"}, {18, 9, ""},
                 {20, 73, "turned"}, {20, 87, "turned"}, {24, 84, ""}, {40, 8, "spot"});
    hb_map_entity spot;
    assert_true(hb_map_get_entity(map, 2, &spot) && spot.at.x == 40 && spot.at.y == 8);
}

TEST(a_tileset_with_an_isometric_grid_has_its_shapes_on_the_diamond_at_its_foot)
{
    const hb_map *map = load_map(
        write_tmx("<tileset firstgid='1' tilewidth='32' tileheight='32' tilecount='1'><grid "
                  "orientation='isometric' width='32' height='16'/><image source='a.png'/><tile "
                  "id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>"
                  "</tileset><layer width='1' height='2'><data encoding='csv'>0,1</data></layer>"),
        NULL);
    CHECK_PROBES(map, {16, 24, "solid"}, {1, 24, "solid"}, {16, 16.5, "solid"}, {2, 2, ""},
                 {2, 18, ""}, {16, 15.5, ""});
}

TEST(two_flags_turn_a_hexagon_after_it_is_flipped)
{
    // A dot 6 px right of the tile's middle, at 0, 120, 60 and 180 degrees.
    static const double places[][2] = {{14, 8}, {5, 13.2}, {11, 13.2}, {2, 8}};
    for (uint32_t flags = 0; flags < 16; flags++) {
        char content[512];
        snprintf(content, sizeof content,
                 "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='1'><image "
                 "source='a.png'/><tile id='0'><objectgroup><object x='13' y='7' width='2' "
                 "height='2'/></objectgroup></tile></tileset><layer width='1' height='1'><data "
                 "encoding='csv'>%u</data></layer>",
                 flags << 28 | 1);
        const hb_map *map = load_map(
            write_map("orientation='hexagonal' tileheight='16' hexsidelength='8'", content), NULL);
        const double *at = places[flags & 3];
        CHECK_PROBES(map, {at[0], at[1], flags & 8 ? "" : "solid"},
                     {16 - at[0], 16 - at[1], flags & 8 ? "solid" : ""});
    }
}

TEST(a_long_thin_map_takes_no_room_for_the_square_around_it)
{
    run_ok("cd $T; (echo \"<map orientation='isometric' width='40000' height='1' tilewidth='16' "
           "tileheight='8'>" TILE
           "<layer name='g' width='40000' height='1'><data encoding='csv'>\";"
           "yes 1, | head -40000; echo '</data></layer></map>') >thin.tmx");
    const hb_map *map = load_map(scratch_path("thin.tmx"), "solid=g");
    CHECK_PROBES(map, {8, 4, "solid"}, {320000, 160000, "solid"}, {320000, 4, ""});
    size_t size;
    CHECK_OK(hb_map_save(map, NULL, 0, &size, NULL));
    assert_in_range(size, 1, 1 << 20);
}

TEST(an_unknown_orientation_is_named)
{
    check_failure(
        run_shell("hitbox info %s", write_map("orientation='oblique' tileheight='8'", "")), 1,
        "level.tmx: the map is oblique");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_cell_is_its_diamond_or_hexagon_however_it_is_flipped),
        cmocka_unit_test(an_isometric_map_projects_shapes_and_then_turns_them),
        cmocka_unit_test(
            a_tileset_with_an_isometric_grid_has_its_shapes_on_the_diamond_at_its_foot),
        cmocka_unit_test(two_flags_turn_a_hexagon_after_it_is_flipped),
        cmocka_unit_test(a_long_thin_map_takes_no_room_for_the_square_around_it),
        cmocka_unit_test(an_unknown_orientation_is_named),
    };
    return RUN_TESTS(tests);
}
