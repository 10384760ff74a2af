// Carving and filling, against a model that keeps a plain picture of every part.
#include "level.h"
#include "saved.h"
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"
#include "tiles/changes.h"

#include <math.h>

enum { CELL = 12, CELLS = 4, MARGIN = 24, SIDE = CELL * CELLS + 2 * MARGIN };
enum { TILES = 6, OBJECTS = 2, ROLES = 2 };
// The model's parts: each cell's, each object, and a fill for each role.
enum {
    FIRST_OBJECT = CELLS * CELLS,
    FIRST_FILL = FIRST_OBJECT + OBJECTS,
    PARTS = FIRST_FILL + ROLES
};

typedef struct model_part {
    bool pixels[SIDE][SIDE];
    bool is_cut; // Until then it is still its shape.
    hb_shape shape;
    hb_vec2 at;
    int role;
} model_part;

typedef struct carving {
    rng random;
    hb_part parts[TILES];
    hb_map *map, *whole; // The second is never carved.
    counting_heap heap;
    model_part model[PARTS];
} carving;

static bool covers_pixel(const hb_shape *shape, hb_vec2 at, int x, int y)
{
    const hb_shape pixel = hb_box(0, 0, 1, 1);
    return hb_overlap(shape, at, &pixel, (hb_vec2){(float)(x - MARGIN), (float)(y - MARGIN)});
}

static void model_whole_part(carving *it, int number)
{
    const hb_map_part part = number < FIRST_OBJECT
                                 ? (hb_map_part){0, number % CELLS, number / CELLS, .part = 0}
                                 : (hb_map_part){-1, .part = number - FIRST_OBJECT};
    const hb_cell tile = hb_map_get(it->whole, part.layer, part.x, part.y) & HB_CELL_TILE;
    model_part *model = &it->model[number];
    *model = (model_part){.role = (int)(tile ? tile - 1 : (hb_cell)part.part) % ROLES};
    hb_map_shape(it->whole, &part, &model->shape, &model->at);
    for (int i = 0; i < SIDE * SIDE; i++)
        model->pixels[i / SIDE][i % SIDE] =
            covers_pixel(&model->shape, model->at, i % SIDE, i / SIDE);
}

static hb_cell random_cell(rng *random)
{
    return (hb_cell)rng_int(random, 0, TILES) | (hb_cell)rng_int(random, 0, 7) << 29;
}

static void begin_carving(carving *it, uint64_t seed)
{
    memset(it, 0, sizeof *it);
    it->random.state = seed;
    hb_tile tiles[TILES];
    hb_map_object objects[OBJECTS];
    hb_cell cells[CELLS * CELLS];
    for (int i = 0; i < TILES; i++) {
        it->parts[i].role = i % ROLES ? "clay" : "solid";
        it->parts[i].shape = i < 2 ? hb_box(0, 0, CELL, CELL)
                                   : random_shape(&it->random, random_shape_type(&it->random), 6);
        tiles[i] = (hb_tile){.parts = &it->parts[i], .part_count = 1};
    }
    for (int i = 0; i < OBJECTS; i++)
        objects[i] = (hb_map_object){
            it->parts[2 + i],
            {24 + random_coordinate(&it->random, 24), 24 + random_coordinate(&it->random, 24)}};
    for (int i = 0; i < CELLS * CELLS; i++)
        cells[i] = rng_one_in(&it->random, 3) ? 1 : random_cell(&it->random);
    const hb_cell_block block = {0, 0, CELLS, CELLS, cells};
    const hb_tile_layer layer = {.blocks = &block, .block_count = 1};
    const hb_map_desc desc = {CELL,   CELL, tiles,   TILES,
                              &layer, 1,    objects, .object_count = OBJECTS};
    CHECK_OK(hb_map_create(&desc, &(hb_map_options){.allocator = heap_allocator(&it->heap)},
                           &it->map, NULL));
    CHECK_OK(hb_map_create(&desc, NULL, &it->whole, NULL));
    for (int i = 0; i < FIRST_FILL; i++)
        model_whole_part(it, i);
    for (int i = 0; i < ROLES; i++)
        it->model[FIRST_FILL + i] = (model_part){.is_cut = true, .role = i};
}

static void end_carving(carving *it)
{
    for (int i = 0; i < TILES; i++)
        free_shape(&it->parts[i].shape);
    hb_map_destroy(it->map);
    hb_map_destroy(it->whole);
    assert_int_equal(it->heap.live, 0);
}

// `filled` is a role, or -1 to carve.
static void model_stencil(carving *it, const hb_shape *shape, hb_vec2 at, int filled,
                          const hb_carve_options *options)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (!covers_pixel(shape, at, i % SIDE, i / SIDE))
            continue;
        if (filled >= 0)
            it->model[FIRST_FILL + filled].pixels[i / SIDE][i % SIDE] = true;
        for (int number = 0; filled < 0 && number < PARTS; number++) {
            model_part *part = &it->model[number];
            const bool is_object = number >= FIRST_OBJECT && number < FIRST_FILL;
            if ((is_object && !options->objects) ||
                (options->roles && !(options->roles >> part->role & 1)))
                continue;
            part->is_cut |= part->pixels[i / SIDE][i % SIDE];
            part->pixels[i / SIDE][i % SIDE] = false;
        }
    }
}

static void change_at_random(carving *it)
{
    rng *random = &it->random;
    if (rng_one_in(random, 6)) {
        const int number = rng_int(random, 0, FIRST_OBJECT - 1), x = number % CELLS,
                  y = number / CELLS;
        const hb_cell cell =
            rng_one_in(random, 2) ? hb_map_get(it->map, 0, x, y) : random_cell(random);
        CHECK_OK(hb_map_set(it->map, 0, x, y, cell, NULL));
        CHECK_OK(hb_map_set(it->whole, 0, x, y, cell, NULL));
        model_whole_part(it, number);
        return;
    }
    hb_shape shape = random_shape(random, random_shape_type(random), 7);
    const hb_vec2 at = {24 + random_coordinate(random, 32), 24 + random_coordinate(random, 32)};
    const int filled = rng_one_in(random, 3) ? rng_int(random, 0, ROLES - 1) : -1;
    const hb_carve_options options = {(uint32_t)rng_int(random, 0, 3),
                                      .objects = rng_one_in(random, 2)};
    // Now and then memory runs out first, which must change nothing.
    const uint64_t hash = hb_map_changes_hash(it->map);
    it->heap.fail_call = it->heap.calls + (size_t)rng_int(random, 1, 12);
    for (hb_status status = HB_ERR_MEMORY; status;) {
        assert_true(status == HB_ERR_MEMORY && hb_map_changes_hash(it->map) == hash);
        status = filled < 0
                     ? hb_map_carve(it->map, &shape, at.x, at.y, &options, NULL)
                     : hb_map_fill(it->map, &shape, at.x, at.y, hb_map_role(it->map, filled), NULL);
    }
    it->heap.fail_call = 0;
    model_stencil(it, &shape, at, filled, &options);
    free_shape(&shape);
}

// A map of plain objects that holds what the model does.
static hb_map *map_of_model(const carving *it)
{
    hb_map_object objects[ROLES + PARTS] = {{{"solid", hb_box(0, 0, 0, 0)}, {0, 0}},
                                            {{"clay", hb_box(0, 0, 0, 0)}, {0, 0}}};
    hb_mask *masks[PARTS] = {0};
    for (int i = 0; i < PARTS; i++) {
        const model_part *part = &it->model[i];
        hb_map_object *object = &objects[ROLES + i];
        *object = (hb_map_object){{objects[part->role].part.role, part->shape}, part->at};
        if (part->is_cut || !part->shape.type) {
            masks[i] = mask_from_bytes((const uint8_t *)part->pixels, SIDE, SIDE);
            object->part.shape = hb_pixels(masks[i], -MARGIN, -MARGIN);
            object->at = (hb_vec2){0, 0};
        }
    }
    hb_map *map;
    CHECK_OK(
        hb_map_create(&(hb_map_desc){CELL, CELL, .objects = objects, .object_count = ROLES + PARTS},
                      NULL, &map, NULL));
    for (int i = 0; i < PARTS; i++)
        hb_mask_destroy(masks[i]);
    return map;
}

static void check_bullets(rng *random, const hb_map *map, const hb_map *model)
{
    enum { BULLETS = 200 };
    float x[BULLETS], y[BULLETS];
    for (int i = 0; i < BULLETS; i++) {
        x[i] = 24 + random_coordinate(random, 48);
        y[i] = 24 + random_coordinate(random, 48);
    }
    const hb_shape shot = hb_circle(0, 0, 0.5F);
    hb_swarm *swarm;
    hb_hit items[BULLETS];
    hb_hits hits = {.items = items, .capacity = BULLETS};
    CHECK_OK(hb_swarm_create(&shot, 1, NULL, &swarm, NULL));
    CHECK_OK(hb_map_test_bullets(map, swarm, &(hb_bullets){.x = x, .y = y, .count = BULLETS}, 0,
                                 &hits, NULL, NULL));
    size_t next = 0;
    for (uint32_t i = 0; i < BULLETS; i++)
        if (hb_map_overlap(model, &shot, (hb_vec2){x[i], y[i]}, 0, NULL, 0))
            CHECK(next < hits.count && items[next++].bullet == i, "bullet %u", i);
    assert_int_equal(next, hits.count);
    hb_swarm_destroy(swarm);
}

static void check_against_model(carving *it, const hb_map *map)
{
    rng *random = &it->random;
    hb_map *model = map_of_model(it);
    const hb_shape body = hb_box(0, 0, 3, 4);
    for (int i = 0; i < 150; i++) {
        hb_shape shape =
            i % 2 ? hb_point(0, 0) : random_shape(random, random_shape_type(random), 2);
        const hb_vec2 from = {24 + random_coordinate(random, 44),
                              24 + random_coordinate(random, 44)};
        const hb_vec2 by = {random_coordinate(random, i % 5 ? 4 : 90),
                            random_coordinate(random, 4)};
        const hb_vec2 to = {from.x + by.x, from.y + by.y};
        const uint32_t roles = (uint32_t)i % 3;
        hb_map_hit got = {0}, want = {0};
        assert_int_equal(hb_map_overlap(map, &shape, from, roles, NULL, 0),
                         hb_map_overlap(model, &shape, from, roles, NULL, 0));
        assert_int_equal(hb_map_sweep(map, &shape, from, to, roles, &got),
                         hb_map_sweep(model, &shape, from, to, roles, &want));
        assert_true(got.impact.time == want.impact.time);
        free_shape(&shape);
        hb_moved moved, expected;
        CHECK_OK(hb_map_move(map, &body, from, by, NULL, &moved, NULL));
        CHECK_OK(hb_map_move(model, &body, from, by, NULL, &expected, NULL));
        assert_true(moved.stuck || !hb_map_overlap(model, &body, moved.at, 1, NULL, 0));
        if (!expected.pushed_out && !expected.stuck)
            assert_true(moved.at.x == expected.at.x && moved.at.y == expected.at.y);
    }
    check_bullets(random, map, model);
    hb_map_destroy(model);
}

TEST(every_query_sees_what_the_model_holds)
{
    static carving it;
    static saved bytes;
    for (uint64_t seed = 0; seed < 20; seed++) {
        begin_carving(&it, seed);
        for (int i = 0; i < 8; i++) {
            for (int j = 0; j < 5; j++)
                change_at_random(&it);
            check_against_model(&it, it.map);
        }
        hb_map *loaded;
        save_map(it.map, &bytes);
        CHECK_OK(hb_map_load(bytes.bytes, bytes.size, NULL, &loaded, NULL));
        check_against_model(&it, loaded);
        hb_map_destroy(loaded);
        end_carving(&it);
    }
}

TEST(a_restore_brings_the_pixels_back)
{
    static carving it, twin;
    static saved untouched, earlier, later, again;
    static model_part kept[PARTS];
    for (uint64_t seed = 100; seed < 110; seed++) {
        begin_carving(&it, seed);
        begin_carving(&twin, seed);
        save_changes(it.map, &untouched);
        for (int i = 0; i < 20; i++)
            change_at_random(&it);
        save_changes(it.map, &earlier);
        const uint64_t hash = hb_map_changes_hash(it.map);
        memcpy(kept, it.model, sizeof kept);
        for (int i = 0; i < 20; i++)
            change_at_random(&it);
        save_changes(it.map, &later);

        const size_t calls = it.heap.calls;
        CHECK_OK(restore_changes(it.map, &untouched));
        assert_int_equal(hb_map_changes_hash(it.map), 0);
        CHECK_OK(restore_changes(it.map, &later));
        check_against_model(&it, it.map);
        CHECK_OK(restore_changes(it.map, &earlier));
        assert_int_equal(it.heap.calls, calls);
        CHECK_OK(restore_changes(twin.map, &earlier));
        memcpy(it.model, kept, sizeof kept);
        for (int i = 0; i < 2; i++) {
            const hb_map *map = i ? twin.map : it.map;
            check_against_model(&it, map);
            save_changes(map, &again);
            check_same(&earlier, &again);
            assert_int_equal(hb_map_changes_hash(map), hash);
        }
        end_carving(&it);
        end_carving(&twin);
    }
}

TEST(a_crater_costs_a_snapshot_less_than_a_byte_a_pixel)
{
    static saved before, after;
    hb_map *map = level_from_text("##### ##### ##### ##### #####");
    const hb_shape crater = hb_circle(0, 0, 20);
    save_changes(map, &before);
    CHECK_OK(hb_map_carve(map, &crater, 37.5F, 41, NULL, NULL));
    save_changes(map, &after);
    assert_in_range(after.size - before.size, 1257 / 8, 1257 / 2);
    assert_int_equal(hb_map_overlap(map, &crater, (hb_vec2){37.5F, 41}, 0, NULL, 0), 0);
    CHECK_OK(hb_map_fill(map, &crater, -900, 2000, NULL, NULL));
    hb_map_hit hit;
    assert_true(hb_map_ray(map, (hb_vec2){-900, 0}, (hb_vec2){-900, 1e6F}, 0, &hit));
    assert_true(hit.part.layer == HB_FILL_LAYER && hit.impact.point.y == 1980);
    assert_true(hb_map_get_info(map).bounds.y1 >= 2020);
    save_map(map, &after);
    check_damage_is_harmless(&after);
    hb_map_destroy(map);
}

// The world is made before the map has any role at all.
TEST(a_world_meets_what_is_filled_into_an_empty_map)
{
    static saved empty;
    const hb_part body = {"body", hb_box(-4, -8, 4, 0)};
    const hb_shape mound = hb_box(-40, 0, 40, 9), hole = hb_circle(0, 0, 12);
    const hb_kind kind = {"p", &(hb_frame){&body, .part_count = 1}, .frame_count = 1};
    const hb_rule rule = {.a = "body", .b = "solid", .each = true, .wants_push = true};
    hb_table *table;
    hb_map *map;
    hb_world *world;
    hb_actor actor;
    hb_events events;
    hb_walked walked;
    CHECK_OK(hb_table_create(&kind, 1, NULL, &table, NULL));
    CHECK_OK(hb_map_create(&(hb_map_desc){.cell_width = 8, .cell_height = 8}, NULL, &map, NULL));
    CHECK_OK(hb_world_create(table, &rule, 1, &(hb_world_options){.map = map}, &world, NULL));
    CHECK_OK(hb_actor_create(world, &(hb_actor_options){"p", .at = {16, 2}}, &actor, NULL));
    for (int i = 0; i < 200; i++) // It falls asleep.
        CHECK_OK(hb_world_step(world, &events, NULL));
    CHECK_OK(hb_world_snapshot(world, empty.bytes, sizeof empty.bytes, &empty.size, NULL));
    const uint64_t hash = hb_world_hash(world);
    assert_int_equal(hb_map_find_role(map, "solid"), -1);

    CHECK_OK(hb_map_fill(map, &mound, 0, 0, NULL, NULL));
    assert_string_equal(hb_map_role(map, hb_map_get_info(map).role_count - 1), "solid");
    CHECK_OK(hb_world_step(world, &events, NULL));
    assert_true(events.count == 1 && events.items->layer == HB_FILL_LAYER &&
                events.items->push.y == -2);
    CHECK_OK(hb_actor_walk(world, actor, 0, 0, 5, NULL, NULL, &walked, NULL));
    assert_true(walked.moved.at.y == 0 && walked.floor.actor == HB_MAP_ACTOR);
    CHECK_OK(hb_map_carve(map, &hole, 16, 4, NULL, NULL));
    CHECK_OK(hb_actor_walk(world, actor, 0, 0, 20, NULL, NULL, &walked, NULL));
    assert_true(walked.moved.at.y == 20);

    CHECK_OK(hb_world_restore(world, empty.bytes, empty.size, NULL));
    assert_true(hb_world_hash(world) == hash && !hb_map_role(map, 0));
    hb_world_destroy(world);
    hb_map_destroy(map);
    hb_table_destroy(table);
}

TEST(bad_carves_are_refused)
{
    const hb_map_object wide = {{"solid", hb_box(-9000, 0, 9000, 8)}, {0, 0}};
    const hb_shape small = hb_circle(0, 0, 3), large = hb_circle(0, 0, 2049),
                   none = hb_box(0, 0, 0, 5);
    hb_map *map;
    hb_error error;
    CHECK_OK(
        hb_map_create(&(hb_map_desc){8, 8, .objects = &wide, .object_count = 1}, NULL, &map, NULL));
    assert_int_equal(hb_map_carve(map, &small, 0, 0, &(hb_carve_options){.objects = true}, &error),
                     HB_ERR_LIMIT);
    CHECK_CONTAINS(error.message, "18000x8 px is too large to carve");
    assert_int_equal(hb_map_carve(map, &large, 0, 0, NULL, &error), HB_ERR_LIMIT);
    CHECK_CONTAINS(error.message, "4098x4098 px; the limit is 4096");
    assert_int_equal(hb_map_fill(map, &small, 0, 0, "mud", &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "no role \"mud\"");
    assert_int_equal(hb_map_fill(map, &small, NAN, 0, NULL, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_map_carve(map, NULL, 0, 0, NULL, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_map_fill(NULL, &small, 0, 0, NULL, NULL), HB_ERR_ARGUMENT);
    CHECK_OK(hb_map_fill(map, &none, 0, 0, NULL, NULL));
    assert_int_equal(hb_map_changes_hash(map), 0);
    hb_map_destroy(map);
}

TEST(a_smoothed_normal_follows_the_slope)
{
    hb_vec2 normal = {0, 0};
    for (int degrees = 0; degrees < 360; degrees++) {
        const float c = cosf((float)degrees * 0.017453293F),
                    s = sinf((float)degrees * 0.017453293F);
        const hb_vec2 corners[] = {{90 * s, -90 * c}, {-90 * s, 90 * c}, {-90 * c, -90 * s}};
        const hb_shape ground = hb_polygon(corners, 3);
        hb_map *map = level_from_text(".");
        CHECK_OK(hb_map_fill(map, &ground, 0, 0, NULL, NULL));
        for (int along = -30; along <= 30; along++) {
            const hb_vec2 at = {(float)along * s, (float)-along * c};
            hb_map_hit hit;
            assert_true(hb_map_ray(map, (hb_vec2){at.x + 9 * c, at.y + 9 * s},
                                   (hb_vec2){at.x - 9 * c, at.y - 9 * s}, 0, &hit));
            for (int radius = 6; radius <= 16; radius += 10) {
                assert_true(
                    hb_map_normal(map, hit.impact.point.x, hit.impact.point.y, radius, 0, &normal));
                const float error =
                    atan2f(normal.y * c - normal.x * s, normal.x * c + normal.y * s) * 57.29578F;
                CHECK(fabsf(error) < (radius == 6 ? 10 : 4), "%d degrees, radius %d: %g out",
                      degrees, radius, (double)error);
            }
        }
        hb_map_destroy(map);
    }
    hb_map *map = level_from_text("... ### ###");
    assert_true(hb_map_normal(map, 16.3F, 16, 8, 0, &normal) && normal.x == 0 && normal.y == -1);
    assert_false(hb_map_normal(map, 24, 4, 8, 0, &normal) ||
                 hb_map_normal(map, 24, 32, 8, 0, &normal));
    assert_false(hb_map_normal(map, 24, 16, 33, 0, &normal) ||
                 hb_map_normal(map, 24, 16, 8, LEVEL_ONE_WAY, &normal));
    hb_map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_sees_what_the_model_holds),
        cmocka_unit_test(a_restore_brings_the_pixels_back),
        cmocka_unit_test(a_crater_costs_a_snapshot_less_than_a_byte_a_pixel),
        cmocka_unit_test(a_world_meets_what_is_filled_into_an_empty_map),
        cmocka_unit_test(bad_carves_are_refused),
        cmocka_unit_test(a_smoothed_normal_follows_the_slope),
    };
    return RUN_TESTS(tests);
}
