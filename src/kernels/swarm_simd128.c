#include "kernels/simd128.h"
#include "kernels/swarm_kernels.h"

#if HB_SIMD128
// One axis of four bullets' paths.
typedef struct axis_simd128 {
    hb_f32x4 from, to;
} axis_simd128;

HB_FORCE_INLINE axis_simd128 load_axis_simd128(const float *from, const float *to, size_t i,
                                               bool swept)
{
    return (axis_simd128){(hb_f32x4)hb_load_x4((swept ? from : to) + i),
                          (hb_f32x4)hb_load_x4(to + i)};
}

// The largest of the positions' sizes, as bits.
HB_FORCE_INLINE hb_i32x4 size_bits_simd128(axis_simd128 x, axis_simd128 y, bool swept)
{
    const hb_i32x4 now = hb_max_x4((hb_i32x4)x.to & INT32_MAX, (hb_i32x4)y.to & INT32_MAX);
    const hb_i32x4 before = hb_max_x4((hb_i32x4)x.from & INT32_MAX, (hb_i32x4)y.from & INT32_MAX);
    return swept ? hb_max_x4(now, before) : now;
}

HB_FORCE_INLINE hb_i32x4 mark_axis_simd128(axis_simd128 axis, float start, float end)
{
    return ((axis.to >= start) | (axis.from >= start)) & ((axis.to < end) | (axis.from < end));
}

HB_FORCE_INLINE bool mark_paths_simd128(hb_positions bullets, hb_ibox window, uint64_t *marks,
                                        bool swept)
{
    const float x0 = (float)window.x0, y0 = (float)window.y0;
    const float x1 = (float)window.x1, y1 = (float)window.y1;
    hb_i32x4 largest = {0};
    for (size_t first = 0; first < bullets.count; first += HB_BULLET_GROUP) {
        // Leaving the vector unit is slow, so it is done for 16 bullets at once.
        uint64_t bits = 0;
#pragma GCC unroll 1
        for (size_t bit = 0; bit < HB_BULLET_GROUP; bit += 16) {
            hb_i32x4 found[4];
#pragma GCC unroll 4
            for (size_t quarter = 0; quarter < 4; quarter++) {
                const size_t i = first + bit + 4 * quarter;
                const axis_simd128 x = load_axis_simd128(bullets.previous_x, bullets.x, i, swept);
                const axis_simd128 y = load_axis_simd128(bullets.previous_y, bullets.y, i, swept);
                largest = hb_max_x4(largest, size_bits_simd128(x, y, swept));
                found[quarter] = mark_axis_simd128(x, x0, x1) & mark_axis_simd128(y, y0, y1);
            }
            bits |= (uint64_t)hb_lane_bits_x16(found) << bit;
        }
        *marks++ = bits;
    }
    return !hb_any_x4(largest > (int32_t)HB_MAX_POSITION_BITS);
}

// Floats of one sign are in the order of their bits, so a range that keeps clear of zero can be
// tested with one addition and one comparison of integers.
typedef struct bit_range_simd128 {
    uint32_t offset; // Takes the range's lowest bits to INT32_MIN.
    int32_t end;
} bit_range_simd128;

static bool find_bit_range_simd128(int32_t start, int32_t end, bit_range_simd128 *range)
{
    if (start >= end || (start <= 0 && end >= 0))
        return false;
    const float edges[] = {(float)start, (float)end};
    uint32_t bits[2];
    memcpy(bits, edges, sizeof bits);
    const uint32_t lowest = start > 0 ? bits[0] : bits[1] + 1;
    const uint32_t length = start > 0 ? bits[1] - bits[0] : bits[0] - bits[1];
    *range = (bit_range_simd128){0x80000000U - lowest, INT32_MIN + (int32_t)length};
    return true;
}

HB_FORCE_INLINE hb_i32x4 in_bit_range_simd128(hb_i32x4 bits, bit_range_simd128 range)
{
    return (hb_i32x4)((hb_u32x4)bits + range.offset) < range.end;
}

static bool mark_points_simd128(hb_positions bullets, bit_range_simd128 across,
                                bit_range_simd128 down, uint64_t *marks)
{
    // The largest position's bits, doubled to drop the sign without holding a register for a mask.
    hb_u32x4 largest = {0};
    const float *xs = bullets.x, *ys = bullets.y;
    for (size_t groups = bullets.count / HB_BULLET_GROUP; groups > 0; groups--) {
        uint64_t bits = 0;
        // Unrolled any further, it runs out of registers under V8.
#pragma GCC unroll 1
        for (size_t bit = 0; bit < HB_BULLET_GROUP; bit += 16, xs += 16, ys += 16) {
            hb_i32x4 found[4];
#pragma GCC unroll 4
            for (size_t quarter = 0; quarter < 4; quarter++) {
                const hb_i32x4 x = hb_load_x4(xs + 4 * quarter), y = hb_load_x4(ys + 4 * quarter);
                largest = hb_max_unsigned_x4(
                    largest, hb_max_unsigned_x4((hb_u32x4)x << 1, (hb_u32x4)y << 1));
                found[quarter] = in_bit_range_simd128(x, across) & in_bit_range_simd128(y, down);
            }
            bits |= (uint64_t)hb_lane_bits_x16(found) << bit;
        }
        *marks++ = bits;
    }
    return !hb_any_x4(largest > 2U * HB_MAX_POSITION_BITS);
}

typedef struct path_simd128 {
    hb_i32x4 to;        // On the grid.
    hb_i32x4 low, high; // In pixels from the window's start.
} path_simd128;

// An invalid position is taken as zero.
HB_FORCE_INLINE path_simd128 path_of_simd128(axis_simd128 axis, hb_i32x4 valid,
                                             int32_t window_start, bool swept)
{
    const hb_i32x4 cells = hb_floor_x4(axis.to * (float)HB_GRID) & valid;
    const hb_i32x4 end = (cells >> (int32_t)HB_GRID_SHIFT) - window_start;
    if (!swept)
        return (path_simd128){cells, end, end};
    const hb_i32x4 start = (hb_floor_x4(axis.from) & valid) - window_start;
    return (path_simd128){cells, hb_min_x4(start, end), hb_max_x4(start, end)};
}

HB_FORCE_INLINE bool locate_paths_simd128(hb_positions bullets, hb_cell_map map, uint32_t *cells,
                                          int32_t *xs, int32_t *ys, bool swept)
{
    const int32_t width = map.window.x1 - map.window.x0, height = map.window.y1 - map.window.y0;
    const int32_t columns = (1 << map.column_bits) - 1, rows = (1 << map.row_bits) - 1;
    hb_i32x4 any_invalid = {0};
    for (size_t i = 0; i < bullets.count; i += 4) {
        const axis_simd128 x = load_axis_simd128(bullets.previous_x, bullets.x, i, swept);
        const axis_simd128 y = load_axis_simd128(bullets.previous_y, bullets.y, i, swept);
        const hb_i32x4 valid = size_bits_simd128(x, y, swept) <= (int32_t)HB_MAX_POSITION_BITS;
        any_invalid |= ~valid;

        const path_simd128 across = path_of_simd128(x, valid, map.window.x0, swept);
        const path_simd128 down = path_of_simd128(y, valid, map.window.y0, swept);
        const hb_i32x4 inside =
            valid & ((across.high | down.high) >= 0) & (across.low < width) & (down.low < height);
        const hb_i32x4 column = across.low >> map.shift & columns,
                       row = down.low >> map.shift & rows;
        hb_i32x4 cell = (row << map.column_bits | column) + (int32_t)HB_CELL_FIRST;
        if (swept)
            cell = hb_select_x4((across.high - across.low > map.span.x) |
                                    (down.high - down.low > map.span.y),
                                (hb_i32x4){0} + (int32_t)HB_CELL_EVERYWHERE, cell);
        hb_store_x4(cells + i, cell & inside);
        hb_store_x4(xs + i, across.to);
        hb_store_x4(ys + i, down.to);
    }
    return !hb_any_x4(any_invalid);
}

static bool mark_simd128(const hb_positions *bullets, hb_ibox window, uint64_t *marks)
{
    bit_range_simd128 across, down;
    if (!bullets->previous_x && find_bit_range_simd128(window.x0, window.x1, &across) &&
        find_bit_range_simd128(window.y0, window.y1, &down))
        return mark_points_simd128(*bullets, across, down, marks);
    return bullets->previous_x ? mark_paths_simd128(*bullets, window, marks, true)
                               : mark_paths_simd128(*bullets, window, marks, false);
}

static bool locate_simd128(const hb_positions *bullets, const hb_cell_map *map, uint32_t *cells,
                           int32_t *x, int32_t *y)
{
    return bullets->previous_x ? locate_paths_simd128(*bullets, *map, cells, x, y, true)
                               : locate_paths_simd128(*bullets, *map, cells, x, y, false);
}

const hb_swarm_kernels hb_swarm_kernels_simd128 = {mark_simd128, locate_simd128};
#endif
