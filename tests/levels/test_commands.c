// Maps through the command line, and what bad ones are told.
#include "maps.h"

#include <stdio.h>
#include <zlib.h>
#include <zstd.h>

#define GROUND(data) "<layer name='ground' width='2' height='2'>" data "</layer>"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"
#define THING(object) "<objectgroup name='things'>" object "</objectgroup>"

TEST(an_error_names_the_file_and_the_place)
{
    static const char *const cases[][2] = {
        {"<tileset firstgid='1' source='gone.tsx'/>" GROUND(CSV("0,1,0,0")),
         "layer \"ground\": cell (1, 0): tileset gone.tsx: cannot open"},
        {"<tileset firstgid='1' source='gone.tsx'/>", "tileset gone.tsx: cannot open"},
        {"<tileset firstgid='1' source='level.tmx'/>",
         "tileset level.tmx: the content is not a Tiled tileset"},
        {BLOCKS BLOCKS, "two tilesets start at gid 1"},
        {BLOCKS GROUND(CSV("0,0,5,0")),
         "layer \"ground\": cell (0, 1): gid 5: tileset \"blocks\" has no tile 4"},
        {GROUND(CSV("1,0,0,0")), "layer \"ground\": cell (0, 0): gid 1 is in no tileset"},
        {GROUND(CSV("0,0,0")), "layer \"ground\": the data ends after 3 of 4 cells"},
        {GROUND(""), "layer \"ground\": the data ends after 0 of 4 cells"},
        {GROUND(CSV("0,0,0,0,0")), "layer \"ground\": the data holds more than the 4 cells"},
        {GROUND(CSV("0,1.5,0,0")), "layer \"ground\": value 2 of the data is not a gid"},
        {GROUND(CSV("0,,0,0")), "layer \"ground\": value 2 of the data is not a gid"},
        {GROUND(CSV("4294967296,0,0,0")), "layer \"ground\": value 1 of the data is not a gid"},
        {GROUND("<data encoding='base64'>AAAAAAAA</data>"),
         "layer \"ground\": the data ends after 1"},
        {GROUND("<data encoding='base64'>AA*A</data>"), "layer \"ground\": the base64 is damaged"},
        {GROUND("<data encoding='base64' compression='zlib'>eJxj</data>"),
         "layer \"ground\": the compressed data is damaged"},
        {GROUND("<data encoding='base64' compression='lzma'/>"),
         "layer \"ground\": unknown compression \"lzma\""},
        {GROUND("<data encoding='csv'><chunk x='-16' y='0' width='2' height='1'>0</chunk></data>"),
         "layer \"ground\": chunk at (-16, 0): the data ends after 1 of 2"},
        {"<layer name='vast' width='99999' height='99999'/>",
         "layer \"vast\": it decodes to more than the limit"},
        {THING("<object id='3' x='nan'/>"), "layer \"things\": object 3: \"x\" must be a number"},
        {THING("<object id='3' gid='9'/>"), "layer \"things\": object 3: gid 9 is in no tileset"},
        {THING("<object id='3' template='gone.tx'/>"),
         "layer \"things\": object 3: template gone.tx: cannot open"},
        {THING("<object id='3'><polygon points='0,0 1'/></object>"),
         "layer \"things\": object 3: its polygon is not a list of points"},
        {THING("<object id='3' width='40000' height='1'/>"),
         "layer \"things\": object 3: it reaches more than 16384 px"},
        {"<layer>", "line 4: bad XML"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_tmx("%s", cases[i][0]);
        const command_result result = run_shell("cd $T; hitbox bake level.tmx -o never.hbm");
        check_failure(result, 1, cases[i][1]);
        CHECK_CONTAINS(result.err, "level.tmx: ");
    }
    run_ok("test ! -e $T/never.hbm");
    write_json("a.json", "{'orientation':'orthogonal','tilewidth':8,'tileheight':8,"
                         "'layers':[{'name':'ground','type':'tiles'}]}");
    check_failure(run_shell("hitbox info $T/a.json"), 1, "a.json: layer \"ground\": unknown type");
}

TEST(bombs_are_refused)
{
    static const uint8_t zeros[16 << 20];
    static uint8_t packed[1 << 16];
    for (int is_zstd = 0; is_zstd < 2; is_zstd++) {
        uLongf size = sizeof packed;
        if (is_zstd)
            size = ZSTD_compress(packed, sizeof packed, zeros, sizeof zeros, 1);
        else
            assert_int_equal(compress(packed, &size, zeros, sizeof zeros), Z_OK);
        scratch_bytes("packed", packed, size);
        write_tmx(GROUND("<data encoding='base64' compression='%s'>%s</data>"),
                  is_zstd ? "zstd" : "zlib", run_ok("base64 $T/packed"));
        check_failure(run_shell("hitbox info $T/level.tmx"), 1,
                      "level.tmx: layer \"ground\": the data holds more than the 4 cells");
    }
    scratch_text("a.tmx", "<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map>&a;</map>");
    check_failure(run_shell("hitbox info $T/a.tmx"), 1, "a.tmx: line 1: a DOCTYPE may not");
    check_failure(
        run_shell("(echo '<map>'; yes '<group>' | head -99) >$T/a.tmx; hitbox info $T/a.tmx"), 1,
        "a.tmx: line 65: nested deeper");
}

TEST(the_core_loads_a_baked_map_alone)
{
    scratch_text("blocks.tsx", BLOCKS);
    write_tmx("<tileset firstgid='1' source='blocks.tsx'/>" GROUND(CSV("0,0,1,2")));
    run_ok("cd $T; hitbox bake level.tmx --solid ground -o level.hbm --depfile level.d");
    CHECK_CONTAINS(run_ok("cat $T/level.d"), "blocks.tsx");
    size_t size;
    const char *bytes = read_whole_file(scratch_path("level.hbm"), &size);
    hb_map *map;
    CHECK_OK(hb_map_load(bytes, size, NULL, &map, NULL));
    assert_string_equal(role_at(map, 31, 16), "solid");
    assert_string_equal(role_at(map, 31, 15), "");
    hb_map_destroy(map);

    assert_string_equal(run_ok("cp $T/level.hbm $T/level.bin; hitbox info --json $T/level.bin"),
                        "{\"cell\":[16,16],\"bounds\":[0,0,32,32],\"tiles\":4,\"objects\":0,"
                        "\"layers\":[\"ground\"],\"roles\":[\"solid\"]}\n");
    run_ok("cd $T; (printf '\\357\\273\\277\\r\\n'; sed 's/$/\\r/' level.tmx) >dos.xml;"
           "hitbox bake dos.xml --solid ground --format hbx | cmp - level.hbm");
}

TEST(misuse_is_explained_and_harms_nothing)
{
    write_tmx(BLOCKS GROUND(CSV("0,0,1,2")));
    write_png("blocks.png", 32, 32, NULL, 0);
    check_failure(run_shell("hitbox bake $T/level.tmx"), 2, "use -o FILE.hbm");
    check_failure(run_shell("hitbox bake $T/level.tmx -o $T/a.json"), 2, "use -o FILE.hbm");
    check_failure(run_shell("hitbox bake $T/level.tmx -o $T/level.tmx"), 2, "a name for art");
    check_failure(run_shell("hitbox show $T/level.tmx -o $T/blocks.png"), 1, "would replace");
    check_failure(run_shell("hitbox info $T/blocks.png $T/level.tmx"), 2, "the only input");
    check_failure(run_shell("hitbox info $T/level.tmx --solid Ground"), 1,
                  "no layer \"Ground\"; the layers are \"ground\"");
    check_failure(run_shell("rm $T/blocks.png; hitbox info $T/level.tmx --solid-pixels ground"), 1,
                  "blocks.png: cannot open");
}

TEST(show_draws_shapes_even_without_the_art)
{
    scratch_reset();
    write_tmx(BLOCKS GROUND(CSV("0,0,1,2")));
    const command_result result = run_shell("hitbox show $T/level.tmx -o $T/a.png");
    check_failure(result, 0, "tileset \"blocks\" is not drawn");
    run_ok("cd $T; hitbox bake level.tmx -o a.hbm && hitbox show a.hbm -o b.png && cmp a.png b.png"
           "&& hitbox show level.tmx --solid ground -o c.png && ! cmp a.png c.png");
}

TEST(a_scene_names_its_solid_layer)
{
    write_tmx(BLOCKS GROUND(CSV("0,0,0,2")));
    write_json("scene.json",
               "{'version':1,'map':{'file':'level.tmx','solid':'ground'},'table':{'version':1,"
               "'kinds':{'shot':{'frames':[{'parts':[{'role':'hit','point':[0,0]}]}]}}},"
               "'rules':[{'a':'hit','b':'solid'}],'steps':[{'set':{'s':{'kind':'shot',"
               "'at':[-84,20],'sweep':true}}},{'set':{'s':{'at':[116,20]}}}]}");
    const char *events = run_ok("hitbox run $T/scene.json");
    CHECK_CONTAINS(events, "{\"step\":1,\"event\":\"begin\",\"a\":\"s\",\"b\":\"map\"");
    CHECK_CONTAINS(events, "\"cell\":[1,1]");
    run_ok("cd $T; sed 's/{\"file\":\\([^,]*\\),[^}]*}/\\1/' scene.json >plain.json");
    assert_string_equal(run_ok("hitbox run $T/plain.json"), "");
    assert_string_equal(run_ok("hitbox run $T/plain.json --solid ground"), events);
}

TEST(what_has_no_area_is_not_dropped_in_silence)
{
    static const char *const cases[][2] = {
        {"<object width='9'/>", "flat"},
        {"<object height='9'><ellipse/></object>", "flat"},
        {"<object><polygon points='0,0 4,4 9,9'/></object>", "flat"},
        {"<object><polyline points='0,0 4,4 9,0'/></object>", "polylines"},
        {"<object/><object><point/></object>", NULL},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const command_result result = run_shell(
            "hitbox info %s", write_tmx(THING("<object width='1' height='1'/>%s"), cases[i][0]));
        assert_int_equal(result.status, 0);
        if (cases[i][1])
            CHECK_CONTAINS(result.err, cases[i][1]);
        else
            assert_string_equal(result.err, "");
    }
}

TEST(a_role_too_many_names_its_layer)
{
    char objects[4096] = "";
    for (int i = 0, used = 0; i <= HB_MAX_ROLES; i++)
        used += snprintf(objects + used, sizeof objects - (size_t)used,
                         "<object id='%d' type='npc%d'><point/></object>", i, i);
    const char *path = write_tmx(THING("%s"), objects);
    check_failure(run_shell("hitbox info %s", path), 1,
                  "layer \"things\": object 32: \"npc32\" is one role too many");
    run_ok("hitbox info %s --layer things=", path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_names_the_file_and_the_place),
        cmocka_unit_test(what_has_no_area_is_not_dropped_in_silence),
        cmocka_unit_test(a_role_too_many_names_its_layer),
        cmocka_unit_test(bombs_are_refused),
        cmocka_unit_test(the_core_loads_a_baked_map_alone),
        cmocka_unit_test(misuse_is_explained_and_harms_nothing),
        cmocka_unit_test(show_draws_shapes_even_without_the_art),
        cmocka_unit_test(a_scene_names_its_solid_layer),
    };
    return RUN_TESTS(tests);
}
