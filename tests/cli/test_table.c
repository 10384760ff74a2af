#include "pictures.h"

#define WITH_KIND(kind) "{\"version\":1,\"kinds\":{\"k\":" kind "}}"
#define WITH_PART(part) WITH_KIND("{\"frames\":[{\"parts\":[{\"role\":\"r\"," part "}]}]}")

TEST(tables_round_trip_exactly)
{
    static const char table[] =
        "{\"version\":1,\"kinds\":{\"z\\\"\\u000aé\":{\"frames\":[{\"size\":[32,24],\"origin\":[16."
        "5,12],"
        "\"ms\":16.666666,\"parts\":[{\"role\":\"hurt\",\"box\":[-4,-3,4,16383.99609375]},"
        "{\"role\":\"graze\",\"circle\":[0,0,20]},{\"role\":\"hit\",\"point\":[-0.00390625,0]},"
        "{\"role\":\"hit\",\"capsule\":[0,0,30,0,2]},{\"role\":\"push\",\"polygon\":[[-8,8],[0,-8],"
        "[8,8]]},"
        "{\"role\":\"body\",\"mask\":{\"at\":[-2,-1],\"rows\":[\"....\",\".##.\"]}},"
        "{\"role\":\"body\",\"mask\":{\"at\":[0,0],\"rows\":[\".\"]}}]},{\"parts\":[]}],"
        "\"clips\":{\"idle\":{\"frames\":[0,1],\"loop\":1},\"die\":{\"frames\":[1]}}},"
        "\"a\":{\"frames\":[{\"parts\":[]}]}}}";
    scratch_text("table.json", table);
    assert_string_equal(run_packed("hitbox bake $T/table.json"), table);
    assert_string_equal(
        run_packed(
            "{ printf '\\357\\273\\277\\r\\n'; cat $T/table.json; } | hitbox bake /dev/stdin"),
        table);
    run_ok(
        "hitbox bake examples/art/ship.png -o $T/a.json && hitbox bake $T/a.json | cmp $T/a.json");
}

TEST(concave_polygons_are_split)
{
    scratch_text("dart.json", WITH_PART("\"polygon\":[[0,-8],[8,8],[0,0],[-8,8]]"));
    CHECK_CONTAINS(run_ok("hitbox info $T/dart.json"), "2 parts");
}

TEST(roles_that_look_alike_get_a_warning)
{
    scratch_text("alike.json", WITH_PART("\"point\":[0,0]},{\"role\":\"R \",\"point\":[0,0]"));
    check_failure(run_shell("hitbox bake $T/alike.json"), 0, "\"r\" and \"R \" look alike");
}

TEST(bad_tables_name_the_place)
{
    static const char *const cases[][2] = {
        {"// a comment\n{}", "bad.json: line 1"},
        {"\xff\xfe{", "UTF-16"},
        {"{\"version\":1,\n\"kinds\":{", "bad.json: line 2"},
        {"{\"version\":1,\"kinds\":{},\n\"kinds\":{}}", "duplicate"},
        {"{\"version\":3,\"kinds\":{}}", "\"version\" must be 1"},
        {"{\"kinds\":{}}", "\"version\" is missing"},
        {"{\"version\":1}", "\"kinds\""},
        {"{\"a\":[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "limit of 64"},
        {WITH_KIND("{\"frames\":[]}"), "bad.json: kind \"k\": there are 0 frames"},
        {WITH_KIND("{\"frames\":[{\"parts\":[],\"mss\":1}]}"), "frame 0: unknown key \"mss\""},
        {WITH_KIND("{\"frames\":[{\"parts\":[]}],\"clips\":{\"c\":{\"frames\":[1]}}}"),
         "clip \"c\""},
        {WITH_PART("\"box\":[0,0,1]"), "bad.json: kind \"k\": frame 0: part 0: \"box\" must"},
        {WITH_PART("\"point\":[0,1e300]"), "16384"},
        {WITH_PART("\"circle\":[0,0,-1]"), "negative"},
        {WITH_PART("\"point\":[0,0],\"circle\":[0,0,1]"), "exactly one shape"},
        {WITH_PART("\"mask\":{\"rows\":[\"##\",\"#\"]}"), "row 1 is 1 wide"},
        {WITH_PART("\"mask\":{\"rows\":[\"#x\"]}"), "row 0"},
        {WITH_PART("\"mask\":{\"at\":[0.5,0],\"rows\":[\"#\"]}"), "whole pixels"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        scratch_text("bad.json", cases[i][0]);
        check_failure(run_shell("hitbox bake $T/bad.json"), 1, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_round_trip_exactly),
        cmocka_unit_test(concave_polygons_are_split),
        cmocka_unit_test(roles_that_look_alike_get_a_warning),
        cmocka_unit_test(bad_tables_name_the_place),
    };
    return RUN_TESTS(tests);
}
