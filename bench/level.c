#include "level.h"

#include <stdlib.h>

void level_create(level *made, const hb_map_options *options)
{
    for (int y = 0; y < LEVEL_ROWS; y++)
        for (int x = 0; x < LEVEL_COLUMNS; x++)
            made->solid[y * LEVEL_COLUMNS + x] =
                !x || !y || x == LEVEL_COLUMNS - 1 || y == LEVEL_ROWS - 1;
    rng random = {1};
    for (int ledge = 0; ledge < 500; ledge++) {
        const int x = rng_int(&random, 1, LEVEL_COLUMNS - 10),
                  y = rng_int(&random, 2, LEVEL_ROWS - 4);
        const int length = rng_int(&random, 2, 8);
        const bool upright = rng_one_in(&random, 5);
        for (int i = 0; i < length; i++)
            made->solid[upright ? (y + i / 2) * LEVEL_COLUMNS + x : y * LEVEL_COLUMNS + x + i] = 1;
    }

    hb_cell *cells = bench_allocate(sizeof made->solid, sizeof *cells);
    for (size_t i = 0; i < sizeof made->solid; i++)
        cells[i] = made->solid[i];
    const hb_tile tile = {.parts = &(hb_part){"solid", hb_box(0, 0, TILE, TILE)}, .part_count = 1};
    const hb_tile_layer layer = {.blocks = &(hb_cell_block){0, 0, LEVEL_COLUMNS, LEVEL_ROWS, cells},
                                 .block_count = 1};
    const hb_map_desc desc = {TILE, TILE, &tile, 1, &layer, .layer_count = 1};
    hb_error error;
    bench_check(hb_map_create(&desc, options, &made->map, &error), &error);
    free(cells);
}

hb_vec2 level_free_place(const level *in, const hb_shape *shape, rng *random)
{
    for (;;) {
        const float x = bench_on_grid(random, TILE, (LEVEL_COLUMNS - 3) * TILE);
        const hb_vec2 at = {x, bench_on_grid(random, TILE, (LEVEL_ROWS - 3) * TILE)};
        if (!hb_map_overlap(in->map, shape, at, 0, NULL, 0))
            return at;
    }
}
