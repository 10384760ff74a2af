// No branch here depends on a bullet, so compilers can use whatever vectors the machine has.
#include "kernels/swarm_kernels.h"

enum { HALF_GROUP = HB_BULLET_GROUP / 2, TWO_OR_MORE_BIT = 1 << 30 };

// A table, because not every vector unit can shift each lane by its own count.
static const uint32_t lane_bits_scalar[HALF_GROUP] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31};

// The scale takes HB_MAX_POSITION to the last float below 2, and the next position to 2 or more. So
// one bit of the result says whether the position is invalid, and many can be ORed together.
static inline uint32_t scaled_bits_scalar(float position)
{
    const float scaled = position * (0x1.fffffep0F / HB_MAX_POSITION);
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return bits;
}

// All ones if the path reaches into the range, and otherwise zero.
static inline uint32_t mark_axis_scalar(float from, float to, float start, float end)
{
    return 0 - (uint32_t)(((to >= start) | (from >= start)) & ((to < end) | (from < end)));
}

HB_FORCE_INLINE bool mark_paths_scalar(hb_positions bullets, hb_ibox window, uint64_t *marks)
{
    const float x0 = (float)window.x0, y0 = (float)window.y0;
    const float x1 = (float)window.x1, y1 = (float)window.y1;
    uint32_t scaled = 0;
    for (size_t group = 0; group < bullets.count; group += HB_BULLET_GROUP) {
        uint64_t bits = 0;
        for (size_t half = 0; half < HB_BULLET_GROUP; half += HALF_GROUP) {
            const size_t first = group + half;
            uint32_t inside = 0;
            for (size_t i = 0; i < HALF_GROUP; i++) {
                const float x = bullets.x[first + i], from_x = bullets.previous_x[first + i];
                const float y = bullets.y[first + i], from_y = bullets.previous_y[first + i];
                scaled |= scaled_bits_scalar(x) | scaled_bits_scalar(from_x) |
                          scaled_bits_scalar(y) | scaled_bits_scalar(from_y);
                inside |= lane_bits_scalar[i] & mark_axis_scalar(from_x, x, x0, x1) &
                          mark_axis_scalar(from_y, y, y0, y1);
            }
            bits |= (uint64_t)inside << half;
        }
        *marks++ = bits;
    }
    return !(scaled & TWO_OR_MORE_BIT);
}

// Zero stands in for an invalid position, which cannot be converted.
static inline int32_t cells_scalar(float position, int32_t valid)
{
    int32_t bits;
    memcpy(&bits, &position, sizeof bits);
    bits &= -valid;
    memcpy(&position, &bits, sizeof bits);
    return hb_cells(position);
}

HB_FORCE_INLINE bool locate_paths_scalar(hb_positions bullets, hb_cell_map map,
                                         uint32_t *restrict cells, int32_t *restrict xs,
                                         int32_t *restrict ys, bool swept)
{
    const uint32_t columns = (1U << map.column_bits) - 1, rows = (1U << map.row_bits) - 1;
    const hb_ibox window = map.window;
    int32_t all_valid = 1;
    for (size_t i = 0; i < bullets.count; i++) {
        const float x = bullets.x[i], from_x = bullets.previous_x[i];
        const float y = bullets.y[i], from_y = bullets.previous_y[i];
        const int32_t valid = hb_coordinate_is_valid(x) & hb_coordinate_is_valid(from_x) &
                              hb_coordinate_is_valid(y) & hb_coordinate_is_valid(from_y);
        const hb_ivec to = {cells_scalar(x, valid), cells_scalar(y, valid)};
        const hb_ivec from = {cells_scalar(from_x, valid), cells_scalar(from_y, valid)};
        const hb_ibox path = hb_path_pixels(from, to);

        // Each of these is negative when it is true.
        const int32_t outside = (path.x1 - 1 - window.x0) | (window.x1 - 1 - path.x0) |
                                (path.y1 - 1 - window.y0) | (window.y1 - 1 - path.y0) | (valid - 1);
        const int32_t far =
            (map.span.x - (path.x1 - 1 - path.x0)) | (map.span.y - (path.y1 - 1 - path.y0));

        const uint32_t column = (uint32_t)(path.x0 - window.x0) >> map.shift & columns;
        const uint32_t row = (uint32_t)(path.y0 - window.y0) >> map.shift & rows;
        const uint32_t place = HB_CELL_FIRST + (row << map.column_bits | column);
        cells[i] = (swept && far < 0 ? HB_CELL_EVERYWHERE : place) & (uint32_t)(~outside >> 31);
        xs[i] = to.x;
        ys[i] = to.y;
        all_valid &= valid;
    }
    return all_valid;
}

// A bullet that is not swept has a path of no length. Once inlined, the second half folds away.
static inline hb_positions standing_still(const hb_positions *bullets)
{
    return (hb_positions){bullets->x, bullets->y, bullets->x, bullets->y, bullets->count};
}

static bool mark_scalar(const hb_positions *bullets, hb_ibox window, uint64_t *marks)
{
    return bullets->previous_x ? mark_paths_scalar(*bullets, window, marks)
                               : mark_paths_scalar(standing_still(bullets), window, marks);
}

static bool locate_scalar(const hb_positions *bullets, const hb_cell_map *map,
                          uint32_t *restrict cells, int32_t *restrict x, int32_t *restrict y)
{
    return bullets->previous_x
               ? locate_paths_scalar(*bullets, *map, cells, x, y, true)
               : locate_paths_scalar(standing_still(bullets), *map, cells, x, y, false);
}

const hb_swarm_kernels hb_swarm_kernels_scalar = {mark_scalar, locate_scalar};
