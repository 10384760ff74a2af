// `craters`: blowing a hole of radius 20 in a level of 1920x704 pixels, against making the map
// again from its pixels.
#include "bench.h"

#include <hitbox/hitbox.h>

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 1920,
    HEIGHT = 704,
    CELL = 32,
    ACROSS = WIDTH / CELL,
    CELLS = ACROSS * HEIGHT / CELL
};
enum { CELL_BYTES = CELL * CELL / 8, CRATERS = 101, REBUILDS = 9 };

typedef struct level {
    uint8_t bits[CELLS][CELL_BYTES];
    hb_mask *masks[CELLS];
    hb_part parts[CELLS];
    hb_tile tiles[CELLS];
    hb_cell cells[CELLS];
} level;

static void draw_hills(level *hills)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (y > 250 + 80 * sin(x * 0.01))
                hills->bits[y / CELL * ACROSS + x / CELL][(y % CELL * CELL + x % CELL) / 8] |=
                    (uint8_t)(128 >> x % 8);
}

static hb_map *make_map(level *hills)
{
    hb_error error;
    for (int i = 0; i < CELLS; i++) {
        bench_check(hb_mask_from_bits(hills->bits[i], CELL, CELL, NULL, &hills->masks[i], &error),
                    &error);
        hills->parts[i] = (hb_part){.role = "solid", .shape = hb_pixels(hills->masks[i], 0, 0)};
        hills->tiles[i] = (hb_tile){.parts = &hills->parts[i], .part_count = 1};
        hills->cells[i] = (hb_cell)i + 1;
    }
    const hb_cell_block block = {0, 0, ACROSS, CELLS / ACROSS, hills->cells};
    const hb_tile_layer layer = {.blocks = &block, .block_count = 1};
    const hb_map_desc desc = {CELL, CELL, hills->tiles, CELLS, &layer, .layer_count = 1};
    hb_map *map;
    bench_check(hb_map_create(&desc, NULL, &map, &error), &error);
    for (int i = 0; i < CELLS; i++)
        hb_mask_destroy(hills->masks[i]);
    return map;
}

static size_t snapshot_size(hb_world *world)
{
    size_t size = 0;
    hb_world_snapshot(world, NULL, 0, &size, NULL);
    return size;
}

void bench_craters(const bench_options *options, bench_report *report)
{
    const size_t rebuild_count = options->smoke ? 1 : REBUILDS;
    level *hills = bench_allocate(1, sizeof *hills);
    draw_hills(hills);
    double rebuilds[REBUILDS], craters[CRATERS];
    hb_map *map = NULL;
    for (size_t i = 0; i < rebuild_count; i++) {
        hb_map_destroy(map);
        const double start = bench_now();
        map = make_map(hills);
        rebuilds[i] = bench_now() - start;
    }

    hb_error error;
    hb_table *table;
    hb_world *world;
    const hb_kind kind = {.name = "nothing", .frames = &(hb_frame){0}, .frame_count = 1};
    bench_check(hb_table_create(&kind, 1, NULL, &table, &error), &error);
    bench_check(hb_world_create(table, NULL, 0, &(hb_world_options){.map = map}, &world, &error),
                &error);
    const size_t before = snapshot_size(world);
    const hb_shape crater = hb_circle(0, 0, 20);
    for (int i = 0; i < CRATERS; i++) {
        const int column = i % 35, row = i / 35;
        const double start = bench_now();
        bench_check(hb_map_carve(map, &crater, 30 + (float)column * 53.3F, 380 + (float)row * 90.7F,
                                 NULL, &error),
                    &error);
        craters[i] = bench_now() - start;
    }
    bench_sort_seconds(rebuilds, rebuild_count);
    bench_sort_seconds(craters, CRATERS);
    bench_figure(report, "rebuild_us", rebuilds[rebuild_count / 2] * 1e6);
    bench_figure(report, "crater_us", craters[CRATERS / 2] * 1e6);
    bench_figure_at_most(report, "crater_percent_of_rebuild",
                         100 * craters[CRATERS / 2] / rebuilds[rebuild_count / 2], 1);
    bench_figure(report, "snapshot_growth_bytes",
                 (double)(snapshot_size(world) - before) / CRATERS);
    hb_world_destroy(world);
    hb_table_destroy(table);
    hb_map_destroy(map);
    free(hills);
}
