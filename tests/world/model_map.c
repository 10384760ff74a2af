// The random game's map. To the model, each cell is an actor that stands still.
#include "model.h"
#include "support/shapes.h"

enum { CELL = 16, SIDE = 16, TILES = 9 };

static hb_cell random_cell(rng *random)
{
    const hb_cell flips = (hb_cell)rng_int(random, 0, 7) * HB_CELL_TRANSPOSE;
    return rng_one_in(random, 6) ? flips | (hb_cell)rng_int(random, 1, TILES) : 0;
}

static void list_cells(const model *game)
{
    entity *map = model_map(game);
    map->cell_count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const hb_map_part part = {.x = i % SIDE - SIDE / 2, .y = i / SIDE - SIDE / 2};
        entity *cell = &map->cells[map->cell_count];
        *cell = (entity){.alive = true, .part_count = 1, .is.user = (uint64_t)i};
        if (!hb_map_shape(game->map, &part, cell->shapes, &cell->is.at))
            continue;
        const hb_cell tile = hb_map_get(game->map, 0, part.x, part.y) & HB_CELL_TILE;
        cell->roles[0] = MODEL_ROLES - 1 - (int)(tile - 1) % MODEL_ROLES;
        cell->from = cell->is.at;
        model_measure(cell);
        map->cell_count++;
    }
}

void model_map_open(model *game)
{
    rng *random = &game->random;
    hb_part parts[TILES];
    hb_tile tiles[TILES];
    hb_cell cells[SIDE * SIDE];
    for (int i = 0; i < TILES; i++) {
        // The map numbers the roles the other way round from the table.
        parts[i].role = model_roles[MODEL_ROLES - 1 - i % MODEL_ROLES];
        parts[i].shape =
            i % 2 ? random_shape(random, random_shape_type(random), 12) : hb_box(0, 0, CELL, CELL);
        tiles[i] = (hb_tile){.parts = &parts[i], .part_count = 1};
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = random_cell(random);
    const hb_cell_block block = {-SIDE / 2, -SIDE / 2, SIDE, SIDE, cells};
    const hb_tile_layer layer = {.offset_x = 3, .blocks = &block, .block_count = 1};
    const hb_map_desc desc = {.cell_width = CELL, CELL, tiles, TILES, &layer, 1};
    CHECK_OK(hb_map_create(&desc, NULL, &game->map, NULL));
    for (int i = 0; i < TILES; i++)
        free_shape(&parts[i].shape);

    CHECK_OK(hb_world_set_map(game->world, game->map, NULL));
    *model_map(game) = (entity){
        .alive = true, .handle = HB_MAP_ACTOR, .cells = calloc(HB_COUNT_OF(cells), sizeof(entity))};
    CHECK(model_map(game)->cells, "no memory");
    list_cells(game);
}

void model_map_play(model *game)
{
    rng *random = &game->random;
    for (int changes = rng_one_in(random, 3) ? 20 : 0; changes; changes--) {
        const int i = rng_int(random, 0, SIDE * SIDE - 1);
        CHECK_OK(hb_map_set(game->map, 0, i % SIDE - SIDE / 2, i / SIDE - SIDE / 2,
                            random_cell(random), NULL));
    }
    // The tests of carving hold its pixels to a picture. Here the model reads them back.
    if (rng_one_in(random, 4)) {
        hb_shape crater = random_shape(random, random_shape_type(random), 24);
        const float x = random_coordinate(random, 100), y = random_coordinate(random, 100);
        CHECK_OK(hb_map_carve(game->map, &crater, x, y, NULL, NULL));
        free_shape(&crater);
    }
    if (game->plan.has_families && rng_one_in(random, 10)) {
        CHECK_OK(hb_world_set_map(game->world, NULL, NULL));
        CHECK_OK(hb_world_set_map(game->world, game->map, NULL));
        model_map(game)->swapped = true;
    }
    list_cells(game);
}

void model_map_close(model *game)
{
    free(model_map(game)->cells);
    hb_map_destroy(game->map);
}

int model_cell_number(int x, int y)
{
    return (y + SIDE / 2) * SIDE + x + SIDE / 2;
}

const entity *model_cell(const model *game, int x, int y)
{
    const entity *map = model_map(game);
    int i = 0;
    while (i < map->cell_count && (int)map->cells[i].is.user != model_cell_number(x, y))
        i++;
    CHECK(i < map->cell_count, "cell %d,%d is empty", x, y);
    return &map->cells[i];
}
