// No branch here depends on a bullet, so compilers can use whatever vectors the machine has.
#include "kernels/swarm_kernels.h"

// Gathers one bit from each of eight bytes, which are 0 or 1.
static inline uint64_t bits_of_bytes(const uint8_t *bytes)
{
    const uint64_t word = (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
                          (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 |
                          (uint64_t)bytes[5] << 40 | (uint64_t)bytes[6] << 48 |
                          (uint64_t)bytes[7] << 56;
    return word * 0x0102040810204080U >> 56;
}

HB_FORCE_INLINE bool mark_paths_scalar(hb_positions bullets, hb_ibox window, uint64_t *marks)
{
    const float x0 = (float)window.x0, y0 = (float)window.y0;
    const float x1 = (float)window.x1, y1 = (float)window.y1;
    int32_t valid = 1;
    for (size_t first = 0; first < bullets.count; first += HB_BULLET_GROUP) {
        uint8_t inside[HB_BULLET_GROUP];
        for (size_t i = 0; i < HB_BULLET_GROUP; i++) {
            const float x = bullets.x[first + i], from_x = bullets.previous_x[first + i];
            const float y = bullets.y[first + i], from_y = bullets.previous_y[first + i];
            valid &= hb_coordinate_is_valid(x) & hb_coordinate_is_valid(y) &
                     hb_coordinate_is_valid(from_x) & hb_coordinate_is_valid(from_y);
            inside[i] = (uint8_t)(((x >= x0) | (from_x >= x0)) & ((x < x1) | (from_x < x1)) &
                                  ((y >= y0) | (from_y >= y0)) & ((y < y1) | (from_y < y1)));
        }
        uint64_t bits = 0;
        for (size_t i = 0; i < HB_BULLET_GROUP; i += 8)
            bits |= bits_of_bytes(inside + i) << i;
        *marks++ = bits;
    }
    return valid;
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
