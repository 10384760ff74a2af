// Where the editor draws a cell, in each of its orientations.
#include "base/integer.h"
#include "import/tiled/tiled.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define HEXAGON_120_DEGREES 0x10000000U

static hb_status read_stagger(tiled_grid *grid, const json_t *root, art_level *level,
                              hb_error *error)
{
    grid->staggers_columns = tiled_text_is(root, "staggeraxis", "x");
    grid->staggers_even = tiled_text_is(root, "staggerindex", "even");
    int side = 0; // A staggered cell is a hexagon with two sides of no length.
    const hb_status status =
        grid->orientation == TILED_HEXAGONAL
            ? art_json_int(root, "hexsidelength", 0, HB_MAX_EXTENT, &side, error)
            : HB_OK;
    const int flat = grid->staggers_columns ? side : 0, upright = side - flat;
    const int slant_x = (grid->width - flat) / 2, slant_y = (grid->height - upright) / 2;
    const int right = slant_x + flat, bottom = slant_y + upright;
    const int width = right + slant_x, height = bottom + slant_y;
    if (status || hb_min(hb_min(right, bottom), hb_min(width, height)) < 1)
        return status ? status
                      : hb_fail(error, HB_ERR_FORMAT, "its cells are too small to stagger");
    const art_point outline[] = {{0, bottom},     {0, slant_y},     {slant_x, 0},
                                 {right, 0},      {width, slant_y}, {width, bottom},
                                 {right, height}, {slant_x, height}};
    memcpy(level->footprint, outline, sizeof outline);
    level->footprint_count = (int)HB_COUNT_OF(outline);
    level->cell_width = grid->column_width = right;
    level->cell_height = grid->row_height = bottom;
    grid->width = width;
    grid->height = height;
    return HB_OK;
}

static hb_status read_diamond(tiled_grid *grid, const json_t *root, art_level *level,
                              hb_error *error)
{
    const double width = grid->width, height = grid->height;
    const art_point outline[] = {
        {width / 2, 0}, {width, height / 2}, {width / 2, height}, {0, height / 2}};
    memcpy(level->footprint, outline, sizeof outline);
    level->footprint_count = (int)HB_COUNT_OF(outline);
    level->cell_width = grid->width % 2 ? grid->width : grid->width / 2;
    level->cell_height = grid->height % 2 ? grid->height : grid->height / 2;
    return art_json_int(root, "height", 0, HB_MAX_POSITION, &grid->rows, error);
}

hb_status tiled_read_grid(tiled_map *map, const json_t *root, hb_error *error)
{
    static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    tiled_grid *grid = &map->grid;
    const char *name = tiled_text(root, "orientation");
    while (name && strcmp(name, names[grid->orientation]) != 0)
        if (grid->orientation++ == TILED_HEXAGONAL)
            return hb_fail(error, HB_ERR_FORMAT,
                           "the map is %.32s; orthogonal, isometric, staggered and hexagonal maps "
                           "are read",
                           name);
    if (!art_json_is_int(json_object_get(root, "tilewidth"), 1, HB_MAX_EXTENT, &grid->width) ||
        !art_json_is_int(json_object_get(root, "tileheight"), 1, HB_MAX_EXTENT, &grid->height))
        return hb_fail(error, HB_ERR_FORMAT,
                       "\"tilewidth\" and \"tileheight\" must be whole numbers from 1 to %d",
                       HB_MAX_EXTENT);
    map->is_infinite = json_is_true(json_object_get(root, "infinite"));
    map->level->cell_width = grid->width;
    map->level->cell_height = grid->height;
    if (grid->orientation == TILED_ORTHOGONAL)
        return HB_OK;
    return (grid->orientation == TILED_ISOMETRIC ? read_diamond : read_stagger)(grid, root,
                                                                                map->level, error);
}

// Of an isometric map's top corner.
static int64_t origin_x(const tiled_grid *grid)
{
    return (int64_t)grid->rows * grid->width / 2;
}

art_matrix tiled_projection(const tiled_grid *grid)
{
    if (grid->orientation != TILED_ISOMETRIC)
        return art_matrix_move(0, 0);
    // Each side of a diamond counts as many units as the cell is high.
    const double across = grid->width / (2.0 * grid->height);
    return (art_matrix){{across, 0.5}, {-across, 0.5}, {(double)origin_x(grid), 0}};
}

art_stamp tiled_stamp_of(const tiled_grid *grid, hb_cell gid)
{
    if (grid->orientation != TILED_HEXAGONAL)
        return (art_stamp){.cell = gid & ~HEXAGON_120_DEGREES};
    return (art_stamp){.cell = gid & ~(HB_CELL_TRANSPOSE | HEXAGON_120_DEGREES),
                       .turn = (gid & HB_CELL_TRANSPOSE ? 60 : 0) +
                               (gid & HEXAGON_120_DEGREES ? 120 : 0)};
}

// The top-left of the box around a cell. False if that is past the limit on positions.
static bool find_corner(const tiled_grid *grid, int64_t x, int64_t y, art_stamp *out)
{
    int64_t left, top;
    if (grid->orientation == TILED_ISOMETRIC) {
        left = hb_floor_divide((x - y) * grid->width, 2) + origin_x(grid) - grid->width / 2;
        top = hb_floor_divide((x + y) * grid->height, 2);
    } else if (grid->staggers_columns) {
        left = x * grid->column_width;
        top = (2 * y + ((x & 1) ^ grid->staggers_even)) * grid->row_height;
    } else {
        left = (2 * x + ((y & 1) ^ grid->staggers_even)) * grid->column_width;
        top = y * grid->row_height;
    }
    if (hb_max64(hb_abs64(left), hb_abs64(top)) > HB_MAX_POSITION)
        return false;
    out->x = (int)left;
    out->y = (int)top;
    return true;
}

static int compare_stamps(const void *first, const void *second)
{
    const art_stamp *a = first, *b = second;
    return a->y != b->y   ? a->y - b->y
           : a->x != b->x ? a->x - b->x
                          : (a->cell > b->cell) - (a->cell < b->cell);
}

hb_status tiled_project_cells(tiled_map *map, art_level_layer *layer, hb_error *error)
{
    const tiled_grid *grid = &map->grid;
    if (grid->orientation == TILED_ORTHOGONAL || !layer->block_count)
        return HB_OK;
    const hb_cell_block *end = layer->blocks + layer->block_count;
    uint64_t count = 0;
    for (const hb_cell_block *block = layer->blocks; block < end; block++)
        for (size_t i = 0; i < (size_t)block->width * (size_t)block->height; i++)
            count += (block->cells[i] & HB_CELL_TILE) != 0;
    hb_status status;
    layer->stamps = art_level_allocate(map->level, count, sizeof(art_stamp), &status, error);
    if (status)
        return status;

    hb_pixel_box box = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    for (const hb_cell_block *block = layer->blocks; block < end; block++) {
        for (int i = 0; i < block->width * block->height; i++) {
            const int x = block->x + i % block->width, y = block->y + i / block->width;
            art_stamp stamp = tiled_stamp_of(grid, block->cells[i]);
            if (!find_corner(grid, x, y, &stamp))
                return hb_fail(error, HB_ERR_LIMIT, "cell (%d, %d) lies past %d px", x, y,
                               HB_MAX_POSITION);
            layer->extent = box = (hb_pixel_box){hb_min(box.x0, stamp.x), hb_min(box.y0, stamp.y),
                                                 hb_max(box.x1, stamp.x + grid->width),
                                                 hb_max(box.y1, stamp.y + grid->height)};
            if (stamp.cell & HB_CELL_TILE)
                layer->stamps[layer->stamp_count++] = stamp;
        }
    }
    qsort(layer->stamps, (size_t)count, sizeof(art_stamp), compare_stamps);
    layer->blocks = NULL;
    layer->block_count = 0;
    return HB_OK;
}
