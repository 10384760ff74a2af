// LDtk projects, from fixtures of our own.
#include "maps.h"

#include <stdio.h>

// Tiles of 8 px, two to a row, with a border of 1 px and a gap of 2.
#define DEFS                                                                                       \
    "'jsonVersion':'1.5.3','defs':{'layers':[{'uid':1,'intGridValues':[{'value':1,'identifier':"   \
    "'rock'},{'value':3,'identifier':null},{'value':2,'identifier':'water'}]},{'uid':2,"           \
    "'tilePivotX':0,'tilePivotY':0}],'entities':[{'uid':5,'renderMode':'Ellipse'}],'tilesets':[{"  \
    "'uid':9,'identifier':'art','relPath':'art.png','pxWid':20,'pxHei':10,'tileGridSize':8,"       \
    "'padding':1,'spacing':2,'enumTags':[{'enumValueId':'Spike','tileIds':[1]}],'customData':"     \
    "[{'tileId':0,'data':'soft'}]}]}"
#define LAYER(name, type, side, more)                                                              \
    "{'__identifier':'" name "','__type':'" type "','__gridSize':" #side ",'__cWid':3,'__cHei':2," \
    "'__tilesetDefUid':9," more "}"
#define VALUES(name, side, more) LAYER(name, "IntGrid", side, "'layerDefUid':1," more)
#define TILES(tiles) LAYER("Tiles", "Tiles", 8, "'layerDefUid':2,'gridTiles':[" tiles "]")
#define ENTITIES(list) LAYER("Things", "Entities", 8, "'entityInstances':[" list "]")
#define GROUND VALUES("Ground", 8, "'intGridCsv':[0,1,2,3,0,1]")

static const char *write_project(const char *layers)
{
    char text[4096];
    snprintf(text, sizeof text,
             "{" DEFS ",'levels':[{'identifier':'Cave','iid':'c','fieldInstances':[{'__identifier':"
             "'dark','__value':true}],'layerInstances':[%s]}]}",
             layers);
    return write_json("world.ldtk", text);
}

TEST(a_value_is_its_role_and_its_own_number)
{
    const char *path = write_project(GROUND);
    hb_map *map = load_map(path, NULL);
    CHECK_PROBES(map, {0, 0, ""}, {8, 0, "rock"}, {16, 7.9, "water"}, {0, 8, "solid"}, {24, 8, ""});
    for (int i = 0; i < 6; i++)
        assert_int_equal(hb_map_get(map, 0, i % 3, i / 3), ((int[]){0, 1, 2, 3, 0, 1})[i]);
    CHECK_OK(hb_map_set(map, 0, 0, 0, 2, NULL));
    CHECK_PROBES(map, {0, 0, "water"});
    CHECK_PROBES(load_map(path, "solid=Ground"), {8, 0, "solid"}, {16, 0, "solid"});
    CHECK_PROBES(load_map(path, "class=rock=solid class=water= layer=Ground=mud"), {8, 0, "solid"},
                 {16, 0, ""}, {0, 8, "mud"});
}

TEST(layers_come_bottom_first_with_their_own_grids_and_offsets)
{
    const hb_map *map = load_map(
        write_project(
            VALUES("Wide", 12, "'__pxTotalOffsetY':-100,'intGridCsv':[0,2,0,0,0,1]") "," VALUES(
                "Old", 8, "'__pxTotalOffsetX':100,'intGrid':[{'coordId':4,'v':1}]")),
        NULL);
    assert_string_equal(hb_map_layer_name(map, 0), "Old");
    CHECK_PROBES(map, {108, 8, "water"}, {11.9, -100, ""}, {12, -100, "water"},
                 {23.9, -88.1, "water"}, {24, -89, ""}, {24, -88, "rock"}, {35.9, -76.1, "rock"},
                 {36, -80, ""}, {30, -76, ""});
}

TEST(tiles_may_be_flipped_piled_and_off_the_grid)
{
    // The first tile has its top-left pixel, and the second its bottom row.
    write_png("art.png", 20, 10, (hb_pixel_box[]){{1, 1, 2, 2}, {11, 8, 19, 9}}, 2);
    const char *path =
        write_project(TILES("{'px':[0,0],'src':[1,1],'f':1},{'px':[0,0],'src':[11,1]},"
                            "{'px':[0,0],'src':[1,1],'f':0},"
                            "{'px':[13,-3],'src':[1,1],'f':3}"));
    const hb_map *map = load_map(path, "solid-pixels=Tiles");
    int count = 0;
    for (int y = -8; y < 24; y++)
        for (int x = -8; x < 32; x++)
            count += *role_at(map, x, y) != 0;
    assert_int_equal(count, 11);
    CHECK_PROBES(map, {0, 0, "solid"}, {7, 0, "solid"}, {3, 7, "solid"}, {20, 4, "solid"});
    assert_int_equal(hb_map_get_info(map).layer_count, 3);

    map = load_map(path, "solid=Tiles");
    CHECK_PROBES(map, {4, 4, "solid"}, {12.9, 0, ""}, {13, -3, "solid"}, {20.9, 4.9, "solid"});
    assert_int_equal(hb_map_get_info(map).layer_count, 1);
    CHECK_PROBES(load_map(path, "solid-if=Spike tile-classes"), {4, 4, "Spike"}, {14, 0, ""});
    CHECK_PROBES(load_map(path, "solid-if=data=soft"), {14, 0, "solid"});
}

TEST(the_tiles_of_an_intgrid_layer_collide_only_if_they_are_asked_to)
{
    write_png("art.png", 20, 10, (hb_pixel_box[]){{1, 1, 2, 2}}, 1);
    const char *path = write_project(VALUES(
        "Ground", 8, "'intGridCsv':[0,1,0,0,0,0],'autoLayerTiles':[{'px':[0,0],'src':[1,1]}]"));
    CHECK_PROBES(load_map(path, "solid=Ground"), {0, 0, ""}, {8, 0, "solid"});
    CHECK_PROBES(load_map(path, "solid-pixels=Ground"), {0, 0, "solid"}, {8, 0, ""});
    run_ok("cd $T; hitbox show world.ldtk -o a.png && hitbox bake world.ldtk -o a.hbm && "
           "hitbox show a.hbm -o b.png && ! cmp -s a.png b.png");
    assert_int_not_equal(run_shell("hitbox show %s -o $T/art.png", path).status, 0);
}

TEST(a_tileset_may_be_an_aseprite_file)
{
    // It is 12x1, and shows its first and last pixels. Layers with roles have three more.
    run_ok("cp tests/fuzz/seeds/aseprite/1.ase $T/art.aseprite");
    const char *path = write_project(TILES("{'px':[0,0],'src':[1,1]},{'px':[8,0],'src':[11,1]}"));
    run_ok("sed -i 's/art.png/art.aseprite/; s/\"padding\":1/\"padding\":0/' %s", path);
    const hb_map *map = load_map(path, "solid-pixels=Tiles");
    for (int x = 0; x < 16; x++)
        CHECK(!!*role_at(map, x, 0) == (x == 0 || x == 9), "pixel %d", x);
}

TEST(entities_are_named_objects_with_their_fields)
{
    const char *path = write_project(ENTITIES(
        "{'__identifier':'Door','iid':'d','px':[20,32],'__pivot':[0.5,1],'width':8,'height':16,"
        "'fieldInstances':[{'__identifier':'key','__value':null},{'__identifier':'path','__value':"
        "[{'cx':1,'cy':2}]},{'__identifier':'lamp','__value':{'entityIid':'l','levelIid':'c'}}]},"
        "{'__identifier':'Lamp','iid':'l','defUid':5,'px':[50,0],'width':10,'height':10}"));
    CHECK_PROBES(load_map(path, NULL), {16, 16, "Door"}, {23.9, 31.9, "Door"}, {24, 20, ""},
                 {55, 5, "Lamp"}, {50.5, 0.5, ""});
    assert_string_equal(
        strstr(run_ok("hitbox info %s", path), "\nmap ") + 1,
        "map \"Cave\": { \"dark\": true, \"iid\": \"c\" }\n"
        "object layer 0 \"Things\"\n"
        "  object 1 \"Door\", class \"Door\", at 20,32, size 8x16: { \"path.0.cx\": 1, "
        "\"path.0.cy\": 2, \"lamp.iid\": \"l\", \"lamp.id\": 2, \"iid\": \"d\" }\n"
        "  object 2 \"Lamp\", class \"Lamp\", at 50,0, size 10x10: { \"iid\": \"l\" }\n");
}

TEST(several_levels_are_listed_and_chosen_by_name)
{
    run_ok("mkdir -p $T/world");
    write_json("world/far.ldtkl", "{'identifier':'Far','layerInstances':[" GROUND "]}");
    write_json("world.json",
               "{" DEFS ",'levels':[],'worlds':[{'identifier':'A','levels':[{'identifier':'Hub',"
               "'layerInstances':[]},{'identifier':'Far','layerInstances':null,'externalRelPath':"
               "'world/far.ldtkl'}]},{'identifier':'B','levels':[{'identifier':'Hub',"
               "'layerInstances':null,'externalRelPath':'world/gone.ldtkl'}]}]}");
    assert_string_equal(run_ok("hitbox info --json $T/world.json"),
                        "{\"levels\":[\"A/Hub\",\"A/Far\",\"B/Hub\"]}\n");
    CHECK_CONTAINS(run_ok("hitbox info $T/world.json"), "\n  \"A/Far\"\n");
    CHECK_PROBES(load_map(scratch_path("world.json"), "level=Far"), {8, 0, "rock"});
    CHECK_CONTAINS(
        run_ok("cd $T; hitbox bake world.json --level A/Far -o a.hbm --depfile a.d; cat a.d"),
        "world/far.ldtkl");
    static const char *const cases[][2] = {
        {"bake world.json -o b.hbm",
         "choose one of its 3 levels with --level: \"A/Hub\", \"A/Far\""},
        {"show world.json -o b.png", "choose one of its 3 levels"},
        {"info world.json --level Hub", "there is more than one level \"Hub\""},
        {"info world.json --level far", "there is no level \"far\"; the levels are \"A/Hub\""},
        {"info world.json --level B/Hub", "level \"Hub\": world/gone.ldtkl: cannot open"},
        {"info world/far.ldtkl", "name the .ldtk file"},
        {"info world.json --level Far --solid ground",
         "no layer \"ground\"; the layers are \"Ground\""},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        check_failure(run_shell("cd $T; hitbox %s", cases[i][0]), 1, cases[i][1]);
    write_json(
        "scene.json",
        "{'version':1,'map':{'file':'world.json','level':'Far'},'table':{'version':1,'kinds':"
        "{'p':{'frames':[{'parts':[{'role':'p','point':[0,0]}]}]}}},'rules':[{'a':'p','b':"
        "'water'}],'steps':[{'set':{'p':{'kind':'p','at':[17,1]}}}]}");
    CHECK_CONTAINS(run_ok("hitbox run $T/scene.json"), "\"cell\":[2,0]}");
}

TEST(an_error_names_the_level_the_layer_and_the_place)
{
    static const char *const cases[][2] = {
        {VALUES("G", 8, "'intGridCsv':[0,1]"),
         "layer \"G\": \"intGridCsv\" has 2 values for 3x2 cells"},
        {VALUES("G", 8, "'intGridCsv':[0,0,0,0,1e9,0]"), "layer \"G\": cell (1, 1): its value"},
        {VALUES("G", 0, "'intGridCsv':[]"), "layer \"G\": \"__gridSize\""},
        {VALUES("G", 8, "'intGrid':[{'coordId':6,'v':0}]"), "layer \"G\": item 0 of \"intGrid\""},
        {LAYER("G", "Fog", 8, "'visible':true"), "layer \"G\": \"__type\" must be"},
        {TILES("{'px':[0,0],'src':[1,1]},{'px':[0],'src':[1,1]}"),
         "layer \"Tiles\": tile 1: \"px\""},
        {ENTITIES("{'__identifier':'Door','px':[0,0],'width':-1}"),
         "layer \"Things\": entity 0: \"Door\": \"width\""},
        {"{'__type':'IntGrid','__gridSize':1,'__cWid':2000000,'__cHei':2000000,'intGrid':[]}",
         "layer 0: it decodes to more than the limit"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const command_result result = run_shell("hitbox info %s", write_project(cases[i][0]));
        check_failure(result, 1, cases[i][1]);
        CHECK_CONTAINS(result.err, "world.ldtk: level \"Cave\": layer ");
    }
    check_failure(run_shell("head -c 99 $T/world.ldtk >$T/cut.ldtk; hitbox info $T/cut.ldtk"), 1,
                  "cut.ldtk: line 1, column 99");
}

TEST(a_project_with_more_values_than_roles_has_those_that_the_level_uses)
{
    run_ok(
        "cd $T; values=$(seq -f '{\"identifier\":\"v%%g\"}' -s, 40); printf '%%s' '{\"defs\":{"
        "\"layers\":[{\"uid\":1,\"intGridValues\":['$values']}]},\"levels\":[{\"identifier\":\"A\","
        "\"layerInstances\":[{\"__type\":\"IntGrid\",\"layerDefUid\":1,\"__gridSize\":8,"
        "\"__cWid\":2,\"__cHei\":1,\"intGridCsv\":[40,2]}]}]}' >many.ldtk");
    const hb_map *map = load_map(scratch_path("many.ldtk"), NULL);
    CHECK_PROBES(map, {0, 0, "v40"}, {8, 0, "v2"});
    assert_int_equal(hb_map_get_info(map).role_count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_its_role_and_its_own_number),
        cmocka_unit_test(layers_come_bottom_first_with_their_own_grids_and_offsets),
        cmocka_unit_test(tiles_may_be_flipped_piled_and_off_the_grid),
        cmocka_unit_test(the_tiles_of_an_intgrid_layer_collide_only_if_they_are_asked_to),
        cmocka_unit_test(a_tileset_may_be_an_aseprite_file),
        cmocka_unit_test(entities_are_named_objects_with_their_fields),
        cmocka_unit_test(several_levels_are_listed_and_chosen_by_name),
        cmocka_unit_test(an_error_names_the_level_the_layer_and_the_place),
        cmocka_unit_test(a_project_with_more_values_than_roles_has_those_that_the_level_uses),
    };
    return RUN_TESTS(tests);
}
