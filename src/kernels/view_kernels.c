// The parts of view_kernels.inc that are the same for every instruction set.
//
// A test of sampled views has three stages. A few probes spread over the shared box find most
// hits. The masks' octagons then cut each line of the box down to the stretch where both may have
// pixels, which for most misses is little or nothing. Only that is sampled.
#include "kernels/view_kernels.h"

#include "kernels/lanes.h"

// A view, seen from the top-left of a box. Lines run along the box's longer side, which wastes the
// fewest lanes, so `per_x` is along a line and `per_y` from one line to the next.
HB_FORCE_INLINE hb_view_axis axis_from_corner(hb_view_axis axis, int32_t x, int32_t y, bool upright)
{
    const double steps[] = {axis.per_x, axis.per_y};
    return (hb_view_axis){axis.start + x * axis.per_x + y * axis.per_y, steps[upright],
                          steps[!upright], axis.factor};
}

HB_FORCE_INLINE hb_mask_view view_from_corner(const hb_mask_view *view, int32_t x, int32_t y,
                                              bool upright)
{
    return (hb_mask_view){view->source,
                          {axis_from_corner(view->axes[0], x, y, upright),
                           axis_from_corner(view->axes[1], x, y, upright)}};
}

// One or two views of a box of `lines` lines.
typedef struct boxed_views {
    hb_mask_view views[2];
    int32_t length, lines;
} boxed_views;

HB_FORCE_INLINE void box_views(const hb_view_pair *pair, int count, boxed_views *boxed)
{
    const hb_pixel_box box = pair->box;
    const int32_t columns = box.x1 - box.x0, rows = box.y1 - box.y0;
    boxed->views[0] = view_from_corner(pair->a, box.x0, box.y0, rows > columns);
    if (count == 2)
        boxed->views[1] =
            view_from_corner(pair->b, box.x0 - pair->dx, box.y0 - pair->dy, rows > columns);
    boxed->length = hb_max(columns, rows);
    boxed->lines = hb_min(columns, rows);
}

enum { PROBES = 8, SLABS_A_VIEW = 4 };

// Sixteenths of the box. No two share a line or a column. The first eight keep to the middle, where
// shapes mostly meet.
static const int32_t probe_along[HB_WIDEST_LANES] = {8, 5,  11, 7, 10, 3, 13, 6,
                                                     4, 12, 9,  2, 14, 1, 15, 0};
static const int32_t probe_across[HB_WIDEST_LANES] = {8,  5, 10, 12, 4,  9,  7, 2,
                                                      11, 6, 14, 3,  13, 15, 1, 0};

static const double lane_places[HB_WIDEST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};

// An octagon is where four slabs cross: those of the source's column u, its row v, u + v and u - v.
// These say how much of u and of v is in each.
static const float slab_u[HB_WIDEST_LANES] = {1, 0, 1, 1, 1, 0, 1, 1};
static const float slab_v[HB_WIDEST_LANES] = {0, 1, 1, -1, 0, 1, 1, -1};

// Line y of a box is within a slab where x is within `half` of start + y * per_y.
typedef struct view_slabs {
    float start[HB_WIDEST_LANES], per_y[HB_WIDEST_LANES], half[HB_WIDEST_LANES];
} view_slabs;

#define HB_KERNEL_FILE "kernels/view_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_view_kernels);
