#include "tiles/block_grid.h"

#include "base/memory.h"

bool hb_block_grid_create(hb_block_grid *grid, hb_ibox cells, hb_ivec origin, hb_ivec cell_size,
                          uint64_t most_cells, const hb_allocator *allocator)
{
    const int32_t border = HB_BLOCK_GRID_BORDER;
    const hb_ivec first = {cells.x0 - border, cells.y0 - border};
    const hb_ivec count = {cells.x1 + border - first.x, cells.y1 + border - first.y};
    if ((uint64_t)(cells.x1 - cells.x0) * (uint64_t)(cells.y1 - cells.y0) > most_cells)
        return true;
    // A window may start at the last cell, so a strip and some rows are spare.
    const size_t rows = (size_t)count.y + HB_WINDOW_SIDE, strips = (size_t)count.x / 8 + 2;
    uint8_t *bits = hb_allocate_zeroed(allocator, 2, strips * rows);
    if (bits)
        *grid = (hb_block_grid){
            .first_cell = first,
            .corner = {(origin.x + first.x * cell_size.x) * HB_GRID,
                       (origin.y + first.y * cell_size.y) * HB_GRID},
            .size = {count.x * cell_size.x * HB_GRID, count.y * cell_size.y * HB_GRID},
            .row_height = cell_size.y * HB_GRID,
            .per_pixel_x = ((UINT64_C(1) << 40) - 1) / (uint32_t)cell_size.x + 1,
            .per_pixel_y = ((UINT64_C(1) << 40) - 1) / (uint32_t)cell_size.y + 1,
            .rows = rows,
            .plane_bytes = strips * rows,
            .bits = bits};
    return bits != NULL;
}

void hb_block_grid_free(hb_block_grid *grid, const hb_allocator *allocator)
{
    hb_release(allocator, grid->bits, 2, grid->plane_bytes);
}

void hb_block_grid_set(hb_block_grid *grid, int32_t x, int32_t y, hb_cell_content content)
{
    if (!grid->bits)
        return;
    const size_t column = (size_t)(x - grid->first_cell.x), row = (size_t)(y - grid->first_cell.y);
    uint8_t *blocks = grid->bits + column / 8 * grid->rows + row,
            *parts = blocks + grid->plane_bytes;
    const unsigned bit = 1U << column % 8;
    *blocks = (uint8_t)(content == HB_HOLDS_BLOCK ? *blocks | bit : *blocks & ~bit);
    *parts = (uint8_t)(content == HB_HOLDS_PARTS ? *parts | bit : *parts & ~bit);
}
