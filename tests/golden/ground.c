// A map with entities and labels, which is carved, filled, walked on, saved and loaded.
#include "golden.h"

#include <string.h>

enum { SIDE = GOLDEN_LEVEL / 8, TILES = 4, ENTITIES = 9, OBJECTS = ENTITIES };

static const hb_property properties[] = {{"grip", HB_PROPERTY_NUMBER, .number = 0.1},
                                         {"to", HB_PROPERTY_TEXT, .text = "cellar"},
                                         {"locked", HB_PROPERTY_BOOL, .number = 1}};

void mix_data(golden *g, const hb_data *data)
{
    double grip = 2;
    const char *to = "";
    hb_data_number(data, "grip", &grip, NULL);
    hb_data_text(data, "to", &to, NULL);
    mix_float(g, (float)grip);
    mix_bytes(g, (const uint8_t *)to, strlen(to));
}

static void mix_surface(golden *g, const hb_surface *surface)
{
    const hb_map_part *part = &surface->part;
    const int numbers[] = {part->layer, part->x, part->y, part->part, part->role};
    mix(g, surface->actor);
    for (int i = 0; i < 5; i++)
        mix(g, (uint32_t)numbers[i]);
}

void mix_walked(golden *g, const hb_walked *walked)
{
    mix_vec2(g, walked->moved.at);
    mix_hit(g, walked->moved.on_floor);
    mix(g, walked->moved.stuck);
    mix_surface(g, &walked->floor);
    mix_surface(g, &walked->wall);
    mix_surface(g, &walked->ceiling);
}

hb_map *make_level(golden *g)
{
    const hb_part parts[TILES] = {{"solid", hb_box(0, 0, 16, 16)},
                                  {"solid", hb_polygon((hb_vec2[]){{0, 16}, {16, 0}, {16, 16}}, 3)},
                                  {"solid", g->shapes[5]},
                                  {"one_way", hb_box(0, 0, 16, 2)}};
    hb_tile tiles[TILES];
    hb_map_label labels[TILES];
    hb_cell cells[SIDE * SIDE];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = (hb_tile){.parts = &parts[i], .part_count = 1};
        labels[i] = (hb_map_label){i, .class_name = "earth", .data = {properties, i}};
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = rng_one_in(&g->dice, 7) ? (hb_cell)(1 + i % TILES) : 0;

    // Entities own none, one and two objects in turn.
    hb_map_object objects[OBJECTS];
    hb_map_entity entities[ENTITIES];
    for (int i = 0; i < ENTITIES; i++) {
        const hb_vec2 at = roll_near(g, (hb_vec2){0, 0}, GOLDEN_LEVEL);
        objects[i] = (hb_map_object){{i % 2 ? "solid" : "coin", *roll_shape(g)}, at};
        entities[i] = (hb_map_entity){.label = {100 - i, "thing", "coin", {properties, i % 4}},
                                      .at = at,
                                      .points = &objects[i].at,
                                      .point_count = 1,
                                      .object_count = i % 3};
    }
    const hb_cell_block block = {-SIDE / 2, -SIDE / 2, SIDE, SIDE, cells};
    const hb_tile_layer layer = {.blocks = &block, .block_count = 1};
    const hb_map_desc desc = {16, 16, tiles, TILES, &layer, 1, objects, .object_count = OBJECTS};
    const hb_map_metadata metadata = {
        .tiles = labels, .entities = entities, .entity_count = ENTITIES};
    hb_map *map;
    must(g, hb_map_create(&desc, &(hb_map_options){.metadata = &metadata}, &map, &g->error));
    return map;
}

void change_level(golden *g, hb_map *map)
{
    const hb_shape *shape = roll_shape(g);
    const hb_vec2 at = roll_near(g, (hb_vec2){0, 0}, GOLDEN_LEVEL);
    const int choice = rng_int(&g->dice, 0, 4 * ENTITIES - 1), entity = choice / 4;
    const hb_carve_options options = {.objects = choice % 4};
    must(g, choice % 4 < 2   ? hb_map_carve(map, shape, at.x, at.y, &options, &g->error)
            : choice % 4 < 3 ? hb_map_fill(map, shape, at.x, at.y, NULL, &g->error)
                             : hb_map_enable_entity(
                                   map, entity, !hb_map_entity_is_enabled(map, entity), &g->error));
}

static void look_around(golden *g, const hb_map *map)
{
    const hb_shape *shape = roll_shape(g);
    const hb_vec2 from = roll_near(g, (hb_vec2){0, 0}, GOLDEN_LEVEL);
    const hb_vec2 by = roll_near(g, (hb_vec2){0, 0}, 7);
    const hb_move_options options = {.corner_correction = 3, .max_push = 4};
    hb_walked walked;
    must(g, hb_map_walk(map, shape, from.x, from.y, by.x, by.y, &options, &walked, &g->error));
    mix_walked(g, &walked);

    hb_map_hit hit;
    hb_vec2 normal = {0, 0};
    if (!mix_hit(g, hb_map_ray(map, from, (hb_vec2){from.y, -from.x}, 0, &hit)))
        return;
    const hb_map_label *label = hb_map_part_label(map, &hit.part);
    mix(g, (uint32_t)hb_map_find_entity_by_id(map, label->id));
    mix_data(g, &label->data);
    hb_map_normal(map, hit.impact.point.x, hit.impact.point.y, 6, 0, &normal);
    mix_vec2(g, normal);
}

void golden_ground(golden *g)
{
    static uint8_t bytes[1 << 18];
    hb_map *map = make_level(g);
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 300; i++) {
            if (i % 10 == 0)
                change_level(g, map);
            look_around(g, map);
        }
        size_t size;
        must(g, hb_map_save(map, bytes, sizeof bytes, &size, &g->error));
        hb_map_destroy(map);
        mix_bytes(g, bytes, size);
        must(g, hb_map_load(bytes, size, NULL, &map, &g->error));
    }
    hb_map_destroy(map);
}
