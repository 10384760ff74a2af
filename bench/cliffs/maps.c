// Cliffs in tile maps.
#include "cliff.h"

#include <stdlib.h>

enum { CELL = 16, REPEATS = 9 };

// Cells are tile 1, a block, at one chance in `one_in`. Tile 2 is 512 px.
static void stage_blocks(stage *on, int width, int height, int one_in)
{
    const hb_part parts[] = {{"solid", hb_box(0, 0, CELL, CELL)},
                             {"solid", hb_box(0, 0, 512, 512)}};
    const hb_tile tiles[] = {{parts, .part_count = 1}, {parts + 1, 1, 512, .height = 512}};
    hb_cell *cells = bench_allocate((size_t)width * (size_t)height, sizeof *cells);
    rng random = {1};
    for (int i = 0; i < width * height; i++)
        cells[i] = rng_one_in(&random, one_in);
    const hb_tile_layer layer = {.blocks = &(hb_cell_block){0, 0, width, height, cells},
                                 .block_count = 1};
    stage_map(on, &(hb_map_desc){CELL, CELL, tiles, 2, &layer, .layer_count = 1});
    free(cells);
}

// A huge tile has been placed, and taken away again.
double cliff_removed_tile(bool changed)
{
    stage on = {0};
    stage_blocks(&on, 512, 512, 4);
    hb_error error;
    if (changed)
        bench_check(hb_map_set(on.map, 0, 0, 0, 2, &error), &error);
    bench_check(hb_map_set(on.map, 0, 0, 0, 0, &error), &error);
    const hb_shape box = hb_box(0, 0, 8, 8);
    rng random = {2};
    const double start = bench_now();
    for (int i = 0; i < 20000; i++)
        hb_map_overlap(on.map, &box, bench_point_on_grid(&random, 0, 8000), 0, NULL, 0);
    return stage_close(&on, bench_now() - start);
}

// 4,096 cells have been dug, and put back by a restore.
double cliff_undone_edits(bool changed)
{
    enum { WIDTH = 2048, HEIGHT = 512 };
    static unsigned char saved[1 << 16];
    stage on = {0};
    stage_blocks(&on, WIDTH, HEIGHT, 1);
    stage_world(&on, &(hb_part){"body", hb_box(0, 0, 8, 8)}, 1, NULL);
    for (int i = 0; i < 100; i++)
        stage_spawn(&on, "0", (hb_vec2){(float)i, 0});
    size_t size;
    hb_error error;
    bench_check(hb_world_snapshot(on.world, saved, sizeof saved, &size, &error), &error);
    for (int y = 0; changed && y < HEIGHT; y += 16)
        for (int x = 0; x < WIDTH; x += 16)
            bench_check(hb_map_set(on.map, 0, x, y, 0, &error), &error);
    bench_check(hb_world_restore(on.world, saved, size, &error), &error);
    double seconds[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        const double start = bench_now();
        hb_world_snapshot(on.world, saved, sizeof saved, &size, NULL);
        seconds[i] = bench_now() - start;
    }
    return stage_close(&on, cliff_median(seconds, REPEATS));
}

// A ray starts in the middle of a 1,024 px mask, and not outside it.
double cliff_ray_from_inside(bool changed)
{
    stage on = {0};
    const hb_map_object rock = {{"solid", stage_blob(&on, 1024, 0)}, {0, 0}};
    stage_map(&on, &(hb_map_desc){CELL, CELL, .objects = &rock, .object_count = 1});
    const hb_vec2 ends[] = {{900, 0}, {0, 0}};
    double seconds[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        hb_map_hit hit;
        const double start = bench_now();
        hb_map_ray(on.map, ends[changed], ends[!changed], 0, &hit);
        seconds[i] = bench_now() - start;
    }
    return stage_close(&on, cliff_median(seconds, REPEATS));
}

// A triangle that dashes into a nook of two blocks and a mask may climb steps.
double cliff_wedged_move(bool changed)
{
    enum { WIDTH = 29, HEIGHT = 12 };
    static const int runs[HEIGHT][2] = {{9, 13}, {8, 16}, {7, 26}, {6, 27}, {2, 26}, {0, 25},
                                        {0, 25}, {3, 26}, {6, 27}, {7, 26}, {7, 16}, {9, 13}};
    uint8_t rgba[HEIGHT][WIDTH][4] = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            rgba[y][x][3] = x >= runs[y][0] && x < runs[y][1];
    stage on = {.mask_count = 1};
    hb_error error;
    bench_check(hb_mask_from_rgba(**rgba, WIDTH, HEIGHT, NULL, on.masks, &error), &error);
    const hb_map_object nook[] = {{{"solid", hb_box(0, 0, CELL, CELL)}, {320, 464}},
                                  {{"solid", hb_box(0, 0, CELL, CELL)}, {288, 480}},
                                  {{"solid", hb_pixels(on.masks[0], 1, 10)}, {320, 480}}};
    stage_map(&on, &(hb_map_desc){CELL, CELL, .objects = nook, .object_count = 3});
    const hb_shape body =
        hb_polygon((hb_vec2[]){{-9, -5.2578125F}, {9, -0.78515625F}, {4.37890625F, 9}}, 3);
    const hb_move_options options = {.step_height = changed ? 4 : 0.001F};
    double seconds[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        hb_moved moved;
        const double start = bench_now();
        bench_check(hb_map_move(on.map, &body, (hb_vec2){287.1484375F, 471},
                                (hb_vec2){156.504028F, 270.995972F}, &options, &moved, &error),
                    &error);
        seconds[i] = bench_now() - start;
    }
    return stage_close(&on, cliff_median(seconds, REPEATS));
}
