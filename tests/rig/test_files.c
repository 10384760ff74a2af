// Rig files, which need no Assimp.
#include "compile/rig/fit.h"
#include "support/command.h"

static const char knight[] = "{ \"version\": 1,\n"
                             "  \"zones\": [\"head\", \"body\"],\n"
                             "  \"parts\": [\n"
                             "    { \"bone\": \"spine\", \"zone\": \"body\", \"role\": \"hurt\", "
                             "\"capsule\": [0, 0, 0, 0, 0.4, -0.001, 0.18] },\n"
                             "    { \"bone\": \"t\\\"ête\", \"zone\": \"head\", \"role\": "
                             "\"hurt\", \"sphere\": [0, 0.1, 0, 0.12] },\n"
                             "    { \"bone\": \"spine\", \"zone\": \"body\", \"role\": \"block\", "
                             "\"box\": [1, 2, 3, 4, 5, 6], \"rotation\": [0, 0.7, 0, 0.7] } ],\n"
                             "  \"bones\": [\n"
                             "    \"spine\",\n"
                             "    \"t\\\"ête\" ] }\n";

TEST(json_goes_to_the_compiled_form_and_back)
{
    scratch_text("knight.json", knight);
    run_ok("hitbox bake $T/knight.json -o $T/knight.hbr");
    assert_string_equal(run_ok("hitbox bake $T/knight.hbr"), knight);

    run_ok("hitbox bake $T/knight.json --format hbx | cmp - $T/knight.hbr");
    check_failure(run_shell("hitbox bake $T/knight.json -o $T/knight.h"), 2, "JSON or .hbr");

    size_t size;
    const char *bytes = read_whole_file(scratch_path("knight.hbr"), &size);
    hb_rig *rig;
    CHECK_OK(hb_rig_load(bytes, size, NULL, &rig, NULL));
    const hb_rig_part *shield = &hb_rig_describe(rig)->parts[2];
    assert_true(shield->solid.a.z == 3 && shield->solid.half_size.x == 4 && shield->bone == 0);
    assert_int_equal(hb_rig_describe(rig)->parts[1].bone, 1);
    hb_rig_destroy(rig);

    assert_string_equal(run_ok("hitbox info $T/knight.hbr"),
                        "bones: 2\nparts: 3\nzones: head (1), body (2)\n");
    assert_string_equal(run_ok("hitbox info --json $T/knight.json"),
                        "{\"bones\":2,\"parts\":3,\"zones\":[{\"name\":\"head\",\"parts\":1},"
                        "{\"name\":\"body\",\"parts\":2}]}\n");
    check_failure(run_shell("hitbox show $T/knight.json -o $T/a.png"), 2, "MODEL RIG");
    check_failure(run_shell("hitbox bake $T/knight.json $T/knight.hbr"), 2, "one rig");
}

TEST(a_fault_is_named_with_its_place)
{
    static const struct {
        const char *edit, *message;
    } cases[] = {
        {"s/\"version\": 1/\"version\": 2/", "bad.json: the rig is version 2"},
        {"s/\"bone\": \"spine\"/\"bone\": \"tail\"/", "part 0: bone \"tail\" is not in \"bones\""},
        {"s/0.12]/-1]/", "part 1: the radius is -1"},
        {"s/, 0.12]/]/", "part 1: \"sphere\""},
        {"s/\"sphere\"/\"ball\"/", "ball"},
        {"s/\"rotation\"/\"sphere\"/", "part 2: it needs one of"},
        {"s/\"box\"/\"capsule\"/", "only a box"},
        {"s/\\[\"head\"/[7/", "\"zones\": item 0 must be a string"},
        {"s/0.18] },/0.18] }/", "line 5"},
    };
    scratch_text("knight.json", knight);
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        check_failure(run_shell("sed '%s' $T/knight.json >$T/bad.json; hitbox bake $T/bad.json",
                                cases[i].edit),
                      1, cases[i].message);
    check_failure(run_shell("hitbox bake $T/knight.json -o $T/cut.hbr; truncate -s 60 $T/cut.hbr; "
                            "hitbox info $T/cut.hbr"),
                  1, "cut.hbr: ");
}

TEST(zones_are_guessed_from_common_bone_names)
{
    static const struct {
        const char *name, *zone;
        bool is_detail;
    } cases[] = {
        {"mixamorig:Head", "head", false},
        {"mixamorig:LeftUpLeg", "leg", false},
        {"mixamorig:RightHandRing2", "arm", true},
        {"Bip01 L Forearm", "arm", false},
        {"Bip01_R_Calf", "leg", false},
        {"upperarm_l", "arm", false},
        {"middle_01_l", "", true},
        {"DEF-spine.003", "chest", false},
        {"Spine_Middle", "chest", false},
        {"HIPS", "stomach", false},
        {"Hip_L", "leg", false},
        {"lthigh", "leg", false},
        {"RShoulder", "arm", false},
        {"Armature_Bone", "", false},
        {"Rear", "", false},
        {"Tail06", "tail", false},
        {"eye.L", "head", true},
        {"頭", "", false},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const art_bone_guess guess = art_guess_bone(cases[i].name);
        const char *zone = guess.zone ? guess.zone : "";
        CHECK(strcmp(zone, cases[i].zone) == 0 && guess.is_detail == cases[i].is_detail,
              "%s: zone \"%s\", detail %d", cases[i].name, zone, guess.is_detail);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_goes_to_the_compiled_form_and_back),
        cmocka_unit_test(a_fault_is_named_with_its_place),
        cmocka_unit_test(zones_are_guessed_from_common_bone_names),
    };
    return RUN_TESTS(tests);
}
