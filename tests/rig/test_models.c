// Fitting, drawing and auditing skinned models. runner.gltf is a figure 1.81 tall, with 21 bones
// and one clip, "run", of a second.
#include "compile/rig/fit.h"
#include "import/assimp/assimp.h"
#include "import/picture/picture.h"
#include "import/rig/rig.h"
#include "inspect/rig/review.h"
#include "support/command.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define RUNNER "tests/rig/runner.gltf"
#define DEBIAN_MODELS "/usr/share/assimp/models/"

typedef struct figure {
    art_model model;
    hb_rig *rig;
    art_puppet puppet;
} figure;

// With a NULL `rig_path`, the rig is fitted.
static void open_figure(figure *made, const char *path, const char *rig_path)
{
    hb_error error;
    *made = (figure){0};
    CHECK(!art_load_model(path, NULL, &made->model, &error), "%s", error.message);
    CHECK(!(rig_path ? art_load_rig(rig_path, NULL, &made->rig, &error)
                     : art_fit_rig(&made->model, ART_DEFAULT_RIG_PARTS, NULL, &made->rig, &error)),
          "%s", error.message);
    CHECK_OK(art_puppet_open(&made->puppet, &made->model, made->rig, NULL));
}

static void close_figure(figure *made)
{
    art_puppet_close(&made->puppet);
    hb_rig_destroy(made->rig);
    art_arena_free(&made->model.arena);
}

static void check_fair(figure *judged)
{
    const art_animation *clip = &judged->model.animations[0];
    art_ray_tally tally = {0};
    for (int i = 0; i < 2; i++) {
        CHECK_OK(art_puppet_pose(&judged->puppet, clip, clip->seconds * (i + 1) / 3.3, NULL));
        CHECK_OK(art_audit_pose(&judged->puppet, "hurt", &tally, NULL));
    }
    assert_true(tally.missed < (tally.both + tally.missed) / 10);
    assert_true(tally.phantom < (tally.both + tally.phantom) / 5);
}

static const char *zone_at(const figure *shot, float x, float y)
{
    hb_stage_hit hit;
    CHECK_OK(hb_stage_ray_first(shot->puppet.stage, &(hb_ray3){{x, y, 9}, {0, 0, -1}, 99, 0}, NULL,
                                &hit, NULL));
    return hit.rig ? hb_rig_describe(hit.rig)->zones[hit.zone] : "none";
}

TEST(the_runner_gets_a_fair_rig_with_zones_and_no_fingers)
{
    run_ok("hitbox rig " RUNNER " -o $T/runner.hbr");
    figure runner;
    open_figure(&runner, RUNNER, scratch_path("runner.hbr"));
    const hb_rig_desc *rig = hb_rig_describe(runner.rig);
    assert_int_equal(rig->bone_count, 21);
    assert_int_equal(hb_rig_find_bone(runner.rig, "RightFoot"), 20);
    assert_int_equal(rig->part_count, 17);
    for (int i = 0; i < rig->part_count; i++)
        assert_null(strchr(rig->bones[rig->parts[i].bone], '1'));

    CHECK_OK(art_puppet_pose(&runner.puppet, NULL, 0, NULL));
    assert_string_equal(zone_at(&runner, 0, 1.7F), "head");
    assert_string_equal(zone_at(&runner, 0, 1.35F), "chest");
    assert_string_equal(zone_at(&runner, 0.84F, 1.44F), "arm");
    assert_string_equal(zone_at(&runner, -0.1F, 0.3F), "leg");
    assert_string_equal(zone_at(&runner, 0, 0.3F), "none");
    CHECK_OK(art_puppet_pose(&runner.puppet, &runner.model.animations[0], 0.3, NULL));
    assert_string_equal(zone_at(&runner, 0.84F, 1.44F), "none");
    check_fair(&runner);
    close_figure(&runner);

    assert_string_equal(run_ok("hitbox rig " RUNNER " --parts 3 | grep -c '\"bone\"'"), "3\n");
    CHECK_CONTAINS(run_ok("hitbox info $T/runner.hbr " RUNNER), "clip 0: run, 1.00 s");
}

static const char *write_ball(const char *bone, double radius)
{
    run_ok("echo '{\"version\": 1, \"bones\": [\"%s\"], \"parts\": [{\"bone\": \"%s\", "
           "\"sphere\": [0, 0, 0, %g]}]}' >$T/ball.json",
           bone, bone, radius);
    return scratch_path("ball.json");
}

TEST(the_audit_counts_what_geometry_says_it_must)
{
    // This sphere swallows the mesh. Each grid is 1.08 times as wide as the sphere's box, which is
    // wider by the square root of 2 in the two views from its corners.
    figure ball;
    art_ray_tally tally = {0};
    open_figure(&ball, RUNNER, write_ball("Hips", 2));
    CHECK_OK(art_puppet_pose(&ball.puppet, NULL, 0, NULL));
    CHECK_OK(art_audit_pose(&ball.puppet, "hurt", &tally, NULL));
    const double disc = M_PI * pow(64 / 1.08, 2);
    assert_true(tally.missed == 0 && tally.both > 500);
    assert_true(fabs((double)(tally.both + tally.phantom) / disc - 4) < 0.02);
    close_figure(&ball);

    tally = (art_ray_tally){0};
    open_figure(&ball, RUNNER, write_ball("Hips", 0.05));
    CHECK_OK(art_puppet_pose(&ball.puppet, NULL, 0, NULL));
    CHECK_OK(art_audit_pose(&ball.puppet, "hurt", &tally, NULL));
    assert_true(tally.phantom == 0 && tally.both > 0 && tally.missed > 20 * tally.both);
    close_figure(&ball);
}

TEST(the_audit_command_reports_shares_and_holds_them_to_limits)
{
    write_ball("Hips", 0.05);
    const char *const audit = "hitbox audit " RUNNER " $T/ball.json";
    const command_result result = run_shell("%s --json --max-phantom 1%% --max-missed 50%%", audit);
    check_failure(result, 1, "is missed; the limit is 50%");
    CHECK_CONTAINS(result.out, "{\"kind\":\"run\",\"frame\":11,\"time\":1,\"role\":\"hurt\",");
    CHECK_CONTAINS(result.out, "\"phantom_share\":0.0000,\"missed_share\":0.9");
    CHECK_CONTAINS(run_ok("%s --max-phantom 1%%", audit), "phantom  missed  clip\n   0.0%   9");
    check_failure(run_shell("%s --role block", audit), 1, "the role \"block\"");
    check_failure(run_shell("%s --max-missed 5", audit), 2, "as a share");
    check_failure(run_shell("%s --html $T/a.html", audit), 2, "--html is for 2D art");
}

TEST(show_draws_the_moment_that_is_asked_for)
{
    write_ball("Head", 0.1);
    run_ok("show() { hitbox show " RUNNER " $T/ball.json \"$@\"; }; "
           "show --time 0.25 -o $T/a.png && show --clip run --time .25 -o $T/b.png && "
           "show -o $T/c.png && cmp $T/a.png $T/b.png && ! cmp -s $T/a.png $T/c.png");
    assert_memory_equal(read_whole_file(scratch_path("a.png"), NULL), "\x89PNG", 4);
    const char *const show = "hitbox show " RUNNER " $T/ball.json -o $T/d.png";
    check_failure(run_shell("%s --time 2", show), 1, "clip \"run\" ends at 1.00 s");
    check_failure(run_shell("%s --time soon", show), 2, "--time soon");
    check_failure(run_shell("%s --clip walk", show), 1, "there is no clip walk");
    write_ball("Tail", 0.1);
    check_failure(run_shell("%s", show), 1, "bone \"Tail\", which the model does not have");
}

// The colour at the middle of the front view, where a ball in `zone` hides the runner's middle.
static uint32_t colour_of_zone(const char *zone, const char *zones)
{
    run_ok("echo '{\"version\": 1, \"bones\": [\"Hips\"], \"zones\": [%s], \"parts\": [{\"bone\": "
           "\"Hips\", \"zone\": \"%s\", \"sphere\": [0, 0, 0, 2]}]}' >$T/ball.json; "
           "hitbox show " RUNNER " $T/ball.json -o $T/zone.png",
           zones, zone);
    art_sprite store = {0};
    art_image image;
    CHECK_OK(art_load_picture(scratch_path("zone.png"), &(art_options){0}, &store, &image, NULL));
    uint32_t colour;
    memcpy(&colour, image.rgba + 300 * image.stride + (size_t)268 * 4, sizeof colour);
    art_sprite_free(&store);
    return colour;
}

TEST(a_zone_has_the_same_colour_in_every_rig)
{
    const uint32_t head = colour_of_zone("head", "\"head\"");
    assert_int_equal(colour_of_zone("head", "\"visor\", \"leg\", \"head\""), head);
    assert_int_not_equal(colour_of_zone("body", "\"body\""), head);
    assert_int_not_equal(colour_of_zone("visor", "\"visor\", \"head\""), head);
}

TEST(a_depfile_lists_the_rig_and_never_replaces_it)
{
    write_ball("Hips", 1);
    const char *const bake = "hitbox bake $T/ball.json -o $T/ball.hbr --depfile";
    check_failure(run_shell("%s $T/ball.json", bake), 2, "the depfile would replace");
    CHECK_CONTAINS(run_ok("%s $T/ball.d && cat $T/ball.d", bake), "ball.json");
}

static hb_vec3 sum_of_vertices(const char *path, double seconds)
{
    art_model model = {0};
    CHECK_OK(art_load_model(path, NULL, &model, NULL));
    CHECK_OK(art_pose_model(&model, model.animations, seconds, NULL));
    hb_vec3 sum = {0, 0, 0};
    for (int i = 0; i < model.vertex_count; i++)
        sum = hb_vec3_add(sum, model.vertices[i]);
    art_arena_free(&model.arena);
    return sum;
}

TEST(a_step_sampler_holds_its_key)
{
    run_ok("sed -E 's/\"input\" *:/\"interpolation\": \"STEP\", &/g' " RUNNER " >$T/step.gltf");
    const hb_vec3 start = sum_of_vertices(RUNNER, 0), blended = sum_of_vertices(RUNNER, 0.02);
    const hb_vec3 held = sum_of_vertices(scratch_path("step.gltf"), 0.02);
    const hb_vec3 later = sum_of_vertices(scratch_path("step.gltf"), 0.3);
    assert_memory_equal(&held, &start, sizeof held);
    assert_memory_not_equal(&blended, &start, sizeof held);
    assert_memory_not_equal(&later, &start, sizeof held);
}

TEST(a_models_other_files_are_listed_and_never_replaced)
{
    run_ok("sed -nE 's/.*base64,([^\"]*)\".*/\\1/p' " RUNNER " | base64 -d >$T/mesh.bin && "
           "sed -E 's/\"data:[^\"]*\"/\"mesh.bin\"/' " RUNNER " >$T/split.gltf");
    CHECK_CONTAINS(run_ok("cd $T; hitbox bake split.gltf -o r.hbr --depfile r.d && cat r.d"),
                   "mesh.bin");
    check_failure(run_shell("hitbox rig $T/split.gltf -o $T/mesh.bin"), 1, "would replace");
}

TEST(a_model_that_cannot_be_rigged_says_why)
{
    static const struct {
        const char *edit, *message;
    } cases[] = {
        {"s/, \"skin\": 0//", "bad.gltf: the model has no skin"},
        {"s/\"RightArm\"/\"LeftArm\"/", "\"LeftArm\""},
        {"s/\"name\": \"Head\"/&, \"scale\": [1, 0, 1]/", "bone \"Head\" is flat"},
        {"s/\"name\": \"Head\"/&, \"scale\": [1e30, 1, 1]/", "bone \"Head\" puts a vertex at"},
        {"20q", "Assimp cannot read it"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++)
        check_failure(run_shell("sed '%s' " RUNNER " >$T/bad.gltf; hitbox rig $T/bad.gltf -o $T/no",
                                cases[i].edit),
                      1, cases[i].message);
    assert_int_not_equal(access(scratch_path("no"), F_OK), 0);
    check_failure(run_shell("hitbox rig $T/absent.glb"), 1, "absent.glb");
    check_failure(run_shell("hitbox rig " RUNNER " --parts 65"), 2, "--parts 65");
    check_failure(run_shell("hitbox rig %s --parts 3", write_ball("Hips", 1)), 2, "this is a rig");
    check_failure(run_shell("hitbox bake " RUNNER " --shape box"), 2, "--shape is for 2D art");
    check_failure(run_shell("cp " RUNNER " $T/r.gltf; hitbox rig $T/r.gltf -o $T/r.gltf"), 2,
                  "would replace");
}

TEST(other_peoples_models_get_fair_rigs)
{
    static const char *const models[] = {DEBIAN_MODELS "X/BCN_Epileptic.X",
                                         DEBIAN_MODELS "FBX/huesitos.fbx",
                                         DEBIAN_MODELS "Collada/box_nested_animation.dae"};
    if (access(DEBIAN_MODELS, F_OK) != 0)
        skip();
    for (size_t i = 0; i < HB_COUNT_OF(models); i++) {
        figure theirs;
        open_figure(&theirs, models[i], NULL);
        check_fair(&theirs);
        assert_int_equal(hb_rig_find_zone(theirs.rig, i ? "body" : "head"), 0);
        close_figure(&theirs);
    }
    CHECK_CONTAINS(run_ok("hitbox info '" DEBIAN_MODELS "MDL/MDL (HL1)/man.mdl'"), "bones: 6");
    check_failure(run_shell("hitbox rig " DEBIAN_MODELS "Collada/lights.dae"), 1, "has no skin");
}

int main(void)
{
    art_model model = {0};
    hb_error error;
    const bool lacks_assimp =
        art_load_model(RUNNER, NULL, &model, &error) && strstr(error.message, "install Assimp");
    art_arena_free(&model.arena);
    if (lacks_assimp) {
        print_message("%s\n", error.message);
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_runner_gets_a_fair_rig_with_zones_and_no_fingers),
        cmocka_unit_test(the_audit_counts_what_geometry_says_it_must),
        cmocka_unit_test(the_audit_command_reports_shares_and_holds_them_to_limits),
        cmocka_unit_test(show_draws_the_moment_that_is_asked_for),
        cmocka_unit_test(a_zone_has_the_same_colour_in_every_rig),
        cmocka_unit_test(a_depfile_lists_the_rig_and_never_replaces_it),
        cmocka_unit_test(a_step_sampler_holds_its_key),
        cmocka_unit_test(a_models_other_files_are_listed_and_never_replaced),
        cmocka_unit_test(a_model_that_cannot_be_rigged_says_why),
        cmocka_unit_test(other_peoples_models_get_fair_rigs),
    };
    return RUN_TESTS(tests);
}
