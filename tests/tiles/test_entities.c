// A map's labels and entities.
#include "saved.h"
#include "support/heap.h"
#include "support/test.h"
#include "tiles/changes.h"

#include <math.h>

enum { START, DOOR, COIN, OTHER_COIN, ENTITIES };

typedef struct room {
    hb_part block;
    hb_tile tile;
    hb_cell cell;
    hb_cell_block cells;
    hb_tile_layer layer;
    hb_map_object objects[4];
    hb_property properties[3];
    hb_vec2 route[2];
    hb_map_label labels[3];
    hb_map_entity entities[ENTITIES];
    hb_map_metadata metadata;
    hb_map_desc desc;
    hb_map_options options;
} room;

// A marker, an L-shaped door of two objects, and two coins.
static void plan_room(room *it)
{
    *it = (room){
        .block = {"solid", hb_box(0, 0, 16, 16)},
        .tile = {.parts = &it->block, .part_count = 1},
        .cell = 1 | HB_CELL_FLIP_X,
        .cells = {2, 3, 1, 1, &it->cell},
        .layer = {.name = "ground", .offset_x = 5, .blocks = &it->cells, .block_count = 1},
        .objects = {{{"solid", hb_box(0, 0, 4, 32)}, {100, 0}},
                    {{"solid", hb_box(0, 28, 32, 32)}, {100, 0}},
                    {{"coin", hb_circle(0, 0, 4)}, {60, 8}},
                    {{"coin", hb_circle(0, 0, 4)}, {80, 8}}},
        .properties = {{.key = "friction", .number = 0.1},
                       {.key = "to", .type = HB_PROPERTY_TEXT, .text = "cellar"},
                       {.key = "locked", .type = HB_PROPERTY_BOOL, .number = 1}},
        .route = {{0, 0}, {8, -40}},
        .labels = {{7, NULL, "ice", {it->properties, 1}},
                   {3, "not kept", "floor", {it->properties + 2, 1}},
                   {4, "things", NULL, {0}}},
        .entities = {{{9, "start", NULL, {0}}, .at = {8, 9}, .points = it->route, .point_count = 2},
                     {{-2, "exit", "door", {it->properties + 1, 2}},
                      .size = {32, 32},
                      .angle = 90,
                      .object_count = 2},
                     {{5, NULL, "coin", {0}}, .tile = 1, .object_count = 1},
                     {{5, NULL, "coin", {0}}, .object_count = 1}},
        .metadata = {.map = {.name = "hall", .data = {it->properties, 3}},
                     .tiles = &it->labels[0],
                     .layers = &it->labels[1],
                     .entity_layers = &it->labels[2],
                     .entity_layer_count = 1,
                     .entities = it->entities,
                     .entity_count = ENTITIES},
        .desc = {16, 16, &it->tile, 1, &it->layer, 1, it->objects, 4, {0}},
        .options = {.metadata = &it->metadata}};
}

static hb_map *create_room(bool with_metadata)
{
    room it;
    hb_map *map;
    plan_room(&it);
    CHECK_OK(hb_map_create(&it.desc, with_metadata ? &it.options : NULL, &map, NULL));
    return map;
}

static const hb_map_label *label_at(const hb_map *map, float x, float y)
{
    const hb_shape point = hb_point(0, 0);
    hb_map_part part;
    return hb_map_overlap(map, &point, (hb_vec2){x, y}, 0, &part, 1) ? hb_map_part_label(map, &part)
                                                                     : NULL;
}

static void check_labels(const hb_map *map)
{
    double number = 0;
    const char *text = "";
    assert_string_equal(hb_map_label_of(map, HB_LABEL_MAP, 0)->name, "hall");
    assert_int_equal(hb_map_label_of(map, HB_LABEL_MAP, 0)->data.count, 3);
    assert_string_equal(hb_map_label_of(map, HB_LABEL_LAYER, 0)->name, "ground");
    assert_string_equal(hb_map_label_of(map, HB_LABEL_LAYER, 0)->class_name, "floor");
    assert_string_equal(hb_map_label_of(map, HB_LABEL_ENTITY_LAYER, 0)->class_name, "");
    assert_int_equal(hb_map_label_of(map, HB_LABEL_ENTITY_LAYER, 0)->id, 4);
    assert_null(hb_map_label_of(map, HB_LABEL_TILE, 0));
    assert_null(hb_map_label_of(map, HB_LABEL_TILE, 2));
    assert_null(hb_map_label_of(map, HB_LABEL_ENTITY, -1));

    assert_string_equal(label_at(map, 40, 50)->class_name, "ice");
    CHECK_OK(hb_data_number(&label_at(map, 40, 50)->data, "friction", &number, NULL));
    assert_true(number == 0.1);
    assert_ptr_equal(label_at(map, 101, 1), label_at(map, 130, 30));
    CHECK_OK(hb_data_text(&label_at(map, 101, 1)->data, "to", &text, NULL));
    assert_string_equal(text, "cellar");
    assert_int_equal(hb_data_number(&label_at(map, 60, 8)->data, "to", &number, NULL),
                     HB_ERR_ARGUMENT);
}

static void check_entities(const hb_map *map)
{
    hb_map_entity it;
    assert_int_equal(hb_map_entity_count(map), ENTITIES);
    assert_true(hb_map_get_entity(map, hb_map_find_entity(map, "start", NULL, 0), &it));
    assert_true(it.at.y == 9 && !it.object_count && it.point_count == 2 && it.points[1].y == -40);
    assert_true(hb_map_get_entity(map, hb_map_find_entity_by_id(map, -2), &it));
    assert_true(it.size.x == 32 && it.angle == 90 && it.object_count == 2 && !it.points);
    assert_true(hb_map_get_entity(map, hb_map_find_entity_by_id(map, 5), &it));
    assert_true(it.tile == 1 && it.first_object == 2);
    assert_false(hb_map_get_entity(map, hb_map_find_entity_by_id(map, 6), &it));
    assert_int_equal(hb_map_find_entity(map, NULL, "coin", COIN + 1), OTHER_COIN);
    assert_int_equal(hb_map_find_entity(map, "exit", "coin", 0), -1);
    assert_int_equal(hb_map_entity_of(map, 1), DOOR);
    assert_int_equal(hb_map_entity_of(map, 4), -1);
}

TEST(everything_is_kept_and_saved)
{
    static saved first, second;
    hb_map *map = create_room(true), *loaded;
    hb_layer_info layer;
    assert_true(hb_map_get_layer(map, 0, &layer) && !hb_map_get_layer(map, 1, &layer));
    assert_memory_equal(&layer, (&(hb_layer_info){5, 0, 2, 3, 1, 1}), sizeof layer);
    check_labels(map);
    check_entities(map);
    save_map(map, &first);
    assert_int_equal(first.bytes[4], 2);
    CHECK_OK(hb_map_load(first.bytes, first.size, NULL, &loaded, NULL));
    check_labels(loaded);
    check_entities(loaded);
    save_map(loaded, &second);
    check_same(&first, &second);
    CHECK_OK(hb_map_enable_entity(map, COIN, false, NULL));
    save_map(map, &first);
    check_damage_is_harmless(&first);
    hb_map_destroy(map);
    hb_map_destroy(loaded);
}

TEST(a_map_that_says_nothing_is_as_it_was_in_version_1)
{
    static saved plain, empty;
    room it;
    plan_room(&it);
    it.metadata = (hb_map_metadata){.tiles = &(hb_map_label){.name = ""}};
    hb_map *map = create_room(false), *labelled = create_room(true), *with_empty;
    CHECK_OK(hb_map_create(&it.desc, &it.options, &with_empty, NULL));
    save_map(map, &plain);
    save_map(with_empty, &empty);
    assert_int_equal(plain.bytes[4], 1);
    check_same(&plain, &empty);
    assert_int_equal(hb_map_identity(map), hb_map_identity(labelled));

    hb_map_entity entity;
    assert_true(hb_map_get_entity(map, hb_map_entity_of(map, 3), &entity));
    assert_true(entity.at.x == 80 && entity.first_object == 3 && !*entity.label.name);
    CHECK_OK(hb_map_enable_entity(map, 3, false, NULL));
    assert_true(!label_at(map, 80, 8) && label_at(map, 60, 8));
    assert_int_equal(hb_map_entity_count(NULL), 0);
    assert_string_equal(hb_map_part_label(NULL, NULL)->name, "");
    hb_map_destroy(map);
    hb_map_destroy(labelled);
    hb_map_destroy(with_empty);
}

TEST(an_entity_is_switched_off_whole)
{
    static saved bytes;
    hb_map *map = create_room(true), *loaded;
    const hb_shape body = hb_box(0, 0, 8, 8);
    hb_moved moved;
    hb_error error;
    CHECK_OK(hb_map_move(map, &body, (hb_vec2){90, 0}, (hb_vec2){20, 0}, NULL, &moved, NULL));
    assert_true(moved.at.x == 92);
    CHECK_OK(hb_map_enable_entity(map, DOOR, false, NULL));
    CHECK_OK(hb_map_move(map, &body, (hb_vec2){90, 0}, (hb_vec2){20, 0}, NULL, &moved, NULL));
    assert_true(moved.at.x == 110 && !label_at(map, 130, 30) && label_at(map, 60, 8));
    save_map(map, &bytes);
    CHECK_OK(hb_map_load(bytes.bytes, bytes.size, NULL, &loaded, NULL));
    assert_true(!hb_map_entity_is_enabled(loaded, DOOR) && hb_map_entity_is_enabled(loaded, START));
    assert_int_equal(hb_map_enable_entity(map, ENTITIES, false, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "there is no entity 4; the map has 4");
    hb_map_destroy(map);
    hb_map_destroy(loaded);
}

TEST(switches_are_in_snapshots_and_the_hash)
{
    static saved snapshot;
    hb_map *map = create_room(true);
    const hb_kind kind = {.name = "k", .frames = &(hb_frame){0}, .frame_count = 1};
    hb_table *table;
    hb_world *world;
    CHECK_OK(hb_table_create(&kind, 1, NULL, &table, NULL));
    CHECK_OK(hb_world_create(table, NULL, 0, &(hb_world_options){.map = map}, &world, NULL));
    const uint64_t all_on = hb_world_hash(world);
    CHECK_OK(hb_map_enable_entity(map, COIN, false, NULL));
    CHECK_OK(hb_map_enable_entity(map, COIN, false, NULL));
    const uint64_t one_off = hb_world_hash(world);
    CHECK_OK(hb_world_snapshot(world, snapshot.bytes, sizeof snapshot.bytes, &snapshot.size, NULL));
    assert_int_equal(snapshot.bytes[4], 2);
    CHECK_OK(hb_map_enable_entity(map, COIN, true, NULL));
    assert_true(one_off != all_on && hb_world_hash(world) == all_on);
    CHECK_OK(hb_map_enable_entity(map, START, false, NULL));
    assert_true(hb_world_hash(world) != one_off && hb_world_hash(world) != all_on);
    CHECK_OK(hb_world_restore(world, snapshot.bytes, snapshot.size, NULL));
    assert_true(hb_map_entity_is_enabled(map, START) && !label_at(map, 60, 8));
    assert_int_equal(hb_world_hash(world), one_off);
    hb_world_destroy(world);
    hb_table_destroy(table);
    hb_map_destroy(map);
}

// Leaves the plan good again.
static void check_refused(room *it, const char *words)
{
    hb_map *map;
    hb_error error;
    assert_int_not_equal(hb_map_create(&it->desc, &it->options, &map, &error), HB_OK);
    assert_null(map);
    CHECK_CONTAINS(error.message, words);
    plan_room(it);
}

TEST(bad_metadata_names_the_place)
{
    room it;
    plan_room(&it);
    it.entities[COIN].object_count = 0;
    check_refused(&it, "the entities own 3 objects, but the map has 4");
    it.route[1].x = NAN;
    check_refused(&it, "entity 0 (id 9): its place, size, angle or points are not finite");
    it.entities[DOOR].layer = 1;
    check_refused(&it, "entity 1 (id -2): there is no entity layer 1");
    it.labels[0].class_name = "\xff";
    check_refused(&it, "tile 1: ");
    it.metadata.entity_count = HB_MAX_MAP_ENTITIES + 1;
    check_refused(&it, "1048577 entities; the limit is");
}

TEST(any_allocation_may_fail)
{
    static saved bytes;
    room it;
    plan_room(&it);
    hb_status status = HB_ERR_MEMORY;
    for (size_t fail = 1; status; fail++) {
        counting_heap heap = {.fail_call = fail};
        const hb_map_options options = {.allocator = heap_allocator(&heap)};
        hb_map *map, *loaded = NULL;
        it.options.allocator = options.allocator;
        status = hb_map_create(&it.desc, &it.options, &map, NULL);
        if (!status) {
            save_map(map, &bytes);
            status = hb_map_load(bytes.bytes, bytes.size, &options, &loaded, NULL);
        }
        hb_map_destroy(map);
        hb_map_destroy(loaded);
        assert_int_equal(heap.live, 0);
        assert_int_equal(status, heap.calls < fail ? HB_OK : HB_ERR_MEMORY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_is_kept_and_saved),
        cmocka_unit_test(a_map_that_says_nothing_is_as_it_was_in_version_1),
        cmocka_unit_test(an_entity_is_switched_off_whole),
        cmocka_unit_test(switches_are_in_snapshots_and_the_hash),
        cmocka_unit_test(bad_metadata_names_the_place),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return RUN_TESTS(tests);
}
