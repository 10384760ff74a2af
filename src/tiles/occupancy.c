#include "tiles/occupancy.h"

#include "base/memory.h"
#include "kernels/occupancy_kernels.h"

enum { MOST_OCCUPANCY_BITS = 1 << 30 };

static size_t occupancy_bytes(const hb_occupancy *occupancy)
{
    return (size_t)occupancy->columns * (size_t)occupancy->rows / 8 + 4;
}

bool hb_occupancy_create(hb_occupancy *occupancy, hb_ibox cells, hb_ivec origin, hb_ivec cell_size,
                         uint64_t most_bits, const hb_allocator *allocator)
{
    const hb_ivec last = {hb_max(cells.x1 - cells.x0 - 1, 0), hb_max(cells.y1 - cells.y0 - 1, 0)};
    const int64_t most = hb_max64(hb_min64((int64_t)most_bits, MOST_OCCUPANCY_BITS), 4096);
    int32_t shift = 0;
    while ((int64_t)((last.x >> shift) + 1) * ((last.y >> shift) + 1) > most)
        shift++;
    const hb_ivec square = {cell_size.x << shift, cell_size.y << shift};
    *occupancy = (hb_occupancy){.first_cell = {cells.x0, cells.y0},
                                .shift = shift,
                                .corner = {origin.x + cells.x0 * cell_size.x - square.x,
                                           origin.y + cells.y0 * cell_size.y - square.y},
                                .square = square,
                                .columns = (last.x >> shift) + 3,
                                .rows = (last.y >> shift) + 3};
    occupancy->bits = hb_allocate_zeroed(allocator, 1, occupancy_bytes(occupancy));
    return occupancy->bits != NULL;
}

void hb_occupancy_free(hb_occupancy *occupancy, const hb_allocator *allocator)
{
    hb_release(allocator, occupancy->bits, 1, occupancy_bytes(occupancy));
}

// Both of the box's corners are included.
static void set_squares(hb_occupancy *occupancy, hb_ibox squares)
{
    const int32_t left = squares.x0, right = squares.x1;
    for (int32_t y = squares.y0; y <= squares.y1; y++) {
        const int32_t start = y * occupancy->columns + left, end = start + right - left;
        for (int32_t bit = start; bit <= end; bit = (bit | 7) + 1)
            occupancy->bits[bit >> 3] |=
                (uint8_t)(0xff << (bit & 7) & 0xff >> hb_max((bit | 7) - end, 0));
    }
}

void hb_occupancy_add(hb_occupancy *occupancy, hb_ibox cells)
{
    const hb_ivec first = occupancy->first_cell;
    const int32_t shift = occupancy->shift;
    set_squares(occupancy,
                (hb_ibox){((cells.x0 - first.x) >> shift) + 1, ((cells.y0 - first.y) >> shift) + 1,
                          ((cells.x1 - 1 - first.x) >> shift) + 1,
                          ((cells.y1 - 1 - first.y) >> shift) + 1});
}

void hb_occupancy_add_pixels(hb_occupancy *occupancy, hb_ibox pixels)
{
    const hb_ibox box = hb_ibox_move(pixels, (hb_ivec){-occupancy->corner.x, -occupancy->corner.y});
    const hb_ivec size = occupancy->square, last = {occupancy->columns - 1, occupancy->rows - 1};
    set_squares(occupancy, (hb_ibox){hb_clamp(box.x0 / size.x, 0, last.x),
                                     hb_clamp(box.y0 / size.y, 0, last.y),
                                     hb_clamp((box.x1 - 1) / size.x, 0, last.x),
                                     hb_clamp((box.y1 - 1) / size.y, 0, last.y)});
}

void hb_occupancy_remove(hb_occupancy *occupancy, int32_t x, int32_t y)
{
    if (occupancy->shift)
        return;
    const hb_ivec first = occupancy->first_cell;
    const int32_t bit = (y - first.y + 1) * occupancy->columns + x - first.x + 1;
    occupancy->bits[bit >> 3] &= (uint8_t) ~(1 << (bit & 7));
}

// Floats only guess here. The margin is more than they can be out, and than a position loses to the
// grid.
static hb_occupancy_axis occupancy_axis(const float *previous, const float *now, hb_ivec reach,
                                        int32_t corner, int32_t square, int32_t count)
{
    const float furthest = (float)(hb_abs64(corner) + (int64_t)square * count) + 4 * HB_MAX_EXTENT;
    const float margin = furthest * 0x1p-20F;
    return (hb_occupancy_axis){.from = previous ? previous : now,
                               .to = now,
                               .before = hb_pixels_of(reach.x) - margin - (float)corner,
                               .after = hb_pixels_of(reach.y) + margin - (float)corner,
                               .scale = 1 / (float)square,
                               .last = (float)(count - 1)};
}

uint64_t hb_occupancy_mark(const hb_occupancy *occupancy, const hb_positions *group, hb_ibox reach)
{
    const hb_occupancy_axis across =
        occupancy_axis(group->previous_x, group->x, (hb_ivec){reach.x0, reach.x1},
                       occupancy->corner.x, occupancy->square.x, occupancy->columns);
    const hb_occupancy_axis down =
        occupancy_axis(group->previous_y, group->y, (hb_ivec){reach.y0, reach.y1},
                       occupancy->corner.y, occupancy->square.y, occupancy->rows);
    return HB_KERNELS(hb_occupancy_kernels)
        ->mark(occupancy->bits, occupancy->columns, &across, &down);
}
