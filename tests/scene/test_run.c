// hitbox run, and .hbx through the command.
#include "scenes.h"

#include <stdio.h>

#define TABLE                                                                                      \
    "{'version':1,'kinds':{'ship':{'frames':[{'parts':[{'role':'hurt','box':[0,-5,10,5]}]}]},"     \
    "'shot':{'frames':[{'parts':[{'role':'hit','box':[-1,-1,1,1]}]}]}}}"
#define HIT "{'a':'hit','b':'hurt'}"
#define PAIR "{'set':{'p':{'kind':'ship'},'s':{'kind':'shot','at':[5,0]}}}"

static command_result run_scene(const char *setting, const char *rules, const char *steps)
{
    return run_setting(setting ? setting : "'table':" TABLE, rules, steps);
}

TEST(each_event_is_one_line)
{
    check_output(
        run_scene(NULL, HIT,
                  "{'set':{'p':{'kind':'ship'},'s':{'kind':'shot','at':[51,0],'sweep':true}}},"
                  "{'set':{'s':{'at':[-49,0]}}}, {'set':{'s':{'at':[5,0],'teleport':true}}},"
                  "{'remove':['s']}, {}"),
        "{'step':1,'event':'begin','a':'s','b':'p','roles':['hit','hurt'],'point':[10,0],'time':0."
        "4}\n"
        "{'step':2,'event':'stay','a':'s','b':'p','roles':['hit','hurt'],'point':[5,0],'time':0}\n"
        "{'step':3,'event':'end','a':'s','b':'p','roles':['hit','hurt']}\n");
}

TEST(set_changes_only_the_fields_named)
{
    static const struct {
        const char *change, *events;
    } cases[] = {
        {"{'set':{'p':{'team':1}}}", "stay"},
        {"{'set':{'p':{'team':1},'s':{'team':1}}}", "end"},
        {"{'set':{'p':{'flip':'x'}}}", "end"},
        {"{'set':{'p':{'flip':'y'}}}", "stay"},
        {"{'set':{'p':{'angle':180}}}", "end"},
        {"{'set':{'p':{'scale':0.25}}}", "end"},
        {"{'set':{'p':{'disabled':true}}}", "end"},
        {"{'set':{'p':{'roles':{'hurt':false}}}}", "end"},
        {"{'set':{'s':{'rearm':true}}}", "end begin"},
        {"{'remove':['s'],'set':{'s':{'kind':'shot','at':[5,0]}}}", "end begin"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        char steps[256], expected[32];
        snprintf(steps, sizeof steps, PAIR ",%s", cases[i].change);
        snprintf(expected, sizeof expected, "begin %s\n", cases[i].events);
        assert_int_equal(run_scene(NULL, "{'a':'hit','b':'hurt','once':true}", steps).status, 0);
        assert_string_equal(run_ok("hitbox run $T/scene.json | cut -d'\"' -f6 | xargs"), expected);
    }
}

TEST(an_error_names_the_step_and_the_field)
{
    static const struct {
        const char *rules, *step, *message;
    } cases[] = {
        {HIT, "{'set':{'p':{'at':[1]}}}", "scene.json: step 1: \"set\": actor \"p\": \"at\""},
        {HIT, "{'set':{'p':{'at':[1e9,0]}}}", "step 1: \"set\": actor \"p\": \"at\""},
        {HIT, "{'set':{'p':{'frame':1}}}", "actor \"p\": kind \"ship\" has no frame 1"},
        {HIT, "{'set':{'p':{'flip':'z'}}}", "\"flip\""},
        {HIT, "{'set':{'p':{'sweeps':true}}}", "sweeps"},
        {HIT, "{'set':{'q':{'kind':'shp'}}}", "actor \"q\": the table has no kind \"shp\""},
        {HIT, "{'set':{'q':{}}}", "needs a \"kind\""},
        {HIT, "{'remove':['q']}", "step 1: \"remove\": there is no actor \"q\""},
        {HIT, "{'remove':'p'}", "step 1: \"remove\""},
        {HIT, "{'tiles':[]}", "no \"map\""},
        {HIT, "7", "step 1"},
        {"{'a':'hit','b':''}", "{}", "rule 0: the role has no name"},
        {"{'a':'hit','b':'hurt','once':1}", "{}", "rule 0: \"once\""},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        char steps[256];
        snprintf(steps, sizeof steps, PAIR ",%s", cases[i].step);
        const command_result result = run_scene(NULL, cases[i].rules, steps);
        check_failure(result, 1, cases[i].message);
        assert_string_equal(result.out, "");
    }
    check_failure(run_scene("'table':'absent.json'", HIT, ""), 1, "absent.json");
}

TEST(a_rule_whose_role_nothing_has_is_idle_with_a_warning)
{
    const command_result result = run_scene(NULL, HIT ",{'a':'hit','b':'graze'}", PAIR);
    assert_int_equal(result.status, 0);
    CHECK_CONTAINS(result.out, "begin");
    CHECK_CONTAINS(result.err, "scene.json: rule 1: no part has the role \"graze\"");
}

TEST(a_compiled_table_is_the_same_table)
{
    run_ok("hitbox bake examples/art -o $T/art.json && hitbox bake $T/art.json -o $T/art.hbx");
    run_ok("hitbox bake $T/art.hbx | cmp - $T/art.json");
    run_ok("hitbox bake examples/art --format hbx | cmp - $T/art.hbx");
    check_failure(run_shell("head -c 99 $T/art.hbx >$T/cut.hbx; hitbox info $T/cut.hbx"), 1,
                  "cut.hbx: the table has 99 bytes");

    char table[] = TABLE;
    scratch_text("game.json", requoted(table));
    run_ok("hitbox bake $T/game.json -o $T/game.hbx");
    CHECK_CONTAINS(run_scene("'table':'game.hbx'", HIT, PAIR).out, "begin");
}

TEST(a_map_is_one_actor_whose_tiles_can_change)
{
    const hb_tile block = {.parts = &(hb_part){"solid", hb_box(0, 0, 10, 10)}, 1};
    const hb_tile_layer layer = {.blocks = &(hb_cell_block){0, 0, 3, 1, (hb_cell[]){0, 0, 1}}, 1};
    hb_map *map;
    unsigned char bytes[2048];
    size_t size;
    CHECK_OK(hb_map_create(&(hb_map_desc){.cell_width = 10, 10, &block, 1, &layer, 1}, NULL, &map,
                           NULL));
    CHECK_OK(hb_map_save(map, bytes, sizeof bytes, &size, NULL));
    hb_map_destroy(map);
    scratch_bytes("level.hbm", bytes, size);
    check_output(run_scene("'map':'level.hbm','table':" TABLE, "{'a':'hit','b':'solid'}",
                           "{'set':{'s':{'kind':'shot','at':[25,5]}}},"
                           "{'tiles':[{'cell':[2,0],'tile':0}]}"),
                 "{'step':0,'event':'begin','a':'s','b':'map','roles':['hit','solid'],"
                 "'point':[25,5],'time':0,'cell':[2,0]}\n"
                 "{'step':1,'event':'end','a':'s','b':'map','roles':['hit','solid']}\n");
}

TEST(a_map_may_be_tileds)
{
    scratch_text(
        "level.tmx",
        "<map orientation='orthogonal' width='3' height='1' tilewidth='10' tileheight='10'>"
        "<tileset firstgid='1' name='t' tilewidth='10' tileheight='10' tilecount='1' columns='1'>"
        "<image source='t.png' width='10' height='10'/></tileset>"
        "<layer name='ground' width='3' height='1'><data encoding='csv'>0,0,1</data></layer>"
        "</map>");
    const char *rule = "{'a':'hit','b':'solid'}";
    const char *steps = "{'set':{'s':{'kind':'shot','at':[-1,5],'sweep':true}}},"
                        "{'set':{'s':{'at':[79,5]}}}";
    check_output(
        run_scene("'map':{'file':'level.tmx','solid':'ground'},'table':" TABLE, rule, steps),
        "{'step':1,'event':'begin','a':'s','b':'map','roles':['hit','solid'],"
        "'point':[20,5],'time':0.25,'cell':[2,0]}\n");
    check_failure(
        run_scene("'map':{'file':'level.tmx','solid':['sky']},'table':" TABLE, rule, steps), 1,
        "sky");
}

TEST(a_step_can_be_drawn)
{
    CHECK_CONTAINS(run_ok("hitbox run examples/scene.json --png $T/1.png --step 1 --details"),
                   "\"time\":0.5,\"rule\":0,\"parts\":[0,0],\"normal\":[1,0]}");
    assert_memory_equal(read_whole_file(scratch_path("1.png"), NULL), "\x89PNG", 4);
    run_ok("hitbox run examples/scene.json --png $T/last.png && ! cmp -s $T/1.png $T/last.png");
    check_failure(run_shell("hitbox run examples/scene.json --png $T/x.png --step 3"), 1,
                  "no step 3");
    check_failure(run_shell("hitbox run examples/scene.json --step 1"), 2, "--png");
}

TEST(a_picture_shows_a_sweep_but_not_a_teleport)
{
    static const char *const starts[] = {"[90,0],'sweep':true", "[90,0]", "[2e6,0],'sweep':true"};
    for (size_t i = 0; i < HB_COUNT_OF(starts); i++) {
        for (int teleport = 0; teleport < 2; teleport++) {
            char steps[256], command[64];
            snprintf(
                steps, sizeof steps,
                "{'set':{'s':{'kind':'shot','at':%s}}},{'set':{'s':{'at':[0,0],'teleport':%s}}}",
                starts[i], teleport ? "true" : "false");
            run_scene(NULL, HIT, steps);
            snprintf(command, sizeof command, "hitbox run $T/scene.json --scale 2 --png $T/%d.png",
                     teleport);
            run_ok(command);
        }
        assert_int_equal(run_shell("cmp -s $T/0.png $T/1.png").status, i != 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_is_one_line),
        cmocka_unit_test(set_changes_only_the_fields_named),
        cmocka_unit_test(an_error_names_the_step_and_the_field),
        cmocka_unit_test(a_rule_whose_role_nothing_has_is_idle_with_a_warning),
        cmocka_unit_test(a_compiled_table_is_the_same_table),
        cmocka_unit_test(a_map_is_one_actor_whose_tiles_can_change),
        cmocka_unit_test(a_map_may_be_tileds),
        cmocka_unit_test(a_step_can_be_drawn),
        cmocka_unit_test(a_picture_shows_a_sweep_but_not_a_teleport),
    };
    return RUN_TESTS(tests);
}
