// Making, changing, saving and loading maps.
#include "level.h"
#include "saved.h"
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"
#include "tiles/changes.h"
#include "tiles/map.h"

#include <math.h>

static bool solid_at(const hb_map *map, float x, float y)
{
    const hb_shape point = hb_point(0, 0);
    return hb_map_overlap(map, &point, (hb_vec2){x, y}, 0, NULL, 0);
}

// A description that has one of everything, for tests to change.
typedef struct small_plan {
    hb_part part;
    hb_tile tile;
    hb_cell cell;
    hb_cell_block blocks[2];
    hb_tile_layer layer;
    hb_map_object object;
    hb_map_desc desc;
} small_plan;

static void fill_plan(small_plan *it)
{
    *it = (small_plan){.part = {"solid", hb_box(0, 0, 16, 16)},
                       .tile = {.parts = &it->part, .part_count = 1},
                       .cell = 1,
                       .blocks = {{0, 0, 1, 1, &it->cell}, {90000, -90000, 1, 1, &it->cell}},
                       .layer = {.name = "ground", .blocks = it->blocks, .block_count = 1},
                       .object = {{"spikes", hb_circle(0, 0, 4)}, {100, 100}},
                       .desc = {16, 16, &it->tile, 1, &it->layer, 1, &it->object, 1, {0}}};
}

static hb_map *create(const small_plan *it)
{
    hb_map *map;
    CHECK_OK(hb_map_create(&it->desc, NULL, &map, NULL));
    return map;
}

TEST(negative_cells)
{
    small_plan it;
    fill_plan(&it);
    it.blocks[0].x = -1;
    hb_map *map = create(&it);
    assert_true(solid_at(map, -0.5F, 0) && solid_at(map, -16, 0));
    assert_false(solid_at(map, 0.5F, 0) || solid_at(map, -16.5F, 0) || solid_at(map, NAN, 0));
    const hb_map_info info = hb_map_get_info(map);
    assert_memory_equal(&info, (&(hb_map_info){16, 16, 1, 1, 1, 2, {-16, 0, 104, 104}}),
                        sizeof info);
    assert_string_equal(hb_map_role(map, 1), "spikes");
    assert_int_equal(hb_map_find_layer(map, "ground"), 0);
    assert_int_equal(hb_map_find_layer(map, "sky"), -1);
    assert_null(hb_map_layer_name(map, 1));
    hb_map_destroy(map);
}

// A picture of 32x16 with pixel (3, 1) set stands on the bottom-left of a cell of 16x16.
TEST(all_eight_flips_follow_the_picture)
{
    static const hb_vec2 expected[8] = {{3, 1},  {1, -13},  {3, 14},  {1, 12},
                                        {28, 1}, {14, -13}, {28, 14}, {14, 12}};
    hb_mask *mask = mask_with_one_pixel(5, 3, 3, 1);
    const hb_shape shapes[] = {hb_box(3, 1, 4, 2), hb_pixels(mask, 0, 0),
                               hb_circle(3.5F, 1.5F, 0.5F),
                               hb_polygon((hb_vec2[]){{3, 1}, {4, 1}, {3.5F, 2}}, 3)};
    for (uint32_t i = 0; i < 8 * 4 * 2; i++) {
        small_plan it;
        fill_plan(&it);
        it.part.shape = shapes[i / 8 % 4];
        it.tile.width = 32;
        it.cell = 1 | i % 8 << 29 | (i < 32 ? 0 : 0x10000000U);
        hb_map *map = create(&it);
        assert_int_equal(hb_map_get(map, 0, 0, 0), 1 | i % 8 << 29);
        for (int y = -20; y < 20; y++)
            for (int x = -4; x < 36; x++)
                CHECK(solid_at(map, (float)x + 0.5F, (float)y + 0.5F) ==
                          ((float)x == expected[i % 8].x && (float)y == expected[i % 8].y),
                      "case %u, pixel (%d, %d)", i, x, y);
        hb_map_destroy(map);
    }
    hb_mask_destroy(mask);
}

static void check_refused(small_plan *it, hb_status status, const char *message)
{
    hb_map *map;
    hb_error error;
    assert_int_equal(hb_map_create(&it->desc, NULL, &map, &error), status);
    assert_null(map);
    CHECK_CONTAINS(error.message, message);
    fill_plan(it);
}

TEST(bad_plans_name_the_place)
{
    small_plan it;
    fill_plan(&it);
    it.cell = 2;
    check_refused(&it, HB_ERR_ARGUMENT, "layer \"ground\": cell (0, 0): there is no tile 2");
    it.desc.cell_width = 0;
    check_refused(&it, HB_ERR_ARGUMENT, "a cell is 0x16");
    it.part.shape = hb_circle(0, 0, -1);
    check_refused(&it, HB_ERR_ARGUMENT, "tile 1: part 0: the shape is invalid");
    it.tile.offset_x = HB_MAX_EXTENT;
    check_refused(&it, HB_ERR_LIMIT, "tile 1 reaches");
    it.object.part.role = NULL;
    check_refused(&it, HB_ERR_ARGUMENT, "object 0: the role has no name");
    it.object.at.y = INFINITY;
    check_refused(&it, HB_ERR_ARGUMENT, "object 0");
    it.blocks[0].cells = NULL;
    check_refused(&it, HB_ERR_ARGUMENT, "block 0");
    it.blocks[0].x = INT32_MAX;
    check_refused(&it, HB_ERR_LIMIT, "block 0 lies past");
    it.blocks[0].y = HB_MAX_POSITION / 16;
    check_refused(&it, HB_ERR_LIMIT, "lie past");
    it.blocks[0].width = it.blocks[0].height = 100000;
    check_refused(&it, HB_ERR_LIMIT, "more than");
    it.layer.name = "\xff";
    check_refused(&it, HB_ERR_ARGUMENT, "layer 0");
    it.desc.layer_count = HB_MAX_MAP_LAYERS + 1;
    check_refused(&it, HB_ERR_LIMIT, "layers");
    it.desc.tiles = NULL;
    check_refused(&it, HB_ERR_ARGUMENT, "tiles are missing");

    char names[HB_MAX_ROLES][2] = {{0}};
    hb_map_object objects[HB_MAX_ROLES];
    for (int i = 0; i < HB_MAX_ROLES; i++) {
        names[i][0] = (char)('A' + i);
        objects[i] = (hb_map_object){.part = {names[i], hb_point(0, 0)}};
    }
    it.desc.objects = objects;
    it.desc.object_count = HB_MAX_ROLES;
    check_refused(&it, HB_ERR_LIMIT, "object 31: \"`\" is one role too many");
}

TEST(a_sparse_map_does_not_cost_its_area)
{
    small_plan it;
    fill_plan(&it);
    it.layer.block_count = 2;
    counting_heap heap = {0};
    hb_map *map;
    CHECK_OK(
        hb_map_create(&it.desc, &(hb_map_options){.allocator = heap_allocator(&heap)}, &map, NULL));
    assert_true(heap.peak < 32768);
    for (int i = 1; i < 200; i++)
        CHECK_OK(hb_map_set(map, 0, 400 * i, -400 * i, 1, NULL));
    hb_map_hit hit;
    assert_int_equal(
        hb_map_sweep_all(map, &it.part.shape, (hb_vec2){0, 0}, (hb_vec2){2e6F, -2e6F}, 0, &hit, 1),
        201);
    hb_map_destroy(map);
    assert_int_equal(heap.live, 0);
}

TEST(cells_take_one_two_or_three_bytes)
{
    static const int counts[] = {31, 32, 8191, 8192};
    for (size_t i = 0; i < HB_COUNT_OF(counts); i++) {
        small_plan it;
        fill_plan(&it);
        hb_tile *tiles = calloc((size_t)counts[i], sizeof *tiles);
        CHECK(tiles, "no memory");
        tiles[counts[i] - 1] = it.tile;
        it.desc.tiles = tiles;
        it.desc.tile_count = counts[i];
        it.cell = (hb_cell)counts[i] | 7U << 29;
        it.blocks[0].x = it.blocks[0].y = 15;
        hb_map *map = create(&it);
        assert_int_equal(hb_map_get(map, 0, 15, 15), it.cell);
        assert_true(solid_at(map, 250, 250));
        hb_map_destroy(map);
        free(tiles);
    }
}

TEST(cells_change_during_play)
{
    hb_map *map = level_from_text("... ###");
    hb_error error;
    CHECK_OK(hb_map_set(map, 0, 1, 1, 0, NULL));
    CHECK_OK(hb_map_set(map, 0, 2, 0, level_cell('M'), NULL));
    assert_false(solid_at(map, 20, 20) || solid_at(map, 46, 1));
    assert_true(solid_at(map, 33, 10) && solid_at(map, 4, 20));
    assert_int_equal(hb_map_set(map, 0, 3, 0, 1, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "cell (3, 0) is outside layer 0");
    assert_int_equal(hb_map_set(map, 0, 0, 0, 99, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_map_set(map, 1, 0, 0, 1, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_map_get(map, 0, 0, 0) | hb_map_get(map, 0, INT32_MIN, 0), 0);
    hb_map_destroy(map);
}

// Two maps get to the same cells by different ways.
TEST(bytes_and_hashes_depend_only_on_the_cells)
{
    static saved made, changes, whole, other;
    small_plan it;
    fill_plan(&it);
    it.layer.block_count = 2;
    hb_map *a = create(&it), *b;
    save_map(a, &made);
    CHECK_OK(hb_map_load(made.bytes, made.size, NULL, &b, NULL));
    for (int i = 0; i < 30; i++) {
        CHECK_OK(hb_map_set(a, 0, i * 97, -i * 31 % 400, 1 | HB_CELL_FLIP_X, NULL));
        CHECK_OK(hb_map_set(b, 0, i * 1000 + 1, -5, 1, NULL));
    }
    save_changes(a, &changes);
    save_map(a, &whole);
    assert_int_not_equal(hb_map_changes_hash(a), hb_map_changes_hash(b));
    CHECK_OK(restore_changes(b, &changes));
    assert_int_equal(hb_map_changes_hash(a), hb_map_changes_hash(b));
    save_changes(b, &other);
    check_same(&changes, &other);
    save_map(b, &other);
    check_same(&whole, &other);

    for (int i = 0; i < 30; i++)
        CHECK_OK(hb_map_set(a, 0, i * 97, -i * 31 % 400, i == 0, NULL));
    assert_int_equal(hb_map_changes_hash(a), 0);
    save_map(a, &other);
    check_same(&made, &other);

    hb_map *stranger = level_from_text("#");
    assert_int_equal(restore_changes(stranger, &changes), HB_ERR_FORMAT);
    changes.size--;
    assert_int_equal(restore_changes(a, &changes), HB_ERR_FORMAT);
    assert_int_equal(hb_map_changes_hash(a), 0);
    hb_map_destroy(stranger);
    hb_map_destroy(a);
    hb_map_destroy(b);
}

// More chunks change than are kept apart before they are merged, in two different orders.
TEST(changes_are_saved_in_map_order)
{
    enum { CHUNKS = 331 };
    static saved in_order, scattered;
    small_plan it;
    fill_plan(&it);
    it.layer.block_count = 2;
    hb_map *a = create(&it), *b = create(&it);
    for (int i = 0; i < CHUNKS; i++) {
        const int j = i * 100 % CHUNKS;
        CHECK_OK(hb_map_set(a, 0, 16 + i % 20 * 16, (i / 20 - 20) * 16, 1, NULL));
        CHECK_OK(hb_map_set(b, 0, 16 + j % 20 * 16, (j / 20 - 20) * 16, 1, NULL));
    }
    for (int i = 0; i < CHUNKS; i++) {
        save_changes(a, &in_order);
        save_changes(b, &scattered);
        check_same(&in_order, &scattered);
        CHECK_OK(hb_map_set(a, 0, 16 + i % 20 * 16, (i / 20 - 20) * 16, 0, NULL));
        CHECK_OK(hb_map_set(b, 0, 16 + i % 20 * 16, (i / 20 - 20) * 16, 0, NULL));
    }
    hb_map_destroy(a);
    hb_map_destroy(b);
}

// With the checksum made right again, whatever still loads must be safe to use.
TEST(damaged_bytes_are_refused_or_harmless)
{
    static saved good;
    small_plan it;
    fill_plan(&it);
    it.layer.block_count = 2;
    hb_map *map = create(&it);
    save_map(map, &good);
    hb_map_destroy(map);
    check_damage_is_harmless(&good);
}

// A search looks only as far as the tiles that are there now reach.
TEST(a_large_tile_is_forgotten_once_it_is_gone)
{
    const hb_part parts[] = {{"solid", hb_box(0, 0, 16, 16)}, {"tree", hb_box(0, 0, 500, 300)}};
    const hb_tile tiles[] = {{parts, 1, .width = 0}, {parts + 1, 1, .width = 500, .height = 300}};
    static const hb_cell cells[64 * 64] = {1};
    const hb_cell_block block = {0, 0, 64, 64, cells};
    const hb_tile_layer layer = {.blocks = &block, .block_count = 1};
    hb_map *map;
    CHECK_OK(hb_map_create(&(hb_map_desc){16, 16, tiles, 2, &layer, .layer_count = 1}, NULL, &map,
                           NULL));
    const hb_ibox reach = map->layers[0].reach;
    for (int x = 14; x <= 15; x++)
        CHECK_OK(hb_map_set(map, 0, x, 32, 2, NULL));
    CHECK_OK(hb_map_set(map, 0, 14, 32, 1, NULL));
    assert_true(solid_at(map, 739, 228) && !solid_at(map, 740, 228) && !solid_at(map, 739, 227));
    CHECK_OK(hb_map_set(map, 0, 15, 32, 0, NULL));
    assert_memory_equal(&map->layers[0].reach, &reach, sizeof reach);
    assert_int_equal(map->layers[0].roles, 1);
    CHECK_OK(hb_map_set(map, 0, 14, 32, 0, NULL));
    assert_int_equal(map->changed_chunks.count, 0);
    hb_map_destroy(map);
}

static hb_status create_change_and_load(const hb_map_options *options)
{
    static saved bytes;
    hb_status status;
    hb_map *map = level_at("#m\\. M.o=", 0, 0, options, &status), *loaded = NULL;
    if (!status) {
        status = hb_map_set(map, 0, 3, 0, level_cell('m') | HB_CELL_TRANSPOSE, NULL);
        assert_int_equal(hb_map_get(map, 0, 3, 0) == 0, status != HB_OK);
    }
    if (!status) {
        save_map(map, &bytes);
        status = hb_map_load(bytes.bytes, bytes.size, options, &loaded, NULL);
    }
    hb_map_destroy(map);
    hb_map_destroy(loaded);
    return status;
}

TEST(any_allocation_may_fail)
{
    for (size_t fail = 1;; fail++) {
        counting_heap heap = {.fail_call = fail};
        const hb_status status =
            create_change_and_load(&(hb_map_options){.allocator = heap_allocator(&heap)});
        assert_int_equal(heap.live, 0);
        assert_int_equal(status, heap.calls < fail ? HB_OK : HB_ERR_MEMORY);
        if (!status)
            break;
    }
}

TEST(steady_play_does_not_allocate)
{
    static saved changes;
    counting_heap heap = {0};
    hb_status status;
    hb_map *map =
        level_at("..m ###", 0, 0, &(hb_map_options){.allocator = heap_allocator(&heap)}, &status);
    CHECK_OK(hb_map_set(map, 0, 0, 1, 0, NULL));
    const size_t calls = heap.calls;
    save_changes(map, &changes);
    CHECK_OK(hb_map_set(map, 0, 1, 0, level_cell('m'), NULL));
    CHECK_OK(restore_changes(map, &changes));
    const hb_shape ball = hb_circle(0, 0, 3);
    CHECK_OK(
        hb_map_move(map, &ball, (hb_vec2){20, 4}, (hb_vec2){20, 20}, NULL, &(hb_moved){0}, NULL));
    assert_true(hb_map_ray(map, (hb_vec2){0, 8}, (hb_vec2){90, 8}, 0, &(hb_map_hit){0}));
    assert_int_equal(heap.calls, calls);
    hb_map_destroy(map);
}

TEST(bounds_hold_a_tile_that_a_later_block_replaces)
{
    const hb_part parts[] = {{"solid", hb_box(0, -5, 16, 16)}, {"solid", hb_box(0, 0, 16, 16)}};
    const hb_tile tiles[] = {{&parts[0], .part_count = 1}, {&parts[1], .part_count = 1}};
    const hb_cell cells[] = {1, 2};
    const hb_cell_block blocks[] = {{0, 0, 1, 1, &cells[0]}, {0, 0, 1, 1, &cells[1]}};
    const hb_tile_layer layer = {.blocks = blocks, 2};
    hb_map *map;
    CHECK_OK(
        hb_map_create(&(hb_map_desc){.cell_width = 16, 16, tiles, 2, &layer, 1}, NULL, &map, NULL));
    assert_int_equal(hb_map_get_info(map).bounds.y0, -5);
    hb_map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(negative_cells),
        cmocka_unit_test(all_eight_flips_follow_the_picture),
        cmocka_unit_test(bad_plans_name_the_place),
        cmocka_unit_test(a_sparse_map_does_not_cost_its_area),
        cmocka_unit_test(cells_take_one_two_or_three_bytes),
        cmocka_unit_test(cells_change_during_play),
        cmocka_unit_test(bytes_and_hashes_depend_only_on_the_cells),
        cmocka_unit_test(changes_are_saved_in_map_order),
        cmocka_unit_test(damaged_bytes_are_refused_or_harmless),
        cmocka_unit_test(a_large_tile_is_forgotten_once_it_is_gone),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(steady_play_does_not_allocate),
        cmocka_unit_test(bounds_hold_a_tile_that_a_later_block_replaces),
    };
    return RUN_TESTS(tests);
}
