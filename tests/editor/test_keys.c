// The recipe's keys for choosing frames, adjusting fits, timing, names, data and reuse.
#include "art.h"

#include <stdio.h>

static void tune_hero(const char *entry)
{
    char kinds[1024];
    snprintf(kinds, sizeof kinds, "'hero':{%s}", entry);
    scratch_reset();
    write_sheet("hero.png", "acfi");
    write_recipe(kinds);
}

static const char *baked_text(void)
{
    return run_ok("hitbox bake $T/r.json | grep -v '[#.]\"' | tr -d ' \\n\"'");
}

#define CLIPS "'clips':{'jab1':{'frames':[0,1]},'jab2':{'frames':['3-2']},'idle':{'frames':[0]}},"
#define DOT "point:[0,0]"

TEST(parts_go_on_the_frames_that_they_name)
{
    static const struct {
        const char *where, *parts;
    } cases[] = {
        {"'frames':['1-2']", "||" DOT "|" DOT "|"},
        {"'frames':'2-3'", "|||" DOT "|" DOT},
        {"'frames':[0,'reach']", "|" DOT "|||" DOT},
        {"'clip':['idle','jab2']", "|" DOT "||" DOT "|" DOT},
        {"'clip':'jab*','frames':[1]", "||" DOT "|" DOT "|"},
        {"'clip':'jab?','frames':['reach']", "||||" DOT},
        {"'clip':'kick*'", "||||"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        char entry[512];
        snprintf(entry, sizeof entry,
                 CLIPS "'frames':{'3':{'name':'reach'}},'parts':[{'role':'hit','point':[0,0],%s}]",
                 cases[i].where);
        tune_hero(entry);
        assert_string_equal(baked_role("hit"), cases[i].parts);
    }
}

TEST(a_fit_takes_a_region_and_grows_and_moves)
{
    static const struct {
        const char *fit, *parts;
    } cases[] = {
        {"'shape':'bounds','region':[8,0,16,16]", "|||box:[8,5,10,7]|box:[8,5,13,7]"},
        {"'shape':'box','region':[16,16,8,0],'grow':1,'offset':[2,-1]",
         "|||box:[9,3,13,7]|box:[9,3,16,7]"},
        {"'shape':'bounds','region':[8,0,16,16],'per':'kind'", "|||box:[8,5,13,7]|box:[8,5,13,7]"},
        {"'shape':'disc:2','region':[11,0,16,16],'grow':2", "||||circle:[12,6,3]"},
        {"'shape':'tip:right','region':[11,0,16,16],'grow':2", "||||circle:[12.5,6,2]"},
        {"'shape':'polygon:4','region':[11,0,16,16],'grow':1",
         "||||polygon:[[10,4],[14,4],[14,8],[10,8]]"},
        {"'region':[12,0,16,6],'grow':1,'offset':[1,1]", "||||mask:{at:[12,5],rows:[###,###,###]}"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        char entry[256];
        snprintf(entry, sizeof entry, "'parts':[{'role':'hit',%s}]", cases[i].fit);
        tune_hero(entry);
        assert_string_equal(baked_role("hit"), cases[i].parts);
    }
}

static const char *baked_times(void)
{
    return run_ok("hitbox bake $T/r.json | grep '\"ms\"' | tr -d ' \\n\"ms:'");
}

TEST(the_narrowest_timing_wins_and_a_clip_always_advances)
{
    tune_hero("'clips':{'walk':{'frames':[0,1,2],'loop':0}}");
    assert_string_equal(baked_times(), "100,100,100,100,");
    tune_hero("'ms':10,'clips':{'a':{'frames':[1,2,3],'ticks':3}},'frames':{'3':{'ms':70},'2-3':{'"
              "ms':20}}");
    assert_string_equal(baked_times(), "10,50,20,70,");
    tune_hero("'clips':{'a':{'frames':[2,1],'ms':[30,40]}}");
    assert_string_equal(baked_times(), "100,40,30,100,");
}

TEST(names_and_data_reach_the_table)
{
    tune_hero("'data':{'hp':3},'clips':{'a':{'frames':[0],'data':{'cancel':true}}},"
              "'frames':{'1':{'name':'jab','data':{'sound':'whoosh'}}},'parts':["
              "{'role':'hit','name':'fist','box':[0,0,1,1],'frames':['jab'],'data':{'damage':30}},"
              "{'role':'hurt','name':'all','shape':'bounds'}]");
    assert_string_equal(baked_role("hit"), "||name:fist,box:[0,0,1,1],data:{damage:30}||");
    CHECK_CONTAINS(baked_role("hurt"), "|name:all,box:[1,2,13,16]");
    const char *table = baked_text();
    CHECK_CONTAINS(table, "hero:{data:{hp:3}");
    CHECK_CONTAINS(table, "{name:jab,size:[16,16],origin:[0,0],ms:100,data:{sound:whoosh}");
    CHECK_CONTAINS(table, "a:{frames:[0],data:{cancel:true}}");
}

TEST(a_kind_may_be_like_another_or_have_no_art)
{
    tune_hero("");
    write_sheet("rival.png", "b");
    write_recipe(
        "'fighter':{'origin':'bottom','parts':[{'role':'hurt','shape':'bounds'},{'role':'push','"
        "point':[0,0]}]},"
        "'door':{'blank':2,'parts':[{'role':'push','box':[0,0,8,8]}]},"
        "'hero':{'like':'fighter'},"
        "'rival':{'like':'hero','origin_offset':[-2,0],'parts':[{'role':'push','point':[1,1]}]}");
    assert_string_equal(baked_role("push"),
                        "|" DOT "|" DOT "|" DOT "|" DOT "|point:[1,1]|box:[0,0,8,8]|box:[0,0,8,8]");
    CHECK_CONTAINS(baked_role("hurt"), "|box:[-7,-14,5,0]|box:[-5,-14,0,0]||");
    CHECK(!strstr(audited_flags(), "no-art"), "a blank kind is flagged");
}

TEST(a_file_in_a_folder_may_have_options_of_its_own)
{
    tune_hero("");
    write_sheet("wide.png", "ab");
    scratch_text("r.json",
                 quoted("{'recipe':1,'art':[{'path':'.','files':{'hero.png':{'grid':'16x16'}}}]}"));
    assert_string_equal(baked_role("none"), "|||||");
}

TEST(flags_that_are_meant_are_not_raised)
{
    tune_hero("'parts':[{'role':'hurt','shape':'box'},{'role':'hurt','shape':'none','frames':[1]},"
              "{'role':'graze','circle':[3,8,2]},{'role':'body','shape':'none'}]");
    write_sheet("hero.png", "aa ");
    assert_string_equal(audited_flags(), "");

    const char *parts = "'parts':[{'role':'hit','box':[14,0,16,2],'frames':['0-2']}]";
    tune_hero(parts);
    assert_string_equal(audited_flags(), "0:outside 1:outside 2:outside ");
    char entry[512];
    snprintf(entry, sizeof entry,
             "%s,'accept':[{'flag':'outside','frames':[1]},{'flag':'outside','role':'hurt'},{'flag'"
             ":'phantom','role':'hit'}]",
             parts);
    tune_hero(entry);
    assert_string_equal(audited_flags(), "0:outside 2:outside ");
    run_ok("hitbox audit $T/r.json --max-phantom 0");
}

TEST(a_bad_key_names_the_place_and_cause)
{
    static const struct {
        const char *entry, *message;
    } cases[] = {
        {"'parts':[{'role':'a','point':[0,0],'frames':['jab']}]",
         "part 0: there is no frame named \"jab\""},
        {"'parts':[{'role':'a','point':[0,0],'frames':['2-4000000']}]",
         "there is no frame 4000000"},
        {"'parts':[{'role':'a','point':[0,0],'clip':[1]}]", "\"clip\" must be a string, or a list"},
        {"'parts':[{'role':'a','point':[0,0],'grow':1}]", "unknown key \"point\""},
        {"'parts':[{'role':'a','region':[0,0,0,4]}]", "\"region\" has no area"},
        {"'parts':[{'role':'a','offset':[0.5,0]}]", "\"offset\" must be 2 whole numbers"},
        {"'parts':[{'role':'a','shape':'box','grow':16384}]", "more than 16384 px"},
        {"'parts':[{'role':'a','point':[0,0],'data':{'a':[]}}]", "part 0: "},
        {"'ms':1,'ticks':1", "give \"ms\" or \"ticks\", not both"},
        {"'clips':{'a':{'ms':5}}",
         "clip \"a\": \"frames\" is missing, and the art has no such clip"},
        {"'clips':{'a':{'frames':[0,1],'ms':[1,2,3]}}", "it gives 3 times for 2 frames"},
        {"'clips':{'a':{'frames':[0],'loop':1}}", "it loops to 1"},
        {"'frames':{'9':{'ms':5}}", "frames: there is no frame 9"},
        {"'like':'ghost'", "it is like \"ghost\", which has no entry"},
        {"'like':'hero'", "goes round in a circle"},
        {"'blank':1", "both give a kind named \"hero\""},
        {"'accept':[{'flag':'art-changed'}]", "accept 0: \"flag\" must be one of"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        tune_hero(cases[i].entry);
        const command_result result = run_shell(
            "hitbox bake $T/r.json 2>$T/.err; status=$?; tail -n 1 $T/.err >&2; exit $status");
        check_failure(result, 1, cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_go_on_the_frames_that_they_name),
        cmocka_unit_test(a_fit_takes_a_region_and_grows_and_moves),
        cmocka_unit_test(the_narrowest_timing_wins_and_a_clip_always_advances),
        cmocka_unit_test(names_and_data_reach_the_table),
        cmocka_unit_test(a_kind_may_be_like_another_or_have_no_art),
        cmocka_unit_test(a_file_in_a_folder_may_have_options_of_its_own),
        cmocka_unit_test(flags_that_are_meant_are_not_raised),
        cmocka_unit_test(a_bad_key_names_the_place_and_cause),
    };
    return RUN_TESTS(tests);
}
