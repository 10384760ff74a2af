// Two bits for each cell of a layer, for walkers: whether it is a block, which is solid all over,
// and whether it holds any other parts. Any window of 8 by 8 cells is read in two loads.
#ifndef HB_TILES_BLOCK_GRID_H
#define HB_TILES_BLOCK_GRID_H

#include "base/bytes.h"
#include "geometry/grid.h"

typedef enum hb_cell_content { HB_HOLDS_NOTHING, HB_HOLDS_BLOCK, HB_HOLDS_PARTS } hb_cell_content;

enum { HB_WINDOW_SIDE = 8, HB_BLOCK_GRID_BORDER = HB_WINDOW_SIDE };

// All zero for a layer that is too sparse to have one.
typedef struct hb_block_grid {
    hb_ivec first_cell;   // Of the border of empty cells around the layer.
    hb_ivec corner, size; // On the grid, border included.
    int32_t row_height;
    uint64_t per_pixel_x, per_pixel_y; // 2^40 over a cell's side, rounded up.
    size_t rows, plane_bytes;
    // Strips 8 cells wide, with a byte for each row: first for blocks, and then for other parts.
    uint8_t *bits;
} hb_block_grid;

// Makes an empty grid over `cells`, whose cell (0, 0) is at `origin`, unless they are more than
// `most_cells`. Sizes are in pixels. False if there is no memory.
bool hb_block_grid_create(hb_block_grid *grid, hb_ibox cells, hb_ivec origin, hb_ivec cell_size,
                          uint64_t most_cells, const hb_allocator *allocator);
void hb_block_grid_free(hb_block_grid *grid, const hb_allocator *allocator);

void hb_block_grid_set(hb_block_grid *grid, int32_t x, int32_t y, hb_cell_content content);

// The column or row of a place that is so many grid units in from the corner. A product is quicker
// than a quotient, and exact at these sizes.
static inline uint32_t hb_block_grid_line(int32_t place, uint64_t per_pixel)
{
    return (uint32_t)(((uint32_t)place >> HB_GRID_SHIFT) * per_pixel >> 40);
}

// A byte for each row from `row` on, with `column` as its lowest bit.
static inline uint64_t hb_block_grid_window(const hb_block_grid *grid, hb_cell_content content,
                                            uint32_t column, uint32_t row)
{
    const uint8_t *at = grid->bits + (content == HB_HOLDS_PARTS) * grid->plane_bytes +
                        column / 8 * grid->rows + row;
    const uint32_t skipped = column % 8;
    const uint64_t from_first = UINT64_C(0x0101010101010101) * (0xffU >> skipped);
    return (hb_load_u64(at) >> skipped & from_first) |
           (hb_load_u64(at + grid->rows) << (8 - skipped) & ~from_first);
}

#endif
