// The first, rough look at every bullet. These are the only loops that see them all.
#ifndef HB_KERNELS_SWARM_KERNELS_H
#define HB_KERNELS_SWARM_KERNELS_H

#include "geometry/grid.h"
#include "kernels/isa.h"

#include <string.h>

// Kernels take bullets in whole groups.
enum { HB_BULLET_GROUP = 64 };

// The two cells of a target grid that are not places.
enum {
    HB_CELL_NOWHERE,    // Holds no target.
    HB_CELL_EVERYWHERE, // Stands for them all: the path is too long for one cell to answer.
    HB_CELL_FIRST,
};

typedef struct hb_positions {
    const float *x, *y;
    const float *previous_x, *previous_y; // NULL unless the bullets are swept.
    size_t count;
} hb_positions;

// Cells are squares of 2^shift pixels, counted from the window's corner. Columns and rows wrap, so
// that a sparse level does not cost its area.
typedef struct hb_cell_map {
    hb_ibox window; // In pixels.
    int32_t shift, column_bits, row_bits;
    hb_ivec span; // How many pixels a swept bullet may move, and still be found by its cell.
} hb_cell_map;

// The box around the two pixels that a path starts and ends in.
static inline hb_ibox hb_path_pixels(hb_ivec from, hb_ivec to)
{
    return (hb_ibox){hb_min(from.x, to.x) >> HB_GRID_SHIFT, hb_min(from.y, to.y) >> HB_GRID_SHIFT,
                     (hb_max(from.x, to.x) >> HB_GRID_SHIFT) + 1,
                     (hb_max(from.y, to.y) >> HB_GRID_SHIFT) + 1};
}

// A bullet is "in" a window when that box overlaps it.
// Both kernels return false if any position is NaN or past HB_MAX_POSITION.
typedef struct hb_swarm_kernels {
    // Sets a bit for each bullet in the window. Those of invalid bullets may be set too.
    bool (*mark)(const hb_positions *bullets, hb_ibox window, uint64_t *marks);

    // Writes each bullet's position on the grid, and the cell of that box's top-left pixel. The
    // cell is HB_CELL_NOWHERE for one that is invalid or not in the window, whose position is then
    // unspecified, and otherwise HB_CELL_EVERYWHERE for one that moves further than the span.
    bool (*locate)(const hb_positions *bullets, const hb_cell_map *map, uint32_t *cells, int32_t *x,
                   int32_t *y);
} hb_swarm_kernels;

HB_DECLARE_KERNELS(hb_swarm_kernels);

// Asks for positions well ahead of bullet `i`. The CPU's own prefetcher stops while a block's
// candidates are decided. The address may be past the array: it is only a hint.
static inline void hb_prefetch_bullets(const hb_positions *bullets, size_t i, bool swept)
{
    const uintptr_t ahead = (i + 1024) * sizeof(float);
    HB_PREFETCH((uintptr_t)bullets->x + ahead);
    HB_PREFETCH((uintptr_t)bullets->y + ahead);
    if (swept) {
        HB_PREFETCH((uintptr_t)bullets->previous_x + ahead);
        HB_PREFETCH((uintptr_t)bullets->previous_y + ahead);
    }
}

// The bits of HB_MAX_POSITION as a float. Without its sign, any float that is larger, infinite or
// NaN has larger bits.
enum { HB_MAX_POSITION_BITS = (127 + 21) << 23 };
_Static_assert(HB_MAX_POSITION == 1 << 21, "HB_MAX_POSITION_BITS must follow the limit");

// 1 or 0, without a branch.
static inline int32_t hb_coordinate_is_valid(float position)
{
    int32_t bits;
    memcpy(&bits, &position, sizeof bits);
    return (bits & INT32_MAX) <= HB_MAX_POSITION_BITS;
}

#endif
