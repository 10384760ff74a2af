// Files of version 2, which every later release must open whole.
#include "formats/checks.h"
#include "formats/sample/quest.h"
#include "support/command.h"

#define V2 FORMATS_FOLDER "/v2/"

static void check_number(const hb_data *data, const char *key, hb_property_type type, double number)
{
    for (const hb_property *it = data->properties; it < data->properties + data->count; it++)
        if (strcmp(it->key, key) == 0 && it->type == type && it->number == number)
            return;
    fail_msg("\"%s\" is not %g", key, number);
}

static void check_text(const hb_data *data, const char *key, const char *expected)
{
    const char *text;
    CHECK_OK(hb_data_text(data, key, &text, NULL));
    assert_string_equal(text, expected);
}

static void check_knight(const hb_kind *knight, const hb_kind_labels *labels)
{
    assert_true(knight->frame_count == 2 && knight->clip_count == 2 && labels->data.count == 3);
    check_number(&labels->data, "health", HB_PROPERTY_NUMBER, 100);
    check_number(&labels->data, "boss", HB_PROPERTY_BOOL, 0);
    check_text(&labels->data, "title", "Sir Émile");
    check_clip(&knight->clips[0], "swing", (int[]){0, 1}, 2, -1);
    check_number(&labels->clips[0], "cancel", HB_PROPERTY_NUMBER, 1e300);
    assert_int_equal(labels->clips[1].count, 0);

    const hb_frame_labels *guard = &labels->frames[0], *cut = &labels->frames[1];
    assert_string_equal(guard->frame.name, "guard");
    check_number(&guard->frame.data, "armour", HB_PROPERTY_NUMBER, 0.1);
    check_part(&knight->frames[0], 1, "mark", hb_point(4, -5));
    assert_string_equal(guard->parts[1].name, "hand");
    assert_true(!*guard->parts[0].name && !*cut->frame.name && !cut->frame.data.count);
    check_part(&knight->frames[1], 0, "hit", hb_capsule(0, 0, 14, 0, 1));
    assert_string_equal(cut->parts[0].name, "edge");
    check_number(&cut->parts[0].data, "damage", HB_PROPERTY_NUMBER, 30);
    check_number(&cut->parts[0].data, "cuts", HB_PROPERTY_BOOL, 1);
    check_text(&cut->parts[0].data, "sound", "");
    assert_int_equal(hb_mask_area(knight->frames[1].parts[1].shape.mask), 6);
}

TEST(a_table_opens_in_both_forms)
{
    static const char *const paths[] = {V2 "table.json", V2 "table.hbx"};
    for (size_t i = 0; i < HB_COUNT_OF(paths); i++) {
        hb_table *table = open_table(paths[i]);
        assert_int_equal(hb_table_kind_count(table), 3);
        check_knight(hb_table_kind(table, 0), hb_table_labels(table, 0));
        check_part(hb_table_kind(table, 2)->frames, 0, "solid", hb_box(-8, 0, 8, 2));
        hb_table_destroy(table);
    }
}

TEST(a_recipe_opens)
{
    hb_table *table = open_table(V2 "recipe.json");
    assert_int_equal(hb_table_kind_count(table), 2);
    const hb_kind *sheet = hb_table_kind(table, 0), *trigger = hb_table_kind(table, 1);
    const hb_kind_labels *labels = hb_table_labels(table, 0);
    check_number(&labels->data, "health", HB_PROPERTY_NUMBER, 9);
    assert_true(sheet->frames[0].ms == 50 && sheet->frames[1].ms == 20);
    assert_true(sheet->frames[0].part_count == 1 && sheet->frames[1].part_count == 2);
    check_part(&sheet->frames[0], 0, "hurt", hb_box(-4, -1, 2, 5));
    check_part(&sheet->frames[1], 1, "hit", hb_box(1, -2, 5, 0));
    assert_string_equal(labels->frames[1].frame.name, "impact");
    check_number(&labels->frames[1].parts[1].data, "damage", HB_PROPERTY_NUMBER, 30);
    check_clip(&sheet->clips[1], "kick2", (int[]){1}, 1, -1);
    check_number(&labels->clips[0], "cancel", HB_PROPERTY_NUMBER, 2);
    assert_int_equal(trigger->frame_count, 2);
    check_part(&trigger->frames[1], 0, "zone", hb_circle(0, 0, 5));
    hb_table_destroy(table);
}

static const hb_data *check_label(const hb_map_label *label, int id, const char *name,
                                  const char *class_name)
{
    assert_int_equal(label->id, id);
    assert_string_equal(label->name, name);
    assert_string_equal(label->class_name, class_name);
    return &label->data;
}

static void check_labels(const hb_map *map)
{
    check_text(check_label(hb_map_label_of(map, HB_LABEL_MAP, 0), 0, "", "cave"), "music", "drips");
    check_number(check_label(hb_map_label_of(map, HB_LABEL_LAYER, 0), 7, "ground", "earth"),
                 "depth", HB_PROPERTY_NUMBER, 2);
    check_number(&hb_map_label_of(map, HB_LABEL_TILE, 2)->data, "grip", HB_PROPERTY_NUMBER, 0.25);
    check_label(hb_map_label_of(map, HB_LABEL_ENTITY_LAYER, 0), 8, "things", "");

    hb_map_entity all[4];
    assert_int_equal(hb_map_entity_count(map), 4);
    for (int i = 0; i < 4; i++) {
        CHECK(hb_map_get_entity(map, i, &all[i]), "entity %d", i);
        assert_int_equal(hb_map_entity_is_enabled(map, i), i != QUEST_COIN);
    }
    const hb_map_entity *start = &all[0], *coin = &all[QUEST_COIN], *route = &all[3];
    check_label(&start->label, 11, "start", "");
    assert_true(start->at.x == 4 && start->at.y == 16 && !start->object_count);
    check_text(check_label(&all[QUEST_ARCH].label, 12, "arch", "door"), "to", "cellar");
    assert_int_equal(all[QUEST_ARCH].object_count, 3);
    assert_true(coin->size.x == 4 && coin->size.y == 6 && coin->angle == 90);
    assert_true(route->point_count == 2 && route->points[1].x == 24 && route->points[1].y == -4);
}

// "" in the open.
static const char *role_at(const hb_map *map, float x, float y)
{
    const hb_shape point = hb_point(0, 0);
    hb_map_part part;
    return hb_map_overlap(map, &point, (hb_vec2){x, y}, 0, &part, 1) ? hb_map_role(map, part.role)
                                                                     : "";
}

TEST(a_compiled_map_opens)
{
    static const struct {
        float x, y;
        const char *role;
    } probes[] = {
        {24, 16, "solid"}, {25, 16, ""},     {27, 17, ""},     {28, 17, "solid"}, {25, 18, "solid"},
        {61, -3, ""},      {62, -3, "coin"}, {65, -3, "coin"}, {66, -3, ""},      {9, 12, "door"},
        {14, 12, ""},      {13, 4, "door"},  {30, 10, ""},
    };
    quest game;
    CHECK_OK(quest_open(&game, V2 "table.hbx", V2 "level.hbm", NULL));
    check_labels(game.map);
    for (size_t i = 0; i < HB_COUNT_OF(probes); i++)
        CHECK(strcmp(role_at(game.map, probes[i].x, probes[i].y), probes[i].role) == 0, "probe %zu",
              i);
    CHECK_OK(hb_map_enable_entity(game.map, QUEST_COIN, true, NULL));
    assert_string_equal(role_at(game.map, 30, 10), "coin");
    quest_close(&game);
}

TEST(a_scene_opens)
{
    assert_string_equal(run_ok("hitbox run '" V2 "scene.json'"),
                        read_whole_file(V2 "scene.txt", NULL));
}

static void check_restored(const quest *game, const hb_actor *actors)
{
    hb_actor_options sword, aura;
    CHECK_OK(hb_actor_get(game->world, actors[QUEST_SWORD], &sword, NULL));
    CHECK_OK(hb_actor_get(game->world, actors[QUEST_AURA], &aura, NULL));
    assert_int_equal(hb_actor_parent(game->world, actors[QUEST_SWORD]), actors[QUEST_KNIGHT]);
    assert_true(sword.turn && sword.pose.angle == 45 && sword.at.x == 12 && sword.at.y == -5);
    assert_true(aura.stretch.x == 2 && aura.stretch.y == 0.5F);
    assert_int_equal(hb_map_get(game->map, 0, 0, 0), 2);
    assert_string_equal(role_at(game->map, 13, 4), "");
    assert_int_equal(hb_world_set_bullets(game->world, 2, NULL, NULL, NULL), HB_ERR_ARGUMENT);
}

TEST(a_snapshot_opens_and_the_game_goes_on)
{
    quest played, restored;
    size_t size;
    const char *bytes = read_whole_file(V2 "world.snapshot", &size);
    CHECK_OK(quest_open(&played, V2 "table.hbx", V2 "level.hbm", NULL));
    CHECK_OK(quest_play(&played, NULL));
    CHECK_OK(quest_open(&restored, V2 "table.hbx", V2 "level.hbm", NULL));
    CHECK_OK(hb_world_restore(restored.world, bytes, size, NULL));
    memcpy(restored.tags, played.tags, sizeof played.tags);
    check_restored(&restored, played.actors);

    // Long enough for `again` to come round.
    unsigned types = 0;
    for (int step = 0; step < 6; step++)
        types |= check_same_step(played.world, restored.world);
    assert_int_equal(types, 1 << HB_BEGIN | 1 << HB_STAY | 1 << HB_END);
    quest_close(&played);
    quest_close(&restored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_opens_in_both_forms),
        cmocka_unit_test(a_recipe_opens),
        cmocka_unit_test(a_compiled_map_opens),
        cmocka_unit_test(a_scene_opens),
        cmocka_unit_test(a_snapshot_opens_and_the_game_goes_on),
    };
    return RUN_TESTS(tests);
}
