// What a map file means, from fixtures of our own.
#include "maps.h"

#include <math.h>

TEST(a_cell_may_be_negative)
{
    const char *paths[] = {
        write_tmx(BLOCKS "<layer><data encoding='csv'><chunk x='-2' y='0' width='2' height='1'>"
                         "0,1</chunk></data></layer>"),
        write_json("level.tmj",
                   "{'tilewidth':16,'tileheight':16,'infinite':true,'tilesets':[{'firstgid':1,"
                   "'tilewidth':16,'tileheight':16,'tilecount':1,'image':'a.png','tiles':{'0':"
                   "{'objectgroup':{'objects':[{'width':16,'height':16}]}}}}],'layers':["
                   "{'type':'tilelayer','width':9,'height':9},{'type':'tilelayer','chunks':["
                   "{'x':-2,'y':0,'width':2,'height':1,'data':[0,1]}]}]}")};
    for (size_t i = 0; i < HB_COUNT_OF(paths); i++)
        CHECK_PROBES(load_map(paths[i], NULL), {-0.5, 8, "solid"}, {-16, 8, "solid"}, {0.5, 8, ""},
                     {-16.5, 8, ""});
}

TEST(a_shape_follows_every_flip_and_the_fourth_flag_is_dropped)
{
    for (uint32_t flags = 0; flags < 16; flags++) {
        const hb_map *map = load_map(
            write_tmx("<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='1'><image "
                      "source='a.png'/><tile id='0'><objectgroup><object x='1' y='4' width='2' "
                      "height='3'/></objectgroup></tile></tileset><layer width='1' height='1'>"
                      "<data encoding='csv'>%u</data></layer>",
                      flags << 28 | 1),
            NULL);
        assert_int_equal(hb_map_get(map, 0, 0, 0), (flags & 14) << 28 | 1);
        for (int i = 0; i < 256; i++) {
            const int x = flags & 8 ? 15 - i % 16 : i % 16, y = flags & 4 ? 15 - i / 16 : i / 16;
            const int u = flags & 2 ? y : x, v = flags & 2 ? x : y, row = i / 16;
            CHECK(!!*role_at(map, i % 16, row) == (u >= 1 && u < 3 && v >= 4 && v < 7),
                  "flags %x, pixel %d", flags, i);
        }
    }
}

TEST(every_encoding_gives_the_same_cells)
{
    static const char *const forms[] = {
        "<data encoding='csv'>\r\n1, 0,\r\n2147483650,4,\r\n</data>",
        "<data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='4'/></data>",
        "<data encoding='base64'>\n AQAAAAAAAAAC\nAACABAAAAA==\n</data>",
        "<data encoding='base64' compression='zlib'>eJxjZIAAJgaGBhYgDQACwACI</data>",
        ("<data encoding='base64' "
         "compression='gzip'>H4sIAAAAAAACA2NkgAAmBoYGFiANAHz6cj4QAAAA</data>"),
        "<data encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAAAAAACAACABAAAAA==</data>",
    };
    for (size_t i = 0; i < HB_COUNT_OF(forms); i++) {
        const hb_map *map =
            load_map(write_tmx(BLOCKS "<layer width='2' height='2'>%s</layer>", forms[i]), NULL);
        const hb_cell cells[] = {1, 0, HB_CELL_FLIP_X | 2, 4};
        for (int j = 0; j < 4; j++)
            CHECK(hb_map_get(map, 0, j % 2, j / 2) == cells[j], "cell %d of %s", j, forms[i]);
    }
}

TEST(objects_have_their_shape_class_and_place)
{
    const hb_map *map = load_map(
        write_tmx("<group offsetx='100' offsety='1000'><objectgroup offsetx='-100' visible='0'>"
                  "<object type='turned' x='20' y='0' width='10' height='4' rotation='90'/>"
                  "<object class='ball' x='30' width='10' height='10'><ellipse/></object>"
                  "<object type='pill' x='50' width='10' height='30'><capsule/></object>"
                  "<object type='dent' x='70'><polygon points='0,0 5,8 10,0 10,10 0,10'/></object>"
                  "<object type='bow' x='90'><polygon points='0,0 10,10 10,0 0,10'/></object>"
                  "<object type='spawn' x='110' y='5'><point/></object>"
                  "<object x='120' y='5'><point/></object>"
                  "<object x='130' width='9' height='9'><text>Hello</text></object>"
                  "<object x='150' width='30000' height='9'/></objectgroup></group>"),
        NULL);
    CHECK_PROBES(map, {16, 1009, "turned"}, {20, 1001, ""}, {35, 1005, "ball"}, {31, 1001, ""},
                 {55, 1029.5, "pill"}, {50.5, 1015, "pill"}, {51, 1029, ""}, {75, 1009, "dent"},
                 {75, 1004, ""}, {91, 1005, "bow"}, {99, 1005, "bow"}, {95, 1002, ""},
                 {110, 1005, "spawn"}, {120, 1005, ""}, {134, 1004, ""}, {30149, 1000, "solid"},
                 {30150, 1000, ""});
}

TEST(an_ellipse_is_within_a_quarter_pixel_of_its_curve)
{
    static const double radii[][2] = {{4, 2}, {30, 8}, {100, 99}, {900, 3}, {5000, 7000}};
    for (size_t i = 0; i < HB_COUNT_OF(radii); i++) {
        const double a = radii[i][0], b = radii[i][1];
        const hb_map *map = load_map(write_tmx("<objectgroup><object x='%g' y='%g' width='%g' "
                                               "height='%g'><ellipse/></object></objectgroup>",
                                               -a, -b, 2 * a, 2 * b),
                                     NULL);
        const hb_shape reach = hb_circle(0, 0, 0.26F);
        for (int step = 0; step < 997; step++) {
            const double c = cos(step * 2 * M_PI / 997), s = sin(step * 2 * M_PI / 997);
            const double normal = hypot(b * c, a * s);
            CHECK(
                hb_map_overlap(map, &reach, (hb_vec2){(float)(a * c), (float)(b * s)}, 0, NULL, 0),
                "%gx%g falls short at step %d", a, b, step);
            CHECK(!*role_at(map, a * c + 0.02 * b * c / normal, b * s + 0.02 * a * s / normal),
                  "%gx%g bulges at step %d", a, b, step);
        }
    }
}

TEST(a_template_brings_its_own_tileset_and_can_be_overridden)
{
    run_ok("mkdir -p $T/things");
    write_json("things/props.tsj",
               "{'type':'tileset','tiles':[{'id':7,'type':'prop','image':'a.png','imagewidth':8,'"
               "imageheight':8,"
               "'objectgroup':{'objects':[{'x':0,'y':4,'width':8,'height':4}]}}]}");
    scratch_text("things/crate.tx", "<template><tileset firstgid='1' source='props.tsj'/>"
                                    "<object gid='8' width='8' height='8'/></template>");
    write_json("things/zone.tj",
               "{'type':'template','object':{'type':'zone','width':8,'height':8,'ellipse':true}}");
    const hb_map *map = load_map(
        write_tmx(BLOCKS "<objectgroup><object template='things/crate.tx' x='0' y='8'/>"
                         "<object template='things\\crate.tx' x='20' y='8' width='16' type='big'/>"
                         "<object template='things/crate.tx' x='40' y='8' gid='1'/>"
                         "<object template='Things/Zone.TJ' x='60'/></objectgroup>"),
        NULL);
    CHECK_PROBES(map, {1, 5, "prop"}, {1, 3, ""}, {35, 5, "big"}, {41, 1, "solid"}, {64, 4, "zone"},
                 {60.5, 0.5, ""});
}

TEST(a_tile_may_be_stretched_to_the_grid)
{
    static const char *const modes[] = {"stretch", "preserve-aspect-fit"};
    for (int i = 0; i < 2; i++) {
        const hb_map *map = load_map(
            write_tmx("<tileset firstgid='1' tilerendersize='grid' fillmode='%s'><tile id='0'>"
                      "<image source='a.png' width='64' height='32'/><objectgroup><object "
                      "width='32' height='32'/></objectgroup></tile></tileset>"
                      "<layer width='1' height='1'><data encoding='csv'>1</data></layer>",
                      modes[i]),
            NULL);
        CHECK_PROBES(map, {7.5, 4, "solid"}, {8, 4, ""}, {0, 3.5, i ? "" : "solid"}, {0, -1, ""});
    }
}

TEST(options_name_layers_and_groups)
{
    write_png("blocks.png", 32, 32, (hb_pixel_box[]){{16, 8, 32, 16}}, 1);
    const char *path = write_tmx(
        BLOCKS "<layer name='back' width='2' height='1'><data encoding='csv'>1,2</data></layer>"
               "<group name='walls' offsety='16'><layer name='a' width='2' height='1'>"
               "<data encoding='csv'>1,2</data></layer></group>"
               "<layer name='pool' offsety='32' width='2' height='1'>"
               "<data encoding='csv'>0,2</data></layer>");
    const hb_map *map = load_map(path, "solid=walls solid-pixels=pool layer=pool=water");
    CHECK_PROBES(map, {0, 0, "solid"}, {16, 0, ""}, {16, 16, "solid"}, {16, 39, ""},
                 {16, 40, "water"});
    assert_int_equal(hb_map_get(map, 1, 1, 0), 2);
    assert_int_equal(hb_map_get(map, 2, 1, 0), 2 + 4);
    assert_int_equal(hb_map_get(map, 0, 1, 0), 2 + 8);

    assert_int_equal(hb_map_find_layer(load_map(path, "layer=back="), "back"), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_may_be_negative),
        cmocka_unit_test(a_shape_follows_every_flip_and_the_fourth_flag_is_dropped),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(objects_have_their_shape_class_and_place),
        cmocka_unit_test(an_ellipse_is_within_a_quarter_pixel_of_its_curve),
        cmocka_unit_test(a_template_brings_its_own_tileset_and_can_be_overridden),
        cmocka_unit_test(a_tile_may_be_stretched_to_the_grid),
        cmocka_unit_test(options_name_layers_and_groups),
    };
    return RUN_TESTS(tests);
}
