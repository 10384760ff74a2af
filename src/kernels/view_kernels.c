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

enum { PROBES = 8, SLABS_A_VIEW = 4, MOST_SLABS = 2 * SLABS_A_VIEW };

// Sixteenths of the box. No two share a line or a column, and the first eight are spread evenly.
static const int32_t probe_along[HB_WIDEST_LANES] = {7, 9, 3,  13, 5,  11, 1,  15,
                                                     8, 6, 12, 2,  10, 4,  14, 0};
static const int32_t probe_across[HB_WIDEST_LANES] = {7, 11, 9, 5, 3,  1, 13, 15,
                                                      4, 12, 8, 6, 14, 0, 10, 2};

static const double lane_places[HB_WIDEST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};

// An octagon is where four slabs cross. In each, |start + x * per_x + y * per_y| <= half.
typedef struct view_slabs {
    float start[MOST_SLABS], per_x[MOST_SLABS], per_y[MOST_SLABS], half[MOST_SLABS];
} view_slabs;

HB_FORCE_INLINE void set_slab(view_slabs *slabs, int i, double start, double per_x, double per_y,
                              int32_t low, int32_t high)
{
    slabs->start[i] = (float)(start - 0.5 * (low + high));
    slabs->per_x[i] = (float)per_x;
    slabs->per_y[i] = (float)per_y;
    slabs->half[i] = 0.5F * (float)(high - low);
}

HB_FORCE_INLINE void add_octagon(view_slabs *slabs, int first, const hb_mask_view *view)
{
    const hb_view_axis *column = &view->axes[0], *row = &view->axes[1];
    const double u = column->start * column->factor - 1, v = row->start * row->factor - 1;
    const double u_x = column->per_x * column->factor, v_x = row->per_x * row->factor;
    const double u_y = column->per_y * column->factor, v_y = row->per_y * row->factor;
    const int32_t width = view->source->columns, height = view->source->rows;
    const uint16_t *cuts = view->source->corner_cuts;
    set_slab(slabs, first, u, u_x, u_y, 0, width);
    set_slab(slabs, first + 1, v, v_x, v_y, 0, height);
    set_slab(slabs, first + 2, u + v, u_x + v_x, u_y + v_y, cuts[0], width + height - cuts[3]);
    set_slab(slabs, first + 3, u - v, u_x - v_x, u_y - v_y, cuts[2] - height, width - cuts[1]);
}

// Solves each slab for x: line y crosses it within `half` of start + y * per_y. Floats only cull
// here, with a margin far above their rounding. `size` is the box's longer side.
HB_FORCE_INLINE void solve_slabs(view_slabs *slabs, int count, float size)
{
    for (int i = 0; i < count; i++) {
        const float per_x = slabs->per_x[i], per_y = slabs->per_y[i];
        const float margin = 0x1p-18F * (hb_real_abs(slabs->start[i]) + slabs->half[i] + 1 +
                                         size * (hb_real_abs(per_x) + hb_real_abs(per_y)));
        // A slab that runs along the lines is tilted, by much less than the margin.
        const float inverse = 1 / hb_real_max(hb_real_abs(per_x), 0x1p-40F);
        const float toward =
            hb_real_of_bits(hb_bits_of_real(inverse) | (~hb_bits_of_real(per_x) & 0x80000000U));
        slabs->start[i] *= toward;
        slabs->per_y[i] = per_y * toward;
        slabs->half[i] = (slabs->half[i] + margin) * inverse;
    }
}

#define HB_KERNEL_FILE "kernels/view_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_view_kernels);
