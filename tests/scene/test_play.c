// What a game does beyond setting actors, replayed in scenes.
#include "scenes.h"

#include <stdio.h>

#define KIND(name, part) "'" name "':{'frames':[{'parts':[{" part "}]}]}"
#define HERO KIND("hero", "'role':'body','box':[-2,-8,2,0]")
#define LIFT KIND("lift", "'role':'solid','box':[-8,0,8,4]")
#define DOT KIND("dot", "'role':'hit','point':[0,0]")
#define SWORD KIND("sword", "'role':'hit','box':[0,-1,30,1],'name':'edge','data':{'damage':3}")
#define TABLE "'table':{'version':1,'kinds':{" HERO "," LIFT "," DOT "," SWORD "}}"
#define HIT "{'a':'hit','b':'body'}"

static command_result play(const char *rules, const char *steps)
{
    return run_setting(TABLE, rules, steps);
}

// A floor from (0, 16) to (64, 32) whose last tile is ice, a door inside a zone, and two coins.
static command_result play_in_room(const char *rules, const char *steps)
{
    scratch_text(
        "room.tmx",
        "<map tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' tileheight='16' "
        "tilecount='2'><image source='t.png'/><tile id='1'><properties><property name='grip' "
        "type='float' value='0.25'/></properties></tile></tileset><layer name='g' width='4' "
        "height='2'><data encoding='csv'>0,0,0,0,1,1,1,2</data></layer><objectgroup>"
        "<object id='1' name='zone' type='trigger' y='-64' width='64' height='16'/>"
        "<object id='2' name='door' type='trigger' x='16' y='-64' width='16' height='16'>"
        "<properties><property name='to' value='cellar'/></properties></object>"
        "<object id='3' name='coin' type='trigger' x='100' width='4' height='4'/>"
        "<object id='4' name='coin' type='trigger' x='100' width='4' "
        "height='4'/></objectgroup></map>");
    scratch_text("cellar.tmx",
                 "<map tilewidth='16' tileheight='16'><objectgroup><object name='stairs' "
                 "type='trigger' y='-64' width='64' height='16'/></objectgroup></map>");
    return run_setting(TABLE ",'map':{'file':'room.tmx','solid':'g'}", rules, steps);
}

#define TRIGGERS "{'a':'hit','b':'trigger','each':true,'stay':false}"
#define TRIGGER(step, event, more)                                                                 \
    "{'step':" #step ",'event':'" event "','a':'p','b':'map','roles':['hit','trigger']," more "}"  \
    "\n"

TEST(each_meets_objects_one_by_one_and_a_new_map_ends_them)
{
    const char *lines[] = {
        TRIGGER(0, "begin", "'point':[1,-60],'time':0,'object':'zone','data':{}"),
        TRIGGER(1, "begin", "'point':[20,-60],'time':0,'object':'door','data':{'to':'cellar'}"),
        TRIGGER(2, "end", "'object':'zone','data':{}"),
        TRIGGER(2, "begin", "'point':[20,-60],'time':0,'object':'stairs','data':{}"),
        TRIGGER(2, "end", "'object':'door','data':{'to':'cellar'}"),
        TRIGGER(3, "end", "'object':'stairs','data':{}")};
    char all[1024];
    snprintf(all, sizeof all, "%s%s%s%s%s%s", lines[0], lines[1], lines[2], lines[3], lines[4],
             lines[5]);
    check_output(play_in_room(TRIGGERS,
                              "{'set':{'p':{'kind':'dot','at':[1,-60]}}},"
                              "{'set':{'p':{'at':[20,-60]}}},{'map':'cellar.tmx'},{'map':null}"),
                 all);
}

TEST(each_meets_cells_one_by_one)
{
    check_output(
        play_in_room("{'a':'hit','b':'solid','each':true}",
                     "{'set':{'p':{'kind':'dot','at':[47,20]}}},{'set':{'p':{'at':[48,20]}}}"),
        "{'step':0,'event':'begin','a':'p','b':'map','roles':['hit','solid'],'point':[47,20],"
        "'time':0,'cell':[2,1]}\n"
        "{'step':1,'event':'end','a':'p','b':'map','roles':['hit','solid'],'cell':[2,1]}\n"
        "{'step':1,'event':'begin','a':'p','b':'map','roles':['hit','solid'],'point':[48,20],"
        "'time':0,'cell':[3,1],'data':{'grip':0.25}}\n");
}

TEST(objects_are_switched_by_name_or_id_and_a_room_remembers)
{
    check_summary(play_in_room(TRIGGERS,
                               "{'set':{'p':{'kind':'dot','at':[101,1]}}},"
                               "{'objects':{'coin':false}},{'objects':{'#4':true}},"
                               "{'map':'cellar.tmx'},{'map':{'file':'room.tmx','solid':'g'}}"),
                  "0 begin p map, 0 begin p map, 1 end p map, 1 end p map, 2 begin p map, "
                  "3 end p map, 4 begin p map");
}

TEST(again_hits_every_few_steps)
{
    check_summary(play("{'a':'hit','b':'body','again':2,'stay':false}",
                       "{'set':{'h':{'kind':'hero'},'d':{'kind':'dot','at':[0,-4]}}},{},{},{},{}"),
                  "0 begin d h, 2 end d h, 2 begin d h, 4 end d h, 4 begin d h");
}

TEST(a_walk_says_what_it_touched)
{
    check_output(
        play_in_room("",
                     "{'set':{'p':{'kind':'hero','at':[50,10]},'w':{'kind':'lift','at':[20,10]},"
                     "'roof':{'kind':'lift','at':[30,-4]}},"
                     "'walk':{'p':{'role':'body','by':[0,1]}}},"
                     "{'walk':{'p':{'role':'body','by':[0,9]}}},"
                     "{'walk':{'p':{'role':'body','by':[-40,1]}}},"
                     "{'walk':{'p':{'role':'body','by':[0,-20]}}},"
                     "{'set':{'p':{'at':[39,16]}},'walk':{'p':{'role':'body','by':[0,-20],"
                     "'corner_correction':2}}}"),
        "{'step':0,'event':'walk','a':'p','at':[50,11]}\n"
        "{'step':1,'event':'walk','a':'p','at':[50,16],'floor':'map'}\n"
        "{'step':2,'event':'walk','a':'p','at':[30,16],'floor':'map','wall':'w'}\n"
        "{'step':3,'event':'walk','a':'p','at':[30,8],'ceiling':'roof'}\n"
        "{'step':4,'event':'walk','a':'p','at':[40,-4]}\n");
    CHECK_CONTAINS(run_ok("hitbox run $T/scene.json --details"),
                   "\"floor_part\":{\"role\":\"solid\",\"cell\":[3,1],\"data\":{\"grip\":0.25}}");
}

TEST(a_lift_carries_and_crushes)
{
    check_output(
        play_in_room("", "{'set':{'p':{'kind':'hero','at':[8,-20]},'q':{'kind':'hero','at':[8,16]},"
                         "'lift':{'kind':'lift','at':[8,-20]}},"
                         "'carry':{'lift':{'by':[1,-2],'riders':'body'}}},"
                         "{'remove':['p'],'carry':{'lift':{'by':[0,30],'riders':'body'}}}"),
        "{'step':0,'event':'carried','a':'p','b':'lift','at':[9,-22]}\n"
        "{'step':1,'event':'crushed','a':'q','b':'lift','at':[8,16]}\n");
}

TEST(an_actor_may_be_stretched_turned_and_given_parts)
{
    check_summary(play(HIT, "{'set':{'h':{'kind':'hero','at':[50,4]},'s':{'kind':'sword'}}},"
                            "{'set':{'s':{'stretch':[2,1]}}},{'set':{'s':{'at':[0,1]}}},"
                            "{'set':{'s':{'stretch':[1,2]}}}"),
                  "1 begin s h, 2 stay s h, 3 end s h");
    static const char *const sweeps[][2] = {{"'turn'", "1 begin s h, 2 end s h"}, {"true", ""}};
    for (size_t i = 0; i < HB_COUNT_OF(sweeps); i++) {
        char steps[256];
        snprintf(
            steps, sizeof steps,
            "{'set':{'h':{'kind':'hero','at':[20,4]},'s':{'kind':'sword','angle':-60,'sweep':%s}}},"
            "{'set':{'s':{'angle':60}}},{}",
            sweeps[i][0]);
        check_summary(play(HIT, steps), sweeps[i][1]);
    }
    // No kind has the role "beam", and one actor has no kind.
    check_summary(play("{'a':'beam','b':'body'}," HIT,
                       "{'set':{'h':{'kind':'hero','at':[20,4]},'s':{'kind':'sword','parts':[]},"
                       "'l':{'parts':[{'role':'beam','capsule':[0,0,10,0,1]}]}}},"
                       "{'set':{'l':{'parts':[{'role':'beam','capsule':[0,0,20,0,1]}]}}},"
                       "{'set':{'l':{'at':[1,0]},'s':{'parts':null}}}"),
                  "1 begin l h, 2 begin s h, 2 stay l h");
    CHECK_CONTAINS(run_ok("hitbox run $T/scene.json --details"),
                   "\"a_part\":{\"name\":\"edge\",\"data\":{\"damage\":3}}");
}

TEST(a_part_keeps_its_number_within_its_role)
{
    scratch_text("jab.air", "[Begin Action 200]\nClsn2Default: 1\nClsn2[0] = -10,0,19,-80\n"
                            "200,0, 0,0, 2\nClsn1: 1\nClsn1[0] = 16,-80,61,-71\n200,2, 0,0, 4\n");
    check_summary(run_setting("'table':'jab.air'", "{'a':'hit','b':'hurt'}",
                              "{'set':{'a':{'kind':'jab','frame':1,'at':[-60,30]},"
                              "'b':{'kind':'jab'}}},{'set':{'b':{'frame':1}}}"),
                  "0 begin a b, 1 stay a b");
    const char *lines = run_ok("hitbox run $T/scene.json --details");
    CHECK_CONTAINS(lines, "\"parts\":[0,0]}\n");
    CHECK_CONTAINS(lines, "\"parts\":[0,1],\"parts_in_role\":[0,0]}\n");
}

TEST(a_family_moves_together_and_counts_as_one)
{
    check_summary(
        play("{'a':'hit','b':'body','once':true,'stay':false}",
             "{'set':{'arm':{'kind':'dot','parent':'boss','at':[1,-4]},'boss':{'kind':'hero','at':["
             "100,0]},"
             "'tail':{'kind':'dot','parent':'boss','at':[20,-4]},'h':{'kind':'hero','at':[80,0]}}},"
             "{'set':{'boss':{'flip':'x'}}},{'set':{'boss':{'at':[80,0]}}},"
             "{'set':{'arm':{'parent':null},'h':{'at':[0,0]}}}"),
        "1 begin tail h, 2 end tail h, 3 begin arm boss");
    check_failure(
        play("", "{'set':{'a':{'kind':'dot','parent':'b'},'b':{'kind':'dot','parent':'a'}}}"), 1,
        "step 0: \"set\": actor \"b\": \"parent\": ");
}

TEST(a_push_may_be_kept_horizontal)
{
    const char *steps = "{'set':{'a':{'kind':'hero','at':[1,-7]},'b':{'kind':'hero'}}}";
    CHECK_CONTAINS(play("{'a':'body','b':'body','push':true}", steps).out, "\"push\":[0,-1]");
    CHECK_CONTAINS(play("{'a':'body','b':'body','push':'horizontal'}", steps).out,
                   "\"push\":[3,0]");
}

TEST(swarms_meet_each_other_and_are_removed_and_brought_back)
{
    const command_result result = play(
        HIT, "{'swarms':{'s':{'types':[{'kind':'dot'}],'meets_bullets':true,'bullets':{'x':{'at':["
             "0,-4]}}},"
             "'t':{'types':[{'kind':'hero'}],'bullets':{'y':{'at':[99,0]},'z':{'at':[0,0]}}}}},"
             "{'save':'both','swarms':{'t':null}},{'restore':'both'}");
    check_summary(result, "0 begin s t, 1 end s t, 2 stay s t");
    CHECK_CONTAINS(result.out, "\"a_bullet\":\"x\",\"b_bullet\":\"z\"");
}

TEST(bullets_have_angles)
{
    check_summary(
        play(HIT,
             "{'set':{'h':{'kind':'hero','at':[0,24]}},'swarms':{'s':{'types':[{'kind':'sword'}],"
             "'bullets':{'x':{'at':[0,0]}}}}},{'swarms':{'s':{'bullets':{'x':{'angle':90}}}}}"),
        "1 begin s h");
}

TEST(ground_is_carved_and_filled)
{
    check_summary(
        play_in_room(
            "{'a':'hit','b':'solid'},{'a':'hit','b':'trigger'}",
            "{'set':{'p':{'kind':'dot','at':[40,18]}}},{'carve':[{'circle':[40,16,6]}]},"
            "{'fill':[{'box':[0,0,2,2],'at':[40,18]}]},"
            "{'carve':[{'circle':[40,16,6],'roles':'trigger'}]},"
            "{'carve':[{'circle':[40,16,6]}]},{'fill':[{'point':[40,18],'role':'trigger'}]}"),
        "0 begin p map, 1 end p map, 2 begin p map, 3 stay p map, 4 end p map, 5 begin p map");
    check_output(
        run_setting(TABLE ",'map':'cellar.tmx'", "",
                    "{'fill':[{'box':[0,10,20,12]}],'set':{'p':{'kind':'hero','at':[5,0]}},"
                    "'walk':{'p':{'role':'body','by':[0,50]}}}"),
        "{'step':0,'event':'walk','a':'p','at':[5,10],'floor':'map'}\n");
}

TEST(a_bullet_is_known_by_its_name)
{
    check_output(
        play("{'a':'hit','b':'body','once':true}",
             "{'set':{'h':{'kind':'hero'}},'swarms':{'s':{'types':[{'kind':'dot'}],'sweep':true,"
             "'bullets':{'x':{'at':[0,-4]},'y':{'at':[-10,-2]}}}}},"
             "{'swarms':{'s':{'bullets':{'y':{'at':[6,-2]},'x':{}}}}},"
             "{'swarms':{'s':{'bullets':{'y':{}}}}}"),
        "{'step':0,'event':'begin','a':'s','b':'h','a_bullet':'x','roles':['hit','body'],"
        "'point':[0,-4],'time':0}\n"
        "{'step':1,'event':'stay','a':'s','b':'h','a_bullet':'x','roles':['hit','body'],"
        "'point':[0,-4],'time':0}\n"
        "{'step':1,'event':'begin','a':'s','b':'h','a_bullet':'y','roles':['hit','body'],"
        "'point':[-2,-2],'time':0.49975586}\n"
        "{'step':2,'event':'end','a':'s','b':'h','roles':['hit','body']}\n"
        "{'step':2,'event':'end','a':'s','b':'h','a_bullet':'y','roles':['hit','body']}\n");
}

TEST(questions_list_what_they_find)
{
    const command_result result =
        play_in_room(HIT, "{'set':{'h':{'kind':'hero','at':[8,8]},'g':{'kind':'hero','at':[8,-8]},'"
                          "d':{'kind':'dot'}},"
                          "'ask':{'ray':{'at':[8,-32],'to':[8,32],'ignore':'g'},"
                          "'first':{'at':[8,-32],'to':[8,32],'count':1},"
                          "'blast':{'at':[20,-60],'shape':{'circle':[0,0,2]},'roles':['trigger','"
                          "ice'],'optional':true},"
                          "'there':{'actor':'d','at':[8,4]},'air':{'at':[500,0]}}}");
    check_summary(result, "0 found ray h, 0 found ray map, 0 found first g, 0 found blast map, "
                          "0 found there h");
    CHECK_CONTAINS(result.out, "\"role\":\"solid\",\"point\":[8,16],");
    CHECK_CONTAINS(result.out, "\"role\":\"trigger\",\"object\":\"zone\"");
}

TEST(a_crowd_is_separated_and_searched)
{
#define CROWD                                                                                      \
    "{'set':{'a':{'kind':'hero'},'b':{'kind':'hero','at':[2,0]},'c':{'kind':'hero','at':[40,0]}},"
    check_output(play("", CROWD "'separate':{'body':{}}},"
                                "{'nearest':{'two':{'at':[39,0],'count':2,'ignore':'c'},'far':{'at'"
                                ":[50,0],'range':9}}}"),
                 "{'step':0,'event':'separated','a':'a','at':[-1,0]}\n"
                 "{'step':0,'event':'separated','a':'b','at':[3,0]}\n"
                 "{'step':1,'event':'nearest','a':'two','b':'b','at':[3,0],'distance':36}\n"
                 "{'step':1,'event':'nearest','a':'two','b':'a','at':[-1,0],'distance':40}\n");
    CHECK_CONTAINS(play("", CROWD "'separate':{'body':{'max_distance':0.3}}}").out, "\"at\":[2.29");
}

TEST(a_restored_scene_repeats_itself)
{
#define FUTURE                                                                                     \
    "'remove':['h'],'set':{'n':{'kind':'hero'}},'carve':[{'box':[0,16,9,20]}]},"                   \
    "{'set':{'m':{'kind':'hero'}},'swarms':{'s':{'bullets':{'z':{'at':[0,-1]}}}},'map':'cellar."   \
    "tmx'},{'hash':true}"
    const command_result result =
        play_in_room(HIT, "{'set':{'h':{'kind':'hero'}},'swarms':{'s':{'types':[{'kind':'dot'}],'"
                          "bullets':{'x':{'at':[0,-4]}}}}},"
                          "{'save':'here'," FUTURE ",{'restore':'here'," FUTURE);
    assert_string_equal(result.err, "");
    const char *first = run_ok("hitbox run $T/scene.json | grep '^{.step.:[123]' | cut -d, -f2-");
    CHECK_CONTAINS(first, "\"event\":\"end\",\"a\":\"s\",\"b\":\"h\",\"a_bullet\":\"x\"");
    CHECK_CONTAINS(first, "\"hash\":");
    assert_string_equal(run_ok("hitbox run $T/scene.json | grep '^{.step.:[456]' | cut -d, -f2-"),
                        first);
}

TEST(a_table_is_swapped_under_the_world)
{
    check_summary(play(HIT, "{'set':{'h':{'kind':'hero'},'d':{'kind':'dot','at':[5,-1]}}},"
                            "{'table':{'version':1,'kinds':{" DOT
                            "," KIND("hero", "'role':'body','circle':[0,0,9]") "}}}"),
                  "1 begin d h");
}

TEST(a_mistake_names_its_step_and_key_and_nothing_is_printed)
{
    static const char *const cases[][2] = {
        {"'walk':{'q':{'role':'body','by':[1,0]}}", "\"walk\": actor \"q\": there is no actor"},
        {"'walk':{'p':{'role':'bdy','by':[1,0]}}", "\"role\": no part has the role \"bdy\""},
        {"'walk':{'p':{'role':'body'}}", "\"by\" is missing"},
        {"'carry':{'p':{'by':[1,0]}}", "\"carry\": actor \"p\": \"riders\" is missing"},
        {"'set':{'p':{'stretch':[0,1]}}", "\"stretch\" must be above zero"},
        {"'set':{'p':{'sweep':'spin'}}", "\"sweep\" must be true, false or \"turn\""},
        {"'set':{'p':{'parts':[{'role':'x'}]}}", "\"parts\": part 0: expected exactly one shape"},
        {"'carve':[{'circle':[1,2]}]", "\"carve\": item 0: \"circle\""},
        {"'fill':[{'disc':[1,2,3]}]", "\"fill\": item 0: unknown key \"disc\""},
        {"'objects':{'key':false}", "\"objects\": object \"key\": the map has no such object"},
        {"'map':'gone.tmx'", "gone.tmx: cannot open"},
        {"'swarms':{'s':{}}", "swarm \"s\": a new swarm needs \"types\""},
        {"'swarms':{'s':{'types':[{'kind':'dot'}],'bullets':{'x':{'at':[0,0],'type':1}}}}",
         "swarm \"s\": bullet \"x\": \"type\""},
        {"'restore':'never'", "nothing was saved as \"never\""},
        {"'jump':1", "unknown key \"jump\""},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        char steps[256];
        snprintf(steps, sizeof steps,
                 "{'set':{'p':{'kind':'hero'}},'walk':{'p':{'role':'body','by':[1,0]}}},{%s}",
                 cases[i][0]);
        const command_result result = play_in_room("", steps);
        check_failure(result, 1, cases[i][1]);
        CHECK_CONTAINS(result.err, "scene.json: step 1: ");
        assert_string_equal(result.out, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_meets_objects_one_by_one_and_a_new_map_ends_them),
        cmocka_unit_test(each_meets_cells_one_by_one),
        cmocka_unit_test(objects_are_switched_by_name_or_id_and_a_room_remembers),
        cmocka_unit_test(again_hits_every_few_steps),
        cmocka_unit_test(a_walk_says_what_it_touched),
        cmocka_unit_test(a_lift_carries_and_crushes),
        cmocka_unit_test(an_actor_may_be_stretched_turned_and_given_parts),
        cmocka_unit_test(a_part_keeps_its_number_within_its_role),
        cmocka_unit_test(a_family_moves_together_and_counts_as_one),
        cmocka_unit_test(a_push_may_be_kept_horizontal),
        cmocka_unit_test(swarms_meet_each_other_and_are_removed_and_brought_back),
        cmocka_unit_test(bullets_have_angles),
        cmocka_unit_test(ground_is_carved_and_filled),
        cmocka_unit_test(a_bullet_is_known_by_its_name),
        cmocka_unit_test(questions_list_what_they_find),
        cmocka_unit_test(a_crowd_is_separated_and_searched),
        cmocka_unit_test(a_restored_scene_repeats_itself),
        cmocka_unit_test(a_table_is_swapped_under_the_world),
        cmocka_unit_test(a_mistake_names_its_step_and_key_and_nothing_is_printed),
    };
    return RUN_TESTS(tests);
}
