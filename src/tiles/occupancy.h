// A bit for each square of a layer, or of the space around the objects, that may hold a part.
// It is the first, rough test of a swarm's bullets: most are in the open, and need no search.
#ifndef HB_TILES_OCCUPANCY_H
#define HB_TILES_OCCUPANCY_H

#include "kernels/swarm_kernels.h"

// A square is a cell, unless so many bits would cost more than what they stand for.
typedef struct hb_occupancy {
    hb_ivec first_cell;
    int32_t shift;          // A square is 2^shift cells across and down.
    hb_ivec corner, square; // In pixels.
    int32_t columns, rows;  // With a clear border, one square wide.
    uint8_t *bits;          // Row after row, lowest bit first.
} hb_occupancy;

// Makes clear squares over `cells`, whose cell (0, 0) is at `origin`. Sizes are in pixels.
// False if there is no memory. A zeroed occupancy may be freed too.
bool hb_occupancy_create(hb_occupancy *occupancy, hb_ibox cells, hb_ivec origin, hb_ivec cell_size,
                         uint64_t most_bits, const hb_allocator *allocator);
void hb_occupancy_free(hb_occupancy *occupancy, const hb_allocator *allocator);

// `cells` is not empty, and lies within those that it was made for.
void hb_occupancy_add(hb_occupancy *occupancy, hb_ibox cells);

// Sets the squares under a box of pixels. What lies outside sets the nearest of the border.
void hb_occupancy_add_pixels(hb_occupancy *occupancy, hb_ibox pixels);

// Clears a cell's bit, if the cell has one to itself.
void hb_occupancy_remove(hb_occupancy *occupancy, int32_t x, int32_t y);

// Which of a group of bullets may meet a square that is set, as bits. `reach` is around all that a
// bullet covers, in grid units from its position. The bits of invalid bullets mean nothing.
uint64_t hb_occupancy_mark(const hb_occupancy *occupancy, const hb_positions *group, hb_ibox reach);

#endif
