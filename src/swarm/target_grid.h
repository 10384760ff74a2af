// For each cell of a grid, the targets that a bullet there could hit. It is rebuilt for each call.
#ifndef HB_SWARM_TARGET_GRID_H
#define HB_SWARM_TARGET_GRID_H

#include "base/memory.h"
#include "kernels/swarm_kernels.h"

typedef struct hb_target_grid {
    hb_cell_map map;
    uint8_t *occupied; // 1 for a cell with targets. It is small, as every bullet reads it.
    uint32_t *starts;  // Cell c has entries starts[c] up to starts[c + 1].
    uint32_t *entries; // Targets, in order within each cell. A few spare ones follow.
    uint64_t *marks;   // A bit for each target. All are clear between calls.
    uint32_t *listed;  // What hb_target_grid_list found.
} hb_target_grid;

void hb_target_grid_lay_out(hb_target_grid *grid, size_t most_targets, hb_layout *layout);

// `windows` are the pixels from which a bullet could hit each target, and may be empty. `all` is
// the box around them. More bullets repay a finer grid.
void hb_target_grid_build(hb_target_grid *grid, const hb_ibox *windows, size_t target_count,
                          hb_ibox all, hb_ivec span, size_t bullet_count);

// Fills `listed`, in order, with the targets whose windows overlap a box of pixels of any size.
// Returns their number.
size_t hb_target_grid_list(const hb_target_grid *grid, const hb_ibox *windows, size_t target_count,
                           hb_ibox path);

static inline bool hb_window_is_empty(hb_ibox window)
{
    return window.x0 >= window.x1 || window.y0 >= window.y1;
}

#endif
