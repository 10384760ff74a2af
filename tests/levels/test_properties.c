// Names, classes and properties: what is kept of them, and the options that go by them.
#include "maps.h"

// A sheet of four tiles, and a layer with one of each. Both are left open.
#define SHEET                                                                                      \
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='4'>"                 \
    "<image source='t.png' width='64' height='16'/>"
#define ROW "<layer name='g' width='4' height='1'><data encoding='csv'>1,2,3,4</data>"

static const char *write_labelled_map(void)
{
    scratch_text(
        "chest.tx",
        "<template><object name='chest' type='loot' width='8' height='8'><properties>"
        "<property name='gold' type='int' value='5'/>"
        "<property name='open' type='bool' value='false'/></properties></object></template>");
    return write_tmx(
        "<properties><property name='gravity' type='float' value='0.1'/>"
        "<property name='sign'>Keep\nout</property></properties>" SHEET
        "<tile id='1' type='coin'><properties><property name='worth' type='int' value='1'/>"
        "</properties></tile></tileset><group name='all' offsetx='100'><properties>"
        "<property name='depth' type='int' value='2'/></properties>" ROW
        "<properties><property name='code' value='007'/></properties></layer>"
        "<objectgroup id='3' name='things' class='props'>"
        "<object id='7' name='pit' type='hazard'><polygon points='0,0 5,8 10,0 10,10 "
        "0,10'/></object>"
        "<object id='8' name='start' x='4' y='6'><point/><properties>"
        "<property name='goal' type='object' value='7'/><property name='kit' type='class'>"
        "<properties><property name='rope' type='bool' value='true'/></properties></property>"
        "</properties></object><object id='9' template='chest.tx' x='20'><properties>"
        "<property name='gold' type='int' value='50'/></properties></object>"
        "<object id='10' gid='2' x='40' y='16'/>"
        "<object id='11' name='route' x='1' y='1'><polyline points='0,0 0,-32'/></object>"
        "</objectgroup></group>");
}

TEST(info_lists_what_the_designer_said_and_a_baked_map_keeps_it)
{
    write_labelled_map();
    const char *text = run_ok("cd $T; hitbox info level.tmx --solid g");
    assert_string_equal(
        strstr(text, "\nmap:") + 1,
        "map: { \"gravity\": 0.1, \"sign\": \"Keep\\u000aout\" }\n"
        "tile layer 0 \"g\": { \"code\": \"007\", \"depth\": 2 }\n"
        "tile 2, class \"coin\": { \"worth\": 1 }\n"
        "object layer 0 \"things\", class \"props\": { \"depth\": 2 }\n"
        "  object 7 \"pit\", class \"hazard\", at 100,0\n"
        "  object 8 \"start\", at 104,6, a marker: { \"goal\": 7, \"kit.rope\": true }\n"
        "  object 9 \"chest\", class \"loot\", at 120,0, size 8x8: { \"gold\": 50, \"open\": false "
        "}\n"
        "  object 10, class \"coin\", at 140,16, size 16x16, a marker: { \"worth\": 1 }\n"
        "  object 11 \"route\", at 101,1, a marker\n");
    assert_string_equal(
        run_ok("cd $T; hitbox bake level.tmx --solid g -o a.hbm && hitbox info a.hbm"), text);
    CHECK_CONTAINS(run_ok("hitbox info --json $T/a.hbm"),
                   "{\"id\":11,\"name\":\"route\",\"class\":\"\",\"data\":{},\"layer\":0,\"at\":"
                   "[101,1],\"size\":[0,0],\"angle\":0,\"shapes\":0,\"points\":[[0,0],[0,-32]]}]}");
}

TEST(a_concave_object_is_one_entity)
{
    hb_map *map = load_map(write_labelled_map(), NULL);
    hb_map_entity pit;
    assert_true(hb_map_get_entity(map, hb_map_find_entity(map, "pit", NULL, 0), &pit));
    assert_true(pit.object_count > 1);
    CHECK_PROBES(map, {101, 9, "hazard"}, {109, 9, "hazard"});
    CHECK_OK(hb_map_enable_entity(map, hb_map_find_entity_by_id(map, 7), false, NULL));
    CHECK_PROBES(map, {101, 9, ""}, {109, 9, ""}, {121, 1, "loot"});
}

TEST(a_property_may_mark_what_is_solid)
{
    const char *paths[] = {
        write_tmx(SHEET "<tile id='0'><properties><property name='collides' type='bool' "
                        "value='true'/></properties></tile><tile id='1'><properties><property "
                        "name='collides' type='bool' value='false'/></properties></tile><tile "
                        "id='2'><properties><property name='collides' type='int' value='2'/>"
                        "</properties></tile></tileset>" ROW "</layer><group offsety='16'>"
                        "<properties><property name='solid' value='yes'/></properties>" ROW
                        "</layer></group>"),
        write_json("old.json",
                   "{'orientation':'orthogonal','tilewidth':16,'tileheight':16,'tilesets':[{"
                   "'firstgid':1,'tilewidth':16,'tileheight':16,'tilecount':4,'image':'t.png',"
                   "'tileproperties':{'0':{'collides':'True'},'1':{'collides':'false'},'2':{"
                   "'collides':'2'}}}],'layers':[{'type':'tilelayer','width':4,'height':1,'data':"
                   "[1,2,3,4]},{'type':'tilelayer','offsety':16,'properties':{'solid':'yes'},"
                   "'width':4,'height':1,'data':[1,2,3,4]}]}")};
    for (size_t i = 0; i < HB_COUNT_OF(paths); i++) {
        CHECK_PROBES(load_map(paths[i], "solid-if=collides"), {8, 8, "solid"}, {24, 8, ""},
                     {40, 8, "solid"}, {56, 8, ""}, {56, 24, ""});
        CHECK_PROBES(load_map(paths[i], "solid-if=collides=2"), {8, 8, ""}, {40, 8, "solid"});
        CHECK_PROBES(load_map(paths[i], "solid-if=collides=true"), {8, 8, "solid"}, {40, 8, ""});
        CHECK_PROBES(load_map(paths[i], "solid-if=solid=yes"), {8, 8, ""}, {56, 24, "solid"});
        check_failure(run_shell("hitbox info %s >/dev/null", paths[i]), 0,
                      "give --solid-if collides");
        assert_string_equal(run_shell("hitbox info %s --solid-if collides", paths[i]).err, "");
        CHECK_CONTAINS(run_shell("hitbox info %s --solid-if colides", paths[i]).err,
                       "--solid-if colides picks no tile or layer");
    }
}

TEST(a_marker_does_not_hide_that_no_tile_collides_but_drawn_walls_do)
{
    const char *marked = "<objectgroup><object name='start' width='9' height='9'/></objectgroup>";
    const char *walled = "<objectgroup><object width='9' height='9'/></objectgroup>";
    CHECK_CONTAINS(
        run_shell("hitbox info %s", write_tmx(SHEET "</tileset>" ROW "</layer>%s", marked)).err,
        "no tile collides");
    assert_string_equal(
        run_shell("hitbox info %s", write_tmx(SHEET "</tileset>" ROW "</layer>%s", walled)).err,
        "");
}

TEST(a_painted_tile_may_take_its_class_as_its_role)
{
    const char *path = write_tmx(
        SHEET "<tile id='0' type='one_way'><objectgroup><object width='16' height='4'/><object "
              "type='spike' y='12' width='16' height='4'/></objectgroup></tile>"
              "<tile id='1' type='ladder'/><tile id='2' class='grass'/></tileset>" ROW "</layer>");
    CHECK_PROBES(load_map(path, "solid=g"), {8, 2, "solid"}, {8, 14, "spike"}, {24, 8, "solid"});
    CHECK_CONTAINS(run_shell("hitbox info %s --solid g", path).err,
                   "layer \"g\": tileset \"t\": tile 0 has the class \"one_way\"");
    CHECK_PROBES(load_map(path, "solid=g tile-classes class=grass= class=spike=hurt"),
                 {8, 2, "one_way"}, {8, 14, "hurt"}, {24, 8, "ladder"}, {40, 8, ""},
                 {56, 8, "solid"});
    CHECK_PROBES(load_map(path, "tile-classes"), {8, 2, "one_way"}, {24, 8, ""});
}

TEST(a_property_that_cannot_be_kept_does_not_stop_the_bake)
{
    const command_result result = run_shell(
        "hitbox info %s",
        write_tmx("<objectgroup><object name='%0254d\xc3\xa9' width='1' height='1'><properties>"
                  "<property name='essay' value='%065536d'/><property name='kept' value='1'/>"
                  "</properties></object></objectgroup>",
                  0, 0));
    assert_int_equal(result.status, 0);
    CHECK_CONTAINS(result.err, "the property \"essay\"");
    CHECK_CONTAINS(result.out, "00\", at 0,0, size 1x1: { \"kept\": \"1\" }");
}

TEST(a_sheet_is_counted_again_if_it_has_grown_or_shrunk)
{
    write_png("t.png", 96, 16, (hb_pixel_box[]){{80, 8, 96, 16}}, 1);
    const char *path = write_tmx(
        SHEET "<tile id='4'><objectgroup><object type='new' width='4' "
              "height='4'/></objectgroup></tile></tileset>"
              "<layer name='g' width='2' height='1'><data encoding='csv'>5,6</data></layer>");
    CHECK_PROBES(load_map(path, "solid-pixels=g"), {1, 1, "new"}, {24, 12, "solid"}, {24, 4, ""});
    write_png("t.png", 16, 16, (hb_pixel_box[]){{0, 0, 4, 4}}, 1);
    check_failure(run_shell("hitbox info %s", path), 1, "gid 5: tileset \"t\" has no tile 4");
    path = write_tmx(
        SHEET
        "</tileset><layer name='g' width='1' height='1'><data encoding='csv'>1</data></layer>");
    CHECK_PROBES(load_map(path, "solid-pixels=g"), {1, 1, "solid"}, {5, 5, ""});
    check_failure(
        run_shell("hitbox info %s --solid-pixels g", write_tmx(SHEET "</tileset>" ROW "</layer>")),
        1, "tile 1: it lies outside its picture");
}

TEST(a_size_with_no_area_does_not_override_a_template)
{
    scratch_text("b.tx", "<template><object width='8' height='8'/></template>");
    CHECK_PROBES(
        load_map(write_tmx("<objectgroup><object template='b.tx' width='0' height='0'/>"
                           "<object template='b.tx' x='20' width='16' height='0'/></objectgroup>"),
                 NULL),
        {7, 7, "solid"}, {27, 7, "solid"}, {29, 7, ""});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_lists_what_the_designer_said_and_a_baked_map_keeps_it),
        cmocka_unit_test(a_concave_object_is_one_entity),
        cmocka_unit_test(a_property_may_mark_what_is_solid),
        cmocka_unit_test(a_marker_does_not_hide_that_no_tile_collides_but_drawn_walls_do),
        cmocka_unit_test(a_painted_tile_may_take_its_class_as_its_role),
        cmocka_unit_test(a_property_that_cannot_be_kept_does_not_stop_the_bake),
        cmocka_unit_test(a_sheet_is_counted_again_if_it_has_grown_or_shrunk),
        cmocka_unit_test(a_size_with_no_area_does_not_override_a_template),
    };
    return RUN_TESTS(tests);
}
