// Queries on random maps, held against a plain loop over every part.
#include "base/integer.h"
#include "support/shapes.h"
#include "support/test.h"
#include "sweep/sweep.h"

#include <math.h>

enum { TILES = 6, LAYERS = 2, BLOCKS = 2, SIDE = 7, OBJECTS = 70, MOST_PARTS = 512 };

static const char *const roles[] = {"solid", "water", "spikes"};

typedef struct flat_part {
    hb_map_part part;
    hb_shape shape;
    hb_vec2 at;
    hb_grid_impact impact;
} flat_part;

typedef struct random_map {
    hb_map *map;
    hb_map_desc desc;
    hb_part parts[TILES][2];
    hb_tile tiles[TILES];
    hb_cell cells[LAYERS][BLOCKS][SIDE * SIDE];
    hb_cell_block blocks[LAYERS][BLOCKS];
    hb_tile_layer layers[LAYERS];
    hb_map_object objects[OBJECTS];
    flat_part flat[MOST_PARTS];
    int flat_count;
} random_map;

static hb_part draw_part(rng *random)
{
    const char *role = roles[rng_int(random, 0, 2)];
    return (hb_part){role, random_shape(random, random_shape_type(random), 12)};
}

static hb_shape posed(hb_shape shape, hb_pose pose)
{
    hb_mask *mask;
    CHECK_OK(hb_shape_pose(&shape, pose, &shape, &mask, NULL));
    return shape;
}

// The flips as poses, and the move that brings the picture back to its cell.
static void flatten_cell(random_map *it, int layer, int x, int y, hb_cell cell)
{
    const hb_tile *tile = &it->tiles[(cell & HB_CELL_TILE) - 1];
    const bool swap = cell & HB_CELL_TRANSPOSE, across = cell & HB_CELL_FLIP_X;
    const bool down = cell & HB_CELL_FLIP_Y;
    const int sides[] = {tile->width ? tile->width : it->desc.cell_width,
                         tile->height ? tile->height : it->desc.cell_height};
    const int left = it->layers[layer].offset_x + x * it->desc.cell_width + tile->offset_x;
    const int bottom = it->layers[layer].offset_y + (y + 1) * it->desc.cell_height + tile->offset_y;
    for (int i = 0; i < tile->part_count; i++) {
        hb_shape turned =
            posed(tile->parts[i].shape, (hb_pose){.angle = 90.0F * swap, .flip_y = swap});
        it->flat[it->flat_count++] = (flat_part){
            .part = {layer, x, y, cell, i, hb_map_find_role(it->map, tile->parts[i].role)},
            .shape = posed(turned, (hb_pose){.flip_x = across, .flip_y = down}),
            .at = {(float)(left + across * sides[swap]), (float)(bottom - !down * sides[!swap])}};
        free_shape(&turned);
    }
}

static void draw_layer(random_map *it, rng *random, int layer)
{
    // The second block is lower down, and often so far off that the layer is sparse.
    const int far = rng_one_in(random, 2) ? 40000 : 20;
    for (int i = 0; i < BLOCKS; i++) {
        for (int j = 0; j < SIDE * SIDE; j++) {
            const hb_cell flips = (hb_cell)rng_int(random, 0, 7) << 29;
            it->cells[layer][i][j] =
                rng_one_in(random, 2) ? 0 : flips | (hb_cell)rng_int(random, 1, TILES);
        }
        const int x = rng_int(random, -8, 0) + i * rng_int(random, -far, far);
        const int y = i ? rng_int(random, SIDE, far) : rng_int(random, -8, 0);
        it->blocks[layer][i] = (hb_cell_block){x, y, SIDE, SIDE, it->cells[layer][i]};
    }
    it->layers[layer] = (hb_tile_layer){.blocks = it->blocks[layer], .block_count = BLOCKS};
    it->layers[layer].offset_x = layer * rng_int(random, -20, 20);
    it->layers[layer].offset_y = layer * rng_int(random, -20, 20);
}

static void draw_map(random_map *it, rng *random)
{
    *it = (random_map){.desc = {0, 0, it->tiles, TILES, it->layers, LAYERS, it->objects, 0, {0}}};
    it->desc.cell_width = rng_int(random, 1, 24);
    it->desc.cell_height = rng_int(random, 1, 24);
    it->desc.object_count = rng_int(random, 0, OBJECTS);
    const bool blocks = rng_one_in(random, 3);
    for (int i = 0; i < TILES; i++) {
        const hb_part block = {
            roles[i % 3], hb_box(0, 0, (float)it->desc.cell_width, (float)it->desc.cell_height)};
        it->tiles[i] = (hb_tile){.parts = it->parts[i], .part_count = i % 3};
        for (int j = 0; j < i % 3; j++)
            it->parts[i][j] = blocks ? block : draw_part(random);
        int *const numbers[] = {&it->tiles[i].width, &it->tiles[i].height, &it->tiles[i].offset_x,
                                &it->tiles[i].offset_y};
        for (int j = 0; j < 4 && i > 2 && !blocks; j++)
            *numbers[j] = rng_int(random, j < 2 ? 0 : -9, 30);
    }
    for (int i = 0; i < LAYERS; i++)
        draw_layer(it, random, i);
    for (int i = 0; i < it->desc.object_count; i++) {
        it->objects[i].part = draw_part(random);
        it->objects[i].at.x = random_coordinate(random, 200);
        it->objects[i].at.y = random_coordinate(random, 200);
    }
    CHECK_OK(hb_map_create(&it->desc, NULL, &it->map, NULL));

    for (int i = 0; i < LAYERS * BLOCKS; i++) {
        const hb_cell_block *block = &it->blocks[i / BLOCKS][i % BLOCKS];
        for (int j = 0; j < SIDE * SIDE; j++)
            if (block->cells[j])
                flatten_cell(it, i / BLOCKS, block->x + j % SIDE, block->y + j / SIDE,
                             block->cells[j]);
    }
    for (int i = 0; i < it->desc.object_count; i++) {
        const hb_map_object *object = &it->objects[i];
        it->flat[it->flat_count++] =
            (flat_part){.part = {-1, 0, 0, 0, i, hb_map_find_role(it->map, object->part.role)},
                        .shape = posed(object->part.shape, (hb_pose){0}),
                        .at = object->at};
    }
}

static void free_map(random_map *it)
{
    for (int i = 0; i < it->flat_count; i++)
        free_shape(&it->flat[i].shape);
    for (int i = 0; i < TILES * 2; i++)
        free_shape(&it->parts[i / 2][i % 2].shape);
    for (int i = 0; i < OBJECTS; i++)
        free_shape(&it->objects[i].part.shape);
    hb_map_destroy(it->map);
}

// Every other map is tested after a trip through its saved bytes.
static void reload_map(random_map *it)
{
    size_t size;
    CHECK_OK(hb_map_save(it->map, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    CHECK_OK(hb_map_save(it->map, bytes, size, &size, NULL));
    hb_map_destroy(it->map);
    CHECK_OK(hb_map_load(bytes, size, NULL, &it->map, NULL));
    free(bytes);
}

typedef struct query {
    hb_shape shape;
    hb_vec2 from, to;
    uint32_t roles;
} query;

static query draw_query(const random_map *it, rng *random)
{
    static const int reaches[] = {0, 5, 40, 300, 20000};
    const int reach = reaches[rng_int(random, 0, 4)];
    const hb_vec2 near = it->flat[rng_int(random, 0, it->flat_count - 1)].at;
    float numbers[4];
    for (int i = 0; i < 4; i++)
        numbers[i] = rng_one_in(random, 6) ? 0 : random_coordinate(random, i < 2 ? 30 : reach);
    query made = {.from = {near.x + numbers[0] - numbers[2], near.y + numbers[1] - numbers[3]},
                  .to = {near.x + numbers[0] + numbers[2], near.y + numbers[1] + numbers[3]}};
    made.shape = random_shape(random, random_shape_type(random), 8);
    made.roles = (uint32_t)rng_int(random, 0, 7);
    return made;
}

// The parts that are hit, by time and type and otherwise in map order.
static size_t expected_hits(random_map *it, const query *asked, hb_vec2 to, const flat_part **hits)
{
    size_t count = 0;
    hb_form form, other;
    hb_form_from_shape(&asked->shape, &form);
    for (flat_part *part = it->flat; part < it->flat + it->flat_count; part++) {
        hb_form_from_shape(&part->shape, &other);
        if ((asked->roles && !(asked->roles >> part->part.role & 1)) ||
            !hb_forms_impact(&form, hb_snap(asked->from), hb_snap(to), &other, hb_snap(part->at),
                             hb_snap(part->at), &part->impact))
            continue;
        const uint64_t rank = part->impact.time * UINT64_C(4) + part->impact.type;
        size_t slot = count++;
        for (;
             slot && hits[slot - 1]->impact.time * UINT64_C(4) + hits[slot - 1]->impact.type > rank;
             slot--)
            hits[slot] = hits[slot - 1];
        hits[slot] = part;
    }
    return count;
}

static void check_hit(const hb_map_hit *hit, const flat_part *expected)
{
    assert_memory_equal(&hit->part, &expected->part, sizeof hit->part);
    assert_true(hit->impact.time == hb_time_to_float(expected->impact.time));
    assert_int_equal(hit->impact.started_inside, expected->impact.type == HB_TOUCH_INSIDE);
}

static void check_overlaps(random_map *it, const query *asked, size_t capacity)
{
    const flat_part *expected[MOST_PARTS];
    hb_map_part parts[MOST_PARTS];
    const size_t count = expected_hits(it, asked, asked->from, expected);
    assert_int_equal(hb_map_overlap(it->map, &asked->shape, asked->from, asked->roles, NULL, 0),
                     count > 0);
    assert_int_equal(
        hb_map_overlap(it->map, &asked->shape, asked->from, asked->roles, parts, capacity), count);
    for (size_t i = 0; i < hb_min_size(count, capacity); i++) {
        hb_shape shape;
        hb_vec2 at;
        assert_memory_equal(&parts[i], &expected[i]->part, sizeof *parts);
        assert_true(hb_map_shape(it->map, &parts[i], &shape, &at));
        assert_true(hb_overlap(&asked->shape, asked->from, &shape, at));
    }
}

static bool check_sweeps(random_map *it, const query *asked, size_t capacity)
{
    const flat_part *expected[MOST_PARTS];
    hb_map_hit hits[MOST_PARTS];
    const size_t count = expected_hits(it, asked, asked->to, expected);
    assert_int_equal(hb_map_sweep_all(it->map, &asked->shape, asked->from, asked->to, asked->roles,
                                      hits, capacity),
                     count);
    for (size_t i = 0; i < hb_min_size(count, capacity); i++)
        check_hit(&hits[i], expected[i]);
    for (int details = 0; details < 2; details++)
        assert_int_equal(hb_map_sweep(it->map, &asked->shape, asked->from, asked->to, asked->roles,
                                      details ? hits : NULL),
                         count > 0);
    if (count) {
        // Both calls give the same point and normal.
        hb_map_sweep_all(it->map, &asked->shape, asked->from, asked->to, asked->roles, hits + 1, 1);
        assert_memory_equal(hits, hits + 1, offsetof(hb_map_hit, impact.started_inside));
        check_hit(hits, expected[0]);
    }
    return count;
}

TEST(queries_match_a_loop_over_every_part)
{
    static random_map it;
    rng random = {1};
    int hits = 0;
    for (int i = 0; i < 120; i++) {
        draw_map(&it, &random);
        if (i % 2)
            reload_map(&it);
        for (int j = 0; j < 25; j++) {
            query asked = draw_query(&it, &random);
            const size_t capacity = j % 2 ? MOST_PARTS : (size_t)j % 5;
            check_overlaps(&it, &asked, capacity);
            hits += check_sweeps(&it, &asked, capacity);
            free_shape(&asked.shape);
        }
        free_map(&it);
    }
    CHECK(hits > 1000 && hits < 2900, "%d of 3000 hit", hits);
}

// They lie over enough cells to be searched along their sides.
TEST(long_slanted_shapes_match_that_loop_too)
{
    static random_map it;
    rng random = {4};
    int hits = 0;
    for (int i = 0; i < 60; i++) {
        draw_map(&it, &random);
        for (int j = 0; j < 12; j++) {
            query asked = draw_query(&it, &random);
            free_shape(&asked.shape);
            asked.shape = random_shape(&random, j % 3 ? HB_SHAPE_CAPSULE : HB_SHAPE_POLYGON, 150);
            asked.shape.radius /= 32;
            asked.to.x = asked.from.x + random_coordinate(&random, 2 * it.desc.cell_width);
            asked.to.y = asked.from.y + random_coordinate(&random, 2 * it.desc.cell_height);
            check_overlaps(&it, &asked, MOST_PARTS);
            hits += check_sweeps(&it, &asked, MOST_PARTS);
        }
        free_map(&it);
    }
    CHECK(hits > 200, "%d of 720 hit", hits);
}

// The objects' tree is searched in floats, which are coarse on so long a path. Each object's corner
// is on the ray's line, or a grid unit from it.
TEST(a_long_ray_finds_the_objects_that_it_grazes)
{
    enum { COUNT = 300 };
    rng random = {5};
    for (int round = 0; round < 40; round++) {
        hb_map_object objects[COUNT];
        const float run = (float)rng_int(&random, -999, 999),
                    rise = (float)rng_int(&random, 1, 999);
        const hb_vec2 from = {-2000 * run, -2000 * rise}, to = {1999 * run, 1999 * rise};
        size_t expected = 0;
        for (int i = 0; i < COUNT; i++) {
            const float along = (float)rng_int(&random, -1990, 1990);
            const float x = (float)rng_int(&random, -1, 1) / HB_GRID;
            objects[i] =
                (hb_map_object){{"solid", hb_box(x, 0, i % 2 ? 1 : -1, i % 4 / 2 ? 1 : -1)},
                                {along * run, along * rise}};
            expected += hb_ray(from, to, &objects[i].part.shape, objects[i].at, NULL);
        }
        hb_map *map;
        CHECK_OK(hb_map_create(&(hb_map_desc){16, 16, .objects = objects, .object_count = COUNT},
                               NULL, &map, NULL));
        const hb_shape dot = hb_point(0, 0);
        assert_int_equal(hb_map_sweep_all(map, &dot, from, to, 0, NULL, 0), expected);
        assert_in_range(expected, COUNT / 2, COUNT - 1);
        hb_map_destroy(map);
    }
}

// Objects are found in no useful order. Sorted by insertion, these took seconds.
TEST(many_parts_come_in_order)
{
    enum { COUNT = 50000 };
    static hb_map_object objects[COUNT];
    static hb_map_part parts[COUNT];
    static hb_map_hit hits[COUNT];
    const hb_shape dot = hb_point(0, 0), all = hb_box(0, 0, 16000, 1);
    for (int i = 0; i < COUNT; i++)
        objects[i] = (hb_map_object){{"solid", dot}, {(float)(COUNT - i) / 4, 0}};
    hb_map *map;
    CHECK_OK(hb_map_create(&(hb_map_desc){16, 16, .objects = objects, .object_count = COUNT}, NULL,
                           &map, NULL));
    const hb_vec2 left = {0, 0}, right = {16000, 0};
    assert_int_equal(hb_map_overlap(map, &all, left, 0, parts, COUNT), COUNT);
    assert_int_equal(hb_map_sweep_all(map, &dot, right, left, 0, hits, COUNT), COUNT);
    for (int i = 0; i < COUNT; i++)
        CHECK(parts[i].part == i && hits[i].part.part == i, "place %d", i);

    // A point stays a point.
    hb_shape shape;
    hb_vec2 at;
    assert_true(hb_map_shape(map, parts, &shape, &at));
    assert_int_equal(shape.type, HB_SHAPE_POINT);
    hb_map_destroy(map);
}

enum { BULLETS = 400 };

typedef struct bullet {
    hb_vec2 at, was;
    uint16_t shape;
} bullet;

static void check_bullets(const hb_map *map, const hb_swarm *swarm, const hb_shape *shapes,
                          const bullet *all, bool swept, uint32_t wanted)
{
    const hb_bullets bullets = {.x = &all->at.x,
                                .y = &all->at.y,
                                .count = BULLETS,
                                .stride = sizeof *all,
                                .shape = &all->shape,
                                .shape_size = sizeof all->shape,
                                .previous_x = swept ? &all->was.x : NULL,
                                .previous_y = swept ? &all->was.y : NULL};
    hb_hit items[7];
    hb_map_part parts[7];
    hb_hits hits = {.items = items, .capacity = 7};
    size_t used = 0;
    CHECK_OK(hb_map_test_bullets(map, swarm, &bullets, wanted, &hits, parts, NULL));
    for (uint32_t i = 0; i < BULLETS; i++) {
        hb_map_hit expected;
        if (all[i].shape > 5 ||
            !hb_map_sweep(map, &shapes[all[i].shape], swept ? all[i].was : all[i].at, all[i].at,
                          wanted, &expected))
            continue;
        if (used == hits.count) {
            assert_true(hits.more);
            CHECK_OK(hb_map_test_bullets(map, swarm, &bullets, wanted, &hits, parts, NULL));
            used = 0;
        }
        assert_int_equal(items[used].bullet, i);
        assert_int_equal(items[used].target, expected.part.role);
        assert_true(items[used].time == expected.impact.time);
        assert_memory_equal(&parts[used++], &expected.part, sizeof *parts);
    }
    assert_int_equal(used, hits.count);
    assert_false(hits.more);
    assert_int_equal(hits.skipped_bullets, 3);
}

TEST(bullets_match_single_sweeps)
{
    static random_map it;
    rng random = {2};
    for (int i = 0; i < 20; i++) {
        hb_shape shapes[6];
        bullet all[BULLETS];
        hb_swarm *swarm;
        draw_map(&it, &random);
        for (int j = 0; j < 6; j++)
            shapes[j] = random_shape(&random, (hb_shape_type)(j + 1), 4);
        CHECK_OK(hb_swarm_create(shapes, 6, NULL, &swarm, NULL));
        for (int j = 0; j < BULLETS; j++) {
            query path = draw_query(&it, &random);
            all[j] = (bullet){path.to, path.from, (uint16_t)(j % 6)};
            free_shape(&path.shape);
        }
        all[30].at.y = NAN;
        all[200].shape = 6;
        all[31].at.x = all[31].was.x = -INFINITY;
        check_bullets(it.map, swarm, shapes, all, i % 2, (uint32_t)i % 3);

        // Cells that were empty when the map was made count too.
        const hb_cell_block *block = &it.blocks[0][0];
        for (int j = 0; j < SIDE * SIDE; j++)
            CHECK_OK(hb_map_set(it.map, 0, block->x + j % SIDE, block->y + j / SIDE,
                                block->cells[j] ? 0 : 2, NULL));
        check_bullets(it.map, swarm, shapes, all, i % 2, 0);
        hb_swarm_destroy(swarm);
        free_shape(&shapes[5]);
        free_map(&it);
    }
}

// The first look at bullets is in floats, and must not lose one that overlaps by the least amount.
TEST(bullets_that_barely_touch_a_lone_tile)
{
    rng random = {3};
    const hb_shape dot = hb_point(0, 0);
    hb_swarm *swarm;
    CHECK_OK(hb_swarm_create(&dot, 1, NULL, &swarm, NULL));
    for (int i = 0; i < 200; i++) {
        const int size = rng_int(&random, 1, 40), far = i % 2 ? 2000000 / size : 50;
        const hb_part part = {"solid", hb_box(0, 0, (float)size, (float)size)};
        const hb_cell cells[] = {1, 0};
        const hb_cell_block blocks[] = {{rng_int(&random, -far, far), 0, 1, 1, cells},
                                        {-far, 1, 1, 1, cells + 1}};
        const hb_map_desc desc = {size,
                                  size,
                                  &(hb_tile){.parts = &part, .part_count = 1},
                                  1,
                                  &(hb_tile_layer){.blocks = blocks, .block_count = 2},
                                  1,
                                  NULL,
                                  0,
                                  {0}};
        hb_map *map;
        CHECK_OK(hb_map_create(&desc, NULL, &map, NULL));
        const float left = (float)(blocks->x * size), right = left + (float)size;
        const float x[] = {nextafterf(left, -3e6F), left, nextafterf(right, -3e6F), right};
        const float y[] = {0, 0, nextafterf((float)size, 0), 0};
        hb_hit items[4];
        hb_hits hits = {.items = items, .capacity = 4};
        CHECK_OK(hb_map_test_bullets(map, swarm, &(hb_bullets){.x = x, .y = y, .count = 4}, 0,
                                     &hits, NULL, NULL));
        CHECK(hits.count == 2 && items[0].bullet == 1 && items[1].bullet == 2,
              "cell %d of %d px: %zu hits", blocks->x, size, hits.count);
        hb_map_destroy(map);
    }
    hb_swarm_destroy(swarm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match_a_loop_over_every_part),
        cmocka_unit_test(long_slanted_shapes_match_that_loop_too),
        cmocka_unit_test(a_long_ray_finds_the_objects_that_it_grazes),
        cmocka_unit_test(many_parts_come_in_order),
        cmocka_unit_test(bullets_match_single_sweeps),
        cmocka_unit_test(bullets_that_barely_touch_a_lone_tile),
    };
    return RUN_TESTS(tests);
}
