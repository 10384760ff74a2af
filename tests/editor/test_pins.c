// Pinned tuning follows its pictures, and pinning again changes no bake.
#include "art.h"

#include <stdio.h>

#define HIT "point:[4,5]"
#define HIT_ON(where) "'parts':[{'role':'hit','point':[4,5]," where "}]"

static void pin(const char *frames, const char *kinds)
{
    scratch_reset();
    write_sheet("hero.png", frames);
    write_recipe(kinds);
    assert_string_equal(run_ok("hitbox edit --pin $T/r.json"), "");
}

static bool bake_warns(void)
{
    return strstr(run_shell("hitbox bake $T/r.json").err, "the art changed") != NULL;
}

static void check_pinning_again_changes_no_bake(void)
{
    run_ok("cd $T && hitbox bake r.json >.before && hitbox edit --pin r.json && "
           "hitbox bake r.json | cmp - .before && cp r.json .pinned && hitbox edit --pin r.json && "
           "cmp r.json .pinned");
    assert_false(bake_warns());
}

TEST(a_shape_follows_its_picture)
{
    static const struct {
        const char *before, *after, *parts, *flags;
    } cases[] = {
        {"abc", "abdc", "||||" HIT, ""},                     // An in-between.
        {"abc", "bc", "||" HIT, ""},                         // One removed.
        {"abc", "cab", "|" HIT "||", ""},                    // Repacked.
        {"accd", "eaccd", "||||" HIT "|", ""},               // The second of two copies.
        {"cacb", "acb", "||" HIT "|", ""},                   // The other copy is removed.
        {"abc", "ebc", "|||" HIT, ""},                       // Another picture changed.
        {"abc", "abd", "|||" HIT, "2:art-changed "},         // Its own did.
        {"abce", "fabde", "||||" HIT "|", "3:art-changed "}, // That, and an insertion.
        {"abc", "DABC", "||||" HIT, "3:art-changed "},       // All recoloured, and an insertion.
        {"abce", "abe", "|||", "2:art-changed "},            // Its own is removed.
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        pin(cases[i].before, "'hero':{" HIT_ON("'frames':[2]") "}");
        write_sheet("hero.png", cases[i].after);
        assert_string_equal(baked_role("hit"), cases[i].parts);
        assert_string_equal(audited_flags(), cases[i].flags);
        assert_int_equal(bake_warns(), *cases[i].flags != 0);
        check_pinning_again_changes_no_bake();
    }
}

TEST(clips_times_and_acceptances_follow_too)
{
    pin("abcd", "'hero':{'clips':{'jab':{'frames':[1,2,3],'loop':1,'ms':[10,20,30]}},'frames':{'0':"
                "{'name':'rest'}},"
                "'accept':[{'flag':'outside','frames':[2]}],"
                "'parts':[{'role':'hit','point':[15,0],'clip':'jab','frames':[1]}]}");
    write_sheet("hero.png", "fabecd");
    assert_string_equal(baked_role("hit"), "|||||point:[15,0]|");
    assert_string_equal(audited_flags(), "");
    CHECK_CONTAINS(run_ok("hitbox bake $T/r.json"),
                   "\"jab\": { \"frames\": [2, 3, 4, 5], \"loop\": 2 }");
    check_pinning_again_changes_no_bake();
    const char *recipe = run_ok("tr -d ' \\n\"' <$T/r.json");
    CHECK_CONTAINS(recipe, "jab:{frames:[2-5],loop:2,ms:[10,10,20,30]}},frames:{1:{name:rest}}");
    CHECK_CONTAINS(recipe, "clip:jab,frames:[2]");
}

static void write_atlas(const char *frames)
{
    char entries[2048] = "";
    for (size_t i = 0; frames[i]; i++)
        snprintf(entries + strlen(entries), sizeof entries - strlen(entries),
                 "%s'hero_%zu.png':{'frame':{'x':%d,'y':0,'w':16,'h':16}}", i ? "," : "", i,
                 16 * (frames[i] - 'a'));
    scratch_text("hero.json", quoted("{'frames':{%s},'meta':{'image':'page.png'}}", entries));
}

TEST(a_shape_follows_its_picture_when_names_and_the_arts_clips_shift)
{
    static const char *const places[] = {"'frames':['hero_1']", "'frames':['hero_1.png']",
                                         "'clip':'hero','frames':[1]"};
    for (size_t i = 0; i < HB_COUNT_OF(places); i++) {
        scratch_reset();
        write_sheet("page.png", "abcd");
        write_atlas("abc");
        scratch_text(
            "r.json",
            quoted("{'recipe':1,'art':['hero.json'],'kinds':{'*':{" HIT_ON("%s") "}}}", places[i]));
        run_ok("hitbox edit --pin $T/r.json");
        assert_string_equal(baked_role("hit"), "||" HIT "|");
        write_atlas("adbc");
        assert_string_equal(baked_role("hit"), "|||" HIT "|");
        check_pinning_again_changes_no_bake();
    }
}

TEST(kinds_that_share_an_entry_each_follow_their_own_art)
{
    static const char *const kinds[] = {
        "'*':{" HIT_ON("'frames':[1]") "}",
        "'hero':{" HIT_ON("'frames':[1]") "},'rival':{'like':'hero'}",
        "'rival':{" HIT_ON("'frames':[1]") "},'hero':{'like':'rival'}",
    };
    for (size_t i = 0; i < HB_COUNT_OF(kinds); i++) {
        scratch_reset();
        write_sheet("hero.png", "ab");
        write_sheet("rival.png", "ef");
        write_recipe(kinds[i]);
        run_ok("hitbox edit --pin $T/r.json");
        write_sheet("hero.png", "acb");
        write_sheet("rival.png", "egf");
        check_pinning_again_changes_no_bake();
        assert_string_equal(run_ok("grep -o '\"point\"' $T/r.json"), "\"point\"\n");
        write_sheet("hero.png", "dacb");
        assert_string_equal(baked_role("hit"), "||||" HIT "|||" HIT);
        check_pinning_again_changes_no_bake();
    }
}

TEST(pins_survive_a_new_name_within_a_pattern)
{
    pin("abc", "'*':{" HIT_ON("'frames':[2]") "}");
    run_ok("rm $T/hero.png");
    write_sheet("champion.png", "abdc");
    assert_string_equal(baked_role("hit"), "||||" HIT);
    check_pinning_again_changes_no_bake();
    CHECK(!strstr(run_ok("cat $T/r.json"), "hero"), "the old pins were kept");
}

TEST(a_recipe_that_does_not_bake_is_not_pinned)
{
    pin("abc", "'hero':{" HIT_ON("'frames':[2]") "}");
    run_ok("cd $T && cp r.json .pinned && head -c 60 hero.png >torn.png");
    check_failure(run_shell("hitbox edit --pin $T/r.json"), 1, "torn.png");
    run_ok("cmp $T/r.json $T/.pinned && rm $T/torn.png");
    check_failure(run_shell("hitbox edit --pin $T/r.json -o $T/hero.png"), 2, "would replace");
    check_failure(run_shell("hitbox edit --pin $T/r.json -o $T/./r.json"), 2, "would replace");
    check_failure(run_shell("hitbox edit --pin $T/r.json $T/hero.png"), 2, "give it alone");
    scratch_text("r.json", quoted("{'recipe':1,\n'art':['hero.png'],}"));
    check_failure(run_shell("hitbox edit $T/r.json --no-open"), 1, "r.json: line 2");
    check_failure(run_shell("hitbox edit --pin $T/gone"), 1, "no such file");
    scratch_text("r.json",
                 quoted("{'recipe':1,'art':['hero.png'],'pins':{'hero':{'pictures':['x']}}}"));
    check_failure(run_shell("hitbox bake $T/r.json"), 1, "pins of \"hero\": picture 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_follows_its_picture),
        cmocka_unit_test(clips_times_and_acceptances_follow_too),
        cmocka_unit_test(a_shape_follows_its_picture_when_names_and_the_arts_clips_shift),
        cmocka_unit_test(kinds_that_share_an_entry_each_follow_their_own_art),
        cmocka_unit_test(pins_survive_a_new_name_within_a_pattern),
        cmocka_unit_test(a_recipe_that_does_not_bake_is_not_pinned),
    };
    return RUN_TESTS(tests);
}
