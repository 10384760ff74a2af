#include "sim/terrain.h"

enum { TILE_DEEP = 1, TILE_FLAT, TILE_SLOPE, TILE_UNDER_SLOPE, TILE_COUNT = TILE_UNDER_SLOPE };

// Heights in tiles, each of which holds for a few columns.
static const char ceiling_heights[] =
    "0000000000000000012232234432233443222332211222110001100000000000000";
static const char floor_heights[] =
    "0000112221222332222223322233432223344332222332222332222221110000000";
_Static_assert(sizeof ceiling_heights == sizeof floor_heights, "the canyon's sides must match");

enum { COLUMNS_PER_HEIGHT = 4, COLUMNS = (sizeof floor_heights - 1) * COLUMNS_PER_HEIGHT };

// The tile `level` tiles above the bottom, in a column whose edges have these heights.
static hb_cell tile_at(int level, int left, int right)
{
    const int top = left > right ? left : right;
    const hb_cell flip = left > right ? HB_CELL_FLIP_X : 0;
    if (level == top - 1)
        return left == right ? TILE_FLAT : TILE_SLOPE | flip;
    if (level == top - 2 && left != right)
        return TILE_UNDER_SLOPE | flip;
    return TILE_DEEP;
}

static void lay_side(hb_cell cells[TERRAIN_ROWS][COLUMNS], const char *heights, bool ceiling)
{
    for (int x = 0, left = 0; x < COLUMNS; x++) {
        const int wanted = heights[x / COLUMNS_PER_HEIGHT] - '0';
        const int right = left + (wanted > left) - (wanted < left);
        for (int level = 0; level < left || level < right; level++) {
            if (ceiling)
                cells[level][x] = tile_at(level, left, right) | HB_CELL_FLIP_Y;
            else
                cells[TERRAIN_ROWS - 1 - level][x] = tile_at(level, left, right);
        }
        left = right;
    }
}

hb_status terrain_create(const tables *all, hb_map **out, hb_error *error)
{
    const hb_frame *frames = hb_table_kind(all->baked, HBT_KIND_ROCK)->frames;
    hb_tile tiles[TILE_COUNT];
    _Static_assert(TILE_COUNT == HBT_FRAMES_ROCK, "rock.png must have a frame for each tile");
    for (int i = 0; i < TILE_COUNT; i++)
        tiles[i] = (hb_tile){.parts = frames[i].parts, .part_count = frames[i].part_count};

    hb_cell cells[TERRAIN_ROWS][COLUMNS] = {{0}};
    lay_side(cells, ceiling_heights, true);
    lay_side(cells, floor_heights, false);
    const hb_cell_block block = {.width = COLUMNS, .height = TERRAIN_ROWS, .cells = *cells};
    const hb_map_desc desc = {.cell_width = TILE_SIZE,
                              .cell_height = TILE_SIZE,
                              .tiles = tiles,
                              .tile_count = TILE_COUNT,
                              .layers = &(hb_tile_layer){.blocks = &block, .block_count = 1},
                              .layer_count = 1};
    return hb_map_create(&desc, NULL, out, error);
}
