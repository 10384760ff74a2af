// Fitting options and recipes, through the command.
#include "support/command.h"

#include <stdio.h>

// Three frames: a 2x2 block, the same two pixels wider, and nothing.
static const char blob[] =
    "{'version':1,'kinds':{'blob':{'frames':["
    "{'parts':[{'role':'body','mask':{'rows':['##','##']}},{'role':'push','box':[0,0,1,1]}]},"
    "{'parts':[{'role':'body','mask':{'rows':['####','####']}}]},"
    "{'parts':[]}],'clips':{'all':{'frames':[2,1,0]},'one':{'frames':[1]}}}}}";

// Writes JSON that was given with single quotes.
static void scratch_json(const char *name, const char *text)
{
    char json[2048];
    CHECK(strlen(text) < sizeof json, "%s is too long", name);
    for (size_t i = 0; i <= strlen(text); i++)
        json[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    scratch_text(name, json);
}

static void write_recipe(const char *parts)
{
    char text[1024];
    snprintf(text, sizeof text, "{'recipe':1,'art':['blob.json'],'kinds':{'blob':{'parts':[%s]}}}",
             parts);
    scratch_json("blob.json", blob);
    scratch_json("r.json", text);
}

// The parts that a bake gives, as role:shape[numbers] with a bar before each frame.
static const char *baked_parts(const char *arguments)
{
    return run_ok("hitbox bake %s >$T/out && grep -E '\"(parts|role)\":|\"[#.]+\"' $T/out | "
                  "tr -d ' \"{}' | sed 's/parts.*/|/; s/role:\\([a-z]*\\),\\([a-z]*\\):/ \\1:\\2/; "
                  "s/,$//' | tr -d '\\n'",
                  arguments);
}

TEST(options_choose_the_shape)
{
    static const struct {
        const char *options, *parts;
    } cases[] = {
        {"--shape box", "| body:box[0,0,2,2] push:box[0,0,1,1]| body:box[0,0,4,2]|"},
        {"--shape BOX --per kind --bias generous", "| body:box[0,0,4,2] push"},
        {"--shape box --per clip --bias forgiving", "| body:box[0,0,2,2]|"},
        {"--shape box --per kind --bias inside", "| body:box[0,0,2,2]|"},
        {"--shape box --per kind --bias 2:3", "| body:box[0,0,4,2] push"},
        {"--shape bounds --shrink 1", "| body:box[1,0,3,2]|"},
        {"--per kind", "######## push"},
        {"--shape core:2x1", "| body:box[1,0.5,3,1.5]|"},
        {"--shape core:1", "| body:box[1.5,0.5,2.5,1.5]|"},
        {"--shape disc:6", "| body:circle[2,1,3]|"},
        {"--shape tip:right", "| body:point[3.5,1]|"},
        {"--shape tip:-1,0:3", "| body:box[0,0,3,2]|"},
        {"--shape boxes:3", "| body:box[0,0,4,2]|"},
        {"--shape polygon:4", "| body:polygon[[0,0],[4,0],[4,2],[0,2]]|"},
        {"--shape none", "| push:box[0,0,1,1]||"},
    };
    scratch_json("blob.json", blob);
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        char arguments[128];
        snprintf(arguments, sizeof arguments, "$T/blob.json %s", cases[i].options);
        const char *parts = baked_parts(arguments);
        CHECK_CONTAINS(parts, cases[i].parts);
    }
    CHECK_CONTAINS(run_shell("hitbox bake $T/blob.json --shrink 1").err,
                   "kind \"blob\": no \"body\" shape is left on 2 frames");
    CHECK_CONTAINS(run_shell("hitbox bake $T/blob.json --bias inside").err, "applies only to");
    assert_string_equal(run_shell("hitbox bake $T/blob.json --bias inside --shape circle").err, "");
}

TEST(bad_options_are_misuse)
{
    static const char *const cases[] = {
        "--shape boxes",   "--shape boxes:0", "--shape boxes:65", "--shape polygon:2",
        "--shape box:1",   "--shape core",    "--shape core:0x4", "--shape tip",
        "--shape tip:0,0", "--shape tip:up:", "--bias 0:1",       "--bias kind",
        "--shrink -1",     "--per file",
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        check_failure(run_shell("hitbox bake any.png %s", cases[i]), 2, cases[i]);
}

TEST(the_narrowest_parts_win_and_equals_add_up)
{
    write_recipe("{'role':'hurt','point':[9,9],'clip':'all','frames':[0,0]},"
                 "{'role':'hurt','shape':'bounds'},{'role':'hurt','circle':[0,0,5],'note':'x'},"
                 "{'role':'hurt','shape':'none','clip':'one'},"
                 "{'role':'hit','mask':{'at':[7,7],'rows':['#']},'frames':[1]},"
                 "{'role':'body','shape':'none'}");
    assert_string_equal(baked_parts("$T/r.json"),
                        "| push:box[0,0,1,1] hurt:box[0,0,2,2] hurt:circle[0,0,5]"
                        "| hit:maskat:[7,7],rows:[#| hurt:point[9,9]");
}

TEST(tuning_survives_new_art)
{
    scratch_reset();
    run_ok("mkdir $T/art && cp docs/hitboxes/shot.png $T/art/a.png && "
           "cp docs/hitboxes/shot.png $T/art/a.hit.png");
    scratch_json("r.json",
                 "\xef\xbb\xbf{'recipe':1,\r\n\r\n'options':{'origin':[1,1]},'art':['art'],"
                 "'kinds':{'*':{'origin':'center','parts':[{'role':'body','shape':'disc:2'}]},"
                 "'a':{'ms':50,'clips':{'c':{'frames':[0]}},'parts':["
                 "{'role':'body','shape':'bounds'},{'role':'hit','shape':'bounds'},"
                 "{'role':'push','shape':'core:2','pixels':'hit'},"
                 "{'role':'graze','circle':[0,0,9]}]}}}");
    assert_string_equal(baked_parts("$T/r.json --origin 3,3"),
                        "| body:box[-1,-1,3,3] hit:box[-1,-1,3,3] push:box[0,0,2,2] "
                        "graze:circle[0,0,9]");
    CHECK_CONTAINS(run_shell("hitbox bake $T/r.json").err, "\"*\" applies to no kind");

    run_ok("rm $T/art/a.hit.png && cp docs/hitboxes/missile.png $T/art/a.png");
    check_failure(run_shell("hitbox bake $T/r.json"), 1, "part 2: the art has no \"hit\" pixels");
    run_ok("cp $T/art/a.png $T/art/a.hit.png && cp docs/hitboxes/shot.png $T/art/b.png");
    const char *parts = baked_parts("$T/r.json"), *table = run_ok("cat $T/out");
    CHECK_CONTAINS(parts, "| body:box[-1,-1,19,8] ");
    CHECK_CONTAINS(parts, "graze:circle[0,0,9]| body:circle[0,0,1]");
    CHECK_CONTAINS(table, "\"ms\": 50");
    CHECK_CONTAINS(table, "\"c\": { \"frames\": [0] }");

    run_ok("rm $T/art/a.*");
    check_failure(run_shell("hitbox bake $T/r.json"), 1, "r.json: kind \"a\" is not in the art");
}

typedef struct bad_case {
    const char *text, *message;
} bad_case;

TEST(a_bad_recipe_names_the_place_and_cause)
{
    static const bad_case parts[] = {
        {"{'role':'a','shap':'box'}", "kind \"blob\": part 0: unknown key \"shap\""},
        {"{'role':'a','shape':'box','box':[0,0,1,1]}", "unknown key \"box\""},
        {"{'role':'a'}", "expected exactly one shape"},
        {"{'shape':'box'}", "\"role\" is missing"},
        {"{'role':'','shape':'box'}", "part 0: "},
        {"{'role':'a','shape':'cube'}", "\"shape\" is \"cube\": expected one of"},
        {"{'role':'a','shrink':1.5}", "\"shrink\" is \"1.5\""},
        {"{'role':'a','shape':'bounds','bias':'inside'}", "\"bias\" needs a \"shape\" of box"},
        {"{'role':'a','per':null}", "\"per\" must be a string"},
        {"{'role':'a','point':[0,0],'clip':'run'}", "part 0: there is no clip \"run\""},
        {"{'role':'a','point':[0,0],'frames':[3]}", "there is no frame 3; the kind's last is 2"},
        {"{'role':'a','point':[0,0],'clip':'one','frames':[1]}", "the clip's last is 0"},
        {"{'role':'a','point':[0,0],'frames':[]}", "\"frames\" is empty"},
        {"{'role':'a','point':[0,0],'frames':[-1]}", "item 0 is not a frame number"},
        {"7", "part 0: expected an object"},
    };
    static const bad_case wholes[] = {
        {"{'recipe':2,'art':['blob.json']}", "\"recipe\" must be 1"},
        {"{'recipe':1}", "\"art\" is missing"},
        {"{'recipe':1,'art':[]}", "\"art\" is empty"},
        {"{'recipe':1,'art':[{'grid':'8x8'}]}", "art 0: expected a path"},
        {"{'recipe':1,'art':['gone.png']}", "gone.png: cannot open"},
        {"{'recipe':1,'art':['r.json']}", "one recipe cannot name another"},
        {"{'recipe':1,'art':[{'path':'a','margin':1}]}", "need \"grid\""},
        {"{'recipe':1,'art':['a'],'options':{'format':'c'}}", "options: unknown option \"format\""},
        {"{'recipe':1,'art':[{'path':'a','half-x':true}]}", "give it on the command line"},
        {"{'recipe':1,\n'art':[,]}", "r.json: line 2"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(parts); i++) {
        write_recipe(parts[i].text);
        check_failure(run_shell("hitbox bake $T/r.json"), 1, parts[i].message);
    }
    for (size_t i = 0; i < HB_COUNT_OF(wholes); i++) {
        scratch_json("r.json", wholes[i].text);
        check_failure(run_shell("hitbox bake $T/r.json"), 1, wholes[i].message);
    }
}

TEST(no_output_replaces_the_recipe)
{
    write_recipe("");
    check_failure(run_shell("hitbox bake $T/r.json -o $T/r.json"), 2, "would replace");
    check_failure(run_shell("hitbox bake $T/r.json -o $T/x --depfile $T/blob.json"), 2,
                  "would replace");
    check_failure(run_shell("hitbox bake $T/r.json --depfile $T/x.d"), 2, "needs -o");
    CHECK_CONTAINS(run_ok("hitbox info $T/r.json"), "blob: 3 frames");
}

// `build` prints "baked" when it bakes.
static void check_rebuilds(const char *build)
{
    static const struct {
        const char *change;
        bool rebuilds;
    } steps[] = {{"rm -f game.json", true},         {"touch unrelated.png", false},
                 {"touch 'art/a $1 #2.png'", true}, {"touch r.json", true},
                 {"cp art/a*.png art/b.png", true}, {"rm art/b.png", true}};
    for (size_t i = 0; i < HB_COUNT_OF(steps); i++) {
        // Ages everything, rather than wait for the clock.
        const char *out =
            run_ok("cd $T && touch -d 2001-01-01 r.json art art/* && touch -d 2002-01-01 game.json "
                   "&& %s && %s",
                   steps[i].change, build);
        CHECK(!strstr(out, "baked") != steps[i].rebuilds, "%s after %s: %s", build, steps[i].change,
              out);
    }
}

TEST(make_and_ninja_follow_the_depfile)
{
    scratch_reset();
    run_ok("mkdir $T/art && cp docs/hitboxes/shot.png $T/art/'a $1 #2.png'");
    scratch_json("r.json", "{'recipe':1,'art':['art']}");
    scratch_text("Makefile",
                 "game.json:\n\t@hitbox bake r.json -o $@ --depfile $@.d && echo baked\n"
                 "-include game.json.d\n");
    scratch_text("build.ninja", "rule bake\n"
                                "  command = hitbox bake r.json -o $out --depfile $out.d\n"
                                "  description = baked\n  depfile = $out.d\n"
                                "build game.json: bake\n");
    check_rebuilds("MAKEFLAGS= make");
    check_rebuilds("ninja");
    run_ok("cp docs/hitboxes/shot.png $T/art/'a;b.png'");
    check_failure(run_shell("hitbox bake $T/r.json -o $T/x --depfile $T/x.d"), 1, "cannot hold");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_choose_the_shape),
        cmocka_unit_test(bad_options_are_misuse),
        cmocka_unit_test(the_narrowest_parts_win_and_equals_add_up),
        cmocka_unit_test(tuning_survives_new_art),
        cmocka_unit_test(a_bad_recipe_names_the_place_and_cause),
        cmocka_unit_test(no_output_replaces_the_recipe),
        cmocka_unit_test(make_and_ninja_follow_the_depfile),
    };
    return RUN_TESTS(tests);
}
