// The first, rough look at every bullet. These are the only loops that see them all.
#ifndef HB_KERNELS_SWARM_KERNELS_H
#define HB_KERNELS_SWARM_KERNELS_H

#include "base/grid.h"
#include "base/real.h"
#include "kernels/isa.h"

#include <string.h>

// Kernels mark bullets in groups, with a bit for each in one word.
enum {
    HB_BULLET_GROUP = 64,
    HB_BLOCK_BULLETS = 64 * HB_BULLET_GROUP,
    HB_LOCATED_BULLETS = 1024, // A smaller block, for when each bullet is written somewhere.
};

// The two cells of a target grid that are not places.
enum {
    HB_CELL_NOWHERE,    // Holds no target.
    HB_CELL_EVERYWHERE, // Stands for them all: the path is too long for one cell to answer.
    HB_CELL_FIRST,
};

typedef struct hb_positions {
    const float *x, *y;
    const float *previous_x, *previous_y; // NULL unless the bullets are swept.
    size_t count;                         // At least one group, and at most a block.
} hb_positions;

// Where a bullet must be to hit one target: in a window and, if the target is slanted, also in the
// band where low <= normal . (position - the window's top-left) <= high. All are in pixels.
typedef struct hb_region {
    hb_ibox window;
    bool slanted;
    hb_vec2 normal;
    float low, high;
} hb_region;

// Divides each axis into stripes, a power of two wide. Their numbers wrap at `count`.
typedef struct hb_stripe_map {
    float bias;     // 1.5 * 2^23 widths: adding it leaves the stripe in a float's lowest bits.
    uint32_t count; // A power of two.
    hb_vec2 span;   // As for cells.
} hb_stripe_map;

// Two stripes follow those that are places. They serve as the two cells do.
enum { HB_STRIPE_NOWHERE, HB_STRIPE_EVERYWHERE, HB_SPARE_STRIPES };

// Before wrapping. However the machine rounds, it never falls as the position rises.
static inline uint32_t hb_stripe_at(hb_stripe_map map, float position)
{
    return hb_bits_of_real(position + map.bias);
}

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

// The groups of a block that have any bullet marked, in order.
typedef struct hb_marks {
    size_t count;
    struct {
        size_t first;  // The bullet of bit zero.
        uint64_t bits; // Not zero.
    } groups[HB_BLOCK_BULLETS / HB_BULLET_GROUP];
} hb_marks;

// A bullet is "in" a window when that box overlaps it. One that takes bullets returns true only if
// no position is NaN or past HB_MAX_POSITION.
typedef struct hb_swarm_kernels {
    // Marks each bullet in the region, and perhaps others that are close or invalid.
    bool (*mark)(const hb_positions *bullets, const hb_region *region, hb_marks *marks);

    // A place is the cell of that box's top-left pixel. It is HB_CELL_NOWHERE for one that
    // is invalid or not in the window, and otherwise HB_CELL_EVERYWHERE past the span.
    bool (*find_cells)(const hb_positions *bullets, const hb_cell_map *map, uint32_t *places);

    // A place is the stripe of a path's left end, plus that of its top times 2^16.
    bool (*find_stripes)(const hb_positions *bullets, const hb_stripe_map *map, uint32_t *places);

    // Lists the bullets whose flag is 1, and not 0, and returns their number. Both arrays are
    // padded to whole vectors, and `list` by one more.
    size_t (*list_flagged)(const uint8_t *flags, size_t count, uint32_t *list);
} hb_swarm_kernels;

HB_DECLARE_KERNELS(hb_swarm_kernels);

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
