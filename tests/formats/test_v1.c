// Files of version 1, which every later release must open whole.
#include "compile/level/level.h"
#include "formats/checks.h"
#include "formats/sample/game.h"
#include "import/rig/rig.h"
#include "support/command.h"

#define V1 FORMATS_FOLDER "/v1/"

static void check_ship(const hb_kind *ship)
{
    assert_string_equal(ship->name, "ship");
    assert_true(ship->frame_count == 3 && ship->clip_count == 2);
    const hb_frame *frames = ship->frames;
    assert_true(frames[0].width == 8 && frames[0].height == 6);
    assert_true(frames[0].origin.x == 4 && frames[0].origin.y == 3);
    assert_true(frames[0].ms == 100 && frames[1].ms == 50);
    assert_true(frames[0].part_count == 2 && frames[1].part_count == 2 && !frames[2].part_count);
    check_part(&frames[0], 0, "hurt", hb_box(-4, -3, 4, 3.5F));
    check_part(&frames[0], 1, "graze", hb_circle(0, 0, 20));
    const hb_mask *mask = frames[1].parts[0].shape.mask;
    check_part(&frames[1], 0, "hurt", hb_pixels(mask, -2, -1));
    assert_true(hb_mask_width(mask) == 4 && hb_mask_height(mask) == 3);
    for (int i = 0; i < 12; i++)
        assert_int_equal(hb_mask_get(mask, i % 4, i / 4), ".##.#####..#"[i] == '#');
    check_part(&frames[1], 1, "hit", hb_polygon((hb_vec2[]){{0, -2}, {9, 0}, {0, 2}}, 3));
    check_clip(&ship->clips[0], "fly", (int[]){2, 0, 1}, 3, 1);
    check_clip(&ship->clips[1], "die", (int[]){2}, 1, -1);
}

TEST(a_table_opens_in_both_forms)
{
    static const char *const paths[] = {V1 "table.json", V1 "table.hbx"};
    for (size_t i = 0; i < HB_COUNT_OF(paths); i++) {
        hb_table *table = open_table(paths[i]);
        assert_int_equal(hb_table_kind_count(table), 2);
        check_ship(hb_table_kind(table, 0));
        const hb_kind *shot = hb_table_kind(table, 1);
        assert_string_equal(shot->name, "shot");
        assert_int_equal(shot->frame_count, 2);
        check_part(&shot->frames[0], 0, "hit", hb_point(0.5F, 0.25F));
        check_part(&shot->frames[1], 0, "hit", hb_capsule(-3, 0, 3, 0, 1));
        hb_table_destroy(table);
    }
}

TEST(a_recipe_opens)
{
    hb_table *table = open_table(V1 "recipe.json");
    const hb_kind *kind = hb_table_kind(table, hb_table_find_kind(table, "sheet"));
    CHECK(kind && kind->frame_count == 2 && kind->clip_count == 2, "the kind has changed");
    assert_true(kind->frames[0].part_count == 1 && kind->frames[1].part_count == 2);
    for (int i = 0; i < 2; i++) {
        assert_true(kind->frames[i].ms == 40 && kind->frames[i].origin.x == 2);
        check_part(&kind->frames[i], 0, "hurt", hb_box(-2, -2, 2, 2));
    }
    check_part(&kind->frames[1], 1, "hit", hb_box(1, -2, 5, 0));
    check_clip(&kind->clips[1], "kick", (int[]){1, 0}, 2, 0);
    hb_table_destroy(table);
}

TEST(a_compiled_map_opens)
{
    static const hb_cell cells[2][12] = {{0, 0, 0, 8, 0, 0, 7, 0, 6, 6, 6, 7 | HB_CELL_FLIP_X},
                                         {4, 0, 0, 0, 0, 0, 0, 5}};
    static const struct {
        hb_vec2 at;
        const char *role;
    } probes[] = {
        {{1, 17}, "solid"}, {{23, 15}, "solid"},  {{17, 9}, NULL},    {{25, 23}, "solid"},
        {{31, 17}, NULL},   {{25, 1}, "one_way"}, {{25, 2}, NULL},    {{3, 4}, "solid"},
        {{2, 4}, NULL},     {{29, 15}, "solid"},  {{44, 4}, "water"}, {{40, 0}, NULL},
    };
    hb_map *map;
    CHECK_OK(art_load_map(V1 "level.hbm", NULL, &map, NULL));
    const hb_map_info info = hb_map_get_info(map);
    assert_true(info.cell_width == 8 && info.cell_height == 8 && info.tile_count == 10);
    assert_true(info.layer_count == 2 && info.object_count == 1 && info.role_count == 3);
    for (int layer = 0; layer < 2; layer++) {
        assert_string_equal(hb_map_layer_name(map, layer), layer ? "rubble" : "ground");
        for (int i = 0; i < 12; i++)
            assert_int_equal(hb_map_get(map, layer, i % 4, i / 4), cells[layer][i]);
    }
    const hb_shape point = hb_point(0, 0);
    for (size_t i = 0; i < HB_COUNT_OF(probes); i++) {
        hb_map_part part = {.role = -1};
        hb_map_overlap(map, &point, probes[i].at, 0, &part, 1);
        CHECK(part.role == hb_map_find_role(map, probes[i].role), "probe %zu", i);
    }
    hb_map_destroy(map);
}

TEST(a_rig_opens_in_both_forms)
{
    static const char *const paths[] = {V1 "rig.json", V1 "rig.hbr"};
    static const char *const bones[] = {"hips", "spine", "head", "hand"};
    static const char *const zones[] = {"head", "chest", "body"};
    static const hb_rig_part parts[] = {
        {1, "chest", "hurt", {HB_SOLID_CAPSULE, .b = {0, 0.5F, 0}, .radius = 0.25F}, 0},
        {2, "head", "hurt", {HB_SOLID_SPHERE, .a = {0, 1, 0}, .radius = 0.125F}, 0},
        {3,
         "body",
         "block",
         {HB_SOLID_BOX, {1, 0, 0}, .half_size = {0.25F, 0.5F, 0.125F}, .rotation = {0, 1, 0, 0}},
         0},
    };
    for (size_t form = 0; form < HB_COUNT_OF(paths); form++) {
        hb_rig *rig;
        CHECK_OK(art_load_rig(paths[form], NULL, &rig, NULL));
        const hb_rig_desc *found = hb_rig_describe(rig);
        assert_true(found->bone_count == 4 && found->zone_count == 3 && found->part_count == 3);
        for (int i = 0; i < 4; i++)
            assert_string_equal(found->bones[i], bones[i]);
        for (int i = 0; i < 3; i++) {
            assert_string_equal(found->zones[i], zones[i]);
            assert_int_equal(found->parts[i].bone, parts[i].bone);
            assert_string_equal(found->parts[i].zone, parts[i].zone);
            assert_string_equal(found->parts[i].role, parts[i].role);
            assert_memory_equal(&found->parts[i].solid, &parts[i].solid, sizeof(hb_solid));
        }
        hb_rig_destroy(rig);
    }
}

TEST(a_scene_opens)
{
    assert_string_equal(run_ok("hitbox run '" V1 "scene.json' | cut -d, -f1-6 | tr -d '\"{}[]'"),
                        "step:0,event:begin,a:t,b:p,roles:hit,graze\n"
                        "step:1,event:begin,a:p,b:map,roles:hurt,solid\n"
                        "step:1,event:begin,a:s,b:p,roles:hit,hurt\n"
                        "step:1,event:end,a:t,b:p,roles:hit,graze\n"
                        "step:1,event:begin,a:t,b:p,roles:hit,graze\n"
                        "step:2,event:end,a:p,b:map,roles:hurt,solid\n"
                        "step:2,event:end,a:s,b:p,roles:hit,hurt\n"
                        "step:2,event:end,a:t,b:p,roles:hit,graze\n");
}

TEST(a_snapshot_opens_and_the_game_goes_on)
{
    sample_game played, restored;
    size_t size;
    const char *bytes = read_whole_file(V1 "world.snapshot", &size);
    CHECK_OK(sample_open(&played, NULL));
    CHECK_OK(sample_play(&played, NULL));
    CHECK_OK(sample_open(&restored, NULL));
    CHECK_OK(hb_world_restore(restored.world, bytes, size, NULL));
    memcpy(restored.tags, played.tags, sizeof played.tags);
    assert_int_equal(hb_map_get(restored.map, 0, 0, 1), 2 | HB_CELL_FLIP_Y);

    const unsigned types = check_same_step(played.world, restored.world);
    assert_int_equal(types, 1 << HB_BEGIN | 1 << HB_STAY | 1 << HB_END);
    sample_close(&played);
    sample_close(&restored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_opens_in_both_forms),
        cmocka_unit_test(a_recipe_opens),
        cmocka_unit_test(a_compiled_map_opens),
        cmocka_unit_test(a_rig_opens_in_both_forms),
        cmocka_unit_test(a_scene_opens),
        cmocka_unit_test(a_snapshot_opens_and_the_game_goes_on),
    };
    return RUN_TESTS(tests);
}
